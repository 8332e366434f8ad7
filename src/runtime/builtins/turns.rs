//! Built-ins that turn or flip the board, or a part of it.

use super::verbs::{DONE, lifting};
use super::{Call, faults};
use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault, counted};
use crate::runtime::value::{Buffer, Cell, Grid, Shape, Value};

/// The rectangle from the first cell to the last, and whether the list is all of it in reading order.
fn bounds(cells: &[Cell]) -> (Cell, Shape, bool) {
    let (&first, &last) = cells.first().zip(cells.last()).unwrap_or((&Cell::RIGHT, &Cell::ZERO));
    let side = |from: i64, to: i64| (to - from + 1).max(0) as usize;
    let shape = Shape { rows: side(first.row, last.row), cols: side(first.col, last.col) };
    let is_row = |(row, cells): (i64, &[Cell])| {
        (first.col..).zip(cells).all(|(col, &cell)| cell == Cell::new(row, col))
    };
    let whole = !cells.is_empty()
        && cells.len() == shape.size()
        && (first.row..).zip(cells.chunks(shape.cols)).all(is_row);
    (first, shape, whole)
}

/// The top left cell and the shape of a list that is a whole rectangle of the board.
fn rectangle(cells: &[Cell], board: Shape, wanted: &str) -> Result<(Cell, Shape), Fault> {
    if let Some(&outside) = cells.iter().find(|&&cell| !board.holds(cell)) {
        return Err(faults::off_board(outside, board));
    }
    let (mut first, mut shape, mut whole) = bounds(cells);
    if !whole {
        let mut sorted = Buffer::copy_of(cells)?;
        sorted.sort_unstable();
        (first, shape, whole) = bounds(&sorted);
    }
    let found = match whole {
        true if wanted != "square" || shape.rows == shape.cols => return Ok((first, shape)),
        true => format!("a {shape} rectangle from {first}"),
        false if cells.is_empty() => "no cells".to_owned(),
        false => format!("{} in another shape", counted(cells.len(), "cell")),
    };
    let message = format!("this needs a {wanted}, but it was given {found}");
    let note = format!("`area` and `square` are clipped to the board, which is {board}");
    Err(Diagnostic::unplaced(run::BAD_AREA, message).note(note).into())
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
        let from = area.cells();
        let goes = |cell: Cell| {
            let within = Cell::new(cell.row - top_left.row + 1, cell.col - top_left.col + 1);
            let to = goes(within, shape.rows as i64, shape.cols as i64);
            Cell::new(top_left.row + to.row - 1, top_left.col + to.col - 1)
        };
        call.world.pieces().carry(top_left, shape, goes)?;
        let to = Buffer::collect(from.iter().map(|&cell| goes(cell)))?;
        return lifting(call.world, from, |world, values| world.put(&to, values));
    }
    let goes_on_board = |cell| goes(cell, whole.rows as i64, whole.cols as i64);
    call.world.pieces().carry(Cell::new(1, 1), whole, goes_on_board)?;
    let (rows, cols) =
        if swaps_sides { (whole.cols, whole.rows) } else { (whole.rows, whole.cols) };
    let old = call.whole_board()?;
    let mut new = Grid::filled(rows, cols, 0)?;
    let values = new.values_mut();
    for row in 0..whole.rows {
        // Each move is a straight line through the new grid.
        let index = |col: i64| {
            let to = goes_on_board(Cell::new(row as i64 + 1, col));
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
