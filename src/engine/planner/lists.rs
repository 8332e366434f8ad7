//! The part of the analysis that deals with lists: a group's members, and a cell's neighbours.

use super::analysis::{Analysed, Analysis, Term};
use crate::builtins::Builtin;
use crate::engine::native::{Filter, Formula, Measure, Offsets, Scan, Test};
use crate::ir::{BOARD, ClauseKind, ExprId, ExprKind, Key};
use crate::operator::{Comparison, Order};

/// A list as a query over cells.
pub struct Selection {
    /// The offsets, if the cells are neighbours rather than members.
    pub neighbours: Option<Offsets>,
    pub filter: Filter,
    /// Conditions that are no test of kind.
    pub conditions: Vec<Formula>,
    /// `None` where the elements are the cells themselves.
    pub element: Option<Formula>,
    /// The order: by these keys, and then by the scan.
    pub keys: Vec<(Order, Formula)>,
    pub scan: Scan,
}

impl Selection {
    fn of(neighbours: Option<Offsets>, filter: Filter) -> Self {
        Self {
            neighbours,
            filter,
            conditions: Vec::new(),
            element: None,
            keys: Vec::new(),
            scan: Scan::READING,
        }
    }

    pub fn reversed(mut self) -> Self {
        self.keys.iter_mut().for_each(|(order, _)| *order = order.reversed());
        Self { scan: self.scan.reversed(), ..self }
    }
}

impl Analysis<'_> {
    pub(super) fn selection(&mut self, list: ExprId) -> Analysed<Selection> {
        self.inside(list, |this, list| match &this.program[list].kind {
            ExprKind::Comprehension(_) => this.queried(list),
            &ExprKind::Index(grid, cells)
                if matches!(this.program[grid].kind, ExprKind::Slot(BOARD)) =>
            {
                let cells = this.cells(cells)?;
                Ok(Selection { element: Some(Formula::Measure(Measure::Held)), ..cells })
            }
            ExprKind::Builtin { builtin: Builtin::Reverse, arguments, .. } => match arguments[0] {
                Some(inner) => this.selection(inner).map(Selection::reversed),
                None => this.unknown(list),
            },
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
            selection @ Selection { element: None, scan: Scan::READING, .. }
                if selection.keys.is_empty() =>
            {
                Ok(selection)
            }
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
        self.order(&mut selection, &list.query.keys)?;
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

    pub(super) fn restrict(&self, selection: &mut Selection, condition: Formula) {
        // A filter is tested first, so it may not pass a condition that could fail.
        match self.as_filter(&condition).filter(|_| selection.conditions.is_empty()) {
            Some(filter) => selection.filter.extend(filter),
            None => selection.conditions.push(condition),
        }
    }

    /// Keys on the row and column of the cell in hand make a scan; any others are kept as they are.
    fn order(&mut self, selection: &mut Selection, keys: &[Key]) -> Analysed<()> {
        for key in keys {
            selection.keys.extend(self.key_formulas(key)?);
        }
        let axis = |(order, key): &(Order, Formula)| match key {
            Formula::Measure(axis @ (Measure::Row | Measure::Col)) => {
                Some((*axis == Measure::Row, *order))
            }
            _ => None,
        };
        if let Some(axes) = selection.keys.iter().map(axis).collect::<Option<Vec<_>>>() {
            let order =
                |rows| axes.iter().find(|axis| axis.0 == rows).map_or(Order::Lowest, |axis| axis.1);
            let rows_first = axes.first().is_none_or(|axis| axis.0);
            (selection.keys, selection.scan) =
                (Vec::new(), Scan { rows_first, rows: order(true), cols: order(false) });
        }
        Ok(())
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
                filter.push(Test::is(self.given(kind)?, true));
                Ok(Term::Members(filter))
            }
            _ => self.unknown(id),
        }
    }
}
