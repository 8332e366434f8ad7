//! Fields, which values and places share.

use super::checker::Checker;
use super::operators::Operand;
use super::suggest::{CANDIDATES, did_you_mean, habits};
use super::symbols::Target;
use super::types::{Inferred, Shape, Ty};
use crate::diagnostic::codes::check as codes;
use crate::diagnostic::{Diagnostic, listed, nearest};
use crate::ir::{ExprId, ExprKind};
use crate::source::Span;
use crate::syntax::tree::{self, Name};

impl Checker<'_> {
    pub fn field(&mut self, target: &tree::Expr, name: &Name, span: Span) -> ExprId {
        // With its brackets, since a help may repeat it before a dot.
        let written = target.span;
        let target = self.expr(target);
        let name = name.clone();
        self.infer(ExprKind::Field(target, 0), span, move |checker, id| {
            let operand = Operand { ty: checker.ty(target), span: written };
            let (position, ty) = checker.field_of(operand, &name)?;
            checker.exprs[id.0].kind = ExprKind::Field(target, position);
            Ok(ty)
        })
    }

    /// The position of a field, and its type. Of a list it is the list of that field.
    pub fn field_of(&mut self, target: Operand, name: &Name) -> Inferred<(usize, Ty)> {
        let element = self.types.resolve(target.ty).unlisted();
        self.fixed(self.types.as_record(element))?;
        if element.shape() == Shape::Open && matches!(name.text.as_str(), "row" | "col") {
            self.types.unify(element, Ty::CELL, name.span);
        }
        let target = Operand { ty: self.types.resolve(target.ty), ..target };
        let is_list = target.ty.lists > 0;
        let (position, ty) = match (self.types.as_record(target.ty.unlisted()).shape(), &*name.text)
        {
            (Shape::Error, _) => (0, Ty::ERROR),
            (Shape::Cell, "row") => (0, Ty::INTEGER),
            (Shape::Cell, "col") => (1, Ty::INTEGER),
            (Shape::Grid(_), "rows") if !is_list => (0, Ty::INTEGER),
            (Shape::Grid(_), "cols") if !is_list => (1, Ty::INTEGER),
            (Shape::Record(id), text)
                if let Some((position, field)) = self.types.field(id, text) =>
            {
                if let Some(declaration) = field.declaration {
                    self.names.refer(name.span, Target::Declaration(declaration));
                }
                (position, field.ty)
            }
            (Shape::Open, text) => {
                (0, self.refuse_unknown_type(target, &format!("`.{text}` means nothing")))
            }
            _ => {
                let fault = self.unknown_field(target, name);
                (0, self.fail(fault))
            }
        };
        Ok((position, if is_list { ty.list() } else { ty }))
    }

    fn field_names(&self, ty: Ty) -> Vec<&str> {
        match self.types.as_record(ty.unlisted()).shape() {
            Shape::Cell => vec!["row", "col"],
            Shape::Grid(_) if ty.lists == 0 => vec!["rows", "cols"],
            Shape::Record(id) => {
                let fields = self.types.fields(id).iter().take(CANDIDATES);
                fields.map(|field| field.name.as_str()).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn list_fields(&self, ty: Ty) -> String {
        let names = listed(self.field_names(ty).iter().map(|name| format!(".{name}")));
        format!("{} has {names}", if ty.lists > 0 { "each" } else { "it" })
    }

    fn unknown_field(&mut self, target: Operand, Name { text: name, span }: &Name) -> Diagnostic {
        let found = self.types.describe(target.ty);
        let message = format!("{found} has no field `{name}`");
        let fault = Diagnostic::error(codes::UNKNOWN_FIELD, *span, message);
        let mut fault = fault.label("no such field").related(target.span, found);
        if !self.unknowns.may_search(name) {
            return fault;
        }
        let fields = self.field_names(target.ty);
        let is_size = matches!(name.as_str(), "length" | "len" | "size" | "count");
        let habit = habits::field(name).iter().copied().find(|meant| fields.contains(meant));
        let meant = habit.or_else(|| nearest(name, fields.iter().copied()));
        if target.ty.unlisted() == Ty::CELL && !is_size {
            fault = fault.note("a cell is `(row, col)`, and rows count down from the top");
        }
        if let Some(meant) = meant {
            return did_you_mean(fault, *span, meant);
        }
        let help = match (target.ty.shape(), name.as_str()) {
            (Shape::List(_), _) if is_size && !fields.is_empty() && target.ty != Ty::CELLS => {
                "$x_fields; the length of the list is `count($x)`"
            }
            (Shape::List(_), _) if is_size => {
                let whole = format!("count({})", self.source.slice(target.span));
                fault = fault.fix(target.span.to(*span), whole);
                "write `count($x)`"
            }
            (Shape::List(_), "first" | "last" | "sum" | "max" | "min")
            | (Shape::Map(_), "keys" | "values") => "write `$y($x)`",
            (Shape::Record(_) | Shape::Piece(_), "row" | "col") if fields.contains(&"at") => {
                "write `$x.at.$y`"
            }
            (Shape::Map(_), _) if is_size => "write `count(keys($x))`",
            (Shape::Map(_), _) => "a key stands in square brackets: `$x[key]`",
            (Shape::Cell, "value" | "kind" | "colour" | "color") => "what it holds is `board[$x]`",
            (_, "row" | "col") if target.ty == Ty::DISTANCE => "write `$x.cell.$y`",
            _ if fields.is_empty() => {
                return fault.note("only cells, grids, records and pieces have fields");
            }
            _ => "$x_fields",
        };
        fault.help(self.about_both(target, Operand { span: *span, ..target }, help))
    }
}
