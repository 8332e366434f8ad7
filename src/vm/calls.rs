//! Calls of the `def`s that are not inlined.
//!
//! Each `def` has its frame at a fixed place, so that its code can name top-level registers and
//! constants directly. A `def` can be running twice only if it calls itself; then the outer call's
//! objects, and the words that it still needs, wait on a stack. That stack is on the heap, so deep
//! recursion is safe in a browser too.

use super::Machine;
use super::code::{Call, Function, Row};
use super::registers::Word;
use crate::engine::Run;
use crate::ir::FunctionId;
use crate::runtime::explain;
use crate::runtime::limits::{CALL_DEPTH, stack_is_spent, with_stack};
use crate::runtime::value::Cell;

/// The instruction that ends a run of [`Machine::execute`].
pub const STOP: usize = 0;

#[derive(Clone, Copy)]
pub struct Activation<'a> {
    pub function: FunctionId,
    pub returns_to: usize,
    /// The calls inside one another so far, inlined ones too.
    depth: usize,
    live: &'a [Word],
}

impl<'a> Machine<'a> {
    fn function(&self, id: FunctionId) -> &'a Function {
        self.code.functions[id.0].as_ref().expect("what is called was lowered")
    }

    /// Gives the instruction to go on at.
    #[inline(always)]
    pub(super) fn call(&mut self, call: &'a Call, returns_to: usize) -> Run<usize> {
        let Row { words, objects } = &call.arguments;
        for &object in objects {
            self.handed.push(std::mem::take(&mut self.registers[object]));
        }
        let function = self.enter(call.function, returns_to, call.depth, &call.live)?;
        // The lowering has seen to it that no argument is in the register of another parameter.
        for (&parameter, &word) in function.parameters.words.iter().zip(words) {
            self.registers[parameter] = self.registers[word];
        }
        for &parameter in function.parameters.objects.iter().rev() {
            self.registers.set_object(parameter, self.handed.pop().expect("it was pushed"));
        }
        self.fuel -= 1;
        if self.fuel < 0 {
            self.refuel(returns_to - 1).inspect_err(|_| _ = self.leave(call.function))?;
        }
        Ok(function.entry as usize)
    }

    #[inline(always)]
    fn enter(
        &mut self,
        id: FunctionId,
        returns_to: usize,
        deeper: usize,
        live: &'a [Word],
    ) -> Run<&'a Function> {
        let depth = self.calls.last().map_or(0, |outer| outer.depth) + deeper;
        if depth > CALL_DEPTH {
            return Err(explain::too_deep(CALL_DEPTH));
        }
        let function = self.function(id);
        self.calls.reserve(1)?;
        self.waiting.save(live, &self.registers)?;
        if let Some(frame) = &function.frame {
            let pushed = self.waiting.push(frame, &mut self.registers, &mut self.scratches);
            pushed.inspect_err(|_| self.waiting.restore(live, &mut self.registers))?;
        }
        self.calls.push(Activation { function: id, returns_to, depth, live })?;
        Ok(function)
    }

    /// Gives the instruction to go on at.
    #[inline(always)]
    pub(super) fn leave(&mut self, id: FunctionId) -> usize {
        let call = self.calls.pop().expect("a `def` is running");
        if let Some(frame) = &self.function(id).frame {
            self.waiting.pop(frame, &mut self.registers, &mut self.scratches);
        }
        self.waiting.restore(call.live, &mut self.registers);
        call.returns_to
    }

    /// Calls a `def` from inside a built-in.
    pub(super) fn call_via(&mut self, id: FunctionId, from: Cell, to: Cell) -> Run<bool> {
        if stack_is_spent() {
            return Err(explain::too_deep(self.calls.len()));
        }
        let function = self.enter(id, STOP, 1, &[])?;
        for (&parameter, word) in
            function.parameters.words.iter().zip([from.row, from.col, to.row, to.col])
        {
            self.registers[parameter] = word;
        }
        let entry = function.entry as usize;
        if self.calls.len() > 1 {
            with_stack(|| self.execute(entry))?
        } else {
            self.execute(entry)?
        }
        Ok(self.registers[function.result.word()] != 0)
    }
}
