//! Lends the run to the plain evaluator, for those who ask for the value of any expression: the
//! reader of the input, and whoever looks into a fault.

use super::Machine;
use crate::engine::Run;
use crate::eval::Evaluator;
use crate::ir::BOARD;
use crate::runtime::input::Supply;
use crate::runtime::value::Value;

impl Machine<'_> {
    /// The evaluator has the names that are in sight at an instruction. They are given back with it.
    pub(super) fn on_evaluator<T>(
        &mut self,
        at: usize,
        job: impl FnOnce(&mut Evaluator, Option<&mut dyn Supply>) -> T,
    ) -> Run<(T, Vec<Value>)> {
        let mut evaluator = Evaluator::detached(self.program, self.effects, self.laws.clone());
        for &(slot, home) in &self.code.bindings[..self.code.sites[at].bindings as usize] {
            // The checked program does not have the names that a pass has made.
            if let Some(name) = evaluator.names.get_mut(slot.0) {
                *name = self.held_in(home).unwrap_or_default();
            }
        }
        evaluator.names[BOARD.0] = Value::Grid(self.board.grid()?.clone());
        evaluator.pieces = std::mem::take(&mut self.pieces);
        let result = job(&mut evaluator, self.host.input.take().map(|input| input as _));
        self.pieces = evaluator.pieces;
        Ok((result, evaluator.names))
    }

    pub(super) fn read_input(&mut self, at: usize) -> Run<()> {
        let program = self.program;
        let (read, mut names) = self.on_evaluator(at, |evaluator, input| {
            input.expect("`input` is declared once, outside loops").fill(program, evaluator)
        })?;
        let fields = program.input().map_or(&[][..], |input| &input.fields);
        let bindings = &self.code.bindings[..self.code.sites[at].bindings as usize];
        // They were bound last. After a fault, the later ones have no value.
        for &(slot, home) in
            bindings.iter().rev().take(fields.iter().filter(|field| field.slot != BOARD).count())
        {
            let value = std::mem::take(&mut names[slot.0]);
            if !matches!((home, &value), (super::registers::Reg::Cell(_), Value::Word(_))) {
                self.registers.set(home, value);
            }
        }
        self.board.replace(std::mem::take(&mut names[BOARD.0]).grid().clone());
        read
    }
}
