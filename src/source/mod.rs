//! Named texts, and places in them.

mod characters;
mod decode;

use std::ops::Range;
use std::sync::OnceLock;

pub use characters::{is_invisible, is_line_separator, is_space, padded, printable};
pub use decode::Undecodable;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// The empty span at its end.
    pub fn after(self) -> Self {
        Self::new(self.end, self.end)
    }

    pub fn covers(self, other: Self) -> bool {
        self.to(other) == self
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// A line and a column, both from 1; the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// A rule file or an input, decoded, with `\n` as its only line end.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

/// An empty text, as for `&str`.
impl Default for &Source {
    fn default() -> Self {
        static EMPTY: Source =
            Source { name: String::new(), text: String::new(), line_starts: OnceLock::new() };
        &EMPTY
    }
}

impl Source {
    /// Drops a byte-order mark and a closing Ctrl-Z, and turns every line end into `\n`.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if let Some(before) = text.trim_end().strip_suffix('\u{1a}') {
            text.truncate(before.len());
        }
        if text.contains('\r') {
            text = with_plain_line_ends(text);
        }
        Self { name: name.into(), text, line_starts: OnceLock::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(breaks).collect()
        })
    }

    /// The line, from 1, that holds a byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// A line, from 1, without its line end. Past the last line it is empty.
    pub fn line_span(&self, line: usize) -> Span {
        let starts = self.line_starts();
        let start = starts.get(line - 1).copied().unwrap_or(self.text.len());
        Span::new(start, starts.get(line).map_or(self.text.len(), |next| next - 1))
    }

    /// The line that holds a byte, without its line end. It needs no index of the whole text.
    pub fn line_around(&self, offset: usize) -> Span {
        let start = self.text[..offset].rfind('\n').map_or(0, |at| at + 1);
        Span::new(start, self.text[offset..].find('\n').map_or(self.text.len(), |at| offset + at))
    }

    /// As [`Self::position`], for a few places in a text that may be too long to index.
    pub fn position_by_scan(&self, offset: usize) -> Position {
        let before = &self.text[..offset];
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        Position { line, column: before[self.line_around(offset).start..].chars().count() + 1 }
    }

    /// The nearest span that lies in the text and splits no character.
    pub fn clamp(&self, span: Span) -> Span {
        let start = self.text.floor_char_boundary(span.start);
        Span::new(start, self.text.ceil_char_boundary(span.end).max(start))
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_of(offset);
        let before = &self.text[self.line_span(line).start..offset];
        Position { line, column: before.chars().count() + 1 }
    }
}

/// A line ends in LF, CR, CRLF, or the CR CR LF of a file that was converted to CRLF twice.
/// Works in place, since an input may be most of the memory that a run uses.
fn with_plain_line_ends(text: String) -> String {
    let mut bytes = text.into_bytes();
    let mut length = 0;
    // How many CRs came just before. Each stands as a line end until an LF takes them back.
    let mut returns = 0;
    for index in 0..bytes.len() {
        let byte = bytes[index];
        if byte == b'\n' {
            length -= returns;
        }
        returns = if byte == b'\r' { returns + 1 } else { 0 };
        bytes[length] = if byte == b'\r' { b'\n' } else { byte };
        length += 1;
    }
    bytes.truncate(length);
    String::from_utf8(bytes).expect("only ASCII bytes changed")
}
