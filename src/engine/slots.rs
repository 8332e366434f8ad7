//! Where names keep their values. Words and cells are stored bare, so the commonest reads and
//! writes have no tag to test and nothing to drop.

use crate::diagnostic::Fault;
use crate::ir::{BOARD, Program, SlotId};
use crate::value::{Buffer, Cell, Type, Value};

/// A place for every slot in each array; its type says which one it uses.
pub struct Slots {
    pub words: Box<[i64]>,
    pub cells: Box<[Cell]>,
    pub objects: Box<[Value]>,
}

/// A slot, with the array that it uses.
#[derive(Clone, Copy, Debug)]
pub enum Home {
    Word(usize),
    Cell(usize),
    Object(usize),
}

impl Home {
    pub fn of(program: &Program, slot: SlotId) -> Self {
        match &program[slot].ty {
            ty if ty.is_word() => Self::Word(slot.0),
            Type::Cell => Self::Cell(slot.0),
            _ => Self::Object(slot.0),
        }
    }
}

impl Slots {
    pub fn new(count: usize) -> Self {
        Self {
            words: vec![0; count].into(),
            cells: vec![Cell::ZERO; count].into(),
            objects: vec![Value::default(); count].into(),
        }
    }

    #[inline]
    pub fn get(&self, home: Home) -> Value {
        match home {
            Home::Word(at) => Value::Word(self.words[at]),
            Home::Cell(at) => Value::Cell(self.cells[at]),
            Home::Object(at) => self.objects[at].clone(),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, value: Value) {
        // A word or a cell owns nothing, and this spares a call of `Value`'s destructor.
        let value = std::mem::ManuallyDrop::new(value);
        match *value {
            Value::Word(word) => self.words[slot] = word,
            Value::Cell(cell) => self.cells[slot] = cell,
            _ => self.objects[slot] = std::mem::ManuallyDrop::into_inner(value),
        }
    }
}

/// Some slots whose values are saved and loaded together. `board` is never one of them.
#[derive(Clone, Debug, Default)]
pub struct Names {
    words: Vec<usize>,
    cells: Vec<usize>,
    objects: Vec<usize>,
}

/// Saved values of [`Names`], a row a saving.
#[derive(Default)]
pub struct Rows {
    len: usize,
    words: Buffer<i64>,
    cells: Buffer<Cell>,
    objects: Buffer<Value>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
        self.words.truncate(0);
        self.cells.truncate(0);
        self.objects.truncate(0);
    }
}

impl Names {
    pub fn new(program: &Program, slots: impl IntoIterator<Item = SlotId>) -> Self {
        let mut names = Self::default();
        for slot in slots.into_iter().filter(|&slot| slot != BOARD) {
            match Home::of(program, slot) {
                Home::Word(at) => names.words.push(at),
                Home::Cell(at) => names.cells.push(at),
                Home::Object(at) => names.objects.push(at),
            }
        }
        names
    }

    /// The words and cells, and apart from them the objects.
    pub fn split(self) -> (Self, Self) {
        let objects = Self { objects: self.objects, ..Self::default() };
        (Self { words: self.words, cells: self.cells, objects: Vec::new() }, objects)
    }

    pub fn objects<'a>(&self, slots: &'a Slots) -> impl Iterator<Item = &'a Value> {
        self.objects.iter().map(|&at| &slots.objects[at])
    }

    #[inline(always)]
    pub fn save(&self, slots: &Slots, rows: &mut Rows) -> Result<(), Fault> {
        self.words.iter().try_for_each(|&at| rows.words.push(slots.words[at]))?;
        self.cells.iter().try_for_each(|&at| rows.cells.push(slots.cells[at]))?;
        self.objects.iter().try_for_each(|&at| rows.objects.push(slots.objects[at].clone()))?;
        rows.len += 1;
        Ok(())
    }

    #[inline(always)]
    pub fn load(&self, slots: &mut Slots, rows: &Rows, row: usize) {
        #[inline(always)]
        fn load<T: Clone>(names: &[usize], slots: &mut [T], saved: &[T], row: usize) {
            for (column, &at) in names.iter().enumerate() {
                slots[at] = saved[row * names.len() + column].clone();
            }
        }
        load(&self.words, &mut slots.words, &rows.words, row);
        load(&self.cells, &mut slots.cells, &rows.cells, row);
        load(&self.objects, &mut slots.objects, &rows.objects, row);
    }

    /// Whether the slots hold what the first row does.
    #[inline]
    pub fn unchanged(&self, slots: &Slots, rows: &Rows) -> bool {
        fn same<T: PartialEq>(names: &[usize], slots: &[T], saved: &[T]) -> bool {
            names.iter().zip(saved).all(|(&at, saved)| slots[at] == *saved)
        }
        same(&self.words, &slots.words, &rows.words)
            && same(&self.cells, &slots.cells, &rows.cells)
            && same(&self.objects, &slots.objects, &rows.objects)
    }
}
