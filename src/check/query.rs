//! Queries and the lists made from them.

use super::checker::Checker;
use super::mismatch::ORDERED;
use super::symbols::Role;
use super::types::{Class, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{Clause, ClauseKind, Comprehension, ExprId, ExprKind, Key, Query};
use crate::source::Span;
use crate::syntax::tree;

impl Checker<'_> {
    /// Declares the query's names in the current block.
    pub fn query(&mut self, query: &tree::Query) -> Query {
        self.query_of(query, Role::Query)
    }

    pub fn query_of(&mut self, query: &tree::Query, role: Role) -> Query {
        let clauses = query.clauses.iter().map(|clause| self.clause(clause, role)).collect();
        let keys = query.keys.iter().map(|key| self.key(key)).collect();
        let query = Query { clauses, keys, span: query.span };
        self.warn_of_idle_keys(&query);
        query
    }

    fn clause(&mut self, clause: &tree::Clause, role: Role) -> Clause {
        let (kind, value) = match &clause.kind {
            tree::ClauseKind::Source(name, list) => {
                let list = self.expr(list);
                let element = self.expect_list(list, &format!("what `{}` goes through", name.text));
                (ClauseKind::Source(self.declare(name, role, element)), list)
            }
            tree::ClauseKind::Where(condition) => (ClauseKind::Where, self.condition(condition)),
            tree::ClauseKind::With(name, value) => {
                let value = self.expr(value);
                (ClauseKind::With(self.declare(name, role, self.ty(value))), value)
            }
        };
        self.frame.returns.may_stop = true;
        Clause { kind, value, span: clause.span }
    }

    fn key(&mut self, key: &tree::Key) -> Key {
        let value = self.expr(&key.value);
        if !self.types.narrow(self.ty(value), Class::Ordered) {
            let found = self.describe(value);
            let order = key.order.keyword();
            let message = format!("{found} cannot be a key");
            let fault = Diagnostic::error(codes::BAD_KEY, self.span(value), message);
            let help = match self.ty(value).shape() {
                Shape::List(_) if matches!(self.kind(value), ExprKind::List(_)) => {
                    &format!("give each its own key: `by {order} a, {order} b`")
                }
                Shape::List(_) => &format!("to go by its length, write `{order} count($x)`"),
                Shape::Record(_) | Shape::Piece(_) => {
                    "give a key for each field that counts; $x_fields"
                }
                _ => "",
            };
            self.refuse(value, fault.label(found).note(ORDERED), help);
            self.exprs[value.0].ty = Ty::ERROR;
        }
        Key { order: key.order, value, span: key.span }
    }

    pub fn comprehension(&mut self, list: &tree::Comprehension, span: Span) -> ExprId {
        let (query, element) = self.scoped(span, |checker| {
            let query = checker.query(&list.query);
            let element = match (&list.element, query.slots().next()) {
                (Some(element), _) => checker.expr(element),
                (None, Some(slot)) => checker.read_slot(slot, checker.names.of(slot).span),
                (None, None) => checker.invalid(span),
            };
            (query, element)
        });
        // The element is written before the names that it uses.
        for slot in query.slots() {
            self.names.of_mut(slot).scope = span;
        }
        let ty = self.ty(element).list();
        let list = Comprehension { element, query, bracketed: list.bracketed };
        self.push(ExprKind::Comprehension(list), ty, span)
    }
}
