//! Questions about expressions that need no knowledge of the `def`s that they call.

use super::{
    BOARD, Clause, ClauseKind, ExprId, ExprKind, FunctionId, Program, SlotId, SlotSet, Statement,
    depth_first, each_statement,
};
use crate::runtime::builtins::Builtin;
use crate::runtime::operator::Comparison;
use crate::runtime::value::Type;

impl Program {
    /// An expression and all that are inside it.
    pub fn walk(&self, root: ExprId) -> impl Iterator<Item = ExprId> {
        depth_first(vec![root], |id| self[id].kind.children())
    }

    /// The name that an expression is, if it is no more than one.
    pub fn slot_of(&self, id: ExprId) -> Option<SlotId> {
        if let ExprKind::Slot(slot) = self[id].kind { Some(slot) } else { None }
    }

    pub fn is_board(&self, id: ExprId) -> bool {
        self.slot_of(id) == Some(BOARD)
    }

    /// How often a name stands in an expression, without the `def`s that it calls.
    pub fn mentions(&self, root: ExprId, slot: SlotId) -> usize {
        self.walk(root).filter(|&id| self.slot_of(id) == Some(slot)).count()
    }

    /// The `K` of `cells(K)`.
    pub fn kind_of_cells(&self, id: ExprId) -> Option<ExprId> {
        match &self[id].kind {
            ExprKind::Builtin { builtin: Builtin::Cells, arguments, .. } => arguments[0]
                .filter(|&kind| !self.is_layer(kind) && !matches!(self[kind].ty, Type::Grid(_))),
            _ => None,
        }
    }

    /// The `m` of `keys(m)`.
    pub fn map_of_keys(&self, id: ExprId) -> Option<ExprId> {
        self.argument(id, "map")
    }

    /// The `list` of `where slot in list`, if it is the same for every value of the name.
    pub fn confining_list(&self, slot: SlotId, clause: &Clause) -> Option<ExprId> {
        let ExprKind::In(item, list) = self[clause.value].kind else { return None };
        let fits = clause.kind == ClauseKind::Where
            && self.slot_of(item) == Some(slot)
            && matches!(self[list].ty, Type::List(_))
            && self.mentions(list, slot) == 0;
        fits.then_some(list)
    }

    /// The names that an expression uses and does not itself declare, without those in a `def`.
    pub fn free_slots(&self, root: ExprId) -> Vec<SlotId> {
        let (mut seen, mut free) = (SlotSet::new(), Vec::new());
        for id in self.walk(root) {
            match &self[id].kind {
                ExprKind::Comprehension(list) => seen.extend(list.query.slots()),
                ExprKind::Slot(slot) if seen.insert(*slot) => free.push(*slot),
                _ => {}
            }
        }
        free
    }

    /// For `count(list) == 0` and its like: the list, and whether the test holds when it is empty.
    pub fn emptiness_test(&self, id: ExprId) -> Option<(ExprId, bool)> {
        use Comparison::{Equal, Greater, GreaterOrEqual, Less, NotEqual};
        let ExprKind::Compare(comparison, count, bound) = self[id].kind else { return None };
        let ExprKind::Builtin { builtin: Builtin::Count, arguments, .. } = &self[count].kind else {
            return None;
        };
        match (comparison, &self[bound].kind) {
            (Equal, ExprKind::Word(0)) | (Less, ExprKind::Word(1)) => Some((arguments[0]?, true)),
            (NotEqual | Greater, ExprKind::Word(0)) | (GreaterOrEqual, ExprKind::Word(1)) => {
                Some((arguments[0]?, false))
            }
            _ => None,
        }
    }

    /// The `def`s that a block calls itself, or names as a `via:`.
    pub fn callees(&self, block: &[Statement]) -> Vec<FunctionId> {
        let mut callees = Vec::new();
        each_statement(block, &mut |statement| {
            let parts = statement.exprs().into_iter().flat_map(|root| self.walk(root));
            callees.extend(parts.filter_map(|id| self[id].kind.callee()));
        });
        callees
    }

    /// All that a block and some other roots may come to work out, each with the `def` that it stands in.
    /// It leaves out the `def`s that have been visited, and adds those that it visits.
    pub fn reach(
        &self,
        block: &[Statement],
        roots: Vec<ExprId>,
        visited: &mut rustc_hash::FxHashSet<FunctionId>,
    ) -> Vec<(ExprId, Option<FunctionId>)> {
        let (mut pending, mut reached) = (vec![(block, roots, None)], Vec::new());
        while let Some((block, mut roots, owner)) = pending.pop() {
            each_statement(block, &mut |statement| roots.extend(statement.exprs()));
            for id in roots.into_iter().flat_map(|root| self.walk(root)) {
                reached.push((id, owner));
                let callee = self[id].kind.callee().filter(|&it| visited.insert(it));
                pending.extend(callee.map(|it| (&self[it].body[..], Vec::new(), callee)));
            }
        }
        reached
    }

    /// Whether a kind is a layer, or `not` one.
    pub fn is_layer(&self, kind: ExprId) -> bool {
        match self[kind].kind {
            ExprKind::AllBut(inner) => self.is_layer(inner),
            _ => self[kind].ty == Type::Layer,
        }
    }

    /// The argument that a call of a built-in has for a parameter.
    pub fn argument(&self, call: ExprId, parameter: &str) -> Option<ExprId> {
        let ExprKind::Builtin { builtin, arguments, .. } = &self[call].kind else { return None };
        arguments[builtin.parameter(parameter)?]
    }

    /// The types of a built-in's arguments, as [`crate::runtime::builtins::Call`] wants them.
    pub fn types_of(&self, arguments: &[Option<ExprId>]) -> Vec<Type> {
        arguments.iter().map(|id| id.map_or(Type::Nothing, |id| self[id].ty.clone())).collect()
    }

    /// Whether working it out can never be an error, limits aside. It may say no when unsure.
    pub fn cannot_fail(&self, root: ExprId) -> bool {
        !self.walk(root).any(|id| self[id].kind.callee().is_some() || self.can_fail_itself(id))
    }

    /// Whether it may be an error although its parts, and any `def` that it calls, are none.
    pub fn can_fail_itself(&self, id: ExprId) -> bool {
        use ExprKind::*;
        let is_small =
            |id: &ExprId| matches!(self[*id].kind, Word(word) if word.unsigned_abs() < 1 << 61);
        let is_list = |id: &ExprId| matches!(self[*id].ty, Type::List(_));
        match &self[id].kind {
            Negate(a) => !is_small(a) && !matches!(self[*a].kind, Offset(_)),
            // Only the range of all integers is too long.
            Range(first, last) => !is_small(first) && !is_small(last),
            Arithmetic(_, a, b) => !(is_list(a) && is_list(b)),
            Index(target, _) => !matches!(self[*target].ty, Type::Map(..)),
            Builtin { builtin, arguments, .. } => self.builtin_can_fail(id, *builtin, arguments),
            After { .. } | Record { .. } | Comprehension(_) => false,
            Word(_) | Text(_) | Offset(_) | Offsets(_) | Slot(_) | Cell(..) | List(_)
            | Pieces(_) | PiecesAt(..) | Layer(_) | Path(_) | Not(_) | AllBut(_) | Compare(..)
            | And(..) | Or(..) | In(..) | Is(..) | If(..) | Field(..) | Call(..) => false,
        }
    }

    /// Whether a list may be a range with more elements than an integer can count.
    pub fn may_be_too_long(&self, list: ExprId) -> bool {
        match self[list].kind {
            ExprKind::Comprehension(_) | ExprKind::List(_) => false,
            ExprKind::Range(first, _) => !matches!(self[first].kind, ExprKind::Word(1..)),
            ExprKind::Index(of, _) if matches!(self[of].ty, Type::Grid(_)) => false,
            ExprKind::Field(of, _) if matches!(self[of].ty, Type::List(_)) => false,
            _ => self[list].ty.element() == Some(&Type::Integer),
        }
    }

    fn builtin_can_fail(&self, id: ExprId, builtin: Builtin, arguments: &[Option<ExprId>]) -> bool {
        use Builtin::*;
        let list = arguments.first().copied().flatten().map(|list| &self[list].kind);
        match builtin {
            Any | All | Cells | Border | Area | Sign | Text | Map | Keys | Values | Reverse
            | Distinct | Runs => false,
            Count => arguments[0].is_some_and(|list| self.may_be_too_long(list)),
            Neighbours | Groups | Regions => self.argument(id, "adjacency").is_some(),
            First | Last | Max | Min => {
                let has_elements = matches!(list, Some(ExprKind::List(items)) if !items.is_empty());
                !has_elements && self.argument(id, "default").is_none()
            }
            _ => true,
        }
    }
}
