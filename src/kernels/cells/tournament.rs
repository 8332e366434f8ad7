//! The least of many numbers that keep changing: a binary tree of minima.

use crate::diagnostic::Fault;
use crate::runtime::value::Buffer;

/// The packed keys of a cell that is no candidate.
pub const ABSENT: u64 = u64::MAX;

/// Cells to a leaf.
pub const BLOCK: usize = 8;

/// A cell's packed keys and then its index, as one number, so that the lesser of two needs no branch.
pub type Entry = u128;

/// Only a candidate's entry is less.
pub const NO_ENTRY: Entry = entry(ABSENT, 0);

pub const fn entry(packed: u64, index: usize) -> Entry {
    (packed as u128) << 64 | index as u128
}

pub fn parts(entry: Entry) -> (u64, usize) {
    ((entry >> 64) as u64, entry as usize)
}

pub fn lesser(a: Entry, b: Entry) -> Entry {
    std::hint::select_unpredictable(b < a, b, a)
}

/// Node `n` is the lesser of nodes `2n` and `2n + 1`, and the second half are the leaves. A leaf is a
/// bound on the keys of a block of cells, with the index of the block's first.
pub struct Tournament(Buffer<Entry>);

impl Tournament {
    pub fn new(cells: usize, bound_of: impl Fn(usize) -> u64) -> Result<Self, Fault> {
        let leaves = cells.div_ceil(BLOCK).max(1);
        let mut nodes = Buffer::filled(2 * leaves, NO_ENTRY)?;
        for start in (0..cells).step_by(BLOCK) {
            nodes[leaves + start / BLOCK] = entry(bound_of(start), start);
        }
        (1..leaves).rev().for_each(|at| nodes[at] = lesser(nodes[2 * at], nodes[2 * at + 1]));
        Ok(Self(nodes))
    }

    pub fn winner(&self) -> Entry {
        self.0[1]
    }

    /// Gives the block that starts at a cell a new bound.
    #[inline]
    pub fn set(&mut self, start: usize, bound: u64) {
        let nodes = &mut self.0[..];
        let (mut at, mut least) = (nodes.len() / 2 + start / BLOCK, entry(bound, start));
        while at > 1 {
            nodes[at] = least;
            (at, least) = (at / 2, lesser(least, nodes[at ^ 1]));
        }
        nodes[1] = least;
    }

    /// Makes the bound of a cell's block no more than these keys.
    #[inline]
    pub fn lower(&mut self, index: usize, packed: u64) {
        let (mut at, new) = (self.0.len() / 2 + index / BLOCK, entry(packed, index & !(BLOCK - 1)));
        while at > 0 && new < self.0[at] {
            self.0[at] = new;
            at /= 2;
        }
    }
}
