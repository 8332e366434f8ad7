//! Lists, stored by the sort of their elements.

use std::rc::Rc;

use super::{Buffer, Cell, Piece, Record, Shared, Table, Value, mistyped};
use crate::diagnostic::Fault;

/// An empty list of any type may be in any of these forms.
#[derive(Clone, Debug)]
pub enum List {
    Range {
        first: i64,
        len: u64,
    },
    Words(Shared<i64>),
    Cells(Shared<Cell>),
    /// Every row of a table.
    Records(Rc<Table>),
    /// Values of any other type.
    Values(Shared<Value>),
}

impl List {
    pub const EMPTY: Self = Self::Range { first: 0, len: 0 };

    /// `first..last`, unless it holds every integer there is, which is one more than can be counted.
    pub fn range(first: i64, last: i64) -> Option<Self> {
        Some(Self::Range { first, len: Self::range_length(first, last)? })
    }

    pub fn range_length(first: i64, last: i64) -> Option<u64> {
        if last < first { Some(0) } else { last.abs_diff(first).checked_add(1) }
    }

    pub fn of_text(text: &str) -> Result<Self, Fault> {
        Ok(Buffer::collect(text.chars().map(|c| c as i64))?.into())
    }

    pub fn collect(items: impl IntoIterator<Item = Value>) -> Result<Self, Fault> {
        let items = items.into_iter();
        let mut list = ListBuilder::expecting(items.size_hint().0);
        for item in items {
            list.push(item)?;
        }
        Ok(list.finish())
    }

    /// Only a range can be longer than memory, and so than a browser's `usize`.
    pub fn length(&self) -> u64 {
        if let Self::Range { len, .. } = self { *len } else { self.len() as u64 }
    }

    /// As [`Self::at`], for a position that may lie that far out.
    #[inline(always)]
    pub fn nth(&self, position: u64) -> Value {
        match self {
            Self::Range { first, .. } => Value::Word(first.wrapping_add(position as i64)),
            _ => self.at(position as usize),
        }
    }

    /// The length, or as near to it as a `usize` gets.
    #[inline(always)]
    pub fn len(&self) -> usize {
        match self {
            Self::Range { len, .. } => usize::try_from(*len).unwrap_or(usize::MAX),
            Self::Words(items) => items.len(),
            Self::Cells(items) => items.len(),
            Self::Records(table) => table.len(),
            Self::Values(items) => items.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The element at a position, counted from 0.
    #[inline(always)]
    pub fn at(&self, position: usize) -> Value {
        match self {
            Self::Range { first, .. } => Value::Word(first.wrapping_add(position as i64)),
            Self::Words(items) => Value::Word(items[position]),
            Self::Cells(items) => Value::Cell(items[position]),
            Self::Records(table) => Value::Record(Record::Row(Rc::clone(table), position as u32)),
            Self::Values(items) => items[position].clone(),
        }
    }

    pub fn word_at(&self, position: usize) -> i64 {
        self.nth_word(position as u64)
    }

    #[inline(always)]
    pub fn nth_word(&self, position: u64) -> i64 {
        match self {
            Self::Range { first, .. } => first.wrapping_add(position as i64),
            Self::Words(items) => items[position as usize],
            _ => mistyped("a list of words"),
        }
    }

    pub fn set_word(&mut self, position: usize, word: i64) -> Result<(), Fault> {
        if !matches!(self, Self::Words(_)) {
            self.spell_out()?;
        }
        let Self::Words(words) = self else { mistyped("a list of words") };
        words.to_mut()?[position] = word;
        Ok(())
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        (0..self.len()).map(|position| self.at(position))
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = i64> + ExactSizeIterator + Clone {
        (0..self.len()).map(|position| self.word_at(position))
    }

    #[inline(always)]
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Cells(cells) => cells,
            _ if self.is_empty() => &[],
            _ => mistyped("a list of cells"),
        }
    }

    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = Piece> + ExactSizeIterator {
        self.words().map(Piece)
    }

    /// Whether this list, taken as a kind, has a word.
    #[inline(always)]
    pub fn contains_word(&self, word: i64) -> bool {
        match self {
            Self::Range { first, len } => (word.wrapping_sub(*first) as u64) < *len,
            Self::Words(items) => items.covers(word),
            _ => false,
        }
    }

    /// As [`Self::contains`], with no charge.
    pub fn covers(&self, item: &Value) -> bool {
        match (self, item) {
            (Self::Cells(cells), Value::Cell(cell)) => cells.covers(*cell),
            (_, Value::Word(word)) => self.contains_word(*word),
            _ => self.iter().any(|other| other == *item),
        }
    }

    #[inline]
    pub fn contains(&self, item: &Value) -> Result<bool, Fault> {
        match (self, item) {
            (Self::Range { .. }, Value::Word(word)) => Ok(self.contains_word(*word)),
            (Self::Words(words), Value::Word(word)) => words.has(word),
            (Self::Cells(cells), Value::Cell(cell)) => cells.has(cell),
            (Self::Values(items), _) => items.has(item),
            (Self::Records(table), _) if table.index.pays(0..table.len(), table.len())? => {
                table.index.look_up(item, 0..table.len(), |row| self.at(row))
            }
            (Self::Records(_), _) => {
                self.iter().try_fold(false, |found, other| Ok(found || other.equals(item)?))
            }
            // It is empty, and so may be in the form of another type.
            _ => Ok(false),
        }
    }

    /// `len` elements from a position, sharing storage where it can.
    pub fn window(&self, start: usize, len: usize) -> Result<Self, Fault> {
        Ok(match self {
            _ if len == 0 => Self::EMPTY,
            Self::Range { first, .. } => {
                Self::Range { first: first.wrapping_add(start as i64), len: len as u64 }
            }
            Self::Words(items) => Self::Words(items.window(start, len)),
            Self::Cells(items) => Self::Cells(items.window(start, len)),
            Self::Values(items) => Self::Values(items.window(start, len)),
            Self::Records(_) => Self::collect((start..start + len).map(|at| self.at(at)))?,
        })
    }

    /// As [`Self::window`], for a range of any length too.
    pub fn slice(&self, start: u64, len: u64) -> Result<Self, Fault> {
        match self {
            Self::Range { first, .. } => {
                Ok(Self::Range { first: first.wrapping_add(start as i64), len })
            }
            _ => self.window(start as usize, len as usize),
        }
    }

    /// Gives each element a place of its own, so that it can be written.
    fn spell_out(&mut self) -> Result<(), Fault> {
        if let Self::Range { .. } | Self::Records(_) = self {
            *self = Self::collect(self.iter())?;
        }
        Ok(())
    }

    /// Joins `other` on, in place when nothing else holds this list.
    pub fn append(&mut self, other: &Self) -> Result<(), Fault> {
        if self.is_empty() {
            *self = other.clone();
        } else if !other.is_empty() {
            self.spell_out()?;
            match self {
                Self::Words(items) if let Self::Words(more) = other => {
                    items.extend(more.iter().copied())?
                }
                Self::Words(items) => items.extend(other.words())?,
                Self::Cells(items) => items.extend(other.cells().iter().copied())?,
                Self::Values(items) => items.extend(other.iter())?,
                _ => unreachable!("the list was spelt out"),
            }
        }
        Ok(())
    }

    /// As [`Self::append`], but if `other` is much the longer, this list goes in front of it instead.
    /// The two then change places.
    pub fn join(&mut self, other: &mut Self) -> Result<(), Fault> {
        match (&*self, &mut *other) {
            (front, items) if items.len().saturating_sub(front.len()) <= 16 => {
                return self.append(other);
            }
            (Self::Words(front), Self::Words(items)) => items.prepend(front)?,
            (Self::Cells(front), Self::Cells(items)) => items.prepend(front)?,
            (Self::Values(front), Self::Values(items)) => items.prepend(front)?,
            _ => return self.append(other),
        }
        std::mem::swap(self, other);
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, item: Value) -> Result<(), Fault> {
        match (&mut *self, item) {
            (Self::Words(items), Value::Word(word)) => items.push(word),
            (Self::Cells(items), Value::Cell(cell)) => items.push(cell),
            (Self::Values(items), item) if !item.is_scalar() => items.push(item),
            (_, item) => self.push_first(item),
        }
    }

    /// Joins cells on, in place when nothing else holds this list.
    #[inline]
    pub fn extend_cells(
        &mut self,
        cells: impl ExactSizeIterator<Item = Cell>,
    ) -> Result<(), Fault> {
        match self {
            _ if cells.len() == 0 => Ok(()),
            Self::Cells(items) => items.extend(cells),
            empty => Buffer::collect(cells).map(|cells| *empty = cells.into()),
        }
    }

    /// As [`Self::extend_cells`].
    #[inline]
    pub fn extend_words(&mut self, words: impl ExactSizeIterator<Item = i64>) -> Result<(), Fault> {
        match self {
            _ if words.len() == 0 => Ok(()),
            Self::Words(items) => items.extend(words),
            other if other.is_empty() => Buffer::collect(words).map(|words| *other = words.into()),
            _ => mistyped("an empty list, or a stored one"),
        }
    }

    /// Pushes onto a list that is not yet stored as its elements need.
    fn push_first(&mut self, item: Value) -> Result<(), Fault> {
        fn with_room<T: Clone>(item: T) -> Result<Buffer<T>, Fault> {
            let mut items = Buffer::with_capacity(4)?;
            items.push(item).map(|()| items)
        }
        *self = match item {
            _ if !self.is_empty() => Self::collect(self.iter().chain([item]))?,
            Value::Word(word) => with_room(word)?.into(),
            Value::Cell(cell) => with_room(cell)?.into(),
            other => with_room(other)?.into(),
        };
        Ok(())
    }

    /// Lets `change` rewrite one element, without a copy of what that element holds.
    pub fn update<R>(
        &mut self,
        position: usize,
        change: impl FnOnce(&mut Value) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        self.spell_out()?;
        if let Self::Values(items) = self {
            return change(&mut items.to_mut()?[position]);
        }
        let mut item = self.at(position);
        let result = change(&mut item)?;
        match self {
            Self::Words(items) => items.to_mut()?[position] = item.word(),
            Self::Cells(items) => items.to_mut()?[position] = item.cell(),
            _ => unreachable!("the list was spelt out"),
        }
        Ok(result)
    }
}

impl From<Buffer<Value>> for List {
    /// The values are neither words nor cells.
    fn from(items: Buffer<Value>) -> Self {
        Self::Values(items.into())
    }
}

impl From<Buffer<i64>> for List {
    fn from(items: Buffer<i64>) -> Self {
        Self::Words(items.into())
    }
}

impl From<Buffer<Cell>> for List {
    fn from(items: Buffer<Cell>) -> Self {
        Self::Cells(items.into())
    }
}

/// Collects elements of one type, whichever that turns out to be.
#[derive(Default)]
pub struct ListBuilder {
    expected: usize,
    words: Buffer<i64>,
    cells: Buffer<Cell>,
    values: Buffer<Value>,
}

impl ListBuilder {
    pub fn expecting(expected: usize) -> Self {
        Self { expected, ..Self::default() }
    }

    #[inline]
    pub fn push(&mut self, item: Value) -> Result<(), Fault> {
        #[inline]
        fn push<T>(items: &mut Buffer<T>, item: T, expected: usize) -> Result<(), Fault> {
            if items.is_empty() {
                items.reserve(expected)?;
            }
            items.push(item)
        }
        match item {
            Value::Word(word) => push(&mut self.words, word, self.expected),
            Value::Cell(cell) => push(&mut self.cells, cell, self.expected),
            other => push(&mut self.values, other, self.expected),
        }
    }

    pub fn finish(self) -> List {
        if !self.words.is_empty() {
            self.words.into()
        } else if !self.cells.is_empty() {
            self.cells.into()
        } else if !self.values.is_empty() {
            List::Values(self.values.into())
        } else {
            List::EMPTY
        }
    }
}
