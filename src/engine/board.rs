//! The board of a run.

use std::rc::Rc;

use super::code::Run;
use crate::builtins::faults;
use crate::value::{Buffer, Cell, Grid, Shape};

#[derive(Default)]
pub struct Board {
    grid: Rc<Grid>,
    /// Where it last differed from a grid that it was compared with, and so likely will again.
    witness: usize,
}

impl Board {
    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.grid.shape()
    }

    #[inline(always)]
    pub fn grid(&mut self) -> Run<&Rc<Grid>> {
        Ok(&self.grid)
    }

    pub fn grid_mut(&mut self) -> Run<&mut Grid> {
        Grid::unshare(&mut self.grid)
    }

    pub fn replace(&mut self, grid: Rc<Grid>) {
        self.grid = grid;
    }

    #[inline(always)]
    pub fn get(&mut self, cell: Cell) -> Option<i64> {
        self.grid.get(cell)
    }

    #[inline(always)]
    pub fn read(&mut self, cell: Cell) -> Run<i64> {
        self.get(cell).ok_or_else(|| faults::off_board(cell, self.shape()))
    }

    #[inline(always)]
    pub fn write(&mut self, cell: Cell, value: i64) -> Run<()> {
        let index =
            self.shape().index_of(cell).ok_or_else(|| faults::off_board(cell, self.shape()))?;
        Grid::unshare(&mut self.grid)?.values_mut()[index] = value;
        Ok(())
    }

    /// What a cell on the board holds, given its index too.
    #[inline(always)]
    pub fn at(&mut self, _cell: Cell, index: usize) -> i64 {
        self.grid.values()[index]
    }

    pub fn read_all(&mut self, cells: &[Cell]) -> Run<Buffer<i64>> {
        let mut values = Buffer::with_capacity(cells.len())?;
        cells.iter().try_for_each(|&cell| values.push(self.read(cell)?))?;
        Ok(values)
    }

    #[inline(always)]
    pub fn update(&mut self, cell: Cell, change: impl FnOnce(i64) -> Run<i64>) -> Run<()> {
        let value = change(self.read(cell)?)?;
        self.write(cell, value)
    }

    pub fn equals(&mut self, other: &Rc<Grid>) -> bool {
        if Rc::ptr_eq(&self.grid, other) || self.shape() != other.shape() {
            return self.shape() == other.shape();
        }
        let (own, other) = (self.grid.values(), other.values());
        let start = self.witness.min(own.len());
        let difference =
            (start..own.len()).chain(0..start).find(|&index| own[index] != other[index]);
        self.witness = difference.unwrap_or(0);
        difference.is_none()
    }
}
