//! A board of few different values, as bit planes.
//!
//! Each value has a small code, and plane `p` holds bit `p` of every cell's code. A plane is a
//! stack of lines of bits. Whether the lines are rows or columns, and from which end each counts,
//! is noted apart, so turning and mirroring move no data.

mod fall;

use super::bits::{FIRST_BITS, Instructions, each_bit, low_bits, transpose_bits};
use super::{Attempt, Declined};
use crate::runtime::value::{Buffer, Cell, Grid, Kind, Shape};

/// A set of codes is one word.
const MOST_CODES: usize = 64;

/// A place in a plane.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub line: usize,
    pub bit: usize,
}

/// How the cells of the board lie in a plane.
#[derive(Clone, Copy)]
pub struct Layout {
    pub shape: Shape,
    pub lines_are_columns: bool,
    pub rows_reversed: bool,
    pub cols_reversed: bool,
}

impl Layout {
    /// The number of lines, and of bits in each.
    pub fn extent(self) -> (usize, usize) {
        let Shape { rows, cols } = self.shape;
        if self.lines_are_columns { (cols, rows) } else { (rows, cols) }
    }

    /// Words from one word of a line to its next. Lines are padded so that 64 of them make a block.
    pub fn stride(self) -> usize {
        self.extent().0.next_multiple_of(64)
    }

    pub fn words_in_line(self) -> usize {
        self.extent().1.div_ceil(64)
    }

    pub fn plane_len(self) -> usize {
        self.stride() * self.words_in_line()
    }

    /// The bits of a line's word that are on the board.
    pub fn valid(self, word: usize) -> u64 {
        low_bits((self.extent().1 - word * 64).min(64))
    }

    fn reversed(self, row: usize, col: usize) -> (usize, usize) {
        // A spot in the padding comes out as a cell beyond the board.
        let row = if self.rows_reversed { (self.shape.rows - 1).wrapping_sub(row) } else { row };
        (row, if self.cols_reversed { (self.shape.cols - 1).wrapping_sub(col) } else { col })
    }

    /// Where a cell of the board lies.
    fn spot(self, cell: Cell) -> Spot {
        let (row, col) = self.reversed(cell.row as usize - 1, cell.col as usize - 1);
        let (line, bit) = if self.lines_are_columns { (col, row) } else { (row, col) };
        Spot { line, bit }
    }

    /// The word of a plane that holds a spot.
    fn word(self, plane: usize, Spot { line, bit }: Spot) -> usize {
        plane * self.plane_len() + bit / 64 * self.stride() + line
    }

    pub fn cell(self, Spot { line, bit }: Spot) -> Cell {
        let (row, col) = if self.lines_are_columns { (bit, line) } else { (line, bit) };
        let (row, col) = self.reversed(row, col);
        Cell::new(row as i64 + 1, col as i64 + 1)
    }
}

pub struct Planes {
    pub(super) layout: Layout,
    /// The value of each code. Code 0 is `empty`, and fills the padding too.
    pub(super) palette: Vec<i64>,
    pub(super) depth: usize,
    /// Plane after plane.
    pub(super) words: Buffer<u64>,
    /// Room for the planes with their lines the other way.
    turned: Buffer<u64>,
    /// Room for three masks.
    pub(super) spare: Buffer<u64>,
    pub(super) instructions: Instructions,
}

/// The code of a value, which is given a new one if fewer than `most` are in use.
fn code_for(palette: &mut Vec<i64>, value: i64, most: usize) -> Option<usize> {
    let code = palette.iter().position(|&known| known == value).unwrap_or(palette.len());
    palette.extend((code == palette.len() && code < most).then_some(value));
    (code < most).then_some(code)
}

/// The code of each cell in reading order, and the value of each code.
fn encode(grid: &Grid, empty: i64) -> Attempt<(Buffer<u8>, Vec<i64>)> {
    let (mut palette, mut codes) = (vec![empty], Buffer::filled(grid.values().len(), 0)?);
    let mut recent = [0_u8; 256];
    for (code, &value) in codes.iter_mut().zip(grid.values()) {
        let guess = &mut recent[value as u8 as usize];
        if palette[usize::from(*guess)] != value {
            let found = code_for(&mut palette, value, MOST_CODES);
            *guess = found.ok_or(Declined("the board holds more than 64 different values"))? as u8;
        }
        *code = *guess;
    }
    Ok((codes, palette))
}

impl Planes {
    pub fn new(grid: &Grid, empty: i64, instructions: Instructions) -> Attempt<Self> {
        let shape = grid.shape();
        let layout =
            Layout { shape, lines_are_columns: false, rows_reversed: false, cols_reversed: false };
        if shape.size() == 0 || layout.plane_len() > shape.size() / 4 + 1024 {
            return Err(Declined("the board is too thin for bit planes"));
        }
        let (codes, palette) = encode(grid, empty)?;
        let depth = palette.len().next_power_of_two().ilog2().max(1) as usize;
        let mut words = Buffer::filled(depth * layout.plane_len(), 0)?;
        for (line, codes) in codes.chunks_exact(shape.cols).enumerate() {
            for (byte, codes) in codes.chunks(8).enumerate() {
                let eight = codes.iter().rev().fold(0, |eight, &code| eight << 8 | u64::from(code));
                let spot = Spot { line, bit: byte * 8 };
                for plane in 0..depth {
                    let spread = eight >> plane & FIRST_BITS;
                    let gathered = spread.wrapping_mul(0x0102_0408_1020_4080) >> 56;
                    words[layout.word(plane, spot)] |= gathered << (spot.bit % 64);
                }
            }
        }
        let turned = Buffer::filled(words.len(), 0)?;
        let spare = Buffer::filled(3 * layout.plane_len(), 0)?;
        Ok(Self { layout, palette, depth, words, turned, spare, instructions })
    }

    pub fn shape(&self) -> Shape {
        self.layout.shape
    }

    pub fn empty(&self) -> i64 {
        self.palette[0]
    }

    /// Writes every cell to `values`, in reading order.
    pub fn decode(&self, values: &mut [i64]) {
        let (layout, (lines, length)) = (self.layout, self.layout.extent());
        let index =
            |spot| layout.shape.index_of(layout.cell(spot)).expect("the spot is on the board");
        let origin = index(Spot::default());
        let along = index(Spot { line: 0, bit: 1.min(length - 1) }).wrapping_sub(origin);
        let mut palette = [0; 256];
        palette[..self.palette.len()].copy_from_slice(&self.palette);
        for line in 0..lines {
            let mut at = index(Spot { line, bit: 0 });
            for byte in 0..length.div_ceil(8) {
                let eight = (0..self.depth).fold(0, |eight, plane| {
                    let word = self.words[layout.word(plane, Spot { line, bit: byte * 8 })];
                    let copies = (word >> (byte % 8 * 8) & 0xff) * FIRST_BITS;
                    let spread = ((copies & 0x8040_2010_0804_0201) + 0x7f7f_7f7f_7f7f_7f7f) >> 7;
                    eight | (spread & FIRST_BITS) << plane
                });
                for code in &eight.to_le_bytes()[..(length - byte * 8).min(8)] {
                    values[at] = palette[usize::from(*code)];
                    at = at.wrapping_add(along);
                }
            }
        }
    }

    pub(super) fn code(&self, cell: Cell) -> usize {
        let spot = self.layout.spot(cell);
        let bit = |plane| self.words[self.layout.word(plane, spot)] >> (spot.bit % 64) & 1;
        (0..self.depth).fold(0, |code, plane| code | bit(plane) << plane) as usize
    }

    /// What a cell on the board holds.
    pub fn get(&self, cell: Cell) -> i64 {
        self.palette[self.code(cell)]
    }

    /// Writes to a cell on the board, unless there is no code left for the value.
    pub fn set(&mut self, cell: Cell, value: i64) -> bool {
        let Some(code) = code_for(&mut self.palette, value, 1 << self.depth) else { return false };
        let (layout, spot) = (self.layout, self.layout.spot(cell));
        for plane in 0..self.depth {
            let (word, bit) = (&mut self.words[layout.word(plane, spot)], spot.bit % 64);
            *word = *word & !(1 << bit) | (code as u64 >> plane & 1) << bit;
        }
        true
    }

    /// The set of codes that a kind covers.
    pub(super) fn codes_of(&self, kind: &Kind) -> u64 {
        let covered = self.palette.iter().map(|&value| u64::from(kind.covers(value)));
        covered.rfold(0, |codes, is_covered| codes << 1 | is_covered)
    }

    pub fn count(&mut self, kind: &Kind) -> usize {
        // The padding has code 0, so count the side that is without it.
        let (covered, all) = (self.codes_of(kind), low_bits(self.palette.len()));
        let codes = if covered & 1 == 0 { covered } else { all & !covered };
        let len = self.layout.plane_len();
        let (mask, scratch) = self.spare[..2 * len].split_at_mut(len);
        select(&self.words, codes, mask, scratch);
        let count = mask.iter().map(|word| word.count_ones() as usize).sum();
        if covered & 1 == 0 { count } else { self.shape().size() - count }
    }

    pub fn rotate(&mut self, quarter_turns: i64) {
        for _ in 0..quarter_turns.rem_euclid(4) {
            let Layout { shape, lines_are_columns, rows_reversed, cols_reversed } = self.layout;
            self.layout = Layout {
                shape: Shape { rows: shape.cols, cols: shape.rows },
                lines_are_columns: !lines_are_columns,
                rows_reversed: cols_reversed,
                cols_reversed: !rows_reversed,
            };
        }
    }

    pub fn mirror(&mut self, sideways: bool) {
        self.layout.cols_reversed ^= sideways;
        self.layout.rows_reversed ^= !sideways;
    }

    /// Makes the lines columns if they are rows, or else rows. The board stays as it is.
    #[inline(always)]
    fn transpose(&mut self) {
        let Self { layout, words, turned, .. } = self;
        let (down, across) = (layout.stride() / 64, layout.words_in_line());
        std::mem::swap(words, turned);
        let (from, to) = (turned.as_chunks::<64>().0, words.as_chunks_mut::<64>().0);
        for (from, to) in from.chunks_exact(down * across).zip(to.chunks_exact_mut(down * across)) {
            for (at, block) in from.iter().enumerate() {
                transpose_bits(block, &mut to[at % down * across + at / down]);
            }
        }
        layout.lines_are_columns ^= true;
    }
}

/// Sets in `mask` the bits of the cells with one of `codes`. Padding counts as code 0.
#[inline(always)]
pub fn select(planes: &[u64], codes: u64, mask: &mut [u64], scratch: &mut [u64]) {
    let mut codes = each_bit(codes);
    match codes.next() {
        Some(code) => select_one(planes, code, mask),
        None => mask.fill(0),
    }
    for code in codes {
        select_one(planes, code, scratch);
        mask.iter_mut().zip(&*scratch).for_each(|(mask, equal)| *mask |= equal);
    }
}

#[inline(always)]
pub fn select_one(planes: &[u64], code: usize, mask: &mut [u64]) {
    let (len, flip) = (mask.len(), |plane: usize| (code as u64 >> plane & 1).wrapping_sub(1));
    let depth = planes.len() / len;
    // Three planes are the usual depth, and take one pass. Naming a plane twice does no harm.
    let three = [0, 1, 2].map(|plane| plane.min(depth - 1));
    let (flips, [a, b, c]) = (three.map(flip), three.map(|plane| &planes[plane * len..][..len]));
    for (((mask, a), b), c) in mask.iter_mut().zip(a).zip(b).zip(c) {
        *mask = (a ^ flips[0]) & (b ^ flips[1]) & (c ^ flips[2]);
    }
    for (plane, words) in planes.chunks_exact(len).enumerate().skip(3) {
        mask.iter_mut().zip(words).for_each(|(mask, word)| *mask &= word ^ flip(plane));
    }
}
