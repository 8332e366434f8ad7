//! Brings the ways of writing one thing to one form, so that the lowering need know only that.

use super::{Optimised, any};
use crate::ir::{
    Access, ClauseKind, ExprId, ExprKind, LayerId, Program, Query, SlotId, Statement, StatementKind,
};
use crate::runtime::builtins::{Builtin, Effect};
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::Type;

const PASS: &str = "spelling";

pub fn run(optimised: &mut Optimised) {
    optimised.rewrite(statement, expr);
}

fn statement(this: &mut Optimised, statement: &mut Statement) {
    if let Some(query) = statement.query_mut() {
        kinds_into_sources(this, query);
    }
    choice_into_branches(this, statement);
    let (root, path, operator, value) = match &mut statement.kind {
        StatementKind::Assign { place, operator, value } => {
            (Root::Name(place.slot), &place.path, operator, value)
        }
        StatementKind::AssignPieces { owner, path, operator, value, .. }
            if matches!(this.program[*owner].ty, Type::Piece(_)) =>
        {
            (Root::Piece(*owner), &*path, operator, value)
        }
        _ => return,
    };
    let program = &this.program;
    if let (None, &ExprKind::Arithmetic(Arithmetic::Add, left, right)) = (&operator, &program[*value].kind)
        && matches!(program[left].ty, Type::List(_))
        && program[left].ty == program[right].ty
        && reads_place(program, left, root, path)
        // `+=` works out its right side before its place.
        && this.effects.of_expr(program, left).fails_alike(&this.effects.of_expr(program, right))
    {
        this.note(PASS, *value, "grows the list in place, as `+=` does");
        *operator = Some(Arithmetic::Add);
        *value = right;
    }
}

/// `xs = if c then xs + [1] else ys` becomes an assignment in each branch, which can grow the list in place.
fn choice_into_branches(this: &mut Optimised, statement: &mut Statement) {
    if let StatementKind::Assign { ref place, operator: None, value } = statement.kind
        && let ExprKind::If(condition, then, otherwise) = this.program[value].kind
        && matches!(this.program[value].ty, Type::List(_))
        && place.path.is_empty()
    {
        let [then, otherwise] = [then, otherwise].map(|value| {
            let kind = StatementKind::Assign { place: place.clone(), operator: None, value };
            vec![Statement { kind, span: statement.span }]
        });
        statement.kind = StatementKind::If { arms: vec![(condition, then)], otherwise };
        this.note(PASS, value, "is assigned in each branch");
    }
}

/// What the path of an assignment starts from.
#[derive(Clone, Copy)]
enum Root {
    Name(SlotId),
    Piece(ExprId),
}

/// Whether an expression reads just the place that an assignment writes.
fn reads_place(program: &Program, id: ExprId, root: Root, path: &[Access]) -> bool {
    match (&program[id].kind, path, root) {
        (_, [], Root::Name(slot)) => program.slot_of(id) == Some(slot),
        (_, [], Root::Piece(owner)) => are_alike(program, id, owner),
        (&ExprKind::Index(of, a), &[ref path @ .., Access::Index(b)], _) => {
            are_alike(program, a, b) && reads_place(program, of, root, path)
        }
        (&ExprKind::Field(of, a), &[ref path @ .., Access::Field(b)], _) => {
            a == b && reads_place(program, of, root, path)
        }
        _ => false,
    }
}

/// Whether two expressions of one statement are written alike, and so have one value.
fn are_alike(program: &Program, a: ExprId, b: ExprId) -> bool {
    use ExprKind::*;
    let is_alike = |(a, b): (ExprId, ExprId)| match (&program[a].kind, &program[b].kind) {
        (Word(a), Word(b)) => a == b,
        (Text(a), Text(b)) => a == b,
        (Offset(a), Offset(b)) => a == b,
        (Slot(a), Slot(b)) => a == b,
        (Pieces(a), Pieces(b)) | (PiecesAt(a, _), PiecesAt(b, _)) => a == b,
        (Field(_, a), Field(_, b)) => a == b,
        (Arithmetic(a, ..), Arithmetic(b, ..)) => a == b,
        (List(a), List(b)) => a.len() == b.len(),
        (Call(a, _), Call(b, _)) => a == b,
        (
            Builtin { builtin: a, arguments: these, via: None },
            Builtin { builtin: b, arguments: those, via: None },
        ) => {
            a == b
                && a.signature().effect == Effect::Pure
                && these.iter().map(Option::is_some).eq(those.iter().map(Option::is_some))
        }
        (Cell(..), Cell(..)) | (Index(..), Index(..)) | (Negate(_), Negate(_)) => true,
        _ => false,
    };
    program.walk(a).zip(program.walk(b)).all(is_alike)
}

fn expr(this: &mut Optimised, id: ExprId) {
    let program = &this.program;
    if let Some((list, holds_if_empty)) =
        program.emptiness_test(id).filter(|&(list, _)| !program.may_be_too_long(list))
    {
        // `count` works out all of a query, and so must this `any`.
        if let ExprKind::Comprehension(list) = &mut this.program.exprs[list.0].kind {
            list.bracketed = true;
        }
        let any = any(list);
        let test = if holds_if_empty { ExprKind::Not(this.add(id, any, Type::Truth)) } else { any };
        return this.replace(PASS, id, test, "is a test with `any`");
    }
    match &program[id].kind {
        &ExprKind::In(cell, among) if let Some(kind) = program.kind_of_cells(among) => {
            this.replace(PASS, id, ExprKind::Is(cell, kind), "is a test with `is`");
        }
        &ExprKind::In(cell, among) if let Some(layer) = layer_whose_cells(program, among) => {
            let layer = this.add(among, ExprKind::Layer(layer), Type::Layer);
            this.replace(PASS, id, ExprKind::Is(cell, layer), "is a test with `is`");
        }
        ExprKind::Comprehension(list) => {
            let mut list = list.clone();
            kinds_into_sources(this, &mut list.query);
            let program = &this.program;
            if let ([only], []) = (&list.query.clauses[..], &list.query.keys[..])
                && program.slot_of(list.element) == only.kind.slot()
                && let source @ ExprKind::Builtin { builtin, .. } = &program[only.value].kind
                && matches!(builtin, Builtin::Cells | Builtin::Neighbours)
                && !program.can_fail_itself(only.value)
            {
                return this.replace(PASS, id, source.clone(), "is its source alone");
            }
            this.program.exprs[id.0].kind = ExprKind::Comprehension(list);
        }
        _ => {}
    }
}

/// The `P` of `P.at`, `cells(P)` or `[p.at for p in P]`.
fn layer_whose_cells(program: &Program, list: ExprId) -> Option<LayerId> {
    let (pieces, field) = match &program[list].kind {
        &ExprKind::Field(pieces, field) => (pieces, field),
        ExprKind::Comprehension(list)
            if let ([only], []) = (&list.query.clauses[..], &list.query.keys[..])
                && let ExprKind::Field(piece, field) = program[list.element].kind
                && program.slot_of(piece) == only.kind.slot() =>
        {
            (only.value, field)
        }
        ExprKind::Builtin { builtin: Builtin::Cells, .. } => {
            let ExprKind::Layer(layer) = program[program.argument(list, "kind")?].kind else {
                return None;
            };
            return Some(layer);
        }
        _ => return None,
    };
    let ExprKind::Pieces(layer) = program[pieces].kind else { return None };
    (field == program[layer].at()).then_some(layer)
}

/// `x in cells() where x is K` becomes `x in cells(K)`, and likewise for `neighbours`.
fn kinds_into_sources(this: &mut Optimised, query: &mut Query) {
    let mut at = 0;
    while let [source, test, ..] = query.clauses[at..] {
        at += 1;
        let program = &this.program;
        let (condition, negated) = match program[test.value].kind {
            ExprKind::Not(condition) => (condition, true),
            _ => (test.value, false),
        };
        if let (ClauseKind::Source(slot), ClauseKind::Where) = (source.kind, test.kind)
            && let ExprKind::Builtin { builtin: builtin @ (Builtin::Cells | Builtin::Neighbours), arguments, .. } = &program[source.value].kind
            && let ExprKind::Is(cell, kind) = program[condition].kind
            && program.argument(source.value, "kind").is_none()
            && program.slot_of(cell) == Some(slot)
            // It will be worked out once, even where there is no cell to test.
            && program.cannot_fail(kind)
            && program.mentions(kind, slot) == 0
            && !program.is_layer(kind)
        {
            let (builtin, mut arguments) = (*builtin, arguments.clone());
            let held = program[crate::ir::BOARD].ty.element().expect("`board` is a grid").clone();
            let kind = if negated {
                this.add(kind, ExprKind::AllBut(kind), Type::AllBut(held.into()))
            } else {
                kind
            };
            arguments[builtin.parameter("kind").expect("both have that parameter")] = Some(kind);
            let of_kind = ExprKind::Builtin { builtin, arguments, via: None };
            let ty = this.program[source.value].ty.clone();
            query.clauses[at - 1].value = this.add(source.value, of_kind, ty);
            query.clauses.remove(at);
            this.note(PASS, test.value, "is the kind of its source");
        }
    }
}
