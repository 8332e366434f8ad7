//! Queries, in statements and in expressions.

use super::Builder;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::BAD_QUERY;
use crate::runtime::operator::Order;
use crate::source::Span;
use crate::syntax::grammar::{Pair, Parts, Rule};
use crate::syntax::tree::{Clause, ClauseKind, Comprehension, Expr, ExprKind, Key, Query};

impl Builder<'_> {
    pub(super) fn query(&mut self, pair: Pair) -> Query {
        let mut parts = Parts::of(pair);
        let source = self.clause(parts.part());
        self.query_from(source, parts)
    }

    fn query_from<'p>(&mut self, source: Clause, rest: impl Iterator<Item = Pair<'p>>) -> Query {
        let mut query = Query { span: source.span, clauses: vec![source], keys: Vec::new() };
        for part in rest.filter(|part| part.as_rule() != Rule::BY) {
            let span = self.trimmed_span(&part);
            query.span.end = span.end;
            match part.as_rule() {
                Rule::key => query.keys.push(self.key(part, span)),
                _ => query.clauses.push(self.clause(part)),
            }
        }
        query
    }

    /// The state names of a `search`, and its `where`.
    pub(super) fn search_head(&mut self, parts: &mut Parts) -> Query {
        let first = self.clause(parts.part());
        let rest = || parts.eat(Rule::state).or_else(|| parts.eat(Rule::where_clause));
        self.query_from(first, std::iter::from_fn(rest))
    }

    fn clause(&mut self, pair: Pair) -> Clause {
        let span = self.trimmed_span(&pair);
        let mut parts = Parts::of(pair);
        if let Some(condition) = parts.after(Rule::WHERE) {
            return Clause { kind: ClauseKind::Where(self.expr(condition)), span };
        }
        parts.eat(Rule::WITH);
        let name = self.name(&parts.part());
        let kind =
            if parts.eat(Rule::IN).is_some() { ClauseKind::Source } else { ClauseKind::With };
        Clause { kind: kind(name, self.expr(parts.part())), span }
    }

    fn key(&mut self, pair: Pair, span: Span) -> Key {
        let mut parts = Parts::of(pair);
        let is_highest = parts.part().as_rule() == Rule::HIGHEST;
        let order = if is_highest { Order::Highest } else { Order::Lowest };
        Key { order, span, value: self.expr(parts.part()) }
    }

    /// `head for QUERY`, or `head` and clauses. `list` is the span of its `[ ]`, if it has them.
    pub(super) fn comprehension(&mut self, mut parts: Parts, list: Option<Span>) -> Expr {
        let head = parts.part();
        let start = self.span(&head).start;
        let (element, query) = if let Some(query) = parts.after(Rule::FOR) {
            (Some(self.expr(head)), self.query(query))
        } else if let Some(source) = self.head_as_source(head.clone()) {
            (None, self.query_from(source, parts))
        } else {
            return self.clauses_without_source(head, parts.part());
        };
        let span = list.unwrap_or(Span::new(start, query.span.end));
        let comprehension = Comprehension { element, query, bracketed: list.is_some() };
        self.node(ExprKind::Comprehension(Box::new(comprehension)), span)
    }

    /// Reads an expression that starts `NAME in` as a source.
    fn head_as_source(&mut self, head: Pair) -> Option<Clause> {
        let mut parts = Parts::of(head);
        let name = self.name(&parts.eat(Rule::name)?);
        parts.eat(Rule::IN)?;
        let list = self.operation(parts);
        Some(Clause { span: name.span.to(list.span), kind: ClauseKind::Source(name, list) })
    }

    fn clauses_without_source(&mut self, head: Pair, clause: Pair) -> Expr {
        let span = self.expr(head).span;
        let word = Parts::of(clause.clone()).next().unwrap_or(clause).as_str();
        let written = self.excerpt(span, "LIST");
        self.faults.push(
            Diagnostic::error(BAD_QUERY, span, format!("`{word}` needs a name for each element"))
                .label("this does not start with a name and `in`")
                .help(format!("name the elements, as in `x in {written} {word} …`")),
        );
        Expr { kind: ExprKind::Invalid, span }
    }
}
