//! Values as a reader wants them: short, and safe to show.

use super::pieces::Roster;
use super::step::Scene;
use crate::runtime::value::{Cell, LayerId, Piece, Pieces, Type, Value, character, literal};
use crate::source::printable;

/// To show a map is to sort it, which for a larger one would take too long at every step.
const MOST_KEYS: usize = 100;
/// A longer list of pieces is counted.
const PIECES_NAMED: usize = 6;

/// The room for a value that has a line to itself.
pub const FULL: usize = 56;

/// What a cell holds, without quotes.
pub fn label(word: i64, element: &Type) -> String {
    match element {
        Type::Character => printable(character(word).encode_utf8(&mut [0; 4])).into_owned(),
        Type::Truth => (word != 0).to_string(),
        _ => word.to_string(),
    }
}

/// The roster knows the names of pieces.
impl Roster<'_> {
    /// A value in about a line.
    pub fn full(&self, value: &Value, ty: &Type) -> String {
        self.written(value, ty, FULL)
    }

    /// A value in a column of a table.
    pub fn brief(&self, value: &Value, ty: &Type) -> String {
        match value {
            Value::List(list) if list.len() > 1 && ty.element() == Some(&Type::Cell) => {
                format!("{} cells from {}", list.len(), list.cells()[0])
            }
            _ => self.written(value, ty, 24),
        }
    }

    fn written(&self, value: &Value, ty: &Type, width: usize) -> String {
        match (value, ty.layer()) {
            (Value::List(list), Some(layer)) => {
                let named = list.pieces().take(PIECES_NAMED).map(|it| self.name_of(it, layer));
                let more = list.len().saturating_sub(PIECES_NAMED);
                let more = (more > 0).then(|| format!("… {more} more"));
                format!("[{}]", named.chain(more).collect::<Vec<_>>().join(", "))
            }
            (piece, Some(layer)) => {
                let fields: Vec<_> = self.pieces.rows.fields(piece.piece()).collect();
                format!("{} {}", self.name_of(piece.piece(), layer), self.as_record(&fields, layer))
            }
            _ => written(value, ty, width, self.pieces),
        }
    }

    /// Such as `sharks#3`. One that has been removed has only the name of its layer.
    fn name_of(&self, piece: Piece, layer: LayerId) -> String {
        let layer = &self.layers[layer.0].name;
        match self.number_of(piece) {
            Some(number) => format!("{layer}#{number}"),
            None => format!("removed from {layer}"),
        }
    }

    /// The fields of a piece.
    pub fn as_record(&self, values: &[Value], layer: LayerId) -> String {
        let fields = self.layers[layer.0].record().as_written();
        let field =
            |(at, name, ty): (usize, _, _)| format!("{name}: {}", self.brief(&values[at], ty));
        format!("({})", fields.map(field).collect::<Vec<_>>().join(", "))
    }
}

/// A value as a rule file would write it.
pub fn written(value: &Value, ty: &Type, width: usize, pieces: &Pieces) -> String {
    match value {
        Value::Map(map) if map.has_over(MOST_KEYS) => {
            format!("a map of over {MOST_KEYS} keys")
        }
        _ => printable(&literal(value, ty, width, pieces)).into_owned(),
    }
}

/// A copy of a word or a cell. To hold on to a list or a grid would make the run copy it at the next write.
pub fn single(value: &Value) -> Option<Value> {
    value.is_scalar().then(|| value.clone())
}

/// Where a value is: a cell, or the `at` of a piece or a record.
pub fn location(value: &Value, ty: &Type, pieces: &Pieces) -> Option<Cell> {
    match (value, ty) {
        (Value::Cell(cell), _) => Some(*cell),
        (_, Type::Piece(_)) => Some(pieces.rows.at(value.piece())),
        (Value::Record(record), Type::Record(declared)) => {
            let Value::Cell(at) = record.field(declared.position("at")?) else { return None };
            Some(at)
        }
        _ => None,
    }
}

impl Scene<'_> {
    /// The cells that a value holds, if there are some and all lie on the board. Pieces may be anywhere.
    pub fn cells_in(&self, value: &Value, ty: &Type) -> Option<Vec<Cell>> {
        let mut cells = Vec::new();
        self.gather(value, ty, &mut cells)?;
        (!cells.is_empty()).then_some(cells)
    }

    fn gather(&self, value: &Value, ty: &Type, cells: &mut Vec<Cell>) -> Option<()> {
        if let Some(cell) = location(value, ty, self.roster.pieces) {
            cells.push(cell);
            return (self.board.shape.holds(cell) || matches!(ty, Type::Piece(_))).then_some(());
        }
        match (value, ty) {
            (Value::List(list), Type::List(element)) if !element.is_word() => {
                list.iter().try_for_each(|item| self.gather(&item, element, cells))
            }
            (Value::Record(record), Type::Record(declared)) => {
                let mut fields = record.fields().zip(&declared.fields);
                fields.try_for_each(|(field, (_, ty))| self.gather(&field, ty, cells))
            }
            _ => Some(()),
        }
    }
}
