//! Where each rare value stands on the board.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::diagnostic::Fault;
use crate::kernels::Write;
use crate::runtime::value::Buffer;

/// A value in more cells than this is no longer followed.
const MOST_CELLS: usize = 256;

/// An entry is one of these, or else the index of the value's only cell.
const NOWHERE: u32 = u32::MAX;
const SEVERAL: u32 = u32::MAX - 1;
const CROWDED: u32 = u32::MAX - 2;

#[derive(Default)]
pub struct ValueIndex {
    /// Entries of the values from 0 to about the size of the board, which is how things are numbered.
    small: Buffer<u32>,
    other: FxHashMap<i64, u32>,
    several: FxHashMap<i64, Vec<u32>>,
    /// The last write. It waits until the next write or question, while its entry comes from memory.
    pending: Option<Write>,
}

impl ValueIndex {
    /// The indices, in order, of the cells that hold any of some values, unless they are many.
    #[inline(always)]
    pub fn locate(&self, values: impl Iterator<Item = i64>) -> Option<SmallVec<[u32; 4]>> {
        let mut found = SmallVec::new();
        for value in values {
            self.cells(value)?.iter().for_each(|&index| found.push(index));
        }
        if found.len() > 1 {
            found.sort_unstable();
            found.dedup();
        }
        Some(found)
    }

    pub fn new(values: &[i64]) -> Result<Self, Fault> {
        let small = Buffer::filled(values.len() + 1024, NOWHERE)?;
        let mut index = Self { small, ..Self::default() };
        values.iter().enumerate().for_each(|(at, &value)| index.add(value, at as u32));
        Ok(index)
    }

    #[inline(always)]
    fn entry(&mut self, value: i64) -> &mut u32 {
        match usize::try_from(value).ok().and_then(|value| self.small.get_mut(value)) {
            Some(entry) => entry,
            None => self.other.entry(value).or_insert(NOWHERE),
        }
    }

    #[inline(always)]
    fn add(&mut self, value: i64, at: u32) {
        match self.entry(value) {
            &mut CROWDED => {}
            entry @ &mut NOWHERE => *entry = at,
            &mut first => self.add_another(value, first, at),
        }
    }

    #[inline(never)]
    fn add_another(&mut self, value: i64, first: u32, at: u32) {
        let cells = self.several.entry(value).or_insert_with(|| vec![first]);
        cells.push(at);
        *self.entry(value) = if cells.len() > MOST_CELLS { CROWDED } else { SEVERAL };
    }

    #[inline]
    pub fn record(&mut self, write: Write) {
        self.settled();
        self.prefetch(write.new);
        self.pending = Some(write);
    }

    /// The index with every write taken in, which is the only one to ask.
    #[inline(always)]
    pub fn settled(&mut self) -> &Self {
        if let Some(Write { index, old, new }) = self.pending.take() {
            if *self.entry(old) != CROWDED {
                self.remove(old, index as u32);
            }
            self.add(new, index as u32);
        }
        self
    }

    #[inline(never)]
    fn remove(&mut self, value: i64, at: u32) {
        if *self.entry(value) == SEVERAL {
            let cells = self.several.get_mut(&value).expect("the entry says so");
            cells.retain(|&other| other != at);
            if let [only] = cells[..] {
                self.several.remove(&value);
                *self.entry(value) = only;
            }
        } else if self.other.remove(&value).is_none() {
            *self.entry(value) = NOWHERE;
        }
    }

    pub fn prefetch(&self, value: i64) {
        super::prefetch(&self.small, value as usize);
    }

    /// The indices of the cells that hold a value, in no order, unless they are many.
    #[inline(always)]
    pub fn cells(&self, value: i64) -> Option<&[u32]> {
        let small = usize::try_from(value).ok().and_then(|value| self.small.get(value));
        match small.or_else(|| self.other.get(&value)) {
            None | Some(&NOWHERE) => Some(&[]),
            Some(&CROWDED) => None,
            Some(&SEVERAL) => Some(&self.several[&value]),
            Some(only) => Some(std::slice::from_ref(only)),
        }
    }
}
