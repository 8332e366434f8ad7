//! Gravity on bit planes.
//!
//! A *block* is a cell that is neither empty nor an anchor. Falling keeps the order of the blocks in a
//! line: `a..b.c` becomes `...abc`. So it is enough to work out which cells will hold one, `000111`, then
//! gather each plane's bits from where the blocks are, `100101`, and scatter them there.

use super::{Layout, Planes, select};
use crate::kernels::bits::{Bits, low_bits};
use crate::runtime::builtins::Gravity;

/// Planes that are moved together share the arithmetic of their offsets.
const PLANES_AT_ONCE: usize = 3;

/// One word of a line. Blocks that fall to the high bits are gaps that sink to the low ones.
#[derive(Clone, Copy, Default)]
struct Word {
    anchors: u64,
    blocks: u64,
    /// The cells that are neither anchors nor off the board.
    room: u64,
    /// Where the blocks end up.
    landed: u64,
}

impl Planes {
    pub fn fall(&mut self, gravity: &Gravity) {
        self.instructions.run(
            #[inline(always)]
            |bits| self.settle(bits, gravity),
        );
    }

    #[inline(always)]
    fn settle(&mut self, bits: Bits, &Gravity { direction, ref anchors, limit }: &Gravity) {
        let vertical = direction.col == 0;
        if self.layout.lines_are_columns != vertical {
            self.transpose();
        }
        let (layout, anchor_codes) = (self.layout, self.codes_of(anchors) & !1);
        let reversed = if vertical { layout.rows_reversed } else { layout.cols_reversed };
        // All ones if the blocks fall to the high bits.
        let flip = if (direction.row + direction.col > 0) != reversed { u64::MAX } else { 0 };
        let (len, stride, width) = (layout.plane_len(), layout.stride(), layout.words_in_line());
        let words = &mut self.words[..];
        let (anchors, rest) = self.spare.split_at_mut(len);
        let (blocks, rest) = rest.split_at_mut(len);
        select(words, anchor_codes, anchors, blocks);
        blocks.fill(0);
        for plane in words.chunks_exact(len) {
            for ((blocks, word), anchors) in blocks.iter_mut().zip(plane).zip(&*anchors) {
                *blocks |= word & !anchors;
            }
        }
        let valid: Vec<_> = (0..width).map(|word| layout.valid(word)).collect();
        let unsettled = &mut rest[..stride];
        find_unsettled(anchors, blocks, flip, &valid, unsettled);

        let line = &mut vec![Word::default(); width][..];
        let packed = &mut vec![[0; PLANES_AT_ONCE]; width + 1][..];
        let limit = limit.filter(|&limit| limit < layout.extent().1);
        for at in (0..layout.extent().0).filter(|&at| unsettled[at] != 0) {
            for (index, word) in line.iter_mut().enumerate() {
                let (anchors, blocks) = (anchors[index * stride + at], blocks[index * stride + at]);
                *word = Word { anchors, blocks, room: valid[index] & !anchors, landed: 0 };
            }
            match limit {
                Some(limit) => step_down(line, limit, flip != 0),
                None => sink(line, flip),
            }
            let mut first = 0;
            while first < self.depth {
                let planes = &mut words[first * len + at..];
                match self.depth - first {
                    1 => carry::<1>(bits, line, planes, layout, packed),
                    2 => carry::<2>(bits, line, planes, layout, packed),
                    _ => carry::<PLANES_AT_ONCE>(bits, line, planes, layout, packed),
                }
                first += PLANES_AT_ONCE;
            }
        }
    }
}

/// Marks each line in which some block has a gap next to it on the floor's side.
#[inline(always)]
fn find_unsettled(anchors: &[u64], blocks: &[u64], flip: u64, valid: &[u64], marks: &mut [u64]) {
    let stride = marks.len();
    marks.fill(0);
    for (word, &valid) in valid.iter().enumerate() {
        let of_word = |word: usize| [anchors, blocks].map(|mask| &mask[word * stride..][..stride]);
        let [anchors_here, blocks_here] = of_word(word);
        let [anchors_below, blocks_below] = of_word(word.saturating_sub(1));
        let has_below = u64::from(word > 0);
        for line in 0..stride {
            let sinking = (blocks_here[line] ^ flip) & !anchors_here[line] & valid;
            let room = !(sinking | anchors_here[line]);
            let room_below = !((blocks_below[line] ^ flip) | anchors_below[line]) >> 63 & has_below;
            marks[line] |= sinking & (room << 1 | room_below);
        }
    }
}

/// Packs the blocks of each stretch between anchors against its low end, or with `flip` the gaps.
#[inline(always)]
fn sink(line: &mut [Word], flip: u64) {
    // The next free bit of the stretch that is open at the start of a word.
    let mut floor = 0;
    for index in 0..line.len() {
        let Word { mut anchors, blocks, room, .. } = line[index];
        let sinking = blocks ^ room & flip;
        let below = |anchors: u64| anchors.wrapping_sub(1) & !anchors;
        let mut count = (sinking & below(anchors)).count_ones() as usize;
        let run = u128::from(low_bits(count)) << (floor % 64);
        line[floor / 64].landed |= run as u64;
        line[(floor / 64 + 1).min(index)].landed |= (run >> 64) as u64;
        floor += count;

        let (mut landed, last_anchor_end) = (0, 64 - anchors.leading_zeros() as usize);
        let mut rest = sinking & !below(anchors);
        while anchors != 0 {
            let start = (anchors & anchors.wrapping_neg()) << 1;
            anchors &= anchors - 1;
            let stretch = rest & below(anchors);
            rest ^= stretch;
            count = stretch.count_ones() as usize;
            landed |= (start << count).wrapping_sub(start);
        }
        line[index].landed |= landed;
        if last_anchor_end > 0 {
            floor = index * 64 + last_anchor_end + count;
        }
    }
    line.iter_mut().for_each(|word| word.landed ^= word.room & flip);
}

/// Lets blocks fall one cell, `limit` times over.
#[inline(always)]
fn step_down(line: &mut [Word], limit: usize, towards_high_bits: bool) {
    let turn = |line: &mut [Word]| {
        if towards_high_bits {
            line.reverse();
            for Word { landed, room, .. } in line {
                (*landed, *room) = (landed.reverse_bits(), room.reverse_bits());
            }
        }
    };
    line.iter_mut().for_each(|word| word.landed = word.blocks);
    turn(line);
    for _ in 0..limit {
        let (mut gives_way, mut moved) = (0, 0);
        for index in 0..line.len() {
            let Word { landed: blocks, room, .. } = line[index];
            let gaps = room & !blocks;
            // Adding one to the foot of a run of blocks clears the whole run.
            let moving = blocks & !blocks.wrapping_add(blocks & (gaps << 1 | gives_way));
            line[index].landed = blocks & !moving | moving >> 1;
            line[index.saturating_sub(1)].landed |= moving << 63;
            (gives_way, moved) = ((gaps | moving) >> 63, moved | moving);
        }
        if moved == 0 {
            break;
        }
    }
    turn(line);
}

/// Moves the bits of `N` planes in one line to where the blocks land. The line starts at
/// `planes[0]`, and `packed` is at least a word longer than it.
#[inline(always)]
fn carry<const N: usize>(
    bits: Bits,
    line: &[Word],
    planes: &mut [u64],
    layout: Layout,
    packed: &mut [[u64; PLANES_AT_ONCE]],
) {
    let (len, stride) = (layout.plane_len(), layout.stride());
    let mut at = 0;
    packed[0] = [0; PLANES_AT_ONCE];
    for (index, word) in line.iter().enumerate() {
        let [low, high] = packed[at / 64..].first_chunk_mut().expect("there is room");
        for plane in 0..N {
            let gathered = bits.extract(planes[plane * len + index * stride], word.blocks);
            low[plane] |= gathered << (at % 64);
            high[plane] = gathered >> 1 >> (63 - at % 64);
        }
        at += word.blocks.count_ones() as usize;
    }
    at = 0;
    for (index, word) in line.iter().enumerate() {
        let [low, high] = packed[at / 64..].first_chunk().expect("there is room");
        for plane in 0..N {
            let next = low[plane] >> (at % 64) | high[plane] << 1 << (63 - at % 64);
            let target = &mut planes[plane * len + index * stride];
            *target = *target & word.anchors | bits.deposit(next, word.landed);
        }
        at += word.landed.count_ones() as usize;
    }
}
