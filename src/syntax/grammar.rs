//! The parser that pest makes of the grammar.

use std::iter::{Filter, Peekable};

use pest::Parser;
use pest::error::InputLocation;

use crate::source::{Span, is_space};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/gridrules.pest"]
struct Grammar;

pub type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// The whole of a text, or else the offset of the first token that does not fit.
pub fn parse(text: &str) -> Result<Pair<'_>, usize> {
    match Grammar::parse(Rule::file, text) {
        Ok(mut pairs) => Ok(pairs.next().expect("a parse gives its rule")),
        Err(error) => match error.location {
            InputLocation::Pos(at) | InputLocation::Span((at, _)) => Err(at),
        },
    }
}

/// Where a pair stands in the parsed text. In looking for an optional last part, pest passes over
/// white space and comments, and keeps them though that part is absent. They are left out here.
pub fn extent(pair: &Pair) -> Span {
    let trimmed =
        |end| pair.get_input()[..end].trim_end_matches(|c| c == '\n' || is_space(c)).len();
    let mut end = trimmed(pair.as_span().end());
    for last in pair.clone().into_inner().flatten().rev() {
        if last.as_rule() != Rule::COMMENT || last.as_span().end() < end {
            break;
        }
        end = trimmed(last.as_span().start());
    }
    Span::new(pair.as_span().start(), end)
}

type Significant<'a> = Filter<pest::iterators::Pairs<'a, Rule>, fn(&Pair) -> bool>;

/// The parts of a pair, without comments, to be taken in order.
#[derive(Clone)]
pub struct Parts<'a>(Peekable<Significant<'a>>);

impl<'a> Parts<'a> {
    pub fn of(pair: Pair<'a>) -> Self {
        let counts: fn(&Pair) -> bool = |pair| !matches!(pair.as_rule(), Rule::COMMENT | Rule::EOI);
        Self(pair.into_inner().filter(counts).peekable())
    }

    pub fn peek(&mut self) -> Option<&Pair<'a>> {
        self.0.peek()
    }

    /// The next part, which the grammar promises.
    pub fn part(&mut self) -> Pair<'a> {
        self.next().expect("the grammar has another part here")
    }

    /// The next part, if it is of this rule.
    pub fn eat(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.0.next_if(|part| part.as_rule() == rule)
    }

    /// The part after a keyword, if that keyword is next.
    pub fn after(&mut self, keyword: Rule) -> Option<Pair<'a>> {
        self.eat(keyword).map(|_| self.part())
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.next()
    }
}
