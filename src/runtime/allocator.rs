//! The allocator that counts what each thread holds, so that nothing can go round the memory limit.
//!
//! An allocator cannot fail a run, only abort it. So it lets every request through, and tells the
//! [`meter`] when the count passes the limit. The run then ends at its next charge for work. Code
//! that is about to fill a large block asks [`meter::make_room`] first.
//!
//! A run makes and drops short lists and records by the million, so while one is under way small
//! blocks are kept for reuse. They count as held until they go back to the inner allocator.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

use super::meter;

/// Small blocks are rounded up to a multiple of this, which is also their alignment.
const STEP: usize = 8;
const SIZES: usize = 256;
/// What a system's allocator adds to each block, roughly.
const OVERHEAD: usize = 16;

struct Heap {
    /// The bytes that this thread has taken, less those that it has given back.
    held: Cell<isize>,
    /// The count past which the meter is told. `None` while no run is under way.
    limit: Cell<Option<isize>>,
    /// For each small size, the last block that was freed. It starts with a pointer to the one before.
    free: [Cell<*mut u8>; SIZES],
}

thread_local! {
    static HEAP: Heap = const {
        let free = [const { Cell::new(std::ptr::null_mut()) }; SIZES];
        Heap { held: Cell::new(0), limit: Cell::new(None), free }
    };
}

/// The bytes that this thread holds, counted from any fixed moment.
#[inline]
pub fn held() -> isize {
    HEAP.with(|heap| heap.held.get())
}

#[inline]
pub fn limit() -> Option<isize> {
    HEAP.with(|heap| heap.limit.get())
}

pub fn set_limit(limit: Option<isize>) {
    HEAP.with(|heap| heap.limit.set(limit));
    if limit.is_none() {
        release_free_blocks();
    }
}

/// Counts bytes as taken, or as given back if they are negative.
#[inline]
pub fn count(bytes: isize) {
    HEAP.with(|heap| {
        heap.held.update(|held| held.wrapping_add(bytes));
        if bytes > 0 && heap.limit.get().is_some_and(|limit| heap.held.get() > limit) {
            meter::look_soon();
        }
    });
}

/// Gives back the small blocks that were kept for reuse.
pub fn release_free_blocks() {
    HEAP.with(|heap| {
        // With no limit, `dealloc` keeps nothing.
        let limit = heap.limit.take();
        for (list, first) in heap.free.iter().enumerate() {
            while let Some(block) = pop(first) {
                // SAFETY: the global allocator gave the block with this layout, and it is not in use.
                unsafe { std::alloc::dealloc(block, layout_of(list)) };
            }
        }
        heap.limit.set(limit);
    });
}

#[inline(always)]
fn pop(first: &Cell<*mut u8>) -> Option<*mut u8> {
    let block = first.get();
    // SAFETY: `dealloc` wrote a pointer at the start of each block on a free list.
    (!block.is_null()).then(|| first.replace(unsafe { block.cast::<*mut u8>().read() }))
}

/// The free list of a block, if it is small.
#[inline(always)]
fn list_of(layout: Layout) -> Option<usize> {
    let list = layout.size().wrapping_sub(1) / STEP;
    (list < SIZES && layout.align() <= STEP).then_some(list)
}

fn layout_of(list: usize) -> Layout {
    Layout::from_size_align((list + 1) * STEP, STEP).expect("it is small")
}

/// The layout that the inner allocator knows a block by.
fn rounded(layout: Layout) -> Layout {
    list_of(layout).map_or(layout, layout_of)
}

/// Counts a block that the inner allocator has just given, if it gave one.
fn taken(block: *mut u8, size: usize, more_bytes: isize) -> *mut u8 {
    if !block.is_null() {
        count(more_bytes);
        ask_for_huge_pages(block, size);
    }
    block
}

/// Kernels reach all over boards of many megabytes, and with small pages most such reads also miss
/// the processor's table of addresses.
#[cfg(all(target_os = "linux", feature = "cli"))]
fn ask_for_huge_pages(block: *mut u8, size: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    const PAGE: usize = 4096;
    if size >= HUGE_PAGE {
        let lead = block.addr() % PAGE;
        // SAFETY: the pages hold the block, and this advice changes neither contents nor access.
        // Where it is refused, they stay as they are.
        unsafe { libc::madvise(block.wrapping_sub(lead).cast(), size + lead, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(target_os = "linux", feature = "cli")))]
fn ask_for_huge_pages(_block: *mut u8, _size: usize) {}

/// Spares a short run most of its page faults, which can take half of its time. glibc is told to keep
/// what is freed, and the start of its heap is offered huge pages. Only a program's `main` may do this.
#[cfg(feature = "cli")]
pub fn prepare_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the settings change only where blocks lie. The block is freed without being touched.
    unsafe {
        const START: usize = 16 << 20;
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 * START as i32);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 * START as i32);
        let block = libc::malloc(START);
        // The smallest runs stay below this, and need not clear a whole huge page.
        ask_for_huge_pages(block.wrapping_byte_add(START / 32).cast(), START - START / 32);
        libc::free(block);
        // A larger block is mapped by itself, so that it grows without a copy and leaves no hole.
        libc::mallopt(libc::M_MMAP_THRESHOLD, START as i32 / 8);
    }
}

/// Another allocator, with the count that the memory limit is held to.
///
/// The library makes `Counting::new(System)` the global allocator. A program that has one of its own
/// turns on the feature `own-allocator`, and wraps its own in this.
#[derive(Debug)]
pub struct Counting<A>(A);

#[cfg(not(feature = "own-allocator"))]
#[global_allocator]
// SAFETY: it is the global allocator.
static ALLOCATOR: Counting<std::alloc::System> = unsafe { Counting::new(std::alloc::System) };

impl<A: GlobalAlloc> Counting<A> {
    /// Wraps an allocator.
    ///
    /// # Safety
    ///
    /// The result must be used only as the `#[global_allocator]`, since that is where the blocks
    /// that it keeps for reuse are given back.
    pub const unsafe fn new(inner: A) -> Self {
        Self(inner)
    }

    #[inline(never)]
    unsafe fn take(&self, layout: Layout) -> *mut u8 {
        let layout = rounded(layout);
        // SAFETY: the caller promises a size that is not zero.
        taken(unsafe { self.0.alloc(layout) }, layout.size(), (layout.size() + OVERHEAD) as isize)
    }

    #[inline(never)]
    unsafe fn give_back(&self, block: *mut u8, layout: Layout) {
        let layout = rounded(layout);
        count(-((layout.size() + OVERHEAD) as isize));
        // SAFETY: the inner allocator gave the block with this layout.
        unsafe { self.0.dealloc(block, layout) }
    }
}

// SAFETY: every block comes from the inner allocator, with its rounded layout. It is on a free list
// only between `dealloc` and the `alloc` that hands it out again.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Counting<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let kept = list_of(layout).and_then(|list| HEAP.with(|heap| pop(&heap.free[list])));
        // SAFETY: the caller's promises are those that the inner allocator needs.
        kept.unwrap_or_else(|| unsafe { self.take(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if list_of(layout).is_none() {
            // SAFETY: the caller's promises are those that the inner allocator needs.
            let block = unsafe { self.0.alloc_zeroed(layout) };
            return taken(block, layout.size(), (layout.size() + OVERHEAD) as isize);
        }
        // SAFETY: a block that is not null has the size that is written.
        unsafe {
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that the new size is valid with this alignment.
        let new_layout = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        if list_of(layout).is_none() && list_of(new_layout).is_none() {
            // SAFETY: the inner allocator gave the block with this layout.
            let new_block = unsafe { self.0.realloc(block, layout, size) };
            return taken(new_block, size, size as isize - layout.size() as isize);
        }
        // SAFETY: the two blocks are distinct, and each holds the bytes that are copied.
        unsafe {
            let new_block = self.alloc(new_layout);
            if !new_block.is_null() {
                new_block.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            new_block
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HEAP.with(|heap| match list_of(layout).filter(|_| heap.limit.get().is_some()) {
            // SAFETY: the block is no longer in use, and has the room and alignment for a pointer.
            Some(list) => unsafe { block.cast::<*mut u8>().write(heap.free[list].replace(block)) },
            // SAFETY: the caller's promises are those that the inner allocator needs.
            None => unsafe { self.give_back(block, layout) },
        });
    }
}
