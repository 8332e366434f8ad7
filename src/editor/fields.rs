//! What may follow a dot.

use super::gap::{Gap, STAND_IN};
use crate::check::{Declaration, Role};
use crate::diagnostic::codes::check::UNKNOWN_FIELD;

/// The most text that is checked to sort out one list of fields.
const TRIAL_BYTES: usize = 1 << 19;

const BUILT_IN: &[(&str, &str)] = &[
    ("row", "A cell's row, from 1 at the top."),
    ("col", "A cell's column, from 1 at the left."),
    ("rows", "A grid's height."),
    ("cols", "A grid's width."),
    ("at", "The cell on which a piece stands."),
    ("cell", "The cell that `distances` reached."),
    ("steps", "The fewest steps in which `distances` reached the cell."),
];

pub fn manual(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().find(|&&(field, _)| field == name).map(|&(_, manual)| manual)
}

/// The fields that the checker accepts in a gap: all there are, where it knows no type.
pub fn fitting(gap: &Gap) -> Vec<String> {
    let mut names: Vec<_> = BUILT_IN.iter().map(|&(name, _)| name.to_owned()).collect();
    let declarations = gap.compile(STAND_IN).symbols.declarations.into_iter();

    // A field of a record in `input` is told from a field of `input` itself by its shorter scope.
    let is_field = |it: &Declaration| {
        it.role == Role::RecordField || it.role == Role::Field && it.scope.end < gap.bytes()
    };
    names.extend(declarations.filter(is_field).map(|it| it.name));
    names.sort();
    names.dedup();
    if names.len() * gap.bytes() <= TRIAL_BYTES {
        names.retain(|name| !gap.raises(name, &[UNKNOWN_FIELD]));
    }
    names
}
