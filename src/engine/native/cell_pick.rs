//! A pick among cells that is made again and again, in time that does not grow with the board.
//!
//! Each cell's counts of its neighbours are kept up to date, with the sparse counts taken as 0.
//! That is right for all but the few cells beside a sparse kind. So the winner is one of those, or
//! else the best of the rest, which a tournament over blocks of cells finds.
//!
//! The tournament holds only a bound on each block. A cell that gets worse changes nothing until
//! its block comes out on top and is looked at again.

use super::cell_keys::{Keys, State, Stencil};
use super::tournament::{ABSENT, Tournament};
use super::{Attempt, Declined, Journal, Ranking, ValueIndex, Write};
use crate::builtins::Adjacency;
use crate::value::{Buffer, Cell, Grid, Shape, Value};

/// Cells to a leaf of the tournament.
const BLOCK: usize = 16;
const MOST_SPARSE_VALUES: usize = 32;
const MOST_TOUCHED: usize = 2048;
const MANY: Declined = Declined("a kind that changes from pick to pick is in many cells");

pub struct CellPick {
    ranking: Ranking,
    /// The givens that the kept keys depend on.
    steady: Vec<usize>,
    standing: Option<Standing>,
}

/// The board, and what is known of how it got there.
pub struct Watched<'a> {
    pub grid: &'a Grid,
    pub journal: &'a Journal,
    pub index: Option<&'a ValueIndex>,
}

struct Standing {
    shape: Shape,
    adjacency: Adjacency,
    caught_up_to: u64,
    keys: Keys,
    states: Buffer<State>,
    tournament: Tournament,
    /// During a pick, the cells whose states have a sparse count added, and what was added.
    touched: Vec<(usize, State)>,
    set_aside: Vec<(usize, u64)>,
}

impl CellPick {
    pub fn new(ranking: Ranking, steady: Vec<usize>) -> Self {
        Self { ranking, steady, standing: None }
    }

    pub fn needs_index(&self) -> bool {
        self.ranking.arounds.iter().any(|around| around.sparse.is_some())
    }

    /// The winner, and whether it took a pass over the whole board.
    pub fn winner(
        &mut self,
        board: &Watched,
        givens: &[Value],
        adjacency: &Adjacency,
    ) -> Attempt<(Option<Cell>, bool)> {
        let writes = self.standing.as_ref().and_then(|standing| {
            let same = standing.adjacency.is_same(adjacency)
                && self.steady.iter().all(|&given| standing.keys.givens[given] == givens[given]);
            board.journal.since(standing.caught_up_to).filter(|_| same)
        });
        let standing = match (writes, &mut self.standing) {
            (Some(writes), Some(standing)) => {
                writes.iter().for_each(|write| standing.follow(write));
                standing
            }
            (_, standing) => {
                *standing = None;
                standing.insert(Standing::new(&self.ranking, board.grid, givens, adjacency)?)
            }
        };
        standing.caught_up_to = board.journal.now();
        standing.find_touched(&self.ranking, board.index, givens)?;
        Ok((standing.best(), writes.is_none()))
    }
}

impl Standing {
    fn new(
        ranking: &Ranking,
        grid: &Grid,
        givens: &[Value],
        adjacency: &Adjacency,
    ) -> Attempt<Self> {
        let shape = grid.shape();
        let keys = Keys::new(ranking, givens, shape, adjacency)?;
        let mut states = Buffer::filled(shape.size(), 0)?;
        for stencil in keys.stencils.iter().filter(|stencil| !stencil.sparse) {
            for ((cell, at), _) in
                shape.cells().zip(0..).zip(grid.values()).filter(|&(_, &held)| stencil.passes(held))
            {
                stencil.each_beside(shape, cell, at, |index| states[index] += stencil.weight);
            }
        }
        let mut standing = Self {
            shape,
            adjacency: adjacency.clone(),
            caught_up_to: 0,
            keys,
            states,
            tournament: Tournament::default(),
            touched: Vec::new(),
            set_aside: Vec::new(),
        };
        let blocks = shape.size().div_ceil(BLOCK);
        standing.tournament =
            Tournament::new(blocks, (0..blocks).map(|block| standing.best_in(block).0))?;
        Ok(standing)
    }

    /// The best cell of a block by the states as they are, and the first of equals.
    #[inline]
    fn best_in(&self, block: usize) -> (u64, usize) {
        let (start, mut best) = (block * BLOCK, (ABSENT, 0));
        for (index, &state) in
            (start..).zip(&self.states[start..self.states.len().min(start + BLOCK)])
        {
            let packed = self.keys.packed(index, state);
            best = std::hint::select_unpredictable(packed < best.0, (packed, index), best);
        }
        best
    }

    fn follow(&mut self, write: &Write) {
        let Self { shape, keys, states, tournament, .. } = self;
        let written = shape.cell_at(write.index);
        for stencil in keys.stencils.iter().filter(|stencil| !stencil.sparse) {
            let change = match (stencil.passes(write.old), stencil.passes(write.new)) {
                (false, true) => stencil.weight,
                (true, false) => stencil.weight.wrapping_neg(),
                _ => continue,
            };
            stencil.each_beside(*shape, written, write.index, |index| {
                let old = states[index];
                states[index] = old.wrapping_add(change);
                if keys.may_improve(old, states[index]) {
                    tournament.lower(index / BLOCK, keys.packed(index, states[index]));
                }
            });
        }
    }

    fn find_touched(
        &mut self,
        ranking: &Ranking,
        index: Option<&ValueIndex>,
        givens: &[Value],
    ) -> Attempt<()> {
        self.touched.clear();
        for (around, stencil) in ranking.arounds.iter().zip(&self.keys.stencils) {
            let (Some(sparse), Some(index)) = (around.sparse, index) else { continue };
            let passes = |value| around.filter.iter().all(|test| test.kind(givens).covers(value));
            let (mut values, mut count) = ([0; MOST_SPARSE_VALUES], 0);
            for value in sparse.kind(givens).few_values(MOST_SPARSE_VALUES).ok_or(MANY)? {
                index.prefetch(value);
                if !values[..count].contains(&value) && (around.filter.len() == 1 || passes(value))
                {
                    values[count] = value;
                    count += 1;
                }
            }
            for &value in &values[..count] {
                touch(&mut self.touched, stencil, self.shape, index.cells(value).ok_or(MANY)?)?;
            }
        }
        Ok(())
    }

    fn best(&mut self) -> Option<Cell> {
        self.touched.iter().for_each(|&(index, added)| self.states[index] += added);
        // One number for a cell's keys and its index, so that the least needs no branch.
        let entry = |&(index, _): &(usize, State)| {
            u128::from(self.keys.packed(index, self.states[index])) << 64 | index as u128
        };
        let least = self.touched.iter().map(entry).fold(u128::MAX, u128::min);
        let mut best = ((least >> 64) as u64, least as usize);
        // With the sparse counts added every state is true, so a block that matches its bound wins.
        while self.tournament.least() <= best.0
            && let Some((bound, block)) = self.tournament.winner()
        {
            let found = self.best_in(block);
            if found.0 <= bound {
                best = best.min(found);
                break;
            }
            // A bound worked out from touched cells holds for this pick alone.
            if self.touched.iter().any(|touched| touched.0 / BLOCK == block) {
                self.set_aside.push((block, bound));
            }
            self.tournament.set(block, found.0);
        }
        self.set_aside.drain(..).for_each(|(block, bound)| self.tournament.lower(block, bound));
        self.touched.iter().for_each(|&(index, added)| self.states[index] -= added);
        (best.0 != ABSENT).then(|| self.shape.cell_at(best.1))
    }
}

#[inline]
fn touch(
    touched: &mut Vec<(usize, State)>,
    stencil: &Stencil,
    shape: Shape,
    holders: &[u32],
) -> Attempt<()> {
    for &holder in holders {
        let holder = holder as usize;
        stencil.each_beside(shape, shape.cell_at(holder), holder, |index| {
            touched.push((index, stencil.weight))
        });
    }
    if touched.len() > MOST_TOUCHED { Err(MANY) } else { Ok(()) }
}
