//! The values that a field allows, once its range has been worked out.

use crate::diagnostic::Fault;
use crate::ir::{Domain, ExprId, Range};
use crate::value::{Cell, List, Type, Value, short_literal};

#[derive(Clone, Debug)]
pub struct Allowed {
    pub range: Extent,
    /// One value or a list.
    pub except: Option<Value>,
}

/// A field's range, before `except`.
#[derive(Clone, Debug)]
pub enum Extent {
    Values(List),
    /// From the top left corner to the bottom right.
    Rectangle(Cell, Cell),
}

impl Allowed {
    pub fn of(
        domain: &Domain,
        mut evaluate: impl FnMut(ExprId) -> Result<Value, Fault>,
    ) -> Result<Self, Fault> {
        let range = match domain.range {
            Range::Values(values) => Extent::Values(evaluate(values)?.into_list()),
            Range::Rectangle(from, to) => {
                Extent::Rectangle(evaluate(from)?.cell(), evaluate(to)?.cell())
            }
        };
        Ok(Self { range, except: domain.except.map(evaluate).transpose()? })
    }

    #[inline]
    pub fn contains(&self, value: &Value) -> bool {
        match value {
            Value::Word(word) => self.contains_word(*word),
            _ => self.range.contains(value) && !self.excepts(value),
        }
    }

    #[inline]
    pub fn contains_word(&self, word: i64) -> bool {
        matches!(&self.range, Extent::Values(values) if values.contains_word(word))
            && !self.except.as_ref().is_some_and(|except| except.covers(word))
    }

    /// Whether `except` takes this value out.
    pub fn excepts(&self, value: &Value) -> bool {
        match &self.except {
            Some(Value::List(values)) => values.contains(value),
            except => except.as_ref() == Some(value),
        }
    }

    /// The first value and the length of a range such as `1..n`.
    pub fn interval(&self) -> Option<(i64, usize)> {
        match self.range {
            Extent::Values(List::Range { first, len }) => Some((first, len)),
            _ => None,
        }
    }
}

impl Extent {
    pub fn contains(&self, value: &Value) -> bool {
        match self {
            Self::Values(values) => values.contains(value),
            Self::Rectangle(from, to) => {
                let Cell { row, col } = value.cell();
                (from.row..=to.row).contains(&row) && (from.col..=to.col).contains(&col)
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Values(values) => values.is_empty(),
            Self::Rectangle(from, to) => to.row < from.row || to.col < from.col,
        }
    }

    /// As a rule file would write it.
    pub fn literal(&self, element: &Type) -> String {
        match self {
            Self::Values(values) => {
                short_literal(&Value::List(values.clone()), &Type::list_of(element.clone()))
            }
            Self::Rectangle(from, to) => format!("{from}..{to}"),
        }
    }
}
