//! Expressions that give a list, a grid or a kind.

use std::rc::Rc;

use super::Compiler;
use crate::builtins::faults;
use crate::engine::code::{AnyCode, Code, Run};
use crate::engine::operate;
use crate::ir::{BOARD, ExprId, ExprKind};
use crate::operator::Arithmetic;
use crate::value::{Buffer, Cell, List, ListBuilder, Type, Value};

impl Compiler<'_> {
    pub(super) fn object_form(&self, id: ExprId) -> Code<Value> {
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
                if let (Arithmetic::Subtract, Some(kind)) =
                    (operator, self.program.kind_of_cells(b))
                    && self.uses_kernels()
                {
                    return self.without_kind(a, kind);
                }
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

    /// `list - cells(K)`, with no pass over the board.
    fn without_kind(&self, list: ExprId, kind: ExprId) -> Code<Value> {
        let (list, kind) = (self.object(list), self.kind(kind));
        Code::new(move |m| {
            let (list, kind) = (list.get(m)?, kind.get(m)?);
            m.spend_on(&list)?;
            let stays = |cell: &Cell| !m.board.get(*cell).is_some_and(|held| kind.covers(held));
            Ok(Buffer::collect(list.cells().iter().copied().filter(stays))?.into())
        })
    }

    fn elements(&self, id: ExprId, target: ExprId, indices: ExprId) -> Code<Value> {
        let indices = self.object(indices);
        let target = (!self.program.is_board(target)).then(|| self.object(target));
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
}
