//! Why reading stopped, before it is put into words.

use crate::diagnostic::{Diagnostic, Fault};
use crate::input::allowed::Allowed;
use crate::ir::{Domain, Field};
use crate::source::Span;
use crate::value::Value;

pub enum Trouble<'a> {
    Value(BadValue<'a>),
    /// It needs no more explaining.
    Fault(Fault),
}

pub struct BadValue<'a> {
    pub field: &'a Field,
    pub domain: &'a Domain,
    pub cause: Cause,
    pub span: Span,
    /// Where the value belongs, innermost first.
    pub path: Vec<Step<'a>>,
}

pub enum Cause {
    /// The input has ended.
    Missing,
    Unreadable,
    Refused(Value, Allowed),
    /// With the place where it first stood.
    Repeated(Value, Span),
}

/// Places count from 0. `of` is the length, where the declaration gives one.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    Element { index: usize, of: Option<usize> },
    Cell { row: usize, col: usize, of: Option<(usize, usize)> },
    Record { field: &'a Field, index: usize, of: Option<usize> },
}

impl<'a> Trouble<'a> {
    #[cold]
    pub fn new(field: &'a Field, domain: &'a Domain, cause: Cause, span: Span) -> Box<Self> {
        Box::new(Self::Value(BadValue { field, domain, cause, span, path: Vec::new() }))
    }

    #[cold]
    pub fn within(mut self: Box<Self>, step: Step<'a>) -> Box<Self> {
        if let Self::Value(bad) = &mut *self {
            bad.path.push(step);
        }
        self
    }
}

impl From<Fault> for Box<Trouble<'_>> {
    #[cold]
    fn from(fault: Fault) -> Self {
        Box::new(Trouble::Fault(fault))
    }
}

impl From<Diagnostic> for Box<Trouble<'_>> {
    fn from(diagnostic: Diagnostic) -> Self {
        Fault::from(diagnostic).into()
    }
}
