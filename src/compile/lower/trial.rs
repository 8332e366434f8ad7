//! Asks a kernel, having worked out its invariants.
//!
//! That is a *trial*: the invariants are worked out away from where they stand, perhaps where the rules
//! would never have come to them. So a fault in one is no error, and only makes the kernel decline.

use super::Lowering;
use super::emit::Label;
use crate::compile::planner::{Plan, Recipe};
use crate::ir::{BOARD, ExprId, ExprKind, SlotId, State};
use crate::runtime::operator::Comparison;
use crate::runtime::value::{Cell, Type};
use crate::vm::code::{ContextKind, General, Op};
use crate::vm::kernels::{KernelQuery, Operand, Targets};
use crate::vm::registers::Reg;

/// The work for each cell of the board after which an invariant is given up. A table is made only
/// once, so it may take more.
const INVARIANT_WORK: u64 = 4;
const TABLE_WORK: u64 = 256;

impl Lowering<'_> {
    /// Goes on to the next instruction if the kernel takes the work, and else to the label that it gives.
    pub(super) fn ask_kernel(&mut self, plan: Plan, targets: Targets) -> Label {
        let Plan { span, subject, kernel, recipes, details, leftover } = plan;
        let tally = self.decide(span, subject, Some(kernel.name()), details, leftover);
        let [declined, failed, accepted] = [(); 3].map(|()| self.label());
        let exit = self.exit(declined);
        let outside = self.position.clone();
        let hoisted = std::mem::take(&mut self.hoisted);
        self.scoped(|this| {
            let trial = this.enter_context(ContextKind::Trial { handler: 0 }, span);
            (this.position.on_trial, this.position.standing_by) = (true, true);
            let operands = this.operands(&recipes, failed);
            this.position = outside;
            let query = KernelQuery { site: this.site(tally.clone()), kernel, operands, targets };
            this.jump(General::Kernel(query.into()), accepted);
            this.leave(exit);
            this.place(failed);
            let handler = this.code.instructions.len() as u32;
            this.code.contexts[trial as usize].kind = ContextKind::Trial { handler };
            this.emit(General::Decline(tally));
            this.leave(exit);
            this.place(accepted);
        });
        self.hoisted = hoisted;
        declined
    }

    /// The invariants may come from inside the `def`s that the query calls.
    fn operands(&mut self, recipes: &[Recipe], failed: Label) -> Vec<Operand> {
        let (program, mut outer_homes, mut operands) = (self.program, Vec::new(), Vec::new());
        for &recipe in recipes {
            if let Recipe::Expr(id) | Recipe::Let(_, id) = recipe
                && program.walk(id).any(|it| matches!(program[it].kind, ExprKind::Comprehension(_)))
            {
                self.emit(General::StartTrial { work_a_cell: INVARIANT_WORK });
            }
            operands.push(match recipe {
                Recipe::Let(slot, value) => {
                    outer_homes.push((slot, self.homes[slot.0]));
                    self.homes[slot.0] = Some(self.stable(value));
                    continue;
                }
                Recipe::Expr(value) => Operand::Value(self.value(value)),
                Recipe::Name(BOARD) => Operand::Board,
                Recipe::Name(slot) => Operand::Value(self.home(slot)),
                Recipe::Table(cell, value) => Operand::Value(self.table(cell, value, failed)),
                Recipe::Union(a, b) => Operand::Union(a, b),
            });
        }
        outer_homes.into_iter().rev().for_each(|(slot, home)| self.homes[slot.0] = home);
        operands
    }

    /// The list of `value` for each `cell` of the board. It is made again only when the board's shape,
    /// or a name that it reads, is not what it was. If it ever fails, it is not tried again.
    fn table(&mut self, cell: SlotId, value: ExprId, failed: Label) -> Reg {
        let table = self.code.layout.of_type(&Type::List(Type::Integer.into()));
        let shape = self.code.layout.words();
        self.emit(Op::BoardShape { to: shape });
        // Each input, and what it was. No board has this shape, so the first test finds a change.
        let mut inputs = vec![(Reg::Cell(shape), Reg::Cell(self.cell(Cell::new(-1, -1))))];
        for state in self.effects.of_expr(self.program, value).reads {
            if let State::Slot(slot) = state
                && slot != cell
            {
                inputs.push((self.home(slot), self.code.layout.of_type(&self.program[slot].ty)));
            }
        }
        let [changed, ready] = [self.label(), self.label()];
        for &(now, then) in &inputs {
            let differs = self.comparison(Comparison::NotEqual, now, then);
            self.jump(differs, changed);
        }
        self.jump(Op::Jump, ready);

        self.place(changed);
        let unfinished = self.code.layout.word();
        let has_failed = self.if_true(unfinished, true);
        self.jump(has_failed, failed);
        self.set(unfinished, 1);
        self.emit(General::StartTrial { work_a_cell: TABLE_WORK });
        self.emit(Op::EmptyList(table.object()));
        let outer_home = self.homes[cell.0];
        self.each_cell(&mut |this, each, _| {
            this.homes[cell.0] = Some(each);
            let word = this.scoped(|this| this.value(value));
            this.emit(Op::push(table.object(), word));
        });
        self.homes[cell.0] = outer_home;
        for (now, then) in inputs {
            match (now, then) {
                (Reg::Object(from), Reg::Object(to)) => self.emit(Op::CopyObject { to, from }),
                _ => self.transfer(then, now),
            }
        }
        self.set(unfinished, 0);
        self.place(ready);
        table
    }
}
