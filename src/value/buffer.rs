//! Vectors that count against the memory limit, so that a run fails before the allocator does.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use crate::diagnostic::{Diagnostic, Fault, codes::run};

/// What the allocator and the reference count add to each buffer, roughly.
const OVERHEAD: usize = 96;

thread_local! {
    static USED: Cell<usize> = const { Cell::new(0) };
    static LIMIT: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Holds this thread's buffers to a limit until it is dropped.
pub struct MemoryLimit {
    outer: usize,
}

impl MemoryLimit {
    pub fn of_mib(mib: usize) -> Self {
        Self { outer: LIMIT.replace(mib.saturating_mul(1 << 20)) }
    }
}

impl Drop for MemoryLimit {
    fn drop(&mut self) {
        LIMIT.set(self.outer);
    }
}

#[cold]
pub fn out_of_memory() -> Fault {
    out_of_memory_at(LIMIT.get() >> 20).into()
}

pub fn out_of_memory_at(limit_mib: usize) -> Diagnostic {
    let message = format!("this needs more than the memory limit of {limit_mib} MiB");
    let help = "if it is meant to be this large, raise `--memory-limit`";
    Diagnostic::unplaced(run::MEMORY_LIMIT, message).help(help)
}

#[derive(Debug, PartialEq, Eq)]
pub struct Buffer<T>(Vec<T>);

impl<T> Buffer<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn with_capacity(capacity: usize) -> Result<Self, Fault> {
        let mut buffer = Self::new();
        buffer.reserve(capacity)?;
        Ok(buffer)
    }

    pub fn collect(items: impl IntoIterator<Item = T>) -> Result<Self, Fault> {
        let mut buffer = Self::new();
        buffer.extend(items)?;
        Ok(buffer)
    }

    fn cost(capacity: usize) -> usize {
        match capacity {
            0 => 0,
            _ => capacity.saturating_mul(size_of::<T>()).saturating_add(OVERHEAD),
        }
    }

    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<(), Fault> {
        if more > self.0.capacity() - self.0.len() { self.grow(more) } else { Ok(()) }
    }

    #[inline(never)]
    fn grow(&mut self, more: usize) -> Result<(), Fault> {
        let (len, capacity) = (self.0.len(), self.0.capacity());
        let others = USED.get() - Self::cost(capacity);
        let room = LIMIT.get().saturating_sub(others + OVERHEAD) / size_of::<T>();
        let needed = len.saturating_add(more);
        // Lists count their items in 32 bits.
        let wanted = needed.max(capacity * 2).max(4).min(room).min(u32::MAX as usize);
        if wanted < needed || self.0.try_reserve_exact(wanted - len).is_err() {
            return Err(out_of_memory());
        }
        USED.set(others + Self::cost(self.0.capacity()));
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), Fault> {
        self.reserve(1)?;
        self.0.push(item);
        Ok(())
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) -> Result<(), Fault> {
        let mut items = items.into_iter();
        let (least, most) = items.size_hint();
        self.reserve(least)?;
        if most == Some(least) {
            self.0.extend(items);
            return Ok(());
        }
        items.try_for_each(|item| self.push(item))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    #[inline]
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

    pub fn copy_of(items: &[T]) -> Result<Self, Fault> {
        Self::collect(items.iter().cloned())
    }
}

impl<T> Drop for Buffer<T> {
    #[inline]
    fn drop(&mut self) {
        USED.set(USED.get() - Self::cost(self.0.capacity()));
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Hash> Hash for Buffer<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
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
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
