//! `gridrules stress`.

use super::{Failure, Outcome};

/// Find, shrink and explain an input on which your program disagrees
#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_args: Args) -> Outcome {
    Err(Failure::usage("`stress` is not built yet"))
}
