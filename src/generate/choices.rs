//! The values that a field allows, by number, and the mix in which one input draws them.

use super::Atom;
use super::dice::Dice;
use super::size::Fill;
use crate::ir::{Domain, Field};
use crate::runtime::input::allowed::Allowed;
use crate::runtime::value::Type;
use crate::source::{is_invisible, is_space};

/// Up to this many values, a mix weighs each on its own.
const FEW: u64 = 10;

pub struct Choices<'a> {
    pub allowed: Allowed,
    pub field: &'a Field,
    pub domain: &'a Domain,
}

impl Choices<'_> {
    /// The size of the range, before `except`.
    pub fn len(&self) -> u64 {
        self.allowed.range.len()
    }

    pub fn at(&self, position: u64) -> Atom {
        Atom::of(&self.allowed.range.at(position), &self.domain.element)
    }

    /// The first few, and the last.
    pub fn palette(&self) -> Vec<Atom> {
        let positions = (0..self.len().min(FEW)).chain(self.len().max(FEW) - 1..self.len());
        positions.map(|at| self.at(at)).filter(|&atom| self.allows(atom)).collect()
    }

    pub fn allows(&self, atom: Atom) -> bool {
        let is_text = self.domain.element.is_text();
        let can_be_read = match (atom, &self.domain.element) {
            (Atom::Character(' '), Type::Character) => self.field.is_grid(),
            (Atom::Character(c), Type::Character) => !is_space(c) && !is_invisible(c),
            (Atom::Integer(number), Type::Integer | Type::List(_)) => {
                !self.domain.digits || (0..=9).contains(&number)
            }
            (Atom::Cell(_), Type::Cell) => true,
            _ => false,
        };
        // The marker would end the list.
        can_be_read
            && self.allowed.contains(&atom.value())
            && self.field.marker().is_none_or(|it| is_text || it.trim() != atom.to_string())
    }

    /// The position of the value that is most like this one. The range is not empty.
    pub fn position_near(&self, atom: Atom) -> u64 {
        self.allowed.range.position_near(&atom.value())
    }

    /// The first value from a position on, round the end, that is allowed and wanted.
    pub fn first_from(&self, position: u64, wanted: impl Fn(Atom) -> bool) -> Option<Atom> {
        /// `except` may take out a range that is too long to walk.
        const LONGEST_WALK: usize = 1 << 20;
        let onward = (position..self.len()).take(LONGEST_WALK);
        let mut atoms = onward.chain((0..position).take(LONGEST_WALK)).map(|at| self.at(at));
        atoms.find(|&atom| self.allows(atom) && wanted(atom))
    }
}

/// How one input draws the values of one field. Mixes differ widely, for ties, large groups and
/// rare kinds hardly occur when every value is as likely as any other.
pub struct Mix {
    /// Each value as often as it weighs.
    palette: Vec<Atom>,
    /// How often a value comes from the whole range instead: so many times in so many.
    stray: (usize, usize),
    /// In sixteenths, how often a value copies one next to it.
    clumping: usize,
}

impl Mix {
    pub fn new(choices: &Choices, notable: &[Atom], dice: &mut Dice) -> Self {
        let is_few = choices.len() <= FEW;
        let colours: Vec<_> = match is_few {
            true => (0..choices.len()).map(|at| choices.at(at)).collect(),
            false => some_colours(choices, notable, dice),
        };
        let weights: &[usize] =
            dice.pick(&[&[1][..], &[1, 2, 3], &[1, 2, 4], &[0, 1, 2, 4], &[1, 1, 3, 9]]);
        let mut palette = Vec::new();
        for colour in colours {
            palette.extend(std::iter::repeat_n(colour, dice.pick(weights)));
        }
        let stray = if is_few { dice.pick(&[0, 0, 1]) } else { dice.pick(&[0, 0, 2, 8, 16, 16]) };
        Self { palette, stray: (stray, 16), clumping: dice.pick(&[0, 0, 0, 0, 3, 6, 10]) }
    }

    /// For a field of `len` values.
    pub fn filled(
        choices: &Choices,
        fill: Fill,
        len: usize,
        notable: &[Atom],
        dice: &mut Dice,
    ) -> Self {
        let blanks =
            [Atom::Integer(0), Atom::Character('.'), Atom::Character(' '), Atom::Character('0')];
        let blank = blanks.into_iter().find(|&atom| choices.allows(atom)).unwrap_or(choices.at(0));
        let last = choices.len() - 1;
        let palette = match fill {
            Fill::Emptiest | Fill::Sparse => vec![blank],
            Fill::Fullest => {
                let usual = Self::new(choices, notable, dice).palette.into_iter();
                usual.chain([choices.at(last)]).filter(|&atom| atom != blank).collect()
            }
            Fill::Highest => [last, last, last.saturating_sub(1)].map(|at| choices.at(at)).into(),
        };
        // Enough that each of a few values is all but sure to be among them.
        let strays = if fill == Fill::Sparse { 6 * choices.len().min(FEW) as usize } else { 0 };
        Self { palette, stray: (strays, len.max(8 * strays)), clumping: 0 }
    }

    /// A value that may not be allowed. `beside` gives the neighbours that have been drawn.
    pub fn draw(&self, choices: &Choices, beside: &[Atom], dice: &mut Dice) -> Atom {
        if self.clumping > 0 && !beside.is_empty() && dice.below(16) < self.clumping {
            dice.pick(beside)
        } else if self.palette.is_empty()
            || self.stray.0 > 0 && dice.below(self.stray.1) < self.stray.0
        {
            choices.at(dice.position(0, choices.len() - 1))
        } else {
            dice.pick(&self.palette)
        }
    }
}

/// A few values of a wide range: its first ones, or some from its ends, the file and anywhere.
fn some_colours(choices: &Choices, notable: &[Atom], dice: &mut Dice) -> Vec<Atom> {
    let count = dice.position(2, 7);
    let last = choices.len() - 1;
    if dice.one_in(3) {
        return (0..count).map(|at| choices.at(at)).collect();
    }
    let notable: Vec<_> = notable.iter().copied().filter(|&atom| choices.allows(atom)).collect();
    let mut position = || match dice.below(6) {
        0 => dice.pick(&[0, last]),
        1 | 2 if !notable.is_empty() => {
            let near = choices.position_near(dice.pick(&notable));
            near.saturating_add_signed(dice.pick(&[0, 0, -1, 1])).min(last)
        }
        3 => dice.magnitude(last),
        _ => dice.position(0, last),
    };
    (0..count).map(|_| choices.at(position())).collect()
}
