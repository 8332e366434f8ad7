//! `gridrules fmt`.

use super::{Failure, Outcome};

/// Format rule files in place
#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_args: Args) -> Outcome {
    Err(Failure::usage("`fmt` is not built yet"))
}
