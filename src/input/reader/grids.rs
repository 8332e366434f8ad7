//! Grids, of a given size or as large as their lines.

use super::fields::End;
use super::layout::Rows;
use super::scanner::Token;
use super::trouble::Step;
use super::{Read, Reading};
use crate::input::allowed::Allowed;
use crate::ir::{Domain, ExprId, Field};
use crate::source::Span;
use crate::value::{Buffer, Grid, Value};

impl<'a> Reading<'a> {
    pub(super) fn sized_grid(
        &mut self,
        field: &'a Field,
        (rows, cols): (ExprId, ExprId),
        domain: &'a Domain,
    ) -> Read<'a, Value> {
        let size @ (height, width) = (self.size(field, rows)?, self.size(field, cols)?);
        let cells = match Grid::checked_size(height, width) {
            Err(_) if height.saturating_mul(width) > self.scanner.bytes_left() => {
                return Err(self.oversized(field, (rows, cols), size).into());
            }
            cells => cells?,
        };
        let allowed = self.allowed(domain)?;
        let mut values = Buffer::with_capacity(self.believable(End::After(cells)))?;
        let start = self.scanner.skip_blanks();
        let (mut lined_up, mut read) = (true, Ok(()));
        while values.len() < cells && read.is_ok() {
            let row_start = self.scanner.skip_blanks();
            read = self.row(field, domain, &allowed, size, &mut values);
            let row = self.source.slice(Span::new(row_start, self.scanner.offset()));
            lined_up &= self.scanner.at_line_end() && !row.contains('\n');
        }
        if !lined_up || read.is_err() {
            let rows = Rows { field, token: Token::of(domain), start, width, height: Some(height) };
            self.doubt(rows, read.is_ok());
        }
        read.map(|()| Grid::new(height, width, values).into())
    }

    fn row(
        &mut self,
        field: &'a Field,
        domain: &'a Domain,
        allowed: &Allowed,
        size @ (_, width): (usize, usize),
        values: &mut Buffer<i64>,
    ) -> Read<'a, ()> {
        for col in 0..width {
            let step = || Step::Cell { row: values.len() / width, col, of: Some(size) };
            let (value, _) =
                self.element(field, domain, allowed).map_err(|it| it.within(step()))?;
            values.push(value)?;
        }
        Ok(self.terms.scope.spend(width)?)
    }

    /// `grid()`: a row a line, up to a blank line or the end.
    pub(super) fn open_grid(&mut self, field: &'a Field, domain: &'a Domain) -> Read<'a, Value> {
        let allowed = self.allowed(domain)?;
        let start = self.scanner.skip_blanks();
        let (mut values, mut height, mut width) = (Buffer::new(), 0, 0);
        while height == 0 || !self.scanner.before_blank_line() {
            let mut col = 0;
            while col == 0 || !self.scanner.at_line_end() {
                let step = Step::Cell { row: height, col, of: None };
                let read = self.element(field, domain, &allowed);
                values.push(read.map_err(|it| it.within(step))?.0)?;
                col += 1;
            }
            if height > 0 && col != width {
                let rows = Rows { field, token: Token::of(domain), start, width, height: None };
                return Err(self.uneven(rows).into());
            }
            (height, width) = (height + 1, col);
            Grid::checked_size(height, width)?;
            self.terms.scope.spend(width)?;
        }
        Ok(Grid::new(height, width, values).into())
    }
}
