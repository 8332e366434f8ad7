//! The operators and key directions, which the syntax tree and the IR share.

use crate::diagnostic::Fault;
use crate::runtime::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

impl Arithmetic {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Power => "^",
        }
    }

    /// What `=`, `+=` or `-=` makes of a word, unless that overflows. It gives up on other operators.
    #[inline(always)]
    pub fn usual_change(operator: Option<Self>, old: i64, operand: i64) -> Option<i64> {
        match operator {
            None => Some(operand),
            Some(Self::Add) => old.checked_add(operand),
            Some(Self::Subtract) => old.checked_sub(operand),
            Some(_) => None,
        }
    }

    /// `None` on overflow, division by zero or a negative exponent.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        let rounds_up = |remainder: i64| remainder != 0 && (remainder < 0) != (b < 0);
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            // A division of 32 bits is the quicker, and by a positive number it needs no branch for the signs.
            Self::Divide | Self::Remainder
                if let (Ok(a), Ok(b @ 1..)) = (i32::try_from(a), i32::try_from(b)) =>
            {
                let below = (a % b) >> 31;
                Some(if self == Self::Divide { a / b + below } else { a % b + (b & below) }.into())
            }
            Self::Divide => Some(a.checked_div(b)? - i64::from(rounds_up(a % b))),
            Self::Remainder if b == 0 => None,
            Self::Remainder => {
                let remainder = a.wrapping_rem(b);
                Some(if rounds_up(remainder) { remainder + b } else { remainder })
            }
            Self::Power if b < 0 => None,
            // From 64 on only 0, 1 and -1 survive, and only the exponent's parity matters to them.
            Self::Power => a.checked_pow(if b < 64 { b } else { 64 + b % 2 } as u32),
        }
    }
}

/// 2^64 over a divisor, rounded up. To multiply by it is quicker than to divide.
pub fn reciprocal(divisor: i64) -> Option<i64> {
    (2..1 << 32).contains(&divisor).then(|| (u64::MAX / divisor as u64 + 1) as i64)
}

/// It is exact for a dividend of 32 bits, and gives up on others.
#[inline(always)]
pub fn quotient(dividend: i64, reciprocal: i64) -> Option<i64> {
    let product = u128::from(u32::try_from(dividend).ok()?) * u128::from(reciprocal as u64);
    Some((product >> 64) as i64)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }

    /// The comparison that holds where this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
        }
    }

    #[inline(always)]
    pub fn holds<T: Ord>(self, a: T, b: T) -> bool {
        match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
            Self::Greater => a > b,
            Self::GreaterOrEqual => a >= b,
        }
    }
}

/// Which end of a key wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Highest,
    Lowest,
}

impl Order {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Highest => "highest",
            Self::Lowest => "lowest",
        }
    }

    pub fn reversed(self) -> Self {
        match self {
            Self::Highest => Self::Lowest,
            Self::Lowest => Self::Highest,
        }
    }

    /// The winner is the lesser.
    #[inline]
    pub fn compare(self, a: &Value, b: &Value) -> Result<std::cmp::Ordering, Fault> {
        match self {
            Self::Highest => b.compare(a),
            Self::Lowest => a.compare(b),
        }
    }

    /// A word turned so that the winner is always the least.
    pub fn best_first(self, word: i64) -> i64 {
        match self {
            Self::Highest => !word,
            Self::Lowest => word,
        }
    }
}
