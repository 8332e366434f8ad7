//! Expressions and queries.

use super::{ExprId, FunctionId, LayerId, SlotId};
use crate::runtime::builtins::Builtin;
use crate::runtime::operator::{Arithmetic, Comparison, Order};
use crate::runtime::value::{Cell, Type};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// An integer, a truth value or a character.
    Word(i64),
    Text(String),
    /// A built-in constant such as `up`.
    Offset(Cell),
    /// A built-in constant such as `orthogonal`.
    Offsets(&'static [Cell]),
    Slot(SlotId),
    Cell(ExprId, ExprId),
    List(Vec<ExprId>),
    /// Each field that is written, in that order, with its position in the type of the result. The
    /// others are those of the same name in `base`, a record or a piece, which is worked out first.
    Record {
        base: Option<ExprId>,
        fields: Vec<(usize, ExprId)>,
    },
    /// A layer's name as a value: the list of its pieces.
    Pieces(LayerId),
    /// `NAME[cell]`.
    PiecesAt(LayerId, ExprId),
    /// The layer itself, of [`Type::Layer`]: as a kind (inside `AllBut` too), on the right of
    /// `piece in NAME`, and as the first argument of `add`.
    Layer(LayerId),
    /// `path(NAME)`, of a state name of the innermost search. `cost` is a slot.
    Path(SlotId),
    Range(ExprId, ExprId),
    Comprehension(Comprehension),
    /// Of an integer or a cell.
    Negate(ExprId),
    Not(ExprId),
    /// `not K` as a kind.
    AllBut(ExprId),
    /// On integers; cell ± cell; cell * integer, either way round; list ± list; cells ± cell.
    Arithmetic(Arithmetic, ExprId, ExprId),
    Compare(Comparison, ExprId, ExprId),
    And(ExprId, ExprId),
    Or(ExprId, ExprId),
    /// An element in a list, a cell in a grid, or a piece in a layer. `not in` is `Not` of this.
    In(ExprId, ExprId),
    /// A cell and a kind. `is not` is `Not` of this.
    Is(ExprId, ExprId),
    If(ExprId, ExprId, ExprId),
    After {
        value: ExprId,
        action: ExprId,
    },
    /// A list or a grid, and one index or a list of them; or a map and one key.
    Index(ExprId, ExprId),
    /// A field of a record or a piece; the row (0) or column (1) of a cell; the rows (0) or columns
    /// (1) of a grid; or, of a list of records, pieces or cells, the list of that field.
    Field(ExprId, usize),
    Call(FunctionId, Vec<ExprId>),
    /// An entry for each parameter of the built-in, in order, and then those that a
    /// [`crate::runtime::builtins::Passing::Rest`] parameter takes beyond its first. The entry for `via:` is
    /// `None`. `max(a, b)` is `max([a, b])`.
    Builtin {
        builtin: Builtin,
        arguments: Vec<Option<ExprId>>,
        via: Option<FunctionId>,
    },
}

#[derive(Clone, Debug)]
pub struct Comprehension {
    pub element: ExprId,
    pub query: Query,
    /// In `[ ]` it is always worked out in full; bare, `any`, `all` and `first` may stop early.
    pub bracketed: bool,
}

#[derive(Clone, Debug)]
pub struct Query {
    /// The first is a source.
    pub clauses: Vec<Clause>,
    pub keys: Vec<Key>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Clause {
    pub kind: ClauseKind,
    pub value: ExprId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    Source(SlotId),
    Where,
    With(SlotId),
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub order: Order,
    pub value: ExprId,
    /// From `highest` or `lowest` on.
    pub span: Span,
}

impl ClauseKind {
    /// The name that it declares.
    pub fn slot(self) -> Option<SlotId> {
        match self {
            Self::Source(slot) | Self::With(slot) => Some(slot),
            Self::Where => None,
        }
    }
}

impl Comprehension {
    /// Whether this built-in, given this list, stops at the element that settles it.
    pub fn may_stop_for(&self, builtin: Builtin) -> bool {
        matches!(builtin, Builtin::Any | Builtin::All | Builtin::First)
            && !self.bracketed
            && self.query.keys.is_empty()
    }
}

impl Query {
    /// The names that run over a list.
    pub fn sources(&self) -> impl Iterator<Item = SlotId> {
        let sources =
            self.clauses.iter().filter(|clause| matches!(clause.kind, ClauseKind::Source(_)));
        sources.filter_map(|clause| clause.kind.slot())
    }

    /// The names that it declares, in order.
    pub fn slots(&self) -> impl Iterator<Item = SlotId> {
        self.clauses.iter().filter_map(|clause| clause.kind.slot())
    }

    /// The expressions of its clauses and keys, in order.
    pub fn exprs(&self) -> impl Iterator<Item = ExprId> {
        let clauses = self.clauses.iter().map(|clause| clause.value);
        clauses.chain(self.keys.iter().map(|key| key.value))
    }
}

impl ExprKind {
    /// Whether it calls a `def` or looks ahead, and so does more than its parts show.
    pub fn runs_statements(&self) -> bool {
        self.callee().is_some() || matches!(self, Self::After { .. })
    }

    /// The `def` that it calls, or names as a `via:`.
    pub fn callee(&self) -> Option<FunctionId> {
        use ExprKind::*;
        match *self {
            Call(callee, _) => Some(callee),
            Builtin { via, .. } => via,
            After { .. } | Record { .. } | Comprehension(_) => None,
            Word(_) | Text(_) | Offset(_) | Offsets(_) | Slot(_) | Cell(..) | List(_)
            | Pieces(_) | PiecesAt(..) | Layer(_) | Path(_) | Range(..) | Negate(_) | Not(_)
            | AllBut(_) | Arithmetic(..) | Compare(..) | And(..) | Or(..) | In(..) | Is(..)
            | If(..) | Index(..) | Field(..) => None,
        }
    }

    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<ExprId> {
        use ExprKind::*;
        match self {
            Word(_) | Text(_) | Offset(_) | Offsets(_) | Slot(_) | Pieces(_) | Layer(_)
            | Path(_) => Vec::new(),
            Record { base, fields } => {
                base.iter().copied().chain(fields.iter().map(|&(_, value)| value)).collect()
            }
            PiecesAt(_, a) | Negate(a) | Not(a) | AllBut(a) | Field(a, _) => vec![*a],
            Cell(a, b)
            | Range(a, b)
            | Arithmetic(_, a, b)
            | Compare(_, a, b)
            | And(a, b)
            | Or(a, b)
            | In(a, b)
            | Is(a, b)
            | Index(a, b) => vec![*a, *b],
            After { action, value } => vec![*action, *value],
            If(a, b, c) => vec![*a, *b, *c],
            List(items) | Call(_, items) => items.clone(),
            Comprehension(list) => list.query.exprs().chain([list.element]).collect(),
            Builtin { arguments, .. } => arguments.iter().flatten().copied().collect(),
        }
    }
}
