//! Patterns of tokens, in which the habits are written.
//!
//! `by|, «X desc» ,|END` matches in `by count(xs) desc, lowest x`. A pattern is a row of elements:
//!
//! | Element | Matches |
//! |---|---|
//! | `a\|b` | A token that is `a` or `b`. A word in capitals is a class: see [`Match::fits`]. |
//! | `X`, `Y` | The tokens of one value. |
//! | `…` | Any tokens, or none, within one bracket. |
//! | `@` | The place where the parse failed. With no `@`, that is anywhere in the match or at its end. |
//! | `«` `»` | Nothing. They mark what is underlined and replaced; otherwise that is the token at `@`. |
//!
//! Line breaks are passed over, unless an element asks for one.

use std::ops::Range;

use super::failure::Failure;
use super::token::{Bracket, Kind};

/// How many tokens a pattern may look at on either side of the failure.
const REACH: usize = 100;

#[rustfmt::skip]
const TYPES: &[&str] = &[
    "int", "long", "bool", "boolean", "char", "string", "String", "float", "double", "auto", "void",
    "const", "static", "final", "mut", "unsigned",
];

/// The match that starts nearest to the failure.
pub fn find<'a, 'f>(pattern: &'static str, failure: &'f Failure<'a, 'f>) -> Option<Match<'a, 'f>> {
    let mut found = Match { failure, taken: Vec::new() };
    let mut starts = (failure.at.saturating_sub(REACH)..=failure.at).rev();
    starts.any(|start| found.matches(pattern, start)).then_some(found)
}

pub struct Match<'a, 'f> {
    pub failure: &'f Failure<'a, 'f>,
    /// The tokens that each element of the pattern took.
    taken: Vec<(&'static str, Range<usize>)>,
}

impl<'a> Match<'a, '_> {
    /// What the first element that is written thus took.
    fn get(&self, element: &str) -> Option<Range<usize>> {
        self.taken.iter().find(|(written, _)| *written == element).map(|(_, taken)| taken.clone())
    }

    /// What is underlined and replaced.
    pub fn marked(&self) -> Range<usize> {
        let &Failure { tokens, at, .. } = self.failure;
        let marks = self.get("«").zip(self.get("»"));
        let marked = marks.map_or(at..tokens.len().min(at + 1), |(from, to)| from.start..to.start);
        if marked.is_empty() {
            // What is missing belongs after the token before, not on the next line.
            let start = self.failure.previous(marked.start).map_or(0, |last| last + 1);
            return start..start;
        }
        marked.start + usize::from(marked.len() > 1 && tokens[marked.start].is_break())..marked.end
    }

    /// The tokens that `$name` stands for.
    pub fn named(&self, name: &str) -> Range<usize> {
        self.get(name).unwrap_or_else(|| self.marked())
    }

    /// Their text in the file.
    pub fn written(&self, name: &str) -> &'a str {
        self.failure.source.slice(self.failure.span(self.named(name)))
    }

    /// Whether a pattern matches from a token on. If not, nothing is added to `taken`.
    fn matches(&mut self, pattern: &'static str, start: usize) -> bool {
        let pattern = pattern.trim_start();
        let (element, rest) = match pattern.chars().next() {
            None => return start >= self.failure.at,
            Some(sign @ ('«' | '»' | '@')) => pattern.split_at(sign.len_utf8()),
            Some(_) => pattern.split_at(pattern.find([' ', '»']).unwrap_or(pattern.len())),
        };
        let mut end = self.shortest(element, start);
        while let Some(next) = end {
            self.taken.push((element, start..next));
            if self.matches(rest, next) {
                return true;
            }
            self.taken.pop();
            end = self.longer(element, next);
        }
        self.kind(start) == Some(Kind::LineBreak) && self.matches(pattern, start + 1)
    }

    fn kind(&self, index: usize) -> Option<Kind> {
        self.failure.tokens.get(index).map(|token| token.kind)
    }

    /// Where an element ends if it takes as little as it can.
    fn shortest(&self, element: &str, start: usize) -> Option<usize> {
        let is_last = start == self.failure.tokens.len();
        match element {
            "«" | "»" | "…" => Some(start),
            "@" => (start == self.failure.at).then_some(start),
            "X" | "Y" => self.longer(element, start),
            "|" | "||" => self.fits(element, start).then_some(start + 1),
            _ => element.split('|').find_map(|option| match option {
                "START" => (start == 0).then_some(start),
                "END" if is_last => Some(start),
                _ => self.fits(option, start).then_some(start + 1),
            }),
        }
    }

    /// Where a run ends if it takes one more token, or one more pair of brackets.
    fn longer(&self, element: &str, end: usize) -> Option<usize> {
        let may_take = match (element, self.kind(end)?) {
            (_, Kind::Close(_)) => false,
            ("…", _) => true,
            ("X" | "Y", Kind::Open(bracket)) => bracket != Bracket::Block,
            ("X" | "Y", kind) => matches!(kind, Kind::Name | Kind::Literal | Kind::Operator),
            _ => false,
        };
        let mut depth = 0;
        (end..self.failure.tokens.len().min(self.failure.at + REACH))
            .take_while(|_| may_take)
            .find(|&index| {
                depth += self.failure.tokens[index].depth_change();
                depth == 0
            })
            .map(|last| last + 1)
    }

    fn fits(&self, option: &str, index: usize) -> bool {
        let tokens = self.failure.tokens;
        let Some(token) = tokens.get(index) else { return false };
        match option {
            "ANY" => !token.is_break(),
            "NAME" => token.is_name(),
            // The same as the first `NAME`, or else as the token before.
            "SAME" => {
                let other = self.get("NAME").map_or(index.saturating_sub(1), |name| name.start);
                tokens[other].text == token.text
            }
            "TYPE" => TYPES.contains(&token.text),
            "VALUE" => token.is_value(),
            "NUMBER" => token.text.starts_with(|c: char| c.is_ascii_digit()),
            "TEXT" => token.text.starts_with('"'),
            "CHARACTER" => token.text.starts_with('\''),
            "ASSIGN" => token.kind == Kind::Assign,
            "OPERATOR" => token.kind == Kind::Operator,
            "COMMAND" => token.kind == Kind::Command,
            "BLOCK" => token.opens_block(),
            "BRACE" => token.kind == Kind::Open(Bracket::Braces),
            // `END` is also the end of the statement.
            "BREAK" | "END" => token.is_break(),
            word => token.text == word,
        }
    }
}
