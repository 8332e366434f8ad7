//! Puts kernels in front of the built-ins and queries that they accept, and notes each choice for `plan`.

use std::rc::Rc;

use super::Lowering;
use super::source::Consumer;
use crate::compile::planner::{Decision, Obstacle, Plan, QueryJob, Tally};
use crate::compile::vectorise;
use crate::ir::{Clause, ClauseKind, ExprId, ExprKind, Query, SlotId, SlotSet, StatementKind};
use crate::kernels::{Kernel, Purpose, Ranking};
use crate::runtime::builtins::Builtin;
use crate::source::Span;
use crate::vm::code::Op;
use crate::vm::kernels::{KernelCall, Site, Targets};
use crate::vm::registers::ScratchReg;

/// The kernels that can narrow a query down to a few candidates, in the order in which they are
/// asked. There is at least one.
pub type Narrowing = Vec<Plan>;

impl<'p> Lowering<'p> {
    /// An inlined `def` is made once for each call, and all share one decision.
    pub(super) fn decide(
        &mut self,
        span: Span,
        subject: &'static str,
        kernel: Option<&'static str>,
        details: Vec<String>,
        obstacle: Option<Obstacle>,
    ) -> Rc<Tally> {
        let (decisions, key) =
            (&mut self.report.decisions, (span, subject, self.position.function));
        let known = self.report.decided.entry(key).or_insert_with(|| {
            let tally = Rc::default();
            decisions.push(Decision { span, subject, kernel, details, obstacle, tally });
            decisions.len() - 1
        });
        Rc::clone(&decisions[*known].tally)
    }

    pub(super) fn site(&mut self, tally: Rc<Tally>) -> Site {
        self.code.kernel_sites += 1;
        Site { number: self.code.kernel_sites - 1, instructions: self.instructions, tally }
    }

    /// With `counted`, the kernel gives only the length of its list.
    pub(super) fn kernel_call(
        &mut self,
        id: ExprId,
        builtin: Builtin,
        counted: bool,
    ) -> Option<KernelCall> {
        use Builtin::{Distances, Fall, Groups, Mirror, Reach, Regions, Rotate, Steps};
        let (name, obstacle) = match builtin {
            Fall => ("bit planes", None),
            Rotate | Mirror => ("bit planes", self.obstacle_to_turn(id)),
            Groups | Regions | Reach | Distances | Steps => ("flood", self.obstacle_to_flood(id)),
            _ => return None,
        };
        let (span, kernel) = (self.program[id].span, obstacle.is_none().then_some(name));
        let tally = match self.position.standing_by {
            true => Rc::default(),
            false => self.decide(span, builtin.signature().name, kernel, Vec::new(), obstacle),
        };
        kernel.map(|_| KernelCall { builtin, counted, site: self.site(tally) })
    }

    fn obstacle_to_turn(&self, call: ExprId) -> Option<Obstacle> {
        let span_of = |name| self.program.argument(call, name).map(|it| self.program[it].span);
        first_obstacle([
            (span_of("square"), "only a part of the board turns"),
            (span_of("area"), "only a part of the board flips"),
            (self.program.layers.first().map(|layer| layer.span), "pieces are carried along"),
        ])
    }

    fn obstacle_to_flood(&self, call: ExprId) -> Option<Obstacle> {
        let program = self.program;
        let kind = program.argument(call, "kind").or(program.argument(call, "through"));
        let layer = kind.filter(|&kind| program.is_layer(kind));
        let asks = matches!(program[call].kind, ExprKind::Builtin { via: Some(_), .. });
        let wraps = |kind: &_| matches!(kind, StatementKind::Adjacency { wrapping: true, .. });
        let torus = program.body.iter().find(|statement| wraps(&statement.kind));
        first_obstacle([
            (layer.map(|layer| program[layer].span), "a flood's kernel knows no pieces"),
            (asks.then_some(program[call].span), "`via:` asks a `def` at every step"),
            (torus.map(|statement| statement.span), "the board is a torus"),
        ])
    }

    /// `test` is an element that counts as a last `where`.
    pub(super) fn narrowing(
        &mut self,
        span: Span,
        subject: &'static str,
        query: &Query,
        test: Option<ExprId>,
        purpose: Purpose,
    ) -> Option<Narrowing> {
        if self.position.on_trial {
            return None;
        }
        let mut job = QueryJob {
            span,
            subject,
            query: query.clone(),
            purpose,
            varying: self.varying_names(),
            within: self.position.function,
            may_keep_tables: !self.position.in_recursion,
        };
        job.query.clauses.extend(test.map(|value| Clause { kind: ClauseKind::Where, value, span }));
        let (is_pick, mut plans) = (purpose == Purpose::Pick, Vec::new());
        match job.plan(self.optimised) {
            Err(obstacle) if is_pick => {
                self.decide(span, subject, None, Vec::new(), Some(obstacle));
            }
            // `first` and `any` stop early, and then keeping every cell's keys may not pay.
            Ok(Plan { kernel: Kernel::Pick(Ranking { grouping: None, .. }), .. })
                if !is_pick && query.keys.is_empty() => {}
            plan => plans.extend(plan),
        }
        if is_pick && self.may_vectorise(query) {
            plans.extend(vectorise::best_cells(self.optimised, query));
        }
        (!plans.is_empty()).then_some(plans)
    }

    /// The names that may differ from one run of this code to the next; `None` if it runs only once.
    fn varying_names(&self) -> Option<SlotSet> {
        self.position.varying.as_deref().cloned().or_else(|| {
            // A `def` may be called again with any names changed.
            let locals = self.program[self.position.function?].locals.iter().copied();
            let slots = (0..self.program.slots.len()).map(SlotId);
            Some(slots.filter(|slot| self.optimised.assigned[slot.0]).chain(locals).collect())
        })
    }

    /// Puts in empty rows what a kernel leaves of the first source, or else all of it.
    pub(super) fn fill_narrowed(&mut self, query: &'p Query, plans: Narrowing, rows: ScratchReg) {
        let filled = self.label();
        for plan in plans {
            let declined = self.ask_kernel(plan, Targets::Rows(rows));
            self.jump(Op::Jump, filled);
            self.place(declined);
            self.emit(Op::Release(rows));
        }
        let outer = std::mem::replace(&mut self.position.standing_by, true);
        self.scoped(|this| {
            this.each(query.clauses[0].value, &Consumer::default(), &mut |this, element, _| {
                this.emit(Op::push_row(rows, &[element]))
            });
        });
        self.position.standing_by = outer;
        self.place(filled);
    }
}

/// The first reason that has a place in the file.
fn first_obstacle(reasons: [(Option<Span>, &'static str); 3]) -> Option<Obstacle> {
    reasons.into_iter().find_map(|(span, reason)| Some(Obstacle { span: span?, reason }))
}
