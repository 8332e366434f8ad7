//! A pick among `groups(…)`, on bit planes. Only the winners are ever made into lists.

mod bands;
mod bounds;
mod demands;
mod links;
mod measure;
mod search;
mod seeds;
mod tiles;

use super::bits::low_bits;
use super::planes::{Planes, select};
use super::{Attempt, Declined, Filter, Given, Ranking};
use crate::runtime::value::{Buffer, Kind, Value};
use links::Links;
use measure::Setting;
use search::GroupSearch;
use seeds::Masks;
use tiles::Tiling;

const FAR: Declined =
    Declined("the adjacency is not made of opposite pairs of the 8 nearest cells");

/// The arguments of `groups`, as invariants.
#[derive(Clone, Copy)]
pub struct Grouping {
    pub kind: Option<usize>,
    pub wild: Option<usize>,
    pub shared: Option<usize>,
    pub adjacency: Option<usize>,
}

impl Grouping {
    pub const UNSHARED: &str = "with `shared: false` each group depends on those before it";

    /// It is asked before the board is put in planes, which is wasted if the kernel declines.
    pub fn links(self, Given { invariants, adjacency, .. }: Given) -> Attempt<Links> {
        let offsets = self.adjacency.map_or(adjacency.offsets(), |at| invariants[at].cells());
        let links = Links::new(offsets, adjacency.wrapping).ok_or(FAR)?;
        let is_shared = self.shared.is_none_or(|at| invariants[at].word() != 0);
        if is_shared || self.wild.is_none() { Ok(links) } else { Err(Declined(Self::UNSHARED)) }
    }
}

/// What one pick of a rule file keeps from each time to the next.
#[derive(Default)]
pub struct GroupPick {
    tiles: Buffer<u64>,
    tiled_for: (usize, usize),
    /// The keys of the last winner, which the next is likely to come near.
    last_ranks: Vec<i64>,
    /// How many groups all the picks so far have looked at.
    pub flooded: u64,
}

impl GroupPick {
    /// The groups that the conditions keep and the keys put first, in the order of `groups`.
    #[inline(never)]
    pub fn winners(
        &mut self,
        ranking: &Ranking,
        planes: &Planes,
        invariants: &[Value],
        links: Links,
    ) -> Attempt<Vec<Value>> {
        let (tiling, all) = (Tiling::new(planes.layout), low_bits(planes.palette.len()));
        let codes = |at: usize| planes.codes_of(&Kind::of(&invariants[at]));
        let wild = ranking.grouping.and_then(|it| it.wild).map_or(0, codes);
        let starts = ranking.grouping.and_then(|it| it.kind).map_or(all, codes) & !wild;
        let passed = |filter: &Filter| {
            filter.iter().fold(all, |set, test| set & planes.codes_of(&test.kind(invariants)))
        };
        let filters: &[u64] = &Vec::from_iter(ranking.filters.iter().map(passed));

        let (len, count) = (tiling.len(), 6 + filters.len() + planes.depth);
        if self.tiled_for != tiling.extent || self.tiles.len() != count * len {
            (self.tiles, self.tiled_for) = (Buffer::filled(count * len, 0)?, tiling.extent);
            tiling.on_board(&mut self.tiles[..len]);
        }
        let mut rest = &mut self.tiles[..];
        let [on_board, not_wild, members, seeds, core, forks, masks, tiled] =
            [1, 1, 1, 1, 1, 1, filters.len(), planes.depth]
                .map(|masks| rest.split_off_mut(..masks * len).expect("they were counted"));
        planes.instructions.run(
            #[inline(always)]
            |_| {
                tiling.cut(planes, tiled);
                for (mask, codes) in masks.chunks_exact_mut(len).zip(filters) {
                    // Only cells that start a group or are wild matter; the rest may go either way.
                    let (inside, outside) = (codes & (starts | wild), !codes & (starts | wild));
                    let invert = outside.count_ones() < inside.count_ones();
                    select(tiled, if invert { outside } else { inside }, mask, members);
                    mask.iter_mut().for_each(|word| *word ^= if invert { u64::MAX } else { 0 });
                }
                select(tiled, wild, not_wild, members);
                not_wild.iter_mut().for_each(|word| *word = !*word);
                let setting =
                    Setting { planes, tiling, invariants, starts, wild, not_wild, filters, masks };
                let search = GroupSearch::new(setting, ranking)?;
                let masks = &mut Masks { on_board, planes: tiled, members, seeds, core, forks };
                // The search is compiled apart for each constant.
                let leaders = match links.laid_out(planes.layout) {
                    Links::ORTHOGONAL => search.decide(Links::ORTHOGONAL, masks, &self.last_ranks),
                    Links::DIAGONAL => search.decide(Links::DIAGONAL, masks, &self.last_ranks),
                    links => search.decide(links, masks, &self.last_ranks),
                }?;
                self.flooded += search.flooded.get();
                self.last_ranks.clone_from(&leaders.ranks);
                search.lists(leaders)
            },
        )
    }
}
