//! The layers of a run. Every change to a piece goes through here, so that it can be undone.

mod cell_index;
mod journal;
mod layer;
mod rows;
mod sweep;

pub use journal::Checkpoint;
pub use rows::{Moment, Offset, Piece, Rows};
pub use sweep::{Epoch, Marker, NO_EPOCH};

use super::{Buffer, Cell, LayerId, List, ListBuilder, RecordType, Shape, Type, Value};
use crate::engine::Run;
use crate::runtime::meter;
use cell_index::Links;
use journal::Journal;
use layer::Layer;

/// The first moment, before any loop began. A piece that a look-ahead has made counts as removed then.
const LONG_AGO: Moment = 1;

pub struct Pieces {
    /// To read their fields.
    pub rows: Rows,
    layers: Vec<Layer>,
    links: Links,
    now: Moment,
    /// The removed pieces that still have their rows, in the order of their removal.
    removed: Buffer<Piece>,
    /// The stretches of `removed` that sweeps have left. One is listed only while no later one is as long.
    survivors: Vec<std::ops::Range<usize>>,
    journal: Journal,
    /// For a trace, the pieces that have changed since it last took them.
    pub touched: Option<Buffer<Piece>>,
}

impl Default for Pieces {
    fn default() -> Self {
        Self::new([].into_iter())
    }
}

impl Pieces {
    /// Empty layers, each given by its fields.
    pub fn new<'t>(layers: impl ExactSizeIterator<Item = &'t RecordType>) -> Self {
        Self {
            layers: (0..layers.len()).map(|_| Layer::new()).collect(),
            rows: Rows::new(layers),
            links: Links::default(),
            now: LONG_AGO,
            removed: Buffer::new(),
            survivors: Vec::new(),
            journal: Journal::default(),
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

    /// Whether a value is of its type. A name that is not in use may hold any word.
    pub fn fits(&self, value: &Value, ty: &Type) -> bool {
        match (value, ty) {
            (&Value::Word(word), Type::Piece(ty)) => {
                self.rows.knows(Piece(word)) && self.rows.layer(Piece(word)) == ty.layer
            }
            _ => matches!(value, Value::Word(_)) == ty.is_word() && !matches!(ty, Type::Piece(_)),
        }
    }

    /// `owner.field`, of one piece or a list of them.
    pub fn field(&self, owner: &Value, field: usize) -> Run<Value> {
        let Value::List(list) = owner else { return Ok(self.rows.field(owner.piece(), field)) };
        let mut fields = ListBuilder::expecting(list.len());
        list.pieces().try_for_each(|piece| fields.push(self.rows.field(piece, field)))?;
        Ok(Value::List(fields.finish()))
    }

    pub fn list_on(&mut self, layer: LayerId, cell: Cell) -> Run<List> {
        Ok(Buffer::collect(self.on(layer, cell)?.map(|piece| piece.0))?.into())
    }

    /// Adds a piece for one record, or for each of a list.
    pub fn add_records(&mut self, layer: LayerId, records: &Value) -> Run<()> {
        if let Value::List(list) = records {
            return list.iter().try_for_each(|record| self.add_records(layer, &record));
        }
        self.add_by(layer, |rows| {
            let piece = rows.add(layer, [].into_iter(), [].into_iter());
            piece.inspect(|&piece| rows.put_all(piece, records.record()))
        })
    }

    /// The words and the objects are in the order of [`Offset::order`].
    #[inline(always)]
    pub fn add(
        &mut self,
        layer: LayerId,
        words: impl Iterator<Item = i64>,
        objects: impl Iterator<Item = Value>,
    ) -> Run<()> {
        self.add_by(layer, |rows| rows.add(layer, words, objects))
    }

    #[inline(always)]
    fn add_by(&mut self, layer: LayerId, make: impl FnOnce(&mut Rows) -> Run<Piece>) -> Run<()> {
        let (piece, now) = (make(&mut self.rows)?, self.next_moment());
        self.rows.set_since(piece, now);
        if self.is_watched() {
            self.note_new(piece)?;
        }
        self.layers[layer.0].push(&self.rows, &mut self.links, piece)
    }

    #[inline(always)]
    pub fn remove(&mut self, piece: Piece) -> Run<()> {
        if self.rows.since(piece) < 0 {
            return Ok(());
        }
        self.before_change(piece)?;
        self.removed.push(piece)?;
        let now = self.next_moment();
        self.rows.set_since(piece, -now);
        self.layers[self.rows.layer(piece).0].forget(&self.rows, &mut self.links, piece)
    }

    /// Whether a change must do more than write to a row, and to the index for `at`.
    fn is_watched(&self) -> bool {
        self.journal.is_open() || self.touched.is_some()
    }

    #[inline(always)]
    fn before_change(&mut self, piece: Piece) -> Run<()> {
        if self.is_watched() { self.note(piece) } else { Ok(()) }
    }

    /// A word of a piece, to write to, if nothing else needs to know of that. It is no part of `at`.
    #[inline(always)]
    pub fn unwatched(&mut self, piece: Piece, offset: u32) -> Option<&mut i64> {
        if self.is_watched() { None } else { self.rows.word_mut(piece, offset) }
    }

    /// Writes a field. If that is `at`, the piece comes last on its cell.
    #[inline(always)]
    pub fn set(&mut self, piece: Piece, offset: Offset, value: Value) -> Run<()> {
        self.before_change(piece)?;
        if offset != Offset::AT || self.rows.since(piece) < 0 {
            self.rows.put(piece, offset, value);
            return Ok(());
        }
        let now = self.next_moment();
        let layer = &mut self.layers[self.rows.layer(piece).0];
        layer.lift(&self.rows, &mut self.links, piece)?;
        self.rows.put(piece, Offset::AT, value);
        self.rows.set_since(piece, now);
        layer.put_down(&self.rows, &mut self.links, piece, Links::push)
    }

    pub fn set_field(&mut self, piece: Piece, field: usize, value: Value) -> Run<()> {
        self.set(piece, self.rows.offset(piece, field), value)
    }

    /// As [`Self::set_field`], but `change` rewrites the field, and a list there is not copied for it.
    pub fn update(
        &mut self,
        piece: Piece,
        field: usize,
        change: impl FnOnce(&mut Value) -> Run<()>,
    ) -> Run<()> {
        self.before_change(piece)?;
        let mut value = self.rows.field(piece, field);
        if !value.is_scalar() {
            self.rows.put(piece, self.rows.offset(piece, field), Value::default());
        }
        let changed = change(&mut value);
        self.set_field(piece, field, value).and(changed)
    }

    /// Moves the pieces on a rectangle to where `goes` says, in the order in which they came.
    pub fn carry(&mut self, top_left: Cell, shape: Shape, goes: impl Fn(Cell) -> Cell) -> Run<()> {
        let corner = Cell::new(top_left.row - 1, top_left.col - 1);
        let mut moving = Buffer::new();
        for layer in (0..self.layers.len()).map(LayerId) {
            meter::spend(self.count(layer).min(shape.size()))?;
            if self.count(layer) <= shape.size() {
                let is_on = |at: Cell| at.checked_sub(corner).is_some_and(|at| shape.holds(at));
                moving.extend(self.iter(layer).filter(|&piece| is_on(self.rows.at(piece))))?;
                continue;
            }
            for cell in shape.cells().filter_map(|cell| cell.checked_add(corner)) {
                moving.extend(self.on(layer, cell)?)?;
            }
        }
        moving.sort_unstable_by_key(|&piece| self.rows.since(piece));
        let mut moving = moving.iter();
        moving.try_for_each(|&it| self.set(it, Offset::AT, Value::Cell(goes(self.rows.at(it)))))
    }
}
