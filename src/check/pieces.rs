//! Layers of pieces: their declaration, their names, and what `add` and `remove` take.

use super::checker::Checker;
use super::expr::unbracketed;
use super::symbols::Role;
use super::types::{Class, Layer, RecordField, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind, LayerId, SlotId, StatementKind};
use crate::source::Span;
use crate::syntax::tree::{self, Name};

impl Checker<'_> {
    pub fn declare_layer(&mut self, name: &Name, value: &tree::Expr, span: Span) -> StatementKind {
        if !self.frame.scopes.at_top_level() {
            self.refuse_nested_name("pieces", name, span);
        }
        let records = self.expr(value);
        let layer = LayerId(self.types.layers.len());
        let record = self.types.open(Class::Any);
        let declared =
            Layer { name: name.text.clone(), span: name.span, record, ..Layer::default() };
        self.types.layers.push(declared);
        self.declare(name, Role::Layer, Ty::piece(layer).list());

        let what = format!("what `{}` starts with", name.text);
        let alone = "a list of it alone is `[$x]`";
        match self.ty(records).shape() {
            Shape::Record(_) => self.refuse_type(records, "a list of records", &what, alone),
            Shape::Open => _ = self.fits(records, record.list()),
            _ => {}
        }
        self.expect_new_pieces(layer, records, &what);
        StatementKind::Pieces(layer, records)
    }

    /// A record, or a list of them, of which pieces are to be made.
    pub fn expect_new_pieces(&mut self, layer: LayerId, id: ExprId, what: &str) {
        let wanted = self.types.layers[layer.0].record;
        let record = self.ty(id).unlisted();
        let is_list = self.ty(id).lists > 0;
        let help = match record.shape() {
            _ if self.types.contents(record).has_error => return self.note_partial(layer, record),
            Shape::Record(_) | Shape::Open => {
                if !self.types.unify(wanted, record, self.span(id)) {
                    self.report_typed(self.unlike_pieces(layer, id));
                }
                return;
            }
            Shape::Cell if is_list => "write `[(at: cell) for cell in $x]`",
            Shape::Cell => "a record of that cell alone is `(at: $x)`",
            Shape::Piece(_) if is_list => "copy them: `[(..piece) for piece in $x]`",
            Shape::Piece(_) => "a piece stays in its layer; a copy of it is `(..$x)`",
            _ => "a piece is made of a record such as `(at: cell, size: 2)`",
        };
        self.refuse_type(id, "records that have a cell `at`", what, help);
    }

    /// Keeps the first record with a fault in it, or failing that [`Ty::ERROR`].
    pub fn note_partial(&mut self, layer: LayerId, record: Ty) {
        let partial = &mut self.types.layers[layer.0].partial;
        if partial.is_none_or(Ty::is_error) {
            *partial = Some(record);
        }
    }

    fn unlike_pieces(&self, layer: LayerId, id: ExprId) -> Diagnostic {
        let Layer { name, record, .. } = &self.types.layers[layer.0];
        let message = format!("this does not have the same fields as the pieces of `{name}`");
        let mut fault = Diagnostic::error(codes::TYPE_MISMATCH, self.span(id), message);
        fault.help = self.record_difference(self.ty(id).unlisted(), self.types.resolve(*record));
        self.with_origin(fault, *record, "they take their fields from this")
    }

    /// Checks the fields of each layer, once every `add` has been seen.
    pub fn settle_layers(&mut self) {
        // An `add` may be waiting for the fields of a layer that is never added to, so those go first.
        let (added_to, others): (Vec<_>, Vec<_>) =
            (0..self.types.layers.len()).partition(|&layer| self.types.layers[layer].is_added_to);
        for layer in [others, added_to].concat() {
            let Layer { span: declared, record, partial, .. } = self.types.layers[layer];
            if self.types.resolve(record).shape() == Shape::Open {
                let at = RecordField { name: "at".to_owned(), ty: Ty::CELL, declaration: None };
                let fields = partial.unwrap_or_else(|| self.types.declare_record("", vec![at]));
                self.types.unify(record, fields, declared);
            }
            let span = self.types.fixed_at(record).unwrap_or(declared);
            if let Some(fault) = self.unfit_for_pieces(self.types.resolve(record), span) {
                self.report(fault);
            }
            self.resume();
        }
    }

    fn unfit_for_pieces(&mut self, record: Ty, span: Span) -> Option<Diagnostic> {
        let error = |message: String| Diagnostic::error(codes::BAD_PIECE, span, message);
        let at = match record.shape() {
            Shape::Error => return None,
            Shape::Record(id) => self.types.field(id, "at").map(|(_, field)| field.ty),
            _ => None,
        };
        let Some(at) = at else {
            let fault = error("a piece needs a field `at`, the cell where it stands".to_owned());
            let help = "name that field `at`, or add one: `[(..r, at: …) for r in records]`";
            return Some(fault.label(self.types.describe(record)).help(help));
        };
        if !self.types.unify(at, Ty::CELL, span) {
            let found = self.types.describe(at);
            let fault = error(format!("the field `at` of a piece must be a cell, not {found}"));
            return Some(fault.help("a cell is `(row, col)`"));
        }
        self.types.contents(record).has_piece.then(|| {
            error("a field of a piece cannot hold a piece".to_owned())
                .help("give each piece a number, and keep that: `(at: cell, id: 1, target: 2)`")
        })
    }

    /// The first argument of `add`.
    pub fn expect_layer(&mut self, id: ExprId, what: &str) {
        if let ExprKind::Layer(layer) = *self.kind(id) {
            self.types.layers[layer.0].is_added_to = true;
        }
        let help = match (self.ty(id).layer(), self.ty(id).shape()) {
            (_, Shape::Layer | Shape::Error) => return,
            (Some(layer), _) => {
                let name = &self.types.layers[layer.0].name;
                &format!("to make a piece, name `{name}` itself; to lengthen a list, use `+=`")
            }
            (_, Shape::Map(_)) => "to give a key a value, write `$x[key] = …`",
            (_, Shape::List(_)) => "to add to a list, write `$x += [x]`; `pieces` declares a layer",
            _ => "`pieces NAME = …` declares a layer; to add two values, write `a + b`",
        };
        self.refuse_type(id, "the name of a layer", what, help);
    }

    /// What `remove` takes.
    pub fn expect_pieces(&mut self, id: ExprId, what: &str) {
        let help = match self.ty(id).unlisted().shape() {
            Shape::Piece(_) | Shape::Error => return,
            Shape::Open => return self.check_at_end(move |checker| checker.settle_removed(id)),
            Shape::Cell => {
                "`clear($x)` empties cells of the board; the pieces on a cell are `layer[cell]`"
            }
            Shape::List(inner) if inner.layer().is_some() => {
                "join the inner lists: `[x for xs in $x, x in xs]`"
            }
            _ => "to drop every `x` from a list, write `xs -= [x]`",
        };
        self.refuse_type(id, "a piece or a list of pieces", what, help);
    }

    /// A list that never got an element may as well be of the first layer's pieces.
    fn settle_removed(&mut self, pieces: ExprId) {
        let element = self.ty(pieces).unlisted();
        if element.shape() == Shape::Open {
            let any =
                if self.types.layers.is_empty() { Ty::INTEGER } else { Ty::piece(LayerId(0)) };
            if !self.types.unify(element, any, self.span(pieces)) {
                self.fits(pieces, Ty::INTEGER.list());
            }
        }
        self.expect_pieces(pieces, "the argument of `remove`");
    }

    pub fn layer_of_slot(&self, slot: SlotId) -> Option<LayerId> {
        self.names.slots[slot.0].ty.layer().filter(|_| self.names.of(slot).role == Role::Layer)
    }

    /// The layer whose name this is, if it is no more than that.
    pub fn layer_named(&mut self, expr: &tree::Expr) -> Option<LayerId> {
        let tree::ExprKind::Name(name) = &unbracketed(expr).kind else { return None };
        let slot = self.find_value(&name.text)?;
        let layer = self.layer_of_slot(slot)?;
        self.names.refer_to_slot(name.span, slot);
        self.names.mark_read(slot);
        Some(layer)
    }

    /// A layer's name where it stands for the layer, and not for the list of its pieces.
    pub fn layer_itself(&mut self, expr: &tree::Expr) -> Option<ExprId> {
        let layer = self.layer_named(expr)?;
        Some(self.push(ExprKind::Layer(layer), Ty::LAYER, unbracketed(expr).span))
    }

    /// A kind, in a place where a layer's name, or `not` one, may stand for it.
    pub fn kind_or_layer(&mut self, expr: &tree::Expr) -> ExprId {
        let expr = unbracketed(expr);
        if let tree::ExprKind::Not(operand) = &expr.kind
            && let Some(layer) = self.layer_itself(operand)
        {
            return self.push(ExprKind::AllBut(layer), Ty::ALL_BUT, expr.span);
        }
        self.layer_itself(expr).unwrap_or_else(|| self.kind_expr(expr))
    }

    /// `NAME[cell]`.
    pub fn pieces_at(&mut self, layer: LayerId, index: &tree::Expr, span: Span) -> ExprId {
        let cell = self.expr(index);
        if self.fits(cell, Ty::CELL) {
            return self.push(ExprKind::PiecesAt(layer, cell), Ty::piece(layer).list(), span);
        }
        let name = &self.types.layers[layer.0].name;
        let mut fault =
            self.wrong_type(cell, "a cell", &format!("the index of the layer `{name}`"));
        let help = match self.ty(cell).unlisted() {
            Ty::CELL => format!("write `[piece in {name} where piece.at in $x]`"),
            Ty::INTEGER => {
                fault = fault.note("each `remove` would shift the numbers");
                format!("keep the list of one moment, `let roll = {name}`, and write `roll[$x]`")
            }
            _ => format!("`{name}[cell]` is the list of the pieces on a cell"),
        };
        self.refuse(cell, Diagnostic { code: codes::BAD_INDEX, ..fault }, &help);
        self.invalid(span)
    }
}
