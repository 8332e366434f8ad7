//! Operators and indexing on values of any type. They define what those mean.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault, counted};
use crate::engine::Run;
use crate::runtime::builtins::faults;

use crate::runtime::meter;
use crate::runtime::operator::{Arithmetic, Comparison};
use crate::runtime::value::{
    Buffer, Cell, CellSet, Grid, Item, List, ListBuilder, Shared, Value, mistyped,
};

#[cold]
fn arithmetic_fault(operator: Arithmetic, a: i64, b: i64) -> Fault {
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
    let Some(result) = operator.apply(a, b) else { return Err(arithmetic_fault(operator, a, b)) };
    Ok(result)
}

#[inline(always)]
pub fn on_cells(operator: Arithmetic, a: Cell, b: Cell) -> Run<Cell> {
    let result = if operator == Arithmetic::Add { a.checked_add(b) } else { a.checked_sub(b) };
    let Some(result) = result else {
        return Err(cell_overflow(operator, a.row, a.col, b.row, b.col));
    };
    Ok(result)
}

/// Given the parts, and not called from a closure, so that the hot path need not keep the cells in
/// memory for it.
#[cold]
#[inline(never)]
fn cell_overflow(operator: Arithmetic, a_row: i64, a_col: i64, b_row: i64, b_col: i64) -> Fault {
    faults::overflow(format_args!("({a_row}, {a_col}) {} ({b_row}, {b_col})", operator.symbol()))
}

pub fn scaled(cell: Cell, factor: i64) -> Run<Cell> {
    cell.checked_mul(factor).ok_or_else(move || faults::overflow(format_args!("{cell} * {factor}")))
}

/// `target = target OP operand`, in place where it can be.
pub fn combine(operator: Arithmetic, target: &mut Value, operand: &Value) -> Run<()> {
    match (&mut *target, operand) {
        (Value::Word(a), Value::Word(b)) => *a = on_words(operator, *a, *b)?,
        (Value::Cell(a), Value::Cell(b)) => *a = on_cells(operator, *a, *b)?,
        (Value::Cell(cell), Value::Word(factor)) => *cell = scaled(*cell, *factor)?,
        (Value::Word(factor), Value::Cell(cell)) => *target = Value::Cell(scaled(*cell, *factor)?),
        (Value::List(list), Value::Cell(offset)) => {
            let cells = std::mem::replace(list, List::EMPTY);
            push_moved(list, cells.cells(), operator, *offset).inspect_err(|_| *list = cells)?;
        }
        (Value::List(list), Value::List(more)) if operator == Arithmetic::Add => {
            // To join them costs a copy of `more` if it is shared, and may spare later ones.
            if list.len() < more.len() / 8 {
                list.join(&mut more.clone())?
            } else {
                list.append(more)?
            }
        }
        (Value::List(list), Value::List(dropped)) => drop_all(list, dropped)?,
        _ => mistyped("operands that go together"),
    }
    Ok(())
}

/// Adds `cells + offset` or `cells - offset` to the end of a list, which a fault leaves of no use.
#[inline]
pub fn push_moved(list: &mut List, cells: &[Cell], operator: Arithmetic, offset: Cell) -> Run<()> {
    let mut first_fault = None;
    list.extend_cells(cells.iter().map(|&cell| {
        on_cells(operator, cell, offset).unwrap_or_else(|fault| {
            first_fault.get_or_insert(fault);
            cell
        })
    }))?;
    first_fault.map_or(Ok(()), Err)
}

/// `list -= dropped`.
fn drop_all(list: &mut List, dropped: &List) -> Run<()> {
    /// Words and cells that lie close together need no hashing.
    fn drop_close<T: Item + Copy>(
        items: &mut Shared<T>,
        dropped: &Shared<T>,
        place: impl Fn(T) -> Cell,
    ) -> Run<()> {
        let places = || dropped.iter().map(|&item| place(item));
        if dropped.len() <= 4 {
            return items.retain(|item| Ok(!dropped.contains(item)));
        }
        if dropped.len() > items.len() * 8 {
            return items.retain(|item| Ok(!dropped.has(item)?));
        }
        let Some(mut set) = CellSet::round(places(), items.len() + dropped.len())? else {
            let set: FxHashSet<T> = dropped.iter().copied().collect();
            return items.retain(|item| Ok(!set.contains(item)));
        };
        places().for_each(|cell| _ = set.insert(cell));
        items.retain(|&item| Ok(!set.contains(place(item))))
    }
    if let List::Range { .. } | List::Records(_) = list {
        // Most of a very long range may be about to go.
        let mut kept = ListBuilder::default();
        for item in list.iter() {
            meter::spend(1)?;
            if !dropped.contains(&item)? {
                kept.push(item)?;
            }
        }
        *list = kept.finish();
        return Ok(());
    }
    match (list, dropped) {
        _ if dropped.is_empty() => Ok(()),
        (List::Words(words), List::Words(dropped)) => {
            drop_close(words, dropped, |word| Cell::new(0, word))
        }
        (List::Cells(cells), List::Cells(dropped)) => drop_close(cells, dropped, |cell| cell),
        (List::Words(words), range) => words.retain(|&word| Ok(!range.contains_word(word))),
        (List::Values(values), _) => values.retain(|value| Ok(!dropped.contains(value)?)),
        // It is empty, and so may be in the form of another type.
        _ => Ok(()),
    }
}

/// The position, from 0, that an index names.
#[inline(always)]
pub fn position(list: &List, index: i64) -> Run<u64> {
    let position = index.wrapping_sub(1) as u64;
    if index > 0 && position < list.length() {
        Ok(position)
    } else {
        Err(out_of_range(list.length(), index))
    }
}

#[cold]
fn out_of_range(len: u64, index: i64) -> Fault {
    let message = format!("there is no element {index} in a list of {}", counted(len, "element"));
    let fault = Diagnostic::unplaced(run::INDEX_OUT_OF_RANGE, message);
    Box::new(match index {
        0 => fault.help("lists are indexed from 1: the first element is `[1]`"),
        ..0 => fault.help("indices do not count from the end; the last element is `last(…)`"),
        _ => fault,
    })
}

#[inline(always)]
pub fn grid_index(grid: &Grid, cell: Cell) -> Run<usize> {
    let Some(index) = grid.shape().index_of(cell) else {
        return Err(off_grid(grid, cell.row, cell.col));
    };
    Ok(index)
}

#[cold]
#[inline(never)]
fn off_grid(grid: &Grid, row: i64, col: i64) -> Fault {
    faults::off_grid(format!("the cell ({row}, {col})"), grid.shape(), "grid")
}

/// `target[index]`, for one index.
#[inline(always)]
pub fn element(target: &Value, index: &Value) -> Run<Value> {
    match target {
        Value::Grid(grid) => Ok(Value::Word(grid.values()[grid_index(grid, index.cell())?])),
        Value::Map(map) => map.get(index),
        list => Ok(list.list().nth(position(list.list(), index.word())?)),
    }
}

/// `target[indices]`.
pub fn elements(target: &Value, indices: &List) -> Run<List> {
    if let (Value::List(list), &List::Range { first, len: len @ 1.. }) = (target, indices) {
        position(list, first.wrapping_add((len - 1) as i64))?;
        return list.slice(position(list, first)?, len);
    }
    if let Value::Grid(grid) = target {
        let mut found = Buffer::filled(indices.len(), 0)?;
        for (value, &cell) in found.iter_mut().zip(indices.cells()) {
            *value = grid.values()[grid_index(grid, cell)?];
        }
        return Ok(found.into());
    }
    if let (Some(words), List::Words(indices)) = (target.stored_words(), indices) {
        let mut found = Buffer::copy_of(indices)?;
        for index in found.iter_mut() {
            *index = *words.nth(*index).ok_or_else(|| out_of_range(words.len() as u64, *index))?;
        }
        return Ok(found.into());
    }
    let mut found = ListBuilder::expecting(indices.len());
    indices.iter().try_for_each(|index| found.push(element(target, &index)?))?;
    Ok(found.finish())
}

/// `target[index]`, for one index or a list of them.
pub fn index(target: &Value, index: &Value) -> Run<Value> {
    match (target, index) {
        (Value::List(_) | Value::Grid(_), Value::List(indices)) => {
            elements(target, indices).map(Value::List)
        }
        _ => element(target, index),
    }
}

/// `of.field`, for any value that has fields, but for pieces.
pub fn field(of: &Value, field: usize) -> Run<Value> {
    Ok(match of {
        Value::Record(record) => record.field(field),
        Value::Cell(cell) => Value::Word([cell.row, cell.col][field]),
        Value::Grid(grid) => Value::Word([grid.rows(), grid.cols()][field] as i64),
        Value::List(List::Records(table)) if let Some(column) = table.column(field) => {
            Value::List(column.clone())
        }
        Value::List(List::Cells(cells)) => {
            Buffer::collect(cells.iter().map(|cell| [cell.row, cell.col][field]))?.into()
        }
        Value::List(list) => {
            let mut fields = ListBuilder::expecting(list.len());
            list.iter().try_for_each(|item| fields.push(self::field(&item, field)?))?;
            Value::List(fields.finish())
        }
        _ => mistyped("a value with fields"),
    })
}

pub fn range(first: i64, last: i64) -> Run<List> {
    List::range(first, last).ok_or_else(|| faults::long_range(first, last))
}

/// `not kind`.
pub fn all_but(kind: Value) -> Value {
    match kind {
        // Two `not`s differ from none, off the board; three are one, so a loop cannot pile them up.
        Value::AllBut(inner) if matches!(*inner, Value::AllBut(_)) => Value::clone(&inner),
        kind => Value::AllBut(Rc::new(kind)),
    }
}

pub fn compare(comparison: Comparison, a: &Value, b: &Value) -> Run<bool> {
    Ok(match comparison {
        Comparison::Equal => a.equals(b)?,
        Comparison::NotEqual => !a.equals(b)?,
        ordering => ordering.holds(a.compare(b)?, std::cmp::Ordering::Equal),
    })
}

#[inline]
pub fn is_in(item: &Value, among: &Value) -> Run<bool> {
    match among {
        Value::Grid(grid) => Ok(grid.shape().holds(item.cell())),
        // The fast engine asks a map itself for `key in keys(map)`.
        Value::Map(map) => Ok(!map.get(item)?.equals(map.default_value())?),
        list => list.list().contains(item),
    }
}
