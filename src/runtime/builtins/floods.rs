//! Built-ins that spread from cell to neighbouring cell.

use std::rc::Rc;

use super::{Adjacency, Call, World, faults};
use crate::diagnostic::Fault;
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Cell, Column, Grid, Kind, List, ListBuilder, Table, Value};

/// Is given the indices of the cells at one distance, and that distance.
type AtDistance<'a> = &'a mut dyn FnMut(&mut [usize], i64) -> Result<(), Fault>;

/// A breadth-first search that marks the cells it has taken.
struct Flood {
    board: Rc<Grid>,
    adjacency: Adjacency,
    taken: Buffer<bool>,
    /// Indices, in the order found.
    found: Buffer<usize>,
}

impl Flood {
    /// `adjacency:` is the last argument of every flood.
    fn new(call: &mut Call, symmetric: bool) -> Result<Self, Fault> {
        let board = call.world.board()?;
        let adjacency = call.adjacency(call.arguments.len() - 1, symmetric)?;
        let mut taken = std::mem::take(call.world.spare_marks());
        if taken.len() != board.values().len() {
            taken = Buffer::filled(board.values().len(), false)?;
        }
        Ok(Self { board, adjacency, taken, found: Buffer::new() })
    }

    /// Spreads from the cells of a call's first argument, through the kind of its second.
    fn outwards(call: &mut Call, at_distance: AtDistance) -> Result<Self, Fault> {
        let mut flood = Self::new(call, false)?;
        let (shape, through) = (flood.board.shape(), call.cell_test(1));
        for &cell in call.value(0).cells() {
            flood.take(shape.index_of(cell).ok_or_else(|| faults::off_board(cell, shape))?)?;
        }
        flood.spread(call, |world, cell, held| through.passes(world, cell, held), at_distance)?;
        // The marks are kept for the next flood, so that a small one costs nothing for each cell of the board.
        flood.found.iter().for_each(|&index| flood.taken[index] = false);
        *call.world.spare_marks() = std::mem::take(&mut flood.taken);
        Ok(flood)
    }

    fn take(&mut self, index: usize) -> Result<(), Fault> {
        if std::mem::replace(&mut self.taken[index], true) {
            Ok(())
        } else {
            self.found.push(index)
        }
    }

    /// Spreads as far as it can.
    fn spread(
        &mut self,
        call: &mut Call,
        enters: impl Fn(&mut dyn World, Cell, i64) -> Result<bool, Fault>,
        at_distance: AtDistance,
    ) -> Result<(), Fault> {
        let (shape, adjacency) = (self.board.shape(), self.adjacency.clone());
        let (mut start, mut distance) = (0, 0);
        while start < self.found.len() {
            at_distance(&mut self.found[start..], distance)?;
            distance += 1;
            for position in std::mem::replace(&mut start, self.found.len())..start {
                meter::spend(adjacency.offsets().len())?;
                let from = shape.cell_at(self.found[position]);
                for &offset in adjacency.offsets() {
                    if let Some((to, index)) = shape.neighbour(from, offset, adjacency.wrapping)
                        && !self.taken[index]
                        && enters(call.world, to, self.board.values()[index])?
                        && call.via.map_or(Ok(true), |via| call.world.allows(via, from, to))?
                    {
                        self.take(index)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// All that it can reach from one cell, in reading order.
    fn set_of(
        &mut self,
        call: &mut Call,
        index: usize,
        enters: impl Fn(&mut dyn World, Cell, i64) -> Result<bool, Fault>,
    ) -> Result<Value, Fault> {
        self.found.truncate(0);
        self.take(index)?;
        self.spread(call, enters, &mut |_, _| Ok(()))?;
        self.found.sort_unstable();
        Ok(self.cells()?.into())
    }

    fn cells(&self) -> Result<Buffer<Cell>, Fault> {
        Buffer::collect(self.found.iter().map(|&index| self.board.shape().cell_at(index)))
    }
}

pub fn groups(call: &mut Call) -> Result<Value, Fault> {
    let kind = call.optional(0).map_or(Kind::ANY, Kind::of);
    let wild = call.optional(1).map_or(Kind::NONE, Kind::of);
    let shared = call.optional(2).is_none_or(|shared| shared.word() != 0);
    let mut flood = Flood::new(call, true)?;
    let mut groups = ListBuilder::default();
    let board = call.whole_board()?;
    for (index, &own) in board.values().iter().enumerate() {
        if flood.taken[index] || !kind.covers(own) || wild.covers(own) {
            continue;
        }
        let group = flood.set_of(call, index, |_, _, held| Ok(held == own || wild.covers(held)))?;
        groups.push(group)?;
        for &member in flood.found.iter().filter(|_| shared) {
            flood.taken[member] = board.values()[member] == own;
        }
    }
    Ok(Value::List(groups.finish()))
}

pub fn regions(call: &mut Call) -> Result<Value, Fault> {
    let kind = call.cell_test(0);
    let mut flood = Flood::new(call, true)?;
    let mut regions = ListBuilder::default();
    let board = call.whole_board()?;
    for (index, cell) in board.shape().cells().enumerate() {
        if !flood.taken[index] && kind.passes(call.world, cell, board.values()[index])? {
            let region =
                flood.set_of(call, index, |world, cell, held| kind.passes(world, cell, held))?;
            regions.push(region)?;
        }
    }
    Ok(Value::List(regions.finish()))
}

pub fn reach(call: &mut Call) -> Result<Value, Fault> {
    let mut flood = Flood::outwards(call, &mut |_, _| Ok(()))?;
    flood.found.sort_unstable();
    Ok(flood.cells()?.into())
}

pub fn distances(call: &mut Call) -> Result<Value, Fault> {
    let mut steps = Buffer::new();
    let flood = Flood::outwards(call, &mut |indices, distance| {
        indices.sort_unstable();
        steps.extend(std::iter::repeat_n(distance, indices.len()))
    })?;
    Ok(distance_records(flood.cells()?, steps))
}

pub fn steps(call: &mut Call) -> Result<Value, Fault> {
    let shape = call.world.shape();
    let mut grid = Grid::filled(shape.rows, shape.cols, -1)?;
    Flood::outwards(call, &mut |indices, distance| {
        indices.iter().for_each(|&index| grid.values_mut()[index] = distance);
        Ok(())
    })?;
    Ok(grid.into())
}

/// The value that `distances` gives.
pub fn distance_records(cells: Buffer<Cell>, steps: Buffer<i64>) -> Value {
    let len = cells.len();
    let columns = vec![Column::Plain(cells.into()), Column::Plain(steps.into())];
    Value::List(List::Records(Rc::new(Table::new(len, columns))))
}
