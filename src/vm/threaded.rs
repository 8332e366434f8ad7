//! Threaded code: each instruction holds the function that runs it, and that function ends by
//! calling the next one's.
//!
//! In one large `match`, every arm would pay for the machine registers that any arm needs. The
//! optimiser makes the calls jumps, but nothing promises that. So a chain of them is cut after a
//! while, and starts again from [`Machine::dispatch`].

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr::NonNull;

use super::Machine;
use super::code::{Instruction, Op};
use crate::diagnostic::Fault;
use crate::engine::Run;

/// The most handlers in a chain. In WebAssembly the calls stay calls, and the stack is small.
const LONGEST_CHAIN: u32 = if cfg!(target_family = "wasm") { 1 } else { 256 };

/// Gives where to go on, or nothing at a `Stop` or a fault. Its last parameter counts the chain down.
pub type Handler = for<'a> fn(&mut Machine<'a>, Cursor<'a>, u32) -> Option<Cursor<'a>>;

struct Step {
    handler: Handler,
    op: Op,
    /// From here to the target, in bytes.
    jump: i32,
    number: u32,
}

#[derive(Default)]
pub struct Threaded(Box<[Step]>);

impl Threaded {
    /// Checks what a [`Cursor`] relies on: every target is an instruction, and nothing runs off the end.
    pub fn new(instructions: Vec<Instruction>) -> Self {
        let count = instructions.len();
        assert!(matches!(instructions[count - 1].op, Op::Stop | Op::Return));
        let steps =
            instructions.into_iter().zip(0_u32..).map(|(Instruction { op, target }, number)| {
                let target = if (target as usize) < count { target } else { number };
                let jump = (i64::from(target) - i64::from(number)) * size_of::<Step>() as i64;
                let jump = jump.try_into().expect("the limit on a file's size bounds its code");
                Step { handler: op.handler(), op, jump, number }
            });
        Self(steps.collect())
    }

    fn cursor(&self, at: usize) -> Cursor<'_> {
        assert!(at < self.0.len());
        // SAFETY: it is in bounds. It comes from the whole slice, so it may move about in that.
        Cursor(unsafe { NonNull::from(&self.0[..]).cast::<Step>().add(at) }, PhantomData)
    }
}

/// An instruction of some code.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(NonNull<Step>, PhantomData<&'a [Step]>);

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn step(self) -> &'a Step {
        // SAFETY: a cursor never leaves its code.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    pub fn op(self) -> &'a Op {
        &self.step().op
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.step().number as usize
    }

    #[inline(always)]
    fn next(self) -> Self {
        // SAFETY: the last instruction is a `Stop` or a `Return`, and neither goes on to the next.
        Self(unsafe { self.0.add(1) }, PhantomData)
    }

    #[inline(always)]
    fn target(self) -> Self {
        // SAFETY: `Threaded::new` made it the distance to an instruction of the same code.
        Self(unsafe { self.0.byte_offset(self.step().jump as isize) }, PhantomData)
    }
}

/// Where an instruction goes on.
pub enum Flow {
    Next,
    Jump,
    /// A jump to the next pass. Every loop goes round by this, so none can forget the time limit.
    GoRound,
    To(usize),
    /// The instruction has met a rare case, has changed nothing, and is to run again in full.
    Again,
    Stop,
}

impl From<()> for Flow {
    #[inline(always)]
    fn from((): ()) -> Self {
        Self::Next
    }
}

impl From<bool> for Flow {
    #[inline(always)]
    fn from(jumps: bool) -> Self {
        if jumps { Self::Jump } else { Self::Next }
    }
}

/// Makes [`Op`] and its handlers from a list of arms, so that each instruction is written once:
///
/// ```text
/// Add { to: Word, a: Word, b: Word } => r[to] = on_words(Add, r[a], r[b])?,
/// ```
///
/// An arm has a copy of each operand, or a reference to one whose type is marked `ref`. It may use `?`,
/// and its value becomes a [`Flow`]. The three names are those of the machine, its registers and the cursor.
///
/// Each arm is compiled twice: once without the rare cases that [`usually`] marks, and once in full.
macro_rules! instructions {
    // `$_a` and `$_b` match nothing. Without a variable beside it, an optional `ref` cannot be written out again.
    (|$machine:ident, $registers:ident, $here:ident| $(
        $(#[$doc:meta])*
        $name:ident
        $({ $($field:ident: $(ref $($_a:lifetime)?)? $type:ty),* $(,)? })?
        $(($operand:ident: $(ref $($_b:lifetime)?)? $operand_type:ty))?
        => $arm:expr,
    )*) => {
        pub enum Op {
            $($(#[$doc])* $name $({ $($field: $type),* })? $(($operand_type))?,)*
        }

        impl Op {
            #[allow(unused_variables, unsafe_code, non_snake_case)]
            pub(super) fn handler(&self) -> Handler {
                match self {$(Op::$name { .. } => {
                    #[inline(always)]
                    fn run<'a, const IN_FULL: bool>($machine: &mut Machine<'a>, $here: Cursor<'a>) -> Run<Flow> {
                        let Op::$name $({ $($(ref $($_a)?)? $field),* })? $(($(ref $($_b)?)? $operand))? = *$here.op() else {
                            // SAFETY: an instruction has the handler whose pattern it matches, and never changes.
                            unsafe { std::hint::unreachable_unchecked() }
                        };
                        let $registers = &mut $machine.registers;
                        let flow = $arm;
                        Ok(flow.into())
                    }
                    {
                        // It has the instruction's name, which a profile then shows.
                        #[inline(never)]
                        fn $name<'a, const IN_FULL: bool>(
                            machine: &mut Machine<'a>,
                            here: Cursor<'a>,
                            chain: u32,
                        ) -> Option<Cursor<'a>> {
                            match run::<IN_FULL>(machine, here) {
                                Ok(Flow::Again) if !IN_FULL => {
                                    std::hint::cold_path();
                                    $name::<true>(machine, here, chain)
                                }
                                flow => machine.go_on(flow, here, chain),
                            }
                        }
                        $name::<false>
                    }
                })*}
            }
        }
    };
}
pub(super) use instructions;

/// In an arm of [`instructions`]: what the first expression gives, in which `?` may give up, or else the
/// second, which takes every case. Until it gives up, the instruction must have changed nothing.
///
/// A function that calls another and then goes on must save registers at its start, even when it
/// does not make that call. With the second expression left out, most handlers save none.
macro_rules! usually {
    ($usual:expr, else $rare:expr) => {{
        #[inline(always)]
        fn attempt<T>(usual: impl FnOnce() -> Option<T>) -> Option<T> {
            usual()
        }
        match IN_FULL {
            true => $rare,
            false => match attempt(
                #[inline(always)]
                || Some($usual),
            ) {
                Some(value) => value,
                None => return Ok(Flow::Again),
            },
        }
    }};
}
pub(super) use usually;

impl<'a> Machine<'a> {
    /// Runs up to a `Stop`, or to a fault and the instruction that raised it.
    pub(super) fn dispatch(&mut self, start: usize) -> Result<(), (Fault, usize)> {
        let mut next = Some(self.code.threaded.cursor(start));
        while let Some(here) = next {
            next = (here.step().handler)(self, here, LONGEST_CHAIN);
        }
        self.raised.take().map_or(Ok(()), Err)
    }

    #[inline(always)]
    pub(super) fn go_on(
        &mut self,
        flow: Run<Flow>,
        here: Cursor<'a>,
        chain: u32,
    ) -> Option<Cursor<'a>> {
        match flow {
            Ok(Flow::Next) => self.run_from(here.next(), chain),
            Ok(Flow::Jump) => {
                // This keeps it a branch, which the processor can run ahead of.
                std::hint::black_box(());
                self.run_from(here.target(), chain)
            }
            Ok(Flow::GoRound) => {
                self.fuel -= 1;
                if self.fuel < 0 {
                    self.refuel_and_jump(here)
                } else {
                    self.run_from(here.target(), chain)
                }
            }
            Ok(Flow::To(at)) => self.run_from(self.code.threaded.cursor(at), chain),
            Ok(Flow::Again) => unreachable!("in full, an instruction takes every case"),
            Ok(Flow::Stop) => None,
            Err(fault) => self.raise(here, fault),
        }
    }

    #[inline(always)]
    fn run_from(&mut self, next: Cursor<'a>, chain: u32) -> Option<Cursor<'a>> {
        match chain - 1 {
            0 => Some(next),
            chain => (next.step().handler)(self, next, chain),
        }
    }

    #[cold]
    #[inline(never)]
    fn refuel_and_jump(&mut self, here: Cursor<'a>) -> Option<Cursor<'a>> {
        match self.refuel(here.number()) {
            Ok(()) => Some(here.target()),
            Err(fault) => self.raise(here, fault),
        }
    }

    #[cold]
    #[inline(never)]
    fn raise(&mut self, here: Cursor<'a>, fault: Fault) -> Option<Cursor<'a>> {
        self.raised = Some((fault, here.number()));
        // Were the result known, a handler would have to keep a frame to return it.
        std::hint::black_box(None)
    }
}
