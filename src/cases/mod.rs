//! Runs a rule file on a case, and compares an output with an answer as a judge would.

mod difference;
mod order;

use std::io::{self, Write};

pub use difference::Difference;
pub use order::natural_key;

use crate::diagnostic::Diagnostic;
use crate::engine::{self, Settings, Stop};
use crate::ir::Program;
use crate::runtime::input::{Expected, Reader};

/// How a run on an input's text went.
pub struct Ran {
    /// Warnings about the input, and then the error that ended the run, if one did.
    pub diagnostics: Vec<Diagnostic>,
    /// The result that a pasted example gives.
    pub expected: Option<Expected>,
    /// An error if the run ended because its output was not taken.
    pub written: io::Result<()>,
}

impl Ran {
    pub fn new(result: Result<(), Stop>, reader: Reader) -> Self {
        let expected = reader.expected();
        let mut ran = Self { diagnostics: reader.into_warnings(), expected, written: Ok(()) };
        match result {
            Ok(()) => {}
            Err(Stop::Fault(fault)) => ran.diagnostics.push(*fault),
            Err(Stop::Output(error)) => ran.written = Err(error),
        }
        ran
    }

    pub fn fault(&self) -> Option<&Diagnostic> {
        self.diagnostics.last().filter(|last| last.is_error())
    }
}

/// What a run prints. It is stopped if that is more than `limit` bytes.
pub fn output_of(
    program: &Program,
    settings: Settings,
    mut reader: Reader,
    limit: usize,
) -> (String, Ran) {
    let mut output = Bounded { bytes: Vec::new(), limit };
    let result = engine::run(program, settings, &mut reader, &mut output);
    // The limit may fall inside a character.
    let whole = str::from_utf8(&output.bytes).map_or_else(|cut| cut.valid_up_to(), str::len);
    output.bytes.truncate(whole);
    (String::from_utf8(output.bytes).expect("it was just checked"), Ran::new(result, reader))
}

/// Keeps a loop that prints for ever from filling the memory.
pub struct Bounded {
    pub bytes: Vec<u8>,
    pub limit: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(&bytes[..bytes.len().min(self.limit - self.bytes.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
