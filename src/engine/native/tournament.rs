//! The least of many numbers that keep changing: a tree of minima, a cache line a node.

use crate::diagnostic::Fault;
use crate::value::Buffer;

const FAN: usize = 8;
pub const ABSENT: u64 = u64::MAX;

#[derive(Default)]
pub struct Tournament {
    /// The leaves first. Each level is padded with `ABSENT` to whole nodes; the last is one node.
    levels: Vec<Buffer<[u64; FAN]>>,
}

fn least(node: &[u64; FAN]) -> u64 {
    node.iter().copied().fold(ABSENT, u64::min)
}

fn level_of(len: usize, numbers: impl Iterator<Item = u64>) -> Result<Buffer<[u64; FAN]>, Fault> {
    let mut level = Buffer::filled(len.div_ceil(FAN).max(1), [ABSENT; FAN])?;
    level.as_flattened_mut().iter_mut().zip(numbers).for_each(|(place, number)| *place = number);
    Ok(level)
}

impl Tournament {
    pub fn new(len: usize, leaves: impl Iterator<Item = u64>) -> Result<Self, Fault> {
        let mut levels = vec![level_of(len, leaves)?];
        while let Some(below) = levels.last().filter(|level| level.len() > 1) {
            levels.push(level_of(below.len(), below.iter().map(least))?);
        }
        Ok(Self { levels })
    }

    /// Gives what the leaf was.
    #[inline]
    pub fn set(&mut self, mut position: usize, mut number: u64) -> u64 {
        let mut leaf = None;
        for level in &mut self.levels {
            let node = &mut level[position / FAN];
            let old = std::mem::replace(&mut node[position % FAN], number);
            let smallest = least(node);
            leaf.get_or_insert(old);
            if old == number || smallest < old.min(number) {
                break;
            }
            (position, number) = (position / FAN, smallest);
        }
        leaf.expect("a tournament has leaves")
    }

    /// The least leaf that is not `ABSENT`, and its position; the first, if several are equal.
    #[inline]
    pub fn winner(&self) -> Option<(u64, usize)> {
        let smallest =
            Some(least(&self.levels.last()?[0])).filter(|&smallest| smallest != ABSENT)?;
        let position = self.levels.iter().rev().fold(0, |node, level| {
            let equal = level[node]
                .iter()
                .rev()
                .fold(0_u32, |set, &number| set << 1 | u32::from(number == smallest));
            node * FAN + equal.trailing_zeros() as usize
        });
        Some((smallest, position))
    }
}
