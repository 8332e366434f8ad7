//! Puts a value that could not be taken into words.

use super::Reading;
use super::advice::{self, quoted};
use super::scanner::{Token, is_blank};
use super::trouble::{BadValue, Cause, Step, Trouble};
use crate::diagnostic::codes::input as codes;
use crate::diagnostic::codes::run::OVERFLOW;
use crate::diagnostic::{Diagnostic, Fault, Origin, Severity, counted};
use crate::input::allowed::Allowed;
use crate::ir::Range;
use crate::source::Span;
use crate::value::{Value, short_literal};

impl<'a> Reading<'a> {
    pub(super) fn explain(&mut self, trouble: Trouble<'a>) -> Fault {
        let bad = match trouble {
            Trouble::Fault(fault) => return self.blame_limit(fault),
            Trouble::Value(bad) => bad,
        };
        let error = match &bad.cause {
            Cause::Missing => self.missing(&bad),
            Cause::Unreadable => self.not_a_number(&bad),
            Cause::Refused(value, allowed) => self.refused(&bad, value, allowed),
            Cause::Repeated(value, first) => self.repeated(&bad, value, *first),
        };
        self.blame_earlier_row(&bad, &error).unwrap_or(error).into()
    }

    /// A value may be so far beyond its limit that the size or range of a later field overflows.
    fn blame_limit(&mut self, fault: Fault) -> Fault {
        let Some((warning, _)) = self.beyond.take_if(|_| fault.code == OVERFLOW) else {
            return fault;
        };
        let error = Diagnostic { severity: Severity::Error, help: None, ..warning };
        error
            .related(Origin::Rules, fault.primary.span, "too large to work out")
            .note(fault.message)
            .into()
    }

    /// The error for a row of the wrong length, if that explains this value too.
    fn blame_earlier_row(&self, bad: &BadValue, error: &Diagnostic) -> Option<Diagnostic> {
        let (rows, line, row_error) = self.shifted_by()?;
        // A grid refuses the same values in every place, so a shift is no excuse within it.
        let is_shifted = rows.field.slot != bad.field.slot && bad.span.start >= line.span.end;
        match bad.cause {
            Cause::Missing => Some(row_error),
            Cause::Unreadable => None,
            _ if !is_shifted && !self.is_robbed(rows, line) => None,
            Cause::Refused(..) | Cause::Repeated(..) => {
                let line = self.source.position_by_scan(bad.span.start).line;
                Some(row_error.note(format!("so on line {line}, {}", error.message)))
            }
        }
    }

    /// ``value 2 of `likes` in record 3 of `students` ``.
    fn place(&self, bad: &BadValue) -> String {
        let mut place = format!("`{}`", self.name(bad.field));
        for step in &bad.path {
            place = match *step {
                Step::Element { index, .. } => format!("value {} of {place}", index + 1),
                Step::Cell { row, col, .. } => {
                    format!("row {}, column {} of {place}", row + 1, col + 1)
                }
                Step::Record { field, index, .. } => {
                    format!("{place} in record {} of `{}`", index + 1, self.name(field))
                }
            };
        }
        place
    }

    fn missing(&self, bad: &BadValue) -> Diagnostic {
        let (end, label) = (self.end_of_text(), format!("expected {}", self.place(bad)));
        if end.start == 0 {
            let help = "give the input as a file after the rules, or on standard input";
            let error = self.fault(codes::EMPTY_INPUT, end, "the input is empty", bad.field);
            return error.label(label).help(help);
        }
        let (list, done, needed) = match bad.path.first().copied() {
            Some(Step::Cell { row, col: 0, of: Some((rows, _)) }) => {
                (bad.field, row, counted(rows, "row"))
            }
            Some(Step::Cell { row, col, of: Some((rows, cols)) }) => {
                (bad.field, row * cols + col, counted(rows * cols, "value"))
            }
            Some(Step::Element { index, of: Some(of) }) => (bad.field, index, counted(of, "value")),
            Some(Step::Record { field, index, of: Some(of) }) => {
                (field, index, counted(of, "record"))
            }
            _ => {
                let message = format!("the input ends before {}", self.place(bad));
                return self.fault(codes::MISSING_VALUE, end, message, bad.field).label(label);
            }
        };
        let when = if done == 0 { "before the first".to_owned() } else { format!("after {done}") };
        let message = format!("`{}` needs {needed}, but the input ends {when}", self.name(list));
        let error = self.fault(codes::MISSING_VALUE, end, message, list).label(label);
        Diagnostic { notes: self.sizes(list), ..error }
    }

    fn not_a_number(&self, bad: &BadValue) -> Diagnostic {
        let (wanted, span) = match Token::of(bad.domain) {
            Token::Digit => {
                ("a digit", self.source.clamp(Span::new(bad.span.start, bad.span.start + 1)))
            }
            _ => ("an integer", bad.span),
        };
        let word = self.source.slice(span);
        if advice::is_integer(word) {
            return self.too_large(bad);
        }
        let message =
            format!("expected {wanted} for {}, but found {}", self.place(bad), quoted(word));
        let error = self.fault(codes::NOT_A_NUMBER, span, message, bad.field);
        let nearly = advice::on_integer(word).filter(|_| !bad.domain.digits);
        let help = nearly.or_else(|| self.stray_advice(span));
        Diagnostic { help, ..error.label(format!("not {wanted}")) }
    }

    fn too_large(&self, bad: &BadValue) -> Diagnostic {
        let message =
            format!("{} does not fit in a 64-bit integer", quoted(self.source.slice(bad.span)));
        let error = self.fault(codes::NUMBER_TOO_LARGE, bad.span, message, bad.field);
        let error = error.note(format!("integers are in {}..{}", i64::MIN, i64::MAX));
        Diagnostic { help: self.digits_advice(bad), ..error.label(self.place(bad)) }
    }

    fn refused(&self, bad: &BadValue, value: &Value, allowed: &Allowed) -> Diagnostic {
        let element = &bad.domain.element;
        let (range, problem) = match (bad.domain.except, bad.domain.range) {
            (Some(except), _) if allowed.range.contains(value) => {
                (vec![except], "which `except` leaves out".to_owned())
            }
            (_, range) => {
                let exprs = match range {
                    Range::Values(values) => vec![values],
                    Range::Rectangle(from, to) => vec![from, to],
                };
                if allowed.range.is_empty() {
                    (exprs, "but its range is empty".to_owned())
                } else {
                    (exprs, format!("but must be in {}", allowed.range.literal(element)))
                }
            }
        };
        let message =
            format!("{} is {}, {problem}", self.place(bad), short_literal(value, element));
        let declared = self.program[range[0]].span.to(self.program[range[range.len() - 1]].span);
        let error = Diagnostic::error(codes::OUT_OF_RANGE, bad.span, message).in_input();
        let error = error.label("not allowed").related(Origin::Rules, declared, "declared here");
        let help = match Token::of(bad.domain) {
            Token::Character => self.stray_advice(bad.span),
            Token::Integer => self.digits_advice(bad),
            Token::Digit => None,
        };
        Diagnostic { notes: self.values_in(&range), help, ..error }
    }

    fn repeated(&self, bad: &BadValue, value: &Value, first: Span) -> Diagnostic {
        let value = short_literal(value, &bad.domain.element);
        let message = format!("{} is {value} again, but must be unique", self.place(bad));
        let error = self.fault(codes::REPEATED_VALUE, bad.span, message, bad.field).label("again");
        if first == Span::default() { error } else { error.related(Origin::Input, first, "first") }
    }

    fn stray_advice(&self, span: Span) -> Option<String> {
        let line = self.source.line_around(span.start);
        let is_first = self.source.text()[..line.start].chars().all(is_blank);
        if is_first && advice::is_title(self.source.slice(line)) {
            return Some("if this line is a title, delete it: the input holds only values".into());
        }
        advice::on_stray_characters(self.source.slice(span))
    }

    /// For a row of a grid that is written as one long number.
    fn digits_advice(&self, bad: &BadValue) -> Option<String> {
        let Some(&Step::Cell { of, .. }) = bad.path.first() else { return None };
        let (word, line) = (self.source.slice(bad.span), self.source.line_around(bad.span.start));
        let is_row = self.source.slice(line).trim_matches(is_blank) == word
            && of.is_none_or(|(_, cols)| cols == word.len());
        (is_row && word.len() > 1).then(|| advice::DIGITS.to_owned())
    }
}
