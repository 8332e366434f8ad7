//! A statement that does not parse, and the place where it fails.

use std::ops::Range;

use super::token::{Kind, RepairedToken};
use crate::diagnostic::{Diagnostic, whole_or};
use crate::source::{Source, Span};

pub struct Failure<'a, 't> {
    pub source: &'a Source,
    pub tokens: &'t [RepairedToken<'a>],
    /// The first token that does not fit, or the number of tokens if it is the end that does not.
    pub at: usize,
}

impl<'a> Failure<'a, '_> {
    /// The index of the last token before an index, line breaks aside.
    pub fn previous(&self, index: usize) -> Option<usize> {
        self.tokens[..index].iter().rposition(|token| !token.is_break())
    }

    fn is_line_end(&self, index: usize) -> bool {
        self.tokens.get(index).is_none_or(RepairedToken::is_break)
    }

    /// The place of a token, or else the end of the line that stops there.
    pub fn place(&self, index: usize) -> Span {
        match self.previous(index) {
            Some(last) if self.is_line_end(index) => self.tokens[last].end(),
            _ => self.tokens.get(index).map_or(Span::default(), |token| token.span),
        }
    }

    /// The place of some tokens.
    pub fn span(&self, range: Range<usize>) -> Span {
        match &self.tokens[range.clone()] {
            [first, .., last] => first.span.to(last.span),
            _ => self.place(range.start),
        }
    }

    /// A token, in words.
    pub fn described(&self, index: usize) -> String {
        match self.is_line_end(index) {
            true => "the end of the line".into(),
            false => format!("`{}`", whole_or(self.source.slice(self.place(index)), "…")),
        }
    }

    /// The tokens of the failure's line.
    pub fn line(&self) -> Range<usize> {
        let above = self.tokens[..self.at].iter().rposition(RepairedToken::is_break);
        let length = self.tokens[self.at..].iter().take_while(|token| !token.is_break()).count();
        above.map_or(0, |at| at + 1)..self.at + length
    }

    /// The statement with some of its tokens replaced.
    pub fn edited(&self, range: Range<usize>, new: &[RepairedToken<'a>]) -> Vec<RepairedToken<'a>> {
        [&self.tokens[..range.start], new, &self.tokens[range.end..]].concat()
    }

    /// Whether a fault that is already reported may be the cause.
    pub fn is_excused(&self) -> bool {
        let line = self.line();
        let start = line.start.min(self.previous(self.at).unwrap_or(0));
        self.tokens[start..line.end].iter().any(|token| token.guessed)
    }

    /// The field or kind that the failure is in, with the comma or line break after it.
    pub fn entry(&self) -> Option<Range<usize>> {
        // For each bracket that is open, where the entry under way starts, if it is a block.
        let mut starts: Vec<Option<usize>> = Vec::new();
        for (index, token) in self.tokens.iter().enumerate() {
            let is_closer = matches!(token.kind, Kind::Close(_));
            let ends_entry = is_closer || matches!(token.kind, Kind::Comma | Kind::LineBreak);
            if ends_entry && let Some(Some(start)) = starts.last_mut() {
                if *start <= self.at && self.at <= index {
                    let entry = *start..index + usize::from(!is_closer);
                    return Some(entry).filter(|entry| !entry.is_empty());
                }
                *start = index + 1;
            }
            match token.kind {
                Kind::Open(_) => starts.push(token.opens_block().then_some(index + 1)),
                Kind::Close(_) => drop(starts.pop()),
                _ => {}
            }
        }
        None
    }
}

/// One account of a failure.
pub struct Diagnosis<'a> {
    /// None for a further use of a reserved word as a name.
    pub fault: Option<Diagnostic>,
    /// The statement as it may have been meant. Advice has none: its mistake is given away by its
    /// shape, and no small edit repairs it.
    pub edited: Option<Vec<RepairedToken<'a>>>,
}
