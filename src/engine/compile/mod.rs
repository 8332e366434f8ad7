//! The generic interpreter: turns the IR into closures, a file a construct.

/// Expands to `$body` once for each variant, so that each closure is compiled for one operator.
macro_rules! for_each_of {
    ($value:expr, $ty:ident [$($variant:ident)*], |$constant:ident| $body:expr) => {
        match $value {
            $($ty::$variant => {
                const $constant: $ty = $ty::$variant;
                $body
            })*
        }
    };
}

macro_rules! for_each_operator {
    ($operator:expr, |$constant:ident| $body:expr) => {
        for_each_of!($operator, Arithmetic [Add Subtract Multiply Divide Remainder Power], |$constant| $body)
    };
}

mod assign;
mod builtin;
mod call;
mod expr;
mod loops;
mod narrow;
mod native;
mod object;
mod pick;
mod query;
mod reduce;
mod scalar;
mod shown_pick;
mod source;
mod statement;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use call::Function;

use super::Engine;
use super::code::{AnyCode, Block};
use super::native::Instructions;
use super::planner::{Decision, Obstacle, Tally};
use crate::ir::{Assignments, ExprId, FunctionId, Program, SlotSet};
use crate::source::Span;

pub struct Compiled {
    pub main: Block,
    pub functions: Vec<Function>,
}

/// Where in the program the compiler is.
#[derive(Clone, Copy, Default)]
struct Context {
    function: Option<FunctionId>,
    in_query: bool,
    /// In code that runs only when a kernel declines.
    standing_by: bool,
}

pub struct Compiler<'p> {
    pub program: &'p Program,
    engine: Engine,
    /// Whether to compile in the events for an observer.
    observed: bool,
    assignments: Assignments<'p>,
    context: Cell<Context>,
    /// For each loop that the compiler is in, the names that may differ from pass to pass.
    loops: RefCell<Vec<SlotSet>>,
    decisions: RefCell<Vec<Decision>>,
    on_demand: RefCell<Vec<Option<Rc<AnyCode>>>>,
}

impl<'p> Compiler<'p> {
    pub fn new(program: &'p Program, engine: Engine, observed: bool) -> Self {
        Self {
            program,
            engine,
            observed,
            assignments: Assignments::new(program),
            context: Cell::default(),
            loops: RefCell::default(),
            decisions: RefCell::default(),
            on_demand: RefCell::new(vec![None; program.exprs.len()]),
        }
    }

    pub fn program(&self) -> Compiled {
        let functions = (0..self.program.functions.len()).map(|id| self.function(FunctionId(id)));
        Compiled { functions: functions.collect(), main: self.block(&self.program.body) }
    }

    /// An expression that someone outside the engine asks for, such as the size of an input field.
    pub fn on_demand(&self, id: ExprId) -> Rc<AnyCode> {
        let compile = || Rc::new(self.in_query(|| self.any(id)));
        Rc::clone(self.on_demand.borrow_mut()[id.0].get_or_insert_with(compile))
    }

    fn instructions(&self) -> Option<Instructions> {
        match self.engine {
            Engine::Auto => Some(Instructions::Detected),
            Engine::Portable => Some(Instructions::Portable),
            Engine::Reference => None,
        }
    }

    fn uses_kernels(&self) -> bool {
        self.instructions().is_some()
    }

    /// Notes a choice for `plan`.
    fn decide(
        &self,
        span: Span,
        subject: &'static str,
        kernel: Option<&'static str>,
        details: Vec<String>,
        obstacle: Option<Obstacle>,
    ) -> Rc<Tally> {
        let tally = Rc::new(Tally::default());
        self.decisions.borrow_mut().push(Decision {
            span,
            subject,
            kernel,
            details,
            obstacle,
            tally: Rc::clone(&tally),
        });
        tally
    }

    pub fn decisions(&self) -> Vec<Decision> {
        let mut decisions = self.decisions.take();
        decisions.sort_by_key(|decision| decision.span.start);
        decisions
    }

    /// The names that may differ from one time that this code runs to the next, if it runs twice.
    fn varying(&self) -> Option<SlotSet> {
        self.loops.borrow().last().cloned().or_else(|| {
            let function = &self.program[self.context.get().function?];
            Some(function.locals.iter().chain(self.assignments.anywhere()).copied().collect())
        })
    }

    fn within<T>(&self, context: Context, compile: impl FnOnce() -> T) -> T {
        let outer = self.context.replace(context);
        let compiled = compile();
        self.context.set(outer);
        compiled
    }

    fn in_query<T>(&self, compile: impl FnOnce() -> T) -> T {
        self.within(Context { in_query: true, ..self.context.get() }, compile)
    }
}
