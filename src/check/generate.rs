//! The `generate` block, which becomes a program of its own.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::checker::Checker;
use super::statement::Body;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check::{MISPLACED_CHANCE, NESTED_DECLARATION};
use crate::ir::{Expr, ExprKind, Field, FunctionId, Program, Statement, StatementKind};
use crate::runtime::builtins::{Builtin, Effect};
use crate::source::Span;
use crate::syntax::tree;

impl Checker<'_> {
    pub fn generate(&mut self, block: &tree::Block, span: Span, above: &Body) {
        if !self.declared.contains_key("input") && !self.frame.has_invalid {
            let message = "`generate` must stand below `input`";
            let fault = Diagnostic::error(NESTED_DECLARATION, self.keyword(span), message);
            self.report(fault.help("move it below `input` and the declarations that it uses"));
        }
        self.in_generator = true;
        let own = self.block(block).statements;
        self.in_generator = false;
        // The drawn fields need not meet the requirements until the block has changed them.
        let is_requirement = |statement: &&Statement| {
            matches!(statement.kind, StatementKind::Do(call)
                if matches!(self.kind(call), ExprKind::Builtin { builtin: Builtin::Require, .. }))
        };
        let above = above.statements.iter().filter(|statement| !is_requirement(statement));
        self.generator = Some(above.cloned().chain(own).collect());
    }

    /// Leaves in the program nothing that only the block uses, and refuses chance in what is left.
    pub fn set_generator_apart(&mut self, mut program: Program) -> Program {
        let ranges = program.nested_fields().flat_map(Field::exprs).collect();
        let mut called = FxHashSet::default();
        for (id, _) in program.reach(&program.body, ranges, &mut called) {
            let Expr { kind: ExprKind::Builtin { builtin, .. }, span, .. } = program[id] else {
                continue;
            };
            if builtin.signature().effect != Effect::Draws {
                continue;
            }
            let word = self.source.slice(self.keyword(span));
            let message =
                format!("`{word}` is only for `generate`, and the `def`s that only it calls");
            let help = "a run must give the same answer every time; to choose, write `pick … by …`";
            self.report(Diagnostic::error(MISPLACED_CHANCE, span, message).help(help));
        }
        if let Some(body) = self.generator.take() {
            let generator = Program { body, cases: None, call: None, ..program.clone() };
            program.generator = Some(Arc::new(generator));
            let functions = program.functions.iter_mut().enumerate();
            functions
                .filter(|it| !called.contains(&FunctionId(it.0)))
                .for_each(|it| it.1.body.clear());
        }
        program
    }
}
