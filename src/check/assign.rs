//! Assignments.
//!
//! A place starts from a name, unless there is a piece on the way. Then it is cut at the last
//! piece: in `first(sharks).route[1] = up`, `first(sharks)` is read, and `.route[1]` is written.

use rustc_hash::FxHashMap;

use super::calls::Position;
use super::checker::Checker;
use super::operators::Operand;
use super::place::{Link, Root};
use super::symbols::Role;
use super::types::{Inferred, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{Access, BOARD, ExprId, ExprKind, Place, SlotId, Statement, StatementKind};
use crate::runtime::limits::with_stack;
use crate::runtime::operator::Arithmetic;
use crate::source::Span;
use crate::syntax::tree;

/// What an assignment does depends on types that may be fixed further down. So it stands in its block
/// as `Do` of its value, and the real statement is kept here, by that value, until the end.
#[derive(Default)]
pub struct Assignments(FxHashMap<ExprId, StatementKind>);

impl Assignments {
    pub fn fill_in(&self, block: &mut [Statement]) {
        for statement in block {
            if let StatementKind::Do(value) = statement.kind
                && let Some(kind) = self.0.get(&value)
            {
                statement.kind = kind.clone();
            }
            statement.blocks_mut().into_iter().for_each(|inner| with_stack(|| self.fill_in(inner)));
        }
    }
}

impl Checker<'_> {
    pub fn assign(
        &mut self,
        place: &tree::Expr,
        operator: Option<Arithmetic>,
        value: &tree::Expr,
    ) -> StatementKind {
        let target = self.target(place, operator.is_none());
        // The place is read first, so it is the first use of any type that it fixes.
        let early_links = self.links(&target).ok();
        let value = self.expr_at(value, Position::Whole);
        self.solve(move |checker| {
            let links = early_links.clone().map_or_else(|| checker.links(&target), Ok)?;
            if let Some(statement) = checker.assignment(&target.root, &links, operator, value)? {
                checker.assignments.0.insert(value, statement);
            }
            Ok(())
        });
        StatementKind::Do(value)
    }

    /// `None` after a fault.
    fn assignment(
        &mut self,
        root: &Root,
        links: &[Link],
        operator: Option<Arithmetic>,
        value: ExprId,
    ) -> Inferred<Option<StatementKind>> {
        // What is `read` leads to the last piece on the way. With no piece, all of the place is `written`.
        let cut = links.iter().rposition(Link::is_field_of_pieces);
        let (read, written) = links.split_at(cut.unwrap_or(0));
        let slot = if cut.is_some() { None } else { self.assigned_slot(root, links) };
        if cut.is_none() && slot.is_none() || !self.check_links(written) {
            self.note_unknown_effect();
            return Ok(None);
        }

        // Many places take one value for all, or a list with an element for each.
        let last = written.last();
        let mut target = last.map_or(self.root_operand(root), |link| link.to);
        target.ty = self.types.resolve(target.ty);
        let is_plural = last.is_some_and(Link::is_plural);
        let each =
            is_plural && self.decided(self.ty(value))?.lists >= self.decided(target.ty)?.lists;
        if is_plural && (!each || operator.is_some()) {
            target.ty = target.ty.unlisted();
        }
        match operator {
            Some(operator) => {
                let ty = if each { self.ty(value).unlisted() } else { self.ty(value) };
                self.update(target, operator, value, ty)?
            }
            None => self.store(target, slot, value),
        }

        let mut path: Vec<_> = written.iter().map(|link| link.access).collect();
        if let Some(Access::Indices { each: spread, .. }) = path.last_mut() {
            *spread = each;
        }
        if let Some(slot) = slot {
            let place = Place { slot, path };
            return Ok(Some(StatementKind::Assign { place, operator, value }));
        }
        self.note_action(target.span);
        let owner = self.owner(root, read);
        let each = each && written[0].is_plural();
        Ok(Some(StatementKind::AssignPieces { owner, path, each, operator, value }))
    }

    /// The name that a place with no piece in it changes, if that is allowed.
    fn assigned_slot(&mut self, root: &Root, links: &[Link]) -> Option<SlotId> {
        // A field of something whose type is not known may well be that of a piece.
        let may_be_piece = (links.iter())
            .any(|link| matches!(link.access, Access::Field(_)) && link.to.ty.is_error());
        let fault = match *root {
            Root::Name(slot, span) => {
                let fault = self.read_only(slot, span, links);
                // A name from above the `def` outlives the call.
                if fault.is_none() && self.sees(slot) {
                    self.note_action(span);
                }
                if fault.is_none() && !may_be_piece {
                    return Some(slot);
                }
                self.names.mark_read(slot);
                fault
            }
            Root::Value(value) if self.ty(value).is_error() && !self.untyped => None,
            Root::Value(value) => Some(self.not_a_place(value)),
            Root::Unknown => None,
        };
        if let Some(fault) = fault.filter(|_| !may_be_piece) {
            self.report(fault);
        }
        None
    }

    fn read_only(&self, slot: SlotId, span: Span, links: &[Link]) -> Option<Diagnostic> {
        let (declaration, ty) = (self.names.of(slot), self.slot_type(slot));
        let (what, help) = match declaration.role {
            Role::Board | Role::Field | Role::RecordField | Role::Let | Role::Def => return None,
            Role::Kind => ("a kind", "for a value that changes, use `let`"),
            Role::Layer => ("a layer of pieces", "write `add($x, records)` or `remove(pieces)`"),
            Role::State => ("a state name", "offer the changed state instead: `go($x: …)`"),
            Role::Cost => ("kept by `search`", "give each step's cost to `go`: `go(…, cost: 2)`"),
            Role::Parameter => (
                "a parameter",
                "arguments are copies; to work on this one, write `let $x = $x` first",
            ),
            Role::Query if ty == Ty::CELL => (
                "a name of a query",
                "to change what the cell holds, write `board[$x] = …`; to move on from it, copy it with `let`",
            ),
            Role::Query => (
                "a name of a query",
                "assign to the list itself, as in `xs[i] = …`, or work on a copy made with `let`",
            ),
        };
        let message = format!("`{}` is {what}, and cannot be changed", declaration.name);
        let mut fault = Diagnostic::error(codes::NOT_ASSIGNABLE, span, message);
        if matches!(ty.shape(), Shape::Record(_)) && !links.is_empty() {
            fault = fault.note("it is a copy of a record; after `pieces xs = records`, a field can be assigned through any name");
        }
        let fault = fault.label("assigned here").related(declaration.span, "declared here");
        Some(fault.help(self.about(Operand { ty, span }, help)))
    }

    fn not_a_place(&self, value: ExprId) -> Diagnostic {
        let help = match self.kind(value) {
            ExprKind::PiecesAt(..) => {
                "to bring a piece to a cell, assign its `at`; `add` makes one, and `remove` takes one away"
            }
            ExprKind::Cell(..) | ExprKind::List(_) => {
                "assign one name at a time; what a cell holds is `board[(row, col)]`"
            }
            ExprKind::Call(..) | ExprKind::Builtin { .. } | ExprKind::Path(_) => {
                "a call gives a copy; to change cells of the board, write `board[…] = …`"
            }
            _ => "only a name can stand before `=`, with any indices and fields after it",
        };
        let message = "this cannot be assigned to";
        Diagnostic::error(codes::NOT_ASSIGNABLE, self.span(value), message).help(help)
    }

    /// `slot` is the name that the place starts from, unless it is a field of a piece.
    fn store(&mut self, target: Operand, slot: Option<SlotId>, value: ExprId) {
        if self.fits(value, target.ty) {
            return;
        }
        let what = format!("the value for `{}`", self.quote(target.span));
        let fault = match slot {
            Some(BOARD) => self.not_on_board(value, target.ty, &what),
            None => self.mismatch(value, target.ty, &what),
            Some(slot) => {
                let ty = self.names.slots[slot.0].ty;
                let declaration = self.names.of(slot);
                let at = self.types.fixed_at(ty).unwrap_or(declaration.span);
                let text = format!("this makes `{}` {}", declaration.name, self.types.describe(ty));
                let kept = "a name keeps its type: start it with a value of this type, or use another name";
                let help = self.respelling(value, target.ty).unwrap_or(kept.to_owned());
                self.mismatch(value, target.ty, &what).related(at, text).help(help)
            }
        };
        self.report_typed(fault);
    }

    /// `ty` is the type of the value, or of its elements where it has one for each of many places.
    fn update(
        &mut self,
        target: Operand,
        operator: Arithmetic,
        value: ExprId,
        ty: Ty,
    ) -> Inferred<()> {
        let span = self.span(value);
        let result = self.arithmetic(operator, target, Operand { ty, span })?;
        if !result.is_error() && !self.types.unify(target.ty, result, span) {
            let message =
                format!("`$x` is $x_type, but `{}=` would make it $y_type", operator.symbol());
            let message = self.about_both(target, Operand { ty: result, span }, &message);
            let fault = Diagnostic::error(codes::TYPE_MISMATCH, span, message);
            self.report_typed(fault.label(self.describe(value)));
        }
        Ok(())
    }
}
