//! Indices and fields, which values and places share.

use super::checker::Checker;
use super::constant::Known;
use super::expr::unbracketed;
use super::habits;
use super::operators::Operand;
use super::symbols::Target;
use super::types::{Class, Shape, Ty};
use super::unknown::{CANDIDATES, suggest};
use crate::diagnostic::codes::check as codes;
use crate::diagnostic::{Diagnostic, Origin, nearest};
use crate::ir::{ExprId, ExprKind};
use crate::source::Span;
use crate::syntax::tree::{self, Name};

/// The most fields that a message lists.
const FIELDS_SHOWN: usize = 8;

impl Checker<'_> {
    pub fn index(&mut self, target: &tree::Expr, index: &tree::Expr, span: Span) -> ExprId {
        let (target, index) = match &unbracketed(target).kind {
            tree::ExprKind::Index { target: outer, index: first } => {
                let (outer, first) = (self.expr(outer), self.expr(first));
                let second = self.expr(index);
                if self.refuse_row_then_column(self.operand(outer), first, second, span) {
                    return self.invalid(span);
                }
                (self.indexed(outer, first, target.span), second)
            }
            _ => (self.expr(target), self.expr(index)),
        };
        self.indexed(target, index, span)
    }

    fn indexed(&mut self, target: ExprId, index: ExprId, span: Span) -> ExprId {
        let element = self.element_at(self.operand(target), index);
        let ty = if self.ty(index).lists > 0 { element.list() } else { element };
        self.push(ExprKind::Index(target, index), ty, span)
    }

    /// Reports `board[r][c]`, if this is that.
    pub fn refuse_row_then_column(
        &mut self,
        target: Operand,
        row: ExprId,
        col: ExprId,
        span: Span,
    ) -> bool {
        let is_habit = matches!(target.ty.shape(), Shape::Grid(_)) && self.ty(row) == Ty::INTEGER;
        if is_habit {
            let indices = Span::new(target.span.end, span.end);
            let cell = |row, col| format!("[({row}, {col})]");
            let written = |id| self.source.slice(self.span(id));
            let fault = Diagnostic::error(
                codes::BAD_INDEX,
                indices,
                "a grid takes one index, which is a cell",
            )
            .help(format!(
                "write `{}{}`",
                self.quote(target.span),
                cell(self.quoted(row), self.quoted(col))
            ))
            .fix(indices, cell(written(row), written(col)));
            self.report_typed(fault);
        }
        is_habit
    }

    /// The type of the elements that one index, or a list of them, picks out.
    pub fn element_at(&mut self, target: Operand, index: ExprId) -> Ty {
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
            _ => {
                self.report_typed(self.not_indexable(target));
                return Ty::ERROR;
            }
        };
        let wanted = if self.ty(index).lists > 0 { key.list() } else { key };
        if !self.fits(index, wanted) {
            self.report_typed(self.wrong_index(target, index, key));
            return Ty::ERROR;
        }
        self.refuse_index_below_one(target, index);
        if self.ty(index).is_error() { Ty::ERROR } else { element }
    }

    fn not_indexable(&self, target: Operand) -> Diagnostic {
        let (found, text) = (self.types.describe(target.ty), self.quote(target.span));
        let message = format!("only a list or a grid takes an index, but this is {found}");
        let fault = Diagnostic::error(codes::BAD_INDEX, target.span, message).label(found);
        match target.ty.shape() {
            Shape::Cell => fault.help(format!("write `{text}.row` or `{text}.col`")),
            Shape::Record(_) => fault.help(self.list_fields(target.ty)),
            _ => fault,
        }
    }

    fn wrong_index(&self, target: Operand, index: ExprId, key: Ty) -> Diagnostic {
        let what = if key == Ty::CELL { "the index of a grid" } else { "the index of a list" };
        let fault = Diagnostic { code: codes::BAD_INDEX, ..self.mismatch(index, key, what) };
        let (grid, text) = (self.quote(target.span), self.quoted(index));
        match self.ty(index) {
            Ty::INTEGER => fault.help(format!(
                "write `{grid}[({text}, col)]` for one cell, or `{grid}[row({text})]` for a row"
            )),
            Ty::CELL => fault.help(
                "to keep a value for each cell, use a grid: `grid(board.rows, board.cols, 0)`",
            ),
            _ => fault,
        }
    }

    /// An index that is written as 0 or less is a habit from elsewhere, never a chance.
    fn refuse_index_below_one(&mut self, target: Operand, index: ExprId) {
        let list = self.quote(target.span);
        let (message, help) = match self.known(index) {
            Some(Known::Word(0)) => {
                ("lists are indexed from 1", format!("the first element is `{list}[1]`"))
            }
            Some(Known::Word(..0)) => {
                ("an index cannot be negative", format!("the last element is `last({list})`"))
            }
            Some(Known::Cell(cell)) if cell.row < 1 || cell.col < 1 => {
                ("rows and columns are numbered from 1", "the top left cell is `(1, 1)`".to_owned())
            }
            _ => return,
        };
        self.report(Diagnostic::error(codes::BAD_INDEX, self.span(index), message).help(help));
    }

    pub fn field(&mut self, target: &tree::Expr, name: &Name, span: Span) -> ExprId {
        let target = self.expr(target);
        let (position, ty) = self.field_of(self.operand(target), name);
        self.push(ExprKind::Field(target, position), ty, span)
    }

    /// The position of a field, and its type.
    pub fn field_of(&mut self, target: Operand, name: &Name) -> (usize, Ty) {
        if target.ty.shape() == Shape::Open && matches!(name.text.as_str(), "row" | "col") {
            self.types.unify(target.ty, Ty::CELL, name.span);
        }
        let ty = self.types.resolve(target.ty);
        match (ty.shape(), name.text.as_str()) {
            (Shape::Error, _) => return (0, Ty::ERROR),
            (Shape::Cell, "row") | (Shape::Grid(_), "rows") => return (0, Ty::INTEGER),
            (Shape::Cell, "col") | (Shape::Grid(_), "cols") => return (1, Ty::INTEGER),
            (Shape::Record(id), text) => {
                if let Some((position, field)) = self.types.record(id).field(text) {
                    if let Some(declaration) = field.declaration {
                        self.names.refer(name.span, Target::Declaration(declaration));
                    }
                    return (position, field.ty);
                }
            }
            _ => {}
        }
        let fault = match ty.shape() {
            Shape::Open => type_unknown(target.span, name),
            _ => self.unknown_field(Operand { ty, ..target }, name),
        };
        self.report_typed(fault);
        (0, Ty::ERROR)
    }

    fn field_names(&self, ty: Ty, limit: usize) -> Vec<&str> {
        match ty.shape() {
            Shape::Cell => vec!["row", "col"],
            Shape::Grid(_) => vec!["rows", "cols"],
            Shape::Record(id) => self
                .types
                .record(id)
                .fields
                .iter()
                .take(limit)
                .map(|field| field.name.as_str())
                .collect(),
            _ => Vec::new(),
        }
    }

    fn list_fields(&self, ty: Ty) -> String {
        let names: Vec<_> =
            self.field_names(ty, FIELDS_SHOWN).iter().map(|name| format!("`.{name}`")).collect();
        format!("it has {}", names.join(", "))
    }

    fn unknown_field(&mut self, target: Operand, Name { text: name, span }: &Name) -> Diagnostic {
        let (found, text) = (self.types.describe(target.ty), self.quote(target.span));
        let fault = Diagnostic::error(
            codes::UNKNOWN_FIELD,
            *span,
            format!("{found} has no field `{name}`"),
        )
        .label("no such field")
        .related(Origin::Rules, target.span, found);
        if !self.unknowns.may_search(name) {
            return fault;
        }
        let fields = self.field_names(target.ty, CANDIDATES);
        let habit = habits::field(name).filter(|meant| fields.contains(meant));
        if let Some(meant) = habit.or_else(|| nearest(name, fields.iter().copied())) {
            let note = (target.ty == Ty::CELL)
                .then(|| "a cell is `(row, col)`, and rows count down from the top".to_owned());
            return Diagnostic {
                notes: note.into_iter().collect(),
                ..suggest(fault, *span, meant)
            };
        }
        match (target.ty.shape(), name.as_str()) {
            (Shape::List(_), "length" | "len" | "size" | "count") => {
                let whole = format!("count({})", self.source.slice(target.span));
                fault.help(format!("write `count({text})`")).fix(target.span.to(*span), whole)
            }
            (Shape::List(_), "first" | "last" | "sum" | "max" | "min") => fault.help(format!("write `{name}({text})`")),
            (Shape::List(element), _) if self.field_names(element, CANDIDATES).contains(&name.as_str()) => {
                fault.help(format!("take one element, as in `first({text}).{name}`, or all: `[x.{name} for x in {text}]`"))
            }
            (Shape::Cell, "value" | "kind" | "colour" | "color") => fault.help(format!("what it holds is `board[{text}]`")),
            (_, "row" | "col") if target.ty == Ty::DISTANCE => fault.help(format!("write `{text}.cell.{name}`")),
            _ if fields.is_empty() => fault.note("only cells, grids and records have fields"),
            _ => fault.help(self.list_fields(target.ty)),
        }
    }
}

fn type_unknown(target: Span, field: &Name) -> Diagnostic {
    let message = format!("the type of this is not known yet, so `.{}` means nothing", field.text);
    Diagnostic::error(codes::TYPE_UNKNOWN, target, message)
        .note("`[]` takes its element type from its first use, in reading order")
        .help("add to the list above this line, or start it with an element")
}
