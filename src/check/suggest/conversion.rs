//! How to get from a value of one type to the type that is wanted.

use crate::check::checker::Checker;
use crate::check::types::{Shape, Ty};
use crate::ir::{BOARD, ExprId, ExprKind};

impl Checker<'_> {
    /// How to write the same value so that it has the wanted type.
    pub fn respelling(&self, id: ExprId, wanted: Ty) -> Option<String> {
        let found = self.ty(id);
        let text = self.quoted(id);
        let inner = text.trim_matches(['\'', '"']);
        let is_digit = inner.len() == 1 && inner.parse::<u8>().is_ok();
        Some(match (found, wanted) {
            (Ty::TEXT, Ty::CHARACTER) if inner != text && inner.chars().count() == 1 => {
                format!("a character stands in single quotes: `'{inner}'`")
            }
            (Ty::CHARACTER, Ty::TEXT) if inner != text => {
                format!("a text stands in double quotes: `\"{inner}\"`")
            }
            (Ty::INTEGER, Ty::TEXT) => format!("its digits are `text({text})`"),
            (Ty::INTEGER, Ty::CHARACTER) if is_digit => format!("the character is `'{inner}'`"),
            (Ty::CHARACTER | Ty::TEXT, Ty::INTEGER) if is_digit => {
                format!("the integer is `{inner}`")
            }
            (Ty::TRUTH, Ty::INTEGER) => format!("write `if {text} then 1 else 0`"),
            _ if found.list() == wanted && found.variable().is_none() && !self.names_a_kind(id) => {
                format!("a list of it alone is `[{text}]`")
            }
            _ => return self.record_difference(found, wanted),
        })
    }

    /// How to get the wanted type from this expression, where there is a usual way.
    pub fn conversion(&self, id: ExprId, wanted: Ty) -> Option<String> {
        if let ExprKind::Index(grid, cells) = *self.kind(id)
            && self.slot_of(grid) == Some(BOARD)
            && wanted.unlisted() == Ty::CELL
        {
            return Some(format!("this is what is held; the place is `{}`", self.quoted(cells)));
        }
        let is_kind = self.names_a_kind(id) || self.ty(id) == Ty::ALL_BUT;
        let usual = usual_way(self.ty(id), is_kind, wanted);
        self.respelling(id, wanted).or_else(|| Some(self.about(self.operand(id), usual?)))
    }
}

fn usual_way(found: Ty, is_kind: bool, wanted: Ty) -> Option<&'static str> {
    use Shape::{Cell, Grid, Integer, List, Map, Open, Piece, Record, Truth};
    Some(match (found.shape(), wanted.shape()) {
        (_, Truth) if is_kind => "to test a cell, write `cell is $x`",
        (Integer, Truth) => "no integer is true or false; compare it: `$x != 0`",
        (List(Ty::TRUTH), Truth) => "write `any($x)` or `all($x)`",
        (List(Ty::INTEGER), Truth) => "to test that it is not empty, write `count($x) > 0`",
        (List(_), Truth) => "to test that it is not empty, write `any($x)`",
        (Cell, Truth) => "write `$x in board`, or `$x is …` with a kind",
        (_, Integer) if found == Ty::DISTANCE => "its distance is `$x_term.steps`",
        (_, Cell) if found == Ty::DISTANCE => "its cell is `$x_term.cell`",
        (List(Ty::DISTANCE), List(Ty::CELL)) => "write `$x_term.cell`, or use `reach`",
        (Piece(_), Cell) | (_, List(Ty::CELL)) if found.layer().is_some() => {
            "a piece stands on a cell; write `$x_term.at`"
        }
        (Piece(_), Record(_)) => "a record of its fields is `(..$x)`",
        (Record(_), Piece(_)) => "`add` makes a piece of a record",
        (Record(_) | Piece(_), Integer | Cell | Truth) => "take one of its fields; $x_fields",
        (Map(_), List(_)) => "write `keys($x)` or `values($x)`",
        (Map(_), Truth) => "to test that some key has a value, write `count(keys($x)) > 0`",
        (List(_), Map(_)) => "an empty map is `map(default)`, such as `map(0)`",
        (_, List(Ty::CELL)) if is_kind => "the cells of that kind are `cells($x)`",
        (Cell, Integer) => "write `board[$x]` for what it holds, or take its `.row` or `.col`",
        (List(Ty::CELL), List(Ty::INTEGER)) => "what they hold is `board[$x]`",
        (List(Ty::TRUTH), List(Ty::INTEGER)) => {
            "to count what holds, write `count(x in xs where …)`"
        }
        (List(Ty::INTEGER), Cell) => "a cell stands in round brackets: `(row, col)`",
        (Integer, Cell) => {
            "a cell is `(row, col)`, and a direction is `up`, `down`, `left` or `right`"
        }
        (Grid(_), List(_)) => "write `cells($x)` for its cells, or `values($x)` for what they hold",
        (Integer, List(element)) if element.shape() == Open => {
            "the integers up to it are `1..$x`, and a list of it alone is `[$x]`"
        }
        _ if found == wanted.list().list() || found.lists > 1 && found == wanted.list() => {
            "to join the inner lists, write `[x for xs in $x, x in xs]`"
        }
        (List(inner), List(Ty::INTEGER)) if matches!(inner.shape(), Record(_) | Piece(_)) => {
            "take one field of them all; $x_fields"
        }
        _ if found == wanted.list() => {
            "take one of them, as in `first($x)`, or go through them with `for`"
        }
        (List(_), Integer) => "its length is `count($x)`",
        _ => return None,
    })
}
