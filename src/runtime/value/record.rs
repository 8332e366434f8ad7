//! Records, whose fields are in the order of their names.
//!
//! A list of them that is made in one go is stored a column a field, so that a million cost no
//! allocation each. A single one is flat if it is a few words and cells: its words lie end to end.

use std::rc::Rc;

use super::index::Index;
use super::{Buffer, Cell, Kind, List, Shared, Value};
use crate::diagnostic::Fault;

#[derive(Debug)]
pub enum Column {
    /// An element a record.
    Plain(List),
    /// A list of words a record, laid end to end. `bounds` starts at 0 and has one more a record.
    WordLists { words: Shared<i64>, bounds: Buffer<u32> },
}

#[derive(Debug)]
pub struct Table {
    len: usize,
    columns: Vec<Column>,
    pub(super) index: Index,
}

impl Table {
    pub fn new(len: usize, columns: Vec<Column>) -> Self {
        Self { len, columns, index: Index::default() }
    }

    /// A table whose columns each come with their position.
    pub fn placed(len: usize, columns: impl IntoIterator<Item = (usize, Column)>) -> Self {
        let mut columns: Vec<_> = columns.into_iter().collect();
        columns.sort_by_key(|&(position, _)| position);
        Self::new(len, columns.into_iter().map(|(_, column)| column).collect())
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// One field of every record, if it is stored as a list.
    pub fn column(&self, field: usize) -> Option<&List> {
        if let Column::Plain(list) = self.columns.get(field)? { Some(list) } else { None }
    }

    #[inline(always)]
    fn at(&self, row: usize, field: usize) -> Value {
        match &self.columns[field] {
            Column::Plain(list) => list.at(row),
            Column::WordLists { words, bounds } => {
                let start = bounds[row] as usize;
                Value::List(List::Words(words.window(start, bounds[row + 1] as usize - start)))
            }
        }
    }
}

/// The most words in a flat record.
pub const FLAT_WORDS: usize = 7;

#[derive(Clone, Debug, Default)]
pub struct Flat {
    pub words: [i64; FLAT_WORDS],
    /// Where each field starts, and then where the last ends, over and over.
    bounds: [u8; FLAT_WORDS + 1],
}

impl Flat {
    /// One of zeros whose fields take so many words each, if there is room for them.
    pub fn of_widths(widths: impl Iterator<Item = usize>) -> Option<Self> {
        let mut flat = Self::default();
        widths
            .enumerate()
            .try_for_each(|(field, width)| flat.add_field(field, width).map(drop))
            .map(|()| flat)
    }

    #[inline(always)]
    fn add_field(&mut self, field: usize, width: usize) -> Option<&mut [i64]> {
        let start = usize::from(self.bounds[FLAT_WORDS]);
        let words = self.words.get_mut(start..start + width).filter(|_| width > 0)?;
        self.bounds =
            std::array::from_fn(
                |at| if at > field { (start + width) as u8 } else { self.bounds[at] },
            );
        Some(words)
    }

    pub fn with(&self, words: [i64; FLAT_WORDS]) -> Self {
        Self { words, bounds: self.bounds }
    }

    fn len(&self) -> usize {
        self.bounds.windows(2).filter(|pair| pair[0] < pair[1]).count()
    }

    #[inline(always)]
    pub fn field_mut(&mut self, field: usize) -> Option<&mut [i64]> {
        let &[start, end] = self.bounds.get(field..)?.first_chunk()?;
        self.words.get_mut(start.into()..end.into())
    }

    #[inline(always)]
    fn field(&self, field: usize) -> Value {
        let start = usize::from(self.bounds[field]);
        match self.bounds[field + 1] - self.bounds[field] {
            1 => Value::Word(self.words[start]),
            _ => Value::Cell(Cell::new(self.words[start], self.words[start + 1])),
        }
    }

    /// The words from the first of a field on.
    fn from(&self, field: usize) -> Option<&[i64]> {
        self.words.get(usize::from(*self.bounds.get(field)?)..)
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[i64] {
        &self.words[..FLAT_WORDS.min(self.bounds[FLAT_WORDS].into())]
    }
}

/// How many words a value takes in a flat record, or 0 if it cannot be in one; and those words.
#[inline(always)]
pub(super) fn words_of(value: &Value) -> (usize, [i64; 2]) {
    match *value {
        Value::Word(word) => (1, [word, 0]),
        Value::Cell(cell) => (2, [cell.row, cell.col]),
        _ => (0, [0; 2]),
    }
}

#[derive(Clone, Debug)]
pub enum Record {
    Row(Rc<Table>, u32),
    Flat(Rc<Flat>),
    Mixed(Rc<Vec<Value>>),
}

impl Record {
    #[inline]
    pub fn of(fields: impl IntoIterator<Item = Value>) -> Self {
        let mut flat = Flat::default();
        let mut fields = fields.into_iter().enumerate();
        while let Some((position, value)) = fields.next() {
            let (width, new) = words_of(&value);
            let Some(words) = flat.add_field(position, width) else {
                let earlier = (0..position).map(|field| flat.field(field));
                let all = earlier.chain([value]).chain(fields.map(|(_, value)| value));
                return Self::Mixed(Rc::new(all.collect()));
            };
            words.iter_mut().zip(new).for_each(|(old, new)| *old = new);
            std::mem::forget(value);
        }
        Self::Flat(Rc::new(flat))
    }

    #[inline(always)]
    pub fn field(&self, field: usize) -> Value {
        match self {
            Self::Row(table, row) => table.at(*row as usize, field),
            Self::Flat(flat) => flat.field(field),
            Self::Mixed(fields) => fields[field].clone(),
        }
    }

    /// A field that is a word, unless it is of a range. Like the next two, it needs no call.
    #[inline(always)]
    pub fn word(&self, field: usize) -> Option<i64> {
        match self {
            Self::Row(table, row) if let List::Words(words) = table.column(field)? => {
                words.nth(i64::from(*row) + 1).copied()
            }
            Self::Flat(flat) => flat.from(field)?.first().copied(),
            Self::Mixed(fields) if let Value::Word(word) = fields.get(field)? => Some(*word),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn cell(&self, field: usize) -> Option<Cell> {
        match self {
            Self::Row(table, row) if let List::Cells(cells) = table.column(field)? => {
                cells.nth(i64::from(*row) + 1).copied()
            }
            Self::Flat(flat) => {
                flat.from(field)?.first_chunk().map(|&[row, col]| Cell { row, col })
            }
            Self::Mixed(fields) if let Value::Cell(cell) = fields.get(field)? => Some(*cell),
            _ => None,
        }
    }

    /// A field that is stored as a value.
    #[inline(always)]
    pub fn object(&self, field: usize) -> Option<&Value> {
        match self {
            Self::Row(table, row) if let List::Values(values) = table.column(field)? => {
                values.nth(i64::from(*row) + 1)
            }
            Self::Mixed(fields) => fields.get(field),
            _ => None,
        }
    }

    #[inline(never)]
    fn copy_of_field(&self, field: usize) -> Value {
        self.field(field)
    }

    /// A field as a kind. A short list is read where it lies.
    #[inline(always)]
    pub fn kind(&self, field: usize) -> Kind {
        if let Self::Row(table, row) = self
            && let Column::WordLists { words, bounds } = &table.columns[field]
            && let [start, end, ..] = bounds[*row as usize..]
            && let Some(kind) = Kind::of_few(&words[start as usize..end as usize])
        {
            return kind;
        }
        Kind::of(&self.field(field))
    }

    pub fn fields(&self) -> impl ExactSizeIterator<Item = Value> {
        let count = match self {
            Self::Row(table, _) => table.columns.len(),
            Self::Flat(flat) => flat.len(),
            Self::Mixed(fields) => fields.len(),
        };
        (0..count).map(|field| self.copy_of_field(field))
    }

    /// Lets `change` rewrite a field. The record is copied first if another value shares it.
    #[inline]
    pub fn update(
        &mut self,
        field: usize,
        change: impl FnOnce(&mut Value) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if let Self::Row(..) = self {
            *self = Self::of(self.fields());
        }
        match self {
            Self::Row(..) => unreachable!("it was just given its own fields"),
            Self::Flat(flat) => {
                let mut value = flat.field(field);
                change(&mut value)?;
                let words = Rc::make_mut(flat).field_mut(field).expect("it was just read");
                words.iter_mut().zip(words_of(&value).1).for_each(|(old, new)| *old = new);
                Ok(())
            }
            Self::Mixed(fields) => change(&mut Rc::make_mut(fields)[field]),
        }
    }
}
