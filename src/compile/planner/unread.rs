//! What the pick over cells leaves to the bytecode, without giving up the whole pick.

use super::Recipe;
use super::analysis::{Analysis, Term};
use crate::ir::{BOARD, ExprId, ExprKind, State, each_statement};
use crate::runtime::builtins::Builtin;
use crate::runtime::limits::with_stack;

impl Analysis<'_> {
    /// A table of a word that depends only on where the candidate is, such as `manhattan(seat, door)`.
    /// The bytecode works it out once for each cell, so the kernel need not know what it means.
    pub(super) fn table(&mut self, value: ExprId) -> Option<usize> {
        let program = self.program;
        let is_coordinate =
            matches!(program[value].kind, ExprKind::Field(of, _) if self.named(of).is_some());
        let candidate = self.candidate_cell.filter(|&it| self.current_cell == Some(it))?;
        if !self.job.may_keep_tables || is_coordinate || !program[value].ty.is_word() {
            return None;
        }
        let mut dependent = program.free_slots(value);
        dependent.retain(|slot| self.names.contains_key(slot));
        let [cell] = dependent[..] else { return None };
        let is_fixed = |state: &State| match *state {
            State::Slot(slot) => slot == cell || slot != BOARD && !self.varying.contains(&slot),
            state => state == State::Shape,
        };
        let effects = self.optimised.effects.of_expr(program, value);
        let fits = self.names[&cell] == Term::Member(candidate)
            && !(effects.reads_everything || effects.emits)
            && effects.reads.iter().all(is_fixed)
            && self.can_be_tried(value);
        fits.then(|| self.add_invariant(Recipe::Table(cell, value), false))
    }

    /// Whether the bytecode can give it up halfway: it has no change to undo, and no call to leave.
    fn can_be_tried(&self, root: ExprId) -> bool {
        self.program.walk(root).all(|id| match self.program[id].kind {
            ExprKind::Call(function, _) if self.optimised.inlined[function.0] => {
                let mut parts = Vec::new();
                each_statement(&self.program[function].body, &mut |it| parts.extend(it.exprs()));
                parts.into_iter().all(|part| with_stack(|| self.can_be_tried(part)))
            }
            ref kind => !kind.runs_statements(),
        })
    }

    /// Takes in a key that sees the candidate only as `neighbours(seat, K)`, for a rare kind `K`.
    /// That list is empty for nearly all cells, so they tie on the key, whatever it does with the list.
    pub(super) fn sparse_key(&mut self, id: ExprId) -> Option<()> {
        let program = self.program;
        self.step(program[id].span)?;
        let is_dependent = |slot| self.names.get(&slot).is_some_and(|term| *term != Term::Unread);
        match &program[id].kind {
            _ if self.optimised.effects.of_expr(program, id).emits => None,
            _ if !program.free_slots(id).into_iter().any(is_dependent) => Some(()),
            ExprKind::Slot(_) | ExprKind::Builtin { builtin: Builtin::Neighbours, .. } => {
                let list = self.selection(id)?;
                list.filter.iter().find(|test| self.varies(test.kind) && !test.negated)?;
                self.neighbour_count(list.neighbours?, list.filter);
                Some(())
            }
            ExprKind::Call(..) => self.inside(id, &Self::sparse_key),
            // The board would not be the one that the kernel sees.
            ExprKind::After { .. } => None,
            kind => {
                if let ExprKind::Comprehension(list) = kind {
                    self.names.extend(list.query.slots().map(|slot| (slot, Term::Unread)));
                }
                kind.children().into_iter().try_for_each(|it| with_stack(|| self.sparse_key(it)))
            }
        }
    }
}
