//! Edits by which what should happen all at once happens one at a time.

use super::EditRank::Classic;
use super::{Finder, new_line};
use crate::runtime::operator::Arithmetic;
use crate::source::Span;
use crate::syntax::tree::{Block, Clause, ClauseKind, Expr, ExprKind, Operator, Query};

const PLUS: Operator = Operator::Arithmetic(Arithmetic::Add);

impl Finder<'_> {
    /// Moves a `for`'s last clauses into its body, where they see what earlier passes wrote.
    pub(super) fn clauses_in_turn(&mut self, query: &Query, body: &Block) {
        let (Some(first), []) = (body.statements.first(), &query.keys[..]) else { return };
        let is_inline = !self.text(Span::new(body.span.start, first.span.start)).contains('\n');
        let new_line =
            new_line(self.source, first.span.start) + if is_inline { "    " } else { "" };
        for start in after_sources(query)..query.clauses.len() {
            let moved = Span::new(query.clauses[start].span.start, query.span.end);
            let taken = Span::new(query.clauses[start - 1].span.end, query.span.end);
            let put = self.as_statements(&query.clauses[start..], &new_line);
            let put = (Span::new(first.span.start, first.span.start), put);
            self.quoting(Classic, "edit-clauses-in-turn", moved, vec![(taken, String::new()), put]);
        }
    }

    /// `clear(a + b)` as two calls, and `clear(E for QUERY)` as a loop.
    pub(super) fn call_in_turn(&mut self, statement: &Expr) {
        let ExprKind::Call(call) = &statement.kind else { return };
        let Some(first) = call.arguments.first().map(|argument| &argument.value) else { return };
        let (whole, source) = (statement.span, self.source);
        let call_with = |argument: Span| {
            let around =
                [Span::new(whole.start, first.span.start), Span::new(first.span.end, whole.end)];
            around.map(|part| source.slice(part)).join(source.slice(argument))
        };
        let text = match &first.kind {
            ExprKind::Binary { operator: PLUS, left, right, .. } => {
                call_with(left.span) + &new_line(source, whole.start) + &call_with(right.span)
            }
            ExprKind::Comprehension(list) if list.query.keys.is_empty() => {
                let ClauseKind::Source(name, _) = &list.query.clauses[0].kind else { return };
                let element = list.element.as_ref().map_or(name.span, |element| element.span);
                self.as_loop(whole, &list.query, &call_with(element))
            }
            _ => return,
        };
        self.in_turn(whole, text);
    }

    /// `board[cells] += [E for cell in cells]` as a loop.
    pub(super) fn assignment_in_turn(&mut self, place: &Expr, value: &Expr) {
        if let ExprKind::Index { target, index } = &place.kind
            && let ExprKind::Comprehension(list) = &value.kind
            && let Some(element) = &list.element
            && let [Clause { kind: ClauseKind::Source(name, source), .. }] = &list.query.clauses[..]
            && self.text(source.span) == self.text(index.span)
        {
            let operator = Span::new(place.span.end, value.span.start);
            let [target, name, operator, element] =
                [target.span, name.span, operator, element.span].map(|span| self.text(span));
            let (whole, body) =
                (place.span.to(value.span), format!("{target}[{name}]{operator}{element}"));
            self.in_turn(whole, self.as_loop(whole, &list.query, &body));
        }
    }

    fn in_turn(&mut self, statement: Span, text: String) {
        self.quoting(Classic, "edit-in-turn", statement, vec![(statement, text)]);
    }

    /// A `for` to stand in the place of a statement.
    fn as_loop(&self, statement: Span, query: &Query, body: &str) -> String {
        let (sources, filters) = query.clauses.split_at(after_sources(query));
        let head = self.text(sources[0].span.to(sources[sources.len() - 1].span));
        let outer = new_line(self.source, statement.start);
        let inner = format!("{outer}    ");
        format!("for {head} {{{inner}{}{body}{outer}}}", self.as_statements(filters, &inner))
    }

    /// Each `with` as a `let`, and each `where` as an `if`.
    fn as_statements(&self, clauses: &[Clause], new_line: &str) -> String {
        let statement = |clause: &Clause| match &clause.kind {
            ClauseKind::With(name, value) => {
                format!("let {} = {}{new_line}", self.text(name.span), self.text(value.span))
            }
            ClauseKind::Where(test) | ClauseKind::Source(_, test) => {
                format!("if not ({}) {{ continue }}{new_line}", self.text(test.span))
            }
        };
        clauses.iter().map(statement).collect()
    }
}

/// The position of the first clause that has no source after it.
fn after_sources(query: &Query) -> usize {
    let is_source = |clause: &Clause| matches!(clause.kind, ClauseKind::Source(..));
    query.clauses.iter().rposition(is_source).map_or(1, |last| last + 1)
}
