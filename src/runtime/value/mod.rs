//! The values of a run, and their types.
//!
//! A value does not know its whole type, since the IR does: integers, truth values, characters
//! and pieces are all words. So the accessors here trust the checker, and panic if it was wrong.

mod buffer;
mod cell;
mod cell_set;
mod compare;
mod grid;
mod index;
mod kind;
mod list;
mod map;
mod ownership;
mod packed;
mod pieces;
mod record;
mod shape;
mod shared;
mod show;
mod types;

use std::rc::Rc;

pub use crate::runtime::meter::{out_of_memory, out_of_memory_at};
pub use buffer::Buffer;
pub use cell::Cell;
pub use cell_set::CellSet;
pub use compare::{first_difference, sort_by};
pub use grid::Grid;
pub use index::{INDEX_BYTES, Item, Set, hash_of, number_in};
pub use kind::{Interval, Kind};
pub use list::{List, ListBuilder};
pub use map::Map;
pub use packed::Packed;
pub use pieces::{Checkpoint, Epoch, Marker, NO_EPOCH, Offset, Piece, Pieces, Rows as PieceRows};
pub use record::{Column, FLAT_WORDS, Flat, Record, Table};
pub use shape::Shape;
pub use shared::Shared;
pub use show::{LINE, character, literal, short_literal};
pub use types::{LayerId, PieceType, RecordType, Type};

#[derive(Debug)]
pub enum Value {
    /// An integer, a truth value (0 or 1), a character (its code point) or a [`Piece`].
    Word(i64),
    Cell(Cell),
    List(List),
    Grid(Rc<Grid>),
    Record(Record),
    Map(Rc<Map>),
    /// A layer where it stands for itself, as it does as a kind.
    Layer(LayerId),
    /// The kind `not K`; it holds the value of `K`.
    AllBut(Rc<Value>),
}

/// What a name holds before it is set, and what a verb gives.
impl Default for Value {
    fn default() -> Self {
        Self::Word(0)
    }
}

#[cold]
pub fn mistyped(wanted: &str) -> ! {
    unreachable!("the checker promised {wanted} here")
}

impl Value {
    pub fn word(&self) -> i64 {
        let Self::Word(word) = self else { mistyped("a word") };
        *word
    }

    pub fn cell(&self) -> Cell {
        let Self::Cell(cell) = self else { mistyped("a cell") };
        *cell
    }

    /// As [`Self::word`]. A word owns nothing, and this spares a call of the destructor.
    pub fn into_word(self) -> i64 {
        std::mem::ManuallyDrop::new(self).word()
    }

    pub fn into_cell(self) -> Cell {
        std::mem::ManuallyDrop::new(self).cell()
    }

    /// Whether it is a word or a cell.
    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Word(_) | Self::Cell(_))
    }

    #[inline]
    pub fn list(&self) -> &List {
        let Self::List(list) = self else { mistyped("a list") };
        list
    }

    pub fn list_mut(&mut self) -> &mut List {
        let Self::List(list) = self else { mistyped("a list") };
        list
    }

    /// The store of a list of words, unless it is a range or is empty and has none.
    pub fn stored_words(&self) -> Option<&Shared<i64>> {
        if let Self::List(List::Words(words)) = self { Some(words) } else { None }
    }

    pub fn stored_words_mut(&mut self) -> Option<&mut Shared<i64>> {
        if let Self::List(List::Words(words)) = self { Some(words) } else { None }
    }

    pub fn stored_cells(&self) -> Option<&Shared<Cell>> {
        if let Self::List(List::Cells(cells)) = self { Some(cells) } else { None }
    }

    pub fn stored_cells_mut(&mut self) -> Option<&mut Shared<Cell>> {
        if let Self::List(List::Cells(cells)) = self { Some(cells) } else { None }
    }

    /// The length of a list that is neither a range nor a table. These forms all keep it in one place.
    #[inline(always)]
    pub fn stored_len(&self) -> Option<usize> {
        match self {
            Self::List(List::Words(items)) => Some(items.len()),
            Self::List(List::Cells(items)) => Some(items.len()),
            Self::List(List::Values(items)) => Some(items.len()),
            _ => None,
        }
    }

    /// As [`Shared::narrow`], for a list that has a store.
    #[inline(always)]
    pub fn narrow(&mut self, first: i64, last: i64) -> Option<()> {
        match self {
            Self::List(List::Words(items)) => items.narrow(first, last),
            Self::List(List::Cells(items)) => items.narrow(first, last),
            Self::List(List::Values(items)) => items.narrow(first, last),
            _ => None,
        }
    }

    pub fn grid_mut(&mut self) -> &mut Rc<Grid> {
        let Self::Grid(grid) = self else { mistyped("a grid") };
        grid
    }

    pub fn into_list(self) -> List {
        let Self::List(list) = self else { mistyped("a list") };
        list
    }

    #[inline]
    pub fn grid(&self) -> &Rc<Grid> {
        let Self::Grid(grid) = self else { mistyped("a grid") };
        grid
    }

    pub fn record(&self) -> &Record {
        let Self::Record(record) = self else { mistyped("a record") };
        record
    }

    pub fn piece(&self) -> Piece {
        Piece(self.word())
    }

    pub fn map(&self) -> &Map {
        let Self::Map(map) = self else { mistyped("a map") };
        map
    }

    pub fn map_mut(&mut self) -> &mut Rc<Map> {
        let Self::Map(map) = self else { mistyped("a map") };
        map
    }

    pub fn layer(&self) -> LayerId {
        let Self::Layer(layer) = self else { mistyped("a layer") };
        *layer
    }

    /// About what it costs to copy.
    pub fn size(&self) -> usize {
        match self {
            Self::List(List::Range { .. }) => 1,
            Self::List(list) => list.len(),
            Self::Grid(grid) => grid.values().len(),
            Self::Map(map) => map.len() * 4,
            Self::Record(record) => record.fields().map(|field| field.size()).sum(),
            Self::Word(_) | Self::Cell(_) | Self::Layer(_) | Self::AllBut(_) => 1,
        }
    }

    /// A cell as a list of one, or the cells of a list.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Cell(cell) => std::slice::from_ref(cell),
            other => other.list().cells(),
        }
    }

    /// Whether this value, taken as a kind, covers what a cell holds.
    #[inline]
    pub fn covers(&self, held: i64) -> bool {
        match self {
            Self::Word(word) => *word == held,
            Self::List(list) => list.contains_word(held),
            Self::AllBut(kind) => kind.leaves_out(held),
            _ => mistyped("a kind"),
        }
    }

    #[inline(never)]
    fn leaves_out(&self, held: i64) -> bool {
        !self.covers(held)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Word(truth.into())
    }
}

impl From<Grid> for Value {
    fn from(grid: Grid) -> Self {
        Self::Grid(Rc::new(grid))
    }
}

impl<T> From<Buffer<T>> for Value
where
    List: From<Buffer<T>>,
{
    fn from(items: Buffer<T>) -> Self {
        Self::List(items.into())
    }
}
