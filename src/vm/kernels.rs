//! Hands work to the kernels: a whole call of a built-in, the choice of a query's best candidates, or a
//! loop over the whole board.

use std::rc::Rc;

use super::Machine;
use super::registers::{Reg, ScratchReg};
use crate::compile::planner::Tally;
use crate::kernels::flood::Flood;
use crate::kernels::{
    Attempt, BackOff, CellPick, Declined, FAULTED, Given, GroupPick, Instructions, Kernel, Planes,
};
use crate::runtime::builtins::{Builtin, faults};
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Kind, Value};

/// A kernel passes over the whole board, which does not pay for a flood of less than this part of it.
const SMALLEST_SHARE_FLOODED: usize = 12;
const MOST_VALUES_JOINED: usize = 256;

/// A place in the bytecode where a kernel is asked.
pub struct Site {
    /// Its place in [`Machine::kernels`].
    pub number: usize,
    pub instructions: Instructions,
    pub tally: Rc<Tally>,
}

/// What the kernel at a site has learnt during one run. Each sort of kernel uses its own field.
#[derive(Default)]
pub struct Memory {
    cells: CellPick,
    groups: GroupPick,
    arrays: BackOff,
    /// How many cells its last flood reached.
    reached: Option<usize>,
}

/// A kernel in front of a built-in, with the same arguments.
pub struct KernelCall {
    pub site: Site,
    pub builtin: Builtin,
    /// Whether only the length of its list is wanted.
    pub counted: bool,
}

/// A kernel in front of a query.
pub struct KernelQuery {
    pub site: Site,
    pub kernel: Kernel,
    pub operands: Vec<Operand>,
    pub targets: Targets,
}

/// Where its results go.
pub enum Targets {
    Values(Vec<Reg>),
    Rows(ScratchReg),
}

/// Where one of a kernel's invariants comes from.
pub enum Operand {
    Value(Reg),
    Board,
    /// The kind that covers what either of two earlier ones does.
    Union(usize, usize),
}

impl KernelCall {
    pub fn attempt(&self, machine: &mut Machine, arguments: &[Option<Value>]) -> Option<Value> {
        let result = self.site.tally.count(self.run(machine, arguments))?;
        self.learn_from(machine, &result);
        Some(result)
    }

    pub fn learn_from(&self, machine: &mut Machine, result: &Value) {
        if matches!(self.builtin, Builtin::Reach | Builtin::Distances) {
            machine.kernels[self.site.number].reached = Some(result.list().len());
        }
    }

    fn run(&self, machine: &mut Machine, arguments: &[Option<Value>]) -> Attempt<Value> {
        let argument = |name| self.builtin.parameter(name).and_then(|at| arguments[at].as_ref());
        let first = || arguments[0].as_ref().expect("the checker insists on required arguments");
        let shape = machine.board.shape();
        let flood = |machine: &mut Machine, kind: Option<&Value>, symmetric| {
            let reached = machine.kernels[self.site.number].reached;
            if reached.is_some_and(|cells| cells < shape.size() / SMALLEST_SHARE_FLOODED) {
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
            Builtin::Groups | Builtin::Regions => {
                let flood = flood(machine, argument("kind"), true)?;
                let grid = &**machine.board.grid()?;
                if let Some(wild) = argument("wild") {
                    let shared = argument("shared").is_none_or(|shared| shared.word() != 0);
                    return flood.wild_groups(grid, &Kind::of(wild), shared);
                }
                flood.sets((self.builtin == Builtin::Groups).then_some(grid), self.counted)
            }
            Builtin::Reach => flood(machine, argument("through"), false)?.reach(first().cells()),
            Builtin::Steps => flood(machine, argument("through"), false)?.steps(first().cells()),
            _ => flood(machine, argument("through"), false)?.distances(first().cells()),
        }
    }

    fn on_planes(&self, machine: &mut Machine, change: impl FnOnce(&mut Planes)) -> Attempt<Value> {
        meter::spend(machine.board.shape().work() / 8)?;
        machine.board.change_planes(machine.laws.empty, self.site.instructions, change)?;
        Ok(Value::default())
    }
}

#[inline(never)]
fn union(a: &Value, b: &Value) -> Attempt<Value> {
    let kinds = [a, b].map(Kind::of);
    let both = kinds[0].few_values(MOST_VALUES_JOINED).zip(kinds[1].few_values(MOST_VALUES_JOINED));
    let (a, b) = both.ok_or(Declined("`or` joins kinds of many values"))?;
    Ok(Buffer::collect(a.chain(b))?.into())
}

impl Machine<'_> {
    /// Says whether the kernel took the work.
    #[inline(never)]
    pub(super) fn run_kernel(&mut self, query: &KernelQuery) -> bool {
        self.trial_ends = None;
        let attempt = if let Kernel::Arrays(_) = query.kernel {
            let mut back_off = self.kernels[query.site.number].arrays;
            let attempt = back_off.attempt(|| self.try_kernel(query));
            self.kernels[query.site.number].arrays = back_off;
            attempt
        } else {
            self.try_kernel(query)
        };
        self.handed.clear();
        query.site.tally.count(attempt).is_some()
    }

    pub(super) fn decline(&mut self, tally: &Tally) {
        self.trial_ends = None;
        tally.count::<()>(Err(FAULTED));
    }

    /// Puts the values of a kernel's invariants in `handed`.
    #[inline(always)]
    fn hand_in(&mut self, operands: &[Operand]) -> Attempt<()> {
        let values = &mut self.handed;
        for operand in operands {
            values.push(match *operand {
                Operand::Value(value) => self.registers.get(value),
                Operand::Board => Value::Grid(self.board.grid()?.clone()),
                Operand::Union(a, b) => union(&values[a], &values[b])?,
            });
        }
        Ok(())
    }

    /// A pick puts elements of the query's source in its rows, in order, among which is its winner if it
    /// has one.
    fn try_kernel(&mut self, query: &KernelQuery) -> Attempt<()> {
        self.hand_in(&query.operands)?;
        let Site { number, instructions, ref tally } = query.site;
        let (invariants, adjacency, shape) =
            (&self.handed, &self.laws.adjacency, self.board.shape());
        let given = Given { invariants, adjacency, shape, instructions };
        let Memory { cells, groups, .. } = &mut self.kernels[number];
        match (&query.kernel, &query.targets) {
            (Kernel::Pick(ranking), &Targets::Rows(rows))
                if let Some(grouping) = ranking.grouping =>
            {
                let links = grouping.links(given)?;
                meter::spend(shape.size() / 16)?;
                let planes = self.board.planes(self.laws.empty, instructions)?;
                for group in groups.winners(ranking, planes, invariants, links)? {
                    self.scratches[rows].rows.push_object(group)?;
                }
                tally.flooded.set(groups.flooded);
            }
            (Kernel::Pick(ranking), &Targets::Rows(rows)) => {
                let needs_index = ranking.neighbour_counts.iter().any(|it| it.sparse.is_some());
                for &index in cells.pick(ranking, &self.board.watched(needs_index)?, given)? {
                    let cell = shape.cell_at(index);
                    self.scratches[rows].rows.extend(&[cell.row, cell.col], 2)?;
                }
            }
            (Kernel::Arrays(program), &Targets::Rows(rows)) => {
                let results = program.run(given, &mut self.arrays)?;
                self.scratches[rows].rows.extend(&results.rows, results.width)?;
            }
            (Kernel::Arrays(program), Targets::Values(targets)) => {
                let values = program.run(given, &mut self.arrays)?.values;
                targets.iter().zip(values).for_each(|(&to, value)| self.registers.set(to, value));
            }
            (Kernel::Pick(_), Targets::Values(_)) => unreachable!("a pick gives rows"),
        }
        Ok(())
    }
}
