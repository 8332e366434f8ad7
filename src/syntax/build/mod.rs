//! Pest's pairs to the tree, with the faults that only show on the way.

mod expr;
mod input;
mod literal;
mod operators;
mod query;
mod statement;

use unicode_normalization::UnicodeNormalization;

use super::grammar::Pair;
use super::tree::Name;
use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};

pub struct Builder<'a> {
    source: &'a Source,
    faults: &'a mut Vec<Diagnostic>,
    nesting: operators::Nesting,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Source, faults: &'a mut Vec<Diagnostic>) -> Self {
        Self { source, faults, nesting: operators::Nesting::default() }
    }

    /// Tight only for a pair that ends in a token: an absent optional part takes in white space.
    fn span(&self, pair: &Pair) -> Span {
        Span::new(pair.as_span().start(), pair.as_span().end())
    }

    fn name(&self, pair: &Pair) -> Name {
        name(pair.as_str(), self.span(pair))
    }
}

pub fn name(written: &str, span: Span) -> Name {
    let text = if written.is_ascii() { written.to_owned() } else { written.nfc().collect() };
    Name { text, span }
}

impl<'a> Builder<'a> {
    fn excerpt(&self, span: Span, stand_in: &'a str) -> &'a str {
        excerpt(self.source.slice(span), stand_in)
    }
}

/// The user's own text for a message, or a stand-in where that would not read well on one line.
pub fn excerpt<'a>(written: &'a str, stand_in: &'a str) -> &'a str {
    let unfit = written.is_empty() || written.len() > 60 || written.contains(char::is_control);
    if unfit { stand_in } else { written }
}
