//! Keys of a `by` clause that can never decide.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::checker::Checker;
use crate::check::types::Ty;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind, Query, SlotId};
use crate::runtime::builtins::Builtin;

impl Checker<'_> {
    pub fn warn_of_idle_keys(&mut self, query: &Query) {
        if query.keys.is_empty() {
            return;
        }
        let own: FxHashSet<SlotId> = query.slots().collect();
        // The parts of the candidates, such as a cell's row, that the keys so far leave free to differ.
        // Each source has two: a cell has a row and a column, and any other value is both at once.
        let mut free: FxHashSet<_> =
            query.sources().flat_map(|slot| [(slot, 0), (slot, 1)]).collect();
        let mut earlier = FxHashMap::default();
        let mut settled_by = None;
        for key in &query.keys {
            let idle = |reason: &str| {
                Diagnostic::warning(codes::IDLE_KEY, key.span, "this key can never decide")
                    .label(reason)
            };
            let first = *earlier.entry(self.spelling(key.value)).or_insert(key.span);
            if first != key.span {
                let message = "this key is repeated, so it can never decide";
                let warning = Diagnostic::warning(codes::REPEATED_KEY, key.span, message)
                    .label("repeated here")
                    .related(first, "candidates that are still tied agree on it");
                self.report(warning.help("remove it, or change it to the key that was meant"));
            } else if let Some(span) = settled_by {
                let warning = idle("no tie is left to break").help("move it up, or remove it");
                self.report(warning.related(span, "no two candidates are tied after this"));
            } else if !self.may_differ(key.value, &own) {
                let name = query.slots().next().map_or("", |slot| &self.names.of(slot).name);
                let help = format!("a key should depend on `{name}`");
                self.report(idle("the same for every candidate").help(help));
            }
            self.pin(key.value, &mut free);
            settled_by = settled_by.or(free.is_empty().then_some(key.span));
        }
    }

    /// Takes out of `free` the parts of a candidate that a key settles.
    fn pin(&self, key: ExprId, free: &mut FxHashSet<(SlotId, usize)>) {
        let (value, parts) = match *self.kind(key) {
            _ if self.ty(key).is_error() => return,
            ExprKind::Field(cell, part) if self.ty(cell) == Ty::CELL => (cell, part..=part),
            _ => (key, 0..=1),
        };
        let Some(slot) = self.slot_of(value) else { return };
        parts.for_each(|part| _ = free.remove(&(slot, part)));
    }

    /// The text of a key, without its spacing unless a literal may hold some.
    fn spelling(&self, key: ExprId) -> String {
        let text = self.source.slice(self.span(key));
        if text.contains(['\'', '"']) { text.to_owned() } else { text.split_whitespace().collect() }
    }

    /// Whether a key uses one of the query's names, or has a fault that may hide such a use.
    fn may_differ(&self, key: ExprId, own: &FxHashSet<SlotId>) -> bool {
        self.walk(key).any(|id| {
            self.ty(id).is_error()
                || self.slot_of(id).is_some_and(|slot| own.contains(&slot))
                || matches!(self.kind(id), ExprKind::Builtin { builtin: Builtin::Random, .. })
        })
    }
}
