//! What can be measured of a group without making a list of it.

use super::tiles::{Tile, Tiling, first_bit};
use crate::kernels::bits::each_bit;
use crate::kernels::planes::Planes;
use crate::kernels::{Fold, Formula, Leader, Measure, Scan};
use crate::runtime::operator::Order;
use crate::runtime::value::{Cell, Value};

/// What all the groups of one pick share.
pub struct Setting<'a> {
    pub planes: &'a Planes,
    pub tiling: Tiling,
    pub invariants: &'a [Value],
    /// The set of codes that start groups.
    pub starts: u64,
    /// The set of wild codes.
    pub wild: u64,
    /// The mask of all but the wild cells.
    pub not_wild: &'a [u64],
    /// The set of codes that each filter passes.
    pub filters: &'a [u64],
    /// A mask of tiles for each filter, end to end.
    pub masks: &'a [u64],
}

#[derive(Clone, Copy)]
pub struct Group<'a> {
    /// Its cells, a tile at a time.
    pub parts: &'a [Tile],
    pub size: i64,
}

impl Setting<'_> {
    pub fn mask(&self, filter: usize) -> &[u64] {
        &self.masks[filter * self.tiling.len()..][..self.tiling.len()]
    }

    /// A lone measure is worked out in line, where it has the search's instructions.
    #[inline(always)]
    pub fn value(&self, formula: &Formula, group: Group) -> Option<i64> {
        match formula {
            Formula::Measure(Measure::Size) => Some(group.size),
            Formula::Measure(measure) => self.measure(measure, group, Cell::ZERO),
            _ => self.value_at(formula, group, Cell::ZERO),
        }
    }

    fn value_at(&self, formula: &Formula, group: Group, member: Cell) -> Option<i64> {
        formula.value(self.invariants, &|measure| match measure {
            Measure::Size => Some(group.size),
            Measure::Row => Some(member.row),
            Measure::Col => Some(member.col),
            _ => self.measure_apart(measure, group, member),
        })
    }

    #[inline(never)]
    fn measure_apart(&self, measure: &Measure, group: Group, member: Cell) -> Option<i64> {
        self.measure(measure, group, member)
    }

    #[inline(always)]
    fn measure(&self, measure: &Measure, group: Group, member: Cell) -> Option<i64> {
        let (what, member) = match measure {
            Measure::Count(among) => return Some(self.count(group, *among)),
            Measure::Fold(fold) => return self.fold(fold, group),
            Measure::First { leader, otherwise: Some(otherwise), .. }
                if self.count(group, leader.among) == 0 =>
            {
                return self.value_at(otherwise, group, member);
            }
            Measure::First { leader, what, .. } => (&**what, self.leader(group, leader)?),
            _ => (measure, member),
        };
        match *what {
            Measure::Row => Some(member.row),
            Measure::Col => Some(member.col),
            Measure::Held => Some(self.planes.get(member)),
            Measure::Passes(at) => Some((self.filters[at] >> self.planes.code(member) & 1) as i64),
            _ => None,
        }
    }

    #[inline(always)]
    fn count(&self, group: Group, among: usize) -> i64 {
        let mask = self.mask(among);
        let ones = |part: &Tile| i64::from((part.bits & mask[part.tile]).count_ones());
        group.parts.iter().fold(0, |count, part| count + ones(part))
    }

    #[inline(always)]
    fn leader(&self, group: Group, leader: &Leader) -> Option<Cell> {
        match (&leader.keys[..], &leader.place) {
            ([], None) => self.first(group, self.mask(leader.among), leader.scan),
            (_, None) => self.leader_by_keys(group, leader),
            (_, Some(place)) => self.member_at(group, leader.scan, place),
        }
    }

    #[inline(never)]
    fn member_at(&self, group: Group, scan: Scan, place: &Formula) -> Option<Cell> {
        let place = usize::try_from(self.value_at(place, group, Cell::ZERO)?).ok()?;
        let mut members: Vec<_> = self.cells(group.parts).collect();
        members.sort_unstable_by_key(|&member| scan.rank(member));
        members.get(place.checked_sub(1)?).copied()
    }

    #[inline(never)]
    fn leader_by_keys(&self, group: Group, leader: &Leader) -> Option<Cell> {
        let (mask, mut best, mut ranks) = (self.mask(leader.among), None, Vec::new());
        for &Tile { tile, bits } in group.parts {
            for member in self.cells(&[Tile { tile, bits: bits & mask[tile] }]) {
                ranks.clear();
                for (order, key) in &leader.keys {
                    ranks.push(order.best_first(self.value_at(key, group, member)?));
                }
                ranks.extend(<[i64; 2]>::from(leader.scan.rank(member)));
                if best.as_ref().is_none_or(|(best, _)| ranks < *best) {
                    best = Some((ranks.clone(), member));
                }
            }
        }
        best.map(|(_, member)| member)
    }

    #[inline(always)]
    pub fn first(&self, group: Group, mask: &[u64], scan: Scan) -> Option<Cell> {
        let layout = self.planes.layout;
        let rows_from_end = (scan.rows == Order::Highest) != layout.rows_reversed;
        let cols_from_end = (scan.cols == Order::Highest) != layout.cols_reversed;
        let from_end = match scan.rows_first {
            true => (rows_from_end, cols_from_end),
            false => (cols_from_end, rows_from_end),
        };
        let mut first = None;
        for part in group.parts {
            let bits @ 1.. = part.bits & mask[part.tile] else { continue };
            let bit = first_bit(bits, scan.rows_first != layout.lines_are_columns, from_end);
            let cell = layout.cell(self.tiling.spot(part.tile, bit));
            if first.is_none_or(|first| scan.rank(cell) < scan.rank(first)) {
                first = Some(cell);
            }
        }
        first
    }

    pub fn cells(&self, parts: &[Tile]) -> impl Iterator<Item = Cell> {
        let cell = |tile, bit| self.planes.layout.cell(self.tiling.spot(tile, bit));
        parts.iter().flat_map(move |part| each_bit(part.bits).map(move |bit| cell(part.tile, bit)))
    }

    #[inline(never)]
    fn fold(&self, fold: &Fold, group: Group) -> Option<i64> {
        let evaluate = |formula: &Formula, member| self.value_at(formula, group, member);
        if !fold.by_value || self.wild.count_ones() > 1 {
            return fold.over(self.cells(group.parts).map(|member| (member, 1)), evaluate);
        }
        // One wild member and one other stand for their like.
        let sort = |flip: u64| {
            let (mut count, mut example) = (0, None);
            for part in group.parts {
                let bits = part.bits & (self.not_wild[part.tile] ^ flip);
                count += i64::from(bits.count_ones());
                example = example.or((bits != 0).then_some(Tile { bits, ..*part }));
            }
            Some((self.cells(&[example?]).next()?, count))
        };
        fold.over([0, u64::MAX].into_iter().filter_map(sort), evaluate)
    }
}
