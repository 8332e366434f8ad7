//! Look-aheads, and the notes that let them undo writes to names. See `vm/journal.rs`.

use rustc_hash::FxHashMap;

use super::Lowering;
use crate::compile::passes::Optimised;
use crate::ir::{Access, BOARD, Effects, ExprId, ExprKind, Place, SlotId};
use crate::runtime::value::Type;
use crate::vm::code::{Changing, General, Journalled, Op, Write};
use crate::vm::registers::{Layout, Reg, Word};

/// A count of notes for each list, grid, map and record that any look-ahead may write to. An action can
/// assign only top-level names, so no call may keep these registers either.
pub fn note_counts(optimised: &Optimised, layout: &mut Layout) -> FxHashMap<SlotId, Word> {
    let program = &optimised.program;
    let mut counts = FxHashMap::default();
    for expr in &program.exprs {
        let ExprKind::After { action, .. } = expr.kind else { continue };
        for slot in optimised.effects.of_expr(program, action).assigned() {
            if slot != BOARD && !program[slot].ty.is_unboxed() {
                counts.entry(slot).or_insert_with(|| layout.word());
            }
        }
    }
    counts
}

pub fn changing(effects: &Effects) -> Changing {
    let board = effects.assigned().any(|slot| slot == BOARD);
    Changing { board, pieces: !effects.changed_layers().is_empty() }
}

impl Lowering<'_> {
    /// `value after action`, where `look` makes the code of `value`. If that may hold pieces, it is left in `to`.
    pub(super) fn look_ahead(
        &mut self,
        action: ExprId,
        value: ExprId,
        to: Option<Reg>,
        look: impl FnOnce(&mut Self),
    ) {
        let effects = self.effects.of_expr(self.program, action);
        let (mut of, len) = (changing(&effects), self.code.layout.word());
        // The pieces that inner look-aheads have made end with this one.
        of.pieces |= !self.effects.of_exprs(self.program, [action, value]).adds_to.is_empty();
        let mut has_journal = of.board || of.pieces;
        let mut copies = Vec::new();
        for (slot, home) in self.homes_of(&effects) {
            // For a name with a journal, what is put back is the count of an outer look-ahead.
            let notes = self.note_counts.get(&slot).copied();
            let saved = notes.map_or(home, Reg::Word);
            let copy =
                self.code.layout.of_type(notes.map_or(&self.program[slot].ty, |_| &Type::Integer));
            self.transfer(copy, saved);
            copies.push((saved, copy));
            if let Some(notes) = notes {
                self.set(notes, 1);
                has_journal = true;
            }
        }
        if has_journal {
            self.emit(General::Checkpoint { of, len });
        }
        self.scoped(|this| this.value(action));
        self.scoped(look);
        if has_journal {
            let ty = &self.program[value].ty;
            let result = to.filter(|_| ty.holds_pieces()).map(|to| (to, ty.clone()));
            self.emit(General::Undo { of, len, result });
        }
        copies.into_iter().for_each(|(saved, copy)| self.transfer(saved, copy));
    }

    /// Goes before any write to a name. `indices` has the values of those of its path, and `appends`
    /// says that it only adds to the end of a list.
    pub(super) fn note_write(&mut self, place: &Place, indices: &[Reg], appends: bool) {
        // Only a `def` can be running in a look-ahead.
        let in_def = self.position.function.is_some();
        let Some(&notes) = self.note_counts.get(&place.slot).filter(|_| in_def) else { return };
        let name = Journalled { home: self.home(place.slot).object(), notes };
        let mut path = place.path.clone();
        if let Some(Access::Indices { each, .. }) = path.last_mut() {
            // Each place gets its own old value back.
            *each = true;
        }
        let appends = appends && !matches!(path.last(), Some(Access::Indices { .. }));
        let note = match path.is_empty() && !appends {
            true => General::NoteWhole(name),
            false => General::NoteWrite(Write { name, path, indices: indices.to_vec(), appends }),
        };
        let zero = self.word(0);
        self.unless(Op::IfEqual { a: notes, b: zero }, |this| this.emit(note));
    }
}
