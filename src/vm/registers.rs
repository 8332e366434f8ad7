//! Typed registers. Words and cells are stored bare, so most instructions have no tag to test and
//! nothing to drop.
//!
//! A register can be made only by a [`Layout`], so it is in bounds of the [`Registers`] of that
//! layout, and the hot loop does not check that again. [`Layout::allocate`] is where that is promised.
#![allow(unsafe_code)]

use std::ops::{Index, IndexMut};

use super::live::{Liveness, Register};
use super::scratch::Scratch;

use crate::runtime::value::{Cell, Packed, Type, Value};

/// An integer, a truth value, a character or a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(u32);

/// `N` words in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Words<const N: usize>(u32);

/// A row and a column.
pub type CellReg = Words<2>;

/// Any other value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object(u32);

/// The working memory of one loop or query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScratchReg(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reg {
    Word(Word),
    Cell(CellReg),
    Object(Object),
}

impl<const N: usize> Words<N> {
    pub fn word(self, at: usize) -> Word {
        assert!(at < N);
        Word(self.0 + at as u32)
    }

    pub fn pair(self, at: usize) -> Words<2> {
        assert!(at + 1 < N);
        Words(self.0 + at as u32)
    }
}

impl Reg {
    pub fn word(self) -> Word {
        let Self::Word(word) = self else { crate::runtime::value::mistyped("a word") };
        word
    }

    pub fn cell(self) -> CellReg {
        let Self::Cell(cell) = self else { crate::runtime::value::mistyped("a cell") };
        cell
    }

    pub fn object(self) -> Object {
        let Self::Object(object) = self else { crate::runtime::value::mistyped("an object") };
        object
    }

    /// None for an object.
    pub fn words(self) -> Vec<Word> {
        match self {
            Self::Word(word) => vec![word],
            Self::Cell(cell) => vec![cell.word(0), cell.word(1)],
            Self::Object(_) => Vec::new(),
        }
    }
}

/// The registers of some code, with what they hold at the start.
#[derive(Default)]
pub struct Layout {
    words: Vec<i64>,
    objects: Vec<Value>,
    scratches: usize,
    pub live: Liveness,
}

impl Layout {
    pub fn words<const N: usize>(&mut self) -> Words<N> {
        let words = self.words_holding([0; N]);
        (0..N).for_each(|at| self.live.push(Register::Word(words.word(at))));
        words
    }

    pub fn words_holding<const N: usize>(&mut self, values: [i64; N]) -> Words<N> {
        self.words.extend(values);
        Words((self.words.len() - N) as u32)
    }

    pub fn word(&mut self) -> Word {
        self.words::<1>().word(0)
    }

    pub fn scratch(&mut self) -> ScratchReg {
        let scratch = ScratchReg(self.scratches as u32);
        self.scratches += 1;
        self.live.push(Register::Scratch(scratch));
        scratch
    }

    pub fn of_type(&mut self, ty: &Type) -> Reg {
        match ty {
            Type::Cell => Reg::Cell(self.words()),
            _ if ty.is_unboxed() || *ty == Type::Nothing => Reg::Word(self.word()),
            _ => {
                let object = Object(self.objects.len() as u32);
                self.objects.push(Value::default());
                self.live.push(Register::Object(object));
                Reg::Object(object)
            }
        }
    }

    /// A register that starts with a value.
    pub fn holding(&mut self, value: Value) -> Reg {
        match value {
            Value::Word(word) => Reg::Word(self.words_holding([word]).word(0)),
            Value::Cell(cell) => Reg::Cell(self.words_holding([cell.row, cell.col])),
            object => {
                self.objects.push(object);
                Reg::Object(Object(self.objects.len() as u32 - 1))
            }
        }
    }
}

pub struct Registers {
    words: Box<[i64]>,
    objects: Box<[Value]>,
}

pub struct Scratches(Box<[Box<Scratch>]>);

impl Layout {
    /// # Safety
    ///
    /// They must be indexed only by registers that this layout has made.
    pub unsafe fn allocate(&self) -> (Registers, Scratches) {
        let registers =
            Registers { words: self.words.clone().into(), objects: self.objects.clone().into() };
        (registers, Scratches((0..self.scratches).map(|_| Box::default()).collect()))
    }
}

impl Registers {
    pub fn cell(&self, at: CellReg) -> Cell {
        let [row, col] = &self[at];
        Cell::read(row, col)
    }

    pub fn set_cell(&mut self, at: CellReg, cell: Cell) {
        self[at] = [cell.row, cell.col];
    }

    #[inline(always)]
    pub fn get(&self, at: Reg) -> Value {
        match at {
            Reg::Word(at) => Value::Word(self[at]),
            Reg::Cell(at) => Value::Cell(self.cell(at)),
            Reg::Object(at) => self[at].clone(),
        }
    }

    /// Looks at a value without copying it.
    #[inline(always)]
    pub fn with<R>(&self, at: Reg, look: impl FnOnce(&Value) -> R) -> R {
        match at {
            Reg::Object(at) => look(&self[at]),
            // A word or a cell owns nothing, and this spares a call of `Value`'s destructor.
            scalar => look(&std::mem::ManuallyDrop::new(self.get(scalar))),
        }
    }

    /// A key of a map, if it is small and of a usual form.
    #[inline(always)]
    pub fn packed(&self, key: Reg) -> Option<Packed> {
        match key {
            Reg::Word(word) => Packed::of_numbers(&[self[word]]),
            Reg::Cell(cell) => Packed::of_numbers(&self[cell]),
            Reg::Object(object) => Packed::of_usual(&self[object]),
        }
    }

    /// As [`Self::with`], with an object in another register to change.
    #[inline(always)]
    pub fn change_with<R>(
        &mut self,
        changed: Object,
        at: Reg,
        change: impl FnOnce(&mut Value, &Value) -> R,
    ) -> R {
        let scalar;
        let (changed, other) = match at {
            Reg::Object(at) => self.two(changed, at).expect("they differ"),
            _ => {
                scalar = std::mem::ManuallyDrop::new(self.get(at));
                (&mut self[changed], &*scalar)
            }
        };
        change(changed, other)
    }

    #[inline(always)]
    pub fn set(&mut self, at: Reg, value: Value) {
        match at {
            Reg::Word(at) => self[at] = value.into_word(),
            Reg::Cell(at) => self.set_cell(at, value.into_cell()),
            Reg::Object(at) => self.set_object(at, value),
        }
    }

    pub fn set_object(&mut self, at: Object, value: Value) {
        self[at].replace(value);
    }

    /// One register to write and another to read, unless they are the same.
    #[inline(always)]
    pub fn two(&mut self, to: Object, from: Object) -> Option<(&mut Value, &Value)> {
        let indices = (to != from).then_some([to.0 as usize, from.0 as usize])?;
        // SAFETY: they differ, and each is in bounds as for indexing, below.
        let [to, from] = unsafe { self.objects.get_disjoint_unchecked_mut(indices) };
        Some((to, from))
    }

    pub fn swap(&mut self, a: Object, b: Object) {
        self.objects.swap(a.0 as usize, b.0 as usize);
    }

    /// Most rows and states have so few words that they need no loop.
    #[inline(always)]
    pub fn set_words(&mut self, words: &[Word], values: &[i64]) {
        match (words, values) {
            ([], _) => {}
            (&[a], &[w, ..]) => self[a] = w,
            (&[a, b], &[w, x, ..]) => [self[a], self[b]] = [w, x],
            (&[a, b, c], &[w, x, y, ..]) => [self[a], self[b], self[c]] = [w, x, y],
            (&[a, b, c, d], &[w, x, y, z, ..]) => {
                [self[a], self[b], self[c], self[d]] = [w, x, y, z]
            }
            _ => words.iter().zip(values).for_each(|(&word, &value)| self[word] = value),
        }
    }
}

macro_rules! unchecked_index {
    ($owner:ty, $field:tt, $register:ty, $item:ty $(, const $n:ident)?) => {
        impl<$(const $n: usize)?> Index<$register> for $owner {
            type Output = $item;

            #[inline(always)]
            fn index(&self, at: $register) -> &$item {
                debug_assert!((at.0 as usize) < self.$field.len());
                // SAFETY: as `Layout::allocate` was promised, the layout that gave the array its length
                // made the register, with all its words.
                unsafe { &*self.$field.as_ptr().add(at.0 as usize).cast() }
            }
        }

        impl<$(const $n: usize)?> IndexMut<$register> for $owner {
            #[inline(always)]
            fn index_mut(&mut self, at: $register) -> &mut $item {
                debug_assert!((at.0 as usize) < self.$field.len());
                // SAFETY: as above.
                unsafe { &mut *self.$field.as_mut_ptr().add(at.0 as usize).cast() }
            }
        }
    };
}

unchecked_index!(Scratches, 0, ScratchReg, Box<Scratch>);
unchecked_index!(Registers, words, Word, i64);
unchecked_index!(Registers, words, Words<N>, [i64; N], const N);
unchecked_index!(Registers, objects, Object, Value);
