//! Runs the IR: the generic interpreter, and native kernels for the pieces that they accept.

use std::io::Write;
use std::time::Duration;

use crate::diagnostic::Fault;
use crate::input::Supply;
use crate::ir::Program;
use crate::limits;

/// Which engine runs a rule file. Both give the same output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Native kernels where they apply, and the interpreter for the rest.
    #[default]
    Auto,
    /// As `Auto`, but with none of the processor's optional instructions.
    Portable,
    /// The generic interpreter alone.
    Reference,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub engine: Engine,
    pub time_limit: Option<Duration>,
    pub memory_limit_mib: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            time_limit: Some(limits::TIME),
            memory_limit_mib: limits::MEMORY_MIB,
        }
    }
}

/// Why a run ended early.
#[derive(Debug)]
pub enum Stop {
    Fault(Fault),
    /// The output could not be written.
    Output(std::io::Error),
}

pub fn run(
    _program: &Program,
    _settings: Settings,
    _input: &mut dyn Supply,
    _output: &mut dyn Write,
) -> Result<(), Stop> {
    Ok(())
}
