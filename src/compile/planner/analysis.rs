//! The state of the analysis of one query: its invariants, its counts, and what its names stand for.
//!
//! Whatever cannot be followed gives `None`, and the first expression to be blamed is the obstacle.

use rustc_hash::FxHashMap;

use super::lists::Selection;
use super::{Invariants, Obstacle, QueryJob, Recipe};
use crate::compile::passes::Optimised;
use crate::ir::{BOARD, ExprId, ExprKind, FunctionId, Program, SlotId, SlotSet};
use crate::kernels::{Filter, Fold, Formula, Leader, Measure, NeighbourCount, Offsets, Ranking};
use crate::runtime::operator::Arithmetic;
use crate::source::Span;

const MOST_STEPS: usize = 1000;
const CHANGES: &str = "this changes from pick to pick, and every cell's key with it";
const NOT_OF_CELL: &str =
    "this is not made of the position and the values of the cell and its neighbours";
const NOT_OF_GROUP: &str = "this is not made of counts, sums and single cells of the group";

/// What an expression is, in terms of the candidate.
#[derive(Clone, PartialEq)]
pub enum Term {
    Word(Formula),
    /// The cell that this name of a query runs over.
    Member(SlotId),
    /// What that cell holds.
    HeldBy(SlotId),
    /// With the cell that stands in for it where the group has none.
    Leader(Leader, Option<Box<Self>>),
    /// Any other cell: its row and column.
    Pair([Formula; 2]),
    List(Selection),
    /// Each value of an invariant list in turn, which can only be tested for as a kind.
    OneOf(usize),
    /// A name inside a key that only the bytecode can work out.
    Unread,
}

#[derive(Clone)]
pub struct Analysis<'p> {
    pub optimised: &'p Optimised,
    pub program: &'p Program,
    pub job: &'p QueryJob,
    pub ranking: Ranking,
    pub invariants: Invariants,
    pub names: FxHashMap<SlotId, Term>,
    /// The name of the cell that `Measure::Row` and its like are about.
    pub current_cell: Option<SlotId>,
    /// The candidate, where that is a cell.
    pub candidate_cell: Option<SlotId>,
    pub varying: SlotSet,
    /// The `def`s being followed, and that which the query is in.
    pub open_functions: Vec<FunctionId>,
    /// Why the analysis has failed, if more can be said than that a form is unknown, and where.
    reason: Option<&'static str>,
    blamed: Option<Span>,
    steps: usize,
}

impl<'p> Analysis<'p> {
    pub fn new(optimised: &'p Optimised, job: &'p QueryJob) -> Self {
        Self {
            optimised,
            program: &optimised.program,
            job,
            ranking: Ranking { purpose: job.purpose, ..Ranking::default() },
            invariants: Invariants::default(),
            names: FxHashMap::default(),
            current_cell: None,
            candidate_cell: None,
            varying: job.varying.clone().unwrap_or_default(),
            open_functions: job.within.into_iter().collect(),
            reason: None,
            blamed: None,
            steps: 0,
        }
    }

    /// Counts a piece of work, since names and `def`s are expanded where they are used, which could
    /// double it at every level.
    pub fn step(&mut self, span: Span) -> Option<()> {
        self.steps += 1;
        let may_go_on = (self.steps <= MOST_STEPS).then_some(());
        may_go_on.or_else(|| self.refuse(span, "this is too long for a kernel"))
    }

    /// Leaves no trace of an analysis that meets an obstacle. If nothing else is blamed, `id` is.
    pub fn attempt<T>(
        &mut self,
        id: ExprId,
        analyse: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Result<T, Obstacle> {
        let before = self.clone();
        analyse(self).ok_or_else(|| {
            let unknown = if self.candidate_cell.is_some() { NOT_OF_CELL } else { NOT_OF_GROUP };
            let span = self.blamed.unwrap_or(self.program[id].span);
            let obstacle = Obstacle { span, reason: self.reason.unwrap_or(unknown) };
            *self = Self { steps: self.steps, ..before };
            obstacle
        })
    }

    pub fn refuse<T>(&mut self, span: Span, reason: &'static str) -> Option<T> {
        (self.blamed, self.reason) = (Some(span), Some(reason));
        None
    }

    /// Blames an expression, unless a part of it has been.
    pub fn blame<T>(&mut self, id: ExprId) -> Option<T> {
        self.blamed.get_or_insert(self.program[id].span);
        None
    }

    /// Whether it is the same for every candidate, and can be tried without leaving a trace.
    pub fn is_invariant(&self, id: ExprId) -> bool {
        self.optimised.is_plain(id) && self.program.walk(id).all(|it| self.named(it).is_none())
    }

    /// What a name stands for, if the expression is one that depends on the candidate.
    pub fn named(&self, id: ExprId) -> Option<&Term> {
        self.names.get(&self.program.slot_of(id)?)
    }

    /// Whether an invariant expression is expected to differ from one pick to the next.
    pub fn expr_varies(&self, id: ExprId) -> bool {
        use ExprKind::{Index, Is, Layer, Pieces, PiecesAt, Slot};
        self.program.walk(id).any(|part| match &self.program[part].kind {
            Slot(slot) => *slot != BOARD && self.varying.contains(slot),
            Is(..) | Pieces(_) | PiecesAt(..) | Layer(_) => true,
            Index(of, _) => self.program.is_board(*of),
            _ => self.program.kind_of_cells(part).is_some(),
        })
    }

    pub fn varies(&self, invariant: usize) -> bool {
        !self.ranking.loop_invariants.contains(&invariant)
    }

    pub fn add_invariant(&mut self, recipe: Recipe, varies: bool) -> usize {
        let invariant = self.invariants.share(self.program, recipe);
        if !varies {
            position_or_push(&mut self.ranking.loop_invariants, invariant);
        }
        invariant
    }

    /// An expression that must not depend on the candidate.
    pub fn invariant(&mut self, id: ExprId) -> Option<usize> {
        if !self.is_invariant(id) {
            return self.blame(id);
        }
        Some(self.add_invariant(Recipe::Expr(id), self.expr_varies(id)))
    }

    /// An invariant that the keys kept for every cell would depend on.
    pub fn loop_invariant(&mut self, id: ExprId) -> Option<usize> {
        let invariant = self.invariant(id)?;
        if self.candidate_cell.is_some() && self.varies(invariant) {
            return self.refuse(self.program[id].span, CHANGES);
        }
        Some(invariant)
    }

    pub fn filter(&mut self, filter: Filter) -> usize {
        position_or_push(&mut self.ranking.filters, filter)
    }

    /// The count of the cells at some offsets from the candidate that pass a filter.
    pub fn neighbour_count(&mut self, offsets: Offsets, mut filter: Filter) -> Formula {
        let varying = (0..filter.len()).filter(|&at| self.varies(filter[at].kind));
        let sparse = varying.min_by_key(|&at| filter[at].negated).map(|at| filter.remove(at));
        // What is rare is `K`, and the kernel can count `not K` only by way of it.
        if let Some(test) = sparse.filter(|test| test.negated) {
            let is_of_kind = [&filter[..], &[test.negated_if(true)]].concat();
            let of_kind = self.neighbour_count(offsets, is_of_kind);
            return self.neighbour_count(offsets, filter).arithmetic(Arithmetic::Subtract, of_kind);
        }
        let count = NeighbourCount { offsets, filter, sparse };
        let at = position_or_push(&mut self.ranking.neighbour_counts, count);
        Formula::Measure(Measure::NeighbourCount(at))
    }

    /// A fold over the cells at some offsets from the candidate.
    pub fn neighbour_fold(&mut self, offsets: Offsets, fold: Fold) -> Option<Formula> {
        for measure in fold.condition.measures().into_iter().chain(fold.value.measures()) {
            let tests = match *if let Measure::Centre(own) = measure { own } else { measure } {
                Measure::Passes(filter) => &self.ranking.filters[filter][..],
                Measure::Row | Measure::Col | Measure::Held => &[],
                _ => return None,
            };
            if tests.iter().any(|test| self.varies(test.kind)) {
                self.reason = Some(CHANGES);
                return None;
            }
        }
        let at = position_or_push(&mut self.ranking.neighbour_folds, (offsets, fold));
        Some(Formula::Measure(Measure::NeighbourFold(at)))
    }

    /// A term that is worked out whether or not it is used, so that no candidate may fail at it.
    pub fn settled(&mut self, id: ExprId) -> Option<Term> {
        let term = self.term(id)?;
        let settled = match &term {
            Term::Word(formula) => self.settle(formula),
            Term::Pair(parts) => parts.iter().try_for_each(|part| self.settle(part)),
            Term::Leader(..) => self.of_cell(&term, Measure::Row).and_then(|it| self.settle(&it)),
            Term::List(list) => (list.is_cells() && list.conditions.is_empty()).then_some(()),
            _ => Some(()),
        };
        settled.and(Some(term)).or_else(|| self.blame(id))
    }

    pub fn settle(&mut self, formula: &Formula) -> Option<()> {
        if !matches!(formula, Formula::Constant(_)) {
            (self.current_cell == self.candidate_cell).then_some(())?;
            self.ranking.conditions.push(formula.clone().succeeds());
        }
        Some(())
    }
}

fn position_or_push<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}
