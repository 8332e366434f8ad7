//! Expressions, as values.

use super::Lowering;
use super::emit::Cleanup;
use super::reduce::is_reduction;
use crate::ir::{BOARD, ExprId, ExprKind};
use crate::runtime::builtins;
use crate::runtime::limits::with_stack;
use crate::runtime::operator::{Arithmetic, reciprocal};
use crate::runtime::value::{Flat, Offset, Type, Value};
use crate::vm::code::{General, Op, Row};
use crate::vm::registers::{Object, Reg, Word};

impl Lowering<'_> {
    /// The register of an expression's value. It may be that of a name, so it is not to be written.
    pub(super) fn value(&mut self, id: ExprId) -> Reg {
        if let Some(ready) = self.ready(id) {
            return ready;
        }
        let to = self.code.layout.of_type(&self.program[id].ty);
        self.compute(id, to);
        if let Reg::Object(object) = to {
            if self.is_lasting(id) {
                self.stability.lasting.insert(object);
            } else {
                self.cleanups.push(Cleanup::Temporary(object));
            }
        }
        to
    }

    /// Whether it is part of a value that lasts anyway, so that there is no need to let go of it.
    fn is_lasting(&self, mut id: ExprId) -> bool {
        let program = self.program;
        loop {
            id = match program[id].kind {
                _ if self.constants.contains_key(&id) => return true,
                ExprKind::Slot(slot) => {
                    return matches!(self.homes[slot.0], Some(Reg::Object(home)) if self.stability.lasting.contains(&home))
                        && !self.changes(slot);
                }
                ExprKind::Index(list, index) if program[index].ty.is_scalar() => list,
                ExprKind::Field(record, _) if matches!(program[record].ty, Type::Record(_)) => {
                    record
                }
                _ => return false,
            };
        }
    }

    pub(super) fn object(&mut self, id: ExprId) -> Object {
        self.value(id).object()
    }

    /// `to` may be the register of a name that the expression reads.
    pub(super) fn value_into(&mut self, id: ExprId, to: Reg) {
        use ExprKind::{Arithmetic, Builtin, Call, Cell, Field, If, Index, Negate};
        let is_home =
            |list| self.program.slot_of(list).is_some_and(|slot| self.homes[slot.0] == Some(to));
        let writes_last = match &self.program[id].kind {
            // A part of a list starts as a copy of all of it.
            &Index(list, range) if matches!(self.program[range].kind, ExprKind::Range(..)) => {
                is_home(list)
            }
            Builtin { builtin: builtins::Builtin::Take, arguments, .. } => {
                arguments[0].is_some_and(is_home)
            }
            &Index(grid, _) if self.program.is_board(grid) => !matches!(to, Reg::Object(_)),
            Arithmetic(..) => !matches!(to, Reg::Object(_)),
            Builtin { builtin, .. } => !is_reduction(*builtin) && !self.is_pushed(id),
            kind => {
                matches!(kind, Cell(..) | Negate(_) | Index(..) | Field(..) | If(..) | Call(..))
            }
        };
        self.scoped(|this| match this.ready(id) {
            Some(_)
                if let Some(Value::List(list)) = this.optimised.constant(id)
                    && list.is_empty() =>
            {
                this.emit(Op::EmptyList(to.object()))
            }
            Some(ready) => this.transfer(to, ready),
            None if writes_last || !this.may_change(to) => this.compute(id, to),
            None => {
                let value = this.value(id);
                this.transfer(to, value);
            }
        });
    }

    /// Whether its value is kept in a register, so that its form is of no interest.
    pub(super) fn is_kept(&self, id: ExprId) -> bool {
        self.optimised.constant(id).is_some() || self.hoisted.contains_key(&id)
    }

    /// The register of a value that needs none of its own.
    fn ready(&mut self, id: ExprId) -> Option<Reg> {
        // While its own code is made, it is an expression like any other.
        if let Some((is_known, value)) = self.hoisted.remove(&id) {
            if let Some(is_known) = is_known {
                let test = self.if_true(is_known, true);
                self.unless(test, |this| {
                    this.compute(id, value);
                    this.set(is_known, 1);
                });
            }
            self.hoisted.insert(id, (is_known, value));
            return Some(value);
        }
        self.constants.get(&id).copied().or_else(|| match self.program[id].kind {
            ExprKind::Word(word) => Some(Reg::Word(self.word(word))),
            ExprKind::Offset(cell) => Some(Reg::Cell(self.cell(cell))),
            ExprKind::Slot(slot)
                if slot != BOARD
                    && (!self.optimised.moved.contains(&id) || self.position.on_trial) =>
            {
                Some(self.home(slot))
            }
            ExprKind::Field(cell, part) if self.program[cell].ty == Type::Cell => {
                Some(Reg::Word(with_stack(|| self.value(cell)).cell().word(part)))
            }
            _ => None,
        })
    }

    /// Works it out afresh, even if an earlier copy of an unrolled loop has hoisted it.
    pub(super) fn compute(&mut self, id: ExprId, to: Reg) {
        self.with_own_registers(|this| this.scoped(|this| this.compute_form(id, to)));
    }

    fn compute_form(&mut self, id: ExprId, to: Reg) {
        use ExprKind::*;
        let program = self.program;
        let op = match &program[id].kind {
            _ if self.is_pushed(id) => return self.collect(id, to.object()),
            Word(_) | Text(_) | Offset(_) | Offsets(_) | Layer(_) => {
                unreachable!("a literal is always ready")
            }
            Slot(BOARD) => General::Board { to: to.object() }.into(),
            Slot(slot) => Op::MoveName { to: to.object(), from: self.home(*slot).object() },
            &Cell(row, col) => {
                let [row, col] = [row, col].map(|part| self.value(part).word());
                Op::MakeCell { to: to.cell(), row, col }
            }
            List(items) => {
                let items = items.iter().map(|&item| self.object(item)).collect();
                General::MakeList { to: to.object(), items }.into()
            }
            &Range(first, last) => {
                let [first, last] = [first, last].map(|end| self.value(end).word());
                General::MakeRange { to: to.object(), first, last }.into()
            }
            Record { .. } => {
                let (to, fields) = (to.object(), self.record_fields(id));
                match Flat::of_widths(fields.iter().map(|field| field.words().len())) {
                    Some(blank) => {
                        let (words, zero) = (Row::of(&fields).words, self.word(0));
                        let words =
                            std::array::from_fn(|at| words.get(at).copied().unwrap_or(zero));
                        Op::MakeFlat { to, record: (blank, words).into() }
                    }
                    None => General::MakeRecord { to, fields }.into(),
                }
            }
            Comprehension(_) => return self.collect(id, to.object()),
            AllBut(kind) => General::AllBut { to: to.object(), kind: self.value(*kind) }.into(),

            &Pieces(layer) => General::Pieces { to: to.object(), layer }.into(),
            &PiecesAt(layer, cell) => {
                General::PiecesAt { to: to.object(), layer, cell: self.value(cell).cell() }.into()
            }
            Path(name) => {
                let name =
                    self.state_name(*name).expect("the checker has seen its search round this");
                General::Path { to: to.object(), name }.into()
            }

            Negate(a) => match self.value(*a) {
                Reg::Cell(cell) => Op::Scale { to: to.cell(), cell, factor: self.word(-1) },
                number => Op::Subtract { to: to.word(), a: self.word(0), b: number.word() },
            },
            &Arithmetic(operator, a, b) => {
                return self.arithmetic(id, operator, a, b, to);
            }
            Not(_) | Compare(..) | And(..) | Or(..) | In(..) | Is(..) => {
                return self.truth(id, to.word());
            }
            &If(condition, then, otherwise) => {
                let [not_so, end] = [self.label(), self.label()];
                self.branch(condition, false, not_so);
                self.value_into(then, to);
                self.jump(Op::Jump, end);
                self.place(not_so);
                self.value_into(otherwise, to);
                return self.place(end);
            }
            &Index(list, range)
                if let Range(first, last) = program[range].kind
                    && program[list].ty == program[id].ty =>
            {
                return self.slice(id, list, range, [first, last], to);
            }
            &Index(target, index) => self.index(target, index, to),
            &Field(of, field) if program.is_board(of) => {
                let shape = self.code.layout.words();
                self.emit(Op::BoardShape { to: shape });
                Op::Copy { to: to.word(), from: shape.word(field) }
            }
            &Field(of, field) => match (self.value(of), &program[of].ty) {
                (Reg::Cell(cell), _) => Op::Copy { to: to.word(), from: cell.word(field) },
                (of, ty @ (Type::Record(_) | Type::Piece(_))) => read_field(ty, of, field, to),
                (of, ty) if ty.layer().is_some() => {
                    General::FieldOfPieces { to: to.object(), of: of.object(), field }.into()
                }
                (of, _) => General::Field { to, of: of.object(), field }.into(),
            },

            &After { value, action } => {
                return self.look_ahead(action, value, Some(to), |this| this.value_into(value, to));
            }
            Call(function, arguments) => return self.call(id, *function, arguments, to),
            Builtin { builtin, arguments, .. } => {
                return self.builtin(id, *builtin, arguments, to);
            }
        };
        self.emit_for(id, op);
    }

    pub(super) fn truth(&mut self, id: ExprId, to: Word) {
        let end = self.label();
        self.set(to, 1);
        self.branch_on_form(id, true, end);
        self.set(to, 0);
        self.place(end);
    }

    fn arithmetic(&mut self, id: ExprId, operator: Arithmetic, a: ExprId, b: ExprId, to: Reg) {
        let a = self.value(a);
        if let (Arithmetic::Add, Reg::Object(list), true) = (operator, to, self.is_pushed(b)) {
            self.transfer(to, a);
            return self.push_all(b, list);
        }
        if let (Arithmetic::Divide | Arithmetic::Remainder, &ExprKind::Word(b)) =
            (operator, &self.program[b].kind)
            && let Some(reciprocal) = reciprocal(b)
        {
            let (to, a, b) = (to.word(), a.word(), self.code.layout.words_holding([b, reciprocal]));
            return self.emit(if operator == Arithmetic::Divide {
                Op::DivideBy { to, a, b }
            } else {
                Op::RemainderBy { to, a, b }
            });
        }
        let b = self.value(b);
        if let (Reg::Object(list), Reg::Cell(offset)) = (to, b) {
            self.emit(Op::EmptyList(list));
            return self.emit_for(id, Op::PushMoved { list, cells: a.object(), operator, offset });
        } else if let Reg::Object(_) = to {
            self.transfer(to, a);
            return self.emit_for(id, General::Combine { to, operator, operand: b });
        }
        self.emit_for(id, on_scalars(operator, to, a, b));
    }

    /// `list[first..last]`.
    fn slice(&mut self, id: ExprId, list: ExprId, range: ExprId, ends: [ExprId; 2], to: Reg) {
        let list = self.value(list);
        let [first, last] = ends.map(|end| self.value(end).word());
        self.transfer(to, list);
        self.unless(Op::Narrow { list: to.object(), first, last }, |this| {
            let index = this.local(&this.program[range].ty);
            this.emit_for(range, General::MakeRange { to: index.object(), first, last });
            this.emit_for(id, General::Index { to, target: to.object(), index });
        });
    }

    fn index(&mut self, target: ExprId, index: ExprId, to: Reg) -> Op {
        if self.program.is_board(target) {
            return match self.value(index) {
                Reg::Cell(cell) => Op::ReadBoard { to: to.word(), cell },
                cells => General::ReadBoardCells { to: to.object(), cells: cells.object() }.into(),
            };
        }
        let ty = &self.program[target].ty;
        let target = self.object(target);
        read_element(ty, target, self.value(index), to)
    }

    /// The registers of a record's fields, in the order of their names.
    pub(super) fn record_fields(&mut self, id: ExprId) -> Vec<Reg> {
        let program = self.program;
        let ty = program[id].ty.record().expect("it is a record");
        let (base, written) = match &program[id].kind {
            ExprKind::Record { base, fields } if !self.is_kept(id) => (*base, &fields[..]),
            _ => (Some(id), &[][..]),
        };
        let base = base.map(|base| (self.value(base), &program[base].ty));
        let mut fields = vec![None; ty.fields.len()];
        for &(position, value) in written {
            fields[position] = Some(self.value(value));
        }
        let copied = |this: &mut Self, (name, ty): &(String, Type)| {
            let (base, base_type) = base.expect("the other fields come from it");
            let field =
                base_type.record().and_then(|it| it.position(name)).expect("it has this one");
            let to = this.local(ty);
            this.emit(read_field(base_type, base, field, to));
            to
        };
        fields
            .into_iter()
            .zip(&ty.fields)
            .map(|(field, declared)| field.unwrap_or_else(|| copied(self, declared)))
            .collect()
    }

    /// The names that some code assigns, by slot, with their registers. `board` has none.
    pub(super) fn homes_of(&self, effects: &crate::ir::Effects) -> Vec<(crate::ir::SlotId, Reg)> {
        effects.assigned().filter_map(|slot| Some((slot, self.homes[slot.0]?))).collect()
    }
}

/// Arithmetic on words and cells.
pub fn on_scalars(operator: Arithmetic, to: Reg, a: Reg, b: Reg) -> Op {
    match (to, a, b) {
        (Reg::Word(to), Reg::Word(a), Reg::Word(b)) => match operator {
            Arithmetic::Add => Op::Add { to, a, b },
            Arithmetic::Subtract => Op::Subtract { to, a, b },
            Arithmetic::Multiply => Op::Multiply { to, a, b },
            Arithmetic::Divide => Op::Divide { to, a, b },
            Arithmetic::Remainder => Op::Remainder { to, a, b },
            Arithmetic::Power => Op::Power { to, a, b },
        },
        (to, Reg::Cell(cell), Reg::Word(factor)) | (to, Reg::Word(factor), Reg::Cell(cell)) => {
            Op::Scale { to: to.cell(), cell, factor }
        }
        _ if operator == Arithmetic::Add => {
            Op::AddCells { to: to.cell(), a: a.cell(), b: b.cell() }
        }
        _ => Op::SubtractCells { to: to.cell(), a: a.cell(), b: b.cell() },
    }
}

/// `of.field`, where `of` is of type `ty`: a record or a piece.
pub fn read_field(ty: &Type, of: Reg, field: usize, to: Reg) -> Op {
    if let Type::Piece(ty) = ty {
        let of = of.word();
        return match Offset::of_fields(&ty.record)[field] {
            Offset::Word(offset) => Op::PieceWord { to: to.word(), of, offset },
            Offset::Cell(offset) => Op::PieceCell { to: to.cell(), of, offset },
            Offset::Object(offset) => Op::PieceObject { to: to.object(), of, offset },
        };
    }
    let (of, field) = (of.object(), field as u32);
    match to {
        Reg::Word(to) => Op::FieldWord { to, of, field },
        Reg::Cell(to) => Op::FieldCell { to, of, field },
        Reg::Object(to) => Op::FieldObject { to, of, field },
    }
}

/// `target[index]`, where `target` is of type `ty`.
pub fn read_element(ty: &Type, target: Object, index: Reg, to: Reg) -> Op {
    match (ty, index, to) {
        (Type::Grid(_), Reg::Cell(cell), to) => Op::ReadGrid { to: to.word(), grid: target, cell },
        (Type::List(_), Reg::Word(index), Reg::Word(to)) => {
            Op::ReadWord { to, list: target, index }
        }
        (Type::List(_), Reg::Word(index), Reg::Cell(to)) => {
            Op::ReadCell { to, list: target, index }
        }
        (Type::List(_), Reg::Word(index), Reg::Object(to)) => {
            Op::ReadObject { to, list: target, index }
        }
        (Type::Map(..), key, to) => Op::ReadMap { to, map: target, key },
        _ => General::Index { to, target, index }.into(),
    }
}
