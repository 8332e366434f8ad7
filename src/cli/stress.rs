//! `gridrules stress`.

mod child;
mod commands;
mod report;
pub(super) mod save;
mod signals;
mod strays;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::ProgressBar;

use super::exit::reason;
use super::files::Rules;
use super::flags::{Format, RunFlags, seconds};
use super::generate::{InputFlags, no_input};
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::{Severity, counted};
use crate::source::{is_invisible, printable};
use crate::tools::stress::{Halt, Obstacle, Plan, Tally, stress};
use commands::Commands;
use signals::Signals;

/// Without `--runs`, a search ends after this many runs or this long.
const RUNS: usize = 1000;
const DURATION: Duration = Duration::from_secs(10);
/// A longer input is not written out in the `trace` command.
const INLINE_BYTES: usize = 400;

/// Find, shrink and explain an input on which your program disagrees
#[derive(clap::Args)]
#[command(after_help = "\
The program reads one input from standard input and prints its answer. Line ends and trailing
spaces do not count.

Examples:
  gridrules stress blocks -- ./a.out
  gridrules stress mine.rules --save cases/ -- python3 main.py
  gridrules stress seats --gen 'python3 gen.py' --runs 200 -- java Main")]
pub struct Args {
    /// A rule file, or the name of a shipped scenario
    rules: PathBuf,

    /// Your program and its arguments; no shell reads them
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,

    #[command(flatten)]
    inputs: InputFlags,

    /// Try this many inputs [default: 1000, or as many as fit in 10 s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,

    /// Make the inputs with this command, which gets the seed as its last argument
    #[arg(long = "gen", value_name = "COMMAND", conflicts_with = "set")]
    generator: Option<String>,

    /// Give your program this long for an input; 0 for no limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "2")]
    #[arg(allow_negative_numbers = true)]
    timeout: Duration,

    /// Save the failing case in this folder, for `gridrules test`
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// Whom the report is for
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,

    #[command(flatten)]
    flags: RunFlags,
}

pub fn execute(args: Args) -> Outcome {
    let rules = Rules::load(&args.rules)?;
    let generator = args.inputs.generator(&rules, &args.flags)?;
    args.save.as_deref().map(save::check_folder).transpose()?;
    let plan = Plan {
        seed: args.inputs.seed,
        runs: args.runs.map_or(RUNS, |runs| runs as usize),
        duration: args.runs.is_none().then_some(DURATION),
    };
    let mut commands = args.commands(&plan)?;
    let result = stress(&rules.source, &generator, &plan, &mut commands);
    commands.bar.finish_and_clear();
    let (mut tally, finding) = result.map_err(|halt| match halt {
        Halt::NoInput(fault) => no_input(&rules, &generator, fault),
        Halt::Obstacle(Obstacle { message, help }) => {
            Failure::Message { exit: Exit::Usage, message, help }
        }
    })?;
    report_faults(&rules, &mut tally)?;
    match (args.format, &finding) {
        (Format::Json, _) => console::print(report::json(&tally, finding.as_ref()))?,
        (Format::Human, None) => console::print_styled(&report::agreement(&tally))?,
        (Format::Human, Some(finding)) => {
            let text = report::failure(&tally, finding, rules.source.text(), args.timeout);
            console::print_styled(&text)?;
        }
    }
    let Some(finding) = finding else { return Ok(Exit::Done) };
    let name = |number| format!("stress-{number}");
    let saved = args.save.as_deref().map(|folder| save::save(folder, name, &finding.trial.case));
    let saved = saved.transpose()?;
    if args.format == Format::Human {
        console::print(next_step(&args.rules, finding.trial.case.input.text(), saved)?)?;
    }
    Ok(Exit::Difference)
}

impl Args {
    fn commands(&self, plan: &Plan) -> Result<Commands, Failure> {
        let split = |line: &String| match shlex::split(line) {
            Some(words) if !words.is_empty() => Ok(words.into_iter().map(Into::into).collect()),
            Some(_) => Err(Failure::usage("`--gen` has no command")),
            None => Err(Failure::usage(format!("`--gen {line}` has a quote that is not closed"))),
        };
        let signals = Signals::install()
            .map_err(|error| Failure::usage(format!("cannot catch Ctrl-C: {}", reason(&error))))?;
        Ok(Commands {
            program: self.command.clone(),
            generator: self.generator.as_ref().map(split).transpose()?,
            timeout: if self.timeout.is_zero() { Duration::MAX } else { self.timeout },
            signals,
            bar: ProgressBar::new(plan.runs as u64),
        })
    }
}

/// Shows the first input on which the rule file failed. If it failed on all, there is no verdict.
fn report_faults(rules: &Rules, tally: &mut Tally) -> Result<(), Failure> {
    let Some((input, fault)) = tally.first_fault.take() else { return Ok(()) };
    let mut fault = *fault;
    if input.text().len() <= INLINE_BYTES {
        fault = fault.note(format!("the input was:\n{}", input.text()));
    }
    if tally.runs == 0 {
        let note = format!(
            "the rule file failed on all {} tried, so your program was never run",
            counted(tally.faults, "input")
        );
        return Err(Failure::Quiet(rules.report(&[fault.note(note)], &input)));
    }
    fault.severity = Severity::Warning;
    let note = format!("{} like this were left out", counted(tally.faults, "input"));
    rules.report(&[if tally.faults > 1 { fault.note(note) } else { fault }], &input);
    Ok(())
}

/// The end of the report: a `trace` command that can be pasted into a shell.
fn next_step(rules: &Path, input: &str, saved: Option<PathBuf>) -> Result<String, Failure> {
    let trace = format!("gridrules trace {}", quoted_path(rules));
    let fits = input.len() <= INLINE_BYTES && !input.contains(|c| c != '\n' && is_invisible(c));
    let (saved, command) = match saved {
        Some(path) => {
            let path = quoted_path(&path);
            (format!("Saved the case as {path}, with its answer.\n"), format!("{trace} {path}"))
        }
        None if fits => {
            let lines: Vec<_> = input.lines().map(quoted).collect();
            (String::new(), format!("printf '%s\\n' {} | {trace}", lines.join(" ")))
        }
        None => {
            (String::new(), format!("{trace} {}", quoted_path(&keep_in_temporary_file(input)?)))
        }
    };
    Ok(format!("\n{saved}To see what the rule file does, step by step:\n    {command}\n"))
}

fn keep_in_temporary_file(input: &str) -> Result<PathBuf, Failure> {
    let keep = || {
        let file = tempfile::Builder::new().prefix("gridrules-").suffix(".in").tempfile()?;
        let (mut file, path) = file.keep()?;
        file.write_all(input.as_bytes()).map(|()| path)
    };
    keep().map_err(|error| Failure::file("write into", &std::env::temp_dir(), &error))
}

fn quoted_path(path: &Path) -> String {
    quoted(&path.to_string_lossy())
}

fn quoted(word: &str) -> String {
    shlex::try_quote(&printable(word)).unwrap_or_default().into_owned()
}
