//! Marks where to flood from: a cell of every connected set that may be large enough, and few others.

use super::links::Links;
use super::tiles::{Tile, Tiling};

/// The masks of one search, each a whole tiling.
pub struct Masks<'a> {
    pub on_board: &'a [u64],
    pub planes: &'a [u64],
    /// The cells that may be in a group of the code in hand, and have not been flooded.
    pub members: &'a mut [u64],
    pub seeds: &'a mut [u64],
    /// The members with at least two neighbours, and those with at least three.
    pub core: &'a mut [u64],
    pub forks: &'a mut [u64],
}

impl Masks<'_> {
    /// Seeds every set that has `least` cells or more. Such a set holds a tree of that size, and the
    /// small trees can be told by their cells' degrees.
    #[inline(always)]
    pub fn seed(&mut self, links: Links, tiling: Tiling, least: i64) {
        let (members, inner) = (&*self.members, tiling.inner());
        let (own, seeds) = (&members[inner.clone()], &mut self.seeds[inner.clone()]);
        let (core, forks) = (&mut self.core[inner.clone()], &mut self.forks[inner.clone()]);
        match least {
            ..=1 => seeds.copy_from_slice(own),
            2 => links.degrees(tiling, members, |at, [one, ..]| seeds[at] = own[at] & one),
            3 => links.degrees(tiling, members, |at, [_, two, ..]| seeds[at] = own[at] & two),
            _ => links.degrees(tiling, members, |at, [_, two, three, four]| {
                (core[at], forks[at], seeds[at]) = (own[at] & two, own[at] & three, own[at] & four);
            }),
        }
        let core = &self.core[inner];
        match least {
            ..=3 => {}
            4 => links
                .degrees(tiling, self.core, |at, [one, ..]| seeds[at] = forks[at] | core[at] & one),
            _ => links.degrees(tiling, self.core, |at, [one, two, ..]| {
                seeds[at] |= forks[at] & one | core[at] & two
            }),
        }
    }

    /// Takes out of the seeds every cell of a set of three or more.
    #[inline(always)]
    pub fn drop_beyond_pairs(&mut self, links: Links, tiling: Tiling) {
        let (own, seeds) = (&self.members[tiling.inner()], &mut self.seeds[tiling.inner()]);
        let core = &mut self.core[tiling.inner()];
        links.degrees(tiling, self.members, |at, [_, two, ..]| core[at] = own[at] & two);
        let core = &self.core[tiling.inner()];
        links.degrees(tiling, self.core, |at, [one, ..]| seeds[at] &= !(core[at] | one));
    }

    #[inline(always)]
    pub fn keep_seeds_in(&mut self, mask: &[u64]) {
        self.seeds.iter_mut().zip(mask).for_each(|(seeds, mask)| *seeds &= mask);
    }

    /// For a torus: seeds every member that has another as a neighbour over the edge. The degrees
    /// know nothing of those.
    #[inline(always)]
    pub fn seed_seams(&mut self, links: Links, tiling: Tiling) {
        for tile in tiling.rim_tiles() {
            links.over_edge(tiling, Tile { tile, bits: self.members[tile] }, |next| {
                self.seeds[next.tile] |= next.bits & self.members[next.tile];
            });
        }
    }
}
