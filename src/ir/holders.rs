//! Which names may hold the pieces that a loop or a call makes. See `runtime/value/pieces/sweep.rs`.

use super::{
    EffectTable, Effects, ExprId, ExprKind, Program, SlotId, SlotSet, Statement, StatementKind,
    each_statement,
};

impl EffectTable {
    /// `None` if the loop has nothing to sweep. For a name that it gives to `go`, every state of the
    /// search is a holder.
    pub fn holders_in_loop(&self, program: &Program, of: &Statement) -> Option<Vec<SlotId>> {
        program.layers.first()?;
        let mut offered = SlotSet::new();
        each_statement(of.blocks()[0], &mut |statement| {
            if let StatementKind::Go(given) = &statement.kind {
                offered.extend(given.iter().map(|&(name, _)| name));
            }
        });
        holders(program, &self.of_block(program, std::slice::from_ref(of)), offered)
    }

    /// The call's result may hold them too. It is `None` unless the `def` calls itself, since only
    /// then can it make any number of pieces with no loop.
    pub fn holders_in_call(&self, program: &Program, call: ExprId) -> Option<Vec<SlotId>> {
        let ExprKind::Call(function, _) = program[call].kind else { return None };
        let may_sweep = self.is_recursive(function) && self.of_function(function).removes_pieces;
        may_sweep.then(|| holders(program, &self.of_expr(program, call), SlotSet::new()))?
    }
}

fn holders(program: &Program, effects: &Effects, offered: SlotSet) -> Option<Vec<SlotId>> {
    let may_hold =
        |name: &SlotId| program[*name].ty.holds(&|layer| effects.adds_to.contains(&layer));
    let holders = effects.assigned().chain(offered).filter(may_hold);
    (!effects.adds_to.is_empty() && effects.removes_pieces).then(|| holders.collect())
}
