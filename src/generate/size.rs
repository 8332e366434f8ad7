//! How large an input is to be, and how large one is.

use std::collections::BTreeMap;

use serde::Serialize;

use super::survey::Role;
use super::{Atom, Block, Dice, Draft, Generator};
use crate::ir::SlotId;

/// Where a range goes on further than this, a size stops here. Sides multiply, so they stop sooner
/// when all are to be large at once.
const LONGEST: i64 = 1_000_000;
const LONGEST_SIDE: i64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Smallest,
    /// Grids have sides of up to about this length, as far as their ranges allow.
    About(usize),
    /// This one at its limit, and the others small.
    Longest(Dimension),
    Largest,
}

/// What is to stand in an input's grids and lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Emptiest,
    /// Empty but for a few cells, so that a search goes over the whole board.
    Sparse,
    Fullest,
    /// Values from the top of their ranges, so that sums are at their largest.
    Highest,
}

/// A number that `input` puts bounds on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dimension(pub SlotId, pub Axis);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Axis {
    /// The integers that the field holds.
    Value,
    /// Of a grid whose size is up to the input; or the length of such a list.
    Rows,
    Cols,
}

/// The least and the most of each dimension.
#[derive(Clone, Debug, Default)]
pub struct Extents(pub BTreeMap<Dimension, (i64, i64)>);

impl Extents {
    pub fn widen(&mut self, dimension: Dimension, (low, high): (i64, i64)) {
        let extent = self.0.entry(dimension).or_insert((low, high));
        *extent = (extent.0.min(low), extent.1.max(high));
    }
}

impl Generator<'_> {
    pub fn extents(&self, draft: &Draft) -> Extents {
        let mut extents = Extents::default();
        let mut note = |slot, axis, at: i64| extents.widen(Dimension(slot, axis), (at, at));
        for Block { slot, rows, cols, atoms, .. } in draft.blocks() {
            note(*slot, Axis::Rows, *rows as i64);
            note(*slot, Axis::Cols, *cols as i64);
            for end in [atoms.iter().min(), atoms.iter().max()] {
                if let Some(&Atom::Integer(number)) = end {
                    note(*slot, Axis::Value, number);
                }
            }
        }
        draft.tables().into_iter().for_each(|it| note(it.slot, Axis::Rows, it.items.len() as i64));
        extents
    }

    /// Whether a dimension is one number for much of the input, as a side or a count of turns is.
    pub fn is_scale(&self, Dimension(slot, axis): Dimension) -> bool {
        axis != Axis::Value || self.survey.roles[slot.0] != Role::Data
    }
}

impl Size {
    /// Any size from tiny to large, the small ones more often.
    pub fn any(dice: &mut Dice) -> Self {
        Self::About(dice.pick(&[2, 3, 4, 5, 5, 6, 7, 8, 10, 12, 16, 20, 30, 50, 100]))
    }

    /// A size to try after `failures` searches have found nothing.
    pub fn after(self, failures: usize, dice: &mut Dice) -> Self {
        match self {
            _ if failures < 3 => self,
            Self::Smallest => Self::About(failures / 2),
            Self::Largest | Self::Longest(_) => Self::About((400 >> (failures - 3).min(7)).max(4)),
            Self::About(side) if failures.is_multiple_of(2) => Self::About(dice.between(1, side)),
            Self::About(side) => {
                Self::About(side + dice.magnitude((failures * failures / 4) as u64) as usize)
            }
        }
    }

    /// For a dimension that has no limit, and so none that a program must cope with.
    pub(super) fn modest(self) -> Self {
        match self {
            Self::Largest | Self::Longest(_) => Self::About(4),
            size => size,
        }
    }

    /// A value from `low` to `high` for a size or a parameter.
    pub(super) fn draw(
        self,
        fill: Option<Fill>,
        (dimension, role): (Dimension, Role),
        (low, high): (i64, i64),
        dice: &mut Dice,
    ) -> i64 {
        let width = high.abs_diff(low);
        // A draw a little past the end is cut back to it, which makes the largest size likelier.
        let past_end = width.saturating_add(width / 4);
        let above_low = |value: i64| u64::try_from(value.saturating_sub(low)).unwrap_or(0);
        let offset = match (self, role) {
            (Self::Smallest, _) => 0,
            (_, Role::Length) if fill == Some(Fill::Emptiest) => 0,
            (Self::Largest, Role::Length) if fill == Some(Fill::Sparse) => dice.position(1, 8),
            (Self::Longest(other), _) if other != dimension => {
                return Self::About(3).draw(fill, (dimension, role), (low, high), dice);
            }
            (Self::Largest, Role::Side) => above_low(LONGEST_SIDE),
            (Self::Largest | Self::Longest(_), Role::Side | Role::Length) => above_low(LONGEST),
            (Self::Largest | Self::Longest(_), _) => width,
            (Self::About(side), Role::Side) => {
                let most = above_low(side as i64).max(side as u64 / 3);
                let least = if dice.one_in(5) { 0 } else { (most * 2 / 3).min(width) };
                dice.position(least, most.min(past_end))
            }
            (Self::About(side), Role::Length) if fill == Some(Fill::Fullest) => {
                above_low((side * side) as i64)
            }
            (Self::About(side), Role::Length) => {
                let most = dice.pick(&[side, 2 * side, side * side]) as u64;
                dice.position(0, most.min(past_end))
            }
            // A parameter may count the passes of a loop, so it is large only on a modest board.
            (Self::About(6..=10), _) if dice.one_in(3) => {
                let anywhere = dice.position(0, width);
                let magnitude = dice.magnitude(width);
                dice.pick(&[width, anywhere, magnitude])
            }
            (Self::About(side), _) => dice.position(0, width.min(2 * side as u64)),
        };
        low.wrapping_add(offset.min(width) as i64)
    }
}
