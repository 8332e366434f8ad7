//! Expressions, each in the form that its type has.

use std::rc::Rc;

use super::Compiler;
use crate::builtins::faults;
use crate::engine::code::{AnyCode, Code, Form, Run};
use crate::engine::machine::Machine;
use crate::engine::operate;
use crate::engine::slots::Names;
use crate::ir::{BOARD, ExprId, ExprKind};
use crate::limits::with_stack;
use crate::operator::{Arithmetic, Comparison};
use crate::value::{Buffer, Cell, Kind, List, ListBuilder, Type, Value};

/// An expression that stands for a kind.
pub enum KindCode {
    Word(Code<i64>),
    Object(Code<Value>),
}

impl KindCode {
    #[inline(always)]
    pub fn get(&self, m: &mut Machine) -> Run<Kind> {
        match self {
            Self::Word(word) => word.get(m).map(Kind::word),
            Self::Object(object) => object.peek(m, Kind::of),
        }
    }
}

impl Compiler<'_> {
    pub fn word(&self, id: ExprId) -> Code<i64> {
        with_stack(|| self.word_form(id))
    }

    pub fn cell(&self, id: ExprId) -> Code<Cell> {
        with_stack(|| self.cell_form(id))
    }

    pub fn object(&self, id: ExprId) -> Code<Value> {
        with_stack(|| self.object_form(id))
    }

    pub fn any(&self, id: ExprId) -> AnyCode {
        match &self.program[id].ty {
            ty if ty.is_word() => AnyCode::Word(self.word(id)),
            Type::Cell => AnyCode::Cell(self.cell(id)),
            _ => AnyCode::Object(self.object(id)),
        }
    }

    /// An expression in the form `T`, which is that of its type or else [`Value`].
    pub fn typed<T: Form>(&self, id: ExprId) -> Code<T> {
        match self.any(id) {
            AnyCode::Word(code) => code.convert(),
            AnyCode::Cell(code) => code.convert(),
            AnyCode::Object(code) => code.convert(),
        }
    }

    pub fn kind(&self, id: ExprId) -> KindCode {
        if self.program[id].ty.is_word() {
            KindCode::Word(self.word(id))
        } else {
            KindCode::Object(self.object(id))
        }
    }

    pub fn is_board(&self, id: ExprId) -> bool {
        matches!(self.program[id].kind, ExprKind::Slot(BOARD))
    }

    fn word_form(&self, id: ExprId) -> Code<i64> {
        match self.program[id].kind {
            ExprKind::Word(word) => Code::Constant(word),
            ExprKind::Negate(a) => {
                self.arithmetic(id, Arithmetic::Subtract, Code::Constant(0), self.word(a))
            }
            ExprKind::Arithmetic(operator, a, b) => {
                self.arithmetic(id, operator, self.word(a), self.word(b))
            }
            ExprKind::Compare(comparison, a, b) => self.comparison(comparison, a, b),
            ExprKind::Not(a) => match self.program[a].kind {
                ExprKind::Is(cell, kind) => self.is(cell, kind, true),
                _ => {
                    let a = self.word(a);
                    Code::new(move |m| Ok(a.get(m)? ^ 1))
                }
            },
            ExprKind::And(a, b) => {
                let (a, b) = (self.word(a), self.word(b));
                Code::new(move |m| if a.get(m)? != 0 { b.get(m) } else { Ok(0) })
            }
            ExprKind::Or(a, b) => {
                let (a, b) = (self.word(a), self.word(b));
                Code::new(move |m| if a.get(m)? != 0 { Ok(1) } else { b.get(m) })
            }
            ExprKind::Is(cell, kind) => self.is(cell, kind, false),
            ExprKind::In(item, among) => self.membership(item, among),
            ExprKind::Index(grid, cell) if self.is_board(grid) => {
                let cell = self.cell(cell);
                Code::new(move |m| {
                    let cell = cell.get(m)?;
                    m.board.read(cell).map_err(|fault| m.raised_by(id, fault))
                })
            }
            ExprKind::Field(of, field) if !matches!(self.program[of].ty, Type::Record(_)) => {
                self.coordinate(of, field == 0)
            }
            _ => self.any_form(id),
        }
    }

    fn arithmetic(
        &self,
        id: ExprId,
        operator: Arithmetic,
        a: Code<i64>,
        b: Code<i64>,
    ) -> Code<i64> {
        if let (Code::Constant(a), Code::Constant(b)) = (&a, &b)
            && let Some(folded) = operator.apply(*a, *b)
        {
            return Code::Constant(folded);
        }
        for_each_operator!(operator, |OPERATOR| {
            Code::new(move |m| {
                let (a, b) = (a.get(m)?, b.get(m)?);
                operate::on_words(OPERATOR, a, b).map_err(|fault| m.raised_by(id, fault))
            })
        })
    }

    fn comparison(&self, comparison: Comparison, a: ExprId, b: ExprId) -> Code<i64> {
        match (self.any(a), self.any(b)) {
            (AnyCode::Word(a), AnyCode::Word(b)) => for_each_of!(
                comparison,
                Comparison [Equal NotEqual Less LessOrEqual Greater GreaterOrEqual],
                |COMPARISON| Code::new(move |m| Ok(COMPARISON.holds(a.get(m)?, b.get(m)?).into()))
            ),
            (AnyCode::Cell(a), AnyCode::Cell(b)) => {
                Code::new(move |m| Ok(comparison.holds(a.get(m)?, b.get(m)?).into()))
            }
            (a, b) => Code::new(move |m| {
                let (a, b) = (a.get(m)?, b.get(m)?);
                m.spend_on(&a)?;
                Ok(((a == b) == (comparison == Comparison::Equal)).into())
            }),
        }
    }

    fn is(&self, cell: ExprId, kind: ExprId, negated: bool) -> Code<i64> {
        let cell = self.cell(cell);
        match self.kind(kind) {
            KindCode::Word(kind) => Code::new(move |m| {
                let (cell, kind) = (cell.get(m)?, kind.get(m)?);
                Ok(((m.board.get(cell) == Some(kind)) != negated).into())
            }),
            KindCode::Object(kind) => Code::new(move |m| {
                let cell = cell.get(m)?;
                let held = m.board.get(cell);
                kind.peek(m, |kind| (held.is_some_and(|held| kind.covers(held)) != negated).into())
            }),
        }
    }

    fn membership(&self, item: ExprId, among: ExprId) -> Code<i64> {
        if self.is_board(among) {
            let cell = self.cell(item);
            return Code::new(move |m| Ok(m.board.shape().holds(cell.get(m)?).into()));
        }
        if let ExprKind::Range(first, last) = self.program[among].kind {
            let (item, first, last) = (self.word(item), self.word(first), self.word(last));
            return Code::new(move |m| {
                let item = item.get(m)?;
                Ok((first.get(m)?..=last.get(m)?).contains(&item).into())
            });
        }
        let (item, among) = (self.any(item), self.object(among));
        Code::new(move |m| {
            let item = item.get(m)?;
            m.clock.spend(4)?;
            among.peek(m, |among| match among {
                Value::Grid(grid) => grid.shape().holds(item.cell()).into(),
                list => list.list().contains(&item).into(),
            })
        })
    }

    /// `.row` or `.col` of a cell; `.rows` or `.cols` of a grid.
    fn coordinate(&self, of: ExprId, rows: bool) -> Code<i64> {
        let side =
            move |shape: crate::value::Shape| if rows { shape.rows } else { shape.cols } as i64;
        if self.is_board(of) {
            return Code::new(move |m| Ok(side(m.board.shape())));
        }
        match self.any(of) {
            AnyCode::Cell(cell) if rows => Code::new(move |m| Ok(cell.get(m)?.row)),
            AnyCode::Cell(cell) => Code::new(move |m| Ok(cell.get(m)?.col)),
            grid => Code::new(move |m| Ok(side(grid.get(m)?.grid().shape()))),
        }
    }

    fn cell_form(&self, id: ExprId) -> Code<Cell> {
        let scaled = |cell: Code<Cell>, factor: Code<i64>| {
            Code::new(move |m| {
                let (cell, factor) = (cell.get(m)?, factor.get(m)?);
                operate::scaled(cell, factor).map_err(|fault| m.raised_by(id, fault))
            })
        };
        match self.program[id].kind {
            ExprKind::Offset(offset) => Code::Constant(offset),
            ExprKind::Cell(row, col) => match (self.word(row), self.word(col)) {
                (Code::Constant(row), Code::Constant(col)) => Code::Constant(Cell::new(row, col)),
                (row, col) => Code::new(move |m| Ok(Cell::new(row.get(m)?, col.get(m)?))),
            },
            ExprKind::Negate(a) => scaled(self.cell(a), Code::Constant(-1)),
            ExprKind::Arithmetic(Arithmetic::Multiply, a, b) => {
                let (cell, factor) = if self.program[a].ty == Type::Cell { (a, b) } else { (b, a) };
                scaled(self.cell(cell), self.word(factor))
            }
            ExprKind::Arithmetic(operator, a, b) => {
                let (a, b) = (self.cell(a), self.cell(b));
                Code::new(move |m| {
                    let (a, b) = (a.get(m)?, b.get(m)?);
                    operate::on_cells(operator, a, b).map_err(|fault| m.raised_by(id, fault))
                })
            }
            _ => self.any_form(id),
        }
    }

    fn object_form(&self, id: ExprId) -> Code<Value> {
        let constant = |list: Run<List>| match list {
            Ok(list) => Code::Constant(Value::List(list)),
            Err(fault) => Code::new(move |_| Err(fault.clone())),
        };
        match &self.program[id].kind {
            ExprKind::Slot(BOARD) => Code::new(|m| m.snapshot().map(Value::Grid)),
            ExprKind::Text(text) => constant(List::of_text(text)),
            ExprKind::Offsets(offsets) => constant(Buffer::copy_of(offsets).map(List::from)),
            ExprKind::List(items) => {
                let items: Vec<_> = items.iter().map(|&item| self.any(item)).collect();
                if let Some(values) =
                    items.iter().map(AnyCode::constant).collect::<Option<Vec<_>>>()
                {
                    return constant(List::collect(values));
                }
                Code::new(move |m| {
                    let mut list = ListBuilder::expecting(items.len());
                    items.iter().try_for_each(|item| list.push(item.get(m)?))?;
                    Ok(Value::List(list.finish()))
                })
            }
            &ExprKind::Range(first, last) => {
                let (first, last) = (self.word(first), self.word(last));
                Code::new(move |m| {
                    let (first, last) = (first.get(m)?, last.get(m)?);
                    List::range(first, last).map(Value::List).ok_or_else(|| {
                        m.raised_by(
                            id,
                            faults::overflow(format_args!("the length of {first}..{last}")),
                        )
                    })
                })
            }
            ExprKind::Comprehension(list) => self.comprehension(list),
            &ExprKind::AllBut(kind) => {
                let kind = self.any(kind);
                Code::new(move |m| {
                    Ok(match kind.get(m)? {
                        Value::AllBut(inner) if matches!(*inner, Value::AllBut(_)) => {
                            Value::clone(&inner)
                        }
                        kind => Value::AllBut(Rc::new(kind)),
                    })
                })
            }
            &ExprKind::Arithmetic(operator, a, b) => {
                let (a, b) = (self.object(a), self.any(b));
                Code::new(move |m| {
                    let (mut a, b) = (a.get(m)?, b.get(m)?);
                    let combined = operate::combine(operator, &mut a, &b, &mut m.clock);
                    combined.map(|()| a).map_err(|fault| m.raised_by(id, fault))
                })
            }
            &ExprKind::Index(target, indices)
                if matches!(self.program[indices].ty, Type::List(_)) =>
            {
                self.elements(id, target, indices)
            }
            _ => self.any_form(id),
        }
    }

    fn elements(&self, id: ExprId, target: ExprId, indices: ExprId) -> Code<Value> {
        let indices = self.object(indices);
        let target = (!self.is_board(target)).then(|| self.object(target));
        Code::new(move |m| {
            let target = target.as_ref().map(|target| target.get(m)).transpose()?;
            let indices = indices.get(m)?;
            m.spend_on(&indices)?;
            let found = match target {
                Some(target) => operate::elements(&target, indices.list()),
                None => m.board.read_all(indices.cells()).map(List::from),
            };
            found.map(Value::List).map_err(|fault| m.raised_by(id, fault))
        })
    }

    /// The expressions that may be of any type.
    fn any_form<T: Form>(&self, id: ExprId) -> Code<T> {
        match &self.program[id].kind {
            ExprKind::Slot(slot) => Code::Slot(slot.0),
            &ExprKind::If(condition, then, otherwise) => {
                let condition = self.word(condition);
                let (then, otherwise) = (self.typed::<T>(then), self.typed::<T>(otherwise));
                Code::new(
                    move |m| if condition.get(m)? != 0 { then.get(m) } else { otherwise.get(m) },
                )
            }
            &ExprKind::After { value, action } => self.after(value, action),
            &ExprKind::Index(list, index) if self.program[index].ty == Type::Integer => {
                let (list, index) = (self.object(list), self.word(index));
                Code::new(move |m| {
                    let index = index.get(m)?;
                    let element =
                        |list: &List| Ok(T::from_value(list.at(operate::position(list, index)?)));
                    list.peek(m, |list| element(list.list()))?
                        .map_err(|fault| m.raised_by(id, fault))
                })
            }
            &ExprKind::Index(target, index) => {
                let (target, index) = (self.object(target), self.any(index));
                Code::new(move |m| {
                    let index = std::mem::ManuallyDrop::new(index.get(m)?);
                    let found = target
                        .peek(m, |target| operate::element(target, &index).map(T::from_value))?;
                    found.map_err(|fault| m.raised_by(id, fault))
                })
            }
            &ExprKind::Field(record, field) => {
                let record = self.object(record);
                Code::new(move |m| {
                    record.peek(m, |record| T::from_value(record.record().field(field)))
                })
            }
            ExprKind::Call(function, arguments) => self.call(id, *function, arguments),
            ExprKind::Builtin { .. } => self.builtin(id),
            _ => crate::value::mistyped("an expression of its own type"),
        }
    }

    fn after<T: Form>(&self, value: ExprId, action: ExprId) -> Code<T> {
        let assigned = self.assignments.of_call(action);
        let changes_board = assigned.contains(&BOARD);
        let names = Names::new(self.program, assigned);
        let (action, value) = (self.any(action), self.typed::<T>(value));
        Code::new(move |m| {
            let mut saved = m.borrow_rows();
            names.save(&m.slots, &mut saved)?;
            let board = if changes_board { Some(m.snapshot()?) } else { None };
            m.muted += 1;
            action.get(m)?;
            let value = value.get(m)?;
            m.muted -= 1;
            if let Some(board) = board {
                m.board.replace(board);
            }
            names.load(&mut m.slots, &saved, 0);
            m.return_rows(saved);
            Ok(value)
        })
    }
}
