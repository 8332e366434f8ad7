//! Binary operators.

use super::checker::Checker;
use super::comparison::Test;
use super::types::{Inferred, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind};
use crate::runtime::operator::{Arithmetic, Comparison};
use crate::source::Span;
use crate::syntax::tree::{Expr, Operator};

/// One side of an operator. On the left of `+=` there is no expression, only a place.
#[derive(Clone, Copy)]
pub struct Operand {
    pub ty: Ty,
    pub span: Span,
}

impl Checker<'_> {
    pub fn operand(&self, id: ExprId) -> Operand {
        Operand { ty: self.ty(id), span: self.span(id) }
    }

    /// `at` is the operator itself.
    pub fn binary(&mut self, operator: Operator, at: Span, [left, right]: [&Expr; 2]) -> ExprId {
        let span = left.span.to(right.span);
        let range = (operator == Operator::Range).then_some([left.span, right.span]);
        self.frame.ranges.extend(range);
        let a = self.expr(left);
        self.frame.returns.may_stop |= matches!(operator, Operator::And | Operator::Or);
        let b = match operator {
            Operator::Is | Operator::IsNot => self.kind_or_layer(right),
            Operator::In | Operator::NotIn => {
                self.layer_itself(right).unwrap_or_else(|| self.expr(right))
            }
            _ => self.expr(right),
        };
        self.frame.ranges.pop_if(|_| range.is_some());
        let negated = matches!(operator, Operator::NotIn | Operator::IsNot);
        let test = Test { a, b, at, negated };
        let kind = match operator {
            Operator::Arithmetic(operator) => {
                let written = [(a, left.span), (b, right.span)];
                let range = self.frame.ranges.last().copied();
                let kind = ExprKind::Arithmetic(operator, a, b);
                return self.infer(kind, span, move |checker, _| {
                    let sides = written.map(|(id, span)| Operand { ty: checker.ty(id), span });
                    if let Some(fault) = checker.range_without_brackets(operator, sides, range) {
                        return Ok(checker.fail(fault));
                    }
                    checker.arithmetic(operator, checker.operand(a), checker.operand(b))
                });
            }
            Operator::Comparison(comparison) => {
                let negated = comparison == Comparison::NotEqual;
                self.compare(comparison, Test { negated, ..test });
                ExprKind::Compare(comparison, a, b)
            }
            Operator::And | Operator::Or => {
                let is_and = operator == Operator::And;
                self.logic(a, if is_and { "and" } else { "or" }, b);
                if is_and { ExprKind::And(a, b) } else { ExprKind::Or(a, b) }
            }
            Operator::In | Operator::NotIn => {
                self.solve(move |checker| {
                    checker.decided(checker.ty(b)).map(|_| checker.membership(test))
                });
                ExprKind::In(a, b)
            }
            Operator::Is | Operator::IsNot => {
                self.holds(test);
                ExprKind::Is(a, b)
            }
            Operator::Range => {
                return self.infer(ExprKind::Range(a, b), span, move |checker, _| {
                    // Either end tells a range of integers from one of characters.
                    checker.decided(checker.ty(a)).or(checker.decided(checker.ty(b)))?;
                    Ok(checker.range(a, b))
                });
            }
        };
        let id = self.push(kind, Ty::TRUTH, span);
        if negated { self.push(ExprKind::Not(id), Ty::TRUTH, span) } else { id }
    }

    fn logic(&mut self, a: ExprId, joint: &str, b: ExprId) {
        self.expect(a, Ty::TRUTH, &format!("each side of `{joint}`"));
        if !self.fits(b, Ty::TRUTH) {
            self.report_typed(self.not_a_condition(a, joint, b));
        }
    }

    pub fn arithmetic(&mut self, operator: Arithmetic, a: Operand, b: Operand) -> Inferred<Ty> {
        if let Some(result) = self.arithmetic_result(operator, a, b)? {
            return Ok(result);
        }
        let message = match operator {
            Arithmetic::Add => "cannot add $y_type to $x_type",
            Arithmetic::Subtract => "cannot subtract $y_type from $x_type",
            Arithmetic::Multiply => "cannot multiply $x_type by $y_type",
            _ => &format!("`{}` takes two integers, not $x_type and $y_type", operator.symbol()),
        };
        let help = self.arithmetic_help(operator, a, b);
        let fault = Diagnostic { help, ..self.bad_operands(message, a, b) };
        let joins = matches!(operator, Arithmetic::Add | Arithmetic::Subtract);
        if joins && a.ty.lists == 1 && a.ty.unlisted().shape() == Shape::Open && b.ty == Ty::CELL {
            self.decided(a.ty)?;
            self.early_shifts.push((a.ty, fault));
            return Ok(a.ty);
        }
        Ok(self.fail(fault))
    }

    /// `xs + cell` moves every cell of a list. On a list that has no type yet it is nearly always a
    /// slip for `xs + [cell]`, unless the file does use types above the lines that fix them.
    pub fn refuse_early_shifts(&mut self) {
        for (list, fault) in std::mem::take(&mut self.early_shifts) {
            if !self.pending.has_any_waited() || self.types.resolve(list) != Ty::CELLS {
                self.report(fault);
            }
        }
    }

    /// A type that stays open is taken to be the simplest that will do.
    fn arithmetic_result(
        &mut self,
        operator: Arithmetic,
        a: Operand,
        b: Operand,
    ) -> Inferred<Option<Ty>> {
        use Arithmetic::{Add, Multiply, Subtract};
        use Shape::{Cell, Error, List, Open};
        let is_settled =
            a.ty.shape() == Cell && operator != Multiply || a.ty.is_error() || b.ty.is_error();
        if !is_settled {
            self.fixed(a.ty)?;
            self.fixed(b.ty)?;
        }
        let (left, right, result) = match (operator, a.ty.shape(), b.ty.shape()) {
            (_, Error, _) | (_, _, Error) => (Ty::ERROR, Ty::ERROR, Ty::ERROR),
            (Add | Subtract, List(Ty::CELL), Cell) => (a.ty, b.ty, a.ty),
            (Add | Subtract, List(_) | Cell, _) => (a.ty, a.ty, a.ty),
            (Add | Subtract, Open, List(_) | Cell) => (b.ty, b.ty, b.ty),
            (Multiply, Cell, _) => (Ty::CELL, Ty::INTEGER, Ty::CELL),
            (Multiply, _, Cell) => (Ty::INTEGER, Ty::CELL, Ty::CELL),
            _ => (Ty::INTEGER, Ty::INTEGER, Ty::INTEGER),
        };
        let fits = self.types.unify(a.ty, left, a.span) && self.types.unify(b.ty, right, b.span);
        Ok(fits.then_some(result))
    }

    /// The message has gaps for the two sides.
    pub fn bad_operands(&self, message: &str, a: Operand, b: Operand) -> Diagnostic {
        Diagnostic::error(codes::BAD_OPERANDS, b.span, self.about_both(a, b, message))
            .label(self.types.describe(b.ty))
            .related(a.span, self.types.describe(a.ty))
    }

    pub fn range(&mut self, from: ExprId, to: ExprId) -> Ty {
        let of_characters = self.ty(from) == Ty::CHARACTER || self.ty(to) == Ty::CHARACTER;
        let element = if of_characters { Ty::CHARACTER } else { Ty::INTEGER };
        if self.ty(from).is_error() || self.ty(to).is_error() {
            return Ty::ERROR;
        }
        if self.fits(from, element) && self.fits(to, element) {
            return element.list();
        }
        let (a, b) = (self.operand(from), self.operand(to));
        let say = |help| Some(self.about_both(a, b, help));
        let help = match (a.ty, b.ty) {
            (Ty::CELL, Ty::CELL) => say("the cells between two corners are `area($x, $y)`"),
            (Ty::TEXT, Ty::TEXT) => self.respelling(to, Ty::CHARACTER),
            (_, ty) if ty.lists > 0 && !of_characters => say("its length is `count($y)`"),
            _ => self.conversion(to, element),
        };
        let message = "a range takes two integers or two characters, not $x_type and $y_type";
        self.fail(Diagnostic { help, ..self.bad_operands(message, a, b) })
    }
}
