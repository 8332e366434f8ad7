//! Puts a kernel in front of a query.

use std::cell::RefCell;
use std::rc::Rc;

use super::Compiler;
use crate::engine::code::AnyCode;
use crate::engine::machine::Machine;
use crate::engine::native::{Attempt, Declined, Instructions, Purpose};
use crate::engine::planner::{Kernel, Recipe, Tally, plan_query};
use crate::ir;
use crate::source::Span;
use crate::value::{Buffer, Cell, Kind, Value};

const MOST_VALUES_JOINED: usize = 256;

/// A kernel in front of a query, which leaves the interpreter only the best candidates.
pub struct Narrower {
    givens: Vec<Given>,
    state: RefCell<(Kernel, Vec<Value>)>,
    instructions: Instructions,
    tally: Rc<Tally>,
}

enum Given {
    Value(AnyCode),
    /// Goes to a slot, for later givens to read.
    Argument(AnyCode, usize),
    Union(usize, usize),
}

fn union(a: &Value, b: &Value) -> Attempt<Value> {
    let (a, b) = (Kind::of(a), Kind::of(b));
    let both = a.few_values(MOST_VALUES_JOINED).zip(b.few_values(MOST_VALUES_JOINED));
    let (a, b) = both.ok_or(Declined("`or` joins kinds of many values"))?;
    Ok(Value::List(Buffer::collect(a.chain(b))?.into()))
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
        for given in &self.givens {
            givens.push(match given {
                Given::Value(value) => value.get(m)?,
                Given::Argument(value, slot) => value.store(m, *slot).map(|()| Value::default())?,
                Given::Union(a, b) => union(&givens[*a], &givens[*b])?,
            });
        }
        let size = m.board.shape().size();
        match kernel {
            Kernel::Groups(pick) => {
                pick.accepts(givens, &m.laws.adjacency)?;
                m.clock.spend(size / 16)?;
                let planes = m.board.planes(m.laws.empty, self.instructions)?;
                let winners = pick.winners(planes, givens, &m.laws.adjacency)?;
                self.tally.flooded.set(pick.flooded);
                Ok(Best::Groups(winners))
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
        let tally = self.decide(span, subject, Some(name), plan.details, plan.leftover);
        let givens = plan.givens.iter().map(|given| match (given.recipe, given.parameter) {
            (Recipe::Expr(value), None) | (Recipe::Tried(value), _) => {
                Given::Value(self.any(value))
            }
            (Recipe::Expr(value), Some(slot)) => Given::Argument(self.any(value), slot.0),
            (Recipe::Union(a, b), _) => Given::Union(a, b),
        });
        Some(Narrower {
            givens: givens.collect(),
            state: RefCell::new((plan.kernel, Vec::new())),
            instructions,
            tally,
        })
    }
}
