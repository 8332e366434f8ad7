//! Cells, which are also offsets.

use std::fmt;

/// From `(1, 1)` at the top left. The derived order is reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: i64,
    pub col: i64,
}

impl Cell {
    pub const ZERO: Self = Self::new(0, 0);
    pub const UP: Self = Self::new(-1, 0);
    pub const DOWN: Self = Self::new(1, 0);
    pub const LEFT: Self = Self::new(0, -1);
    pub const RIGHT: Self = Self::new(0, 1);

    pub const ORTHOGONAL: [Self; 4] = [Self::UP, Self::LEFT, Self::RIGHT, Self::DOWN];
    pub const DIAGONAL: [Self; 4] =
        [Self::new(-1, -1), Self::new(-1, 1), Self::new(1, -1), Self::new(1, 1)];
    pub const SURROUNDING: [Self; 8] = {
        let ([up, left, right, down], [a, b, c, d]) = (Self::ORTHOGONAL, Self::DIAGONAL);
        [a, up, b, left, right, c, down, d]
    };

    pub const COMPASS: [Self; 8] = {
        let [up_left, up_right, down_left, down_right] = Self::DIAGONAL;
        [Self::UP, up_right, Self::RIGHT, down_right, Self::DOWN, down_left, Self::LEFT, up_left]
    };

    pub const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }

    /// Reads a cell a word at a time. The compiler would read both at once, and a processor cannot serve
    /// such a read from two writes that it has only just made. It waits, for as long as three instructions take.
    #[allow(unsafe_code)]
    pub fn read(row: &i64, col: &i64) -> Self {
        // SAFETY: a reference may be read.
        unsafe { Self::new(std::ptr::read_volatile(row), std::ptr::read_volatile(col)) }
    }

    pub fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self::new(self.row.checked_add(other.row)?, self.col.checked_add(other.col)?))
    }

    pub fn checked_sub(self, other: Self) -> Option<Self> {
        Some(Self::new(self.row.checked_sub(other.row)?, self.col.checked_sub(other.col)?))
    }

    pub fn checked_mul(self, factor: i64) -> Option<Self> {
        Some(Self::new(self.row.checked_mul(factor)?, self.col.checked_mul(factor)?))
    }

    /// This offset after clockwise quarter turns.
    pub fn turned(self, quarter_turns: i64) -> Option<Self> {
        Some(match quarter_turns.rem_euclid(4) {
            0 => self,
            1 => Self::new(self.col, self.row.checked_neg()?),
            2 => self.checked_mul(-1)?,
            _ => Self::new(self.col.checked_neg()?, self.row),
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}
