//! `def`s. Each is checked where it is called, once for each list of argument types.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::arguments::{plain_spans, wrong_count};
use super::returns::Returns;
use super::{Effects, Invocation};
use crate::check::checker::Checker;
use crate::check::scope::{Scopes, declared_again};
use crate::check::search::Search;
use crate::check::statement::{Body, Flow};
use crate::check::symbols::{Role, Target};
use crate::check::types::{Class, Lowered, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind, Function, FunctionId, SlotId, Statement};
use crate::runtime::limits::DEF_NODES;
use crate::source::Span;
use crate::syntax::tree::{self, Argument, DefBody};

/// The most parameters that a message lists.
const PARAMETERS_SHOWN: usize = 12;

#[derive(Default)]
pub struct Defs<'a> {
    all: Vec<Def<'a>>,
    by_name: FxHashMap<&'a str, usize>,
    pub instances: Vec<Instance>,
    by_types: FxHashMap<(usize, Vec<Ty>), FunctionId>,
    /// Counts towards [`DEF_NODES`].
    nodes: usize,
    over_limit: bool,
    /// Whether some `def` could not be parsed.
    pub has_unread: bool,
}

impl<'a> Defs<'a> {
    pub fn tree(&self, def: usize) -> &'a tree::Def {
        self.all[def].tree
    }
}

struct Def<'a> {
    tree: &'a tree::Def,
    span: Span,
    declaration: usize,
    checked: bool,
}

/// A `def`, for one list of argument types.
#[derive(Default)]
pub struct Instance {
    def: usize,
    pub argument_types: Vec<Ty>,
    /// The call that asked for it, if any did.
    call: Option<Span>,
    parameters: Vec<SlotId>,
    locals: Vec<SlotId>,
    body: Vec<Statement>,
    pub result: Ty,
    pub effects: Effects,
}

/// What is known of the `def` being checked, or of the top level.
#[derive(Default)]
pub struct Frame {
    pub within: Option<FunctionId>,
    pub scopes: Scopes,
    pub locals: Vec<SlotId>,
    /// For each loop round this place, whether a `break` takes control past it.
    pub loops: Vec<Flow>,
    /// The two ends of each range that is being checked.
    pub ranges: Vec<[Span; 2]>,
    pub searches: Vec<Search>,
    /// How many `else`s that hold further arms are round this place.
    pub else_depth: usize,
    pub returns: Returns,
    /// Whether some statement could not be parsed.
    pub has_invalid: bool,
}

impl<'a> Checker<'a> {
    pub fn declare_def(&mut self, def: &'a tree::Def, span: Span) {
        let declaration = self.names.enter(&def.name, Role::Def, self.scope_from(def.name.span));
        let index = self.defs.all.len();
        self.defs.all.push(Def { tree: def, span, declaration, checked: false });
        self.names.declarations[declaration].description = self.def_usage(index);
        if let Some(earlier) = self.defs.by_name.insert(&def.name.text, index) {
            let earlier = &self.names.declarations[self.defs.all[earlier].declaration];
            self.report(declared_again(earlier, def.name.span, Role::Def));
            self.unknowns.excuse(&def.name.text);
        }
    }

    /// The instance being checked.
    pub fn within(&self) -> Option<&Instance> {
        Some(&self.defs.instances[self.frame.within?.0])
    }

    pub fn current_def(&self) -> Option<&'a tree::Def> {
        Some(self.defs.tree(self.within()?.def))
    }

    /// A `def` sees itself and those above it.
    pub fn find_def(&self, name: &str) -> Option<usize> {
        let def = *self.defs.by_name.get(name)?;
        self.within().is_none_or(|within| def <= within.def).then_some(def)
    }

    pub fn visible_defs(&self, limit: usize) -> impl Iterator<Item = &str> {
        let end = self.within().map_or(self.defs.all.len(), |within| within.def + 1);
        self.defs.all[..end].iter().rev().take(limit).map(|def| def.tree.name.text.as_str())
    }

    pub fn def_usage(&self, def: usize) -> String {
        let tree::Def { name, parameters, .. } = self.defs.tree(def);
        let mut shown: Vec<_> =
            parameters.iter().take(PARAMETERS_SHOWN).map(|name| self.quote(name.span)).collect();
        shown.extend((parameters.len() > PARAMETERS_SHOWN).then_some("…"));
        format!("{}({})", name.text, shown.join(", "))
    }

    pub fn refer_to_def(&mut self, def: usize, span: Span) {
        let declaration = self.defs.all[def].declaration;
        self.names.refer(span, Target::Declaration(declaration));
        self.names.declarations[declaration].is_used |= self.inside(def).is_none();
    }

    /// The instance being checked, if it is one of this `def`.
    pub fn inside(&self, def: usize) -> Option<FunctionId> {
        self.frame.within.filter(|id| self.defs.instances[id.0].def == def)
    }

    /// Those of the `def` being checked. Nothing asks for those of the top level.
    pub fn own_effects(&mut self) -> Option<&mut Effects> {
        Some(&mut self.defs.instances[self.frame.within?.0].effects)
    }

    pub fn count_node(&mut self) {
        self.defs.nodes += usize::from(self.frame.within.is_some());
    }

    /// The call whose argument types are being tried, with a label for it.
    pub fn blamed_call(&self) -> Option<(Span, String)> {
        let within = self.within()?;
        let def = self.current_def()?;
        let typed = def.parameters.iter().zip(&within.argument_types).take(PARAMETERS_SHOWN);
        let typed = typed.filter(|(_, ty)| !ty.is_error());
        let typed: Vec<_> = typed
            .map(|(name, &ty)| format!("`{}` is {}", name.text, self.types.describe(ty)))
            .collect();
        let comma = if typed.is_empty() { "" } else { ", " };
        Some((within.call?, format!("in this call{comma}{}", typed.join(" and "))))
    }

    pub fn call_def(&mut self, def: usize, call: Invocation, written: &[Argument]) -> ExprId {
        self.refer_to_def(def, call.name.span);
        let written = self.join_queries(written, self.defs.tree(def).parameters.len());
        if let Some(fault) = self.unfit(def, &call, &written) {
            if !self.unknowns.is_excused(&call.name.text) {
                self.report(fault);
            }
            self.abandon_arguments(&written);
            return self.abandon_call(call.span);
        }
        let arguments: Vec<_> = written.iter().map(|argument| self.expr(&argument.value)).collect();
        if let Some(id) = self.inside(def) {
            return self.call_self(id, call, arguments);
        }
        let types = arguments.iter().map(|&argument| self.ty(argument)).collect();
        let Some(id) = self.instance(def, types, Some(call.span)) else {
            return self.abandon_call(call.span);
        };
        let result = self.defs.instances[id.0].result;
        self.place_call(call, ExprKind::Call(id, arguments), result)
    }

    /// The fault of arguments that a `def` cannot take, whatever their types.
    fn unfit(&self, def: usize, call: &Invocation, arguments: &[Argument]) -> Option<Diagnostic> {
        let tree = self.defs.tree(def);
        let count = tree.parameters.len();
        let fault = if let Some(label) = arguments.iter().find_map(|it| it.label.as_ref()) {
            let message = "only built-ins take labelled arguments";
            Diagnostic::error(codes::BAD_LABEL, label.span, message)
                .note("a record as an argument has brackets of its own: `f((at: cell, size: 2))`")
        } else if arguments.len() != count {
            wrong_count(call, (count, count), &plain_spans(arguments))
        } else {
            return None;
        };
        let fault = fault.related(tree.name.span, "declared here");
        Some(fault.help(format!("a call looks like `{}`", self.def_usage(def))))
    }

    /// The instance for these argument types, unless the file is over its limit.
    pub fn instance(&mut self, def: usize, types: Vec<Ty>, at: Option<Span>) -> Option<FunctionId> {
        let key = (def, types.iter().map(|&ty| self.types.canonical(ty)).collect());
        if let Some(&id) = self.defs.by_types.get(&key) {
            return Some(id);
        }
        if self.defs.nodes > DEF_NODES {
            if !std::mem::replace(&mut self.defs.over_limit, true) {
                self.report(over_limit(at.unwrap_or(self.defs.tree(def).name.span)));
            }
            return None;
        }
        let result = self.types.open(Class::Any);
        let id = FunctionId(self.defs.instances.len());
        let instance =
            Instance { def, argument_types: types, call: at, result, ..Default::default() };
        self.defs.instances.push(instance);
        self.check_def(def, id);
        // Each call of `def none() = []` may take its own element type, so an instance whose result
        // has a new variable is not used again, unless a rule that waits is to decide that variable.
        let newest = self.types.contents(self.defs.instances[id.0].result).newest_variable;
        if newest < result.variable() || newest.is_some_and(|it| self.types.is_provisional(it)) {
            self.defs.by_types.insert(key, id);
        }
        Some(id)
    }

    fn check_def(&mut self, def: usize, id: FunctionId) {
        self.defs.all[def].checked = true;
        let Def { tree, span, .. } = self.defs.all[def];
        let types = self.defs.instances[id.0].argument_types.clone();
        self.defs.nodes += 1 + types.len();

        let caller = take(&mut self.frame);
        self.frame.within = Some(id);
        let (parameters, body) = self.scoped(span, |checker| {
            let typed = tree.parameters.iter().zip(types);
            let parameters = typed.map(|(name, ty)| checker.declare(name, Role::Parameter, ty));
            (parameters.collect(), checker.def_body(&tree.body))
        });
        self.resume();
        let (result, body) = (self.settle_result(tree, body.flow), body.statements);
        let Frame { locals, .. } = std::mem::replace(&mut self.frame, caller);
        let instance = &mut self.defs.instances[id.0];
        *instance = Instance { parameters, locals, body, result, ..take(instance) };
    }

    fn def_body(&mut self, body: &DefBody) -> Body {
        match body {
            DefBody::Block(block) => self.block(block),
            DefBody::Expr(value) => {
                let mut body = Body::new();
                body.flow = self.give(value, value.span, &mut body);
                body
            }
        }
    }

    /// A call whose argument types were still open got an instance of its own. Those that have come
    /// out with the same types are one function of the program.
    pub fn take_functions(&mut self, lowered: &mut Lowered) -> Vec<Function> {
        self.defs.by_types.clear();
        let mut kept = Vec::new();
        let mut by_types = FxHashMap::default();
        let mut new_ids = Vec::new();
        for Instance { def, parameters, locals, body, result, .. } in &mut self.defs.instances {
            let types = parameters.iter().map(|slot| self.names.slots[slot.0].ty).chain([*result]);
            let types: Vec<_> = types.map(|ty| self.types.canonical(ty)).collect();
            new_ids.push(*by_types.entry((*def, types)).or_insert_with(|| {
                let Def { tree, span, .. } = self.defs.all[*def];
                kept.push(Function {
                    name: tree.name.text.clone(),
                    parameters: take(parameters),
                    locals: take(locals),
                    body: take(body),
                    result: self.types.lower_with(*result, lowered),
                    span,
                });
                FunctionId(kept.len() - 1)
            }));
        }
        for expr in &mut self.exprs {
            if let ExprKind::Call(id, _) | ExprKind::Builtin { via: Some(id), .. } = &mut expr.kind
            {
                *id = new_ids[id.0];
            }
        }
        kept
    }

    pub fn check_uncalled_defs(&mut self) {
        self.untyped = true;
        for def in 0..self.defs.all.len() {
            if !self.defs.all[def].checked {
                self.instance(def, vec![Ty::ERROR; self.defs.tree(def).parameters.len()], None);
            }
        }
    }
}

fn over_limit(span: Span) -> Diagnostic {
    let message =
        format!("the `def`s of this file come to more than the limit of {DEF_NODES} expressions");
    Diagnostic::error(codes::DEF_LIMIT, span, message)
        .note("a `def` counts once for each list of argument types that it is called with")
        .help("call them with fewer different types")
}
