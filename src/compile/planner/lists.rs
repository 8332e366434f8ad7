//! The part of the analysis that deals with lists: a group's members, and a cell's neighbours.

use super::analysis::{Analysis, Term};
use crate::ir::{Clause, ClauseKind, ExprId, Key};
use crate::kernels::{Filter, Formula, Measure, Offsets, Scan};
use crate::runtime::operator::Order;

/// A list as a query over cells.
#[derive(Clone, PartialEq)]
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
    /// All the members of the group.
    pub const GROUP: Self = Self {
        neighbours: None,
        filter: Vec::new(),
        conditions: Vec::new(),
        element: None,
        keys: Vec::new(),
        scan: Scan::READING,
    };

    fn is_in_natural_order(&self) -> bool {
        self.keys.is_empty() && self.scan == Scan::READING
    }

    /// Whether it is a list of cells, in their natural order.
    pub fn is_cells(&self) -> bool {
        self.element.is_none() && self.is_in_natural_order()
    }

    pub fn reversed(mut self) -> Self {
        self.keys.iter_mut().for_each(|(order, _)| *order = order.reversed());
        Self { scan: self.scan.reversed(), ..self }
    }

    /// Keys on the row and column of the cell in hand make a scan; any others are kept as they are.
    fn ordered_by(self, keys: Vec<(Order, Formula)>) -> Self {
        let [row, col] = [Measure::Row, Measure::Col].map(Formula::Measure);
        if keys.iter().any(|key| key.1 != row && key.1 != col) {
            return Self { keys, ..self };
        }
        let order = |axis| keys.iter().find(|key| key.1 == axis).map_or(Order::Lowest, |key| key.0);
        let rows_first = keys.first().is_none_or(|key| key.1 == row);
        Self { scan: Scan { rows_first, rows: order(row), cols: order(col) }, ..self }
    }
}

impl Analysis<'_> {
    pub(super) fn selection(&mut self, list: ExprId) -> Option<Selection> {
        let Term::List(selection) = self.term(list)? else { return self.blame(list) };
        Some(selection)
    }

    pub(super) fn cells(&mut self, list: ExprId) -> Option<Selection> {
        self.selection(list).filter(Selection::is_cells).or_else(|| self.blame(list))
    }

    /// Declares the names that `fuse` has put before a query's source, and gives the other clauses.
    pub(super) fn skip_names<'c>(&mut self, mut clauses: &'c [Clause]) -> Option<&'c [Clause]> {
        while let &[Clause { kind: ClauseKind::With(slot), value, .. }, _, ..] = clauses {
            self.declare(slot, value)?;
            clauses = &clauses[1..];
        }
        Some(clauses)
    }

    /// Without an `element`, the elements are those of the source.
    pub(super) fn queried(
        &mut self,
        clauses: &[Clause],
        keys: &[Key],
        element: Option<ExprId>,
    ) -> Option<Selection> {
        let (source, mut clauses) = self.skip_names(clauses)?.split_first()?;
        let ClauseKind::Source(slot) = source.kind else { return self.blame(source.value) };
        let confined = clauses.first().and_then(|next| self.program.confining_list(slot, next));
        let mut selection = match self.program.kind_of_cells(source.value).zip(confined) {
            Some((kind, list)) => {
                clauses = &clauses[1..];
                let cells = self.cells(list)?;
                self.ranking.counts_singly |= cells.neighbours.is_some();
                self.of_kind(cells, kind)?
            }
            None => self.selection(source.value)?,
        };
        let name = match (&selection.element, selection.is_in_natural_order()) {
            (None, true) => Term::Member(slot),
            (Some(Formula::Measure(Measure::Held)), true) => Term::HeldBy(slot),
            _ => return self.blame(source.value),
        };
        self.names.insert(slot, name);
        let outer = self.current_cell.replace(slot);
        for clause in clauses {
            if clause.kind != ClauseKind::Where {
                return self.blame(clause.value);
            }
            let condition = self.word(clause.value)?;
            self.restrict(&mut selection, condition);
        }
        let keys = keys.iter().map(|key| self.key_formulas(key)).collect::<Option<Vec<_>>>()?;
        if let Some(element) = element {
            selection.element = match self.term(element)? {
                Term::Member(member) if member == slot => None,
                Term::Word(formula) => Some(formula),
                _ => return self.blame(element),
            };
        }
        self.current_cell = outer;
        Some(selection.ordered_by(keys.concat()))
    }

    /// Those of some cells that are of a kind.
    pub(super) fn of_kind(&mut self, mut cells: Selection, kind: ExprId) -> Option<Selection> {
        let filter = vec![self.test(kind)?];
        let passes = Formula::Measure(Measure::Passes(self.filter(filter)));
        self.restrict(&mut cells, passes);
        Some(cells)
    }

    pub(super) fn restrict(&self, selection: &mut Selection, condition: Formula) {
        // A filter is tested first, so it may not pass a condition that could fail.
        match self.as_filter(&condition).filter(|_| selection.conditions.is_empty()) {
            Some(filter) => selection.filter.extend(filter),
            None => selection.conditions.push(condition),
        }
    }

    /// `neighbours(cell, kind, adjacency: offsets)`.
    pub(super) fn neighbours(&mut self, arguments: &[Option<ExprId>]) -> Option<Selection> {
        let &[Some(cell), kind, offsets] = arguments else { return None };
        (self.term(cell)? == Term::Member(self.candidate_cell?)).then_some(())?;
        let filter = kind.iter().map(|&kind| self.test(kind)).collect::<Option<_>>()?;
        let offsets = match offsets {
            Some(offsets) => Offsets::Invariant(self.loop_invariant(offsets)?),
            None => Offsets::Declared,
        };
        Some(Selection { neighbours: Some(offsets), filter, ..Selection::GROUP })
    }
}
