//! Frees the rows of removed pieces that no value holds.
//!
//! After `let p = first(fish)` and `remove(p)`, `p.size` can still be read, so the row cannot go to a
//! new piece yet. To search every value of a run for `p` would be slow. But between two passes of a
//! loop, a piece that the loop itself has made can be held only by the names that the loop assigns.
//! So a loop *sweeps* now and then: it frees each piece that it has both made and removed, unless
//! one of those names holds it. Older pieces are left to the loops further out. A call of a `def`
//! that calls itself does the same when it returns, and so does a look-ahead when it is undone.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Piece, Pieces, Rows};
use crate::runtime::value::{Type, Value};

/// How many removed pieces are worth a sweep. It is few, since each may hold a large list.
const FEWEST_SWEPT: usize = 4;

/// The values that a sweep may look through for each removed piece. With more it waits, so that all
/// sweeps together cost no more than the removals do.
const VALUES_A_PIECE: usize = 4;

/// When the first pass of a loop began, or a call, or a look-ahead.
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

    /// It waits until there are half as many again as any sweep has left among them, or a long list of
    /// pieces that are still held would be gone through at every pass.
    pub fn wants_sweep(&self, epoch: Epoch) -> bool {
        let earlier = self.survivors.partition_point(|run| run.start < epoch.removed as usize);
        let survivors = self.survivors.get(earlier).map_or(0, Range::len);
        self.pending(epoch) >= survivors * 3 / 2 + FEWEST_SWEPT && !self.journal.is_open()
    }

    fn pending(&self, epoch: Epoch) -> usize {
        self.removed.len() - epoch.removed as usize
    }

    /// `holders` are all the values that may hold a piece that was made since the epoch.
    pub fn sweep<'t>(
        &mut self,
        epoch: Epoch,
        holders: impl IntoIterator<Item = (Value, &'t Type)>,
    ) {
        let freed = self.free_unless_held(epoch, holders);
        let left = epoch.removed as usize..self.removed.len();
        while self
            .survivors
            .pop_if(|run| run.start >= left.start || run.len() <= left.len())
            .is_some()
        {}
        self.survivors.extend(Some(left).filter(|left| !left.is_empty()));
        self.rows.sort_free_rows(freed);
    }

    /// It says how many it has freed.
    pub(super) fn free_unless_held<'t>(
        &mut self,
        epoch: Epoch,
        holders: impl IntoIterator<Item = (Value, &'t Type)>,
    ) -> usize {
        let pending = self.pending(epoch);
        let mut marker = Marker { held: FxHashSet::default(), left: pending * VALUES_A_PIECE };
        if holders.into_iter().try_for_each(|(value, ty)| marker.mark(&value, ty)).is_some() {
            self.retain_removed(epoch, |rows, piece| {
                let is_held = piece.serial() <= epoch.made || marker.held.contains(&piece);
                if !is_held {
                    rows.free(piece);
                }
                is_held
            });
        }
        pending - self.pending(epoch)
    }

    /// Leaves alone those that were removed before the epoch.
    pub(super) fn retain_removed(
        &mut self,
        epoch: Epoch,
        stays: impl Fn(&mut Rows, Piece) -> bool,
    ) {
        let mut kept = epoch.removed as usize;
        for at in epoch.removed as usize..self.removed.len() {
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
