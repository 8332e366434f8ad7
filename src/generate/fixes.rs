//! Changes to a draft that aim at a failed requirement. [`super::blame`] finds them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::Built;
use super::trial::Miss;
use super::{Atom, Block, Dice, Draft, Generator, Part};
use crate::ir::SlotId;
use crate::runtime::value::{Cell, Shape, Value};

const SIDES: [Cell; 4] = [Cell::UP, Cell::DOWN, Cell::LEFT, Cell::RIGHT];

/// It gives `None` if it cannot be made, which is no fault.
pub type Fix = Box<dyn Fn(&mut Fixer) -> Option<()>>;

/// What is known of why a draft was refused.
#[derive(Default)]
pub struct Leads {
    /// Together, these are likely to meet the requirement.
    pub fixes: Vec<Fix>,
    /// Random changes, each at a cell, a record or a list of cells that has to do with it.
    pub guesses: Vec<Fix>,
    /// The names that it uses.
    pub mentions: Vec<SlotId>,
}

impl Generator<'_> {
    /// The refused draft with its fixes made, if it has any that change it.
    pub(super) fn fixed(&self, miss: &Miss, dice: &mut Dice) -> Option<Draft> {
        let fixes = miss.leads.as_ref().map(|it| &it.fixes).filter(|it| !it.is_empty())?;
        self.with_fixes(miss, fixes, dice).filter(|it| Some(it) != miss.built.draft.as_ref())
    }

    /// The refused draft with a random change, which is more often than not where the fault is.
    pub(super) fn disturbed(&self, miss: &Miss, dice: &mut Dice) -> Option<Draft> {
        let Leads { guesses, mentions, .. } = miss.leads.as_ref()?;
        if !guesses.is_empty() && !dice.one_in(4) {
            return self.with_fixes(miss, &guesses[dice.below(guesses.len())..][..1], dice);
        }
        let mut draft = miss.built.draft.clone()?;
        self.mutate(&mut draft, mentions, dice);
        Some(draft)
    }

    fn with_fixes(&self, miss: &Miss, fixes: &[Fix], dice: &mut Dice) -> Option<Draft> {
        let Built { draft, values, palette, .. } = &miss.built;
        let is_board = |block: &Block| Some(block.slot) == self.survey.board;
        let (draft, mut counts) = (draft.clone()?, FxHashMap::default());
        let board =
            draft.blocks().into_iter().rfind(|it| is_board(it)).cloned().unwrap_or_default();
        board.atoms.iter().for_each(|&atom| *counts.entry(atom).or_default() += 1);
        let mut fixer = Fixer { draft, values, board, palette, counts, dice };
        fixes.iter().for_each(|fix| _ = fix(&mut fixer));
        if let Some(board) = fixer.draft.blocks_mut().into_iter().rfind(|it| is_board(it)) {
            *board = fixer.board;
        }
        Some(fixer.draft)
    }
}

/// A draft that is being fixed, with its board apart.
pub struct Fixer<'a> {
    draft: Draft,
    /// What each top-level field held in the run that failed.
    values: &'a [Value],
    board: Block,
    palette: &'a [Atom],
    /// How often each value stands on the board. One that stands once is likely to be needed just once.
    counts: FxHashMap<Atom, usize>,
    dice: &'a mut Dice,
}

impl Fixer<'_> {
    /// Has a field of a record drawn again, as the builder does for a block that has no value.
    pub fn redraw(&mut self, wanted: &Value) -> Option<()> {
        let record = self.draft.0.iter_mut().zip(self.values).find_map(|(part, value)| {
            let Part::Records(records) = part else { return None };
            records.items.get_mut(value.list().iter().rposition(|record| record == *wanted)?)
        })?;
        let blocks = record.blocks_mut();
        let position = self.dice.below(blocks.len());
        blocks.into_iter().nth(position).map(|block| *block = block.select(0..0, 0..0))
    }

    /// Takes a value out of a list.
    pub fn replace(&mut self, list: SlotId, word: i64) -> Option<()> {
        let block = self.draft.blocks_mut().into_iter().find(|block| block.slot == list)?;
        let place = block.atoms.iter().position(|atom| atom.value() == Value::Word(word))?;
        let other = self.dice.pick(&block.atoms);
        block.atoms[place] = if self.dice.one_in(2) { other } else { other.nudged(16, self.dice) };
        Some(())
    }

    /// Moves a cell that stands in the input, and what the board holds there.
    pub fn shift(&mut self, from: Cell, to: Cell) -> Option<()> {
        self.draft
            .atoms_mut()
            .filter(|it| **it == Atom::Cell(from))
            .for_each(|it| *it = Atom::Cell(to));
        let (from, to) = (self.index(from)?, self.index(to)?);
        self.board.atoms.swap(from, to);
        Some(())
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        Shape { rows: self.board.rows, cols: self.board.cols }.index_of(cell)
    }

    fn indices(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().filter_map(|&cell| self.index(cell)).collect()
    }

    fn is_common(&self, atom: Atom) -> bool {
        self.counts.get(&atom).is_some_and(|&count| count > 1)
    }

    fn put(&mut self, index: usize, atom: Atom) {
        let old = std::mem::replace(&mut self.board.atoms[index], atom);
        *self.counts.entry(old).or_insert(1) -= 1;
        *self.counts.entry(atom).or_default() += 1;
    }

    /// Has some cells hold what another does.
    pub fn copy(&mut self, from: Cell, to: &[Cell]) -> Option<()> {
        let atom = self.board.atoms[self.index(from)?];
        self.indices(to).into_iter().for_each(|index| self.put(index, atom));
        Some(())
    }

    /// A value that fits: if possible one that the board has much of, which keeps its mix.
    fn value_that(&mut self, fits: impl Fn(Atom) -> bool) -> Option<Atom> {
        const SAMPLES: usize = 12;
        for _ in 0..SAMPLES {
            let atom = *self.board.atoms.get(self.dice.below(self.board.atoms.len()))?;
            if fits(atom) && self.is_common(atom) {
                return Some(atom);
            }
        }
        let fitting: Vec<_> = self.palette.iter().copied().filter(|&atom| fits(atom)).collect();
        let blank = fitting.iter().copied().find(|atom| atom.is_blank());
        blank.or_else(|| fitting.get(self.dice.below(fitting.len())).copied())
    }

    /// Gives cells values inside a kind, or outside it.
    pub fn set(&mut self, cells: &[Cell], kind: &Value, is_inside: bool) -> Option<()> {
        self.indices(cells).into_iter().try_for_each(|at| self.set_at(at, kind, is_inside))
    }

    fn set_at(&mut self, index: usize, kind: &Value, is_inside: bool) -> Option<()> {
        let fits = |atom: Atom| kind.covers(atom.value().word()) == is_inside;
        let old = self.board.atoms[index];
        if !fits(old) {
            // Of a wide range, only the kind itself names a value.
            let named = match kind {
                Value::Word(word) => Some(*word),
                Value::List(words) => words.words().next(),
                _ => None,
            };
            let named = named.map(|word| old.with_word(word)).filter(|&it| fits(it));
            self.value_that(fits).or(named).map(|new| self.put(index, new))?;
        }
        Some(())
    }

    /// Leaves just so many cells of a kind.
    pub fn count(&mut self, kind: &Value, count: usize) -> Option<()> {
        let atoms = &self.board.atoms;
        let (mut inside, mut outside): (Vec<_>, Vec<_>) =
            (0..atoms.len()).partition(|&index| kind.covers(atoms[index].value().word()));
        if inside.len() > count {
            self.dice.shuffle(&mut inside);
            return inside[count..].iter().try_for_each(|&at| self.set_at(at, kind, false));
        }
        self.dice.shuffle(&mut outside);
        outside.sort_by_key(|&index| !self.is_common(self.board.atoms[index]));
        outside.iter().take(count - inside.len()).try_for_each(|&at| self.set_at(at, kind, true))
    }

    /// Has some cells hold what those round them do.
    pub fn clear(&mut self, cells: &[Cell]) -> Option<()> {
        let inside = self.indices(cells);
        let held: FxHashSet<_> = inside.iter().map(|&index| self.board.atoms[index]).collect();
        let beside =
            cells.iter().flat_map(|cell| SIDES.iter().filter_map(|&side| cell.checked_add(side)));
        let mut around = beside.filter_map(|cell| Some(self.board.atoms[self.index(cell)?]));
        let new = around.find(|&atom| !held.contains(&atom) && self.is_common(atom));
        let new = new.or_else(|| self.value_that(|atom| !held.contains(&atom)))?;
        inside.into_iter().for_each(|index| self.put(index, new));
        Some(())
    }

    /// Changes or moves what a cell holds, or changes a cell beside it.
    pub fn disturb(&mut self, cell: Cell) -> Option<()> {
        if self.align(cell).is_some() {
            return Some(());
        }
        let index = self.index(cell)?;
        let way = self.dice.pick(&SIDES);
        let beside = self.index(cell.checked_add(way)?).unwrap_or(index);
        let reach = self.dice.magnitude(self.board.rows.max(self.board.cols) as u64) as i64;
        let in_line = self.index(cell.checked_add(way.checked_mul(reach)?)?).unwrap_or(beside);
        let anywhere = self.dice.below(self.board.atoms.len());
        // A value that is seldom there is more likely to be in the wrong place than to be wrong.
        let is_rare = self.counts[&self.board.atoms[index]] <= 2;
        if is_rare != self.dice.one_in(5) {
            self.board.atoms.swap(index, self.dice.pick(&[in_line, in_line, anywhere]));
        } else {
            let index = self.dice.pick(&[index, index, beside]);
            let old = self.board.atoms[index];
            self.board.atoms[index] = self.value_that(|atom| atom != old)?;
        }
        Some(())
    }

    /// Moves the blanks of a line of cells to its end, makes more of them, or breaks up its runs.
    pub fn reorder(&mut self, cells: &[Cell]) -> Option<()> {
        let indices = self.indices(cells);
        let mut line: Vec<_> = indices.iter().map(|&index| self.board.atoms[index]).collect();
        match self.dice.below(5) {
            0 | 1 => line.sort_by_key(|atom| atom.is_blank()),
            2 => {
                let from = self.dice.between(0, line.len());
                line[from..].fill(self.value_that(Atom::is_blank)?);
            }
            _ => {
                let longest = self.dice.between(1, 3);
                for at in longest..line.len() {
                    let old = line[at];
                    if !old.is_blank() && line[at - longest..at].iter().all(|&it| it == old) {
                        line[at] = self.value_that(|it| it != old && !it.is_blank())?;
                    }
                }
            }
        }
        indices.into_iter().zip(line).for_each(|(index, atom)| self.board.atoms[index] = atom);
        Some(())
    }

    /// Changes a cell that stands in the input: it comes into line with the one before it, or moves a little.
    fn align(&mut self, cell: Cell) -> Option<()> {
        let mut cells: Vec<_> =
            self.draft.atoms_mut().filter(|it| matches!(it, Atom::Cell(_))).collect();
        let places: Vec<_> =
            (0..cells.len()).filter(|&at| *cells[at] == Atom::Cell(cell)).collect();
        let place = *places.get(self.dice.below(places.len()))?;
        let before = cells[place.saturating_sub(1)].value().cell();
        *cells[place] = match self.dice.below(3) {
            0 if before != cell => Atom::Cell(Cell::new(before.row, cell.col)),
            1 if before != cell => Atom::Cell(Cell::new(cell.row, before.col)),
            _ => Atom::Cell(cell).nudged(4, self.dice),
        };
        Some(())
    }
}
