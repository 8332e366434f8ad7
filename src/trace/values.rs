//! Values as a reader wants them: short, and safe to show.

use super::pieces::Roster;
use crate::runtime::value::{Cell, List, Piece, Shape, Type, Value, character, literal};
use crate::source::printable;

/// To show a map is to sort it, which for a larger one would take too long at every step.
const MOST_KEYS: usize = 100;
/// A longer list of pieces is counted.
const PIECES_NAMED: usize = 6;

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
        self.written(value, ty, 56)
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
        match (value, ty.element()) {
            (Value::Piece(piece), _) => {
                format!("{} {}", self.name_of(piece), self.fields_of(piece))
            }
            (Value::List(list), Some(Type::Piece(_))) => {
                let named = list.iter().take(PIECES_NAMED).map(|it| self.name_of(it.piece()));
                let more = list.len().saturating_sub(PIECES_NAMED);
                let more = (more > 0).then(|| format!("… {more} more"));
                format!("[{}]", named.chain(more).collect::<Vec<_>>().join(", "))
            }
            (Value::Map(map), _) if map.entries().nth(MOST_KEYS).is_some() => {
                format!("a map of over {MOST_KEYS} keys")
            }
            _ => printable(&literal(value, ty, width)).into_owned(),
        }
    }

    /// Such as `sharks#3`. One that has been removed has only the name of its layer.
    fn name_of(&self, piece: &Piece) -> String {
        match self.number_of(piece) {
            Some(number) => format!("{}#{number}", self.layer_of(piece)),
            None => format!("removed from {}", self.layer_of(piece)),
        }
    }

    /// A piece's fields, as a record.
    pub fn fields_of(&self, piece: &Piece) -> String {
        let fields = self.record(piece.layer()).as_written();
        let field = |(at, name, ty)| format!("{name}: {}", self.brief(&piece.field(at), ty));
        format!("({})", fields.map(field).collect::<Vec<_>>().join(", "))
    }
}

/// A copy of a word or a cell. To hold on to a list or a grid would make the run copy it at the next write.
pub fn single(value: &Value) -> Option<Value> {
    value.is_scalar().then(|| value.clone())
}

/// Where a value is: a cell, or the `at` of a piece or a record.
pub fn location(value: &Value, ty: &Type) -> Option<Cell> {
    match (value, ty) {
        (Value::Cell(cell), _) => Some(*cell),
        (Value::Piece(piece), _) => Some(piece.at()),
        (Value::Record(record), Type::Record(declared)) => {
            let Value::Cell(at) = record.field(declared.position("at")?) else { return None };
            Some(at)
        }
        _ => None,
    }
}

/// The cells that a value holds, if there are some and all lie on the board. Pieces may be anywhere.
pub fn cells_in(value: &Value, ty: &Type, board: Shape) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    gather(value, ty, board, &mut cells)?;
    (!cells.is_empty()).then_some(cells)
}

fn gather(value: &Value, ty: &Type, board: Shape, cells: &mut Vec<Cell>) -> Option<()> {
    if let Some(cell) = location(value, ty) {
        cells.push(cell);
        return (board.holds(cell) || matches!(value, Value::Piece(_))).then_some(());
    }
    match (value, ty) {
        (Value::List(List::Range { .. } | List::Words(_)), _) => Some(()),
        (Value::List(list), Type::List(element)) => {
            list.iter().try_for_each(|item| gather(&item, element, board, cells))
        }
        (Value::Record(record), Type::Record(declared)) => {
            let mut fields = record.fields().zip(&declared.fields);
            fields.try_for_each(|(field, (_, ty))| gather(&field, ty, board, cells))
        }
        _ => Some(()),
    }
}
