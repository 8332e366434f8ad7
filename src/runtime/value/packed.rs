//! A small value as one word: a few numbers, in a cell, a list or a record.
//!
//! The top four bits count the numbers, which share the other 60 equally. So a cell has 30 bits for
//! each part, and a list of seven numbers has 8 for each. Values with as many numbers sort as their
//! words do.

use smallvec::SmallVec;

use super::record::words_of;
use super::{Buffer, Cell, List, Record, Value};
use crate::engine::Run;

const NUMBER_BITS: u32 = 60;
const MOST_NUMBERS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Packed(u64);

/// The bits of each of so many numbers, and what is added to it. Few numbers are negative, so only
/// a small part of the range is.
#[inline(always)]
fn width_and_bias(count: usize) -> Option<(u32, i64)> {
    const WIDTHS: [u8; MOST_NUMBERS + 1] = [60, 60, 30, 20, 15, 12, 10, 8, 7, 6, 6, 5, 5, 4, 4, 4];
    WIDTHS.get(count).map(|&width| (width.into(), (1 << width) >> 5))
}

impl Packed {
    #[inline(always)]
    pub fn of_numbers(numbers: &[i64]) -> Option<Self> {
        let (width, bias) = width_and_bias(numbers.len())?;
        let (mut word, mut all) = (0, 0);
        for number in numbers {
            let bits = number.wrapping_add(bias) as u64;
            (word, all) = (word << width | bits, all | bits);
        }
        (all >> width == 0).then_some(Self((numbers.len() as u64) << NUMBER_BITS | word))
    }

    /// As [`Self::of`], for the usual forms. It makes no call.
    #[inline(always)]
    pub fn of_usual(value: &Value) -> Option<Self> {
        match value {
            Value::Word(word) => Self::of_numbers(&[*word]),
            Value::Cell(cell) => Self::of_numbers(&[cell.row, cell.col]),
            Value::List(List::Words(words)) => Self::of_numbers(words),
            Value::Record(Record::Flat(flat)) => Self::of_numbers(flat.words()),
            _ => None,
        }
    }

    /// Whether a value fits does not depend on how it is stored.
    pub fn of(value: &Value) -> Option<Self> {
        let mut numbers = SmallVec::<[i64; 2 * MOST_NUMBERS]>::new();
        let add = |part| {
            let (width, words) = words_of(&part);
            numbers.extend_from_slice(&words[..width]);
            (width > 0).then_some(())
        };
        match value {
            Value::List(List::Words(_)) | Value::Record(Record::Flat(_)) => {
                return Self::of_usual(value);
            }
            Value::List(list) if list.len() <= MOST_NUMBERS => list.iter().try_for_each(add)?,
            Value::Record(record) => record.fields().try_for_each(add)?,
            other => return Self::of_usual(other),
        }
        Self::of_numbers(&numbers)
    }

    pub fn count(self) -> usize {
        (self.0 >> NUMBER_BITS) as usize
    }

    /// The value that was packed, given another of its type that is no empty list.
    pub fn unpack(self, like: &Value) -> Run<Value> {
        let (width, bias) = width_and_bias(self.count()).expect("the count has four bits");
        let mut left = self.count() as u32;
        let mut next = || {
            left -= 1;
            (self.0 >> (left * width) & ((1 << width) - 1)) as i64 - bias
        };
        let mut part = |like: &Value| match like {
            Value::Cell(_) => Value::Cell(Cell::new(next(), next())),
            _ => Value::Word(next()),
        };
        Ok(match like {
            _ if self.count() == 0 => Value::List(List::EMPTY),
            Value::List(List::Cells(_)) => {
                Buffer::collect((0..self.count() / 2).map(|_| Cell::new(next(), next())))?.into()
            }
            Value::List(_) => Buffer::collect((0..self.count()).map(|_| next()))?.into(),
            Value::Record(Record::Flat(flat)) => {
                let words = std::array::from_fn(|at| if at < self.count() { next() } else { 0 });
                Value::Record(Record::Flat(flat.with(words).into()))
            }
            Value::Record(record) => Value::Record(Record::of(record.fields().map(|it| part(&it)))),
            scalar => part(scalar),
        })
    }

    /// A table takes a place from the low bits, and a tag from the high ones. Keys that differ only
    /// a little in their last number, such as cells side by side, get places side by side.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let product = u128::from(self.0 >> 2) * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64).wrapping_add((self.0 & 3) * (1 << 57 | 1))
    }
}
