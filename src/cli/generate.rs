//! `gridrules gen`.

use super::{Failure, Outcome};

/// Make a valid input, or a suite of cases
#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_args: Args) -> Outcome {
    Err(Failure::usage("`gen` is not built yet"))
}
