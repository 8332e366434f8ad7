//! Frees removed pieces, as `runtime/value/pieces/sweep.rs` explains. No rule can tell that it does.

use std::rc::Rc;

use super::Evaluator;
use crate::ir::{EffectTable, SlotId};
use crate::runtime::value::{Epoch, Type, Value};

pub struct Sweep {
    /// The first sweep only sets it.
    epoch: Option<Epoch>,
    /// The names that may hold the pieces of the loop or the call.
    holders: Rc<[SlotId]>,
}

impl Evaluator<'_> {
    pub(super) fn start_sweep<T>(
        &mut self,
        code: &T,
        find: &dyn Fn(&EffectTable) -> Option<Vec<SlotId>>,
    ) -> Option<Sweep> {
        self.program.layers.first()?;
        let known = self.known_holders.entry(std::ptr::from_ref(code).addr());
        let holders = known.or_insert_with(|| find(self.effects).map(Rc::from)).clone()?;
        Some(Sweep { epoch: None, holders })
    }

    pub(super) fn sweep(&mut self, sweep: &mut Option<Sweep>, result: Option<(&Value, &Type)>) {
        let Some(Sweep { epoch, holders }) = sweep else { return };
        let epoch = *epoch.get_or_insert(self.pieces.epoch());
        if self.pieces.wants_sweep(epoch) {
            let named = holders.iter().map(|&slot| (&self.names[slot.0], &self.program[slot].ty));
            self.pieces.sweep(epoch, named.chain(result).map(|(value, ty)| (value.clone(), ty)));
        }
    }
}
