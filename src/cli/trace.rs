//! `gridrules trace`.

use super::{Failure, Outcome};

/// Show every step of a run, and why each pick won
#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_args: Args) -> Outcome {
    Err(Failure::usage("`trace` is not built yet"))
}
