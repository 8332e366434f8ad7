//! `gridrules trace`.

mod page_file;

use std::io::{self, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::builder::PossibleValuesParser;

use super::flags::RunFlags;
use super::output::Output;
use super::{Failure, Outcome, Rules, console};
use crate::diagnostic::counted;
use crate::diagnostic::render::{ADVICE, paragraph};
use crate::trace::{Format, Page, Printer, Recorder, Selection, StepRange, Subject, step_kinds};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridrules trace blocks input.txt --only pick          why each group was chosen
  gridrules trace lab input.txt --inner                 the winning choice, played out
  gridrules trace blocks input.txt --html replay.html   a page that plays the run
  gridrules trace mine.rules input.txt --format boards --lines 26 > expected.txt")]
pub struct Args {
    /// A rule file, or the name of a shipped scenario
    rules: PathBuf,

    /// The input; standard input if left out or `-`
    input: Option<PathBuf>,

    /// What to print [default: text, or nothing with `--html`]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Write a replay page; only an earlier replay page is ever replaced
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Show only these steps (`7`, `10..20`, `10..` or `..20`), and stop after the last
    #[arg(long, value_name = "A..B", help_heading = "Narrowing", allow_hyphen_values = true)]
    steps: Option<StepRange>,

    /// Show only steps of these kinds
    #[arg(long, value_name = "KIND,...", help_heading = "Narrowing", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(step_kinds()))]
    only: Vec<String>,

    /// Show only steps that start on these lines of the rule file
    #[arg(long, value_name = "LINE,...", help_heading = "Narrowing", value_delimiter = ',')]
    #[arg(value_parser = line_number)]
    lines: Vec<usize>,

    /// Of an input with many cases, show only these (`3` or `2..4`)
    #[arg(long, value_name = "A..B", help_heading = "Narrowing")]
    case: Option<StepRange>,

    /// Also print the steps inside a step: the winner's play, look-aheads and floods
    #[arg(long)]
    inner: bool,

    #[command(flatten)]
    flags: RunFlags,
}

fn line_number(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&line| line > 0).ok_or("write line numbers, such as `14` or `14,26`")
}

pub fn execute(args: Args) -> Outcome {
    let rules = Rules::load(&args.rules, &args.flags)?;
    let input = rules.input(args.input.as_deref())?;
    args.html.iter().try_for_each(|path| page_file::check(path, &input))?;
    let subject = Subject { source: &rules.source, program: &rules.program };
    let selection = Selection {
        steps: args.steps.unwrap_or_default(),
        kinds: args.only,
        lines: args.lines,
        cases: args.case.unwrap_or_default(),
        inner: args.inner,
    };

    let page = args.html.as_ref().map(|_| Page::new(subject, &selection));
    let mut output = Output::new();
    let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let format = args.format.or(page.is_none().then_some(Format::Text));
    let printer = format.map(|format| Printer::new(format, coloured, &mut output));
    let recorder = Recorder::new(subject, &selection, printer, page);
    let traced = recorder.run(&input, rules.strict, rules.settings);
    let has_failed = traced.ran.fault().is_some();
    let written = traced.ran.written.and_then(|()| output.flush());

    let exit = rules.report(&traced.ran.diagnostics, &input);
    if !traced.any_selected && !selection.to_string().is_empty() {
        note(&format!("`{selection}` selects none of the run's {}", counted(traced.steps, "step")));
    }
    if let Some((path, replay)) = args.html.zip(traced.replay) {
        page_file::write(&path, &replay.html())?;
        note(&format!("the replay is in `{}`", path.display()));
        replay.left_out.iter().for_each(|left_out| note(left_out));
    }
    // An error of the run matters more than whether the trace before it arrived.
    if !has_failed {
        written.map_err(Failure::output)?;
    }
    Ok(exit)
}

fn note(text: &str) {
    console::tell(&paragraph("note", ADVICE, text));
}
