//! A checked rule file: typed, with names resolved to slots and spans kept.
//!
//! Every name in the file, and in each instance of a `def`, has a slot of its own.

mod effects;
mod expr;
mod holders;
mod input;
mod inspect;
mod judge;
mod statements;

use std::ops::Index;
use std::sync::Arc;

pub use effects::{EffectTable, Effects, SlotSet, State};
pub use expr::{Clause, ClauseKind, Comprehension, Expr, ExprKind, Key, Query};
pub use input::{Domain, Ending, Field, FieldKind, Input, Range, Size, TemplatePart};
pub use judge::{Cases, Entry, Measure};
pub use statements::{declared_in, each_statement};

use crate::runtime::operator::Arithmetic;
pub use crate::runtime::value::LayerId;
use crate::runtime::value::{RecordType, Type};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExprId(pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    pub layers: Vec<Layer>,
    /// With `cases`, the body runs once for each case of the input.
    pub cases: Option<Cases>,
    /// With `call`, the one `print` that a run reaches gives the function's result.
    pub call: Option<Entry>,
    /// The `generate` block, below the statements that stand above it.
    pub generator: Option<Arc<Program>>,
}

/// What `pieces NAME = …` declares.
#[derive(Clone, Debug)]
pub struct Layer {
    pub name: String,
    /// The [`Type::Piece`] of its pieces.
    pub piece: Type,
    /// The name where it is declared.
    pub span: Span,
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
    /// A layer and the list of records that it starts with.
    Pieces(LayerId, ExprId),
    Let(SlotId, ExprId),
    /// With an operator, the types say what it means, as in [`ExprKind::Arithmetic`].
    Assign {
        place: Place,
        operator: Option<Arithmetic>,
        value: ExprId,
    },
    /// An assignment whose place goes through a piece. It is cut at the last piece on the way:
    /// `owner` gives that piece, or a list of pieces, and `path` starts with one of its fields.
    /// For a list the field is all of the path, and `each` is as in [`Access::Indices`].
    AssignPieces {
        owner: ExprId,
        path: Vec<Access>,
        each: bool,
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
    /// `if pick`. An `else if` before or after it is an `if` inside the `else`. `head` runs from
    /// `pick` to the end of the query.
    IfPick {
        query: Query,
        head: Span,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    /// The names that `head` declares are the state. It has no keys, and may start with a `With`.
    Search {
        head: Query,
        cost: SlotId,
        body: Vec<Statement>,
    },
    /// Offers a state to the innermost search. Each argument, in the order written, is for one of
    /// that search's state names or for its `cost`.
    Go(Vec<(SlotId, ExprId)>),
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
    /// An integer into a list, a cell into a grid, or a key into a map.
    Index(ExprId),
    /// A list of indices; it comes last. `each` says that the value is a list with an element for
    /// each index, rather than one value for all.
    Indices { indices: ExprId, each: bool },
    /// A field of a record or a piece, or the row (0) or column (1) of a cell.
    Field(usize),
}

impl Layer {
    pub fn record(&self) -> &RecordType {
        self.piece.record().expect("a piece has fields")
    }

    /// The position of the field `at`.
    pub fn at(&self) -> usize {
        // A layer that starts empty and is never added to has no fields, and no piece to ask.
        self.record().position("at").unwrap_or(0)
    }
}

impl Access {
    pub fn index(&self) -> Option<ExprId> {
        match *self {
            Self::Index(index) | Self::Indices { indices: index, .. } => Some(index),
            Self::Field(_) => None,
        }
    }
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

/// Each root and then all that is inside it, in order. It needs no stack, however deep they are.
pub fn depth_first<T: Copy>(
    mut roots: Vec<T>,
    parts: impl Fn(T) -> Vec<T>,
) -> impl Iterator<Item = T> {
    roots.reverse();
    std::iter::from_fn(move || {
        let next = roots.pop()?;
        roots.extend(parts(next).into_iter().rev());
        Some(next)
    })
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

impl Index<LayerId> for Program {
    type Output = Layer;

    fn index(&self, id: LayerId) -> &Layer {
        &self.layers[id.0]
    }
}
