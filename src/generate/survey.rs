//! What the generator needs to know of a rule file, worked out once.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Atom;
use super::requirements::{Requirement, requirements};
use crate::ir::{BOARD, EffectTable, ExprId, ExprKind, Field, Program, SlotId, StatementKind};
use crate::runtime::value::{Type, Value};

/// What a field is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// One of many: in a list, a grid or a record.
    Data,
    /// A single value of its own, such as a number of turns.
    Parameter,
    /// How many values or flat records there are.
    Length,
    /// A size that is multiplied by another: a side of a grid, or a number of test cases.
    Side,
}

pub struct Survey {
    /// By slot.
    pub roles: Vec<Role>,
    /// The grid that fills the board or, if none does, the last.
    pub board: Option<SlotId>,
    /// The fields whose size is up to the input.
    pub open: Vec<SlotId>,
    /// The file's literals, near which its cases are likely to divide. Some occur often.
    pub notable: Vec<Atom>,
    pub requirements: Vec<Requirement>,
    /// How many top-level statements must run to meet them all.
    pub checked: usize,
    /// What each top-level `let` is first set to.
    pub definitions: FxHashMap<SlotId, ExprId>,
    pub effects: EffectTable,
}

impl Survey {
    pub fn of(program: &Program) -> Self {
        let mut roles = vec![Role::Data; program.slots.len()];
        find_roles(program, program.fields(), Role::Parameter, &mut roles);
        let definitions = program.body.iter().filter_map(|statement| match statement.kind {
            StatementKind::Let(slot, value) => Some((slot, value)),
            _ => None,
        });
        let (definitions, effects) = (FxHashMap::from_iter(definitions), EffectTable::new(program));
        let requirements = requirements(program, &effects, |slot| definitions.contains_key(&slot));
        let last = program.body.chunks(1).rposition(|it| effects.of_block(program, it).refuses);
        let grids = program.nested_fields().filter(|it| it.is_grid());
        Self {
            roles,
            board: grids.map(|it| it.slot).max_by_key(|&slot| slot == BOARD),
            open: program.nested_fields().filter(|it| it.is_open()).map(|it| it.slot).collect(),
            notable: notable(program, &requirements),
            requirements,
            checked: last.map_or(0, |last| last + 1),
            definitions,
            effects,
        }
    }
}

fn find_roles(program: &Program, fields: &[Field], single: Role, roles: &mut [Role]) {
    for field in fields {
        if field.is_single() {
            roles[field.slot.0] = single;
        }
        let is_counted = !field.is_open() && field.size.cols.is_none();
        let is_flat = is_counted && field.inner().iter().all(Field::is_single);
        for size in field.size_exprs() {
            let is_bare = program.slot_of(size).is_some();
            let role = if is_flat && is_bare { Role::Length } else { Role::Side };
            for slot in program.free_slots(size) {
                if program[slot].ty == Type::Integer {
                    roles[slot.0] = roles[slot.0].max(role);
                }
            }
        }
        find_roles(program, field.inner(), Role::Data, roles);
    }
}

fn notable(program: &Program, requirements: &[Requirement]) -> Vec<Atom> {
    /// How much more a literal of `kinds` or of a `require` counts.
    const EMPHASIS: usize = 4;
    let mut atoms = literals(program, (0..program.exprs.len()).map(ExprId));
    atoms.extend([-1, 0, 1].map(Atom::Integer));
    for id in program.nested_fields().flat_map(Field::exprs).flat_map(|root| program.walk(root)) {
        if let ExprKind::Text(text) = &program[id].kind {
            atoms.extend(text.chars().map(Atom::Character));
        }
    }
    let kinds = program.kinds().iter().map(|&(_, value)| value);
    let roots = kinds.chain(requirements.iter().filter_map(|it| it.demand));
    let telling = literals(program, roots.flat_map(|root| program.walk(root)));
    atoms.into_iter().chain(std::iter::repeat_n(telling, EMPHASIS).flatten()).collect()
}

fn literals(program: &Program, exprs: impl Iterator<Item = ExprId>) -> BTreeSet<Atom> {
    let literal = |id: ExprId| match (&program[id].kind, &program[id].ty) {
        (ExprKind::Word(word), ty @ (Type::Integer | Type::Character)) => {
            Some(Atom::of(&Value::Word(*word), ty))
        }
        (&ExprKind::Negate(inner), _) if let ExprKind::Word(word) = program[inner].kind => {
            word.checked_neg().map(Atom::Integer)
        }
        _ => None,
    };
    exprs.filter_map(literal).collect()
}
