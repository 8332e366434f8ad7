//! Rectangles of words.

use std::rc::Rc;

use super::{Buffer, Cell, Shape};
use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault};
use crate::runtime::limits::GRID_CELLS;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    /// In reading order.
    values: Buffer<i64>,
}

impl Grid {
    /// The number of cells, if a grid may be this large.
    pub fn checked_size(rows: usize, cols: usize) -> Result<usize, Fault> {
        // A side counts on its own too, or a grid of no columns could have endless rows.
        if rows.max(1).saturating_mul(cols.max(1)) <= GRID_CELLS {
            return Ok(rows * cols);
        }
        let message = format!("a {rows} by {cols} grid is over the limit of {GRID_CELLS} cells");
        Err(Diagnostic::unplaced(run::GRID_LIMIT, message).into())
    }

    pub fn filled(rows: usize, cols: usize, value: i64) -> Result<Self, Fault> {
        Ok(Self::new(rows, cols, Buffer::filled(Self::checked_size(rows, cols)?, value)?))
    }

    pub fn new(rows: usize, cols: usize, values: Buffer<i64>) -> Self {
        assert_eq!(rows * cols, values.len());
        Self { shape: Shape { rows, cols }, values }
    }

    /// The grid to write to, copied first if another value shares it.
    #[inline(always)]
    pub fn unshare(grid: &mut Rc<Self>) -> Result<&mut Self, Fault> {
        if Rc::get_mut(grid).is_none() {
            *grid = grid.copy()?;
        }
        Ok(Rc::get_mut(grid).expect("a fresh copy is not shared"))
    }

    #[inline(never)]
    fn copy(&self) -> Result<Rc<Self>, Fault> {
        Ok(Rc::new(Self { shape: self.shape, values: Buffer::copy_of(&self.values)? }))
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    pub fn cols(&self) -> usize {
        self.shape.cols
    }

    pub fn values(&self) -> &[i64] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [i64] {
        &mut self.values
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<i64> {
        self.values.get(self.shape.index_of(cell)?).copied()
    }

    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut i64> {
        self.values.get_mut(self.shape.index_of(cell)?)
    }

    /// The values of a row, counted from 0.
    pub fn row(&self, row: usize) -> &[i64] {
        &self.values[row * self.cols()..][..self.cols()]
    }
}
