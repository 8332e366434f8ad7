//! Finds a cell's `neighbours` when a loop over them starts, and keeps them in registers.

use super::Machine;
use super::code::{MOST_NEIGHBOURS, Neighbours, Pattern};
use crate::runtime::value::{Cell, Kind, Shape};

/// A cell of the board in one word.
fn packed(cell: Cell) -> i64 {
    (cell.row << 32) + cell.col
}

pub fn unpacked(word: i64) -> [i64; 2] {
    [word >> 32, word & i64::from(u32::MAX)]
}

/// The cell at an offset from one that is on the board, with its value. A sum that wraps is far off it.
fn look_up(values: &[i64], shape: Shape, cell: Cell, offset: Cell) -> Option<(Cell, i64)> {
    let next = Cell::new(cell.row.wrapping_add(offset.row), cell.col.wrapping_add(offset.col));
    Some((next, values[shape.index_of(next)?]))
}

/// Lists the neighbours that pass, and says how many they are. `neighbour` gives the cell at an
/// offset, with its value.
#[inline(always)]
fn list_neighbours(
    found: &mut [i64; MOST_NEIGHBOURS],
    offsets: &[Cell],
    mut neighbour: impl FnMut(Cell) -> Option<(Cell, i64)>,
    passes: impl Fn(i64) -> bool,
) -> usize {
    let mut count = 0;
    for &offset in offsets {
        if let Some((next, held)) = neighbour(offset) {
            // Writing every cell and keeping some has no branch to mispredict.
            found[count % MOST_NEIGHBOURS] = packed(next);
            count += usize::from(passes(held));
        }
    }
    count
}

impl Machine<'_> {
    /// Counts the neighbours of a cell, if the board is plain and one comparison tests their kind.
    #[inline(always)]
    pub(super) fn list_usual_neighbours(
        &mut self,
        cell: Cell,
        which: &Neighbours,
    ) -> Option<usize> {
        let interval = self.registers.interval(&which.kind)?;
        self.list_plain_neighbours(cell, which, |held| interval.covers(held))
    }

    #[inline(always)]
    fn list_plain_neighbours(
        &mut self,
        cell: Cell,
        which: &Neighbours,
        passes: impl Fn(i64) -> bool + Copy,
    ) -> Option<usize> {
        if let Some(count) = self.list_inner_neighbours(cell, which, passes) {
            return Some(count);
        }
        let shape = self.board.shape();
        let is_plain = !self.laws.adjacency.wrapping && shape.holds(cell);
        let values = self.board.fresh_values().filter(|_| is_plain)?;
        let offsets = &which.offsets.as_ref().unwrap_or(&self.offsets).cells;
        let neighbour = |offset| look_up(values, shape, cell, offset);
        Some(list_neighbours(&mut self.registers[which.found], offsets, neighbour, passes))
    }

    /// For the usual offsets, away from the edges.
    #[inline(always)]
    fn list_inner_neighbours(
        &mut self,
        cell: Cell,
        which: &Neighbours,
        passes: impl Fn(i64) -> bool,
    ) -> Option<usize> {
        let Shape { rows, cols } = self.board.shape();
        let inner = Shape { rows: rows.saturating_sub(2), cols: cols.saturating_sub(2) };
        inner.index_from(Cell::new(1, 1), cell)?;
        let values = self.board.fresh_values()?;
        let top_left = (cell.row as usize - 2) * cols + cell.col as usize - 2;
        let three = |row: usize| values.get(top_left + row * cols..)?.first_chunk::<3>();
        let square = [three(0)?, three(1)?, three(2)?];
        let neighbour = |Cell { row, col }| {
            Some((
                Cell::new(cell.row + row, cell.col + col),
                square[(row + 1) as usize][(col + 1) as usize],
            ))
        };
        let found = &mut self.registers[which.found];
        // With known offsets the loop is unrolled, and most of its arithmetic folds away.
        match which.offsets.as_ref().unwrap_or(&self.offsets).pattern {
            Pattern::Orthogonal => {
                Some(list_neighbours(found, &Cell::ORTHOGONAL, neighbour, passes))
            }
            Pattern::Surrounding => {
                Some(list_neighbours(found, &Cell::SURROUNDING, neighbour, passes))
            }
            Pattern::Diagonal => Some(list_neighbours(found, &Cell::DIAGONAL, neighbour, passes)),
            Pattern::Other => None,
        }
    }

    pub(super) fn list_any_neighbours(&mut self, cell: Cell, which: &Neighbours) -> usize {
        let kind = self.registers.kind(&which.kind);
        let kind: &Kind = &kind;
        let passes = |held| kind.covers(held);
        if let Some(count) = self.list_plain_neighbours(cell, which, passes) {
            return count;
        }
        let offsets = &which.offsets.as_ref().unwrap_or(&self.offsets).cells;
        let (found, shape) = (&mut self.registers[which.found], self.board.shape());
        let neighbour = |offset| {
            let (next, index) = shape.neighbour(cell, offset, self.laws.adjacency.wrapping)?;
            Some((next, self.board.at(next, index)))
        };
        list_neighbours(found, offsets, neighbour, passes)
    }
}
