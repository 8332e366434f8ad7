//! Takes a fault out through the loops and calls that it arose in, as the plain evaluator does.

use super::Machine;
use super::calls::STOP;
use super::code::{Blame, Context, ContextKind};
use super::registers::Reg;
use crate::diagnostic::Fault;
use crate::engine::Run;
use crate::ir::SlotId;
use crate::runtime::explain::Explainer;
use crate::runtime::meter;
use crate::runtime::value::Value;

impl<'a> Machine<'a> {
    /// What an instruction is in, the innermost first.
    pub(super) fn contexts_of(&self, at: usize) -> impl Iterator<Item = &'a Context> + use<'a> {
        let contexts = &self.code.contexts;
        let context = |number: Option<u32>| number.map(|number| &contexts[number as usize]);
        std::iter::successors(context(self.code.sites[at].context), move |inner| {
            context(inner.outer)
        })
    }

    /// What a register holds, unless its object has been moved out.
    pub(super) fn held_in(&self, home: Reg) -> Option<Value> {
        let value = self.registers.get(home);
        (!matches!((home, &value), (Reg::Object(_), Value::Word(_)))).then_some(value)
    }

    fn explain(&self, bindings: u32, add: impl FnOnce(Explainer) -> Fault) -> Fault {
        let bindings = &self.code.bindings[..bindings as usize];
        let value_of =
            |slot: SlotId| self.held_in(bindings.iter().rfind(|(name, _)| *name == slot)?.1);
        add(Explainer { program: self.program, pieces: &self.pieces, value_of: &value_of })
    }

    /// Leaves all but `outer_calls` of the calls, unless a trial catches the fault first. Then it
    /// gives the instruction to go on at.
    #[cold]
    pub(super) fn unwind(
        &mut self,
        mut fault: Fault,
        mut at: usize,
        outer_calls: usize,
    ) -> Run<usize> {
        for context in self.contexts_of(at) {
            if let ContextKind::Trial { handler } = context.kind
                && meter::check_time().is_ok()
            {
                return Ok(handler as usize);
            }
        }
        let site = &self.code.sites[at];
        fault = self.explain(site.bindings, |explainer| match &site.blame {
            Blame::Expr(id) => explainer.raised_at(self.program[*id].span, &[*id], fault),
            Blame::Statement(statement) => explainer.raised_at(statement.0, &statement.1, fault),
            Blame::Context => fault,
        });
        loop {
            for context in self.contexts_of(at) {
                fault = self.explain(context.bindings, |explainer| {
                    self.leaving(context, &explainer, fault)
                });
            }
            let Some(&call) = self.calls.last().filter(|_| self.calls.len() >= outer_calls.max(1))
            else {
                return Err(fault);
            };
            if call.returns_to == STOP {
                self.leave();
                return Err(fault);
            }
            let Blame::Expr(site) = self.code.sites[call.returns_to - 1].blame else {
                unreachable!("a call is an expression")
            };
            let span = self.program[site].span;
            let bindings = self.code.sites[at].bindings;
            fault =
                self.explain(bindings, |explainer| explainer.in_call(span, call.function, fault));
            at = self.leave() - 1;
        }
    }

    fn leaving(&self, context: &Context, explainer: &Explainer, fault: Fault) -> Fault {
        match &context.kind {
            ContextKind::Loop { counter, names } => {
                explainer.in_pass(context.span, self.registers[counter.done()] as u64, names, fault)
            }
            ContextKind::Search { search, names } => {
                let states =
                    self.scratches[*search].search.as_ref().map_or(0, |search| search.len());
                explainer.in_search(context.span, states, names, fault)
            }
            ContextKind::Inlined(function) => explainer.in_call(context.span, *function, fault),
            ContextKind::Trial { .. } => fault,
        }
    }
}
