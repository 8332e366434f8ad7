//! What each name in a file means, for editors.

use crate::builtins::{Builtin, Constant};
use crate::source::Span;

#[derive(Debug, Default)]
pub struct Symbols {
    pub declarations: Vec<Declaration>,
    /// In source order.
    pub uses: Vec<Use>,
}

#[derive(Debug)]
pub struct Declaration {
    pub name: String,
    pub role: Role,
    /// The name where it is declared. It is empty for a `board` that no input field fills.
    pub span: Span,
    /// The text in which the name can be used.
    pub scope: Span,
    /// Its type, such as `a list of cells`, or a `def`'s signature. It is empty if not known.
    pub description: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Board,
    /// A field of `input`, or of a record in it.
    Field,
    Kind,
    Let,
    Parameter,
    /// A source or a `with` of a query.
    Query,
    Def,
}

#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub span: Span,
    pub target: Target,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// An index into [`Symbols::declarations`].
    Declaration(usize),
    Builtin(Builtin),
    Constant(&'static Constant),
}
