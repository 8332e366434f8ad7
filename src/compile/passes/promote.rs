//! Keeps the fields of one piece in names while a loop works on that piece and looks at no other.
//!
//! `repeat n { ant.at += ant.way }` then adds two registers a pass, and the piece moves once, at the end.

use std::collections::BTreeMap;

use super::{Optimised, change_blocks};
use crate::ir::{
    Access, ExprId, ExprKind, LoopKind, Place, Program, Statement, StatementKind, each_statement,
};
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::Type;

pub fn run(optimised: &mut Optimised) {
    if !optimised.program.layers.is_empty() {
        optimised.rewrite(statement, |_, _| {});
    }
}

/// What a loop does with its one piece.
#[derive(Default)]
struct Uses {
    /// An expression that names the piece.
    piece: Option<ExprId>,
    reads: Vec<(ExprId, usize)>,
    writes: Vec<usize>,
}

fn statement(this: &mut Optimised, statement: &mut Statement) {
    let uses = Uses::of(&this.program, statement).filter(|uses| !uses.writes.is_empty());
    let Some(Uses { piece: Some(piece), reads, writes }) = uses else { return };
    let span = statement.span;
    let at = |kind| Statement { kind, span };
    let assign = |slot, operator, value| {
        let place = Place { slot, path: Vec::new() };
        StatementKind::Assign { place, operator, value }
    };
    let fields = this.program[piece].ty.record().expect("it is a piece").fields.clone();
    // Any assignment to `at` puts the piece last on its cell, so one that never ran must not be made up.
    let (moved, has_moved) = this.add_name(piece, "moved", Type::Truth);
    let [no, yes] = [0, 1].map(|truth| this.add(piece, ExprKind::Word(truth), Type::Truth));
    this.assigned[moved.0] = true;
    let mut block = vec![at(StatementKind::Let(moved, no))];
    let mut names = BTreeMap::new();
    let mut write_back = Vec::new();
    for field in reads.iter().map(|&(_, field)| field).chain(writes.iter().copied()) {
        if names.contains_key(&field) {
            continue;
        }
        let (name, ty) = &fields[field];
        let (slot, value) = this.add_name(piece, name, ty.clone());
        names.insert(field, slot);
        let first_value = this.add(piece, ExprKind::Field(piece, field), ty.clone());
        block.push(at(StatementKind::Let(slot, first_value)));
        if writes.contains(&field) {
            this.assigned[slot.0] = true;
            let (owner, path) = (piece, vec![Access::Field(field)]);
            let write =
                at(StatementKind::AssignPieces { owner, path, each: false, operator: None, value });
            write_back.push(if name == "at" {
                at(StatementKind::If { arms: vec![(has_moved, vec![write])], otherwise: vec![] })
            } else {
                write
            });
        }
    }
    for (read, field) in reads {
        this.program.exprs[read.0].kind = ExprKind::Slot(names[&field]);
    }
    change_blocks(statement.blocks_mut()[0], &|block| {
        let mut moves = false;
        for statement in block.iter_mut() {
            if let StatementKind::AssignPieces { ref path, operator, value, .. } = statement.kind
                && let [Access::Field(field)] = path[..]
            {
                moves |= fields[field].0 == "at";
                statement.kind = assign(names[&field], operator, value);
            }
        }
        // The loop has no jump, so a block that is entered runs to its end.
        if moves {
            block.push(at(assign(moved, None, yes)));
        }
    });
    block.push(std::mem::replace(statement, at(StatementKind::Break)));
    block.extend(write_back);
    // An `if` with no arms is a block.
    statement.kind = StatementKind::If { arms: Vec::new(), otherwise: block };
    this.note("promote", piece, "has its fields in registers for a whole loop");
}

impl Uses {
    /// `None` unless the statement is a loop of plain arithmetic on the words and cells of one named
    /// piece. Then nothing can see the piece meanwhile, not even a message.
    fn of(program: &Program, statement: &Statement) -> Option<Self> {
        let StatementKind::Loop { kind, ref body } = statement.kind else { return None };
        let mut uses = Self::default();
        let mut is_plain = match kind {
            // A count of passes is worked out before the first of them.
            LoopKind::Times(_) => true,
            LoopKind::While(test) => uses.admit_expr(program, test),
            LoopKind::Forever | LoopKind::UntilStable => false,
        };
        each_statement(body, &mut |inner| is_plain = is_plain && uses.admit(program, inner));
        is_plain.then_some(uses)
    }

    /// Takes in a statement, without its blocks, and says whether it is plain.
    fn admit(&mut self, program: &Program, statement: &Statement) -> bool {
        let is_plain = match statement.kind {
            StatementKind::AssignPieces { owner, ref path, value, operator, .. } => {
                let [Access::Field(field)] = path[..] else { return false };
                self.writes.push(field);
                self.is_the_piece(program, owner)
                    && program[value].ty.is_scalar()
                    && is_only_overflow(operator)
            }
            StatementKind::Assign { ref place, operator, .. } => {
                program[place.slot].ty.is_scalar() && is_only_overflow(operator)
            }
            StatementKind::Let(slot, _) => program[slot].ty.is_scalar(),
            _ => matches!(statement.kind, StatementKind::If { .. }),
        };
        is_plain && statement.exprs().into_iter().all(|root| self.admit_expr(program, root))
    }

    fn admit_expr(&mut self, program: &Program, root: ExprId) -> bool {
        program.walk(root).all(|id| match program[id].kind {
            ExprKind::Field(of, field) if program[of].ty.layer().is_some() => {
                self.reads.push((id, field));
                self.is_the_piece(program, of) && program[id].ty.is_scalar()
            }
            ExprKind::Arithmetic(operator, ..) => is_only_overflow(Some(operator)),
            ExprKind::Negate(_) => true,
            ExprKind::Comprehension(_) | ExprKind::Record { .. } => false,
            ExprKind::Pieces(_) | ExprKind::PiecesAt(..) | ExprKind::Layer(_) => false,
            ref kind => !kind.runs_statements() && !program.can_fail_itself(id),
        })
    }

    /// Whether it is the name of a piece, and the same name as all before it.
    fn is_the_piece(&mut self, program: &Program, id: ExprId) -> bool {
        let first = *self.piece.get_or_insert(id);
        matches!(program[id].ty, Type::Piece(_))
            && program.slot_of(id).is_some()
            && program.slot_of(id) == program.slot_of(first)
    }
}

fn is_only_overflow(operator: Option<Arithmetic>) -> bool {
    matches!(operator, None | Some(Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply))
}
