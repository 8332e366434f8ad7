//! Indices, which values and places share.

use super::checker::Checker;
use super::constant::Known;
use super::expr::unbracketed;
use super::operators::Operand;
use super::types::{Class, Inferred, NodeId, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{Access, ExprId, ExprKind};
use crate::runtime::limits::with_stack;
use crate::source::Span;
use crate::syntax::tree;

/// The span of the index of an expression, if it ends in one, and that of the whole.
pub fn last_index(whole: &tree::Expr) -> Option<[Span; 2]> {
    let tree::ExprKind::Index { index, .. } = &whole.kind else { return None };
    Some([index.span, whole.span])
}

impl Checker<'_> {
    /// `next` is the [`last_index`] of the expression directly round it.
    pub fn index(&mut self, expr: &tree::Expr, next: Option<[Span; 2]>) -> ExprId {
        let tree::ExprKind::Index { target, index } = &expr.kind else { return self.expr(expr) };
        if let Some(layer) = self.layer_named(target) {
            return self.pieces_at(layer, index, expr.span);
        }
        let span = target.span;
        let target = with_stack(|| self.index(unbracketed(target), last_index(expr)));
        let index = self.expr(index);
        self.infer(ExprKind::Index(target, index), expr.span, move |checker, _| {
            Ok(checker.access(Operand { ty: checker.ty(target), span }, index, next)?.1)
        })
    }

    /// What an index does to its target, and the type that it gives.
    pub fn access(
        &mut self,
        target: Operand,
        index: ExprId,
        next: Option<[Span; 2]>,
    ) -> Inferred<(Access, Ty)> {
        let target = Operand { ty: self.fixed(target.ty)?, ..target };
        if let Shape::Map(map) = target.ty.shape() {
            self.expect_key(target, map, index);
            return Ok((Access::Index(index), self.types.value(map)));
        }
        self.decided(self.ty(index))?;
        if let Some(fault) = next.and_then(|next| self.row_then_column(target, index, next)) {
            return Ok((Access::Index(index), self.fail(fault)));
        }
        let element = self.element_at(target, index);
        Ok(match self.ty(index).lists {
            0 => (Access::Index(index), element),
            _ => (Access::Indices { indices: index, each: false }, element.list()),
        })
    }

    fn expect_key(&mut self, target: Operand, map: NodeId, index: ExprId) {
        let key = self.types.fields(map)[0].ty;
        if self.fits(index, key) {
            return;
        }
        let what = format!("a key of `{}`", self.quote(target.span));
        let mut fault = Diagnostic { code: codes::BAD_INDEX, ..self.mismatch(index, key, &what) };
        if self.ty(index) == self.types.resolve(key).list() {
            let help = "a map takes one key: read with `[$x[key] for key in $y]`, and write in a `for` loop";
            fault = fault.help(self.about_both(target, self.operand(index), help));
        }
        self.report_typed(self.with_origin(fault, key, "its keys take their type from this"));
    }

    /// The fault of `board[r][c]`, if this is that.
    fn row_then_column(&self, grid: Operand, row: ExprId, next: [Span; 2]) -> Option<Diagnostic> {
        if !matches!(grid.ty.shape(), Shape::Grid(_)) || self.ty(row) != Ty::INTEGER {
            return None;
        }
        let (row, [col, whole]) = (self.span(row), next);
        let indices = Span::new(grid.span.end, whole.end);
        let [name, x, y] = [grid.span, row, col].map(|span| self.quote(span));
        let cell = format!("[({}, {})]", self.source.slice(row), self.source.slice(col));
        let fault =
            Diagnostic::error(codes::BAD_INDEX, indices, "a grid takes one index, which is a cell");
        let fault = fault.help(format!("write `{name}[({x}, {y})]`"));
        // In `(board[r])[c]` the fix would take away a bracket.
        let is_bracketed = self.source.slice(Span::new(row.end, col.start)).contains(')');
        Some(if is_bracketed { fault } else { fault.fix(indices, cell) })
    }

    /// The type of the elements that one index, or a list of them, picks out.
    fn element_at(&mut self, target: Operand, index: ExprId) -> Ty {
        if target.ty.shape() == Shape::Open {
            let guess = match self.ty(index).unlisted() {
                Ty::CELL => self.types.open(Class::Word).grid(),
                _ => self.types.open(Class::Any).list(),
            };
            self.types.unify(target.ty, guess, target.span);
        }
        let (element, key) = match self.types.resolve(target.ty).shape() {
            Shape::List(element) => (element, Ty::INTEGER),
            Shape::Grid(element) => (element, Ty::CELL),
            Shape::Error => return Ty::ERROR,
            _ => return self.fail(self.not_indexable(target)),
        };
        let wanted = if self.ty(index).lists > 0 { key.list() } else { key };
        if !self.fits(index, wanted) {
            return self.fail(self.wrong_index(target, index, key));
        }
        self.refuse_index_below_one(target, index);
        if self.ty(index).is_error() { Ty::ERROR } else { element }
    }

    fn not_indexable(&self, target: Operand) -> Diagnostic {
        let found = self.types.describe(target.ty);
        let text = self.quote(target.span);
        let message = format!("only a list, a grid or a map takes an index, but this is {found}");
        let fault = Diagnostic::error(codes::BAD_INDEX, target.span, message).label(found);
        match target.ty.shape() {
            Shape::Cell => fault.help(format!("write `{text}.row` or `{text}.col`")),
            Shape::Record(_) | Shape::Piece(_) => fault.help(self.list_fields(target.ty)),
            _ => fault,
        }
    }

    fn wrong_index(&self, target: Operand, index: ExprId, key: Ty) -> Diagnostic {
        let what = if key == Ty::CELL { "the index of a grid" } else { "the index of a list" };
        let fault = Diagnostic { code: codes::BAD_INDEX, ..self.mismatch(index, key, what) };
        let help = match self.ty(index) {
            Ty::INTEGER => "write `$x[($y, col)]` for one cell, or `$x[row($y)]` for a row",
            Ty::CELL => {
                "to keep a value for each cell, use a grid, `grid(board.rows, board.cols, 0)`, or a map, `map(0)`"
            }
            _ if key == Ty::INTEGER => {
                "a map takes keys of any type: `let m = map(0)`, and then `m[key] += 1`"
            }
            _ => return fault,
        };
        fault.help(self.about_both(target, self.operand(index), help))
    }

    /// An index that is written as 0 or less is a habit from elsewhere, never a chance.
    fn refuse_index_below_one(&mut self, target: Operand, index: ExprId) {
        let (message, help) = match self.known(index) {
            Some(Known::Word(0)) => ("lists are indexed from 1", "the first element is `$x[1]`"),
            Some(Known::Word(..0)) => (
                "an index cannot be negative",
                "the last element is `last($x)`, and the one before it `$x[count($x) - 1]`",
            ),
            Some(Known::Cell(cell)) if cell.row < 1 || cell.col < 1 => {
                ("rows and columns are numbered from 1", "the top left cell is `(1, 1)`")
            }
            _ => return,
        };
        let help = self.about(target, help);
        self.report(Diagnostic::error(codes::BAD_INDEX, self.span(index), message).help(help));
    }
}
