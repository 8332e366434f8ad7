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

    pub fn set(&mut self, mut position: usize, mut number: u64) {
        for level in &mut self.levels {
            let node = &mut level[position / FAN];
            if std::mem::replace(&mut node[position % FAN], number) == number {
                break;
            }
            (position, number) = (position / FAN, least(node));
        }
    }

    /// Sets a leaf to `number` if that is less than it holds.
    #[inline]
    pub fn lower(&mut self, mut position: usize, number: u64) {
        for level in &mut self.levels {
            let held = &mut level[position / FAN][position % FAN];
            if *held <= number {
                break;
            }
            (*held, position) = (number, position / FAN);
        }
    }

    #[inline]
    pub fn least(&self) -> u64 {
        self.levels.last().map_or(ABSENT, |top| least(&top[0]))
    }

    /// The least leaf that is not `ABSENT`, and its position; the first, if several are equal.
    #[inline]
    pub fn winner(&self) -> Option<(u64, usize)> {
        let smallest = Some(self.least()).filter(|&smallest| smallest != ABSENT)?;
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
