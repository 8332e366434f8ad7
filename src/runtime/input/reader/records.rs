//! Lists of records, plain or written by a template such as `"p={at.col},{at.row} v={v}"`.
//!
//! A template may name the fields in any order, while a range may use the fields declared before
//! it. So such a record is gone through twice: first along the template, which finds where each
//! field stands and checks no range, and then in the order of the declaration, like any record.

use smallvec::{SmallVec, smallvec};

use super::column::Column;
use super::layout::Rows;
use super::scanner::{Code, Scanner, Token, words};
use super::{Read, Reading};
use crate::diagnostic::quote;
use crate::ir::{Field, FieldKind, TemplatePart};
use crate::messages::message;
use crate::runtime::meter;
use crate::runtime::value::Value;
use crate::source::Span;

/// Up to this many are not worth reading in bulk.
const FEW_RECORDS: usize = 4;

/// Where a field stands in the text of one record.
#[derive(Clone, Copy)]
enum Found {
    At(usize),
    /// A cell that is named by its parts has no one place to be read from.
    Parts(Code, Span),
}

impl<'a> Reading<'a> {
    #[inline(never)]
    pub(super) fn records(&mut self, list: &mut Column<'a>) -> Read {
        let (field, outer) = (list.field, self.scanner);
        let count = self.count(field)?;
        let mut columns = self.columns(field.inner(), Some(self.capacity_hint(count)));
        let (mut start, mut lined_up) = (None, true);
        let read = self.list(field, count, 0, |this, left| {
            start.get_or_insert(this.scanner.offset());
            // The first record shows the sizes and ranges. The last leaves its places for messages.
            if count.is_some_and(|count| count > FEW_RECORDS && left == count - 1)
                && field.template.is_none()
                && let Some(ends_lines) = this.bulk_records(&mut columns, left - 1)?
            {
                lined_up &= ends_lines;
                return Ok(left - 1);
            }
            meter::spend(1 + columns.len())?;
            match field.template {
                Some(_) => this.templated_record(field, &mut columns)?,
                None => this.fields(&mut columns)?,
            }
            lined_up &= this.scanner.at_line_end();
            Ok(1)
        });
        let len = read.as_ref().ok().copied();
        if let Some(start) = start.filter(|_| !lined_up || len.is_none())
            && let Some(width) = self.line_width(field, outer)
        {
            let rows =
                Rows { field, start, width, height: len.or(count), texts: None, is_tight: false };
            self.note_misaligned(rows, len.is_some() && field.marker().is_none());
        }
        self.keep_records(list, columns, read?)
    }

    /// How many integers a record has, if each is declared as one line of as many. `outer` is the
    /// scanner as it came to the list.
    fn line_width(&mut self, list: &Field, outer: Scanner) -> Option<usize> {
        let is_confined = outer.offset() + outer.bytes_left() < self.source.text().len();
        let shares_lines = list.ends_with_line() || list.size.cols.is_some();
        let has_marks = outer.is_tight || list.template.is_some() || list.separator.is_some();
        if is_confined || shares_lines || has_marks {
            return None;
        }
        let mut width = 0_usize;
        for (index, field) in list.inner().iter().enumerate() {
            let count = match (&field.kind, field.size.rows, field.size.cols) {
                (FieldKind::Single(_), ..) => 1,
                (FieldKind::List(_), Some(count), None) if !self.terms.varies(count) => {
                    self.count(field).ok()??
                }
                _ => return None,
            };
            let token = Token::of(field);
            if !token.is_spaced() || field.separator.is_some() || index > 0 && field.starts_line {
                return None;
            }
            width = width.checked_add(count.checked_mul(token.width())?)?;
        }
        Some(width).filter(|&width| width > 1)
    }

    pub(super) fn templated_record(&mut self, list: &'a Field, columns: &mut [Column<'a>]) -> Read {
        let outer = self.scanner;
        let places = self.follow_template(list)?;
        let end = self.scanner.offset();
        for (column, found) in columns.iter_mut().zip(places) {
            match found {
                Found::At(offset) => {
                    self.scanner.go_to(offset);
                    self.fields(std::slice::from_mut(column))?;
                }
                Found::Parts(cell, span) => {
                    column.refresh(&mut self.terms)?;
                    self.keep_single(column, cell, span)?;
                }
            }
        }
        self.scanner.go_to(end);
        self.scanner.take_modes_of(outer);
        Ok(())
    }

    /// Moves past the text of one record, and leaves the scanner tight.
    fn follow_template(&mut self, list: &'a Field) -> Read<SmallVec<[Found; 8]>> {
        self.scanner.is_tight = true;
        let fields = list.inner();
        let mut places: SmallVec<_> = smallvec![Found::At(0); fields.len()];
        for part in list.template.iter().flatten() {
            match *part {
                TemplatePart::Text(ref text) => {
                    if let Some(word) = words(text).find(|word| !self.scanner.literal(word)) {
                        let place = message!("place-in", place = self.place(list));
                        return Err(self.unexpected(list, &quote(word), &place).into());
                    }
                }
                TemplatePart::Field { index, axis: None } => {
                    places[index] = Found::At(self.scanner.offset());
                    self.skip_field(&fields[index])?;
                }
                TemplatePart::Field { index, axis: Some(axis) } => {
                    let part = self.skip_value(&fields[index], Token::Integer)?;
                    let (mut cell, span) = match places[index] {
                        Found::Parts(cell, span) => (cell, span.to(self.scanner.taken())),
                        Found::At(_) => ([0, 0], self.scanner.taken()),
                    };
                    cell[axis] = part;
                    places[index] = Found::Parts(cell, span);
                }
            }
        }
        Ok(places)
    }

    fn skip_field(&mut self, field: &'a Field) -> Read {
        if let FieldKind::Single(domain) = &field.kind {
            let word = self.skip_value(field, Token::of(field))?;
            // In a record inside a template, the length of a later field may need the value.
            if field.used_later && domain.is_plain_word() {
                self.terms.set(field.slot, Value::Word(word));
            }
            return Ok(());
        }
        let count = self.count(field)?;
        let skipped = self.list(field, count, 0, |this, _| {
            meter::spend(1)?;
            match (&field.kind, &field.template) {
                (FieldKind::List(..), _) => _ = this.skip_value(field, Token::of(field))?,
                (_, Some(_)) => _ = this.follow_template(field)?,
                (_, None) => field.inner().iter().try_for_each(|it| this.skip_field(it))?,
            }
            Ok(1)
        });
        skipped.map(drop)
    }

    /// It gives the first word of the value.
    fn skip_value(&mut self, field: &Field, token: Token) -> Read<i64> {
        let texts = self.texts_of(field)?;
        let code = self.scanner.code(token, texts.as_ref());
        code.map(|[word, _]| word).ok_or_else(|| self.unreadable(field, texts.as_ref()))
    }
}
