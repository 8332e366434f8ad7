//! The changes that may make a draft simpler, those that gain most first.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Change, lines, of_block, of_draft, records};
use crate::generate::{Atom, Block, Cut, Draft, Generator};
use crate::runtime::value::Cell;

/// The most runs of one list or grid that are listed, and the most changes of values in all.
const RUNS: usize = 256;
const VALUE_CHANGES: usize = 4096;
/// Up to this size, a row may go together with any column, and rows are put in order.
const SMALL: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// Drops rows, columns and records from the ends.
    Crop,
    /// Drops them from anywhere, though of a square at the same row and column.
    Thin,
    Lighten,
    /// Drops any row with any column.
    Pair,
    /// This many random tries at a size that is one less.
    Shake(usize),
}

impl Generator<'_> {
    pub fn simplifications(&self, draft: &Draft, pass: Pass) -> Vec<Change<'_>> {
        let blocks = draft.blocks();
        let is_size = |it: &Block| self.is_size(it.slot) || !self.bounded_by(it.slot).is_empty();
        let sizes = blocks.iter().enumerate().filter_map(|(block, held)| {
            let size = usize::try_from(held.integer()?).ok()?;
            (size > 0 && is_size(held)).then_some((block, size))
        });
        let mut sizes: Vec<_> = sizes.collect();
        sizes.sort_by_key(|&(_, size)| Reverse(size));
        let resizes = sizes.iter().flat_map(|&(block, size)| self.resizes(block, size, pass));
        match pass {
            Pass::Crop => resizes.chain(self.shortenings(draft)).collect(),
            Pass::Thin | Pass::Pair => resizes.collect(),
            Pass::Shake(tries) => sizes
                .iter()
                .cycle()
                .take(tries)
                .map(|&(block, size)| self.shake(block, size))
                .collect(),
            Pass::Lighten => {
                let renumberings = [true, false].map(|names_first| {
                    of_draft(move |draft, _| self.renumber(draft.blocks_mut(), names_first))
                });
                let data = blocks.iter().enumerate().rev().filter(|it| !self.is_size(it.1.slot));
                let lightenings = data.flat_map(|(block, held)| lightenings(block, held));
                renumberings.into_iter().chain(lightenings).take(VALUE_CHANGES).collect()
            }
        }
    }

    /// Drops runs of rows, columns and records whose number no field gives.
    fn shortenings(&self, draft: &Draft) -> Vec<Change<'_>> {
        let (open, mut changes) = (&self.survey.open, Vec::new());
        for (table, held) in draft.tables().iter().enumerate().filter(|_| !open.is_empty()) {
            changes.extend(runs(held.items.len()).map(|run| records(table, run, 0)));
        }
        for (block, held) in
            draft.blocks().iter().enumerate().filter(|it| open.contains(&it.1.slot))
        {
            changes.extend(runs(held.rows).map(|run| lines(block, false, run, 0)));
            changes.extend(runs(held.cols).map(|run| lines(block, true, run, 0)));
        }
        changes
    }

    /// Takes one row, column or record from anywhere, and changes a few values.
    fn shake(&self, block: usize, size: usize) -> Change<'_> {
        Box::new(move |draft, dice| {
            draft.blocks_mut()[block].atoms[0] = Atom::Integer(size as i64 - 1);
            let cut = Cut::within(size as i64, dice);
            self.variation()(draft, dice).and(Some(cut))
        })
    }

    fn resizes(&self, block: usize, size: usize, pass: Pass) -> Vec<Change<'_>> {
        // An even loss keeps a size odd, as a requirement may need.
        let halves = halves(size / 2).flat_map(|loss| [loss, loss + loss % 2]);
        let mut losses: Vec<_> =
            [size].into_iter().chain(halves).filter(|&it| it <= size).collect();
        losses.retain(|&loss| pass == Pass::Crop || loss <= size.div_ceil(2));
        losses.dedup();
        let mut changes = Vec::new();
        for loss in losses {
            let inner = (0..size - loss).step_by(loss.max(size / 32)).rev();
            let pairs = |at: Vec<usize>| -> Vec<Cut> {
                at.iter().flat_map(|&row| at.iter().map(move |&col| Cut { row, col })).collect()
            };
            let cuts = match pass {
                Pass::Crop => pairs(vec![usize::MAX, 0]),
                Pass::Thin => inner.map(|at| Cut { row: at, col: at }).collect(),
                _ if size <= SMALL => pairs(inner.chain([usize::MAX]).collect()),
                _ => Vec::new(),
            };
            let to = (size - loss) as i64;
            for cut in cuts {
                changes.extend([true, false].map(|moves| self.resize(block, to, cut, moves)));
            }
            // What is in the middle may have to stay there.
            if pass == Pass::Crop && loss.is_multiple_of(2) {
                changes.push(of_draft(move |draft, _| {
                    draft.blocks_mut()[block].atoms[0] = Atom::Integer(to);
                    for grid in draft.blocks_mut().into_iter().filter(|it| self.is_grid(it.slot)) {
                        *grid = grid.select(loss / 2..grid.rows, loss / 2..grid.cols);
                    }
                }));
            }
        }
        changes
    }
}

/// Lighter values for a field: for all of one value, in runs, and then one at a time. Last, a lighter
/// row comes before a heavier, so that the result does not depend on where its cause first lay.
fn lightenings<'a>(block: usize, held: &Block) -> Vec<Change<'a>> {
    let (present, cols, mut changes) = (held.distinct(), held.cols, Vec::new());
    for &old in present.iter().rev().take(SMALL) {
        for new in lighter(old, &present) {
            let replace = move |atom: &mut Atom| *atom = if *atom == old { new } else { *atom };
            changes.push(of_block(block, move |it| it.atoms.iter_mut().for_each(replace)));
        }
    }
    for Range { start, end } in runs(held.atoms.len()) {
        let first = held.atoms[start];
        for new in if end - start > 1 { vec![lightest(first)] } else { lighter(first, &present) } {
            changes.push(of_block(block, move |it| it.atoms[start..end].fill(new)));
        }
    }
    for above in (1..held.rows).filter(|_| cols > 1 && held.rows <= SMALL).map(|it| (it - 1) * cols)
    {
        changes.push(of_block(block, move |it| it.atoms[above..][..2 * cols].rotate_left(cols)));
    }
    changes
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
        Atom::Integer(at) => {
            values.extend([0, 1, at / 2, at - at / 8, at - at.signum()].map(Atom::Integer));
        }
        Atom::Cell(cell) => {
            let nearer = [Cell::UP, Cell::LEFT].map(|by| cell.checked_add(by));
            values.extend(nearer.into_iter().flatten().map(Atom::Cell));
        }
        Atom::Character(c) => {
            values.extend([0, (c as i64 - 1).max(0)].map(|it| atom.with_word(it)))
        }
    }
    values.retain(|value| value.weight() < atom.weight());
    values.sort_by_key(|value| value.weight());
    values.dedup();
    values
}

/// `from`, half of that, and so on down to 1.
fn halves(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from), |&last| Some(last / 2)).take_while(|&half| half > 0)
}

/// The halves of `0..length`, its quarters, and so on down to each position alone.
fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    let of =
        move |step| (0..length).step_by(step).map(move |start| start..length.min(start + step));
    halves(length / 2).flat_map(of).take(RUNS)
}
