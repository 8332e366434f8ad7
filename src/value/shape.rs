//! The size of a grid, and the cells that lie on it.

use std::fmt;

use super::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    #[inline]
    pub fn size(self) -> usize {
        self.rows * self.cols
    }

    /// The place of a cell in reading order, if it is on the grid.
    #[inline]
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        let (row, col) = (cell.row.wrapping_sub(1) as u64, cell.col.wrapping_sub(1) as u64);
        (row < self.rows as u64 && col < self.cols as u64)
            .then(|| row as usize * self.cols + col as usize)
    }

    #[inline]
    pub fn holds(self, cell: Cell) -> bool {
        self.index_of(cell).is_some()
    }

    #[inline]
    pub fn cell_at(self, index: usize) -> Cell {
        let (index, cols) = (index as u32, self.cols as u32);
        Cell::new(i64::from(index / cols) + 1, i64::from(index % cols) + 1)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (rows, cols) = (self.rows as i64, self.cols as i64);
        (1..rows + 1).flat_map(move |row| (1..cols + 1).map(move |col| Cell::new(row, col)))
    }

    /// `cell + offset` on a torus; nothing on a grid without cells.
    #[inline(never)]
    fn wrap(self, cell: Cell, offset: Cell) -> Option<Cell> {
        let around = |at: i64, by: i64, side: usize| {
            let side = side as i64;
            Some((at.checked_rem_euclid(side)? + by.rem_euclid(side) + side - 1) % side + 1)
        };
        let row = around(cell.row, offset.row, self.rows)?;
        Some(Cell::new(row, around(cell.col, offset.col, self.cols)?))
    }

    /// The cell at an offset and its index, if there is one.
    #[inline(always)]
    pub fn neighbour(self, cell: Cell, offset: Cell, wrapping: bool) -> Option<(Cell, usize)> {
        let placed = |next| Some((next, self.index_of(next)?));
        match cell.checked_add(offset).and_then(placed) {
            None if wrapping => placed(self.wrap(cell, offset)?),
            found => found,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {}", self.rows, self.cols)
    }
}
