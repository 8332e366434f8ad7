//! `gridrules new`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::files::{is_standard_input, scenario_help};
use super::{Exit, Failure, Outcome, console};
use crate::source::printable;
use crate::tools::scenarios;

/// Start a rule file, from a small example or a shipped scenario
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridrules new mine.rules
  gridrules new mine.rules --from blocks
  gridrules new - --from seats          only show it")]
pub struct Args {
    /// The file to make, which must not exist; `-` is standard output
    file: PathBuf,

    /// The shipped scenario to copy
    #[arg(long, value_name = "SCENARIO")]
    from: Option<String>,
}

pub fn execute(args: Args) -> Outcome {
    let text = match &args.from {
        None => scenarios::STARTER,
        Some(name) => scenarios::find(name).map(|scenario| scenario.text).ok_or_else(|| {
            Failure::usage(format!("no shipped scenario is called `{name}`"))
                .help(scenario_help(name.trim_end_matches(".rules")))
        })?,
    };
    if is_standard_input(&args.file) {
        console::print(text)?;
    } else {
        create(&args.file, text)?;
        let name = args.file.display().to_string();
        let word = shlex::try_quote(&name).unwrap_or_default();
        let (name, word) = (printable(&name), printable(&word));
        console::tell(&format!("Wrote `{name}`. Run it with `gridrules run {word} input.txt`.\n"));
    }
    Ok(Exit::Done)
}

fn create(path: &Path, text: &str) -> Result<(), Failure> {
    let mut file = File::create_new(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Failure::usage(format!("`{}` already exists", path.display()))
            .help("`new` never overwrites; choose another name"),
        _ => Failure::file("write", path, &error),
    })?;
    file.write_all(text.as_bytes()).map_err(|error| {
        // The file is ours, and half of it would only stand in the way of the next try.
        let _ = fs::remove_file(path);
        Failure::file("write", path, &error)
    })
}
