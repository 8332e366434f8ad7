//! `gridrules plan`.

use std::io;
use std::path::PathBuf;

use super::files::Rules;
use super::flags::RunFlags;
use super::{Exit, Outcome, console, progress};
use crate::engine::{self, Stop};
use crate::input::Reader;
use crate::tools::plan;

/// Show the IR, and which parts run natively or why not
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridrules plan blocks
  gridrules plan mine.rules input.txt")]
pub struct Args {
    /// A rule file, or the name of a shipped scenario
    rules: PathBuf,

    /// An input (`-` for standard input) to run on, counting how often each kernel takes its work
    input: Option<PathBuf>,

    #[command(flatten)]
    flags: RunFlags,
}

pub fn execute(args: Args) -> Outcome {
    let (rules, settings) = (Rules::load(&args.rules)?, args.flags.settings());
    let Some(path) = &args.input else {
        let decisions = engine::plan(&rules.program, settings.engine);
        console::print_styled(&plan::describe(&rules.source, &rules.program, &decisions, false))?;
        return Ok(Exit::Done);
    };
    let input = rules.input(Some(path), &args.flags)?;
    let mut reader = Reader::new(&input, args.flags.strict);
    let outcome = progress::watched(&rules.source, |hooks| {
        engine::run_with(&rules.program, settings, &mut reader, &mut io::sink(), hooks)
    });
    console::print_styled(&plan::describe(&rules.source, &rules.program, &outcome.plan, true))?;
    let mut diagnostics = reader.into_warnings();
    if let Err(Stop::Fault(fault)) = outcome.result {
        diagnostics.push(*fault);
    }
    Ok(rules.report(&diagnostics, &input))
}
