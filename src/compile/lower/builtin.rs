//! Calls of built-ins: an instruction or two where their arguments are words and cells, and otherwise
//! the plain implementation.

use super::Lowering;
use super::reduce::is_reduction;
use crate::ir::{ExprId, ExprKind, LayerId};
use crate::runtime::builtins::Builtin;
use crate::runtime::value::{Offset, Type};
use crate::vm::code::{BuiltinCall, General, MOST_SHIFTED, Op, Row};
use crate::vm::registers::Reg;

impl Lowering<'_> {
    pub(super) fn builtin(
        &mut self,
        id: ExprId,
        builtin: Builtin,
        arguments: &[Option<ExprId>],
        to: Reg,
    ) {
        let program = self.program;
        match (builtin, arguments) {
            (_, [Some(list), ..])
                if is_reduction(builtin) && self.reduce(id, builtin, *list, to) => {}
            (Builtin::Add, &[Some(layer), Some(record)])
                if matches!(program[record].ty, Type::Record(_)) =>
            {
                let ExprKind::Layer(layer) = program[layer].kind else {
                    unreachable!("`add` is given a layer")
                };
                let add = self.add_piece(layer, record);
                self.emit_for(id, add);
            }
            (Builtin::Shift, &[Some(cells), Some(places)])
                if let ExprKind::List(items) = &program[cells].kind
                    && (2..=MOST_SHIFTED).contains(&items.len())
                    && !self.is_kept(cells) =>
            {
                let cells = items.iter().map(|&item| self.value(item).cell()).collect();
                let places = self.value(places).word();
                self.emit_for(id, Op::Shift { cells, places });
            }
            (Builtin::Rotate, &[Some(turns), Some(part)])
                if let ExprKind::Builtin {
                    builtin: of @ (Builtin::Area | Builtin::Square),
                    arguments,
                    ..
                } = &program[part].kind
                    && program.layers.is_empty()
                    && !self.is_kept(part) =>
            {
                self.rotate_part(id, turns, (part, *of), arguments, to);
            }
            (Builtin::Take, &[Some(list), Some(count)]) => {
                let (list, last, first) =
                    (self.value(list), self.value(count).word(), self.word(1));
                self.transfer(to, list);
                self.unless(Op::Narrow { list: to.object(), first, last }, |this| {
                    this.call_builtin(id, vec![Some(to), Some(Reg::Word(last))], to);
                });
            }
            // The message is needed only if the condition is false.
            (Builtin::Require, [Some(condition), rest @ ..])
                if !self.effects.of_exprs(program, rest.iter().flatten().copied()).fails =>
            {
                let end = self.label();
                self.branch(*condition, true, end);
                self.scoped(|this| {
                    let arguments =
                        [vec![Some(Reg::Word(this.word(0)))], this.arguments(rest)].concat();
                    this.call_builtin(id, arguments, to);
                });
                self.place(end);
            }
            _ => {
                let arguments = self.arguments(arguments);
                match self.on_scalars(builtin, &arguments, to) {
                    Some(ops) => ops.into_iter().for_each(|op| self.emit_for(id, op)),
                    None => self.call_builtin(id, arguments, to),
                }
            }
        }
    }

    pub(super) fn add_piece(&mut self, layer: LayerId, record: ExprId) -> Op {
        let fields = self.record_fields(record);
        let in_order = Offset::order(self.program[layer].record()).map(|field| fields[field]);
        Op::AddPiece { layer: layer.0 as u32, fields: Row::of(&Vec::from_iter(in_order)).into() }
    }

    /// `rotate` of an `area` or a `square`, whose list is made only if something is wrong with it.
    fn rotate_part(
        &mut self,
        id: ExprId,
        turns: ExprId,
        (part, made_by): (ExprId, Builtin),
        given: &[Option<ExprId>],
        to: Reg,
    ) {
        let turns = self.value(turns).word();
        let given = self.arguments(given);
        let [Some(Reg::Cell(top_left)), Some(extent)] = given[..] else {
            unreachable!("both are required")
        };
        let [plainly, end] = [self.label(), self.label()];
        let bottom_right = if made_by == Builtin::Area {
            extent.cell()
        } else {
            // Within these bounds the corner cannot overflow.
            let (first, last) = (self.word(1), self.word(i32::MAX.into()));
            for word in [top_left.word(0), top_left.word(1), extent.word()] {
                self.jump(Op::IfWithin { word, first, last, when: false }, plainly);
            }
            let (corner, reach) = (self.code.layout.words(), self.code.layout.word());
            self.emit(Op::Subtract { to: reach, a: extent.word(), b: first });
            self.emit(Op::MakeCell { to: corner, row: reach, col: reach });
            self.emit(Op::AddCells { to: corner, a: corner, b: top_left });
            corner
        };
        self.jump(Op::TurnSquare { turns, top_left, bottom_right }, end);
        self.place(plainly);
        self.scoped(|this| {
            let cells = this.local(&this.program[part].ty);
            this.call_builtin(part, given, cells);
            this.call_builtin(id, vec![Some(Reg::Word(turns)), Some(cells)], to);
        });
        self.place(end);
    }

    pub(super) fn arguments(&mut self, arguments: &[Option<ExprId>]) -> Vec<Option<Reg>> {
        arguments.iter().map(|argument| argument.map(|id| self.value(id))).collect()
    }

    fn on_scalars(
        &mut self,
        builtin: Builtin,
        arguments: &[Option<Reg>],
        to: Reg,
    ) -> Option<Vec<Op>> {
        use Reg::{Cell, Word};
        let arguments: Vec<_> = arguments.iter().copied().collect::<Option<_>>()?;
        let op = match (builtin, &arguments[..], to) {
            (Builtin::Abs, &[Word(of)], Word(to)) => Op::Abs { to, of },
            (Builtin::Sign, &[Word(of)], Word(to)) => Op::Sign { to, of },
            (Builtin::Sign, &[Cell(of)], Cell(to)) => {
                return Some(
                    [0, 1].map(|part| Op::Sign { to: to.word(part), of: of.word(part) }).into(),
                );
            }
            (Builtin::Manhattan, &[Cell(a), Cell(b)], Word(to)) => Op::Manhattan { to, a, b },
            (Builtin::Turn, &[Cell(direction), Word(by)], Cell(to)) => {
                Op::Turn { to, direction, by }
            }
            (Builtin::Veer, &[Cell(direction), Word(by)], Cell(to)) => {
                Op::Veer { to, direction, by }
            }
            (Builtin::Direction, &[Word(character)], Cell(to)) => Op::Direction { to, character },
            (Builtin::Remove, &[Word(piece)], _) => Op::RemovePiece(piece),
            (Builtin::Wrap, &[Cell(cell)], Cell(to)) => Op::Wrap { to, cell },
            (Builtin::Clear, &[Cell(cell)], _) => {
                Op::WriteBoard { cell, value: self.declared.empty? }
            }
            (Builtin::Fill, &[Cell(cell), Word(value)], _) => Op::WriteBoard { cell, value },
            (Builtin::Move, &[Cell(from), Cell(onto)], _) => {
                let lifted = self.code.layout.word();
                return Some(vec![
                    Op::ReadBoard { to: lifted, cell: from },
                    Op::WriteBoard { cell: from, value: self.declared.empty? },
                    Op::WriteBoard { cell: onto, value: lifted },
                ]);
            }
            (Builtin::Swap, &[Cell(a), Cell(b)], _) => {
                Op::Shift { cells: [a, b].into(), places: self.word(1) }
            }
            _ => return None,
        };
        Some(vec![op])
    }

    /// With a word for `to` and a list for a result, it gives the list's length.
    pub(super) fn call_builtin(&mut self, id: ExprId, arguments: Vec<Option<Reg>>, to: Reg) {
        let ExprKind::Builtin { builtin, arguments: ref given, via } = self.program[id].kind else {
            unreachable!("only built-ins come here")
        };
        via.into_iter().for_each(|function| self.want(function));
        let kernel = self.kernel_call(id, builtin, matches!(to, Reg::Word(_)));
        let types = self.program.types_of(given);
        let live = via.and_then(|function| self.live_across(function));
        let call = BuiltinCall { to, builtin, arguments, types, via, live, kernel };
        self.emit_for(id, General::Builtin(call));
    }
}
