//! Calls, and where an action may be called.

mod accept;
mod arguments;
mod builtin;
mod def;
mod returns;
mod via;

pub use arguments::{given_twice, may_take};
pub use def::{Defs, Frame};

use super::checker::Checker;
use super::expr::unbracketed;
use super::types::Ty;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind};
use crate::runtime::builtins::{Builtin, Effect, Passing};
use crate::runtime::operator::Comparison;
use crate::source::Span;
use crate::syntax::tree::{self, ExprKind as Tree, Name, Operator};

/// Where an expression stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Inside,
    /// The whole value of a `let` or an assignment.
    Whole,
    /// The whole value of a `return` or a `def`.
    Result,
    /// A branch of an `if` that is such a result.
    ResultBranch,
    Statement,
    /// After `after`.
    Ahead,
}

impl Position {
    pub fn needs_action(self) -> bool {
        matches!(self, Self::Statement | Self::Ahead)
    }
}

/// What a call does besides giving a value, each with a place that shows it.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub acts: Option<Span>,
    pub prints: Option<Span>,
    /// A fault hides whether it is an action.
    pub unknown: bool,
}

/// A call, apart from its arguments.
#[derive(Clone)]
pub struct Invocation {
    pub name: Name,
    pub position: Position,
    pub span: Span,
}

impl Checker<'_> {
    pub fn call(&mut self, call: &tree::Call, position: Position, span: Span) -> ExprId {
        let name = &call.name;
        if self.calls_search(call, "path") {
            return self.path(call, span);
        }
        if self.calls_search(call, "go") {
            self.abandon_arguments(&call.arguments);
            return self.refuse_go_as_value(span);
        }
        let invocation = Invocation { name: name.clone(), position, span };
        if let Some(def) = self.find_def(&name.text) {
            return self.call_def(def, invocation, &call.arguments);
        }
        // A `def` that could not be read may have taken the name from a built-in.
        let may_be_hidden = self.defs.has_unread && self.unknowns.is_excused(&name.text);
        if let Some(builtin) = Builtin::named(&name.text).filter(|_| !may_be_hidden) {
            return self.call_builtin(builtin, invocation, &call.arguments);
        }
        let given = self.abandon_arguments(&self.join_queries(&call.arguments, 0));
        self.unknown_function(name, Some(&given));
        self.abandon_call(span)
    }

    /// Stands for a call that has a fault.
    pub fn abandon_call(&mut self, span: Span) -> ExprId {
        self.note_unknown_effect();
        self.invalid(span)
    }

    /// Looks for faults in the arguments of such a call, and gives the types of those with no label.
    pub fn abandon_arguments(&mut self, arguments: &[tree::Argument]) -> Vec<Ty> {
        let types = arguments.iter().filter_map(|argument| {
            let ty = self.abandon_argument(&argument.value);
            argument.label.is_none().then_some(ty)
        });
        types.collect()
    }

    /// It is not known what the argument is for, so a function's name or a kind is no fault.
    pub fn abandon_argument(&mut self, value: &tree::Expr) -> Ty {
        match &value.kind {
            Tree::Name(name)
                if self.find_value(&name.text).is_none() && self.usage_of(&name.text).is_some() =>
            {
                if let Some(def) = self.find_def(&name.text) {
                    self.refer_to_def(def, name.span);
                }
                Ty::ERROR
            }
            Tree::Not(kind) => {
                self.abandon_argument(kind);
                Ty::ERROR
            }
            _ => {
                let value = self.expr(value);
                self.ty(value)
            }
        }
    }

    /// The shortest call of a function, if there is one of that name.
    pub fn usage_of(&self, name: &str) -> Option<String> {
        if let Some(def) = self.find_def(name) {
            return Some(self.def_usage(def));
        }
        let parameters = Builtin::named(name)?.signature().parameters.iter();
        let required = parameters.filter(|parameter| parameter.passing == Passing::Required);
        let names: Vec<_> = required.map(|parameter| parameter.name).collect();
        Some(format!("{name}({})", names.join(", ")))
    }

    /// A statement, or what follows `after`.
    pub fn action(&mut self, expr: &tree::Expr, position: Position) -> ExprId {
        let expr = unbracketed(expr);
        if let Tree::Call(_) = expr.kind {
            return self.expr_at(expr, position);
        }
        self.note_unknown_effect();
        if let Tree::Name(name) = &expr.kind
            && let Some(usage) = self.usage_of(&name.text)
        {
            self.report(super::suggest::missing_call(name, &usage));
            return self.invalid(expr.span);
        }
        let value = self.expr(expr);
        if !self.ty(value).is_error()
            || self.untyped && !matches!(expr.kind, Tree::Name(_) | Tree::Invalid)
        {
            self.report(self.not_an_action(expr, position));
        }
        self.invalid(expr.span)
    }

    fn not_an_action(&self, expr: &tree::Expr, position: Position) -> Diagnostic {
        let error = |message| Diagnostic::error(codes::NOT_AN_ACTION, expr.span, message);
        if position == Position::Ahead {
            return error("only a call of an action can follow `after`")
                .help("put the change in a `def`, and call that here");
        }
        let mut fault = error("this value is worked out and then dropped");
        let equals = Operator::Comparison(Comparison::Equal);
        let help = match expr.kind {
            Tree::Binary { operator, operator_span, .. } if operator == equals => {
                fault = fault.fix(operator_span, "=");
                "`==` compares; to assign, write `=`"
            }
            Tree::Negate(_) => "to go on from the line above, end that line with the `-`",
            _ if self.current_def().is_some() => "to give it back, write `return $x`",
            _ => "to show it, write `print($x)`",
        };
        fault.help(help.replace("$x", self.quote(expr.span)))
    }

    /// Checks a call against where it stands, and adds it.
    pub fn place_call(&mut self, call: Invocation, kind: ExprKind, ty: Ty) -> ExprId {
        let Invocation { position, span, .. } = call;
        self.take_on_effects(&call, self.effects_of(&call, &kind));
        let ty = if self.types.resolve(ty) == Ty::NOTHING { Ty::NOTHING } else { ty };
        if ty == Ty::NOTHING && !position.needs_action() && position != Position::Result {
            self.refuse_no_value(&call);
            return self.invalid(span);
        }
        let id = self.push(kind, ty, span);
        // A blocked assignment may yet turn out to change a piece, which makes its `def` an action.
        self.check_at_end(move |checker| {
            let effects = checker.effects_of(&call, checker.kind(id));
            checker.take_on_effects(&call, effects);
            if let Some(fault) = checker.misplaced(&call, effects) {
                checker.report(fault);
                checker.note_unknown_effect();
            }
        });
        id
    }

    fn effects_of(&self, call: &Invocation, kind: &ExprKind) -> Effects {
        let effect = match kind {
            ExprKind::Call(id, _) => return self.defs.instances[id.0].effects,
            ExprKind::Builtin { builtin, .. } => builtin.signature().effect,
            _ => unreachable!("it is a call"),
        };
        let acts = effect.is_action().then_some(call.name.span);
        let prints = (effect == Effect::Prints).then_some(call.name.span);
        Effects { acts, prints, unknown: false }
    }

    /// Adds the effects of a call to those of the `def` that it stands in.
    fn take_on_effects(&mut self, call: &Invocation, effects: Effects) {
        if let Some(own) = self.own_effects().filter(|_| call.position != Position::Ahead) {
            own.acts = own.acts.or(effects.acts.map(|_| call.name.span));
            own.prints = own.prints.or(effects.prints);
            own.unknown |= effects.unknown;
        }
    }

    pub fn refuse_no_value(&mut self, call: &Invocation) {
        let text = &call.name.text;
        let help = match self.find_def(text) {
            Some(_) => &format!(", or make `{text}` give a value with `return`"),
            None => "; to try it out and undo it, write `… after` before it",
        };
        let fault =
            Diagnostic::error(codes::NO_VALUE, call.span, format!("`{text}` gives no value"));
        let help = format!("call it on a line of its own{help}");
        self.report(fault.label("a value is needed here").help(help));
    }

    pub fn misplaced(&self, call: &Invocation, effects: Effects) -> Option<Diagnostic> {
        let &Invocation { name: Name { ref text, span: own }, position, span } = call;
        let written = self.quote(span);
        let because = |fault: Diagnostic, at: Span, reason: &str| {
            if at == own { fault } else { fault.related(at, reason) }
        };
        Some(match (position, effects.acts, effects.prints) {
            (Position::Inside | Position::ResultBranch, Some(at), _) => {
                let message =
                    format!("`{text}` is an action, so it cannot be called inside an expression");
                let fault = Diagnostic::error(codes::MISPLACED_ACTION, span, message)
                    .help(format!("call it first, and use the name: `let result = {written}`"));
                because(fault, at, "this makes it an action")
            }
            (Position::Ahead, _, Some(at)) => {
                let message = "`after` undoes its action, but printing cannot be undone";
                let fault = Diagnostic::error(codes::PRINTING_LOOK_AHEAD, span, message);
                because(fault, at, "it prints here").help("move the `print` out of the action")
            }
            (Position::Ahead | Position::Statement, None, _) if !effects.unknown => {
                let message = format!("`{text}` changes nothing, so this call does nothing");
                let help = match position {
                    Position::Ahead => {
                        "`after` needs a verb, or a `def` that calls one or assigns an outer name"
                    }
                    _ => &format!(
                        "arguments are copied, never changed; if it gives a value, use that: `let result = {written}`"
                    ),
                };
                Diagnostic::error(codes::NOT_AN_ACTION, span, message).help(help)
            }
            _ => return None,
        })
    }

    pub fn note_action(&mut self, at: Span) {
        if let Some(own) = self.own_effects() {
            own.acts.get_or_insert(at);
        }
    }

    pub fn note_unknown_effect(&mut self) {
        if let Some(own) = self.own_effects() {
            own.unknown = true;
        }
    }
}
