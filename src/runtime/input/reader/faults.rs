//! Messages about sizes, limits and ends, and the parts that all of the reader's messages share.

use super::scanner::is_blank;
use super::terms::mentioned;
use super::{Read, Reading, advice};
use crate::diagnostic::codes::input as codes;
use crate::diagnostic::{Code, Diagnostic, Fault, Severity, quote};
use crate::ir::{ExprId, ExprKind, Field};
use crate::messages::message;
use crate::runtime::limits::GRID_CELLS;
use crate::runtime::value::{Value, short_literal};
use crate::source::Span;

/// Earlier fields whose values one message gives.
const NOTED_VALUES: usize = 4;

/// An error at a place in the input, with the declaration that it breaks.
pub fn input_error(code: Code, span: Span, message: String, declaration: Span) -> Diagnostic {
    let error = Diagnostic::error(code, span, message).in_input();
    error.related(declaration, message!("label-declared"))
}

impl Reading<'_> {
    /// Just past the last thing that shows.
    pub(super) fn end_of_text(&self) -> Span {
        let end = self.source.text().trim_end_matches(is_blank).len();
        Span::new(end, end)
    }

    /// A note for each single field that the expressions use.
    pub(super) fn values_in(&self, exprs: &[ExprId]) -> Vec<String> {
        let slots = self.program.nested_fields().map(|field| field.slot);
        let used =
            slots.filter(|&slot| exprs.iter().any(|&it| self.program.mentions(it, slot) > 0));
        let notes = used.filter_map(|slot| {
            let known = &self.terms.fields[slot.0];
            let line = self.source.position_by_scan(known.span?.start).line;
            let value = short_literal(known.value.as_ref()?, &self.program[slot].ty);
            Some(message!("input-value-note", name = self.program[slot].name, value, line))
        });
        notes.take(NOTED_VALUES).collect()
    }

    /// It stands at the value in the input that gave the size, or else where reading has come to.
    fn impossible_size(&self, field: &Field, size: ExprId, message: String) -> Diagnostic {
        let source = mentioned(self.program, size).find_map(|it| self.terms.fields[it.0].span);
        let span = source.unwrap_or(self.scanner.taken());
        let error = input_error(codes::IMPOSSIBLE_SIZE, span, message, field.span);
        error.label(message!("label-size-source"))
    }

    #[cold]
    pub(super) fn negative_size(&self, field: &Field, expr: ExprId, size: i64) -> Fault {
        let message = message!("input-negative-size", name = self.name(field), size);
        self.impossible_size(field, expr, message).into()
    }

    pub(super) fn oversized(&self, field: &Field, rows: usize, cols: usize) -> Fault {
        let message = message!("input-oversized", name = self.name(field), rows, cols);
        let limit = message!("input-grid-limit", cells = GRID_CELLS);
        let longer = field.size_exprs()[usize::from(cols > rows)];
        self.impossible_size(field, longer, message).note(limit).into()
    }

    /// Refuses a size that the input chose outside its bounds, unless it is only beyond the judge's
    /// limit. `noun` names the message that counts them. An empty span runs to the end of its line.
    pub(super) fn check_count(
        &mut self,
        field: &Field,
        bounds: Option<ExprId>,
        count: usize,
        noun: &str,
        mut span: Span,
    ) -> Read {
        let Some(bounds) = bounds else { return Ok(()) };
        let allowed = self.terms.evaluate(bounds)?.clone();
        if allowed.covers(count as i64) {
            return Ok(());
        }
        if span.start == span.end {
            span.end = self.source.line_around(span.start).end;
        }
        let counted = message!(noun, count);
        let Some((limit, place)) = self.limit_passed(bounds, count as i64)? else {
            return Err(self.wrong_count(field, counted, span, bounds, &allowed));
        };
        let message =
            message!("input-count-beyond", name = self.name(field), count = counted, limit);
        self.beyond_limit(field, message, span, place)
    }

    /// `count` says what the size is.
    pub(super) fn wrong_count(
        &self,
        field: &Field,
        count: String,
        span: Span,
        bounds: ExprId,
        allowed: &Value,
    ) -> Fault {
        let allowed = short_literal(allowed, &self.program[bounds].ty);
        let message = message!("input-wrong-count", name = self.name(field), count, allowed);
        let error = input_error(codes::OUT_OF_RANGE, span, message, self.program[bounds].span);
        let notes = self.values_in(&[bounds]);
        Diagnostic { notes, ..error.label(message!("label-starts")) }.into()
    }

    /// For a range such as `1..20` and a value above it, that literal end and its place.
    pub(super) fn limit_passed(&mut self, range: ExprId, value: i64) -> Read<Option<(i64, Span)>> {
        let ExprKind::Range(first, end) = self.program[range].kind else { return Ok(None) };
        let ExprKind::Word(last) = self.program[end].kind else { return Ok(None) };
        let is_above = value > last && value >= self.terms.evaluate(first)?.word();
        Ok(is_above.then_some((last, self.program[end].span)))
    }

    /// Warns of a value above the literal end of its range or, under `--strict`, refuses it.
    pub(super) fn beyond_limit(
        &mut self,
        field: &Field,
        message: String,
        span: Span,
        limit: Span,
    ) -> Read {
        if let Some((warning, fields)) = &mut self.beyond {
            if !fields.contains(&field.slot) {
                warning.notes.push(message!("input-also", fault = message));
                fields.push(field.slot);
            }
            return Ok(());
        }
        let error = Diagnostic::error(codes::BEYOND_LIMIT, span, message).in_input();
        let error = error.related(limit, message!("label-limit"));
        if self.strict {
            return Err(error.help(message!("input-strict-help")).into());
        }
        let warning = Diagnostic { severity: Severity::Warning, ..error };
        self.beyond = Some((warning.help(message!("input-lenient-help")), vec![field.slot]));
        Ok(())
    }

    /// For certain text that should stand next.
    pub(super) fn unexpected(&mut self, field: &Field, wanted: &str, place: &str) -> Diagnostic {
        self.scanner.skip_blanks();
        let span = self.scanner.next_word();
        let found = self.source.slice(span);
        let (span, id) = match found {
            "" if span.start < self.end_of_text().start => (span, "input-unexpected-line-end"),
            "" => (self.end_of_text(), "input-unexpected-end"),
            _ => (span, "input-unexpected"),
        };
        let message = message!(id, wanted, place, found = quote(found));
        input_error(codes::UNEXPECTED_TEXT, span, message, field.span)
            .label(message!("label-expected", wanted))
    }

    pub(super) fn left_over(&self) -> Diagnostic {
        let span = Span::new(self.scanner.offset(), self.end_of_text().end);
        let rest = self.source.slice(span);
        let label = match rest.lines().filter(|line| !line.chars().all(is_blank)).count() {
            1 => message!("label-left-over"),
            lines => message!("label-lines-left-over", count = lines),
        };
        let message = message!("input-left-over");
        let error = Diagnostic::error(codes::LEFT_OVER, span, message).in_input().label(label);
        let Some(last) = self.program.fields().last() else { return error };
        let (name, word) = (self.name(last), self.source.slice(self.scanner.next_word()));
        let help = match (last.mark().map(str::trim), advice::on_stray_characters(word, false)) {
            (Some(separator), _) if last.is_open() => {
                message!("input-left-over-separator", name, separator = quote(separator))
            }
            (Some(mark), _) if word.starts_with(mark) => message!("input-left-over-full", name),
            (_, Some(help)) => help,
            _ if last.is_single()
                && self.source.text()[..span.start].ends_with(char::is_alphabetic)
                && word.starts_with(char::is_alphabetic) =>
            {
                message!("input-left-over-word", name)
            }
            _ if last.is_grid() && last.is_open() => message!("input-left-over-grid"),
            _ => message!("input-left-over-answer"),
        };
        let error = error.related(last.span, message!("label-last-field")).help(help);
        Diagnostic { notes: self.values_in(&last.size_exprs()), ..error }
    }
}
