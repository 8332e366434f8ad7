//! The instructions that work on whole values. Most call the same code as the plain evaluator.

use std::rc::Rc;

use super::Machine;
use super::code::{
    BuiltinCall, Changing, Counter, Failure, Journalled, KindOperand, Offsets, StateName, Target,
    Write,
};
use super::kernels::KernelQuery;
use super::registers::{CellReg, Object, Reg, ScratchReg, Word};
use super::threaded::Flow;
use crate::compile::planner::Tally;
use crate::diagnostic::Fault;
use crate::engine::Run;
use crate::ir::{Access, LayerId};
use crate::runtime::assign::Change;
use crate::runtime::builtins::{Adjacency, Call, faults, not_one};
use crate::runtime::operator::{Arithmetic, Comparison, Order};
use crate::runtime::value::{Buffer, List, Record, Type, Value};
use crate::runtime::{explain, meter, operate};

/// The work that a kernel's invariants may take, beyond that for each cell of the board.
const TRIAL_WORK: u64 = 1 << 14;

/// Makes [`General`] and the `match` that runs it, from arms like those of `op.rs`. An arm's value says
/// whether it jumps.
macro_rules! general_instructions {
    (|$machine:ident, $registers:ident, $at:ident| $(
        $(#[$doc:meta])*
        $name:ident
        $({ $($field:ident: $(ref $($_a:lifetime)?)? $type:ty),* $(,)? })?
        $(($operand:ident: $(ref $($_b:lifetime)?)? $operand_type:ty))?
        => $arm:expr,
    )*) => {
        pub enum General {
            $($(#[$doc])* $name $({ $($field: $type),* })? $(($operand_type))?,)*
        }

        impl General {
            /// Runs the instruction at `at`.
            #[inline(never)]
            pub(super) fn run<'a>(&'a self, $machine: &mut Machine<'a>, $at: usize) -> Run<bool> {
                let $registers = &mut $machine.registers;
                let flow: Flow = match *self {
                    $(Self::$name $({ $($(ref $($_a)?)? $field),* })? $(($(ref $($_b)?)? $operand))? => $arm.into(),)*
                };
                Ok(matches!(flow, Flow::Jump))
            }
        }
    };
}

general_instructions! {
    |m, r, at|

    Combine { to: Reg, operator: Arithmetic, operand: Reg } => {
        let operand = r.get(operand);
        m.change(to, |value| operate::combine(operator, value, &operand))?;
    },
    /// `list += more`, which may leave any list in `more`.
    Join { list: Object, more: Object } => {
        let mut other = std::mem::take(&mut r[more]);
        r[list].list_mut().join(other.list_mut())?;
        r.set_object(more, other);
    },
    Compare { to: Word, comparison: Comparison, a: Reg, b: Reg } => {
        r[to] = r.with(a, |a| r.with(b, |b| operate::compare(comparison, a, b)))?.into();
    },
    Index { to: Reg, target: Object, index: Reg } => {
        r.set(to, r.with(index, |index| operate::index(&r[target], index))?)
    },
    Field { to: Reg, of: Object, field: usize } => r.set(to, operate::field(&r[of], field)?),
    MakeList { to: Object, items: ref Vec<Object> } => {
        let list = Buffer::collect(items.iter().map(|&item| r[item].clone()))?;
        r.set_object(to, list.into());
    },
    CountKeys { to: Word, map: Object } => r[to] = r[map].map().count()? as i64,
    MakeRecord { to: Object, fields: ref Vec<Reg> } => {
        let record = Record::of(fields.iter().map(|&field| r.get(field)));
        r.set_object(to, Value::Record(record));
    },
    MakeRange { to: Object, first: Word, last: Word } => {
        r.set_object(to, Value::List(operate::range(r[first], r[last])?))
    },
    AllBut { to: Object, kind: Reg } => r.set_object(to, operate::all_but(r.get(kind))),
    Builtin(call: ref BuiltinCall) => m.builtin(call, at)?,
    Assign {
        target: ref Target,
        path: ref Vec<Access>,
        indices: ref Vec<Reg>,
        each: bool,
        operator: Option<Arithmetic>,
        value: Reg,
    } => {
        let change = Change { operator, value: &r.get(value) };
        let indices: &[Value] = match indices[..] {
            [] => &[],
            [a] => &[r.get(a)],
            [a, b] => &[r.get(a), r.get(b)],
            _ => &Vec::from_iter(indices.iter().map(|&index| r.get(index))),
        };
        match *target {
            Target::Name(name) => {
                m.change(name, |value| change.assign(value, path, indices))?
            }
            Target::Pieces(owner) => {
                change.assign_pieces(&mut m.pieces, &r.get(owner), path, indices, each)?
            }
            Target::Board => change.assign_board(m, indices[0].cells(), each)?,
        }
    },

    Board { to: Object } => r.set_object(to, Value::Grid(m.board.grid()?.clone())),
    SetBoard { grid: Object } => m.board.replace(r[grid].grid().clone()),
    ReadBoardCells { to: Object, cells: Object } => {
        let (to, cells) = r.two(to, cells).expect("their types differ");
        let (to, cells) = (to.emptied(), cells.cells());
        to.extend_words(std::iter::repeat_n(0, cells.len()))?;
        if let List::Words(words) = to {
            m.board.read_into(cells, words.to_mut()?)?;
        }
    },
    CountCells { to: Word, kind: ref KindOperand } => r[to] = m.board.count(&r.kind(kind))? as i64,
    /// Finds the cells of a kind: all at once, or as they are wanted if the board stays as it is.
    StartScan { scan: ScratchReg, counter: Counter, kind: ref KindOperand, lazily: bool } => {
        let kind = r.kind(kind).into_owned();
        m.start_scan(scan, kind, lazily)?;
        let found = m.scratches[scan].scan.found.len();
        m.registers.start_loop(counter, if lazily { 0 } else { found as u64 });
    },

    Pieces { to: Object, layer: LayerId } => r.set_object(to, Value::List(m.pieces.list(layer)?)),
    PiecesAt { to: Object, layer: LayerId, cell: CellReg } => {
        let pieces = m.pieces.on(layer, r.cell(cell))?;
        r[to].emptied().extend_words(pieces.map(|piece| piece.0))?;
    },
    FieldOfPieces { to: Object, of: Object, field: usize } => {
        r.set_object(to, m.pieces.field(&r[of], field)?)
    },
    CountPieces { to: Word, layer: LayerId } => r[to] = m.pieces.count(layer) as i64,
    /// The first or the last piece of a layer, or of those on a cell. There is one.
    EndPiece { to: Word, layer: LayerId, cell: Option<CellReg>, last: bool } => {
        r[to] = m.pieces.end(layer, cell.map(|cell| r.cell(cell)), last)?.0
    },
    AddPieces { layer: LayerId, records: Object } => m.pieces.add_records(layer, &r[records])?,
    Now { to: Word } => r[to] = m.pieces.now(),

    /// Starts to note changes, for `Undo` or `Keep`. `len` is set to the length of the names' journal.
    Checkpoint { of: Changing, len: Word } => {
        r[len] = m.journal.len() as i64;
        if of.board {
            m.board.checkpoint()?;
        }
        if of.pieces {
            m.checkpoints.push(m.pieces.checkpoint())?;
        }
    },
    Undo { of: Changing, len: Word, result: ref Option<(Reg, Type)> } => {
        let len = r[len] as usize;
        m.undo_writes(len)?;
        if of.board {
            m.board.undo()?;
        }
        if of.pieces {
            let result = result.as_ref().map(|(home, ty)| (m.registers.get(*home), ty));
            m.pieces.undo(m.checkpoints.pop().expect("it was pushed"), result)?;
        }
    },
    /// Ends a checkpoint, and keeps what has changed since.
    Keep { of: Changing, unchanged: Word } => {
        let board = !of.board || m.board.keep()?;
        let pieces = !of.pieces
            || m.pieces.keep(m.checkpoints.pop().expect("it was pushed"))?;
        r[unchanged] = (board && pieces).into();
    },
    NoteWrite(write: ref Write) => m.note_write(write)?,
    NoteWhole(name: Journalled) => m.note_whole(name)?,

    /// With `limit`, only so many of the first rows are wanted.
    Sort { rows: ScratchReg, columns: ref Vec<Option<Order>>, limit: Option<Word> } => {
        let limit = limit
            .map_or(usize::MAX, |limit| usize::try_from(r[limit]).unwrap_or(usize::MAX));
        m.scratches[rows].rows.sort(columns, limit)?;
    },
    EndRanking { rows: ScratchReg } => m.scratches[rows].rows.end_ranking(),
    /// The word that is likely to differ most often between states that come together.
    StartSearch { search: ScratchReg, width: usize, lowest: usize, is_breadth_first: bool } => {
        m.scratches[search].search.get_or_insert_default().start(width, lowest, is_breadth_first)
    },
    /// Gives the number that stands for a list or a grid in the states of a search.
    Intern { to: Word, search: ScratchReg, object: Object } => {
        r[to] = m.scratches[search].search().objects.number(&r[object])?;
    },
    Path { to: Object, name: StateName } => {
        r.set_object(to, Value::List(m.scratches[name.search].search().path(name)?))
    },

    /// Bounds the work of a kernel's invariants, until the kernel is asked.
    StartTrial { work_a_cell: u64 } => {
        m.trial_ends = Some(
            meter::work() + TRIAL_WORK + work_a_cell * m.board.shape().size() as u64,
        )
    },
    /// Jumps unless the kernel declines.
    Kernel(query: ref Box<KernelQuery>) => m.run_kernel(query),
    Decline(tally: ref Rc<Tally>) => m.decline(tally),

    Input => m.read_input(at)?,
    SetEmpty(empty: Word) => m.laws.empty = r[empty],
    SetAdjacency { offsets: Object, wrapping: bool } => {
        m.laws.adjacency = Adjacency::symmetric(r[offsets].list().clone(), wrapping)?;
        m.offsets = Offsets::new(m.laws.adjacency.offsets()).unwrap_or_default();
    },
    SetGravity(given: ref Vec<Option<Reg>>) => {
        let given: Vec<_> =
            given.iter().map(|given| given.map(|given| r.get(given))).collect();
        m.laws.gravity = m.laws.gravity.overridden(&given)?;
    },
    Fail(failure: ref Failure) => Err::<(), _>(m.fault(failure))?,
}

impl Machine<'_> {
    /// Changes a register's value in place.
    #[inline(always)]
    fn change(&mut self, at: Reg, change: impl FnOnce(&mut Value) -> Run<()>) -> Run<()> {
        if let Reg::Object(at) = at {
            return change(&mut self.registers[at]);
        }
        let mut value = self.registers.get(at);
        change(&mut value).map(|()| self.registers.set(at, value))
    }

    #[inline(never)]
    fn builtin(&mut self, call: &BuiltinCall, at: usize) -> Run<()> {
        // Only `print` and `require` can have more, so other calls allocate nothing.
        let mut usual = [const { None }; 4];
        let mut many = Vec::new();
        let arguments = usual.get_mut(..call.arguments.len()).unwrap_or_else(|| {
            many.resize(call.arguments.len(), None);
            &mut many
        });
        for (value, argument) in arguments.iter_mut().zip(&call.arguments) {
            if let Some(argument) = *argument {
                // There is nothing to drop, and this spares the test for it.
                std::mem::forget(value.replace(self.registers.get(argument)));
            }
        }
        let result = match call.kernel.as_ref().and_then(|kernel| kernel.attempt(self, arguments)) {
            Some(result) => result,
            None => {
                let via = call.via.map(|via| via.0);
                if let Some(live) = &call.live {
                    self.waiting.save(live, &mut self.registers, &mut self.scratches);
                }
                let result =
                    Call { arguments, types: &call.types, via, world: self }.run(call.builtin);
                if let Some(live) = &call.live {
                    self.waiting.restore(live, &mut self.registers, &mut self.scratches);
                }
                let result = result?;
                call.kernel.iter().for_each(|kernel| kernel.learn_from(self, &result));
                result
            }
        };
        match (call.to, result) {
            // A kernel that was asked only for a count has declined.
            (Reg::Word(count), Value::List(list)) => self.registers[count] = list.len() as i64,
            (to, result) => self.registers.set(to, result),
        }
        self.report_progress(at);
        Ok(())
    }

    #[cold]
    fn fault(&self, failure: &Failure) -> Fault {
        match *failure {
            Failure::EmptyList(builtin) => faults::empty_list(builtin.signature().name),
            Failure::NotOne { length } => not_one(self.registers[length] as u64),
            Failure::Negative { number, what } => faults::negative(self.registers[number], what),
            Failure::SumOverflow => faults::overflow("the sum"),
            Failure::NoCandidate { query, in_loop } => explain::no_candidate(query, in_loop),
        }
    }
}
