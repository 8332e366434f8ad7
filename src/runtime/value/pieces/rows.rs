//! Where the fields of pieces lie. A piece has a *row* of words, and all rows are in one array.
//!
//! A row starts with two words that the layer needs, and then `at`. The other words and cells
//! follow, and last an index into `objects` for each field of another type.

use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::run;
use crate::engine::Run;
use crate::runtime::value::{Buffer, Cell, LayerId, Record, RecordType, Type, Value};

const ROW_BITS: u32 = 28;
const ROW_MASK: i64 = (1 << ROW_BITS) - 1;

/// The piece's serial number, with its layer in the low bits.
const TAG: usize = 0;
/// When it came to its cell; or, negated, when it was removed.
const SINCE: usize = 1;
const AT: usize = 2;
const SHORTEST_ROW: usize = AT + 2;

/// A count of what has happened to pieces. It only grows, and is never 0.
pub type Moment = i64;

/// A piece as a value holds it, in one word: its serial number, and below that where its row starts.
/// So pieces compare by age, and one that takes over a row differs from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(pub i64);

impl Piece {
    /// It counts the pieces of a run, from 1.
    pub fn serial(self) -> i64 {
        self.0 >> ROW_BITS
    }

    pub(super) fn row(self) -> usize {
        (self.0 & ROW_MASK) as usize
    }

    /// A small number that no other row has, for tables beside the rows.
    pub(super) fn number(self) -> usize {
        self.row() / SHORTEST_ROW
    }
}

/// Which word of a row a field starts at, and what is there.
#[derive(Clone, Copy, PartialEq)]
pub enum Offset {
    Word(u32),
    Cell(u32),
    Object(u32),
}

impl Offset {
    pub const AT: Self = Self::Cell(AT as u32);

    /// The fields of a layer in the order in which they lie in a row.
    pub fn order(record: &RecordType) -> impl Iterator<Item = usize> {
        let rank = |(name, ty): &(String, Type)| u8::from(name != "at") + u8::from(!ty.is_scalar());
        let fields = move || record.fields.iter().map(rank).enumerate();
        (0..3).flat_map(move |wanted| fields().filter(move |it| it.1 == wanted).map(|it| it.0))
    }

    /// One for each field, in the order of their names.
    pub fn of_fields(record: &RecordType) -> Vec<Self> {
        let (mut offsets, mut next) = (vec![Self::AT; record.fields.len()], AT as u32);
        for field in Self::order(record) {
            (offsets[field], next) = match &record.fields[field].1 {
                Type::Cell => (Self::Cell(next), next + 2),
                ty if ty.is_word() => (Self::Word(next), next + 1),
                _ => (Self::Object(next), next + 1),
            };
        }
        offsets
    }
}

/// The rows of one layer.
struct Table {
    offsets: Vec<Offset>,
    width: usize,
    /// How many of the last words stand for objects.
    objects: usize,
    free: Vec<u32>,
}

pub struct Rows {
    /// The first row is no piece's, so that 0 can stand for none.
    words: Buffer<i64>,
    objects: Buffer<Value>,
    tables: Vec<Table>,
    made: i64,
}

impl Rows {
    pub(super) fn new<'t>(layers: impl Iterator<Item = &'t RecordType>) -> Self {
        let table = |record: &RecordType| {
            let types = || record.fields.iter().map(|(_, ty)| ty);
            let width = AT + types().len() + types().filter(|&ty| *ty == Type::Cell).count();
            let objects = types().filter(|ty| !ty.is_scalar()).count();
            Table { offsets: Offset::of_fields(record), width, objects, free: Vec::new() }
        };
        let (words, tables) = (vec![0; SHORTEST_ROW].into(), layers.map(table).collect());
        Self { words, objects: Buffer::new(), tables, made: 0 }
    }

    /// The serial number of the youngest piece.
    pub fn made(&self) -> i64 {
        self.made
    }

    /// Makes a piece, given its first words and its objects in the order of [`Offset::order`].
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        layer: LayerId,
        words: impl Iterator<Item = i64>,
        objects: impl Iterator<Item = Value>,
    ) -> Run<Piece> {
        if self.tables[layer.0].free.is_empty() || self.made == i64::MAX >> ROW_BITS {
            self.grow(layer)?;
        }
        let Table { width, objects: count, ref mut free, .. } = self.tables[layer.0];
        let start = free.pop().expect("one was just made") as usize;
        let (row, indices) = self.words[start..start + width].split_at_mut(width - count);
        self.made += 1;
        row[TAG] = self.made << ROW_BITS | layer.0 as i64;
        row[AT..].iter_mut().zip(words).for_each(|(old, new)| *old = new);
        indices.iter().zip(objects).for_each(|(&index, new)| self.objects[index as usize] = new);
        Ok(Piece(self.made << ROW_BITS | start as i64))
    }

    #[inline(never)]
    fn grow(&mut self, layer: LayerId) -> Run<()> {
        let Table { width, objects, ref mut free, .. } = self.tables[layer.0];
        if self.words.len() + width > 1 << ROW_BITS || self.made == i64::MAX >> ROW_BITS {
            let message =
                "this is past the limit of 2 GiB of pieces at once, or 2^35 pieces in all";
            return Err(Diagnostic::unplaced(run::MEMORY_LIMIT, message).into());
        }
        let (start, first) = (self.words.len() as u32, self.objects.len() as i64);
        self.objects.extend(std::iter::repeat_n(Value::default(), objects))?;
        self.words
            .extend(std::iter::repeat_n(0, width - objects).chain(first..first + objects as i64))?;
        free.push(start);
        Ok(())
    }

    /// Gives up the row of a removed piece that nothing holds.
    pub(super) fn free(&mut self, piece: Piece) {
        let layer = self.layer(piece);
        self.tables[layer.0].free.push(piece.row() as u32);
    }

    /// Has the free rows taken in order, if many of them have just been freed. Pieces of one age then lie
    /// together, and a loop over them reads memory in order. With a bit for each word this is linear.
    pub(super) fn sort_free_rows(&mut self, freed: usize) {
        let blocks = self.words.len().div_ceil(64);
        let pays =
            |table: &&mut Table| (1024.max(blocks / 4)..freed * 4).contains(&table.free.len());
        for Table { free, .. } in self.tables.iter_mut().filter(pays) {
            let mut bits = vec![0_u64; blocks];
            free.drain(..).for_each(|row| bits[row as usize / 64] |= 1 << (row % 64));
            for (mut bits, block) in bits.into_iter().zip(0..blocks as u32).rev() {
                while let Some(bit) = bits.checked_ilog2() {
                    free.push(block * 64 + bit);
                    bits ^= 1 << bit;
                }
            }
        }
    }

    /// More than the [`Piece::number`] of any piece.
    pub(super) fn len(&self) -> usize {
        self.words.len() / SHORTEST_ROW
    }

    /// The piece that has a row now.
    pub(super) fn piece_in(&self, row: u32) -> Piece {
        Piece(self.words[row as usize + TAG] & !ROW_MASK | i64::from(row))
    }

    /// Whether a word is a piece. What a name holds out of its scope need not be one.
    pub fn knows(&self, piece: Piece) -> bool {
        let tag = self.words.get(piece.row() + TAG);
        piece.serial() > 0 && tag.is_some_and(|tag| tag >> ROW_BITS == piece.serial())
    }

    pub fn layer(&self, piece: Piece) -> LayerId {
        LayerId((self.words[piece.row() + TAG] & ROW_MASK) as usize)
    }

    /// This and the next two give `None` only for what is no piece, or no field of it.
    #[inline(always)]
    pub fn word(&self, piece: Piece, offset: u32) -> Option<i64> {
        self.words.get(piece.row() + offset as usize).copied()
    }

    #[inline(always)]
    pub fn cell(&self, piece: Piece, offset: u32) -> Option<Cell> {
        let start = piece.row() + offset as usize;
        let [row, col] = self.words.get(start..start + 2)? else { return None };
        Some(Cell::read(row, col))
    }

    #[inline(always)]
    pub(super) fn word_mut(&mut self, piece: Piece, offset: u32) -> Option<&mut i64> {
        self.words.get_mut(piece.row() + offset as usize)
    }

    pub(super) fn offset(&self, piece: Piece, field: usize) -> Offset {
        self.tables[self.layer(piece).0].offsets[field]
    }

    #[inline(always)]
    pub fn get(&self, piece: Piece, offset: Offset) -> Value {
        let row = &self.words[piece.row()..];
        match offset {
            Offset::Word(at) => Value::Word(row[at as usize]),
            Offset::Cell(at) => Value::Cell(Cell::new(row[at as usize], row[at as usize + 1])),
            Offset::Object(at) => self.objects[row[at as usize] as usize].clone(),
        }
    }

    /// Writes a field, and tells neither the journal nor the index of cells.
    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, offset: Offset, value: Value) {
        let row = &mut self.words[piece.row()..];
        match offset {
            Offset::Word(at) => row[at as usize] = value.into_word(),
            Offset::Cell(at) => {
                let cell = value.into_cell();
                row[at as usize..][..2].copy_from_slice(&[cell.row, cell.col]);
            }
            Offset::Object(at) => self.objects[row[at as usize] as usize] = value,
        }
    }

    pub(super) fn put_all(&mut self, piece: Piece, record: &Record) {
        for (field, value) in record.fields().enumerate() {
            self.put(piece, self.offset(piece, field), value);
        }
    }

    pub fn field(&self, piece: Piece, field: usize) -> Value {
        self.get(piece, self.offset(piece, field))
    }

    /// In the order of their names.
    pub fn fields(&self, piece: Piece) -> impl ExactSizeIterator<Item = Value> {
        self.tables[self.layer(piece).0].offsets.iter().map(move |&offset| self.get(piece, offset))
    }

    #[inline(always)]
    pub fn at(&self, piece: Piece) -> Cell {
        self.cell(piece, AT as u32).expect("every row has a cell")
    }

    /// When a piece came to its cell; or, negated, when it was removed.
    pub fn since(&self, piece: Piece) -> Moment {
        self.words[piece.row() + SINCE]
    }

    pub(super) fn set_since(&mut self, piece: Piece, moment: Moment) {
        self.words[piece.row() + SINCE] = moment;
    }

    /// It may be asked of a piece whose row has gone to another.
    pub fn is_removed(&self, piece: Piece) -> bool {
        (self.since(piece) < 0) | (self.words[piece.row() + TAG] >> ROW_BITS != piece.serial())
    }
}
