//! What the keys of a good group demand of any group that is to match it: so many cells, a wild
//! cell, a cell in one part of the board.

use super::bands::Band;
use super::search::GroupSearch;
use crate::kernels::{Bounds, Formula, Measure};
use crate::runtime::operator::Order;

/// The largest size that the masks of seeds can tell from smaller ones.
const LARGEST_SIEVE: i64 = 5;

/// What a group of one code must be like to match some ranks.
#[derive(Clone, Copy, PartialEq)]
pub struct Demands {
    pub least: i64,
    pub at_most_two: bool,
    /// A filter that one of its cells must pass.
    pub touches: Option<usize>,
    pub band: Option<Band>,
}

impl Demands {
    const TOO_HIGH: Self =
        Self { least: LARGEST_SIEVE + 1, at_most_two: false, touches: None, band: None };

    pub fn can_be_met(self) -> bool {
        self.least <= LARGEST_SIEVE
    }

    /// Whether every group that meets these meets the others too.
    pub fn include(self, other: Self) -> bool {
        !self.can_be_met()
            || self.least >= other.least
                && self.at_most_two >= other.at_most_two
                && other.touches.is_none_or(|_| self.touches == other.touches)
    }

    /// The next guess, when this one has found only a group that demands `met`.
    pub fn lowered_towards(self, met: Self) -> Self {
        let least = if self.can_be_met() { self.least - 1 } else { 0 };
        Self { least: met.least.max(least), ..met }
    }
}

/// Trims from both ends of some sizes those that are ruled out, as far as the sieves can use that.
pub fn sizes_left((least, most): Bounds, ruled_out: impl Fn(Bounds) -> bool) -> Option<Bounds> {
    if ruled_out((least, most)) {
        return None;
    }
    let small = |least: i64| least..most.min(LARGEST_SIEVE);
    let least = least + small(least).take_while(|&size| ruled_out((size, size))).count() as i64;
    let too_large = small(least).rev().take_while(|&size| ruled_out((size + 1, most)));
    Some((least, too_large.last().unwrap_or(most)))
}

impl GroupSearch<'_> {
    /// Goes through the keys for as long as no group of a code can do better than `ranks` on them.
    pub fn demands(&self, code: usize, ranks: &[i64]) -> Demands {
        let (mut sizes, mut touches, mut unless, mut band) = (self.sizes, None, None, None);
        for (at, (key, &rank)) in self.ranking.keys[..self.safe_keys].iter().zip(ranks).enumerate()
        {
            band = (Some(at) == self.positional_key).then_some(Band { rank, unless });
            if band.is_some() || unless.is_some() {
                break;
            }
            let best = |sizes| self.setting.best_rank(key, self.setting.class(1 << code, sizes));
            let Some(left) = sizes_left(sizes, |sizes| best(sizes) > rank) else {
                return Demands::TOO_HIGH;
            };
            sizes = left;
            let unbeatable = best(sizes) >= rank;
            if let (Order::Highest, Formula::Measure(Measure::Count(among))) = *key
                && self.setting.filters[among] >> code & 1 == 0
            {
                if Order::Highest.best_first(rank) > 0 {
                    touches = Some(among);
                } else if !unbeatable && touches.is_none() {
                    unless = Some(among);
                }
            }
            if !unbeatable && unless.is_none() {
                break;
            }
        }
        Demands { least: sizes.0, at_most_two: sizes.1 <= 2, touches, band }
    }
}
