//! Chooses the kernel, if any, that can narrow a query down to its best candidates.

use super::analysis::{Analysis, Term};
use super::lists::Selection;
use super::{Obstacle, Plan};
use crate::compile::passes::Optimised;
use crate::ir::{ClauseKind, ExprId, ExprKind, FunctionId, Query, SlotId, SlotSet};
use crate::kernels::{Formula, Grouping, Kernel, Measure, Offsets, Purpose};
use crate::runtime::builtins::Builtin;
use crate::runtime::operator::{Comparison, Order};
use crate::source::Span;

const FLOODS_ALL: &str =
    "where key 1 does not tell a group's size or place, every group is flooded";

/// A query, with what the planner needs to know of where it stands.
pub struct QueryJob {
    pub span: Span,
    pub subject: &'static str,
    pub query: Query,
    pub purpose: Purpose,
    /// The names that may differ from one run of the query to the next; `None` if it runs only once.
    pub varying: Option<SlotSet>,
    pub within: Option<FunctionId>,
    /// Whether the bytecode can keep a value from one run of the query to the next.
    pub may_keep_tables: bool,
}

impl QueryJob {
    pub fn plan(&self, optimised: &Optimised) -> Result<Plan, Obstacle> {
        let (mut analysis, source) = (Analysis::new(optimised, self), self.query.clauses[0]);
        analysis.attempt(source.value, |it| it.candidates(&self.query))?;
        let is_of_cells = analysis.candidate_cell.is_some();
        if is_of_cells && self.varying.is_none() {
            let reason = "it runs once, so there is nothing to keep between picks";
            return Err(Obstacle { span: source.span, reason });
        }
        let (mut details, mut leftover) = (Vec::new(), None);
        for (key, number) in self.query.keys.iter().zip(1..) {
            let class = match analysis.attempt(key.value, |it| it.key_formulas(key)) {
                Ok(formulas) => {
                    analysis.ranking.keys.extend_from_slice(&formulas);
                    analysis.class(&formulas[0].1)
                }
                Err(obstacle) if self.purpose != Purpose::Pick => return Err(obstacle),
                _ if is_of_cells
                    && analysis.attempt(key.value, |it| it.sparse_key(key.value)).is_ok() =>
                {
                    analysis.ranking.has_sparse_keys = true;
                    "interpreted, for the few cells beside a rare kind"
                }
                Err(obstacle) if details.is_empty() => return Err(obstacle),
                Err(obstacle) => {
                    (leftover, analysis.ranking.has_last_keys) = (Some(obstacle), true);
                    break;
                }
            };
            details.push(format!("key {number} is {class}"));
        }
        if !is_of_cells && analysis.ranking.keys.first().is_some_and(|key| !sieves(key)) {
            details.push(FLOODS_ALL.into());
        }
        let (kernel, recipes) = (Kernel::Pick(analysis.ranking), analysis.invariants.recipes);
        Ok(Plan { span: self.span, subject: self.subject, kernel, recipes, details, leftover })
    }
}

/// Whether a good value of a key is sure to rule most groups out, by size, value or place.
fn sieves((order, key): &(Order, Formula)) -> bool {
    match key {
        Formula::Measure(Measure::Count(_)) => *order == Order::Highest,
        _ => matches!(key, Formula::Measure(Measure::Size | Measure::First { .. })),
    }
}

impl Analysis<'_> {
    /// Takes in the clauses of a query.
    fn candidates(&mut self, query: &Query) -> Option<()> {
        for (position, clause) in self.skip_names(&query.clauses)?.iter().enumerate() {
            match clause.kind {
                ClauseKind::Source(slot) if position == 0 => {
                    self.inside(clause.value, &|this, list| this.source(slot, list))?;
                }
                ClauseKind::Source(_) => {
                    return self.refuse(clause.span, "the kernels take only one source");
                }
                ClauseKind::Where => {
                    let condition = self.word(clause.value)?;
                    self.ranking.conditions.push(condition);
                }
                ClauseKind::With(slot) => self.declare(slot, clause.value)?,
            }
        }
        Some(())
    }

    /// Makes a name stand for each element of a list of candidates.
    fn source(&mut self, slot: SlotId, list: ExprId) -> Option<()> {
        let (program, span) = (self.program, self.program[list].span);
        let candidate = match &program[list].kind {
            ExprKind::Builtin { builtin: Builtin::Groups, arguments, .. } => {
                self.groups(arguments)?
            }
            ExprKind::Builtin { builtin: Builtin::Cells, arguments, .. } => {
                self.candidate_cell = Some(slot);
                if arguments[0] != program.kind_of_cells(list) {
                    return self.refuse(span, "no kernel knows pieces or other grids");
                } else if let Some(kind) = arguments[0] {
                    let filter = vec![self.test(kind)?];
                    let is_of_kind = self.neighbour_count(Offsets::Own, filter);
                    self.ranking.conditions.push(is_of_kind);
                }
                Term::Member(slot)
            }
            ExprKind::Builtin { builtin: Builtin::Area, arguments, .. } => {
                self.candidate_cell = Some(slot);
                let sides = [Comparison::GreaterOrEqual, Comparison::LessOrEqual];
                for (&corner, side) in arguments.iter().flatten().zip(sides) {
                    let [row, col] = self.coordinates(corner)?;
                    let within = |axis, bound| Formula::Measure(axis).compare(side, bound);
                    let inside = within(Measure::Row, row).and(within(Measure::Col, col));
                    self.ranking.conditions.push(inside);
                }
                Term::Member(slot)
            }
            ExprKind::Comprehension(inner) if inner.query.keys.is_empty() => {
                self.candidates(&inner.query)?;
                let is_candidate = |it: &Term| {
                    matches!(it, Term::Member(_)) || *it == Term::List(Selection::GROUP)
                };
                let element = self.term(inner.element).filter(is_candidate);
                element.or_else(|| self.blame(inner.element))?
            }
            _ => return self.refuse(span, "the kernels pick only among `groups(…)` or `cells(…)`"),
        };
        self.current_cell = self.candidate_cell;
        self.names.insert(slot, candidate);
        Some(())
    }

    fn groups(&mut self, arguments: &[Option<ExprId>]) -> Option<Term> {
        if let [_, Some(_), Some(shared), _] = *arguments
            && matches!(self.program[shared].kind, ExprKind::Word(0))
        {
            return self.refuse(self.program[shared].span, Grouping::UNSHARED);
        }
        let mut given =
            |at: usize| arguments[at].map_or(Some(None), |it| self.invariant(it).map(Some));
        let (kind, wild, shared, adjacency) = (given(0)?, given(1)?, given(2)?, given(3)?);
        self.ranking.grouping = Some(Grouping { kind, wild, shared, adjacency });
        Some(Term::List(Selection::GROUP))
    }

    /// How the kernel works a key out: the dearest way that any of its measures needs.
    fn class(&self, key: &Formula) -> &'static str {
        let class = |measure: &Measure| match *measure {
            Measure::NeighbourCount(at) if self.ranking.neighbour_counts[at].sparse.is_some() => {
                Some((4, "sparse, found through the value index"))
            }
            Measure::NeighbourCount(_) => Some((3, "a stencil, updated round each write")),
            Measure::NeighbourFold(_) => {
                Some((2, "kept for every cell, and worked out again round each write"))
            }
            Measure::Table(_) => Some((1, "interpreted, once for each cell")),
            Measure::Fold(_) => Some((2, "worked out cell by cell")),
            Measure::First { .. } => Some((1, "a bit scan")),
            _ => None,
        };
        let plainest = if self.candidate_cell.is_some() { "positional" } else { "a bit count" };
        key.measures().into_iter().filter_map(class).max().map_or(plainest, |dearest| dearest.1)
    }
}
