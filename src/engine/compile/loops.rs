//! `for`, `repeat` and `while`.

use super::Compiler;
use super::source::CellSource;
use crate::builtins::faults;
use crate::diagnostic::{Diagnostic, Fault, codes::run, counted};
use crate::engine::clock::Progress;
use crate::engine::code::{Action, Block, Code, Flow, Run};
use crate::engine::cycle::{CycleWatch, LoopState};
use crate::engine::machine::Machine;
use crate::engine::observe::Event;
use crate::ir::{self, ClauseKind, ExprId, LoopKind, SlotId, Statement, declared_in};
use crate::source::Span;

/// The body of a loop, and what is said of the loop when a pass fails.
struct Body {
    block: Block,
    /// The start of the loop's first line.
    head: Span,
    /// The names that a `for` sets.
    names: Vec<SlotId>,
    outermost: bool,
}

impl Body {
    /// Runs a pass, counted from 1.
    #[inline(always)]
    fn pass(&self, m: &mut Machine, pass: u64, passes: Option<u64>) -> Run<Flow> {
        if self.outermost && m.call_depth == 0 {
            m.clock.progress = Progress { span: self.head, pass, passes, ..Progress::default() };
        }
        m.clock
            .spend(1)
            .and_then(|()| self.block.run(m))
            .map_err(|fault| self.failed(m, pass, fault))
    }

    /// Runs the passes of a `for`. `prepare` sets its names for each, counted from 0.
    #[inline(always)]
    fn passes(
        &self,
        m: &mut Machine,
        passes: usize,
        prepare: impl Fn(&mut Machine, usize),
    ) -> Run<Flow> {
        for pass in 0..passes {
            prepare(m, pass);
            if let Some(flow) = ending(self.pass(m, pass as u64 + 1, Some(passes as u64))?) {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    #[cold]
    fn failed(&self, m: &Machine, pass: u64, mut fault: Fault) -> Fault {
        if fault.is_unplaced() {
            fault.primary.text = format!("in pass {pass} of this loop");
            return fault.or_at(self.head);
        }
        m.within(self.head, format!("in pass {pass} of this loop"), &self.names, fault)
    }
}

/// How a loop ends after a pass that ended in `flow`, if it does.
#[inline(always)]
fn ending(flow: Flow) -> Option<Flow> {
    match flow {
        Flow::Next | Flow::Continue => None,
        Flow::Break => Some(Flow::Next),
        Flow::Return => Some(Flow::Return),
    }
}

/// The commonest inner loop, over neighbours or the cells of a kind, needs no general rows.
fn over_cells(slot: usize, source: CellSource, body: Body) -> Action {
    Action::new(move |m| {
        // Nested loops share one stack of cells. A fault ends the run, so it may leave some there.
        let start = m.pending_cells.len();
        source.each(m, |m, cell| m.pending_cells.push(cell).map(|()| true))?;
        let passes = m.pending_cells.len() - start;
        let flow =
            body.passes(m, passes, |m, pass| m.slots.cells[slot] = m.pending_cells[start + pass])?;
        m.pending_cells.truncate(start);
        Ok(flow)
    })
}

struct Repeat {
    body: Body,
    state: LoopState,
    span: Span,
}

impl Repeat {
    fn times(&self, m: &mut Machine, passes: u64) -> Run<Flow> {
        let (mut watch, mut pass) = (CycleWatch::new(&self.state, m), 0);
        while pass < passes {
            pass += 1;
            if let Some(flow) = ending(self.body.pass(m, pass, Some(passes))?) {
                return Ok(flow);
            }
            // The watch counts on having seen every pass, so after a skip it starts again.
            if let Some(period) = watch.period(m, pass)? {
                let skipped = (passes - pass) / period * period;
                if skipped > 0 {
                    m.emit(self.span, Event::Skip { period, passes: skipped })?;
                }
                (watch, pass) = (CycleWatch::new(&self.state, m), pass + skipped);
            }
        }
        Ok(Flow::Next)
    }

    /// Runs while `condition` holds and, if `until_stable`, while passes change the board.
    fn open_ended(&self, m: &mut Machine, condition: &Code<i64>, until_stable: bool) -> Run<Flow> {
        let mut watch = CycleWatch::new(&self.state, m);
        for pass in 1.. {
            if condition.get(m).map_err(|fault| self.body.failed(m, pass, fault))? == 0 {
                break;
            }
            let before = if until_stable { Some(m.snapshot()?) } else { None };
            if let Some(flow) = ending(self.body.pass(m, pass, None)?) {
                return Ok(flow);
            }
            if before.is_some_and(|before| m.board.equals(&before)) {
                break;
            }
            if let Some(period) = watch.period(m, pass)? {
                return Err(self.endless(period, until_stable));
            }
        }
        Ok(Flow::Next)
    }

    fn endless(&self, period: u64, until_stable: bool) -> Fault {
        let label = match period {
            1 => "a pass leaves everything as it was".to_owned(),
            _ => format!("everything is as it was every {}", counted(period, "pass")),
        };
        let help = match until_stable {
            true => "the board never settles; `repeat N { … }` runs a fixed number of passes",
            false => "each pass must get nearer to a `break`, or to a false condition",
        };
        Diagnostic::error(run::ENDLESS_LOOP, self.body.head, "this loop can never end")
            .label(label)
            .help(help)
            .into()
    }
}

impl Compiler<'_> {
    fn body(
        &self,
        statement: &Statement,
        keyword: &'static str,
        names: Vec<SlotId>,
        body: &[Statement],
    ) -> Body {
        let (span, outermost) = (statement.span, self.loops.borrow().is_empty());
        let head = Span::new(span.start, span.start + keyword.len());
        let detail = match keyword {
            "for" => "its query is worked out first, and then the passes run",
            _ => "its state is watched for a cycle",
        };
        self.decide(head, keyword, None, vec![detail.to_owned()], None);
        let mut varying = self.assignments.of_block(body, self.context.get().function);
        varying.extend(declared_in(body).iter().chain(&names));
        self.loops.borrow_mut().push(varying);
        let mut block = self.block(body);
        self.loops.borrow_mut().pop();
        if self.observed {
            let names = names.clone();
            block.0.insert(0, (Action::simple(move |m| m.emit(span, Event::Pass(&names))), span));
        }
        Body { block, head, names, outermost }
    }

    fn announced(&self, span: Span, whole_loop: Action) -> Action {
        if !self.observed {
            return whole_loop;
        }
        Action::new(move |m| {
            m.emit(span, Event::EnterLoop)?;
            let flow = whole_loop.run(m)?;
            m.emit(span, Event::LeaveLoop).map(|()| flow)
        })
    }

    pub(super) fn for_loop(
        &self,
        statement: &Statement,
        query: &ir::Query,
        body: &[Statement],
    ) -> Action {
        let body = self.body(statement, "for", query.slots().collect(), body);
        let whole_loop = match query.clauses[..] {
            [ir::Clause { kind: ClauseKind::Source(slot), value, .. }]
                if query.keys.is_empty() && !self.is_walked(value) =>
            {
                self.over_list(slot, value, body)
            }
            _ => self.over_query(query, body),
        };
        self.announced(statement.span, whole_loop)
    }

    /// A list is a value, so the body cannot change it, and a range stays free of memory.
    fn over_list(&self, slot: SlotId, list: ExprId, body: Body) -> Action {
        let list = self.in_query(|| self.object(list));
        Action::new(move |m| {
            let list = list.get(m)?.into_list();
            body.passes(m, list.len(), |m, pass| m.slots.set(slot.0, list.at(pass)))
        })
    }

    fn over_query(&self, query: &ir::Query, body: Body) -> Action {
        let query = match self.query(query).into_bare_cells() {
            Ok((slot, cells)) => return over_cells(slot, cells, body),
            Err(query) => query,
        };
        Action::new(move |m| {
            let rows = query.rows(m, None)?;
            let order = if query.keys.is_empty() { None } else { query.order(m, &rows)? };
            let row = |pass: usize| order.as_ref().map_or(pass, |order| order[pass]);
            let flow = body.passes(m, rows.len(), |m, pass| {
                query.names.load(&mut m.slots, &rows, row(pass))
            })?;
            m.return_rows(rows);
            Ok(flow)
        })
    }

    pub(super) fn repeat(
        &self,
        statement: &Statement,
        kind: LoopKind,
        body: &[Statement],
    ) -> Action {
        let keyword = if matches!(kind, LoopKind::While(_)) { "while" } else { "repeat" };
        let assigned = self.assignments.of_block(body, self.context.get().function);
        let repeat = Repeat {
            body: self.body(statement, keyword, Vec::new(), body),
            state: LoopState::new(self.program, &assigned),
            span: statement.span,
        };
        let condition = match kind {
            LoopKind::Times(id) => {
                let passes = self.word(id);
                let whole_loop = Action::new(move |m| {
                    let passes = faults::not_negative(passes.get(m)?, "number of passes");
                    let passes = passes.map_err(|fault| m.raised_by(id, fault))?;
                    repeat.times(m, passes as u64)
                });
                return self.announced(statement.span, whole_loop);
            }
            LoopKind::While(condition) => self.word(condition),
            LoopKind::Forever | LoopKind::UntilStable => Code::Constant(1),
        };
        let until_stable = matches!(kind, LoopKind::UntilStable);
        self.announced(
            statement.span,
            Action::new(move |m| repeat.open_ended(m, &condition, until_stable)),
        )
    }
}
