//! Masks cut into 8 by 8 tiles, a word a tile and a byte a line.

use crate::kernels::bits::{FIRST_BITS, low_bits, transpose_bytes};
use crate::kernels::planes::{Layout, Planes, Spot};

pub const LAST_BITS: u64 = FIRST_BITS << 7;

/// The part of a set that lies in one tile.
#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub tile: usize,
    pub bits: u64,
}

/// The arrangement of tiles. A border of empty ones lets every real tile look at its neighbours.
#[derive(Clone, Copy)]
pub struct Tiling {
    /// Tiles from one row of them to the next.
    pub stride: usize,
    pub rows: usize,
    /// The number of lines, and of bits in each.
    pub extent: (usize, usize),
    /// `2^40 / stride`, rounded up.
    reciprocal: u64,
}

impl Tiling {
    pub fn new(layout: Layout) -> Self {
        let (lines, length) = layout.extent();
        let stride = length.div_ceil(8) + 1;
        let reciprocal = (1_u64 << 40).div_ceil(stride as u64);
        Self { stride, rows: lines.div_ceil(8), extent: (lines, length), reciprocal }
    }

    pub fn len(self) -> usize {
        (self.rows + 2) * self.stride + 8
    }

    /// The tiles from the first real one to the last.
    pub fn inner(self) -> std::ops::Range<usize> {
        self.stride + 1..(self.rows + 1) * self.stride + 1
    }

    pub fn spot(self, tile: usize, bit: usize) -> Spot {
        let row = ((tile as u64 * self.reciprocal) >> 40) as usize;
        let col = tile - row * self.stride;
        Spot { line: (row - 1) * 8 + bit / 8, bit: (col - 1) * 8 + bit % 8 }
    }

    /// The tile in a row and a column of the real ones.
    pub fn tile(self, row: usize, col: usize) -> usize {
        (row + 1) * self.stride + col + 1
    }

    pub fn part(self, Spot { line, bit }: Spot) -> Tile {
        Tile { tile: self.tile(line / 8, bit / 8), bits: 1 << (line % 8 * 8 + bit % 8) }
    }

    /// The real tiles that have cells on the edge of the board.
    #[inline(always)]
    pub fn rim_tiles(self) -> impl Iterator<Item = usize> {
        let last_col = self.stride - 2;
        (0..self.rows).flat_map(move |row| {
            let step = if row == 0 || row == self.rows - 1 { 1 } else { last_col.max(1) };
            (0..=last_col).step_by(step).map(move |col| self.tile(row, col))
        })
    }

    /// The cells of a real tile that are on the edge of the board, and perhaps some beyond it.
    #[inline(always)]
    pub fn rim(self, tile: usize) -> u64 {
        let (corner, (lines, length)) = (self.spot(tile, 0), self.extent);
        let ends = |start: usize, side: usize, first: u64, step: usize| {
            let last = side.wrapping_sub(start + 1);
            (if start == 0 { first } else { 0 }) | if last < 8 { first << (last * step) } else { 0 }
        };
        ends(corner.line, lines, 0xff, 8) | ends(corner.bit, length, FIRST_BITS, 1)
    }

    /// Cuts each plane into tiles. The border of `tiles` must be empty already.
    #[inline(always)]
    pub fn cut(self, planes: &Planes, tiles: &mut [u64]) {
        let (layout, stride) = (planes.layout, planes.layout.stride());
        let lines = planes.words.chunks_exact(layout.plane_len());
        for (plane, tiles) in lines.zip(tiles.chunks_exact_mut(self.len())) {
            for row in 0..self.rows {
                // The last eight may run on over the border. They are zeros there, and are
                // written over if they reach the next row.
                for word in 0..layout.words_in_line() {
                    let mut eight =
                        *plane[word * stride + row * 8..].first_chunk().expect("padded");
                    transpose_bytes(&mut eight);
                    tiles[self.tile(row, word * 8)..][..8].copy_from_slice(&eight);
                }
            }
        }
    }

    /// Marks in an empty mask the cells that are on the board.
    pub fn on_board(self, mask: &mut [u64]) {
        let (lines, length) = self.extent;
        for row in 0..self.rows {
            for col in 0..self.stride - 1 {
                let line = low_bits((length - col * 8).min(8)) * FIRST_BITS;
                mask[self.tile(row, col)] = line & low_bits((lines - row * 8).min(8) * 8);
            }
        }
    }
}

/// The bit of a tile that comes first when lines or bits are the major order. The pair says of
/// the major and the minor order whether it runs from the end.
#[inline(always)]
pub fn first_bit(bits: u64, lines_major: bool, (major, minor): (bool, bool)) -> usize {
    let end =
        |bits: u64, from_end: bool| if from_end { bits.ilog2() } else { bits.trailing_zeros() };
    let leading = if lines_major {
        0xff << (end(bits, major) & 56)
    } else {
        let folded = bits | bits >> 32;
        let folded = folded | folded >> 16;
        FIRST_BITS << end((folded | folded >> 8) & 0xff, major)
    };
    end(bits & leading, minor) as usize
}
