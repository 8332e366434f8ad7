//! Numbers the states of a search, in the order in which they first come.
//!
//! Where each word of a state keeps to a small range, the words are the digits of an index into an
//! array. The ranges are not known ahead, so they are widened as states fall outside them. When the
//! array would be mostly empty, the states are hashed.

use hashbrown::HashTable;

use crate::engine::Run;
use crate::kernels::hull;
use crate::runtime::meter;
use crate::runtime::value::{Buffer, INDEX_BYTES, hash_of};

/// The array may have this many places, or so many for each state that any run here has had.
const FEWEST_PLACES: u64 = 1 << 16;
const PLACES_A_STATE: u64 = 48;
const MOST_PLACES: u64 = 1 << 25;
const MOST_STATES: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Digit {
    least: i64,
    span: u64,
    /// The places from one of its values to the next.
    stride: u64,
}

#[derive(Default)]
pub struct StateTable {
    width: usize,
    /// The word whose digit is the lowest. It is the column of a cell, if the state has one, so that
    /// the states of neighbouring cells lie together in memory.
    lowest: usize,
    len: u32,
    words: Buffer<i64>,
    /// The states of earlier runs of this search, which the same array will serve.
    earlier: u64,
    digits: Vec<Digit>,
    /// Empty while the states are hashed. A place holds its state's number plus `base`, so all places
    /// are emptied at once by raising that above what they hold.
    array: Buffer<u32>,
    base: u32,
    hashed: HashTable<u32>,
}

impl StateTable {
    /// A scratch may pass from one search to another.
    pub fn set_words(&mut self, width: usize, lowest: usize) {
        if (width, lowest) != (self.width, self.lowest) {
            *self = Self { width, lowest, base: 1, ..Self::default() };
        }
    }

    pub fn clear(&mut self) {
        self.base += self.len;
        if self.base >= MOST_STATES {
            self.array.fill(0);
            self.base = 1;
        }
        if !self.hashed.is_empty() {
            self.hashed = HashTable::new();
        }
        self.words.truncate(0);
        self.earlier += u64::from(std::mem::take(&mut self.len));
    }

    pub fn words(&self, number: u32) -> &[i64] {
        &self.words[number as usize * self.width..][..self.width]
    }

    /// Where a state is in the array, or would be, unless it lies outside the ranges.
    #[inline(always)]
    fn place(&self, state: &[i64]) -> Option<usize> {
        let mut place = 0_u64;
        let mut is_inside = !self.array.is_empty();
        for (digit, word) in self.digits.get(..state.len())?.iter().zip(state) {
            let value = word.wrapping_sub(digit.least) as u64;
            is_inside &= value < digit.span;
            place = place.wrapping_add(value.wrapping_mul(digit.stride));
        }
        is_inside.then_some(place as usize)
    }

    fn add(&mut self, state: &[i64]) -> Run<u32> {
        if self.len == MOST_STATES {
            return Err(meter::out_of_memory());
        }
        self.words.extend_from_slice(state)?;
        self.len += 1;
        Ok(self.len - 1)
    }

    /// As [`Self::number`], if the array has a place for the state and no more memory is needed.
    #[inline(always)]
    pub fn number_in_place<const N: usize>(&mut self, state: [i64; N]) -> Option<u32> {
        let place = self.place(&state)?;
        let held = self.array.get_mut(place)?;
        if *held < self.base {
            self.words.push_in_place(state)?;
            *held = self.base + self.len;
            self.len += 1;
        }
        Some(*held - self.base)
    }

    /// The state's number, which is the next one if it is new.
    pub fn number(&mut self, state: &[i64]) -> Run<u32> {
        let Some(place) = self.place(state) else { return self.number_outside(state) };
        if let Some(known) = self.array[place].checked_sub(self.base) {
            return Ok(known);
        }
        let number = self.add(state)?;
        self.array[place] = self.base + number;
        Ok(number)
    }

    fn number_outside(&mut self, state: &[i64]) -> Run<u32> {
        let was_hashing = self.array.is_empty();
        if let Some(&known) =
            self.hashed.find(hash_of(state), |&known| self.words(known).iter().eq(state))
        {
            return Ok(known);
        }
        let number = self.add(state)?;
        if was_hashing {
            self.add_hash(number)?;
        }
        let seen = self.earlier + u64::from(self.len);
        if !was_hashing || seen.is_power_of_two() {
            self.rebuild(was_hashing, seen)?;
        }
        Ok(number)
    }

    /// Moves all states to an array that has room for them, or else to the hash table.
    fn rebuild(&mut self, was_hashing: bool, seen: u64) -> Run<()> {
        meter::spend(self.words.len())?;
        let mut digits: Option<Vec<_>> =
            (0..self.width).map(|column| self.widened(column, was_hashing)).collect();
        let places = digits.as_mut().and_then(|digits| {
            let (lower, higher) = digits.split_at_mut(self.lowest + 1);
            lower.iter_mut().rev().chain(higher).try_fold(1_u64, |places, digit| {
                digit.stride = places;
                places.checked_mul(digit.span)
            })
        });
        let most = (seen * PLACES_A_STATE)
            .clamp(FEWEST_PLACES, MOST_PLACES)
            .min(meter::room() as u64 / 16);
        self.array = Buffer::new();
        if let (Some(digits), Some(places)) = (digits, places.filter(|&places| places <= most)) {
            self.digits = digits;
            self.hashed = HashTable::new();
            self.array = Buffer::filled(places as usize, 0)?;
            for number in 0..self.len {
                let place = self.place(self.words(number)).expect("the ranges hold every state");
                self.array[place] = self.base + number;
            }
        } else if !was_hashing {
            (0..self.len).try_for_each(|number| self.add_hash(number))?;
        }
        Ok(())
    }

    fn add_hash(&mut self, number: u32) -> Run<()> {
        let hash =
            |&number: &u32| hash_of(&self.words[number as usize * self.width..][..self.width]);
        meter::make_room_to_add(self.hashed.len(), self.hashed.capacity(), INDEX_BYTES)?;
        self.hashed.insert_unique(hash(&number), number, hash);
        Ok(())
    }

    /// A range for one word of all states. On a side where it has had to grow, it grows by half again.
    fn widened(&self, column: usize, was_hashing: bool) -> Option<Digit> {
        // While there is an array, only the newest state lies outside it.
        let unseen = if was_hashing { 0 } else { self.words.len() - self.width };
        let words = self.words[unseen + column..].iter().step_by(self.width);
        let (mut least, mut most) = words.map(|&word| (word, word)).reduce(hull)?;
        if let Some(old) = self.digits.get(column) {
            let old_most = old.least + (old.span - 1) as i64;
            let slack = (old.span / 2) as i64;
            least = if least < old.least { least.checked_sub(slack)? } else { old.least };
            most = if most > old_most { most.checked_add(slack)? } else { old_most };
        }
        Some(Digit { least, span: most.abs_diff(least).checked_add(1)?, stride: 0 })
    }
}
