//! Edits of queries: their filters, their keys and their order.

use super::EditRank::{Classic, Odd, Plain};
use super::Finder;
use crate::runtime::value::Type;
use crate::source::Span;
use crate::syntax::tree::{ClauseKind, Comprehension, Expr, ExprKind, Key, Query};

impl Finder<'_> {
    /// `list` is the list that the query makes, if it is not that of a statement.
    pub(super) fn query(&mut self, query: &Query, list: Option<&Comprehension>) {
        let last_clause = query.clauses.last().map_or(query.span, |clause| clause.span);
        for (index, clause) in query.clauses.iter().enumerate() {
            self.within(clause.span, |finder| match &clause.kind {
                ClauseKind::Source(_, source) => {
                    finder.expr(source);
                    let text = finder.text(source.span);
                    finder.replace(Plain, source.span, format!("reverse({text})"));
                    finder.replace(Odd, source.span, format!("take({text}, 1)"));
                    finder.skip_an_end(source);
                }
                ClauseKind::Where(value) => finder.expr(value),
                ClauseKind::With(_, value) => finder.quantity(value),
            });
            if let (ClauseKind::Where(_), Some(before)) = (&clause.kind, index.checked_sub(1)) {
                let span = Span::new(query.clauses[before].span.end, clause.span.end);
                self.remove_clause(list, clause.span, span);
            }
        }
        match &query.keys[..] {
            [] => self.by_place(query, last_clause),
            [key] => self.remove_clause(list, key.span, Span::new(last_clause.end, key.span.end)),
            _ => {}
        }
        self.keys(&query.keys);
    }

    /// As `remove`. Without its only clause, `x in xs where …` would ask whether `x` is in `xs`, so
    /// of such a list only the source is left.
    fn remove_clause(&mut self, list: Option<&Comprehension>, what: Span, span: Span) {
        let mut changes = vec![(span, String::new())];
        if let Some(Comprehension { element: None, query, bracketed, .. }) = list
            && query.clauses.len() + query.keys.len().min(1) == 2
            && let ClauseKind::Source(name, source) = &query.clauses[0].kind
        {
            let head = bracketed.then(|| format!("{0} for {0} in ", self.text(name.span)));
            changes.push((Span::new(name.span.start, source.span.start), head.unwrap_or_default()));
        }
        self.quoting(Classic, "edit-without", what, changes);
    }

    /// A loop that starts one late or stops one early. A range has edits of its own for that.
    fn skip_an_end(&mut self, source: &Expr) {
        let text = self.text(source.span);
        let [no_first, no_last] = match (&source.kind, self.ty(source.span).and_then(Type::element))
        {
            (ExprKind::List(_) | ExprKind::Binary { .. }, _) => return,
            // The name of a layer takes no index but a cell.
            (_, Some(Type::Piece(_))) => {
                [format!("{text} - take({text}, 1)"), format!("{text} - take(reverse({text}), 1)")]
            }
            _ => [format!("{text}[2..count({text})]"), format!("{text}[1..count({text}) - 1]")],
        };
        for (end, shorter) in [("edit-skips-first", no_first), ("edit-skips-last", no_last)] {
            self.quoting(Plain, end, source.span, vec![(source.span, shorter)]);
        }
    }

    /// Cells taken a column at a time, and pieces in the order of their cells.
    fn by_place(&mut self, query: &Query, last_clause: Span) {
        let ClauseKind::Source(name, source) = &query.clauses[0].kind else { return };
        let (rank, field) = match self.ty(source.span).and_then(Type::element) {
            Some(Type::Cell) => (Odd, "col"),
            Some(Type::Piece(_)) => (Plain, "at"),
            _ => return,
        };
        let keys = format!(" by lowest {}.{field}", self.text(name.span));
        self.within(query.span, |finder| finder.append(rank, last_clause, keys));
    }

    fn keys(&mut self, keys: &[Key]) {
        let spans: Vec<_> = keys.iter().map(|key| key.span).collect();
        for (index, key) in keys.iter().enumerate() {
            self.within(key.span, |finder| {
                let (span, text) = reversed(key);
                finder.replace(Classic, span, text);
                finder.expr(&key.value);
            });
            if keys.len() > 1 {
                self.remove_item(Classic, &spans, index);
            }
            if let (Some(before), [_, .., last]) = (index.checked_sub(1), &spans[index..]) {
                let change = (Span::new(spans[before].end, last.end), String::new());
                self.quoting(Plain, "edit-without-keys", key.span, vec![change]);
            }
        }
        self.reorder(Classic, &spans, spans.len());
        let positions: Vec<_> = keys.iter().filter(|key| is_position(key)).collect();
        if positions.len() > 1 {
            let said = positions.iter().map(|key| {
                format!("{} {}", key.order.reversed().keyword(), self.text(key.value.span))
            });
            let phrase = phrase!("edit-said", code = said.collect::<Vec<_>>().join(", "));
            let changes = positions.iter().map(|key| reversed(key)).collect();
            self.add(Classic, positions[0].span, phrase, changes);
        }
    }
}

fn reversed(key: &Key) -> (Span, String) {
    let span = Span::new(key.span.start, key.span.start + key.order.keyword().len());
    (span, key.order.reversed().keyword().to_owned())
}

fn is_position(key: &Key) -> bool {
    matches!(&key.value.kind, ExprKind::Field { name, .. } if ["row", "col"].contains(&&*name.text))
}
