//! What an assignment does to a value of any type, once its right side and its indices are known.

use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, counted};
use crate::engine::Run;
use crate::ir::Access;
use crate::runtime::builtins::World;
use crate::runtime::meter;
use crate::runtime::operate::{self, combine, element, grid_index, on_words, position};
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::{Buffer, Cell, Grid, List, Map, Pieces, Value, mistyped};

/// What an assignment does to the end of its place.
pub struct Change<'a> {
    pub operator: Option<Arithmetic>,
    pub value: &'a Value,
}

impl Change<'_> {
    #[inline]
    pub fn apply(&self, target: &mut Value) -> Run<()> {
        match self.operator {
            Some(operator)
                if let (Value::Word(old), Value::Word(operand)) = (&mut *target, self.value) =>
            {
                on_words(operator, *old, *operand).map(|new| *old = new)
            }
            Some(operator) => combine(operator, target, self.value),
            None => {
                *target = self.value.clone();
                Ok(())
            }
        }
    }

    /// Follows a path, which has one of `indices` for each step that is no field.
    pub fn assign(&self, target: &mut Value, path: &[Access], indices: &[Value]) -> Run<()> {
        let Some((step, path)) = path.split_first() else { return self.apply(target) };
        match (*step, target) {
            (Access::Index(_), target) => {
                update(target, &indices[0], |inner| self.assign(inner, path, &indices[1..]))
            }
            (Access::Indices { each, .. }, Value::Grid(grid)) => {
                let (cells, shape) = (indices[0].cells(), grid.shape());
                self.check_length(cells.len(), each)?;
                cells.iter().try_for_each(|&cell| grid_index(grid, cell).map(drop))?;
                let places = cells.iter().filter_map(|&cell| shape.index_of(cell));
                self.assign_words(Grid::unshare(grid)?.values_mut(), places, each)
            }
            (Access::Indices { each, .. }, Value::List(list @ List::Words(_))) => {
                let indices = indices[0].list();
                self.check_length(indices.len(), each)?;
                indices.words().try_for_each(|index| position(list, index).map(drop))?;
                let List::Words(words) = list else { unreachable!("it has just matched") };
                self.assign_words(
                    words.to_mut()?,
                    indices.words().map(|index| index as usize - 1),
                    each,
                )
            }
            (Access::Indices { each, .. }, target) => {
                let indices = indices[0].list();
                let mut new =
                    self.new_values(indices.len(), each, |at| element(target, &indices.at(at)))?;
                let mut writes = indices.iter().zip(new.iter_mut());
                writes.try_for_each(|(index, new)| update(target, &index, |old| replace(old, new)))
            }
            (Access::Field(field), Value::Record(record)) => {
                record.update(field, |inner| self.assign(inner, path, indices))
            }
            (Access::Field(field), Value::Cell(cell)) => {
                let part = if field == 0 { &mut cell.row } else { &mut cell.col };
                update_word(part, |inner| self.apply(inner))
            }
            _ => mistyped("a record or a cell"),
        }
    }

    /// `owner` is a piece or a list of them, and `path` starts with a field.
    pub fn assign_pieces(
        &self,
        pieces: &mut Pieces,
        owner: &Value,
        path: &[Access],
        indices: &[Value],
        each: bool,
    ) -> Run<()> {
        let [Access::Field(field), ref path @ ..] = *path else { mistyped("a field of a piece") };
        let Value::List(owners) = owner else {
            return pieces.update(owner.piece(), field, |inner| self.assign(inner, path, indices));
        };
        if !each && self.operator.is_none() {
            meter::spend(owners.len())?;
            return owners
                .pieces()
                .try_for_each(|it| pieces.set_field(it, field, self.value.clone()));
        }
        let old = |at| Ok(pieces.rows.field(owners.at(at).piece(), field));
        let mut new = self.new_values(owners.len(), each, old)?;
        let mut writes = owners.pieces().zip(new.iter_mut());
        writes.try_for_each(|(owner, new)| pieces.set_field(owner, field, std::mem::take(new)))
    }

    /// `board[cells]`, which the world may keep in forms of its own.
    pub fn assign_board(&self, world: &mut dyn World, cells: &[Cell], each: bool) -> Run<()> {
        self.check_length(cells.len(), each)?;
        if !each && self.operator.is_none() {
            return world.fill(cells, self.value.word());
        }
        if let (None, Value::List(List::Words(values))) = (self.operator, self.value) {
            return world.put(cells, values);
        }
        let mut values = Buffer::filled(cells.len(), 0)?;
        if self.operator.is_some() {
            world.read(cells, &mut values)?;
        }
        self.change_words(&mut values, each)?;
        world.put(cells, &values)
    }

    /// All old values are read before any is written.
    fn assign_words(
        &self,
        words: &mut [i64],
        places: impl Iterator<Item = usize> + Clone,
        each: bool,
    ) -> Run<()> {
        let mut values = Buffer::collect(places.clone().map(|place| words[place]))?;
        self.change_words(&mut values, each)?;
        places.zip(values.iter()).for_each(|(place, &value)| words[place] = value);
        Ok(())
    }

    fn change_words(&self, words: &mut [i64], each: bool) -> Run<()> {
        for (at, word) in words.iter_mut().enumerate() {
            let operand = if each { self.value.list().word_at(at) } else { self.value.word() };
            *word = match self.operator {
                Some(operator) => on_words(operator, *word, operand)?,
                None => operand,
            };
        }
        Ok(())
    }

    /// The new value of each of several places. All old values are read before any is written.
    fn new_values(
        &self,
        places: usize,
        each: bool,
        old: impl Fn(usize) -> Run<Value>,
    ) -> Run<Buffer<Value>> {
        self.check_length(places, each)?;
        let mut new = Buffer::new();
        for at in 0..places {
            let mut item = old(at)?;
            let value = if each { &self.value.list().at(at) } else { self.value };
            Change { value, ..*self }.apply(&mut item)?;
            new.push(item)?;
        }
        Ok(new)
    }

    /// Checks that a list of values has one for each place, and charges for the places.
    fn check_length(&self, places: usize, each: bool) -> Run<()> {
        meter::spend(places)?;
        if !each || self.value.list().len() == places {
            return Ok(());
        }
        let values = counted(self.value.list().length(), "value");
        let message = format!("this assigns {values} to {}", counted(places, "place"));
        Err(Diagnostic::unplaced(run::LENGTH_MISMATCH, message)
            .help("give one value for all the places, or one for each")
            .into())
    }
}

/// What is at the end of a path, which is as for [`Change::assign`].
pub fn read(target: &Value, path: &[Access], indices: &[Value]) -> Run<Value> {
    match path {
        [] => Ok(target.clone()),
        [Access::Index(_), path @ ..] => read(&element(target, &indices[0])?, path, &indices[1..]),
        [Access::Indices { .. }, ..] => {
            operate::elements(target, indices[0].list()).map(Value::List)
        }
        [Access::Field(field), path @ ..] => read(&operate::field(target, *field)?, path, indices),
    }
}

fn replace(old: &mut Value, new: &mut Value) -> Run<()> {
    std::mem::swap(old, new);
    Ok(())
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
        Value::List(list) => List::update(list, position(list, index.word())? as usize, change),
        Value::Grid(grid) => {
            let index = grid_index(grid, index.cell())?;
            update_word(&mut Grid::unshare(grid)?.values_mut()[index], change)
        }
        Value::Map(map) => Map::update(map, index, change),
        _ => mistyped("a list, a grid or a map"),
    }
}
