//! Frees the rows of removed pieces that no value holds.
//!
//! After `let p = first(fish)` and `remove(p)`, `p.size` can still be read, so the row cannot go to a
//! new piece yet. To search every value of a run for `p` would be slow. But between two passes of a
//! loop, a piece that the loop itself has made can be held only by the names that the loop assigns.
//! So a loop *sweeps* now and then: it frees each piece that it has both made and removed, unless
//! one of those names, or a state of a search, holds it. Older pieces are left to the loops further out.
//! A call of a `def` that calls itself does the same when it returns, and so does a look-ahead when it
//! is undone. A query can make pieces only by looking ahead, and frees those of each combination that it drops.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Piece, Pieces};
use crate::runtime::value::{Buffer, Type, Value};

/// How many removed pieces are worth a sweep. It is few, since each may hold a large list.
const FEWEST_SWEPT: usize = 4;

/// The values that a sweep may look through for each removed piece. With more it waits, so that all
/// sweeps together cost no more than the removals do.
const VALUES_A_PIECE: usize = 4;

/// When the first pass of a loop began, or a call, or a look-ahead: how many pieces had been made, and
/// how many removed ones still had their rows. It is two words, so that registers can hold it.
pub type Epoch = [i64; 2];

/// The next [`Pieces::wants_sweep`] sets it.
pub const NO_EPOCH: Epoch = [-1, 0];

/// Shows a [`Marker`] all the values that may hold a piece that was made since an epoch.
pub type Holders<'h> = &'h dyn Fn(&mut Marker) -> Option<()>;

impl Pieces {
    pub fn epoch(&self) -> Epoch {
        [self.rows.made(), self.removed.len() as i64]
    }

    /// The removed pieces that some value may still hold.
    pub fn removed(&self) -> &[Piece] {
        &self.removed
    }

    /// It waits until there are half as many again as any sweep has left among them, or a long list of
    /// pieces that are still held would be gone through at every pass.
    pub fn wants_sweep(&self, epoch: &mut Epoch) -> bool {
        if epoch[0] == NO_EPOCH[0] {
            *epoch = self.epoch();
        }
        let pending = self.pending(*epoch);
        let earlier = self.survivors.partition_point(|run| run.start < pending.start);
        pending.len() >= self.survivors.get(earlier).map_or(0, Range::len) * 3 / 2 + FEWEST_SWEPT
    }

    /// The stretch of `removed` since an epoch.
    pub(super) fn pending(&self, [_, removed]: Epoch) -> Range<usize> {
        removed as usize..self.removed.len()
    }

    pub fn sweep(&mut self, epoch: Epoch, holders: Holders) {
        let before = self.removed.len();
        self.free_unless_held(epoch, holders);
        let left = self.pending(epoch);
        let is_outdone = |run: &mut Range<_>| run.start >= left.start || run.len() <= left.len();
        while self.survivors.pop_if(is_outdone).is_some() {}
        self.survivors.extend(Some(left).filter(|left| !left.is_empty()));
        self.rows.sort_free_rows(before - self.removed.len());
    }

    /// A note in the journal holds its piece too.
    pub fn free_unless_held(&mut self, epoch @ [made, _]: Epoch, holders: Holders) {
        let pending = self.pending(epoch);
        let mut marker =
            Marker { held: FxHashSet::default(), left: pending.len() * VALUES_A_PIECE };
        if pending.is_empty() || holders(&mut marker).is_none() {
            return;
        }
        retain(&mut self.removed, pending, |piece| {
            let is_held = piece.serial() <= made
                || marker.held.contains(&piece)
                || self.journal.has_note(piece);
            if !is_held {
                self.rows.free(piece);
            }
            is_held
        });
    }
}

/// As [`Vec::retain`], for the last stretch of a list.
pub(super) fn retain(
    pieces: &mut Buffer<Piece>,
    stretch: Range<usize>,
    mut stays: impl FnMut(Piece) -> bool,
) {
    let mut kept = stretch.start;
    for at in stretch {
        pieces[kept] = pieces[at];
        kept += usize::from(stays(pieces[at]));
    }
    pieces.truncate(kept);
}

pub struct Marker {
    held: FxHashSet<Piece>,
    /// How many more values it may look at.
    left: usize,
}

impl Marker {
    /// It gives up if that would take too long.
    pub fn mark(&mut self, value: &Value, ty: &Type) -> Option<()> {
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
                let mut values = map.stored_values().chain([map.default_value().clone()]);
                values.try_for_each(|value| self.mark(&value, held))?
            }
            _ => {}
        }
        Some(())
    }
}
