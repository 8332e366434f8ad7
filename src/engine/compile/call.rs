//! `def`s and calls of them.

use super::{Compiler, Context};
use crate::diagnostic::{Diagnostic, Fault, codes::run};
use crate::engine::code::{AnyCode, Block, Code, Form, Run};
use crate::engine::machine::Machine;
use crate::engine::slots::Names;
use crate::ir::{ExprId, FunctionId, SlotId, Statement, StatementKind};
use crate::limits::{CALL_DEPTH, with_stack};
use crate::value::Value;

pub struct Function {
    parameters: Vec<SlotId>,
    locals: Names,
    body: Body,
}

enum Body {
    Value(AnyCode),
    Block(Block),
}

#[cold]
fn too_deep() -> Fault {
    Diagnostic::unplaced(
        run::CALL_LIMIT,
        format!("calls are nested more than the limit of {CALL_DEPTH} deep"),
    )
    .help("check that the `def` has a case that does not call itself, or use a loop or `reach`")
    .into()
}

impl Function {
    /// Runs the body, with the parameters already set.
    #[inline(always)]
    fn enter(&self, m: &mut Machine) -> Run<Value> {
        m.clock.spend(1)?;
        m.call_depth += 1;
        let result = match m.call_depth {
            // The stack that a run starts with has room for a few levels.
            ..=2 => self.run_body(m),
            depth if depth > CALL_DEPTH => Err(too_deep()),
            _ => self.run_deep(m),
        };
        m.call_depth -= 1;
        result
    }

    #[inline(never)]
    fn run_deep(&self, m: &mut Machine) -> Run<Value> {
        with_stack(|| self.run_body(m))
    }

    #[inline(always)]
    fn run_body(&self, m: &mut Machine) -> Run<Value> {
        match &self.body {
            Body::Value(value) => value.get(m),
            Body::Block(block) => block.run(m).map(|_| std::mem::take(&mut m.returned)),
        }
    }

    /// A call that is safe while the `def` is already running. `failed` sees the callee's names.
    pub fn call_with(
        &self,
        m: &mut Machine,
        arguments: impl IntoIterator<Item = Value>,
        failed: impl FnOnce(&mut Machine, Fault) -> Fault,
    ) -> Run<Value> {
        let mut saved = m.borrow_rows();
        self.locals.save(&m.slots, &mut saved)?;
        for (parameter, argument) in self.parameters.iter().zip(arguments) {
            m.slots.set(parameter.0, argument);
        }
        let result = self.enter(m).map_err(|fault| failed(m, fault));
        self.locals.load(&mut m.slots, &saved, 0);
        m.return_rows(saved);
        result
    }
}

impl Compiler<'_> {
    pub(super) fn function(&self, id: FunctionId) -> Function {
        let function = &self.program[id];
        let context = Context { function: Some(id), ..Context::default() };
        let body = self.within(context, || match function.body[..] {
            [Statement { kind: StatementKind::Return(Some(value)), .. }] => {
                Body::Value(self.any(value))
            }
            _ => Body::Block(self.block(&function.body)),
        });
        let locals = Names::new(self.program, function.locals.iter().copied());
        Function { parameters: function.parameters.clone(), locals, body }
    }

    pub(super) fn call<T: Form>(
        &self,
        id: ExprId,
        callee: FunctionId,
        arguments: &[ExprId],
    ) -> Code<T> {
        // Arguments go straight to the parameters, unless those are in use or may yet be.
        let direct = self.context.get().function != Some(callee)
            && !arguments.iter().skip(1).any(|&argument| self.program.calls_a_def(argument));
        let arguments: Vec<_> = arguments.iter().map(|&argument| self.any(argument)).collect();
        let failed = move |m: &mut Machine, fault: Fault| {
            let (span, function) = (m.program[id].span, &m.program[callee]);
            if fault.is_unplaced() {
                return fault.or_at(span);
            }
            m.within(
                span,
                format!("in this call of `{}`", function.name),
                &function.parameters,
                fault,
            )
        };
        let call = if direct {
            Code::new(move |m| {
                let function = &m.functions[callee.0];
                for (argument, parameter) in arguments.iter().zip(&function.parameters) {
                    argument.store(m, parameter.0)?;
                }
                function.enter(m).map(T::from_value).map_err(|fault| failed(m, fault))
            })
        } else {
            Code::new(move |m| {
                let values =
                    arguments.iter().map(|argument| argument.get(m)).collect::<Run<Vec<_>>>()?;
                m.functions[callee.0].call_with(m, values, failed).map(T::from_value)
            })
        };
        if !(self.observed && self.context.get().in_query) {
            return call;
        }
        Code::new(move |m| {
            m.muted += 1;
            call.get(m).inspect(|_| m.muted -= 1)
        })
    }
}
