//! From the values that a `generate` block leaves in the fields, back to what the input would say.

use super::Scope;
use super::allowed::Allowed;
use super::draft::{Atom, Block, Draft, Part, Records};
use crate::diagnostic::codes::input::{IMPOSSIBLE_SIZE, OUT_OF_RANGE};
use crate::diagnostic::{Diagnostic, Fault, counted};
use crate::ir::{ExprId, Field, FieldKind, Program};
use crate::runtime::value::{Shape, Value, short_literal};

/// The draft that would be read as these values. It refuses what cannot be written: a wrong size, or
/// a value that has no code. Ranges are left to the reader.
pub fn encode(
    program: &Program,
    fields: &[Field],
    values: Vec<Value>,
    scope: &mut dyn Scope,
) -> Result<Draft, Fault> {
    let mut parts = Vec::new();
    for (field, value) in fields.iter().zip(values) {
        let name = &program[field.slot].name;
        let shape = shape_of(field, name, &value, scope)?;
        let held: Vec<_> = match field.kind {
            FieldKind::Single(_) => vec![value.clone()],
            FieldKind::Grid(..) => {
                value.grid().values().iter().map(|&it| Value::Word(it)).collect()
            }
            _ => value.list().iter().collect(),
        };
        if let Some(domain) = field.domain() {
            let allowed = Allowed::of(domain, &mut |expr| scope.evaluate(expr))?;
            let mut block = Block::new(field, &allowed, shape);
            for held in held {
                let Some(code) = allowed.encode(held.clone()) else {
                    let ty = domain.meanings.and_then(|meanings| program[meanings].ty.element());
                    let shown = short_literal(&held, ty.unwrap_or(&domain.element));
                    let message =
                        format!("`generate` leaves {shown} in `{name}`, which has no code for it");
                    return Err(Diagnostic::error(OUT_OF_RANGE, field.span, message).into());
                };
                block.atoms.push(Atom::of(&code, &domain.element));
            }
            parts.push(Part::Block(block));
        } else {
            let (positions, mut items) = (program.positions_of(field.inner()), Vec::new());
            for record in held {
                let values = positions.iter().map(|&at| record.record().field(at)).collect();
                items.push(encode(program, field.inner(), values, scope)?);
            }
            parts.push(Part::Records(Records { slot: field.slot, items, per_line: shape.cols }));
        }
        scope.set(field.slot, value);
    }
    Ok(Draft(parts))
}

/// A value's rows and columns, if they are as declared.
fn shape_of(
    field: &Field,
    name: &str,
    value: &Value,
    scope: &mut dyn Scope,
) -> Result<Shape, Fault> {
    let mut size = |side: Option<ExprId>| {
        side.filter(|_| !field.is_open())
            .map(|it| scope.evaluate(it).map(Value::into_word))
            .transpose()
    };
    let check = |has: usize, needs: Option<i64>, noun| {
        let Some(needs) = needs.filter(|&needs| needs != has as i64) else { return Ok(()) };
        let has = counted(has, noun);
        let message = format!("`generate` leaves `{name}` with {has}, but it needs {needs}");
        let error = Diagnostic::error(IMPOSSIBLE_SIZE, field.span, message);
        Err(Fault::new(error.help("assign its size too")))
    };
    let (rows, cols) = (size(field.size.rows)?, size(field.size.cols)?);
    match value {
        _ if field.is_single() => Ok(Shape { rows: 1, cols: 1 }),
        Value::Grid(grid) => {
            check(grid.rows(), rows, "row")?;
            check(grid.cols(), cols, "column")?;
            Ok(grid.shape())
        }
        list => {
            let (len, each) = (list.list().len(), cols.unwrap_or(1));
            check(len, rows.map(|rows| rows.saturating_mul(each)), "element")?;
            Ok(Shape { rows: len / each.max(1) as usize, cols: each.max(1) as usize })
        }
    }
}
