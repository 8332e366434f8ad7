//! Random choices, in integers only, so that a seed means the same on every platform.

use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Atom;
use crate::runtime::value::Cell;

#[derive(Clone)]
pub struct Dice(Pcg64Mcg);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// From 0 up to `count`, which is left out; 0 if that is 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count.saturating_sub(1))
    }

    /// Both ends included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.position(low as u64, high as u64) as usize
    }

    /// As [`Self::between`], in a range of values, which may be longer than a browser's `usize`.
    pub fn position(&mut self, low: u64, high: u64) -> u64 {
        let count = high.saturating_sub(low).saturating_add(1);
        low + ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u64
    }

    /// From 1 to `most`, with each number of binary digits as likely as any other.
    pub fn magnitude(&mut self, most: u64) -> u64 {
        let least = 1 << self.between(0, most.max(1).ilog2() as usize);
        self.position(least, (least - 1 + least).min(most))
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// There must be at least one item.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

impl Atom {
    /// A value up to `most` away from this one.
    pub fn nudged(self, most: u64, dice: &mut Dice) -> Self {
        let by = dice.magnitude(most) as i64 * dice.pick(&[-1, 1]);
        let Self::Cell(cell) = self else {
            return self.with_word(self.value().word().saturating_add(by));
        };
        let offset = dice.pick(&[Cell::new(by, 0), Cell::new(0, by)]);
        Self::Cell(cell.checked_add(offset).unwrap_or(cell))
    }
}
