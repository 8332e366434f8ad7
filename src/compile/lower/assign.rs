//! Assignments. The right side is read first, then the indices, then the old values.

use super::Lowering;
use super::expr::{on_scalars, read_element, read_field};
use crate::ir::{Access, BOARD, ExprId, ExprKind, Place, SlotId};
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::{Offset, Type};
use crate::vm::code::{General, Op, Store, Target};
use crate::vm::registers::{Object, Reg};

impl Lowering<'_> {
    pub(super) fn assign(&mut self, place: &Place, operator: Option<Arithmetic>, value: ExprId) {
        if place.slot == BOARD {
            return self.assign_board(&place.path, operator, value);
        }
        let program = self.program;
        let home = self.home(place.slot);
        let ty = &program[place.slot].ty;
        let before_write = |this: &mut Self, indices: &[Reg], appends| {
            this.release_names(value);
            this.note_write(place, indices, appends);
        };
        let appends =
            operator == Some(Arithmetic::Add) && matches!(program[value].ty, Type::List(_));
        match (&place.path[..], operator, home, &program[value].kind) {
            ([], None, Reg::Object(list), _)
                if (program.mentions(value, place.slot) > 0
                    || self.optimised.released.contains_key(&value))
                    && let Some(parts) = self.parts_of_sum(value) =>
            {
                before_write(self, &[], false);
                self.let_go_of(place.slot);
                self.join(value, &parts);
                self.emit(Op::MoveObject { to: list, from: parts[0] });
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
                before_write(self, &[], true);
                items.into_iter().for_each(|item| self.emit(Op::push(list, item)));
            }
            ([], Some(operator), Reg::Object(_), _) => {
                let operand = self.value(value);
                before_write(self, &[], appends);
                self.emit(General::Combine { to: home, operator, operand });
            }
            ([], Some(operator), ..) => {
                let value = self.value(value);
                self.emit(on_scalars(operator, home, home, value));
            }
            (path @ [.., Access::Index(_) | Access::Field(_)], None, ..)
                if let Some(parts) = self.parts_of_sum(value) =>
            {
                let indices = self.indices(path);
                before_write(self, &indices, false);
                self.assign_sum(Target::Name(home), path, &indices, value, &parts);
            }
            (&[Access::Index(index)], _, Reg::Object(target), _)
                if ty.element().is_some_and(|it| it.is_unboxed() && *it != Type::Cell) =>
            {
                let value = self.value(value);
                let index = self.value(index);
                before_write(self, &[index], false);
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
                before_write(self, &[key], appends);
                self.emit(Op::UpdateMap { map, key, operator, value });
            }
            (path, ..) => {
                let value = self.value(value);
                let indices = self.indices(path);
                before_write(self, &indices, appends);
                let end = self.label();
                if let Some(store) = self.store_of(home, path, &indices, operator, value) {
                    self.jump(Op::Store(store.into()), end);
                }
                let (target, path) = (Target::Name(home), path.to_vec());
                self.emit(General::Assign { target, path, indices, each: false, operator, value });
                self.place(end);
            }
        }
    }

    /// Leaves a name with no value, so that a message leaves it out.
    fn let_go_of(&mut self, name: SlotId) {
        let old = self.local(&self.program[name].ty).object();
        self.emit(Op::MoveName { to: old, from: self.home(name).object() });
        self.emit(Op::Drop(old));
    }

    /// Goes before the write of the assignment of a value, once its operands are known.
    fn release_names(&mut self, value: ExprId) {
        let names = self.optimised.released.get(&value);
        names.into_iter().flatten().for_each(|&name| self.let_go_of(name));
    }

    /// An instruction for the usual case, if the value is a word or a cell and the path is short.
    fn store_of(
        &mut self,
        name: Reg,
        path: &[Access],
        indices: &[Reg],
        operator: Option<Arithmetic>,
        value: Reg,
    ) -> Option<Store> {
        let pair = |of: Reg| Some([*of.words().first()?, *of.words().last()?]);
        let mut indices = indices.iter();
        let steps = path.iter().map(|step| match *step {
            Access::Index(_) => pair(*indices.next()?),
            Access::Field(field) => Some([self.word(field as i64); 2]),
            Access::Indices { .. } => None,
        });
        let steps: Vec<_> = steps.collect::<Option<_>>()?;
        let (Reg::Object(name), [outer @ .., last]) = (name, &steps[..]) else { return None };
        let (value, depth) = (pair(value)?, outer.len());
        let outer = [0, 1].map(|at| outer.get(at).unwrap_or(last)[0]);
        (depth <= outer.len()).then_some(Store { name, outer, depth, last: *last, operator, value })
    }

    /// Works out the lists of `a + b + …`, each into a register of its own, if the value is such a sum.
    ///
    /// In `xs = xs[2..n] + [x]` or `m[k] = [x] + m[k]` the place still holds the list, so the sum would be a
    /// copy. The place is emptied once the parts are known, and the list then grows where it is.
    fn parts_of_sum(&mut self, mut value: ExprId) -> Option<Vec<Object>> {
        let (program, mut rest) = (self.program, Vec::new());
        while let ExprKind::Arithmetic(Arithmetic::Add, start, more) = program[value].kind
            && matches!(program[more].ty, Type::List(_))
            && program[more].ty == program[start].ty
            && !self.is_kept(value)
        {
            rest.push(more);
            value = start;
        }
        rest.first()?;
        let parts = std::iter::once(value).chain(rest.into_iter().rev());
        Some(Vec::from_iter(parts.map(|part| {
            let own = self.local(&program[part].ty);
            self.value_into(part, own);
            own.object()
        })))
    }

    /// Leaves the sum in the first of its parts.
    fn join(&mut self, sum: ExprId, parts: &[Object]) {
        for &more in &parts[1..] {
            self.emit_for(sum, General::Join { list: parts[0], more });
        }
    }

    fn assign_sum(
        &mut self,
        target: Target,
        path: &[Access],
        indices: &[Reg],
        sum: ExprId,
        parts: &[Object],
    ) {
        let store = |value| {
            let (path, indices) = (path.to_vec(), indices.to_vec());
            General::Assign { target, path, indices, each: false, operator: None, value }
        };
        let empty = self.local(&self.program[sum].ty);
        self.emit(Op::EmptyList(empty.object()));
        self.emit(store(empty));
        self.join(sum, parts);
        self.emit(store(Reg::Object(parts[0])));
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

    fn assign_board(&mut self, path: &[Access], operator: Option<Arithmetic>, value: ExprId) {
        let value = self.value(value);
        let op = match *path {
            [Access::Indices { each, .. }] => {
                let (target, indices) = (Target::Board, self.indices(path));
                General::Assign { target, path: path.to_vec(), indices, each, operator, value }
                    .into()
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
            && let Some(parts) = self.parts_of_sum(value)
        {
            let (target, indices) = (Target::Pieces(self.value(owner)), self.indices(path));
            return self.assign_sum(target, path, &indices, value, &parts);
        }
        let (id, value) = (value, self.value(value));
        let piece = self.value(owner);
        let owner = &self.program[owner].ty;
        if let (Type::Piece(declared), &[Access::Field(field)]) = (owner, path)
            && let (_, ty) = &declared.record.fields[field]
            && ty.is_scalar()
        {
            let value =
                self.combined(operator, ty, value, |old| read_field(owner, piece, field, old));
            let piece = piece.word();
            return match (Offset::of_fields(&declared.record)[field], value) {
                (Offset::AT, to) => self.emit(Op::MovePiece { piece, to: to.cell() }),
                (Offset::Object(_), _) => unreachable!("the field is a word or a cell"),
                (Offset::Word(first) | Offset::Cell(first), _) => {
                    for (offset, value) in (first..).zip(value.words()) {
                        self.emit(Op::WritePieceWord { piece, offset, value });
                    }
                }
            };
        }
        let (target, indices) = (Target::Pieces(piece), self.indices(path));
        self.release_names(id);
        self.emit(General::Assign { target, path: path.to_vec(), indices, each, operator, value });
    }
}
