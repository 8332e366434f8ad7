//! `search`, and the three names that it declares: `cost`, `go` and `path`.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::calls::given_twice;
use super::checker::Checker;
use super::expr::unbracketed;
use super::suggest::did_you_mean;
use super::symbols::{Role, Target};
use super::types::Ty;
use crate::diagnostic::codes::check as codes;
use crate::diagnostic::{Diagnostic, listed, nearest};
use crate::ir::{ExprId, ExprKind, SlotId, StatementKind};
use crate::source::Span;
use crate::syntax::tree::{self, Argument, Name};

/// A `search` whose body is being checked.
pub struct Search {
    state: IndexMap<String, SlotId, FxBuildHasher>,
    cost: SlotId,
}

impl Checker<'_> {
    pub fn search(&mut self, head: &tree::Query, body: &tree::Block, span: Span) -> StatementKind {
        self.scoped(span, |checker| {
            let head = checker.query_of(head, Role::State);
            let mut state = IndexMap::default();
            for slot in head.slots() {
                state.insert(checker.names.of(slot).name.clone(), slot);
                checker.check_at_end(move |checker| checker.check_state(slot));
            }
            if let Some(&slot) = state.get("cost") {
                let message = "a state name cannot be `cost`";
                let fault = Diagnostic::error(codes::BAD_SEARCH, checker.names.of(slot).span, message);
                checker.report(fault.help(
                    "`search` keeps `cost` itself: leave it out, and give each step's to `go(…, cost: 1)`",
                ));
            }

            // It stays out of the scopes, so that a `cost` of the file's own can be told from it.
            let name = Name { text: "cost".to_owned(), span: checker.keyword(span) };
            let cost = checker.new_slot(&name, Role::Cost, Ty::INTEGER, body.span);
            checker.frame.searches.push(Search { state, cost });
            let (body, _) = checker.loop_body(body);
            checker.frame.searches.pop();
            StatementKind::Search { head, cost, body }
        })
    }

    fn check_state(&mut self, slot: SlotId) {
        let ty = self.names.slots[slot.0].ty;
        if self.types.contents(ty).has_map {
            let span = self.names.of(slot).span;
            let fault = Diagnostic::error(codes::BAD_SEARCH, span, "a state cannot hold a map");
            let help = "use a grid, or a list that is kept in order: `[x in xs by lowest x]`";
            self.report(fault.label(self.types.describe(ty)).help(help));
        }
    }

    /// The slot of `cost`, if the name is that and stands in a `search`.
    pub fn cost_named(&mut self, name: &Name) -> Option<SlotId> {
        let cost = self.frame.searches.last().filter(|_| name.text == "cost")?.cost;
        if let Some(own) = self.find_value(&name.text) {
            self.names.mark_read(own);
            if self.names.of(own).role != Role::State {
                self.refuse_two_meanings(name, self.names.of(own).span);
            }
        }
        Some(cost)
    }

    /// Whether this calls the `go` or the `path` of a `search`.
    pub fn calls_search(&mut self, call: &tree::Call, function: &str) -> bool {
        if call.name.text != function || self.frame.searches.is_empty() {
            return false;
        }
        if let Some(def) = self.find_def(function) {
            self.refer_to_def(def, call.name.span);
            self.refuse_two_meanings(&call.name, self.defs.tree(def).name.span);
        } else {
            self.names.refer(call.name.span, Target::Search);
        }
        true
    }

    fn refuse_two_meanings(&mut self, Name { text, span }: &Name, own: Span) {
        let message = format!("`{text}` has two meanings here");
        let fault = Diagnostic::error(codes::BAD_SEARCH, *span, message)
            .label(format!("`search` declares a `{text}`"))
            .related(own, "and so does this");
        self.report(fault.help(format!("give your own `{text}` another name")));
    }

    pub fn go(&mut self, call: &tree::Call) -> StatementKind {
        let mut offers = Vec::new();
        let mut given = FxHashSet::default();
        let mut lacks_label = false;
        for Argument { label, value } in &call.arguments {
            let value = self.expr(value);
            let Some(label) = label else {
                let message = "each argument of `go` needs the name that it changes";
                let fault = Diagnostic::error(codes::BAD_LABEL, self.span(value), message);
                if !std::mem::replace(&mut lacks_label, true) {
                    self.report(fault.help(format!("a call looks like `{}`", self.go_usage())));
                }
                continue;
            };
            let slot = match self.frame.searches.last() {
                Some(search) if label.text == "cost" => Some(search.cost),
                _ => self.state_named(label),
            };
            let Some(slot) = slot else { continue };
            self.names.refer_to_slot(label.span, slot);
            if !given.insert(slot) {
                let help = "each `go` offers one state; for two, call it twice";
                self.report(given_twice(label).help(help));
            }
            self.expect(value, self.names.slots[slot.0].ty, &format!("`{}:`", label.text));
            offers.push((slot, value));
        }
        StatementKind::Go(offers)
    }

    pub fn path(&mut self, call: &tree::Call, span: Span) -> ExprId {
        if let [Argument { label: None, value }] = &call.arguments[..]
            && let tree::ExprKind::Name(name) = &unbracketed(value).kind
        {
            let Some(slot) = self.state_named(name) else { return self.invalid(span) };
            self.names.refer_to_slot(name.span, slot);
            return self.push(ExprKind::Path(slot), self.names.slots[slot.0].ty.list(), span);
        }
        let fault = Diagnostic::error(codes::BAD_SEARCH, span, "`path` takes one state name");
        let first = self.state_names().next().unwrap_or("at");
        self.report(fault.help(format!("a call looks like `path({first})`")));
        self.invalid(span)
    }

    /// `go` anywhere but on a line of its own.
    pub fn refuse_go_as_value(&mut self, span: Span) -> ExprId {
        let fault = Diagnostic::error(codes::NO_VALUE, span, "`go` is a statement");
        let fault = fault.note("it only offers a state, for which the body runs later");
        self.report(fault.help("call it on a line of its own"));
        self.invalid(span)
    }

    fn state_named(&mut self, Name { text, span }: &Name) -> Option<SlotId> {
        if let Some(&slot) = self.frame.searches.last()?.state.get(text) {
            return Some(slot);
        }
        let message = format!("`{text}` is not a state name of this `search`");
        let fault = Diagnostic::error(codes::BAD_SEARCH, *span, message);
        let may_search = self.unknowns.may_search(text);
        let fault = match may_search.then(|| nearest(text, self.state_names())).flatten() {
            Some(meant) => did_you_mean(fault, *span, meant),
            None => fault.help(format!("its head declares {}", listed(self.state_names()))),
        };
        self.report(fault);
        None
    }

    fn state_names(&self) -> impl Iterator<Item = &str> {
        let state = self.frame.searches.last().into_iter().flat_map(|search| &search.state);
        state.map(|(name, _)| name.as_str())
    }

    fn go_usage(&self) -> String {
        let labels: String =
            self.state_names().take(4).map(|name| format!("{name}: …, ")).collect();
        format!("go({labels}cost: …)")
    }
}
