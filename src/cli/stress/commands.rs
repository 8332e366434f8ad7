//! The user's program and generator, and the progress bar that follows their runs.

use std::sync::atomic::Ordering;
use std::thread::Scope;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Args;
use crate::cli::flags::Format;
use crate::cli::program::child::{self, Bounds};
use crate::cli::program::{Program, processor_time};
use crate::cli::{console, repair, signals};
use crate::messages::message;
use crate::runtime::clock::Stopwatch;
use crate::source::Source;
use crate::stress::{
    Ending, Evidence, Files, Findings, Obstacle, Phase, Reply, Report, Request, Subject,
};

const GENERATOR_TIME: Duration = Duration::from_secs(10);
const GENERATOR_MIB: usize = 256;

pub struct Commands<'a, 'p> {
    pub args: &'p Args,
    pub program: &'p Program,
    /// The words of `--gen`.
    pub own_generator: Option<Vec<String>>,
    pub scope: &'a Scope<'a, 'p>,
    /// It draws only on a terminal.
    pub bar: ProgressBar,
    /// Whether the opening of the report has been printed.
    pub has_shown: bool,
}

fn generated(words: &[String], seed: u64, time: Duration) -> Result<Source, Obstacle> {
    let mut command = child::command(words);
    command.arg(seed.to_string());
    let reply = child::run(command, "", Bounds::new(time, GENERATOR_MIB << 20));
    let reply = reply.map_err(|error| child::unstartable(words[0].as_ref(), &error))?;
    let how = match reply.ending {
        Ending::Normal => return Ok(Source::new(format!("<--gen, seed {seed}>"), reply.output)),
        Ending::Crashed(how) => how.to_string(),
        Ending::OutOfMemory => message!("ended-out-of-memory"),
        Ending::Flooded => message!("ended-flooded", mib = GENERATOR_MIB),
        _ => message!("ended-late", seconds = time.as_secs_f64()),
    };
    let help = match reply.errors.trim_end().lines().last() {
        Some(line) => message!("generator-last-words", line),
        None => message!("generator-help"),
    };
    let command = format!("{} {seed}", words.join(" "));
    Err(Obstacle { message: message!("generator-failed", command, how), help: Some(help) })
}

impl Subject for Commands<'_, '_> {
    fn run(&mut self, request: Request) -> Result<Reply, Obstacle> {
        self.bar.inc(1);
        self.program.run(request)
    }

    fn is_function(&self) -> bool {
        self.program.is_function()
    }

    fn jobs(&self) -> usize {
        self.args.program.jobs.get()
    }

    fn stopwatch(&self) -> Stopwatch {
        Stopwatch::start(processor_time, self.jobs())
    }

    fn run_all(&mut self, requests: &[Request]) -> Result<Vec<Reply>, Obstacle> {
        self.bar.inc(requests.len() as u64);
        self.program.run_all(requests)
    }

    fn run_with_files(&mut self, files: &Files, request: Request) -> Option<Reply> {
        self.program.run_with_files(files, request)
    }

    fn text(&self) -> Option<String> {
        Some(self.program.text())
    }

    fn diagnose(&mut self, request: Request) -> Option<String> {
        self.program.diagnose(request)
    }

    fn examine(&mut self, evidence: &mut Evidence) -> Findings {
        let source = self.program.source.as_ref().filter(|_| !self.args.no_repair);
        source.map(|source| repair::examine(self.program, source, evidence)).unwrap_or_default()
    }

    fn generate(&mut self, seed: u64) -> Option<Result<Source, Obstacle>> {
        let time = GENERATOR_TIME.max(self.args.program.timeout);
        self.own_generator.as_ref().map(|words| generated(words, seed, time))
    }

    fn show(&mut self, report: &Report) {
        let opening = super::report::draw(&report.opening(self.args.program.timeout));
        self.has_shown = self.args.format == Format::Human
            && self.bar.suspend(|| console::print_styled(&opening)).is_ok();
    }

    fn enter(&mut self, phase: Phase) {
        signals::IS_PATIENT.fetch_or(phase != Phase::Searching, Ordering::SeqCst);
        // The search for a repair will ask the sanitizers, and explaining leaves a core free.
        if phase == Phase::Explaining && !self.args.no_repair && self.jobs() > 1 {
            self.scope.spawn(|| self.program.sanitized());
        }
        // The braces are filled in by the bar.
        let (bar, done, all, elapsed) = ("{bar:30}", "{pos}", "{len}", "{elapsed}");
        let words = match phase {
            Phase::Searching => message!("progress-searching", bar, done, all, elapsed),
            Phase::Shrinking => message!("progress-shrinking", done, elapsed),
            Phase::Repairing => message!("progress-repairing", elapsed),
            Phase::Explaining => message!("progress-explaining", done, elapsed),
        };
        let template = &format!("{{spinner}} {words}");
        self.bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(100));
        }
    }
}
