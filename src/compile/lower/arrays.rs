//! Puts the array kernel in front of the loops and queries over `cells(…)` that it can take.

use super::Lowering;
use super::emit::Label;
use super::source::{Consumer, Pass};
use crate::compile::vectorise::{self, Update};
use crate::ir::{BOARD, Clause, ExprId, ExprKind, Place, Query, Statement};
use crate::runtime::builtins::Builtin;
use crate::vm::code::{General, Op};
use crate::vm::kernels::Targets;
use crate::vm::registers::{Reg, ScratchReg, Word};

impl<'p> Lowering<'p> {
    /// The kernel is not asked again for the parts of some work that it has declined.
    pub(super) fn may_vectorise(&self, query: &Query) -> bool {
        !self.position.on_trial
            && self.position.declined != Some(query.span)
            && !self.is_kept(query.clauses[0].value)
    }

    /// Makes the code that stands in where the kernel has declined a query, and a jump over it.
    fn stand_in(&mut self, query: &Query, declined: Label, code: impl FnOnce(&mut Self)) {
        let end = self.label();
        self.jump(Op::Jump, end);
        self.place(declined);
        let outer = self.position.declined.replace(query.span);
        self.scoped(code);
        self.position.declined = outer;
        self.place(end);
    }

    /// A whole `for`, or else what `plainly` makes.
    pub(super) fn loop_by_arrays(
        &mut self,
        query: &Query,
        body: &[Statement],
        plainly: impl FnOnce(&mut Self),
    ) {
        let plan =
            self.may_vectorise(query).then(|| vectorise::for_loop(self.optimised, query, body));
        let Some((plan, updates)) = plan.flatten() else { return plainly(self) };
        let types = updates.iter().map(|update| &self.program[update.0].ty);
        let values: Vec<_> = types.map(|ty| self.code.layout.of_type(ty)).collect();
        let declined = self.ask_kernel(plan, Targets::Values(values.clone()));
        for ((name, update), value) in updates.into_iter().zip(values) {
            if name == BOARD {
                self.emit(General::SetBoard { grid: value.object() });
                self.emit(Op::Drop(value.object()));
            } else if update == Update::Replace {
                self.note_write(&Place { slot: name, path: Vec::new() }, &[], false);
                self.emit(Op::MoveObject { to: self.home(name).object(), from: value.object() });
            } else {
                let (to, never_ran) = (self.home(name).word(), self.if_true(value.word(), false));
                self.unless(never_ran, |this| match update {
                    Update::Set(word) => this.set(to, word),
                    _ => this.emit(Op::Add { to, a: to, b: value.word() }),
                });
            }
        }
        self.stand_in(query, declined, plainly);
    }

    /// `count` or `sum`, or else what `plainly` makes.
    pub(super) fn total_by_arrays(
        &mut self,
        builtin: Builtin,
        list: ExprId,
        to: Word,
        plainly: impl FnOnce(&mut Self),
    ) {
        if let ExprKind::Comprehension(list) = &self.program[list].kind
            && self.may_vectorise(&list.query)
            && let Some(plan) = vectorise::total(self.optimised, list, builtin)
        {
            let declined = self.ask_kernel(plan, Targets::Values(vec![Reg::Word(to)]));
            return self.stand_in(&list.query, declined, plainly);
        }
        plainly(self);
    }

    /// Puts in new rows the combinations of as many of a query's first clauses as the kernel can take,
    /// if that is any. It gives the rows and those clauses.
    pub(super) fn first_clauses_by_arrays(
        &mut self,
        query: &'p Query,
    ) -> Option<(ScratchReg, &'p [Clause])> {
        // These clauses will be worked out for all cells before the others are for any.
        let may_refuse = || self.effects.of_exprs(self.program, query.exprs()).refuses;
        let plan =
            self.may_vectorise(query).then(|| vectorise::first_clauses(self.optimised, query));
        let (plan, clauses) = plan.flatten().filter(|_| !may_refuse())?;
        let names = || clauses.iter().filter_map(|clause| clause.kind.slot());
        let rows = self.empty_rows();
        let declined = self.ask_kernel(plan, Targets::Rows(rows));
        self.stand_in(query, declined, |this| {
            let pass = Pass { next: this.label(), counter: None };
            this.clauses(clauses, pass, true, &Consumer::default(), &mut |this, _| {
                let homes: Vec<Reg> = names().map(|name| this.home(name)).collect();
                this.emit(Op::push_row(rows, &homes));
            });
            this.place(pass.next);
        });
        Some((rows, clauses))
    }
}
