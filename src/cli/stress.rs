//! `gridrules stress`.

mod commands;
mod next_step;
mod report;
pub(super) mod save;

use std::path::PathBuf;

use indicatif::ProgressBar;

use super::flags::{Format, RunFlags};
use super::generate::{InputFlags, no_input};
use super::program::ProgramFlags;
use super::{Exit, Failure, Outcome, Rules, console, shell};
use crate::diagnostic::codes::input::BEYOND_LIMIT;
use crate::diagnostic::{Severity, Stage};
use crate::messages::message;
use crate::scenarios::Scenario;
use crate::stress::{Halt, Job, Report, stress};
use commands::Commands;
use next_step::{INLINE_BYTES, next_step};

#[derive(clap::Args)]
#[command(after_help = "\
The program reads one input from standard input and prints its answer. Line ends and trailing
spaces do not count.

Examples:
  gridrules stress 16236 main.py
  gridrules stress mine.rules Main.java --save cases
  gridrules stress blocks -- ./a.out               on Windows, .\\a.exe
  gridrules stress seats main.cpp --gen \"python gen.py\" --runs 200")]
pub struct Args {
    /// A rule file, or the name or problem number of a shipped scenario
    rules: PathBuf,

    /// Your program's source, to be built and run: .py, .cpp, .c, .java, .js or .rs
    #[arg(required_unless_present = "command")]
    source: Option<PathBuf>,

    #[command(flatten)]
    inputs: InputFlags,

    /// Try this many inputs [default: 1000, or as many as fit in 10 s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,

    /// Make the inputs with this command, which gets the seed as its last argument
    #[arg(long = "gen", value_name = "COMMAND", conflicts_with = "set")]
    generator: Option<String>,

    /// Save the failing case in this folder, for `gridrules test`
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// Do not look for the line in your source
    #[arg(long)]
    no_repair: bool,

    /// Whom the report is for
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,

    #[command(flatten)]
    program: ProgramFlags,

    #[command(flatten)]
    flags: RunFlags,
}

pub fn execute(args: Args) -> Outcome {
    let rules = Rules::load(&args.rules, &args.flags)?;
    let generator = args.inputs.generator(&rules)?;
    args.save.as_deref().map(save::check_folder).transpose()?;
    let mistakes = rules.mistakes()?;
    let examples = &rules.scenario.map(Scenario::inputs).unwrap_or_default();
    let seed = args.inputs.seed;
    let mut job = Job { examples, seed, ..Job::new(&rules.source, &generator, &mistakes) };
    if let Some(runs) = args.runs {
        (job.runs, job.duration) = (runs as usize, None);
    }
    let own_generator = args.generator.as_deref().map(generator_words).transpose()?;
    let program = args.program.program(args.source.clone(), &rules)?.expect("clap insists on one");
    let (args, program, bar) = (&args, &program, ProgressBar::new(job.runs as u64));
    let (result, has_shown) = std::thread::scope(|scope| {
        let mut commands = Commands { args, program, own_generator, scope, bar, has_shown: false };
        let result = stress(&job, &mut commands);
        commands.bar.finish_and_clear();
        (result, commands.has_shown)
    });
    let mut report = result.map_err(|halt| match halt {
        Halt::NoInput(fault) => no_input(&rules, &generator, fault),
        Halt::Obstacle(obstacle) => obstacle.into(),
    })?;
    report_faults(&rules, &mut report)?;

    // Saving and printing are each tried even if the other fails, so that a finding is never lost.
    let details = report.failure.as_ref().map(|failure| &failure.details);
    let (name, timeout) = (&|number| format!("stress-{number}"), args.program.timeout);
    let saved = args.save.as_ref().zip(details).map(|(to, it)| save::save(to, name, &it.to_save));
    let blocks = if has_shown { report.rest(timeout) } else { report.blocks(timeout) };
    match args.format {
        Format::Json => console::print(serde_json::to_string(&report).expect("it is data") + "\n"),
        Format::Human => console::print_styled(&report::draw(&blocks)),
    }?;
    let saved = saved.transpose()?;
    if let Some(details) = details.filter(|_| args.format == Format::Human) {
        console::print(next_step(&rules, &details.last_case.input, saved.as_deref())?)?;
    }
    Ok(if details.is_some() { Exit::Difference } else { Exit::Done })
}

fn generator_words(line: &str) -> Result<Vec<String>, Failure> {
    match shell::split(line) {
        Some(words) if !words.is_empty() => Ok(words),
        Some(_) => Err(Failure::usage(message!("flag-no-generator"))),
        None => Err(Failure::usage(message!("flag-open-quote", flag = format!("--gen {line}")))),
    }
}

/// Shows the first input on which the rule file failed. If it failed on all, there is no verdict.
fn report_faults(rules: &Rules, report: &mut Report) -> Result<(), Failure> {
    let Some((input, mut fault)) = report.tally.first_fault.take() else { return Ok(()) };
    if fault.code == BEYOND_LIMIT {
        fault.help = Some(message!("stress-beyond-limits-help"));
    }
    if input.text().len() <= INLINE_BYTES {
        fault.notes.push(format!("{}\n{}", message!("stress-input-was"), input.text()));
    }
    let inputs = message!("count-skipped", count = report.skipped);
    if report.runs == 0 {
        let note = match fault.code.stage {
            Stage::Input => message!("stress-all-refused", inputs),
            _ => message!("stress-all-failed", inputs),
        };
        return Err(Failure::quiet(rules.report(&[fault.note(note)], &input)));
    }
    fault.severity = Severity::Warning;
    fault.notes.extend((report.skipped > 1).then(|| message!("stress-left-out", inputs)));
    rules.report(&[*fault], &input);
    Ok(())
}
