//! What the plain evaluator tells whoever watches a run.

use std::io;
use std::rc::Rc;

use crate::ir::{BOARD, ExprId, Key, LayerId, Query, SlotId, Statement};
use crate::runtime::builtins::{Builtin, Laws};
use crate::runtime::value::{Buffer, Cell, Grid, Piece, Pieces, Record, Type, Value};
use crate::source::Span;

/// A step that has just happened. Nothing is told from inside a query or a look-ahead, but for the
/// inner steps that the observer asks for. Those come between `Enter` and `Back`.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// The rules start afresh for this case, from 1, of so many.
    Case(usize, usize),
    /// The rules have run to their end, for this case.
    End,
    /// The fields of `input` were read.
    Input,
    /// The kinds were set.
    Kinds,
    /// A layer was declared, with its first pieces.
    Pieces,
    /// A `let` or an assignment set a name, or the part of it under this first index.
    Assign(SlotId, Option<&'a Value>),
    /// An assignment set this field of some pieces, or a part of it.
    AssignPieces(LayerId, usize),
    /// A verb ran. Its arguments are in the order of its row.
    Verb(Builtin, &'a [Option<Value>]),
    /// A piece of what the coming `print` verb writes. It has no span.
    Output(&'a str),
    /// A `pick` or an `if pick` chose, and its names are set; or it had no candidate.
    Pick(&'a PickReport<'a>),
    EnterLoop(&'a Statement),
    /// A pass of the innermost loop starts. That of a `for` has set these names, and that of a
    /// `search` its state and then its `cost`.
    Pass(&'a [SlotId]),
    /// The innermost loop found its state repeating every `period` passes, and left out `passes`.
    Skip {
        period: u64,
        passes: u64,
    },
    /// The innermost loop, a search, is about to be left. `path` has the states from the start to the
    /// last one visited, each with a field for each state name.
    Search {
        path: &'a [&'a Record],
        exhausted: bool,
    },
    LeaveLoop,
    /// Inner steps follow, which leave the run as they found it.
    Enter {
        is_look_ahead: bool,
    },
    /// The state is again what it was at the latest `Enter`.
    Back,
    /// `max`, `min`, `first` or `any` settled on the candidate that these names hold, with this element.
    Winner(Builtin, &'a [SlotId], &'a Value, &'a Type),
    /// A flood's cells, ring by ring; or those of `regions` or `groups`, set by set.
    Flood(Builtin, &'a [Vec<Cell>]),
    /// An expression gave these cells, or a query kept them.
    Cells(&'a [Cell]),
    /// The run fails in this statement, in queries that have these names. All names are as they were
    /// then, and no event follows.
    Fault(&'a [SlotId]),
}

/// How a `pick` was decided.
pub struct PickReport<'a> {
    pub names: &'a [SlotId],
    /// Each key from `highest` or `lowest` on, with its expression.
    pub keys: &'a [Key],
    pub candidates: usize,
    /// The winner, then its nearest rivals in order.
    pub best: Vec<Candidate>,
    /// The position, from 0, of the key that left one candidate.
    pub decided_by: Option<usize>,
}

pub struct Candidate {
    /// A value for each of [`PickReport::names`].
    pub names: Vec<Value>,
    /// `None` where the run never needed a key, and working it out for show failed.
    pub keys: Vec<Option<Value>>,
}

/// The state of a run, as it is just after an event or a fact.
pub struct State<'a> {
    pub names: &'a [Value],
    pub laws: &'a Laws,
    /// To read, which may build an index.
    pub pieces: &'a mut Pieces,
    /// The places of the board, in reading order from 0, that were written since an observer put
    /// an empty list here; `None` if any may have been.
    pub written: &'a mut Option<Vec<usize>>,
}

impl<'a> State<'a> {
    /// Holding on to it makes the next write copy it.
    pub fn board(&self) -> &'a Rc<Grid> {
        self.value(BOARD).grid()
    }

    /// What a name holds. Before its declaration has run, or once its `def` has returned, that is
    /// of no meaning.
    pub fn value(&self, slot: SlotId) -> &'a Value {
        &self.names[slot.0]
    }

    /// The pieces that were made, assigned, carried or removed since this was last asked, in order.
    pub fn take_touched_pieces(&mut self) -> Buffer<Piece> {
        self.pieces.touched.as_mut().map(std::mem::take).unwrap_or_default()
    }
}

pub trait Observer {
    /// The span is the statement's, or the call's for a verb. An error ends the run.
    fn observe(&mut self, span: Span, event: Event, state: &mut State) -> io::Result<()>;

    /// How many candidates [`PickReport::best`] should hold for the next `pick`.
    fn candidates_wanted(&self) -> usize {
        0
    }

    /// How much it wants of what goes on inside the coming step.
    fn interest(&self) -> Interest {
        Interest::None
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interest {
    None,
    /// Look-aheads and floods.
    Plays,
    /// Also how a value comes about with neither: the winner of any `max`, or the cells that are counted.
    /// In a loop these would crowd out the steps.
    Details,
}

/// Something that the run meets, in queries and look-aheads too.
#[derive(Clone, Copy)]
pub enum Fact<'a> {
    /// It is about to run.
    Statement(&'a Statement),
    /// An expression was worked out. The target of an index, and a query that `any`, `all` or `first`
    /// may cut short, are not always told.
    Value(ExprId, &'a Value),
    /// A built-in is about to be called, with its arguments in the order of its row.
    Call(ExprId, Builtin, &'a [Option<Value>]),
    /// For each key that a `pick` needed, the best value and how many candidates had it.
    Picked { query: &'a Query, candidates: usize, keys: &'a [(Value, usize)] },
    /// A loop or a search has ended. `passes` includes those skipped, as cycles or for a removed piece.
    Looped { statement: &'a Statement, passes: u64 },
    /// A `go` has run.
    Offered(Span, Offer),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    New,
    Cheaper,
    /// The state was offered before, at no more than this cost.
    Known,
}

/// Learns which situations a run meets.
pub trait Probe {
    fn note(&mut self, fact: Fact, state: &mut State);
}
