//! The operands that are too large to stand in an instruction.

use super::Counter;
use crate::ir::{Access, FunctionId, SlotId};
use crate::runtime::builtins::Builtin;
use crate::runtime::cycle::LoopState;
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::{Cell, Interval, Kind, Type};
use crate::source::Span;
use crate::vm::kernels::KernelCall;
use crate::vm::live::Live;
use crate::vm::registers::{CellReg, Object, Reg, ScratchReg, Word, Words};

pub const MOST_NEIGHBOURS: usize = 8;
pub const MOST_SHIFTED: usize = 4;

pub struct Call {
    pub function: FunctionId,
    /// Objects are moved out of them.
    pub arguments: Row,
    /// The calls that this one stands for: itself, and the inlined ones round it.
    pub depth: usize,
    /// What to keep, if the call may come back to the caller's own code.
    pub live: Option<Live>,
}

#[derive(Clone)]
#[repr(u8)]
pub enum KindOperand {
    Constant(Kind),
    /// A constant that one comparison tests.
    Interval(Interval, Kind),
    Value {
        kind: Reg,
        negated: bool,
    },
    /// A record's field, read where it lies.
    Field {
        record: Object,
        field: usize,
        negated: bool,
    },
}

/// At most [`MOST_NEIGHBOURS`].
#[derive(Clone, Default)]
pub struct Offsets {
    pub cells: Vec<Cell>,

    pub pattern: Pattern,
}

#[derive(Clone, Copy, Default)]
pub enum Pattern {
    Orthogonal,
    Diagonal,
    Surrounding,
    #[default]
    Other,
}

pub struct Neighbours {
    /// A word for each that is found.
    pub found: Words<MOST_NEIGHBOURS>,
    pub kind: KindOperand,
    /// `None` for the declared ones.
    pub offsets: Option<Offsets>,
}

pub struct Ray {
    pub to: CellReg,
    pub counter: Counter,
    pub from: CellReg,
    pub direction: CellReg,
    pub through: Option<KindOperand>,
    pub limit: Option<Word>,
}

/// The registers of a query's names, or of a call's arguments.
#[derive(Clone, Default)]
pub struct Row {
    pub words: Vec<Word>,
    pub objects: Vec<Object>,
}

pub struct Watch {
    pub scratch: ScratchReg,
    pub state: LoopState,
    pub homes: Vec<(SlotId, Reg)>,
    /// For a loop with no count, to which a cycle is an error: its place, and if it is `until stable`.
    pub open_ended: Option<(Span, bool)>,
}

/// A name whose writes a look-ahead may have to undo.
#[derive(Clone, Copy)]
pub struct Journalled {
    pub home: Object,
    /// One more than the notes since the innermost checkpoint, or 0 while no write needs a note.
    pub notes: Word,
}

/// An assignment to a part of such a name.
pub struct Write {
    pub name: Journalled,
    pub path: Vec<Access>,
    pub indices: Vec<Reg>,
    /// Whether it only adds to the end of a list.
    pub appends: bool,
}

/// An assignment of a word or a cell to a part of a name. A step is an index or the position of a field.
pub struct Store {
    pub name: Object,
    /// The steps before the last are the first `depth` of these.
    pub outer: [Word; 2],
    pub depth: usize,
    /// This and `value` are each a row and a column. A single word is given twice.
    pub last: [Word; 2],
    pub operator: Option<Arithmetic>,
    pub value: [Word; 2],
}

pub struct State {
    /// A list or a grid is here as its number.
    pub words: Vec<Word>,
    pub objects: Vec<(Word, Object)>,
    pub cost: Word,
}

/// One name of a search's state.
#[derive(Clone, Copy)]
pub struct StateName {
    pub search: ScratchReg,
    pub home: Reg,
    /// Which word of a state it starts at.
    pub offset: usize,
}

pub struct Offer {
    pub search: ScratchReg,
    pub state: Vec<Word>,
    pub step: Word,
    pub is_start: bool,
}

impl KindOperand {
    pub fn of(kind: Kind) -> Self {
        match kind.interval() {
            Some(interval) => Self::Interval(interval, kind),
            None => Self::Constant(kind),
        }
    }
}

impl Offsets {
    pub fn new(cells: &[Cell]) -> Option<Self> {
        let fits = cells.len() <= MOST_NEIGHBOURS && !cells.contains(&Cell::ZERO);
        let pattern = match cells {
            _ if cells == Cell::ORTHOGONAL => Pattern::Orthogonal,
            _ if cells == Cell::DIAGONAL => Pattern::Diagonal,
            _ if cells == Cell::SURROUNDING => Pattern::Surrounding,
            _ => Pattern::Other,
        };
        fits.then(|| Self { cells: cells.to_vec(), pattern })
    }
}

impl Row {
    pub fn of(names: &[Reg]) -> Self {
        let objects = names
            .iter()
            .filter_map(|name| if let Reg::Object(at) = name { Some(*at) } else { None });
        Self {
            words: names.iter().flat_map(|name| name.words()).collect(),
            objects: objects.collect(),
        }
    }
}

/// See `runtime/value/pieces/sweep.rs`.
#[derive(Clone)]
pub struct Sweep {
    pub epoch: Words<2>,
    pub holders: Vec<(Holder, Type)>,
}

#[derive(Clone, Copy)]
pub enum Holder {
    Name(Reg),
    States(StateName),
}

/// What a checkpoint is of, names aside.
#[derive(Clone, Copy, PartialEq)]
pub struct Changing {
    pub board: bool,
    pub pieces: bool,
}

/// What an assignment starts from.
#[derive(Clone, Copy)]
pub enum Target {
    Name(Reg),
    /// One piece or a list.
    Pieces(Reg),
    Board,
}

pub enum Failure {
    EmptyList(Builtin),
    NotOne { length: Word },
    Negative { number: Word, what: &'static str },
    SumOverflow,
    NoCandidate { query: Span, in_loop: bool },
}

pub struct BuiltinCall {
    pub to: Reg,
    pub builtin: Builtin,
    pub arguments: Vec<Option<Reg>>,
    pub types: Vec<Type>,
    pub via: Option<FunctionId>,
    /// As for a [`Call`] of `via`.
    pub live: Option<Live>,
    pub kernel: Option<KernelCall>,
}
