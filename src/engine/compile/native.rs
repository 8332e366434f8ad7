//! Hands pieces of a program to the kernels, and notes each choice for `plan`.

use std::cell::RefCell;
use std::rc::Rc;

use super::Compiler;
use crate::builtins::{Builtin, faults};
use crate::engine::Engine;
use crate::engine::code::AnyCode;
use crate::engine::machine::Machine;
use crate::engine::native::flood::Flood;
use crate::engine::native::{Attempt, Declined, Instructions, Planes, Purpose};
use crate::engine::planner::{Decision, Kernel, Obstacle, Tally, plan_query};
use crate::ir::{self, ExprId, ExprKind};
use crate::source::Span;
use crate::value::{Buffer, Cell, Kind, Value};

/// On a smaller board, making bit planes costs more than one plain `fall`.
const FEWEST_CELLS_FOR_PLANES: usize = 100;

/// A kernel passes over the whole board, which does not pay for a flood of less than this part of it.
const SMALLEST_SHARE_FLOODED: usize = 12;

type CallKernel = fn(&mut Machine, &[Option<Value>], Instructions) -> Attempt<Value>;

/// A kernel in front of a built-in, with the same arguments.
pub struct NativeCall {
    kernel: CallKernel,
    instructions: Instructions,
    tally: Rc<Tally>,
    /// For `reach` and `distances`, how many cells the last call here gave.
    last_reached: Option<std::cell::Cell<usize>>,
}

impl NativeCall {
    pub fn attempt(&self, m: &mut Machine, arguments: &[Option<Value>]) -> Option<Value> {
        self.tally.count(match &self.last_reached {
            Some(last) if last.get() < m.board.shape().size() / SMALLEST_SHARE_FLOODED => {
                Err(Declined("the last flood here covered little of the board"))
            }
            _ => (self.kernel)(m, arguments, self.instructions),
        })
    }

    pub fn learn_from(&self, result: &Value) {
        self.last_reached.iter().for_each(|last| last.set(result.list().len()));
    }
}

fn on_planes(
    m: &mut Machine,
    instructions: Instructions,
    change: impl FnOnce(&mut Planes),
) -> Attempt<Value> {
    if !m.board.has_planes() && m.board.shape().size() < FEWEST_CELLS_FOR_PLANES {
        return Err(Declined("the board is too small for bit planes to pay"));
    }
    m.board.change_planes(m.laws.empty, instructions, change).map(|()| Value::default())
}

fn required(arguments: &[Option<Value>]) -> &Value {
    arguments[0].as_ref().expect("the checker insists on required arguments")
}

fn fall(
    m: &mut Machine,
    arguments: &[Option<Value>],
    instructions: Instructions,
) -> Attempt<Value> {
    let gravity = m.laws.gravity_for(arguments)?;
    if gravity.limit.is_some() {
        return Err(Declined("the fall has a limit"));
    }
    on_planes(m, instructions, |planes| planes.fall(gravity.direction, &gravity.anchors))
}

fn rotate(
    m: &mut Machine,
    arguments: &[Option<Value>],
    instructions: Instructions,
) -> Attempt<Value> {
    on_planes(m, instructions, |planes| planes.rotate(required(arguments).word()))
}

fn mirror(
    m: &mut Machine,
    arguments: &[Option<Value>],
    instructions: Instructions,
) -> Attempt<Value> {
    let sideways = faults::side(required(arguments).cell())?.row == 0;
    on_planes(m, instructions, |planes| planes.mirror(sideways))
}

/// A flood over the cells of the kind in one argument; `adjacency:` is always the last.
fn flood(
    m: &mut Machine,
    arguments: &[Option<Value>],
    kind: usize,
    symmetric: bool,
) -> Attempt<Flood> {
    let adjacency =
        m.laws.adjacency.overridden(arguments[arguments.len() - 1].as_ref(), symmetric)?;
    Flood::new(m.board.grid()?, &arguments[kind].as_ref().map_or(Kind::ANY, Kind::of), &adjacency)
}

fn sets<const EQUAL: bool, const COUNT: bool>(
    m: &mut Machine,
    arguments: &[Option<Value>],
    _: Instructions,
) -> Attempt<Value> {
    let mut flood = flood(m, arguments, 0, true)?;
    let count = flood.label_sets(if EQUAL { Some(m.board.grid()?) } else { None })?;
    if COUNT { Ok(Value::Word(count as i64)) } else { flood.sets() }
}

fn cells(m: &mut Machine, arguments: &[Option<Value>], _: Instructions) -> Attempt<Value> {
    let found = m
        .board
        .locate(&Kind::of(required(arguments)))
        .ok_or(Declined("the kind is in many cells"))?;
    Ok(Buffer::collect(
        found.indices().iter().map(|&index| m.board.shape().cell_at(index as usize)),
    )?
    .into())
}

fn reach(m: &mut Machine, arguments: &[Option<Value>], _: Instructions) -> Attempt<Value> {
    flood(m, arguments, 1, false)?.reach(required(arguments).cells())
}

fn distances(m: &mut Machine, arguments: &[Option<Value>], _: Instructions) -> Attempt<Value> {
    flood(m, arguments, 1, false)?.distances(required(arguments).cells())
}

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
    fn instructions(&self) -> Option<Instructions> {
        match self.engine {
            Engine::Auto => Some(Instructions::Detected),
            Engine::Portable => Some(Instructions::Portable),
            Engine::Reference => None,
        }
    }

    pub(super) fn uses_kernels(&self) -> bool {
        self.instructions().is_some()
    }

    pub(super) fn decide(
        &self,
        span: Span,
        subject: &'static str,
        kernel: Option<&'static str>,
        details: Vec<String>,
        obstacle: Option<Obstacle>,
    ) -> Rc<Tally> {
        let tally = Rc::new(Tally::default());
        self.decisions.borrow_mut().push(Decision {
            span,
            subject,
            kernel,
            details,
            obstacle,
            tally: Rc::clone(&tally),
        });
        tally
    }

    /// The kernel for a call; with `counted`, one that gives only the length of a list of sets.
    pub(super) fn native_call(&self, id: ExprId, counted: bool) -> Option<NativeCall> {
        let ExprKind::Builtin { builtin, ref arguments, via } = self.program[id].kind else {
            return None;
        };
        let (instructions, span) = (self.instructions()?, self.program[id].span);
        let blocked = |at: usize, reason| {
            arguments[at].map(|id| Obstacle::new(self.program[id].span, reason))
        };
        let floods_from_cells = matches!(builtin, Builtin::Reach | Builtin::Distances);
        let last_reached = floods_from_cells.then(|| usize::MAX.into());
        let (kernel, name, obstacle): (CallKernel, _, _) = match builtin {
            Builtin::Fall => (fall, "bit planes", blocked(2, "the fall has a limit")),
            Builtin::Rotate => (rotate, "bit planes", blocked(1, "only a part of the board turns")),
            Builtin::Mirror => (mirror, "bit planes", blocked(1, "only a part of the board flips")),
            Builtin::Groups => (
                if counted { sets::<true, true> } else { sets::<true, false> },
                "flood",
                blocked(1, "wild cells are native only in a `pick`, `first` or `any`"),
            ),
            Builtin::Regions => {
                (if counted { sets::<false, true> } else { sets::<false, false> }, "flood", None)
            }
            Builtin::Cells if arguments[0].is_some() => (cells, "value index", None),
            Builtin::Reach => (reach, "flood", None),
            Builtin::Distances => (distances, "flood", None),
            _ => return None,
        };
        let obstacle =
            obstacle.or(via.map(|_| Obstacle::new(span, "`via:` asks a `def` at every step")));
        let accepted = obstacle.is_none();
        let tally = match self.context.get().standing_by || builtin == Builtin::Cells {
            true => Rc::default(),
            false => self.decide(
                span,
                builtin.signature().name,
                accepted.then_some(name),
                Vec::new(),
                obstacle,
            ),
        };
        accepted.then_some(NativeCall { kernel, instructions, tally, last_reached })
    }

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
