//! The storage of a list: a window on a buffer that is copied only when written while shared.
//!
//! A list may even grow while it is shared, into room at an end of the store that no window covers.
//! After `let ys = xs + [1]` both are windows on one store, and `xs` is one shorter. A second
//! `xs + [2]` finds that place taken, and makes a copy.

use std::cell::{Cell, UnsafeCell};
use std::ops::Deref;
use std::rc::Rc;

use super::index::Index;
use super::{Buffer, Item, out_of_memory};
use crate::diagnostic::Fault;
use crate::runtime::meter;

/// Up to this length a scan beats a hash.
const SHORT: usize = 24;
/// A store with room for more items is freed, and not kept for the next list.
const MOST_RECYCLED: usize = 256;

/// The order of the fields is only for speed: see `ownership.rs`.
#[derive(Debug)]
#[repr(C)]
pub struct Shared<T> {
    start: u32,
    len: u32,
    pub(super) store: Rc<Store<T>>,
}

#[derive(Debug)]
pub(super) struct Store<T> {
    items: UnsafeCell<Buffer<T>>,
    /// How many of the first items only hold a place, and are in no window.
    spare_front: Cell<u32>,
    index: Index,
}

#[allow(unsafe_code)]
impl<T> Store<T> {
    #[inline(always)]
    fn items(&self) -> &Buffer<T> {
        // SAFETY: while the store is shared, only the next two functions change it, and nothing keeps this
        // reference while they run. A window's slice may be kept, and they leave its items alone.
        unsafe { &*self.items.get() }
    }

    /// There is room for it.
    #[inline(always)]
    fn push_shared(&self, item: T) {
        // SAFETY: as above. The buffer does not move, and the new item lies beyond every window.
        unsafe { &mut *self.items.get() }.push_in_place([item]).expect("there is room")
    }

    /// There is room for it.
    fn push_front_shared(&self, item: T) {
        let at = self.spare_front.get().checked_sub(1).expect("there is room");
        self.spare_front.set(at);
        // SAFETY: as above. The place is in the buffer, and before every window.
        drop(unsafe { (*self.items.get()).as_mut_ptr().add(at as usize).replace(item) })
    }

    #[inline(never)]
    fn truncate(&mut self, len: usize) {
        self.items.get_mut().truncate(len);
        self.index.truncate(len);
    }
}

impl<T> Shared<T> {
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Empties the list and keeps its store, if that is small and its own.
    #[inline(always)]
    pub fn recycle(&mut self) -> Option<()> {
        let store = Rc::get_mut(&mut self.store)?;
        let is_plain = store.items().capacity() <= MOST_RECYCLED && store.index.is_unused();
        is_plain.then(|| store.items.get_mut().truncate(0))?;
        store.spare_front.set(0);
        (self.start, self.len) = (0, 0);
        Some(())
    }

    /// Shortens the list. What lies beyond is dropped at the next write.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len().min(len) as u32;
    }

    /// Keeps only the items from `first` to `last`, which count from 1, if they are there and are any.
    #[inline(always)]
    pub fn narrow(&mut self, first: i64, last: i64) -> Option<()> {
        let (skipped, end) =
            (u32::try_from(first.wrapping_sub(1)).ok()?, u32::try_from(last).ok()?);
        (skipped < end && end <= self.len)
            .then(|| (self.start, self.len) = (self.start + skipped, end - skipped))
    }

    /// A part of this list, without a copy.
    #[inline]
    pub fn window(&self, start: usize, len: usize) -> Self {
        assert!(start + len <= self.len as usize);
        Self { store: Rc::clone(&self.store), start: self.start + start as u32, len: len as u32 }
    }
}

impl<T: Clone> Shared<T> {
    /// The store, held by this list alone and ending where the list does.
    #[inline(always)]
    fn unshare(&mut self) -> Result<&mut Store<T>, Fault> {
        // A queue leaves its used front behind; drop that once it is most of the store.
        if self.start > self.len || Rc::get_mut(&mut self.store).is_none() {
            self.copy(1)?;
        }
        let end = (self.start + self.len) as usize;
        let store = Rc::get_mut(&mut self.store).expect("a fresh copy is not shared");
        if store.items().len() > end {
            store.truncate(end);
        }
        Ok(store)
    }

    #[inline(never)]
    fn copy(&mut self, spare: usize) -> Result<(), Fault> {
        let mut items = Buffer::with_capacity(self.len() + spare)?;
        items.extend_from_slice(self)?;
        *self = items.into();
        Ok(())
    }

    pub fn to_mut(&mut self) -> Result<&mut [T], Fault> {
        let len = self.len as usize;
        let store = self.unshare()?;
        store.index.clear();
        let start = store.items().len() - len;
        Ok(&mut store.items.get_mut()[start..])
    }

    /// Whether the list is shared and can grow by so many where it is. If it cannot, it gets a store of its own.
    #[inline(always)]
    fn grows_shared(&mut self, more: usize) -> Result<bool, Fault> {
        let (items, end) = (self.store.items(), (self.start + self.len) as usize);
        // An object stays in the store after the longer list has gone, and a short list is soon copied.
        let may_share = !std::mem::needs_drop::<T>() || self.len >= 64;
        match (Rc::strong_count(&self.store), items.len() == end && may_share) {
            (1, _) => Ok(false),
            (_, true) if items.capacity() - end >= more => meter::spend(more / 4).map(|()| true),
            // It may be growing through another name, so it gets room to go on.
            (_, true) => self.copy(more + self.len() / 2).map(|()| false),
            (_, false) => self.copy(more).map(|()| false),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), Fault> {
        if self.grows_shared(1)? {
            self.store.push_shared(item)
        } else {
            self.unshare()?.items.get_mut().push(item)?
        }
        self.len += 1;
        Ok(())
    }

    pub fn prepend(&mut self, front: &[T]) -> Result<(), Fault> {
        let Some(filler) = front.first() else { return Ok(()) };
        // Items that have been taken from the front make room, but the index may know them.
        if let Some(store) = Rc::get_mut(&mut self.store)
            && store.spare_front.replace(self.start) != self.start
        {
            store.index.clear();
        }
        if self.start != self.store.spare_front.get() || (self.start as usize) < front.len() {
            // Room is left for half as many again, so that the next ones need no copy.
            let (len, spare) = (self.len(), self.len() / 2 + front.len());
            let items = std::iter::repeat_n(filler, spare).chain(self.iter()).cloned();
            *self = Self::from(Buffer::collect(items)?).window(spare, len);
            self.store.spare_front.set(self.start);
        }
        front.iter().rev().for_each(|item| self.store.push_front_shared(item.clone()));
        (self.start, self.len) = (self.start - front.len() as u32, self.len + front.len() as u32);
        Ok(())
    }

    /// Pushes an item, if that needs neither a copy nor more memory.
    #[inline(always)]
    pub fn push_in_place(&mut self, item: impl FnOnce() -> T) -> Option<()> {
        let items = Rc::get_mut(&mut self.store)?.items.get_mut();
        let end = (self.start + self.len) as usize;
        (items.len() == end && end < items.capacity()).then(|| items.push_in_place([item()]))??;
        self.len += 1;
        Some(())
    }

    /// The item at an index, which counts from 1.
    pub fn nth(&self, index: i64) -> Option<&T> {
        self.store.items().get(self.position(index)?)
    }

    /// As [`Self::nth`], to write to, if that needs no copy.
    #[inline(always)]
    pub fn nth_mut(&mut self, index: i64) -> Option<&mut T> {
        let position = self.position(index)?;
        Rc::get_mut(&mut self.store)
            .filter(|store| store.index.is_unused())?
            .items
            .get_mut()
            .get_mut(position)
    }

    fn position(&self, index: i64) -> Option<usize> {
        let position = index.wrapping_sub(1) as u64;
        (position < self.len.into()).then(|| self.start as usize + position as usize)
    }

    /// Leaves only some items. It swaps whether or not one stays, which has no branch to mispredict.
    #[inline]
    pub fn retain(&mut self, stays: impl Fn(&T) -> Result<bool, Fault>) -> Result<(), Fault> {
        let (items, mut kept) = (self.to_mut()?, 0);
        meter::spend(items.len())?;
        for at in 0..items.len() {
            let stays = stays(&items[at])?;
            items.swap(kept, at);
            kept += usize::from(stays);
        }
        self.truncate(kept);
        if kept * 4 + SHORT < self.store.items().capacity() { self.copy(kept) } else { Ok(()) }
    }

    #[inline]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Fault> {
        let more = u32::try_from(items.len()).map_err(|_| out_of_memory())?;
        if self.grows_shared(items.len())? {
            items.for_each(|item| self.store.push_shared(item))
        } else {
            self.unshare()?.items.get_mut().extend(items)?
        }
        self.len += more;
        Ok(())
    }
}

impl<T: Item> Shared<T> {
    /// Membership. A long list that is asked again and again gets an index.
    #[inline]
    pub fn has(&self, item: &T) -> Result<bool, Fault> {
        let (items, index) = (self.store.items(), &self.store.index);
        if self.len() > SHORT && index.pays(self.span(), items.len())? {
            return index.look_up(item, self.span(), |at| items[at].clone());
        }
        item.is_among(self)
    }

    /// Fails unless there is room for the index that [`Self::covers`] may build.
    pub fn make_room_for_index(&self) -> Result<(), Fault> {
        if self.len() <= SHORT { Ok(()) } else { self.store.index.make_room(self.span().end) }
    }

    fn span(&self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }

    /// As [`Self::has`], if the list is so short that a scan is quickest.
    pub fn short_has(&self, item: T) -> Option<bool> {
        (self.len() <= SHORT)
            .then(|| self.iter().fold(false, |found, other| found | (*other == item)))
    }

    /// As [`Self::has`], for a word or a cell. It is for code that asks often and cannot stop at a
    /// limit, such as the test of a kind, so a long list is indexed at once.
    #[inline]
    pub fn covers(&self, word: T) -> bool
    where
        T: Copy,
    {
        if let Some(found) = self.short_has(word) {
            return found;
        }
        let (items, index) = (self.store.items(), &self.store.index);
        index
            .look_up(&word, self.span(), |at| items[at])
            .expect("only compound values are charged for")
    }
}

impl<T> From<Buffer<T>> for Shared<T> {
    fn from(items: Buffer<T>) -> Self {
        let len = u32::try_from(items.len()).expect("a buffer holds fewer than 2^32 items");
        let store =
            Store { items: items.into(), spare_front: Cell::new(0), index: Index::default() };
        Self { store: Rc::new(store), start: 0, len }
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

    #[inline(always)]
    fn deref(&self) -> &[T] {
        let start = self.start as usize;
        &self.store.items()[start..start + self.len as usize]
    }
}
