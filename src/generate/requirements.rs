//! The places at which a rule file can refuse an input: each `require` and each `only`.

use rustc_hash::FxHashSet;

use crate::ir::{EffectTable, ExprId, ExprKind, Program, SlotId};
use crate::runtime::builtins::Builtin;
use crate::source::Span;

pub struct Requirement {
    /// The whole call.
    pub span: Span,
    /// The first top-level statement that comes to it.
    pub stage: usize,
    /// Whether a run may come to it more than once.
    pub is_repeated: bool,
    /// The condition of a `require`, or the list of an `only`. `None` where the names that it uses
    /// may be gone by the time that a failure is looked at.
    pub demand: Option<ExprId>,
    /// One use of each name that its arguments use, in the `def`s that they call too, and that is
    /// sure to have a value when it fails.
    pub names: Vec<ExprId>,
}

/// `is_global` tells the names of the top level.
pub fn requirements(
    program: &Program,
    effects: &EffectTable,
    is_global: impl Fn(SlotId) -> bool,
) -> Vec<Requirement> {
    let (mut all, mut visited) = (Vec::<Requirement>::new(), FxHashSet::default());
    for (stage, statement) in program.body.iter().enumerate() {
        for (id, owner) in program.reach(std::slice::from_ref(statement), Vec::new(), &mut visited)
        {
            let span = program[id].span;
            let ExprKind::Builtin { builtin: Builtin::Require | Builtin::Only, arguments, .. } =
                &program[id].kind
            else {
                continue;
            };
            // Of a `def` that is checked for several types, nothing says which instance failed.
            if let Some(twin) = all.iter_mut().find(|other| other.span == span) {
                twin.demand = None;
                continue;
            }
            let (free, mut seen) = (program.free_slots(id), FxHashSet::default());
            let is_set =
                |slot| free.contains(&slot) || is_global(slot) && program[slot].span < span;
            let used =
                program.reach(&[], vec![id], &mut FxHashSet::default()).into_iter().map(|it| it.0);
            let names = used
                .filter(|&id| program.slot_of(id).is_some_and(|it| is_set(it) && seen.insert(it)));
            all.push(Requirement {
                span,
                stage,
                is_repeated: owner.is_some() || !statement.exprs().contains(&id),
                demand: arguments[0].filter(|_| !owner.is_some_and(|it| effects.is_recursive(it))),
                names: names.collect(),
            });
        }
    }
    all
}
