//! Drafts to the JSON arguments of a `call`.

use serde_json::Value as Json;

use super::{Atom, Block, Draft, Generator, Part, writer};
use crate::ir::{Field, FieldKind};
use crate::runtime::value::Type;

impl Generator<'_> {
    /// In the order of the call; none if the file has no `call`.
    pub fn arguments(&self, draft: &Draft) -> Vec<Json> {
        let positions = self.program.call.iter().flat_map(|call| &call.arguments);
        positions.map(|&at| self.json(&self.program.fields()[at], &draft.0[at])).collect()
    }

    fn json(&self, field: &Field, part: &Part) -> Json {
        let has_characters = field.domain().is_some_and(|it| it.element == Type::Character);
        let list = |block: &Block, atoms: &[Atom], is_string: bool| match is_string {
            true => Json::from(atoms.iter().map(Atom::to_string).collect::<String>()),
            false => atoms.iter().map(|&atom| self.json_value(block, atom)).collect(),
        };
        match (&field.kind, part) {
            (FieldKind::Single(_), Part::Block(block)) => self.json_value(block, block.atoms[0]),
            (FieldKind::List(..), Part::Block(block)) => list(block, &block.atoms, has_characters),
            (FieldKind::Grid(..), Part::Block(block)) => {
                let has_letters = self.program.call.as_ref().is_some_and(|it| it.form.letters);
                block.rows().map(|row| list(block, row, has_characters && !has_letters)).collect()
            }
            (FieldKind::Records(fields), Part::Records(records)) => {
                let record = |record: &Draft| match &fields[..] {
                    _ if field.template.is_some() => writer::fill_template(field, record).into(),
                    [only] => self.json(only, &record.0[0]),
                    _ => fields.iter().zip(&record.0).map(|it| self.json(it.0, it.1)).collect(),
                };
                records.items.iter().map(record).collect()
            }
            _ => unreachable!("a draft has the shape of its declaration"),
        }
    }

    fn json_value(&self, block: &Block, atom: Atom) -> Json {
        match (atom, &block.texts) {
            (Atom::Integer(position), Some(texts)) => {
                let (text, ty) = (&texts[position as usize], &self.program[block.slot].ty);
                // The words `true` and `false` are how an input declares a truth value.
                let is_truth = *ty.element().unwrap_or(ty) == Type::Truth;
                text.parse().ok().filter(|_| is_truth).map_or_else(|| (**text).into(), Json::Bool)
            }
            (Atom::Integer(number), None) => number.into(),
            (Atom::Character(c), _) => c.to_string().into(),
            (Atom::Cell(cell), _) => vec![cell.row, cell.col].into(),
        }
    }
}
