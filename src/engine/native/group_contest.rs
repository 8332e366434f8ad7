//! Finds the best groups while flooding as few as it can.
//!
//! Masks find the cells from which a group that meets some demands may grow, and only those are
//! flooded. The demands are guessed from the last winner, and lowered if the guess was too high.

use std::cmp::Ordering;

use super::group_demands::{Demands, LARGEST_SIEVE};
use super::group_measure::{Group, Setting};
use super::planes::{each_bit, select_one};
use super::tiles::{Links, Piece};
use super::{Attempt, Declined, Formula, Measure, Purpose, Ranking, Scan};
use crate::operator::Order;
use crate::value::{Buffer, Cell, Value};

const MAY_FAIL: Declined = Declined("a clause or a key fails for some group");

/// The masks of one search, each a whole tiling.
pub struct Masks<'a> {
    pub on_board: &'a [u64],
    pub planes: &'a [u64],
    /// All but the wild cells.
    pub tame: &'a [u64],
    pub members: &'a mut [u64],
    pub seeds: &'a mut [u64],
    pub scratch: [&'a mut [u64]; 2],
}

/// What is left of a ranking once the givens are known.
pub struct Contest<'a> {
    pub setting: Setting<'a>,
    /// The codes that start groups.
    pub starts: u64,
    conditions: Vec<&'a Formula>,
    pub keys: &'a [(Order, Formula)],
    /// The conditions refuse smaller groups.
    pub least_size: i64,
    /// How many of the first keys may be used to leave a group unexamined: nothing can fail in
    /// them or in the conditions.
    pub safe_keys: usize,
    keeps_ties: bool,
    any_will_do: bool,
}

/// The best groups so far.
#[derive(Default)]
pub struct Leaders {
    /// Their keys, turned so that less is better.
    pub ranks: Vec<i64>,
    pieces: Vec<Piece>,
    /// Each one's first cell that is not wild, and where its pieces end.
    groups: Vec<(Cell, usize)>,
}

impl<'a> Contest<'a> {
    pub fn new(
        setting: Setting<'a>,
        starts: u64,
        ranking: &'a Ranking,
        keeps_ties: bool,
        purpose: Purpose,
    ) -> Attempt<Self> {
        let bounds = |formula| setting.bounds(formula, starts);
        let safe_keys = ranking.keys.iter().take_while(|(_, key)| bounds(key).is_some()).count();
        if purpose != Purpose::Pick && safe_keys < ranking.keys.len() {
            return Err(Declined("a key might fail for some group"));
        }
        let may_skip = ranking.conditions.iter().all(|condition| bounds(condition).is_some());
        let mut conditions: Vec<&Formula> =
            ranking.conditions.iter().filter(|&it| bounds(it) != Some((1, 1))).collect();
        let at_size = |formula: &Formula, size| {
            formula.value(setting.givens, &|it| (*it == Measure::Size).then_some(size))
        };
        let refused =
            |size: &i64| may_skip && conditions.iter().any(|&it| at_size(it, *size) == Some(0));
        let least_size = (1..LARGEST_SIEVE).take_while(refused).count() as i64 + 1;
        let from_least_size =
            |it: &Measure| (*it == Measure::Size).then_some((least_size, i64::MAX));
        conditions
            .retain(|condition| condition.bounds(setting.givens, &from_least_size) != Some((1, 1)));
        let (safe_keys, any_will_do) =
            (if may_skip { safe_keys } else { 0 }, may_skip && purpose == Purpose::Any);
        Ok(Self {
            setting,
            starts,
            conditions,
            keys: &ranking.keys,
            least_size,
            safe_keys,
            keeps_ties,
            any_will_do,
        })
    }

    #[inline(always)]
    pub fn decide<const SIDES: bool, const CORNERS: bool>(
        &self,
        masks: &mut Masks,
        last_ranks: &[i64],
    ) -> Attempt<Leaders> {
        // Where the value leads, the codes are tried best first, and the first with a group wins.
        let mut rounds = vec![self.starts];
        if let Some(order) = self.leads_by_value() {
            rounds = each_bit(self.starts).map(|code| 1 << code).collect();
            rounds.sort_by_key(|code| {
                order.best_first(self.setting.planes.palette[code.ilog2() as usize])
            });
        }
        for codes in rounds {
            let mut assumed = self.demands(last_ranks);
            let leaders = loop {
                let leaders = self.examine::<SIDES, CORNERS>(masks, codes, assumed)?;
                let met = self.demands(&leaders.ranks);
                if met.include(assumed) {
                    break leaders;
                }
                assumed = Demands { least: met.least.max(assumed.least - 1), ..met };
            };
            if !leaders.groups.is_empty() {
                return Ok(leaders);
            }
        }
        Ok(Leaders::default())
    }

    /// Marks a cell of every group of one code that meets the demands. Says whether it has marked
    /// enough of each that a band may be laid over the seeds.
    #[inline(always)]
    fn sow<const SIDES: bool, const CORNERS: bool>(
        &self,
        masks: &mut Masks,
        code: usize,
        demands: Demands,
    ) -> bool {
        let Masks { on_board, planes, tame, members, seeds, scratch: [core, forks] } = masks;
        select_one(planes, code, members);
        for ((members, tame), on_board) in members.iter_mut().zip(*tame).zip(*on_board) {
            *members = (*members | !tame) & on_board;
        }
        let touches = demands.touches.filter(|_| demands.least < 4);
        let least = if touches.is_some() || demands.band.is_some() {
            demands.least.min(2)
        } else {
            demands.least
        };
        Links::<SIDES, CORNERS>::seeds(self.setting.tiling, members, least, seeds, [core, forks]);
        if demands.at_most_two {
            Links::<SIDES, CORNERS>::drop_beyond_pairs(self.setting.tiling, members, seeds, core);
        }
        if let Some(filter) = touches {
            seeds
                .iter_mut()
                .zip(self.setting.mask(filter))
                .for_each(|(seeds, mask)| *seeds &= mask);
        }
        if least <= 2 && touches.is_none() && demands.band.is_none() {
            seeds.iter_mut().zip(*tame).for_each(|(seeds, tame)| *seeds &= tame);
        }
        least <= 2 && (touches.is_none() || demands.at_most_two)
    }

    /// The best of the groups of some codes that meet the demands, and of some that do not.
    #[inline(always)]
    fn examine<const SIDES: bool, const CORNERS: bool>(
        &self,
        masks: &mut Masks,
        codes: u64,
        demands: Demands,
    ) -> Attempt<Leaders> {
        let (tiling, mut leaders, mut pieces) =
            (self.setting.tiling, Leaders::default(), vec![Piece::default(); 64]);
        let mut band = None;
        for code in each_bit(codes) {
            let banded = self.sow::<SIDES, CORNERS>(masks, code, demands) && demands.band.is_some();
            let Masks { tame, members, seeds, scratch: [list, _], .. } = masks;
            // Listing the tiles with seeds first saves a hard branch on each of the rest.
            let (list, mut listed) = (&mut list[tiling.inner()], 0);
            for tile in tiling.inner() {
                list[listed] = tile as u64;
                listed += usize::from(seeds[tile] != 0);
            }
            if demands.band.is_some_and(|band| self.is_at_far_end(band)) {
                list[..listed].reverse();
            }
            for tile in list[..listed].iter().map(|&tile| tile as usize) {
                if band.is_some_and(|band| self.outside(band, tile, seeds[tile])) {
                    continue;
                }
                while let open @ 1.. = seeds[tile] & members[tile] {
                    let seed = Piece { tile, bits: open & open.wrapping_neg() };
                    let (count, size) =
                        Links::<SIDES, CORNERS>::flood(tiling, members, seed, &mut pieces);
                    if self.challenge(
                        &mut leaders,
                        Group { pieces: &pieces[..count], size },
                        tame,
                    )? && banded
                    {
                        let met = self.demands(&leaders.ranks);
                        band = met.band.filter(|_| met.include(demands));
                    }
                }
                if self.any_will_do && !leaders.groups.is_empty() {
                    return Ok(leaders);
                }
            }
        }
        Ok(leaders)
    }

    /// Says whether the group has taken the lead.
    #[inline(always)]
    fn challenge(&self, leaders: &mut Leaders, group: Group, tame: &[u64]) -> Attempt<bool> {
        // A set of wild cells alone is no group, so a fault in it is none either.
        let is_group = || group.pieces.iter().any(|piece| piece.bits & tame[piece.tile] != 0);
        let failed = || if is_group() { Err(MAY_FAIL) } else { Ok(false) };
        if group.size < self.least_size {
            return Ok(false);
        }
        for condition in &self.conditions {
            match self.setting.value(condition, group) {
                Some(0) => return Ok(false),
                Some(_) => {}
                None => return failed(),
            }
        }
        for ((order, key), best) in self.keys.iter().zip(&leaders.ranks) {
            let Some(value) = self.setting.value(key, group) else { return failed() };
            match order.best_first(value).cmp(best) {
                Ordering::Greater => return Ok(false),
                Ordering::Less => return self.admit(leaders, group, tame, false),
                Ordering::Equal => {}
            }
        }
        self.admit(leaders, group, tame, !leaders.groups.is_empty())
    }

    #[inline(never)]
    fn admit(
        &self,
        leaders: &mut Leaders,
        group: Group,
        tame: &[u64],
        tied: bool,
    ) -> Attempt<bool> {
        let Some(start) = self.setting.first(group, tame, Scan::READING) else { return Ok(false) };
        if tied && !self.keeps_ties && leaders.groups[0].0 < start {
            return Ok(false);
        }
        if !tied {
            leaders.ranks.clear();
            for (order, key) in self.keys {
                leaders
                    .ranks
                    .push(order.best_first(self.setting.value(key, group).ok_or(MAY_FAIL)?));
            }
        }
        if !(tied && self.keeps_ties) {
            leaders.pieces.clear();
            leaders.groups.clear();
        }
        leaders.pieces.extend(group.pieces);
        leaders.groups.push((start, leaders.pieces.len()));
        Ok(!tied)
    }

    /// The leaders as `groups` would give them.
    pub fn lists(&self, leaders: &Leaders) -> Attempt<Vec<Value>> {
        let (mut lists, mut begin) = (Vec::new(), 0);
        for &(start, end) in &leaders.groups {
            let mut cells = Buffer::collect(self.setting.cells(&leaders.pieces[begin..end]))?;
            cells.sort_unstable();
            lists.push((start, Value::from(cells)));
            begin = end;
        }
        lists.sort_unstable_by_key(|&(start, _)| start);
        Ok(lists.into_iter().map(|(_, list)| list).collect())
    }
}
