//! Passes over the IR, which make it quicker to run and leave its meaning alone.
//!
//! There is one program. Most passes rewrite it in turn. `inline`, `hoist` and `moves` then
//! leave marks on it, and the planner and the lowering both read that result.

mod fold;
mod forward;
mod fuse;
mod hoist;
mod inline;
mod locate;
mod moves;
mod promote;
mod spelling;

use rustc_hash::{FxHashMap, FxHashSet};

pub use hoist::{Repetition, is_worked_out_ahead};

use crate::ir::{EffectTable, Expr, ExprId, ExprKind, Program, Slot, SlotId, Statement};
use crate::runtime::limits::with_stack;
use crate::runtime::value::{Type, Value};
use crate::source::Span;

pub struct Optimised {
    pub program: Program,
    /// No pass changes what a `def` reads or writes outside itself, so this holds throughout.
    pub effects: EffectTable,
    /// By [`ExprId`]: the expression of the checked program that a fault in this one is told as.
    origins: Vec<ExprId>,
    /// By [`SlotId`]: whether any statement assigns the name.
    pub assigned: Vec<bool>,
    /// The constants that no literal can stand for: lists, grids, kinds and so on.
    constants: FxHashMap<ExprId, Value>,
    /// By [`crate::ir::FunctionId`].
    pub inlined: Vec<bool>,
    /// What is worked out only once in each run of a loop.
    pub hoisted: FxHashMap<Repetition, Vec<ExprId>>,
    /// The uses of names that take the value and leave none behind.
    pub moved: FxHashSet<ExprId>,
    /// What each pass did, for `plan`.
    pub notes: Vec<Note>,
}

pub struct Note {
    pub pass: &'static str,
    pub span: Span,
    pub text: &'static str,
}

impl Optimised {
    /// A checked program, before any pass.
    pub fn new(checked: &Program) -> Self {
        Self {
            program: checked.clone(),
            effects: EffectTable::new(checked),
            origins: (0..checked.exprs.len()).map(ExprId).collect(),
            assigned: checked.assigned_slots(),
            constants: FxHashMap::default(),
            inlined: Vec::new(),
            hoisted: FxHashMap::default(),
            moved: FxHashSet::default(),
            notes: Vec::new(),
        }
    }

    pub fn run_passes(&mut self) {
        let rewriting =
            [forward::run, spelling::run, locate::run, fuse::run, promote::run, fold::run];
        let marking = [inline::run, hoist::run, moves::run];
        rewriting.into_iter().chain(marking).for_each(|pass| pass(self));
    }

    pub fn origin(&self, id: ExprId) -> ExprId {
        self.origins[id.0]
    }

    /// The value of an expression, if it is known ahead of the run.
    pub fn constant(&self, id: ExprId) -> Option<Value> {
        match self.program[id].kind {
            ExprKind::Word(word) => Some(Value::Word(word)),
            ExprKind::Offset(cell) => Some(Value::Cell(cell)),
            _ => self.constants.get(&id).cloned(),
        }
    }

    /// Whether a kernel may have it worked out ahead of its place, and only once: it calls no `def`,
    /// looks nothing ahead and draws nothing by chance.
    pub fn is_plain(&self, root: ExprId) -> bool {
        let program = &self.program;
        !program.walk(root).any(|id| program[id].kind.runs_statements())
            && !self.effects.of_expr(program, root).emits
    }

    /// The constants other than words and cells.
    pub fn constant_objects(&self) -> impl Iterator<Item = (ExprId, &Value)> {
        self.constants.iter().map(|(&id, value)| (id, value))
    }

    fn note(&mut self, pass: &'static str, id: ExprId, text: &'static str) {
        self.notes.push(Note { pass, span: self.program[id].span, text });
    }

    /// A new expression that does part of the work of `origin`.
    fn add(&mut self, origin: ExprId, kind: ExprKind, ty: Type) -> ExprId {
        self.origins.push(self.origin(origin));
        self.program.exprs.push(Expr { kind, ty, span: self.program[origin].span });
        ExprId(self.program.exprs.len() - 1)
    }

    /// A new name, and a use of it.
    fn add_name(&mut self, origin: ExprId, name: &str, ty: Type) -> (SlotId, ExprId) {
        let slot = SlotId(self.program.slots.len());
        let span = self.program[origin].span;
        self.program.slots.push(Slot { name: name.to_owned(), ty: ty.clone(), span });
        self.assigned.push(false);
        (slot, self.add(origin, ExprKind::Slot(slot), ty))
    }

    /// Lets `rewrite` at every statement, and `rewrite_expr` at every expression, the innermost first.
    fn rewrite(&mut self, statement: fn(&mut Self, &mut Statement), expr: fn(&mut Self, ExprId)) {
        fn block(
            this: &mut Optimised,
            body: &mut [Statement],
            rewrite: fn(&mut Optimised, &mut Statement),
            expr: fn(&mut Optimised, ExprId),
        ) {
            for statement in body {
                for root in statement.exprs() {
                    let outermost_first: Vec<_> = this.program.walk(root).collect();
                    outermost_first.into_iter().rev().for_each(|id| expr(this, id));
                }
                rewrite(this, statement);
                for inner in statement.blocks_mut() {
                    with_stack(|| block(this, inner, rewrite, expr));
                }
            }
        }
        for function in 0..self.program.functions.len() {
            let mut body = std::mem::take(&mut self.program.functions[function].body);
            block(self, &mut body, statement, expr);
            self.program.functions[function].body = body;
        }
        let mut body = std::mem::take(&mut self.program.body);
        block(self, &mut body, statement, expr);
        self.program.body = body;
    }
}
