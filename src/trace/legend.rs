//! How each value on the board looks, from the file's `kinds` and the use that it makes of them.

use rustc_hash::FxHashMap;

use super::step::Subject;
use super::values;
use super::values::written;
use crate::engine::State;
use crate::ir::{ExprId, ExprKind, LayerId, Program, SlotId, StatementKind};
use crate::runtime::value::{Kind, Type, Value, character};

/// In the order in which they are handed out.
pub const HUES: [&str; 10] =
    ["blue", "orange", "green", "purple", "yellow", "red", "teal", "pink", "brown", "lime"];

/// A position in [`HUES`]. Layers start among those that kinds are given last.
pub fn hue_of_layer(layer: LayerId) -> usize {
    (4 + 3 * layer.0) % HUES.len()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Nothing is there.
    Blank,
    /// It stands in the way: an anchor, or what a `not` keeps out.
    Solid,
    /// It joins any group.
    Wild,
    /// One of a few sorts; a position in [`HUES`].
    Hue(usize),
    /// One of many numbers.
    Amount,
}

pub struct Entry {
    pub name: String,
    /// Its value, as a rule file would write it.
    pub text: String,
    /// The values that it covers, if they are few enough to tell apart by colour.
    pub few: Vec<i64>,
}

pub struct Legend {
    pub entries: Vec<Entry>,
    /// The kind `empty`, if there is one.
    pub empty: Option<i64>,
    looks: FxHashMap<i64, Look>,
    element: Type,
}

impl Legend {
    pub fn without_kinds(subject: Subject) -> Self {
        let element = subject.element().clone();
        Self { entries: Vec::new(), empty: None, looks: FxHashMap::default(), element }
    }

    pub fn of(subject: Subject, state: &State) -> Self {
        let program = subject.program;
        let mut legend = Self::without_kinds(subject);
        for &(slot, _) in program.kinds() {
            let (declared, value) = (&program[slot], state.value(slot));
            if let &Value::Word(word) = value
                && let Some(look) = look_by_role(program, slot)
            {
                legend.empty = legend.empty.or((declared.name == "empty").then_some(word));
                legend.looks.entry(word).or_insert(look);
            }
            legend.entries.push(Entry {
                name: declared.name.clone(),
                text: written(value, &declared.ty, super::values::FULL, state.pieces),
                few: Kind::of(value).few_values(HUES.len()).into_iter().flatten().collect(),
            });
        }
        legend.hand_out_hues();
        legend
    }

    /// Gives each value of a small kind that has no look yet a hue of its own, while they last.
    fn hand_out_hues(&mut self) {
        let words = || self.entries.iter().flat_map(|entry| &entry.few);
        for &word in words() {
            if let Some(look) = self.look_by_sign(word) {
                self.looks.entry(word).or_insert(look);
            }
        }
        for &word in words() {
            let is_free = |&hue: &usize| !self.looks.values().any(|&it| it == Look::Hue(hue));
            let hue = (0..HUES.len()).find(is_free).unwrap_or(self.looks.len() % HUES.len());
            self.looks.entry(word).or_insert(Look::Hue(hue));
        }
    }

    /// What a character is commonly taken for: a dot for nothing, `R` for red.
    fn look_by_sign(&self, word: i64) -> Option<Look> {
        match character(word) {
            _ if self.element != Type::Character => None,
            '.' | ' ' => Some(Look::Blank),
            letter @ ('R' | 'G' | 'B' | 'Y' | 'P') => {
                let initial = letter.to_ascii_lowercase();
                HUES.iter().position(|hue| hue.starts_with(initial)).map(Look::Hue)
            }
            _ => None,
        }
    }

    pub fn look(&self, word: i64) -> Look {
        let unlisted = || match self.element {
            Type::Character => Look::Hue(word as usize % HUES.len()),
            Type::Truth if word == 0 => Look::Blank,
            Type::Truth => Look::Hue(0),
            _ => Look::Amount,
        };
        self.looks.get(&word).copied().or_else(|| self.look_by_sign(word)).unwrap_or_else(unlisted)
    }

    /// What a cell is drawn with. A number that stands for `empty` would hide the picture.
    pub fn label(&self, word: i64) -> String {
        match self.element {
            Type::Integer if self.empty == Some(word) => ".".to_owned(),
            _ => values::label(word, &self.element),
        }
    }
}

/// The look that a kind of one value has by its name, or by what the file does with it.
fn look_by_role(program: &Program, kind: SlotId) -> Option<Look> {
    let name = program[kind].name.as_str();
    let is_kind = |id: ExprId| program.slot_of(id) == Some(kind);
    let calls = || (0..program.exprs.len()).map(ExprId);
    let is_given_as = |label| calls().filter_map(|call| program.argument(call, label)).any(is_kind);
    let is_anchor = program.body.iter().any(|statement| {
        matches!(statement.kind, StatementKind::Gravity { anchors: Some(id), .. } if is_kind(id))
    });
    let is_kept_out =
        program.exprs.iter().any(|expr| matches!(expr.kind, ExprKind::AllBut(id) if is_kind(id)));
    match HUES.iter().position(|hue| *hue == name) {
        Some(hue) => Some(Look::Hue(hue)),
        None if name == "empty" => Some(Look::Blank),
        None if is_given_as("wild") => Some(Look::Wild),
        None if is_anchor || is_kept_out || is_given_as("anchors") => Some(Look::Solid),
        None => matches!(name, "wall" | "black").then_some(Look::Solid),
    }
}
