//! Warnings: what is valid, but is unlikely to be what its author meant.

mod empty;
mod habits;
mod keys;
mod stale;
mod unfilled;
mod unused;

use crate::diagnostic::Diagnostic;
use crate::ir::{ExprId, Program};
use crate::runtime::builtins::{Accepts, Builtin};
use crate::runtime::value::Type;

/// Those that need the whole program. The others are raised as the file is checked.
pub fn of_program(program: &Program) -> Vec<Diagnostic> {
    let unfilled = Vec::from_iter(unfilled::warning(program));
    [unfilled, stale::warnings(program), habits::totals_as_costs(program)].concat()
}

/// Whether a kind asks what the board holds, and is not a layer, `not` a layer, or a grid.
fn is_kind_of_value(program: &Program, kind: ExprId) -> bool {
    !program.is_layer(kind) && !matches!(program[kind].ty, Type::Grid(_))
}

/// The arguments of a call that are kinds.
fn kinds_given(builtin: Builtin, arguments: &[Option<ExprId>]) -> impl Iterator<Item = ExprId> {
    use Accepts::{Kind, KindOrGrid, KindOrLayer};
    let given = builtin.signature().parameters.iter().zip(arguments);
    let kinds = given.filter(|(it, _)| matches!(it.accepts, Kind | KindOrLayer | KindOrGrid));
    kinds.filter_map(|(_, argument)| *argument)
}
