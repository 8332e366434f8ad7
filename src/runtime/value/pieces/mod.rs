//! The layers of a run. Every change to a piece goes through here, so that it can be undone.

mod cell_index;
mod layer;
mod piece;

use std::ops::{Index, IndexMut};

pub use layer::Layer;
pub use piece::{Moment, Piece};

use super::{Buffer, Cell, LayerId, Record, Shape, Value};
use crate::engine::Run;
use crate::runtime::meter;
use cell_index::CellIndex;

/// The first moment, before any loop began.
const LONG_AGO: Moment = 1;

pub struct Pieces {
    layers: Vec<Layer>,
    now: Moment,
    /// How many pieces were added or removed.
    turnover: u64,
    /// When the innermost open checkpoint was set, or 0.
    checkpoint: Moment,
    /// Each piece as it was before its first change under each open checkpoint.
    journal: Buffer<Saved>,
    /// By layer and row: the checkpoint under which that piece was last saved.
    saved_under: Vec<Vec<Moment>>,
    /// For a trace, the pieces that have changed since it last took them.
    pub touched: Option<Buffer<Piece>>,
}

struct Saved {
    piece: Piece,
    fields: Record,
    since: Moment,
    saved_under: Moment,
}

/// The pieces as they were at some moment. The newest is always closed first.
pub struct Checkpoint {
    outer: Moment,
    saved: usize,
    turnover: u64,
    marks: usize,
}

impl Pieces {
    /// Empty layers, each given by the position of its field `at`.
    pub fn new(layers: impl IntoIterator<Item = usize>) -> Self {
        let layers: Vec<_> =
            (0..).zip(layers).map(|(id, at)| Layer::new(LayerId(id), at)).collect();
        Self {
            saved_under: vec![Vec::new(); layers.len()],
            layers,
            now: LONG_AGO,
            turnover: 0,
            checkpoint: 0,
            journal: Buffer::new(),
            touched: None,
        }
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    fn next_moment(&mut self) -> Moment {
        self.now += 1;
        self.now
    }

    /// The fields are in the order of their names.
    #[inline]
    pub fn add(&mut self, layer: LayerId, fields: impl Iterator<Item = Value>) -> Run<()> {
        let now = self.next_moment();
        let piece = self[layer].table.add(now, fields)?;
        if self.is_watched() {
            // It is saved as removed, which is what undoing this makes it.
            piece.set_since(-LONG_AGO);
            *self.saved_under(&piece) = 0;
            self.save(&piece)?;
            piece.set_since(now);
        }
        self.turnover += 1;
        self[layer].push(piece)
    }

    #[inline]
    pub fn remove(&mut self, piece: &Piece) -> Run<()> {
        if piece.is_removed() {
            return Ok(());
        }
        self.before_change(piece)?;
        piece.set_since(-self.next_moment());
        self.turnover += 1;
        self[piece.layer()].forget(piece)
    }

    /// Whether a change must do more than write to a table, and to the index for `at`.
    pub fn is_watched(&self) -> bool {
        self.checkpoint != 0 || self.touched.is_some()
    }

    /// Writes a field. If that is `at`, the piece comes last on its cell.
    #[inline(always)]
    pub fn set(&mut self, piece: &Piece, field: usize, value: Value) -> Run<()> {
        self.before_change(piece)?;
        let moves = matches!(value, Value::Cell(_)) && field == piece.table.at;
        piece.put(field, value);
        if moves && !piece.is_removed() { self.arrive(piece) } else { Ok(()) }
    }

    fn arrive(&mut self, piece: &Piece) -> Run<()> {
        piece.set_since(self.next_moment());
        let layer = &mut self[piece.layer()];
        layer.lift(piece);
        layer.put_down(piece, CellIndex::insert)
    }

    /// As [`Self::set`], but `change` rewrites the field, and a list there is not copied for it.
    pub fn update(
        &mut self,
        piece: &Piece,
        field: usize,
        change: impl FnOnce(&mut Value) -> Run<()>,
    ) -> Run<()> {
        self.before_change(piece)?;
        let mut value = piece.field(field);
        if !value.is_scalar() {
            piece.put(field, Value::default());
        }
        let changed = change(&mut value);
        self.set(piece, field, value).and(changed)
    }

    /// Moves the pieces on a rectangle to where `goes` says, in the order in which they came.
    pub fn carry(&mut self, top_left: Cell, shape: Shape, goes: impl Fn(Cell) -> Cell) -> Run<()> {
        if self.layers.is_empty() {
            return Ok(());
        }
        let corner = Cell::new(top_left.row - 1, top_left.col - 1);
        let mut moving = Buffer::new();
        for layer in &mut self.layers {
            meter::spend(layer.count().min(shape.size()))?;
            if layer.count() <= shape.size() {
                let is_on = |at: Cell| at.checked_sub(corner).is_some_and(|at| shape.holds(at));
                moving.extend(layer.iter().filter(|piece| is_on(piece.at())).cloned())?;
                continue;
            }
            for cell in shape.cells().filter_map(|cell| cell.checked_add(corner)) {
                moving.extend(layer.pieces_at(cell)?)?;
            }
        }
        moving.sort_unstable_by_key(Piece::since);
        moving
            .iter()
            .try_for_each(|piece| self.set(piece, piece.table.at, Value::Cell(goes(piece.at()))))
    }

    fn before_change(&mut self, piece: &Piece) -> Run<()> {
        if self.is_watched() { self.save(piece) } else { Ok(()) }
    }

    fn saved_under(&mut self, piece: &Piece) -> &mut Moment {
        let (column, row) = (&mut self.saved_under[piece.layer().0], piece.row as usize);
        if column.len() <= row {
            column.resize(row + 1, 0);
        }
        &mut column[row]
    }

    #[inline(never)]
    fn save(&mut self, piece: &Piece) -> Run<()> {
        if let Some(touched) = &mut self.touched {
            touched.push(piece.clone())?;
        }
        let saved_under = *self.saved_under(piece);
        if saved_under < self.checkpoint {
            let (fields, since) = (Record::of(piece.fields()), piece.since());
            self.journal.push(Saved { piece: piece.clone(), fields, since, saved_under })?;
            *self.saved_under(piece) = self.checkpoint;
        }
        Ok(())
    }

    /// Starts to note changes, for [`Self::keep`] or [`Self::undo`].
    pub fn checkpoint(&mut self) -> Checkpoint {
        let (now, marks) = (self.next_moment(), self.layers.first().map_or(0, Layer::marks));
        self.layers.iter_mut().for_each(Layer::mark);
        let outer = std::mem::replace(&mut self.checkpoint, now);
        Checkpoint { outer, saved: self.journal.len(), turnover: self.turnover, marks }
    }

    /// Keeps the changes since a checkpoint, and says whether they left every piece as it was.
    pub fn keep(&mut self, checkpoint: Checkpoint) -> Run<bool> {
        let mut unchanged = self.turnover == checkpoint.turnover;
        // The outer checkpoint still needs the pieces that it had not saved itself.
        let mut kept = checkpoint.saved;
        for at in checkpoint.saved..self.journal.len() {
            let Saved { piece, fields, saved_under, .. } = &self.journal[at];
            for (then, now) in fields.fields().zip(piece.fields()) {
                unchanged = unchanged && then.equals(&now)?;
            }
            self.saved_under[piece.layer().0][piece.row as usize] = checkpoint.outer;
            if *saved_under < checkpoint.outer {
                self.journal.swap(kept, at);
                kept += 1;
            }
        }
        self.journal.truncate(kept);
        self.layers.iter_mut().try_for_each(Layer::unmark)?;
        self.checkpoint = checkpoint.outer;
        Ok(unchanged)
    }

    /// Goes back to a checkpoint, and closes any later ones that an error has left open.
    pub fn undo(&mut self, checkpoint: Checkpoint) -> Run<()> {
        let mut result = Ok(());
        while self.journal.len() > checkpoint.saved {
            let Saved { piece, fields, since, saved_under } =
                self.journal.pop().expect("there is one");
            *self.saved_under(&piece) = saved_under;
            fields.fields().enumerate().for_each(|(field, value)| piece.put(field, value));
            // Each move and each removal has its own moment, so this one has had neither.
            if piece.since() == since {
                continue;
            }
            let layer = &mut self[piece.layer()];
            if !piece.is_removed() {
                layer.lift(&piece);
            }
            piece.set_since(since);
            if !piece.is_removed() {
                result = result.and(layer.put_down(&piece, CellIndex::reinsert));
            }
        }
        self.layers.iter_mut().for_each(|layer| layer.go_back(checkpoint.marks));
        self.turnover = checkpoint.turnover;
        self.checkpoint = checkpoint.outer;
        result
    }
}

impl Index<LayerId> for Pieces {
    type Output = Layer;

    fn index(&self, id: LayerId) -> &Layer {
        &self.layers[id.0]
    }
}

impl IndexMut<LayerId> for Pieces {
    fn index_mut(&mut self, id: LayerId) -> &mut Layer {
        &mut self.layers[id.0]
    }
}
