//! The program under test, as the host offers it: a child process, or Python in a browser.

use std::fmt;
use std::time::Duration;

use super::evidence::Evidence;
use super::findings::Findings;
use super::leniency::Leniency;
use super::report::Report;
use crate::messages::message;
use crate::runtime::clock::{self, Stopwatch};
use crate::source::Source;

/// Why the test cannot go on, such as a command that does not start.
#[derive(Debug)]
pub struct Obstacle {
    pub message: String,
    pub help: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Searching,
    Shrinking,
    Explaining,
    Repairing,
}

/// One run to make.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub input: &'a str,
    /// Only a measure of how much the program may print.
    pub answer: &'a str,
    /// The run may take this many times the usual time.
    pub patience: u32,
}

impl<'a> Request<'a> {
    pub fn new(input: &'a str, answer: &'a str) -> Self {
        Self { input, answer, patience: 1 }
    }
}

/// The files that a program uses in place of its standard streams.
#[derive(Clone, Debug, Default)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// What lies outside this crate: the user's program, and perhaps the user's generator.
///
/// An [`Obstacle`] ends the search. Once a failure has been found it only cuts the report short.
pub trait Subject {
    fn run(&mut self, request: Request) -> Result<Reply, Obstacle>;

    /// Whether it is a function. An input is then a line for each call, with the JSON array of its
    /// arguments, and an answer or output is a line for each call, with its result as JSON.
    fn is_function(&self) -> bool;

    /// Whether its user has a command line, so that a report may name flags.
    fn has_flags(&self) -> bool {
        true
    }

    /// How many runs [`Self::run_all`] makes at the same time.
    fn jobs(&self) -> usize {
        1
    }

    /// One that has just been started, and counts our time and the program's.
    fn stopwatch(&self) -> Stopwatch {
        Stopwatch::start(clock::now, 1)
    }

    /// The replies are in the order of the requests.
    fn run_all(&mut self, requests: &[Request]) -> Result<Vec<Reply>, Obstacle> {
        requests.iter().map(|request| self.run(*request)).collect()
    }

    /// Runs the program with these files, and with nothing on standard input if one is the input.
    /// There is no reply if the host cannot offer them.
    fn run_with_files(&mut self, files: &Files, request: Request) -> Option<Reply>;

    /// The program's source, or else whatever text can be read in its files.
    fn text(&self) -> Option<String>;

    /// What a memory checker says of a run on this input, if it finds a fault.
    fn diagnose(&mut self, _request: Request) -> Option<String> {
        None
    }

    /// An input from the user's own generator, if there is one.
    fn generate(&mut self, _seed: u64) -> Option<Result<Source, Obstacle>> {
        None
    }

    fn enter(&mut self, phase: Phase);

    /// The failure has been shrunk, so [`Report::opening`] can be shown while the rest is found.
    fn show(&mut self, report: &Report);

    /// Looks for the fault in the program's own source.
    fn examine(&mut self, evidence: &mut Evidence) -> Findings;
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub ending: Ending,
    pub output: String,
    /// Its standard error; of a long one, the start and the end.
    pub errors: String,
    pub usage: Usage,
}

/// What a run took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// As it counts against the limit.
    pub time: Duration,
    /// The most bytes at one time, if the host can tell.
    pub memory: Option<u64>,
}

/// It is displayed as what the program did: "exited with code 3".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Crash {
    Exited(i64),
    /// As Windows reports it. Other systems give it no signal of its own.
    StackOverflow,
    /// In the reader's language.
    Other(String),
}

impl fmt::Display for Crash {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Self::Exited(code) => message!("ended-with-code", code),
            Self::StackOverflow => message!("ended-by-fault", fault = "stack"),
            Self::Other(how) => how.clone(),
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Normal,
    Crashed(Crash),
    TimedOut,
    /// It was stopped at the host's limit of memory.
    OutOfMemory,
    /// It was stopped for printing far more than the answer.
    Flooded,
    /// The host could not run it to its end, through no fault of the program.
    BeyondHost,
}

impl Reply {
    /// The few lines of its standard error that name its fault. Python does so last, and Java first.
    pub fn last_words(&self, count: usize) -> String {
        let lines: Vec<_> = self.errors.trim_end().lines().collect();
        let java = lines.iter().position(|line| line.starts_with("Exception in thread"));
        let start = java.unwrap_or(lines.len().saturating_sub(count));
        lines[start..lines.len().min(start + count)].join("\n")
    }

    /// Whether it ended in the usual way and printed this answer.
    pub(super) fn gives(&self, answer: &str, leniency: Leniency) -> bool {
        self.ending == Ending::Normal && leniency.accepts(answer, &self.output)
    }

    /// Whether it ended in the usual way and printed nothing.
    pub(super) fn is_silent(&self) -> bool {
        self.ending == Ending::Normal && self.output.trim().is_empty()
    }
}
