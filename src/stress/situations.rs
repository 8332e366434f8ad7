//! Finds a situation that every failing input meets, and that the program often fails in.
//!
//! Among thousands of situations, some part any few dozen inputs by chance. So the one that leads is
//! only a guess, until it has also parted inputs that were drawn afresh after it was chosen. Only
//! those are counted: the mutants of a failure share much with it besides the cause.

mod ranking;

use std::cmp::Reverse;
use std::rc::Rc;

use serde::Serialize;

use super::Session;
use super::corpus::Draw;
use super::coverage::Condition;
use super::log::{Batch, Trial, Verdict};
use super::report::Excerpt;
use super::runner::{Budget, Case};
use super::variant::Variant;
use crate::generate::{Fill, Size};
use crate::messages::message;
use ranking::{Counts, Sample, ranked};

/// Rounds of fresh inputs, at least and at most, and the inputs on each side in a round.
const LEAST_ROUNDS: usize = 2;
const MOST_ROUNDS: usize = 10;
/// Only a special case gets more, as a program may fail on few of the inputs that meet it.
const ORDINARY_ROUNDS: usize = 6;
const EACH_SIDE: usize = 6;
/// Every failure of a program that hangs takes the whole time-out.
const EACH_SIDE_OF_TIMEOUTS: usize = 2;
/// The mutants of failures that may refute a situation.
const NEARBY: usize = 16;
/// The work of finding one round's inputs, and of trying inputs on a stand-in.
const ROUND_WORK: u64 = 5_000_000;
const STAND_IN_INPUTS: usize = 200;
/// The chance that luck alone parts the fresh inputs as well, above which nothing is said.
const LUCK: f64 = 0.01;

#[derive(Clone, Serialize)]
pub struct Situation {
    pub line: usize,
    /// A sentence with the counts.
    pub summary: String,
    /// It follows "where".
    pub condition: String,
    #[serde(flatten)]
    pub counts: Counts,
    /// The step of `trace` at which the failing input first meets it.
    pub step: Option<u64>,
    #[serde(skip)]
    pub rule: Excerpt,
    #[serde(skip)]
    pub meeting: Condition,
}

impl Session<'_> {
    /// An edit that explains the program may stand in for it, though only to steer the guesses.
    pub(super) fn situation(
        &mut self,
        failure: &Trial,
        stand_in: Option<&Rc<Variant>>,
    ) -> Option<Situation> {
        let runner = self.runner;
        let shown = runner.coverage(&failure.case)?;
        let sample = |case: &Case, fails| Some((Rc::clone(runner.coverage(case)?), fails));
        let simulated: Vec<_> = stand_in.map_or_else(Vec::new, |variant| {
            let cases = self.corpus.search(Draw::Mixed, ROUND_WORK, |_| true).take(STAND_IN_INPUTS);
            cases.filter_map(|case| sample(&case, runner.tells(&case, variant))).collect()
        });
        let hangs = failure.verdict == Verdict::Timeout;
        let (rounds, each_side) =
            if hangs { (LEAST_ROUNDS, EACH_SIDE_OF_TIMEOUTS) } else { (MOST_ROUNDS, EACH_SIDE) };
        // A time-out among wrong answers may only mean that the machine was busy.
        let outcomes = |trials: &[Rc<Trial>]| -> Vec<Sample> {
            let trials = trials.iter().filter(|it| hangs || it.verdict != Verdict::Timeout);
            trials.filter_map(|trial| sample(&trial.case, trial.fails())).collect()
        };
        // Each condition that has been near the lead, with the count of the fresh runs before that.
        let mut guessed: Vec<(Condition, usize)> = Vec::new();
        let (mut fresh, mut is_usual) = (Vec::new(), false);
        for round in 0..=rounds {
            let known = [outcomes(&self.log.trials), simulated.clone()].concat();
            let guesses = ranked(shown, &known, stand_in.is_some());
            let condition = guesses.first()?;
            let is_special = condition.site.fact.is_special();
            if let Some(&(_, since)) = guessed.iter().find(|(earlier, _)| earlier == condition) {
                let counts = Counts::of(condition, &fresh[since..]);
                let is_clear = round >= LEAST_ROUNDS && counts.luck() <= LUCK;
                if is_clear && (is_usual || !counts.is_telling(condition)) {
                    return None;
                } else if is_clear && self.is_needed_nearby(condition) {
                    return Some(self.told(condition, counts, &failure.case));
                }
            }
            if round >= ORDINARY_ROUNDS && !is_special {
                break;
            }
            guessed.extend(guesses.iter().map(|&guess| (guess, fresh.len())));
            if round < rounds && !self.log.is_late() {
                let (with, without) = self.on_both_sides(&guesses, each_side)?;
                // What nearly every input meets points to no part of the rules more than another.
                is_usual = with.len() > 4 * without.len() && !is_special;
                let cases =
                    with.into_iter().take(each_side).chain(without.into_iter().take(EACH_SIDE));
                let known = self.log.trials.len();
                self.log.try_until(&cases.collect::<Vec<_>>(), |_| false);
                fresh.extend(outcomes(&self.log.trials[known..]));
            }
        }
        None
    }

    /// Whether failures cease when they are changed just enough to lose a situation. One that only
    /// comes with the cause, as a large input does, is lost without that.
    fn is_needed_nearby(&mut self, condition: &Condition) -> bool {
        let runner = self.runner;
        let lacks = |case: &Rc<Case>| runner.coverage(case).is_some_and(|it| !it.meets(condition));
        let failures = self.log.failures().rev().cycle().take(NEARBY);
        let near = failures.filter_map(|failure| {
            self.corpus.search(Draw::Near(&failure.case), ROUND_WORK / NEARBY as u64, lacks).next()
        });
        let near: Vec<_> = near.collect();
        self.log.try_until(&near, Trial::fails).is_none()
    }

    pub(super) fn is_met_by_all_failures(&self, condition: &Condition) -> bool {
        let mut watched = self.log.failures().filter_map(|it| self.runner.coverage(&it.case));
        watched.all(|it| it.meets(condition))
    }

    /// Inputs with and without the leading guess. Of those without it, the first meet most of its
    /// rivals and take most work, and so are the likeliest to prove it wrong.
    fn on_both_sides(&mut self, guesses: &[Condition], each_side: usize) -> Option<(Batch, Batch)> {
        let (runner, log) = (self.runner, &self.log);
        let meets = |case: &Case, guess| runner.coverage(case).is_some_and(|it| it.meets(guess));
        let (mut with, mut without) = (Vec::new(), Vec::new());
        for case in self.corpus.search(Draw::Independent, ROUND_WORK, |it| !log.has_seen(it)) {
            if meets(&case, &guesses[0]) {
                with.push(case);
            } else if runner.coverage(&case).is_some() {
                without.push(case);
            }
            if with.len() >= each_side && without.len() >= 4 * EACH_SIDE {
                break;
            }
        }
        // Chance seldom leaves a board empty.
        for side in (3..3 + each_side).skip(with.len()) {
            let case = self.corpus.extreme(Size::About(side), Some(Fill::Emptiest), Budget::Light);
            with.extend(case.filter(|it| !log.has_seen(it) && meets(it, &guesses[0])));
        }
        let rivals = |case: &Case| guesses.iter().filter(|guess| meets(case, guess)).count();
        without.sort_by_cached_key(|case| Reverse((rivals(case), case.work)));
        (!with.is_empty() && !without.is_empty()).then_some((with, without))
    }

    fn told(&self, condition: &Condition, counts: Counts, shown: &Case) -> Situation {
        let (source, site) = (self.job.rules, condition.site);
        let (line, situation) = (source.line_of(site.span.start), condition.describe(source));
        let Counts { met, met_wrong: wrong, others, .. } = counts;
        let summary = if wrong == met { "situation-always" } else { "situation-often" };
        Situation {
            line,
            summary: message!(summary, wrong, met, situation, line, others),
            condition: message!("situation-at-line", situation, line),
            counts,
            meeting: *condition,
            step: (!condition.is_negated).then(|| self.runner.first_step(shown, site)).flatten(),
            rule: Excerpt::of_rule(source, &self.runner.original.program, site.span),
        }
    }
}
