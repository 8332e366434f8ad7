//! Reading and writing the board and other grids.
//!
//! The language runs a loop's passes one after another, and the kernel runs each statement for all
//! passes at once. Where the loop writes a grid, the two agree in any of three cases.
//!
//! 1. Every access is at one offset, as in `board[cell] += 1`. Then no two passes meet.
//! 2. Every write adds or subtracts, and every read tests a kind, as in
//!    `for next in neighbours(cell, not wall) { board[next] += 1 }`. Additions commute. And whatever
//!    their order, a cell stays between its first value less all its losses and its first value plus
//!    all its gains. If a test is the same throughout that range, it cannot tell the order.
//! 3. No cell that one pass writes is touched by another, as in `move(cell, cell + right)` for the
//!    cells that have room on their right.
//!
//! The last two depend on what the grid holds, so the kernel checks them each time, and else declines.

use indexmap::{IndexMap, IndexSet};

use super::{CellTerm, Vectoriser};
use crate::compile::planner::Recipe;
use crate::ir::{BOARD, ExprId, ExprKind, SlotId, State};
use crate::kernels::Operator;
use crate::kernels::arrays::{Node, NodeId, ONE, Offset, ZERO};
use crate::runtime::operator::Arithmetic::{self, Add, Multiply, Subtract};
use crate::runtime::operator::Comparison;

pub struct WrittenGrid {
    first: NodeId,
    now: NodeId,
    /// The sum of the additions that were negative.
    losses: NodeId,
    /// The invariant kinds that it is tested for, while it is only added to and tested.
    kinds: Option<IndexSet<usize>>,
    footprints: IndexMap<Offset, Footprint>,
}

/// The cells whose pass touches the grid at one offset, and those whose pass writes there.
struct Footprint {
    touching: NodeId,
    writing: NodeId,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Test(usize),
    Read,
    Add,
    Write,
}

impl Vectoriser<'_> {
    pub(super) fn on_board(&self, cell: CellTerm) -> Option<NodeId> {
        let shifted = || Some(self.graph.add(Node::Shift(ONE, cell.offset?)));
        if cell.is_on_board { Some(ONE) } else { shifted() }
    }

    /// What a name's grid holds now. If the loop writes it, the access is noted.
    fn access(&mut self, name: SlotId, offset: Offset, access: Access) -> NodeId {
        let first = self.graph.add(Node::Grid(self.invariant(Recipe::Name(name))));
        if !self.body.writes.contains(&State::Slot(name)) {
            return first;
        }
        let (now, kinds, footprints) = (first, Some(IndexSet::new()), IndexMap::new());
        let unwritten = WrittenGrid { first, now, losses: ZERO, kinds, footprints };
        let grid = self.grids.entry(name).or_insert(unwritten);
        let untouched = Footprint { touching: ZERO, writing: ZERO };
        let footprint = grid.footprints.entry(offset).or_insert(untouched);
        footprint.touching = self.graph.or(footprint.touching, self.mask);
        if matches!(access, Access::Add | Access::Write) {
            footprint.writing = self.graph.or(footprint.writing, self.mask);
        }
        match access {
            Access::Test(kind) if let Some(kinds) = &mut grid.kinds => _ = kinds.insert(kind),
            Access::Test(_) | Access::Add => {}
            Access::Read | Access::Write => grid.kinds = None,
        }
        grid.now
    }

    pub(super) fn is(&mut self, cell: CellTerm, kind: ExprId) -> Option<NodeId> {
        let (graph, offset) = (self.graph, cell.offset.filter(|_| !self.program.is_layer(kind))?);
        if self.is_invariant(kind) {
            let kind = self.invariant(Recipe::Expr(kind));
            let values = self.access(BOARD, offset, Access::Test(kind));
            return Some(graph.add(Node::Shift(graph.add(Node::IsOf(values, kind)), offset)));
        }
        let on_board = self.on_board(cell)?;
        if let ExprKind::AllBut(inner) = self.program[kind].kind {
            return Some(graph.without(on_board, self.is(cell, inner)?));
        }
        let (wanted, held) = (self.word(kind)?, self.under(on_board, |it| it.read(BOARD, cell))?);
        Some(graph.and(on_board, graph.compare(Comparison::Equal, held, wanted)))
    }

    /// The offset of a cell that is an error off the board.
    fn place(&mut self, cell: CellTerm) -> Option<Offset> {
        self.require(self.on_board(cell)?);
        cell.offset
    }

    pub(super) fn read(&mut self, name: SlotId, cell: CellTerm) -> Option<NodeId> {
        let offset = self.place(cell)?;
        Some(self.graph.add(Node::Shift(self.access(name, offset, Access::Read), offset)))
    }

    pub(super) fn write(
        &mut self,
        name: SlotId,
        cell: CellTerm,
        operator: Option<Arithmetic>,
        mut value: NodeId,
    ) -> Option<()> {
        let adds = matches!(operator, Some(Add | Subtract));
        if let Some(operator) = operator.filter(|_| !adds) {
            let old = self.read(name, cell)?;
            value = self.on_words(operator, old, value)?;
        }
        let offset = self.place(cell)?;
        let old = self.access(name, offset, if adds { Access::Add } else { Access::Write });
        let (grid, graph) = (self.grids.get_mut(&name)?, self.graph);
        if let Some(operator @ (Add | Subtract)) = operator {
            let amount = graph.sent(graph.arithmetic(Multiply, self.mask, value), offset);
            let harmful = if operator == Add { Operator::Min } else { Operator::Max };
            grid.losses =
                graph.arithmetic(operator, grid.losses, graph.binary(harmful, amount, ZERO));
            grid.now = graph.arithmetic(operator, old, amount);
        } else {
            let value = if graph.is_uniform(value) { value } else { graph.sent(value, offset) };
            grid.now = graph.add(Node::Select(graph.sent(self.mask, offset), value, old));
        }
        Some(())
    }

    /// Asks for the new grids, and adds the checks that the order of the passes does not matter.
    pub(super) fn finish_grids(&mut self) {
        let (graph, mut doubtful) = (self.graph, ZERO);
        for grid in self.grids.values().filter(|grid| grid.footprints.len() > 1) {
            if let Some(kinds) = &grid.kinds {
                let low = graph.arithmetic(Add, grid.first, grid.losses);
                let high = graph.arithmetic(Subtract, grid.now, grid.losses);
                for &kind in kinds {
                    doubtful = graph.or(doubtful, graph.add(Node::Straddles(low, high, kind)));
                }
                continue;
            }
            let (mut touches, mut written) = (ZERO, ZERO);
            for (&offset, &Footprint { touching, writing }) in &grid.footprints {
                touches = graph.arithmetic(Add, touches, graph.sent(touching, offset));
                written = graph.or(written, graph.sent(writing, offset));
            }
            let shared = graph.compare(Comparison::Less, ONE, touches);
            doubtful = graph.or(doubtful, graph.and(shared, written));
        }
        self.forbid(doubtful);
        self.wanted.grids = self.grids.values().map(|grid| grid.now).collect();
    }
}
