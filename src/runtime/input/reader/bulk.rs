//! The reader's inner loops, which take many values at one go and check them afterwards.
//!
//! They word no fault. If anything is wrong they only say so, and the case is read again with care,
//! one value at a time.

use super::column::Column;
use super::scanner::Token;
use super::{Read, Reading};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::input::OUT_OF_RANGE;
use crate::runtime::meter;

impl Reading<'_> {
    /// Adds up to `most` values to a list or a grid, and says how many.
    #[inline(always)]
    pub(super) fn bulk_values(&mut self, column: &mut Column, most: usize) -> Read<usize> {
        match column.token {
            _ if self.is_careful => Ok(0),
            Token::Integer | Token::Cell => self.bulk_integers(column, most),
            Token::Digit | Token::Character => self.bulk_characters(column, most),
            Token::Text => Ok(0),
        }
    }

    fn bulk_integers(&mut self, column: &mut Column, most: usize) -> Read<usize> {
        let (from, width) = (column.words.len(), column.token.width());
        let taken = self.scanner.integers(most.saturating_mul(width), &mut column.words)?;
        ensure(taken % width == 0 && column.passes(from))?;
        Ok(taken / width)
    }

    /// It takes only characters or digits that have stood in this field before.
    fn bulk_characters(&mut self, column: &mut Column, most: usize) -> Read<usize> {
        let (zero, mut taken) = (column.token.zero(), 0);
        while taken < most {
            let rest = self.scanner.rest().as_bytes();
            let gap = usize::from(rest.first() == Some(&b' '));
            let bytes = rest[gap..].iter().take(most - taken);
            let run @ 1.. = bytes.take_while(|&&it| column.passed[usize::from(it)]).count() else {
                break;
            };
            column.words.extend(rest[gap..][..run].iter().map(|&byte| i64::from(byte) - zero))?;
            self.scanner.go_to(self.scanner.offset() + gap + run);
            taken += run;
        }
        Ok(taken)
    }

    /// For columns that hold one record, reads `count` more, if every record is so many integers in
    /// the same ranges. It then says whether each ends its line.
    #[inline(never)]
    pub(super) fn bulk_records(
        &mut self,
        columns: &mut [Column],
        count: usize,
    ) -> Read<Option<bool>> {
        // For each column, the words of a record, and the earlier column that its `except` names.
        let layout = |column: &Column| {
            let Some(except) = column.varying_except else {
                return Some((column.words.len(), None));
            };
            let is_named = |it: &Column| self.program.slot_of(except) == Some(it.field.slot);
            let named = columns.iter().position(|it| is_named(it) && it.words.len() == 1)?;
            Some((column.words.len(), Some(named)))
        };
        let layouts = columns.iter().map(|it| layout(it).filter(|_| it.is_regular(&self.terms)));
        let is_allowed = !self.is_careful && self.parts.is_none();
        let Some(layouts) = layouts.collect::<Option<Vec<_>>>().filter(|_| is_allowed) else {
            return Ok(None);
        };
        let (mut scanner, mut lined_up) = (self.scanner, true);
        for _ in 0..count {
            meter::spend(1 + columns.len())?;
            for (column, &(each, _)) in columns.iter_mut().zip(&layouts) {
                for _ in 0..each {
                    let Some(word) = scanner.integer() else { return ensure(false).map(|()| None) };
                    column.words.push(word)?;
                }
            }
            lined_up &= scanner.at_line_end();
        }
        self.scanner = scanner;
        for (at, &(each, named)) in layouts.iter().enumerate() {
            if let Some(named) = named {
                let mut records = columns[at].words.chunks(each).zip(&*columns[named].words);
                ensure(records.all(|(own, other)| own.iter().all(|word| word != other)))?;
                columns[at].allowed.except = None;
            }
            let column = &mut columns[at];
            ensure(column.passes(each))?;
            column.start = column.words.len();
            if !column.field.is_single() {
                column.bounds.extend((2..count + 2).map(|records| (records * each) as u32))?;
            }
        }
        Ok(Some(lined_up))
    }
}

fn ensure(is_right: bool) -> Read {
    if is_right { Ok(()) } else { Err(Diagnostic::unplaced(OUT_OF_RANGE, "").into()) }
}
