//! Changes drawn at random. They may put in values that are not allowed; building mends that.

use std::mem::discriminant;

use super::{Change, lines, of_draft, records};
use crate::generate::{Atom, Block, Cut, Dice, Draft, Generator, Part};
use crate::ir::SlotId;

impl Generator<'_> {
    /// A valid draft that differs a little from this one, now and then in a size.
    pub fn mutant(&self, draft: &Draft, dice: &mut Dice) -> Option<Draft> {
        let resize = dice.one_in(4).then(|| self.random_resize(draft, dice)).flatten();
        self.changed(draft, &resize.unwrap_or_else(|| self.variation()), dice)
    }

    /// A few random changes of values.
    pub fn variation(&self) -> Change<'_> {
        of_draft(|draft, dice| (0..dice.magnitude(4)).for_each(|_| self.mutate(draft, &[], dice)))
    }

    fn random_resize(&self, draft: &Draft, dice: &mut Dice) -> Option<Change<'_>> {
        let times = dice.pick(&[0, 2]);
        let tables = draft.tables();
        if !self.survey.open.is_empty() && !tables.is_empty() && dice.one_in(3) {
            let table = dice.below(tables.len());
            let at = dice.below(tables[table].items.len());
            return Some(records(table, at..at + 1, times));
        }
        let is_open = |block: &Block| self.survey.open.contains(&block.slot);
        let mut blocks: Vec<_> = draft.blocks().into_iter().enumerate().collect();
        blocks.retain(|(_, it)| !it.atoms.is_empty() && (self.is_size(it.slot) || is_open(it)));
        let &(block, held) = blocks.get(dice.below(blocks.len()))?;
        if is_open(held) {
            let is_column = self.is_grid(held.slot) && dice.one_in(2);
            let at = dice.below(if is_column { held.cols } else { held.rows });
            return Some(lines(block, is_column, at..at + 1, times));
        }
        let size = held.integer()?;
        // By two as well, since a size may have to be odd or even.
        let to = size.saturating_add(dice.pick(&[-2, -1, -1, 1, 1, 2]));
        Some(self.resize(block, to, Cut::within(size, dice), false))
    }

    /// Changes one field. Those in `focus` are likelier, and sizes change only if they are in it.
    pub(in crate::generate) fn mutate(&self, draft: &mut Draft, focus: &[SlotId], dice: &mut Dice) {
        if dice.one_in(8) && draft.0.iter().any(|part| matches!(part, Part::Records(_))) {
            return draft.each_table(&mut |records| reorder(records, dice));
        }
        let is_focused = |block: &Block| focus.contains(&block.slot);
        let mut blocks = draft.blocks_mut();
        blocks.retain(|it| !it.atoms.is_empty() && (is_focused(it) || !self.is_size(it.slot)));
        if blocks.iter().any(|it| is_focused(it)) && dice.one_in(3) {
            blocks.retain(|it| is_focused(it));
        }
        // The larger of two, since a grid has more ways to be wrong than a number has.
        let drawn = [(); 2].map(|()| dice.below(blocks.len()));
        let larger = drawn.into_iter().max_by_key(|&at| blocks.get(at).map(|it| it.atoms.len()));
        let Some(held) = larger.and_then(|at| blocks.get_mut(at)) else { return };
        let (len, value) = (held.atoms.len(), self.random_value(held, dice));
        let place = dice.below(len);
        let (places, value) = match dice.below(if len == 1 { 3 } else { 16 }) {
            _ if self.is_size(held.slot) => (vec![place], held.atoms[place].nudged(4, dice)),
            0 => (vec![place], held.atoms[place].nudged(2, dice)),
            1 => {
                let most = held.atoms[place].weight().clamp(8, 1 << 40);
                (vec![place], held.atoms[place].nudged(most, dice))
            }
            2..=4 => (vec![place], value),
            5 => ((0..dice.magnitude(len as u64)).map(|_| dice.below(len)).collect(), value),
            // All places of one value but a few.
            6 | 7 => {
                let mut places = held.places_of(self.random_value(held, dice));
                dice.shuffle(&mut places);
                places.truncate(places.len().saturating_sub(dice.pick(&[0, 1, 1, 2, 4])));
                (places, value)
            }
            8..=11 => (rectangle(held, dice.one_in(2), dice), value),
            12..=14 => return self.move_rare_value(held, dice),
            _ => return sort_columns(held, dice.one_in(2)),
        };
        places.into_iter().for_each(|place| held.atoms[place] = value);
    }

    /// A value of the block, or of the file, or one beside them.
    fn random_value(&self, block: &Block, dice: &mut Dice) -> Atom {
        let present = dice.pick(&block.atoms);
        let mut notable = self.survey.notable.clone();
        notable.retain(|atom| discriminant(atom) == discriminant(&present));
        match dice.below(6) {
            0 | 1 if !notable.is_empty() => dice.pick(&notable),
            2 | 3 => present.nudged(4, dice),
            _ => present,
        }
    }

    /// Swaps a value, however seldom it occurs, with one in its row, its column or anywhere.
    fn move_rare_value(&self, held: &mut Block, dice: &mut Dice) {
        let drawn = [(); 3].map(|()| held.places_of(self.random_value(held, dice)));
        let rarest = drawn.into_iter().filter(|it| !it.is_empty()).min_by_key(Vec::len);
        let from = dice.pick(&rarest.unwrap_or(vec![0]));
        let mut along = |at: usize, len: usize| match dice.below(4) {
            0 => dice.below(len),
            1 => at,
            _ => dice.between(at.saturating_sub(2), (at + 2).min(len - 1)),
        };
        let Block { rows, cols, .. } = *held;
        let to = along(from / cols, rows) * cols + along(from % cols, cols);
        held.atoms.swap(from, to);
    }
}

/// The places inside a random rectangle, which is mostly small, or round one that is mostly large.
fn rectangle(block: &Block, is_inside: bool, dice: &mut Dice) -> Vec<usize> {
    let [rows, cols] = [block.rows, block.cols].map(|side| {
        let part = dice.magnitude(side as u64) as usize;
        let len = if is_inside { part } else { side + 1 - part };
        let start = dice.between(0, side - len);
        start..start + len
    });
    let holds = |at: usize| rows.contains(&(at / block.cols)) && cols.contains(&(at % block.cols));
    (0..block.atoms.len()).filter(|&at| holds(at) == is_inside).collect()
}

/// Swaps two records of a list, or sorts them by a field.
fn reorder(records: &mut [Draft], dice: &mut Dice) {
    let len = records.len();
    if len < 2 || dice.one_in(4) {
        return;
    } else if dice.one_in(2) {
        return records.swap(dice.below(len), dice.below(len));
    }
    let field = dice.below(records[0].blocks().len());
    records.sort_by_cached_key(|record| record.blocks().get(field).map(|it| it.atoms.clone()));
    if dice.one_in(4) {
        records.reverse();
    }
}

/// Sorts a list, or each column of a grid.
fn sort_columns(block: &mut Block, is_descending: bool) {
    for col in 0..block.cols {
        let mut line: Vec<_> = block.atoms[col..].iter().copied().step_by(block.cols).collect();
        line.sort_unstable_by(|a, b| if is_descending { b.cmp(a) } else { a.cmp(b) });
        let places = block.atoms[col..].iter_mut().step_by(block.cols);
        places.zip(line).for_each(|(place, atom)| *place = atom);
    }
}
