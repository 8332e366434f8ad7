//! Built-ins that change the board.

use super::{Call, World, faults};
use crate::diagnostic::{Diagnostic, Fault, codes::run, counted};
use crate::value::{Buffer, Cell, Grid, List, Shape, Value};

const DONE: Result<Value, Fault> = Ok(Value::Word(0));

fn fill_with(call: &mut Call, value: i64) -> Result<Value, Fault> {
    match call.value(0) {
        Value::List(List::Values(groups)) => {
            for group in groups.iter() {
                call.world.spend(group.cells().len())?;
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
    let board = call.world.board_mut()?;
    let Shape { rows, cols } = board.shape();
    let (lines, length) = if gravity.direction.col == 0 { (cols, rows) } else { (rows, cols) };
    let index = |line: usize, height: usize| match gravity.direction {
        Cell::DOWN => (rows - 1 - height) * cols + line,
        Cell::UP => height * cols + line,
        Cell::LEFT => line * cols + height,
        _ => line * cols + cols - 1 - height,
    };
    let (values, limit) = (board.values_mut(), gravity.limit.unwrap_or(usize::MAX));
    for line in 0..lines {
        let mut lowest_free = 0;
        for height in 0..length {
            let held = values[index(line, height)];
            if held == empty {
                continue;
            }
            let drop =
                if gravity.anchors.covers(held) { 0 } else { limit.min(height - lowest_free) };
            values.swap(index(line, height), index(line, height - drop));
            lowest_free = height - drop + 1;
        }
    }
    DONE
}

/// Reads all of `from`, leaves a value there if one is given, and writes what it read to `to`.
fn transfer(
    world: &mut dyn World,
    from: &[Cell],
    to: impl Iterator<Item = Cell>,
    leave: Option<i64>,
) -> Result<Value, Fault> {
    // Most calls move a cell or a few, and should not allocate.
    let (mut few, mut many) = ([0; 8], Buffer::new());
    let lifted = if from.len() <= few.len() {
        &mut few[..from.len()]
    } else {
        many.extend(std::iter::repeat_n(0, from.len()))?;
        &mut many[..]
    };
    for (held, &cell) in lifted.iter_mut().zip(from) {
        *held = world.get(cell)?;
    }
    if let Some(left_behind) = leave {
        world.fill(from, left_behind)?;
    }
    to.zip(lifted).try_for_each(|(cell, held)| world.fill(&[cell], *held))?;
    DONE
}

pub fn carry(call: &mut Call) -> Result<Value, Fault> {
    let (from, to) = (call.value(0).cells(), call.value(1).cells());
    if from.len() != to.len() {
        let (from, to) = (counted(from.len(), "cell"), counted(to.len(), "place"));
        let message = format!("`move` has {from} to move but {to} to put them");
        return Err(Diagnostic::unplaced(run::LENGTH_MISMATCH, message).into());
    }
    let empty = call.world.laws().empty;
    transfer(call.world, from, to.iter().copied(), Some(empty))
}

pub fn shift(call: &mut Call) -> Result<Value, Fault> {
    let cells = call.list(0).cells();
    let places = call.word(1).checked_rem_euclid(cells.len() as i64).unwrap_or(0);
    // Written in the list's order, which decides what a repeated cell ends with.
    let (front, back) = cells.split_at(cells.len() - places as usize);
    let mut few = [Cell::ZERO; 8];
    let many;
    let sources = if cells.len() <= few.len() {
        few.iter_mut().zip(back.iter().chain(front)).for_each(|(source, &cell)| *source = cell);
        &few[..cells.len()]
    } else {
        many = Buffer::collect(back.iter().chain(front).copied())?;
        &many[..]
    };
    transfer(call.world, sources, cells.iter().copied(), None)
}

pub fn slide(call: &mut Call) -> Result<Value, Fault> {
    let (piece, direction) = (call.value(0), faults::direction(call.cell(1))?);
    let (cells, limit) = (piece.cells(), call.limit(2)?.unwrap_or(usize::MAX));
    let (board, empty) = (call.world.board()?, call.world.laws().empty);
    let own = |cell| {
        piece == &Value::Cell(cell) || cells.len() > 1 && piece.list().contains(&Value::Cell(cell))
    };
    let mut steps = limit.min(board.values().len());
    for &cell in cells {
        call.world.get(cell)?;
        // A cell behind another of the piece can go wherever that one can.
        let path =
            std::iter::successors(cell.checked_add(direction), |at| at.checked_add(direction));
        for (taken, next) in path.take(steps).enumerate().take_while(|&(_, next)| !own(next)) {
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
    transfer(call.world, cells, cells.iter().map(moved), Some(empty))
}

/// The top left cell and the shape of a list that is a whole rectangle of the board.
fn rectangle(cells: &[Cell], board: Shape, wanted: &str) -> Result<(Cell, Shape), Fault> {
    if let Some(&outside) = cells.iter().find(|&&cell| !board.holds(cell)) {
        return Err(faults::off_board(outside, board));
    }
    let mut sorted = Buffer::copy_of(cells)?;
    sorted.sort_unstable();
    let (&first, &last) = sorted.first().zip(sorted.last()).unwrap_or((&Cell::RIGHT, &Cell::ZERO));
    let side = |from: i64, to: i64| (to - from + 1).max(0) as usize;
    let shape = Shape { rows: side(first.row, last.row), cols: side(first.col, last.col) };
    let whole = !cells.is_empty()
        && shape.cells().map(|cell| placed(first, cell)).eq(sorted.iter().copied());
    let found = match whole {
        true if wanted != "square" || shape.rows == shape.cols => return Ok((first, shape)),
        true => format!("a {shape} rectangle from {first}"),
        false if cells.is_empty() => "no cells".to_owned(),
        false => format!("{} in another shape", counted(cells.len(), "cell")),
    };
    Err(Diagnostic::unplaced(
        run::BAD_AREA,
        format!("this needs a {wanted}, but it was given {found}"),
    )
    .note(format!("`area` and `square` are clipped to the board, which is {board}"))
    .into())
}

/// Where a cell of a rectangle lies on the board.
fn placed(top_left: Cell, cell: Cell) -> Cell {
    Cell::new(top_left.row + cell.row - 1, top_left.col + cell.col - 1)
}

/// Moves each cell of the board, or of the rectangle in argument 1, to where `goes` says.
fn rearrange(
    call: &mut Call,
    wanted: &str,
    swaps_sides: bool,
    goes: impl Fn(Cell, i64, i64) -> Cell,
) -> Result<Value, Fault> {
    let whole = call.world.shape();
    if let Some(area) = call.optional(1) {
        let (top_left, shape) = rectangle(area.cells(), whole, wanted)?;
        let from = Buffer::collect(shape.cells().map(|cell| placed(top_left, cell)))?;
        let to = shape
            .cells()
            .map(|cell| placed(top_left, goes(cell, shape.rows as i64, shape.cols as i64)));
        return transfer(call.world, &from, to, None);
    }
    let (rows, cols) =
        if swaps_sides { (whole.cols, whole.rows) } else { (whole.rows, whole.cols) };
    let (old, mut new) = (call.world.board()?, Grid::filled(rows, cols, 0)?);
    let values = new.values_mut();
    for row in 0..whole.rows {
        for (col, &held) in old.row(row).iter().enumerate() {
            let to = goes(
                Cell::new(row as i64 + 1, col as i64 + 1),
                whole.rows as i64,
                whole.cols as i64,
            );
            values[(to.row as usize - 1) * cols + to.col as usize - 1] = held;
        }
    }
    call.world.replace_board(new);
    DONE
}

pub fn rotate(call: &mut Call) -> Result<Value, Fault> {
    let turns = call.word(0).rem_euclid(4);
    rearrange(call, "square", turns % 2 == 1, |Cell { row, col }, rows, cols| match turns {
        0 => Cell::new(row, col),
        1 => Cell::new(col, rows + 1 - row),
        2 => Cell::new(rows + 1 - row, cols + 1 - col),
        _ => Cell::new(cols + 1 - col, row),
    })
}

pub fn mirror(call: &mut Call) -> Result<Value, Fault> {
    let sideways = faults::side(call.cell(0))?.row == 0;
    rearrange(call, "rectangle", false, |Cell { row, col }, rows, cols| {
        if sideways { Cell::new(row, cols + 1 - col) } else { Cell::new(rows + 1 - row, col) }
    })
}
