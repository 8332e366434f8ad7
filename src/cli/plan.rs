//! `gridrules plan`.

use std::io;
use std::path::PathBuf;

use super::flags::RunFlags;
use super::{Exit, Outcome, Rules, console, progress};
use crate::cases::Ran;
use crate::engine::Prepared;
use crate::plan;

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

    /// Also show what each pass did, and the IR after them
    #[arg(long)]
    passes: bool,

    #[command(flatten)]
    flags: RunFlags,
}

pub fn execute(args: Args) -> Outcome {
    let rules = Rules::load(&args.rules, &args.flags)?;
    let prepared = Prepared::new(&rules.program, rules.settings.engine);
    let show = |ran| {
        let text = plan::describe(&rules.source, &prepared, args.passes, ran);
        console::print_styled(&text)
    };
    let Some(path) = &args.input else { return show(false).map(|()| Exit::Done) };
    let input = rules.input(Some(path))?;
    let mut reader = rules.reader(&input);
    let outcome = progress::watched(&rules.source, |hooks| {
        prepared.run(rules.settings, &mut reader, &mut io::sink(), hooks)
    });
    show(true)?;
    Ok(rules.report(&Ran::new(outcome.result, reader).diagnostics, &input))
}
