//! The operators that test two values: comparisons, `in` and `is`.

use super::checker::Checker;
use super::mismatch::ORDERED;
use super::types::{Class, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind};
use crate::runtime::operator::Comparison;
use crate::source::Span;

#[derive(Clone, Copy)]
pub struct Test {
    pub a: ExprId,
    pub b: ExprId,
    /// The operator itself.
    pub at: Span,
    /// Whether that is `!=`, `not in` or `is not`.
    pub negated: bool,
}

impl Test {
    /// `==`, `in` or `is`, negated if this test is.
    fn like(self, operator: &'static str) -> &'static str {
        match operator {
            "==" if self.negated => "!=",
            "in" if self.negated => "not in",
            "is" if self.negated => "is not",
            _ => operator,
        }
    }
}

/// What to tell of a test whose sides do not fit. The sentences have gaps for the sides.
enum Help {
    Advice(&'static str),
    /// An operator that does what was meant, and what that is.
    Operator(&'static str, &'static str),
    /// A sentence in which `$op` is this operator.
    Mention(&'static str, &'static str),
    Note(&'static str),
    Conversion(Option<String>),
}

const HELD: Help = Help::Operator("is", "test what the cell holds");

impl Checker<'_> {
    fn refuse_test(&mut self, test: Test, message: &str, help: Help) {
        let (a, b) = (self.operand(test.a), self.operand(test.b));
        let fault = self.bad_operands(message, a, b);
        let say = |sentence: &str| self.about_both(a, b, sentence);
        self.report_typed(match help {
            Help::Advice(help) => fault.help(say(help)),
            Help::Operator(meant, purpose) => {
                let meant = test.like(meant);
                fault.help(say(&format!("to {purpose}, write `$x {meant} $y`"))).fix(test.at, meant)
            }
            Help::Mention(meant, help) => fault.help(say(&help.replace("$op", test.like(meant)))),
            Help::Note(note) => fault.note(note),
            Help::Conversion(help) => Diagnostic { help, ..fault },
        });
    }

    pub fn compare(&mut self, comparison: Comparison, test @ Test { a, b, .. }: Test) {
        let equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if self.fits(b, self.ty(a)) {
            if !equality && !self.types.narrow(self.ty(a), Class::Ordered) {
                self.report_typed(self.unordered_sides(comparison, test));
            }
            return;
        }
        let (x, y) = (self.ty(a), self.ty(b));
        let is_among = equality && x.list() == y && !matches!(self.kind(b), ExprKind::Text(_));
        let help = match x.shape() {
            Shape::Map(_) if y.lists > 0 => Help::Advice("compare `keys($x)` or `values($x)`"),
            Shape::Cell if equality && self.could_be_kind(y) => HELD,
            _ if is_among => Help::Operator("in", "look among several values"),
            Shape::List(_) if y == Ty::INTEGER => Help::Advice("its length is `count($x)`"),
            _ if y == Ty::INTEGER => {
                Help::Conversion(self.conversion(a, y).or(self.conversion(b, x)))
            }
            _ => Help::Conversion(self.conversion(b, x)),
        };
        self.refuse_test(test, "cannot compare $x_type with $y_type", help);
    }

    fn unordered_sides(&self, comparison: Comparison, Test { a, b, at, .. }: Test) -> Diagnostic {
        let message = format!("`{}` cannot put {} in order", comparison.symbol(), self.describe(a));
        let fault = Diagnostic::error(codes::BAD_OPERANDS, at, message).note(ORDERED);
        let help = match self.ty(a).shape() {
            Shape::List(_) => "to compare lengths, use `count($x)` and `count($y)`",
            Shape::Record(_) | Shape::Piece(_) => "compare one field; $x_fields",
            _ => return fault,
        };
        fault.help(self.about_both(self.operand(a), self.operand(b), help))
    }

    fn could_be_kind(&self, ty: Ty) -> bool {
        ty == Ty::ALL_BUT || ty.unlisted() == self.types.resolve(self.types.held)
    }

    pub fn membership(&mut self, test @ Test { a, b, .. }: Test) {
        let fits = match self.ty(b).shape() {
            Shape::Error => true,
            Shape::Layer => return self.among_pieces(test),
            Shape::Grid(_) => self.fits(a, Ty::CELL),
            _ => self.fits(b, self.ty(a).list()),
        };
        let help = match self.ty(b).shape() {
            _ if fits => return,
            _ if self.ty(a) == Ty::CELL && self.could_be_kind(self.ty(b)) => HELD,
            Shape::Grid(_) => Help::Advice(
                "`cell in $y` says whether a cell lies on it; to find a value, write `$x in values($y)`",
            ),
            Shape::Map(_) => Help::Advice(
                "a map has a value for every key: compare `$y_term[$x]` with its default, or look in `keys($y)`",
            ),
            Shape::AllBut => Help::Mention("is", "test a cell instead: `cell $op $y`"),
            Shape::List(element) => Help::Conversion(self.conversion(a, element)),
            _ => Help::Advice("`in` needs a list; to compare with one value, write `==`"),
        };
        self.refuse_test(test, "cannot look for $x_type in $y_type", help);
    }

    /// `piece in LAYER`.
    fn among_pieces(&mut self, test @ Test { a, b, .. }: Test) {
        let &ExprKind::Layer(layer) = self.kind(b) else { return };
        let help = match self.ty(a).shape() {
            _ if self.fits(a, Ty::piece(layer)) => return,
            Shape::Cell => Help::Operator("is", "ask whether one stands there"),
            Shape::Piece(_) => Help::Note("a piece belongs to one layer only"),
            _ => Help::Advice("to look at a field, write `$x in $y.field`"),
        };
        self.refuse_test(test, "cannot look for $x_type among the pieces of `$y`", help);
    }

    /// `cell is KIND`.
    pub fn holds(&mut self, test @ Test { a, b, .. }: Test) {
        if self.fits(a, Ty::CELL) && self.ty(b) != Ty::CELL {
            self.expect_kind(b);
            return;
        }
        let (cell, kind) = (self.ty(a), self.ty(b));
        let help = match cell {
            _ if kind.is_error() || cell.is_error() => return,
            Ty::CELLS => Help::Advice("test each of them, as in `all(cell is $y for cell in $x)`"),
            Ty::DISTANCE => Help::Advice("its cell is `$x.cell`"),
            _ if cell.layer().is_some() && kind == Ty::LAYER => Help::Mention(
                "in",
                "write `$x $op $y` for a piece itself, or `$x.at is $y` for its cell",
            ),
            _ if cell.layer().is_some() => Help::Advice("a piece stands on a cell; write `$x.at`"),
            _ if cell.unlisted() != kind.unlisted() => {
                Help::Advice("`is` asks what the board holds on a cell, as in `(1, 1) is wall`")
            }
            _ => {
                Help::Operator(if kind.lists > cell.lists { "in" } else { "==" }, "compare values")
            }
        };
        self.refuse_test(test, "`is` takes a cell and a kind, not $x_type and $y_type", help);
    }
}
