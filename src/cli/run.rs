//! `gridrules run`.

use std::io::Write;
use std::path::PathBuf;

use super::flags::RunFlags;
use super::output::Output;
use super::{Exit, Failure, Outcome, Rules, progress};
use crate::cases::Ran;
use crate::engine::{self, Hooks};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridrules run blocks input.txt
  gridrules run mine.rules --strict < input.txt
  echo '[[1,2,3],[4,0,5]]  1' | gridrules run leetcode:773")]
pub struct Args {
    /// A rule file, or the name of a shipped scenario
    rules: PathBuf,

    /// The input; standard input if left out or `-`
    input: Option<PathBuf>,

    /// Under `call`, take the input as plain text and print a plain result, even where it is JSON too
    #[arg(long)]
    plain: bool,

    #[command(flatten)]
    flags: RunFlags,
}

pub fn execute(args: Args) -> Outcome {
    let rules = Rules::load(&args.rules, &args.flags)?;
    let input = rules.input(args.input.as_deref())?;
    let mut reader = if args.plain { rules.reader(&input).plain() } else { rules.reader(&input) };
    // A function prints only its result, which is kept to compare with that of a pasted example.
    let (mut output, mut result) = (Output::new(), Vec::new());
    let to: &mut dyn Write = if rules.program.call.is_some() { &mut result } else { &mut output };
    let outcome = progress::watched(&rules.source, |hooks| {
        let hooks = Hooks { ends_process: true, ..hooks };
        engine::run_with(&rules.program, rules.settings, &mut reader, to, hooks)
    });
    let flushed = output.write_all(&result).and_then(|()| output.flush());
    let ran = Ran::new(outcome.result, reader);
    // A fault matters more than whether the output before it arrived.
    if ran.fault().is_some() {
        return Ok(rules.report(&ran.diagnostics, &input));
    }
    let difference = ran.expected.and_then(|expected| expected.difference(&result));
    let exit = if difference.is_some() { Exit::Difference } else { Exit::Done };
    rules.report(&[ran.diagnostics, Vec::from_iter(difference)].concat(), &input);
    ran.written.and(flushed).map_err(Failure::output)?;
    Ok(exit)
}
