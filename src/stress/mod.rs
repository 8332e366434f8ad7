//! Finds, shrinks and explains an input on which a program disagrees with a rule file, and makes
//! suites of cases that would catch such programs.
//!
//! Every input comes from one [`corpus`], by a search that takes a goal and a budget. [`testing`]
//! gives the program those that the [`schedule`] chooses, until one fails. [`diagnosis`] then
//! [`shrink`]s it, and looks for something true to say of it: one of the plain [`slips`], an edit of
//! the rules that behaves alike ([`explain`]), or one of the [`situations`] that failures share.

mod boards;
mod corpus;
mod coverage;
mod diagnosis;
mod edits;
mod evidence;
mod explain;
mod findings;
mod guessed;
mod leniency;
mod log;
mod mistakes;
mod protocol;
mod report;
mod runner;
mod schedule;
mod sequence;
mod shrink;
mod situations;
mod slips;
mod subject;
mod suite;
mod testing;
mod twins;
mod variant;

use std::time::Duration;

pub use coverage::Unreached;
pub use evidence::Evidence;
pub use findings::{Example, Findings, Mended, Place, Repair};
pub use mistakes::Mistakes;
pub use report::{Block, ChangedLine, Report, Tone};
pub use slips::{is_stack_overflow, slip_in};
pub use subject::{Crash, Ending, Files, Obstacle, Phase, Reply, Request, Subject, Usage};
pub use suite::{Entry, Suite, suite};
pub use variant::edited_texts;

use crate::diagnostic::Fault;
use crate::generate::Generator;
use crate::source::Source;
use corpus::Corpus;
use log::Log;
use runner::Runner;
use schedule::Schedule;
use testing::{Progress, Tally};

/// What to test a program against, and for how long; or what to make a suite of.
pub struct Job<'a> {
    pub rules: &'a Source,
    pub generator: &'a Generator<'a>,
    pub mistakes: &'a Mistakes,
    /// Inputs to try first.
    pub examples: &'a [Source],
    pub seed: u64,
    /// A search that finds nothing ends after this many runs, or this long on the subject's stopwatch.
    pub runs: usize,
    pub duration: Option<Duration>,
}

impl<'a> Job<'a> {
    /// With the defaults that every host shares, so that all give the same report.
    pub fn new(rules: &'a Source, generator: &'a Generator<'a>, mistakes: &'a Mistakes) -> Self {
        let duration = Some(Duration::from_secs(10));
        Self { rules, generator, mistakes, examples: &[], seed: 1, runs: 1000, duration }
    }
}

/// Why there is no verdict.
pub enum Halt {
    /// The generator could not get past this.
    NoInput(Fault),
    Obstacle(Obstacle),
}

impl From<Obstacle> for Halt {
    fn from(obstacle: Obstacle) -> Self {
        Self::Obstacle(obstacle)
    }
}

/// One test of one program. Each stage has its methods in its own file.
struct Session<'a> {
    job: &'a Job<'a>,
    runner: &'a Runner<'a>,
    corpus: Corpus<'a>,
    schedule: Schedule,
    log: Log<'a>,
    progress: Progress,
    tally: Tally,
}

pub fn stress(job: &Job, subject: &mut dyn Subject) -> Result<Report, Halt> {
    let runner = &Runner::new(job, subject.is_function());
    let mut session = Session {
        job,
        runner,
        corpus: Corpus::new(runner),
        schedule: Schedule::default(),
        log: Log::new(subject, runner.protocol),
        progress: Progress::default(),
        tally: Tally::default(),
    };
    Ok(match session.find_failure()? {
        Some(failure) => session.diagnose(failure),
        None => session.agreement(),
    })
}
