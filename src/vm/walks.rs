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
    /// As [`Self::start_ray`], from a cell of the board to its edge or a limit, in steps of one.
    #[inline(always)]
    pub(super) fn start_usual_ray(&mut self, ray: &Ray) -> Option<()> {
        let (r, shape) = (&mut self.registers, self.board.shape());
        let (from, step) = (r.cell(ray.from), r.cell(ray.direction));
        let limit = ray.limit.map_or(i64::MAX, |limit| r[limit]);
        let is_usual = ray.through.is_none()
            && limit >= 0
            && shape.holds(from)
            && step.row.unsigned_abs() | step.col.unsigned_abs() == 1;
        is_usual.then(|| {
            r[ray.counter] = [0, limit.min(steps_to_edge(from, step, shape)), step.row, step.col];
            r.set_cell(ray.to, from);
        })
    }

    #[inline(never)]
    pub(super) fn start_ray(&mut self, ray: &Ray) -> Run<()> {
        let (r, shape) = (&mut self.registers, self.board.shape());
        let (from, step) = (r.cell(ray.from), faults::direction(r.cell(ray.direction))?);
        let limit = ray.limit.map_or(i64::MAX, |limit| r[limit]);
        faults::not_negative(limit, "limit")?;
        let first = from.checked_add(step).filter(|&first| shape.holds(first));
        let length = first.map_or(0, |first| 1 + steps_to_edge(first, step, shape));
        r[ray.counter] = [0, limit.min(length), step.row, step.col];
        r.set_cell(ray.to, from);
        ray.through.as_ref().map_or(Ok(()), |through| self.shorten_ray(ray, through))
    }

    /// Ends a ray that has just started before its first cell of another kind.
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

/// How many steps from a cell of the board stay on it.
#[inline(always)]
fn steps_to_edge(from: Cell, step: Cell, shape: Shape) -> i64 {
    #[inline(always)]
    fn along(at: i64, step: i64, side: usize) -> u64 {
        let room = if step > 0 { side as u64 - at as u64 } else { at as u64 - 1 };
        match step.unsigned_abs() {
            0 => u64::MAX,
            1 => room,
            length => room / length,
        }
    }
    along(from.row, step.row, shape.rows).min(along(from.col, step.col, shape.cols)) as i64
}
