//! Finds the best groups while flooding as few as it can.
//!
//! This is branch and bound. Say that the first key is the size, and the last winner had 5 cells. The
//! search guesses that the next has as many, and *demands* that of a group. Shifts of the whole board
//! find the *seeds*: cells with enough of their own colour near them. Only those are flooded. If no group
//! meets the demands, the guess was too high, and the search goes again with lower ones.

use std::cmp::Ordering;

use super::bands::Strips;
use super::demands::{Demands, sizes_left};
use super::links::Links;
use super::measure::{Group, Setting};
use super::seeds::Masks;
use super::tiles::Tile;
use crate::kernels::bits::each_bit;
use crate::kernels::planes::select_one;
use crate::kernels::{Attempt, Bounds, Declined, Formula, Purpose, Ranking, Scan};
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Cell, Value};

const MAY_FAIL: Declined = Declined("a clause or a key fails for some group");

/// What is left of a ranking once the invariants are known.
pub struct GroupSearch<'a> {
    pub setting: Setting<'a>,
    pub ranking: &'a Ranking,
    /// Those that some group might not meet.
    conditions: Vec<&'a Formula>,
    /// The conditions refuse groups of other sizes.
    pub sizes: Bounds,
    /// How many of the first keys may be used to leave a group unexamined: nothing can fail in
    /// them or in the conditions.
    pub safe_keys: usize,
    /// The first key that is only about where a group lies.
    pub positional_key: Option<usize>,
    any_will_do: bool,
    pub flooded: std::cell::Cell<u64>,
}

/// The best groups so far.
#[derive(Default)]
pub struct Leaders {
    /// Their keys, turned so that less is better.
    pub ranks: Vec<i64>,
    parts: Vec<Tile>,
    /// Each one's first cell that is not wild, and where its parts start and end.
    groups: Vec<(Cell, usize, usize)>,
}

impl<'a> GroupSearch<'a> {
    #[inline(never)]
    pub fn new(setting: Setting<'a>, ranking: &'a Ranking) -> Attempt<Self> {
        let Ranking { conditions, keys, purpose, .. } = ranking;
        let bounds = |formula, sizes| setting.bounds(formula, setting.class(setting.starts, sizes));
        // Each condition meets only the groups that those before it have kept.
        let largest = setting.planes.shape().size() as i64;
        let (mut sizes, mut may_skip) = ((1, largest), true);
        for condition in conditions {
            may_skip &= bounds(condition, sizes).is_some();
            let refused = |sizes| may_skip && bounds(condition, sizes) == Some((0, 0));
            // Where no size is left, any will do: the condition then refuses each group.
            sizes = sizes_left(sizes, refused).unwrap_or(sizes);
        }
        let is_idle = |condition| bounds(condition, (sizes.0, largest)) == Some((1, 1));
        let safe_keys = keys.iter().take_while(|key| bounds(&key.1, sizes).is_some()).count();
        if *purpose != Purpose::Pick && safe_keys < keys.len() {
            return Err(Declined("a key might fail for some group"));
        }
        Ok(Self {
            conditions: conditions.iter().filter(|it| !is_idle(it)).collect(),
            positional_key: keys.iter().position(|(_, key)| setting.is_positional(key)),
            safe_keys: if may_skip { safe_keys } else { 0 },
            any_will_do: may_skip && *purpose == Purpose::Any,
            flooded: 0.into(),
            setting,
            ranking,
            sizes,
        })
    }

    #[inline(always)]
    pub fn decide(&self, links: Links, masks: &mut Masks, last_ranks: &[i64]) -> Attempt<Leaders> {
        let guess = |code| (code, self.demands(code, last_ranks));
        let mut assumed: Vec<_> = each_bit(self.setting.starts).map(guess).collect();
        // The best ranks met so far. They never get worse, so the guesses come down to them.
        let mut known: Vec<i64> = Vec::new();
        loop {
            let (leaders, mut was_right) = (self.examine(links, masks, &assumed)?, true);
            if known.is_empty() || !leaders.ranks.is_empty() && leaders.ranks < known {
                known.clone_from(&leaders.ranks);
            }
            for (code, assumed) in &mut assumed {
                let met = self.demands(*code, &known);
                was_right &= met.include(*assumed);
                *assumed = assumed.lowered_towards(met);
            }
            if was_right {
                return Ok(leaders);
            }
        }
    }

    /// Marks at least one cell of every group of one code that meets the demands.
    ///
    /// It says whether the seeds also show where each group lies: whether every cell that could lead
    /// a group is a seed, or next to one. Only then may a tile be skipped for being outside a [`Band`].
    #[inline(always)]
    fn mark_seeds(&self, links: Links, masks: &mut Masks, code: usize, demands: Demands) -> bool {
        let Setting { tiling, not_wild, .. } = self.setting;
        let Masks { planes, members, on_board, .. } = masks;
        select_one(planes, code, members);
        for ((members, not_wild), on_board) in members.iter_mut().zip(not_wild).zip(*on_board) {
            *members = (*members | !not_wild) & on_board;
        }
        let touches = demands.touches.filter(|_| demands.least < 4);
        let is_placed = touches.is_some() || demands.band.is_some();
        let least = if is_placed { demands.least.min(2) } else { demands.least };
        masks.seed(links, tiling, least);
        if demands.at_most_two {
            masks.drop_beyond_pairs(links, tiling);
        }
        if touches.is_some() || least <= 2 && !is_placed {
            masks.keep_seeds_in(touches.map_or(not_wild, |filter| self.setting.mask(filter)));
        }
        if links.wrapping {
            masks.seed_seams(links, tiling);
        }
        least <= 2 && (touches.is_none() || demands.at_most_two)
    }

    /// The best of the groups that meet the demands on their code, and of some that do not.
    #[inline(always)]
    fn examine(
        &self,
        links: Links,
        masks: &mut Masks,
        assumed: &[(usize, Demands)],
    ) -> Attempt<Leaders> {
        let (setting, tiling) = (&self.setting, self.setting.tiling);
        let (mut leaders, mut parts, mut strips) =
            (Leaders::default(), vec![Tile::default(); 64], None);
        for &(code, assumed) in assumed.iter().filter(|(_, demands)| demands.can_be_met()) {
            let demanded_by = |leaders: &Leaders, at_least: Demands| {
                let met = (!leaders.groups.is_empty()).then(|| self.demands(code, &leaders.ranks));
                met.filter(|met| met.include(at_least))
            };
            let certain = demanded_by(&leaders, assumed);
            let demands = certain.unwrap_or(assumed);
            if !demands.can_be_met() {
                continue;
            }
            let banded = self.mark_seeds(links, masks, code, demands);
            let Masks { members, seeds, core: list, .. } = masks;
            let key = self.positional_key.filter(|_| banded && demands.band.is_some());
            let all = setting.class(setting.starts, self.sizes);
            let strips = key.map(|key| {
                &*strips.get_or_insert_with(|| Strips::new(setting, all, &self.ranking.keys[key]))
            });
            let mut band = certain.and_then(|demands| demands.band);
            // Listing the tiles with seeds first saves a hard branch on each of the rest.
            let (list, mut listed) = (&mut list[tiling.inner()], 0);
            let mut note = |tile: usize| {
                list[listed] = tile as u64;
                listed += usize::from(seeds[tile] != 0);
            };
            match strips {
                Some(strips) => strips.best_first(band, note),
                None => tiling.inner().for_each(&mut note),
            }
            for tile in list[..listed].iter().map(|&tile| tile as usize) {
                if strips.zip(band).is_some_and(|(it, band)| it.outside(band, tile, seeds[tile])) {
                    continue;
                }
                while let open @ 1.. = seeds[tile] & members[tile] {
                    let seed = Tile { tile, bits: open & open.wrapping_neg() };
                    let (count, size) = links.flood(tiling, members, seed, &mut parts);
                    self.flooded.update(|count| count + 1);
                    let group = Group { parts: &parts[..count], size };
                    if self.try_candidate(&mut leaders, group)? && strips.is_some() {
                        band = demanded_by(&leaders, demands).and_then(|met| met.band);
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
    fn try_candidate(&self, leaders: &mut Leaders, group: Group) -> Attempt<bool> {
        let not_wild = self.setting.not_wild;
        // A set of wild cells alone is no group, so a fault in it is none either.
        let is_group = || group.parts.iter().any(|part| part.bits & not_wild[part.tile] != 0);
        let failed = || if is_group() { Err(MAY_FAIL) } else { Ok(false) };
        if group.size < self.sizes.0 {
            return Ok(false);
        }
        for condition in &self.conditions {
            match self.setting.value(condition, group) {
                Some(0) => return Ok(false),
                Some(_) => {}
                None => return failed(),
            }
        }
        for ((order, key), best) in self.ranking.keys.iter().zip(&leaders.ranks) {
            let Some(value) = self.setting.value(key, group) else { return failed() };
            match order.best_first(value).cmp(best) {
                Ordering::Greater => return Ok(false),
                Ordering::Less => return self.admit(leaders, group, false),
                Ordering::Equal => {}
            }
        }
        self.admit(leaders, group, !leaders.groups.is_empty())
    }

    #[inline(never)]
    fn admit(&self, leaders: &mut Leaders, group: Group, tied: bool) -> Attempt<bool> {
        let Some(start) = self.setting.first(group, self.setting.not_wild, Scan::READING) else {
            return Ok(false);
        };
        // Further keys in the bytecode need every group that ties on these.
        let joins = tied && self.ranking.has_last_keys;
        if tied && !joins && leaders.groups[0].0 < start {
            return Ok(false);
        }
        if !tied {
            leaders.ranks.clear();
            for (order, key) in &self.ranking.keys {
                let value = self.setting.value(key, group).ok_or(MAY_FAIL)?;
                leaders.ranks.push(order.best_first(value));
            }
        }
        if !joins {
            leaders.parts.clear();
            leaders.groups.clear();
        }
        // These lists are not charged for, so they must stay small beside the memory that is left.
        if leaders.parts.len() > meter::room() / 512 {
            return Err(Declined("too many groups are tied"));
        }
        leaders.groups.push((start, leaders.parts.len(), leaders.parts.len() + group.parts.len()));
        leaders.parts.extend(group.parts);
        Ok(!tied)
    }

    /// The leaders as `groups` would give them.
    #[inline(never)]
    pub fn lists(&self, mut leaders: Leaders) -> Attempt<Vec<Value>> {
        leaders.groups.sort_unstable();
        let list = |&(_, start, end): &(Cell, usize, usize)| {
            let mut cells = Buffer::collect(self.setting.cells(&leaders.parts[start..end]))?;
            cells.sort_unstable();
            Ok(cells.into())
        };
        leaders.groups.iter().map(list).collect()
    }
}
