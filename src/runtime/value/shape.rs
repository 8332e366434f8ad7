//! The size of a grid, and the cells that lie on it.

use std::fmt;

use super::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    pub fn size(self) -> usize {
        self.rows * self.cols
    }

    /// The cost of a pass over it. Rows count even where they have no cells, and so do columns.
    pub fn work(self) -> usize {
        self.size().max(self.rows).max(self.cols)
    }

    /// The place of a cell in reading order, if it is on the grid.
    #[inline]
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        let (row, col) = (cell.row.wrapping_sub(1) as u64, cell.col.wrapping_sub(1) as u64);
        if row >= self.rows as u64 || col >= self.cols as u64 {
            std::hint::cold_path();
            return None;
        }
        Some(row as usize * self.cols + col as usize)
    }

    /// The least rectangle that holds some cells and a margin, if it has at most `most` cells. It comes
    /// with the cell just outside its top left.
    pub fn round(
        mut cells: impl Iterator<Item = Cell>,
        margin: i64,
        most: usize,
    ) -> Option<(Cell, Self)> {
        let first = cells.next()?;
        let (low, high) = cells.fold((first, first), |(low, high), Cell { row, col }| {
            (
                Cell::new(low.row.min(row), low.col.min(col)),
                Cell::new(high.row.max(row), high.col.max(col)),
            )
        });
        let corner = low.checked_sub(Cell::new(margin + 1, margin + 1))?;
        // One more, so that a count of its rows or columns cannot overflow either.
        let beyond = high.checked_add(Cell::new(margin + 1, margin + 1))?.checked_sub(corner)?;
        let shape = Self {
            rows: usize::try_from(beyond.row - 1).ok()?,
            cols: usize::try_from(beyond.col - 1).ok()?,
        };
        (shape.rows.checked_mul(shape.cols)? <= most).then_some((corner, shape))
    }

    /// As [`Self::index_of`], where this rectangle starts just inside `corner`.
    #[inline(always)]
    pub fn index_from(self, corner: Cell, cell: Cell) -> Option<usize> {
        self.index_of(Cell::new(
            cell.row.wrapping_sub(corner.row),
            cell.col.wrapping_sub(corner.col),
        ))
    }

    pub fn holds(self, cell: Cell) -> bool {
        self.index_of(cell).is_some()
    }

    pub fn cell_at(self, index: usize) -> Cell {
        let (index, cols) = (index as u32, self.cols as u32);
        Cell::new(i64::from(index / cols) + 1, i64::from(index % cols) + 1)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let cols = self.cols as i64;
        let rows = if cols == 0 { 0 } else { self.rows as i64 };
        (1..rows + 1).flat_map(move |row| (1..cols + 1).map(move |col| Cell::new(row, col)))
    }

    /// The same cell of a torus that is on the grid; nothing on a grid without cells.
    pub fn wrap(self, cell: Cell) -> Option<Cell> {
        let around = |at: i64, side: usize| match at {
            1.. if at <= side as i64 => Some(at),
            _ => {
                at.checked_rem_euclid(side as i64).map(|at| if at == 0 { side as i64 } else { at })
            }
        };
        Some(Cell::new(around(cell.row, self.rows)?, around(cell.col, self.cols)?))
    }

    /// `cell + offset` on a torus, where the sum itself may not fit in 64 bits.
    #[inline(never)]
    fn wrap_sum(self, cell: Cell, offset: Cell) -> Option<Cell> {
        self.wrap(self.wrap(cell)?.checked_add(self.wrap(offset)?)?)
    }

    /// The cell at an offset and its index, if there is one.
    #[inline(always)]
    pub fn neighbour(self, cell: Cell, offset: Cell, wrapping: bool) -> Option<(Cell, usize)> {
        let placed = |next| Some((next, self.index_of(next)?));
        match cell.checked_add(offset).and_then(placed) {
            None if wrapping => placed(self.wrap_sum(cell, offset)?),
            found => found,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {}", self.rows, self.cols)
    }
}
