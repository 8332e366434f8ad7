//! Which names may hold the pieces that a loop or a call makes. See `runtime/value/pieces/sweep.rs`.

use super::{EffectTable, Effects, ExprId, ExprKind, Program, SlotId, Statement, StatementKind};
use crate::runtime::limits::with_stack;

impl EffectTable {
    /// `None` if the loop has nothing to sweep, or if its pieces may be held by more than names: by its
    /// own query, or by the states of a search.
    pub fn holders_in_loop(&self, program: &Program, of: &Statement) -> Option<Vec<SlotId>> {
        program.layers.first()?;
        let query = self.of_exprs(program, of.query().into_iter().flat_map(|query| query.exprs()));
        let holders = holders(program, &self.of_block(program, std::slice::from_ref(of)))?;
        (!query.adds_pieces && !offers_pieces(program, of.blocks()[0])).then_some(holders)
    }

    /// The call's result may hold them too. It is `None` unless the `def` calls itself, since only
    /// then can it make any number of pieces with no loop.
    pub fn holders_in_call(&self, program: &Program, call: ExprId) -> Option<Vec<SlotId>> {
        let ExprKind::Call(function, _) = program[call].kind else { return None };
        let may_sweep = self.is_recursive(function) && self.of_function(function).adds_pieces;
        may_sweep.then(|| holders(program, &self.of_expr(program, call)))?
    }
}

fn holders(program: &Program, effects: &Effects) -> Option<Vec<SlotId>> {
    let holders = effects.assigned().filter(|&slot| program[slot].ty.holds_pieces());
    (effects.adds_pieces && effects.removes_pieces).then(|| holders.collect())
}

/// Whether a block may offer a piece to a search that it is in.
fn offers_pieces(program: &Program, block: &[Statement]) -> bool {
    block.iter().any(|statement| match &statement.kind {
        StatementKind::Go(given) => given.iter().any(|&(name, _)| program[name].ty.holds_pieces()),
        StatementKind::Search { .. } => false,
        _ => statement.blocks().iter().any(|inner| with_stack(|| offers_pieces(program, inner))),
    })
}
