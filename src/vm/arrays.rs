//! Hands a loop or a query over the whole board to the array kernel.

use std::rc::Rc;

use super::Machine;
use super::kernels::Operand;
use super::registers::{Object, ScratchReg, Word};
use crate::compile::planner::Tally;
use crate::kernels::arrays::ArrayProgram;
use crate::kernels::{Attempt, Declined, Instructions};
use crate::runtime::value::{Cell, Grid, Value};

pub struct ArrayCall {
    /// Its place in [`Machine::back_offs`].
    pub number: usize,
    pub program: ArrayProgram,
    pub invariants: Vec<Operand>,
    /// The offsets, and whether they wrap, that the declared adjacency must have.
    pub adjacency: Option<(Vec<Cell>, bool)>,
    pub targets: Targets,
    pub instructions: Instructions,
    pub tally: Rc<Tally>,
}

/// Where the results go.
#[derive(Default)]
pub struct Targets {
    pub grids: Vec<Object>,
    pub totals: Vec<Word>,
    /// With the number of words in a row, and the most rows that are wanted.
    pub rows: Option<(ScratchReg, usize, usize)>,
}

/// A try costs a pass over the board, so while the kernel declines they come further and further apart.
#[derive(Clone, Copy, Default)]
pub struct BackOff {
    refused: Option<Declined>,
    calls: u64,
}

impl Machine<'_> {
    /// Says whether the kernel took the work.
    #[inline(never)]
    pub(super) fn run_arrays(&mut self, call: &ArrayCall) -> bool {
        self.trial_ends = None;
        let BackOff { refused, calls } = self.back_offs[call.number];
        let attempt = match refused {
            Some(reason) if !calls.is_power_of_two() => Err(reason),
            _ => self.try_arrays(call),
        };
        self.handed.clear();
        self.back_offs[call.number] =
            BackOff { refused: attempt.err(), calls: if attempt.is_ok() { 0 } else { calls + 1 } };
        call.tally.count(attempt).is_some()
    }

    fn try_arrays(&mut self, call: &ArrayCall) -> Attempt<()> {
        let in_force = (self.laws.adjacency.offsets(), self.laws.adjacency.wrapping);
        if call
            .adjacency
            .as_ref()
            .is_some_and(|(offsets, wraps)| (&offsets[..], *wraps) != in_force)
        {
            return Err(Declined("the adjacency is declared later"));
        }
        self.hand_in(&call.invariants)?;
        let shape = self.board.shape();
        let results = call.program.run(&self.handed, shape, &mut self.arrays, call.instructions)?;
        let Targets { grids, totals, rows } = &call.targets;
        for (&to, values) in grids.iter().zip(results.grids) {
            let grid = Grid::new(shape.rows, shape.cols, values);
            self.registers.set_object(to, Value::Grid(grid.into()));
        }
        for (&to, total) in totals.iter().zip(results.totals) {
            self.registers[to] = total;
        }
        if let &Some((rows, width, most)) = rows {
            let words = &results.rows[..results.rows.len().min(most.saturating_mul(width))];
            self.scratches[rows].rows.extend(words, width)?;
        }
        Ok(())
    }
}
