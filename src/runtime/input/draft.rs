//! An input as values that can be changed. It may be invalid until it has been built again.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::allowed::Allowed;
use crate::ir::{Field, FieldKind, SlotId};
use crate::runtime::value::{Cell, Shape, Type, Value, character};

/// The fields of an input, or of one record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Draft(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Block(Block),
    Records(Records),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Records {
    pub slot: SlotId,
    pub items: Vec<Draft>,
    /// 1, unless the list is declared as in `[4, 4]`.
    pub per_line: usize,
}

/// The values of a field, as a rectangle: a list is one column, and a single value one cell.
/// A coded field has its codes here, and a text is its position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Block {
    pub slot: SlotId,
    pub rows: usize,
    pub cols: usize,
    pub atoms: Vec<Atom>,
    /// For a field of texts, its range.
    pub texts: Option<Arc<[String]>>,
    /// Whether it is a grid in which spaces are cells.
    pub has_spaces: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Atom {
    Integer(i64),
    Character(char),
    Cell(Cell),
}

impl Atom {
    pub fn of(value: &Value, element: &Type) -> Self {
        match element {
            Type::Cell => Self::Cell(value.cell()),
            Type::Character => Self::Character(character(value.word())),
            _ => Self::Integer(value.word()),
        }
    }

    pub fn value(self) -> Value {
        match self {
            Self::Integer(number) => Value::Word(number),
            Self::Character(c) => Value::Word(c as i64),
            Self::Cell(cell) => Value::Cell(cell),
        }
    }

    /// An integer or a character, as this one is.
    pub fn with_word(self, word: i64) -> Self {
        match self {
            Self::Character(_) => Self::Character(character(word)),
            _ => Self::Integer(word),
        }
    }

    /// Whether it is what an empty cell usually holds.
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Integer(0) | Self::Character('.' | ' ' | '0'))
    }

    /// Low for the values that usually stand for nothing: `-1`, `0`, `.` and a space.
    pub fn weight(self) -> u64 {
        match self {
            Self::Integer(-1) | Self::Character('.' | ' ') => 0,
            Self::Integer(number) => number.unsigned_abs() + 1,
            Self::Character(c) => c as u64,
            Self::Cell(cell) => cell.row.unsigned_abs().saturating_add(cell.col.unsigned_abs()),
        }
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => write!(f, "{number}"),
            Self::Character(c) => write!(f, "{c}"),
            Self::Cell(cell) => write!(f, "{} {}", cell.row, cell.col),
        }
    }
}

impl Block {
    /// One that has room for its values, but none yet.
    pub fn new(field: &Field, allowed: &Allowed, Shape { rows, cols }: Shape) -> Self {
        let string =
            |text: Value| text.list().words().map(character).collect::<String>().trim().to_owned();
        let texts = allowed.texts.as_ref().map(|texts| texts.iter().map(string).collect());
        let is_picture =
            matches!(&field.kind, FieldKind::Grid(it) if it.element == Type::Character);
        let has_spaces = is_picture && allowed.contains_word(' ' as i64);
        let atoms = Vec::with_capacity(rows * cols);
        Self { slot: field.slot, rows, cols, atoms, texts, has_spaces }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Atom]> {
        self.atoms.chunks(self.cols.max(1))
    }

    /// The different values in it, in order.
    pub fn distinct(&self) -> Vec<Atom> {
        Vec::from_iter(BTreeSet::from_iter(self.atoms.iter().copied()))
    }

    pub fn places_of(&self, value: Atom) -> Vec<usize> {
        (0..self.atoms.len()).filter(|&at| self.atoms[at] == value).collect()
    }

    /// Its value, if that is one integer.
    pub fn integer(&self) -> Option<i64> {
        if let [Atom::Integer(number)] = self.atoms[..] { Some(number) } else { None }
    }

    /// The block that has these of its rows and columns, from 0.
    pub fn select(
        &self,
        rows: impl Iterator<Item = usize> + Clone,
        cols: impl Iterator<Item = usize> + Clone,
    ) -> Self {
        let places = rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col)));
        let atoms = places.map(|(row, col)| self.atoms[row * self.cols + col]).collect();
        Self { rows: rows.count(), cols: cols.count(), atoms, texts: self.texts.clone(), ..*self }
    }
}

impl Draft {
    /// Every block, those in records too, in the order of the text.
    pub fn blocks(&self) -> Vec<&Block> {
        let mut blocks = Vec::new();
        for part in &self.0 {
            match part {
                Part::Block(block) => blocks.push(block),
                Part::Records(records) => {
                    blocks.extend(records.items.iter().flat_map(Self::blocks))
                }
            }
        }
        blocks
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Block> {
        let mut blocks = Vec::new();
        for part in &mut self.0 {
            match part {
                Part::Block(block) => blocks.push(block),
                Part::Records(all) => {
                    blocks.extend(all.items.iter_mut().flat_map(Self::blocks_mut))
                }
            }
        }
        blocks
    }

    /// Every list of records, the outer before the inner.
    pub fn tables(&self) -> Vec<&Records> {
        let own =
            self.0.iter().filter_map(|it| if let Part::Records(it) = it { Some(it) } else { None });
        own.flat_map(|it| [it].into_iter().chain(it.items.iter().flat_map(Self::tables))).collect()
    }

    /// Calls `visit` on the same, to change them.
    pub fn each_table(&mut self, visit: &mut impl FnMut(&mut Vec<Self>)) {
        for part in &mut self.0 {
            if let Part::Records(Records { items: records, .. }) = part {
                visit(records);
                records.iter_mut().for_each(|record| record.each_table(visit));
            }
        }
    }

    /// Every value, in the order of the text.
    pub fn atoms_mut(&mut self) -> impl Iterator<Item = &mut Atom> {
        self.blocks_mut().into_iter().flat_map(|block| &mut block.atoms)
    }

    /// How many values it has.
    pub fn size(&self) -> usize {
        let size = |part: &Part| match part {
            Part::Block(block) => block.atoms.len(),
            Part::Records(records) => records.items.iter().map(Self::size).sum(),
        };
        self.0.iter().map(size).sum()
    }

    /// Less is simpler: fewer values, and then lighter ones in the order of the text.
    pub fn complexity(&self) -> (usize, Vec<u64>) {
        let atoms = self.blocks().into_iter().flat_map(|block| &block.atoms);
        (self.size(), atoms.map(|atom| atom.weight()).collect())
    }
}
