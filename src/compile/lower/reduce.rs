//! `count`, `sum`, `any`, `all`, `first`, `last`, `only`, `max` and `min`, without building their list.

use super::Lowering;
use super::expr::read_element;
use super::source::Consumer;
use crate::ir::{ClauseKind, ExprId, ExprKind};
use crate::kernels::Purpose;
use crate::runtime::builtins::Builtin;
use crate::runtime::value::Type;
use crate::vm::code::{Counter, Failure, General, Op};
use crate::vm::registers::{Reg, Word};

/// Whether it may be made as a loop, which writes its result before it has read all that it needs.
pub fn is_reduction(builtin: Builtin) -> bool {
    use Builtin::*;
    matches!(builtin, Count | Sum | Any | All | First | Last | Only | Max | Min | Take)
}

impl<'p> Lowering<'p> {
    /// Says whether it has made the code.
    pub(super) fn reduce(&mut self, id: ExprId, builtin: Builtin, list: ExprId, to: Reg) -> bool {
        let is_produced = self.is_produced(list);
        match (builtin, &self.program[list].kind) {
            (Builtin::Count, _) => self.count(id, list, to.word()),
            (Builtin::Any, _) if self.is_any_by_length(list) => self.truth(id, to.word()),
            (Builtin::Any | Builtin::All, _) if is_produced => {
                self.any_or_all(id, builtin, list, to.word())
            }
            (Builtin::Sum, _) if is_produced => {
                self.total_by_arrays(builtin, list, to.word(), |this| {
                    this.sum(id, list, to.word())
                });
            }
            (Builtin::Max | Builtin::Min, ExprKind::List(items))
                if matches!(to, Reg::Word(_)) && !items.is_empty() && !self.is_kept(list) =>
            {
                let items: Vec<_> = items.iter().map(|&item| self.value(item).word()).collect();
                let to = to.word();
                let mut best = items[0];
                for &item in &items[usize::from(items.len() > 1)..] {
                    self.emit(extreme(builtin, to, best, item));
                    best = to;
                }
                self.arguments(&[self.program.argument(id, "default")]);
            }
            (Builtin::Max | Builtin::Min, _) if !matches!(to, Reg::Word(_)) => return false,
            (Builtin::First | Builtin::Last | Builtin::Only | Builtin::Max | Builtin::Min, _)
                if is_produced =>
            {
                self.one_of_produced(id, builtin, list, to);
            }
            (Builtin::First | Builtin::Last, _) => self.end_of(id, builtin, list, to),
            (Builtin::Take, _) if self.taken_from(id).is_some() => self.collect(id, to.object()),
            _ => return false,
        }
        true
    }

    fn count(&mut self, id: ExprId, list: ExprId, to: Word) {
        let op = match self.program[list].kind {
            _ if self.is_kept(list) => Op::Length { to, list: self.object(list) },
            ExprKind::Pieces(layer) => General::CountPieces { to, layer }.into(),
            _ if let Some(map) = self.program.map_of_keys(list) => {
                General::CountKeys { to, map: self.object(map) }.into()
            }
            ExprKind::PiecesAt(layer, cell) => {
                Op::CountAt { to, layer: layer.0 as u32, cell: self.value(cell).cell() }
            }
            ExprKind::Builtin {
                builtin: Builtin::Groups | Builtin::Regions,
                ref arguments,
                ..
            } => {
                let arguments = self.arguments(arguments);
                return self.call_builtin(list, arguments, Reg::Word(to));
            }
            _ if let Some(kind) = self.program.kind_of_cells(list) => {
                General::CountCells { to, kind: self.kind(Some(kind)) }.into()
            }
            _ if self.can_walk(list) => {
                let counter = self.code.layout.words();
                let cell = self.code.layout.words();
                self.start_walk(list, cell, counter, false);
                Op::Copy { to, from: counter.total() }
            }
            ExprKind::Call(function, ref arguments)
                if let Some(body) = self.inlined_expression(function) =>
            {
                return self
                    .inside_call(list, function, arguments, |this| this.count(id, body, to));
            }
            _ if let Some((cells, kind)) = self.cells_of_kind(list) => {
                let (cells, kind) = (self.object(cells), self.kind(Some(kind)));
                return self.emit_for(id, Op::CountOfKind { to, kind: kind.into(), cells });
            }
            _ if self.is_produced(list) => {
                return self.total_by_arrays(Builtin::Count, list, to, |this| {
                    let one = this.word(1);
                    this.set(to, 0);
                    this.each(list, &Consumer::default(), &mut |this, _, _| {
                        this.emit(Op::Add { to, a: to, b: one })
                    });
                });
            }
            _ => Op::Length { to, list: self.object(list) },
        };
        self.emit_for(id, op);
    }

    /// The `cells` and the `K` of `x in cells where x is K`, where that list of cells is built anyway.
    fn cells_of_kind(&self, list: ExprId) -> Option<(ExprId, ExprId)> {
        let program = self.program;
        let ExprKind::Comprehension(list) = &program[list].kind else { return None };
        let ([source, test], []) = (&list.query.clauses[..], &list.query.keys[..]) else {
            return None;
        };
        let (name, &ExprKind::Is(cell, kind)) = (source.kind.slot()?, &program[test.value].kind)
        else {
            return None;
        };
        let fits = test.kind == ClauseKind::Where
            && !self.is_produced(source.value)
            && [cell, list.element].map(|id| program.slot_of(id)) == [Some(name); 2]
            && program.mentions(kind, name) == 0
            && program.cannot_fail(kind)
            && !program.is_layer(kind);
        fits.then_some((source.value, kind))
    }

    /// Whether the quickest way to `any` of a list is to ask for its length.
    pub(super) fn is_any_by_length(&self, list: ExprId) -> bool {
        self.program[list].ty.element() != Some(&Type::Truth)
            && (!self.is_produced(list)
                || self.can_walk(list) && self.program.kind_of_cells(list).is_none())
    }

    /// The length of a list, to compare with 0. That of a very long range wraps, where `count` would fail.
    pub(super) fn length(&mut self, list: ExprId) -> Word {
        let counter: Counter = self.code.layout.words();
        if matches!(self.program[list].kind, ExprKind::Pieces(_) | ExprKind::PiecesAt(..))
            || self.program.map_of_keys(list).is_some()
            || self.can_walk(list)
        {
            self.count(list, list, counter.total());
        } else {
            let list = self.object(list);
            self.emit(Op::StartList { counter, list });
        }
        counter.total()
    }

    /// Goes through a list of which one element settles the result. `body` is told whether it may
    /// then stop.
    fn each_until_settled(
        &mut self,
        id: ExprId,
        builtin: Builtin,
        list: ExprId,
        body: &mut dyn FnMut(&mut Self, Reg, bool),
    ) {
        let ExprKind::Comprehension(inner) = &self.program[list].kind else {
            return self.each(list, &Consumer::stopping(), &mut |this, element, _| {
                body(this, element, true)
            });
        };
        let may_stop = inner.may_stop_for(builtin)
            || !self.later_effects(&inner.query, Some(inner.element)).fails;
        let is_test = builtin == Builtin::Any && self.program[inner.element].ty == Type::Truth;
        let narrowing = (builtin != Builtin::All
            && (is_test || self.program.cannot_fail(inner.element)))
        .then(|| {
            let purpose = if builtin == Builtin::Any { Purpose::Any } else { Purpose::First };
            let test = is_test.then_some(inner.element);
            self.narrowing(
                self.program[id].span,
                builtin.signature().name,
                &inner.query,
                test,
                purpose,
            )
        });
        let limit = (may_stop && builtin == Builtin::First).then(|| self.word(1));
        let consumer = self.consumer_of(inner, may_stop);
        self.each_in_order(&inner.query, narrowing.flatten(), limit, &consumer, &mut |this, _| {
            let element = this.stable(inner.element);
            body(this, element, may_stop);
        });
    }

    fn any_or_all(&mut self, id: ExprId, builtin: Builtin, list: ExprId, to: Word) {
        let settled = i64::from(builtin == Builtin::Any);
        let of_truths = self.program[list].ty.element() == Some(&Type::Truth);
        let end = self.label();
        self.set(to, 1 - settled);
        // A test that stands in the query jumps at once, and is never a value.
        if let ExprKind::Comprehension(inner) = &self.program[list].kind
            && of_truths
            && inner.may_stop_for(builtin)
        {
            let span = self.program[id].span;
            let narrowing = (builtin == Builtin::Any).then(|| {
                self.narrowing(span, "any", &inner.query, Some(inner.element), Purpose::Any)
            });
            let consumer = self.consumer_of(inner, true);
            let hit = self.label();
            self.each_combination(&inner.query, narrowing.flatten(), &consumer, &mut |this, _| {
                this.branch(inner.element, settled == 1, hit)
            });
            self.jump(Op::Jump, end);
            self.place(hit);
            self.set(to, settled);
            return self.place(end);
        }
        self.each_until_settled(id, builtin, list, &mut |this, element, may_stop| {
            let unsettled = this.label();
            if of_truths {
                let test = this.if_true(element.word(), settled == 0);
                this.jump(test, unsettled);
            }
            this.set(to, settled);
            if may_stop {
                this.jump(Op::Jump, end);
            }
            this.place(unsettled);
        });
        self.place(end);
    }

    fn sum(&mut self, id: ExprId, list: ExprId, to: Word) {
        let (sum, zero) = (self.code.layout.words(), self.word(0));
        self.emit(Op::MakeCell { to: sum, row: zero, col: zero });
        self.each(list, &Consumer::default(), &mut |this, term, _| {
            this.emit(Op::Accumulate { sum, term: term.word() })
        });
        self.unless(Op::IfEqual { a: sum.word(1), b: zero }, |this| {
            this.emit_for(id, General::Fail(Failure::SumOverflow))
        });
        self.emit(Op::Copy { to, from: sum.word(0) });
    }

    fn one_of_produced(&mut self, id: ExprId, builtin: Builtin, list: ExprId, to: Reg) {
        let seen = self.code.layout.word();
        let [zero, one] = [self.word(0), self.word(1)];
        let end = self.label();
        self.set(seen, 0);
        if builtin == Builtin::First {
            self.each_until_settled(id, builtin, list, &mut |this, element, may_stop| {
                this.unless(Op::IfNotEqual { a: seen, b: zero }, |this| this.transfer(to, element));
                this.set(seen, 1);
                if may_stop {
                    this.jump(Op::Jump, end);
                }
            });
        } else {
            let is_extreme = matches!(builtin, Builtin::Max | Builtin::Min);
            if is_extreme {
                self.set(to.word(), if builtin == Builtin::Max { i64::MIN } else { i64::MAX });
            }
            self.each(list, &Consumer::default(), &mut |this, element, _| {
                this.emit(Op::Add { to: seen, a: seen, b: one });
                match is_extreme {
                    true => this.emit(extreme(builtin, to.word(), to.word(), element.word())),
                    false => this.transfer(to, element),
                }
            });
        }
        self.place(end);
        if builtin == Builtin::Only {
            return self.unless(Op::IfEqual { a: seen, b: one }, |this| {
                this.emit_for(id, General::Fail(Failure::NotOne { length: seen }))
            });
        }
        self.or_default(id, builtin, seen, to);
    }

    /// `first` or `last` of a list that is there already.
    fn end_of(&mut self, id: ExprId, builtin: Builtin, list: ExprId, to: Reg) {
        let last = builtin == Builtin::Last;
        let counter: Counter = self.code.layout.words();
        let length = counter.total();
        let read = match self.program[list].kind {
            ExprKind::Pieces(layer) if !self.is_kept(list) => {
                self.emit(General::CountPieces { to: length, layer });
                General::EndPiece { to: to.word(), layer, cell: None, last }.into()
            }
            ExprKind::PiecesAt(layer, cell) if !self.is_kept(list) => {
                let cell = self.value(cell).cell();
                self.emit(Op::CountAt { to: length, layer: layer.0 as u32, cell });
                General::EndPiece { to: to.word(), layer, cell: Some(cell), last }.into()
            }
            _ => {
                let ty = &self.program[list].ty;
                let list = self.object(list);
                self.emit(Op::StartList { counter, list });
                // A range may be too long for its last index to be an integer.
                match (last, to) {
                    (true, Reg::Word(to)) => Op::LastWord { to, list },
                    (true, _) => read_element(ty, list, Reg::Word(length), to),
                    (false, _) => read_element(ty, list, Reg::Word(self.word(1)), to),
                }
            }
        };
        if self.program.argument(id, "default").is_none() {
            self.or_default(id, builtin, length, to);
            return self.emit(read);
        }
        let is_empty = self.if_true(length, false);
        self.unless(is_empty, |this| this.emit(read));
        self.or_default(id, builtin, length, to);
    }

    /// What happens if `found` is 0. The default is worked out in any case, as arguments are.
    fn or_default(&mut self, id: ExprId, builtin: Builtin, found: Word, to: Reg) {
        let default = self.program.argument(id, "default").map(|default| self.stable(default));
        let has_one = self.if_true(found, true);
        self.unless(has_one, |this| match default {
            Some(default) => this.transfer(to, default),
            None => this.emit_for(id, General::Fail(Failure::EmptyList(builtin))),
        });
    }
}

fn extreme(builtin: Builtin, to: Word, a: Word, b: Word) -> Op {
    if builtin == Builtin::Max { Op::Max { to, a, b } } else { Op::Min { to, a, b } }
}
