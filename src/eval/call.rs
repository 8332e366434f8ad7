//! Calls of `def`s and of built-ins.

use super::{Evaluator, Flow};
use crate::engine::Run;
use crate::ir::{Comprehension, ExprId, ExprKind, FunctionId};
use crate::runtime::builtins::{Builtin, Call, Effect};
use crate::runtime::explain;
use crate::runtime::limits::{CALL_DEPTH, stack_is_spent};
use crate::runtime::meter;
use crate::runtime::observe::{Event, Fact};
use crate::runtime::value::{Buffer, List, Type, Value};
use crate::source::Span;

impl Evaluator<'_> {
    /// `site` is the place of the call, unless a built-in makes it for its `via:`.
    pub(super) fn call(
        &mut self,
        id: FunctionId,
        arguments: Vec<Value>,
        site: Option<Span>,
    ) -> Run<Value> {
        if self.call_depth == CALL_DEPTH || stack_is_spent() {
            return Err(explain::too_deep(self.call_depth).or_at(site.unwrap_or_default()));
        }
        let function = &self.program[id];
        meter::spend(1 + function.locals.len() / 4)?;
        // The call gets a frame of its own. That of an outer call of the same `def` waits here.
        let outer = function.locals.iter().map(|slot| std::mem::take(&mut self.names[slot.0]));
        let mut outer = Buffer::collect(outer)?;
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            self.names[parameter.0] = argument;
        }
        let outer_loops = std::mem::take(&mut self.loop_depth);
        self.call_depth += 1;
        let result = self.block(&function.body).map_err(|fault| match site {
            Some(site) => self.explain(|explainer| explainer.in_call(site, id, fault)),
            None => fault,
        });
        self.call_depth -= 1;
        self.loop_depth = outer_loops;
        // After a fault the names stay, for whoever looks into it, unless an outer call needs its own.
        if result.is_ok() || self.effects.is_recursive(id) && self.call_depth > 0 {
            for (slot, value) in function.locals.iter().zip(outer.iter_mut()) {
                std::mem::swap(&mut self.names[slot.0], value);
            }
        }
        Ok(if let Flow::Return(value) = result? { value } else { Value::default() })
    }

    pub(super) fn builtin(
        &mut self,
        id: ExprId,
        builtin: Builtin,
        given: &[Option<ExprId>],
        via: Option<FunctionId>,
    ) -> Run<Value> {
        let work_out = |this: &mut Self| -> Run<Vec<_>> {
            let argument = |(position, given): (usize, &Option<ExprId>)| match *given {
                Some(first) if position == 0 => this.first_argument(id, builtin, first).map(Some),
                other => other.map(|other| this.value(other)).transpose(),
            };
            given.iter().enumerate().map(argument).collect()
        };
        let arguments = &match builtin {
            Builtin::Require => self.unobserved(work_out)?,
            Builtin::Print => self.show_answer(work_out)?,
            _ => work_out(self)?,
        };
        self.note(Fact::Call(id, builtin, arguments));
        let (types, via) = (&self.program.types_of(given), via.map(|via| via.0));
        let run = |world: &mut Self, builtin| Call { arguments, types, via, world }.run(builtin);
        let result = run(self, builtin)?;
        self.show_flood(id, builtin, |this| run(this, Builtin::Distances))?;
        let effect = builtin.signature().effect;
        if effect.is_action() && effect != Effect::Requires {
            self.emit(self.program[id].span, Event::Verb(builtin, arguments))?;
        }
        self.show_result(id, result)
    }

    fn first_argument(&mut self, call: ExprId, builtin: Builtin, argument: ExprId) -> Run<Value> {
        match &self.program[argument].kind {
            ExprKind::Comprehension(list) if self.shows_winner(builtin, list) => {
                self.show_winner(call, builtin, list).map(Value::List)
            }
            ExprKind::Comprehension(list) if list.may_stop_for(builtin) => {
                self.until_settled(builtin, list).map(Value::List)
            }
            _ => self.value(argument),
        }
    }

    /// For `any`, `all` or `first` of a query: the first element that settles it, as a list of one or none.
    pub(super) fn until_settled(&mut self, builtin: Builtin, list: &Comprehension) -> Run<List> {
        let of_truths = self.program[list.element].ty == Type::Truth;
        let mut settling = None;
        let mut visit = |this: &mut Self| {
            let element = this.value(list.element)?;
            let settles = match builtin {
                Builtin::All => element.word() == 0,
                Builtin::Any if of_truths => element.word() != 0,
                _ => true,
            };
            settling = settles.then_some(element);
            Ok(!settles)
        };
        // The one element that is kept ends the query.
        self.muted(|this| this.combine(&list.query.clauses, false, &mut visit))?;
        List::collect(settling)
    }
}
