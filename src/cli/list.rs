//! `gridrules list`.

use super::{Exit, Outcome, console};
use crate::tools::scenarios;

/// Name the shipped scenarios
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridrules list
  gridrules new mine.rules --from blocks      copy one, to read or change it")]
pub struct Args {}

pub fn execute(_: Args) -> Outcome {
    let width = scenarios::ALL.iter().map(|scenario| scenario.name.len()).max().unwrap_or(0);
    let lines = scenarios::ALL.iter().map(|it| format!("{:width$}  {}\n", it.name, it.summary()));
    console::print(lines.collect::<String>())?;
    Ok(Exit::Done)
}
