//! Expressions. Their parts are worked out from left to right.

use std::rc::Rc;

use super::Evaluator;
use crate::engine::Run;
use crate::ir::{BOARD, ExprId, ExprKind};
use crate::runtime::builtins::{CellTest, World};
use crate::runtime::limits::with_stack;
use crate::runtime::observe::Fact;
use crate::runtime::operate;
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::{Buffer, Cell, List, Record, Type, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn value(&mut self, id: ExprId) -> Run<Value> {
        let value = match self.program[id].kind {
            ExprKind::Slot(slot) => self.names[slot.0].clone(),
            ExprKind::Word(word) => Value::Word(word),
            _ => with_stack(|| self.work_out(id)).map_err(|fault| self.raised_by(id, fault))?,
        };
        self.note(Fact::Value(id, &value));
        Ok(value)
    }

    pub(super) fn word(&mut self, id: ExprId) -> Run<i64> {
        Ok(self.value(id)?.word())
    }

    pub(super) fn holds(&mut self, condition: ExprId) -> Run<bool> {
        Ok(self.word(condition)? != 0)
    }

    pub(super) fn values(&mut self, ids: impl IntoIterator<Item = ExprId>) -> Run<Vec<Value>> {
        ids.into_iter().map(|id| self.value(id)).collect()
    }

    fn work_out(&mut self, id: ExprId) -> Run<Value> {
        let program = self.program;
        Ok(match &program[id].kind {
            ExprKind::Word(word) => Value::Word(*word),
            ExprKind::Text(text) => Value::List(List::of_text(text)?),
            ExprKind::Offset(offset) => Value::Cell(*offset),
            ExprKind::Offsets(offsets) => Buffer::copy_of(offsets)?.into(),
            ExprKind::Slot(slot) => self.names[slot.0].clone(),
            ExprKind::Cell(row, col) => Value::Cell(Cell::new(self.word(*row)?, self.word(*col)?)),
            ExprKind::List(items) => {
                Value::List(List::collect(self.values(items.iter().copied())?)?)
            }
            ExprKind::Range(first, last) => {
                Value::List(operate::range(self.word(*first)?, self.word(*last)?)?)
            }
            ExprKind::Record { base, fields } => self.record(id, *base, fields)?,
            ExprKind::Comprehension(list) if self.shows_cells() => self.show_kept(id, list)?,
            ExprKind::Comprehension(list) => Value::List(self.elements(list, None)?),

            ExprKind::Pieces(layer) => Value::List(self.pieces.list(*layer)?),
            ExprKind::PiecesAt(layer, cell) => {
                let cell = self.value(*cell)?.cell();
                Value::List(self.pieces.list_on(*layer, cell)?)
            }
            ExprKind::Layer(layer) => Value::Layer(*layer),
            ExprKind::Path(name) => Value::List(self.path(*name)?),

            ExprKind::Negate(a) => match self.value(*a)? {
                Value::Cell(cell) => Value::Cell(operate::scaled(cell, -1)?),
                number => Value::Word(operate::on_words(Arithmetic::Subtract, 0, number.word())?),
            },
            ExprKind::Arithmetic(operator, a, b) => {
                let mut result = self.value(*a)?;
                operate::combine(*operator, &mut result, &self.value(*b)?)?;
                result
            }
            ExprKind::Compare(comparison, a, b) => {
                operate::compare(*comparison, &self.value(*a)?, &self.value(*b)?)?.into()
            }
            ExprKind::Not(a) => (!self.holds(*a)?).into(),
            ExprKind::And(a, b) => (self.holds(*a)? && self.holds(*b)?).into(),
            ExprKind::Or(a, b) => (self.holds(*a)? || self.holds(*b)?).into(),
            ExprKind::If(condition, then, otherwise) => {
                let branch = if self.holds(*condition)? { then } else { otherwise };
                self.value(*branch)?
            }
            ExprKind::AllBut(kind) => operate::all_but(self.value(*kind)?),
            // Written in place, even the range of all integers can be asked.
            ExprKind::In(item, among)
                if let ExprKind::Range(first, last) = program[*among].kind =>
            {
                let item = self.word(*item)?;
                (self.word(first)?..=self.word(last)?).contains(&item).into()
            }
            ExprKind::In(piece, layer) if program.is_layer(*layer) => {
                let piece = self.value(*piece)?.piece();
                (!self.pieces.rows.is_removed(piece)).into()
            }
            ExprKind::In(item, among) => {
                operate::is_in(&self.value(*item)?, &self.value(*among)?)?.into()
            }
            ExprKind::Is(cell, kind) => self.is(*cell, *kind)?.into(),
            ExprKind::Index(target, cells) if program.is_board(*target) => {
                let cells = self.value(*cells)?;
                let mut held = Buffer::filled(cells.cells().len(), 0)?;
                World::read(self, cells.cells(), &mut held)?;
                if let Value::Cell(_) = cells { Value::Word(held[0]) } else { held.into() }
            }
            ExprKind::Index(target, index) => {
                operate::index(&self.value(*target)?, &self.value(*index)?)?
            }
            ExprKind::Field(of, field) => {
                let owner = self.value(*of)?;
                self.field(&owner, &program[*of].ty, *field)?
            }

            ExprKind::After { value, action } => self.look_ahead(*value, *action)?,
            ExprKind::Call(function, arguments) => {
                let arguments = self.values(arguments.iter().copied())?;
                let sweep =
                    &mut self.start_sweep(&program[id], &|it| it.holders_in_call(program, id));
                self.sweep(sweep, None);
                let result = self.call(*function, arguments, Some(program[id].span))?;
                self.sweep(sweep, Some((&result, &program[id].ty)));
                self.show_result(id, result)?
            }
            ExprKind::Builtin { builtin, arguments, via } => {
                self.builtin(id, *builtin, arguments, *via)?
            }
        })
    }

    fn field(&self, owner: &Value, ty: &Type, field: usize) -> Run<Value> {
        if ty.layer().is_some() {
            self.pieces.field(owner, field)
        } else {
            operate::field(owner, field)
        }
    }

    fn record(&mut self, id: ExprId, base: Option<ExprId>, own: &[(usize, ExprId)]) -> Run<Value> {
        let ty = self.program[id].ty.record().expect("it makes a record");
        let mut fields = vec![Value::default(); ty.fields.len()];
        if let Some(base) = base {
            let copied = self.value(base)?;
            let names = self.program[base].ty.record().expect("`..` takes a record or a piece");
            for (from, (name, _)) in names.fields.iter().enumerate() {
                fields[ty.position(name).expect("no field is lost")] =
                    self.field(&copied, &self.program[base].ty, from)?;
            }
        }
        for &(position, value) in own {
            fields[position] = self.value(value)?;
        }
        Ok(Value::Record(Record::of(fields)))
    }

    fn is(&mut self, cell: ExprId, kind: ExprId) -> Run<bool> {
        let cell = self.value(cell)?.cell();
        let held = self.grid().get(cell);
        match CellTest::of(&self.value(kind)?) {
            // A cell off the board holds nothing, but a piece may stand there.
            CellTest::Holds(kind) => Ok(held.is_some_and(|held| kind.covers(held))),
            layer => layer.passes(self, cell, 0),
        }
    }

    /// `value after action`: saves what the action may change, and puts it back afterwards.
    fn look_ahead(&mut self, value: ExprId, action: ExprId) -> Run<Value> {
        let program = self.program;
        let effects = self.effects_of(&program[action], &|table| table.of_expr(program, action));
        let assigned: Vec<_> = effects.assigned().collect();
        let before = self.values_of(&assigned);
        let board = Rc::clone(self.grid());
        let checkpoint = self.pieces.checkpoint();
        let play = |this: &mut Self| {
            let result = this.value(action).and_then(|_| this.value(value))?;
            this.set_all(&assigned, &before);
            this.names[BOARD.0] = Value::Grid(board);
            this.pieces
                .undo(checkpoint, Some((result.clone(), &program[value].ty)))
                .map(|()| result)
        };
        self.show_look_ahead(program[action].span, play)
    }
}
