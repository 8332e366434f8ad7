//! A pick among cells that is made again and again, in time that does not grow with the board.
//!
//! Each cell's counts of its neighbours are kept up to date, with the sparse counts taken as 0.
//! That is right for all but the few cells beside a sparse kind. So the winner is one of those, or
//! else the best of the rest, which a tournament over blocks of cells finds.
//!
//! The tournament holds only a bound on each block. A cell that gets worse changes nothing until
//! its block comes out on top and is looked at again.

mod folds;
pub mod journal;
mod keys;
mod stencil;
mod tournament;
pub mod value_index;

use super::bits::prefetch;
use super::{Attempt, BackOff, Declined, Given, Journal, Ranking, ValueIndex, Write};
use crate::runtime::builtins::Adjacency;
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Grid, List, Value};
use keys::{Keys, State, TWICE};
use tournament::{ABSENT, BLOCK, Entry, NO_ENTRY, Tournament, entry, lesser, parts};

const MOST_SPARSE_VALUES: usize = 32;
const MOST_TOUCHED: usize = 2048;
/// Where cells tie in more of the blocks than one in so many, a pass over the board is quicker.
const SMALLEST_SHARE_TIED: usize = 8;
const MANY: Declined = Declined("a kind that changes from pick to pick is in many cells");
const MANY_TIES: Declined = Declined("many cells tie on the keys that it reads");

/// What one pick of a rule file has learnt of the board.
#[derive(Default)]
pub struct CellPick {
    standing: Option<Standing>,
    back_off: BackOff,
    sought: Vec<Sought>,
}

/// A value that a sparse count takes in during this pick, and the position of that count.
type Sought = (i64, usize);

/// The board, and what is known of how it got there.
pub struct Watched<'a> {
    pub grid: &'a Grid,
    pub journal: &'a Journal,
    pub index: Option<&'a ValueIndex>,
}

struct Standing {
    adjacency: Adjacency,
    caught_up_to: u64,
    keys: Keys,
    states: Buffer<State>,
    tournament: Tournament,
    /// During a pick, the possible candidates beside a sparse kind, and what that adds to their states.
    touched: Vec<(usize, State)>,
    /// The leaves that are to be put back when the pick is over.
    set_aside: Vec<Entry>,
    /// These two are kept only to save an allocation a pick.
    compared: Vec<Entry>,
    found: Vec<usize>,
}

impl CellPick {
    /// The indices of some candidates in reading order, among which is the winner if there is one.
    /// It is the only one unless the bytecode has keys of its own.
    #[inline]
    pub fn pick(&mut self, ranking: &Ranking, board: &Watched, given: Given) -> Attempt<&[usize]> {
        let Given { invariants, adjacency, .. } = given;
        // This comes first, so that the index is on its way from memory during the rest.
        self.seek(ranking, board, invariants).ok_or(MANY)?;
        let is_kept = self.standing.as_mut().is_some_and(|standing| {
            let is_same = |&at: &usize| match (&standing.keys.invariants[at], &invariants[at]) {
                (Value::Word(then), Value::Word(now)) => then == now,
                (then, now) => then == now,
            };
            standing.adjacency.is_same(adjacency)
                && ranking.loop_invariants.iter().all(is_same)
                && standing.catch_up(board).is_some()
        });
        if !is_kept {
            self.standing = None;
            meter::spend(given.shape.size())?;
            let make = || Standing::new(Keys::new(ranking, board.grid, given)?, board, adjacency);
            self.standing = Some(self.back_off.attempt(make)?);
        }
        meter::spend(16)?;
        let standing = self.standing.as_mut().expect("it was kept or has just been made");
        standing.find_touched(&self.sought, board, ranking.counts_singly)?;
        standing.found.clear();
        if ranking.has_sparse_keys || ranking.has_last_keys {
            standing.find_contenders(ranking)?;
        } else if let best @ ..NO_ENTRY = standing.best() {
            standing.found.push(parts(best).1);
        }
        Ok(&standing.found)
    }

    /// Lists what is sought. `None` if that is too much.
    #[inline(always)]
    fn seek(&mut self, ranking: &Ranking, board: &Watched, invariants: &[Value]) -> Option<()> {
        self.sought.clear();
        for (at, count) in ranking.neighbour_counts.iter().enumerate() {
            let Some(sparse) = count.sparse else { continue };
            // The usual kind is a short list, which is quicker to copy than to make a `Kind` of.
            if let Value::List(List::Words(words)) = &invariants[sparse.kind]
                && count.filter.is_empty()
                && words.len() <= MOST_SPARSE_VALUES
            {
                self.sought.extend(words.iter().map(|&value| (value, at)));
                continue;
            }
            for value in sparse.kind(invariants).few_values(MOST_SPARSE_VALUES)? {
                let passes = count.filter.iter().all(|test| test.kind(invariants).covers(value));
                self.sought.extend(passes.then_some((value, at)));
            }
        }
        board.index.inspect(|index| self.sought.iter().for_each(|sought| index.prefetch(sought.0)));
        Some(())
    }
}

impl Standing {
    fn new(keys: Keys, board: &Watched, adjacency: &Adjacency) -> Attempt<Self> {
        let values = board.grid.values();
        let mut states = Buffer::filled(values.len(), 0)?;
        for count in keys.counts.iter().filter(|count| !count.is_sparse) {
            for at in (0..values.len()).filter(|&at| count.passes(values[at])) {
                count.stencil.each_reader(at, |index| states[index] += count.weight);
            }
        }
        Ok(Self {
            adjacency: adjacency.clone(),
            caught_up_to: board.journal.now(),
            tournament: Tournament::new(values.len(), |at| parts(keys.best_in(at, &states)).0)?,
            keys,
            states,
            touched: Vec::new(),
            set_aside: Vec::new(),
            compared: Vec::new(),
            found: Vec::new(),
        })
    }

    /// Follows the latest writes. `None` if it cannot, and is of no more use.
    #[inline(always)]
    fn catch_up(&mut self, board: &Watched) -> Option<()> {
        let writes = board.journal.since(self.caught_up_to)?;
        self.caught_up_to = board.journal.now();
        let (keys, states) = (&self.keys, &mut self.states[..]);
        for write in writes {
            for count in keys.counts.iter().filter(|count| !count.is_sparse) {
                let change = match (count.passes(write.old), count.passes(write.new)) {
                    (false, true) => count.weight,
                    (true, false) => count.weight.wrapping_neg(),
                    _ => continue,
                };
                let follow = |index: usize| {
                    let (old, new) = (states[index], states[index].wrapping_add(change));
                    states[index] = new;
                    if keys.may_improve(old, new) {
                        improve(&mut self.tournament, keys, index, new);
                    }
                };
                count.stencil.each_reader(write.index, follow);
            }
        }
        if keys.folds.is_empty() { Some(()) } else { self.refold(board.grid, writes) }
    }

    #[inline(never)]
    fn refold(&mut self, grid: &Grid, writes: &[Write]) -> Option<()> {
        for write in writes {
            self.keys.refold(grid, write.index, &mut self.found)?;
            for &index in &self.found {
                improve(&mut self.tournament, &self.keys, index, self.states[index]);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn find_touched(&mut self, sought: &[Sought], board: &Watched, singly: bool) -> Attempt<()> {
        let Self { keys, touched, .. } = self;
        let (states, may_stand) = (&self.states[..], &keys.may_stand[..]);
        let (values, mut visited) = (board.grid.values(), 0);
        touched.clear();
        for (position, &(value, at)) in sought.iter().enumerate() {
            let holders = board.index.and_then(|index| index.cells(value)).ok_or(MANY)?;
            if holders.is_empty() {
                continue;
            }
            let (count, is_repeat) = (&keys.counts[at], sought[..position].contains(&(value, at)));
            visited += holders.len() * count.stencil.offsets.len();
            if singly && (holders.len() > 1 || is_repeat) {
                return Err(TWICE);
            } else if visited > MOST_TOUCHED {
                return Err(MANY);
            }
            for &holder in if is_repeat { &[] } else { holders } {
                count.stencil.each_reader(holder as usize, |index| {
                    // The rules will most likely write to the winner.
                    prefetch(values, index);
                    // Taking back a push has no branch to mispredict.
                    let kept = touched.len() + usize::from(may_stand[usize::from(states[index])]);
                    touched.push((index, count.weight));
                    touched.truncate(kept);
                });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn best(&mut self) -> Entry {
        let (touched, states) = (&self.touched[..], &mut self.states[..]);
        touched.iter().for_each(|&(index, added)| states[index] += added);
        let mut best = self.keys.best_of(touched.iter().map(|touched| touched.0), states);
        // With the sparse counts added every state is true, so a block that matches its bound wins.
        while self.tournament.winner() < best {
            let (bound, start) = parts(self.tournament.winner());
            let found = self.keys.best_in(start, states);
            if parts(found).0 <= bound {
                best = lesser(best, found);
                break;
            }
            // A bound worked out from touched cells holds for this pick alone.
            if touched.iter().any(|touched| touched.0.wrapping_sub(start) < BLOCK) {
                self.set_aside.push(entry(bound, start));
            }
            self.tournament.set(start, parts(found).0);
        }
        touched.iter().for_each(|&(index, added)| states[index] -= added);
        self.put_back();
        best
    }

    #[inline(always)]
    fn put_back(&mut self) {
        while let Some((bound, start)) = self.set_aside.pop().map(parts) {
            self.tournament.lower(start, bound);
        }
    }

    /// The cells beside a sparse kind, and as many of the best others as the bytecode's keys could
    /// tell apart.
    #[inline(never)]
    fn find_contenders(&mut self, ranking: &Ranking) -> Attempt<()> {
        let Self { keys, states, tournament, touched, set_aside, compared, found, .. } = self;
        // With a sparse key, the keys that are read do not say how touched cells compare with others.
        let mut least = ABSENT;
        touched.iter().for_each(|&(index, added)| states[index] += added);
        for &(index, _) in touched.iter() {
            match keys.packed(index, states[index]) {
                ABSENT => {}
                _ if ranking.has_sparse_keys => found.push(index),
                packed => {
                    compared.push(entry(packed, index));
                    least = least.min(packed);
                }
            }
        }
        touched.iter().for_each(|&(index, added)| states[index] -= added);
        // A key is worked out only while two cells tie, and it may fail. So two stand for the others.
        let mut best_two = [NO_ENTRY; 2];
        let is_wanted = |entry: Entry, least: u64, second: Entry| {
            let may_tie = ranking.has_last_keys && parts(entry).0 <= least;
            entry < NO_ENTRY && (may_tie || ranking.has_sparse_keys && entry <= second)
        };
        let most_blocks = 16 + states.len() / BLOCK / SMALLEST_SHARE_TIED;
        while is_wanted(tournament.winner(), least, best_two[1]) && set_aside.len() <= most_blocks {
            let (start, mut bound) = (parts(tournament.winner()).1, ABSENT);
            for index in start..states.len().min(start + BLOCK) {
                let packed = keys.packed(index, states[index]);
                let cell = entry(packed, index);
                bound = bound.min(packed);
                if is_wanted(cell, least, best_two[1]) && touched.iter().all(|it| it.0 != index) {
                    compared.push(cell);
                    least = least.min(packed);
                    best_two = [best_two[0].min(cell), best_two[0].max(cell).min(best_two[1])];
                }
            }
            set_aside.push(entry(bound, start));
            tournament.set(start, ABSENT);
        }
        compared.retain(|&cell| is_wanted(cell, least, best_two[1]));
        found.extend(compared.drain(..).map(|cell| parts(cell).1));
        found.sort_unstable();
        found.dedup();
        let blocks = set_aside.len();
        self.put_back();
        meter::spend(blocks * BLOCK)?;
        if blocks > most_blocks { Err(MANY_TIES) } else { Ok(()) }
    }
}

/// Tells the tournament of a cell whose keys may have got better.
#[inline(never)]
fn improve(tournament: &mut Tournament, keys: &Keys, index: usize, state: State) {
    tournament.lower(index, keys.packed(index, state));
}
