//! Decides which pieces of IR go to which kernel. It looks at what a piece computes, and follows
//! names and `def`s to find that out; it never knows a name or a whole file.
//!
//! Take the key `count(next in neighbours(seat) where next is student.likes)`. `seat` is the *candidate*.
//! `student.likes` is the same for every candidate, so it is an *invariant*, which the bytecode will work
//! out before each pick. The query is a *selection*: the neighbours, with a test of that kind. Its count
//! is a *measure* that the kernel knows, and the key is a *formula* made of that one measure.

mod analysis;
mod defs;
mod invariants;
mod kinds;
mod lists;
mod query;
mod reductions;
mod terms;
mod unread;
mod values;

use std::cell::Cell;
use std::rc::Rc;

pub use invariants::{Invariants, Recipe};
pub use query::QueryJob;

use crate::kernels::{Attempt, Declined, Kernel};
use crate::source::Span;

/// A kernel for a query, and what `plan` says of it.
pub struct Plan {
    pub span: Span,
    pub subject: &'static str,
    pub kernel: Kernel,
    pub recipes: Vec<Recipe>,
    pub details: Vec<String>,
    /// The key from which on the bytecode breaks the ties that are left.
    pub leftover: Option<Obstacle>,
}

/// Why the planner leaves something to the bytecode, and the clause responsible.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub span: Span,
    pub reason: &'static str,
}

/// How one loop, pick or call will run.
#[derive(Clone, Debug)]
pub struct Decision {
    pub span: Span,
    /// `pick`, `fall`, `repeat` and so on.
    pub subject: &'static str,
    /// The kernel, if there is one.
    pub kernel: Option<&'static str>,
    /// What the kernel or the bytecode does here.
    pub details: Vec<String>,
    /// What keeps the kernel from all of the work, or from some.
    pub obstacle: Option<Obstacle>,
    pub tally: Rc<Tally>,
}

/// How often a kernel took the work during a run, and how often and why it last did not.
#[derive(Debug, Default)]
pub struct Tally {
    pub accepted: Cell<u64>,
    pub declined: Cell<u64>,
    pub reason: Cell<Option<Declined>>,
    /// The groups that a pick among groups has looked at.
    pub flooded: Cell<u64>,
}

impl Tally {
    #[inline]
    pub fn count<T>(&self, attempt: Attempt<T>) -> Option<T> {
        let times = if attempt.is_ok() { &self.accepted } else { &self.declined };
        times.update(|count| count + 1);
        self.reason.update(|last| attempt.as_ref().err().copied().or(last));
        attempt.ok()
    }
}
