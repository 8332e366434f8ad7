//! The storage of a list: a window on a buffer that is copied only when written while shared.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};
use std::ops::Deref;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::{Buffer, out_of_memory};
use crate::diagnostic::Fault;

/// Up to this length a scan beats a hash.
const SHORT: usize = 16;
/// Scans of one window before it is worth indexing.
const SCANS_BEFORE_INDEX: u32 = 8;

#[derive(Debug)]
pub struct Shared<T> {
    store: Rc<Store<T>>,
    start: u32,
    len: u32,
}

#[derive(Debug)]
struct Store<T> {
    items: Buffer<T>,
    index: RefCell<Option<Box<Index>>>,
}

/// A hash table of positions in the first `len` items from `start`. It grows with the list.
#[derive(Debug, Default)]
struct Index {
    start: u32,
    len: usize,
    scans: u32,
    /// A position plus one, or 0 for a free bucket.
    buckets: Buffer<u32>,
}

impl Index {
    /// The bucket that holds `item`, or the free one where it belongs.
    fn bucket<T: Hash + Eq>(&self, items: &[T], item: &T) -> usize {
        let mask = self.buckets.len() - 1;
        let mut at = FxBuildHasher.hash_one(item) as usize & mask;
        while self.buckets[at] != 0 && items[self.buckets[at] as usize - 1] != *item {
            at = (at + 1) & mask;
        }
        at
    }

    fn cover<T: Hash + Eq>(&mut self, items: &[T]) -> Result<(), Fault> {
        if items.len() * 2 > self.buckets.len() {
            self.buckets = Buffer::filled((items.len() * 3).next_power_of_two(), 0)?;
            self.len = 0;
        }
        for position in self.len..items.len() {
            let at = self.bucket(items, &items[position]);
            self.buckets[at] = position as u32 + 1;
        }
        self.len = items.len();
        Ok(())
    }
}

impl<T> Shared<T> {
    /// A part of this list, without a copy.
    #[inline]
    pub fn window(&self, start: usize, len: usize) -> Self {
        assert!(start + len <= self.len as usize);
        Self { store: Rc::clone(&self.store), start: self.start + start as u32, len: len as u32 }
    }
}

impl<T: Clone> Shared<T> {
    /// The store, held by this list alone and ending where the list does.
    fn unshare(&mut self) -> Result<&mut Store<T>, Fault> {
        let ends_store = (self.start + self.len) as usize == self.store.items.len();
        // A queue leaves its used front behind; drop that once it is most of the store.
        if !ends_store || self.start > self.len || Rc::get_mut(&mut self.store).is_none() {
            *self = Buffer::copy_of(self)?.into();
        }
        Ok(Rc::get_mut(&mut self.store).expect("a fresh copy is not shared"))
    }

    pub fn to_mut(&mut self) -> Result<&mut [T], Fault> {
        let len = self.len as usize;
        let store = self.unshare()?;
        *store.index.get_mut() = None;
        let start = store.items.len() - len;
        Ok(&mut store.items[start..])
    }

    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Fault> {
        let more = u32::try_from(items.len()).map_err(|_| out_of_memory())?;
        (self.start + self.len).checked_add(more).ok_or_else(out_of_memory)?;
        self.unshare()?.items.extend(items)?;
        self.len += more;
        Ok(())
    }
}

impl<T: Hash + Eq> Shared<T> {
    /// Membership. A long list that is asked again and again gets an index.
    #[inline(always)]
    pub fn has(&self, item: &T) -> bool {
        if self.len as usize <= SHORT {
            return self.iter().fold(false, |found, other| found | (other == item));
        }
        self.has_among_many(item)
    }

    #[inline(never)]
    fn has_among_many(&self, item: &T) -> bool {
        self.look_up(item).unwrap_or_else(|| self.contains(item))
    }

    fn look_up(&self, item: &T) -> Option<bool> {
        let mut index = self.store.index.try_borrow_mut().ok()?;
        let index = index.get_or_insert_default();
        if index.start != self.start || index.len > self.len() {
            **index = Index { start: self.start, ..Index::default() };
        }
        if index.scans < SCANS_BEFORE_INDEX {
            index.scans += 1;
            return None;
        }
        index.cover(self).ok()?;
        Some(index.buckets[index.bucket(self, item)] != 0)
    }
}

impl<T> From<Buffer<T>> for Shared<T> {
    fn from(items: Buffer<T>) -> Self {
        let len = u32::try_from(items.len()).expect("a buffer holds fewer than 2^32 items");
        Self { store: Rc::new(Store { items, index: RefCell::new(None) }), start: 0, len }
    }
}

impl<T> Clone for Shared<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self { store: Rc::clone(&self.store), start: self.start, len: self.len }
    }
}

impl<T> Deref for Shared<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.store.items[self.start as usize..][..self.len as usize]
    }
}
