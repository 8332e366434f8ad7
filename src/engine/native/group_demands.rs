//! What the keys of a good group demand of any group that is to match it: so many cells, a wild
//! cell, a cell near one edge.

use super::group_contest::Contest;
use super::group_measure::Setting;
use super::{Formula, Measure};
use crate::operator::Order;

/// The largest size that the masks of seeds can tell from smaller ones.
pub const LARGEST_SIEVE: i64 = 5;

/// What a group must be like to match some ranks.
#[derive(Clone, Copy, PartialEq)]
pub struct Demands {
    pub least: i64,
    pub at_most_two: bool,
    /// A filter that one of its cells must pass.
    pub touches: Option<usize>,
    pub band: Option<Band>,
}

/// A group must have a cell whose row or column ranks this well, or one that passes `unless`.
#[derive(Clone, Copy, PartialEq)]
pub struct Band {
    rows: bool,
    order: Order,
    rank: i64,
    unless: Option<usize>,
}

impl Demands {
    pub fn include(self, other: Self) -> bool {
        self.least >= other.least
            && self.at_most_two >= other.at_most_two
            && other.touches.is_none_or(|_| self.touches == other.touches)
    }
}

impl Contest<'_> {
    /// The first key's order, if that key is the value that a group started from.
    pub fn leads_by_value(&self) -> Option<Order> {
        let (order, Formula::Measure(Measure::First { leader, what })) =
            self.keys[..self.safe_keys].first()?
        else {
            return None;
        };
        (**what == Measure::Held && self.setting.filters[leader.among] & self.setting.wild == 0)
            .then_some(*order)
    }

    /// Goes through the keys for as long as no group can do better than `ranks` on them.
    pub fn demands(&self, ranks: &[i64]) -> Demands {
        let mut demands =
            Demands { least: self.least_size, at_most_two: false, touches: None, band: None };
        let (mut unless, settled) = (None, usize::from(self.leads_by_value().is_some()));
        for ((order, key), &rank) in self.keys[..self.safe_keys].iter().zip(ranks).skip(settled) {
            let (Formula::Measure(measure), value) = (key, order.best_first(rank)) else { break };
            let unbeatable = match (order, measure) {
                (_, Measure::First { what, .. })
                    if matches!(**what, Measure::Row | Measure::Col) =>
                {
                    demands.band =
                        Some(Band { rows: **what == Measure::Row, order: *order, rank, unless });
                    false
                }
                _ if unless.is_some() => false,
                (Order::Highest, Measure::Size) => {
                    demands.least = value.clamp(demands.least, LARGEST_SIEVE);
                    false
                }
                (Order::Lowest, Measure::Size) => {
                    demands.at_most_two = value <= 2;
                    value <= self.least_size
                }
                (Order::Highest, &Measure::Count { among }) if value == 0 => {
                    unless = Some(among);
                    demands.touches.is_none()
                }
                (Order::Highest, &Measure::Count { among }) => {
                    let size = value + i64::from(self.setting.filters[among] & self.starts == 0);
                    (demands.least, demands.touches) =
                        (size.clamp(demands.least, LARGEST_SIEVE), Some(among));
                    demands.at_most_two && size >= 2
                }
                (Order::Lowest, Measure::Count { .. }) => value == 0,
                _ => false,
            };
            if !unbeatable {
                break;
            }
        }
        demands
    }

    /// Whether a tile's seeds are all too far from a band, even by the one step of a pair.
    #[inline(always)]
    pub fn outside(&self, band: Band, tile: usize, seeds: u64) -> bool {
        let Setting { planes, tiling, .. } = self.setting;
        let rank = |bit| {
            let cell = planes.layout.cell(tiling.spot(tile, bit));
            band.order.best_first(if band.rows { cell.row } else { cell.col })
        };
        rank(0).min(rank(63)) - 1 > band.rank
            && band.unless.is_none_or(|filter| seeds & self.setting.mask(filter)[tile] == 0)
    }

    /// Whether the best rows or columns are in the last tiles.
    pub fn is_at_far_end(&self, band: Band) -> bool {
        let layout = self.setting.planes.layout;
        (band.order == Order::Highest)
            != if band.rows { layout.rows_reversed } else { layout.cols_reversed }
    }
}
