//! Calls of built-ins.

use super::Compiler;
use super::native::NativeCall;
use crate::builtins::{Builtin, Call, Effect, Implementation, faults, length_of};
use crate::engine::code::{AnyCode, Code, Form, Run};
use crate::engine::machine::Machine;
use crate::engine::observe::Event;
use crate::ir::{ExprId, ExprKind};
use crate::value::{Cell, Type, Value};

/// Only `print` and `require` can have more, so other calls allocate nothing.
const USUAL_ARGUMENTS: usize = 4;

/// The arguments of one call, in the order of the built-in's row.
pub struct Arguments(Vec<Option<AnyCode>>);

impl Arguments {
    #[inline(always)]
    pub fn with<R>(
        &self,
        m: &mut Machine,
        act: impl FnOnce(&mut Machine, &[Option<Value>]) -> Run<R>,
    ) -> Run<R> {
        let (mut usual, mut many) = ([const { None }; USUAL_ARGUMENTS], Vec::new());
        let values = usual.get_mut(..self.0.len()).unwrap_or_else(|| {
            many.resize(self.0.len(), None);
            &mut many
        });
        for (value, argument) in values.iter_mut().zip(&self.0) {
            if let Some(argument) = argument {
                *value = Some(argument.get(m)?);
            }
        }
        act(m, values)
    }
}

/// A built-in at one place: its kernel, if it has one, and its plain implementation.
struct Callee {
    native: Option<NativeCall>,
    implementation: Implementation,
    types: Vec<Type>,
    via: Option<usize>,
    /// Whether its work grows with the board, whatever its arguments and result.
    scans_board: bool,
    /// Whether its work grows with its first argument.
    scans_argument: bool,
}

impl Callee {
    #[inline]
    fn run(&self, m: &mut Machine, arguments: &[Option<Value>]) -> Run<Value> {
        if self.scans_board {
            m.clock.spend(m.board.shape().size())?;
        }
        let Some(native) = &self.native else { return self.run_plain(m, arguments) };
        let result = match native.attempt(m, arguments) {
            Some(result) => m.spend_on(&result).map(|()| result)?,
            None => self.run_plain(m, arguments)?,
        };
        native.learn_from(&result);
        Ok(result)
    }

    #[inline]
    fn run_plain(&self, m: &mut Machine, arguments: &[Option<Value>]) -> Run<Value> {
        if let Some(first) = arguments[0].as_ref().filter(|_| self.scans_argument) {
            m.spend_on(first)?;
        }
        let call = &mut Call { arguments, types: &self.types, via: self.via, world: m };
        let result = (self.implementation)(call)?;
        m.spend_on(&result)?;
        Ok(result)
    }
}

impl Compiler<'_> {
    pub(super) fn arguments(&self, arguments: &[Option<ExprId>]) -> Arguments {
        Arguments(arguments.iter().map(|argument| argument.map(|id| self.any(id))).collect())
    }

    pub(super) fn builtin<T: Form>(&self, id: ExprId) -> Code<T> {
        let ExprKind::Builtin { builtin, ref arguments, .. } = self.program[id].kind else {
            unreachable!("only built-ins come here")
        };
        let special =
            self.reduction(id, builtin, arguments).or_else(|| self.inline(id, builtin, arguments));
        special.unwrap_or_else(|| self.general_call(id, false))
    }

    /// With `counted`, a kernel may give the length of the list in place of the list.
    fn general_call<T: Form>(&self, id: ExprId, counted: bool) -> Code<T> {
        use Builtin::*;
        let ExprKind::Builtin { builtin, ref arguments, via } = self.program[id].kind else {
            unreachable!("only built-ins come here")
        };
        let type_of = |argument: &Option<ExprId>| {
            argument.map_or(Type::Nothing, |id| self.program[id].ty.clone())
        };
        let callee = Callee {
            native: self.native_call(id, counted),
            implementation: builtin.implementation(),
            types: arguments.iter().map(type_of).collect(),
            via: via.map(|function| function.0),
            scans_board: matches!(builtin, Cells | Groups | Regions | Fall)
                || matches!(builtin, Rotate | Mirror) && arguments[1].is_none(),
            scans_argument: match builtin {
                Any => type_of(&arguments[0]).element() == Some(&Type::Truth),
                _ => !matches!(builtin, Count | First | Last | Take),
            },
        };
        let arguments = self.arguments(arguments);
        let effect = builtin.signature().effect;
        let observed = self.observed && effect.is_action() && effect != Effect::Requires;
        Code::new(move |m| {
            arguments.with(m, |m, arguments| {
                let result = callee.run(m, arguments).map_err(|fault| m.raised_by(id, fault))?;
                if observed {
                    m.emit(m.program[id].span, Event::Verb(builtin, arguments))?;
                }
                Ok(T::from_value(result))
            })
        })
    }

    /// Small built-ins that inner loops use, without the cost of a general call.
    fn inline<T: Form>(
        &self,
        id: ExprId,
        builtin: Builtin,
        arguments: &[Option<ExprId>],
    ) -> Option<Code<T>> {
        let first = arguments[0]?;
        let off_board =
            move |m: &mut Machine, cell| m.raised_by(id, faults::off_board(cell, m.board.shape()));
        let code = match (builtin, &self.program[first].kind) {
            (Builtin::Max | Builtin::Min, ExprKind::List(items))
                if items.len() == 2 && self.program[id].ty.is_word() && arguments[1].is_none() =>
            {
                let (a, b) = (self.word(items[0]), self.word(items[1]));
                let choose = if builtin == Builtin::Max { i64::max } else { i64::min };
                Code::new(move |m| Ok(choose(a.get(m)?, b.get(m)?))).convert()
            }
            (
                Builtin::Count,
                ExprKind::Builtin { builtin: Builtin::Groups | Builtin::Regions, .. },
            ) => {
                let sets = self.general_call::<Value>(first, true);
                let count = Code::new(move |m| match sets.get(m)? {
                    Value::Word(count) => Ok(count),
                    sets => Ok(sets.list().len() as i64),
                });
                count.convert()
            }
            (Builtin::Count, _) => {
                let list = self.object(first);
                let count = Code::new(move |m| {
                    list.peek(m, |list| length_of(list.list()))?
                        .map_err(|fault| m.raised_by(id, fault))
                });
                count.convert()
            }
            (Builtin::Wrap, _) => {
                let cell = self.cell(first);
                let wrap = Code::new(move |m| {
                    let cell = cell.get(m)?;
                    let wrapped = m.board.shape().neighbour(cell, Cell::ZERO, true);
                    wrapped.map(|(cell, _)| cell).ok_or_else(|| off_board(m, cell))
                });
                wrap.convert()
            }
            _ => return None,
        };
        Some(code)
    }
}
