//! Calls of the `def`s that are not inlined.
//!
//! Each `def` has its registers at a fixed place, so that its code can name top-level ones and
//! constants directly. A `def` can be running twice only if it calls itself; then the registers that
//! the outer call still needs wait on a stack. That stack is on the heap, so deep recursion is safe
//! in a browser too.

use super::Machine;
use super::code::{Call, Function};
use super::live::Live;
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
    live: Option<&'a Live>,
}

impl<'a> Machine<'a> {
    fn function(&self, id: FunctionId) -> &'a Function {
        self.code.functions[id.0].as_ref().expect("what is called was lowered")
    }

    /// Starts a call. Its instruction then goes round to the `def`, and must not run out of fuel on the way.
    #[inline(always)]
    pub(super) fn call(&mut self, call: &'a Call, at: usize) -> Run<()> {
        if self.fuel <= 0 {
            self.refuel(at)?;
        }
        let parameters =
            &self.enter(call.function, at + 1, call.depth, call.live.as_ref())?.parameters;
        for (&parameter, &object) in parameters.objects.iter().zip(&call.arguments.objects) {
            self.registers.swap(parameter, object);
        }
        // The lowering has seen to it that no argument is in the register of another parameter.
        for (&parameter, &word) in parameters.words.iter().zip(&call.arguments.words) {
            self.registers[parameter] = self.registers[word];
        }
        Ok(())
    }

    #[inline(always)]
    fn enter(
        &mut self,
        id: FunctionId,
        returns_to: usize,
        deeper: usize,
        live: Option<&'a Live>,
    ) -> Run<&'a Function> {
        let depth = self.calls.last().map_or(0, |outer| outer.depth) + deeper;
        if depth > CALL_DEPTH {
            return Err(explain::too_deep(CALL_DEPTH));
        }
        self.calls.push(Activation { function: id, returns_to, depth, live })?;
        if let Some(live) = live {
            self.waiting.save(live, &mut self.registers, &mut self.scratches);
        }
        Ok(self.function(id))
    }

    /// Gives the instruction to go on at.
    #[inline(always)]
    pub(super) fn leave(&mut self) -> usize {
        let call = self.calls.pop().expect("a `def` is running");
        if let Some(live) = call.live {
            self.waiting.restore(live, &mut self.registers, &mut self.scratches);
        }
        call.returns_to
    }

    /// Calls a `def` from inside a built-in.
    pub(super) fn call_via(&mut self, id: FunctionId, from: Cell, to: Cell) -> Run<bool> {
        if stack_is_spent() {
            return Err(explain::too_deep(self.calls.len()));
        }
        let function = self.enter(id, STOP, 1, None)?;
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
        Ok(self.registers[self.code.results[id.0].word()] != 0)
    }
}
