//! Whether the input of a `call` is plain text or an example in JSON.

use super::faults::input_error;
use super::json::{self, Kind, Node};
use super::scanner::Token;
use crate::diagnostic::codes::input::{BAD_ARGUMENTS, WRONG_RESULT};
use crate::diagnostic::{Diagnostic, Fault, quote};
use crate::ir::{Entry, Field, FieldKind, Program};
use crate::messages::message;
use crate::source::{Source, Span};

/// The result that an example gives after its arguments.
pub struct Expected {
    pub value: serde_json::Value,
    pub span: Span,
}

impl Expected {
    /// The error if a run's JSON result is another value.
    pub fn difference(&self, result: &[u8]) -> Option<Diagnostic> {
        if serde_json::from_slice::<serde_json::Value>(result).is_ok_and(|it| it == self.value) {
            return None;
        }
        let result = quote(String::from_utf8_lossy(result).trim_end());
        let message = message!("json-wrong-result", result);
        let error = Diagnostic::error(WRONG_RESULT, self.span, message).in_input();
        Some(error.label(message!("label-expected-result")))
    }
}

/// How an input is written.
pub enum Form {
    Json {
        arguments: Vec<Node>,
        expected: Option<Node>,
    },
    /// With why it is not JSON, if it looks meant to be. That is the fault if it is not plain either.
    Plain(Option<Fault>),
}

impl Form {
    pub fn of(program: &Program, source: &Source) -> Self {
        let Some(call) = &program.call else { return Self::Plain(None) };
        let text = source.text();
        // Bare integers are both. They are plain where that would put them in another order.
        let is_bare = !text.contains(['[', '"', '\'', '“', '=', ',', '\t']);
        if is_bare && !call.arguments.is_sorted() {
            return Self::Plain(None);
        }
        let values = json::values(source)
            .map_err(|it| it.related(call.span, message!("label-declared")).into());
        values.and_then(|values| Self::of_values(program, call, values)).unwrap_or_else(|fault| {
            let first_line = text.trim_start().lines().next().unwrap_or_default();
            let is_meant = first_line.contains(['[', '"', '“', '=', ',', ':', '\t']);
            Self::Plain(is_meant.then_some(fault))
        })
    }

    fn of_values(program: &Program, call: &Entry, mut values: Vec<Node>) -> Result<Self, Fault> {
        let wanted = call.arguments.len();
        if !(wanted..=wanted + 1).contains(&values.len()) {
            let arguments = message!("count-argument", count = wanted);
            let given = message!("count-value", count = values.len());
            let message =
                message!("json-argument-count", name = call.name, arguments, values = given);
            let blamed = values.get(wanted + 1).or(values.last());
            let span = blamed.map(|value| value.span).unwrap_or_default();
            let error = input_error(BAD_ARGUMENTS, span, message, call.span);
            return Err(error.help(message!("json-argument-count-help")).into());
        }
        let expected = values.split_off(wanted).pop();
        for (value, &at) in values.iter().zip(&call.arguments) {
            let field = &program.fields()[at];
            let wanted = noun(field);
            if matches!(value.kind, Kind::Integer(_)) != (wanted == "noun-integer") {
                return Err(misshapen(program, field, value, wanted));
            }
        }
        Ok(Self::Json { arguments: values, expected })
    }
}

/// The message that names what a field is as JSON.
fn noun(field: &Field) -> &'static str {
    match field.kind {
        FieldKind::Single(_) => value_noun(Token::of(field)),
        FieldKind::Grid(..) => "noun-rows",
        _ => list_noun(Token::of(field)),
    }
}

pub fn list_noun(token: Token) -> &'static str {
    if token == Token::Character { "noun-string" } else { "noun-list" }
}

pub fn value_noun(token: Token) -> &'static str {
    match token {
        Token::Integer | Token::Digit => "noun-integer",
        Token::Cell => "noun-cell",
        Token::Character => "noun-letter",
        Token::Text => "noun-string",
    }
}

pub fn misshapen(program: &Program, field: &Field, found: &Node, wanted: &str) -> Fault {
    let place = format!("`{}`", program[field.slot].name);
    let wanted = message!(wanted);
    let message = message!("input-misshapen", wanted, place, found = message!(found.noun()));
    let error = input_error(BAD_ARGUMENTS, found.span, message, field.span);
    error.label(message!("label-expected", wanted)).into()
}
