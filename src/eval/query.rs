//! Queries: every combination of their sources that the `where`s keep, in the order of their keys.

use super::Evaluator;
use crate::engine::Run;
use crate::ir::{Clause, ClauseKind, Comprehension, ExprId, Query, SlotId};
use crate::runtime::limits::with_stack;
use crate::runtime::meter;
use crate::runtime::value::{Buffer, List, ListBuilder, Value, first_difference, sort_by};

/// Is called with a query's names set, and says whether to go on.
type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Evaluator<'a>) -> Run<bool>;
type Look<'l, 'a> = &'l mut dyn FnMut(&Evaluator<'a>, &Value) -> Run<()>;

/// A query's combinations: a value for each of its names.
pub struct Rows {
    pub names: Vec<SlotId>,
    values: Buffer<Value>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.values.len() / self.names.len()
    }

    pub fn row(&self, row: usize) -> &[Value] {
        &self.values[row * self.names.len()..][..self.names.len()]
    }
}

impl<'a> Evaluator<'a> {
    /// Visits the combinations as they come, and says whether it got to the end. `keeps` says that
    /// `visit` may hold on to a piece.
    pub(super) fn combine(
        &mut self,
        clauses: &[Clause],
        keeps: bool,
        visit: Visit<'_, 'a>,
    ) -> Run<bool> {
        for (position, clause) in clauses.iter().enumerate() {
            let value = self.value(clause.value)?;
            match clause.kind {
                ClauseKind::Where if value.word() == 0 => return Ok(true),
                ClauseKind::Where => {}
                ClauseKind::With(slot) => self.names[slot.0] = value,
                // The clauses after a source run once for each of its elements.
                ClauseKind::Source(slot) => {
                    for element in 0..value.list().length() {
                        meter::spend(1)?;
                        self.names[slot.0] = value.list().nth(element);
                        let (epoch, mut is_kept) = (self.pieces.epoch(), false);
                        let visit: Visit = &mut |this| {
                            is_kept = keeps;
                            visit(this)
                        };
                        let went_on =
                            with_stack(|| self.combine(&clauses[position + 1..], keeps, visit));
                        if !went_on.inspect_err(|_| self.watchers.failed_names.push(slot))? {
                            return Ok(false);
                        }
                        if !is_kept && self.pieces.epoch() != epoch {
                            self.pieces.free_unless_held(epoch, &|_| Some(()));
                        }
                    }
                    return Ok(true);
                }
            }
        }
        visit(self)
    }

    /// Every combination, as they come.
    pub(super) fn rows(&mut self, query: &Query) -> Run<Rows> {
        let mut rows = Rows { names: query.slots().collect(), values: Buffer::new() };
        let mut add = |this: &mut Self| {
            rows.values.extend(rows.names.iter().map(|slot| this.names[slot.0].clone()))?;
            Ok(true)
        };
        self.muted(|this| this.combine(&query.clauses, true, &mut add))?;
        Ok(rows)
    }

    pub(super) fn load(&mut self, rows: &Rows, row: usize) {
        self.set_all(&rows.names, rows.row(row));
    }

    /// Works out a key for one of the rows.
    pub(super) fn key_of(&mut self, rows: &Rows, key: ExprId) -> Run<Value> {
        self.muted(|this| this.value(key))
            .inspect_err(|_| self.watchers.failed_names.extend(&rows.names))
    }

    /// The numbers of the rows in the order of the keys, all of which are worked out.
    pub(super) fn order(&mut self, query: &Query, rows: &Rows) -> Run<Buffer<usize>> {
        let mut order = Buffer::collect(0..rows.len())?;
        let width = query.keys.len();
        if width == 0 {
            return Ok(order);
        }
        let mut keys = Buffer::new();
        for row in 0..rows.len() {
            meter::spend(width)?;
            self.load(rows, row);
            for key in &query.keys {
                keys.push(self.key_of(rows, key.value)?)?;
            }
        }
        sort_by(&mut order, |a, b| {
            let pairs = keys[a * width..].iter().zip(&keys[b * width..]);
            first_difference(
                query.keys.iter().zip(pairs).map(|(key, (a, b))| key.order.compare(a, b)),
            )
        })?;
        Ok(order)
    }

    /// The elements of a list. `look` sees each one while the query's names are set for it, and may
    /// keep them.
    pub(super) fn elements(
        &mut self,
        list: &Comprehension,
        mut look: Option<Look<'_, 'a>>,
    ) -> Run<List> {
        let mut elements = ListBuilder::default();
        let keeps = look.is_some() || self.program[list.element].ty.holds_pieces();
        let mut add = |this: &mut Self| {
            let element = this.value(list.element)?;
            look.iter_mut().try_for_each(|look| look(this, &element))?;
            elements.push(element).map(|()| true)
        };
        if list.query.keys.is_empty() {
            self.muted(|this| this.combine(&list.query.clauses, keeps, &mut add))?;
            return Ok(elements.finish());
        }
        let rows = self.rows(&list.query)?;
        for &row in self.order(&list.query, &rows)?.iter() {
            self.load(&rows, row);
            self.muted(&mut add).inspect_err(|_| self.watchers.failed_names.extend(&rows.names))?;
        }
        Ok(elements.finish())
    }
}
