//! `kinds`, `adjacency` and `gravity`, and the values that they share with built-ins.

use super::checker::Checker;
use super::constant::Known;
use super::suggest::Expected;
use super::symbols::Role;
use super::types::Ty;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{ExprId, ExprKind, SlotId, StatementKind};
use crate::runtime::builtins::Accepts;
use crate::runtime::value::Cell;
use crate::source::Span;
use crate::syntax::tree::{Expr, Name};

const ONE_WAY_HELP: &str =
    "only the `adjacency:` of `neighbours`, `reach` and `distances` may go one way";

impl Checker<'_> {
    /// Checks a declaration that stands at the top level, at most once.
    pub fn declare_once(&mut self, keyword: &'static str, span: Span) {
        let at = self.keyword(span);
        let first = *self.declared.entry(keyword).or_insert(at);
        if !self.frame.scopes.at_top_level() {
            self.refuse_nested(keyword, span);
        } else if first != at {
            let help = match keyword {
                "adjacency" => "for other neighbours in one call, give it `adjacency:`",
                "gravity" => "for another direction in one call, give it to `fall`: `fall(left)`",
                _ => "join the two into one",
            };
            let message = format!("`{keyword}` may be declared only once");
            let fault = Diagnostic::error(codes::DUPLICATE_DECLARATION, at, message).help(help);
            self.report(fault.label("declared again here").related(first, "first declared here"));
        }
    }

    /// For a declaration of a name, whose uses are then no faults.
    pub fn refuse_nested_name(&mut self, keyword: &str, name: &Name, span: Span) {
        self.refuse_nested(keyword, span);
        self.unknowns.excuse(&name.text);
    }

    fn refuse_nested(&mut self, keyword: &str, span: Span) {
        let help = match keyword {
            "adjacency" => "move it out of the block, or give one call `adjacency:`",
            "gravity" => "move it out of the block, or give `fall` its direction: `fall(left)`",
            _ => "move it out of the block",
        };
        let message = format!("`{keyword}` must stand at the top level");
        let fault = Diagnostic::error(codes::NESTED_DECLARATION, self.keyword(span), message);
        self.report(fault.help(help));
        self.note_unknown_effect();
    }

    pub fn kinds(&mut self, kinds: &[(Name, Expr)]) -> StatementKind {
        self.kinds = kinds.iter().map(|(name, value)| self.declare_kind(name, value)).collect();
        StatementKind::Kinds(self.kinds.clone())
    }

    fn declare_kind(&mut self, name: &Name, value: &Expr) -> (SlotId, ExprId) {
        let value = self.kind_expr(value);
        let is_empty = name.text == "empty";
        let mut ty = if self.expect_kind(value) { self.ty(value) } else { Ty::ERROR };
        if is_empty && (ty.lists > 0 || ty == Ty::ALL_BUT) {
            let help = if let ExprKind::Text(_) = self.kind(value) {
                "a character stands in single quotes: `'.'`"
            } else {
                "give `empty` the value that verbs leave behind, and the others a kind of their own"
            };
            let message = "`empty` must be one value";
            let fault = Diagnostic::error(codes::INVALID_EMPTY, self.span(value), message);
            self.report(fault.label(self.describe(value)).help(help));
            ty = Ty::ERROR;
        }
        let slot = self.declare(name, Role::Kind, ty);
        self.names.slots[slot.0].known = self.known(value);
        if is_empty {
            self.empty = Some(slot);
        }
        if !self.frame.scopes.at_top_level() {
            self.unknowns.excuse(&name.text);
        }
        (slot, value)
    }

    /// A verb that leaves `empty` behind needs that kind. One without it stands for all.
    pub fn require_empty(&mut self, verb: &Name) {
        if let Some(empty) = self.empty.filter(|&slot| self.sees(slot)) {
            return self.warn_of_kinds_that_cover(empty, verb);
        }
        if self.unknowns.is_excused("empty") {
            return;
        }
        let message = format!("`{}` needs the kind `empty`, declared above it", verb.text);
        let fault = Diagnostic::error(codes::MISSING_EMPTY, verb.span, message)
            .label("leaves empty cells behind");
        let blank = if self.types.resolve(self.types.held) == Ty::CHARACTER { "'.'" } else { "0" };
        self.report(match (self.empty, self.declared.get("kinds")) {
            (Some(slot), _) => fault
                .related(self.names.of(slot).span, "declared here")
                .help("move `kinds` above this `def`"),
            (None, Some(&kinds)) => fault
                .related(kinds, "has no `empty`")
                .help(format!("add what an empty cell holds, such as `empty = {blank}`")),
            (None, None) => fault.help(format!(
                "say what an empty cell holds, above this line: `kinds {{ empty = {blank} }}`"
            )),
        });
        self.unknowns.excuse("empty");
    }

    pub fn adjacency(&mut self, offsets: &Expr, wrapping: bool) -> StatementKind {
        let offsets = self.expr_among(offsets, Expected::Offsets);
        self.expect_offsets(offsets, Accepts::SymmetricOffsets);
        StatementKind::Adjacency { offsets, wrapping }
    }

    pub fn expect_offsets(&mut self, id: ExprId, accepts: Accepts) {
        if !self.fits(id, Ty::CELLS) {
            let help = match self.known(id) {
                Some(Known::Word(4)) => "for the 4 cells to a side, write `orthogonal`",
                Some(Known::Word(8)) => "for all 8 cells round it, write `surrounding`",
                _ => Expected::Offsets.help(),
            };
            return self.refuse_type(id, "a list of offsets", "`adjacency`", help);
        }
        let Some(Known::List(offsets)) = self.known(id) else { return };
        let lone = offsets.iter().find_map(|offset| {
            let &Known::Cell(cell) = offset else { return None };
            let back = cell.checked_mul(-1)?;
            (!offsets.contains(&Known::Cell(back))).then_some((cell, back))
        });
        let (message, help) = if offsets.contains(&Known::Cell(Cell::ZERO)) {
            ("a cell cannot be its own neighbour".into(), "remove the offset `(0, 0)`".into())
        } else if let Some((cell, back)) = lone.filter(|_| accepts == Accepts::SymmetricOffsets) {
            let message = format!("adjacency must be symmetric, but `{cell}` has no opposite");
            (message, format!("add `{back}`; {ONE_WAY_HELP}"))
        } else {
            return;
        };
        self.report(Diagnostic::error(codes::INVALID_ADJACENCY, self.span(id), message).help(help));
    }

    pub fn gravity(
        &mut self,
        direction: &Expr,
        anchors: Option<&Expr>,
        limit: Option<&Expr>,
    ) -> StatementKind {
        let direction = self.expr_among(direction, Expected::Side);
        self.expect_side(direction, "the direction of `gravity`");
        let anchors = anchors.map(|anchors| self.kind_expr(anchors));
        anchors.into_iter().for_each(|anchors| self.expect_anchors(anchors));
        let limit = limit.map(|limit| self.expr_of(limit, Ty::INTEGER, "the limit of `gravity`"));
        StatementKind::Gravity { direction, anchors, limit }
    }

    pub fn expect_side(&mut self, id: ExprId, what: &str) {
        let found = match (self.fits(id, Ty::CELL), self.known(id)) {
            (false, _) => self.describe(id),
            (true, Some(Known::Cell(cell))) if !Cell::ORTHOGONAL.contains(&cell) => {
                format!("the offset `{cell}`")
            }
            (true, _) => return,
        };
        let message = format!("{what} must be one of the four sides");
        let fault = Diagnostic::error(codes::INVALID_DIRECTION, self.span(id), message);
        self.report_typed(fault.label(found).help(Expected::Side.help()));
    }

    /// `anchors not stone` is allowed: it means whatever else there is, apart from `empty`.
    pub fn expect_anchors(&mut self, id: ExprId) {
        let is_kind = self.expect_kind(id);
        let Some(empty) = self.empty.filter(|_| is_kind) else { return };
        let covers = match (self.known(id), &self.names.slots[empty.0].known) {
            (Some(anchors), Some(Known::Word(held))) => anchors.covers(*held),
            _ => self.slot_of(id) == Some(empty),
        };
        if covers {
            let help = "name only the kinds that never move";
            let message = "`empty` cannot be an anchor";
            let fault = Diagnostic::error(codes::INVALID_ANCHORS, self.span(id), message);
            let note = "values fall through empty cells, and land on anchors";
            self.report(fault.label("this covers `empty`").note(note).help(help));
        }
    }
}
