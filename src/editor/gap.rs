//! The place of the word being typed, in a file finished far enough for the checker to reach it.

use super::cursor::Cursor;
use crate::check::{Compiled, compile};
use crate::diagnostic::Code;
use crate::diagnostic::codes::check::{UNKNOWN_FIELD, UNKNOWN_NAME};
use crate::source::Source;

/// Stands for the word being typed, which may so far be nothing or a keyword.
pub const STAND_IN: &str = "__";

pub struct Gap<'a> {
    before: &'a str,
    after: String,
}

impl<'a> Gap<'a> {
    /// Keeps the rest of the line if that will do, and else tries the usual ways for a line to end.
    pub fn at(source: &'a Source, cursor: &Cursor) -> Self {
        let text = source.text();
        let word = cursor.span;
        let gap = |after| Self { before: &text[..word.start], after };
        let closers = cursor.closers();
        let below = &text[source.line_around(word.end).end..];
        let endings = ["", " {}", " {"].map(|block| format!("{closers}{block}{below}"));
        let as_written = || gap(text[word.end..].to_owned());
        let mut trials = std::iter::once(as_written()).chain(endings.map(gap));
        let reached = trials.find(|gap| gap.raises(STAND_IN, &[UNKNOWN_NAME, UNKNOWN_FIELD]));
        reached.unwrap_or_else(as_written)
    }

    pub fn compile(&self, word: &str) -> Compiled {
        compile(&Source::new("", [self.before, word, &self.after].concat()))
    }

    /// The length of the file with [`STAND_IN`] in the gap.
    pub fn bytes(&self) -> usize {
        self.before.len() + STAND_IN.len() + self.after.len()
    }

    /// Whether the checker finds one of these faults with a word in the gap.
    pub fn raises(&self, word: &str, codes: &[Code]) -> bool {
        let end = self.before.len() + word.len();
        let faults = self.compile(word).diagnostics;
        faults.iter().any(|fault| codes.contains(&fault.code) && fault.primary.span.end == end)
    }
}
