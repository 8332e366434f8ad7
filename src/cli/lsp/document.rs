//! An open file, and the protocol's places in it.

use serde_json::{Value, json};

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

    pub fn edited(&self, range: &Value, replacement: &str) -> Option<Self> {
        let mut text = self.source.text().to_owned();
        text.replace_range(self.span(range)?.range(), replacement);
        let text = text.replace("\r\n", "\n").replace('\n', self.line_end);
        Some(Self::new(self.source.name(), &format!("{}{text}", self.mark)))
    }

    /// A position past the end of its line, or of the file, means that end.
    pub fn offset(&self, position: &Value) -> Option<usize> {
        let number = |name: &str| usize::try_from(position[name].as_u64()?).ok();
        let (line, column) = (number("line")?.saturating_add(1), number("character")?);
        let span = self.source.line_span(line);
        let mut units = self.first_column(line);
        let found = self.source.slice(span).char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > column
        });
        Some(found.map_or(span.end, |(at, _)| span.start + at))
    }

    pub fn span(&self, range: &Value) -> Option<Span> {
        let (start, end) = (self.offset(&range["start"])?, self.offset(&range["end"])?);
        Some(Span::new(start.min(end), start.max(end)))
    }

    pub fn range(&self, span: Span) -> Value {
        let span = self.source.clamp(span);
        json!({ "start": self.position(span.start), "end": self.position(span.end) })
    }

    pub fn location(&self, span: Span) -> Value {
        json!({ "uri": self.source.name(), "range": self.range(span) })
    }

    /// A replacement, with the line ends that the document has.
    pub fn edit(&self, span: Span, text: &str) -> Value {
        json!({ "range": self.range(span), "newText": text.replace('\n', self.line_end) })
    }

    fn position(&self, offset: usize) -> Value {
        let line = self.source.line_of(offset);
        let before = self.source.slice(Span::new(self.source.line_span(line).start, offset));
        let character = self.first_column(line) + before.encode_utf16().count();
        json!({ "line": line - 1, "character": character })
    }

    fn first_column(&self, line: usize) -> usize {
        usize::from(line == 1 && !self.mark.is_empty())
    }
}
