//! Queries: a loop for each source, one inside the other.

use super::Lowering;
use super::kernels::Narrowing;
use super::source::{Consumer, Pass};
use crate::compile::passes::Repetition;
use crate::ir::{Clause, ClauseKind, Effects, ExprId, Query, SlotId};
use crate::runtime::limits::with_stack;
use crate::runtime::value::{NO_EPOCH, Type};
use crate::vm::code::{General, Op};
use crate::vm::registers::{Reg, ScratchReg, Word};

/// Makes the code for one combination, whose names are bound.
pub type Visit<'v, 'p> = &'v mut dyn FnMut(&mut Lowering<'p>, Pass);

impl<'p> Lowering<'p> {
    /// What is still to do, once a query has given its first combination.
    pub(super) fn later_effects(&self, query: &Query, element: Option<ExprId>) -> Effects {
        // With keys, every combination is known by then.
        let clauses = if query.keys.is_empty() { &query.clauses[..] } else { &[] };
        self.effects_after_first_source(clauses, element)
    }

    pub(super) fn effects_after_first_source(
        &self,
        clauses: &[Clause],
        element: Option<ExprId>,
    ) -> Effects {
        let later = clauses
            .iter()
            .skip_while(|clause| !matches!(clause.kind, ClauseKind::Source(_)))
            .skip(1);
        self.effects.of_exprs(self.program, later.map(|clause| clause.value).chain(element))
    }

    /// Whether the passes of the first source may make pieces, by looking ahead.
    pub(super) fn makes_pieces(&self, clauses: &[Clause], element: Option<ExprId>) -> bool {
        !self.program.layers.is_empty()
            && !self.effects_after_first_source(clauses, element).adds_to.is_empty()
    }

    /// Visits the combinations as they come.
    pub(super) fn each_combination(
        &mut self,
        query: &'p Query,
        narrowing: Option<Narrowing>,
        consumer: &Consumer,
        visit: Visit<'_, 'p>,
    ) {
        // Each source is consumed by the clauses after it too.
        let mut consumer = consumer.clone();
        consumer.effects.add(&self.effects_after_first_source(&query.clauses, None));
        let end = self.label();
        let pass = Pass { next: end, counter: None };
        match narrowing {
            Some(narrowing) => {
                let rows = self.empty_rows();
                self.fill_narrowed(query, narrowing, rows);
                self.resume(query, &query.clauses[..1], rows, &consumer, visit);
            }
            None if !consumer.may_stop
                && let Some((rows, done)) = self.first_clauses_by_arrays(query) =>
            {
                self.resume(query, done, rows, &consumer, visit);
            }
            None => self.clauses(&query.clauses, pass, true, &consumer, visit),
        }
        self.place(end);
    }

    /// Visits the combinations of a query, given rows of those of its first clauses.
    fn resume(
        &mut self,
        query: &'p Query,
        done: &[Clause],
        rows: ScratchReg,
        consumer: &Consumer,
        visit: Visit<'_, 'p>,
    ) {
        let slots: Vec<_> = done.iter().filter_map(|clause| clause.kind.slot()).collect();
        self.start_hoisting(Repetition::Source(slots[0]));
        let names: Vec<_> = slots.into_iter().map(|slot| self.bind_new(slot)).collect();
        self.each_row(rows, &names, &mut |this, pass| {
            this.clauses(&query.clauses[done.len()..], pass, false, consumer, visit)
        });
    }

    /// `is_alone` says that no source comes before these.
    pub(super) fn clauses(
        &mut self,
        clauses: &'p [Clause],
        mut pass: Pass,
        is_alone: bool,
        consumer: &Consumer,
        visit: Visit<'_, 'p>,
    ) {
        for (at, clause) in clauses.iter().enumerate() {
            match clause.kind {
                ClauseKind::With(slot) => self.declare(slot, clause.value),
                ClauseKind::Where => {
                    self.branch(clause.value, false, pass.next);
                    pass.counter = None;
                }
                ClauseKind::Source(slot) => {
                    return self.source(slot, &clauses[at..], is_alone, consumer, visit);
                }
            }
        }
        visit(self, pass);
    }

    /// As [`Self::clauses`], where the first is the source of `name`.
    fn source(
        &mut self,
        name: SlotId,
        clauses: &'p [Clause],
        is_alone: bool,
        consumer: &Consumer,
        visit: Visit<'_, 'p>,
    ) {
        self.start_hoisting(Repetition::Source(name));
        let makes_pieces = consumer.drops_pieces || self.makes_pieces(clauses, None);
        let sweep = self.start_sweep(makes_pieces.then(Vec::new));
        let visit: Visit = &mut |this, pass| {
            // The next sweep leaves alone the pieces of a combination that is kept.
            if let Some((epoch, _)) = sweep.as_ref().filter(|_| !consumer.drops_pieces) {
                this.set(epoch.word(0), NO_EPOCH[0]);
            }
            visit(this, pass);
        };
        self.each(clauses[0].value, consumer, &mut |this, element, pass| {
            this.sweep(&sweep, None);
            this.bind(name, element);
            let pass = Pass { counter: pass.counter.filter(|_| is_alone), ..pass };
            with_stack(|| this.clauses(&clauses[1..], pass, false, consumer, visit));
        });
    }

    /// Visits the combinations in the order of the keys; with `limit`, only so many are wanted.
    pub(super) fn each_in_order(
        &mut self,
        query: &'p Query,
        narrowing: Option<Narrowing>,
        limit: Option<Word>,
        consumer: &Consumer,
        visit: Visit<'_, 'p>,
    ) {
        if query.keys.is_empty() {
            return self.each_combination(query, narrowing, consumer, visit);
        }
        self.each_stored(query, narrowing, limit, visit);
    }

    /// As [`Self::each_in_order`], but all combinations are worked out before the first is visited.
    pub(super) fn each_stored(
        &mut self,
        query: &'p Query,
        narrowing: Option<Narrowing>,
        limit: Option<Word>,
        visit: Visit<'_, 'p>,
    ) {
        // The language works the keys out after all the clauses, which only a fault or a draw could tell.
        let keys = self.effects.of_exprs(self.program, query.keys.iter().map(|key| key.value));
        let clauses = self.effects_after_first_source(&query.clauses, None);
        let with_keys = !query.keys.is_empty() && !keys.emits && keys.fails_alike(&clauses);
        let rows = self.store(query, narrowing, with_keys.then_some(keys));
        let names: Vec<_> = query.slots().map(|slot| self.bind_new(slot)).collect();
        if !query.keys.is_empty() {
            if !with_keys {
                self.each_row(rows, &names, &mut |this, _| this.push_keys(query, rows));
            }
            let columns = query.keys.iter().flat_map(|key| match self.program[key.value].ty {
                Type::Cell => vec![None, None],
                Type::List(_) => vec![Some(key.order)],
                _ => vec![None],
            });
            self.emit(General::Sort { rows, columns: columns.collect(), limit });
        }
        self.each_row(rows, &names, visit);
    }

    fn push_keys(&mut self, query: &Query, rows: ScratchReg) {
        for key in &query.keys {
            self.scoped(|this| {
                let value = this.value(key.value);
                this.emit(Op::PushKey { rows, key: value, order: key.order });
            });
        }
    }

    /// Puts every combination in rows. Given the effects of the keys, it works those out too.
    fn store(
        &mut self,
        query: &'p Query,
        narrowing: Option<Narrowing>,
        keys: Option<Effects>,
    ) -> ScratchReg {
        let with_keys = keys.is_some();
        let first = if narrowing.is_none() { self.first_clauses_by_arrays(query) } else { None };
        if let Some((rows, done)) = first
            && done.len() == query.clauses.len()
            && !with_keys
        {
            self.start_hoisting(Repetition::Source(query.slots().next().expect("it has a source")));
            return rows;
        }
        let rows = self.empty_rows();
        let consumer = Consumer { effects: keys.unwrap_or_default(), ..Consumer::default() };
        let push: Visit = &mut |this, _| {
            this.push_names(query, rows);
            if with_keys {
                this.push_keys(query, rows);
            }
        };
        match first {
            Some((first, done)) => self.resume(query, done, first, &consumer, push),
            // Its list is let go of at once, or a body that adds to that would have to copy it.
            None if query.keys.is_empty() => {
                self.scoped(|this| this.each_combination(query, narrowing, &consumer, push))
            }
            None => self.each_combination(query, narrowing, &consumer, push),
        }
        rows
    }

    pub(super) fn push_names(&mut self, query: &Query, rows: ScratchReg) {
        let names: Vec<_> = query.slots().map(|slot| self.home(slot)).collect();
        self.emit(Op::push_row(rows, &names));
    }

    /// The code may run again before its scope ends, as an inner source does.
    pub(super) fn empty_rows(&mut self) -> ScratchReg {
        let rows = self.scratch();
        self.emit(Op::Release(rows));
        rows
    }

    pub(super) fn each_row(&mut self, rows: ScratchReg, names: &[Reg], visit: Visit<'_, 'p>) {
        let counter = self.code.layout.words();
        self.emit(Op::StartRows { rows, counter });
        let next = Op::next_row(rows, counter, names);
        self.go_round(next, names[0], counter, &mut |this, _, pass| visit(this, pass));
    }
}
