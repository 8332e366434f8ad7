//! The board of a run: a grid, and whatever other forms of it the kernels have asked for.
//!
//! While kernels work on the bit planes the grid goes stale. A few single cells can be read and
//! written in the planes meanwhile; the grid is brought up to date only when more is wanted.

mod undo;

use std::rc::Rc;

use smallvec::SmallVec;

use crate::diagnostic::Fault;
use crate::engine::Run;
use crate::kernels::{
    Attempt, Declined, Instructions, Journal, Planes, ValueIndex, Watched, Write,
};
use crate::runtime::builtins::faults;
use crate::runtime::meter;
use crate::runtime::operate::on_words;
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::{Cell, Grid, Kind, Shape};
use undo::UndoLog;

/// Searches for a value by scanning, before an index is worth its upkeep.
const SCANS_BEFORE_INDEX: usize = 8;

/// On a smaller board, making bit planes costs more than one plain `fall`.
const FEWEST_CELLS_FOR_PLANES: usize = 100;
/// Planes that are dropped after fewer changes have not paid for being made.
const CHANGES_THAT_PAY: usize = 3;

/// A smaller board is scanned in less time than the upkeep of an index takes.
const FEWEST_CELLS_FOR_INDEX: usize = 200;
const MOST_VALUES_LOCATED: usize = 16;

#[derive(Default)]
pub struct Board {
    grid: Rc<Grid>,
    shape: Shape,
    /// Whether only `planes` is up to date.
    stale: bool,
    /// Whether a write must reach anything but `grid`.
    followed: bool,
    planes: Option<Planes>,
    /// How many more single cells may go through the planes before that costs more than it saves.
    plane_allowance: usize,
    index: Option<ValueIndex>,
    /// How many more writes the index is kept for, if it is of no use meanwhile.
    index_allowance: usize,
    scans: usize,
    journal: Journal,
    journalled: bool,
    /// Where it last differed from a grid that it was compared with, and so likely will again.
    witness: usize,
    log: UndoLog,
    /// The changes that the present planes have made, and those that were asked for without any.
    plane_changes: usize,
    changes_declined: usize,
    /// How many changes to decline before planes are made again. It grows while they do not pay.
    back_off: usize,
}

impl Board {
    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    pub fn grid(&mut self) -> Run<&Rc<Grid>> {
        if self.stale {
            self.refresh()?;
        }
        Ok(&self.grid)
    }

    #[inline(never)]
    fn refresh(&mut self) -> Run<()> {
        if Rc::get_mut(&mut self.grid).is_none_or(|grid| grid.shape() != self.shape) {
            self.grid = Rc::new(Grid::filled(self.shape.rows, self.shape.cols, 0)?);
        }
        let planes = self.planes.as_ref().expect("a stale grid has planes");
        planes.decode(Grid::unshare(&mut self.grid)?.values_mut());
        self.stale = false;
        Ok(())
    }

    /// Forgets what follows single writes, for a change that is not made of them.
    fn unfollow(&mut self) {
        self.journal.break_off();
        (self.index, self.scans, self.journalled) = (None, 0, false);
        self.refollow();
    }

    fn refollow(&mut self) {
        self.followed = self.planes.is_some()
            || self.index.is_some()
            || self.journalled
            || self.log.wants_writes();
    }

    fn drop_planes(&mut self) {
        if self.planes.take().is_some() {
            let paid = std::mem::take(&mut self.plane_changes) >= CHANGES_THAT_PAY;
            self.back_off = if paid { 0 } else { self.back_off * 2 + 1 }.min(1 << 12);
        }
    }

    pub fn grid_mut(&mut self) -> Run<&mut Grid> {
        self.log_whole()?;
        self.grid()?;
        self.drop_planes();
        self.unfollow();
        Grid::unshare(&mut self.grid)
    }

    pub fn replace(&mut self, grid: Rc<Grid>) {
        if self.stale || !Rc::ptr_eq(&self.grid, &grid) {
            self.shape = grid.shape();
            let old = std::mem::replace(&mut self.grid, grid);
            // While writes are logged the grid is never stale.
            self.log.note_whole(old);
            self.stale = false;
            self.drop_planes();
            self.unfollow();
        }
    }

    /// The values in reading order, unless only the planes have them.
    pub fn fresh_values(&self) -> Option<&[i64]> {
        (!self.stale).then(|| self.grid.values())
    }

    /// As [`Self::get`], unless only the planes have the value.
    pub fn fresh(&self, cell: Cell) -> Option<Option<i64>> {
        let values = self.fresh_values()?;
        Some(self.shape.index_of(cell).and_then(|index| values.get(index).copied()))
    }

    /// A cell on the board, to write to, if nothing else needs to know of that.
    pub fn unwatched(&mut self, cell: Cell) -> Option<&mut i64> {
        let grid = Rc::get_mut(&mut self.grid).filter(|_| !self.followed)?;
        grid.values_mut().get_mut(self.shape.index_of(cell)?)
    }

    /// What a cell on the board holds, given its index too.
    pub fn at(&mut self, cell: Cell, index: usize) -> i64 {
        if self.stale { self.in_planes(cell) } else { self.grid.values()[index] }
    }

    #[cold]
    fn in_planes(&mut self, cell: Cell) -> i64 {
        self.plane_allowance = self.plane_allowance.saturating_sub(1);
        if self.plane_allowance == 0 {
            // With no memory for the grid, the planes still give every answer.
            self.refresh().ok();
        }
        self.planes.as_ref().expect("a stale grid has planes").get(cell)
    }

    #[inline(always)]
    pub fn get(&mut self, cell: Cell) -> Option<i64> {
        self.shape.index_of(cell).map(|index| self.at(cell, index))
    }

    #[inline(always)]
    fn index_of(&self, cell: Cell) -> Run<usize> {
        self.shape.index_of(cell).ok_or_else(|| self.off_board(cell.row, cell.col))
    }

    /// Given the parts, so that the hot paths need not keep the cell in memory for it.
    #[cold]
    #[inline(never)]
    fn off_board(&self, row: i64, col: i64) -> Fault {
        faults::off_board(Cell::new(row, col), self.shape)
    }

    pub fn read(&mut self, cell: Cell) -> Run<i64> {
        Ok(self.at(cell, self.index_of(cell)?))
    }

    pub fn read_into(&mut self, cells: &[Cell], values: &mut [i64]) -> Run<()> {
        if !self.stale {
            let shape = self.shape;
            let held = self.grid.values();
            for (value, &cell) in values.iter_mut().zip(cells) {
                *value =
                    held[shape.index_of(cell).ok_or_else(|| faults::off_board(cell, shape))?];
            }
            return Ok(());
        }
        for (value, &cell) in values.iter_mut().zip(cells) {
            *value = self.read(cell)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn write(&mut self, cell: Cell, value: i64) -> Run<()> {
        let index = self.index_of(cell)?;
        match Rc::get_mut(&mut self.grid) {
            Some(grid) if !self.followed => grid.values_mut()[index] = value,
            _ => self.write_everywhere(cell, index, value)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn write_everywhere(&mut self, cell: Cell, index: usize, new: i64) -> Run<()> {
        self.log_write(index)?;
        if let Some(planes) = &mut self.planes {
            self.plane_allowance = self.plane_allowance.saturating_sub(1);
            if self.plane_allowance == 0 || !planes.set(cell, new) {
                self.grid()?;
                self.drop_planes();
            } else if self.stale {
                return Ok(());
            }
        }
        let old = std::mem::replace(&mut Grid::unshare(&mut self.grid)?.values_mut()[index], new);
        if self.journalled {
            self.journal.record(Write { index, old, new });
        }
        if let Some(values) = &mut self.index {
            values.record(Write { index, old, new });
            self.index_allowance -= 1;
            if self.index_allowance == 0 {
                // Searches have not paid for it, so it is not built again until the board is replaced.
                self.index = None;
            }
        }
        self.refollow();
        Ok(())
    }

    /// `board[cell] += operand`, or with another operator.
    pub fn combine(&mut self, cell: Cell, operator: Arithmetic, operand: i64) -> Run<()> {
        let value = on_words(operator, self.read(cell)?, operand)?;
        self.write(cell, value)
    }

    /// As [`Self::combine`], if it cannot fail and nothing else needs to know of it.
    #[inline(always)]
    pub fn combine_unwatched(
        &mut self,
        cell: Cell,
        operator: Arithmetic,
        operand: i64,
    ) -> Option<()> {
        let held = self.unwatched(cell)?;
        operator.apply(*held, operand).map(|new| *held = new)
    }

    /// `shift` of a few cells.
    pub fn shift<const N: usize>(&mut self, cells: &[Cell; N], places: i64) -> Run<()> {
        let mut lifted = [0; N];
        self.read_into(cells, &mut lifted)?;
        let back = N - places.rem_euclid(N as i64) as usize;
        self.write_all(cells, (0..N).map(|at| lifted[(at + back) % N]))
    }

    /// As [`Self::shift`], if it cannot fail and nothing else needs to know of it.
    #[inline(always)]
    pub fn shift_unwatched<const N: usize>(&mut self, cells: [Cell; N], places: i64) -> Option<()> {
        let values = Rc::get_mut(&mut self.grid).filter(|_| !self.followed)?.values_mut();
        let (mut indices, mut lifted) = ([0; N], [0; N]);
        for at in 0..N {
            indices[at] = self.shape.index_of(cells[at])?;
            lifted[at] = *values.get(indices[at])?;
        }
        let back = N - places.rem_euclid(N as i64) as usize;
        (0..N).for_each(|at| values[indices[at]] = lifted[(at + back) % N]);
        Some(())
    }

    /// Writes a value to each cell, in order.
    #[inline(always)]
    pub fn write_all(&mut self, cells: &[Cell], values: impl Iterator<Item = i64>) -> Run<()> {
        let shape = self.shape;
        let Some(grid) = Rc::get_mut(&mut self.grid).filter(|_| !self.followed) else {
            return cells.iter().zip(values).try_for_each(|(&cell, value)| self.write(cell, value));
        };
        let held = grid.values_mut();
        for (&cell, value) in cells.iter().zip(values) {
            held[shape.index_of(cell).ok_or_else(|| faults::off_board(cell, shape))?] = value;
        }
        Ok(())
    }

    pub fn equals(&mut self, other: &Rc<Grid>) -> bool {
        if self.shape != other.shape() || !self.stale && Rc::ptr_eq(&self.grid, other) {
            return self.shape == other.shape();
        }
        let (shape, values) = (self.shape, other.values());
        let start = self.witness.min(values.len());
        let mut indices = (start..values.len()).chain(0..start);
        let difference = match self.stale {
            true => indices.find(|&index| self.at(shape.cell_at(index), index) != values[index]),
            false => indices.find(|&index| self.grid.values()[index] != values[index]),
        };
        meter::record(difference.map_or(values.len(), |at| at.abs_diff(start)) / 4);
        self.witness = difference.unwrap_or(0);
        difference.is_none()
    }

    /// How many cells are of a kind.
    pub fn count(&mut self, kind: &Kind) -> Run<usize> {
        if let Some(found) = self.locate(kind) {
            return Ok(found.len());
        }
        kind.make_room()?;
        meter::spend(self.shape.size() / 4)?;
        let values = self.grid.values().iter();
        Ok(match (&mut self.planes, kind.interval()) {
            (Some(planes), _) => planes.count(kind),
            (None, Some(interval)) => values.filter(|&&held| interval.covers(held)).count(),
            (None, None) => values.filter(|&&held| kind.covers(held)).count(),
        })
    }

    /// The board as bit planes, to read.
    pub fn planes(&mut self, empty: i64, instructions: Instructions) -> Attempt<&mut Planes> {
        if self.planes.as_ref().is_none_or(|planes| planes.empty() != empty) {
            self.planes = Some(Planes::new(self.grid()?, empty, instructions)?);
        }
        (self.followed, self.plane_allowance) = (true, self.shape.size() / 4 + 64);
        Ok(self.planes.as_mut().expect("they were just made"))
    }

    pub fn change_planes(
        &mut self,
        empty: i64,
        instructions: Instructions,
        change: impl FnOnce(&mut Planes),
    ) -> Attempt<()> {
        if self.planes.is_none() {
            self.changes_declined += 1;
            if self.shape.size() < FEWEST_CELLS_FOR_PLANES {
                return Err(Declined("the board is too small for bit planes to pay"));
            } else if self.changes_declined <= self.back_off {
                return Err(Declined(
                    "the board is changed in other ways too often for bit planes to pay",
                ));
            }
        }
        self.log_whole()?;
        self.changes_declined = 0;
        self.plane_changes += 1;
        let planes = self.planes(empty, instructions)?;
        change(planes);
        (self.shape, self.stale) = (planes.shape(), true);
        self.unfollow();
        Ok(())
    }

    fn keep_index(&mut self) -> Run<()> {
        if self.index.is_none() {
            self.index = Some(ValueIndex::new(self.grid()?.values())?);
        }
        (self.followed, self.index_allowance) = (true, self.shape.size() / 4 + 64);
        Ok(())
    }

    /// The grid with its latest writes, which are noted from now on.
    pub fn watched(&mut self, with_index: bool) -> Run<Watched<'_>> {
        self.grid()?;
        if with_index {
            self.keep_index()?;
        }
        (self.followed, self.journalled) = (true, true);
        let index = self.index.as_mut().map(ValueIndex::settled);
        Ok(Watched { grid: &self.grid, journal: &self.journal, index })
    }

    /// The cells of a kind, if they are known without a scan.
    #[inline(always)]
    pub fn locate(&mut self, kind: &Kind) -> Option<SmallVec<[u32; 4]>> {
        let values = kind
            .few_values(MOST_VALUES_LOCATED)
            .filter(|_| self.shape.size() >= FEWEST_CELLS_FOR_INDEX)?;
        self.scans += 1;
        if self.scans == SCANS_BEFORE_INDEX {
            self.keep_index().ok()?;
        }
        let found = self.index.as_mut()?.settled().locate(values)?;
        self.index_allowance = self.shape.size() / 4 + 64;
        Some(found)
    }
}
