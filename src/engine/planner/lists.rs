//! The part of the analysis that deals with lists: a group's members, and a cell's neighbours.

use super::analysis::{Analysed, Analysis, Term};
use crate::builtins::Builtin;
use crate::engine::native::{Filter, Fold, Formula, Measure, Offsets, Scan, Test};
use crate::ir::{BOARD, ClauseKind, ExprId, ExprKind, Key};
use crate::operator::{Arithmetic, Comparison, Order};
use crate::value::Type;

/// Each test of a kind that changes may double the counts that are needed.
const MOST_TESTS: usize = 4;

/// A list as a query over cells.
struct Selection {
    /// The offsets, if the cells are neighbours rather than members.
    neighbours: Option<Offsets>,
    filter: Filter,
    /// Conditions that are no test of kind.
    conditions: Vec<Formula>,
    /// `None` where the elements are the cells themselves.
    element: Option<Formula>,
    scan: Scan,
}

impl Selection {
    fn of(neighbours: Option<Offsets>, filter: Filter) -> Self {
        Self { neighbours, filter, conditions: Vec::new(), element: None, scan: Scan::READING }
    }
}

impl Analysis<'_> {
    fn selection(&mut self, list: ExprId) -> Analysed<Selection> {
        self.inside(list, |this, list| match &this.program[list].kind {
            ExprKind::Comprehension(_) => this.queried(list),
            &ExprKind::Index(grid, cells)
                if matches!(this.program[grid].kind, ExprKind::Slot(BOARD)) =>
            {
                let cells = this.cells(cells)?;
                Ok(Selection { element: Some(Formula::Measure(Measure::Held)), ..cells })
            }
            _ => match this.term(list)? {
                Term::Members(filter) => Ok(Selection::of(None, filter)),
                Term::Neighbours(offsets, filter) => Ok(Selection::of(Some(offsets), filter)),
                _ => this.unknown(list),
            },
        })
    }

    /// A selection whose elements are cells, in their natural order.
    fn cells(&mut self, list: ExprId) -> Analysed<Selection> {
        match self.selection(list)? {
            selection @ Selection { element: None, scan: Scan::READING, .. } => Ok(selection),
            _ => self.unknown(list),
        }
    }

    fn queried(&mut self, id: ExprId) -> Analysed<Selection> {
        let ExprKind::Comprehension(list) = &self.program[id].kind else { return self.unknown(id) };
        let (source, clauses) = list.query.clauses.split_first().expect("a query has a source");
        let ClauseKind::Source(slot) = source.kind else { return self.unknown(id) };
        let mut selection = self.cells(source.value)?;
        self.names.insert(slot, Term::Member(slot));
        let outer = self.in_hand.replace(slot);
        for clause in clauses {
            if clause.kind != ClauseKind::Where {
                return self.unknown(id);
            }
            let condition = self.word(clause.value)?;
            self.restrict(&mut selection, condition);
        }
        selection.scan = self.scan(&list.query.keys)?;
        selection.element = match self.term(list.element)? {
            Term::Member(element) if element == slot => None,
            Term::Word(formula) => Some(formula),
            _ => return self.unknown(list.element),
        };
        self.in_hand = outer;
        Ok(selection)
    }

    /// The filter that a condition amounts to, if it only tests kinds.
    fn as_filter(&self, condition: &Formula) -> Option<Filter> {
        match condition {
            Formula::Measure(Measure::Passes(filter)) => {
                Some(self.ranking.filters[*filter].clone())
            }
            Formula::If(parts) if parts[2] == Formula::Constant(0) => {
                Some([self.as_filter(&parts[0])?, self.as_filter(&parts[1])?].concat())
            }
            Formula::Compare(Comparison::Equal, parts) if parts[1] == Formula::Constant(0) => {
                let [test] = self.as_filter(&parts[0])?[..] else { return None };
                Some(vec![Test { negated: !test.negated, ..test }])
            }
            _ => None,
        }
    }

    fn restrict(&self, selection: &mut Selection, condition: Formula) {
        // A filter is tested first, so it may not pass a condition that could fail.
        match self.as_filter(&condition).filter(|_| selection.conditions.is_empty()) {
            Some(filter) => selection.filter.extend(filter),
            None => selection.conditions.push(condition),
        }
    }

    /// The order that keys on the row and column of the cell in hand put cells in.
    fn scan(&mut self, keys: &[Key]) -> Analysed<Scan> {
        let mut axes = Vec::new();
        for key in keys {
            match self.term(key.value)? {
                Term::Member(slot) if Some(slot) == self.in_hand => {
                    axes.extend([(true, key.order), (false, key.order)])
                }
                Term::Word(Formula::Measure(axis @ (Measure::Row | Measure::Col))) => {
                    axes.push((axis == Measure::Row, key.order))
                }
                _ => return self.unknown(key.value),
            }
        }
        let order =
            |rows| axes.iter().find(|axis| axis.0 == rows).map_or(Order::Lowest, |axis| axis.1);
        Ok(Scan {
            rows_first: axes.first().is_none_or(|axis| axis.0),
            rows: order(true),
            cols: order(false),
        })
    }

    /// A query that only filters members or neighbours by kind.
    pub(super) fn filtered(&mut self, id: ExprId) -> Analysed<Term> {
        match self.cells(id)? {
            selection if !selection.conditions.is_empty() => self.unknown(id),
            Selection { neighbours: Some(offsets), filter, .. } => {
                Ok(Term::Neighbours(offsets, filter))
            }
            Selection { filter, .. } => Ok(Term::Members(filter)),
        }
    }

    /// `members - cells(K)`.
    pub(super) fn without(&mut self, id: ExprId, list: ExprId, dropped: ExprId) -> Analysed<Term> {
        let ExprKind::Builtin { builtin: Builtin::Cells, arguments, .. } =
            &self.program[dropped].kind
        else {
            return self.unknown(id);
        };
        match (self.term(list)?, arguments[0]) {
            (Term::Members(mut filter), Some(kind)) => {
                filter.push(Test { kind: self.given(kind)?, negated: true });
                Ok(Term::Members(filter))
            }
            _ => self.unknown(id),
        }
    }

    fn fold(
        &mut self,
        id: ExprId,
        fold: Fold,
        selection: Selection,
        value: Formula,
    ) -> Analysed<Formula> {
        if selection.neighbours.is_some() {
            return self.unknown(id);
        }
        let passes = (!selection.filter.is_empty())
            .then(|| Formula::Measure(Measure::Passes(self.filter(selection.filter))));
        let condition = passes.into_iter().chain(selection.conditions).reduce(Formula::and);
        let condition = condition.unwrap_or(Formula::Constant(1)).into();
        Ok(Formula::Measure(Measure::Fold { fold, condition, value: value.into() }))
    }

    fn count(&mut self, id: ExprId, mut selection: Selection) -> Analysed<Formula> {
        // The elements are not wanted, but the interpreter would work them out.
        selection.conditions.extend(selection.element.take().map(Formula::succeeds));
        match selection.neighbours {
            _ if !selection.conditions.is_empty() => {
                self.fold(id, Fold::Sum, selection, Formula::Constant(1))
            }
            Some(_) if selection.filter.len() > MOST_TESTS => self.unknown(id),
            Some(offsets) => Ok(self.around(offsets, selection.filter)),
            None if selection.filter.is_empty() => Ok(Formula::Measure(Measure::Size)),
            None => Ok(Formula::Measure(Measure::Count { among: self.filter(selection.filter) })),
        }
    }

    /// `first`, `last`, `min` or `max` of members.
    pub(super) fn leader(&mut self, id: ExprId, list: ExprId, which: Builtin) -> Analysed<Term> {
        let selection = self.selection(list)?;
        if selection.neighbours.is_some() || !selection.conditions.is_empty() {
            return self.unknown(id);
        }
        let scan = match which {
            Builtin::First => selection.scan,
            Builtin::Last => selection.scan.reversed(),
            Builtin::Min => Scan::READING,
            _ => Scan::READING.reversed(),
        };
        Ok(Term::Leader { among: self.filter(selection.filter), scan })
    }

    /// `min` or `max` of words.
    fn extreme(&mut self, id: ExprId, list: ExprId, fold: Fold) -> Analysed<Formula> {
        if let ExprKind::List(items) = &self.program[list].kind
            && let [a, b] = items[..]
        {
            let (a, b) = (self.word(a)?, self.word(b)?);
            let keeps_first =
                if fold == Fold::Min { Comparison::Less } else { Comparison::Greater };
            return Ok(Formula::choice(Formula::compare(keeps_first, a.clone(), b.clone()), a, b));
        }
        let mut selection = self.selection(list)?;
        match selection.element.take() {
            Some(Formula::Measure(axis @ (Measure::Row | Measure::Col)))
                if selection.neighbours.is_none() && selection.conditions.is_empty() =>
            {
                let scan = Scan { rows_first: axis == Measure::Row, ..Scan::READING };
                let scan = if fold == Fold::Min { scan } else { scan.reversed() };
                Ok(Formula::Measure(Measure::First {
                    among: self.filter(selection.filter),
                    scan,
                    what: axis.into(),
                }))
            }
            Some(value) => self.fold(id, fold, selection, value),
            None => self.unknown(id),
        }
    }

    fn any_or_all(&mut self, id: ExprId, list: ExprId, all: bool) -> Analysed<Formula> {
        let mut selection = self.selection(list)?;
        if let Some(truth) =
            selection.element.take_if(|_| self.program[list].ty.element() == Some(&Type::Truth))
        {
            self.restrict(&mut selection, if all { truth.not() } else { truth });
        }
        let comparison = if all { Comparison::Equal } else { Comparison::Greater };
        Ok(Formula::compare(comparison, self.count(id, selection)?, Formula::Constant(0)))
    }

    fn neighbours(
        &mut self,
        id: ExprId,
        cell: ExprId,
        kind: Option<ExprId>,
        offsets: Option<ExprId>,
    ) -> Analysed<Term> {
        if Some(self.term(cell)?) != self.candidate_cell.map(Term::Member) {
            return self.unknown(id);
        }
        let test = kind
            .map(|kind| self.given(kind))
            .transpose()?
            .map(|kind| Test { kind, negated: false });
        let offsets = offsets.map(|offsets| self.steady_given(offsets)).transpose()?;
        Ok(Term::Neighbours(
            offsets.map_or(Offsets::Declared, Offsets::Given),
            test.into_iter().collect(),
        ))
    }

    pub(super) fn builtin(&mut self, id: ExprId) -> Analysed<Term> {
        use Builtin::{Abs, All, Any, Count, First, Last, Max, Min, Neighbours, Sum};
        let ExprKind::Builtin { builtin, ref arguments, .. } = self.program[id].kind else {
            return self.unknown(id);
        };
        let Some(first) = arguments[0] else { return self.unknown(id) };
        // A `default:` is left to the interpreter, which takes over when a list is empty.
        let default_is_idle =
            || arguments[1].is_none_or(|default| self.program.cannot_fail(default));
        let formula = match builtin {
            Neighbours => return self.neighbours(id, first, arguments[1], arguments[2]),
            First | Last | Min | Max if !default_is_idle() => return self.unknown(id),
            First | Last | Min | Max if self.program[id].ty == Type::Cell => {
                return self.leader(id, first, builtin);
            }
            Min => self.extreme(id, first, Fold::Min)?,
            Max => self.extreme(id, first, Fold::Max)?,
            Any | All => self.any_or_all(id, first, builtin == All)?,
            Count => self.selection(first).and_then(|selection| self.count(id, selection))?,
            Sum => {
                let mut selection = self.selection(first)?;
                let Some(value) = selection.element.take() else { return self.unknown(id) };
                self.fold(id, Fold::Sum, selection, value)?
            }
            Abs => {
                let (number, zero) = (self.word(first)?, Formula::Constant(0));
                let negated =
                    Formula::arithmetic(Arithmetic::Subtract, zero.clone(), number.clone());
                Formula::choice(
                    Formula::compare(Comparison::Less, number.clone(), zero),
                    negated,
                    number,
                )
            }
            _ => return self.unknown(id),
        };
        Ok(Term::Word(formula))
    }
}
