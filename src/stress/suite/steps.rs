//! Sums up all the steps of a run, to tell whether an edit changes any of them.

use std::hash::{Hash, Hasher};
use std::io;

use rustc_hash::FxHasher;

use crate::engine::{Event, Hooks, Observer, State};
use crate::ir::BOARD;
use crate::source::Span;
use crate::stress::runner::{Case, Runner};
use crate::stress::variant::Variant;

/// A hash of every value that a run assigns, picks or leaves on the board.
pub fn digest(runner: &Runner, variant: &Variant, case: &Case) -> Option<u64> {
    let mut digest = Digest(FxHasher::default());
    let hooks = Hooks { observer: Some(&mut digest), ..Hooks::default() };
    runner.watch(variant, case, hooks).then(|| digest.0.finish())
}

struct Digest(FxHasher);

impl Observer for Digest {
    fn observe(&mut self, _: Span, event: Event, state: &mut State) -> io::Result<()> {
        let names = match &event {
            Event::Assign(slot, _) => std::slice::from_ref(slot),
            Event::Pick(report) if report.candidates > 0 => report.names,
            Event::Pass(names) => names,
            Event::Verb(..) => &[BOARD],
            _ => &[],
        };
        names.iter().for_each(|&name| state.value(name).hash(&mut self.0));
        for &piece in state.take_touched_pieces().iter() {
            state.pieces.rows.fields(piece).for_each(|field| field.hash(&mut self.0));
        }
        Ok(())
    }
}
