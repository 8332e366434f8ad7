//! Asks a layer's index for the pieces on a cell, where a query would look through all of them.
//!
//! `p in P where p.at == c` becomes `p in P[c]`. That list is in the order of arrival, so it is sorted
//! by age, unless the query is for `count`, `sum` or their like, which cannot tell.

use super::{Optimised, any};
use crate::ir::{
    Clause, ClauseKind, Comprehension, ExprId, ExprKind, Key, Program, Query, SlotId, Statement,
};
use crate::runtime::builtins::Builtin;
use crate::runtime::limits::with_stack;
use crate::runtime::operator::{Comparison, Order};
use crate::runtime::value::Type;

/// `count`, `sum` or one of their like, and the element of its query.
type Reduction<'e> = (Builtin, &'e mut ExprId);

pub fn run(optimised: &mut Optimised) {
    optimised.rewrite(|_, _| {}, reduction);
    optimised.rewrite(statement, |this, id| list(this, id, None));
}

fn statement(this: &mut Optimised, statement: &mut Statement) {
    statement.query_mut().into_iter().for_each(|query| locate_all(this, query, None));
}

fn reduction(this: &mut Optimised, id: ExprId) {
    use Builtin::{All, Any, Count, Max, Min, Sum};
    if let ExprKind::Builtin { builtin, ref arguments, .. } = this.program[id].kind
        && matches!(builtin, All | Any | Count | Max | Min | Sum)
    {
        list(this, arguments[0].expect("the list is required"), Some(builtin));
    }
}

fn list(this: &mut Optimised, id: ExprId, reduced_by: Option<Builtin>) {
    let ExprKind::Comprehension(list) = &this.program[id].kind else { return };
    let mut list = list.clone();
    locate_all(this, &mut list.query, reduced_by.map(|builtin| (builtin, &mut list.element)));
    this.program.exprs[id.0].kind = ExprKind::Comprehension(list);
}

fn locate_all(this: &mut Optimised, query: &mut Query, mut reduction: Option<Reduction>) {
    for at in 0..query.clauses.len() {
        if let Some(located) = locate(this, query, at, &mut reduction) {
            query.clauses[at].value = located;
        }
    }
}

/// The pieces of one source that pass the comparison after it, which is then left out.
fn locate(
    this: &mut Optimised,
    query: &mut Query,
    at: usize,
    reduction: &mut Option<Reduction>,
) -> Option<ExprId> {
    let (program, Clause { kind, value: pieces, .. }) = (&this.program, query.clauses[at]);
    let (&ExprKind::Pieces(layer), ClauseKind::Source(piece)) = (&program[pieces].kind, kind)
    else {
        return None;
    };
    let test = match (query.clauses.get_mut(at + 1), &mut *reduction) {
        (Some(next), _) if next.kind == ClauseKind::Where => &mut next.value,
        (None, Some((Builtin::Any, element))) if query.keys.is_empty() => element,
        _ => return None,
    };
    let (comparison, cell) = test_of_cell(this, *test, piece, program[layer].at())?;
    let of_cell = Some(this.effects.of_expr(program, cell)).filter(|it| !it.emits)?;
    *test = without_part(this, *test, comparison);
    this.note("locate", comparison, "is answered by the layer's index");

    let ty = this.program[pieces].ty.clone();
    let mut located = this.add(pieces, ExprKind::PiecesAt(layer, cell), ty.clone());
    if reduction.as_ref().is_none_or(|reduction| order_shows(this, query, reduction)) {
        located = oldest_first(this, located);
    }
    if of_cell.fails {
        // With no piece, the cell was never worked out.
        let has_pieces = this.add(pieces, any(pieces), Type::Truth);
        located = this.add(pieces, ExprKind::If(has_pieces, located, pieces), ty);
    }
    Some(located)
}

/// The part of `a and b and …` that compares a piece's cell, and what with. It may come after other
/// parts if none of them can fail, and the cell cannot either.
fn test_of_cell(
    this: &Optimised,
    mut test: ExprId,
    piece: SlotId,
    at: usize,
) -> Option<(ExprId, ExprId)> {
    let program = &this.program;
    while let ExprKind::And(earlier, last) = program[test].kind {
        let is_harmless = |id| program.cannot_fail(id) && this.is_plain(id);
        if let Some(cell) = compared_cell(program, last, piece, at)
            && is_harmless(earlier)
            && is_harmless(cell)
        {
            return Some((last, cell));
        }
        test = earlier;
    }
    compared_cell(program, test, piece, at).map(|cell| (test, cell))
}

/// A new test, since `forward` may have left another query with the old one.
fn without_part(this: &mut Optimised, test: ExprId, part: ExprId) -> ExprId {
    let kind = match this.program[test].kind {
        _ if test == part => ExprKind::Word(true.into()),
        ExprKind::And(earlier, last) if last == part => return earlier,
        ExprKind::And(earlier, last) => {
            ExprKind::And(with_stack(|| without_part(this, earlier, part)), last)
        }
        _ => unreachable!("it is one of the parts"),
    };
    this.add(test, kind, Type::Truth)
}

/// In another order, a query that stops early might meet another fault, or none.
fn order_shows(this: &Optimised, query: &Query, (builtin, element): &Reduction) -> bool {
    let effects = this.effects.of_exprs(&this.program, query.exprs().chain([**element]));
    let may_stop = matches!(builtin, Builtin::All | Builtin::Any);
    effects.refuses || effects.emits || effects.fails && may_stop
}

/// `[p in pieces by lowest p]`, as pieces compare by age.
fn oldest_first(this: &mut Optimised, pieces: ExprId) -> ExprId {
    let (ty, span) = (this.program[pieces].ty.clone(), this.program[pieces].span);
    let (slot, element) =
        this.add_name(pieces, "each", ty.element().expect("it is a list").clone());
    let value = this.add(pieces, ExprKind::Slot(slot), this.program[element].ty.clone());
    let clauses = vec![Clause { kind: ClauseKind::Source(slot), value: pieces, span }];
    let query = Query { clauses, keys: vec![Key { order: Order::Lowest, value, span }], span };
    this.add(pieces, ExprKind::Comprehension(Comprehension { element, query, bracketed: true }), ty)
}

/// The `c` of `piece.at == c`, if that is the same for every piece.
fn compared_cell(program: &Program, test: ExprId, piece: SlotId, at: usize) -> Option<ExprId> {
    let ExprKind::Compare(Comparison::Equal, a, b) = program[test].kind else { return None };
    let is_place = |id: ExprId| matches!(program[id].kind, ExprKind::Field(of, field) if field == at && program.slot_of(of) == Some(piece));
    let cell = if is_place(a) { b } else { is_place(b).then_some(a)? };
    (program.mentions(cell, piece) == 0).then_some(cell)
}
