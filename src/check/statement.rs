//! Statements, and where control goes after them.

use super::calls::Position;
use super::checker::Checker;
use super::symbols::Role;
use super::types::Ty;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind, LoopKind, Statement, StatementKind};
use crate::runtime::builtins::Builtin;
use crate::runtime::limits::with_stack;
use crate::source::Span;
use crate::syntax::tree::{self, LoopKind as Loop, StatementKind as Tree};

/// Whether control can reach the end of some statements. Of two branches the greater holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flow {
    Leaves,
    /// They have a fault, which may hide a `break` or a `return`.
    Unknown,
    GoesOn,
}

/// The statements of a block so far.
pub struct Body {
    pub statements: Vec<Statement>,
    pub flow: Flow,
    /// The statement that control never gets past, until the one after it has been warned of.
    exit: Option<Span>,
}

impl Body {
    pub fn new() -> Self {
        Self { statements: Vec::new(), flow: Flow::GoesOn, exit: None }
    }

    pub fn add(&mut self, kind: StatementKind, span: Span) {
        self.statements.push(Statement { kind, span });
    }
}

/// The keyword of a declaration that a file may have only once.
fn keyword_of_single_declaration(statement: &Tree) -> Option<&'static str> {
    Some(match statement {
        Tree::Input(_) => "input",
        Tree::Cases(_) => "cases",
        Tree::Call(_) => "call",
        Tree::Generate(_) => "generate",
        Tree::Kinds(_) => "kinds",
        Tree::Adjacency { .. } => "adjacency",
        Tree::Gravity { .. } => "gravity",
        _ => return None,
    })
}

impl<'a> Checker<'a> {
    pub fn top_level(&mut self, statements: &'a [tree::Statement]) -> Vec<Statement> {
        let mut body = Body::new();
        self.look_for_call(statements);
        for statement in statements {
            match &statement.kind {
                Tree::Def(def) => self.declare_def(def, statement.span),
                _ => self.statement(statement, &mut body),
            }
        }
        self.settle_layers();
        self.refuse_early_shifts();
        self.finish_pending();
        self.end_function(&mut body);
        self.check_cases();
        body.statements
    }

    pub fn block(&mut self, block: &tree::Block) -> Body {
        let mut body = Body::new();
        body.statements.reserve_exact(block.statements.len());
        self.scoped(block.span, |checker| {
            for statement in &block.statements {
                with_stack(|| checker.statement(statement, &mut body));
            }
        });
        body
    }

    fn statement(&mut self, statement: &tree::Statement, body: &mut Body) {
        if self.has_too_many_faults() {
            body.flow = self.skip_invalid(&[], statement.span);
            return;
        }
        self.count_node();
        if let Some(exit) = body.exit.take() {
            let line = self.first_line(statement.span);
            let warning = Diagnostic::warning(codes::UNREACHABLE_CODE, line, "this can never run");
            self.report(warning.related(self.keyword(exit), "nothing gets past this"));
        }
        let flow = self.lower_statement(statement, body);
        self.resume();
        // A `return` after `require(false, …)` is needless, but no mistake.
        let is_call = matches!(statement.kind, Tree::Expr(_));
        if flow == Flow::Leaves && body.flow != Flow::Leaves && !is_call {
            body.exit = Some(statement.span);
        }
        body.flow = body.flow.min(flow);
    }

    pub fn first_line(&self, span: Span) -> Span {
        let line = self.source.slice(span).lines().next().unwrap_or_default();
        Span::new(span.start, span.start + line.trim_end().len())
    }

    fn lower_statement(&mut self, statement: &tree::Statement, body: &mut Body) -> Flow {
        let span = statement.span;
        if let Some(keyword) = keyword_of_single_declaration(&statement.kind) {
            self.declare_once(keyword, span);
        }
        let mut add = |kind| body.add(kind, span);
        match &statement.kind {
            Tree::Input(fields) => add(self.input(fields, span)),
            Tree::Cases(cases) => self.declare_cases(cases, span),
            Tree::Call(entry) => self.declare_entry(entry, span),
            Tree::Generate(block) => self.generate(block, span, body),
            Tree::Kinds(kinds) => add(self.kinds(kinds)),
            Tree::Adjacency { offsets, wrapping } => add(self.adjacency(offsets, *wrapping)),
            Tree::Gravity { direction, anchors, limit } => {
                add(self.gravity(direction, anchors.as_ref(), limit.as_ref()))
            }
            Tree::Def(def) => self.refuse_nested_name("def", &def.name, span),
            Tree::Let { name, value } => {
                let value = self.expr_at(value, Position::Whole);
                let slot = self.declare(name, Role::Let, self.exprs[value.0].ty);
                add(StatementKind::Let(slot, value))
            }
            Tree::Assign { place, operator, value } => add(self.assign(place, *operator, value)),
            Tree::For { query, body } => add(self.scoped(span, |checker| {
                let query = checker.query(query);
                StatementKind::For { query, body: checker.loop_body(body).0 }
            })),
            Tree::Pick { query, otherwise } => add(self.pick(query, otherwise.as_ref())),
            Tree::Pieces { name, value } => add(self.declare_layer(name, value, span)),
            Tree::Search { head, body } => add(self.search(head, body, span)),
            Tree::Expr(tree::Expr { kind: tree::ExprKind::Call(call), .. })
                if self.calls_search(call, "go") =>
            {
                add(self.go(call))
            }
            // Control may not get past the rest.
            Tree::If { arms, otherwise } => return self.branch(arms, otherwise, span, body),
            Tree::Loop { kind, body: block } => return self.repeat(kind, block, span, body),
            Tree::Break => return self.jump(StatementKind::Break, span, body),
            Tree::Continue => return self.jump(StatementKind::Continue, span, body),
            Tree::Return(value) => return self.leave(value.as_ref(), span, body),
            Tree::Expr(expr) => return self.call_statement(expr, span, body),
            Tree::Invalid { names } => return self.skip_invalid(names, span),
        }
        Flow::GoesOn
    }

    fn call_statement(&mut self, expr: &tree::Expr, span: Span, body: &mut Body) -> Flow {
        if let Some(fault) = self.misspelt_jump(expr) {
            self.report(fault);
            return self.skip_invalid(&[], span);
        }
        let action = self.action(expr, Position::Statement);
        body.add(StatementKind::Do(action), span);
        let is_false = |id: ExprId| matches!(self.kind(id), ExprKind::Word(0));
        match self.kind(action) {
            ExprKind::Builtin { builtin: Builtin::Require, arguments, .. }
                if arguments[0].is_some_and(is_false) =>
            {
                Flow::Leaves
            }
            ExprKind::Call(..) | ExprKind::Builtin { .. } => Flow::GoesOn,
            _ => Flow::Unknown,
        }
    }

    pub fn skip_invalid(&mut self, names: &[tree::Name], span: Span) -> Flow {
        let keyword = self.source.slice(self.keyword(span));
        self.defs.has_unread |= keyword == "def";
        for name in names {
            self.unknowns.excuse(&name.text);
            let Some(slot) = self.find_value(&name.text) else { continue };
            // The statement may have been the use that fixes an open type, or have hidden a field.
            self.types.unify(self.names.slots[slot.0].ty, Ty::ERROR, name.span);
            if let Some(layer) = self.layer_of_slot(slot) {
                self.note_partial(layer, Ty::ERROR);
            } else if keyword == "pieces" && self.names.of(slot).role == Role::Field {
                self.names.slots[slot.0].ty = Ty::ERROR;
            }
        }
        self.note_unknown_effect();
        self.frame.has_invalid = true;
        if let Some(broken) = self.frame.loops.last_mut() {
            *broken = (*broken).max(Flow::Unknown);
        }
        Flow::Unknown
    }

    fn repeat(&mut self, kind: &Loop, block: &tree::Block, span: Span, body: &mut Body) -> Flow {
        let (kind, is_endless) = match kind {
            Loop::Forever => (LoopKind::Forever, true),
            Loop::UntilStable => (LoopKind::UntilStable, false),
            Loop::While(condition) => {
                let condition = self.condition(condition);
                (LoopKind::While(condition), matches!(self.kind(condition), ExprKind::Word(1)))
            }
            Loop::Times(times) => {
                let (times, what) = (self.expr(times), "the count of `repeat`");
                let help = "to go on as long as it holds, write `while $x`";
                match self.ty(times) {
                    Ty::TRUTH => self.refuse_type(times, "an integer", what, help),
                    _ => _ = self.expect(times, Ty::INTEGER, what),
                }
                (LoopKind::Times(times), false)
            }
        };
        let (statements, breaks) = self.loop_body(block);
        body.add(StatementKind::Loop { kind, body: statements }, span);
        if is_endless { breaks } else { Flow::GoesOn }
    }

    /// Also says whether a `break` takes control past the loop.
    pub fn loop_body(&mut self, block: &tree::Block) -> (Vec<Statement>, Flow) {
        self.frame.returns.may_stop = true;
        self.frame.loops.push(Flow::Leaves);
        let body = self.block(block);
        let breaks = self.frame.loops.pop().unwrap_or(Flow::Unknown);
        (body.statements, breaks)
    }

    fn jump(&mut self, kind: StatementKind, span: Span, body: &mut Body) -> Flow {
        let keyword = if matches!(kind, StatementKind::Break) { "break" } else { "continue" };
        body.add(kind, span);
        if let Some(breaks) = self.frame.loops.last_mut() {
            if keyword == "break" {
                *breaks = Flow::GoesOn;
            }
            return Flow::Leaves;
        }
        self.note_unknown_effect();
        let help = match self.current_def() {
            Some(_) => "a `def` cannot leave its caller's loop; to leave the `def`, write `return`",
            None => "to end the run, write `return`",
        };
        let message = format!("`{keyword}` is not inside a loop");
        self.report(Diagnostic::error(codes::OUTSIDE_LOOP, span, message).help(help));
        Flow::Unknown
    }
}
