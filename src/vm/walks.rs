//! Goes over `cells`, `ray` and `area` without building their lists.
//!
//! Each finds what it needs of the board when it starts, so the loop's body may write to it.

use super::Machine;
use super::code::{Counter, KindOperand, Ray};
use super::registers::{CellReg, ScratchReg};
use crate::engine::Run;
use crate::runtime::builtins::faults;
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Cell, Kind, Shape};

/// A scan looks at this many cells at a time.
const STRETCH: usize = u64::BITS as usize;

/// The cells of a kind.
#[derive(Default)]
pub struct Scan {
    pub found: Buffer<Cell>,
    pub taken: usize,
    /// While there are cells left to look at: the kind, and the index of the next of them.
    rest: Option<(Kind, usize)>,
}

impl Scan {
    /// The next of the cells that have been found.
    pub fn take(&mut self) -> Option<Cell> {
        self.found.get(self.taken).copied().inspect(|_| self.taken += 1)
    }

    #[inline]
    pub fn clear(&mut self, most_kept: usize) {
        if self.found.len() > most_kept {
            self.found = Buffer::new();
        }
        self.found.truncate(0);
        self.taken = 0;
        self.rest = None;
    }
}

/// A bit for each value of a stretch that passes. Finding them so has no branch to mispredict.
#[inline(always)]
fn passing(values: &[i64], passes: impl Fn(i64) -> bool) -> u64 {
    values.iter().rev().fold(0, |mask, &held| mask << 1 | u64::from(passes(held)))
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn start_ray(&mut self, ray: &Ray) -> Run<()> {
        let from = self.registers.cell(ray.from);
        let direction = faults::direction(self.registers.cell(ray.direction))?;
        let limit = ray
            .limit
            .map_or(Ok(usize::MAX), |limit| faults::not_negative(self.registers[limit], "limit"))?;
        let length =
            if limit == 0 { 0 } else { steps_to_edge(from, direction, self.board.shape()) };
        self.registers[ray.counter] = [0, length.min(limit) as i64, direction.row, direction.col];
        self.registers.set_cell(ray.to, from);
        ray.through.as_ref().map_or(Ok(()), |through| self.shorten_ray(ray, through))
    }

    /// Ends a ray that has just started before its first cell of another kind.
    #[inline(never)]
    fn shorten_ray(&mut self, ray: &Ray, through: &KindOperand) -> Run<()> {
        let from = self.registers.cell(ray.to);
        let (most, [down, across]) =
            (self.registers[ray.counter.total()], self.registers[ray.counter.step()]);
        let at = |steps: i64| Cell::new(from.row + down * steps, from.col + across * steps);
        let shape = self.board.shape();
        let length = match (self.board.fresh_values(), self.registers.interval(through)) {
            (Some(values), Some(interval)) if most > 1 => {
                let index = |steps| shape.index_of(at(steps)).expect("it is short of the edge");
                let first = index(1);
                let stride = index(2).wrapping_sub(first);
                let held = |before: usize| values[first.wrapping_add(stride.wrapping_mul(before))];
                (0..most as usize).take_while(|&before| interval.covers(held(before))).count()
            }
            _ => {
                let through = self.registers.kind(through);
                let goes_on = |&steps: &i64| {
                    self.board.get(at(steps)).is_some_and(|held| through.covers(held))
                };
                (1..most + 1).take_while(goes_on).count()
            }
        };
        self.registers[ray.counter.total()] = length as i64;
        meter::spend(length)
    }

    pub(super) fn start_area(
        &mut self,
        to: CellReg,
        counter: Counter,
        top_left: Cell,
        bottom_right: Cell,
    ) {
        let shape = self.board.shape();
        let top = top_left.row.max(1);
        let left = top_left.col.max(1);
        let right = bottom_right.col.min(shape.cols as i64);
        let side = |from: i64, to: i64| if to < from { 0 } else { to - from + 1 };
        let cells = side(top, bottom_right.row.min(shape.rows as i64)) * side(left, right);
        self.registers.start_loop(counter, cells as u64);
        self.registers[counter.columns()] = [left, right];
        self.registers[to] = [top, left - 1];
    }

    pub(super) fn start_scan(&mut self, at: ScratchReg, kind: Kind, lazily: bool) -> Run<()> {
        let scan = &mut self.scratches[at].scan;
        scan.clear(usize::MAX);
        if let Some(found) = self.board.locate(&kind) {
            let shape = self.board.shape();
            return scan.found.extend(found.iter().map(|&index| shape.cell_at(index as usize)));
        }
        kind.make_room()?;
        scan.rest = Some((kind, 0));
        if lazily { Ok(()) } else { self.scan_further(at, false).map(drop) }
    }

    /// Looks at the rest of the board, or `lazily` only until it finds a cell. It says whether it found one.
    fn scan_further(&mut self, at: ScratchReg, lazily: bool) -> Run<bool> {
        let Scan { found, taken, rest } = &mut self.scratches[at].scan;
        let Some((kind, next)) = rest else { return Ok(false) };
        let board = self.board.grid()?;
        let (shape, interval, first) = (board.shape(), kind.interval(), *next);
        found.truncate(0);
        *taken = 0;
        for stretch in board.values()[first..].chunks(STRETCH) {
            let mut mask = match interval {
                Some(interval) => passing(stretch, |held| interval.covers(held)),
                None => passing(stretch, |held| kind.covers(held)),
            };
            let start = std::mem::replace(next, *next + stretch.len());
            found.extend((0..mask.count_ones()).map(move |_| {
                let index = start + mask.trailing_zeros() as usize;
                mask &= mask - 1;
                shape.cell_at(index)
            }))?;
            if lazily && !found.is_empty() {
                break;
            }
        }
        meter::spend((*next - first) / 4)?;
        if *next == shape.size() {
            *rest = None;
        }
        Ok(!found.is_empty())
    }

    #[inline(always)]
    pub(super) fn next_scanned(&mut self, at: ScratchReg) -> Run<Option<Cell>> {
        match self.scratches[at].scan.take() {
            None if self.scan_further(at, true)? => Ok(self.scratches[at].scan.take()),
            next => Ok(next),
        }
    }
}

/// How many steps from a cell land on the board, before the first that does not.
#[inline(always)]
fn steps_to_edge(from: Cell, direction: Cell, shape: Shape) -> usize {
    let Some(first) = from.checked_add(direction).filter(|&first| shape.holds(first)) else {
        return 0;
    };
    let further = |at: i64, step: i64, side: usize| match step {
        0 => u64::MAX,
        1 => side as u64 - at as u64,
        -1 => at as u64 - 1,
        2.. => (side as u64 - at as u64) / step as u64,
        _ => (at as u64 - 1) / step.unsigned_abs(),
    };
    1 + further(first.row, direction.row, shape.rows).min(further(
        first.col,
        direction.col,
        shape.cols,
    )) as usize
}
