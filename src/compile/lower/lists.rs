//! Lists that are built an element at a time, in a register that keeps its store from one to the next.

use super::Lowering;
use super::source::{Body, Consumer, Pass};
use crate::ir::{ClauseKind, Comprehension, ExprId, ExprKind};
use crate::runtime::builtins::Builtin;
use crate::runtime::limits::with_stack;
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::Type;
use crate::vm::code::{General, Op};
use crate::vm::registers::{Object, Reg, Word};

impl<'p> Lowering<'p> {
    /// Whether it is a list of words, cells or pieces whose elements can be pushed as they are worked out.
    pub(super) fn is_pushed(&self, list: ExprId) -> bool {
        let of_scalars = self.program[list].ty.element().is_some_and(Type::is_unboxed);
        match self.program[list].kind {
            _ if self.is_kept(list) || !of_scalars => false,
            ExprKind::List(_) | ExprKind::Comprehension(_) => true,
            ExprKind::Builtin {
                builtin:
                    Builtin::Ray | Builtin::Neighbours | Builtin::Area | Builtin::Row | Builtin::Col,
                ..
            } => self.can_walk(list),
            _ => self.program.kind_of_cells(list).is_some(),
        }
    }

    fn push_ray(&mut self, ray: ExprId, most: Option<Word>, list: Object) {
        let (cell, counter) = (self.code.layout.words(), self.code.layout.words());
        self.start_ray(ray, cell, counter, most);
        self.emit_for(ray, Op::PushRay { list, cell, counter });
    }

    /// Builds a query, a `take` of one, or a list that [`Self::is_pushed`].
    pub(super) fn collect(&mut self, list: ExprId, to: Object) {
        self.emit(Op::EmptyList(to));
        self.push_all(list, to);
    }

    /// The `part` of `[x for …, x in part]`, which only joins lists end to end.
    fn joined(&self, list: &Comprehension) -> Option<ExprId> {
        let [.., _, last] = list.query.clauses[..] else { return None };
        let only_joins = list.query.keys.is_empty()
            && self.program.slot_of(list.element).map(ClauseKind::Source) == Some(last.kind);
        only_joins.then_some(last.value)
    }

    pub(super) fn append(&mut self, list: ExprId, to: Object) {
        match self.program[list].kind {
            _ if self.is_pushed(list) => with_stack(|| self.push_all(list, to)),
            ExprKind::Call(function, ref arguments)
                if let Some(body) =
                    self.inlined_expression(function).filter(|_| !self.is_kept(list)) =>
            {
                self.inside_call(list, function, arguments, |this| this.append(body, to));
            }
            _ if self.is_produced(list) => {
                let push: Body = &mut |this, item, _| this.emit_for(list, Op::push(to, item));
                self.each(list, &Consumer::default(), push);
            }
            _ => {
                let (to, operand) = (Reg::Object(to), self.value(list));
                self.emit_for(list, General::Combine { to, operator: Arithmetic::Add, operand });
            }
        }
    }

    pub(super) fn push_all(&mut self, list: ExprId, to: Object) {
        let push: Body<'_, 'p> = &mut |this, item, _| this.emit_for(list, Op::push(to, item));
        let consumer = Consumer::default();
        match &self.program[list].kind {
            ExprKind::List(items) => {
                for &item in items {
                    let item = self.value(item);
                    self.emit_for(list, Op::push(to, item));
                }
            }
            ExprKind::Comprehension(inner) if let Some(part) = self.joined(inner) => {
                let (end, clauses) = (self.label(), &inner.query.clauses);
                let (outer, pass) =
                    (&clauses[..clauses.len() - 1], Pass { next: end, counter: None });
                self.clauses(outer, pass, true, &consumer, &mut |this, _| {
                    this.scoped(|this| this.append(part, to));
                });
                self.place(end);
            }
            ExprKind::Builtin { builtin: Builtin::Ray, .. } => self.push_ray(list, None, to),
            ExprKind::Builtin {
                builtin: Builtin::Cells | Builtin::Area | Builtin::Row | Builtin::Col,
                ..
            } => {
                let (cell, counter) = (self.code.layout.words(), self.code.layout.words());
                let push = match self.start_walk(list, cell, counter, false) {
                    Op::NextScanned { scan, .. } => Op::PushScanned { list: to, scan },
                    _ => Op::PushArea { list: to, cell, counter },
                };
                self.emit_for(list, push);
            }
            ExprKind::Comprehension(inner) => self.each_element(inner, None, &consumer, push),
            ExprKind::Builtin { builtin: Builtin::Take, .. } => {
                let (inner, count) = self.taken_from(list).expect("no other is collected");
                if self.is_ray(inner) {
                    let most = self.not_negative(list, count, "count");
                    return self.push_ray(inner, Some(most), to);
                }
                self.each_taken(list, inner, count, &consumer, push);
            }
            _ => self.walk(list, &consumer, push),
        }
    }
}
