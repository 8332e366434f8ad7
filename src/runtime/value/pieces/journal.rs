//! The pieces' journal, by which a look-ahead is undone, and a pass is found to have changed nothing.

use super::cell_index::Links;
use super::layer::Layer;
use super::sweep::retain;

use super::{Epoch, LONG_AGO, Moment, Piece, Pieces};
use crate::engine::Run;
use crate::runtime::value::{Buffer, Record, Type, Value};

#[derive(Default)]
pub struct Journal {
    /// When the innermost open checkpoint was set, or 0.
    checkpoint: Moment,
    /// Each piece as it was before its first change under each open checkpoint.
    notes: Buffer<Note>,
    /// By [`Piece::number`]: the checkpoint under which that piece was last noted.
    noted_under: Vec<Moment>,
}

struct Note {
    piece: Piece,
    /// Its fields and its `since`, unless it has been made under this checkpoint.
    old: Option<(Record, Moment)>,
    noted_under: Moment,
}

/// The pieces as they were at some moment. The newest is always closed first.
pub struct Checkpoint {
    outer: Moment,
    notes: usize,
    epoch: Epoch,
    marks: usize,
}

impl Journal {
    pub fn is_open(&self) -> bool {
        self.checkpoint != 0
    }

    pub fn has_note(&self, piece: Piece) -> bool {
        self.noted_under.get(piece.number()).is_some_and(|&checkpoint| checkpoint != 0)
    }

    fn noted_under(&mut self, piece: Piece) -> &mut Moment {
        let at = piece.number();
        if self.noted_under.len() <= at {
            self.noted_under.resize(at + 1, 0);
        }
        &mut self.noted_under[at]
    }

    fn push(&mut self, piece: Piece, old: Option<(Record, Moment)>) -> Run<()> {
        let checkpoint = self.checkpoint;
        let before = std::mem::replace(self.noted_under(piece), checkpoint);
        let noted_under = if old.is_some() { before } else { 0 };
        self.notes.push(Note { piece, old, noted_under })
    }
}

impl Pieces {
    #[inline(never)]
    pub(super) fn note_new(&mut self, piece: Piece) -> Run<()> {
        if self.journal.is_open() {
            self.journal.push(piece, None)?;
        }
        self.note(piece)
    }

    #[inline(never)]
    pub(super) fn note(&mut self, piece: Piece) -> Run<()> {
        if let Some(touched) = &mut self.touched {
            touched.push(piece)?;
        }
        if *self.journal.noted_under(piece) >= self.journal.checkpoint {
            return Ok(());
        }
        let old = (Record::of(self.rows.fields(piece)), self.rows.since(piece));
        self.journal.push(piece, Some(old))
    }

    /// Starts to note changes, for [`Self::keep`] or [`Self::undo`].
    pub fn checkpoint(&mut self) -> Checkpoint {
        let (now, marks) = (self.next_moment(), self.layers.first().map_or(0, Layer::marks));
        self.layers.iter_mut().for_each(Layer::mark);
        let outer = std::mem::replace(&mut self.journal.checkpoint, now);
        Checkpoint { outer, notes: self.journal.notes.len(), epoch: self.epoch(), marks }
    }

    /// Keeps the changes since a checkpoint, and says whether they left every piece as it was.
    pub fn keep(&mut self, checkpoint: Checkpoint) -> Run<bool> {
        let Self { journal, rows, .. } = self;
        let mut unchanged = true;
        // The outer checkpoint still needs the pieces that it had not noted itself.
        let mut kept = checkpoint.notes;
        for at in checkpoint.notes..journal.notes.len() {
            let Note { piece, ref old, noted_under } = journal.notes[at];
            unchanged &= old.as_ref().is_some_and(|it| (it.1 < 0) == rows.is_removed(piece));
            for (then, now) in old.iter().flat_map(|it| it.0.fields()).zip(rows.fields(piece)) {
                unchanged = unchanged && then.equals(&now)?;
            }
            *journal.noted_under(piece) = checkpoint.outer;
            if noted_under < checkpoint.outer {
                journal.notes.swap(kept, at);
                kept += 1;
            }
        }
        journal.notes.truncate(kept);
        journal.checkpoint = checkpoint.outer;
        self.layers.iter_mut().try_for_each(|layer| layer.unmark(rows)).map(|()| unchanged)
    }

    /// Goes back to a checkpoint, and closes any later ones that an error has left open. The pieces
    /// that were made meanwhile count as removed, and are freed unless the look-ahead's `result` holds them.
    pub fn undo(&mut self, checkpoint: Checkpoint, result: Option<(Value, &Type)>) -> Run<()> {
        // Only those of an inner look-ahead stay removed. The others have notes.
        let pending = self.pending(checkpoint.epoch);
        retain(&mut self.removed, pending, |piece| self.rows.since(piece) == -LONG_AGO);
        let Self { journal, rows, links, layers, removed, .. } = self;
        let mut done = Ok(());
        while journal.notes.len() > checkpoint.notes {
            let Note { piece, old, noted_under } = journal.notes.pop().expect("there is one");
            *journal.noted_under(piece) = noted_under;
            let since = old.as_ref().map_or(-LONG_AGO, |old| old.1);
            // Each move and each removal has its own moment, so with the same it has had neither.
            let (layer, has_moved) = (&mut layers[rows.layer(piece).0], rows.since(piece) != since);
            if has_moved && !rows.is_removed(piece) {
                done = done.and(layer.lift(rows, links, piece));
            }
            rows.set_since(piece, since);
            match old {
                Some((fields, _)) => rows.put_all(piece, &fields),
                None => done = done.and(removed.push(piece)),
            }
            if has_moved && since > 0 {
                done = done.and(layer.put_down(rows, links, piece, Links::reinsert));
            }
        }
        layers.iter_mut().for_each(|layer| layer.go_back(checkpoint.marks));
        journal.checkpoint = checkpoint.outer;
        self.free_unless_held(checkpoint.epoch, &|marker| match &result {
            Some((value, ty)) if ty.holds_pieces() => marker.mark(value, ty),
            _ => Some(()),
        });
        done
    }
}
