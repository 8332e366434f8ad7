//! Edits of statements and declarations.

use super::EditRank::{Classic, Odd, Plain};
use super::{Finder, new_line, with_its_line};
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::Type;
use crate::source::Span;
use crate::syntax::tree::{
    Block, Condition, DefBody, Expr, ExprKind, LoopKind, Statement, StatementKind,
};

impl Finder<'_> {
    pub(super) fn file(&mut self, statements: &[Statement]) {
        use StatementKind::{Adjacency, Call, Cases, Input, Kinds};
        self.statements(statements);
        let is_declared = statements.iter().any(|it| matches!(it.kind, Adjacency { .. }));
        let is_head = |it: &&Statement| matches!(it.kind, Cases(_) | Input(_) | Call(_) | Kinds(_));
        let Some(first) = statements.iter().find(|it| !is_head(it) && !is_declared) else { return };
        for law in ["surrounding", "diagonal", "orthogonal wrapping"] {
            let change =
                (Span::new(first.span.start, first.span.start), format!("adjacency {law}\n"));
            self.add(Classic, first.span, phrase!("edit-adjacency", law = law), vec![change]);
        }
    }

    fn statements(&mut self, statements: &[Statement]) {
        let outer_lets = self.lets.len();
        for statement in statements.iter().filter(|statement| !is_requirement(statement)) {
            self.within(statement.span, |finder| finder.statement(statement));
            if is_step(statement) {
                self.remove(Classic, statement.span, with_its_line(self.source, statement.span));
            }
        }
        self.lets.truncate(outer_lets);
        let movable = |statement: &&Statement| {
            is_step(statement) || matches!(statement.kind, StatementKind::Let { .. })
        };
        let spans: Vec<_> = statements.iter().filter(movable).map(|it| it.span).collect();
        self.reorder(Plain, &spans, 3);
    }

    fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Pieces { value, .. } => {
                self.expr(value);
                self.replace(Plain, value.span, format!("reverse({})", self.text(value.span)));
            }
            StatementKind::Search { head, body } => {
                self.query(head, None);
                self.loop_body(span, body);
            }
            StatementKind::Kinds(kinds) => {
                for (name, value) in kinds {
                    self.within(name.span.to(value.span), |finder| finder.expr(value));
                }
            }
            StatementKind::Adjacency { offsets, wrapping } => {
                self.declare("adjacency", offsets);
                self.expr(offsets);
                let rest = Span::new(offsets.span.end, span.end);
                self.replace(Classic, rest, if *wrapping { "" } else { " wrapping" });
            }
            StatementKind::Gravity { direction, anchors, limit } => {
                self.gravity(direction, anchors.as_ref(), limit.as_ref());
            }
            StatementKind::Def(_) if self.rules.iter().all(|&rule| !span.covers(rule)) => {}
            StatementKind::Def(def) => match &def.body {
                DefBody::Expr(value) => self.within(value.span, |finder| finder.quantity(value)),
                DefBody::Block(body) => self.statements(&body.statements),
            },
            StatementKind::Let { name, value } => {
                self.quantity(value);
                self.lets
                    .extend(self.ty(value.span).map(|ty| (self.text(name.span), value.span, ty)));
            }
            StatementKind::Assign { place, operator, value } => {
                self.assign(place, *operator, value)
            }
            StatementKind::If { arms, otherwise } => self.branches(span, arms, otherwise.as_ref()),
            StatementKind::For { query, body } => {
                self.query(query, None);
                self.clauses_in_turn(query, body);
                self.loop_body(span, body);
            }
            StatementKind::Pick { query, otherwise } => {
                self.query(query, None);
                otherwise.iter().for_each(|block| self.statements(&block.statements));
            }
            StatementKind::Loop { kind, body } => {
                let head = self.text(Span::new(span.start, body.span.start)).trim_end();
                let head = Span::new(span.start, span.start + head.len());
                self.within(head, |finder| finder.loop_head(head, kind));
                self.loop_body(span, body);
            }
            StatementKind::Break => self.replace(Plain, span, "continue"),
            StatementKind::Continue => self.replace(Plain, span, "break"),
            StatementKind::Return(value) => value.iter().for_each(|value| self.quantity(value)),
            StatementKind::Expr(call) => {
                self.call_in_turn(call);
                self.expr(call);
            }
            // The others say how the input is written or made.
            _ => {}
        }
    }

    fn declare(&mut self, parameter: &'static str, value: &Expr) {
        self.laws.retain(|(other, _)| *other != parameter);
        self.laws.push((parameter, self.text(value.span)));
    }

    fn gravity(&mut self, direction: &Expr, anchors: Option<&Expr>, limit: Option<&Expr>) {
        self.declare("direction", direction);
        self.expr(direction);
        let before_limit = anchors.unwrap_or(direction).span;
        if let Some(anchors) = anchors {
            self.declare("anchors", anchors);
            self.kind(anchors);
            self.replace(Classic, Span::new(direction.span.end, anchors.span.end), "");
        }
        for (kind, _) in self.kinds.clone().into_iter().filter(|_| anchors.is_none()) {
            self.append(Plain, direction.span, format!(" anchors {kind}"));
        }
        match limit {
            Some(limit) => {
                self.quantity(limit);
                self.replace(Classic, Span::new(before_limit.end, limit.span.end), "");
            }
            None => self.append(Classic, before_limit, " limit 1"),
        }
    }

    fn assign(&mut self, place: &Expr, operator: Option<Arithmetic>, value: &Expr) {
        let others: &[&str] = match operator {
            None => &["+="],
            Some(Arithmetic::Add) => &["=", "-="],
            Some(_) => &["=", "+="],
        };
        for other in others {
            self.replace(Odd, Span::new(place.span.end, value.span.start), format!(" {other} "));
        }
        if operator.is_some() && matches!(value.kind, ExprKind::Integer(1)) {
            // Once for each, where it should be once for all.
            for (name, _, _) in self.recent_lets(|ty| matches!(ty, Type::List(_))) {
                self.replace(Plain, value.span, format!("count({name})"));
            }
        }
        self.assignment_in_turn(place, value);
        self.expr(place);
        self.quantity(value);
    }

    fn branches(&mut self, span: Span, arms: &[(Condition, Block)], otherwise: Option<&Block>) {
        let mut before = None::<Span>;
        for (condition, block) in arms {
            let condition = self.condition(condition);
            self.statements(&block.statements);
            if let Some(before) = before {
                let joint = Span::new(before.end, condition.start);
                let change = (joint, format!("{}if ", new_line(self.source, span.start)));
                self.add(Plain, condition, phrase!("edit-if"), vec![change]);
                self.remove(Plain, condition.to(block.span), Span::new(before.end, block.span.end));
            }
            before = Some(block.span);
        }
        if let (Some(block), Some(before)) = (otherwise, before) {
            self.statements(&block.statements);
            let change = (Span::new(before.end, block.span.end), String::new());
            self.add(Plain, block.span, phrase!("edit-without", code = "`else`"), vec![change]);
        }
        // The last line of the last block, with one level of indentation too few.
        if let Some(block) = otherwise.or(arms.last().map(|(_, block)| block))
            && let [_, .., last] = &block.statements[..]
        {
            let text = format!("{}{}", new_line(self.source, span.start), self.text(last.span));
            self.move_out(last.span, "edit-after-if", span.end, text);
        }
    }

    /// Gives the span of the condition.
    fn condition(&mut self, condition: &Condition) -> Span {
        match condition {
            Condition::Expr(test) => {
                self.within(test.span, |finder| finder.expr(test));
                let always = (test.span, "true".to_owned());
                self.quoting(Plain, "edit-unasked", test.span, vec![always]);
                test.span
            }
            Condition::Pick(query, head) => {
                self.query(query, None);
                *head
            }
        }
    }

    /// Takes a statement out of its block, and puts `text` at `place`. `whither` is the message that says so.
    fn move_out(&mut self, statement: Span, whither: &'static str, place: usize, text: String) {
        let taken = (with_its_line(self.source, statement), String::new());
        self.quoting(Plain, whither, statement, vec![taken, (Span::new(place, place), text)]);
    }

    fn loop_head(&mut self, head: Span, kind: &LoopKind) {
        match kind {
            LoopKind::Forever | LoopKind::UntilStable => {
                self.replace(Classic, head, "repeat 1");
                self.replace(Odd, head, "repeat 2");
            }
            LoopKind::Times(count) => {
                self.replace(Plain, head, "repeat 1");
                self.replace(Odd, head, "repeat until stable");
                self.quantity(count);
            }
            LoopKind::While(condition) => {
                self.replace(Classic, Span::new(head.start, condition.span.start), "if ");
                self.expr(condition);
            }
        }
    }

    /// Its statements, and those that could stand just outside it by mistake.
    fn loop_body(&mut self, whole: Span, body: &Block) {
        self.statements(&body.statements);
        let new_line = new_line(self.source, whole.start);
        for (index, statement) in body.statements.iter().enumerate() {
            let (span, text) = (statement.span, self.text(statement.span));
            if let StatementKind::Let { .. } = statement.kind {
                self.move_out(span, "edit-before-loop", whole.start, format!("{text}{new_line}"));
            } else if index > 0 && index + 1 == body.statements.len() {
                self.move_out(span, "edit-after-loop", whole.end, format!("{new_line}{text}"));
            }
        }
    }
}

/// What only says which inputs are valid is no part of a solution.
fn is_requirement(statement: &Statement) -> bool {
    let StatementKind::Expr(expr) = &statement.kind else { return false };
    matches!(&expr.kind, ExprKind::Call(call) if call.name.text == "require")
}

/// Whether it does something, rather than declare something.
fn is_step(statement: &Statement) -> bool {
    use StatementKind::{Adjacency, Def, Gravity, Input, Kinds, Let, Pieces};
    match statement.kind {
        Input(_) | Kinds(_) | Adjacency { .. } | Gravity { .. } => false,
        Def(_) | Let { .. } | Pieces { .. } => false,
        _ => !is_requirement(statement),
    }
}
