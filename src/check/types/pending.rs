//! Typing rules that wait for a type which a later line fixes.
//!
//! ```text
//! let shots = []
//! repeat n {
//!     for shot in shots { print(shot.size) }    # needs the type of `shot`
//!     shots += [(size: 2)]                      # fixes it
//! }
//! ```
//!
//! Most rules only say that two types are equal, which unifying can record at any time. A few must
//! look at a type first, as `.size` does to find the field. Such a rule is *blocked* while that type
//! is a variable. It is queued, and tried again once the variable has a value. Until then its result
//! is a *provisional* variable, so that other rules know not to guess what it is.
//!
//! A rule that is still blocked at the end of the file is about values that can never exist, such as
//! the elements of a list that is never filled. It then takes the simplest type that will do, or
//! reports that the type is not known.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Shape, Ty};
use crate::check::checker::Checker;
use crate::check::operators::Operand;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind, FunctionId};
use crate::source::Span;

/// What it costs to try a rule again, in the steps that bound the work on types.
const STEPS_PER_RETRY: usize = 16;

/// The variable that a rule waits for.
pub struct Blocked(usize);

pub type Inferred<T> = Result<T, Blocked>;

pub type Rule = Rc<dyn Fn(&mut Checker) -> Inferred<()>>;

type Check = Box<dyn FnOnce(&mut Checker)>;

/// The `def` that a rule comes from, if any. Faults are blamed on its call.
type Context = Option<FunctionId>;

#[derive(Default)]
pub struct Pending {
    /// In the order in which they were first blocked. One that is done is `None`.
    rules: Vec<Option<(Rule, Context)>>,
    by_variable: FxHashMap<usize, Vec<usize>>,
    /// Set while a rule runs for which nothing more can be learnt.
    must_guess: bool,
    final_checks: Vec<(Check, Context)>,
    /// What to report of the first type that was needed, and that nothing fixes.
    pub first_unknown: Option<Diagnostic>,
}

impl Pending {
    pub fn has_any_waited(&self) -> bool {
        !self.rules.is_empty()
    }

    pub fn is_waiting(&self) -> bool {
        !self.by_variable.is_empty()
    }
}

impl Checker<'_> {
    /// For a rule that cannot go on with a type that is just a variable.
    pub fn fixed(&self, ty: Ty) -> Inferred<Ty> {
        let ty = self.types.resolve(ty);
        self.block_if(ty, ty.shape() == Shape::Open)
    }

    /// For a rule that has a good guess at an open type, as `clear(x)` takes `x` for a cell. It
    /// waits only if another rule is yet to decide that type.
    pub fn decided(&self, ty: Ty) -> Inferred<Ty> {
        let ty = self.types.resolve(ty);
        self.block_if(ty, ty.variable().is_some_and(|it| self.types.is_provisional(it)))
    }

    fn block_if(&self, ty: Ty, must_wait: bool) -> Inferred<Ty> {
        let awaited = ty.variable().filter(|_| must_wait && !self.pending.must_guess);
        awaited.map_or(Ok(ty), |variable| Err(Blocked(variable)))
    }

    /// Runs a rule now, or gives `None` and runs it later. It starts afresh each time, so it may
    /// unify and report before it blocks, but change nothing else.
    pub fn solve<T>(&mut self, rule: impl Fn(&mut Checker) -> Inferred<T> + 'static) -> Option<T> {
        let result = rule(self);
        result.map_err(|blocked| self.wait(blocked, Rc::new(move |it| rule(it).map(drop)))).ok()
    }

    /// Adds an expression whose type a rule gives.
    pub fn infer(
        &mut self,
        kind: ExprKind,
        span: Span,
        rule: impl Fn(&mut Checker, ExprId) -> Inferred<Ty> + 'static,
    ) -> ExprId {
        let id = self.push(kind, Ty::ERROR, span);
        let ty = rule(self, id).unwrap_or_else(|blocked| {
            let result = self.types.provisional();
            let settle = move |it: &mut Checker| rule(it, id).map(|ty| it.settle(id, result, ty));
            self.wait(blocked, Rc::new(settle));
            result
        });
        self.set_type(id, ty);
        id
    }

    /// Meanwhile the uses of an expression may have made something else of its `result`.
    fn settle(&mut self, id: ExprId, result: Ty, found: Ty) {
        if !self.types.settle(result, found, self.span(id)) {
            self.set_type(id, found);
            let mut fault = self.mismatch(id, result, "to suit its use, the value");
            if let Some(at) = self.types.fixed_at(result).filter(|&at| at != self.span(id)) {
                fault = fault.related(at, "used here");
            }
            self.report_typed(fault);
        }
    }

    pub fn wait(&mut self, blocked: Blocked, rule: Rule) {
        self.pending.by_variable.entry(blocked.0).or_default().push(self.pending.rules.len());
        self.pending.rules.push(Some((rule, self.frame.within)));
    }

    /// Tries again the rules whose variables have been given a value, until there are no more.
    pub fn resume(&mut self) {
        while let Some(variable) = self.types.newly_fixed.pop_front() {
            for rule in self.pending.by_variable.remove(&variable).unwrap_or_default() {
                self.retry(rule);
            }
        }
    }

    fn retry(&mut self, index: usize) {
        let Some((rule, context)) = self.pending.rules[index].clone() else { return };
        self.types.spend(STEPS_PER_RETRY);
        match self.run(context, |checker| rule(checker)) {
            Ok(()) => self.pending.rules[index] = None,
            Err(blocked) => self.pending.by_variable.entry(blocked.0).or_default().push(index),
        }
    }

    fn run<T>(&mut self, context: Context, rule: impl FnOnce(&mut Checker) -> T) -> T {
        let own = std::mem::replace(&mut self.frame.within, context);
        let result = rule(self);
        self.frame.within = own;
        result
    }

    /// Keeps a check for the end of the file, when all types and effects are known.
    pub fn check_at_end(&mut self, check: impl FnOnce(&mut Checker) + 'static) {
        self.pending.final_checks.push((Box::new(check), self.frame.within));
    }

    /// Has each rule that is still blocked guess, and then runs the final checks.
    pub fn finish_pending(&mut self) {
        let mut next = 0;
        while next < self.pending.rules.len() {
            self.pending.must_guess = true;
            self.retry(next);
            self.pending.must_guess = false;
            self.resume();
            next += 1;
        }
        for (check, context) in std::mem::take(&mut self.pending.final_checks) {
            self.run(context, check);
        }
    }

    /// `so` says what cannot be done without the type of the operand, or of its elements.
    pub fn refuse_unknown_type(&mut self, Operand { ty, span }: Operand, so: &str) -> Ty {
        let message = format!("the type of this is not known, so {so}");
        let fault = Diagnostic::error(codes::TYPE_UNKNOWN, span, message);
        let fault = match ty.layer() {
            Some(_) => fault
                .note("a layer that starts as `[]` takes its fields from its first `add`")
                .help("add a piece that has this field, or start the layer with one"),
            None => fault
                .note("`[]` takes its element type from its first use")
                .help("add to the list somewhere, or start it with an element"),
        };
        self.pending.first_unknown.get_or_insert(fault);
        self.note_unknown_effect();
        Ty::ERROR
    }
}
