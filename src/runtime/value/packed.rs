//! A small value as one word, which equals and sorts as the value does among those of its type.
//!
//! An integer stands for itself, and a cell has half of the word for each part. In a list or a record
//! each number has a quarter, from the top, so `[1, 2]` is `8001 8002 0000 0000` in hexadecimal. A number
//! is never packed as 0, so a list sorts before the longer ones that start with it.

use std::num::NonZeroU64;

use super::{List, Record, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Packed(NonZeroU64);

/// A word that is filled from the top, `BITS` at a time.
#[derive(Default)]
struct Packer<const BITS: u32> {
    word: u64,
    used: u32,
}

impl<const BITS: u32> Packer<BITS> {
    #[inline(always)]
    fn push(&mut self, number: i64) -> Option<()> {
        let biased = (number as u64).wrapping_add(1 << (BITS - 1));
        self.used += BITS;
        let shift = u64::BITS.checked_sub(self.used)?;
        (1..1 << BITS).contains(&biased).then(|| self.word |= biased << shift)
    }

    #[inline(always)]
    fn push_scalar(&mut self, value: &Value) -> Option<()> {
        match *value {
            Value::Word(word) => self.push(word),
            Value::Cell(cell) => self.push(cell.row).and_then(|()| self.push(cell.col)),
            _ => None,
        }
    }
}

impl Packed {
    /// Whether a value fits does not depend on how it is stored.
    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        let word = match value {
            Value::Word(word) => *word as u64 ^ 1 << 63,
            Value::Cell(_) => {
                let mut packer = Packer::<32>::default();
                packer.push_scalar(value).map(|()| packer.word)?
            }
            Value::List(List::Words(words)) => {
                let mut packer = Packer::<16>::default();
                words.iter().try_for_each(|&word| packer.push(word)).map(|()| packer.word)?
            }
            compound => pack_compound(compound)?,
        };
        NonZeroU64::new(word).map(Self)
    }

    /// A table takes its place from the low bits, so the high half of the product is folded onto them.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let product = u128::from(self.0.get()) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    }
}

fn pack_compound(value: &Value) -> Option<u64> {
    let mut packer = Packer::<16>::default();
    match value {
        Value::List(List::Cells(cells)) => cells
            .iter()
            .try_for_each(|cell| packer.push(cell.row).and_then(|()| packer.push(cell.col))),
        Value::List(list) => list.iter().try_for_each(|item| packer.push_scalar(&item)),
        Value::Record(Record::Flat(flat)) => {
            flat.words().iter().try_for_each(|&word| packer.push(word))
        }
        Value::Record(record) => record.fields().try_for_each(|field| packer.push_scalar(&field)),
        _ => None,
    }?;
    Some(packer.word)
}
