//! Frees removed pieces, as `runtime/value/pieces/sweep.rs` explains. No rule can tell that it does.

use std::rc::Rc;

use super::Evaluator;
use crate::ir::{EffectTable, SlotId};
use crate::runtime::value::{Epoch, Type, Value};

/// When a loop or a call began, and the names that may hold its pieces.
pub type Sweep = Option<(Epoch, Rc<[SlotId]>)>;

impl Evaluator<'_> {
    pub(super) fn start_sweep<T>(
        &mut self,
        code: &T,
        find: &dyn Fn(&EffectTable) -> Option<Vec<SlotId>>,
    ) -> Sweep {
        self.program.layers.first()?;
        let known = self.known_holders.entry(std::ptr::from_ref(code).addr());
        let holders = known.or_insert_with(|| find(self.effects).map(Rc::from)).clone()?;
        Some((self.pieces.epoch(), holders))
    }

    pub(super) fn sweep(&mut self, sweep: &Sweep, result: Option<(&Value, &Type)>) {
        if let Some((epoch, holders)) = sweep
            && self.pieces.wants_sweep(*epoch)
        {
            let named = holders.iter().map(|&slot| (&self.names[slot.0], &self.program[slot].ty));
            self.pieces.sweep(*epoch, named.chain(result).map(|(value, ty)| (value.clone(), ty)));
        }
    }
}
