//! `pick`: the first candidate by its keys, each worked out only while a tie is left.

use super::Evaluator;
use crate::engine::Run;
use crate::ir::Query;
use crate::runtime::meter;
use crate::runtime::observe::{Event, Fact, PickReport};
use crate::runtime::value::{Buffer, Value};
use crate::source::Span;

impl Evaluator<'_> {
    /// Sets the query's names to the winner, and says whether there was a candidate.
    pub(super) fn pick(&mut self, span: Span, query: &Query) -> Run<bool> {
        let rows = self.unobserved(|this| this.rows(query))?;
        let mut tied = Buffer::collect(0..rows.len())?;
        let mut needed: Vec<(Value, usize)> = Vec::new();
        for key in &query.keys {
            if tied.len() < 2 {
                break;
            }
            let mut best = None;
            for &row in std::mem::take(&mut tied).iter() {
                meter::spend(1)?;
                self.load(&rows, row);
                let value = self.unobserved(|this| this.key_of(&rows, key.value))?;
                let verdict =
                    best.as_ref().map(|best| key.order.compare(&value, best)).transpose()?;
                if verdict.is_none_or(|verdict| verdict.is_lt()) {
                    best = Some(value);
                    tied.truncate(0);
                }
                if verdict.is_none_or(|verdict| verdict.is_le()) {
                    tied.push(row)?;
                }
            }
            needed.extend(best.map(|best| (best, tied.len())));
        }
        let decided_by = needed.len().checked_sub(1).filter(|_| tied.len() == 1);
        let best = self.best_for_show(&rows, &query.keys)?;
        // A full tie keeps the earliest.
        if let Some(&winner) = tied.first() {
            self.load(&rows, winner);
            self.show_picked(query, needed.len())?;
        }
        let (names, keys, candidates) = (&rows.names, &query.keys, rows.len());
        self.note(Fact::Picked { query, candidates, keys: &needed });
        self.emit(span, Event::Pick(&PickReport { names, keys, candidates, best, decided_by }))?;
        Ok(!tied.is_empty())
    }
}
