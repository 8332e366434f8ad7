//! Frees the rows of removed pieces that no value holds.
//!
//! After `let p = first(fish)` and `remove(p)`, `p.size` can still be read, so the row cannot go to a
//! new piece yet. To search every value of a run for `p` would be slow. But between two passes of a
//! loop, a piece that the loop itself has made can be held only by the names that the loop assigns.
//! So a loop *sweeps* now and then: it frees each piece that it has both made and removed, unless
//! one of those names holds it. Older pieces are left to the loops further out. A call of a `def`
//! that calls itself does the same when it returns.

use rustc_hash::FxHashSet;

use super::{Piece, Pieces, Rows};
use crate::runtime::value::{Type, Value};

/// It is small since a removed piece may hold a large list.
pub(super) const FEWEST_SWEPT: usize = 4;

/// The values that a sweep may look through for each removed piece. With more it waits, so that all
/// sweeps together cost no more than the removals do.
const VALUES_A_PIECE: usize = 4;

/// When a loop or a call began.
#[derive(Clone, Copy)]
pub struct Epoch {
    /// How many pieces had been made.
    pub made: i64,
    /// How many removed ones still had their rows.
    pub removed: i64,
}

impl Pieces {
    pub fn epoch(&self) -> Epoch {
        Epoch { made: self.rows.made(), removed: self.removed.len() as i64 }
    }

    /// The removed pieces that some value may still hold.
    pub fn removed(&self) -> &[Piece] {
        &self.removed
    }

    pub fn wants_sweep(&self, epoch: Epoch) -> bool {
        self.removed.len() >= epoch.removed as usize + self.sweep_after && !self.journal.is_open()
    }

    /// `holders` are all the values that may hold a piece that was made since the epoch.
    pub fn sweep<'t>(&mut self, epoch: Epoch, holders: impl Iterator<Item = (Value, &'t Type)>) {
        let pending = |this: &Self| this.removed.len() - epoch.removed as usize;
        let before = pending(self);
        let mut marker = Marker { held: Default::default(), left: before * VALUES_A_PIECE };
        if holders.into_iter().try_for_each(|(value, ty)| marker.mark(&value, ty)).is_some() {
            self.free_unless(epoch, |it| it.serial() <= epoch.made || marker.held.contains(&it));
        }
        if before - pending(self) > self.rows.free_rows() / 4 {
            self.rows.sort_free_rows();
        }
        self.sweep_after = pending(self) * 3 / 2 + FEWEST_SWEPT;
    }

    pub(super) fn free_unless(&mut self, epoch: Epoch, is_held: impl Fn(Piece) -> bool) {
        self.retain_removed(epoch, |rows, piece| {
            let is_held = is_held(piece);
            if !is_held {
                rows.free(piece);
            }
            is_held
        });
    }

    /// Leaves alone those that were removed before the epoch.
    pub(super) fn retain_removed(
        &mut self,
        epoch: Epoch,
        stays: impl Fn(&mut Rows, Piece) -> bool,
    ) {
        let mut kept = epoch.removed as usize;
        for at in kept..self.removed.len() {
            let piece = self.removed[at];
            self.removed[kept] = piece;
            kept += usize::from(stays(&mut self.rows, piece));
        }
        self.removed.truncate(kept);
    }
}

struct Marker {
    held: FxHashSet<Piece>,
    /// How many more values it may look at.
    left: usize,
}

impl Marker {
    fn mark(&mut self, value: &Value, ty: &Type) -> Option<()> {
        self.left = self.left.checked_sub(1)?;
        match (value, ty) {
            (&Value::Word(word), Type::Piece(_)) => _ = self.held.insert(Piece(word)),
            (Value::List(list), Type::List(element)) => {
                list.iter().try_for_each(|item| self.mark(&item, element))?
            }
            (Value::Record(record), Type::Record(declared)) => {
                let fields = record.fields().zip(&declared.fields);
                let mut fields = fields.filter(|(_, (_, ty))| ty.holds_pieces());
                fields.try_for_each(|(field, (_, ty))| self.mark(&field, ty))?
            }
            (Value::Map(map), Type::Map(_, held)) => {
                let mut values = map.stored_values().chain([map.default_value()]);
                values.try_for_each(|value| self.mark(value, held))?
            }
            _ => {}
        }
        Some(())
    }
}
