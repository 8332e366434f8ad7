//! The cells round a cell that a count or a fold takes in.

use crate::kernels::{Attempt, Declined, Given, Offsets};
use crate::runtime::builtins::Adjacency;
use crate::runtime::value::{Cell, Shape};

pub struct Stencil {
    shape: Shape,
    /// Each is short enough to negate.
    pub offsets: Vec<Cell>,
    pub wrapping: bool,
    /// The offsets as changes of index, which they are for the *inland* cells.
    steps: Vec<usize>,
    /// The cells that are further than any offset from the edges, and the cell just outside them.
    inland: (Shape, Cell),
}

impl Stencil {
    pub fn new(offsets: Offsets, given: Given) -> Attempt<Self> {
        let Given { invariants, adjacency: declared, shape, .. } = given;
        let parts = |adjacency: &Adjacency| (adjacency.offsets().to_vec(), adjacency.wrapping);
        let (offsets, wrapping) = match offsets {
            Offsets::Own => (vec![Cell::ZERO], false),
            Offsets::Declared => parts(declared),
            Offsets::Invariant(at) => parts(&declared.overridden(Some(&invariants[at]), false)?),
            Offsets::Added(at) => parts(&Adjacency::new(invariants[at].list().clone(), false)?),
        };
        let lengths = offsets.iter().map(|it| it.row.unsigned_abs().max(it.col.unsigned_abs()));
        let reach = lengths.max().unwrap_or(0);
        if reach >= 1 << 62 {
            return Err(Declined("an offset is too long"));
        }
        let inner = |side: usize| (side as u64).saturating_sub(2 * reach) as usize;
        let corner = Cell::new(reach as i64, reach as i64);
        let inland = (Shape { rows: inner(shape.rows), cols: inner(shape.cols) }, corner);
        let step = |it: &Cell| it.row.wrapping_mul(shape.cols as i64).wrapping_add(it.col) as usize;
        Ok(Self { shape, steps: offsets.iter().map(step).collect(), offsets, wrapping, inland })
    }

    pub fn may_meet_a_cell_twice(&self) -> bool {
        let repeats = |at: usize| self.offsets[..at].contains(&self.offsets[at]);
        (0..self.offsets.len()).any(repeats) || self.wrapping && self.inland.0.size() == 0
    }

    /// Visits the cells whose stencil takes in the cell at `index`.
    #[inline(always)]
    pub fn each_reader(&self, index: usize, mut visit: impl FnMut(usize)) {
        let cell = || self.shape.cell_at(index);
        match self.steps[..] {
            [0] if self.offsets[0] == Cell::ZERO => visit(index),
            _ if self.inland.0.index_from(self.inland.1, cell()).is_none() => {
                (0..self.steps.len()).filter_map(|at| self.reader(cell(), at)).for_each(visit);
            }
            // The usual adjacency has no loop.
            [a, b, c, d] => [a, b, c, d].into_iter().for_each(|it| visit(index.wrapping_sub(it))),
            _ => self.steps.iter().for_each(|&step| visit(index.wrapping_sub(step))),
        }
    }

    #[inline(never)]
    fn reader(&self, cell: Cell, offset: usize) -> Option<usize> {
        let Cell { row, col } = self.offsets[offset];
        Some(self.shape.neighbour(cell, Cell::new(-row, -col), self.wrapping)?.1)
    }
}
