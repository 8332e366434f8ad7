//! The values of literals.

use super::Builder;
use crate::diagnostic::codes::syntax::{BAD_LITERAL, BAD_NUMBER};
use crate::diagnostic::{Diagnostic, whole_or};
use crate::source::Span;
use crate::syntax::grammar::Pair;
use crate::syntax::tree::ExprKind;

/// The value of an integer's digits, if it fits 64 bits without a sign.
pub fn magnitude(digits: &str) -> Option<u64> {
    let mut digits = digits.chars().filter_map(|digit| digit.to_digit(10));
    digits.try_fold(0u64, |value, digit| value.checked_mul(10)?.checked_add(digit.into()))
}

impl Builder<'_> {
    pub(super) fn integer(&mut self, pair: &Pair) -> ExprKind {
        if let Some(value) = magnitude(pair.as_str()).and_then(|value| value.try_into().ok()) {
            return ExprKind::Integer(value);
        }
        let message = "this number does not fit in 64 bits";
        let help = "the largest integer is `9_223_372_036_854_775_807`";
        self.faults.push(Diagnostic::error(BAD_NUMBER, self.span(pair), message).help(help));
        ExprKind::Invalid
    }

    pub(super) fn character(&mut self, pair: &Pair) -> ExprKind {
        let Some(text) = self.unquote(pair) else { return ExprKind::Invalid };
        let span = self.span(pair);
        let mut characters = text.chars();
        let fault = match (characters.next(), characters.next()) {
            (Some(only), None) => return ExprKind::Character(only),
            (None, _) => {
                Diagnostic::error(BAD_LITERAL, span, "there is no character between these quotes")
                    .help("write one, as in `'.'`; a space is `' '`, and an empty text is `\"\"`")
            }
            _ => {
                let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
                let double = format!("\"{escaped}\"");
                Diagnostic::error(BAD_LITERAL, span, "single quotes hold exactly one character")
                    .help(format!("a text takes double quotes: `{}`", whole_or(&double, "\"…\"")))
                    .fix(span, double)
            }
        };
        self.faults.push(fault);
        ExprKind::Invalid
    }

    /// What stands between a literal's quotes, with its escapes worked out.
    pub(super) fn unquote(&mut self, pair: &Pair) -> Option<String> {
        let written = pair.as_str();
        let mut characters = written[1..written.len() - 1].chars();
        let mut text = String::new();
        while let Some(character) = characters.next() {
            text.push(match character {
                '\\' => match characters.next()? {
                    'n' => '\n',
                    escaped @ ('\\' | '\'' | '"') => escaped,
                    unknown => {
                        self.faults.push(unknown_escape(self.span(pair), unknown));
                        return None;
                    }
                },
                plain => plain,
            });
        }
        Some(text)
    }
}

fn unknown_escape(span: Span, letter: char) -> Diagnostic {
    let escape = format!("\\{letter}");
    let message = format!("`{}` is not an escape", whole_or(&escape, "\\"));
    Diagnostic::error(BAD_LITERAL, span, message)
        .help(r#"the escapes are `\n`, `\'`, `\"`, and `\\` for a backslash itself"#)
}
