//! A piece is a row of its layer's table, which has a column for each field.
//!
//! A removed piece keeps its fields for as long as any value holds it. So each row counts its
//! holders, and is free for a new piece once the last has gone.

use std::cell::{Ref, RefCell};
use std::fmt;
use std::rc::Rc;

use crate::engine::Run;
use crate::runtime::meter;
use crate::runtime::value::{Cell, LayerId, Value};

/// A count of what has happened to pieces. It only grows, and is never 0.
pub type Moment = i64;

/// The one value that is shared, and not copied.
pub struct Piece {
    pub(super) table: Rc<Table>,
    pub(super) row: u32,
}

pub(super) struct Table {
    pub layer: LayerId,
    /// The position of the field `at`.
    pub at: usize,
    pub columns: RefCell<Columns>,
}

#[derive(Default)]
pub(super) struct Columns {
    /// In the order of their names. The first piece gives them their types.
    pub fields: Vec<Column>,
    holders: Vec<u32>,
    born: Vec<Moment>,
    /// When the piece came to its cell; or, negated, when it was removed.
    pub since: Vec<Moment>,
    /// How many rows have no holder, and the row from which to look for the next of them.
    free_rows: usize,
    next_row: usize,
    has_objects: bool,
}

pub(super) enum Column {
    Words(Vec<i64>),
    Cells(Vec<Cell>),
    Objects(Vec<Value>),
}

/// Writes a row of a column, which may be the one after its last.
#[inline(always)]
pub(super) fn put<T>(column: &mut Vec<T>, row: u32, item: T) {
    match column.get_mut(row as usize) {
        Some(old) => *old = item,
        None => column.push(item),
    }
}

impl Column {
    #[inline(always)]
    pub fn put(&mut self, row: u32, value: Value) {
        match self {
            Self::Words(words) => put(words, row, value.into_word()),
            Self::Cells(cells) => put(cells, row, value.into_cell()),
            Self::Objects(objects) => put(objects, row, value),
        }
    }

    #[inline(always)]
    fn get(&self, row: u32) -> Value {
        match self {
            Self::Words(words) => Value::Word(words[row as usize]),
            Self::Cells(cells) => Value::Cell(cells[row as usize]),
            Self::Objects(objects) => objects[row as usize].clone(),
        }
    }
}

impl Columns {
    #[cold]
    fn add_column(&mut self, first: &Value) {
        self.has_objects |= !first.is_scalar();
        self.fields.push(match first {
            Value::Word(_) => Column::Words(Vec::new()),
            Value::Cell(_) => Column::Cells(Vec::new()),
            _ => Column::Objects(Vec::new()),
        });
    }

    /// A row for a new piece. Free rows are taken in order, round and round, so that pieces of one age
    /// lie together and a loop over them reads memory in order. While few are free the table grows
    /// instead, which keeps each search short.
    #[inline(always)]
    fn take_row(&mut self) -> Run<u32> {
        let rows = self.holders.len();
        if self.free_rows <= rows / 16 {
            meter::make_room_to_add(rows, self.holders.capacity(), 20 + 16 * self.fields.len())?;
            return u32::try_from(rows).map_err(|_| meter::out_of_memory());
        }
        while self.holders[self.next_row] > 0 {
            self.next_row = if self.next_row + 1 == rows { 0 } else { self.next_row + 1 };
        }
        self.free_rows -= 1;
        Ok(self.next_row as u32)
    }

    #[inline(always)]
    fn let_go(&mut self, row: u32) {
        let holders = &mut self.holders[row as usize];
        *holders -= 1;
        if *holders == 0 {
            self.free(row);
        }
    }

    #[inline(never)]
    fn free(&mut self, row: u32) {
        self.free_rows += 1;
        for column in self.fields.iter_mut().filter(|_| self.has_objects) {
            if let Column::Objects(objects) = column {
                objects[row as usize] = Value::default();
            }
        }
    }
}

impl Table {
    /// Makes a piece that has just come to its cell.
    #[inline]
    pub fn add(self: &Rc<Self>, now: Moment, fields: impl Iterator<Item = Value>) -> Run<Piece> {
        let columns = &mut *self.columns.borrow_mut();
        let row = columns.take_row()?;
        for (position, value) in fields.enumerate() {
            if position == columns.fields.len() {
                columns.add_column(&value);
            }
            columns.fields[position].put(row, value);
        }
        put(&mut columns.holders, row, 1);
        put(&mut columns.born, row, now);
        put(&mut columns.since, row, now);
        Ok(Piece { table: Rc::clone(self), row })
    }

    /// The piece in a row that has one.
    pub fn piece(self: &Rc<Self>, row: u32) -> Piece {
        self.columns.borrow_mut().holders[row as usize] += 1;
        Piece { table: Rc::clone(self), row }
    }

    /// Every piece that any value holds, removed ones too.
    pub fn pieces(self: &Rc<Self>) -> impl Iterator<Item = Piece> {
        let is_held = |&row: &u32| self.columns.borrow().holders[row as usize] > 0;
        (0..self.rows() as u32).filter(is_held).map(|row| self.piece(row))
    }

    pub fn rows(&self) -> usize {
        self.columns.borrow().holders.len()
    }
}

impl Piece {
    fn columns(&self) -> Ref<'_, Columns> {
        self.table.columns.borrow()
    }

    /// Different for each piece of a run, and greater for a younger one.
    pub fn id(&self) -> u64 {
        self.columns().born[self.row as usize] as u64
    }

    pub fn layer(&self) -> LayerId {
        self.table.layer
    }

    pub fn field(&self, field: usize) -> Value {
        self.columns().fields[field].get(self.row)
    }

    /// A field that is a word. This and the next few give up where others would panic, so that an
    /// instruction's usual case makes no call.
    #[inline(always)]
    pub fn word(&self, field: usize) -> Option<i64> {
        let columns = self.table.columns.try_borrow().ok()?;
        let Column::Words(words) = columns.fields.get(field)? else { return None };
        words.get(self.row as usize).copied()
    }

    #[inline(always)]
    pub fn cell(&self, field: usize) -> Option<Cell> {
        let columns = self.table.columns.try_borrow().ok()?;
        let Column::Cells(cells) = columns.fields.get(field)? else { return None };
        cells.get(self.row as usize).copied()
    }

    /// As [`Self::put`]. It is all that a write of a word needs, unless [`super::Pieces::is_watched`].
    #[inline(always)]
    pub fn put_word(&self, field: usize, word: i64) -> Option<()> {
        let columns = &mut *self.table.columns.try_borrow_mut().ok()?;
        let Column::Words(words) = columns.fields.get_mut(field)? else { return None };
        words.get_mut(self.row as usize).map(|old| *old = word)
    }

    /// As [`Value::share`].
    #[inline(always)]
    pub fn share(&mut self, new: &Self) -> Option<()> {
        let mut columns = self.table.columns.try_borrow_mut().ok()?;
        let holders = std::cell::Cell::from_mut(&mut columns.holders[..]).as_slice_of_cells();
        let (of_old, of_new) = (holders.get(self.row as usize)?, holders.get(new.row as usize)?);
        (of_old.get() > 1 && Rc::ptr_eq(&self.table, &new.table)).then(|| {
            of_old.update(|holders| holders - 1);
            of_new.update(|holders| holders + 1);
            self.row = new.row;
        })
    }

    /// In the order of their names.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = Value> {
        (0..self.columns().fields.len()).map(|field| self.field(field))
    }

    pub fn at(&self) -> Cell {
        self.cell(self.table.at).expect("`at` is a cell")
    }

    pub(super) fn since(&self) -> Moment {
        self.columns().since[self.row as usize]
    }

    pub(super) fn set_since(&self, moment: Moment) {
        self.table.columns.borrow_mut().since[self.row as usize] = moment;
    }

    /// Writes a field, and tells neither the journal nor the index of cells.
    #[inline(always)]
    pub(super) fn put(&self, field: usize, value: Value) {
        self.table.columns.borrow_mut().fields[field].put(self.row, value);
    }

    /// When it came to its cell, unless it has been removed.
    pub fn arrived(&self) -> u64 {
        self.since().unsigned_abs()
    }

    pub fn is_removed(&self) -> bool {
        self.since() < 0
    }

    pub fn was_removed_since(&self, moment: Moment) -> bool {
        self.since() < -moment
    }
}

impl Clone for Piece {
    #[inline(always)]
    fn clone(&self) -> Self {
        self.table.piece(self.row)
    }
}

impl Drop for Piece {
    fn drop(&mut self) {
        self.table.columns.borrow_mut().let_go(self.row);
    }
}

impl PartialEq for Piece {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.row == other.row && Rc::ptr_eq(&self.table, &other.table)
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "piece {}", self.id())
    }
}
