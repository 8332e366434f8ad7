//! The warning for a grid that is read under another name while `board` stays empty.

use crate::builtins::Effect;
use crate::diagnostic::{Diagnostic, Origin, codes::check as codes};
use crate::ir::{Assignments, BOARD, ExprKind, Field, FieldKind, Program};

pub fn warning(program: &Program) -> Option<Diagnostic> {
    let mut grids = Vec::new();
    collect_grids(&program.input()?.fields, &mut grids);
    if grids.iter().any(|grid| grid.slot == BOARD)
        || Assignments::new(program).anywhere().contains(&BOARD)
    {
        return None;
    }
    let grid = &program[grids.first()?.slot];
    let looks_at_board = |kind: &ExprKind| match kind {
        ExprKind::Builtin { builtin, .. } => {
            let effect = builtin.signature().effect;
            effect == Effect::ReadsBoard || effect.changes_board()
        }
        _ => matches!(kind, ExprKind::Is(..) | ExprKind::Slot(BOARD)),
    };
    let uses = program.exprs.iter().filter(|expr| looks_at_board(&expr.kind));
    let first_use = uses.map(|expr| expr.span).min()?;
    let warning = Diagnostic::warning(
        codes::UNFILLED_BOARD,
        first_use,
        "this looks at `board`, which nothing fills",
    );
    Some(warning.related(Origin::Rules, grid.span, "this grid is not the board").help(format!(
        "name the field `board` in place of `{}`, or assign it to `board`",
        grid.name
    )))
}

fn collect_grids<'a>(fields: &'a [Field], grids: &mut Vec<&'a Field>) {
    for field in fields {
        match &field.kind {
            FieldKind::Grid(..) => grids.push(field),
            FieldKind::Records(_, inner) => collect_grids(inner, grids),
            _ => {}
        }
    }
}
