//! The boards that a run goes through, with their steps as `trace` numbers them.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use crate::engine::{Event, Observer, State};
use crate::ir::Program;
use crate::runtime::value::{Grid, Type};
use crate::source::Span;
use crate::trace::StepCounter;

/// The most cells that are kept, over all the boards.
const MOST_CELLS: usize = 4 << 20;

pub struct Moment {
    pub step: u64,
    pub span: Span,
    pub board: Rc<Grid>,
    /// False half way through a loop over cells, where no program would print its board.
    pub is_settled: bool,
}

pub struct Timeline<'a> {
    program: &'a Program,
    counter: StepCounter,
    /// How many steps have been taken, as the run goes on.
    steps: &'a Cell<u64>,
    /// For each loop that is running, whether it is over cells.
    loops: Vec<bool>,
    moments: Vec<Moment>,
    cells: usize,
}

impl<'a> Timeline<'a> {
    pub fn new(program: &'a Program, steps: &'a Cell<u64>) -> Self {
        let counter = StepCounter::new(program);
        Self { program, counter, steps, loops: Vec::new(), moments: Vec::new(), cells: 0 }
    }

    /// A moment for each change to the board, unless there were none or too many to keep.
    pub fn into_moments(mut self) -> Option<Vec<Moment>> {
        self.moments.last_mut().into_iter().for_each(|last| last.is_settled = true);
        (1..=MOST_CELLS).contains(&self.cells).then_some(self.moments)
    }
}

impl Observer for Timeline<'_> {
    fn observe(&mut self, span: Span, event: Event, state: &mut State) -> io::Result<()> {
        if let Event::EnterLoop(_) = event {
            self.loops.push(false);
        } else if let Event::LeaveLoop = event {
            self.loops.pop();
        } else if let (Event::Pass(names), Some(is_over_cells)) = (&event, self.loops.last_mut()) {
            *is_over_cells = names.iter().any(|&name| self.program[name].ty == Type::Cell);
        }
        if self.counter.observe(span, &event) {
            self.steps.set(self.counter.steps());
            if self.cells <= MOST_CELLS
                && let board = state.board().clone()
                && !board.values().is_empty()
                && self.moments.last().is_none_or(|last| last.board != board)
            {
                self.cells += board.values().len();
                let step = self.steps.get();
                self.moments.push(Moment { step, span, board, is_settled: false });
            }
        }
        if let Some(last) = self.moments.last_mut() {
            last.is_settled |= !self.loops.contains(&true);
        }
        Ok(())
    }
}
