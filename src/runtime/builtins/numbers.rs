//! Built-ins on single integers, cells and directions. The fast engine calls the inner functions.

use super::{Call, faults};
use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault};
use crate::runtime::value::{Cell, List, Shape, Type, Value, character, short_literal};

pub fn abs(call: &mut Call) -> Result<Value, Fault> {
    magnitude(call.word(0)).map(Value::Word)
}

pub fn magnitude(number: i64) -> Result<i64, Fault> {
    number.checked_abs().ok_or_else(|| faults::overflow(format_args!("abs({})", i64::MIN)))
}

pub fn sign(call: &mut Call) -> Result<Value, Fault> {
    Ok(match call.value(0) {
        Value::Cell(cell) => Value::Cell(Cell::new(cell.row.signum(), cell.col.signum())),
        number => Value::Word(number.word().signum()),
    })
}

pub fn text(call: &mut Call) -> Result<Value, Fault> {
    List::of_text(&call.word(0).to_string()).map(Value::List)
}

pub fn manhattan(call: &mut Call) -> Result<Value, Fault> {
    steps_between(call.cell(0), call.cell(1)).map(Value::Word)
}

pub fn steps_between(a: Cell, b: Cell) -> Result<i64, Fault> {
    let steps = a.row.abs_diff(b.row).saturating_add(a.col.abs_diff(b.col));
    i64::try_from(steps).map_err(move |_| faults::overflow(format_args!("manhattan({a}, {b})")))
}

pub fn wrap(call: &mut Call) -> Result<Value, Fault> {
    wrapped(call.cell(0), call.world.shape()).map(Value::Cell)
}

pub fn wrapped(cell: Cell, shape: Shape) -> Result<Cell, Fault> {
    shape.wrap(cell).ok_or_else(move || faults::off_board(cell, shape))
}

pub fn turn(call: &mut Call) -> Result<Value, Fault> {
    turned(call.cell(0), call.word(1)).map(Value::Cell)
}

pub fn turned(direction: Cell, quarter_turns: i64) -> Result<Cell, Fault> {
    let turned = direction.turned(quarter_turns);
    turned.ok_or_else(move || faults::overflow(format_args!("{direction} turned")))
}

pub fn veer(call: &mut Call) -> Result<Value, Fault> {
    veered(call.cell(0), call.word(1)).map(Value::Cell)
}

pub fn veered(direction: Cell, eighths: i64) -> Result<Cell, Fault> {
    /// The place in `compass` of each offset of a 3 by 3 square, in reading order.
    const POINTS: [usize; 9] = [7, 0, 1, 6, 0, 2, 5, 4, 3];
    match (Shape { rows: 3, cols: 3 }).index_from(Cell::new(-2, -2), direction) {
        None | Some(4) => Err(off_the_compass(direction)),
        Some(index) => Ok(Cell::COMPASS[(POINTS[index] + eighths.rem_euclid(8) as usize) % 8]),
    }
}

#[cold]
fn off_the_compass(direction: Cell) -> Fault {
    let message = format!("the direction {direction} is not one of the 8 of `compass`");
    Diagnostic::unplaced(run::BAD_DIRECTION, message)
        .help("`sign(…)` shortens an offset to one step, and `turn` turns any offset by quarters")
        .into()
}

pub fn number(call: &mut Call) -> Result<Value, Fault> {
    let given = call.value(0);
    let text: String = match given {
        Value::List(text) => text.words().map(character).collect(),
        one => character(one.word()).into(),
    };
    text.parse().map(Value::Word).map_err(|_| {
        let message = format!("{} is no 64-bit integer", short_literal(given, &call.types[0]));
        Diagnostic::unplaced(run::NOT_AN_INTEGER, message).into()
    })
}

pub fn direction(call: &mut Call) -> Result<Value, Fault> {
    direction_of(call.word(0)).map(Value::Cell)
}

#[inline(always)]
pub fn direction_of(character: i64) -> Result<Cell, Fault> {
    match u8::try_from(character) {
        Ok(b'^' | b'U' | b'N') => Ok(Cell::UP),
        Ok(b'v' | b'D' | b'S') => Ok(Cell::DOWN),
        Ok(b'<' | b'L' | b'W') => Ok(Cell::LEFT),
        Ok(b'>' | b'R' | b'E') => Ok(Cell::RIGHT),
        _ => Err(no_direction(character)),
    }
}

#[cold]
fn no_direction(character: i64) -> Fault {
    let shown = short_literal(&Value::Word(character), &Type::Character);
    Diagnostic::unplaced(run::BAD_DIRECTION, format!("{shown} does not name a direction"))
        .note("`direction` knows ^ U N for up, v D S for down, < L W for left, and > R E for right")
        .into()
}
