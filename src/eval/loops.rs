//! `for`, `repeat` and `while`.

use std::rc::Rc;

use super::sweep::Sweep;
use super::{Evaluator, Flow};
use crate::diagnostic::Fault;
use crate::engine::Run;
use crate::ir::{Clause, ClauseKind, LoopKind, Query, SlotId, Statement};
use crate::runtime::builtins::faults;
use crate::runtime::cycle::{CycleWatch, LoopState, Watched};
use crate::runtime::explain::{self, loop_head};
use crate::runtime::host::Progress;
use crate::runtime::meter;
use crate::runtime::observe::{Event, Fact};
use crate::runtime::value::Type;

/// One run of a loop.
pub struct Loop<'a> {
    pub statement: &'a Statement,
    pub body: &'a [Statement],
    /// The names that each pass sets.
    pub names: Vec<SlotId>,
    /// The passes so far, with the skipped ones.
    pub pass: u64,
    pub passes: Option<u64>,
    sweep: Option<Sweep>,
}

/// The flow that follows a loop, if the loop is left before its passes run out.
pub(super) type Exit = Option<Flow>;

impl<'a> Evaluator<'a> {
    pub(super) fn looping(
        &mut self,
        statement: &'a Statement,
        body: &'a [Statement],
        passes: impl FnOnce(&mut Self, &mut Loop<'a>) -> Run<Exit>,
    ) -> Run<Flow> {
        let program = self.program;
        let sweep = self.start_sweep(statement, &|table| table.holders_in_loop(program, statement));
        let names = statement.declared();
        let mut run = Loop { statement, body, names, pass: 0, passes: None, sweep };
        self.emit(statement.span, Event::EnterLoop(statement))?;
        self.loop_depth += 1;
        let exit = passes(self, &mut run);
        self.loop_depth -= 1;
        let flow = exit?.unwrap_or(Flow::Next);
        self.note(Fact::Looped { statement, passes: run.pass });
        self.emit(statement.span, Event::LeaveLoop)?;
        Ok(flow)
    }

    pub(super) fn run_body(&mut self, run: &mut Loop<'a>) -> Run<Exit> {
        self.sweep(&mut run.sweep, None);
        run.pass += 1;
        if self.loop_depth == 1 && self.call_depth == 0 {
            let span = loop_head(run.statement).1;
            self.progress =
                Progress { span, pass: run.pass, passes: run.passes, ..Progress::default() };
        }
        if self.host.wants_progress() {
            self.host.report(self.progress);
        }
        meter::spend(1)?;
        self.emit(run.statement.span, Event::Pass(&run.names))?;
        Ok(match self.block(run.body)? {
            Flow::Next | Flow::Continue => None,
            Flow::Break => Some(Flow::Next),
            returned @ Flow::Return(_) => Some(returned),
        })
    }

    fn pass(&mut self, run: &mut Loop<'a>) -> Run<Exit> {
        self.run_body(run).map_err(|fault| self.in_pass(run, run.pass, fault))
    }

    #[cold]
    fn in_pass(&self, run: &Loop, pass: u64, fault: Fault) -> Fault {
        let head = loop_head(run.statement).1;
        self.explain(|explainer| explainer.in_pass(head, pass, &run.names, fault))
    }

    /// The whole query is worked out before the first pass.
    pub(super) fn for_loop(&mut self, run: &mut Loop<'a>, query: &Query) -> Run<Exit> {
        // A list is that already, however long a range it is.
        if let ([Clause { kind: ClauseKind::Source(slot), value, .. }], []) =
            (&query.clauses[..], &query.keys[..])
        {
            let list = self.muted(|this| this.value(*value))?.into_list();
            let set_name = |this: &mut Self, pass| this.names[slot.0] = list.nth(pass);
            return self.for_passes(run, query, list.length(), &set_name);
        }
        let rows = self.rows(query)?;
        let order = self.order(query, &rows)?;
        let set_names = |this: &mut Self, pass| this.load(&rows, order[pass as usize]);
        self.for_passes(run, query, order.len() as u64, &set_names)
    }

    fn for_passes(
        &mut self,
        run: &mut Loop<'a>,
        query: &Query,
        passes: u64,
        set_names: &dyn Fn(&mut Self, u64),
    ) -> Run<Exit> {
        run.passes = Some(passes);
        let began = self.pieces.now();
        let is_gone = |this: &Self, slot: SlotId| {
            matches!(this.program[slot].ty, Type::Piece(_))
                && this.pieces.rows.since(this.names[slot.0].piece()) < -began
        };
        while run.pass < passes {
            set_names(self, run.pass);
            if query.sources().any(|slot| is_gone(self, slot)) {
                run.pass += 1;
            } else if let Some(flow) = self.pass(run)? {
                return Ok(Some(flow));
            }
        }
        Ok(None)
    }

    /// Every form of `repeat`, and `while`.
    pub(super) fn repeat(&mut self, run: &mut Loop<'a>, kind: LoopKind) -> Run<Exit> {
        if let LoopKind::Times(count) = kind {
            let passes = self.word(count)?;
            faults::not_negative(passes, "number of passes")
                .map_err(|fault| self.raised_by(count, fault))?;
            run.passes = Some(passes as u64);
        }
        let (program, until_stable) = (self.program, matches!(kind, LoopKind::UntilStable));
        let effects = self.effects_of(run.statement, &|table| table.of_block(program, run.body));
        let state = LoopState::new(program, &effects);
        let mut watch = Some(CycleWatch::new(self));
        while run.passes.is_none_or(|passes| run.pass < passes) {
            if let LoopKind::While(condition) = kind
                && !self.holds(condition).map_err(|fault| self.in_pass(run, run.pass + 1, fault))?
            {
                break;
            }
            let before = until_stable.then(|| (Rc::clone(self.grid()), self.pieces.checkpoint()));
            let exit = self.pass(run)?;
            let is_stable = match before {
                Some((board, pieces)) => self.pieces.keep(pieces)? && self.board_equals(&board),
                None => false,
            };
            if exit.is_some() || is_stable {
                return Ok(exit);
            }
            let Some(watching) = &mut watch else { continue };
            let Some(period) = watching.period(&state, self, run.pass)? else { continue };
            // The state has come round. Without a count the loop is endless; with one, whole cycles
            // change nothing.
            let endless = || explain::endless(loop_head(run.statement).1, period, until_stable);
            let skipped = (run.passes.ok_or_else(endless)? - run.pass) / period * period;
            run.pass += skipped;
            watch = None;
            if skipped > 0 {
                self.emit(run.statement.span, Event::Skip { period, passes: skipped })?;
            }
        }
        Ok(None)
    }
}
