//! The evaluator as built-ins, the input and the watch for cycles see it.

use std::rc::Rc;

use super::Evaluator;
use crate::engine::Run;
use crate::ir::{BOARD, ExprId, FunctionId, SlotId};
use crate::runtime::builtins::{Answering, Laws, World, faults};
use crate::runtime::cycle::Watched;
use crate::runtime::input::Scope;
use crate::runtime::meter;
use crate::runtime::observe::Event;
use crate::runtime::value::{Buffer, Cell, Grid, Pieces, Shape, Value};
use crate::source::Span;

impl Evaluator<'_> {
    fn place_of(&self, cell: Cell) -> Run<usize> {
        let shape = self.grid().shape();
        shape.index_of(cell).ok_or_else(|| faults::off_board(cell, shape))
    }

    fn write_cell(&mut self, cell: Cell, value: i64) -> Run<()> {
        let (place, size) = (self.place_of(cell)?, self.shape().size());
        match &mut self.watchers.written {
            Some(written) if written.len() < size => written.push(place),
            written => *written = None,
        }
        Grid::unshare(self.names[BOARD.0].grid_mut())?.values_mut()[place] = value;
        Ok(())
    }
}

impl World for Evaluator<'_> {
    fn laws(&self) -> &Laws {
        &self.laws
    }

    fn shape(&self) -> Shape {
        self.grid().shape()
    }

    fn board(&mut self) -> Run<Rc<Grid>> {
        Ok(Rc::clone(self.grid()))
    }

    fn board_mut(&mut self) -> Run<&mut Grid> {
        self.watchers.written = None;
        Grid::unshare(self.names[BOARD.0].grid_mut())
    }

    fn replace_board(&mut self, grid: Grid) {
        self.watchers.written = None;
        self.names[BOARD.0] = grid.into();
    }

    fn read(&mut self, cells: &[Cell], values: &mut [i64]) -> Run<()> {
        for (value, &cell) in values.iter_mut().zip(cells) {
            *value = self.grid().values()[self.place_of(cell)?];
        }
        Ok(())
    }

    fn put(&mut self, cells: &[Cell], values: &[i64]) -> Run<()> {
        cells.iter().zip(values).try_for_each(|(&cell, &value)| self.write_cell(cell, value))
    }

    fn fill(&mut self, cells: &[Cell], value: i64) -> Run<()> {
        cells.iter().try_for_each(|&cell| self.write_cell(cell, value))
    }

    fn write(&mut self, text: &str) -> Run<()> {
        let label = self.host.label.clone();
        self.host.write(text)?;
        self.emit(Span::default(), Event::Output(&label))?;
        self.emit(Span::default(), Event::Output(text))
    }

    fn answering(&self) -> Option<Answering> {
        self.host.answering.clone()
    }

    fn draw(&mut self, count: usize) -> usize {
        self.host.draw(count)
    }

    fn pieces(&mut self) -> &mut Pieces {
        &mut self.pieces
    }

    fn spare_marks(&mut self) -> &mut Buffer<bool> {
        &mut self.spare_marks
    }

    fn allows(&mut self, via: usize, from: Cell, to: Cell) -> Run<bool> {
        let cells = vec![Value::Cell(from), Value::Cell(to)];
        Ok(self.unobserved(|this| this.call(FunctionId(via), cells, None))?.word() != 0)
    }
}

impl Scope for Evaluator<'_> {
    fn evaluate(&mut self, expr: ExprId) -> Run<Value> {
        self.value(expr)
    }

    fn set(&mut self, slot: SlotId, value: Value) {
        self.names[slot.0] = value;
    }
}

impl Watched for Evaluator<'_> {
    fn value(&self, slot: SlotId) -> Value {
        self.names[slot.0].clone()
    }

    fn world(&mut self) -> &mut impl World {
        self
    }

    fn board_equals(&mut self, grid: &Rc<Grid>) -> bool {
        Rc::ptr_eq(self.grid(), grid) || {
            meter::record(grid.values().len() / 8);
            self.grid() == grid
        }
    }

    fn emitted(&self) -> u64 {
        self.host.emitted
    }
}
