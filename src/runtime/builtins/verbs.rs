//! Built-ins that write to cells or move their pieces.

use super::{Call, World, faults};
use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault, counted};
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Cell, List, Shape, Value};

pub const DONE: Result<Value, Fault> = Ok(Value::Word(0));

fn fill_with(call: &mut Call, value: i64) -> Result<Value, Fault> {
    match call.value(0) {
        Value::List(List::Values(groups)) => {
            for group in groups.iter() {
                meter::spend(group.cells().len())?;
                call.world.fill(group.cells(), value)?;
            }
        }
        cells => call.world.fill(cells.cells(), value)?,
    }
    DONE
}

pub fn clear(call: &mut Call) -> Result<Value, Fault> {
    fill_with(call, call.world.laws().empty)
}

pub fn fill(call: &mut Call) -> Result<Value, Fault> {
    fill_with(call, call.word(1))
}

pub fn fall(call: &mut Call) -> Result<Value, Fault> {
    let laws = call.world.laws();
    let (gravity, empty) = (laws.gravity_for(call.arguments)?, laws.empty);
    meter::spend(call.world.shape().work())?;
    let board = call.world.board_mut()?;
    let Shape { rows, cols } = board.shape();
    let (lines, length) = if gravity.direction.col == 0 { (cols, rows) } else { (rows, cols) };
    let values = board.values_mut();
    let limit = gravity.limit.unwrap_or(usize::MAX);
    for line in (0..lines).take_while(|_| length > 0) {
        // The place of the line's floor, and the step from one height to the next.
        let (floor, step) = match gravity.direction {
            Cell::DOWN => ((rows - 1) * cols + line, -(cols as isize)),
            Cell::UP => (line, cols as isize),
            Cell::LEFT => (line * cols, 1),
            _ => (line * cols + cols - 1, -1),
        };
        let index = |height: usize| floor.wrapping_add_signed(height as isize * step);
        let mut lowest_free = (0..length).take_while(|&it| values[index(it)] != empty).count();
        for height in lowest_free + 1..length {
            let held = values[index(height)];
            if held == empty {
                continue;
            }
            let stays = height == lowest_free || gravity.anchors.covers(held);
            let drop = if stays { 0 } else { limit.min(height - lowest_free) };
            if drop > 0 {
                values[index(height)] = empty;
                values[index(height - drop)] = held;
            }
            lowest_free = height - drop + 1;
        }
    }
    DONE
}

/// Reads what some cells hold, for `then` to write elsewhere.
pub fn lifting(
    world: &mut dyn World,
    cells: &[Cell],
    then: impl FnOnce(&mut dyn World, &mut [i64]) -> Result<(), Fault>,
) -> Result<Value, Fault> {
    // Most calls move a cell or a few, and should not allocate.
    let (mut few, mut many);
    let values = if cells.len() <= 8 {
        few = [0; 8];
        &mut few[..cells.len()]
    } else {
        many = Buffer::filled(cells.len(), 0)?;
        &mut many[..]
    };
    world.read(cells, values)?;
    then(world, values).and(DONE)
}

/// Lifts all, leaves `empty`, and puts all down.
fn transfer(world: &mut dyn World, from: &[Cell], to: &[Cell]) -> Result<Value, Fault> {
    lifting(world, from, |world, values| {
        world.fill(from, world.laws().empty)?;
        world.put(to, values)
    })
}

pub fn carry(call: &mut Call) -> Result<Value, Fault> {
    let (from, to) = (call.value(0).cells(), call.value(1).cells());
    if from.len() != to.len() {
        let (from, to) = (counted(from.len(), "cell"), counted(to.len(), "place"));
        let message = format!("`move` has {from} to move but {to} to put them");
        return Err(Diagnostic::unplaced(run::LENGTH_MISMATCH, message).into());
    }
    transfer(call.world, from, to)
}

pub fn swap(call: &mut Call) -> Result<Value, Fault> {
    let cells = [call.cell(0), call.cell(1)];
    lifting(call.world, &cells, |world, values| world.put(&cells, &[values[1], values[0]]))
}

pub fn shift(call: &mut Call) -> Result<Value, Fault> {
    let (cells, places) = (call.list(0).cells(), call.word(1));
    let places = places.checked_rem_euclid(cells.len() as i64).unwrap_or(0);
    lifting(call.world, cells, |world, values| {
        values.rotate_right(places as usize);
        world.put(cells, values)
    })
}

pub fn slide(call: &mut Call) -> Result<Value, Fault> {
    let (piece, direction) = (call.value(0), faults::direction(call.cell(1))?);
    let (cells, limit) = (piece.cells(), call.limit(2)?);
    let (board, empty) = (call.world.board()?, call.world.laws().empty);
    let is_own = |cell| match cells {
        [only] => Ok(*only == cell),
        _ => piece.list().contains(&Value::Cell(cell)),
    };
    let mut steps = limit.min(board.values().len());
    for &cell in cells {
        board.get(cell).ok_or_else(|| faults::off_board(cell, board.shape()))?;
        // A cell behind another of the piece can go wherever that one can.
        let path =
            std::iter::successors(cell.checked_add(direction), |at| at.checked_add(direction));
        for (taken, next) in path.take(steps).enumerate() {
            if is_own(next)? {
                break;
            }
            meter::spend(1)?;
            if board.get(next) != Some(empty) {
                steps = taken;
                break;
            }
        }
        steps = if cell.checked_add(direction).is_some() { steps } else { 0 };
    }
    drop(board);
    let moved = |cell: &Cell| {
        Cell::new(cell.row + direction.row * steps as i64, cell.col + direction.col * steps as i64)
    };
    transfer(call.world, cells, &Buffer::collect(cells.iter().map(moved))?)
}
