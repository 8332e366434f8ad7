//! `gridrules check`.

use std::path::{Path, PathBuf};

use super::files::{read_rules, refuse_input};
use super::flags::Format;
use super::{Exit, Outcome, console};
use crate::check::compile;
use crate::diagnostic::render::Sources;
use crate::diagnostic::{Diagnostic, Origin, json};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridrules check mine.rules
  gridrules check --format json *.rules")]
pub struct Args {
    /// Rule files, or names of shipped scenarios; `-` is standard input
    #[arg(required = true)]
    rules: Vec<PathBuf>,

    /// With `json`, print an object a line on standard output
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

pub fn execute(args: Args) -> Outcome {
    Ok(Exit::worst(args.rules.iter().map(|path| check_file(path, args.format))))
}

fn check_file(path: &Path, format: Format) -> Outcome {
    let (diagnostics, source) = match read_rules(path)?.text {
        Ok(source) => (compile(&source).diagnostics, source),
        Err(bad) => (vec![Diagnostic::undecodable(&bad, Origin::Rules)], bad.source),
    };
    let exit = Exit::after(&diagnostics);
    // A program that reads the JSON still learns that the file has faults.
    if format == Format::Json {
        console::print(json::lines(&diagnostics, &source))?;
    }
    if exit != Exit::Done {
        refuse_input(path, &source, "check")?;
    }
    if format == Format::Human {
        console::report(&diagnostics, Sources::of_rules(&source));
    }
    Ok(exit)
}
