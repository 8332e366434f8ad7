//! A loop over a few words or cells, such as `orthogonal` or `[here, here + way]`, is written out a pass
//! at a time. It then needs no list, and no instruction to go round.

use super::Lowering;
use super::source::{Body, Consumer, Pass};
use crate::ir::{ExprId, ExprKind};
use crate::runtime::value::Type;
use crate::vm::registers::Reg;

const MOST_PASSES: usize = 8;
/// In expressions and statements, for all passes together.
const LARGEST: usize = 200;
/// These bound the code in any case, as a consumer's size does not count all that is made for it.
const MOST_COPIES: usize = 32;
const MOST_INSTRUCTIONS: usize = 1 << 14;

impl<'p> Lowering<'p> {
    /// Works out the elements of a list whose loop is worth unrolling, each into a register.
    pub(super) fn few_elements(&mut self, list: ExprId, consumer: &Consumer) -> Option<Vec<Reg>> {
        let program = self.program;
        let constant = self.optimised.constant(list);
        let items = match &program[list].kind {
            ExprKind::List(items) if !self.is_kept(list) => &items[..],
            _ => &[],
        };
        let passes = constant.as_ref().map_or(items.len(), |it| it.list().len());
        let pays = program[list].ty.element().is_some_and(Type::is_scalar)
            && (1..=MOST_PASSES).contains(&passes)
            && consumer.effects.size <= LARGEST / passes
            && self.open.unrolled.iter().product::<usize>() * passes <= MOST_COPIES
            && self.code.instructions.len() < MOST_INSTRUCTIONS;
        pays.then(|| match constant {
            Some(list) => list.list().iter().map(|item| self.code.layout.holding(item)).collect(),
            None => items.iter().map(|&item| self.stable(item)).collect(),
        })
    }

    pub(super) fn unroll(&mut self, elements: &[Reg], body: Body<'_, 'p>) {
        self.open.repeats += 1;
        self.open.unrolled.push(elements.len());
        for (&element, pass) in elements.iter().zip(1..) {
            // A message may say which pass it was, so each has a counter that never changes.
            let counter = self.code.layout.words_holding([pass, elements.len() as i64, 0, 0]);
            let next = self.label();
            self.with_own_registers(|this| {
                body(this, element, Pass { next, counter: Some(counter) })
            });
            self.place(next);
        }
        self.open.unrolled.pop();
        self.open.repeats -= 1;
    }
}
