//! An open file, and the protocol's places in it.

use gen_lsp_types::{Location, Position, Range, TextEdit, Uri};

use crate::check::{Compiled, compile};
use crate::source::{Source, Span};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Document {
    /// Its name is the document's URI.
    pub source: Source,
    pub compiled: Compiled,
    /// The editor counts a byte-order mark as a column, but `source` has none.
    mark: &'static str,
    line_end: &'static str,
}

impl Document {
    pub fn new(uri: &str, text: &str) -> Self {
        // The protocol counts CR CR LF as two line ends, where `Source` would count one.
        let source = Source::new(uri, text.replace("\r\n", "\n").replace('\r', "\n"));
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mark = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        Self { compiled: compile(&source), source, mark, line_end }
    }

    pub fn edited(&self, range: Range, replacement: &str) -> Self {
        let mut text = self.source.text().to_owned();
        text.replace_range(self.span(range).range(), replacement);
        let text = text.replace("\r\n", "\n").replace('\n', self.line_end);
        Self::new(self.source.name(), &format!("{}{text}", self.mark))
    }

    /// A position past the end of its line, or of the file, means that end.
    pub fn offset(&self, position: Position) -> usize {
        let line = (position.line as usize).saturating_add(1);
        let span = self.source.line_span(line);
        let mut units = self.first_column(line);
        let found = self.source.slice(span).char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
        found.map_or(span.end, |(at, _)| span.start + at)
    }

    pub fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        Span::new(start.min(end), start.max(end))
    }

    pub fn range(&self, span: Span) -> Range {
        let span = self.source.clamp(span);
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    pub fn uri(&self) -> Uri {
        Uri(self.source.name().to_owned())
    }

    pub fn location(&self, span: Span) -> Location {
        Location { uri: self.uri(), range: self.range(span) }
    }

    /// A replacement, with the line ends that the document has.
    pub fn edit(&self, span: Span, text: &str) -> TextEdit {
        TextEdit { range: self.range(span), new_text: text.replace('\n', self.line_end) }
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.source.line_of(offset);
        let before = self.source.slice(Span::new(self.source.line_span(line).start, offset));
        let character = self.first_column(line) + before.encode_utf16().count();
        Position { line: line as u32 - 1, character: character as u32 }
    }

    fn first_column(&self, line: usize) -> usize {
        usize::from(line == 1 && !self.mark.is_empty())
    }
}
