//! Numbers the lists, grids and other objects in the states of a search.
//!
//! A search over whole boards keeps a great many, and most of their cells hold small numbers. So a
//! grid, or a list of words or cells, is packed: a byte for its form, and then each word in as few
//! bytes as it needs. A 3 by 3 board takes 12 bytes, and compares as one short string.

use hashbrown::HashTable;

use crate::engine::Run;
use crate::runtime::meter;
use crate::runtime::value::{
    Buffer, Cell, Grid, INDEX_BYTES, List, Set, Value, hash_of, number_in,
};

const WORDS: u8 = 0;
const CELLS: u8 = 1;
const GRID: u8 = 2;
/// A longer list is kept as it is. It may be a range, or share its store with others.
const LONGEST_PACKED: usize = 1 << 10;

#[derive(Default)]
pub struct StateObjects {
    /// The packed objects, end to end. They are numbered from 0.
    bytes: Buffer<u8>,
    ends: Buffer<usize>,
    numbers: HashTable<u32>,
    /// The others, which are numbered from -1 down.
    unpacked: Set<Value>,
    candidate: Vec<u8>,
}

impl StateObjects {
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty() && self.unpacked.is_empty()
    }

    /// The object's number, which is the next one if it is new.
    pub fn number(&mut self, object: &Value) -> Run<i64> {
        let Self { bytes, ends, numbers, unpacked, candidate } = self;
        candidate.clear();
        match object {
            Value::Grid(grid) => {
                meter::spend(grid.values().len() / 4)?;
                let sides = [grid.rows(), grid.cols()].map(|side| side as i64);
                pack(candidate, GRID, sides.into_iter().chain(grid.values().iter().copied()));
            }
            Value::List(list) if list.is_empty() => candidate.push(WORDS),
            Value::List(list) if list.len() <= LONGEST_PACKED && list.at(0).is_scalar() => {
                meter::spend(list.len() / 4)?;
                match list {
                    List::Cells(cells) => {
                        pack(candidate, CELLS, cells.iter().flat_map(|it| [it.row, it.col]))
                    }
                    words => pack(candidate, WORDS, words.words()),
                }
            }
            _ => return Ok(!(number_in(unpacked, object.clone())? as i64)),
        }
        let hash = hash_of(&candidate[..]);
        if let Some(&known) = numbers.find(hash, |&known| packed(bytes, ends, known) == candidate) {
            return Ok(known.into());
        }
        meter::make_room_to_add(numbers.len(), numbers.capacity(), INDEX_BYTES)?;
        bytes.extend_from_slice(candidate)?;
        ends.push(bytes.len())?;
        let number = ends.len() as u32 - 1;
        numbers.insert_unique(hash, number, |&known| hash_of(packed(bytes, ends, known)));
        Ok(number.into())
    }

    pub fn get(&self, number: i64) -> Run<Value> {
        if number < 0 {
            return Ok(self.unpacked[!number as usize].clone());
        }
        let (&form, mut bytes) =
            packed(&self.bytes, &self.ends, number as u32).split_first().expect("it has a form");
        if form == GRID {
            let [rows, cols] = [(); 2].map(|()| unpack(&mut bytes) as usize);
            let values = Buffer::collect((0..rows * cols).map(|_| unpack(&mut bytes)))?;
            return Ok(Grid::new(rows, cols, values).into());
        }
        let words = bytes.iter().filter(|&&byte| byte < MORE).count();
        let mut word = || unpack(&mut bytes);
        Ok(match form {
            CELLS => Buffer::collect((0..words / 2).map(|_| Cell::new(word(), word())))?.into(),
            _ => Buffer::collect((0..words).map(|_| word()))?.into(),
        })
    }
}

fn packed<'b>(bytes: &'b [u8], ends: &[usize], number: u32) -> &'b [u8] {
    let start = number.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &bytes[start..ends[number as usize]]
}

/// The bit of a byte that says that the word goes on in the next.
const MORE: u8 = 0x80;

/// Writes each word seven bits at a time, with its sign as the lowest bit.
fn pack(bytes: &mut Vec<u8>, form: u8, words: impl Iterator<Item = i64>) {
    bytes.push(form);
    words.for_each(|word| {
        let mut bits = (word << 1 ^ word >> 63) as u64;
        while bits >= u64::from(MORE) {
            bytes.push(bits as u8 | MORE);
            bits >>= 7;
        }
        bytes.push(bits as u8);
    });
}

fn unpack(bytes: &mut &[u8]) -> i64 {
    let (mut bits, mut shift) = (0_u64, 0);
    while let Some(&byte) = bytes.split_off_first() {
        bits |= u64::from(byte & !MORE) << shift;
        shift += 7;
        if byte < MORE {
            break;
        }
    }
    (bits >> 1) as i64 ^ -((bits & 1) as i64)
}
