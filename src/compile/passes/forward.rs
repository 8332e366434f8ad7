//! Moves `let found = groups(…)` into the statements that use it, where a kernel can see it.

use super::{Optimised, change_blocks};
use crate::ir::{ExprId, ExprKind, Program, SlotId, Statement, StatementKind, each_statement};
use crate::runtime::builtins::Builtin;

/// Each use works the list out again, which only a kernel makes cheap.
const MOST_USES: usize = 3;

/// Writes out a list of groups or cells where it is used, if it is named only to be picked from.
pub fn run(optimised: &mut Optimised) {
    let program = &optimised.program;
    let mut forwarded = Vec::new();
    let mut look = |block: &[Statement]| {
        for (position, statement) in block.iter().enumerate() {
            if let StatementKind::Let(slot, list) = statement.kind
                && is_candidate_list(program, list)
            {
                forwarded.push((slot, list, uses_in(program, slot, &block[position + 1..])));
            }
        }
    };
    for body in program.bodies() {
        look(body);
        each_statement(body, &mut |statement| statement.blocks().into_iter().for_each(&mut look));
    }
    let mut mentions = vec![0; program.slots.len()];
    for expr in &program.exprs {
        if let ExprKind::Slot(slot) = expr.kind {
            mentions[slot.0] += 1;
        }
    }
    let mut gone = vec![false; program.slots.len()];
    for (slot, list, uses) in forwarded {
        if !uses.is_empty() && uses.len() == mentions[slot.0] && !optimised.assigned[slot.0] {
            for id in uses {
                optimised.program.exprs[id.0] = optimised.program[list].clone();
                optimised.origins[id.0] = list;
            }
            gone[slot.0] = true;
            optimised.note("forward", list, "is worked out where it is used");
        }
    }
    let is_gone = |it: &Statement| matches!(it.kind, StatementKind::Let(slot, _) if gone[slot.0]);
    let Program { functions, body, .. } = &mut optimised.program;
    for body in functions.iter_mut().map(|function| &mut function.body).chain([body]) {
        change_blocks(body, &|block| block.retain(|statement| !is_gone(statement)));
    }
}

fn is_candidate_list(program: &Program, list: ExprId) -> bool {
    match &program[list].kind {
        ExprKind::Builtin { builtin, .. } => matches!(builtin, Builtin::Groups | Builtin::Cells),
        ExprKind::Comprehension(inner) => is_candidate_list(program, inner.query.clauses[0].value),
        _ => false,
    }
}

/// The uses of a name in an unbroken run of statements that each start by working it out and
/// change nothing.
fn uses_in(program: &Program, slot: SlotId, following: &[Statement]) -> Vec<ExprId> {
    let is_the_name = |id: &ExprId| program.slot_of(*id) == Some(slot);
    let only_leaves = |block: &[Statement]| {
        matches!(
            block.last().map(|last| &last.kind),
            Some(StatementKind::Break | StatementKind::Continue | StatementKind::Return(_))
        )
    };
    let first_read = |statement: &Statement| match &statement.kind {
        StatementKind::Pick { query, .. } => Some(query.clauses[0].value),
        StatementKind::If { arms, otherwise }
            if otherwise.is_empty() && arms.len() == 1 && only_leaves(&arms[0].1) =>
        {
            searched(program, arms[0].0)
        }
        StatementKind::Let(_, value) => searched(program, *value),
        _ => None,
    };
    following
        .iter()
        .take(MOST_USES)
        .map_while(|statement| first_read(statement).filter(is_the_name))
        .collect()
}

/// The list that `any(…)`, `first(…)` or a test for emptiness runs over.
fn searched(program: &Program, id: ExprId) -> Option<ExprId> {
    match &program[id].kind {
        ExprKind::Not(inner) => searched(program, *inner),
        ExprKind::Compare(..) => program.emptiness_test(id).map(|(list, _)| list),
        ExprKind::Builtin { builtin: Builtin::Any | Builtin::First, arguments, .. } => {
            match &program[arguments[0]?].kind {
                ExprKind::Comprehension(list) => Some(list.query.clauses[0].value),
                _ => arguments[0],
            }
        }
        _ => None,
    }
}
