//! Gives a flat row of operators and operands its shape, and keeps that shape shallow.

use super::{Builder, literal};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::{CHAINED_OPERATOR, NEEDS_BRACKETS};
use crate::runtime::limits::EXPRESSION_DEPTH;
use crate::runtime::operator::{Arithmetic, Comparison};
use crate::source::Span;
use crate::syntax::grammar::{Pair, Parts, Rule};
use crate::syntax::nesting::expression_too_deep;
use crate::syntax::tree::{Expr, ExprKind, Operator};

/// How tightly an operator binds.
type Level = u8;

const AFTER: Level = 0;
const CHOICE: Level = 1;
const OR: Level = 2;
const AND: Level = 3;
const NOT: Level = 4;
const COMPARISON: Level = 5;
const RANGE: Level = 6;
const SUM: Level = 7;
const PRODUCT: Level = 8;
const NEGATION: Level = 9;
const POWER: Level = 10;

/// An infix operator's level and meaning. `after` makes a node of its own, so it has no meaning.
fn infix(pair: &Pair) -> (Level, Option<Operator>) {
    let compare = |comparison| (COMPARISON, Operator::Comparison(comparison));
    let (level, operator) = match (pair.as_rule(), pair.as_str()) {
        (Rule::AFTER, _) => return (AFTER, None),
        (Rule::OR, _) => (OR, Operator::Or),
        (Rule::AND, _) => (AND, Operator::And),
        (Rule::IN, _) => (COMPARISON, Operator::In),
        (Rule::not_in, _) => (COMPARISON, Operator::NotIn),
        (Rule::IS, _) => (COMPARISON, Operator::Is),
        (Rule::is_not, _) => (COMPARISON, Operator::IsNot),
        (_, "==") => compare(Comparison::Equal),
        (_, "!=") => compare(Comparison::NotEqual),
        (_, "<") => compare(Comparison::Less),
        (_, "<=") => compare(Comparison::LessOrEqual),
        (_, ">") => compare(Comparison::Greater),
        (_, ">=") => compare(Comparison::GreaterOrEqual),
        (_, "..") => (RANGE, Operator::Range),
        (_, "+") => (SUM, Operator::Arithmetic(Arithmetic::Add)),
        (_, "*") => (PRODUCT, Operator::Arithmetic(Arithmetic::Multiply)),
        (_, "/") => (PRODUCT, Operator::Arithmetic(Arithmetic::Divide)),
        (_, "%") => (PRODUCT, Operator::Arithmetic(Arithmetic::Remainder)),
        (_, "^") => (POWER, Operator::Arithmetic(Arithmetic::Power)),
        _ => (SUM, Operator::Arithmetic(Arithmetic::Subtract)),
    };
    (level, Some(operator))
}

/// A tree grows downwards through right operands and upwards through left ones.
#[derive(Default)]
pub struct Nesting {
    /// The expressions under way.
    depth: usize,
    /// The tallest child, so far, of the node under way.
    height: usize,
    /// Whether the outermost expression under way has passed the limit.
    too_deep: bool,
}

impl Builder<'_> {
    pub(super) fn operation(&mut self, mut parts: Parts) -> Expr {
        self.at_least(AFTER, &mut parts)
    }

    /// Makes a node of the children that were built last.
    pub(super) fn node(&mut self, kind: ExprKind, span: Span) -> Expr {
        self.nesting.height += 1;
        if self.nesting.height > EXPRESSION_DEPTH {
            self.refuse_depth(span.after());
        }
        Expr { kind: if self.nesting.too_deep { ExprKind::Invalid } else { kind }, span }
    }

    /// Builds one child of a node, whose height owes nothing to the children before it.
    pub(super) fn sibling(&mut self, build: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let tallest = std::mem::take(&mut self.nesting.height);
        self.nesting.depth += 1;
        let child = build(self);
        self.nesting.depth -= 1;
        self.nesting.height = self.nesting.height.max(tallest);
        if self.nesting.depth == 0 {
            self.nesting = Nesting::default();
        }
        child
    }

    fn refuse_depth(&mut self, span: Span) {
        if !std::mem::replace(&mut self.nesting.too_deep, true) {
            self.faults.push(expression_too_deep(span));
        }
    }

    /// Takes the longest expression that is no looser than `loosest`.
    fn at_least(&mut self, loosest: Level, parts: &mut Parts) -> Expr {
        if self.nesting.depth >= EXPRESSION_DEPTH {
            let span = self.span(&parts.part());
            parts.for_each(drop);
            self.refuse_depth(span);
            return Expr { kind: ExprKind::Invalid, span };
        }
        self.sibling(|builder| builder.infixes(loosest, parts))
    }

    fn infixes(&mut self, loosest: Level, parts: &mut Parts) -> Expr {
        let mut left = self.prefixed(loosest, parts);
        let mut previous = None;
        while let Some((level, operator)) = parts.peek().map(infix).filter(|op| op.0 >= loosest) {
            let operator_span = self.span(&parts.part());
            // Only `^` groups to the right.
            let right = Box::new(self.at_least(POWER.min(level + 1), parts));
            let span = left.span.to(right.span);
            let kind = match operator {
                _ if previous == Some(level) && matches!(level, AFTER | COMPARISON | RANGE) => {
                    self.faults.extend(self.chain(&left, operator_span, right.span));
                    ExprKind::Invalid
                }
                Some(operator) => {
                    ExprKind::Binary { operator, operator_span, left: Box::new(left), right }
                }
                None => ExprKind::After { value: Box::new(left), action: right },
            };
            left = self.node(kind, span);
            previous = Some(level);
        }
        left
    }

    fn prefixed(&mut self, loosest: Level, parts: &mut Parts) -> Expr {
        let first = parts.part();
        let start = self.span(&first);
        let (level, word) = match first.as_rule() {
            Rule::negate => (NEGATION, "-"),
            Rule::NOT => (NOT, "not"),
            Rule::choice => (CHOICE, "if"),
            _ => return self.operand(first, parts),
        };
        let mut inner = Parts::of(first);
        let condition = inner.after(Rule::IF).map(|part| Box::new(self.expr(part)));
        let then = inner.after(Rule::THEN).map(|part| Box::new(self.expr(part)));
        let (last, kind) = if level == NEGATION && starts_with_least_integer(parts.clone()) {
            (self.span(&parts.part()), ExprKind::Integer(i64::MIN))
        } else {
            let operand = Box::new(self.at_least(level, parts));
            let last = operand.span;
            match condition.zip(then) {
                Some((condition, then)) => {
                    (last, ExprKind::If { condition, then, otherwise: operand })
                }
                None if level == NOT => (last, ExprKind::Not(operand)),
                None => (last, ExprKind::Negate(operand)),
            }
        };
        let span = start.to(last);
        if level < loosest && !self.nesting.too_deep {
            let message = format!("this `{word}` needs brackets round it");
            let fault = Diagnostic::error(NEEDS_BRACKETS, span, message)
                .label("this binds more loosely than the operator before it")
                .help(format!("write `({})`", self.excerpt(span, "…")));
            self.faults.push(fault.fix(span, format!("({})", self.source.slice(span))));
        }
        self.node(kind, span)
    }

    /// The fault of the second operator of a chain such as `a < b < c`. Later ones have none.
    fn chain(&self, left: &Expr, second: Span, last: Span) -> Option<Diagnostic> {
        let fault = |message| Diagnostic::error(CHAINED_OPERATOR, second, message);
        let (operator, middle) = match &left.kind {
            ExprKind::After { .. } => {
                let help = "put both actions in one `def`, or bracket the first: `(x after a()) after b()`";
                return Some(fault("`after` does not chain").help(help));
            }
            ExprKind::Binary { operator: Operator::Range, .. } => {
                let help = "for a step, filter a range, as in `[i in 1..n where i % 2 == 1]`";
                return Some(fault("a range has only two ends").help(help));
            }
            ExprKind::Binary { operator_span, right, .. } => (*operator_span, right.span),
            _ => return None,
        };
        let fault = fault("comparisons do not chain");
        let first = self.excerpt(left.span, "a < b");
        // Both were meant only if they point the same way, as in `a < b <= c`.
        let signs = [operator, second].map(|span| self.source.slice(span).chars().next());
        if signs != [Some('<'); 2] && signs != [Some('>'); 2] {
            return Some(fault.help(format!(
                "join two comparisons with `and`; to compare the result of one, put it in brackets: `({first})`"
            )));
        }
        let (shared, rest) = (self.excerpt(middle, "b"), self.excerpt(second.to(last), "< c"));
        let fault =
            fault.help(format!("join two of them with `and`: `{first} and {shared} {rest}`"));
        Some(fault.fix(middle.after(), format!(" and {}", self.source.slice(middle))))
    }
}

/// Whether the digits that come next make an integer only with the minus before them.
fn starts_with_least_integer(mut parts: Parts) -> bool {
    let binds_tighter =
        |pair: Pair| matches!(pair.as_rule(), Rule::index | Rule::member) || pair.as_str() == "^";
    let magnitude = parts.eat(Rule::integer).and_then(|digits| literal::magnitude(digits.as_str()));
    magnitude == Some(i64::MIN.unsigned_abs()) && !parts.next().is_some_and(binds_tighter)
}
