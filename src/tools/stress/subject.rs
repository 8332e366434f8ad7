//! The program under test, and all that it has been seen to do.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lab::{Case, Output, alike};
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
}

/// What lies outside this crate: the user's program, and perhaps the user's generator.
pub trait Subject {
    /// Runs the program. `answer` is only a measure of how much it may print.
    fn run(&mut self, input: &str, answer: &str) -> Result<Reply, Obstacle>;

    /// An input from the user's own generator, if there is one.
    fn generate(&mut self, seed: u64) -> Option<Result<Source, Obstacle>>;

    fn enter(&mut self, phase: Phase);
}

#[derive(Clone, Debug)]
pub struct Reply {
    pub ending: Ending,
    pub output: String,
    /// The end of its standard error.
    pub errors: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Normal,
    /// How: "exited with code 3".
    Crashed(String),
    TimedOut,
    /// It was stopped for printing far more than the answer.
    Flooded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Agree,
    WrongAnswer,
    Crash,
    Timeout,
}

/// One run of the program.
pub struct Trial {
    pub case: Rc<Case>,
    pub reply: Reply,
    pub verdict: Verdict,
}

impl Trial {
    pub fn new(case: Rc<Case>, reply: Reply) -> Self {
        let verdict = match reply.ending {
            Ending::Normal if alike(Some(&case.answer), Some(&reply.output)) => Verdict::Agree,
            Ending::Normal | Ending::Flooded => Verdict::WrongAnswer,
            Ending::Crashed(_) => Verdict::Crash,
            Ending::TimedOut => Verdict::Timeout,
        };
        Self { case, reply, verdict }
    }

    /// Whether it went wrong in the same way as another.
    pub fn fails_like(&self, other: &Self) -> bool {
        let sort = |trial: &Self| std::mem::discriminant(&trial.reply.ending);
        self.verdict == other.verdict && sort(self) == sort(other)
    }

    /// What a variant must print to match it.
    pub fn output(&self) -> Output {
        (self.reply.ending == Ending::Normal).then(|| self.reply.output.clone())
    }
}

/// The runs that an explanation must account for.
pub struct Witness<'a> {
    pub subject: &'a mut dyn Subject,
    /// One for each different input.
    pub trials: Vec<Rc<Trial>>,
    seen: FxHashMap<String, Rc<Trial>>,
}

impl<'a> Witness<'a> {
    pub fn new(subject: &'a mut dyn Subject) -> Self {
        Self { subject, trials: Vec::new(), seen: FxHashMap::default() }
    }

    pub fn has_seen(&self, case: &Case) -> bool {
        self.seen.contains_key(case.input.text())
    }

    pub fn recall_or_run(&mut self, case: &Rc<Case>) -> Result<Rc<Trial>, Obstacle> {
        self.seen.get(case.input.text()).cloned().map_or_else(|| self.run(case), Ok)
    }

    pub fn run(&mut self, case: &Rc<Case>) -> Result<Rc<Trial>, Obstacle> {
        /// A long search keeps only this many of the inputs that passed.
        const PASSES_KEPT: usize = 2000;
        let reply = self.subject.run(case.input.text(), &case.answer)?;
        let trial = Rc::new(Trial::new(Rc::clone(case), reply));
        // A time-out says nothing of what the program would have printed.
        let is_evidence = case.work.is_some()
            && trial.verdict != Verdict::Timeout
            && (trial.verdict != Verdict::Agree || self.trials.len() < PASSES_KEPT);
        if is_evidence && !self.has_seen(case) {
            self.seen.insert(case.input.text().to_owned(), Rc::clone(&trial));
            self.trials.push(Rc::clone(&trial));
        }
        Ok(trial)
    }
}
