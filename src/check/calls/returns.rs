//! What a `def` gives, and its calls of itself, which depend on that.

use super::{Invocation, Position};
use crate::check::checker::Checker;
use crate::check::statement::{Body, Flow};
use crate::check::types::Ty;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind, FunctionId, StatementKind};
use crate::source::Span;
use crate::syntax::tree::{self, DefBody, Name};

/// What the `def` being checked has done so far.
#[derive(Default)]
pub struct Returns {
    /// The first value that it gives.
    value: Option<Span>,
    /// The first `return` with none.
    bare: Option<Span>,
    /// Whether a condition, a query or a loop has begun, so that what follows may never be reached.
    pub may_stop: bool,
    /// They are checked at the end, when it is known whether it is an action.
    self_calls: Vec<Invocation>,
}

impl Checker<'_> {
    fn result(&self) -> Ty {
        self.within().map_or(Ty::ERROR, |within| within.result)
    }

    /// A `return` statement.
    pub fn leave(&mut self, value: Option<&tree::Expr>, span: Span, body: &mut Body) -> Flow {
        match value {
            _ if self.returns_to_judge() => return self.give_result(value, span, body),
            Some(value) if self.frame.within.is_none() => {
                let id = self.expr_at(value, Position::Result);
                let message = "at the top level, `return` takes no value";
                let fault = Diagnostic::error(codes::BAD_RETURN, value.span, message);
                let help = match self.in_generator {
                    true => "assign the input's fields; a bare `return` leaves `generate`",
                    false => {
                        "to show it, write `print($x)` above a bare `return`; if the solution is a function, declare `call solution(…)` below `input`"
                    }
                };
                self.refuse(id, fault, help);
                return Flow::Leaves;
            }
            Some(value) if self.give(value, span, body) == Flow::Leaves => return Flow::Leaves,
            _ => {}
        }
        self.frame.returns.bare.get_or_insert(span);
        body.add(StatementKind::Return(None), span);
        Flow::Leaves
    }

    /// Returns a value, or, for an action that gives none, only calls it.
    pub fn give(&mut self, value: &tree::Expr, span: Span, body: &mut Body) -> Flow {
        let id = self.expr_at(value, Position::Result);
        if self.ty(id) == Ty::NOTHING {
            body.add(StatementKind::Do(id), span);
            return Flow::GoesOn;
        }
        if !self.fits(id, self.result()) {
            let name = self.current_def().map_or("", |def| &def.name.text);
            let mut fault = self.mismatch(id, self.result(), &format!("the result of `{name}`"));
            fault.help = self.respelling(id, self.types.resolve(self.result()));
            let label = format!("this makes it {}", self.types.describe(self.result()));
            self.report_typed(self.with_origin(fault, self.result(), &label));
        }
        self.frame.returns.value.get_or_insert(value.span);
        self.frame.returns.may_stop = true;
        body.add(StatementKind::Return(Some(id)), span);
        Flow::Leaves
    }

    /// A `then` branch. If it does not fit the result, the `return` round it says so.
    pub fn note_base_case(&mut self, then: ExprId, is_result: bool) {
        if is_result && self.frame.within.is_some() {
            self.fits(then, self.result());
        }
    }

    pub fn call_self(&mut self, id: FunctionId, call: Invocation, given: Vec<ExprId>) -> ExprId {
        let Invocation { ref name, position, span } = call;
        let types = self.defs.instances[id.0].argument_types.clone();
        for (&argument, wanted) in given.iter().zip(types) {
            if !self.fits(argument, wanted) {
                let message =
                    format!("`{}` must call itself with the same argument types", name.text);
                let label =
                    format!("{}, not {}", self.describe(argument), self.types.describe(wanted));
                let fault = Diagnostic::error(codes::BAD_RECURSION, self.span(argument), message);
                self.report_typed(fault.label(label));
            }
        }
        let returns = &self.frame.returns;
        if position == Position::Result && returns.bare.is_some() && returns.value.is_none() {
            return self.push(ExprKind::Call(id, given), Ty::NOTHING, span);
        }
        if !position.needs_action() && !returns.may_stop {
            if !self.frame.has_invalid {
                self.report(no_base_case(name, span));
            }
            return self.abandon_call(span);
        }
        if position != Position::Statement {
            self.frame.returns.self_calls.push(call);
        }
        self.push(ExprKind::Call(id, given), self.result(), span)
    }

    /// `via:` that names the `def` in which it stands.
    pub fn step_by_self(&mut self, id: FunctionId, name: &Name) {
        let &Name { ref text, span } = name;
        let given = &self.defs.instances[id.0].argument_types;
        let fits = given.iter().all(|&ty| self.types.unify(ty, Ty::CELL, span))
            && self.types.unify(self.result(), Ty::TRUTH, span);
        if !fits {
            let message =
                format!("to serve as `via:`, `{text}` must take two cells and give a truth value");
            self.report_typed(Diagnostic::error(codes::BAD_VIA, span, message));
        }
        let call = Invocation { name: name.clone(), position: Position::Inside, span };
        self.frame.returns.self_calls.push(call);
    }

    /// The type of what the `def` gives, now that all of it has been read.
    pub fn settle_result(&mut self, def: &tree::Def, flow: Flow) -> Ty {
        let Returns { value, bare, self_calls, .. } = std::mem::take(&mut self.frame.returns);
        let unsure = self.frame.has_invalid || flow == Flow::Unknown;
        for call in self_calls {
            if !call.position.needs_action() && value.is_none() && !unsure {
                self.refuse_no_value(&call);
                continue;
            }
            self.check_at_end(move |checker| {
                let effects = checker.own_effects().copied().unwrap_or_default();
                if let Some(fault) = checker.misplaced(&call, effects) {
                    checker.report(fault);
                }
            });
        }
        let Some(value) = value else {
            let ty = if unsure { Ty::ERROR } else { Ty::NOTHING };
            self.types.unify(self.result(), ty, def.name.span);
            return ty;
        };
        let (span, label) = match (bare, &def.body) {
            (Some(bare), _) => (bare, "this gives none"),
            (None, DefBody::Block(block)) if flow == Flow::GoesOn => {
                let last = self.source.clamp(Span::new(block.span.end - 1, block.span.end));
                (last, "it can get here without a `return`")
            }
            _ => return self.result(),
        };
        let message = format!("`{}` must give a value on every path, or on none", def.name.text);
        let fault = Diagnostic::error(codes::BAD_RETURN, span, message).label(label);
        let fault = fault.related(value, "it gives a value here");
        self.report(fault.help("end that path with `return` and a value"));
        self.result()
    }
}

fn no_base_case(name: &Name, span: Span) -> Diagnostic {
    let message = format!("`{}` always needs its own value, so it can never end", name.text);
    Diagnostic::error(codes::BAD_RECURSION, span, message)
        .help("give it a case that does not call it, and test for that first: `if … then … else …`")
}
