//! Text to tree. The only place that knows pest.

pub mod tree;

use crate::diagnostic::Diagnostic;
use crate::source::Source;

/// The tree, as much of it as could be read, and the faults in the text.
pub fn parse(_source: &Source) -> (tree::File, Vec<Diagnostic>) {
    (tree::File::default(), Vec::new())
}
