//! The body of a loop, and those of the `def`s that are called.

use super::{CellTerm, Combination, Term, Update, Vectoriser};
use crate::compile::planner::Recipe;
use crate::ir::{
    Access, BOARD, ExprId, ExprKind, FunctionId, Place, SlotId, Statement, StatementKind,
};
use crate::kernels::arrays::{Node, NodeId, ONE, ZERO};
use crate::runtime::builtins::Builtin;
use crate::runtime::limits::with_stack;
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::Type;

impl Vectoriser<'_> {
    /// Runs a loop's body for each combination.
    pub(super) fn passes(&mut self, passes: Vec<Combination>, body: &[Statement]) -> Option<()> {
        for (guard, names) in passes {
            self.names.extend(names);
            let before = self.mask;
            self.under(guard, |this| this.block(body))?;
            // The cells that have met a `continue` come back, and those that have returned do not.
            let returned = self.returned.as_ref().map_or(ZERO, |returned| returned.0);
            self.mask = self.graph.without(before, returned);
        }
        Some(())
    }

    /// Gives the result, if the `def` has one.
    pub(super) fn call(&mut self, id: FunctionId, arguments: &[ExprId]) -> Option<Option<Term>> {
        if self.optimised.effects.is_recursive(id) {
            return None;
        }
        let function = &self.program[id];
        let given = || function.parameters.iter().copied().zip(arguments.iter().copied());
        let terms: Option<Vec<_>> = given().map(|(slot, it)| self.value_for(slot, it)).collect();
        given().zip(terms?).for_each(|((slot, value), term)| self.bind(slot, value, term));
        let (mask, outer) = (self.mask, self.returned.replace((ZERO, None)));
        self.block(&function.body)?;
        self.mask = mask;
        Some(std::mem::replace(&mut self.returned, outer)?.1)
    }

    fn block(&mut self, block: &[Statement]) -> Option<()> {
        block.iter().try_for_each(|statement| with_stack(|| self.statement(statement)))
    }

    fn statement(&mut self, statement: &Statement) -> Option<()> {
        self.step()?;
        match &statement.kind {
            &StatementKind::Let(slot, value) => self.declare(slot, value)?,
            StatementKind::Assign { place, operator, value } => {
                self.assign(place, *operator, *value)?
            }
            StatementKind::If { arms, otherwise } => {
                let mut untaken = ONE;
                for (condition, body) in arms {
                    let holds = self.under(untaken, |this| this.word(*condition))?;
                    self.under(self.graph.and(untaken, holds), |this| this.block(body))?;
                    untaken = self.graph.without(untaken, holds);
                }
                self.under(untaken, |this| this.block(otherwise))?;
            }
            StatementKind::For { query, body } if query.keys.is_empty() => {
                self.combinations(&query.clauses).and_then(|all| self.passes(all, body))?;
            }
            StatementKind::Continue => self.mask = ZERO,
            &StatementKind::Return(value) => {
                let (returned, mut result) = self.returned.clone()?;
                if let Some(value) = value {
                    let value = self.term(value)?;
                    result = Some(match result {
                        Some(earlier) => self.either(self.mask, &value, &earlier)?,
                        None => value,
                    });
                }
                self.returned = Some((self.graph.or(returned, self.mask), result));
                self.mask = ZERO;
            }
            &StatementKind::Do(call) => self.act(call)?,
            _ => return None,
        }
        Some(())
    }

    fn assign(&mut self, place: &Place, operator: Option<Arithmetic>, value: ExprId) -> Option<()> {
        let (name, value) = (place.slot, self.term(value)?);
        let is_grid = matches!(self.program[name].ty, Type::Grid(_));
        match place.path[..] {
            [] if let Some(old) = self.names.get(&name).cloned() => {
                let new = match operator {
                    Some(operator) => self.arithmetic(operator, &old, &value)?,
                    None => value,
                };
                self.either(self.mask, &new, &old).map(|now| drop(self.names.insert(name, now)))
            }
            [] => self.update(name, operator, value.word()?),
            [Access::Index(cells) | Access::Indices { indices: cells, .. }] if is_grid => {
                let cells = self.term(cells)?;
                self.write_all(name, cells, operator, value.word()?)
            }
            _ => None,
        }
    }

    /// An assignment to a word that is declared outside the loop, and that the loop does not read.
    fn update(&mut self, name: SlotId, operator: Option<Arithmetic>, value: NodeId) -> Option<()> {
        let (update, amount) = match operator {
            None => (Update::Set(self.graph.constant(value)?), ONE),
            Some(Arithmetic::Add) => (Update::Add, value),
            Some(Arithmetic::Subtract) => (Update::Add, self.graph.negated(value)),
            Some(_) => return None,
        };
        // The bounds of these two show that no running total overflows, in whatever order it is made.
        let (old, room) = (self.name(name)?.word()?, self.graph.add(Node::Constant(1 << 62)));
        self.graph.arithmetic(Arithmetic::Add, old, room);
        self.graph.arithmetic(Arithmetic::Subtract, old, room);
        let amount = self.graph.arithmetic(Arithmetic::Multiply, self.mask, amount);
        let (earlier, total) = self.updates.entry(name).or_insert((update, ZERO));
        *total = self.graph.arithmetic(Arithmetic::Add, *total, amount);
        (*earlier == update).then_some(())
    }

    /// Writes to a cell, or to each of a list.
    fn write_all(
        &mut self,
        name: SlotId,
        cells: Term,
        operator: Option<Arithmetic>,
        value: NodeId,
    ) -> Option<()> {
        let cells = cells.into_list();
        // `board[cells] += 1` adds only once to a cell that is listed twice, so none may be.
        let mut seen = Vec::new();
        for (guard, cell) in &cells {
            let &Term::Cell(cell @ CellTerm { offset: Some(offset), .. }) = cell else {
                return None;
            };
            let by = offset.by.map(|part| self.graph.constant(part));
            let may_repeat = offset.wraps || by.contains(&None) || seen.contains(&by);
            if operator.is_some() && cells.len() > 1 && may_repeat {
                return None;
            }
            seen.push(by);
            self.under(*guard, |this| this.write(name, cell, operator, value))?;
        }
        Some(())
    }

    fn empty(&mut self) -> Option<NodeId> {
        let (slot, _) =
            *self.program.kinds().iter().find(|it| self.program[it.0].name == "empty")?;
        self.handed_in(Recipe::Name(slot), &self.program[slot].ty)?.word()
    }

    fn act(&mut self, call: ExprId) -> Option<()> {
        let (builtin, arguments) = match &self.program[call].kind {
            ExprKind::Call(function, given) => return self.call(*function, given).map(drop),
            ExprKind::Builtin { builtin, arguments, .. } => (*builtin, arguments),
            _ => return None,
        };
        match (builtin, &arguments[..]) {
            (Builtin::Clear, &[Some(cells)]) => {
                let (cells, empty) = (self.term(cells)?, self.empty()?);
                self.write_all(BOARD, cells, None, empty)
            }
            (Builtin::Fill, &[Some(cells), Some(value)]) => {
                let (cells, value) = (self.term(cells)?, self.word(value)?);
                self.write_all(BOARD, cells, None, value)
            }
            (Builtin::Move | Builtin::Swap, &[Some(from), Some(to)]) => {
                let (from, to) = (self.cell(from)?, self.cell(to)?);
                let lifted = self.read(BOARD, from)?;
                let is_move = builtin == Builtin::Move;
                let left_behind = if is_move { self.empty()? } else { self.read(BOARD, to)? };
                self.write(BOARD, from, None, left_behind)?;
                self.write(BOARD, to, None, lifted)
            }
            _ => None,
        }
    }
}
