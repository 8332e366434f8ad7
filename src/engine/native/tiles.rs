//! Connected sets in masks cut into 8 by 8 tiles, a word a tile and a byte a line.
//!
//! Most groups lie within one tile, so they are flooded in a register.

use super::bits::{low_bits, transpose_bytes};
use super::planes::{Layout, Planes, Spot};

const FIRST_BITS: u64 = 0x0101_0101_0101_0101;
const LAST_BITS: u64 = FIRST_BITS << 7;

/// The part of a set that lies in one tile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Piece {
    pub tile: usize,
    pub bits: u64,
}

/// The arrangement of tiles. A border of empty ones lets every real tile look at its neighbours.
#[derive(Clone, Copy)]
pub struct Tiling {
    stride: usize,
    rows: usize,
    /// `2^40 / stride`, rounded up.
    reciprocal: u64,
}

impl Tiling {
    pub fn new(layout: Layout) -> Self {
        let (lines, length) = layout.extent();
        let stride = length.div_ceil(8) + 1;
        Self { stride, rows: lines.div_ceil(8), reciprocal: (1_u64 << 40).div_ceil(stride as u64) }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.rows + 2) * self.stride + 8
    }

    /// The tiles from the first real one to the last.
    #[inline(always)]
    pub fn inner(self) -> std::ops::Range<usize> {
        self.stride + 1..(self.rows + 1) * self.stride + 1
    }

    #[inline(always)]
    pub fn spot(self, tile: usize, bit: u32) -> Spot {
        let row = ((tile as u64 * self.reciprocal) >> 40) as usize;
        let col = tile - row * self.stride;
        Spot { line: (row - 1) * 8 + bit as usize / 8, bit: (col - 1) * 8 + bit as usize % 8 }
    }

    /// Cuts each plane into tiles. The border of `tiles` must be empty already.
    #[inline(always)]
    pub fn cut(self, planes: &Planes, tiles: &mut [u64]) {
        let layout = planes.layout;
        for (plane, tiles) in
            planes.words.chunks_exact(layout.plane_len()).zip(tiles.chunks_exact_mut(self.len()))
        {
            for row in 0..self.rows {
                // The last eight may run on over the border. They are zeros there, and are
                // written over if they reach the next row.
                for word in 0..layout.words_in_line() {
                    let mut eight = *plane[word * layout.stride() + row * 8..]
                        .first_chunk()
                        .expect("whole blocks");
                    transpose_bytes(&mut eight);
                    tiles[(row + 1) * self.stride + 1 + word * 8..][..8].copy_from_slice(&eight);
                }
            }
        }
    }

    /// The mask of the cells that are on the board.
    pub fn on_board(self, layout: Layout, mask: &mut [u64]) {
        let (lines, length) = layout.extent();
        mask.fill(0);
        for row in 0..self.rows {
            for col in 0..self.stride - 1 {
                let line = low_bits((length - col * 8).min(8)) * FIRST_BITS;
                mask[(row + 1) * self.stride + col + 1] =
                    line & low_bits((lines - row * 8).min(8) * 8);
            }
        }
    }
}

/// Which of the eight cells round a cell are its neighbours.
#[derive(Clone, Copy)]
pub struct Links<const SIDES: bool, const CORNERS: bool>;

/// For each cell of a tile, whether it has at least 1, 2, 3 and 4 neighbours in a mask.
type AtLeast = [u64; 4];

impl<const SIDES: bool, const CORNERS: bool> Links<SIDES, CORNERS> {
    /// Calls `visit` with each inner tile's position among them and its counts of neighbours.
    #[inline(always)]
    fn degrees(tiling: Tiling, mask: &[u64], mut visit: impl FnMut(usize, AtLeast)) {
        let (inner, stride) = (tiling.inner(), tiling.stride);
        let shifted = |row: usize, col: usize| &mask[row * stride + col..][..inner.len()];
        let above = [shifted(0, 0), shifted(0, 1), shifted(0, 2)];
        let level = [shifted(1, 0), shifted(1, 1), shifted(1, 2)];
        let below = [shifted(2, 0), shifted(2, 1), shifted(2, 2)];
        for at in 0..inner.len() {
            let up = |col: usize| level[col][at] << 8 | above[col][at] >> 56;
            let down = |col: usize| level[col][at] >> 8 | below[col][at] << 56;
            let left = |before: u64, own: u64| own << 1 & !FIRST_BITS | before >> 7 & FIRST_BITS;
            let right = |own: u64, after: u64| own >> 1 & !LAST_BITS | after << 7 & LAST_BITS;
            let mut counts = [0; 4];
            let mut add = |neighbour: u64| {
                let [one, two, three, four] = counts;
                counts = [
                    one | neighbour,
                    two | one & neighbour,
                    three | two & neighbour,
                    four | three & neighbour,
                ];
            };
            if SIDES {
                add(up(1));
                add(down(1));
                add(left(level[0][at], level[1][at]));
                add(right(level[1][at], level[2][at]));
            }
            if CORNERS {
                add(left(up(0), up(1)));
                add(right(up(1), up(2)));
                add(left(down(0), down(1)));
                add(right(down(1), down(2)));
            }
            visit(at, counts);
        }
    }

    /// Marks at least one cell of every connected set in `members` that has `least` cells or more,
    /// and few of the smaller sets. Such a set holds a tree of that size, and the small trees can
    /// be told by their cells' degrees.
    #[inline(always)]
    pub fn seeds(
        tiling: Tiling,
        members: &[u64],
        least: i64,
        seeds: &mut [u64],
        scratch: [&mut [u64]; 2],
    ) {
        let inner = tiling.inner();
        let (own, seeds) = (&members[inner.clone()], &mut seeds[inner.clone()]);
        let [core, forks] = scratch;
        let (inner_core, forks) = (&mut core[inner.clone()], &mut forks[inner.clone()]);
        match least {
            ..=1 => return seeds.copy_from_slice(own),
            2 => {
                return Self::degrees(tiling, members, |at, counts| {
                    seeds[at] = own[at] & counts[0]
                });
            }
            3 => {
                return Self::degrees(tiling, members, |at, counts| {
                    seeds[at] = own[at] & counts[1]
                });
            }
            _ => Self::degrees(tiling, members, |at, [_, two, three, four]| {
                (inner_core[at], forks[at], seeds[at]) =
                    (own[at] & two, own[at] & three, own[at] & four);
            }),
        }
        let inner_core = &core[inner];
        match least {
            4 => Self::degrees(tiling, core, |at, [one, ..]| {
                seeds[at] = forks[at] | inner_core[at] & one
            }),
            _ => Self::degrees(tiling, core, |at, [one, two, ..]| {
                seeds[at] |= forks[at] & one | inner_core[at] & two
            }),
        }
    }

    /// Takes out of `seeds` every cell of a set of three or more.
    #[inline(always)]
    pub fn drop_beyond_pairs(tiling: Tiling, members: &[u64], seeds: &mut [u64], core: &mut [u64]) {
        let (own, seeds) = (&members[tiling.inner()], &mut seeds[tiling.inner()]);
        let inner_core = &mut core[tiling.inner()];
        Self::degrees(tiling, members, |at, counts| inner_core[at] = own[at] & counts[1]);
        let inner_core = &core[tiling.inner()];
        Self::degrees(tiling, core, |at, counts| seeds[at] &= !(inner_core[at] | counts[0]));
    }

    #[inline(always)]
    fn sideways(bits: u64) -> u64 {
        bits << 1 & !FIRST_BITS | bits >> 1 & !LAST_BITS
    }

    #[inline(always)]
    fn grown(bits: u64, within: u64) -> u64 {
        let sideways = Self::sideways(bits);
        let sides = if SIDES { sideways | bits << 8 | bits >> 8 } else { 0 };
        let corners = if CORNERS { sideways << 8 | sideways >> 8 } else { 0 };
        (bits | sides | corners) & within
    }

    /// Moves the set that holds `seed` out of `remaining` and into `pieces`, where a tile may stand
    /// more than once. Gives the number of pieces and of cells.
    #[inline(always)]
    pub fn flood(
        tiling: Tiling,
        remaining: &mut [u64],
        seed: Piece,
        pieces: &mut Vec<Piece>,
    ) -> (usize, i64) {
        let (mut done, mut queued, mut size, stride) = (0, 1, 0, tiling.stride);
        pieces[0] = seed;
        while done < queued {
            let Piece { tile, mut bits } = pieces[done];
            let within = remaining[tile];
            // Most sets are complete after these, which spares a hard branch.
            bits = Self::grown(Self::grown(Self::grown(bits & within, within), within), within);
            loop {
                let grown = Self::grown(bits, within);
                if grown == bits {
                    break;
                }
                bits = Self::grown(grown, within);
            }
            remaining[tile] = within & !bits;
            pieces[done].bits = bits;
            size += i64::from(bits.count_ones());
            done += 1;

            if pieces.len() < queued + 9 {
                pieces.resize(queued * 2 + 9, Piece::default());
            }
            let mut spill = |tile: usize, bits: u64| {
                let bits = bits & remaining[tile];
                pieces[queued] = Piece { tile, bits };
                queued += usize::from(bits != 0);
            };
            let pick = |sides: u64, corners: u64| {
                (if SIDES { sides } else { 0 }) | if CORNERS { corners } else { 0 }
            };
            let (across, along) =
                (pick(bits, Self::sideways(bits)), pick(bits, bits << 8 | bits >> 8));
            spill(tile - stride, across << 56);
            spill(tile + stride, across >> 56);
            spill(tile - 1, along << 7 & LAST_BITS);
            spill(tile + 1, along >> 7 & FIRST_BITS);
            if CORNERS && bits & 0x8100_0000_0000_0081 != 0 {
                spill(tile - stride - 1, bits << 63);
                spill(tile - stride + 1, (bits & 0x80) << 49);
                spill(tile + stride - 1, bits >> 49 & 0x80);
                spill(tile + stride + 1, bits >> 63);
            }
        }
        (done, size)
    }
}

/// The bit of a tile that comes first when lines or bits are the major order, each from either end.
#[inline(always)]
pub fn first_bit(bits: u64, lines_major: bool, major_from_end: bool, minor_from_end: bool) -> u32 {
    let end =
        |bits: u64, from_end: bool| if from_end { bits.ilog2() } else { bits.trailing_zeros() };
    let leading = if lines_major {
        0xff << (end(bits, major_from_end) & 56)
    } else {
        let folded = bits | bits >> 32;
        let folded = folded | folded >> 16;
        FIRST_BITS << end((folded | folded >> 8) & 0xff, major_from_end)
    };
    end(bits & leading, minor_from_end)
}
