//! A vector that asks the meter before it grows, for wherever a rule file or an input sets the length.

use std::ops::{Deref, DerefMut};

use crate::diagnostic::Fault;
use crate::runtime::meter::{self, out_of_memory};

/// Filling it is charged as work, and a length past the memory limit is an error before any of it is
/// filled.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Buffer<T>(Vec<T>);

impl<T> Buffer<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub fn with_capacity(capacity: usize) -> Result<Self, Fault> {
        // A short one cannot go far over the limit, and the next charge will see it.
        if capacity <= 256 {
            meter::spend(1 + capacity / 32)?;
            return Ok(Self(Vec::with_capacity(capacity)));
        }
        let mut buffer = Self::new();
        buffer.reserve(capacity)?;
        Ok(buffer)
    }

    #[inline]
    pub fn collect(items: impl IntoIterator<Item = T>) -> Result<Self, Fault> {
        let items = items.into_iter();
        let mut buffer = Self::with_capacity(items.size_hint().0)?;
        buffer.extend(items)?;
        Ok(buffer)
    }

    pub fn reserve(&mut self, more: usize) -> Result<(), Fault> {
        if more > self.0.capacity() - self.0.len() { self.grow(more) } else { Ok(()) }
    }

    /// Doubles the capacity, as far as the memory limit allows.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, more: usize) -> Result<(), Fault> {
        let (len, capacity) = (self.0.len(), self.0.capacity());
        // Lists count their items in 32 bits.
        let needed = u32::try_from(len.saturating_add(more)).map_err(|_| out_of_memory())? as usize;
        meter::make_room((needed - capacity).saturating_mul(size_of::<T>()))?;
        meter::spend(1 + needed / 4)?;
        let usual = (capacity * 2).max(if more == 1 { 8 } else { 0 }).min(u32::MAX as usize);
        // Half of the room is left for all else that the run will make.
        let wanted = usual.min(capacity + meter::room() / 2 / size_of::<T>()).max(needed);
        self.0.try_reserve_exact(wanted - len).map_err(|_| out_of_memory())
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), Fault> {
        if self.0.len() == self.0.capacity() {
            self.grow(1)?;
        }
        self.0.push(item);
        Ok(())
    }

    #[inline]
    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) -> Result<(), Fault> {
        let items = items.into_iter();
        let (least, most) = items.size_hint();
        self.reserve(least)?;
        if most == Some(least) {
            meter::spend(least / 4)?;
            self.0.extend(items);
            return Ok(());
        }
        for item in items {
            self.push(item)?;
        }
        Ok(())
    }

    /// Pushes some items, if there is room for them already.
    #[inline(always)]
    pub fn push_in_place<const N: usize>(&mut self, items: [T; N]) -> Option<()> {
        let len = self.0.len();
        *self.0.spare_capacity_mut().first_chunk_mut()? = items.map(std::mem::MaybeUninit::new);
        // SAFETY: the places up to there have just been written. `extend` would not be made in line.
        #[allow(unsafe_code)]
        unsafe {
            self.0.set_len(len + N);
        }
        Some(())
    }

    /// Unlike that of a slice, it leaves other references to the items valid.
    pub fn as_mut_ptr(&mut self) -> *mut T {
        self.0.as_mut_ptr()
    }

    pub fn capacity(&self) -> usize {
        self.0.capacity()
    }

    pub fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }
}

impl<T: Clone> Buffer<T> {
    pub fn filled(len: usize, item: T) -> Result<Self, Fault> {
        let mut buffer = Self::with_capacity(len)?;
        buffer.0.resize(len, item);
        Ok(buffer)
    }

    #[inline]
    pub fn copy_of(items: &[T]) -> Result<Self, Fault> {
        let mut buffer = Self::with_capacity(items.len())?;
        buffer.0.extend_from_slice(items);
        Ok(buffer)
    }

    #[inline]
    pub fn extend_from_slice(&mut self, items: &[T]) -> Result<(), Fault> {
        self.reserve(items.len())?;
        if items.len() > 64 {
            meter::spend(items.len() / 4)?;
        }
        self.0.extend_from_slice(items);
        Ok(())
    }
}

/// For a vector whose length is fixed, or has been charged for.
impl<T> From<Vec<T>> for Buffer<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
