//! Rows against the lines of the text.
//!
//! Reading ignores line breaks, so a row that is one value short goes wrong only later, often at
//! the end of the input. The lines still tell where the slip is.

use super::Reading;
use super::faults::input_error;
use super::scanner::{Scanner, Token, is_blank, words};
use crate::diagnostic::codes::input::{EMPTY_INPUT, MISSING_VALUE, RAGGED_ROWS, ROW_LENGTH};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::ir::{Field, SlotId};
use crate::messages::message;
use crate::runtime::value::List;
use crate::source::{Source, Span};

/// A grid, or a list of records that each fill a line.
pub struct Rows<'a> {
    pub field: &'a Field,
    /// The offset of the first value.
    pub start: usize,
    pub width: usize,
    pub height: Option<usize>,
    /// The range of a grid of texts.
    pub texts: Option<List>,
    /// As [`Scanner::is_tight`].
    pub is_tight: bool,
}

/// A line that is not blank.
#[derive(Clone, Copy)]
pub struct Line {
    /// Among those of its rows, from 0.
    index: usize,
    span: Span,
    values: usize,
}

impl Rows<'_> {
    /// How many values the reader would find on a line. A word that is no value counts as one.
    fn count_in(&self, line: &str) -> usize {
        let token = Token::of(self.field);
        if self.texts.is_none() && !self.is_tight {
            return token.count_in(line);
        }
        // Texts, and integers among marks, need no spaces between them, and a text may hold some.
        let (mut scanner, mut count) = (Scanner::new(line, 0), 0);
        scanner.is_tight = self.is_tight;
        while !scanner.at_end() {
            let before = scanner.offset();
            scanner.code(token, self.texts.as_ref());
            if scanner.offset() == before {
                scanner.go_to(scanner.next_word().end);
            }
            count += 1;
        }
        count
    }

    fn lines(&self, source: &Source, end: usize) -> impl Iterator<Item = Line> {
        let texts = source.text()[self.start..end].split('\n');
        let spans = texts.scan(self.start, |next, text| {
            let start = std::mem::replace(next, *next + text.len() + 1);
            let indent = text.len() - text.trim_start_matches(is_blank).len();
            Some(Span::new(start + indent, start + text.trim_end_matches(is_blank).len()))
        });
        spans.filter(|span| span.start < span.end).enumerate().map(move |(index, span)| Line {
            index,
            span,
            values: self.count_in(source.slice(span)),
        })
    }

    /// The first line whose length is off, unless the text makes no try at a row a line.
    fn odd_line(&self, source: &Source, end: usize) -> Option<Line> {
        let lines = || self.lines(source, end);
        let height = self.height.unwrap_or(usize::MAX);
        let odd = lines().take(height).find(|line| line.values != self.width)?;
        // Rows that were meant for one line: all of them or, if it is the only line, several.
        let rows_on_one_line = if lines().nth(1).is_none() { 2 } else { height.max(2) };
        let is_one_line = odd.index == 0 && odd.values / self.width >= rows_on_one_line;
        let is_one_value_a_line = lines().nth(height).is_some() && lines().all(|it| it.values == 1);
        (!is_one_line && !is_one_value_a_line).then_some(odd)
    }
}

impl<'a> Reading<'a> {
    /// Takes note of rows that did not line up, whether or not they were read to their end.
    #[cold]
    pub(super) fn note_misaligned(&mut self, rows: Rows<'a>, finished: bool) {
        let end = self.scanner.offset();
        let lines = || rows.lines(self.source, end);
        if finished && self.ragged.is_none() {
            let first = lines().next().map(|line| line.values);
            let is_even = lines().all(|line| Some(line.values) == first);
            if rows.field.is_grid() || !is_even {
                self.ragged = rows.odd_line(self.source, end).map(|line| {
                    let error = self.wrong_length(RAGGED_ROWS, &rows, line);
                    let warning = Diagnostic { severity: Severity::Warning, ..error };
                    warning.note(message!("input-ragged-note"))
                });
            }
        }
        // Rows that make up for each other shift nothing that follows.
        let made_up =
            finished && self.scanner.at_line_end() && Some(lines().count()) == rows.height;
        if !made_up {
            self.misaligned.get_or_insert(rows);
        }
    }

    /// The line that has most likely shifted the values after it, and the error to give for it.
    pub(super) fn shifted_by(&self) -> Option<(&Rows<'a>, Line, Diagnostic)> {
        let rows = self.misaligned.as_ref()?;
        let line = rows.odd_line(self.source, self.source.text().len())?;
        if let Some(marker) = rows.field.marker()
            && words(marker).eq(words(self.source.slice(line.span)))
        {
            return None;
        }
        Some((rows, line, self.wrong_length(ROW_LENGTH, rows, line)))
    }

    /// The error for a row of the wrong length, if that explains this fault too.
    pub(super) fn blame_earlier_row(&self, fault: &Diagnostic) -> Option<Diagnostic> {
        let (rows, line, row_error) = self.shifted_by()?;
        if [MISSING_VALUE, EMPTY_INPUT].contains(&fault.code) {
            return Some(row_error);
        }
        // A grid refuses the same values in every place, so a shift is no excuse within it.
        let ((slot, _), at) = (self.refused?, fault.primary.span.start);
        let is_shifted = rows.field.slot != slot && at >= line.span.end;
        (is_shifted || self.prefix_was_consumed(rows, line)).then(|| {
            let line = self.source.position_by_scan(at).line;
            row_error.note(message!("input-shifted-note", line, fault = fault.message))
        })
    }

    /// The error for a `grid()` whose rows differ. The first is to blame if the next two agree.
    pub(super) fn uneven(&self, rows: &Rows) -> Diagnostic {
        let mut lines = rows.lines(self.source, self.source.text().len());
        let (mut odd, mut model) = match (lines.next(), lines.find(|it| it.values != rows.width)) {
            (Some(first), Some(odd)) => (odd, first),
            _ => unreachable!("two rows of different lengths have been read"),
        };
        if odd.index == 1 && lines.next().is_some_and(|third| third.values == odd.values) {
            std::mem::swap(&mut odd, &mut model);
        }
        let modelled = Rows { width: model.values, texts: rows.texts.clone(), ..*rows };
        let error = self.wrong_length(ROW_LENGTH, &modelled, odd);
        let error =
            error.related_in_input(model.span, message!("count-value", count = model.values));
        error.help(message!("input-uneven-lines-help"))
    }

    fn wrong_length(&self, code: Code, rows: &Rows, line: Line) -> Diagnostic {
        let id = if rows.field.is_grid() { "input-row-length" } else { "input-record-length" };
        let name = self.name(rows.field);
        let values = message!("count-value", count = line.values);
        let message = message!(id, index = line.index + 1, name, values, width = rows.width);
        let label = match line.values.checked_sub(rows.width) {
            Some(extra) => message!("label-too-many", count = extra),
            None => message!("label-too-few", count = rows.width - line.values),
        };
        let mut error = input_error(code, line.span, message, rows.field.span).label(label);
        error.notes = self.values_in(&rows.field.size_exprs());
        error.help = self.layout_advice(rows, line);
        error
    }

    /// The last field that stands on the same line as a short first row.
    fn field_before(&self, rows: &Rows, line: Line) -> Option<&str> {
        let before = self.source.line_around(line.span.start).start..line.span.start;
        let slots = (0..self.program.slots.len()).map(SlotId);
        let read = slots.filter_map(|slot| Some((self.terms.fields[slot.0].span?.start, slot)));
        let (_, slot) = read.filter(|(start, _)| before.contains(start)).max()?;
        (line.index == 0 && line.values < rows.width).then(|| self.program[slot].name.as_str())
    }

    /// Whether the first row is whole, but an earlier field has taken the start of it.
    fn prefix_was_consumed(&self, rows: &Rows, line: Line) -> bool {
        let whole = self.source.line_around(line.span.start);
        self.field_before(rows, line).is_some()
            && rows.count_in(self.source.slice(whole)) == rows.width
            && !self.source.text()[..whole.start].chars().all(is_blank)
    }

    fn layout_advice(&self, rows: &Rows, line: Line) -> Option<String> {
        let text = self.source.slice(line.span);
        if let Some(name) = self.field_before(rows, line) {
            return Some(if self.prefix_was_consumed(rows, line) {
                message!("input-taken-help", name)
            } else {
                message!("input-crowded-help", rows = self.name(rows.field), name)
            });
        }
        if rows.field.is_grid() && line.values == 1 && Token::Digit.count_in(text) == rows.width {
            return Some(message!("advice-digits"));
        }
        let is_swapped =
            rows.field.is_grid() && line.index == 0 && Some(line.values) == rows.height;
        is_swapped.then(|| message!("input-swapped-help"))
    }
}
