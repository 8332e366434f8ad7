//! Hash tables of values: a set, and the index that makes `in` quick on a long list.

use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use hashbrown::HashTable;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Value;
use crate::engine::Run;
use crate::runtime::meter;

/// Scans of a whole list before it is worth indexing.
const SCANS_BEFORE_INDEX: usize = 8;
/// The most that a hash table takes for each item that it numbers, with the item's hash.
pub const INDEX_BYTES: usize = 28;
const NONE: u32 = u32::MAX;

#[inline]
pub fn hash_of<T: Hash + ?Sized>(item: &T) -> u64 {
    FxBuildHasher.hash_one(item)
}

/// Distinct items, numbered in the order in which they first came.
pub type Set<T> = IndexSet<T, FxBuildHasher>;

/// An item's number in a set, which is the next one if it is new.
#[inline]
pub fn number_in<T: Item>(set: &mut Set<T>, item: T) -> Run<usize> {
    item.charge()?;
    meter::make_room_to_add(set.len(), set.capacity(), size_of::<T>() + INDEX_BYTES)?;
    Ok(set.insert_full(item).0)
}

/// What a list holds. A word or a cell costs nothing to hash or to compare.
pub trait Item: Clone + Eq + Hash {
    fn charge(&self) -> Run<()> {
        Ok(())
    }

    fn is_among(&self, items: &[Self]) -> Run<bool> {
        Ok(items.contains(self))
    }
}

impl Item for i64 {}

impl Item for super::Cell {}

impl Item for Value {
    fn charge(&self) -> Run<()> {
        Value::charge(self)
    }

    fn is_among(&self, items: &[Self]) -> Run<bool> {
        items.iter().try_fold(false, |found, other| Ok(found || other.equals(self)?))
    }
}

/// Where each item of a list is. It is built once the list has been searched often enough to pay for
/// it, serves every window on that list, and outlasts pushes at both ends and pops at the back.
#[derive(Debug, Default)]
pub struct Index {
    /// How many items searches have gone through since the last write.
    scanned: Cell<usize>,
    positions: RefCell<Option<Box<Positions>>>,
}

/// The positions of the items in one stretch of the list.
#[derive(Debug)]
struct Positions {
    start: usize,
    /// The first and the last position of each distinct item.
    ends: HashTable<[u32; 2]>,
    /// For each position, the hash of its item, and the position of the equal one before it.
    links: Vec<(u32, u32)>,
}

impl Positions {
    /// Takes in the item just before the stretch or just after it.
    fn add<T: Item>(&mut self, position: usize, at: &impl Fn(usize) -> T) -> Run<()> {
        let Self { start, ends, links } = self;
        let (new, number) = (at(position), position as u32);
        new.charge()?;
        let hash = hash_of(&new) as u32;
        let is_it = |it: &[u32; 2]| links[it[1] as usize].0 == hash && at(it[1] as usize) == new;
        let entry = ends.entry(widened(hash), is_it, |it| widened(links[it[1] as usize].0));
        let [first, last] = entry.or_insert([number; 2]).into_mut();
        if position < *start {
            links[*first as usize].1 = number;
            links[position] = (hash, NONE);
            (*first, *start) = (number, position);
        } else {
            let before = std::mem::replace(last, number);
            links.push((hash, if before == number { NONE } else { before }));
        }
        Ok(())
    }
}

/// A table takes its place from the low bits of a hash, and its tag from the high ones.
fn widened(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Index {
    pub fn is_unused(&self) -> bool {
        self.scanned.get() == 0
    }

    /// Forgets all, as a write to the list must.
    #[inline(always)]
    pub fn clear(&self) {
        if self.scanned.replace(0) > 0 {
            self.positions.take();
        }
    }

    pub fn truncate(&mut self, len: usize) {
        self.positions.get_mut().take_if(|positions| positions.start >= len);
        let Some(Positions { ends, links, .. }) = self.positions.get_mut().as_deref_mut() else {
            return;
        };
        while links.len() > len {
            let (hash, before) = links.pop().expect("there is one");
            let entry = ends.find_entry(widened(hash), |it| it[1] as usize == links.len());
            match (entry.expect("the last position is its item's last"), before) {
                (entry, NONE) => drop(entry.remove()),
                (entry, _) => entry.into_mut()[1] = before,
            }
        }
    }

    /// Whether to ask the index, and not scan a window on a list of `len` items. It charges for either.
    pub fn pays(&self, window: Range<usize>, len: usize) -> Run<bool> {
        self.scanned.update(|scanned| scanned.saturating_add(window.len()));
        let indexed = self.indexed();
        let missing =
            window.end.saturating_sub(indexed.end) + indexed.start.saturating_sub(window.start);
        let pays = (indexed.end > 0 || self.scanned.get() / SCANS_BEFORE_INDEX >= len)
            && missing <= meter::room() / INDEX_BYTES;
        meter::spend(if pays { missing } else { window.len() / 4 }).map(|()| pays)
    }

    /// Fails unless the memory limit has room to index the first `len` items.
    pub fn make_room(&self, len: usize) -> Run<()> {
        meter::make_room(len.saturating_sub(self.indexed().end).saturating_mul(INDEX_BYTES))
    }

    fn indexed(&self) -> Range<usize> {
        self.positions.borrow().as_ref().map_or(0..0, |it| it.start..it.links.len())
    }

    /// Whether an item is in a window on the list that `at` reads. It fails only if a charge for an item does.
    pub fn look_up<T: Item>(
        &self,
        item: &T,
        window: Range<usize>,
        at: impl Fn(usize) -> T,
    ) -> Run<bool> {
        self.scanned.update(|scanned| scanned.max(1));
        let mut positions = self.positions.borrow_mut();
        let positions = positions.get_or_insert_with(|| {
            let (ends, links) =
                (HashTable::with_capacity(window.len()), vec![(0, NONE); window.start]);
            Box::new(Positions { start: window.start, ends, links })
        });
        (positions.links.len()..window.end).try_for_each(|new| positions.add(new, &at))?;
        (window.start..positions.start).rev().try_for_each(|new| positions.add(new, &at))?;

        item.charge()?;
        let (hash, links) = (hash_of(item) as u32, &positions.links);
        let is_it = |it: &[u32; 2]| links[it[1] as usize].0 == hash && at(it[1] as usize) == *item;
        let Some(&[first, last]) = positions.ends.find(widened(hash), is_it) else {
            return Ok(false);
        };
        let (first, last) = (first as usize, last as usize);
        if first >= window.start || last < window.end {
            return Ok(window.contains(&first) || window.contains(&last));
        }
        // It lies on both sides of the window.
        meter::record(window.len() / 4);
        Ok(window.into_iter().any(|position| links[position].0 == hash && at(position) == *item))
    }
}
