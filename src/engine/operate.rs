//! Operators and indexing on values of any type. The compiler inlines the commonest cases itself.

use super::clock::Clock;
use super::code::Run;
use crate::builtins::faults;
use crate::diagnostic::{Diagnostic, Fault, codes::run, counted};
use crate::ir::Access;
use crate::operator::Arithmetic;
use crate::value::{Buffer, Cell, Grid, List, ListBuilder, Value, mistyped};

#[cold]
pub fn arithmetic_fault(operator: Arithmetic, a: i64, b: i64) -> Fault {
    let sum = format!("{a} {} {b}", operator.symbol());
    match operator {
        Arithmetic::Divide | Arithmetic::Remainder if b == 0 => {
            Diagnostic::unplaced(run::DIVISION_BY_ZERO, format!("{sum} divides by zero")).into()
        }
        Arithmetic::Power if b < 0 => {
            Diagnostic::unplaced(run::NEGATIVE_EXPONENT, format!("{sum} has a negative exponent"))
                .note("there are only whole numbers")
                .into()
        }
        _ => faults::overflow(sum),
    }
}

#[inline(always)]
pub fn on_words(operator: Arithmetic, a: i64, b: i64) -> Run<i64> {
    operator.apply(a, b).ok_or_else(|| arithmetic_fault(operator, a, b))
}

#[inline(always)]
pub fn on_cells(operator: Arithmetic, a: Cell, b: Cell) -> Run<Cell> {
    let result = if operator == Arithmetic::Add { a.checked_add(b) } else { a.checked_sub(b) };
    result.ok_or_else(|| cell_overflow(operator, a.row, a.col, b.row, b.col))
}

/// Given the parts, so that the hot path need not keep the cells in memory for it.
#[cold]
#[inline(never)]
fn cell_overflow(operator: Arithmetic, a_row: i64, a_col: i64, b_row: i64, b_col: i64) -> Fault {
    faults::overflow(format_args!("({a_row}, {a_col}) {} ({b_row}, {b_col})", operator.symbol()))
}

#[inline]
pub fn scaled(cell: Cell, factor: i64) -> Run<Cell> {
    cell.checked_mul(factor).ok_or_else(move || faults::overflow(format_args!("{cell} * {factor}")))
}

/// `target = target OP operand`, in place where it can be.
pub fn combine(
    operator: Arithmetic,
    target: &mut Value,
    operand: &Value,
    clock: &mut Clock,
) -> Run<()> {
    match (&mut *target, operand) {
        (Value::Word(a), Value::Word(b)) => *a = on_words(operator, *a, *b)?,
        (Value::Cell(a), Value::Cell(b)) => *a = on_cells(operator, *a, *b)?,
        (Value::Cell(cell), Value::Word(factor)) => *cell = scaled(*cell, *factor)?,
        (Value::List(list), Value::Cell(offset)) => {
            clock.spend(list.len())?;
            let mut moved = Buffer::copy_of(list.cells())?;
            for cell in moved.iter_mut() {
                *cell = on_cells(operator, *cell, *offset)?;
            }
            *list = moved.into();
        }
        (Value::List(list), Value::List(more)) if operator == Arithmetic::Add => {
            clock.spend(more.len() + list.len() / 64)?;
            list.append(more)?;
        }
        (Value::List(list), Value::List(dropped)) => *list = without(list, dropped, clock)?,
        _ => mistyped("operands that go together"),
    }
    Ok(())
}

fn without(list: &List, dropped: &List, clock: &mut Clock) -> Run<List> {
    if let (List::Cells(cells), List::Cells(dropped)) = (list, dropped)
        && cells.is_sorted()
        && dropped.is_sorted()
    {
        // Built-ins give cells in reading order, and then one pass over each list will do.
        clock.spend(cells.len() + dropped.len())?;
        let (mut kept, mut dropped) =
            (Buffer::with_capacity(cells.len())?, dropped.iter().peekable());
        for cell in cells.iter() {
            while dropped.next_if(|&other| other < cell).is_some() {}
            if dropped.peek() != Some(&cell) {
                kept.push(*cell)?;
            }
        }
        return Ok(kept.into());
    }
    let mut kept = ListBuilder::default();
    for item in list.iter() {
        clock.spend(1)?;
        if !dropped.contains(&item) {
            kept.push(item)?;
        }
    }
    Ok(kept.finish())
}

/// The position, from 0, that an index names.
#[inline(always)]
pub fn position(list: &List, index: i64) -> Run<usize> {
    let position = index.wrapping_sub(1) as u64;
    if index > 0 && position < list.len() as u64 {
        Ok(position as usize)
    } else {
        Err(out_of_range(list.len(), index))
    }
}

#[cold]
fn out_of_range(len: usize, index: i64) -> Fault {
    let message = format!("there is no element {index} in a list of {}", counted(len, "element"));
    let fault = Diagnostic::unplaced(run::INDEX_OUT_OF_RANGE, message);
    Box::new(match index {
        0 => fault.help("lists are indexed from 1: the first element is `[1]`"),
        ..0 => fault.help("indices do not count from the end; the last element is `last(…)`"),
        _ => fault,
    })
}

#[inline]
fn grid_index(grid: &Grid, cell: Cell) -> Run<usize> {
    let shape = grid.shape();
    shape.index_of(cell).ok_or_else(|| faults::off_grid(format!("the cell {cell}"), shape, "grid"))
}

/// `target[index]`, for one index.
#[inline(always)]
pub fn element(target: &Value, index: &Value) -> Run<Value> {
    match target {
        Value::Grid(grid) => Ok(Value::Word(grid.values()[grid_index(grid, index.cell())?])),
        list => Ok(list.list().at(position(list.list(), index.word())?)),
    }
}

/// `target[indices]`.
pub fn elements(target: &Value, indices: &List) -> Run<List> {
    if let (Value::List(list), &List::Range { first, len: len @ 1.. }) = (target, indices) {
        position(list, first.wrapping_add((len - 1) as i64))?;
        return list.window(position(list, first)?, len);
    }
    let mut found = ListBuilder::expecting(indices.len());
    indices.iter().try_for_each(|index| found.push(element(target, &index)?))?;
    Ok(found.finish())
}

/// What an assignment does to the end of its place.
pub struct Change<'a> {
    pub operator: Option<Arithmetic>,
    pub value: &'a Value,
}

impl Change<'_> {
    #[inline]
    fn apply(&self, target: &mut Value, clock: &mut Clock) -> Run<()> {
        match self.operator {
            Some(operator) => combine(operator, target, self.value, clock),
            None => {
                *target = self.value.clone();
                Ok(())
            }
        }
    }

    /// Checks that a list of values has one for each index.
    pub fn check_length(&self, indices: usize) -> Run<()> {
        let values = self.value.list().len();
        if values == indices {
            return Ok(());
        }
        let (values, places) = (counted(values, "value"), counted(indices, "place"));
        Err(Diagnostic::unplaced(
            run::LENGTH_MISMATCH,
            format!("this assigns {values} to {places}"),
        )
        .help("give one value for all the places, or one for each")
        .into())
    }

    /// Follows a path, which has one of `indices` for each step that is no field.
    pub fn assign(
        &self,
        target: &mut Value,
        path: &[Access],
        indices: &[Value],
        clock: &mut Clock,
    ) -> Run<()> {
        let Some((step, path)) = path.split_first() else { return self.apply(target, clock) };
        match (*step, target) {
            (Access::Index(_), target) => {
                update(target, &indices[0], |inner| self.assign(inner, path, &indices[1..], clock))
            }
            (Access::Indices { each, .. }, target) => {
                self.assign_many(target, indices[0].list(), each, clock)
            }
            (Access::Field(field), Value::Record(record)) => {
                record.update(field, |inner| self.assign(inner, path, indices, clock))
            }
            (Access::Field(field), Value::Cell(cell)) => {
                let part = if field == 0 { &mut cell.row } else { &mut cell.col };
                update_word(part, |inner| self.apply(inner, clock))
            }
            _ => mistyped("a record or a cell"),
        }
    }

    fn assign_many(
        &self,
        target: &mut Value,
        indices: &List,
        each: bool,
        clock: &mut Clock,
    ) -> Run<()> {
        if each {
            self.check_length(indices.len())?;
        }
        clock.spend(indices.len())?;
        let mut new = Buffer::new();
        for (position, index) in indices.iter().enumerate() {
            let mut item = element(target, &index)?;
            let value = if each { &self.value.list().at(position) } else { self.value };
            Change { value, ..*self }.apply(&mut item, clock)?;
            new.push(item)?;
        }
        indices.iter().zip(new.iter_mut()).try_for_each(|(index, item)| {
            update(target, &index, |old| {
                std::mem::swap(old, item);
                Ok(())
            })
        })
    }
}

fn update_word(word: &mut i64, change: impl FnOnce(&mut Value) -> Run<()>) -> Run<()> {
    let mut value = Value::Word(*word);
    change(&mut value)?;
    *word = value.word();
    Ok(())
}

fn update(
    target: &mut Value,
    index: &Value,
    change: impl FnOnce(&mut Value) -> Run<()>,
) -> Run<()> {
    match target {
        Value::List(list) => list.update(position(list, index.word())?, change),
        Value::Grid(grid) => {
            let index = grid_index(grid, index.cell())?;
            update_word(&mut Grid::unshare(grid)?.values_mut()[index], change)
        }
        _ => mistyped("a list or a grid"),
    }
}
