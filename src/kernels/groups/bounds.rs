//! Bounds on a formula over a whole class of groups, found without looking at any.

use super::measure::Setting;
use crate::kernels::bits::each_bit;
use crate::kernels::{Bounds, Fold, Formula, Measure, Operator, hull};
use crate::runtime::operator::Order;

/// Some groups, and what is known of the member in hand.
#[derive(Clone, Copy)]
pub struct Class {
    /// Each has a cell with one of these codes, and the rest have that code too or are wild.
    pub starts: u64,
    pub sizes: Bounds,
    /// The codes that the member may have.
    pub member: u64,
    pub rows: Bounds,
    pub cols: Bounds,
}

/// Whether all of some codes pass a filter, and whether any does.
fn passing(codes: u64, filter: u64) -> Bounds {
    ((codes != 0 && codes & !filter == 0).into(), (codes & filter != 0).into())
}

/// A sum of `first` and of one of `rest` for each further cell.
fn total(first: Bounds, rest: Bounds, (least, most): Bounds) -> Option<Bounds> {
    Operator::ADD.bounds(first, Operator::MULTIPLY.bounds(rest, (least - 1, most - 1))?)
}

impl Setting<'_> {
    pub fn class(&self, starts: u64, sizes: Bounds) -> Class {
        let shape = self.planes.shape();
        let (rows, cols) = ((1, shape.rows as i64), (1, shape.cols as i64));
        Class { starts, sizes, member: starts | self.wild, rows, cols }
    }

    /// `None` if it may fail for some group of the class.
    #[inline]
    pub fn bounds(&self, formula: &Formula, class: Class) -> Option<Bounds> {
        match formula {
            Formula::Measure(Measure::Size) => Some(class.sizes),
            _ => formula.bounds(self.invariants, &|measure| self.measure_bounds(measure, class)),
        }
    }

    /// No group of the class does better than this on a key.
    #[inline]
    pub fn best_rank(&self, (order, key): &(Order, Formula), class: Class) -> i64 {
        let ranks = |(least, most)| order.best_first(least).min(order.best_first(most));
        self.bounds(key, class).map_or(i64::MIN, ranks)
    }

    fn measure_bounds(&self, measure: &Measure, class: Class) -> Option<Bounds> {
        let members = class.starts | self.wild;
        match measure {
            Measure::Size => Some(class.sizes),
            Measure::Count(among) => {
                let filter = self.filters[*among];
                total(passing(class.starts, filter), passing(members, filter), class.sizes)
            }
            Measure::First { leader, what, otherwise } => {
                let filter = self.filters[leader.among];
                let passed = Class { member: members & filter, ..class };
                leader.keys.iter().try_for_each(|(_, key)| self.bounds(key, passed).map(drop))?;
                leader.place.iter().try_for_each(|place| self.is_within(place, class))?;
                let found = self.measure_bounds(what, passed)?;
                match class.starts & !filter {
                    0 => Some(found),
                    _ => Some(hull(found, self.bounds(otherwise.as_ref()?, class)?)),
                }
            }
            Measure::Fold(fold) => self.fold_bounds(fold, class),
            Measure::Row => Some(class.rows),
            Measure::Col => Some(class.cols),
            Measure::Held => {
                let values = each_bit(class.member).map(|code| self.planes.palette[code]);
                // With no such member, any bounds are true.
                values.map(|value| (value, value)).reduce(hull).or(Some((0, 0)))
            }
            Measure::Passes(filter) => Some(passing(class.member, self.filters[*filter])),
            _ => None,
        }
    }

    /// Whether a place is sure to be from 1 to the size. It may grow with the size, so the sizes are
    /// taken in runs that each stay under twice their least.
    fn is_within(&self, place: &Formula, class: Class) -> Option<()> {
        let (mut least, most) = class.sizes;
        while least <= most {
            let run = Class { sizes: (least, most.min(2 * least - 1)), ..class };
            self.bounds(place, run).filter(|&(first, last)| first >= 1 && last <= least)?;
            least *= 2;
        }
        Some(())
    }

    fn fold_bounds(&self, fold: &Fold, class: Class) -> Option<Bounds> {
        let of = |member| {
            let class = Class { member, ..class };
            self.bounds(&fold.condition, class).zip(self.bounds(&fold.value, class))
        };
        let (first, any) = (of(class.starts)?, of(class.starts | self.wild)?);
        let added = |(taken, value): (Bounds, Bounds)| match taken {
            (0, 0) => (0, 0),
            (1, 1) => value,
            _ => hull(value, (0, 0)),
        };
        match fold.operator {
            Operator::ADD => total(added(first), added(any), class.sizes),
            extreme => extreme.bounds(first.1, any.1).filter(|_| first.0 == (1, 1)),
        }
    }
}
