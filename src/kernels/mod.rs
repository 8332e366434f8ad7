//! Native kernels. Each accepts a piece of work or declines it with a reason, and none knows the IR.
#![allow(unsafe_code)]

pub mod arrays;
mod bits;
mod cells;
pub mod flood;
mod formula;
mod groups;
mod operator;
mod planes;
mod ranking;

pub use bits::Instructions;
pub use cells::journal::{Journal, Write};
pub use cells::value_index::ValueIndex;
pub use cells::{CellPick, Watched};
pub use formula::Formula;
pub use groups::{GroupPick, Grouping};
pub use operator::{Bounds, Operator, hull};
pub use planes::Planes;
pub use ranking::{
    Filter, Fold, Invariant, Leader, Measure, NeighbourCount, Offsets, Purpose, Ranking, Scan, Test,
};

use crate::diagnostic::Fault;
use crate::runtime::builtins::Adjacency;
use crate::runtime::value::{Shape, Value};

/// The work of a kernel that stands in front of a query.
pub enum Kernel {
    Pick(Ranking),
    Arrays(arrays::ArrayProgram),
}

impl Kernel {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Pick(Ranking { grouping: Some(_), .. }) => "groups on bit planes",
            Self::Pick(_) => "incremental pick over cells",
            Self::Arrays(_) => "arrays of the whole board",
        }
    }
}

/// What such a kernel is told each time that it is asked.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub invariants: &'a [Value],
    pub adjacency: &'a Adjacency,
    pub shape: Shape,
    pub instructions: Instructions,
}

/// Why a kernel left some work to the bytecode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declined(pub &'static str);

pub type Attempt<T> = Result<T, Declined>;

/// The bytecode then meets the error or the limit itself, or gets by on less.
pub const FAULTED: Declined = Declined("it met an error or a limit");

impl From<Fault> for Declined {
    fn from(_: Fault) -> Self {
        FAULTED
    }
}

/// A try costs a pass over the board, so while a kernel declines they come further and further apart.
/// It holds the last reason, and for how many calls that has been the answer.
#[derive(Clone, Copy, Default)]
pub struct BackOff(Option<(Declined, u64)>);

impl BackOff {
    #[inline(never)]
    pub fn attempt<T>(&mut self, work: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
        let attempt = match self.0 {
            Some((reason, calls)) if !calls.is_power_of_two() => Err(reason),
            _ => work(),
        };
        let calls = self.0.map_or(0, |(_, calls)| calls);
        self.0 = attempt.as_ref().err().map(|&reason| (reason, calls + 1));
        attempt
    }
}
