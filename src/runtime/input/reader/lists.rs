//! Where a list ends: at a count, a marker, a separator, or the end of a line or of the input.

use super::faults::input_error;
use super::scanner::Token;
use super::{Place, Read, Reading};
use crate::diagnostic::codes::input::{LEFT_OVER, MISSING_MARKER};
use crate::diagnostic::quote;
use crate::ir::{Ending, Field, Range, Size};
use crate::messages::message;
use crate::runtime::value::List;
use crate::source::Span;

impl<'a> Reading<'a> {
    /// Goes through a list that has `done` elements so far, and gives its length. `take` reads one
    /// element or more, up to the number that it is given, and says how many.
    #[inline(never)]
    pub(super) fn list(
        &mut self,
        field: &'a Field,
        count: Option<usize>,
        mut done: usize,
        mut take: impl FnMut(&mut Self, usize) -> Read<usize>,
    ) -> Read<usize> {
        let (outer, mark, ending) = (self.scanner, field.mark(), field.size.ending.as_ref());
        let start = self.begin_list(field)?;
        let depth = self.path.len();
        self.path.push(Place { field, row: done, col: 0, size: count.map(|count| (count, 1)) });
        while count != Some(done) {
            self.path[depth].row = done;
            let (goes_on, most) = match (mark, ending) {
                (Some(mark), _) => (done == 0 || self.take_separator(field, mark)?, 1),
                (_, Some(Ending::Marker(marker))) => (!self.take_marker(field, marker)?, 1),
                (_, Some(Ending::BlankLine)) => (!self.take_blank_line(done == 0), 1),
                (_, Some(_)) => (!self.scanner.at_end(), usize::MAX),
                (_, None) => (true, count.map_or(1, |count| count - done)),
            };
            if !goes_on {
                break;
            }
            let before = self.scanner.skip_blanks();
            done += take(self, most)?;
            if self.scanner.offset() == before && ending.is_some() && mark.is_none() {
                return self.refuse_endless(field);
            }
        }
        self.path.pop();
        self.scanner.take_modes_of(outer);
        self.end_list(field, done, start)
    }

    /// Sets the scanner up for a list, and says where that starts.
    fn begin_list(&mut self, field: &Field) -> Read<usize> {
        // Where a list may be empty, an empty line is that list, and is not skipped.
        let Size { rows: bounds, ending, .. } = &field.size;
        let keeps_line = matches!(ending, Some(Ending::OwnLine | Ending::BlankLine))
            && self.may_be_empty(field)?;
        if !keeps_line {
            self.scanner.skip_blanks();
        } else if field.starts_line && !self.scanner.is_tight {
            self.scanner.go_to_first_row(self.grid_end);
        }
        // Such a list is missing, not empty, unless its bounds say that it may be empty.
        if *ending == Some(Ending::Line)
            && (bounds.is_none() || !self.may_be_empty(field)?)
            && self.scanner.at_end()
        {
            return Err(self.missing(field));
        }
        self.scanner.is_tight |= field.mark().is_some();
        if field.ends_with_line() {
            self.scanner.confine_to_line();
        }
        Ok(self.scanner.offset())
    }

    fn end_list(&mut self, field: &Field, count: usize, start: usize) -> Read<usize> {
        if field.size.ending == Some(Ending::OwnLine) {
            self.grid_end = self.scanner.after_lines(1);
        } else if count == 0 && field.separator.as_deref() == Some(" ") && field.starts_line {
            // Its empty line must not pass for that of the next list.
            self.take_blank_line(false);
        }
        let bounds = field.size.rows.filter(|_| field.is_open());
        self.check_count(field, bounds, count, noun_of(field), Span::new(start, start))?;
        Ok(count)
    }

    fn may_be_empty(&mut self, list: &Field) -> Read<bool> {
        list.size.rows.map_or(Ok(true), |bounds| Ok(self.terms.evaluate(bounds)?.covers(0)))
    }

    /// Takes the line after the last value, if it is blank or the text has ended.
    fn take_blank_line(&mut self, is_first: bool) -> bool {
        let mut ahead = self.scanner;
        if !is_first {
            ahead.go_to_first_row(self.grid_end);
        }
        if ahead.at_line_end() {
            self.grid_end = ahead.after_lines(1);
        }
        ahead.at_line_end()
    }

    fn take_marker(&mut self, field: &Field, marker: &str) -> Read<bool> {
        let mut ahead = self.scanner;
        if ahead.marker(marker, Token::of(field)) {
            // As among the texts themselves, the longest wins: `no` does not end a list at `north`.
            let mut rival = self.scanner;
            let text = self.texts_of(field)?.and_then(|texts| rival.longest_of(&texts));
            if text.is_none() || rival.offset() <= ahead.offset() {
                self.scanner = ahead;
                return Ok(true);
            }
        }
        if !self.scanner.at_end() {
            return Ok(false);
        }
        let marker = quote(marker);
        let message = message!("input-no-marker", marker, name = self.name(field));
        let error = input_error(MISSING_MARKER, self.end_of_text(), message, field.span);
        Err(error.label(message!("label-expected", wanted = marker)).into())
    }

    /// Only a list whose length is up to the input may end for lack of a separator.
    fn take_separator(&mut self, field: &Field, separator: &str) -> Read<bool> {
        let is_there = self.scanner.literal(separator);
        if is_there || field.is_open() {
            return Ok(is_there);
        }
        if self.scanner.at_end() {
            return Err(self.missing(field));
        }
        let place = message!("place-before", place = self.place(field));
        Err(self.unexpected(field, &quote(separator.trim()), &place).into())
    }

    /// For an element that took no text, in a list that would then go on for ever.
    fn refuse_endless(&self, field: &Field) -> Read<usize> {
        let element = if field.domain().is_some() { "text" } else { "record" };
        let message = message!("input-stuck", element, name = self.name(field));
        let error = input_error(LEFT_OVER, self.scanner.next_word(), message, field.span);
        Err(error.label(message!("label-left-over")).into())
    }

    /// The range of a field of texts, before `except`.
    pub(super) fn texts_of(&mut self, field: &Field) -> Read<Option<List>> {
        let domain = field.domain().filter(|domain| domain.element.is_text());
        let Some(Range::Values(texts)) = domain.map(|domain| domain.range) else { return Ok(None) };
        Ok(Some(self.terms.evaluate(texts)?.list().clone()))
    }
}

/// The message that counts the elements of a list.
pub fn noun_of(list: &Field) -> &'static str {
    if list.domain().is_some() { "count-value" } else { "count-record" }
}
