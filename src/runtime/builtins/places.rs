//! Built-ins that name cells.

use super::{Call, CellTest, faults, numbers};
use crate::diagnostic::Fault;
use crate::runtime::value::{Buffer, Cell, Grid, Kind, Shape, Value};

pub fn cells(call: &mut Call) -> Result<Value, Fault> {
    let everything = |shape| rectangle(shape, Cell::new(1, 1), Cell::new(i64::MAX, i64::MAX));
    match call.optional(0) {
        None => everything(call.world.shape()),
        Some(Value::Grid(grid)) => everything(grid.shape()),
        Some(&Value::Layer(layer)) => Ok(call.world.pieces().cells(layer)?.into()),
        Some(kind) => match CellTest::of(kind) {
            CellTest::Holds(kind) => cells_of_kind(&*call.whole_board()?, &kind),
            test => {
                let board = call.whole_board()?;
                let mut found = Buffer::new();
                for (cell, &held) in board.shape().cells().zip(board.values()) {
                    if test.passes(call.world, cell, held)? {
                        found.push(cell)?;
                    }
                }
                Ok(found.into())
            }
        },
    }
}

fn cells_of_kind(board: &Grid, kind: &Kind) -> Result<Value, Fault> {
    let count = board.values().iter().filter(|&&held| kind.covers(held)).count();
    // Writing every cell and keeping some has no branch to mispredict; it needs one spare place.
    let mut found = Buffer::filled(count + 1, Cell::ZERO)?;
    let mut kept = 0;
    for row in 0..board.rows() {
        for (col, &held) in board.row(row).iter().enumerate() {
            found[kept] = Cell::new(row as i64 + 1, col as i64 + 1);
            kept += usize::from(kind.covers(held));
        }
    }
    found.truncate(count);
    Ok(found.into())
}

fn rectangle(shape: Shape, from: Cell, to: Cell) -> Result<Value, Fault> {
    let clipped = |from: i64, to: i64, side: usize| from.max(1)..to.min(side as i64) + 1;
    let (rows, cols) =
        (clipped(from.row, to.row, shape.rows), clipped(from.col, to.col, shape.cols));
    let mut cells = Buffer::with_capacity(rows.size_hint().0 * cols.size_hint().0)?;
    if cols.size_hint().0 == 1 {
        cells.extend(rows.map(|row| Cell::new(row, cols.start)))?;
    } else if !cols.is_empty() {
        for row in rows {
            cells.extend(cols.clone().map(|col| Cell::new(row, col)))?;
        }
    }
    Ok(cells.into())
}

pub fn row(call: &mut Call) -> Result<Value, Fault> {
    let (shape, row) = (call.world.shape(), call.word(0));
    if !(1..=shape.rows as i64).contains(&row) {
        return Err(faults::off_grid(format!("row {row}"), shape, "board"));
    }
    rectangle(shape, Cell::new(row, 1), Cell::new(row, i64::MAX))
}

pub fn col(call: &mut Call) -> Result<Value, Fault> {
    let (shape, col) = (call.world.shape(), call.word(0));
    if !(1..=shape.cols as i64).contains(&col) {
        return Err(faults::off_grid(format!("column {col}"), shape, "board"));
    }
    rectangle(shape, Cell::new(1, col), Cell::new(i64::MAX, col))
}

pub fn area(call: &mut Call) -> Result<Value, Fault> {
    rectangle(call.world.shape(), call.cell(0), call.cell(1))
}

pub fn square(call: &mut Call) -> Result<Value, Fault> {
    let (from, reach) = (call.cell(0), call.count(1, "side")? as i64 - 1);
    let to = Cell::new(from.row.saturating_add(reach), from.col.saturating_add(reach));
    rectangle(call.world.shape(), from, to)
}

pub fn neighbours(call: &mut Call) -> Result<Value, Fault> {
    let cell = call.cell(0);
    let kind = call.cell_test(1);
    let adjacency = call.adjacency(2, false)?;
    let board = call.world.board()?;
    let mut found = Buffer::with_capacity(adjacency.offsets().len())?;
    for &offset in adjacency.offsets() {
        if let Some((next, index)) = board.shape().neighbour(cell, offset, adjacency.wrapping)
            && kind.passes(call.world, next, board.values()[index])?
        {
            found.push(next)?;
        }
    }
    Ok(found.into())
}

pub fn ray(call: &mut Call) -> Result<Value, Fault> {
    let direction = faults::direction(call.cell(1))?;
    let through = call.cell_test(2);
    let limit = call.limit(3)?;
    let board = call.world.board()?;
    let mut found = Buffer::new();
    let mut at = call.cell(0);
    while found.len() < limit
        && let Some((next, index)) = board.shape().neighbour(at, direction, false)
        && through.passes(call.world, next, board.values()[index])?
    {
        found.push(next)?;
        at = next;
    }
    Ok(found.into())
}

pub fn border(call: &mut Call) -> Result<Value, Fault> {
    let Shape { rows, cols } = call.world.shape();
    let mut found = Buffer::new();
    for row in (1..=rows).take_while(|_| cols > 0) {
        let step = if row == 1 || row == rows { 1 } else { cols.max(2) - 1 };
        found.extend((1..=cols).step_by(step).map(|col| Cell::new(row as i64, col as i64)))?;
    }
    Ok(found.into())
}

pub fn spiral(call: &mut Call) -> Result<Value, Fault> {
    let mut at = call.cell(0);
    let mut direction = faults::direction(call.cell(1))?;
    let mut found = Buffer::new();
    for run in 2_usize.. {
        for _ in 0..run / 2 {
            let Some((next, _)) = call.world.shape().neighbour(at, direction, false) else {
                return Ok(found.into());
            };
            found.push(next)?;
            at = next;
        }
        direction = numbers::turned(direction, call.word(2))?;
    }
    unreachable!("the runs outgrow the board")
}
