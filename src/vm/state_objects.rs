//! Numbers the lists, grids and other objects in the states of a search.
//!
//! A search over whole boards keeps a great many, and most of their cells hold small numbers. So a
//! grid, or a list of words or cells, is packed: a header for its form and size, and then its numbers,
//! each in as many bits as the widest needs. A 3 by 3 board of digits takes two words.

use hashbrown::HashTable;

use crate::engine::Run;
use crate::runtime::limits::GRID_CELLS;
use crate::runtime::meter;
use crate::runtime::value::{
    Buffer, Cell, Grid, INDEX_BYTES, List, Set, Shape, Value, hash_of, number_in,
};

const WORDS: u64 = 0;
const CELLS: u64 = 1;
const GRID: u64 = 2;
/// A longer list is kept as it is. It may be a range, or share its store with others.
const LONGEST_PACKED: usize = 1 << 10;

#[derive(Default)]
pub struct StateObjects {
    /// The packed objects, end to end. The number of each is where it starts.
    words: Buffer<u64>,
    numbers: HashTable<u32>,
    /// The others, which are numbered from -1 down.
    unpacked: Set<Value>,
    candidate: Vec<u64>,
}

impl StateObjects {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.unpacked.is_empty()
    }

    /// Equal objects get one number, and a new one gets a number just beyond the last.
    pub fn number(&mut self, object: &Value) -> Run<i64> {
        let Self { words, numbers, unpacked, candidate } = self;
        match object {
            Value::Grid(grid) => {
                pack(candidate, GRID, grid.shape(), grid.values().iter().copied())?
            }
            Value::List(list)
                if list.len() <= LONGEST_PACKED && list.iter().take(1).all(|it| it.is_scalar()) =>
            {
                let shape = |cols| Shape { rows: list.len(), cols };
                match list {
                    List::Cells(cells) if !cells.is_empty() => pack(
                        candidate,
                        CELLS,
                        shape(2),
                        cells.iter().flat_map(|it| [it.row, it.col]),
                    )?,
                    _ => pack(candidate, WORDS, shape(1), list.words())?,
                }
            }
            _ => return Ok(!(number_in(unpacked, object.clone())? as i64)),
        }
        // With the same header they are as long.
        let is_it =
            |&known: &u32| words[known as usize..].iter().zip(&*candidate).all(|(a, b)| a == b);
        let own_hash = hash(candidate);
        if let Some(&known) = numbers.find(own_hash, is_it) {
            return Ok(known.into());
        }
        meter::make_room_to_add(numbers.len(), numbers.capacity(), INDEX_BYTES)?;
        let number = words.len() as u32;
        words.extend(candidate.iter().copied())?;
        numbers.insert_unique(own_hash, number, |&known| hash(packed(&words[known as usize..])));
        Ok(number.into())
    }

    pub fn get(&self, number: i64) -> Run<Value> {
        if number < 0 {
            return Ok(self.unpacked[!number as usize].clone());
        }
        let (form, shape, mut next) = unpack(&self.words[number as usize..]);
        if form == CELLS {
            return Ok(Buffer::collect((0..shape.rows).map(|_| Cell::new(next(), next())))?.into());
        }
        let values = Buffer::collect((0..shape.size()).map(|_| next()))?;
        Ok(if form == GRID {
            Grid::new(shape.rows, shape.cols, values).into()
        } else {
            values.into()
        })
    }
}

/// The object that some words start with.
fn packed(words: &[u64]) -> &[u64] {
    let (_, width, shape) = header(words[0]);
    &words[..=shape.size().div_ceil((u64::BITS / width) as usize)]
}

/// A word at a time, since they have only just been written so.
fn hash(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| hash_of(&(hash ^ word)))
}

/// The bits of a header for each side of a grid. Above them are the width of a number, and the form.
const SIDE_BITS: u32 = GRID_CELLS.ilog2() + 1;

fn pack(
    words: &mut Vec<u64>,
    form: u64,
    shape: Shape,
    numbers: impl Iterator<Item = i64> + Clone,
) -> Run<()> {
    meter::spend(shape.size() / 4)?;
    // With its sign as the lowest bit, a small negative number is narrow too.
    let numbers = numbers.map(|number| (number << 1 ^ number >> 63) as u64);
    let width = numbers.clone().fold(1, |all, bits| all | bits).ilog2() + 1;
    let mut word = ((form << 8 | u64::from(width)) << SIDE_BITS | shape.rows as u64) << SIDE_BITS
        | shape.cols as u64;
    let mut used = u64::BITS;
    words.clear();
    for bits in numbers {
        if used + width > u64::BITS {
            words.push(word);
            (word, used) = (0, 0);
        }
        word |= bits << used;
        used += width;
    }
    words.push(word);
    Ok(())
}

/// The form, the width of a number, and the shape.
fn header(word: u64) -> (u64, u32, Shape) {
    let side = |from: u32| (word >> from) as usize % (1 << SIDE_BITS);
    let shape = Shape { rows: side(SIDE_BITS), cols: side(0) };
    (word >> (2 * SIDE_BITS + 8), u32::from((word >> (2 * SIDE_BITS)) as u8), shape)
}

/// The form, the shape, and a function that gives each number in turn.
fn unpack(words: &[u64]) -> (u64, Shape, impl FnMut() -> i64) {
    let (form, width, shape) = header(words[0]);
    let (mut at, mut used) = (1, 0);
    (form, shape, move || {
        if used + width > u64::BITS {
            (at, used) = (at + 1, 0);
        }
        let bits = words[at] >> used & u64::MAX >> (u64::BITS - width);
        used += width;
        (bits >> 1) as i64 ^ -((bits & 1) as i64)
    })
}
