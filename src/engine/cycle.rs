//! Notices when a loop's state comes round again, by Brent's method.
//!
//! Words and cells are saved at passes 4, 8, 16 and so on. The board and lists are saved only once
//! those have come round, since holding on to one makes the next write copy it.

use std::rc::Rc;

use super::code::Run;
use super::machine::Machine;
use super::slots::{Names, Rows};
use crate::ir::{BOARD, Program, SlotSet};
use crate::value::{Grid, Value};

const FIRST_CHECKPOINT: u64 = 4;

/// All that can differ from one pass of a loop to the next.
pub struct LoopState {
    cheap: Names,
    objects: Names,
    board: bool,
}

impl LoopState {
    pub fn new(program: &Program, assigned: &SlotSet) -> Self {
        let (cheap, objects) = Names::new(program, assigned.iter().copied()).split();
        Self { cheap, objects, board: assigned.contains(&BOARD) }
    }

    fn size(&self, m: &Machine) -> usize {
        let sizes = self.objects.objects(&m.slots).map(|object| match object {
            Value::List(list) => list.len().min(1 << 24),
            Value::Grid(grid) => grid.values().len(),
            _ => 1,
        });
        sizes.sum::<usize>() + if self.board { m.board.shape().size() } else { 0 }
    }
}

struct Saved {
    pass: u64,
    objects: Rows,
    board: Option<Rc<Grid>>,
}

/// Watches one run of a loop.
pub struct CycleWatch<'a> {
    state: &'a LoopState,
    work_at_start: u64,
    /// The cheap values at the last checkpoint, and how much was printed by then.
    checkpoint: Option<(Rows, u64)>,
    saved: Option<Saved>,
}

impl<'a> CycleWatch<'a> {
    pub fn new(state: &'a LoopState, m: &Machine) -> Self {
        Self { state, work_at_start: m.clock.work(), checkpoint: None, saved: None }
    }

    /// The number of passes since the state was last as it is now, after `pass` passes.
    #[inline]
    pub fn period(&mut self, m: &mut Machine, pass: u64) -> Run<Option<u64>> {
        if pass >= FIRST_CHECKPOINT && pass.is_power_of_two() {
            let mut cheap = Rows::default();
            self.state.cheap.save(&m.slots, &mut cheap)?;
            (self.checkpoint, self.saved) = (Some((cheap, m.prints)), None);
        }
        match &self.checkpoint {
            Some((cheap, prints))
                if *prints == m.prints && self.state.cheap.unchanged(&m.slots, cheap) =>
            {
                self.compare_the_rest(m, pass)
            }
            _ => Ok(None),
        }
    }

    fn compare_the_rest(&mut self, m: &mut Machine, pass: u64) -> Run<Option<u64>> {
        let state = self.state;
        if let Some(saved) = &self.saved {
            m.clock.spend(state.size(m) / 64)?;
            let same = saved.board.as_ref().is_none_or(|board| m.board.equals(board))
                && state.objects.unchanged(&m.slots, &saved.objects);
            return Ok(same.then_some(pass - saved.pass));
        }
        // A short loop over a large board must not pay for a copy of it.
        if m.clock.work() - self.work_at_start >= state.size(m) as u64 / 4 {
            let mut objects = Rows::default();
            state.objects.save(&m.slots, &mut objects)?;
            let board = if state.board { Some(m.snapshot()?) } else { None };
            self.saved = Some(Saved { pass, objects, board });
        }
        Ok(None)
    }
}
