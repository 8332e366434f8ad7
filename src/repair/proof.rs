//! Puts an edit to the test before it is shown: on fresh inputs, and then as an ordinary source.

use std::collections::BTreeSet;
use std::time::Duration;

use super::round::{Round, Score};
use super::trials::UNEDITED;
use crate::stress::{Ending, Example, Mended};

/// A repair meets up to the last count of fresh inputs. A slow one gets at least the second.
const FRESH: [usize; 5] = [100, 300, 700, 1300, 2200];
const FRESH_TIME: Duration = Duration::from_secs(7);
/// An edit that mends one of several mistakes meets this many, as the unedited program does.
const FRESH_FOR_PARTIAL: usize = 400;
/// The time for runs of the edited source itself, beyond the large inputs.
const PLAIN_TIME: Duration = Duration::from_millis(700);
/// How many inputs with too many steps for a schema are given to the edited source.
const MOST_SLOW: usize = 4;
/// The steps that a fresh input may take, in milliseconds' worth.
const PATIENCE: u64 = 300;

/// An edited source that mends all of the failures, or some.
#[derive(Default)]
pub struct Found {
    pub source: String,
    pub is_complete: bool,
    /// None unless it is worth showing by itself: it mends most failures, and breaks nothing.
    pub tally: Option<Mended>,
    pub likeness: u64,
}

impl Round<'_, '_> {
    /// This version, if it is right.
    pub fn proved_unedited(&mut self) -> Option<Found> {
        self.failing.is_empty().then(|| self.prove(UNEDITED))?
    }

    /// The repair, unless some input refutes it. That input then joins the others.
    pub fn prove(&mut self, edit: usize) -> Option<Found> {
        let until = self.host.spent() + FRESH_TIME;
        let known = self.evidence.known.len();
        let (mut slow, mut done) = (Vec::new(), known);
        for (stage, count) in FRESH.into_iter().enumerate() {
            if stage <= 1 || self.host.spent() <= until {
                let inputs: Vec<_> = (done..self.evidence.fresh(count).end).collect();
                done += inputs.len();
                slow.extend(self.withstands(edit, inputs)?);
            }
        }
        let source = self.edits[edit].apply(self.tree);
        let mut demanding = self.evidence.extremes();
        demanding.extend(slow.iter().take(MOST_SLOW).map(|&it| self.evidence.examples[it].clone()));
        let right: Vec<_> = (0..done).filter(|&input| self.is_right(edit, input)).collect();
        self.confirm(&source, (0..known).chain(right.iter().copied().filter(|&it| it >= known)))?;
        // What a later version fails says nothing of the user's own.
        let is_wrong = |input| {
            self.earlier.is_empty()
                && self.failing.contains(&input)
                && !self.unedited(input).is_stopped
        };
        let has_failed =
            |&&it: &&usize| if it < known { self.evidence.known[it] } else { is_wrong(it) };
        let failed = right.iter().filter(has_failed).count();
        // A program that is right but slow agrees, unless its slowness is what was found.
        let tried = right.len() + self.passes(&demanding, !self.evidence.hangs())?;
        let tally = Mended { tried, failed, mended: failed, mends_shown: true };
        Some(Found { source, is_complete: true, tally: Some(tally), likeness: 0 })
    }

    /// None if the edit fails on one of these. Otherwise those that are too slow to tell.
    fn withstands(&mut self, edit: usize, mut inputs: Vec<usize>) -> Option<Vec<usize>> {
        // An edit that never ends on many inputs must not get the whole patience on each.
        self.try_all(&[edit], &inputs, PATIENCE / if self.evidence.hangs() { 30 } else { 5 })?;
        inputs.retain(|&input| !self.is_right(edit, input));
        inputs.sort_by_key(|&input| self.outcomes[&(edit, input)].steps);
        for mut doubts in inputs.chunks(8).take(4).map(Vec::from) {
            self.try_all(&[edit], &doubts, PATIENCE)?;
            doubts.retain(|&input| !self.is_right(edit, input));
            self.classify(&doubts, PATIENCE / 5)?;
            let is_slow =
                |&it: &usize| self.outcomes[&(edit, it)].is_stopped && self.is_only_slow(it);
            let (slow, refuting): (Vec<_>, Vec<_>) = doubts.into_iter().partition(is_slow);
            self.evidence.refuting.extend(&refuting);
            if !slow.is_empty() || !refuting.is_empty() {
                return refuting.is_empty().then_some(slow);
            }
        }
        Some(Vec::new())
    }

    /// An edit that mends some of the failures, to go on from.
    pub fn partial(&mut self, edit: usize) -> Found {
        let source = self.edits[edit].apply(self.tree);
        let likeness = self.edits[edit].likeness;
        Found { tally: self.firm_tally(edit, &source), source, is_complete: false, likeness }
    }

    /// Only fresh inputs are counted, as many of the others are one failure in several forms.
    fn firm_tally(&mut self, edit: usize, source: &str) -> Option<Mended> {
        let mut inputs = 0..0;
        let until = self.host.spent() + FRESH_TIME / 10;
        for count in [FRESH[0], FRESH_FOR_PARTIAL] {
            if self.host.spent() < until {
                inputs = self.evidence.fresh(count);
            }
            let milliseconds = if self.evidence.hangs() { 15 } else { 60 };
            self.try_all(&[UNEDITED, edit], &Vec::from_iter(inputs.clone()), milliseconds)?;
            let fresh = self.score(edit, inputs.clone());
            let all = 0..self.evidence.examples.len();
            if fresh.mended <= fresh.unmended || self.score(edit, all).broken > 0 {
                return None;
            }
        }
        let Score { mended, unmended, .. } = self.score(edit, inputs.clone());
        let mending: Vec<_> =
            inputs.clone().filter(|&it| self.score(edit, [it]).mended == 1).collect();
        // An edit that only has the program print the commonest answer mends nothing.
        let answers: BTreeSet<_> =
            mending.iter().map(|&it| &self.evidence.examples[it].answer).collect();
        if answers.len() < 3 {
            return None;
        }
        let mends_shown = self.is_right(edit, 0);
        self.confirm(source, mends_shown.then_some(0).into_iter().chain(mending))?;
        Some(Mended { tried: inputs.len(), failed: mended + unmended, mended, mends_shown })
    }

    /// Builds the edited source as the judge would, and runs it on as many of the inputs as there is
    /// time for. A schema only stands in for that, and differs where a program reads stray memory.
    fn confirm(&mut self, source: &str, inputs: impl Iterator<Item = usize>) -> Option<()> {
        self.host.build(source).then_some(())?;
        let examples: Vec<_> = inputs.map(|it| self.evidence.examples[it].clone()).collect();
        let until = self.host.spent() + PLAIN_TIME;
        for examples in examples.chunks(8) {
            self.passes(examples, false)?;
            if self.host.spent() > until {
                break;
            }
        }
        Some(())
    }

    /// On how many of these the source that was last built is right. None if it is wrong on any.
    pub fn passes(&mut self, examples: &[Example], may_be_late: bool) -> Option<usize> {
        let mut count = 0;
        for examples in examples.chunks(self.host.jobs()) {
            let requests: Vec<_> = examples.iter().map(Example::request).collect();
            for (example, reply) in examples.iter().zip(self.host.run(&requests)?) {
                match reply.ending {
                    Ending::Normal if self.evidence.accepts(example, &reply.output) => count += 1,
                    Ending::TimedOut if may_be_late => return Some(count),
                    _ => return None,
                }
            }
        }
        Some(count)
    }
}
