//! Writes a word or a cell inside a name, as in `knots[i] += way` or `teams[i].scores[j] = 0`, if
//! nothing on the way is shared. Any other case is left to the general assignment.

use std::rc::Rc;

use super::code::Store;
use super::registers::Registers;
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::{Cell, List, Record, Value};

impl Registers {
    #[inline(never)]
    pub(super) fn store(&mut self, store: &Store) -> Option<()> {
        let [outer, [index, col], value] =
            [store.outer, store.last, store.value].map(|[a, b]| [self[a], self[b]]);
        let mut target = &mut self[store.name];
        for index in outer.into_iter().take(store.depth) {
            target = match target {
                Value::List(List::Values(items)) => items.nth_mut(index)?,
                Value::Record(Record::Mixed(fields)) => {
                    Rc::get_mut(fields)?.get_mut(index as usize)?
                }
                _ => return None,
            };
        }
        let new = |old, value| Arithmetic::usual_change(store.operator, old, value);
        let word = |word: &mut i64| new(*word, value[0]).map(|new| *word = new);
        let pair = |row: &mut i64, col: &mut i64| {
            (*row, *col) = (new(*row, value[0])?, new(*col, value[1])?);
            Some(())
        };
        match target {
            Value::List(List::Words(words)) => word(words.nth_mut(index)?),
            Value::List(List::Cells(cells)) => {
                cells.nth_mut(index).and_then(|it| pair(&mut it.row, &mut it.col))
            }
            Value::Grid(grid) => word(Rc::get_mut(grid)?.get_mut(Cell::new(index, col))?),
            Value::Record(Record::Flat(flat)) => {
                match Rc::get_mut(flat)?.field_mut(index as usize)? {
                    [row, col] => pair(row, col),
                    one => word(one.first_mut()?),
                }
            }
            Value::Record(Record::Mixed(fields)) => {
                match Rc::get_mut(fields)?.get_mut(index as usize)? {
                    Value::Word(one) => word(one),
                    Value::Cell(Cell { row, col }) => pair(row, col),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
