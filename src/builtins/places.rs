//! Built-ins that name cells.

use super::{Call, faults};
use crate::diagnostic::Fault;
use crate::value::{Buffer, Cell, Grid, Kind, Shape, Value};

pub fn cells(call: &mut Call) -> Result<Value, Fault> {
    let (board, kind) = (call.world.board()?, call.kind_or(0, Kind::ANY));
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
    for row in rows {
        cells.extend(cols.clone().map(|col| Cell::new(row, col)))?;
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
    let (cell, kind, adjacency) =
        (call.cell(0), call.kind_or(1, Kind::ANY), call.adjacency(2, false)?);
    let board = call.world.board()?;
    let mut found = Buffer::with_capacity(adjacency.offsets().len())?;
    for &offset in adjacency.offsets() {
        if let Some((next, index)) = board.shape().neighbour(cell, offset, adjacency.wrapping)
            && kind.covers(board.values()[index])
        {
            found.push(next)?;
        }
    }
    Ok(found.into())
}

/// The cells of a call of `ray`, one at a time.
pub struct Ray {
    at: Cell,
    direction: Cell,
    through: Kind,
    steps_left: usize,
}

impl Ray {
    pub fn new(arguments: &[Option<Value>]) -> Result<Self, Fault> {
        let [Some(from), Some(direction), through, limit] = arguments else {
            unreachable!("the checker insists on required arguments")
        };
        let limit = limit.as_ref().map_or(i64::MAX, Value::word);
        Ok(Self {
            at: from.cell(),
            direction: faults::direction(direction.cell())?,
            through: through.as_ref().map_or(Kind::ANY, Kind::of),
            steps_left: faults::not_negative(limit, "limit")?,
        })
    }

    /// The next cell and what it holds.
    #[inline]
    pub fn advance(&mut self, board: &Grid) -> Option<(Cell, i64)> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        self.at = self.at.checked_add(self.direction)?;
        board.get(self.at).filter(|&held| self.through.covers(held)).map(|held| (self.at, held))
    }
}

pub fn ray(call: &mut Call) -> Result<Value, Fault> {
    let (mut ray, board) = (Ray::new(call.arguments)?, call.world.board()?);
    Ok(Buffer::collect(std::iter::from_fn(|| Some(ray.advance(&board)?.0)))?.into())
}

pub fn wrap(call: &mut Call) -> Result<Value, Fault> {
    let (shape, cell) = (call.world.shape(), call.cell(0));
    let wrapped = shape.neighbour(cell, Cell::ZERO, true);
    wrapped.map(|(cell, _)| Value::Cell(cell)).ok_or_else(|| faults::off_board(cell, shape))
}

pub fn turn(call: &mut Call) -> Result<Value, Fault> {
    let direction = faults::direction(call.cell(0))?;
    let turned = direction.turned(call.word(1));
    turned.map(Value::Cell).ok_or_else(|| faults::overflow(format_args!("{direction} turned")))
}
