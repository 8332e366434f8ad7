//! Connected sets in tiled masks. Most lie within one tile, so they are flooded in a register.

use super::tiles::{LAST_BITS, Tile, Tiling};
use crate::kernels::bits::{FIRST_BITS, each_bit};
use crate::kernels::planes::{Layout, Spot};
use crate::runtime::value::Cell;

/// Which of the eight cells round a cell are its neighbours: for each opposite pair, a word of
/// ones or of zeros. Where it is a constant, the work for the others compiles away.
#[derive(Clone, Copy, PartialEq)]
pub struct Links {
    /// In the same line.
    along: u64,
    /// At the same bit.
    across: u64,
    /// At the next bit of the next line.
    falling: u64,
    /// At the previous bit of the next line.
    rising: u64,
    pub wrapping: bool,
}

/// For each cell of a tile, whether it has at least 1, 2, 3 and 4 neighbours in a mask.
type AtLeast = [u64; 4];

impl Links {
    pub const ORTHOGONAL: Self =
        Self { along: !0, across: !0, falling: 0, rising: 0, wrapping: false };
    pub const DIAGONAL: Self =
        Self { along: 0, across: 0, falling: !0, rising: !0, wrapping: false };

    /// With rows for lines. `None` unless each offset is one step, and has its opposite.
    pub fn new(offsets: &[Cell], wrapping: bool) -> Option<Self> {
        let has = |row, col| if offsets.contains(&Cell::new(row, col)) { !0 } else { 0 };
        let fits = |&Cell { row, col }: &Cell| {
            row.unsigned_abs().max(col.unsigned_abs()) == 1 && has(-row, -col) != 0
        };
        let (along, across, falling, rising) = (has(0, 1), has(1, 0), has(1, 1), has(1, -1));
        let links = Self { along, across, falling, rising, wrapping };
        (!offsets.is_empty() && offsets.iter().all(fits)).then_some(links)
    }

    pub fn laid_out(mut self, layout: Layout) -> Self {
        if layout.lines_are_columns {
            (self.along, self.across) = (self.across, self.along);
        }
        if layout.rows_reversed != layout.cols_reversed {
            (self.falling, self.rising) = (self.rising, self.falling);
        }
        self
    }

    /// Calls `visit` with each inner tile's position among them and its counts of neighbours.
    #[inline(always)]
    pub fn degrees(self, tiling: Tiling, mask: &[u64], mut visit: impl FnMut(usize, AtLeast)) {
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
                counts[3] |= counts[2] & neighbour;
                counts[2] |= counts[1] & neighbour;
                counts[1] |= counts[0] & neighbour;
                counts[0] |= neighbour;
            };
            add(up(1) & self.across);
            add(down(1) & self.across);
            add(left(level[0][at], level[1][at]) & self.along);
            add(right(level[1][at], level[2][at]) & self.along);
            add(left(up(0), up(1)) & self.falling);
            add(right(up(1), up(2)) & self.rising);
            add(left(down(0), down(1)) & self.rising);
            add(right(down(1), down(2)) & self.falling);
            visit(at, counts);
        }
    }

    /// Calls `visit` with each neighbour of a part that lies over the edge of a torus.
    #[inline(always)]
    pub fn over_edge(self, tiling: Tiling, part: Tile, mut visit: impl FnMut(Tile)) {
        let (lines, length) = tiling.extent;
        let pairs =
            [(self.along, 0, 1), (self.across, 1, 0), (self.falling, 1, 1), (self.rising, 1, -1)];
        // One before the first is `usize::MAX`.
        let wrapped = |at: usize, side: usize| if at == side { 0 } else { at.min(side - 1) };
        for bit in each_bit(part.bits & tiling.rim(part.tile)) {
            let from = tiling.spot(part.tile, bit);
            for (_, down, on) in pairs.into_iter().filter(|pair| pair.0 != 0) {
                for way in [1, -1] {
                    let line = from.line.wrapping_add_signed(way * down);
                    let bit = from.bit.wrapping_add_signed(way * on);
                    if line >= lines || bit >= length {
                        let (line, bit) = (wrapped(line, lines), wrapped(bit, length));
                        visit(tiling.part(Spot { line, bit }));
                    }
                }
            }
        }
    }

    /// The neighbours of some cells that are in the line before, the same line and the next, each
    /// still in the line of its cell.
    #[inline(always)]
    fn beside(self, bits: u64) -> [u64; 3] {
        let (on, back) = (bits << 1 & !FIRST_BITS, bits >> 1 & !LAST_BITS);
        [
            bits & self.across | back & self.falling | on & self.rising,
            (on | back) & self.along,
            bits & self.across | on & self.falling | back & self.rising,
        ]
    }

    #[inline(always)]
    fn grown(self, bits: u64, within: u64) -> u64 {
        let [before, same, next] = self.beside(bits);
        (bits | same | before >> 8 | next << 8) & within
    }

    /// Moves the set that holds `seed` out of `remaining` and into `parts`, where a tile may stand
    /// more than once. Gives the number of parts and of cells.
    #[inline(always)]
    pub fn flood(
        self,
        tiling: Tiling,
        remaining: &mut [u64],
        seed: Tile,
        parts: &mut Vec<Tile>,
    ) -> (usize, i64) {
        let (mut done, mut queued, mut size, stride) = (0, 1, 0, tiling.stride);
        let Self { along, falling, rising, .. } = self;
        parts[0] = seed;
        while done < queued {
            let Tile { tile, mut bits } = parts[done];
            let within = remaining[tile];
            // Most sets are complete after these, which spares a hard branch.
            bits = self.grown(self.grown(self.grown(bits & within, within), within), within);
            loop {
                let grown = self.grown(bits, within);
                if grown == bits {
                    break;
                }
                bits = self.grown(grown, within);
            }
            remaining[tile] = within & !bits;
            parts[done].bits = bits;
            size += i64::from(bits.count_ones());
            done += 1;

            if parts.len() < queued + 9 {
                parts.resize(queued * 2 + 9, Tile::default());
            }
            let mut spill = |tile: usize, bits: u64| {
                let bits = bits & remaining[tile];
                parts[queued] = Tile { tile, bits };
                queued += usize::from(bits != 0);
            };
            let [before, _, next] = self.beside(bits);
            let (lower, higher) = (bits << 8, bits >> 8);
            spill(tile - stride, before << 56);
            spill(tile + stride, next >> 56);
            spill(tile - 1, (bits & along | higher & falling | lower & rising) << 7 & LAST_BITS);
            spill(tile + 1, (bits & along | lower & falling | higher & rising) >> 7 & FIRST_BITS);
            if bits & (falling | rising) & 0x8100_0000_0000_0081 != 0 {
                spill(tile - stride - 1, bits << 63 & falling);
                spill(tile - stride + 1, (bits & 0x80) << 49 & rising);
                spill(tile + stride - 1, bits >> 49 & 0x80 & rising);
                spill(tile + stride + 1, bits >> 63 & falling);
            }
            if self.wrapping {
                self.over_edge(tiling, Tile { tile, bits }, |next| {
                    if next.bits & remaining[next.tile] != 0 {
                        parts.resize(parts.len().max(queued + 1), Tile::default());
                        parts[queued] = next;
                        queued += 1;
                    }
                });
            }
        }
        (done, size)
    }
}
