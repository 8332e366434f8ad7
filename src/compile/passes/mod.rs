//! Passes over the IR, which make it quicker to run and leave its meaning alone.
//!
//! There is one program. Most passes rewrite it in turn. `inline`, `hoist`, `moves` and `release` then
//! leave marks on it, and the planner and the lowering both read that result.

mod fold;
mod forward;
mod fuse;
mod hoist;
mod inline;
mod locate;
mod moves;
mod promote;
mod release;
mod spelling;

use rustc_hash::{FxHashMap, FxHashSet};

pub use hoist::{Repetition, is_worked_out_ahead};

use crate::ir::{EffectTable, Expr, ExprId, ExprKind, Program, Slot, SlotId, Statement};
use crate::runtime::builtins::Builtin;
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
    /// By the right side of an assignment: the names to let go of just before it writes.
    pub released: FxHashMap<ExprId, Vec<SlotId>>,
    /// What each pass did, for `plan`.
    pub notes: Vec<Note>,
}

pub struct Note {
    pub pass: &'static str,
    pub span: Span,
    pub text: &'static str,
}

/// What a pass does to one statement, and to one expression.
type StatementRule = fn(&mut Optimised, &mut Statement);
type ExprRule = fn(&mut Optimised, ExprId);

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
            released: FxHashMap::default(),
            notes: Vec::new(),
        }
    }

    pub fn run_passes(&mut self) {
        let rewriting =
            [forward::run, spelling::run, locate::run, fuse::run, promote::run, fold::run];
        let marking = [inline::run, hoist::run, moves::run, release::run];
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

    /// Gives an expression another form, and notes that.
    fn replace(&mut self, pass: &'static str, id: ExprId, kind: ExprKind, text: &'static str) {
        self.program.exprs[id.0].kind = kind;
        self.note(pass, id, text);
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

    /// Applies one rule to every statement, and another to every expression, the innermost first.
    fn rewrite(&mut self, rule: StatementRule, expr_rule: ExprRule) {
        for function in 0..self.program.functions.len() {
            let mut body = std::mem::take(&mut self.program.functions[function].body);
            self.rewrite_block(&mut body, rule, expr_rule);
            self.program.functions[function].body = body;
        }
        let mut body = std::mem::take(&mut self.program.body);
        self.rewrite_block(&mut body, rule, expr_rule);
        self.program.body = body;
    }

    fn rewrite_block(&mut self, block: &mut [Statement], rule: StatementRule, expr_rule: ExprRule) {
        for statement in block {
            for root in statement.exprs() {
                let outermost_first: Vec<_> = self.program.walk(root).collect();
                outermost_first.into_iter().rev().for_each(|id| expr_rule(self, id));
            }
            rule(self, statement);
            for inner in statement.blocks_mut() {
                with_stack(|| self.rewrite_block(inner, rule, expr_rule));
            }
        }
    }
}

/// Lets `change` at a block, and then at those inside it, at any depth.
fn change_blocks(block: &mut Vec<Statement>, change: &impl Fn(&mut Vec<Statement>)) {
    change(block);
    for inner in block.iter_mut().flat_map(Statement::blocks_mut) {
        with_stack(|| change_blocks(inner, change));
    }
}

/// `any(list)`.
fn any(list: ExprId) -> ExprKind {
    ExprKind::Builtin { builtin: Builtin::Any, arguments: vec![Some(list)], via: None }
}
