//! Reads the fields of `input` from a text.

use super::{Scope, Supply};
use crate::diagnostic::{Diagnostic, Fault};
use crate::ir::Program;
use crate::source::Source;

pub struct Reader {
    warnings: Vec<Diagnostic>,
}

impl Reader {
    /// With `strict`, a value beyond the judge's limit is an error.
    pub fn new(_source: &Source, _strict: bool) -> Self {
        Self { warnings: Vec::new() }
    }

    pub fn into_warnings(self) -> Vec<Diagnostic> {
        self.warnings
    }
}

impl Supply for Reader {
    fn fill(&mut self, _program: &Program, _scope: &mut dyn Scope) -> Result<(), Fault> {
        todo!("the reader")
    }
}
