//! Lists of records, read straight into their columns.

use std::rc::Rc;

use super::fields::End;
use super::layout::Rows;
use super::scanner::{Scanner, Token};
use super::seen::Seen;
use super::trouble::{BadValue, Cause, Step, Trouble};
use super::{Read, Reading};
use crate::ir::{Domain, Field, FieldKind, Length};
use crate::source::Span;
use crate::value::{Buffer, Column, List, ListBuilder, Table, Type, Value};

/// A column while it is being read.
enum Sink<'a> {
    Single { domain: &'a Domain, values: ListBuilder, seen: Option<Seen> },
    WordLists { length: &'a Length, domain: &'a Domain, words: Buffer<i64>, bounds: Buffer<u32> },
    Other(ListBuilder),
}

impl<'a> Sink<'a> {
    fn new(field: &'a Field, expected: usize) -> Read<'a, Self> {
        Ok(match &field.kind {
            FieldKind::Single(domain) => {
                Self::Single { domain, values: ListBuilder::default(), seen: None }
            }
            FieldKind::List(length, domain) if domain.element.is_word() => {
                let mut bounds = Buffer::with_capacity(expected + 1)?;
                bounds.push(0)?;
                Self::WordLists { length, domain, words: Buffer::new(), bounds }
            }
            _ => Self::Other(ListBuilder::default()),
        })
    }

    fn finish(self) -> Column {
        match self {
            Self::Single { values, .. } | Self::Other(values) => Column::Plain(values.finish()),
            Self::WordLists { words, bounds, .. } => {
                Column::WordLists { words: words.into(), bounds }
            }
        }
    }
}

impl<'a> Reading<'a> {
    pub(super) fn records(
        &mut self,
        field: &'a Field,
        length: &'a Length,
        fields: &'a [Field],
    ) -> Read<'a, Value> {
        let end = self.end(field, length)?;
        let (start, mut lined_up) = (self.scanner.skip_blanks(), true);
        let mut table = self.table(field, fields, end, &mut lined_up);
        if let Err(trouble) = &mut table {
            self.place_first_occurrence(trouble, field, fields, start);
        }
        if (!lined_up || table.is_err())
            && let Some(width) = self.line_width(fields)
        {
            let height = table.as_ref().map(Table::len).ok().or(end.count());
            let rows = Rows { field, token: Token::Integer, start, width, height };
            self.doubt(rows, table.is_ok() && !matches!(end, End::AtMarker(_)));
        }
        Ok(Value::List(List::Records(Rc::new(table?))))
    }

    /// It clears `lined_up` if a record ends in the middle of a line.
    fn table(
        &mut self,
        field: &'a Field,
        fields: &'a [Field],
        end: End,
        lined_up: &mut bool,
    ) -> Read<'a, Table> {
        let expected = self.believable(end);
        let sinks = fields.iter().map(|field| Sink::new(field, expected));
        let mut sinks = sinks.collect::<Result<Vec<_>, _>>()?;
        let mut len = 0;
        while self.goes_on(field, end, len, Token::Integer)? {
            let start = self.scanner.skip_blanks();
            self.terms.scope.spend(1 + fields.len())?;
            self.terms.enter_record();
            let mut columns = fields.iter().zip(&mut sinks);
            let read = columns.try_for_each(|(field, sink)| self.entry(field, sink, expected));
            self.terms.leave_record();
            read.map_err(|it| it.within(Step::Record { field, index: len, of: end.count() }))?;
            if end.count().is_none() && self.scanner.offset() == start {
                return Err(self.stuck(field).into());
            }
            *lined_up &= self.scanner.at_line_end();
            len += 1;
        }
        Ok(Table::new(len, sinks.into_iter().map(Sink::finish).collect()))
    }

    /// Reads one field of one record.
    #[inline(always)]
    fn entry(&mut self, field: &'a Field, sink: &mut Sink<'a>, expected: usize) -> Read<'a, ()> {
        let (value, values) = match sink {
            Sink::Single { domain, values, seen } => {
                let allowed = self.allowed(domain)?;
                let value = self.single(field, domain, &allowed)?;
                if domain.unique
                    && !seen.get_or_insert_with(|| Seen::new(&allowed, expected)).insert(&value)
                {
                    let span = self.terms.span(field.slot).unwrap_or_default();
                    let cause = Cause::Repeated(value, Span::default());
                    return Err(Trouble::new(field, domain, cause, span));
                }
                (value, values)
            }
            Sink::WordLists { length, domain, words, bounds } => {
                let start = words.len();
                self.list(field, length, domain, words)?;
                if field.used_later {
                    self.terms.set(field.slot, Buffer::copy_of(&words[start..])?.into());
                }
                return Ok(bounds.push(words.len() as u32)?);
            }
            Sink::Other(values) => (self.field(field)?, values),
        };
        if field.used_later {
            self.terms.set(field.slot, value.clone());
        }
        Ok(values.push(value)?)
    }

    /// For a repeat across these records, reads them again up to the value's first occurrence.
    #[cold]
    fn place_first_occurrence(
        &mut self,
        trouble: &mut Trouble<'a>,
        list: &'a Field,
        fields: &'a [Field],
        start: usize,
    ) -> Option<()> {
        let Trouble::Value(BadValue { field, cause: Cause::Repeated(value, first), path, .. }) =
            trouble
        else {
            return None;
        };
        let [Step::Record { index, .. }] = path[..] else { return None };
        let column = fields.iter().position(|other| other.slot == field.slot)?;
        let mut read_again = |count| {
            self.scanner = Scanner::new(self.source.text(), start);
            self.table(list, fields, End::After(count), &mut true).ok()
        };
        let earlier = List::Records(Rc::new(read_again(index)?));
        let position = earlier.iter().position(|it| it.record().field(column) == *value)?;
        drop(earlier);
        read_again(position + 1)?;
        *first = self.terms.span(field.slot)?;
        Some(())
    }

    /// How many integers a record has, if each is declared as one line of as many.
    fn line_width(&mut self, fields: &[Field]) -> Option<usize> {
        let mut width = 0_usize;
        for (index, field) in fields.iter().enumerate() {
            let (count, domain) = match &field.kind {
                FieldKind::Single(domain) => (1, domain),
                FieldKind::List(Length::Counted(count), domain) if self.terms.is_fixed(*count) => {
                    (self.size(field, *count).ok()?, domain)
                }
                _ => return None,
            };
            if Token::of(domain) != Token::Integer || (index > 0 && field.starts_line) {
                return None;
            }
            let integers = if domain.element == Type::Cell { 2 } else { 1 };
            width = width.checked_add(count.checked_mul(integers)?)?;
        }
        Some(width).filter(|&width| width > 1)
    }
}
