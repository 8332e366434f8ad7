//! Offers the inputs of a failing program, and fresh ones, to whoever examines its source.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Session;
use super::corpus::Corpus;
use super::findings::{Example, Findings};
use super::leniency::Leniency;
use super::log::Trial;
use super::runner::Budget;
use super::schedule::EDGES;
use super::subject::{Ending, Phase, Reply};
use crate::generate::{Fill, Size};

/// How many of the runs made so far are taken over.
const KNOWN_FAILURES: usize = 30;
const KNOWN_OTHERS: usize = 50;
const SIDES: &[usize] = &[2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 10, 12, 20];
const LARGE: [(Size, Option<Fill>); 3] =
    [(Size::About(30), None), (Size::Largest, Some(Fill::Sparse)), (Size::Largest, None)];

pub struct Evidence<'a> {
    /// The failure that the report shows, others that the program has had, and then fresh ones.
    pub examples: Vec<Example>,
    /// What the program did on the first.
    pub reply: Reply,
    /// For each that the program has had, whether the judge would fail it.
    pub known: Vec<bool>,
    /// One on which only extra output or layout is wrong.
    pub slipped: Option<usize>,
    /// Fresh ones on which an edit went wrong that had mended all others.
    pub refuting: Vec<usize>,
    /// A copy, so that how far the search for a repair gets changes nothing else in the report.
    corpus: Corpus<'a>,
    /// The cases in a fresh input. Where the failure needs several, so does each of these.
    batch: usize,
    seen: FxHashSet<u64>,
}

impl Session<'_> {
    pub(super) fn examine(&mut self, failure: &Trial) -> Findings {
        let mut others: Vec<&Trial> = self.log.trials.iter().map(|it| &**it).collect();
        let seen = others.iter().map(|trial| trial.case.fingerprint).collect();
        others.retain(|trial| trial.example.input != failure.example.input);
        others.sort_by_key(|trial| trial.case.draft.size());
        let is_right = |it: &Trial, leniency| it.reply.gives(&it.example.answer, leniency);
        let lenient = self.log.leniency.for_cases(self.log.protocol.usual_batch());
        let (passed, failed): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|it| is_right(it, lenient));
        let mut trials = vec![failure];
        for (all, most) in [(failed, KNOWN_FAILURES), (passed, KNOWN_OTHERS)] {
            trials.extend(all.iter().step_by(all.len().div_ceil(most).max(1)));
        }
        let mut evidence = Evidence {
            examples: trials.iter().map(|it| it.example.clone()).collect(),
            reply: failure.reply.clone(),
            known: trials.iter().map(|it| !is_right(it, Leniency::Exact)).collect(),
            slipped: trials
                .iter()
                .position(|it| is_right(it, lenient) != is_right(it, Leniency::Exact)),
            refuting: Vec::new(),
            corpus: self.corpus.clone(),
            batch: if failure.earlier.is_empty() { 1 } else { self.log.protocol.usual_batch() },
            seen,
        };
        self.log.subject.enter(Phase::Repairing);
        self.log.subject.examine(&mut evidence)
    }
}

impl Evidence<'_> {
    /// Whether the shown failure is a time-out. Too many steps are then a failure, and not just slow.
    pub fn hangs(&self) -> bool {
        self.reply.ending == Ending::TimedOut
    }

    /// As the judge has it: a repair must mend a slip too.
    pub fn accepts(&self, example: &Example, output: &str) -> bool {
        let output = self.corpus.runner.protocol.normalised(output.to_owned());
        Leniency::Exact.accepts(&example.answer, &output)
    }

    /// The positions of the first so many fresh inputs, or of as many as are found. They owe nothing
    /// to any failure, and one in four is a case that the corpus kept for being rare.
    pub fn fresh(&mut self, count: usize) -> Range<usize> {
        let start = self.known.len();
        let protocol = self.corpus.runner.protocol;
        let batch = self.batch;
        let lacking = (start + count).saturating_sub(self.examples.len()) * batch;
        let cases = (1..=4 * lacking).filter_map(|turn| {
            let is_new = |fingerprint| batch > 1 || !self.seen.contains(&fingerprint);
            let is_rare = turn % 4 == 0 && batch == 1;
            let rare = self.corpus.cases().rfind(|it| is_rare && is_new(it.fingerprint));
            let case = rare.cloned().or_else(|| {
                let side = self.corpus.dice.pick(SIDES);
                self.corpus.fresh(side, Budget::Light).filter(|it| is_new(it.fingerprint))
            });
            case.inspect(|case| _ = self.seen.insert(case.fingerprint))
        });
        let cases: Vec<_> = cases.take(lacking).collect();
        self.examples.extend(cases.chunks(batch).map(|batch| protocol.example(batch)));
        start..self.examples.len().min(start + count)
    }

    /// A few inputs that are the smallest, the emptiest, the fullest or the largest. The search may
    /// have ended before it came to those, and a second mistake often waits there.
    pub fn extremes(&mut self) -> Vec<Example> {
        let protocol = self.corpus.runner.protocol;
        let edges = EDGES.map(|(size, fill)| self.corpus.extreme(size, fill, Budget::Light));
        let large = LARGE.map(|(size, fill)| self.corpus.extreme(size, fill, Budget::Large));
        edges.into_iter().chain(large).flatten().map(|case| protocol.example(&[case])).collect()
    }
}
