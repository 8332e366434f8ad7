//! A pick among `groups(…)`, on bit planes. Only the winners are ever made into lists.

use std::cmp::Ordering;

use super::bits::{Bits, Job, low_bits};
use super::group_measure::{Group, Setting};
use super::planes::{Planes, each_bit, select, select_one};
use super::tiles::{Links, Piece, Tiling};
use super::{Attempt, Declined, Formula, Measure, Purpose, Ranking, Scan};
use crate::builtins::Adjacency;
use crate::operator::Order;
use crate::value::{Buffer, Cell, Kind, Value};

/// The largest size that [`Links::seeds`] can tell from smaller ones.
const LARGEST_SIEVE: i64 = 5;
const MAY_FAIL: Declined = Declined("a clause or a key fails for some group");

/// The arguments of `groups`, as givens.
#[derive(Clone, Copy, Debug)]
pub struct Grouping {
    pub kind: Option<usize>,
    pub wild: Option<usize>,
    pub shared: Option<usize>,
    pub adjacency: Option<usize>,
}

pub struct GroupPick {
    grouping: Grouping,
    ranking: Ranking,
    /// Whether the interpreter has further keys, and so needs every group that ties on these.
    keeps_ties: bool,
    purpose: Purpose,
    tiles: Buffer<u64>,
    tiled_for: (usize, usize),
    /// The first key of the last winner, which the next is likely to come near.
    last_lead: i64,
}

/// The best groups so far.
#[derive(Default)]
struct Leaders {
    /// Their keys, turned so that less is better.
    ranks: Vec<i64>,
    pieces: Vec<Piece>,
    /// Each one's first cell that is not wild, and where its pieces end.
    groups: Vec<(Cell, usize)>,
}

impl GroupPick {
    pub fn new(grouping: Grouping, ranking: Ranking, keeps_ties: bool, purpose: Purpose) -> Self {
        Self {
            grouping,
            ranking,
            keeps_ties,
            purpose,
            tiles: Buffer::new(),
            tiled_for: (0, 0),
            last_lead: i64::MAX,
        }
    }

    /// Whether the neighbours are those at the sides, and whether those at the corners.
    pub fn links(&self, givens: &[Value], declared: &Adjacency) -> Attempt<(bool, bool)> {
        let offsets =
            self.grouping.adjacency.map_or(declared.offsets(), |given| givens[given].cells());
        let has = |wanted: &[Cell]| wanted.iter().all(|offset| offsets.contains(offset));
        let (sides, corners) = (has(&Cell::ORTHOGONAL), has(&Cell::DIAGONAL));
        let shared = self.grouping.shared.is_none_or(|given| givens[given].word() != 0);
        if declared.wrapping {
            Err(Declined("the board is a torus"))
        } else if offsets.is_empty()
            || offsets.len() != 4 * (usize::from(sides) + usize::from(corners))
        {
            Err(Declined("the adjacency is not `orthogonal`, `diagonal` or `surrounding`"))
        } else if !shared && self.grouping.wild.is_some() {
            Err(Declined("with `shared: false` each group depends on those before it"))
        } else {
            Ok((sides, corners))
        }
    }

    /// The groups that the conditions keep and the keys put first, in the order of `groups`.
    pub fn winners(
        &mut self,
        planes: &Planes,
        givens: &[Value],
        links: (bool, bool),
    ) -> Attempt<Vec<Value>> {
        let (instructions, pick) = (planes.instructions, self);
        match links {
            (true, false) => instructions.run(Search::<true, false> { pick, planes, givens }),
            (false, true) => instructions.run(Search::<false, true> { pick, planes, givens }),
            _ => instructions.run(Search::<true, true> { pick, planes, givens }),
        }
    }
}

struct Search<'a, const SIDES: bool, const CORNERS: bool> {
    pick: &'a mut GroupPick,
    planes: &'a Planes,
    givens: &'a [Value],
}

/// The masks of one search, each a whole tiling.
struct Masks<'a> {
    on_board: &'a [u64],
    planes: &'a [u64],
    tame: &'a [u64],
    members: &'a mut [u64],
    seeds: &'a mut [u64],
    scratch: [&'a mut [u64]; 2],
}

/// What is left of a ranking once the givens are known.
struct Contest<'a> {
    setting: Setting<'a>,
    /// The codes that start groups.
    starts: u64,
    conditions: Vec<&'a Formula>,
    keys: Vec<(Order, &'a Formula)>,
    /// The conditions refuse smaller groups, and nothing in them can fail.
    least_size: i64,
    /// Whether a group may go unexamined.
    may_skip: bool,
    any_will_do: bool,
    keeps_ties: bool,
}

impl<const SIDES: bool, const CORNERS: bool> Job for Search<'_, SIDES, CORNERS> {
    type Output = Attempt<Vec<Value>>;

    #[inline(always)]
    fn run(self, _: impl Bits) -> Self::Output {
        let Self { pick, planes, givens } = self;
        let (tiling, all) = (Tiling::new(planes.layout), low_bits(planes.palette.len()));
        let codes =
            |given: Option<usize>| given.map(|given| planes.codes_of(&Kind::of(&givens[given])));
        let wild = codes(pick.grouping.wild).unwrap_or(0);
        let starts = codes(pick.grouping.kind).unwrap_or(all) & !wild;
        let passed = |filter: &Vec<super::Test>| {
            filter.iter().fold(all, |set, test| set & planes.codes_of(&test.kind(givens)))
        };
        let filters: Vec<u64> = pick.ranking.filters.iter().map(passed).collect();

        let (len, count) = (tiling.len(), 6 + filters.len() + planes.depth);
        if pick.tiled_for != planes.layout.extent() || pick.tiles.len() != count * len {
            (pick.tiles, pick.tiled_for) =
                (Buffer::filled(count * len, 0)?, planes.layout.extent());
            tiling.on_board(planes.layout, &mut pick.tiles[..len]);
        }
        let (fixed, rest) = pick.tiles.split_at_mut(6 * len);
        let (filter_masks, tiled_planes) = rest.split_at_mut(filters.len() * len);
        let mut fixed = fixed.chunks_exact_mut(len);
        let [on_board, tame, members, seeds, core, forks] =
            std::array::from_fn(|_| fixed.next().expect("six masks"));
        tiling.cut(planes, tiled_planes);
        for (mask, codes) in filter_masks.chunks_exact_mut(len).zip(&filters) {
            // A group holds only cells that start one and wild cells, so the rest may go either way.
            let (inside, outside) = (codes & (starts | wild), !codes & (starts | wild));
            let invert = outside.count_ones() < inside.count_ones();
            select(tiled_planes, if invert { outside } else { inside }, mask, members);
            mask.iter_mut().for_each(|word| *word ^= if invert { u64::MAX } else { 0 });
        }
        select(tiled_planes, wild, tame, members);
        tame.iter_mut().for_each(|word| *word = !*word);

        let setting = Setting { planes, tiling, givens, filters: &filters, masks: filter_masks };
        let contest = Contest::new(setting, starts, &pick.ranking, pick.keeps_ties, pick.purpose)?;
        let mut masks =
            Masks { on_board, planes: tiled_planes, tame, members, seeds, scratch: [core, forks] };
        let leaders = contest.decide::<SIDES, CORNERS>(&mut masks, &mut pick.last_lead)?;
        contest.lists(&leaders)
    }
}

impl<'a> Contest<'a> {
    fn new(
        setting: Setting<'a>,
        starts: u64,
        ranking: &'a Ranking,
        keeps_ties: bool,
        purpose: Purpose,
    ) -> Attempt<Self> {
        let bounds = |formula| setting.bounds(formula, starts);
        if purpose != Purpose::Pick && ranking.keys.iter().any(|(_, key)| bounds(key).is_none()) {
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
        let keys = ranking.keys.iter().map(|(order, key)| (*order, key)).collect();
        Ok(Self {
            setting,
            starts,
            conditions,
            keys,
            least_size,
            may_skip,
            keeps_ties,
            any_will_do: may_skip && purpose == Purpose::Any,
        })
    }

    /// If the first key wants many members of some sort: how many more than that a group must have.
    fn size_beyond_lead(&self) -> Option<i64> {
        match self.keys.first().filter(|_| self.may_skip)? {
            (Order::Highest, Formula::Measure(Measure::Size)) => Some(0),
            (Order::Highest, Formula::Measure(Measure::Count { among })) => {
                Some((self.setting.filters[*among] & self.starts == 0).into())
            }
            _ => None,
        }
    }

    /// Looks first at the groups large enough to match the last winner, and lower only if it must.
    #[inline(always)]
    fn decide<const SIDES: bool, const CORNERS: bool>(
        &self,
        masks: &mut Masks,
        last_lead: &mut i64,
    ) -> Attempt<Leaders> {
        let beyond = self.size_beyond_lead();
        let size_for = |lead: i64| {
            beyond.map_or(self.least_size, |beyond| {
                lead.saturating_add(beyond).clamp(self.least_size, LARGEST_SIEVE)
            })
        };
        let mut least = size_for(*last_lead);
        loop {
            let leaders = self.examine::<SIDES, CORNERS>(masks, least)?;
            *last_lead = leaders.ranks.first().map_or(0, |&rank| !rank);
            if size_for(*last_lead) >= least {
                return Ok(leaders);
            }
            least = size_for(*last_lead).max(least - 1);
        }
    }

    /// The best of the groups with `least` cells or more, and of some smaller ones.
    #[inline(always)]
    fn examine<const SIDES: bool, const CORNERS: bool>(
        &self,
        masks: &mut Masks,
        least: i64,
    ) -> Attempt<Leaders> {
        let Masks { on_board, planes, tame, members, seeds, scratch: [core, forks] } = masks;
        let (tiling, mut leaders, mut pieces) =
            (self.setting.tiling, Leaders::default(), vec![Piece::default(); 64]);
        for code in each_bit(self.starts) {
            select_one(planes, code, members);
            for ((members, tame), on_board) in members.iter_mut().zip(*tame).zip(*on_board) {
                *members = (*members | !tame) & on_board;
            }
            Links::<SIDES, CORNERS>::seeds(tiling, members, least, seeds, [core, forks]);
            if least <= 2 {
                seeds.iter_mut().zip(*tame).for_each(|(seeds, tame)| *seeds &= tame);
            }
            // Listing the tiles with seeds first saves a hard branch on each of the rest.
            let mut listed = 0;
            for tile in tiling.inner() {
                forks[listed] = tile as u64;
                listed += usize::from(seeds[tile] != 0);
            }
            for tile in forks[..listed].iter().map(|&tile| tile as usize) {
                while let open @ 1.. = seeds[tile] & members[tile] {
                    let seed = Piece { tile, bits: open & open.wrapping_neg() };
                    let (count, size) =
                        Links::<SIDES, CORNERS>::flood(tiling, members, seed, &mut pieces);
                    self.challenge(&mut leaders, Group { pieces: &pieces[..count], size }, tame)?;
                }
                if self.any_will_do && !leaders.groups.is_empty() {
                    return Ok(leaders);
                }
            }
        }
        Ok(leaders)
    }

    #[inline(always)]
    fn challenge(&self, leaders: &mut Leaders, group: Group, tame: &[u64]) -> Attempt<()> {
        // A set of wild cells alone is no group, so a fault in it is none either.
        let is_group = || group.pieces.iter().any(|piece| piece.bits & tame[piece.tile] != 0);
        let failed = || if is_group() { Err(MAY_FAIL) } else { Ok(()) };
        if group.size < self.least_size {
            return Ok(());
        }
        for condition in &self.conditions {
            match self.setting.value(condition, group) {
                Some(0) => return Ok(()),
                Some(_) => {}
                None => return failed(),
            }
        }
        let mut standing = if leaders.groups.is_empty() { Ordering::Less } else { Ordering::Equal };
        for (&(order, key), best) in self.keys.iter().zip(&leaders.ranks) {
            let Some(value) = self.setting.value(key, group) else { return failed() };
            standing = order.best_first(value).cmp(best);
            if standing.is_ne() {
                break;
            }
        }
        match standing {
            Ordering::Greater => Ok(()),
            _ => self.admit(leaders, group, tame, standing.is_eq()),
        }
    }

    #[inline(always)]
    fn admit(&self, leaders: &mut Leaders, group: Group, tame: &[u64], tied: bool) -> Attempt<()> {
        let Some(start) = self.setting.first(group, tame, Scan::READING) else { return Ok(()) };
        if tied && !self.keeps_ties && leaders.groups[0].0 < start {
            return Ok(());
        }
        if !tied {
            leaders.ranks.clear();
            for &(order, key) in &self.keys {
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
        Ok(())
    }

    fn lists(&self, leaders: &Leaders) -> Attempt<Vec<Value>> {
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
