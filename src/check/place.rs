//! What stands on the left of an assignment.

use super::checker::Checker;
use super::expr::{built_in_constant, unbracketed};
use super::index::last_index;
use super::operators::Operand;
use super::types::{Inferred, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check as codes;
use crate::ir::{Access, ExprId, ExprKind, SlotId};
use crate::source::Span;
use crate::syntax::tree::{self, ExprKind as Tree, Name};

/// The left side of an assignment, with its names found but its types not yet followed.
pub struct Target {
    pub root: Root,
    /// Each with the span of the place up to and with it.
    steps: Vec<(Step, Span)>,
}

/// What a place starts from.
pub enum Root {
    Name(SlotId, Span),
    Value(ExprId),
    /// A name that means nothing, which is reported.
    Unknown,
}

enum Step {
    Field(Name),
    Index(ExprId, Option<[Span; 2]>),
}

/// An index or a field in a place.
#[derive(Clone)]
pub struct Link {
    pub access: Access,
    /// The index, or the field's name.
    own: Span,
    /// The place before it.
    pub from: Operand,
    /// The place with it.
    pub to: Operand,
}

impl Link {
    pub fn is_field_of_pieces(&self) -> bool {
        matches!(self.access, Access::Field(_)) && self.from.ty.layer().is_some()
    }

    /// Whether it leads to many places at once, as `board[cells]` and `sharks.size` do.
    pub fn is_plural(&self) -> bool {
        match self.access {
            Access::Index(_) => false,
            Access::Indices { .. } => true,
            Access::Field(_) => self.from.ty.lists > 0,
        }
    }
}

impl Checker<'_> {
    /// With `is_plain`, the operator is `=`.
    pub fn target(&mut self, place: &tree::Expr, is_plain: bool) -> Target {
        let mut root = unbracketed(place);
        let mut outer = Vec::new();
        loop {
            let target = match &root.kind {
                Tree::Index { target, .. } if self.layer_named(target).is_none() => target,
                Tree::Field { target, .. } => target,
                _ => break,
            };
            outer.push(root);
            root = unbracketed(target);
        }
        let root = match &root.kind {
            Tree::Name(name) => self.assigned_name(name, is_plain && outer.is_empty()),
            _ => Root::Value(self.expr(root)),
        };
        let mut steps = Vec::new();
        while let Some(part) = outer.pop() {
            let next = outer.last().copied().and_then(last_index);
            let step = match &part.kind {
                Tree::Field { name, .. } => Step::Field(name.clone()),
                Tree::Index { index, .. } => Step::Index(self.expr(index), next),
                _ => continue,
            };
            steps.push((step, part.span));
        }
        Target { root, steps }
    }

    /// Checks a place as if it were read.
    pub fn links(&mut self, target: &Target) -> Inferred<Vec<Link>> {
        let mut links: Vec<Link> = Vec::new();
        for (step, span) in &target.steps {
            let from = links.last().map_or(self.root_operand(&target.root), |link| link.to);
            let (own, (access, ty)) = match *step {
                Step::Index(index, next) => (self.span(index), self.access(from, index, next)?),
                Step::Field(ref name) => {
                    let (position, ty) = self.field_of(from, name)?;
                    (name.span, (Access::Field(position), ty))
                }
            };
            let to = Operand { ty: self.types.resolve(ty), span: *span };
            let from = Operand { ty: self.types.resolve(from.ty), ..from };
            links.push(Link { access, own, from, to });
        }
        Ok(links)
    }

    fn assigned_name(&mut self, name: &Name, sets_whole: bool) -> Root {
        if let Some(slot) = self.cost_named(name).or_else(|| self.find_value(&name.text)) {
            self.names.refer_to_slot(name.span, slot);
            return Root::Name(slot, name.span);
        }
        if built_in_constant(&name.text).is_some() && !self.unknowns.is_excused(&name.text) {
            let message = format!("`{}` is a built-in constant, and cannot be changed", name.text);
            let help = format!("to declare a name of your own, write `let {} = …`", name.text);
            self.report(Diagnostic::error(codes::NOT_ASSIGNABLE, name.span, message).help(help));
            self.unknowns.excuse(&name.text);
        } else {
            self.unknown_target(name, sets_whole);
        }
        Root::Unknown
    }

    pub fn root_operand(&self, root: &Root) -> Operand {
        match *root {
            Root::Name(_, span) if self.untyped => Operand { ty: Ty::ERROR, span },
            Root::Name(slot, span) => Operand { ty: self.slot_type(slot), span },
            Root::Value(value) => self.operand(value),
            Root::Unknown => Operand { ty: Ty::ERROR, span: Span::default() },
        }
    }

    /// The expression that gives the piece, or the pieces, whose field is assigned.
    pub fn owner(&mut self, root: &Root, links: &[Link]) -> ExprId {
        let mut owner = match *root {
            Root::Name(slot, span) => self.read_slot(slot, span),
            Root::Value(value) => value,
            Root::Unknown => self.invalid(Span::default()),
        };
        for Link { access, to, .. } in links {
            let kind = match *access {
                Access::Index(index) | Access::Indices { indices: index, .. } => {
                    ExprKind::Index(owner, index)
                }
                Access::Field(position) => ExprKind::Field(owner, position),
            };
            owner = self.push(kind, to.ty, to.span);
        }
        owner
    }

    /// Whether each of these can be written to.
    pub fn check_links(&mut self, links: &[Link]) -> bool {
        for (at, link) in links.iter().enumerate().filter(|(_, link)| !link.to.ty.is_error()) {
            let is_last = at + 1 == links.len();
            let (message, help) = match (link.access, link.from.ty.shape()) {
                (Access::Indices { .. }, _) if !is_last => {
                    ("a list of indices must come last in a place", "go through them with `for`")
                }
                (Access::Field(_), Shape::Grid(_)) => (
                    "the size of a grid cannot be assigned",
                    "make a new one: `$x = grid(rows, cols, value)`",
                ),
                (Access::Field(_), Shape::List(_)) if !link.is_field_of_pieces() => (
                    "a field of a list can be assigned only if they are pieces",
                    "go through the indices: `for i in 1..count($x) { $x[i].$y = … }`",
                ),
                (Access::Field(_), Shape::List(_)) if !is_last => (
                    "a field of a list of pieces must come last in a place",
                    "go through them: `for piece in $x { … }`",
                ),
                _ => continue,
            };
            let help = self.about_both(link.from, Operand { span: link.own, ..link.to }, help);
            self.report_typed(
                Diagnostic::error(codes::NOT_ASSIGNABLE, link.own, message).help(help),
            );
            return false;
        }
        true
    }
}
