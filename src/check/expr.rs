//! Expressions, apart from operators, indices, queries and calls.

use super::calls::Position;
use super::checker::Checker;
use super::suggest::Expected;
use super::symbols::Target;
use super::types::{Class, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind, SlotId};
use crate::runtime::builtins::{CONSTANTS, Constant, ConstantValue};
use crate::runtime::limits::with_stack;
use crate::source::Span;
use crate::syntax::tree::{self, ExprKind as Tree, Name};

const LIST_ELEMENTS: &str = "the elements of a list";

/// An expression without the brackets round it.
pub fn unbracketed(mut expr: &tree::Expr) -> &tree::Expr {
    while let Tree::Brackets(inner) = &expr.kind {
        expr = inner;
    }
    expr
}

pub fn built_in_constant(name: &str) -> Option<&'static Constant> {
    CONSTANTS.iter().find(|constant| constant.name == name)
}

impl Checker<'_> {
    pub fn expr(&mut self, expr: &tree::Expr) -> ExprId {
        self.expr_at(expr, Position::Inside)
    }

    pub fn expr_at(&mut self, expr: &tree::Expr, position: Position) -> ExprId {
        with_stack(|| self.bare_expr(expr, position))
    }

    fn bare_expr(&mut self, expr: &tree::Expr, position: Position) -> ExprId {
        let span = expr.span;
        match &expr.kind {
            Tree::Integer(value) => self.push(ExprKind::Word(*value), Ty::INTEGER, span),
            Tree::Truth(value) => self.push(ExprKind::Word(i64::from(*value)), Ty::TRUTH, span),
            Tree::Character(value) => {
                self.push(ExprKind::Word(u32::from(*value).into()), Ty::CHARACTER, span)
            }
            Tree::Text(text) => {
                self.warn_of_braces(text, span);
                self.push(ExprKind::Text(text.clone()), Ty::TEXT, span)
            }
            Tree::Name(name) => self.name(name, Expected::Value),
            Tree::Brackets(inner) => self.expr_at(inner, position),
            Tree::Cell(row, col) => self.cell(row, col, span),
            Tree::List(items) => {
                let items = items.iter().map(|item| self.expr(item)).collect();
                self.list(items, LIST_ELEMENTS, span)
            }
            Tree::Comprehension(comprehension) => self.comprehension(comprehension, span),
            Tree::Negate(operand) => self.negate(operand, span),
            Tree::Not(operand) => self.not(operand, false, span),
            Tree::Binary { operator, operator_span, left, right } => {
                self.binary(*operator, *operator_span, [left, right])
            }
            Tree::If { condition, then, otherwise } => {
                self.choice(condition, then, otherwise, position, span)
            }
            Tree::After { value, action } => {
                let value = self.expr(value);
                let action = self.action(action, Position::Ahead);
                self.push(ExprKind::After { value, action }, self.ty(value), span)
            }
            Tree::Index { .. } => self.index(expr, None),
            Tree::Field { target, name } => self.field(target, name, span),
            Tree::Call(call) => self.call(call, position, span),
            Tree::Record { base, fields } => self.record(base.as_deref(), fields, span),
            Tree::Invalid => self.invalid(span),
        }
    }

    fn name(&mut self, name: &Name, expected: Expected) -> ExprId {
        if let Some(slot) = self.cost_named(name).or_else(|| self.find_value(&name.text)) {
            self.names.refer_to_slot(name.span, slot);
            return self.read_slot(slot, name.span);
        }
        let constant =
            built_in_constant(&name.text).filter(|_| !self.unknowns.is_excused(&name.text));
        let Some(constant) = constant else {
            self.unknown_value(name, expected);
            return self.invalid(name.span);
        };
        self.names.refer(name.span, Target::Constant(constant));
        let (kind, ty) = match constant.value {
            ConstantValue::Integer(value) => (ExprKind::Word(value), Ty::INTEGER),
            ConstantValue::Offset(offset) => (ExprKind::Offset(offset), Ty::CELL),
            ConstantValue::Offsets(offsets) => (ExprKind::Offsets(offsets), Ty::CELLS),
        };
        self.push(kind, ty, name.span)
    }

    fn cell(&mut self, row: &tree::Expr, col: &tree::Expr, span: Span) -> ExprId {
        let row = self.expr(row);
        let col = self.expr(col);
        for (part, what) in [(row, "the row of a cell"), (col, "the column of a cell")] {
            if !self.fits(part, Ty::INTEGER) {
                let help = "to keep other values together, name them in a record: `(a: $x, b: $y)`";
                let help = self.about_both(self.operand(row), self.operand(col), help);
                let fault = self.wrong_type(part, "an integer", what).help(help);
                self.report_typed(fault.note("two values in round brackets make a cell"));
                return self.invalid(span);
            }
        }
        self.push(ExprKind::Cell(row, col), Ty::CELL, span)
    }

    /// An expression in a place that takes one of a few things, which an unknown name is told of.
    pub fn expr_among(&mut self, expr: &tree::Expr, expected: Expected) -> ExprId {
        match &unbracketed(expr).kind {
            Tree::Name(name) => self.name(name, expected),
            _ => self.expr(expr),
        }
    }

    pub fn read_slot(&mut self, slot: SlotId, span: Span) -> ExprId {
        self.names.mark_read(slot);
        let kind = self.layer_of_slot(slot).map_or(ExprKind::Slot(slot), ExprKind::Pieces);
        self.push(kind, self.names.slots[slot.0].ty, span)
    }

    /// `what` names the items in a message.
    pub fn list(&mut self, items: Vec<ExprId>, what: &str, span: Span) -> ExprId {
        let element = match items.split_first() {
            None => self.types.open(Class::Any),
            Some((&first, rest)) if rest.iter().all(|&item| self.alike(first, item, what)) => {
                self.ty(first)
            }
            Some(_) => Ty::ERROR,
        };
        self.push(ExprKind::List(items), element.list(), span)
    }

    /// Checks that two expressions are of one type.
    pub fn alike(&mut self, first: ExprId, second: ExprId, what: &str) -> bool {
        if self.fits(second, self.ty(first)) {
            return true;
        }
        let (a, b) = (self.operand(first), self.operand(second));
        let help = if self.names_a_kind(first) && a.ty.unlisted() == b.ty.unlisted() {
            let x = if a.ty.lists == 0 { "[$x]" } else { "$x" };
            let y = if b.ty.lists == 0 { "[$y]" } else { "$y" };
            Some(self.about_both(a, b, &format!("to join kinds, write `{x} + {y}`")))
        } else {
            let record =
                "to keep values of different types together, write a record: `(a: …, b: …)`";
            self.respelling(second, a.ty).or((what == LIST_ELEMENTS).then(|| record.to_owned()))
        };
        let message =
            format!("{what} must be of one type, but one is $x_type and another is $y_type");
        let fault = self.bad_operands(&message, a, b);
        self.report_typed(Diagnostic { code: codes::TYPE_MISMATCH, help, ..fault });
        false
    }

    fn choice(
        &mut self,
        condition: &tree::Expr,
        then: &tree::Expr,
        otherwise: &tree::Expr,
        position: Position,
        span: Span,
    ) -> ExprId {
        let is_result = matches!(position, Position::Result | Position::ResultBranch);
        let branch = if is_result { Position::ResultBranch } else { Position::Inside };
        let condition = self.condition(condition);
        let then = self.expr_at(then, branch);
        self.note_base_case(then, is_result);
        let otherwise = self.expr_at(otherwise, branch);
        let alike = self.alike(then, otherwise, "the values after `then` and `else`");
        let ty = if alike { self.ty(then) } else { Ty::ERROR };
        self.push(ExprKind::If(condition, then, otherwise), ty, span)
    }

    /// An expression where a kind is expected, so that `not` makes one. It may still be none.
    pub fn kind_expr(&mut self, expr: &tree::Expr) -> ExprId {
        let expr = unbracketed(expr);
        match &expr.kind {
            Tree::Not(operand) => with_stack(|| self.not(operand, true, expr.span)),
            _ => self.expr_among(expr, Expected::Kind),
        }
    }

    fn not(&mut self, operand: &tree::Expr, wants_kind: bool, span: Span) -> ExprId {
        let operand = if wants_kind { self.kind_expr(operand) } else { self.expr(operand) };
        self.infer(ExprKind::Not(operand), span, move |checker, id| {
            let is_kind = match checker.decided(checker.ty(operand))?.shape() {
                Shape::Error => return Ok(Ty::ERROR),
                // On a board of truth values the two meanings agree.
                Shape::Truth => false,
                Shape::AllBut => true,
                _ => wants_kind || checker.names_a_kind(operand),
            };
            if is_kind {
                checker.exprs[id.0].kind = ExprKind::AllBut(operand);
                return Ok(if checker.expect_kind(operand) { Ty::ALL_BUT } else { Ty::ERROR });
            }
            let fits = checker.expect(operand, Ty::TRUTH, "the value after `not`");
            Ok(if fits { Ty::TRUTH } else { Ty::ERROR })
        })
    }

    fn negate(&mut self, operand: &tree::Expr, span: Span) -> ExprId {
        let operand = self.expr(operand);
        let ty = self.expect_integer_or_cell(operand, "the value after `-`".to_owned());
        self.push(ExprKind::Negate(operand), ty, span)
    }
}
