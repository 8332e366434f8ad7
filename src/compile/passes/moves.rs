//! Moves a list, a grid or a map at the last use of its name, so that whoever gets it can change it
//! in place. Without this, `xs = grown(xs)` would copy the list at every call.

use super::Optimised;
use crate::ir::{
    BOARD, ExprId, ExprKind, Function, Program, SlotId, SlotSet, State, Statement, StatementKind,
    each_statement,
};
use crate::runtime::value::Type;

pub fn run(optimised: &mut Optimised) {
    let program = &optimised.program;
    let mut moved: Vec<_> =
        program.functions.iter().flat_map(|function| last_uses(program, function)).collect();
    for statement in program.statements() {
        // The name is about to be given a new value. No `def` may look at it meanwhile.
        if let StatementKind::Assign { place, operator: None, value } = &statement.kind
            && place.path.is_empty()
            && place.slot != BOARD
        {
            let is_seen = || {
                let mut callees =
                    program.walk(*value).filter_map(|part| program[part].kind.callee());
                callees.any(|callee| {
                    optimised.effects.of_function(callee).may_read(State::Slot(place.slot))
                })
            };
            moved.extend(only_use(program, *value, place.slot).filter(|_| !is_seen()));
        }
    }
    for id in moved {
        optimised.moved.insert(id);
        optimised.note("move", id, "is handed on without a copy");
    }
}

/// The uses of a `def`'s own names after which nothing can read them.
fn last_uses(program: &Program, function: &Function) -> Vec<ExprId> {
    let lets = function.body.iter().filter(|it| matches!(it.kind, StatementKind::Let(..)));
    let mut unused_later: SlotSet = lets.flat_map(Statement::declared).collect();
    unused_later.extend(&function.parameters);
    let mut uses = Vec::new();
    for statement in function.body.iter().rev() {
        if let StatementKind::Let(_, value) | StatementKind::Return(Some(value)) = statement.kind {
            let names =
                program.free_slots(value).into_iter().filter(|slot| unused_later.contains(slot));
            uses.extend(names.filter_map(|slot| only_use(program, value, slot)));
        }
        each_statement(std::slice::from_ref(statement), &mut |inner| {
            for slot in inner.exprs().into_iter().flat_map(|root| program.free_slots(root)) {
                unused_later.remove(&slot);
            }
            if let StatementKind::Assign { place, .. } = &inner.kind {
                unused_later.remove(&place.slot);
            }
        });
    }
    uses
}

/// The one use of a name in an expression, if that hands its value on to be changed or kept.
fn only_use(program: &Program, root: ExprId, slot: SlotId) -> Option<ExprId> {
    fn handed_on(program: &Program, id: ExprId, slot: SlotId) -> Option<ExprId> {
        match &program[id].kind {
            ExprKind::Slot(name) => (*name == slot).then_some(id),
            ExprKind::Arithmetic(_, list, _) if matches!(program[*list].ty, Type::List(_)) => {
                handed_on(program, *list, slot)
            }
            ExprKind::Call(_, arguments) => {
                arguments.iter().find_map(|&argument| handed_on(program, argument, slot))
            }
            _ => None,
        }
    }
    let is_large =
        matches!(program[slot].ty, Type::List(_) | Type::Grid(_) | Type::Map(..) | Type::Record(_));
    (is_large && program.mentions(root, slot) == 1)
        .then(|| handed_on(program, root, slot))
        .flatten()
}
