//! The `def` that `via:` names.

use super::def::Instance;
use crate::check::checker::Checker;
use crate::check::expr::unbracketed;
use crate::check::types::Ty;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::FunctionId;
use crate::source::Span;
use crate::syntax::tree;

fn refused(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(codes::BAD_VIA, span, message)
        .help("declare a test such as `def gentle(from, to) = board[to] <= board[from]`, and write `via: gentle`")
}

impl Checker<'_> {
    /// The argument of `via:`.
    pub fn step_def(&mut self, value: &tree::Expr) -> Option<FunctionId> {
        let span = value.span;
        let name = match &unbracketed(value).kind {
            tree::ExprKind::Name(name) => Some(name),
            tree::ExprKind::Invalid => return None,
            _ => None,
        };
        let Some((name, def)) = name.and_then(|name| Some((name, self.find_def(&name.text)?)))
        else {
            let message = "`via:` takes the name of a `def`";
            match name.filter(|name| self.find_value(&name.text).is_none()) {
                Some(name) if self.usage_of(&name.text).is_none() => {
                    self.unknown_function(name, None)
                }
                Some(_) => self.report(refused(span, format!("{message}, not of a built-in"))),
                None => self.report(refused(span, message)),
            }
            return None;
        };
        self.refer_to_def(def, name.span);
        if self.defs.tree(def).parameters.len() != 2 {
            self.refuse_step(def, span, "must take two cells");
            return None;
        }
        if let Some(id) = self.inside(def) {
            self.step_by_self(id, name);
            return Some(id);
        }
        let cell = if self.untyped { Ty::ERROR } else { Ty::CELL };
        let id = self.instance(def, vec![cell; 2], Some(span))?;
        let Instance { result, effects, .. } = self.defs.instances[id.0];
        if effects.acts.is_none() && !self.types.unify(result, Ty::TRUTH, span) {
            let found = self.types.describe(result);
            self.refuse_step(def, span, &format!("must give a truth value, but gives {found}"));
        }
        self.check_at_end(move |checker| {
            if checker.defs.instances[id.0].effects.acts.is_some() {
                checker.refuse_step(def, span, "must not be an action");
            }
        });
        Some(id)
    }

    fn refuse_step(&mut self, def: usize, span: Span, fault: &str) {
        let name = &self.defs.tree(def).name;
        let fault = refused(span, format!("to serve as `via:`, `{}` {fault}", name.text));
        self.report(fault.related(name.span, "declared here"));
    }
}
