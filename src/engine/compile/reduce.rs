//! `count`, `sum`, `any`, `all`, `first`, `last`, `max` and `min` of a query, without its list.

use super::Compiler;
use super::query::Query;
use crate::builtins::{Builtin, faults, total_of};
use crate::engine::code::{AnyCode, Code, Form};
use crate::engine::native::Purpose;
use crate::ir::{Clause, ClauseKind, Comprehension, ExprId, ExprKind};
use crate::value::{Type, Value};

impl Compiler<'_> {
    pub(super) fn reduction<T: Form>(
        &self,
        id: ExprId,
        builtin: Builtin,
        arguments: &[Option<ExprId>],
    ) -> Option<Code<T>> {
        use Builtin::{All, Any, Count, First, Last, Max, Min, Sum};
        let list = arguments[0]?;
        let ExprKind::Comprehension(list) = &self.program[list].kind else {
            return self.of_walked_cells(id, builtin, arguments);
        };
        Some(match builtin {
            Count => self.count(list).convert(),
            Sum => self.sum(id, list).convert(),
            Any | All => self.any_or_all(id, list, builtin == All).convert(),
            First | Last | Max | Min => self.one_of(id, builtin, list, arguments[1]),
            _ => return None,
        })
    }

    /// `count(cells(K))`, `any(neighbours(cell, K))`, `first(ray(cell, way))` and the like.
    fn of_walked_cells<T: Form>(
        &self,
        id: ExprId,
        builtin: Builtin,
        arguments: &[Option<ExprId>],
    ) -> Option<Code<T>> {
        let list = arguments[0].filter(|&list| self.is_walked(list))?;
        let cells = || self.cell_source(list, None).map(|(cells, _)| cells);
        Some(match builtin {
            Builtin::Count => {
                let cells = cells()?;
                Code::new(move |m| cells.count(m)).convert()
            }
            Builtin::Any => {
                let cells = cells()?;
                Code::new(move |m| Ok(i64::from(!cells.each(m, |_, _| Ok(false))?))).convert()
            }
            Builtin::First => {
                let (cells, default) = (cells()?, arguments[1].map(|default| self.cell(default)));
                let first = Code::new(move |m| {
                    let mut found = None;
                    cells.each(m, |_, cell| Ok(found.replace(cell).is_some()))?;
                    let default = default.as_ref().map(|default| default.get(m)).transpose()?;
                    found.or(default).ok_or_else(|| m.raised_by(id, faults::empty_list("first")))
                });
                first.convert()
            }
            _ => return None,
        })
    }

    /// `count(list) == 0` and its like, as `any` would test it.
    pub(super) fn emptiness(&self, id: ExprId) -> Option<Code<i64>> {
        let (list, holds_if_empty) = self.program.emptiness_test(id)?;
        let any = match &self.program[list].kind {
            ExprKind::Comprehension(list) => {
                self.any_or_all(id, &Comprehension { bracketed: true, ..list.clone() }, false)
            }
            _ => self.of_walked_cells(id, Builtin::Any, &[Some(list)])?,
        };
        Some(Code::new(move |m| Ok(any.get(m)? ^ i64::from(holds_if_empty))))
    }

    fn parts(&self, list: &Comprehension) -> (Query, AnyCode) {
        (self.query(&list.query), self.in_query(|| self.any(list.element)))
    }

    /// As `parts`, with a kernel in front where only one element matters and the rest cannot fail.
    fn narrowed_parts(
        &self,
        id: ExprId,
        list: &Comprehension,
        purpose: Purpose,
    ) -> (Query, AnyCode) {
        let mut wanted = list.query.clone();
        let is_test = purpose == Purpose::Any && self.program[list.element].ty == Type::Truth;
        if is_test {
            wanted.clauses.push(Clause {
                kind: ClauseKind::Where,
                value: list.element,
                span: wanted.span,
            });
        }
        let subject = if purpose == Purpose::Any { "any" } else { "first" };
        let applies = is_test || self.program.cannot_fail(list.element);
        let narrower =
            applies.then(|| self.narrower(self.program[id].span, subject, &wanted, purpose));
        (self.narrowed(&list.query, narrower.flatten()), self.in_query(|| self.any(list.element)))
    }

    /// Whether `any`, `all` and `first` stop at the element that settles them.
    fn stops_early(&self, list: &Comprehension) -> bool {
        let rest_cannot_fail = || {
            list.query.exprs().skip(1).chain([list.element]).all(|id| self.program.cannot_fail(id))
        };
        list.query.keys.is_empty() && (!list.bracketed || rest_cannot_fail())
    }

    fn count(&self, list: &Comprehension) -> Code<i64> {
        let (query, element) = self.parts(list);
        let element = (!self.program.cannot_fail(list.element)).then_some(element);
        let source_decides = element.is_none() && query.keys.is_empty();
        Code::new(move |m| {
            if let Some(cells) = query.bare_cells().filter(|_| source_decides) {
                return cells.count(m);
            }
            let mut count = 0;
            query.each_in_order(m, &mut |m| {
                count += 1;
                element.as_ref().map_or(Ok(true), |element| element.get(m).map(|_| true))
            })?;
            Ok(count)
        })
    }

    fn sum(&self, id: ExprId, list: &Comprehension) -> Code<i64> {
        let (query, element) = (self.query(&list.query), self.in_query(|| self.word(list.element)));
        Code::new(move |m| {
            let mut total = 0;
            query.each_in_order(m, &mut |m| {
                total += i128::from(element.get(m)?);
                Ok(true)
            })?;
            total_of(total).map_err(|fault| m.raised_by(id, fault))
        })
    }

    fn any_or_all(&self, id: ExprId, list: &Comprehension, all: bool) -> Code<i64> {
        let (query, element) =
            if all { self.parts(list) } else { self.narrowed_parts(id, list, Purpose::Any) };
        let stops_early = self.stops_early(list);
        let of_truths = self.program[list.element].ty == Type::Truth;
        Code::new(move |m| {
            let mut settled = false;
            query.each_in_order(m, &mut |m| {
                settled |= match &element {
                    AnyCode::Word(truth) if of_truths => (truth.get(m)? != 0) != all,
                    other => other.get(m).map(|_| true)?,
                };
                Ok(!(settled && stops_early))
            })?;
            Ok((settled != all).into())
        })
    }

    fn one_of<T: Form>(
        &self,
        id: ExprId,
        builtin: Builtin,
        list: &Comprehension,
        default: Option<ExprId>,
    ) -> Code<T> {
        let (query, element) = match builtin {
            Builtin::First => self.narrowed_parts(id, list, Purpose::First),
            _ => self.parts(list),
        };
        let stops_early = builtin == Builtin::First && self.stops_early(list);
        let default = default.map(|default| self.any(default));
        Code::new(move |m| {
            let mut found: Option<Value> = None;
            query.each_in_order(m, &mut |m| {
                let next = element.get(m)?;
                let wins = found.as_ref().is_none_or(|held| match builtin {
                    Builtin::Max => next.rank() > held.rank(),
                    Builtin::Min => next.rank() < held.rank(),
                    _ => builtin == Builtin::Last,
                });
                if wins {
                    found = Some(next);
                }
                Ok(!stops_early)
            })?;
            let default = default.as_ref().map(|default| default.get(m)).transpose()?;
            let missing = || m.raised_by(id, faults::empty_list(builtin.signature().name));
            found.or(default).map(T::from_value).ok_or_else(missing)
        })
    }
}
