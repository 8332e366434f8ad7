//! Instructions, labels, registers and scopes: what every construct is made with.
//!
//! A list that a register still holds would be copied at its next write. So each scope lets go of its
//! objects when it ends, and a jump out of scopes does that on the way.

use std::rc::Rc;

use super::Lowering;
use crate::compile::passes::{Repetition, is_worked_out_ahead};
use crate::ir::{ExprId, SlotId};
use crate::runtime::limits::with_stack;
use crate::runtime::value::{Cell, Type, Value};
use crate::source::Span;
use crate::vm::code::{Blame, Changing, Context, ContextKind, General, Instruction, Op, Site};
use crate::vm::registers::{CellReg, Object, Reg, ScratchReg, Word};

#[derive(Clone, Copy)]
pub struct Label(u32);

/// A label outside some scopes.
#[derive(Clone, Copy)]
pub struct Exit {
    label: Label,
    cleanups: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cleanup {
    /// A value just worked out, which whoever asked for it may take over.
    Temporary(Object),
    Drop(Object),
    Release(ScratchReg),
    /// Ends the checkpoint of a pass of `repeat until stable`.
    Keep(Changing),
    /// Ends the reach of a hoisted expression.
    Forget(ExprId),
    Nothing,
}

impl Exit {
    pub fn at(label: Label, cleanups: usize) -> Self {
        Self { label, cleanups }
    }
}

impl From<General> for Op {
    fn from(general: General) -> Self {
        Self::General(Box::new(general))
    }
}

impl Lowering<'_> {
    pub(super) fn push(&mut self, op: Op, blame: Blame, target: Option<Label>) {
        let bindings = self.code.bindings.len() as u32;
        self.code.sites.push(Site { blame, context: self.position.context, bindings });
        self.code
            .instructions
            .push(Instruction { op, target: target.map_or(u32::MAX, |label| label.0) });
    }

    /// A fault in it is the statement's.
    pub(super) fn emit(&mut self, op: impl Into<Op>) {
        self.push(op.into(), Blame::Statement(Rc::clone(&self.position.statement)), None);
    }

    /// A fault in it is the expression's.
    pub(super) fn emit_for(&mut self, id: ExprId, op: impl Into<Op>) {
        self.push(op.into(), Blame::Expr(self.optimised.origin(id)), None);
    }

    /// An instruction that may jump.
    pub(super) fn jump(&mut self, op: impl Into<Op>, target: Label) {
        self.push(op.into(), Blame::Statement(Rc::clone(&self.position.statement)), Some(target));
    }

    pub(super) fn label(&mut self) -> Label {
        self.labels.push(u32::MAX);
        Label(self.labels.len() as u32 - 1)
    }

    pub(super) fn place(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.code.instructions.len() as u32;
    }

    /// Makes code that is jumped over when `test` says so.
    pub(super) fn unless(&mut self, test: Op, code: impl FnOnce(&mut Self)) {
        let end = self.label();
        self.jump(test, end);
        code(self);
        self.place(end);
    }

    /// Makes an instruction that has turned out needless into a jump to the next.
    pub(super) fn strike_out(&mut self, at: usize) {
        self.labels.push(at as u32 + 1);
        self.code.instructions[at] =
            Instruction { op: Op::Jump, target: self.labels.len() as u32 - 1 };
    }

    /// Drops the jumps that go nowhere else, since each costs as much as any instruction.
    fn drop_idle_jumps(&mut self) {
        let instructions = std::mem::take(&mut self.code.instructions);
        let sites = std::mem::take(&mut self.code.sites);
        let mut moved_to = Vec::with_capacity(instructions.len() + 1);
        for (at, (instruction, site)) in instructions.into_iter().zip(sites).enumerate() {
            moved_to.push(self.code.instructions.len() as u32);
            if !matches!(instruction.op, Op::Jump)
                || self.labels[instruction.target as usize] as usize != at + 1
            {
                self.code.instructions.push(instruction);
                self.code.sites.push(site);
            }
        }
        let handlers = self.code.contexts.iter_mut().filter_map(|it| {
            if let ContextKind::Trial { handler } = &mut it.kind { Some(handler) } else { None }
        });
        let entries = self.code.functions.iter_mut().flatten().map(|function| &mut function.entry);
        for address in self.labels.iter_mut().chain(handlers).chain(entries) {
            *address = moved_to.get(*address as usize).copied().unwrap_or(u32::MAX);
        }
    }

    pub(super) fn resolve_labels(&mut self) {
        self.drop_idle_jumps();
        let instructions = &mut self.code.instructions;
        // From the end, so that a jump to a jump further on can go straight to where that goes.
        for at in (0..instructions.len()).rev() {
            let target = match self.labels.get(instructions[at].target as usize) {
                Some(&target) => target,
                None if let Op::Call(call) = &instructions[at].op => {
                    self.code.functions[call.function.0].as_ref().expect("it was wanted").entry
                }
                None if instructions[at].op.always_jumps() => at as u32 + 1,
                None => continue,
            };
            let is_jump =
                target as usize > at && matches!(instructions[target as usize].op, Op::Jump);
            instructions[at].target =
                if is_jump { instructions[target as usize].target } else { target };
        }
    }

    pub(super) fn enter_context(&mut self, kind: ContextKind, span: Span) -> u32 {
        let bindings = self.code.bindings.len() as u32;
        self.code.contexts.push(Context { kind, span, outer: self.position.context, bindings });
        *self.position.context.insert(self.code.contexts.len() as u32 - 1)
    }

    pub(super) fn word(&mut self, value: i64) -> Word {
        *self
            .words
            .entry(value)
            .or_insert_with(|| self.code.layout.holding(Value::Word(value)).word())
    }

    pub(super) fn cell(&mut self, value: Cell) -> CellReg {
        self.code.layout.holding(Value::Cell(value)).cell()
    }

    pub(super) fn set(&mut self, to: Word, value: i64) {
        let from = self.word(value);
        self.emit(Op::Copy { to, from });
    }

    /// A register that the present scope lets go of.
    pub(super) fn local(&mut self, ty: &Type) -> Reg {
        let local = self.code.layout.of_type(ty);
        if let Reg::Object(object) = local {
            self.cleanups.push(Cleanup::Drop(object));
        }
        local
    }

    /// An empty scratch, for the present scope.
    pub(super) fn scratch(&mut self) -> ScratchReg {
        let scratch = self.code.layout.scratch();
        self.cleanups.push(Cleanup::Release(scratch));
        scratch
    }

    pub(super) fn scoped<T>(&mut self, code: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.cleanups.len();
        let result = code(self);
        self.clean_up_to(outer);
        for cleanup in self.cleanups.drain(outer..) {
            if let Cleanup::Forget(id) = cleanup {
                self.hoisted.remove(&id);
            }
        }
        result
    }

    /// Makes code whose registers nothing after it reads, so that no later call need keep them.
    pub(super) fn with_own_registers(&mut self, code: impl FnOnce(&mut Self)) {
        let outer = self.code.layout.live.len();
        with_stack(|| code(self));
        self.code.layout.live.truncate(outer);
    }

    fn clean_up_to(&mut self, outer: usize) {
        for at in (outer..self.cleanups.len()).rev() {
            match self.cleanups[at] {
                Cleanup::Temporary(object) | Cleanup::Drop(object) => self.emit(Op::Drop(object)),
                Cleanup::Release(scratch) => self.emit(Op::Release(scratch)),
                Cleanup::Keep(of) => {
                    let unchanged = self.code.layout.word();
                    self.emit(General::Keep { of, unchanged });
                }
                Cleanup::Forget(_) | Cleanup::Nothing => {}
            }
        }
    }

    /// For a label that will be placed in the present scope.
    pub(super) fn exit(&self, label: Label) -> Exit {
        Exit::at(label, self.cleanups.len())
    }

    pub(super) fn leave(&mut self, exit: Exit) {
        self.clean_up_to(exit.cleanups);
        self.jump(Op::Jump, exit.label);
    }

    /// Changes what is done about a temporary, and says whether the register is one.
    fn take_over(&mut self, value: Reg, instead: impl FnOnce(Object) -> Cleanup) -> bool {
        const RECENT: usize = 8;
        let Reg::Object(object) = value else { return false };
        let mut recent = self.cleanups.iter_mut().rev().take(RECENT);
        recent
            .find(|cleanup| **cleanup == Cleanup::Temporary(object))
            .map(|cleanup| *cleanup = instead(object))
            .is_some()
    }

    /// Copies a value, or moves it if it is a temporary.
    pub(super) fn transfer(&mut self, to: Reg, from: Reg) {
        let op = match (to, from) {
            _ if to == from => return,
            (Reg::Word(to), from) => Op::Copy { to, from: from.word() },
            (Reg::Cell(to), from) => {
                Op::MakeCell { to, row: from.cell().word(0), col: from.cell().word(1) }
            }
            (Reg::Object(to), from) if self.take_over(from, |_| Cleanup::Nothing) => {
                Op::MoveObject { to, from: from.object() }
            }
            (Reg::Object(to), from) => Op::CopyObject { to, from: from.object() },
        };
        self.emit(op);
    }

    /// The value of an expression, in a register that keeps it to the end of the scope.
    pub(super) fn stable(&mut self, id: ExprId) -> Reg {
        let value = self.value(id);
        if !self.may_change(value) {
            self.take_over(value, Cleanup::Drop);
            return value;
        }
        let copy = self.local(&self.program[id].ty);
        self.transfer(copy, value);
        copy
    }

    /// Whether other code may read or write the register, while one expression is worked out.
    pub(super) fn may_change(&self, register: Reg) -> bool {
        match register {
            Reg::Object(object) => self.stability.objects.contains(&object),
            scalar => self.stability.words.contains(&scalar.words()[0]),
        }
    }

    pub(super) fn mark_changing(&mut self, register: Reg) {
        match register {
            Reg::Object(object) => _ = self.stability.objects.insert(object),
            scalar => self.stability.words.extend(scalar.words()),
        }
    }

    pub(super) fn bind(&mut self, slot: SlotId, home: Reg) {
        self.homes[slot.0] = Some(home);
        self.code.bindings.push((slot, home));
        if self.changes(slot) {
            self.mark_changing(home);
        } else if let (Reg::Object(object), 0) = (home, self.open.repeats) {
            self.stability.lasting.insert(object);
        }
    }

    /// Binds a name to a register of its own.
    pub(super) fn bind_new(&mut self, slot: SlotId) -> Reg {
        let home = self.local(&self.program[slot].ty);
        self.bind(slot, home);
        home
    }

    pub(super) fn changes(&self, slot: SlotId) -> bool {
        self.optimised.assigned[slot.0]
            || self.stability.moved.contains(&slot) && !self.position.on_trial
    }

    /// A register for a name that starts with this value. A name that never changes can share one.
    pub(super) fn home_for(&mut self, slot: SlotId, value: ExprId) -> Reg {
        if !self.changes(slot) {
            return self.stable(value);
        }
        let home = self.local(&self.program[slot].ty);
        self.value_into(value, home);
        home
    }

    pub(super) fn declare(&mut self, slot: SlotId, value: ExprId) {
        let home = self.home_for(slot, value);
        self.bind(slot, home);
    }

    pub(super) fn home(&self, slot: SlotId) -> Reg {
        self.homes[slot.0].expect("a name is declared before it is used")
    }

    /// Starts a run of a loop, which forgets what the last run had hoisted.
    pub(super) fn start_hoisting(&mut self, repetition: Repetition) {
        for &id in self.optimised.hoisted.get(&repetition).into_iter().flatten() {
            let value = self.local(&self.program[id].ty);
            let is_known =
                (!is_worked_out_ahead(self.program, id)).then(|| self.code.layout.word());
            match is_known {
                Some(is_known) => self.set(is_known, 0),
                None => self.compute(id, value),
            }
            self.hoisted.insert(id, (is_known, value));
            self.cleanups.push(Cleanup::Forget(id));
        }
    }
}
