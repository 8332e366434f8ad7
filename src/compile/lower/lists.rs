//! Lists that are built an element at a time, in a register that keeps its store from one to the next.

use super::Lowering;
use super::source::{Body, Consumer};
use crate::ir::{ExprId, ExprKind};
use crate::runtime::builtins::Builtin;
use crate::runtime::value::Type;
use crate::vm::code::Op;
use crate::vm::registers::{Object, Word};

impl<'p> Lowering<'p> {
    /// Whether it is a list of words, cells or pieces whose elements can be pushed as they are worked out.
    pub(super) fn is_pushed(&self, list: ExprId) -> bool {
        let is_unboxed = self.program[list].ty.element().is_some_and(Type::is_unboxed);
        match self.program[list].kind {
            _ if self.is_kept(list) || !is_unboxed => false,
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
