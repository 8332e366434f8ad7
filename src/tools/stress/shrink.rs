//! Makes a failing input smaller and plainer, and keeps it valid.
//!
//! A pass changes the draft freely; the generator then repairs it by the declaration. So lowering
//! `n` drops a row and a column, or some records, and brings every value back into its range.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::tools::generate::{Atom, Block, Cut, Dice, Draft, Generator};
use crate::value::Cell;

/// Up to this size, a row may go together with any column.
const ANY_PAIR: usize = 10;
/// The places tried for one cut.
const PLACES: usize = 32;

pub trait Judge {
    fn still_fails(&mut self, draft: &Draft) -> bool;
    fn is_spent(&self) -> bool;
}

/// A pass gives `None` once the judge is spent, and otherwise whether it got anywhere.
type Progress = Option<bool>;

pub struct Shrinker<'a> {
    generator: &'a Generator<'a>,
    judge: &'a mut dyn Judge,
    dice: Dice,
    best: Draft,
    tried: FxHashSet<u64>,
}

impl<'a> Shrinker<'a> {
    pub fn new(generator: &'a Generator, judge: &'a mut dyn Judge, start: &Draft) -> Self {
        Self {
            generator,
            judge,
            dice: Dice::new(0),
            best: start.clone(),
            tried: Default::default(),
        }
    }

    /// Only drops rows, columns and records.
    pub fn crop(&mut self) -> Option<()> {
        while self.lower_sizes()? | self.shorten_open_fields()? {}
        Some(())
    }

    /// Every pass, and then up to `shakes` random tries whenever they are stuck.
    pub fn shrink(&mut self, shakes: usize) -> Option<()> {
        loop {
            self.crop()?;
            if !(self.renumber()? | self.lighten()? || self.shake(shakes)?) {
                return Some(());
            }
        }
    }

    fn attempt(&mut self, draft: &Draft, cut: Cut) -> Progress {
        let repaired = self.generator.repair(draft, cut, &mut self.dice);
        self.consider(repaired)
    }

    fn consider(&mut self, draft: Option<Draft>) -> Progress {
        if self.judge.is_spent() {
            return None;
        }
        let Some(draft) = draft.filter(|draft| measure(draft) < measure(&self.best)) else {
            return Some(false);
        };
        let fails =
            self.tried.insert(FxBuildHasher.hash_one(&draft)) && self.judge.still_fails(&draft);
        if fails {
            self.best = draft;
        }
        Some(fails)
    }

    fn with_block(&self, index: usize, change: impl FnOnce(&mut Block)) -> Draft {
        let mut draft = self.best.clone();
        draft.blocks_mut().into_iter().nth(index).map(change);
        draft
    }

    fn block(&self, index: usize) -> Option<Block> {
        self.best.blocks().get(index).copied().cloned()
    }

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

    fn lower_sizes(&mut self) -> Progress {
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
    fn shorten_open_fields(&mut self) -> Progress {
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

    /// Gives the values of lists and records new numbers, in order of first appearance: in the
    /// first field of the records, which often names them, or else anywhere.
    fn renumber(&mut self) -> Progress {
        let mut progress = false;
        for names_first in [true, false] {
            let mut draft = self.best.clone();
            let mut blocks = draft.blocks_mut();
            let slots: Vec<_> = blocks.iter().map(|block| block.slot).collect();
            let is_repeated = |slot| slots.iter().filter(|&&other| other == slot).nth(1).is_some();
            blocks.retain(|block| {
                !self.generator.is_size(block.slot)
                    && (block.atoms.len() > 1 || is_repeated(block.slot))
            });
            let name = blocks.first().map(|block| block.slot).filter(|_| names_first);
            let names = blocks.iter().filter(|block| Some(block.slot) == name);
            let mut order = std::collections::BTreeMap::new();
            for &atom in names.chain(&blocks).flat_map(|block| &block.atoms) {
                if let Atom::Integer(1..) = atom {
                    let next = integer(order.len() + 1);
                    order.entry(atom).or_insert(next);
                }
            }
            for atom in blocks.into_iter().flat_map(|block| &mut block.atoms) {
                *atom = order.get(atom).copied().unwrap_or(*atom);
            }
            progress |= self.attempt(&draft, Cut::END)?;
        }
        Some(progress)
    }

    /// Puts lighter values in each field: for all of one value, in runs, and then one at a time.
    fn lighten(&mut self) -> Progress {
        let mut progress = false;
        for index in (0..self.best.blocks().len()).rev() {
            let Some(block) = self.block(index).filter(|it| !self.generator.is_size(it.slot))
            else {
                continue;
            };
            let present = block.distinct();
            for &old in present.iter().rev().take(ANY_PAIR) {
                let swap = |block: &mut Block, new| {
                    block.atoms.iter_mut().filter(|atom| **atom == old).for_each(|it| *it = new);
                };
                progress |= self.try_each(index, &lighter(old, &present), swap)?;
            }
            progress |= self.lighten_runs(index)?;
        }
        Some(progress)
    }

    fn lighten_runs(&mut self, index: usize) -> Progress {
        let (mut progress, mut block) = (false, self.block(index)?);
        let present = block.distinct();
        for run in runs(block.atoms.len()) {
            let Some(atoms) = block.atoms.get(run.clone()) else { break };
            let mut values =
                if run.len() > 1 { vec![lightest(atoms[0])] } else { lighter(atoms[0], &present) };
            values.retain(|value| atoms.iter().any(|atom| atom != value));
            if self.try_each(index, &values, |block, new| block.atoms[run.clone()].fill(new))? {
                (progress, block) = (true, self.block(index)?);
            }
        }
        Some(progress)
    }

    fn try_each(
        &mut self,
        index: usize,
        values: &[Atom],
        put: impl Fn(&mut Block, Atom),
    ) -> Progress {
        for &value in values {
            let draft = self.with_block(index, |block| put(block, value));
            if draft != self.best && self.attempt(&draft, Cut::END)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Wanders among failing inputs of this size, and tries to step down from them.
    fn shake(&mut self, tries: usize) -> Progress {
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

/// Less is simpler: fewer values, and then lighter ones in the order of the text.
pub fn measure(draft: &Draft) -> (usize, Vec<u64>) {
    let atoms = draft.blocks().into_iter().flat_map(|block| &block.atoms);
    let weights: Vec<_> = atoms.map(|atom| atom.weight()).collect();
    (weights.len(), weights)
}

fn integer(number: usize) -> Atom {
    Atom::Integer(number as i64)
}

/// `from`, half of that, and so on down to 1.
fn halves(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from), |&last| Some(last / 2)).take_while(|&half| half > 0)
}

/// The halves of `0..length`, its quarters, and so on down to each position alone.
fn runs(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    halves(length / 2).flat_map(move |step| {
        (0..length).step_by(step).map(move |start| start..length.min(start + step))
    })
}

/// Repair makes it the nearest value that is allowed.
fn lightest(like: Atom) -> Atom {
    match like {
        Atom::Integer(_) => Atom::Integer(-1),
        Atom::Character(_) => Atom::Character('.'),
        Atom::Cell(_) => Atom::Cell(Cell::ZERO),
    }
}

/// A few values that weigh less than this one, the lightest first.
fn lighter(atom: Atom, present: &[Atom]) -> Vec<Atom> {
    let mut values = vec![lightest(atom)];
    values.extend(present.iter().take(3));
    match atom {
        Atom::Integer(number) => {
            values.extend(
                [0, 1, number / 2, number - number / 8, number - number.signum()]
                    .map(Atom::Integer),
            );
        }
        Atom::Cell(cell) => {
            values.extend(
                [Cell::UP, Cell::LEFT].iter().flat_map(|&by| cell.checked_add(by)).map(Atom::Cell),
            );
        }
        Atom::Character(c) => values.extend(
            [0, (c as u32).saturating_sub(1)]
                .map(char::from_u32)
                .into_iter()
                .flatten()
                .map(Atom::Character),
        ),
    }
    values.retain(|value| value.weight() < atom.weight());
    values.sort_by_key(|value| value.weight());
    values.dedup();
    values
}
