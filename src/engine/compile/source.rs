//! What a query runs over. `cells`, `neighbours` and `ray` are walked without building their list,
//! and a first `where x is K` is tested as they go.

use super::Compiler;
use super::builtin::Arguments;
use super::expr::KindCode;
use crate::builtins::{Adjacency, Builtin, Ray};
use crate::engine::code::{Code, Run};
use crate::engine::machine::Machine;
use crate::ir::{Clause, ClauseKind, ExprId, ExprKind, SlotId};
use crate::value::{Buffer, Cell, Kind, Type, Value};

pub struct CellSource {
    id: ExprId,
    walk: Walk,
    /// The kind that the cells must be, and whether the test is `is not`.
    filter: Option<(KindCode, bool)>,
}

enum Walk {
    Board {
        /// Whether to ask the value index first.
        indexed: bool,
        /// A list that the next clause confines the cells to.
        among: Option<Code<Value>>,
    },
    Neighbours {
        of: Code<Cell>,
        offsets: Option<Code<Value>>,
    },
    Ray(Arguments),
    List(Code<Value>),
}

/// The cells of a list that are of a kind, as `cells` gives them, if that is quicker than a scan.
#[inline(never)]
fn few_of_kind(
    m: &mut Machine,
    list: Option<&Code<Value>>,
    kind: &Kind,
) -> Run<Option<Buffer<Cell>>> {
    let list = list.map(|list| list.get(m)).transpose()?;
    let Some(list) = list.filter(|list| list.list().len() < m.board.shape().size() / 16) else {
        return Ok(None);
    };
    m.spend_on(&list)?;
    let mut sorted = Buffer::copy_of(list.cells())?;
    sorted.sort_unstable();
    let distinct = sorted.chunk_by(Cell::eq).map(|same| same[0]);
    Buffer::collect(distinct.filter(|&cell| m.board.get(cell).is_some_and(|it| kind.covers(it))))
        .map(Some)
}

impl CellSource {
    /// Calls `visit` on each cell until it says to stop, and says whether it got to the end.
    #[inline(always)]
    pub fn each(
        &self,
        m: &mut Machine,
        mut visit: impl FnMut(&mut Machine, Cell) -> Run<bool>,
    ) -> Run<bool> {
        let (kind, off_board_passes) = match &self.filter {
            Some((kind, negated)) => (kind.get(m)?.negated_if(*negated), *negated),
            None => (Kind::ANY, true),
        };
        match &self.walk {
            Walk::Board { indexed, among } => {
                if let Some(found) = indexed.then(|| m.board.locate(&kind)).flatten() {
                    for &index in found.indices() {
                        m.clock.spend(1)?;
                        if !visit(m, m.board.shape().cell_at(index as usize))? {
                            return Ok(false);
                        }
                    }
                    return Ok(true);
                }
                if let Some(cells) = few_of_kind(m, among.as_ref(), &kind)? {
                    for &cell in cells.iter() {
                        if !visit(m, cell)? {
                            return Ok(false);
                        }
                    }
                    return Ok(true);
                }
                let board = m.board.grid()?.clone();
                for row in 0..board.rows() {
                    m.clock.spend(board.cols())?;
                    for (col, &held) in board.row(row).iter().enumerate() {
                        if kind.covers(held)
                            && !visit(m, Cell::new(row as i64 + 1, col as i64 + 1))?
                        {
                            return Ok(false);
                        }
                    }
                }
            }
            Walk::Neighbours { of, offsets } => {
                let (cell, adjacency) = (of.get(m)?, self.adjacency(m, offsets.as_ref())?);
                let shape = m.board.shape();
                m.clock.spend(adjacency.offsets().len())?;
                for &offset in adjacency.offsets() {
                    if let Some((next, index)) = shape.neighbour(cell, offset, adjacency.wrapping)
                        && kind.covers(m.board.at(next, index))
                        && !visit(m, next)?
                    {
                        return Ok(false);
                    }
                }
            }
            Walk::Ray(arguments) => {
                let start = |m: &mut Machine, given: &[Option<Value>]| {
                    Ray::new(given).map_err(|fault| m.raised_by(self.id, fault))
                };
                let (mut ray, board) = (arguments.with(m, start)?, m.board.grid()?.clone());
                while let Some((next, held)) = ray.advance(&board) {
                    m.clock.spend(1)?;
                    if kind.covers(held) && !visit(m, next)? {
                        return Ok(false);
                    }
                }
            }
            Walk::List(list) => {
                let list = list.get(m)?;
                for &cell in list.cells() {
                    m.clock.spend(1)?;
                    let passes = self.filter.is_none()
                        || m.board.get(cell).map_or(off_board_passes, |held| kind.covers(held));
                    if passes && !visit(m, cell)? {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn adjacency(&self, m: &mut Machine, offsets: Option<&Code<Value>>) -> Run<Adjacency> {
        let Some(offsets) = offsets else { return Ok(m.laws.adjacency.clone()) };
        let offsets = offsets.get(m)?;
        m.laws
            .adjacency
            .overridden(Some(&offsets), false)
            .map_err(|fault| m.raised_by(self.id, fault))
    }

    /// The number of cells. The usual cases add up without a branch for each cell.
    pub fn count(&self, m: &mut Machine) -> Run<i64> {
        let mut count = 0;
        match (&self.walk, &self.filter) {
            (Walk::Neighbours { of, offsets: None }, Some((kind, negated))) => {
                let (kind, cell) = (kind.get(m)?.negated_if(*negated), of.get(m)?);
                let (offsets, wrapping) = (m.laws.adjacency.offsets(), m.laws.adjacency.wrapping);
                let shape = m.board.shape();
                let around =
                    offsets.iter().filter_map(|&offset| shape.neighbour(cell, offset, wrapping));
                count = match m.board.fresh_values() {
                    Some(values) => {
                        around.map(|(_, index)| i64::from(kind.covers(values[index]))).sum()
                    }
                    None => around
                        .map(|(next, index)| i64::from(kind.covers(m.board.at(next, index))))
                        .sum(),
                };
                m.clock.spend(offsets.len())?;
            }
            (Walk::Board { indexed: true, .. }, Some((kind, negated))) => {
                let kind = kind.get(m)?.negated_if(*negated);
                let located = m.board.locate(&kind).map(|found| found.indices().len());
                m.clock.spend(located.unwrap_or(m.board.shape().size()))?;
                count = located.unwrap_or_else(|| m.board.count(&kind)) as i64;
            }
            (Walk::List(list), Some((kind, negated))) => {
                let (kind, list) = (kind.get(m)?.negated_if(*negated), list.get(m)?);
                for &cell in list.cells() {
                    count +=
                        i64::from(m.board.get(cell).map_or(*negated, |held| kind.covers(held)));
                }
                m.spend_on(&list)?;
            }
            _ => {
                self.each(m, |_, _| {
                    count += 1;
                    Ok(true)
                })?;
            }
        }
        Ok(count)
    }
}

impl Compiler<'_> {
    /// Whether a list is one that [`CellSource`] walks without building.
    pub(super) fn is_walked(&self, id: ExprId) -> bool {
        matches!(
            self.program[id].kind,
            ExprKind::Builtin { builtin: Builtin::Cells | Builtin::Neighbours | Builtin::Ray, .. }
        )
    }

    /// The source for a list of cells, and whether it has taken on the clause that follows it.
    pub(super) fn cell_source(
        &self,
        id: ExprId,
        next: Option<(SlotId, &Clause)>,
    ) -> Option<(CellSource, bool)> {
        if self.program[id].ty.element() != Some(&Type::Cell) {
            return None;
        }
        let (walk, own_kind) = match &self.program[id].kind {
            ExprKind::Builtin { builtin: Builtin::Cells, arguments, .. } => {
                let indexed = self.uses_kernels();
                let among = next
                    .and_then(|(slot, clause)| self.program.confining_list(slot, clause))
                    .filter(|&list| indexed && self.program.slot_of(list).is_some());
                (Walk::Board { indexed, among: among.map(|list| self.object(list)) }, arguments[0])
            }
            ExprKind::Builtin { builtin: Builtin::Neighbours, arguments, .. } => {
                let offsets = arguments[2].map(|offsets| self.object(offsets));
                (Walk::Neighbours { of: self.cell(arguments[0]?), offsets }, arguments[1])
            }
            ExprKind::Builtin { builtin: Builtin::Ray, arguments, .. } => {
                (Walk::Ray(self.arguments(arguments)), None)
            }
            _ => (Walk::List(self.object(id)), None),
        };
        let fused = next
            .filter(|_| own_kind.is_none())
            .and_then(|(slot, clause)| self.kind_test(slot, clause));
        let filter = own_kind.map(|kind| (kind, false)).or(fused);
        let filter = filter.map(|(kind, negated)| (self.kind(kind), negated));
        Some((CellSource { id, walk, filter }, fused.is_some()))
    }

    /// `where slot is K` or `is not K`, if `K` can be worked out once, ahead of the cells.
    fn kind_test(&self, slot: SlotId, clause: &Clause) -> Option<(ExprId, bool)> {
        let (test, negated) = match self.program[clause.value].kind {
            ExprKind::Not(test) => (test, true),
            _ => (clause.value, false),
        };
        let ExprKind::Is(cell, kind) = self.program[test].kind else { return None };
        let fits = clause.kind == ClauseKind::Where
            && self.program.slot_of(cell) == Some(slot)
            && self.program.cannot_fail(kind)
            && self.program.mentions(kind, slot) == 0;
        fits.then_some((kind, negated))
    }
}
