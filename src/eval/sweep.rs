//! Frees removed pieces, as `runtime/value/pieces/sweep.rs` explains. No rule can tell that it does.

use std::rc::Rc;

use super::Evaluator;
use crate::ir::{EffectTable, SlotId};
use crate::runtime::value::{Epoch, NO_EPOCH, Type, Value};

pub struct Sweep {
    epoch: Epoch,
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
        Some(Sweep { epoch: NO_EPOCH, holders })
    }

    pub(super) fn sweep(&mut self, sweep: &mut Option<Sweep>, result: Option<(&Value, &Type)>) {
        let Some(Sweep { epoch, holders }) = sweep else { return };
        if !self.pieces.wants_sweep(epoch) {
            return;
        }
        let Self { program, names, searches, pieces, .. } = self;
        pieces.sweep(*epoch, &|marker| {
            for &name in holders.iter() {
                let ty = &program[name].ty;
                marker.mark(&names[name.0], ty)?;
                searches.last().map_or(Some(()), |search| search.mark(name, ty, marker))?;
            }
            result.map_or(Some(()), |(value, ty)| marker.mark(value, ty))
        });
    }
}
