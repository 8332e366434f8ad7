//! The system's allocator, asking for huge pages under large blocks.
//!
//! Kernels reach all over boards of many megabytes, and with small pages most such reads also miss
//! the processor's table of addresses.

use std::alloc::{GlobalAlloc, Layout, System};

/// The binary's allocator.
pub struct Allocator;

#[cfg(target_os = "linux")]
#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    const HUGE_PAGE: usize = 2 << 20;
    const PAGE: usize = 4096;
    if size >= HUGE_PAGE && !block.is_null() {
        let lead = block.addr() % PAGE;
        // SAFETY: the pages hold the block, and this advice changes neither contents nor access.
        // Where it is refused, they stay as they are.
        unsafe { libc::madvise(block.wrapping_sub(lead).cast(), size + lead, libc::MADV_HUGEPAGE) };
    }
    block
}

#[cfg(not(target_os = "linux"))]
fn advised(block: *mut u8, _size: usize) -> *mut u8 {
    block
}

// SAFETY: every call goes to `System` unchanged, and its result comes back unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
