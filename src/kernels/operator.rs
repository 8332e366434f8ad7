//! The operations on two words that kernels do, and their interval arithmetic.

use crate::runtime::operator::Arithmetic::{self, Divide, Power, Remainder};
use crate::runtime::operator::Comparison;

/// The least and the greatest value that something can have.
pub type Bounds = (i64, i64);

/// The bounds of a value that is within one pair or the other.
pub fn hull(a: Bounds, b: Bounds) -> Bounds {
    (a.0.min(b.0), a.1.max(b.1))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Min,
    Max,
}

impl Operator {
    pub const ADD: Self = Self::Arithmetic(Arithmetic::Add);
    pub const SUBTRACT: Self = Self::Arithmetic(Arithmetic::Subtract);
    pub const MULTIPLY: Self = Self::Arithmetic(Arithmetic::Multiply);

    /// `None` where the bytecode would fail.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Arithmetic(operator) => operator.apply(a, b),
            Self::Compare(comparison) => Some(comparison.holds(a, b).into()),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }

    /// Bounds on the result, if there is sure to be one.
    pub fn bounds(self, a: Bounds, b: Bounds) -> Option<Bounds> {
        match self {
            Self::Compare(comparison) => {
                let signs = [(a.0 < b.1, -1), (a.0 <= b.1 && b.0 <= a.1, 0), (a.1 > b.0, 1)];
                let may_be = |truth: bool| {
                    signs.iter().any(|&(occurs, sign)| occurs && comparison.holds(sign, 0) == truth)
                };
                Some(((!may_be(false)).into(), may_be(true).into()))
            }
            Self::Arithmetic(Divide | Remainder) if b.0 < 1 => None,
            Self::Arithmetic(Remainder) => Some((0, b.1 - 1)),
            Self::Arithmetic(Power) if a.0 < 1 => {
                let largest = Power.apply(a.0.checked_abs()?.max(a.1).max(1), b.1)?;
                (b.0 >= 0).then_some((if a.0 < 0 { -largest } else { 0 }, largest))
            }
            // The others are monotone in each operand, so their extremes are at the corners.
            _ => {
                let at = |a, b| self.apply(a, b).map(|corner| (corner, corner));
                Some(hull(hull(at(a.0, b.0)?, at(a.0, b.1)?), hull(at(a.1, b.0)?, at(a.1, b.1)?)))
            }
        }
    }
}
