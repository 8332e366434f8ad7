//! Runs bytecode. It knows the IR only to explain a fault and to read the input.

mod bulk;
mod calls;
pub mod code;
mod counters;
mod general;
mod input;
mod journal;
pub mod kernels;
mod kinds;
pub mod live;
mod loops;
mod neighbours;
mod op;
pub mod registers;
mod scratch;
mod search;
mod state_objects;
mod state_queue;
mod state_table;
mod store;
pub mod threaded;
mod unwind;
mod walks;
mod world;

use crate::diagnostic::Fault;
use crate::engine::Run;
use crate::ir::{EffectTable, Layer, Program};
use crate::runtime::board::Board;
use crate::runtime::builtins::Laws;
use crate::runtime::host::Host;
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Cell, Checkpoint, Pieces, Value};
use code::{Code, Offsets};
use live::Waiting;
use registers::{Registers, Scratches};

/// Passes of loops between two charges to the meter.
const PASSES_A_CHARGE: i64 = 256;

pub struct Machine<'a> {
    code: &'a Code,
    /// The IR that the code's faults point into.
    program: &'a Program,
    effects: &'a EffectTable,
    host: Host<'a>,
    registers: Registers,
    scratches: Scratches,
    waiting: Waiting,
    board: Board,
    laws: Laws,
    /// The declared adjacency, if it has few enough offsets to be walked.
    offsets: Offsets,
    pieces: Pieces,
    checkpoints: Buffer<Checkpoint>,
    journal: Buffer<journal::Entry<'a>>,
    calls: Buffer<calls::Activation<'a>>,
    /// Counts the passes of loops down to the next charge.
    fuel: i64,
    /// The work at which a kernel's invariants have taken too long.
    trial_ends: Option<u64>,
    /// The fault that ended a chain of instructions, and where.
    raised: Option<(Fault, usize)>,
    kernels: Vec<kernels::Memory>,
    arrays: crate::kernels::arrays::Arrays,
    /// The values that a kernel is being handed.
    handed: Vec<Value>,
    spare_marks: Buffer<bool>,
}

impl<'a> Machine<'a> {
    pub fn new(
        code: &'a Code,
        program: &'a Program,
        effects: &'a EffectTable,
        host: Host<'a>,
    ) -> Self {
        // SAFETY: the machine runs only this code, whose registers all come from its layout.
        #[allow(unsafe_code)]
        let (registers, scratches) = unsafe { code.layout.allocate() };
        Self {
            code,
            program,
            effects,
            host,
            registers,
            scratches,
            waiting: Waiting::default(),
            board: Board::default(),
            laws: Laws::standard(),
            offsets: Offsets::new(&Cell::ORTHOGONAL).expect("there are only four"),
            pieces: Pieces::new(program.layers.iter().map(Layer::record)),
            checkpoints: Buffer::new(),
            journal: Buffer::new(),
            calls: Buffer::new(),
            fuel: PASSES_A_CHARGE,
            trial_ends: None,
            raised: None,
            kernels: (0..code.kernel_sites).map(|_| Default::default()).collect(),
            arrays: Default::default(),
            handed: Vec::new(),
            spare_marks: Buffer::new(),
        }
    }

    pub fn run(mut self, leaks: bool) -> (Run<()>, Host<'a>) {
        // The first instruction is the `Stop` that a `via:` returns to.
        let result = self.execute(1);
        // The last few passes count too, but a run that has ended is not failed for them.
        meter::record(self.unpaid_passes());
        if leaks {
            std::mem::forget((self.registers, self.scratches, self.pieces));
        }
        (result, self.host)
    }

    fn unpaid_passes(&self) -> usize {
        (PASSES_A_CHARGE - self.fuel) as usize
    }

    /// Runs up to a `Stop`.
    fn execute(&mut self, mut start: usize) -> Run<()> {
        let outer_calls = self.calls.len();
        loop {
            let Err((fault, at)) = self.dispatch(start) else { return Ok(()) };
            start = self.unwind(fault, at, outer_calls)?;
        }
    }
}
