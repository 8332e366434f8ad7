//! Puts a value that cannot be taken into words.

use super::column::Column;
use super::faults::input_error;
use super::lists::noun_of;
use super::scanner::{Code, Token, is_blank};
use super::{Place, Read, Reading, advice};
use crate::diagnostic::codes::input as codes;
use crate::diagnostic::{Diagnostic, Fault, quote};
use crate::ir::{Domain, Field, FieldKind, Range};
use crate::messages::message;
use crate::runtime::value::{List, Type, Value, short_literal};
use crate::source::Span;

impl Reading<'_> {
    /// ``value 2 of `likes` in record 3 of `students` ``.
    pub(super) fn place(&self, field: &Field) -> String {
        let mut place = format!("`{}`", self.name(field));
        for &Place { field: list, row, col, .. } in self.path.iter().rev() {
            let index = row + 1;
            place = match list.kind {
                FieldKind::Grid(..) => {
                    message!("place-cell", row = index, col = col + 1, grid = place)
                }
                FieldKind::List(..) => message!("place-value", index, list = place),
                _ if std::ptr::eq(list, field) => message!("place-record", index, list = place),
                _ => message!("place-in-record", field = place, index, list = self.name(list)),
            };
        }
        place
    }

    /// The scanner stands at the end of the input, or of the line that a list is to fill.
    pub(super) fn missing(&self, field: &Field) -> Fault {
        let (at, end, place) = (self.scanner.next_word(), self.end_of_text(), self.place(field));
        let error = |code, span, message, field: &Field| {
            let label = message!("label-expected", wanted = place);
            input_error(code, span, message, field.span).label(label)
        };
        Box::new(match self.path.last() {
            _ if at.start < end.start => {
                error(codes::MISSING_VALUE, at, message!("input-line-ends", place), field)
            }
            _ if end.start == 0 => error(codes::EMPTY_INPUT, end, message!("input-empty"), field)
                .help(message!("input-empty-help")),
            Some(&Place { field: list, row, col, size: Some((rows, cols)) }) => {
                let (done, needed) = match (&list.kind, col) {
                    (FieldKind::Grid(..), 0) => (row, message!("count-row", count = rows)),
                    _ => (row * cols + col, message!(noun_of(list), count = rows * cols)),
                };
                let message = message!("input-too-short", name = self.name(list), needed, done);
                let notes = self.values_in(&list.size_exprs());
                Diagnostic { notes, ..error(codes::MISSING_VALUE, end, message, list) }
            }
            _ => error(codes::MISSING_VALUE, end, message!("input-ends", place), field),
        })
    }

    /// For the text at which the scanner has stopped.
    #[cold]
    pub(super) fn unreadable(&mut self, field: &Field, texts: Option<&List>) -> Fault {
        if self.scanner.at_end() {
            return self.missing(field);
        }
        let (at, is_digit) = (self.scanner.offset(), Token::of(field) == Token::Digit);
        let span = match texts {
            Some(texts) => return self.no_such_text(field, self.scanner.next_word(), texts),
            None if is_digit => self.source.clamp(Span::new(at, at + 1)),
            None if self.scanner.is_tight => self.scanner.next_tight_word(),
            None => self.scanner.next_word(),
        };
        let word = self.source.slice(span);
        if advice::is_integer(word) {
            let message = message!("input-too-large", number = quote(word));
            let range = format!("{}..{}", i64::MIN, i64::MAX);
            let error = input_error(codes::NUMBER_TOO_LARGE, span, message, field.span);
            let error = error.label(self.place(field)).note(message!("input-integer-range", range));
            return Diagnostic { help: self.digits_advice(span), ..error }.into();
        }
        let nearly = advice::on_integer(word).filter(|_| !is_digit);
        let help = nearly.or_else(|| self.stray_advice(field, span));
        Diagnostic { help, ..self.not_a_number(field, span) }.into()
    }

    pub(super) fn not_a_number(&self, field: &Field, span: Span) -> Diagnostic {
        let is_digit = Token::of(field) == Token::Digit;
        let wanted = if is_digit { message!("noun-digit") } else { message!("noun-integer") };
        let found = quote(self.source.slice(span));
        let message = message!("input-misshapen", wanted, place = self.place(field), found);
        let error = input_error(codes::NOT_A_NUMBER, span, message, field.span);
        error.label(message!("label-not", wanted))
    }

    pub(super) fn no_such_text(&self, field: &Field, span: Span, texts: &List) -> Fault {
        let ty = Type::list_of(domain_of(field).element.clone());
        let texts = short_literal(&Value::List(texts.clone()), &ty);
        let found = quote(self.source.slice(span));
        let message = message!("input-no-such-text", place = self.place(field), found, texts);
        let error = input_error(codes::OUT_OF_RANGE, span, message, field.span);
        error.label(message!("label-not-allowed")).into()
    }

    /// Refuses the code, unless it is only beyond the judge's limit: the literal end of the range
    /// of a field such as `n in 1..20` that later fields use.
    #[cold]
    pub(super) fn outside_range(&mut self, column: &Column, code: Code, span: Span) -> Read {
        let Column { field, allowed, token, .. } = column;
        let (domain, value) = (domain_of(field), column.value_of(code));
        if let (FieldKind::Single(_), Range::Values(range)) = (&field.kind, domain.range)
            && field.used_later
            && domain.is_number()
            && !allowed.excepts(&value)
            && let Some((limit, place)) = self.limit_passed(range, code[0])?
        {
            let name = self.name(field);
            let message = message!("input-value-beyond", name, value = code[0], limit);
            return self.beyond_limit(field, message, span, place);
        }
        self.refused = Some((field.slot, code));
        let (exprs, id) = match domain.except {
            Some(except) if allowed.range.contains(&value) => (vec![except], "input-excepted"),
            _ if allowed.range.len() == 0 => (domain.range.exprs(), "input-empty-range"),
            _ => (domain.range.exprs(), "input-out-of-range"),
        };
        let value = allowed.show(&value, &domain.element);
        let range = allowed.show_range(&domain.element);
        let message = message!(id, place = self.place(field), value, range);
        let declared = self.program[exprs[0]].span.to(self.program[exprs[exprs.len() - 1]].span);
        let error = input_error(codes::OUT_OF_RANGE, span, message, declared);
        let error = error.label(message!("label-not-allowed"));
        let help = match token {
            Token::Character => self.stray_advice(field, span),
            Token::Integer => self.digits_advice(span),
            _ => None,
        };
        Err(Diagnostic { notes: self.values_in(&exprs), help, ..error }.into())
    }

    #[cold]
    pub(super) fn repeated(&mut self, column: &Column, code: Code, span: Span) -> Fault {
        let field = column.field;
        self.refused = Some((field.slot, code));
        let value = column.allowed.show(&column.value_of(code), &domain_of(field).element);
        let message = message!("input-repeated", place = self.place(field), value);
        let error = input_error(codes::REPEATED_VALUE, span, message, field.span);
        let error = error.label(message!("label-again"));
        error.related_in_input(self.first_occurrence, message!("label-first")).into()
    }

    fn stray_advice(&self, field: &Field, span: Span) -> Option<String> {
        // Marks belong in a template or a separated list, so no advice on them would be sound.
        let mut fields = self.path.iter().map(|place| place.field).chain([field]);
        if fields.any(|it| it.separator.is_some() || it.template.is_some()) {
            return advice::on_invisible(self.source.slice(span));
        }
        let line = self.source.line_around(span.start);
        let is_first = self.source.text()[..line.start].chars().all(is_blank);
        let on_title = is_first.then(|| advice::on_title(self.source.slice(line))).flatten();
        let has_rows = field.is_grid() && field.is_open();
        on_title.or_else(|| advice::on_stray_characters(self.source.slice(span), has_rows))
    }

    /// For a row of a grid that is written as one long number.
    fn digits_advice(&self, span: Span) -> Option<String> {
        let size = self.path.last().filter(|place| place.field.is_grid())?.size;
        let (word, line) = (self.source.slice(span), self.source.line_around(span.start));
        let is_row = self.source.slice(line).trim_matches(is_blank) == word
            && size.is_none_or(|(_, cols)| cols == word.len());
        (is_row && word.len() > 1).then(|| message!("advice-digits"))
    }
}

fn domain_of(field: &Field) -> &Domain {
    field.domain().expect("only a field of values has a code")
}
