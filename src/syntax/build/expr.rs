//! Operands: everything in an expression but its prefix and infix operators.

use super::{Builder, fitted};
use crate::syntax::grammar::{Pair, Parts, Rule};
use crate::syntax::tree::{Argument, Call, Expr, ExprKind, Name};

impl Builder<'_> {
    pub(super) fn expr(&mut self, pair: Pair) -> Expr {
        self.operation(Parts::of(pair))
    }

    /// A primary, with the indices and fields that follow it.
    pub(super) fn operand(&mut self, primary: Pair, parts: &mut Parts) -> Expr {
        let mut operand = self.primary(primary, parts);
        while let Some(postfix) = parts.eat(Rule::index).or_else(|| parts.eat(Rule::member)) {
            let span = operand.span.to(self.span(&postfix));
            let (target, inner) = (Box::new(operand), Parts::of(postfix).part());
            let kind = match inner.as_rule() {
                Rule::name => ExprKind::Field { target, name: self.name(&inner) },
                _ => ExprKind::Index { target, index: Box::new(self.expr(inner)) },
            };
            operand = self.node(kind, span);
        }
        operand
    }

    fn primary(&mut self, pair: Pair, parts: &mut Parts) -> Expr {
        let mut span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::integer => self.integer(&pair),
            Rule::character => self.character(&pair),
            Rule::text => self.unquote(&pair).map_or(ExprKind::Invalid, ExprKind::Text),
            Rule::TRUE => ExprKind::Truth(true),
            Rule::FALSE => ExprKind::Truth(false),
            Rule::brackets => self.brackets(pair),
            Rule::record => self.record(pair),
            Rule::list => match Parts::of(pair) {
                inside if has_query(&inside) => return self.comprehension(inside, Some(span)),
                inside => ExprKind::List(inside.map(|part| self.expr(part)).collect()),
            },
            _ => match parts.eat(Rule::arguments) {
                None => ExprKind::Name(self.name(&pair)),
                Some(list) => {
                    span = span.to(self.span(&list));
                    let arguments = fitted(Parts::of(list).map(|part| self.argument(part)));
                    ExprKind::Call(Call { name: self.name(&pair), arguments })
                }
            },
        };
        self.node(kind, span)
    }

    fn brackets(&mut self, pair: Pair) -> ExprKind {
        let mut parts = Parts::of(pair);
        let first = Box::new(self.expr(parts.part()));
        match parts.next() {
            Some(second) => ExprKind::Cell(first, Box::new(self.expr(second))),
            None => ExprKind::Brackets(first),
        }
    }

    fn record(&mut self, pair: Pair) -> ExprKind {
        let mut parts = Parts::of(pair);
        let base = parts.eat(Rule::expr).map(|base| Box::new(self.expr(base)));
        let fields = parts.map(|entry| self.binding(&mut Parts::of(entry))).collect();
        ExprKind::Record { base, fields }
    }

    /// A name and the expression that follows it.
    pub(super) fn binding(&mut self, parts: &mut Parts) -> (Name, Expr) {
        (self.name(&parts.part()), self.expr(parts.part()))
    }

    fn argument(&mut self, pair: Pair) -> Argument {
        let mut parts = Parts::of(pair);
        let label = parts.eat(Rule::label).map(|label| self.name(&label));
        let value = match has_query(&parts) {
            true => self.sibling(|builder| builder.comprehension(parts, None)),
            false => self.expr(parts.part()),
        };
        Argument { label, value }
    }
}

/// Whether a list or an argument has `for` or a clause after its first expression.
fn has_query(parts: &Parts) -> bool {
    parts.clone().nth(1).is_some_and(|part| part.as_rule() != Rule::expr)
}
