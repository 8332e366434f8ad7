//! Expressions, each in the form that its type has.

use super::Compiler;
use crate::engine::code::{AnyCode, Code, Form, Run};
use crate::engine::machine::Machine;
use crate::engine::operate;
use crate::engine::slots::Names;
use crate::ir::{BOARD, ExprId, ExprKind};
use crate::limits::with_stack;
use crate::value::{Cell, Kind, List, Type, Value};

/// An expression that stands for a kind.
pub enum KindCode {
    Word(Code<i64>),
    Object(Code<Value>),
    Field(Code<Value>, usize),
}

impl KindCode {
    #[inline(always)]
    pub fn get(&self, m: &mut Machine) -> Run<Kind> {
        match self {
            Self::Word(word) => word.get(m).map(Kind::word),
            Self::Object(object) => object.peek(m, Kind::of),
            Self::Field(record, field) => record.peek(m, |record| record.record().kind(*field)),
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
        match self.program[id].kind {
            _ if self.program[id].ty.is_word() => KindCode::Word(self.word(id)),
            ExprKind::Field(record, field) => KindCode::Field(self.object(record), field),
            _ => KindCode::Object(self.object(id)),
        }
    }

    /// The expressions that may be of any type.
    pub(super) fn any_form<T: Form>(&self, id: ExprId) -> Code<T> {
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
