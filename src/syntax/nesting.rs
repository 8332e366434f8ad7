//! Bounds the parser's recursion before it starts.

use super::token::Token;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::NESTED_TOO_DEEPLY;
use crate::runtime::limits::{BRACKET_DEPTH, EXPRESSION_DEPTH};
use crate::source::Span;

/// What nests with no bracket of its own, within one bracket.
#[derive(Clone, Copy, Default)]
struct Level {
    /// Each `if` that has not come to its `else` or its block.
    choices: usize,
    /// Each `pick` that is the `else` of another.
    picks: usize,
    /// Both of these in the brackets further out.
    outside: usize,
}

impl Level {
    fn depth(self) -> usize {
        self.choices + self.picks + self.outside
    }
}

pub fn fault<'a>(tokens: impl Iterator<Item = Token<'a>>) -> Option<Diagnostic> {
    let mut outer = Vec::new();
    let mut level = Level::default();
    let (mut previous, mut follows_value) = ("", false);
    for token in tokens.filter(Token::is_code) {
        match token.text {
            "if" if follows_value => level.choices = 1,
            "if" => level.choices += 1,
            "else" => level.choices = level.choices.saturating_sub(1),
            "pick" if previous == "else" => level.picks += 1,
            "pick" if previous == "if" => {}
            "pick" => level.picks = 0,
            "{" => level.choices = 0,
            _ => {}
        }
        if token.opens() {
            outer.push(level);
            level = Level { outside: level.depth(), ..Level::default() };
        } else if token.closes() {
            level = outer.pop().unwrap_or_default();
        }
        if outer.len() > BRACKET_DEPTH {
            return Some(brackets_too_deep(token.span));
        }
        if level.depth() > EXPRESSION_DEPTH {
            return Some(expression_too_deep(token.span));
        }
        (previous, follows_value) = (token.text, token.ends_value());
    }
    None
}

fn brackets_too_deep(span: Span) -> Diagnostic {
    let message = format!("brackets are nested deeper than the limit of {BRACKET_DEPTH}");
    Diagnostic::error(NESTED_TOO_DEEPLY, span, message)
        .label("this is one too many")
        .help("give an inner part a name with `let` or `def`")
}

pub fn expression_too_deep(span: Span) -> Diagnostic {
    let message = format!("this expression is nested deeper than the limit of {EXPRESSION_DEPTH}");
    Diagnostic::error(NESTED_TOO_DEEPLY, span, message)
        .label("the limit is passed here")
        .note("each operator of a chain such as `a + b + c` is one level")
        .help("give a part of it a name with `let`, or put the terms in a list, as in `sum([a, b, c])`")
}
