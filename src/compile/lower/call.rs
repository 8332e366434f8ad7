//! `def`s: inlined where they are called, or made once and called.

use super::{Lowering, Position};
use crate::ir::{ExprId, ExprKind, FunctionId, Statement, StatementKind};
use crate::runtime::value::Type;
use crate::vm::code::{Call, ContextKind, Function, Op, Row};
use crate::vm::live::Live;
use crate::vm::registers::Reg;

impl Lowering<'_> {
    /// The `E` of an inlined `def f(…) = E`.
    pub(super) fn inlined_expression(&self, function: FunctionId) -> Option<ExprId> {
        match self.program[function].body[..] {
            [Statement { kind: StatementKind::Return(value), .. }]
                if self.optimised.inlined[function.0] =>
            {
                value
            }
            _ => None,
        }
    }

    pub(super) fn call(&mut self, id: ExprId, function: FunctionId, arguments: &[ExprId], to: Reg) {
        if self.optimised.inlined[function.0] {
            return self.inside_call(id, function, arguments, |this| this.body(function, to));
        }
        self.want(function);
        let sweep = self.start_sweep(self.effects.holders_in_call(self.program, id));
        self.sweep(&sweep, None);
        // It comes before the arguments, which must stay where they are until the call takes them.
        let live = self.live_across(function);
        let given: Vec<_> = arguments.iter().map(|&argument| self.argument(argument)).collect();
        let end = self.label();
        if let Some(condition) = self.guard(function) {
            self.with_parameters(id, function, given.clone(), |this| {
                this.branch(condition, true, end)
            });
        }
        let depth = self.position.inlined + 1;
        let call = Call { function, arguments: Row::of(&given), depth, live };
        self.emit_for(id, Op::Call(call.into()));
        let result = self.code.results[function.0];
        let ty = &self.program[function].result;
        self.sweep(&sweep, ty.holds_pieces().then_some((result, ty)));
        self.place(end);
        match (to, result) {
            (Reg::Object(to), Reg::Object(from)) if to != from => {
                self.emit(Op::MoveObject { to, from })
            }
            (_, result) if self.program[function].result != Type::Nothing => {
                self.transfer(to, result)
            }
            _ => {}
        }
    }

    /// What a call of the present `def` from inside it must keep.
    pub(super) fn live_across(&mut self, callee: FunctionId) -> Option<Live> {
        (self.position.function == Some(callee)).then(|| self.code.layout.live.now())
    }

    /// A call moves objects out of their registers, and a `def` that calls itself writes over its
    /// parameters one by one. Such an argument needs a register of its own.
    fn argument(&mut self, id: ExprId) -> Reg {
        let ty = &self.program[id].ty;
        if !ty.is_unboxed() {
            let own = self.code.layout.of_type(ty);
            self.value_into(id, own);
            return own;
        }
        let value = self.value(id);
        if !self.defs.parameters.contains(&value.words()[0]) {
            return value;
        }
        let own = self.code.layout.of_type(ty);
        self.transfer(own, value);
        own
    }

    /// The `C` of a `def` that starts with `if C { return }`. Most calls of a recursive flood end there,
    /// so the caller tests it first.
    fn guard(&self, function: FunctionId) -> Option<ExprId> {
        let callee = &self.program[function];
        let StatementKind::If { arms, .. } = &callee.body.first()?.kind else { return None };
        let (condition, body) = arms.first()?;
        let is_simple = |id: ExprId| {
            self.program[id].ty.is_unboxed() && !self.program[id].kind.runs_statements()
                || matches!(self.program[id].kind, ExprKind::Slot(_))
                || self.constants.contains_key(&id)
        };
        let fits = matches!(body[..], [Statement { kind: StatementKind::Return(None), .. }])
            && callee.parameters.iter().all(|&slot| self.program[slot].ty.is_unboxed())
            && self.program.walk(*condition).all(is_simple);
        fits.then_some(*condition)
    }

    /// Makes code as if inside a call, with the parameters bound. The scope stays the caller's.
    pub(super) fn inside_call(
        &mut self,
        id: ExprId,
        function: FunctionId,
        arguments: &[ExprId],
        code: impl FnOnce(&mut Self),
    ) {
        let given = self.program[function].parameters.iter().zip(arguments);
        let homes =
            given.map(|(&parameter, &argument)| self.home_for(parameter, argument)).collect();
        self.with_parameters(id, function, homes, code);
    }

    fn with_parameters(
        &mut self,
        id: ExprId,
        function: FunctionId,
        homes: Vec<Reg>,
        code: impl FnOnce(&mut Self),
    ) {
        let callee = &self.program[function];
        // The same `def` may be open further out, giving elements to the code that calls it here.
        let outer_homes: Vec<_> = callee.locals.iter().map(|slot| self.homes[slot.0]).collect();
        callee
            .parameters
            .iter()
            .zip(homes)
            .for_each(|(&parameter, home)| self.bind(parameter, home));
        let outside = self.position.clone();
        self.enter_context(ContextKind::Inlined(function), self.program[id].span);
        self.position.function = Some(function);
        self.position.inlined += 1;
        self.position.varying = None;
        code(self);
        self.position = outside;
        for (&slot, home) in callee.locals.iter().zip(outer_homes) {
            match home {
                Some(home) => self.bind(slot, home),
                None => self.homes[slot.0] = None,
            }
        }
    }

    fn body(&mut self, function: FunctionId, to: Reg) {
        let end = self.label();
        let outer = self.open.returning.replace((self.exit(end), to));
        match &self.program[function].body[..] {
            // The last `return` need not jump.
            [
                statements @ ..,
                last @ Statement { kind: StatementKind::Return(Some(value)), .. },
            ] => self.scoped(|this| {
                statements.iter().for_each(|statement| this.statement(statement));
                this.position.statement = (last.span, Vec::new()).into();
                this.value_into(*value, to);
            }),
            body => self.block(body),
        }
        self.open.returning = outer;
        self.place(end);
    }

    /// Asks for a `def`'s own code.
    pub(super) fn want(&mut self, function: FunctionId) {
        if self.code.functions[function.0].is_none() {
            self.code.functions[function.0] = Some(Function::default());
            self.defs.wanted.push(function);
        }
    }

    pub(super) fn function(&mut self, id: FunctionId) {
        let function = &self.program[id];
        let entry = self.code.instructions.len() as u32;
        self.code.layout.live.truncate(0);
        self.position = Position {
            function: Some(id),
            statement: (function.span, Vec::new()).into(),
            in_recursion: self.effects.is_recursive(id),
            ..Position::default()
        };
        let result = self.code.results[id.0];
        // An inner call of the same `def` writes to it too.
        if self.position.in_recursion {
            self.mark_changing(result);
        }
        self.open.repeats = 1;
        let parameters = self.scoped(|this| {
            let parameters: Vec<_> =
                function.parameters.iter().map(|&parameter| this.bind_new(parameter)).collect();
            let parameters = Row::of(&parameters);
            this.defs.parameters.clone_from(&parameters.words);
            this.body(id, result);
            parameters
        });
        self.emit(Op::Return);
        self.code.functions[id.0] = Some(Function { entry, parameters });
    }
}
