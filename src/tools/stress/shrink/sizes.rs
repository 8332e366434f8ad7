//! The passes that make an input smaller.

use super::{Progress, Shrinker, halves, integer, runs};
use crate::tools::generate::{Atom, Cut, Dice, Draft};

/// Up to this size, a row may go together with any column.
const ANY_PAIR: usize = 10;
/// The places tried for one cut.
const PLACES: usize = 32;

impl Shrinker<'_> {
    /// The position among the blocks, and the value, of each field that is a size.
    fn sizes(&self, draft: &Draft) -> Vec<(usize, usize)> {
        let blocks = draft.blocks().into_iter().enumerate();
        let sizes = blocks.filter_map(|(index, block)| match block.atoms[..] {
            [Atom::Integer(size @ 1..)] if self.generator.is_size(block.slot) => {
                Some((index, size as usize))
            }
            _ => None,
        });
        sizes.collect()
    }

    pub(super) fn lower_sizes(&mut self) -> Progress {
        let (mut progress, mut position) = (false, 0);
        while let Some(&(index, size)) = self.sizes(&self.best).get(position) {
            match self.lower_size(index, size)? {
                true => progress = true,
                false => position += 1,
            }
        }
        Some(progress)
    }

    fn lower_size(&mut self, index: usize, size: usize) -> Progress {
        for loss in std::iter::once(size - 1).chain(halves(size / 2)).filter(|&loss| loss > 0) {
            let lowered = self.with_block(index, |block| block.atoms[0] = integer(size - loss));
            let stride = loss.max(size / PLACES);
            let places: Vec<_> = (0..size - loss).step_by(stride).chain([usize::MAX]).collect();
            let is_end = |place| place == 0 || place == usize::MAX;
            for (&row, &col) in places.iter().rev().flat_map(|a| places.iter().map(move |b| (a, b)))
            {
                let is_tried = size <= ANY_PAIR || row == col || is_end(row) && is_end(col);
                if is_tried && self.attempt(&lowered, Cut { row, col })? {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// Drops runs of rows, columns and records whose number no field gives.
    pub(super) fn shorten_open_fields(&mut self) -> Progress {
        if !self.generator.has_open_lengths() {
            return Some(false);
        }
        let mut lengths = Vec::new();
        self.best.each_table(&mut |records| lengths.push(records.len()));
        for (table, length) in lengths.into_iter().enumerate() {
            for run in runs(length) {
                let (mut draft, mut tables) = (self.best.clone(), 0..);
                draft.each_table(&mut |records| {
                    if tables.next() == Some(table) {
                        records.drain(run.clone());
                    }
                });
                if self.attempt_if_smaller(&draft)? {
                    return Some(true);
                }
            }
        }
        let shapes: Vec<_> = self.best.blocks().iter().map(|it| (it.rows, it.cols)).collect();
        for (index, (rows, cols)) in shapes.into_iter().enumerate() {
            for (rows, cols) in
                runs(rows).map(|it| (it, 0..0)).chain(runs(cols).map(|it| (0..0, it)))
            {
                let draft = self.with_block(index, |block| {
                    block.keep(|row| !rows.contains(&row), |col| !cols.contains(&col));
                });
                if self.attempt_if_smaller(&draft)? {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// A field of a given length is filled up again, and then there is nothing to try.
    fn attempt_if_smaller(&mut self, draft: &Draft) -> Progress {
        let repaired = self.generator.repair(draft, Cut::END, &mut self.dice);
        self.consider(repaired.filter(|draft| draft.size() < self.best.size()))
    }

    /// Wanders among failing inputs of this size, and tries to step down from them.
    pub(super) fn shake(&mut self, tries: usize) -> Progress {
        let mut sizes = self.sizes(&self.best);
        sizes.retain(|&(index, size)| {
            let lowered = self.with_block(index, |block| block.atoms[0] = integer(size - 1));
            let repaired = self.generator.repair(&lowered, Cut::END, &mut Dice::new(0));
            repaired.is_none_or(|draft| draft.size() < self.best.size())
        });
        let mut walker = self.best.clone();
        for _ in 0..if sizes.is_empty() { 0 } else { tries } {
            if self.dice.one_in(2) {
                let step = self.generator.vary(&walker, Cut::END, &mut self.dice);
                let step = step.filter(|it| *it != walker && self.sizes(it) == self.sizes(&walker));
                walker = step.filter(|step| self.judge.still_fails(step)).unwrap_or(walker);
            }
            let (index, size) = self.dice.pick(&sizes);
            let mut lowered = walker.clone();
            lowered.blocks_mut()[index].atoms[0] = integer(size - 1);
            let cut = Cut { row: self.dice.below(size), col: self.dice.below(size) };
            let candidate = match self.dice.one_in(2) {
                true => self.generator.repair(&lowered, cut, &mut self.dice),
                false => self.generator.vary(&lowered, cut, &mut self.dice),
            };
            if self.consider(candidate.filter(|draft| draft.size() < self.best.size()))? {
                return Some(true);
            }
        }
        Some(false)
    }
}
