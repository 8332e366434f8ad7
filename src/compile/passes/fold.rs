//! Works out ahead of the run what is made of constants alone, by asking the plain evaluator.
//!
//! A word or a cell that it finds becomes a literal. Any other value is noted beside its expression,
//! whose parts stay as they are, since the planner may want one of them alone: the `9` of `2..9`.

use rustc_hash::FxHashMap;

use super::Optimised;
use crate::eval::Evaluator;
use crate::ir::{ExprId, ExprKind, Program, SlotSet, StatementKind};
use crate::runtime::builtins::{Effect, Laws};
use crate::runtime::input::Scope;
use crate::runtime::limits::with_stack;
use crate::runtime::meter;
use crate::runtime::value::Value;

/// What takes more work is left to the run, which may never need it.
const MOST_WORK: u64 = 1 << 12;
/// For all constants together. They are kept before the memory limit holds, and this bounds them to
/// a few MiB.
const MOST_WORK_IN_ALL: u64 = 1 << 16;

struct Folder<'a> {
    program: &'a Program,
    evaluator: Evaluator<'a>,
    /// The names whose values the evaluator has.
    known: SlotSet,
    work_left: u64,
    constants: FxHashMap<ExprId, Value>,
    /// The constants that `plan` tells of.
    noted: Vec<ExprId>,
}

pub fn run(optimised: &mut Optimised) {
    let Optimised { program, effects, assigned, .. } = optimised;
    let mut folder = Folder {
        program,
        evaluator: Evaluator::detached(program, effects, Laws::standard()),
        known: SlotSet::new(),
        work_left: MOST_WORK_IN_ALL,
        constants: FxHashMap::default(),
        noted: Vec::new(),
    };
    for statement in program.statements() {
        let named = match &statement.kind {
            StatementKind::Let(slot, value) => &[(*slot, *value)][..],
            StatementKind::Kinds(kinds) => kinds,
            _ => &[],
        };
        for root in statement.exprs() {
            if folder.is_closed(root) {
                folder.fold(root);
            }
            let name = named.iter().find(|&&(slot, value)| value == root && !assigned[slot.0]);
            if let (Some(&(slot, _)), Some(value)) = (name, folder.constants.get(&root)) {
                folder.evaluator.set(slot, value.clone());
                folder.known.insert(slot);
            }
        }
    }
    // A literal has no instruction that makes it, so each needs a value, wherever it stands.
    for (id, expr) in program.exprs.iter().enumerate() {
        if matches!(expr.kind, ExprKind::Text(_) | ExprKind::Offsets(_) | ExprKind::Layer(_)) {
            folder.fold(ExprId(id));
        }
    }
    let Folder { evaluator, constants, noted, .. } = folder;
    drop(evaluator);
    noted.into_iter().for_each(|id| optimised.note("fold", id, "is a constant"));
    for (id, value) in constants {
        match value {
            Value::Word(word) => optimised.program.exprs[id.0].kind = ExprKind::Word(word),
            Value::Cell(cell) => optimised.program.exprs[id.0].kind = ExprKind::Offset(cell),
            object => drop(optimised.constants.insert(id, object)),
        }
    }
}

impl Folder<'_> {
    /// Whether it is made of constants alone. If not, those of its parts that are get folded.
    fn is_closed(&mut self, id: ExprId) -> bool {
        let program = self.program;
        let children = program[id].kind.children();
        let closed: Vec<_> =
            children.iter().map(|&child| with_stack(|| self.is_closed(child))).collect();
        let is_closed = match &program[id].kind {
            ExprKind::Slot(slot) => self.known.contains(slot),
            ExprKind::Comprehension(_) => false,
            kind => is_pure(kind) && !closed.contains(&false),
        };
        for (&child, _) in children.iter().zip(closed).filter(|&(_, closed)| closed && !is_closed) {
            self.fold(child);
        }
        // A query has names of its own, which its parts use. It counts only once it has a value.
        is_closed
            || matches!(program[id].kind, ExprKind::Comprehension(_))
                && program.walk(id).all(|part| is_pure(&program[part].kind))
                && program.free_slots(id).iter().all(|slot| self.known.contains(slot))
                && self.evaluate(id)
    }

    /// An error is the run's to meet, if it ever comes this way. The parts may still have values.
    fn fold(&mut self, id: ExprId) {
        if !self.constants.contains_key(&id) && !self.evaluate(id) {
            let children = self.program[id].kind.children();
            children.into_iter().for_each(|child| with_stack(|| self.fold(child)));
        }
    }

    /// Says whether it has found a value.
    fn evaluate(&mut self, id: ExprId) -> bool {
        let children = self.program[id].kind.children();
        let value = match self.work_left {
            _ if children.is_empty() => self.evaluator.evaluate(id).ok(),
            0 => None,
            _ => meter::aside(Some(MOST_WORK), || {
                let value = self.evaluator.evaluate(id).ok();
                self.work_left = self.work_left.saturating_sub(meter::work().min(MOST_WORK * 2));
                value
            }),
        };
        let Some(value) = value else { return false };
        self.constants.insert(id, value);
        if children.iter().any(|&child| !matches!(self.program[child].kind, ExprKind::Word(_))) {
            self.noted.push(id);
        }
        true
    }
}

/// Whether it depends on nothing but its parts and the names in it.
fn is_pure(kind: &ExprKind) -> bool {
    use ExprKind::*;
    match kind {
        Builtin { builtin, .. } => builtin.signature().effect == Effect::Pure,
        After { .. } | Call(..) | Pieces(_) | PiecesAt(..) | Path(_) | Is(..) => false,
        Record { .. } | Comprehension(_) => true,
        Word(_) | Text(_) | Offset(_) | Offsets(_) | Layer(_) | Cell(..) | List(_) | Slot(_)
        | Range(..) | Negate(_) | Not(_) | AllBut(_) | Arithmetic(..) | Compare(..) | And(..)
        | Or(..) | In(..) | If(..) | Index(..) | Field(..) => true,
    }
}
