//! Lets go of a name that holds part of a value, before a write to that value that would have to copy it.
//!
//! ```text
//! let line = table[i]
//! if line[j] == 0 { table[i][j] = 1 }
//! ```
//!
//! Nothing reads `line` after the assignment, so it need not keep the old row.

use super::{Note, Optimised};
use crate::ir::{ExprId, ExprKind, Program, SlotId, Statement, StatementKind};
use crate::runtime::builtins::Builtin;

/// The statements of its own block that are looked at from a `let` on, and the most with those inside
/// them. They keep the pass linear.
const MOST_IN_BLOCK: usize = 12;
const MOST_STATEMENTS: usize = 48;

pub fn run(optimised: &mut Optimised) {
    let Optimised { program, effects, assigned, released, notes, .. } = optimised;
    let mut uses = vec![0; program.slots.len()];
    let mut blocks = Vec::from_iter(program.functions.iter().map(|function| &function.body[..]));
    for statement in program.statements() {
        let parts = statement.exprs().into_iter().flat_map(|root| program.walk(root));
        parts.filter_map(|part| program.slot_of(part)).for_each(|slot| uses[slot.0] += 1);
        blocks.extend(statement.blocks());
    }
    for rest in blocks.into_iter().flat_map(|block| (0..block.len()).map(|at| &block[at..])) {
        let StatementKind::Let(name, held) = rest[0].kind else { continue };
        let is_part = matches!(
            program[held].kind,
            ExprKind::Index(..)
                | ExprKind::Field(..)
                | ExprKind::Builtin { builtin: Builtin::Take, .. }
        );
        if !is_part || program[name].ty.is_unboxed() || assigned[name.0] {
            continue;
        }
        let mut finder = Finder { program, name, writes: Vec::new(), left: MOST_STATEMENTS };
        if finder.uses_in(&rest[..rest.len().min(MOST_IN_BLOCK)], 0) != Some(uses[name.0]) {
            continue;
        }
        let reads = effects.of_expr(program, held);
        for (write, value) in finder.writes {
            if reads.depends_on(&effects.of_block(program, std::slice::from_ref(write))) {
                released.entry(value).or_default().push(name);
                notes.push(Note {
                    pass: "release",
                    span: program[held].span,
                    text: "is let go of before a write",
                });
            }
        }
    }
}

struct Finder<'p> {
    program: &'p Program,
    name: SlotId,
    /// The assignments after whose operands the name is never read, each with its right side.
    writes: Vec<(&'p Statement, ExprId)>,
    left: usize,
}

impl<'p> Finder<'p> {
    /// Counts the uses of the name in a block, given how many may come after it.
    fn uses_in(&mut self, block: &'p [Statement], after: usize) -> Option<usize> {
        let (program, mut uses) = (self.program, 0);
        for statement in block.iter().rev() {
            self.left = self.left.checked_sub(1)?;
            if after + uses == 0
                && let Some(value) = self.written_in_place(statement)
            {
                self.writes.push((statement, value));
            }
            // Any other statement with a block may come back to its start.
            let is_choice = matches!(statement.kind, StatementKind::If { .. });
            let later = if is_choice { after + uses } else { 1 };
            for inner in statement.blocks() {
                uses += self.uses_in(inner, later)?;
            }
            uses +=
                statement.exprs().iter().map(|&it| program.mentions(it, self.name)).sum::<usize>();
        }
        Some(uses)
    }

    /// The right side of an assignment that may keep some of the old value. The name itself must be no operand, as that
    /// would be read from its register.
    fn written_in_place(&self, statement: &Statement) -> Option<ExprId> {
        let is_name = |id: &ExprId| self.program.slot_of(*id) == Some(self.name);
        let is_operand = |root: &ExprId| match &self.program[*root].kind {
            ExprKind::List(items) => items.iter().any(is_name),
            _ => is_name(root),
        };
        let value = match statement.kind {
            StatementKind::Assign { ref place, operator: None, value } if place.path.is_empty() => {
                matches!(self.program[value].kind, ExprKind::Arithmetic(..)).then_some(value)
            }
            StatementKind::Assign { value, .. } | StatementKind::AssignPieces { value, .. } => {
                Some(value)
            }
            _ => None,
        };
        value.filter(|_| !statement.exprs().iter().any(is_operand))
    }
}
