//! Puts a kernel in front of a query.

use super::Compiler;
use crate::engine::code::AnyCode;
use crate::engine::machine::Machine;
use crate::engine::native::{Attempt, Instructions, Purpose};
use crate::engine::planner::{Kernel, Tally, plan_query};
use crate::ir::{self};
use crate::source::Span;
use crate::value::{Cell, Value};
use std::cell::RefCell;
use std::rc::Rc;

/// A kernel in front of a query, which leaves the interpreter only the best candidates.
pub struct Narrower {
    givens: Vec<(AnyCode, Option<usize>)>,
    state: RefCell<(Kernel, Vec<Value>)>,
    instructions: Instructions,
    tally: Rc<Tally>,
}

impl Narrower {
    /// Elements of the query's source, in order, among which is its winner if it has one.
    #[inline]
    pub fn best(&self, m: &mut Machine) -> Option<Best> {
        self.tally.count(self.attempt(m))
    }

    fn attempt(&self, m: &mut Machine) -> Attempt<Best> {
        let (kernel, givens) = &mut *self.state.borrow_mut();
        givens.clear();
        for (given, parameter) in &self.givens {
            givens.push(match parameter {
                Some(slot) => given.store(m, *slot).map(|()| Value::default())?,
                None => given.get(m)?,
            });
        }
        let size = m.board.shape().size();
        match kernel {
            Kernel::Groups(pick) => {
                let links = pick.links(givens, &m.laws.adjacency)?;
                m.clock.spend(size / 16)?;
                pick.winners(m.board.planes(m.laws.empty, self.instructions)?, givens, links)
                    .map(Best::Groups)
            }
            Kernel::Cells(pick) => {
                let (winner, whole_board) =
                    pick.winner(&m.board.watched(pick.needs_index())?, givens, &m.laws.adjacency)?;
                m.clock.spend(if whole_board { size } else { 16 })?;
                Ok(Best::Cell(winner))
            }
        }
    }
}

pub enum Best {
    Groups(Vec<Value>),
    Cell(Option<Cell>),
}

impl Compiler<'_> {
    pub(super) fn narrower(
        &self,
        span: Span,
        subject: &'static str,
        query: &ir::Query,
        purpose: Purpose,
    ) -> Option<Narrower> {
        let (instructions, context) = (self.instructions()?, self.context.get());
        let plan = match plan_query(self.program, query, purpose, self.varying(), context.function)
        {
            Ok(plan) => plan,
            Err(obstacle) => {
                if purpose == Purpose::Pick {
                    self.decide(span, subject, None, Vec::new(), Some(obstacle));
                }
                return None;
            }
        };
        let name = match plan.kernel {
            Kernel::Groups(_) => "groups on bit planes",
            // `first` and `any` stop early, and then keeping every cell's keys may not pay.
            Kernel::Cells(_) if purpose != Purpose::Pick && query.keys.is_empty() => return None,
            Kernel::Cells(_) => "incremental pick over cells",
        };
        let details = plan
            .key_classes
            .iter()
            .zip(1..)
            .map(|(class, number)| format!("key {number} is {class}"));
        let tally = self.decide(span, subject, Some(name), details.collect(), plan.leftover);
        let givens = plan
            .givens
            .iter()
            .map(|given| (self.any(given.expr), given.parameter.map(|slot| slot.0)));
        Some(Narrower {
            givens: givens.collect(),
            state: RefCell::new((plan.kernel, Vec::new())),
            instructions,
            tally,
        })
    }
}
