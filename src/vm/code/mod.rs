//! Bytecode: what the IR is lowered to.
//!
//! Instructions are typed and name their registers, as machine code does. A loop is tested at its
//! end, by an instruction that also gives the next element: `for x in 1..n { total += x }` is
//!
//! ```text
//!       StartRange  state, one, n   -> next
//! body: Add         total, total, x
//! next: NextInteger x, state        -> body
//! ```

mod operands;

use std::rc::Rc;

pub use super::general::General;
pub use super::op::Op;
pub use operands::{
    BuiltinCall, Call, Changing, Failure, Holder, Journalled, KindOperand, MOST_NEIGHBOURS,
    MOST_SHIFTED, Neighbours, Offer, Offsets, Pattern, Ray, Row, State, StateName, Store, Sweep,
    Target, Watch, Write,
};

use super::registers::{CellReg, Layout, Object, Reg, ScratchReg, Word, Words};
use super::threaded::Threaded;
use crate::ir::{ExprId, FunctionId, SlotId};
use crate::source::Span;

#[derive(Default)]
pub struct Code {
    /// While they are being made. Then they become `threaded`.
    pub instructions: Vec<Instruction>,
    pub threaded: Threaded,
    /// For each instruction, what to say if it fails.
    pub sites: Vec<Site>,
    pub contexts: Vec<Context>,
    /// Each name as it was given a register, in the order of the code. The latest one counts.
    pub bindings: Vec<(SlotId, Reg)>,
    pub layout: Layout,
    /// By [`FunctionId`], for the `def`s that are called and not inlined.
    pub functions: Vec<Option<Function>>,
    /// By [`FunctionId`]: where each `def` leaves its result. No call keeps these.
    pub results: Vec<Reg>,
    pub kernel_sites: usize,
}

pub struct Instruction {
    pub op: Op,
    /// Where it jumps to, if it does.
    pub target: u32,
}

#[derive(Default)]
pub struct Function {
    pub entry: u32,
    pub parameters: Row,
}

/// The registers of a running loop. Every loop has the first two, and each sort has its own use for
/// the other two.
pub type Counter = Words<4>;

impl Counter {
    /// The passes that have started.
    pub fn done(self) -> Word {
        self.word(0)
    }

    /// The passes in all, or 0 if that is not known.
    pub fn total(self) -> Word {
        self.word(1)
    }

    /// Over a range: its first integer.
    pub fn first(self) -> Word {
        self.word(2)
    }

    /// Over a ray: its direction.
    pub fn step(self) -> CellReg {
        self.pair(2)
    }

    /// Over an area: its first and last columns.
    pub fn columns(self) -> Words<2> {
        self.pair(2)
    }

    /// Of `repeat` or `while`: the pass after which to look for a cycle.
    pub fn next_look(self) -> Word {
        self.word(2)
    }

    /// Of `repeat` or `while`: the work of the run at its first look, or 0 before that.
    pub fn work_at_start(self) -> Word {
        self.word(3)
    }
}

#[derive(Clone)]
pub struct Site {
    pub blame: Blame,
    pub context: Option<u32>,
    /// How many of [`Code::bindings`] there were.
    pub bindings: u32,
}

/// What a fault points at.
#[derive(Clone)]
pub enum Blame {
    Expr(ExprId),
    /// A statement, and the expressions whose names to show.
    Statement(Rc<(Span, Vec<ExprId>)>),
    /// The loop or the call that the instruction is in.
    Context,
}

/// Something that instructions are in, which a fault passes on its way out.
pub struct Context {
    pub kind: ContextKind,
    pub span: Span,
    pub outer: Option<u32>,
    pub bindings: u32,
}

pub enum ContextKind {
    Loop {
        counter: Counter,
        names: Vec<SlotId>,
    },
    Search {
        search: ScratchReg,
        names: Vec<SlotId>,
    },
    Inlined(FunctionId),
    /// Work for a kernel, which declines if this fails. The run goes on at this instruction.
    Trial {
        handler: u32,
    },
}

impl Op {
    /// Whether it goes on at its target, which is the next instruction unless it is given one. A jump that follows it then costs nothing.
    pub fn always_jumps(&self) -> bool {
        matches!(
            self,
            Self::StartRange { .. }
                | Self::StartList { .. }
                | Self::StartArea { .. }
                | Self::StartNeighbours { .. }
                | Self::StartRay(_)
                | Self::StartRows { .. }
                | Self::Offer(_)
        )
    }

    pub fn push_row(rows: ScratchReg, names: &[Reg]) -> Self {
        let row = Row::of(names);
        match (&row.words[..], &row.objects[..]) {
            (&[word], []) => Self::PushWordRow { rows, word },
            (&[a, b], []) => Self::PushPair { rows, pair: [a, b] },
            _ => Self::PushRow { rows, row: row.into() },
        }
    }

    pub fn next_row(rows: ScratchReg, counter: Counter, names: &[Reg]) -> Self {
        let row = Row::of(names);
        match (&row.words[..], &row.objects[..]) {
            (&[to], []) => Self::NextWordRow { rows, counter, to },
            (&[a, b], []) => Self::NextPair { rows, counter, pair: [a, b] },
            ([], &[to]) => Self::NextObjectRow { rows, counter, to },
            _ => Self::NextRow { rows, counter, row: row.into() },
        }
    }

    pub fn push(list: Object, item: Reg) -> Self {
        match item {
            Reg::Word(item) => Self::PushWord { list, item },
            Reg::Cell(item) => Self::PushCell { list, item },
            Reg::Object(item) => Self::PushObject { list, item },
        }
    }
}
