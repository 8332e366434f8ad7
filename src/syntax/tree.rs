//! A rule file as it was written. Spans are tight: they take in no white space or comment.

use crate::runtime::operator::{Arithmetic, Comparison, Order};
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct File {
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Name {
    /// In NFC.
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub statements: Vec<Statement>,
    /// With its braces; for the bare statement after a `pick`'s `else`, that statement.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

/// Declarations parse anywhere; the checker refuses those below the top level.
#[derive(Clone, Debug)]
pub enum StatementKind {
    Cases(Cases),
    Input(Vec<Field>),
    Call(Entry),
    Generate(Block),
    Kinds(Vec<(Name, Expr)>),
    Adjacency {
        offsets: Expr,
        wrapping: bool,
    },
    Gravity {
        direction: Expr,
        anchors: Option<Expr>,
        limit: Option<Expr>,
    },
    Def(Def),
    Pieces {
        name: Name,
        value: Expr,
    },
    Let {
        name: Name,
        value: Expr,
    },
    /// `place` is any expression; the checker refuses one that is no place.
    Assign {
        place: Expr,
        operator: Option<Arithmetic>,
        value: Expr,
    },
    /// An arm for the `if` and for each `else if`.
    If {
        arms: Vec<(Condition, Block)>,
        otherwise: Option<Block>,
    },
    For {
        query: Query,
        body: Block,
    },
    Pick {
        query: Query,
        otherwise: Option<Block>,
    },
    Loop {
        kind: LoopKind,
        body: Block,
    },
    /// The head has a source for each `NAME in`, a `With` for each `NAME =`, and then its `where`.
    Search {
        head: Query,
        body: Block,
    },
    Break,
    Continue,
    Return(Option<Expr>),
    /// Any expression; the checker refuses all but a call of an action.
    Expr(Expr),
    /// Text with a fault that is already reported. Uses of the names in it raise no more faults.
    Invalid {
        names: Vec<Name>,
    },
}

#[derive(Clone, Debug)]
pub enum Condition {
    Expr(Expr),
    /// `if pick QUERY`; the span runs from `pick` to the end of the query.
    Pick(Query, Span),
}

#[derive(Clone, Debug)]
pub enum LoopKind {
    Forever,
    Times(Expr),
    UntilStable,
    While(Expr),
}

#[derive(Clone, Debug)]
pub struct Def {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: DefBody,
}

#[derive(Clone, Debug)]
pub enum DefBody {
    Expr(Expr),
    Block(Block),
}

/// `cases 1..50 numbered as "#{case} "`. A bare `cases` has no count.
#[derive(Clone, Debug)]
pub struct Cases {
    pub count: Option<Expr>,
    pub is_numbered: bool,
    pub label: Option<Text>,
}

/// `call solution(board, moves) letters changes board`.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: Name,
    pub arguments: Vec<Name>,
    pub letters: bool,
    pub changes: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub kind: FieldKind,
    /// What stands in the brackets of a list or a grid: up to two integers, or ranges that they lie in.
    /// Of a list, `[4, 4]` is that many lines of that many.
    pub sizes: Vec<Expr>,
    /// `until "0 0"`, which only a list with no length or with a range of lengths has.
    pub marker: Option<Text>,
    /// `as "p={at}"`, which only records have.
    pub template: Option<Text>,
    /// `separated ","`. Only a list or records have one, and not with `until` or `[4, 4]`.
    pub separator: Option<Text>,
    /// Whether a line break stands between it and the field before; true for the first.
    pub starts_line: bool,
    pub span: Span,
}

/// A text literal that says how input is laid out.
#[derive(Clone, Debug)]
pub struct Text {
    /// With its escapes worked out.
    pub value: String,
    /// With its quotes.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum FieldKind {
    Single(Domain),
    List(Domain),
    Grid(Domain),
    Records(Vec<Field>),
}

/// `digits in RANGE except VALUES unique as MEANINGS`.
#[derive(Clone, Debug)]
pub struct Domain {
    pub digits: Option<Span>,
    pub range: Expr,
    pub except: Option<Expr>,
    pub unique: Option<Span>,
    pub meanings: Option<Expr>,
    /// `from 0`, which stands at the end of the field.
    pub from_zero: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Query {
    /// The first is a source.
    pub clauses: Vec<Clause>,
    pub keys: Vec<Key>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub kind: ClauseKind,
    /// With its keyword, but not a source's comma.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ClauseKind {
    Source(Name, Expr),
    Where(Expr),
    With(Name, Expr),
}

impl ClauseKind {
    /// The name that it declares, if any, and its expression.
    pub fn parts(&self) -> (Option<&Name>, &Expr) {
        match self {
            Self::Source(name, value) | Self::With(name, value) => (Some(name), value),
            Self::Where(condition) => (None, condition),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Key {
    pub order: Order,
    pub value: Expr,
    /// From `highest` or `lowest` on.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Negative only for the least integer, whose magnitude is no integer.
    Integer(i64),
    Truth(bool),
    Character(char),
    Text(String),
    Name(Name),
    Brackets(Box<Expr>),
    Cell(Box<Expr>, Box<Expr>),
    List(Vec<Expr>),
    /// `(name: value, …)`, or `(..base, name: value, …)`.
    Record {
        base: Option<Box<Expr>>,
        fields: Vec<(Name, Expr)>,
    },
    Comprehension(Box<Comprehension>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary {
        operator: Operator,
        operator_span: Span,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `action` is any expression; the checker refuses all but a call of an action.
    After {
        value: Box<Expr>,
        action: Box<Expr>,
    },
    Index {
        target: Box<Expr>,
        index: Box<Expr>,
    },
    Field {
        target: Box<Expr>,
        name: Name,
    },
    Call(Call),
    /// Text with a fault that is already reported.
    Invalid,
}

impl ExprKind {
    /// The expressions directly inside it, apart from those of a query.
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Self::Brackets(a) | Self::Negate(a) | Self::Not(a) | Self::Field { target: a, .. } => {
                vec![a]
            }
            Self::Cell(a, b)
            | Self::Binary { left: a, right: b, .. }
            | Self::After { value: a, action: b }
            | Self::Index { target: a, index: b } => vec![a, b],
            Self::If { condition, then, otherwise } => vec![condition, then, otherwise],
            Self::List(items) => items.iter().collect(),
            Self::Call(call) => call.arguments.iter().map(|argument| &argument.value).collect(),
            Self::Record { base, fields } => {
                fields.iter().map(|(_, value)| value).chain(base.as_deref()).collect()
            }
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Arithmetic(Arithmetic),
    Comparison(Comparison),
    And,
    Or,
    In,
    NotIn,
    Is,
    IsNot,
    Range,
}

#[derive(Clone, Debug)]
pub struct Comprehension {
    /// `None` in the short form `x in xs where …`, which gives its first name.
    pub element: Option<Expr>,
    pub query: Query,
    /// Whether it stands in `[ ]`, rather than bare as an argument.
    pub bracketed: bool,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub name: Name,
    /// Among arguments, `, y in ys` after a `where` or `with` parses as the next argument, for it
    /// may be one. The checker joins it to the query where the call makes no sense otherwise.
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub label: Option<Name>,
    pub value: Expr,
}
