//! Reads and writes inputs by the `input` declaration.

pub mod allowed;
pub mod draft;
mod encode;
mod reader;

pub use encode::encode;
pub use reader::{Expected, Reader};

use crate::diagnostic::Fault;
use crate::ir::{ExprId, Program, SlotId};
use crate::runtime::value::Value;

/// The running program, which works out the sizes and ranges of fields.
pub trait Scope {
    fn evaluate(&mut self, expr: ExprId) -> Result<Value, Fault>;

    /// Gives a field its value, for later fields and for the rest of the run.
    fn set(&mut self, slot: SlotId, value: Value);
}

/// How a case begins.
pub struct Start {
    /// What goes before its output.
    pub label: String,
    /// How many the input holds.
    pub cases: usize,
}

/// Where the fields of `input` get their values: a text, or a generator.
pub trait Supply {
    /// Sets every field of `program.input()`. It is called once a case, where that declaration stands.
    fn fill(&mut self, program: &Program, scope: &mut dyn Scope) -> Result<(), Fault>;

    /// Is called before each run of the program's body. Cases count from 1.
    fn start_case(&mut self, _program: &Program, _case: usize) -> Result<Start, Fault> {
        Ok(Start { label: String::new(), cases: 1 })
    }

    /// Under `call`, whether the result is to be JSON.
    fn wants_json(&mut self, _program: &Program) -> bool {
        false
    }
}

/// A closure supplies one case.
impl<F: FnMut(&mut dyn Scope) -> Result<(), Fault>> Supply for F {
    fn fill(&mut self, _: &Program, scope: &mut dyn Scope) -> Result<(), Fault> {
        self(scope)
    }
}
