//! A checked rule file: typed, with names resolved to slots and spans kept.
//!
//! Every name in the file, and in each instance of a `def`, has a slot of its own, so there are no
//! frames: a `def` that calls itself saves its slots round the call.

mod effects;
mod expr;
mod input;

use std::ops::Index;

pub use effects::{Assignments, SlotSet, declared_in, each_statement};
pub use expr::{Clause, ClauseKind, Comprehension, Expr, ExprKind, Key, Query};
pub use input::{Domain, Field, FieldKind, Input, Length, Range};

use crate::operator::Arithmetic;
use crate::source::Span;
use crate::value::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExprId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SlotId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(pub usize);

/// The slot of `board`.
pub const BOARD: SlotId = SlotId(0);

#[derive(Clone, Debug)]
pub struct Program {
    pub body: Vec<Statement>,
    pub exprs: Vec<Expr>,
    pub slots: Vec<Slot>,
    pub functions: Vec<Function>,
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub name: String,
    pub ty: Type,
    /// The name where it is declared.
    pub span: Span,
}

/// A `def`, for one list of argument types.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<SlotId>,
    /// Every slot that it declares: parameters, `let` names and the names of its queries.
    pub locals: Vec<SlotId>,
    /// `def f() = E` is `return E`, or `Do(E)` where `E` gives nothing.
    pub body: Vec<Statement>,
    pub result: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Input(Input),
    Kinds(Vec<(SlotId, ExprId)>),
    Adjacency {
        offsets: ExprId,
        wrapping: bool,
    },
    Gravity {
        direction: ExprId,
        anchors: Option<ExprId>,
        limit: Option<ExprId>,
    },
    Let(SlotId, ExprId),
    /// With an operator, the types say what it means, as in [`ExprKind::Arithmetic`].
    Assign {
        place: Place,
        operator: Option<Arithmetic>,
        value: ExprId,
    },
    If {
        arms: Vec<(ExprId, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
    For {
        query: Query,
        body: Vec<Statement>,
    },
    Pick {
        query: Query,
        otherwise: Option<Vec<Statement>>,
    },
    Loop {
        kind: LoopKind,
        body: Vec<Statement>,
    },
    Break,
    Continue,
    Return(Option<ExprId>),
    /// A call of an action.
    Do(ExprId),
}

#[derive(Clone, Copy, Debug)]
pub enum LoopKind {
    Forever,
    Times(ExprId),
    UntilStable,
    While(ExprId),
}

#[derive(Clone, Debug)]
pub struct Place {
    pub slot: SlotId,
    pub path: Vec<Access>,
}

#[derive(Clone, Copy, Debug)]
pub enum Access {
    /// An integer into a list, or a cell into a grid.
    Index(ExprId),
    /// A list of indices; it comes last. `each` says that the value is a list with an element for
    /// each index, rather than one value for all.
    Indices { indices: ExprId, each: bool },
    /// A field of a record, or the row (0) or column (1) of a cell.
    Field(usize),
}

impl Program {
    pub fn input(&self) -> Option<&Input> {
        self.body.iter().find_map(|statement| match &statement.kind {
            StatementKind::Input(input) => Some(input),
            _ => None,
        })
    }

    pub fn kinds(&self) -> &[(SlotId, ExprId)] {
        let declared = self.body.iter().find_map(|statement| match &statement.kind {
            StatementKind::Kinds(kinds) => Some(&kinds[..]),
            _ => None,
        });
        declared.unwrap_or_default()
    }
}

impl Index<ExprId> for Program {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id.0]
    }
}

impl Index<SlotId> for Program {
    type Output = Slot;

    fn index(&self, id: SlotId) -> &Slot {
        &self.slots[id.0]
    }
}

impl Index<FunctionId> for Program {
    type Output = Function;

    fn index(&self, id: FunctionId) -> &Function {
        &self.functions[id.0]
    }
}
