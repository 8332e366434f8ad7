//! Help for an operator that is given the wrong values.

use crate::check::checker::Checker;
use crate::check::operators::Operand;
use crate::check::types::{Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind};
use crate::runtime::operator::{Arithmetic, Comparison};
use crate::source::Span;

impl Checker<'_> {
    /// For `x is A or B` and its like, where `test` is all that stands before the `or`.
    pub fn not_a_condition(&self, test: ExprId, joint: &str, other: ExprId) -> Diagnostic {
        let fault = self.mismatch(other, Ty::TRUTH, &format!("each side of `{joint}`"));
        let Some((subject, operator)) = self.last_test(test, other) else { return fault };
        let shown = format!("{} {operator} {}", self.quoted(subject), self.quoted(other));
        // Written out with the same word, `x != 1 or 2` is always true, and `x == 1 and 2` never.
        let (meant, which) = match operator {
            "is not" | "!=" => ("and", "neither"),
            _ => ("or", "either"),
        };
        if meant != joint {
            return fault.help(format!("for {which} of them, write `{meant} {shown}`"));
        }
        let written = |id| self.source.slice(self.span(id));
        let test = format!("{} {operator} {}", written(subject), written(other));
        fault.help(format!("write the test out again: `{shown}`")).fix(self.span(other), test)
    }

    /// The left side and the operator of the last test, if `other` could be its right side.
    fn last_test(&self, mut test: ExprId, other: ExprId) -> Option<(ExprId, &'static str)> {
        while let ExprKind::And(a, b) | ExprKind::Or(a, b) = *self.kind(test) {
            test = if self.ty(b) == Ty::TRUTH { b } else { a };
        }
        if let ExprKind::Compare(comparison, a, b) = *self.kind(test) {
            let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
            return (is_equality && self.ty(b) == self.ty(other)).then(|| (a, comparison.symbol()));
        }
        let (test, operator) = match *self.kind(test) {
            ExprKind::Not(inner) => (inner, "is not"),
            _ => (test, "is"),
        };
        let ExprKind::Is(cell, kind) = *self.kind(test) else { return None };
        let is_kind = self.ty(other).unlisted() == self.types.resolve(self.types.held)
            || matches!(self.kind(other), ExprKind::Pieces(_));
        (is_kind || self.ty(kind) == self.ty(other)).then_some((cell, operator))
    }

    /// `1..3 - [1]` is `1..(3 - [1])`. The sides come with their brackets, if they have any.
    pub fn range_without_brackets(
        &self,
        operator: Arithmetic,
        [a, b]: [Operand; 2],
        range: Option<[Span; 2]>,
    ) -> Option<Diagnostic> {
        let [from, to] = range?;
        let is_end = |side: Operand| matches!(side.ty, Ty::INTEGER | Ty::CHARACTER);
        let (range, list) = match operator {
            Arithmetic::Add | Arithmetic::Subtract if a.span.start == to.start && is_end(a) => {
                (Span::new(from.start, a.span.end), b)
            }
            Arithmetic::Add | Arithmetic::Subtract if a.span.start == from.start && is_end(b) => {
                (Span::new(b.span.start, to.end), a)
            }
            _ => return None,
        };
        let symbol = operator.symbol();
        let message =
            format!("`{symbol}` binds tighter than `..`, so it takes only one end of the range");
        let fault = Diagnostic::error(codes::BAD_OPERANDS, a.span.to(b.span), message)
            .label("this is worked out first");
        let help = format!("put the range in brackets: `({})`", self.quote(range));
        // Of a list that is not written out, the length may be what is meant.
        (list.ty.lists > 0).then(|| match self.source.slice(list.span).starts_with('[') {
            true => fault.help(help).fix(range, format!("({})", self.source.slice(range))),
            false => {
                fault.help(help + &self.about(list, "; or, for its length, write `count($x)`"))
            }
        })
    }

    pub fn arithmetic_help(&self, operator: Arithmetic, a: Operand, b: Operand) -> Option<String> {
        use Shape::{Cell, Character, Grid, Integer, List, Map, Open, Piece, Record, Truth};
        let joins = matches!(operator, Arithmetic::Add | Arithmetic::Subtract);
        let scales = operator == Arithmetic::Multiply;
        // Unlike unifying them, this changes neither type.
        let is_alike = |x, y| self.types.describe(x) == self.types.describe(y);
        let is_element = |of: Ty| is_alike(of, b.ty) || of.shape() == Open && b.ty.lists == 0;
        let help = match (a.ty.shape(), b.ty.shape()) {
            (List(Ty::CHARACTER), Integer) if joins => "its digits are `text($y)`",
            (List(Ty::CELL), Integer) if scales => {
                "to scale each offset, write `[way * $y_term for way in $x]`"
            }
            (List(_), Integer) if scales => "to repeat a value, write `[value for _ in 1..$y]`",
            (List(_), Record(_)) if a.ty.layer().is_some() => {
                "`add(layer, record)` makes a piece of a record"
            }
            (List(of), _) if joins && is_element(of) => "both sides must be lists: write `[$y]`",
            (List(_), List(_)) if joins => return self.record_difference(b.ty, a.ty),
            (Map(_), _) => "to change the value of one key, write `$x_term[key] = …`",
            (Record(_) | Piece(_), _) => "work on a field; $x_fields",
            (_, Record(_) | Piece(_)) => "work on a field; $y_fields",
            (Cell, List(Ty::CELL)) if joins => {
                "to move every cell, put the list first; to join, write `[$x]`"
            }
            (_, List(of)) if joins && is_alike(of, a.ty) => {
                "to join, write `[$x]`; for the length of the list, `count($y)`"
            }
            (Integer, List(_)) => "its length is `count($y)`",
            (List(_), Integer) => "its length is `count($x)`",
            (Truth, _) => "no truth value is a number; write `(if $x then 1 else 0)`",
            (_, Truth) => "no truth value is a number; write `(if $y then 1 else 0)`",
            (Character, _) | (_, Character) => {
                "characters have no arithmetic; to read digits as integers, use `digits` in `input`; to number letters, `position('a'..'z', c)`"
            }
            (Cell, Integer) if joins => {
                "a cell moves by an offset, such as `right * $y_term`; what it holds is `board[$x]`"
            }
            (Integer, Cell) => "write `board[$y]` for what it holds, or take its `.row` or `.col`",
            (Cell, _) => {
                "work on `$x_term.row` and `$x_term.col`; `wrap(…)` brings a cell back onto the board"
            }
            (Grid(_), _) => "to change every cell, work on `$x[cells($x)]`",
            _ => return None,
        };
        Some(self.about_both(a, b, help))
    }
}
