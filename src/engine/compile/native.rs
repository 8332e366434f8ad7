//! Puts a kernel in front of a built-in.

use std::rc::Rc;

use super::Compiler;
use crate::builtins::{Builtin, faults};
use crate::engine::machine::Machine;
use crate::engine::native::flood::Flood;
use crate::engine::native::{Attempt, Declined, Instructions, Planes};
use crate::engine::planner::{Obstacle, Tally, torus};
use crate::ir::{ExprId, ExprKind};
use crate::value::{Buffer, Kind, Value};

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
    on_planes(m, instructions, |planes| planes.fall(&gravity))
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

impl Compiler<'_> {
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
            Builtin::Fall => (fall, "bit planes", None),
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
        let floods = floods_from_cells || matches!(builtin, Builtin::Groups | Builtin::Regions);
        let obstacle = obstacle.or_else(|| torus(self.program).filter(|_| floods));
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
}
