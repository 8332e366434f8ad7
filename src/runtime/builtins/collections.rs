//! Built-ins on grids, maps and layers.

use std::rc::Rc;

use super::Call;
use super::verbs::DONE;
use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault, counted};
use crate::runtime::value::{Buffer, Grid, List, Map, Piece, Value};

pub fn grid(call: &mut Call) -> Result<Value, Fault> {
    let rows = call.count(0, "number of rows")?;
    let cols = call.count(1, "number of columns")?;
    Ok(Grid::filled(rows, cols, call.word(2))?.into())
}

pub fn grid_of_rows(call: &mut Call) -> Result<Value, Fault> {
    let rows = call.list(0);
    let cols = rows.iter().next().map_or(0, |row| row.list().len());
    if let Some(at) = rows.iter().position(|row| row.list().len() != cols) {
        let has = counted(rows.at(at).list().len(), "value");
        let message =
            format!("row {} of this grid has {has}, but its first row has {cols}", at + 1);
        return Err(Diagnostic::unplaced(run::LENGTH_MISMATCH, message).into());
    }
    let mut grid = Grid::filled(rows.len(), cols, 0)?;
    for (row, cells) in rows.iter().zip(grid.values_mut().chunks_mut(cols.max(1))) {
        cells.iter_mut().zip(row.list().words()).for_each(|(cell, word)| *cell = word);
    }
    Ok(grid.into())
}

pub fn map(call: &mut Call) -> Result<Value, Fault> {
    Ok(Value::Map(Rc::new(Map::new(call.value(0).clone()))))
}

pub fn keys(call: &mut Call) -> Result<Value, Fault> {
    let mut entries = call.value(0).map().sorted()?;
    List::collect(entries.iter_mut().map(|(key, _)| std::mem::take(key))).map(Value::List)
}

pub fn values(call: &mut Call) -> Result<Value, Fault> {
    if let Value::Grid(grid) = call.value(0) {
        return Ok(Buffer::copy_of(grid.values())?.into());
    }
    let mut entries = call.value(0).map().sorted()?;
    List::collect(entries.iter_mut().map(|(_, value)| std::mem::take(value))).map(Value::List)
}

pub fn add(call: &mut Call) -> Result<Value, Fault> {
    let (layer, records) = (call.value(0).layer(), call.value(1));
    call.world.pieces().add_records(layer, records).and(DONE)
}

pub fn remove(call: &mut Call) -> Result<Value, Fault> {
    let (given, pieces) = (call.value(0), call.world.pieces());
    let words = match given {
        Value::Word(one) => std::slice::from_ref(one),
        list => list.stored_words().map_or(&[][..], |words| words),
    };
    words.iter().try_for_each(|&word| pieces.remove(Piece(word))).and(DONE)
}
