//! `gridrules trace`.

mod page_file;

use std::io::{self, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use clap::builder::PossibleValuesParser;

use super::flags::RunFlags;
use super::output::Output;
use super::{Failure, Outcome, Rules, console};
use crate::cases::Ran;
use crate::diagnostic::counted;
use crate::diagnostic::render::{ADVICE, paragraph};
use crate::engine::{self, Hooks};
use crate::trace::{
    Json, Page, PlainBoards, Recorder, Selection, StepRange, Subject, Text, View, step_kinds,
};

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

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Each step with its line, its board and its names
    Text,
    /// An object a step, one a line
    Json,
    /// Boards alone, written as the input writes them
    Boards,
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

    let mut page = args.html.as_ref().map(|_| Page::new(subject, &selection));
    let mut output = Output::new();
    let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let mut printer: Option<Box<dyn View>> = match args.format {
        None if page.is_some() => None,
        None | Some(Format::Text) => Some(Box::new(Text::new(subject, coloured, &mut output))),
        Some(Format::Json) => Some(Box::new(Json::new(subject, &mut output))),
        Some(Format::Boards) => Some(Box::new(PlainBoards::new(subject, &selection, &mut output))),
    };
    let views = [printer.as_mut().map(|it| &mut **it as _), page.as_mut().map(|it| it as _)];
    let mut recorder = Recorder::new(subject, &selection, views.into_iter().flatten().collect());
    let mut reader = rules.reader(&input);
    let hooks = Hooks { observer: Some(&mut recorder), ..Hooks::default() };
    let run = engine::run_with(&rules.program, rules.settings, &mut reader, &mut io::sink(), hooks);
    let (ran, finished) = (Ran::new(run.result, reader), recorder.finish());
    let (is_satisfied, all_unselected) = (recorder.is_satisfied(), recorder.all_unselected());
    drop(recorder);
    drop(printer);
    let flushed = finished.and_then(|()| output.flush());

    let exit = rules.report(&ran.diagnostics, &input);
    if let Some(steps) = all_unselected.filter(|_| !selection.to_string().is_empty()) {
        note(&format!("`{selection}` selects none of the run's {}", counted(steps, "step")));
    }
    if let Some((path, page)) = args.html.zip(page) {
        page_file::write(&path, &page.html(ran.fault(), &input))?;
        note(&format!("the replay is in `{}`", path.display()));
        page.left_out().iter().for_each(|left_out| note(left_out));
    }
    // An error of the run matters more than whether the trace before it arrived.
    if ran.fault().is_none() {
        // A recorder that has all its steps stops the run as a failed write would.
        let written = if is_satisfied { flushed } else { ran.written.and(flushed) };
        written.map_err(Failure::output)?;
    }
    Ok(exit)
}

fn note(text: &str) {
    console::tell(&paragraph("note", ADVICE, text));
}
