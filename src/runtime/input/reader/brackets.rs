//! A grid as LeetCode writes it: `[[1,0],[1,0]]`, `[["a","b"]]` or `["ab","cd"]`.

use super::column::Column;
use super::scanner::Token;
use super::{Place, Read, Reading};
use crate::ir::Field;
use crate::messages::message;
use crate::runtime::value::Shape;
use crate::source::Span;

impl<'a> Reading<'a> {
    /// The scanner stands at the first `[`.
    pub(super) fn bracketed_grid(&mut self, column: &mut Column<'a>) -> Read<Shape> {
        let (field, outer, mut shape) = (column.field, self.scanner, Shape::default());
        self.scanner.is_tight = true;
        self.scanner.take_char('[');
        while shape.rows == 0 || self.has_next_item(field)? {
            let start = self.scanner.skip_blanks();
            let is_list = self.scanner.take_char('[');
            // A row may be one text. Its integers would have nothing between them, so they are not read.
            let quote = if is_list { None } else { self.take_quote() };
            if !is_list && (quote.is_none() || column.token.is_spaced()) {
                return self.expected(field, &message!("noun-bracketed-row"));
            }
            let (mut len, mut goes_on) = (0, true);
            while goes_on {
                let place = Place::new(field, shape.rows, len);
                self.at(place, |this| this.bracketed_value(column, quote.is_some()))?;
                len += 1;
                goes_on = match quote {
                    Some(quote) => !self.scanner.take_char(quote),
                    None => self.has_next_item(field)?,
                };
            }
            self.end_row(field, &mut shape, len, Span::new(start, self.scanner.offset()))?;
        }
        self.scanner.take_modes_of(outer);
        Ok(shape)
    }

    fn bracketed_value(&mut self, column: &mut Column, is_in_text: bool) -> Read {
        let quote = if is_in_text { None } else { self.take_quote() };
        let at = self.scanner.offset();
        // Between quotes, a space is a character like any other.
        let is_quoted = is_in_text || quote.is_some();
        if is_quoted && column.token == Token::Character && self.scanner.take_char(' ') {
            self.push(column, column.character(' '), Span::new(at, at + 1))?;
        } else {
            self.some_values(column, 1)?;
        }
        match quote.filter(|&quote| !self.scanner.take_char(quote)) {
            Some(quote) => self.expected(column.field, &message!("noun-closing", quote)),
            None => Ok(()),
        }
    }

    fn take_quote(&mut self) -> Option<char> {
        self.scanner.skip_blanks();
        ['"', '\''].into_iter().find(|&quote| self.scanner.take_char(quote))
    }

    /// Takes the `,` or the `]` after a value or a row. A last `,` may stand before the `]`.
    fn has_next_item(&mut self, field: &Field) -> Read<bool> {
        let has_comma = self.scanner.take_mark(',');
        match self.scanner.take_mark(']') {
            false if !has_comma => self.expected(field, &message!("noun-next")),
            has_ended => Ok(!has_ended),
        }
    }

    fn expected<T>(&mut self, field: &Field, wanted: &str) -> Read<T> {
        let place = message!("place-in", place = format!("`{}`", self.name(field)));
        Err(self.unexpected(field, wanted, &place).help(message!("input-brackets-help")).into())
    }
}
