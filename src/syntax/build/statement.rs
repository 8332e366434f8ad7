//! Statements and declarations.

use std::iter::from_fn;

use super::{Builder, fitted};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::FOREIGN_SYNTAX;
use crate::runtime::operator::Arithmetic;
use crate::source::{Span, is_space};
use crate::syntax::grammar::{Pair, Parts, Rule};
use crate::syntax::tree::{
    Block, Cases, Condition, Def, DefBody, Entry, ExprKind, LoopKind, Name, Statement,
    StatementKind,
};

impl Builder<'_> {
    /// The statements of a file or a block.
    pub fn statements(&mut self, pair: Pair) -> Vec<Statement> {
        fitted(Parts::of(pair).map(|part| self.statement(part)))
    }

    fn block(&mut self, pair: Pair) -> Block {
        if pair.as_rule() != Rule::block {
            let statement = self.statement(pair);
            return Block { span: statement.span, statements: vec![statement] };
        }
        let span = self.span(&pair);
        Block { statements: self.bodies.next().unwrap_or_else(|| self.statements(pair)), span }
    }

    fn statement(&mut self, pair: Pair) -> Statement {
        let (rule, span) = (pair.as_rule(), self.trimmed_span(&pair));
        let mut parts = Parts::of(pair);
        if rule == Rule::assignment {
            return Statement { kind: self.assignment(parts), span };
        }
        let _keyword = parts.next();
        let kind = match rule {
            Rule::input => StatementKind::Input(self.fields(parts.part())),
            Rule::cases => StatementKind::Cases(Cases {
                count: parts.eat(Rule::expr).map(|part| self.expr(part)),
                is_numbered: parts.eat(Rule::NUMBERED).is_some(),
                label: parts.after(Rule::AS).map(|text| self.text(&text)),
            }),
            Rule::call => StatementKind::Call(self.entry(parts)),
            Rule::generate => StatementKind::Generate(self.block(parts.part())),
            Rule::kinds => {
                let kinds = from_fn(|| parts.peek().is_some().then(|| self.binding(&mut parts)));
                StatementKind::Kinds(kinds.collect())
            }
            Rule::adjacency => StatementKind::Adjacency {
                offsets: self.expr(parts.part()),
                wrapping: parts.eat(Rule::WRAPPING).is_some(),
            },
            Rule::gravity => StatementKind::Gravity {
                direction: self.expr(parts.part()),
                anchors: parts.after(Rule::ANCHORS).map(|part| self.expr(part)),
                limit: parts.after(Rule::LIMIT).map(|part| self.expr(part)),
            },
            Rule::def => StatementKind::Def(self.def(parts)),
            Rule::let_statement | Rule::pieces => match self.binding(&mut parts) {
                (name, value) if rule == Rule::pieces => StatementKind::Pieces { name, value },
                (name, value) => StatementKind::Let { name, value },
            },
            Rule::search => StatementKind::Search {
                head: self.search_head(&mut parts),
                body: self.block(parts.part()),
            },
            Rule::if_statement => self.if_statement(parts),
            Rule::for_loop => StatementKind::For {
                query: self.query(parts.part()),
                body: self.block(parts.part()),
            },
            Rule::pick => StatementKind::Pick {
                query: self.query(parts.part()),
                otherwise: parts.after(Rule::ELSE).map(|part| self.block(part)),
            },
            Rule::repeat_loop | Rule::while_loop => self.loop_statement(rule, parts),
            Rule::BREAK => StatementKind::Break,
            Rule::CONTINUE => StatementKind::Continue,
            _ => StatementKind::Return(parts.next().map(|part| self.expr(part))),
        };
        Statement { kind, span }
    }

    /// The names between the brackets of a `def` or a `call`.
    fn names(&self, parts: &mut Parts) -> Vec<Name> {
        from_fn(|| parts.eat(Rule::name)).map(|part| self.name(&part)).collect()
    }

    fn entry(&mut self, mut parts: Parts) -> Entry {
        let name = self.name(&parts.part());
        let arguments = self.names(&mut parts);
        let mut entry = Entry { name, arguments, letters: false, changes: None };
        for part in parts {
            match Parts::of(part).after(Rule::CHANGES) {
                Some(changed) => entry.changes = Some(self.name(&changed)),
                None => entry.letters = true,
            }
        }
        entry
    }

    fn def(&mut self, mut parts: Parts) -> Def {
        let name = self.name(&parts.part());
        let parameters = self.names(&mut parts);
        let body = match parts.eat(Rule::block) {
            Some(block) => DefBody::Block(self.block(block)),
            None => DefBody::Expr(self.expr(parts.part())),
        };
        Def { name, parameters, body }
    }

    fn if_statement(&mut self, mut parts: Parts) -> StatementKind {
        let mut arms = vec![self.arm(&mut parts)];
        let mut otherwise = None;
        while parts.eat(Rule::ELSE).is_some() {
            match parts.eat(Rule::IF) {
                Some(_) => arms.push(self.arm(&mut parts)),
                None => otherwise = Some(self.block(parts.part())),
            }
        }
        StatementKind::If { arms, otherwise }
    }

    fn arm(&mut self, parts: &mut Parts) -> (Condition, Block) {
        let condition = match parts.eat(Rule::PICK) {
            Some(word) => {
                let query = self.query(parts.part());
                let span = self.span(&word).to(query.span);
                Condition::Pick(query, span)
            }
            None => Condition::Expr(self.expr(parts.part())),
        };
        (condition, self.block(parts.part()))
    }

    fn loop_statement(&mut self, rule: Rule, mut parts: Parts) -> StatementKind {
        let kind = match parts.eat(Rule::expr).map(|part| self.expr(part)) {
            Some(condition) if rule == Rule::while_loop => LoopKind::While(condition),
            Some(count) => LoopKind::Times(count),
            None if parts.after(Rule::UNTIL).is_some() => LoopKind::UntilStable,
            None => LoopKind::Forever,
        };
        StatementKind::Loop { kind, body: self.block(parts.part()) }
    }

    fn assignment(&mut self, mut parts: Parts) -> StatementKind {
        let place = self.expr(parts.part());
        // `x--` and the line after it parse as one subtraction.
        if let ExprKind::Binary { operator_span: Span { start, .. }, .. } = place.kind
            && self.source.text()[start..].starts_with("--")
        {
            let span = Span::new(start, start + 2);
            let fault = Diagnostic::error(FOREIGN_SYNTAX, span, "there is no `--` operator")
                .help("write `-= 1` after the name, as a statement of its own");
            let rest = self.source.text()[span.end..].trim_start_matches(is_space);
            let ends_line = rest.starts_with(['\n', '#']);
            self.faults.push(if ends_line { fault.fix(span, " -= 1") } else { fault });
            return StatementKind::Invalid { names: Vec::new() };
        }
        let Some(symbol) = parts.next() else { return StatementKind::Expr(place) };
        let operator = match symbol.as_str() {
            "=" => None,
            "+=" => Some(Arithmetic::Add),
            "*=" => Some(Arithmetic::Multiply),
            "/=" => Some(Arithmetic::Divide),
            "%=" => Some(Arithmetic::Remainder),
            _ => Some(Arithmetic::Subtract),
        };
        StatementKind::Assign { place, operator, value: self.expr(parts.part()) }
    }
}
