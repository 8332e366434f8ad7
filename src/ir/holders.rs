//! Which names may hold the pieces that a loop or a call makes. See `runtime/value/pieces/sweep.rs`.

use super::{EffectTable, Effects, ExprId, ExprKind, Program, SlotId, Statement, StatementKind};
use crate::runtime::limits::with_stack;

impl EffectTable {
    /// `None` if the loop has nothing to sweep, or if the states of a search may hold its pieces.
    pub fn holders_in_loop(&self, program: &Program, of: &Statement) -> Option<Vec<SlotId>> {
        program.layers.first()?;
        let effects = self.of_block(program, std::slice::from_ref(of));
        holders(program, &effects)
            .filter(|_| !offers(of.blocks()[0], &|name| may_hold(program, name, &effects)))
    }

    /// The call's result may hold them too. It is `None` unless the `def` calls itself, since only
    /// then can it make any number of pieces with no loop.
    pub fn holders_in_call(&self, program: &Program, call: ExprId) -> Option<Vec<SlotId>> {
        let ExprKind::Call(function, _) = program[call].kind else { return None };
        let may_sweep = self.is_recursive(function) && self.of_function(function).removes_pieces;
        may_sweep.then(|| holders(program, &self.of_expr(program, call)))?
    }
}

fn may_hold(program: &Program, name: SlotId, effects: &Effects) -> bool {
    program[name].ty.holds(&|layer| effects.adds_to.contains(&layer))
}

fn holders(program: &Program, effects: &Effects) -> Option<Vec<SlotId>> {
    let holders = effects.assigned().filter(|&name| may_hold(program, name, effects));
    (!effects.adds_to.is_empty() && effects.removes_pieces).then(|| holders.collect())
}

/// Whether a block may give a value for a name that is `wanted` to a search that it is in.
fn offers(block: &[Statement], wanted: &dyn Fn(SlotId) -> bool) -> bool {
    block.iter().any(|statement| match &statement.kind {
        StatementKind::Go(given) => given.iter().any(|&(name, _)| wanted(name)),
        StatementKind::Search { .. } => false,
        _ => statement.blocks().iter().any(|inner| with_stack(|| offers(inner, wanted))),
    })
}
