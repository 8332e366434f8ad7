//! Adds to a fault what the run was doing: the values involved, the calls and the loops.

use super::machine::Machine;
use super::slots::Home;
use crate::diagnostic::{Fault, Origin};
use crate::ir::{BOARD, ExprId, SlotId};
use crate::source::Span;
use crate::value::short_literal;

const VALUES_SHOWN: usize = 4;
const CONTEXTS_SHOWN: usize = 4;

impl Machine<'_> {
    /// `a = 1, b = (2, 3)`.
    fn values(&self, slots: impl IntoIterator<Item = SlotId>) -> String {
        let shown =
            slots.into_iter().filter(|&slot| slot != BOARD).take(VALUES_SHOWN).map(|slot| {
                let value = self.slots.get(Home::of(self.program, slot));
                format!(
                    "{} = {}",
                    self.program[slot].name,
                    short_literal(&value, &self.program[slot].ty)
                )
            });
        shown.collect::<Vec<_>>().join(", ")
    }

    /// Places a fault that an expression raised itself; one from further in is left alone.
    #[cold]
    pub fn raised_by(&self, id: ExprId, fault: Fault) -> Fault {
        self.raised_at(self.program[id].span, &[id], fault)
    }

    #[cold]
    pub fn raised_at(&self, span: Span, involved: &[ExprId], mut fault: Fault) -> Fault {
        if fault.is_unplaced() {
            let mut slots = Vec::new();
            for slot in involved.iter().flat_map(|&id| self.program.free_slots(id)) {
                let is_kind = self.program.kinds().iter().any(|&(kind, _)| kind == slot);
                if slots.len() <= VALUES_SHOWN && !is_kind && !slots.contains(&slot) {
                    slots.push(slot);
                }
            }
            let values = self.values(slots);
            if !values.is_empty() {
                fault.notes.insert(0, format!("here {values}"));
            }
        }
        fault.or_at(span)
    }

    /// Says that a fault arose `during` a call or a pass that has set `names`.
    #[cold]
    pub fn within(&self, span: Span, during: String, names: &[SlotId], mut fault: Fault) -> Fault {
        // Each level of a recursion passes here, and only the innermost is told.
        if fault.related.iter().any(|label| label.span == span) {
            return fault;
        }
        fault.related.truncate(CONTEXTS_SHOWN - 1);
        let values = self.values(names.iter().copied());
        let text = if values.is_empty() { during } else { format!("{during}, with {values}") };
        Box::new(fault.related(Origin::Rules, span, text))
    }
}
