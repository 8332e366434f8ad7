//! `if`, `if pick` and `pick`.

use super::checker::Checker;
use super::statement::{Body, Flow};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::diagnostic::codes::syntax::NESTED_TOO_DEEPLY;
use crate::ir::StatementKind;
use crate::runtime::limits::{EXPRESSION_DEPTH, with_stack};
use crate::source::Span;
use crate::syntax::tree::{self, Condition};

type Arm = (Condition, tree::Block);
type Else = Option<tree::Block>;

impl Checker<'_> {
    /// In the IR an `if pick` stands alone, so the arms after it go into its `else`.
    pub fn branch(&mut self, arms: &[Arm], otherwise: &Else, span: Span, body: &mut Body) -> Flow {
        if let [(Condition::Pick(query, head), block), rest @ ..] = arms {
            let (query, then) =
                self.scoped(block.span, |checker| (checker.query(query), checker.block(block)));
            let otherwise = self.other_arms(rest, otherwise, span);
            let flow = then.flow.max(otherwise.flow);
            let (then, otherwise) = (then.statements, otherwise.statements);
            body.add(StatementKind::IfPick { query, head: *head, then, otherwise }, span);
            return flow;
        }
        let mut flow = Flow::Leaves;
        let mut plain = Vec::with_capacity(arms.len());
        for (condition, block) in arms {
            let Condition::Expr(condition) = condition else { break };
            let condition = self.condition(condition);
            let then = self.block(block);
            flow = flow.max(then.flow);
            plain.push((condition, then.statements));
        }
        let otherwise = self.other_arms(&arms[plain.len()..], otherwise, span);
        body.add(StatementKind::If { arms: plain, otherwise: otherwise.statements }, span);
        flow.max(otherwise.flow)
    }

    fn other_arms(&mut self, arms: &[Arm], otherwise: &Else, span: Span) -> Body {
        let start = match arms.first() {
            Some((Condition::Expr(condition), _)) => condition.span,
            Some((Condition::Pick(_, head), _)) => *head,
            None => return otherwise.as_ref().map_or_else(Body::new, |block| self.block(block)),
        };
        let mut body = Body::new();
        if self.frame.else_depth == EXPRESSION_DEPTH {
            let message = format!("`else if pick` may be nested at most {EXPRESSION_DEPTH} deep");
            self.report(Diagnostic::error(NESTED_TOO_DEEPLY, start, message));
            body.flow = self.skip_invalid(&[], start);
            return body;
        }
        let span = Span::new(start.start, span.end);
        self.frame.else_depth += 1;
        body.flow = with_stack(|| self.branch(arms, otherwise, span, &mut body));
        self.frame.else_depth -= 1;
        body
    }

    pub fn pick(&mut self, query: &tree::Query, otherwise: Option<&tree::Block>) -> StatementKind {
        let lowered = self.scoped(query.span, |checker| checker.query(query));
        let otherwise = otherwise.map(|block| {
            let body = self.block(block);
            if body.flow == Flow::GoesOn {
                self.refuse_else_that_goes_on(block);
            }
            body.statements
        });
        for slot in lowered.slots() {
            self.names.of_mut(slot).scope = self.scope_from(self.names.of(slot).span);
            self.bring_into_scope(slot);
        }
        StatementKind::Pick { query: lowered, otherwise }
    }

    fn refuse_else_that_goes_on(&mut self, block: &tree::Block) {
        let jumps = if self.frame.loops.is_empty() { "" } else { "`break`, `continue` or " };
        let message = "the `else` of `pick` must leave";
        let fault = Diagnostic::error(codes::ELSE_MUST_LEAVE, self.first_line(block.span), message)
            .label("the lines below would run with nothing picked");
        self.report(fault.help(format!("end every path through it with {jumps}`return`")));
    }
}
