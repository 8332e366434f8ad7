//! Which events are steps, and so which number each step has.
//!
//! A search is one step. Of what its body does, only what outlasts the search is a step too.

use super::step::StepNumber;
use crate::engine::Event;
use crate::ir::{Program, SlotId, StatementKind};
use crate::source::Span;

/// Numbers steps as a trace does. It must be told every event of the run.
#[derive(Default)]
pub struct StepCounter {
    steps: u64,
    /// The inner steps of the coming step so far.
    inner_steps: u64,
    /// How many times the run has gone inside that step, and not come back.
    nesting: usize,
    /// Where each name is declared, and the `def` that it is in.
    declarations: Vec<(Span, Option<Span>)>,
    /// How many loops are running.
    pub(super) depth: usize,
    /// The outermost search that is running, and the depth inside it.
    search: Option<(Span, usize)>,
}

impl StepCounter {
    pub fn new(program: &Program) -> Self {
        let mut declarations: Vec<_> = program.slots.iter().map(|slot| (slot.span, None)).collect();
        for function in &program.functions {
            function.locals.iter().for_each(|slot| declarations[slot.0].1 = Some(function.span));
        }
        Self { declarations, ..Self::default() }
    }

    /// How many steps there have been, which is the number of the latest.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The number of the latest step or, inside the coming one, of the latest inner step.
    pub(super) fn number(&self) -> StepNumber {
        match self.nesting {
            0 => StepNumber { step: self.steps, inner: None },
            _ => StepNumber { step: self.steps + 1, inner: Some(self.inner_steps) },
        }
    }

    pub(super) fn is_in_search(&self) -> bool {
        self.search.is_some()
    }

    /// Whether the innermost loop is a search that will be a step.
    pub(super) fn is_at_search(&self) -> bool {
        self.search.is_some_and(|(_, depth)| depth == self.depth)
    }

    /// Whether this event is a step. If so, it is counted.
    pub fn observe(&mut self, span: Span, event: &Event) -> bool {
        match *event {
            Event::Enter { .. } => self.nesting += 1,
            Event::Back => self.nesting -= 1,
            Event::EnterLoop(statement) => {
                self.depth += 1;
                let is_search = matches!(statement.kind, StatementKind::Search { .. });
                self.search = self.search.or(is_search.then_some((span, self.depth)));
            }
            Event::LeaveLoop => {
                self.search = self.search.filter(|_| !self.is_at_search());
                self.depth -= 1;
            }
            _ => {}
        }
        let is_step = match *event {
            Event::Input | Event::Pieces | Event::AssignPieces(..) | Event::Verb(..) => true,
            Event::Assign(slot, _) => self.outlasts_search(slot),
            Event::Pick(_) | Event::Skip { .. } => self.search.is_none(),
            Event::Search { .. } => self.is_at_search(),
            Event::Winner(..) | Event::Flood(..) | Event::Cells(_) => true,
            _ => false,
        };
        if self.nesting > 0 {
            self.inner_steps += u64::from(is_step);
        } else if is_step {
            self.steps += 1;
            self.inner_steps = 0;
        }
        is_step
    }

    /// Whether a name is neither of the running search's body nor of a `def` that it has called.
    fn outlasts_search(&self, slot: SlotId) -> bool {
        let Some((search, _)) = self.search else { return true };
        let (name, def) = self.declarations[slot.0];
        let is_local_to_body = name.start > search.start && search.covers(name);
        !is_local_to_body && def.is_none_or(|def| def.covers(search))
    }
}
