//! All that the program has been seen to do.

use std::mem::discriminant;
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::findings::Example;
use super::leniency::Leniency;
use super::protocol::Protocol;
use super::runner::Case;
use super::subject::{Ending, Obstacle, Reply, Request, Subject};
use crate::runtime::clock::Stopwatch;

/// A long search keeps only this many of the cases that passed.
const PASSES_KEPT: usize = 2000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    #[default]
    Agree,
    WrongAnswer,
    Crash,
    Timeout,
}

/// The cases of one run.
pub type Batch = Vec<Rc<Case>>;

/// One run of the program.
#[derive(Clone)]
pub struct Trial {
    /// The last case of its input, and any before that.
    pub case: Rc<Case>,
    pub earlier: Batch,
    pub example: Example,
    pub reply: Reply,
    pub verdict: Verdict,
    /// How many times the usual time it was given.
    pub patience: u32,
    /// What should stand before the last case's answer, and where the output for that case ends.
    preamble: String,
    end: usize,
    leniency: Leniency,
}

impl Trial {
    /// The same run, judged in another way.
    pub fn judged(&self, leniency: Leniency) -> Rc<Self> {
        self.clone().with_verdict(leniency)
    }

    fn with_verdict(mut self, leniency: Leniency) -> Rc<Self> {
        self.leniency = leniency.for_cases(1 + self.earlier.len());
        self.verdict = match self.reply.ending {
            Ending::Normal if self.is_matched_by(Some(&self.case.answer)) => Verdict::Agree,
            Ending::Normal | Ending::Flooded => Verdict::WrongAnswer,
            Ending::Crashed(_) | Ending::OutOfMemory => Verdict::Crash,
            Ending::TimedOut | Ending::BeyondHost => Verdict::Timeout,
        };
        Rc::new(self)
    }

    pub fn batch(&self) -> Batch {
        self.earlier.iter().chain([&self.case]).cloned().collect()
    }

    /// How many values its input has.
    pub fn size(&self) -> usize {
        self.batch().iter().map(|case| case.draft.size()).sum()
    }

    pub fn fails(&self) -> bool {
        self.verdict != Verdict::Agree
    }

    /// Whether it went wrong in the same way as another.
    pub fn fails_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && discriminant(&self.reply.ending) == discriminant(&other.reply.ending)
            && self.reply.is_silent() == other.reply.is_silent()
    }

    /// Whether a variant that prints `output`, or fails for `None`, does what the program did.
    pub fn is_matched_by(&self, output: Option<&str>) -> bool {
        match (output, &self.reply.ending) {
            (Some(output), Ending::Normal) => {
                let wanted = [&self.preamble, output].concat();
                self.leniency.accepts(&wanted, &self.reply.output[..self.end])
            }
            (output, ending) => output.is_none() && *ending != Ending::Normal,
        }
    }
}

pub struct Log<'a> {
    pub subject: &'a mut dyn Subject,
    pub protocol: Protocol<'a>,
    /// One for each different light case, in the order of the runs.
    pub trials: Vec<Rc<Trial>>,
    seen: FxHashSet<u64>,
    pub leniency: Leniency,
    /// How many runs are made at once. It changes nothing but the time that they take.
    pub jobs: usize,
    pub patience: u32,
    deadline: Option<(Stopwatch, Duration)>,
    /// Whether something was left undone for lack of time.
    pub was_cut_short: bool,
}

impl<'a> Log<'a> {
    pub fn new(subject: &'a mut dyn Subject, protocol: Protocol<'a>) -> Self {
        Self {
            jobs: subject.jobs().max(1),
            subject,
            protocol,
            trials: Vec::new(),
            seen: FxHashSet::default(),
            leniency: Leniency::Exact,
            patience: 1,
            deadline: None,
            was_cut_short: false,
        }
    }

    /// Judges every run so far, and those to come, in another way.
    pub fn set_leniency(&mut self, leniency: Leniency) {
        self.leniency = leniency;
        self.trials.iter_mut().for_each(|trial| *trial = trial.judged(leniency));
    }

    /// From now on, [`Self::try_until`] makes runs for this long.
    pub fn allow(&mut self, time: Duration) {
        self.deadline = Some((self.subject.stopwatch(), time));
    }

    /// Whether the time is up. The caller is taken to leave something undone if it is.
    pub fn is_late(&mut self) -> bool {
        let is_late = self.deadline.is_some_and(|(watch, time)| watch.spent() >= time);
        self.was_cut_short |= is_late;
        is_late
    }

    pub fn has_seen(&self, case: &Case) -> bool {
        self.seen.contains(&case.fingerprint)
    }

    pub fn failures(&self) -> impl DoubleEndedIterator<Item = &Rc<Trial>> + Clone {
        self.trials.iter().filter(|trial| trial.fails())
    }

    pub fn passes(&self) -> impl DoubleEndedIterator<Item = &Rc<Trial>> {
        self.trials.iter().filter(|trial| !trial.fails())
    }

    /// Makes these runs at once. They are not yet recorded.
    pub fn run_all(&mut self, batches: &[Batch]) -> Result<Vec<Rc<Trial>>, Obstacle> {
        let examples: Vec<_> = batches.iter().map(|batch| self.protocol.example(batch)).collect();
        let patience = self.patience;
        let requests: Vec<_> =
            examples.iter().map(|it| Request { patience, ..it.request() }).collect();
        let replies = self.subject.run_all(&requests)?;
        let runs = batches.iter().zip(examples).zip(replies);
        Ok(runs.map(|((batch, example), reply)| self.trial(batch, example, reply)).collect())
    }

    /// One run, for when a failure is already in hand. There is none if it is too late or cannot be made.
    pub fn try_run(&mut self, batch: Batch) -> Option<Rc<Trial>> {
        self.try_all(&[batch]).pop()
    }

    fn try_all(&mut self, batches: &[Batch]) -> Vec<Rc<Trial>> {
        let trials = if self.is_late() { None } else { self.run_all(batches).ok() };
        trials.unwrap_or_else(|| {
            self.allow(Duration::ZERO);
            self.was_cut_short = true;
            Vec::new()
        })
    }

    /// Runs and records the new cases in order, each alone, and gives the first run of which `stop`
    /// is true. Runs that were made beside it are forgotten, so the count of jobs changes no report.
    pub fn try_until(
        &mut self,
        cases: &[Rc<Case>],
        mut stop: impl FnMut(&Trial) -> bool,
    ) -> Option<Rc<Trial>> {
        let mut listed = FxHashSet::default();
        let new = cases.iter().filter(|it| !self.has_seen(it) && listed.insert(it.fingerprint));
        let batches: Vec<_> = new.map(|case| vec![Rc::clone(case)]).collect();
        for group in batches.chunks(self.jobs) {
            for trial in self.try_all(group) {
                self.record(&trial);
                if stop(&trial) {
                    return Some(trial);
                }
            }
        }
        None
    }

    /// A batch that passed counts as a run of each of its cases, and one that failed as none.
    pub fn record(&mut self, trial: &Rc<Trial>) {
        if trial.earlier.is_empty() {
            let is_new = self.seen.insert(trial.case.fingerprint);
            let is_kept = trial.fails() || self.trials.len() < PASSES_KEPT;
            let is_evidence = trial.case.work.is_some() && trial.reply.ending != Ending::BeyondHost;
            self.trials.extend((is_new && is_kept && is_evidence).then(|| Rc::clone(trial)));
        } else if !trial.fails() && self.leniency == Leniency::Exact {
            for alone in trial.batch().chunks(1) {
                let example = self.protocol.example(alone);
                let reply = Reply { output: example.answer.clone(), ..Reply::default() };
                self.record(&self.trial(alone, example, reply));
            }
        }
    }

    fn trial(&self, batch: &[Rc<Case>], example: Example, reply: Reply) -> Rc<Trial> {
        let reply = Reply { output: self.protocol.normalised(reply.output), ..reply };
        let (case, earlier) = batch.split_last().expect("a batch has a case");
        // A mark stands for the last answer, so that its label is left as it is.
        let mut preamble = self.protocol.joined(earlier.iter().map(|it| &*it.answer).chain(["?"]));
        preamble.pop();
        let trial = Trial {
            case: Rc::clone(case),
            earlier: earlier.to_vec(),
            end: self.protocol.end_of(batch, &reply.output),
            verdict: Verdict::Agree,
            patience: self.patience,
            leniency: self.leniency,
            example,
            reply,
            preamble,
        };
        trial.with_verdict(self.leniency)
    }

    /// The runs that say what the program prints, with those first that refute an edit most cheaply.
    pub fn evidence(&self) -> Vec<Rc<Trial>> {
        /// The smallest failures are much alike, so every other one of these first places goes to a
        /// run from anywhere.
        const FIRST: usize = 40;
        let mut trials = self.trials.clone();
        trials.retain(|trial| trial.verdict != Verdict::Timeout);
        trials.sort_by_key(|trial| (!trial.fails(), trial.case.work));
        let len = trials.len();
        for index in (1..len.min(FIRST)).step_by(2) {
            trials.swap(index, index.max(index * len / FIRST));
        }
        trials
    }
}
