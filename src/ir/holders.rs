//! Which names may hold the pieces that a loop or a call makes. See `runtime/value/pieces/sweep.rs`.

use super::{EffectTable, Effects, ExprId, ExprKind, Program, SlotId, Statement};

impl EffectTable {
    /// `None` if the loop has nothing to sweep.
    pub fn holders_in_loop(&self, program: &Program, of: &Statement) -> Option<Vec<SlotId>> {
        program.layers.first()?;
        holders(program, &self.of_block(program, std::slice::from_ref(of)))
    }

    /// The call's result may hold them too. It is `None` unless the `def` calls itself, since only
    /// then can it make any number of pieces with no loop.
    pub fn holders_in_call(&self, program: &Program, call: ExprId) -> Option<Vec<SlotId>> {
        let ExprKind::Call(function, _) = program[call].kind else { return None };
        let may_sweep = self.is_recursive(function) && self.of_function(function).removes_pieces;
        may_sweep.then(|| holders(program, &self.of_expr(program, call)))?
    }
}

fn holders(program: &Program, effects: &Effects) -> Option<Vec<SlotId>> {
    let may_hold =
        |name: &SlotId| program[*name].ty.holds(&|layer| effects.adds_to.contains(&layer));
    let holders = effects.assigned().filter(may_hold);
    (!effects.adds_to.is_empty() && effects.removes_pieces).then(|| holders.collect())
}
