//! Reads the input. Its sizes and ranges are expressions, which the plain evaluator works out.

use super::Machine;
use super::registers::Reg;
use crate::engine::Run;
use crate::eval::Evaluator;
use crate::ir::BOARD;
use crate::runtime::value::Value;

impl Machine<'_> {
    pub(super) fn read_input(&mut self, at: usize) -> Run<()> {
        let program = self.program;
        let bindings = &self.code.bindings[..self.code.sites[at].bindings as usize];
        let mut evaluator = Evaluator::detached(program, self.effects, self.laws.clone());
        for &(slot, home) in bindings {
            // The checked program does not have the names that a pass has made.
            if let Some(name) = evaluator.names.get_mut(slot.0) {
                *name = self.held_in(home).unwrap_or_default();
            }
        }
        evaluator.names[BOARD.0] = Value::Grid(self.board.grid()?.clone());
        evaluator.pieces = std::mem::take(&mut self.pieces);
        let input = self.host.input.take().expect("`input` is declared once, outside loops");
        let read = input.fill(program, &mut evaluator);
        self.pieces = evaluator.pieces;

        // The fields were bound last. After a fault, the later ones have no value.
        let fields = program.fields().iter().filter(|field| field.slot != BOARD).count();
        for &(slot, home) in bindings.iter().rev().take(fields) {
            let value = std::mem::take(&mut evaluator.names[slot.0]);
            if !matches!((home, &value), (Reg::Cell(_), Value::Word(_))) {
                self.registers.set(home, value);
            }
        }
        self.board.replace(evaluator.names[BOARD.0].grid().clone());
        read
    }
}
