//! Pest's pairs to the tree, with the faults that only show on the way.

mod expr;
mod input;
mod literal;
mod operators;
mod query;
mod statement;

use unicode_normalization::UnicodeNormalization;

use super::grammar::{Pair, extent};
use super::token::is_blank;
use super::tree::{Name, Statement};
use crate::diagnostic::{Diagnostic, whole_or};
use crate::source::{Source, Span};

struct Builder<'a> {
    source: &'a Source,
    faults: &'a mut Vec<Diagnostic>,
    nesting: operators::Nesting,
    locate: &'a dyn Fn(Span) -> Span,
    bodies: std::vec::IntoIter<Vec<Statement>>,
}

/// What was parsed is a part of the file, or a repaired statement, so `locate` takes its spans to
/// the file's. A repaired statement has had its blocks emptied, and `bodies` is what they hold.
pub fn statements(
    source: &Source,
    parsed: Pair,
    locate: &dyn Fn(Span) -> Span,
    bodies: Vec<Vec<Statement>>,
    faults: &mut Vec<Diagnostic>,
) -> Vec<Statement> {
    let bodies = bodies.into_iter();
    Builder { source, faults, nesting: Default::default(), locate, bodies }.statements(parsed)
}

impl<'a> Builder<'a> {
    /// Where a pair stands in the file, if it ends in a token.
    fn span(&self, pair: &Pair) -> Span {
        (self.locate)(Span::new(pair.as_span().start(), pair.as_span().end()))
    }

    /// As [`Self::span`], for a pair that may end in an optional part.
    fn trimmed_span(&self, pair: &Pair) -> Span {
        (self.locate)(extent(pair))
    }

    fn name(&self, pair: &Pair) -> Name {
        name(self.source, self.span(pair))
    }

    fn excerpt(&self, span: Span, stand_in: &'a str) -> &'a str {
        whole_or(self.source.slice(span), stand_in)
    }
}

pub fn name(source: &Source, span: Span) -> Name {
    let text = match source.slice(span) {
        ascii if ascii.is_ascii() => ascii.to_owned(),
        other => other.chars().filter(|&c| !is_blank(c)).nfc().collect(),
    };
    Name { text, span }
}

/// A vector with no spare room. Most blocks and calls have one part, and a vector starts with room for four.
fn fitted<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.shrink_to_fit();
    items
}
