//! Writes a list that is made only to be gone through as a query, so that it need never be built.
//!
//! `sum(board[cells(K)])` becomes `sum(board[c] for c in cells(K))`. The lowering then runs a query and
//! whatever consumes it as one loop, wherever no rule could tell the difference.

use super::Optimised;
use crate::ir::{Clause, ClauseKind, Comprehension, ExprId, ExprKind, Query, Statement};
use crate::runtime::builtins::Builtin;
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::Type;

const PASS: &str = "fuse";

pub fn run(optimised: &mut Optimised) {
    optimised.rewrite(statement, expr);
}

fn statement(this: &mut Optimised, statement: &mut Statement) {
    statement.query().into_iter().flat_map(sources).for_each(|source| as_query(this, source));
}

fn expr(this: &mut Optimised, id: ExprId) {
    use Builtin::{All, Any, Count, Max, Min, Sum};
    match &this.program[id].kind {
        ExprKind::Comprehension(list) => {
            sources(&list.query).into_iter().for_each(|source| as_query(this, source))
        }
        ExprKind::Builtin { builtin: All | Any | Count | Max | Min | Sum, arguments, .. } => {
            as_query(this, arguments[0].expect("the list is required"));
        }
        &ExprKind::Arithmetic(Arithmetic::Subtract, _, dropped)
            if this.program.kind_of_cells(dropped).is_some() =>
        {
            as_query(this, id)
        }
        _ => {}
    }
}

fn sources(query: &Query) -> Vec<ExprId> {
    let sources =
        query.clauses.iter().filter(|clause| matches!(clause.kind, ClauseKind::Source(_)));
    sources.map(|clause| clause.value).collect()
}

/// What is done to each element of a list.
enum PerElement {
    /// `target[element]`.
    Index,
    Field(usize),
    /// `element ± offset`.
    Move(Arithmetic),
    /// It is kept unless it is of a kind.
    DropKind,
}

fn as_query(this: &mut Optimised, id: ExprId) {
    let program = &this.program;
    let ty = |id: ExprId| &program[id].ty;
    let Type::List(element_type) = ty(id) else { return };
    let is_list = |id| matches!(ty(id), Type::List(_));
    let (list, operand, step) = match program[id].kind {
        // A part of a list is a window on it, which costs nothing.
        ExprKind::Index(grid, cells) if matches!(ty(grid), Type::Grid(_)) => {
            (cells, Some(grid), PerElement::Index)
        }
        ExprKind::Field(list, field) if is_list(list) => (list, None, PerElement::Field(field)),
        // One instruction moves a whole list that is there already.
        ExprKind::Arithmetic(operator, list, offset)
            if !is_list(offset) && is_list(list) && program.slot_of(list).is_none() =>
        {
            (list, Some(offset), PerElement::Move(operator))
        }
        ExprKind::Arithmetic(Arithmetic::Subtract, list, dropped)
            if let Some(kind) = program.kind_of_cells(dropped) =>
        {
            (list, Some(kind), PerElement::DropKind)
        }
        _ => return,
    };
    // The operand will be worked out before the list.
    let effects = |id| this.effects.of_expr(program, id);
    if operand.is_some_and(|operand| !effects(operand).fails_alike(&effects(list))) {
        return;
    }
    let element_type = Type::clone(element_type);
    let item_type = ty(list).element().expect("it is a list").clone();
    let span = program[id].span;
    let mut clauses = Vec::new();
    let operand = operand.map(|operand| {
        if matches!(this.program[operand].kind, ExprKind::Slot(_) | ExprKind::Word(_)) {
            return operand;
        }
        let (slot, name) = this.add_name(operand, "operand", this.program[operand].ty.clone());
        clauses.push(Clause { kind: ClauseKind::With(slot), value: operand, span });
        name
    });
    let (slot, item) = this.add_name(list, "each", item_type);
    clauses.push(Clause { kind: ClauseKind::Source(slot), value: list, span });
    let operand = operand.unwrap_or(item);
    let element = match step {
        PerElement::Index => this.add(id, ExprKind::Index(operand, item), element_type),
        PerElement::Field(field) => this.add(id, ExprKind::Field(item, field), element_type),
        PerElement::Move(operator) => {
            this.add(id, ExprKind::Arithmetic(operator, item, operand), element_type)
        }
        PerElement::DropKind => {
            let is_of_kind = this.add(id, ExprKind::Is(item, operand), Type::Truth);
            let is_kept = this.add(id, ExprKind::Not(is_of_kind), Type::Truth);
            clauses.push(Clause { kind: ClauseKind::Where, value: is_kept, span });
            this.add(list, ExprKind::Slot(slot), element_type)
        }
    };
    let query = Query { clauses, keys: Vec::new(), span };
    let fused = ExprKind::Comprehension(Comprehension { element, query, bracketed: true });
    this.replace(PASS, id, fused, "is gone through an element at a time");
    as_query(this, list);
}
