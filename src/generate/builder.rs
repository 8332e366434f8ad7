//! Fills the fields of `input`: from a draft as far as that is valid, and by chance beyond it.

use std::io::sink;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::choices::{Choices, Mix};
use super::survey::Role;
use super::{
    Atom, Axis, Block, Dice, Dimension, Draft, Extents, Fill, Generator, Part, Records, Size,
};
use crate::diagnostic::codes::input;
use crate::diagnostic::{Diagnostic, Fault};
use crate::engine::{Hooks, Prepared};
use crate::ir::{self, Ending, ExprId, Field, FieldKind, SlotId};
use crate::messages::message;
use crate::runtime::input::allowed::Allowed;
use crate::runtime::input::{Scope, Supply};
use crate::runtime::limits::GRID_CELLS;
use crate::runtime::meter::{self, out_of_memory_at};
use crate::runtime::value::{Buffer, Column, Grid, List, ListBuilder, Shape, Table, Value};

/// The most values in an input, unless its sizes were set.
const MOST_VALUES: usize = 1 << 22;
/// The memory for each value of an input while it is made: the copies that are alive at once, which
/// are more where a search must meet requirements.
const VALUE_BYTES: usize = 80;
const SEARCHED_VALUE_BYTES: usize = 200;

/// Where a draft that has too many or too few rows or columns loses or gains them, from 0.
/// Lists have only rows.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    pub row: usize,
    pub col: usize,
}

impl Cut {
    pub const END: Self = Self { row: usize::MAX, col: usize::MAX };

    pub(super) fn within(size: i64, dice: &mut Dice) -> Self {
        let mut place = || dice.below(usize::try_from(size).unwrap_or(0));
        Self { row: place(), col: place() }
    }
}

/// Which of `had` items stands at `index` once there are `wanted` of them; `None` for a new one.
fn before_cut(index: usize, cut: usize, had: usize, wanted: usize) -> Option<usize> {
    let old = if index < cut {
        index
    } else {
        (index + had).checked_sub(wanted).filter(|&old| old >= cut)?
    };
    (old < had).then_some(old)
}

/// What to build.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub size: Size,
    pub fill: Option<Fill>,
    pub model: Option<&'a Draft>,
    pub cut: Cut,
    /// Whether a long run is waited for.
    pub is_patient: bool,
}

impl<'a> Recipe<'a> {
    pub fn new(size: Size, fill: Option<Fill>) -> Self {
        Self { size, fill, model: None, cut: Cut::END, is_patient: true }
    }

    /// This draft again, as far as it is valid.
    pub fn like(self, draft: &'a Draft) -> Self {
        Self { model: Some(draft), ..self }
    }
}

/// What the builder made in one run.
#[derive(Default)]
pub struct Built {
    /// `None` if the fields could not be filled.
    pub draft: Option<Draft>,
    /// What each top-level field was set to.
    pub values: Vec<Value>,
    /// Some values that the cells of the board may have.
    pub palette: Vec<Atom>,
    /// The bounds that each dimension had.
    pub bounds: Extents,
    /// How many values there are.
    used: usize,
    mixes: FxHashMap<SlotId, Mix>,
    /// The values that each `unique` field has had.
    taken: FxHashMap<SlotId, FxHashSet<Atom>>,
}

impl Generator<'_> {
    /// Runs a part of the file on an input that is built as it is read.
    pub(super) fn build(
        &self,
        part: &Prepared,
        recipe: Recipe,
        hooks: Hooks,
        dice: &mut Dice,
    ) -> (Built, Result<(), Fault>) {
        let mut built = Built::default();
        let mut fill = |scope: &mut dyn Scope| {
            let mut builder = Builder { generator: self, recipe, dice, scope, built: &mut built };
            let (draft, values) = builder.fields(self.program.fields(), recipe.model)?;
            (built.draft, built.values) = (Some(draft), values);
            Ok(())
        };
        let result = self.run(part, &mut fill, &mut sink(), hooks);
        (built, result)
    }

    /// The bounds of each dimension that no pin fixes, when all that they depend on is at its limit.
    /// If a field cannot be filled, those before it still have theirs.
    pub fn bounds(&self) -> Extents {
        let (recipe, dice) = (Recipe::new(Size::Largest, None), &mut Dice::new(0));
        let mut bounds = self.build(&self.reader, recipe, Hooks::default(), dice).0.bounds;
        bounds.0.retain(|dimension, _| self.pins.iter().all(|pin| pin.slot != dimension.0));
        bounds
    }
}

/// Gives the fields the values that they had in an earlier run.
pub fn given(fields: &[Field], values: &[Value]) -> impl Supply {
    move |scope: &mut dyn Scope| {
        fields.iter().zip(values).for_each(|(field, value)| scope.set(field.slot, value.clone()));
        Ok(())
    }
}

struct Builder<'a> {
    generator: &'a Generator<'a>,
    recipe: Recipe<'a>,
    dice: &'a mut Dice,
    scope: &'a mut dyn Scope,
    built: &'a mut Built,
}

impl Builder<'_> {
    fn fields(
        &mut self,
        fields: &[Field],
        model: Option<&Draft>,
    ) -> Result<(Draft, Vec<Value>), Fault> {
        let (mut parts, mut values) = (Vec::with_capacity(fields.len()), Vec::new());
        for (index, field) in fields.iter().enumerate() {
            let made = self.field(field, model.and_then(|model| model.0.get(index)));
            let (part, value) = made.map_err(|fault| fault.or_at(field.span))?;
            self.scope.set(field.slot, value.clone());
            parts.push(part);
            values.push(value);
        }
        Ok((Draft(parts), values))
    }

    fn field(&mut self, field: &Field, model: Option<&Part>) -> Result<(Part, Value), Fault> {
        let (old, records) = match model {
            Some(Part::Block(block)) => (Some(block), None),
            Some(Part::Records(records)) => (None, Some(&records.items[..])),
            None => (None, None),
        };
        let had = old.map(|old| (old.rows, old.cols)).or(records.map(|old| (old.len(), 1)));
        let shape = self.shape(field, had)?;
        let Some(domain) = field.domain() else {
            return self.records(field, shape, records.unwrap_or_default());
        };
        if !field.is_single() {
            self.built.taken.remove(&field.slot);
        }
        let allowed = Allowed::of(domain, &mut |expr| self.scope.evaluate(expr))?;
        let choices = Choices { allowed, field, domain };
        if let Some((first, len @ 1..)) = choices.allowed.interval()
            && choices.domain.is_number()
        {
            let last = first.wrapping_add((len - 1) as i64);
            self.built.bounds.widen(Dimension(field.slot, Axis::Value), (first, last));
        }
        if Some(field.slot) == self.generator.survey.board {
            self.built.palette = choices.palette();
        }
        let block = self.block(&choices, shape, old)?;
        let decode = |atom: &Atom| choices.allowed.decode(atom.value());
        let value = match field.kind {
            FieldKind::Single(_) => decode(&block.atoms[0]),
            FieldKind::Grid(..) => {
                Grid::checked_size(block.rows, block.cols)?;
                let words = Buffer::collect(block.atoms.iter().map(|atom| decode(atom).word()))?;
                Grid::new(block.rows, block.cols, words).into()
            }
            _ => Value::List(List::collect(block.atoms.iter().map(decode))?),
        };
        Ok((Part::Block(block), value))
    }

    fn records(
        &mut self,
        field: &Field,
        shape: Shape,
        model: &[Draft],
    ) -> Result<(Part, Value), Fault> {
        let (fields, count) = (field.inner(), shape.rows.saturating_mul(shape.cols));
        // A field of a record takes about as much memory as four cells do.
        self.reserve(count.saturating_mul(3 * fields.len()))?;
        for field in fields {
            self.built.taken.remove(&field.slot);
        }
        let mut columns: Vec<_> = fields.iter().map(|_| ListBuilder::default()).collect();
        let mut items = Vec::new();
        for index in 0..count {
            let old = before_cut(index, self.recipe.cut.row, model.len(), count);
            let (record, values) = self.fields(fields, old.map(|at| &model[at]))?;
            columns.iter_mut().zip(values).try_for_each(|(column, value)| column.push(value))?;
            items.push(record);
        }
        let columns = columns.into_iter().map(|column| Column::Plain(column.finish()));
        let positions = self.generator.program.positions_of(fields);
        let table = Table::placed(count, positions.into_iter().zip(columns));
        let records = Records { slot: field.slot, items, per_line: shape.cols };
        Ok((Part::Records(records), Value::List(List::Records(Rc::new(table)))))
    }

    /// A list has one column, unless it is one such as `[4, 4]`. `had` is the shape in the model.
    fn shape(&mut self, field: &Field, had: Option<(usize, usize)>) -> Result<Shape, Fault> {
        let (ir::Size { rows, cols, ending }, is_grid) = (&field.size, field.is_grid());
        let Some(ending) = ending else {
            let shape = Shape { rows: self.count(*rows)?, cols: self.count(*cols)? };
            return Ok(if shape.cols > 0 || is_grid { shape } else { Shape { rows: 0, cols: 1 } });
        };
        let needs_one =
            is_grid || rows.is_none() || field.mark().is_some() || *ending == Ending::Line;
        let role = if let FieldKind::List(_) = field.kind { Role::Length } else { Role::Side };
        let mut side = |bounds, axis, had| {
            self.open_size(bounds, (Dimension(field.slot, axis), role), needs_one.into(), had)
        };
        let rows = side(*rows, Axis::Rows, had.map(|had| had.0))?;
        let cols = if is_grid { side(*cols, Axis::Cols, had.map(|had| had.1))? } else { 1 };
        Ok(Shape { rows, cols })
    }

    /// A size that is up to the input: the nearest to what it `had`, or else a new one.
    fn open_size(
        &mut self,
        bounds: Option<ExprId>,
        it: (Dimension, Role),
        least: i64,
        had: Option<usize>,
    ) -> Result<usize, Fault> {
        /// A size with no bounds is drawn as if it had this one.
        const USUAL: i64 = 100;
        let Recipe { size, fill, .. } = self.recipe;
        let mut choose = |size: Size, low: i64, high: i64| match had {
            Some(had) => (had as i64).max(low),
            None => size.draw(fill, it, (low, high), self.dice),
        };
        let Some(bounds) = bounds else { return Ok(choose(size.modest(), least, USUAL) as usize) };
        let size = match self.scope.evaluate(bounds)? {
            Value::List(sizes @ List::Range { first, len: 1.. }) => {
                let (low, last) = (first.max(least), sizes.word_at(sizes.len() - 1));
                self.built.bounds.widen(it.0, (low, last));
                (low <= last).then(|| choose(size, low, last).min(last))
            }
            Value::List(sizes) => {
                let possible = || sizes.words().filter(|&size| size >= least);
                let wanted = possible().max().map(|most| choose(size, least, most));
                wanted.and_then(|wanted| possible().min_by_key(|size| size.abs_diff(wanted)))
            }
            size => Some(size.word()).filter(|&size| size >= least),
        };
        let size = size.and_then(|size| usize::try_from(size).ok());
        size.ok_or_else(|| impossible(message!("gen-no-size")))
    }

    fn count(&mut self, size: Option<ExprId>) -> Result<usize, Fault> {
        let Some(size) = size else { return Ok(1) };
        let count = self.scope.evaluate(size)?.word();
        usize::try_from(count).map_err(|_| impossible(message!("gen-negative-size", count = count)))
    }

    fn reserve(&mut self, values: usize) -> Result<(), Fault> {
        self.built.used = self.built.used.saturating_add(values);
        let Generator { survey, settings, pins, .. } = self.generator;
        let is_set = pins.iter().any(|pin| self.generator.is_size(pin.slot));
        let bytes = if survey.requirements.is_empty() { VALUE_BYTES } else { SEARCHED_VALUE_BYTES };
        if self.built.used > MOST_VALUES + if is_set { GRID_CELLS } else { 0 } {
            Err(impossible(message!("gen-too-large")))
        } else if self.built.used.saturating_mul(bytes) >> 20 >= settings.memory_limit_mib {
            Err(out_of_memory_at(settings.memory_limit_mib).into())
        } else {
            meter::spend(values)
        }
    }

    fn block(
        &mut self,
        choices: &Choices,
        shape: Shape,
        old: Option<&Block>,
    ) -> Result<Block, Fault> {
        let (field, Shape { rows, cols }) = (choices.field, shape);
        self.reserve(rows.saturating_mul(cols))?;
        let mut block = Block::new(field, &choices.allowed, shape);
        if let Some(pin) = self.generator.pins.iter().find(|pin| pin.slot == field.slot) {
            block.atoms.push(pin.atom(choices, &block)?);
            return Ok(block);
        }
        for index in 0..rows * cols {
            let kept = old.and_then(|old| {
                let row = before_cut(index / cols, self.recipe.cut.row, old.rows, rows)?;
                let col = before_cut(index % cols, self.recipe.cut.col, old.cols, cols)?;
                Some(old.atoms[row * old.cols + col])
            });
            let atom = self.atom(&block, choices, kept).ok_or_else(|| {
                let name = &self.generator.program[field.slot].name;
                impossible(message!("gen-few-values", name = name))
            })?;
            block.atoms.push(atom);
        }
        Ok(block)
    }

    /// The next value of a block: the one that was `kept`, or the nearest to it, or a new one.
    fn atom(&mut self, block: &Block, choices: &Choices, kept: Option<Atom>) -> Option<Atom> {
        if choices.len() == 0 {
            return None;
        }
        let mut atom = kept.unwrap_or_else(|| self.draw(block, choices));
        let taken = choices.domain.unique.then(|| self.built.taken.entry(block.slot).or_default());
        let is_free = |atom| taken.as_ref().is_none_or(|taken| !taken.contains(&atom));
        if !(choices.allows(atom) && is_free(atom)) {
            let start = match kept {
                Some(kept) => choices.position_near(kept),
                None => self.dice.position(0, choices.len() - 1),
            };
            atom = choices.first_from(start, is_free)?;
        }
        taken.map(|taken| taken.insert(atom));
        Some(atom)
    }

    fn draw(&mut self, block: &Block, choices: &Choices) -> Atom {
        let (role, Recipe { size, fill, .. }) =
            (self.generator.survey.roles[block.slot.0], self.recipe);
        if role != Role::Data && choices.domain.is_number() {
            let (it, last) =
                ((Dimension(block.slot, Axis::Value), role), (choices.len() - 1) as i64);
            return choices.at(match choices.allowed.interval() {
                Some((first, _)) => {
                    let drawn = size.draw(fill, it, (first, first.wrapping_add(last)), self.dice);
                    choices.position_near(Atom::Integer(drawn))
                }
                None => size.draw(None, it, (0, last), self.dice) as u64,
            });
        }
        let is_amount = choices.domain.is_number() && !choices.domain.unique;
        let notable = &self.generator.survey.notable;
        let mix = self.built.mixes.entry(block.slot).or_insert_with(|| match fill {
            Some(fill)
                if self.generator.is_grid(block.slot) || fill == Fill::Highest && is_amount =>
            {
                Mix::filled(choices, fill, block.rows * block.cols, notable, self.dice)
            }
            _ => Mix::new(choices, notable, self.dice),
        });
        let back = |by| block.atoms.len().checked_sub(by).map(|at| block.atoms[at]);
        match (back(1), back(block.cols)) {
            (Some(left), above) => mix.draw(choices, &[left, above.unwrap_or(left)], self.dice),
            (None, _) => mix.draw(choices, &[], self.dice),
        }
    }
}

fn impossible(message: String) -> Fault {
    Diagnostic::unplaced(input::IMPOSSIBLE_SIZE, message).into()
}
