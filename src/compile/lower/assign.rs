//! Assignments. The right side is read first, then the indices, then the old values.

use super::Lowering;
use super::expr::{on_scalars, read_element, read_field};
use crate::ir::{Access, BOARD, ExprId, ExprKind, Place};
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::Type;
use crate::vm::code::{General, Op, Target};
use crate::vm::registers::{Object, Reg};

impl Lowering<'_> {
    pub(super) fn assign(&mut self, place: &Place, operator: Option<Arithmetic>, value: ExprId) {
        if place.slot == BOARD {
            return self.assign_board(&place.path, operator, value);
        }
        let program = self.program;
        let home = self.home(place.slot);
        let ty = &program[place.slot].ty;
        let appends =
            operator == Some(Arithmetic::Add) && matches!(program[value].ty, Type::List(_));
        match (&place.path[..], operator, home, &program[value].kind) {
            // In `xs = xs[2..n] + [first(xs)]`, the name lets go of the store before anything is added.
            (
                [],
                None,
                Reg::Object(_),
                &ExprKind::Arithmetic(operator @ Arithmetic::Add, start, more),
            ) if program[more].ty == *ty
                && program.mentions(start, place.slot) > 0
                && !self.is_kept(value) =>
            {
                self.note_write(place, &[], false);
                let (start, operand) = (self.value(start), self.stable(more));
                self.transfer(home, start);
                self.emit_for(value, General::Combine { to: home, operator, operand });
            }
            ([], None, ..) => {
                // The note comes first, as the value may be moved out of the name.
                self.note_write(place, &[], false);
                self.value_into(value, home);
            }
            ([], Some(Arithmetic::Add), Reg::Object(list), ExprKind::List(items))
                if !self.is_kept(value) =>
            {
                let items: Vec<_> = items.iter().map(|&item| self.value(item)).collect();
                self.note_write(place, &[], true);
                items.into_iter().for_each(|item| self.emit(Op::push(list, item)));
            }
            ([], Some(operator), Reg::Object(_), _) => {
                let operand = self.value(value);
                self.note_write(place, &[], appends);
                self.emit(General::Combine { to: home, operator, operand });
            }
            ([], Some(operator), ..) => {
                let value = self.value(value);
                self.emit(on_scalars(operator, home, home, value));
            }
            (path @ [.., Access::Index(_) | Access::Field(_)], None, ..)
                if let Some((start, rest)) = self.joined_lists(value) =>
            {
                let indices = self.indices(path);
                self.note_write(place, &indices, false);
                self.assign_joined(Target::Name(home), path, &indices, start, &rest);
            }
            (&[Access::Index(index)], _, Reg::Object(target), _)
                if ty.element().is_some_and(Type::is_word) =>
            {
                let value = self.value(value);
                let index = self.value(index);
                self.note_write(place, &[index], false);
                let value = self
                    .combined(operator, &Type::Integer, value, |old| {
                        read_element(ty, target, index, old)
                    })
                    .word();
                self.emit(match index {
                    Reg::Cell(cell) => Op::WriteGrid { grid: target, cell, value },
                    index => Op::WriteWord { list: target, index: index.word(), value },
                });
            }
            (&[Access::Index(key)], _, Reg::Object(map), _) if matches!(ty, Type::Map(..)) => {
                let value = self.value(value);
                let key = self.value(key);
                self.note_write(place, &[key], appends);
                self.emit(Op::UpdateMap { map, key, operator, value });
            }
            (path, ..) => {
                let value = self.value(value);
                let indices = self.indices(path);
                self.note_write(place, &indices, appends);
                let (target, path) = (Target::Name(home), path.to_vec());
                self.emit(General::Assign { target, path, indices, each: false, operator, value });
            }
        }
    }

    /// Works out the lists of `a + b + …`, if the value is such a sum: the first, into a register of its own, and the rest.
    fn joined_lists(&mut self, mut value: ExprId) -> Option<(Object, Vec<Reg>)> {
        let (program, mut rest) = (self.program, Vec::new());
        while let ExprKind::Arithmetic(Arithmetic::Add, start, more) = program[value].kind
            && matches!(program[more].ty, Type::List(_))
            && program[more].ty == program[start].ty
            && !self.is_kept(value)
        {
            rest.push(more);
            value = start;
        }
        let start = rest.first().map(|_| self.local(&program[value].ty))?;
        self.value_into(value, start);
        Some((start.object(), rest.into_iter().rev().map(|more| self.stable(more)).collect()))
    }

    /// In `m[k] = m[k][2..n] + [x]` the place still holds the list, so the sum would be a copy. The place
    /// is given the first list instead, and then grows where it is.
    fn assign_joined(
        &mut self,
        target: Target,
        path: &[Access],
        indices: &[Reg],
        start: Object,
        rest: &[Reg],
    ) {
        let assign = |operator, value| {
            let (path, indices) = (path.to_vec(), indices.to_vec());
            General::Assign { target, path, indices, each: false, operator, value }
        };
        self.emit(assign(None, Reg::Object(start)));
        self.emit(Op::Drop(start));
        rest.iter().for_each(|&more| self.emit(assign(Some(Arithmetic::Add), more)));
    }

    /// The new value of a word or a cell, whose old one `read` gives.
    fn combined(
        &mut self,
        operator: Option<Arithmetic>,
        ty: &Type,
        value: Reg,
        read: impl FnOnce(Reg) -> Op,
    ) -> Reg {
        let Some(operator) = operator else { return value };
        let held = self.code.layout.of_type(ty);
        self.emit(read(held));
        self.emit(on_scalars(operator, held, held, value));
        held
    }

    fn indices(&mut self, path: &[Access]) -> Vec<Reg> {
        path.iter().filter_map(Access::index).map(|index| self.value(index)).collect()
    }

    fn assign_along(
        &mut self,
        target: Target,
        path: &[Access],
        each: bool,
        operator: Option<Arithmetic>,
        value: Reg,
    ) {
        let indices = self.indices(path);
        self.emit(General::Assign { target, path: path.to_vec(), indices, each, operator, value });
    }

    fn assign_board(&mut self, path: &[Access], operator: Option<Arithmetic>, value: ExprId) {
        let value = self.value(value);
        let op = match *path {
            [Access::Indices { each, .. }] => {
                return self.assign_along(Target::Board, path, each, operator, value);
            }
            [Access::Index(cell)] => match (operator, self.value(cell).cell()) {
                (Some(Arithmetic::Add), cell) => Op::AddToBoard { cell, value: value.word() },
                (Some(Arithmetic::Subtract), cell) => {
                    Op::SubtractFromBoard { cell, value: value.word() }
                }
                (_, cell) => {
                    let value = self.combined(operator, &Type::Integer, value, |old| {
                        Op::ReadBoard { to: old.word(), cell }
                    });
                    Op::WriteBoard { cell, value: value.word() }
                }
            },
            _ => General::SetBoard { grid: value.object() }.into(),
        };
        self.emit(op);
    }

    pub(super) fn assign_pieces(
        &mut self,
        owner: ExprId,
        path: &[Access],
        each: bool,
        operator: Option<Arithmetic>,
        value: ExprId,
    ) {
        if let (Type::Piece(_), None, [.., Access::Index(_) | Access::Field(_)]) =
            (&self.program[owner].ty, operator, path)
            && let Some((start, rest)) = self.joined_lists(value)
        {
            let (target, indices) = (Target::Pieces(self.object(owner)), self.indices(path));
            return self.assign_joined(target, path, &indices, start, &rest);
        }
        let value = self.value(value);
        let piece = self.object(owner);
        let owner = &self.program[owner].ty;
        if let (Type::Piece(ty), &[Access::Field(field)]) = (owner, path)
            && let (_, ty) = &ty.record.fields[field]
            && (ty.is_scalar() || operator.is_none())
        {
            let value =
                self.combined(operator, ty, value, |old| read_field(owner, piece, field, old));
            let field = field as u32;
            return self.emit(match value {
                Reg::Word(value) => Op::WritePieceWord { piece, field, value },
                _ => Op::WritePiece { piece, field, value },
            });
        }
        self.assign_along(Target::Pieces(piece), path, each, operator, value);
    }
}
