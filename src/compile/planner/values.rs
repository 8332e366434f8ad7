//! Totals and tests of a query whose source need not be a list of cells.
//!
//! One may try each value of a list as a kind, as in `for like in likes where next is like`. That
//! becomes one test of the whole list.

use super::Recipe;
use super::analysis::{Analysis, Term};
use crate::ir::{Clause, ClauseKind, ExprId, ExprKind};
use crate::kernels::{Formula, Measure, Offsets, Test};
use crate::runtime::operator::{Arithmetic, Comparison};
use crate::runtime::value::Type;

/// The count in `count > 0`, or else the formula itself.
fn counted(formula: &Formula) -> Formula {
    formula.against_zero(Comparison::Greater).unwrap_or(formula).clone()
}

impl Analysis<'_> {
    /// Takes from some clauses a source that is an invariant list of words, if they have one and use
    /// its name just once. The name then stands for the whole list, and that use must be this test.
    fn tried(&mut self, clauses: &[Clause], last: Option<ExprId>) -> Option<(Test, Vec<Clause>)> {
        let program = self.program;
        let declared = || clauses.iter().filter_map(|clause| clause.kind.slot());
        let at = clauses.iter().position(|&Clause { kind, value, .. }| {
            matches!(kind, ClauseKind::Source(_))
                && program[value].ty.element().is_some_and(Type::is_word)
                && self.is_invariant(value)
                && declared().all(|name| program.mentions(value, name) == 0)
        })?;
        let (name, mut rest) = (clauses[at].kind.slot()?, clauses.to_vec());
        let source = rest.remove(at);
        let uses = rest.iter().map(|clause| clause.value).chain(last);
        (uses.map(|id| program.mentions(id, name)).sum::<usize>() == 1).then_some(())?;
        // It is not shared, so a test of it is a use of the name. And it counts as one that varies,
        // so the kernel sees its values, and checks that none is met twice.
        let list = self.invariants.push(Recipe::Expr(source.value));
        self.names.insert(name, Term::OneOf(list));
        Some((Test::is(list), rest))
    }

    fn counts_by(&self, count: &Formula, test: Test) -> bool {
        let Formula::Measure(Measure::NeighbourCount(at)) = count else { return false };
        self.ranking.neighbour_counts[*at].sparse == Some(test)
    }

    /// Whether a query has any combination.
    pub(super) fn exists(&mut self, clauses: &[Clause]) -> Option<Formula> {
        let Some((test, rest)) = self.tried(clauses, None) else {
            return self.queried(clauses, &[], None).and_then(|list| self.is_any(list));
        };
        let [Clause { kind: ClauseKind::Where, value, .. }] = rest[..] else { return None };
        let formula = self.word(value)?;
        let is_test = self.as_filter(&formula).is_some_and(|filter| filter.contains(&test));
        (is_test || self.counts_by(&counted(&formula), test)).then_some(formula)
    }

    /// The sum of `amount` over a query, or without one the count.
    pub(super) fn total(&mut self, clauses: &[Clause], amount: Option<ExprId>) -> Option<Formula> {
        let is_one = amount.is_none_or(|it| matches!(self.program[it].kind, ExprKind::Word(1)));
        if let Some((offsets, kind)) = self.steps_to_kind(clauses).filter(|_| is_one) {
            let (offsets, test) = (self.loop_invariant(offsets)?, self.test(kind)?);
            return Some(self.neighbour_count(Offsets::Added(offsets), vec![test]));
        }
        let Some((test, rest)) = self.tried(clauses, amount) else {
            let list = self.queried(clauses, &[], amount)?;
            return if is_one { self.count(list) } else { self.sum(list) };
        };
        let total = match rest[..] {
            [] => counted(&self.word(amount?)?),
            _ if !is_one => return None,
            [Clause { kind: ClauseKind::Where, value, .. }] => counted(&self.word(value)?),
            _ => self.queried(&rest, &[], None).and_then(|cells| self.count(cells))?,
        };
        self.ranking.counts_singly = true;
        self.counts_by(&total, test).then_some(total)
    }

    /// The offsets and the kind of `step in offsets where cell + step is K`, as one would write it in C++.
    fn steps_to_kind(&self, clauses: &[Clause]) -> Option<(ExprId, ExprId)> {
        let (program, &[source, test]) = (self.program, clauses.as_array()?);
        let ExprKind::Is(sum, kind) = program[test.value].kind else { return None };
        let ExprKind::Arithmetic(Arithmetic::Add, cell, step) = program[sum].kind else {
            return None;
        };
        let step = program.slot_of(step)?;
        let fits = (source.kind, test.kind) == (ClauseKind::Source(step), ClauseKind::Where)
            && self.named(cell) == Some(&Term::Member(self.candidate_cell?))
            && program.mentions(kind, step) == 0;
        fits.then_some((source.value, kind))
    }
}
