//! Names, types and effects: tree to IR.

use crate::diagnostic::Diagnostic;
use crate::ir::Program;
use crate::source::Source;

pub struct Compiled {
    /// `None` if any diagnostic is an error.
    pub program: Option<Program>,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses and checks a rule file.
pub fn compile(source: &Source) -> Compiled {
    Compiled { program: None, diagnostics: crate::syntax::parse(source).1 }
}
