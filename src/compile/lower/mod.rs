//! Turns the optimised IR into bytecode, a file a construct.

mod arrays;
mod assign;
mod builtin;
mod call;
mod condition;
mod emit;
mod expr;
mod journal;
mod kernels;
mod lists;
mod loops;
mod pick;
mod query;
mod reduce;
mod source;
mod statement;
mod trial;
mod unroll;
mod walks;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compile::passes::Optimised;
use crate::compile::planner::Decision;
use crate::ir::{EffectTable, ExprId, FunctionId, Program, SlotId, SlotSet};
use crate::kernels::Instructions;
use crate::source::Span;
use crate::vm::code::{Code, Op};
use crate::vm::registers::{Object, Reg, Word};
use crate::vm::threaded::Threaded;

use emit::{Cleanup, Exit};

/// Where in the file the code that is being made belongs.
#[derive(Clone, Default)]
struct Position {
    /// The innermost of [`Code::contexts`].
    context: Option<u32>,
    /// The statement, and the expressions whose names a fault of its own shows.
    statement: Rc<(Span, Vec<ExprId>)>,
    function: Option<FunctionId>,
    /// The inlined calls round it.
    inlined: usize,
    /// Inside a loop of this `def`: the names that may differ from pass to pass.
    varying: Option<Rc<SlotSet>>,
    /// In code that runs only when a kernel declines.
    standing_by: bool,
    /// In the code that stands in for the array kernel: the query that it has declined.
    declined: Option<Span>,
    /// In a kernel's invariants, which are worked out away from where they stand.
    on_trial: bool,
    /// In a `def` that calls itself, whose registers do not last from one call to the next.
    in_recursion: bool,
}

/// Which registers may change under a value that is still needed, and which never do.
#[derive(Default)]
struct Stability {
    /// The registers of names that are assigned, or moved out of.
    words: FxHashSet<Word>,
    objects: FxHashSet<Object>,
    moved: FxHashSet<SlotId>,
    /// The registers of values that are made once and never change, and of their parts.
    lasting: FxHashSet<Object>,
}

/// What is known of the `def`s that have code of their own.
#[derive(Default)]
struct Defs {
    /// The `def`s that are called and have no code yet.
    wanted: Vec<FunctionId>,
    /// The parameters of the `def` whose own code is being made.
    parameters: Vec<Word>,
}

/// The loops, searches and `def`s that the code is in, and the ways out of them.
#[derive(Default)]
struct Open {
    /// Where `continue` and `break` go, for each open loop.
    loops: Vec<[Exit; 2]>,
    /// Where `return` goes, and the register of its value.
    returning: Option<(Exit, Reg)>,
    searches: Vec<loops::OpenSearch>,
    /// The context of a `for` whose body has just been made, for the instruction that goes round.
    loop_to_blame: Option<u32>,
    /// How many loops and `def`s the code is in.
    repeats: usize,
    /// The lengths of the unrolled loops that the code is in.
    unrolled: Vec<usize>,
}

/// What the file declares for the built-ins.
#[derive(Default)]
struct Declared {
    /// The kind `empty`, once it is declared.
    empty: Option<Word>,
    offsets: Option<ExprId>,
}

/// What `plan` will say.
#[derive(Default)]
struct Report {
    decisions: Vec<Decision>,
    /// The place of each among the decisions.
    decided: FxHashMap<(Span, &'static str, Option<FunctionId>), usize>,
}

struct Lowering<'p> {
    optimised: &'p Optimised,
    program: &'p Program,
    effects: &'p EffectTable,
    instructions: Instructions,
    code: Code,
    position: Position,
    /// By [`SlotId`]: the register of each name.
    homes: Vec<Option<Reg>>,
    /// Of the names that a look-ahead may write to.
    note_counts: FxHashMap<SlotId, Word>,
    words: FxHashMap<i64, Word>,
    constants: FxHashMap<ExprId, Reg>,
    /// For each hoisted expression of the open loops: whether it has been worked out, unless that was
    /// done ahead, and its value.
    hoisted: FxHashMap<ExprId, (Option<Word>, Reg)>,
    /// The instruction that each label stands at.
    labels: Vec<u32>,
    /// What the open scopes must do when they are left.
    cleanups: Vec<Cleanup>,
    stability: Stability,
    defs: Defs,
    open: Open,
    declared: Declared,
    report: Report,
}

pub fn lower(optimised: &Optimised, instructions: Instructions) -> (Code, Vec<Decision>) {
    let program = &optimised.program;
    let mut code = Code::default();
    code.functions.resize_with(program.functions.len(), || None);
    let constants = optimised
        .constant_objects()
        .map(|(id, value)| (id, code.layout.holding(value.clone())))
        .collect();

    code.results =
        program.functions.iter().map(|function| code.layout.of_type(&function.result)).collect();
    let note_counts = journal::note_counts(optimised, &mut code.layout);
    let moved = optimised.moved.iter().filter_map(|&id| program.slot_of(id));
    let moved = moved.chain(optimised.released.values().flatten().copied()).collect();
    let mut lowering = Lowering {
        note_counts,
        optimised,
        program,
        effects: &optimised.effects,
        instructions,
        code,
        position: Position::default(),
        homes: vec![None; program.slots.len()],
        words: FxHashMap::default(),
        constants,
        hoisted: FxHashMap::default(),
        labels: Vec::new(),
        cleanups: Vec::new(),
        stability: Stability { moved, ..Stability::default() },
        defs: Defs::default(),
        open: Open::default(),
        declared: Declared { empty: None, offsets: walks::declared_offsets(program) },
        report: Report::default(),
    };
    lowering.emit(Op::Stop);
    lowering.top_level();
    while let Some(function) = lowering.defs.wanted.pop() {
        lowering.function(function);
    }
    lowering.finish()
}

impl Lowering<'_> {
    /// Its names are never dropped, as `def`s may read them.
    fn top_level(&mut self) {
        let end = self.label();
        let nothing = Reg::Word(self.code.layout.word());
        for statement in &self.program.body {
            self.open.returning = Some((self.exit(end), nothing));
            self.statement(statement);
        }
        self.place(end);
        self.emit(Op::Stop);
    }

    fn finish(mut self) -> (Code, Vec<Decision>) {
        self.resolve_labels();
        self.code.threaded = Threaded::new(std::mem::take(&mut self.code.instructions));
        self.report.decisions.sort_by_key(|decision| decision.span.start);
        (self.code, self.report.decisions)
    }
}
