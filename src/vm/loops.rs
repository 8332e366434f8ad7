//! What loops do now and then: pay for their passes, free removed pieces, and look for a cycle.

use std::rc::Rc;

use super::code::{ContextKind, Counter, Holder, Sweep, Watch};
use super::registers::Reg;
use super::{Machine, PASSES_A_CHARGE};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::run;
use crate::engine::Run;
use crate::ir::SlotId;
use crate::runtime::builtins::World;
use crate::runtime::cycle::{CycleWatch, Watched};
use crate::runtime::explain;
use crate::runtime::host::Progress;
use crate::runtime::meter;
use crate::runtime::value::{Grid, Value};

/// A loop that has done less work is not worth watching yet.
const LEAST_WORK_WATCHED: u64 = 512;
/// Looking after each pass would slow a loop whose passes do less work.
const LIGHT_PASS: u64 = 64;

impl Machine<'_> {
    #[cold]
    #[inline(never)]
    pub(super) fn refuel(&mut self, at: usize) -> Run<()> {
        let passes = self.unpaid_passes();
        self.fuel = PASSES_A_CHARGE;
        meter::spend(passes)?;
        if self.trial_ends.is_some_and(|end| meter::work() > end) {
            return Err(Diagnostic::unplaced(run::TIME_LIMIT, "the trial took too long").into());
        }
        self.report_progress(at);
        Ok(())
    }

    pub(super) fn report_progress(&mut self, at: usize) {
        if !self.host.wants_progress() {
            return;
        }
        let at = self.calls.first().map_or(at, |outermost| outermost.returns_to.saturating_sub(1));
        let mut progress = Progress::default();
        for context in self.contexts_of(at) {
            let [pass, passes] = match context.kind {
                ContextKind::Loop { counter, .. } => {
                    [counter.done(), counter.total()].map(|it| self.registers[it])
                }
                ContextKind::Search { search, .. } => {
                    [self.scratches[search].search.as_ref().map_or(0, |it| it.len() as i64), 0]
                }
                ContextKind::Inlined(_) | ContextKind::Trial { .. } => continue,
            };
            progress = Progress {
                span: context.span,
                pass: pass as u64,
                passes: (passes > 0).then_some(passes as u64),
                ..progress
            };
        }
        self.host.report(progress);
    }

    #[inline(never)]
    pub(super) fn sweep(&mut self, sweep: &Sweep) {
        let Self { pieces, registers, scratches, .. } = self;
        pieces.sweep(registers[sweep.epoch], &|marker| {
            sweep.holders.iter().try_for_each(|(holder, ty)| match *holder {
                Holder::Name(home) => marker.mark(&registers.get(home), ty),
                Holder::States(name) => {
                    let search = scratches[name.search].search.as_ref()?;
                    (0..search.len() as u32)
                        .try_for_each(|state| marker.mark(&search.value(state, name).ok()?, ty))
                }
            })
        });
    }

    /// Skips whole cycles if the state has come round, and sets the pass after which to look again.
    #[inline(never)]
    pub(super) fn look_for_cycle(&mut self, counter: Counter, watch: &Watch, at: usize) -> Run<()> {
        let [pass, passes, work_at_start] =
            [counter.done(), counter.total(), counter.work_at_start()]
                .map(|it| self.registers[it] as u64);
        // The watch weighs its own work against the loop's, so that must be up to date.
        self.refuel(at)?;
        let now = meter::work();
        let work_at_start = if work_at_start == 0 { now } else { work_at_start };
        let work = now - work_at_start;
        let checkpoint = 1 << pass.ilog2();
        let mut next_look = checkpoint * 2;
        let mut pass = pass;
        if work >= LEAST_WORK_WATCHED {
            let mut cycles = self.scratches[watch.scratch].watch.take();
            let run = &mut Watching { machine: self, homes: &watch.homes };
            let period = cycles.get_or_insert_with(|| CycleWatch::new(run).into()).period(
                &watch.state,
                run,
                pass,
            )?;
            self.scratches[watch.scratch].watch = cycles;
            match (period, watch.open_ended) {
                (Some(period), Some((head, until_stable))) => {
                    return Err(explain::endless(head, period, until_stable));
                }
                (Some(period), None) => {
                    pass += (passes - pass) / period * period;
                    next_look = 0;
                }
                // A light loop is watched only for a while after each checkpoint.
                (None, _)
                    if work / pass >= LIGHT_PASS || pass - checkpoint < checkpoint / 8 + 16 =>
                {
                    next_look = pass + 1
                }
                (None, _) => {}
            }
        }
        self.registers[counter.done()] = pass as i64;
        self.registers[counter.next_look()] = next_look as i64;
        self.registers[counter.work_at_start()] = work_at_start as i64;
        Ok(())
    }
}

/// The machine, with the registers of the names that one loop assigns.
struct Watching<'m, 'a> {
    machine: &'m mut Machine<'a>,
    homes: &'m [(SlotId, Reg)],
}

impl Watched for Watching<'_, '_> {
    fn value(&self, slot: SlotId) -> Value {
        let home = self.homes.binary_search_by_key(&slot, |&(name, _)| name);
        home.map_or_else(|_| Value::default(), |at| self.machine.registers.get(self.homes[at].1))
    }

    fn world(&mut self) -> &mut impl World {
        self.machine
    }

    fn board_equals(&mut self, grid: &Rc<Grid>) -> bool {
        self.machine.board.equals(grid)
    }

    fn emitted(&self) -> u64 {
        self.machine.host.emitted
    }
}
