//! Errors that built-ins and the engine share. The engine gives them their place.

use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault};
use crate::runtime::value::{Cell, Shape};

#[cold]
pub fn overflow(what: impl std::fmt::Display) -> Fault {
    Diagnostic::unplaced(run::OVERFLOW, format!("{what} does not fit in 64 bits"))
        .note(format!("integers run from {} to {}", i64::MIN, i64::MAX))
        .into()
}

#[cold]
pub fn long_range(first: i64, last: i64) -> Fault {
    overflow(format_args!("the length of {first}..{last}"))
}

/// `what` is a cell, a row or a column; `grid` is `board` or `grid`.
#[cold]
pub fn off_grid(what: String, shape: Shape, grid: &str) -> Fault {
    let fault =
        Diagnostic::unplaced(run::OFF_THE_BOARD, format!("{what} is off the {shape} {grid}"));
    Box::new(match shape.size() {
        0 if grid == "board" => fault.help(
            "the board is empty until an input field named `board`, or `board = grid(…)`, fills it",
        ),
        0 => fault,
        _ => fault
            .note(format!("its cells run from (1, 1) to ({}, {})", shape.rows, shape.cols))
            .help(format!("`cell in {grid}` says whether a cell is on it")),
    })
}

#[cold]
pub fn off_board(cell: Cell, shape: Shape) -> Fault {
    off_grid(format!("the cell {cell}"), shape, "board")
}

#[cold]
pub fn empty_list(function: &str) -> Fault {
    Diagnostic::unplaced(run::EMPTY_LIST, format!("`{function}` was given an empty list"))
        .help(format!(
            "say what it gives then with `{function}(…, default: …)`, or test `any(…)` first"
        ))
        .into()
}

#[cold]
pub fn not_in_list(element: &str) -> Fault {
    let message = format!("{element} has no position, as it is not in the list");
    Diagnostic::unplaced(run::INDEX_OUT_OF_RANGE, message)
        .help("say what it gives then with `position(…, default: …)`, or test with `in` first")
        .into()
}

pub fn not_negative(number: i64, what: &str) -> Result<usize, Fault> {
    if number < 0 {
        return Err(negative(number, what));
    }
    Ok(usize::try_from(number).unwrap_or(usize::MAX))
}

#[cold]
pub fn negative(number: i64, what: &str) -> Fault {
    let message = format!("the {what} is {number}, but it cannot be negative");
    Diagnostic::unplaced(run::NEGATIVE_COUNT, message)
        .help("`max(…, 0)` keeps it from going below 0")
        .into()
}

pub fn direction(offset: Cell) -> Result<Cell, Fault> {
    if offset == Cell::ZERO { Err(no_direction()) } else { Ok(offset) }
}

#[cold]
fn no_direction() -> Fault {
    Diagnostic::unplaced(run::BAD_DIRECTION, "the direction is (0, 0), which points nowhere").into()
}

pub fn side(offset: Cell) -> Result<Cell, Fault> {
    if Cell::ORTHOGONAL.contains(&offset) {
        return Ok(offset);
    }
    let message = format!("the direction {offset} is not towards a side");
    let error = Diagnostic::unplaced(run::BAD_DIRECTION, message);
    Err(error.help("it must be `up`, `down`, `left` or `right`").into())
}
