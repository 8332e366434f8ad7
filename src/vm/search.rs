//! A search's states and its queue. A state is a few words; a list or a grid in it is given a number.
//!
//! Where every step costs 1 the search is breadth-first. The first offer of a state is then its
//! cheapest, and states are visited in the order of their numbers, so no queue is needed. Otherwise
//! it is Dijkstra's algorithm, with the queue of `state_queue.rs`.

use smallvec::SmallVec;

use super::Machine;
use super::code::{Offer, State, StateName};
use super::registers::{Reg, Registers, ScratchReg, Word};
use super::state_objects::StateObjects;
use super::state_queue::StateQueue;
use super::state_table::StateTable;
use crate::engine::Run;
use crate::runtime::explain::offered_cost;
use crate::runtime::value::{Buffer, Cell, List, ListBuilder, Value};

const NO_STATE: u32 = u32::MAX;

#[derive(Default)]
pub struct Search {
    states: StateTable,
    pub objects: StateObjects,
    /// For each state, the one from which its cheapest offer was made.
    parents: Buffer<u32>,
    present: u32,
    cost: i64,
    /// With no queue: the number of the first state that costs more than the present one.
    first_dearer: u32,
    queue: Option<Box<StateQueue>>,
}

impl Search {
    pub fn start(&mut self, width: usize, lowest: usize, is_breadth_first: bool) {
        self.clear();
        self.states.set_words(width, lowest);
        self.queue = (!is_breadth_first).then(Box::default);
        // The first step then finds the start states, at one more.
        (self.present, self.first_dearer, self.cost) = (NO_STATE, 0, -i64::from(is_breadth_first));
    }

    /// Forgets all states, and says how many there were.
    pub fn clear(&mut self) -> usize {
        let states = self.len();
        self.states.clear();
        self.parents.truncate(0);
        self.queue = None;
        if !self.objects.is_empty() {
            self.objects = StateObjects::default();
        }
        states
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    /// Offers the state of this number, at `step` more than the present cost.
    #[inline(always)]
    fn offer(&mut self, number: u32, step: i64) -> Run<()> {
        let cost = offered_cost(self.cost.max(0), step)?;
        if number as usize == self.len() {
            self.parents.push(self.present)?;
        }
        if let Some(queue) = &mut self.queue
            && queue.offer(number, cost)?
        {
            self.parents[number as usize] = self.present;
        }
        Ok(())
    }

    /// A `Run<u32>` would come back through memory, and the handler could then not end in a jump.
    #[inline(never)]
    fn number(&mut self, state: &[Word], registers: &Registers) -> Run<usize> {
        let state: SmallVec<[i64; 12]> = state.iter().map(|&word| registers[word]).collect();
        self.states.number(&state).map(|number| number as usize)
    }

    /// Moves on to the cheapest state that has not been visited, and says whether there is one.
    #[inline(always)]
    fn advance(&mut self) -> Run<bool> {
        let Some(queue) = &mut self.queue else { return Ok(self.advance_in_order()) };
        let Some(next) = queue.take()? else { return Ok(false) };
        (self.present, self.cost) = next;
        Ok(true)
    }

    /// As [`Self::advance`], with no queue.
    #[inline(always)]
    fn advance_in_order(&mut self) -> bool {
        let next = self.present.wrapping_add(1);
        if next == self.first_dearer {
            if next as usize == self.len() {
                return false;
            }
            self.first_dearer = self.len() as u32;
            self.cost += 1;
        }
        self.present = next;
        true
    }

    /// Sets the registers of the present state's words, and of its cost.
    #[inline(always)]
    fn load(&self, state: &State, registers: &mut Registers) {
        registers.set_words(&state.words, self.states.words(self.present));
        registers[state.cost] = self.cost;
    }

    /// What a name holds in a state.
    pub fn value(&self, state: u32, name: StateName) -> Run<Value> {
        let words = &self.states.words(state)[name.offset..];
        match name.home {
            Reg::Word(_) => Ok(Value::Word(words[0])),
            Reg::Cell(_) => Ok(Value::Cell(Cell::new(words[0], words[1]))),
            Reg::Object(_) => self.objects.get(words[0]),
        }
    }

    /// What a name held in each state from a start to the present one.
    pub fn path(&self, name: StateName) -> Run<List> {
        let parent =
            |&number: &u32| Some(self.parents[number as usize]).filter(|&it| it != NO_STATE);
        let states = Buffer::collect(std::iter::successors(Some(self.present), parent))?;
        let mut path = ListBuilder::expecting(states.len());
        states.iter().rev().try_for_each(|&state| path.push(self.value(state, name)?))?;
        Ok(path.finish())
    }
}

impl Machine<'_> {
    /// The usual widths have code of their own, with no loop over the words.
    #[inline(always)]
    pub(super) fn offer(&mut self, offer: &Offer) -> Run<()> {
        let (scratch, r) = (&mut self.scratches[offer.search], &mut self.registers);
        let search = scratch.search();
        let number = match offer.state[..] {
            [a] => search.states.number_in_place([r[a]]),
            [a, b] => search.states.number_in_place([r[a], r[b]]),
            [a, b, c] => search.states.number_in_place([r[a], r[b], r[c]]),
            [a, b, c, d] => search.states.number_in_place([r[a], r[b], r[c], r[d]]),
            [a, b, c, d, e] => search.states.number_in_place([r[a], r[b], r[c], r[d], r[e]]),
            _ => None,
        };
        let number = match number {
            Some(number) => number,
            None => search.number(&offer.state, r)? as u32,
        };
        search.offer(number, r[offer.step])
    }

    /// Sets the names of a search to its next state, and says whether there is one.
    #[inline(always)]
    pub(super) fn next_state(&mut self, search: ScratchReg, state: &State) -> Run<bool> {
        let (scratch, r) = (&mut self.scratches[search], &mut self.registers);
        let search = scratch.search();
        if !search.advance()? {
            return Ok(false);
        }
        search.load(state, r);
        for &(number, object) in &state.objects {
            r[object] = search.objects.get(r[number])?;
        }
        Ok(true)
    }

    /// As [`Self::next_state`], for a search with no queue and no objects.
    #[inline(always)]
    pub(super) fn next_state_in_order(
        &mut self,
        search: ScratchReg,
        state: &State,
    ) -> Option<bool> {
        let (scratch, r) = (&mut self.scratches[search], &mut self.registers);
        let search =
            scratch.search.as_mut().filter(|it| it.queue.is_none() && state.objects.is_empty())?;
        Some(search.advance_in_order().then(|| search.load(state, r)).is_some())
    }
}
