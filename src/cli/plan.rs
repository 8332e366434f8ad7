//! `gridrules plan`.

use super::{Failure, Outcome};

/// Show which parts of a rule file run natively, or why not
#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_args: Args) -> Outcome {
    Err(Failure::usage("`plan` is not built yet"))
}
