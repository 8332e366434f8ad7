//! The steps of a run, for whoever watches it. Unwatched code is compiled without them.

use std::io;
use std::rc::Rc;

use super::machine::Machine;
use crate::builtins::{Builtin, Laws};
use crate::diagnostic::Fault;
use crate::ir::SlotId;
use crate::source::Span;
use crate::value::{Grid, Value};

/// Something that has just happened. Nothing is told from inside a query or a look-ahead.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// The fields of `input` were read.
    Input,
    /// The kinds were set.
    Kinds,
    /// A `let` or an assignment set a name, or a part of it.
    Assign(SlotId),
    /// A verb ran. Its arguments are in the order of its row.
    Verb(Builtin, &'a [Option<Value>]),
    /// A piece of what the coming `print` verb writes. It has no span.
    Output(&'a str),
    /// A `pick` chose, and its names are set; or it had no candidate and is about to leave.
    Pick(&'a Contest),
    EnterLoop,
    /// A pass of the innermost loop starts. That of a `for` has set these names.
    Pass(&'a [SlotId]),
    /// The innermost loop found its state repeating every `period` passes, and left out `passes`.
    Skip {
        period: u64,
        passes: u64,
    },
    LeaveLoop,
}

/// How a `pick` was decided.
pub struct Contest {
    pub names: Vec<SlotId>,
    /// Each key from `highest` or `lowest` on, with its expression.
    pub keys: Vec<crate::ir::Key>,
    pub candidates: usize,
    /// The winner, then its nearest rivals in order.
    pub best: Vec<Candidate>,
    /// The position, from 0, of the key that left one candidate.
    pub decided_by: Option<usize>,
}

pub struct Candidate {
    /// A value for each of [`Contest::names`].
    pub names: Vec<Value>,
    /// `None` where the run never needed a key, and working it out for show failed.
    pub keys: Vec<Option<Value>>,
}

/// The state of a run, as it is just after an event.
pub trait Inspect {
    fn board(&mut self) -> Result<Rc<Grid>, Fault>;
    /// What a name holds. Before its declaration has run that is of no meaning.
    fn value(&mut self, slot: SlotId) -> Result<Value, Fault>;
    fn laws(&self) -> &Laws;
}

pub trait Observer {
    /// The span is the statement's, or the call's for a verb. An error ends the run.
    fn observe(&mut self, span: Span, event: Event, state: &mut dyn Inspect) -> io::Result<()>;

    /// How many candidates [`Contest::best`] should hold for the next `pick`.
    fn candidates_wanted(&self) -> usize;
}

impl Inspect for Machine<'_> {
    fn board(&mut self) -> Result<Rc<Grid>, Fault> {
        self.board.grid().cloned()
    }

    fn value(&mut self, slot: SlotId) -> Result<Value, Fault> {
        self.value_of(slot)
    }

    fn laws(&self) -> &Laws {
        &self.laws
    }
}
