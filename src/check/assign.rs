//! Assignments.

use super::call::Position;
use super::checker::Checker;
use super::expr::{built_in_constant, unbracketed};
use super::operators::Operand;
use super::symbols::Role;
use super::types::{Shape, Ty};
use crate::diagnostic::codes::check as codes;
use crate::diagnostic::{Diagnostic, Origin};
use crate::ir::{Access, BOARD, ExprId, Place, SlotId, StatementKind};
use crate::operator::Arithmetic;
use crate::source::Span;
use crate::syntax::tree::{self, ExprKind as Tree, Name};

/// A step of a place as it is written.
enum Step<'t> {
    Index(&'t tree::Expr),
    Field(&'t Name),
}

/// What a place starts from, and its steps, each with the span of the place up to its end.
fn take_apart(mut place: &tree::Expr) -> (&tree::Expr, Vec<(Step<'_>, Span)>) {
    let mut steps = Vec::new();
    loop {
        place = unbracketed(place);
        let (target, step) = match &place.kind {
            Tree::Index { target, index } => (target, Step::Index(index)),
            Tree::Field { target, name } => (target, Step::Field(name)),
            _ => break,
        };
        steps.push((step, place.span));
        place = target;
    }
    steps.reverse();
    (place, steps)
}

impl Checker<'_> {
    pub fn assign(
        &mut self,
        place: &tree::Expr,
        operator: Option<Arithmetic>,
        value: &tree::Expr,
    ) -> Option<StatementKind> {
        let (root, steps) = take_apart(place);
        let slot = self.assigned_slot(root, operator.is_none() && steps.is_empty());
        let ty =
            slot.filter(|_| !self.untyped).map_or(Ty::ERROR, |slot| self.names.slots[slot.0].ty);
        let (mut path, target) =
            self.path(Operand { ty: self.types.resolve(ty), span: root.span }, &steps);
        let value = self.expr_at(value, Position::Whole);
        let mut target = Operand { ty: self.types.resolve(target.ty), ..target };

        let mut spread = false;
        if let Some(Access::Indices { each, .. }) = path.last_mut() {
            *each = self.ty(value).lists > target.ty.lists;
            spread = *each;
        }
        let slot = slot?;
        if let Some(operator) = operator {
            self.update(target, operator, value, spread);
        } else {
            target.ty = if spread { target.ty.list() } else { target.ty };
            self.store(target, slot, value);
        }
        Some(StatementKind::Assign { place: Place { slot, path }, operator, value })
    }

    fn assigned_slot(&mut self, root: &tree::Expr, sets_whole: bool) -> Option<SlotId> {
        let Tree::Name(name) = &root.kind else {
            let value = self.expr(root);
            if !self.ty(value).is_error() || self.untyped {
                self.report(not_a_place(root));
            }
            self.note_unknown_effect();
            return None;
        };
        let Some(slot) = self.find_value(&name.text) else {
            self.note_unknown_effect();
            if built_in_constant(&name.text).is_some() && !self.unknowns.is_excused(&name.text) {
                let message =
                    format!("`{}` is a built-in constant, and cannot be changed", name.text);
                let help = format!("to declare a name of your own, write `let {} = …`", name.text);
                self.report(
                    Diagnostic::error(codes::NOT_ASSIGNABLE, name.span, message).help(help),
                );
                self.unknowns.excuse(&name.text);
            } else {
                self.unknown_target(name, sets_whole);
            }
            return None;
        };
        self.names.refer_to_slot(name.span, slot);
        if self.frame.scopes.find(&name.text).is_none() {
            self.note_action(name.span);
        }
        let Some(fault) = self.read_only(name, slot) else { return Some(slot) };
        self.names.mark_read(slot);
        self.note_unknown_effect();
        self.report(fault);
        None
    }

    fn read_only(&self, Name { text, span }: &Name, slot: SlotId) -> Option<Diagnostic> {
        let declaration = self.names.of(slot);
        let (what, help) = match declaration.role {
            Role::Board | Role::Field | Role::Let | Role::Def => return None,
            Role::Kind => ("a kind", "for a value that changes, use `let`".to_owned()),
            Role::Parameter => (
                "a parameter",
                format!(
                    "arguments are copies; to work on this one, write `let {text} = {text}` first"
                ),
            ),
            Role::Query if self.types.resolve(self.names.slots[slot.0].ty) == Ty::CELL => (
                "a name of a query",
                format!(
                    "to change what the cell holds, write `board[{text}] = …`; to move on from it, copy it with `let`"
                ),
            ),
            Role::Query => (
                "a name of a query",
                "copy it with `let`, or assign to the list itself: `xs[i] = …`".to_owned(),
            ),
        };
        let message = format!("`{text}` is {what}, and cannot be changed");
        let fault = Diagnostic::error(codes::NOT_ASSIGNABLE, *span, message).label("assigned here");
        Some(fault.related(Origin::Rules, declaration.span, "declared here").help(help))
    }

    /// The steps of a place, and one element of what they lead to.
    fn path(&mut self, mut target: Operand, steps: &[(Step, Span)]) -> (Vec<Access>, Operand) {
        let indices: Vec<_> = (steps.iter())
            .map(
                |(step, _)| {
                    if let Step::Index(index) = step { Some(self.expr(index)) } else { None }
                },
            )
            .collect();
        let mut path = Vec::new();
        for (at, (step, span)) in steps.iter().enumerate() {
            if let Some(&Access::Indices { indices, .. }) =
                path.last().filter(|_| !target.ty.is_error())
            {
                let fault = Diagnostic::error(
                    codes::NOT_ASSIGNABLE,
                    self.span(indices),
                    "a list of indices must come last in a place",
                );
                self.report_typed(fault.help("go through them with `for`"));
                target.ty = Ty::ERROR;
            }
            if let (Some(row), Some(&Some(col))) = (indices[at], indices.get(at + 1))
                && self.refuse_row_then_column(target, row, col, steps[at + 1].1)
            {
                target.ty = Ty::ERROR;
            }
            let mut ty = Ty::ERROR;
            if let Some(index) = indices[at] {
                ty = self.element_at(target, index);
                path.push(match self.ty(index).lists {
                    0 => Access::Index(index),
                    _ => Access::Indices { indices: index, each: false },
                });
            } else if let Step::Field(name) = step {
                let position;
                (position, ty) = self.assigned_field(target, name);
                path.push(Access::Field(position));
            }
            target = Operand { ty: self.types.resolve(ty), span: *span };
        }
        (path, target)
    }

    fn assigned_field(&mut self, target: Operand, name: &Name) -> (usize, Ty) {
        let (position, ty) = self.field_of(target, name);
        if matches!(target.ty.shape(), Shape::Grid(_)) && !ty.is_error() {
            let fault = Diagnostic::error(
                codes::NOT_ASSIGNABLE,
                name.span,
                "the size of a grid cannot be assigned",
            );
            self.report_typed(fault.help(format!(
                "make a new one: `{} = grid(rows, cols, value)`",
                self.quote(target.span)
            )));
        }
        (position, ty)
    }

    fn store(&mut self, target: Operand, slot: SlotId, value: ExprId) {
        if self.fits(value, target.ty) {
            return;
        }
        let what = format!("the value for `{}`", self.quote(target.span));
        let fault = if slot == BOARD {
            self.not_on_board(value, target.ty, &what)
        } else {
            let ty = self.names.slots[slot.0].ty;
            let at = self.types.fixed_at(ty).unwrap_or(self.names.of(slot).span);
            let text =
                format!("this makes `{}` {}", self.names.of(slot).name, self.types.describe(ty));
            let help = self.respelling(value, target.ty).unwrap_or_else(|| {
                "a name keeps its type: start it with a value of this type, or use another name"
                    .to_owned()
            });
            self.wrong_type(value, &self.types.describe(target.ty), &what)
                .related(Origin::Rules, at, text)
                .help(help)
        };
        self.report_typed(fault);
    }

    /// With `spread`, the value has an element for each index.
    fn update(&mut self, target: Operand, operator: Arithmetic, value: ExprId, spread: bool) {
        let mut operand = self.operand(value);
        operand.ty = if spread { operand.ty.unlisted() } else { operand.ty };
        let result = self.arithmetic(operator, target, operand);
        if !result.is_error() && !self.types.unify(target.ty, result, operand.span) {
            let (place, held, result) = (
                self.quote(target.span),
                self.types.describe(target.ty),
                self.types.describe(result),
            );
            let message =
                format!("`{place}` is {held}, but `{}=` would make it {result}", operator.symbol());
            self.report_typed(
                Diagnostic::error(codes::TYPE_MISMATCH, operand.span, message)
                    .label(self.describe(value)),
            );
        }
    }
}

fn not_a_place(root: &tree::Expr) -> Diagnostic {
    let help = match root.kind {
        Tree::Cell(..) | Tree::List(_) => {
            "assign one name at a time; what a cell holds is `board[(row, col)]`"
        }
        Tree::Call(_) => "a call gives a copy; to change cells of the board, write `board[…] = …`",
        _ => "only a name can stand before `=`, with any indices and fields after it",
    };
    Diagnostic::error(codes::NOT_ASSIGNABLE, root.span, "this cannot be assigned to").help(help)
}
