//! Hands work to the kernels: a whole call of a built-in, or the choice of a query's best candidates.

use std::rc::Rc;

use super::Machine;
use super::registers::{Reg, ScratchReg};
use crate::compile::planner::{Kernel, Tally};
use crate::kernels::flood::Flood;
use crate::kernels::{Attempt, Declined, Instructions, Planes};
use crate::runtime::builtins::{Builtin, faults};
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Kind, Value};

/// A kernel passes over the whole board, which does not pay for a flood of less than this part of it.
const SMALLEST_SHARE_FLOODED: usize = 12;
const MOST_VALUES_JOINED: usize = 256;

/// A kernel in front of a built-in, with the same arguments.
pub struct KernelCall {
    pub builtin: Builtin,
    /// Whether only the length of its list is wanted.
    pub counted: bool,
    pub instructions: Instructions,
    pub tally: Rc<Tally>,
    /// Its place in [`Machine::reached`].
    pub number: usize,
}

/// A kernel in front of a query, which leaves only the best candidates.
pub struct KernelQuery {
    /// Its place among the kernels of a run.
    pub number: usize,
    /// A kernel keeps what it has learnt of the board, so each run has its own copy of this.
    pub kernel: Kernel,
    pub invariants: Vec<Operand>,
    pub rows: ScratchReg,
    pub instructions: Instructions,
    pub tally: Rc<Tally>,
}

/// Where one of a kernel's invariants comes from.
pub enum Operand {
    Value(Reg),
    Board,
    /// An argument of a `def`, which only later invariants read.
    Unused,
    /// The kind that covers what either of two earlier ones does.
    Union(usize, usize),
}

impl KernelCall {
    pub fn attempt(&self, machine: &mut Machine, arguments: &[Option<Value>]) -> Option<Value> {
        let result = self.tally.count(self.run(machine, arguments))?;
        self.learn_from(machine, &result);
        Some(result)
    }

    pub fn learn_from(&self, machine: &mut Machine, result: &Value) {
        if matches!(self.builtin, Builtin::Reach | Builtin::Distances) {
            machine.reached[self.number] = result.list().len();
        }
    }

    fn run(&self, machine: &mut Machine, arguments: &[Option<Value>]) -> Attempt<Value> {
        let argument = |name| self.builtin.parameter(name).and_then(|at| arguments[at].as_ref());
        let first = || arguments[0].as_ref().expect("the checker insists on required arguments");
        let shape = machine.board.shape();
        let flood = |machine: &mut Machine, kind: Option<&Value>, symmetric| {
            if machine.reached[self.number] < shape.size() / SMALLEST_SHARE_FLOODED {
                return Err(Declined("the last flood here covered little of the board"));
            }
            meter::spend(shape.work())?;
            let adjacency = machine.laws.adjacency.overridden(argument("adjacency"), symmetric)?;
            let kind = kind.map_or(Kind::ANY, Kind::of);
            kind.make_room()?;
            Flood::new(machine.board.grid()?, &kind, &adjacency)
        };
        match self.builtin {
            Builtin::Fall => {
                let gravity = machine.laws.gravity_for(arguments)?;
                self.on_planes(machine, |planes| planes.fall(&gravity))
            }
            Builtin::Rotate => self.on_planes(machine, |planes| planes.rotate(first().word())),
            Builtin::Mirror => {
                let sideways = faults::side(first().cell())?.row == 0;
                self.on_planes(machine, |planes| planes.mirror(sideways))
            }
            Builtin::Groups if let Some(wild) = argument("wild") => {
                let shared = argument("shared").is_none_or(|shared| shared.word() != 0);
                flood(machine, argument("kind"), true)?.wild_groups(
                    machine.board.grid()?,
                    &Kind::of(wild),
                    shared,
                )
            }
            Builtin::Groups | Builtin::Regions => {
                let mut flood = flood(machine, argument("kind"), true)?;
                let equal_in = if self.builtin == Builtin::Groups {
                    Some(&**machine.board.grid()?)
                } else {
                    None
                };
                let count = flood.label_sets(equal_in)?;
                if self.counted { Ok(Value::Word(count as i64)) } else { flood.sets() }
            }
            Builtin::Reach => flood(machine, argument("through"), false)?.reach(first().cells()),
            Builtin::Steps => flood(machine, argument("through"), false)?.steps(first().cells()),
            _ => flood(machine, argument("through"), false)?.distances(first().cells()),
        }
    }

    fn on_planes(&self, machine: &mut Machine, change: impl FnOnce(&mut Planes)) -> Attempt<Value> {
        meter::spend(machine.board.shape().work() / 8)?;
        machine
            .board
            .change_planes(machine.laws.empty, self.instructions, change)
            .map(|()| Value::default())
    }
}

fn union(a: &Value, b: &Value) -> Attempt<Value> {
    let kinds = [a, b].map(Kind::of);
    let both = kinds[0].few_values(MOST_VALUES_JOINED).zip(kinds[1].few_values(MOST_VALUES_JOINED));
    let (a, b) = both.ok_or(Declined("`or` joins kinds of many values"))?;
    Ok(Buffer::collect(a.chain(b))?.into())
}

impl Machine<'_> {
    /// Puts elements of the query's source in its rows, in order, among which is its winner if it has
    /// one. It says whether the kernel took the work.
    #[inline(never)]
    pub(super) fn narrow(&mut self, query: &KernelQuery) -> bool {
        self.trial_ends = None;
        let attempt = self.try_to_narrow(query);
        self.handed.clear();
        query.tally.count(attempt).is_some()
    }

    pub(super) fn decline(&mut self, tally: &Tally) {
        self.trial_ends = None;
        tally.count::<()>(Err(Declined("it met an error or a limit")));
    }

    /// Puts the values of a kernel's invariants in `handed`.
    pub(super) fn hand_in(&mut self, operands: &[Operand]) -> Attempt<()> {
        let values = &mut self.handed;
        // A call that failed in a trial may have left its arguments.
        values.clear();
        for operand in operands {
            values.push(match *operand {
                Operand::Value(value) => self.registers.get(value),
                Operand::Board => Value::Grid(self.board.grid()?.clone()),
                Operand::Unused => Value::default(),
                Operand::Union(a, b) => union(&values[a], &values[b])?,
            });
        }
        Ok(())
    }

    fn try_to_narrow(&mut self, query: &KernelQuery) -> Attempt<()> {
        self.hand_in(&query.invariants)?;
        let invariants = &self.handed;
        let plan = || query.kernel.unused_copy();
        let adjacency = &self.laws.adjacency;
        let size = self.board.shape().size();
        let rows = &mut self.scratches[query.rows].rows;
        match self.kernels[query.number].get_or_insert_with(plan) {
            Kernel::Groups(pick) => {
                pick.accepts(invariants, adjacency)?;
                meter::spend(size / 16)?;
                let planes = self.board.planes(self.laws.empty, query.instructions)?;
                let winners = pick.winners(planes, invariants, adjacency)?;
                query.tally.flooded.set(pick.flooded);
                winners.into_iter().try_for_each(|group| rows.push_value(group))?;
            }
            Kernel::Cells(pick) => {
                let board = self.board.watched(pick.needs_index())?;
                let shape = board.grid.shape();
                for &(_, index) in pick.contenders(&board, invariants, adjacency)? {
                    rows.push_value(Value::Cell(shape.cell_at(index)))?;
                }
            }
        }
        Ok(())
    }
}
