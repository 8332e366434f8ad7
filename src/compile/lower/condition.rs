//! Truth values, as jumps.

use super::Lowering;
use super::emit::{Cleanup, Label};
use super::source::Consumer;
use crate::ir::{ExprId, ExprKind};

use crate::runtime::builtins::Builtin;
use crate::runtime::operator::Comparison;
use crate::runtime::value::{Kind, List, Type, Value};
use crate::vm::code::{General, KindOperand, Op};
use crate::vm::registers::{Reg, Word};

impl Lowering<'_> {
    /// Jumps to `target` if the condition comes out as `when`.
    pub(super) fn branch(&mut self, id: ExprId, when: bool, target: Label) {
        match self.optimised.constant(id) {
            Some(truth) if (truth.word() != 0) == when => self.jump(Op::Jump, target),
            Some(_) => {}
            None if self.is_kept(id) => self.branch_on_value(id, when, target),
            None => self.with_own_registers(|this| this.branch_on_form(id, when, target)),
        }
    }

    pub(super) fn branch_on_form(&mut self, id: ExprId, when: bool, target: Label) {
        match self.program[id].kind {
            ExprKind::Not(a) => self.branch(a, !when, target),
            // The left side alone can make an `and` false, or an `or` true.
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                let settles = matches!(self.program[id].kind, ExprKind::Or(..));
                let end = self.label();
                self.branch(a, settles, if settles == when { target } else { end });
                self.branch(b, when, target);
                self.place(end);
            }
            ExprKind::Compare(comparison, a, b) => self.test(when, target, |this, when| {
                let a = this.value(a);
                let b = this.value(b);
                this.comparison(if when { comparison } else { comparison.negated() }, a, b)
            }),
            ExprKind::Is(cell, kind) => {
                self.test(when, target, |this, when| this.is(cell, kind, when))
            }
            ExprKind::In(item, among) => {
                self.test(when, target, |this, when| this.is_in(item, among, when))
            }
            ExprKind::Builtin { builtin: Builtin::Any, ref arguments, .. }
                if let [Some(list)] = arguments[..]
                    && self.is_any_by_length(list) =>
            {
                self.test(when, target, |this, when| {
                    let length = this.scoped(|this| this.length(list));
                    this.if_true(length, when)
                })
            }
            ExprKind::Call(function, ref arguments)
                if let Some(body) = self.inlined_expression(function) =>
            {
                // Objects would have to be let go of on both ways out.
                if arguments.iter().any(|&argument| !self.program[argument].ty.is_unboxed()) {
                    return self.branch_on_value(id, when, target);
                }
                self.inside_call(id, function, arguments, |this| this.branch(body, when, target));
            }
            _ => self.branch_on_value(id, when, target),
        }
    }

    fn branch_on_value(&mut self, id: ExprId, when: bool, target: Label) {
        self.test(when, target, |this, when| {
            let truth = this.value(id).word();
            this.if_true(truth, when)
        });
    }

    pub(super) fn if_true(&mut self, truth: Word, when: bool) -> Op {
        let b = self.word(0);
        if when { Op::IfNotEqual { a: truth, b } } else { Op::IfEqual { a: truth, b } }
    }

    /// Jumps by the instruction that `make` gives, having let go of its operands either way.
    fn test(&mut self, when: bool, target: Label, make: impl FnOnce(&mut Self, bool) -> Op) {
        let outer = self.cleanups.len();
        let jumps = self.scoped(|this| {
            let test = make(this, when);
            if this.cleanups[outer..].iter().all(|cleanup| *cleanup == Cleanup::Nothing) {
                this.jump(test, target);
                return None;
            }
            let jumps = this.code.layout.word();
            this.set(jumps, 1);
            this.unless(test, |this| this.set(jumps, 0));
            Some(jumps)
        });
        if let Some(jumps) = jumps {
            let test = self.if_true(jumps, true);
            self.jump(test, target);
        }
    }

    /// An instruction that jumps if the comparison holds.
    pub(super) fn comparison(&mut self, comparison: Comparison, a: Reg, b: Reg) -> Op {
        match (comparison, a, b) {
            (_, Reg::Word(a), Reg::Word(b)) => match comparison {
                Comparison::Equal => Op::IfEqual { a, b },
                Comparison::NotEqual => Op::IfNotEqual { a, b },
                Comparison::Less => Op::IfLess { a, b },
                Comparison::LessOrEqual => Op::IfLessOrEqual { a, b },
                Comparison::Greater => Op::IfLess { a: b, b: a },
                Comparison::GreaterOrEqual => Op::IfLessOrEqual { a: b, b: a },
            },
            (Comparison::Equal | Comparison::NotEqual, Reg::Cell(a), Reg::Cell(b)) => {
                Op::IfCellsEqual { a, b, when: comparison == Comparison::Equal }
            }
            _ => {
                let to = self.code.layout.word();
                self.emit(General::Compare { to, comparison, a, b });
                self.if_true(to, true)
            }
        }
    }

    fn is(&mut self, cell: ExprId, mut kind: ExprId, mut when: bool) -> Op {
        let program = self.program;
        let cell = self.value(cell).cell();
        if !program.is_layer(kind) {
            // A cell off the board is not even of the kind `not K`, so that is no `is not`.
            return match program[kind].ty.is_word() {
                true => Op::IfHolds { cell, word: self.value(kind).word(), when },
                false => Op::IfOfKind { cell, kind: self.kind(Some(kind)).into(), when },
            };
        }
        while let ExprKind::AllBut(inner) = program[kind].kind {
            kind = inner;
            when = !when;
        }
        let ExprKind::Layer(layer) = program[kind].kind else {
            unreachable!("no name holds a layer")
        };
        Op::IfOccupied { cell, layer: layer.0 as u32, when }
    }

    /// A kind that is no layer; any kind, if none is given.
    pub(super) fn kind(&mut self, id: Option<ExprId>) -> KindOperand {
        let Some(mut id) = id else { return KindOperand::of(Kind::ANY) };
        if let Some(kind) = self.optimised.constant(id) {
            return KindOperand::of(Kind::of(&kind));
        }
        let mut negated = false;
        while let (ExprKind::AllBut(inner), false) = (&self.program[id].kind, self.is_kept(id)) {
            id = *inner;
            negated = !negated;
        }
        match self.program[id].kind {
            ExprKind::Field(record, field)
                if matches!(self.program[record].ty, Type::Record(_)) && !self.is_kept(id) =>
            {
                KindOperand::Field { record: self.object(record), field, negated }
            }
            _ => KindOperand::Value { kind: self.value(id), negated },
        }
    }

    fn is_in(&mut self, item: ExprId, among: ExprId, when: bool) -> Op {
        let is_unboxed = self.program[item].ty.is_unboxed();
        let item = self.stable(item);
        if let Some(Value::List(range @ List::Range { len: 1.., .. })) =
            self.optimised.constant(among)
        {
            let [first, last] = [0, range.length() - 1].map(|end| self.word(range.nth_word(end)));
            return Op::IfWithin { word: item.word(), first, last, when };
        }
        let found = self.code.layout.word();
        let end = self.label();
        match self.program[among].kind {
            ExprKind::Layer(_) => {
                return Op::IfRemovedSince {
                    piece: item.word(),
                    moment: self.word(0),
                    when: !when,
                };
            }
            _ if self.program.is_board(among) => return Op::IfOnBoard { cell: item.cell(), when },
            ExprKind::Range(first, last) if !self.is_kept(among) => {
                let [first, last] = [first, last].map(|end| self.value(end).word());
                return Op::IfWithin { word: item.word(), first, last, when };
            }
            ExprKind::List(ref others) if is_unboxed && !self.is_kept(among) => {
                let others: Vec<_> = others.iter().map(|&other| self.value(other)).collect();
                self.set(found, 1);
                for other in others {
                    let equal = self.comparison(Comparison::Equal, item, other);
                    self.jump(equal, end);
                }
            }
            _ if let Some(map) =
                self.program.map_of_keys(among).filter(|_| !self.is_kept(among)) =>
            {
                return Op::IfIn { item, among: self.object(map), when };
            }
            _ if is_unboxed && self.is_produced(among) => {
                self.set(found, 1);
                self.each(among, &Consumer::stopping(), &mut |this, other, _| {
                    let equal = this.comparison(Comparison::Equal, item, other);
                    this.jump(equal, end);
                });
            }
            _ => return Op::IfIn { item, among: self.object(among), when },
        }
        self.set(found, 0);
        self.place(end);
        self.if_true(found, when)
    }
}
