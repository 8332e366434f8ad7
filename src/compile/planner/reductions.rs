//! The analysis of built-ins that make one value of a selection: counts, sums and leaders.

use super::analysis::{Analysis, Term};
use super::lists::Selection;
use crate::ir::{Clause, ClauseKind, Expr, ExprId, ExprKind};
use crate::kernels::{Fold, Formula, Leader, Measure, Operator, Scan};
use crate::runtime::builtins::Builtin;
use crate::runtime::operator::{Arithmetic, Comparison};
use crate::runtime::value::Type;

/// Each test of a kind that changes may double the counts that are needed.
const MOST_TESTS: usize = 4;

impl Analysis<'_> {
    /// The sum, the least or the greatest of a list of words.
    fn folded(&mut self, operator: Operator, list: Selection) -> Option<Formula> {
        let value = list.element.filter(|_| list.keys.is_empty())?;
        let filter = (!list.filter.is_empty()).then(|| self.filter(list.filter));
        let passes = filter.map(|filter| Formula::Measure(Measure::Passes(filter)));
        let condition = passes.into_iter().chain(list.conditions).reduce(Formula::and);
        let fold = Fold::new(operator, condition.unwrap_or(Formula::Constant(1)), value);
        match list.neighbours {
            Some(offsets) => self.neighbour_fold(offsets, fold),
            None => Some(Formula::Measure(Measure::Fold(fold.into()))),
        }
    }

    pub(super) fn count(&mut self, mut list: Selection) -> Option<Formula> {
        // The elements are not wanted, but the bytecode would work them out.
        match list.element.replace(Formula::Constant(1)) {
            None | Some(Formula::Constant(_) | Formula::Measure(Measure::Held)) => {}
            Some(element) => list.conditions.push(element.succeeds()),
        }
        if !list.conditions.is_empty() || !list.keys.is_empty() {
            return self.folded(Operator::ADD, list);
        }
        Some(match list.neighbours {
            Some(_) if list.filter.len() > MOST_TESTS => return None,
            Some(offsets) => self.neighbour_count(offsets, list.filter),
            None if list.filter.is_empty() => Formula::Measure(Measure::Size),
            None => Formula::Measure(Measure::Count(self.filter(list.filter))),
        })
    }

    pub(super) fn is_any(&mut self, list: Selection) -> Option<Formula> {
        Some(self.count(list)?.compare(Comparison::Greater, Formula::Constant(0)))
    }

    pub(super) fn sum(&mut self, mut list: Selection) -> Option<Formula> {
        match list.element.take()? {
            Formula::Constant(1) => self.count(list),
            each @ Formula::Constant(_) => {
                Some(each.arithmetic(Arithmetic::Multiply, self.count(list)?))
            }
            truth if truth.is_truth() => {
                self.restrict(&mut list, truth);
                self.count(list)
            }
            value => self.folded(Operator::ADD, Selection { element: Some(value), ..list }),
        }
    }

    /// The first of a list of members.
    pub(super) fn leader(&mut self, list: Selection) -> Option<Leader> {
        let Selection { neighbours: None, element: None, filter, keys, scan, .. } = list else {
            return None;
        };
        let leader = || Leader { among: self.filter(filter), keys, scan, place: None };
        list.conditions.is_empty().then(leader)
    }

    /// `members[index]`.
    pub(super) fn member_at(&mut self, list: ExprId, index: ExprId) -> Option<Leader> {
        let (list, index) = (self.selection(list)?, self.word(index)?);
        if index == Formula::Constant(1) {
            self.leader(list)
        } else if index == self.count(list.clone())? {
            self.leader(list.reversed())
        } else {
            let fits =
                list.filter.is_empty() && list.keys.is_empty() && self.current_cell.is_none();
            Some(Leader { place: Some(index), ..self.leader(list).filter(|_| fits)? })
        }
    }

    /// `min` or `max` of words.
    fn extreme(&mut self, operator: Operator, list: ExprId) -> Option<Formula> {
        if let ExprKind::List(items) = &self.program[list].kind {
            let items = items.iter().map(|&item| self.word(item)).collect::<Option<Vec<_>>>()?;
            return items.into_iter().reduce(|a, b| Formula::Binary(operator, Box::new([a, b])));
        }
        let list = self.selection(list)?;
        // The least row is that of the first member by rows, and so on.
        if let Some(Formula::Measure(axis @ (Measure::Row | Measure::Col))) = list.element.clone()
            && list.keys.is_empty()
            && let Some(leader) = self.leader(Selection { element: None, ..list.clone() })
        {
            let scan = Scan { rows_first: axis == Measure::Row, ..Scan::READING };
            let scan = if operator == Operator::Max { scan.reversed() } else { scan };
            return self.of_cell(&Term::Leader(Leader { scan, ..leader }, None), axis);
        }
        self.folded(operator, list)
    }

    /// `first`, `last`, `min` or `max` of cells.
    fn one_of(&mut self, which: Builtin, list: ExprId, default: Option<ExprId>) -> Option<Term> {
        let mut list = self.selection(list)?;
        if matches!(which, Builtin::Min | Builtin::Max) {
            list.scan = list.keys.is_empty().then_some(Scan::READING)?;
        }
        let is_last = matches!(which, Builtin::Last | Builtin::Max);
        let leader = self.leader(if is_last { list.reversed() } else { list })?;
        // A kernel declines where a list is empty and it has no `default:` to use.
        match default.filter(|&it| self.is_invariant(it) || !self.program.cannot_fail(it)) {
            Some(default) => Some(Term::Leader(leader, Some(self.settled(default)?.into()))),
            None => Some(Term::Leader(leader, None)),
        }
    }

    pub(super) fn builtin(&mut self, id: ExprId) -> Option<Term> {
        use Builtin::{Abs, All, Any, Count, First, Last, Max, Min, Neighbours, Reverse, Sum};
        let program = self.program;
        let Expr { kind: ExprKind::Builtin { builtin, arguments, .. }, ty, span } = &program[id]
        else {
            return None;
        };
        let first = (*arguments.first()?)?;
        let is_of_truths = program[first].ty.element() == Some(&Type::Truth);
        // A query is given as its clauses where it can be, since then it may have a further source.
        let query = match &program[first].kind {
            ExprKind::Comprehension(list) if list.query.keys.is_empty() => Some(list),
            _ => None,
        };
        let of_names = query.filter(|list| program.slot_of(list.element).is_some());
        let formula = match *builtin {
            Neighbours => return self.neighbours(arguments).map(Term::List),
            Reverse => return Some(Term::List(self.selection(first)?.reversed())),
            First | Last | Min | Max if *ty == Type::Cell => {
                return self.one_of(*builtin, first, arguments[1]);
            }
            Min | Max if arguments[1].is_some_and(|default| !program.cannot_fail(default)) => None,
            Min => self.extreme(Operator::Min, first),
            Max => self.extreme(Operator::Max, first),
            Abs => Some(Formula::Abs(self.word(first)?.into())),
            Sum if let Some(list) = query => self.total(&list.query.clauses, Some(list.element)),
            Sum => self.selection(first).and_then(|list| self.sum(list)),
            Count if let Some(list) = of_names => self.total(&list.query.clauses, None),
            Count => self.selection(first).and_then(|list| self.count(list)),
            Any if is_of_truths && let Some(list) = query => {
                let test = Clause { kind: ClauseKind::Where, value: list.element, span: *span };
                self.exists(&[&list.query.clauses[..], &[test]].concat())
            }
            Any if let Some(list) = of_names => self.exists(&list.query.clauses),
            Any | All => {
                let negate = |truth: Formula| if *builtin == All { truth.not() } else { truth };
                let mut list = self.selection(first)?;
                if let Some(truth) = list.element.take_if(|_| is_of_truths) {
                    self.restrict(&mut list, negate(truth));
                }
                self.is_any(list).map(negate)
            }
            _ => None,
        };
        formula.map(Term::Word)
    }
}
