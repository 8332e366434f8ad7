//! A pick as the planner hands it to a kernel: conditions and keys over measures of a candidate.
//!
//! What does not depend on the candidate is an *invariant*. The bytecode works the invariants out before
//! each pick, and they are named here by their position.

use super::{Formula, Grouping, Operator};
use crate::runtime::operator::Order;
use crate::runtime::value::{Cell, Kind, Value};

#[derive(Clone, Default)]
pub struct Ranking {
    /// `None` where the candidates are cells.
    pub grouping: Option<Grouping>,
    pub purpose: Purpose,
    /// In the order in which the bytecode would try them.
    pub conditions: Vec<Formula>,
    pub keys: Vec<(Order, Formula)>,
    /// Whether the bytecode has keys that are the same for all cells but those beside a sparse kind.
    pub has_sparse_keys: bool,
    /// Whether the bytecode has keys after these, which may break any tie.
    pub has_last_keys: bool,
    pub filters: Vec<Filter>,
    pub neighbour_counts: Vec<NeighbourCount>,
    /// Folds over the cells at some offsets. Nothing in them changes from pick to pick.
    pub neighbour_folds: Vec<(Offsets, Fold)>,
    /// Whether the counts are right only if nothing can be counted twice: no cell is a neighbour
    /// twice over, and each value of a sparse kind is listed once and held by at most one cell.
    pub counts_singly: bool,
    /// The invariants that are not expected to change from pick to pick.
    pub loop_invariants: Vec<usize>,
}

/// What is wanted of the candidates, which decides how much must be worked out.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    /// The best, with each key worked out only while there is a tie.
    #[default]
    Pick,
    /// The best, where no key of any candidate may fail.
    First,
    /// Any one at all.
    Any,
}

/// A word that the bytecode hands in, or a part of a cell that it does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Invariant {
    Word(usize),
    Row(usize),
    Col(usize),
}

impl Invariant {
    pub fn word(self, invariants: &[Value]) -> i64 {
        match self {
            Self::Word(at) => invariants[at].word(),
            Self::Row(at) => invariants[at].cell().row,
            Self::Col(at) => invariants[at].cell().col,
        }
    }
}

/// `is K` or `is not K`, for an invariant kind.
#[derive(Clone, Copy, PartialEq)]
pub struct Test {
    pub kind: usize,
    pub negated: bool,
    /// If set, the invariant is a word, and the kind is all that lies beyond it on this side.
    pub beyond: Option<Order>,
}

/// Tests that must all hold.
pub type Filter = Vec<Test>;

impl Test {
    pub fn is(kind: usize) -> Self {
        Self { kind, negated: false, beyond: None }
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self { negated: self.negated != negate, ..self }
    }

    #[inline(always)]
    pub fn kind(self, invariants: &[Value]) -> Kind {
        let edge = || invariants[self.kind].word();
        let kind = match self.beyond {
            None => Kind::of(&invariants[self.kind]),
            Some(Order::Lowest) => Kind::run(i64::MIN, edge().abs_diff(i64::MIN)),
            Some(Order::Highest) => Kind::run(edge().wrapping_add(1), edge().abs_diff(i64::MAX)),
        };
        kind.negated_if(self.negated)
    }
}

#[derive(Clone, PartialEq)]
pub enum Measure {
    /// Of a group.
    Size,
    /// The members of a group that pass a filter.
    Count(usize),
    /// Something of one member.
    First {
        leader: Box<Leader>,
        what: Box<Self>,
        /// Its value where no member passes the leader's filter.
        otherwise: Option<Box<Formula>>,
    },
    Fold(Box<Fold>),
    /// Of the cell in hand: a candidate cell, or the member under `First` or `Fold`.
    Row,
    Col,
    Held,
    Passes(usize),
    /// Of a candidate cell: one of [`Ranking::neighbour_counts`].
    NeighbourCount(usize),
    /// Of a candidate cell: its entry in an invariant list that has one for each cell.
    Table(usize),
    /// Of a candidate cell: one of [`Ranking::neighbour_folds`].
    NeighbourFold(usize),
    /// Inside one of those: something of the candidate itself.
    Centre(Box<Self>),
}

/// Of the members that pass a filter, the best by some keys, and of those the first that a scan meets.
#[derive(Clone, PartialEq)]
pub struct Leader {
    pub among: usize,
    pub keys: Vec<(Order, Formula)>,
    pub scan: Scan,
    /// If set, there is no filter and no key, and it is the member at this place in the scan.
    pub place: Option<Formula>,
}

/// The sum, the least or the greatest of a value, over the cells that meet a condition.
#[derive(Clone, PartialEq)]
pub struct Fold {
    pub operator: Operator,
    pub condition: Formula,
    pub value: Formula,
    /// Whether members of a group that hold the same value come to the same.
    pub by_value: bool,
}

impl Fold {
    pub fn new(operator: Operator, condition: Formula, value: Formula) -> Self {
        use Measure::{Count, Held, Passes, Size};
        let mut measures = condition.measures().into_iter().chain(value.measures());
        let by_value = measures.all(|it| matches!(it, Held | Passes(_) | Size | Count(_)));
        Self { operator, condition, value, by_value }
    }

    /// Each cell comes with the number of times that it counts. `None` where the bytecode would fail.
    #[inline(always)]
    pub fn over<C: Copy>(
        &self,
        cells: impl Iterator<Item = (C, i64)>,
        evaluate: impl Fn(&Formula, C) -> Option<i64>,
    ) -> Option<i64> {
        let mut result = (self.operator == Operator::ADD).then_some(0);
        for (cell, times) in cells {
            if evaluate(&self.condition, cell)? != 0 {
                let value = evaluate(&self.value, cell)?;
                result = Some(match (self.operator, result) {
                    (_, None) => value,
                    (Operator::Min, Some(least)) => value.min(least),
                    (Operator::Max, Some(most)) => value.max(most),
                    (_, Some(total)) => value.checked_mul(times)?.checked_add(total)?,
                });
            }
        }
        result
    }
}

/// A count of the cells at some offsets from a candidate that pass a filter.
#[derive(Clone, PartialEq)]
pub struct NeighbourCount {
    pub offsets: Offsets,
    pub filter: Filter,
    /// A further test, whose kind changes from pick to pick. It is not negated. With one, the count
    /// is 0 but beside the few cells of that kind; any other count is kept for every cell.
    pub sparse: Option<Test>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Offsets {
    /// The cell itself.
    Own,
    Declared,
    Invariant(usize),
    /// Added to the cell as they are, so never round a torus.
    Added(usize),
}

/// An order of cells: by one coordinate, then by the other.
#[derive(Clone, Copy, PartialEq)]
pub struct Scan {
    pub rows_first: bool,
    pub rows: Order,
    pub cols: Order,
}

impl Scan {
    pub const READING: Self = Self { rows_first: true, rows: Order::Lowest, cols: Order::Lowest };

    pub fn reversed(self) -> Self {
        Self { rows: self.rows.reversed(), cols: self.cols.reversed(), ..self }
    }

    pub fn rank(self, cell: Cell) -> (i64, i64) {
        let (row, col) = (self.rows.best_first(cell.row), self.cols.best_first(cell.col));
        if self.rows_first { (row, col) } else { (col, row) }
    }
}
