//! A value of one type where another is wanted, and what may have been meant.

use super::checker::Checker;
use super::symbols::Role;
use super::types::{Class, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::ExprId;
use crate::syntax::tree;

pub const ORDERED: &str = "only integers, characters, truth values, cells, and lists of integers or characters have an order";

impl Checker<'_> {
    /// Checks an expression that must be of one type. `what` is its part: "a condition".
    pub fn expr_of(&mut self, expr: &tree::Expr, wanted: Ty, what: &str) -> ExprId {
        let id = self.expr(expr);
        self.expect(id, wanted, what);
        id
    }

    pub fn condition(&mut self, expr: &tree::Expr) -> ExprId {
        let condition = self.expr_of(expr, Ty::TRUTH, "a condition");
        self.frame.returns.may_stop = true;
        condition
    }

    pub fn expect(&mut self, id: ExprId, wanted: Ty, what: &str) -> bool {
        let fits = self.fits(id, wanted);
        if !fits {
            self.report_typed(self.mismatch(id, wanted, what));
        }
        fits
    }

    /// The element type of what must be a list.
    pub fn expect_list(&mut self, id: ExprId, what: &str) -> Ty {
        let element = self.types.open(Class::Any);
        if self.expect(id, element.list(), what) { self.types.resolve(element) } else { Ty::ERROR }
    }

    pub fn mismatch(&self, id: ExprId, wanted: Ty, what: &str) -> Diagnostic {
        let diagnostic = self.wrong_type(id, &self.types.describe(wanted), what);
        Diagnostic { help: self.conversion(id, self.types.resolve(wanted)), ..diagnostic }
    }

    pub fn wrong_type(&self, id: ExprId, wanted: &str, what: &str) -> Diagnostic {
        let found = self.describe(id);
        let message = format!("{what} must be {wanted}, but this is {found}");
        Diagnostic::error(codes::TYPE_MISMATCH, self.span(id), message).label(found)
    }

    /// Checks a value of the board's element type, a list of them, or `not` a kind.
    pub fn expect_kind(&mut self, id: ExprId) -> bool {
        let fits = self.solve(move |checker| {
            let ty = checker.decided(checker.ty(id))?;
            let held = checker.types.held;
            let wanted = if ty.lists > 0 { held.list() } else { held };
            let fits =
                ty.is_error() || matches!(ty, Ty::ALL_BUT | Ty::LAYER) || checker.fits(id, wanted);
            if !fits {
                checker.report_typed(checker.not_on_board(id, wanted, "a kind"));
            }
            Ok(fits)
        });
        fits != Some(false)
    }

    /// A value that the board cannot hold.
    pub fn not_on_board(&self, id: ExprId, wanted: Ty, what: &str) -> Diagnostic {
        let mut fault = self.mismatch(id, wanted, what);
        let text = self.quoted(id);
        if self.ty(id).layer().is_some() {
            let note = "a layer's own name is a kind for `is`, `cells`, `neighbours`, `regions` and `through:`, and nowhere else";
            fault.message = format!("pieces cannot stand here for {what}");
            return fault.note(note).help(format!("where they stand is `{text}.at`"));
        }
        if self.ty(id).unlisted() == Ty::CELL {
            fault = fault.help(format!("what the board holds there is `board[{text}]`"));
        }
        self.explain_board(fault)
    }

    /// Points at what gave the board its element type.
    pub fn explain_board(&self, diagnostic: Diagnostic) -> Diagnostic {
        let board = self.types.describe(self.types.held.grid());
        self.with_origin(diagnostic, self.types.held, &format!("this makes the board {board}"))
    }

    /// Points at the use that fixed a type, if it began open.
    pub fn with_origin(&self, fault: Diagnostic, ty: Ty, label: &str) -> Diagnostic {
        self.types.fixed_at(ty).into_iter().fold(fault, |fault, at| fault.related(at, label))
    }

    pub fn names_a_kind(&self, id: ExprId) -> bool {
        self.slot_of(id).is_some_and(|slot| self.names.of(slot).role == Role::Kind)
    }
}
