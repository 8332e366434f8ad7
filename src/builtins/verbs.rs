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

/// Reads what some cells hold, for `then` to write elsewhere.
fn lifting(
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

pub fn shift(call: &mut Call) -> Result<Value, Fault> {
    let cells = call.list(0).cells();
    let places = call.word(1).checked_rem_euclid(cells.len() as i64).unwrap_or(0);
    lifting(call.world, cells, |world, values| {
        values.rotate_right(places as usize);
        world.put(cells, values)
    })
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
        board.get(cell).ok_or_else(|| faults::off_board(cell, board.shape()))?;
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
    transfer(call.world, cells, &Buffer::collect(cells.iter().map(moved))?)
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
        return lifting(call.world, &from, |world, values| {
            world.put(&Buffer::collect(to)?, values)
        });
    }
    let (rows, cols) =
        if swaps_sides { (whole.cols, whole.rows) } else { (whole.rows, whole.cols) };
    let (old, mut new) = (call.world.board()?, Grid::filled(rows, cols, 0)?);
    let values = new.values_mut();
    for row in 0..whole.rows {
        // Each move is a straight line through the new grid.
        let index = |col: i64| {
            let to = goes(Cell::new(row as i64 + 1, col), whole.rows as i64, whole.cols as i64);
            (to.row - 1) * cols as i64 + to.col - 1
        };
        let (start, step) = (index(1), index(2) - index(1));
        for (col, &held) in old.row(row).iter().enumerate() {
            values[(start + col as i64 * step) as usize] = held;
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
