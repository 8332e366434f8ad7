//! The trace's copy of the board, from which it learns what each step changed.

use std::ops::RangeInclusive;

use crate::engine::State;
use crate::runtime::value::{Cell, Shape};

/// A browser cannot draw a larger board quickly, nor a reader make it out.
pub const MOST_CELLS_DRAWN: usize = 40_000;

/// A copy, because sharing the run's grid would make the run copy it at every write.
#[derive(Default)]
pub struct Board {
    pub shape: Shape,
    /// In reading order.
    pub values: Vec<i64>,
    /// Whether the run's board has been written since the copy caught up with it.
    pub is_behind: bool,
    /// Whether the copy has changed in a step that was not shown.
    pub changed_unseen: bool,
}

#[derive(Default)]
pub struct BoardChange {
    /// The cells that now hold something else, in reading order. Empty if the shape changed.
    pub cells: Vec<usize>,
    /// What each of those held before.
    pub was: Vec<i64>,
    pub reshaped: bool,
    /// Whether steps that changed the board were left out since the last one shown.
    pub after_gap: bool,
}

impl BoardChange {
    /// Whether the changed cells alone do not lead here from the last step shown.
    pub fn needs_whole_board(&self) -> bool {
        self.reshaped || self.after_gap
    }
}

impl Board {
    /// Looks only at the cells that were written, where the run knows which those are.
    pub fn catch_up(&mut self, state: &mut State) -> BoardChange {
        let (written, grid) = (state.written.replace(Vec::new()), state.board());
        if self.shape != grid.shape() {
            (self.shape, self.values) = (grid.shape(), grid.values().to_vec());
            return BoardChange { reshaped: true, ..BoardChange::default() };
        }
        let now = grid.values();
        let differs = |&place: &usize| self.values[place] != now[place];
        let mut cells: Vec<_> = match written {
            Some(written) => written.into_iter().filter(differs).collect(),
            None => (0..now.len()).filter(differs).collect(),
        };
        cells.sort_unstable();
        cells.dedup();
        let was =
            cells.iter().map(|&at| std::mem::replace(&mut self.values[at], now[at])).collect();
        BoardChange { cells, was, ..BoardChange::default() }
    }

    /// Catches up with steps that are not shown.
    pub fn catch_up_unseen(&mut self, state: &mut State) {
        if std::mem::take(&mut self.is_behind) {
            let change = self.catch_up(state);
            self.changed_unseen |= change.reshaped || !change.cells.is_empty();
        }
    }

    pub fn get(&self, cell: Cell) -> Option<i64> {
        Some(self.values[self.shape.index_of(cell)?])
    }

    /// The board's own cells or, if it has none, the least area that holds these.
    pub fn area_or_around(&self, cells: impl Iterator<Item = Cell>) -> Area {
        let join = |a: Area, b: Area| Area {
            first: Cell::new(a.first.row.min(b.first.row), a.first.col.min(b.first.col)),
            last: Cell::new(a.last.row.max(b.last.row), a.last.col.max(b.last.col)),
        };
        let areas = cells.map(|cell| Area { first: cell, last: cell });
        let around = if self.values.is_empty() { areas.reduce(join) } else { None };
        around.unwrap_or(Area::of(self.shape))
    }

    pub fn rows(&self) -> impl Iterator<Item = &[i64]> {
        let Shape { rows, cols } = self.shape;
        (0..rows).map(move |row| &self.values[row * cols..][..cols])
    }
}

/// A rectangle of cells anywhere on the plane, with both corners.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

impl Area {
    pub fn of(shape: Shape) -> Self {
        Self { first: Cell::new(1, 1), last: Cell::new(shape.rows as i64, shape.cols as i64) }
    }

    pub fn rows(self) -> RangeInclusive<i64> {
        self.first.row..=self.last.row
    }

    pub fn cols(self) -> RangeInclusive<i64> {
        self.first.col..=self.last.col
    }

    pub fn height(self) -> i128 {
        i128::from(self.last.row) - i128::from(self.first.row) + 1
    }

    pub fn width(self) -> i128 {
        i128::from(self.last.col) - i128::from(self.first.col) + 1
    }

    pub fn holds(self, cell: Cell) -> bool {
        self.rows().contains(&cell.row) && self.cols().contains(&cell.col)
    }

    /// The part with sides of at most `side` whose middle is nearest to a cell.
    pub fn around(self, centre: Cell, side: i64) -> Self {
        let start = |centre: i64, first: i64, last: i64| {
            centre.saturating_sub(side / 2).min(last.saturating_sub(side - 1)).max(first)
        };
        let row = start(centre.row, self.first.row, self.last.row);
        let col = start(centre.col, self.first.col, self.last.col);
        let end = |start: i64, last: i64| start.saturating_add(side - 1).min(last);
        let last = Cell::new(end(row, self.last.row), end(col, self.last.col));
        Self { first: Cell::new(row, col), last }
    }
}
