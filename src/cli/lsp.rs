//! `gridrules lsp`.

use super::{Failure, Outcome};

/// Serve an editor on standard input and output
#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_args: Args) -> Outcome {
    Err(Failure::usage("`lsp` is not built yet"))
}
