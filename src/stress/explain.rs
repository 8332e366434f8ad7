//! Finds the edits of the rule file that behave as the program does.
//!
//! A wrong explanation is worse than none. So one that matches every run so far is still only a
//! candidate, until the program has been run on inputs that were chosen to prove it wrong.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;

use super::Session;
use super::corpus::Draw;
use super::edits::EditRank;
use super::log::{Batch, Trial, Verdict};
use super::runner::{Budget, Case, Output, Runner};
use super::variant::Variant;
use crate::generate::of_block;

/// Candidates that may be put to the test, one after another, and the work after which no
/// further one is.
const ROUNDS: usize = 6;
const ROUNDS_WORK: u64 = 200_000_000;
const MOST_EDITS: usize = 3;
const MOST_SHOWN: usize = 3;
/// Runs on which a candidate differs from the rule file, and the work of finding them.
const TELLING_RUNS: usize = 10;
const TELLING_WORK: u64 = 8_000_000;
const FRESH_SIDES: &[usize] = &[1, 2, 3, 4, 5, 6, 7, 8, 8, 9, 10, 10, 12, 14, 16, 20, 30, 50];
/// Runs that meet a situation which no other has, and the work of finding them.
const NOVEL_RUNS: usize = 8;
const NOVEL_WORK: u64 = 16_000_000;
/// Runs on a grid of one value, the commonest special case of all.
const UNIFORM_RUNS: usize = 4;
/// The work of telling a candidate from its rivals, and of each half of the search for a pair.
const RIVAL_WORK: u64 = 15_000_000;
const PAIR_WORK: u64 = 30_000_000;
/// Runs that are enough to rank edits, or to throw out most of them.
const SAMPLE: usize = 40;
const SAMPLED_WORK: u64 = 20_000;
/// The fewest wrong answers that an edit must give as the program does; and one that fits only most.
const LEAST_MATCHED: usize = 3;
const LEAST_MATCHED_IN_PART: usize = 6;

/// An edit, and how it fares on some runs. Those on which it breaks a `require`, and then does
/// something else than the program, are left out.
pub struct Fit {
    pub variant: Rc<Variant>,
    pub matches: Matches,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Matches {
    /// On how many different inputs a rule file did what the program did, of how many.
    pub matched: usize,
    pub tried: usize,
    /// The same for the inputs that the program fails.
    pub matched_wrong: usize,
    pub tried_wrong: usize,
}

impl Matches {
    pub fn count(&mut self, trial: &Trial, is_matched: bool) {
        self.tried += 1;
        self.matched += usize::from(is_matched);
        self.tried_wrong += usize::from(trial.fails());
        self.matched_wrong += usize::from(trial.fails() && is_matched);
    }

    /// The runs that the program gets right, and the edit does not.
    fn broken(&self) -> usize {
        (self.tried - self.tried_wrong) - (self.matched - self.matched_wrong)
    }
}

fn agrees(trial: &Trial, output: &Output) -> Option<bool> {
    let is_same = trial.is_matched_by(output.text.as_deref());
    (trial.verdict != Verdict::Timeout && (is_same || !output.broke_require)).then_some(is_same)
}

impl Runner<'_> {
    /// Whether a variant does what the program did in a run, if that run counts.
    pub fn matches(&self, variant: &Rc<Variant>, trial: &Trial, is_patient: bool) -> Option<bool> {
        agrees(trial, &self.output(variant, &trial.case, is_patient))
    }

    /// There is none once `is_hopeless` is true of the runs so far.
    fn fit(
        &self,
        variant: &Rc<Variant>,
        trials: &[Rc<Trial>],
        is_patient: bool,
        is_hopeless: impl Fn(Matches) -> bool,
    ) -> Option<Fit> {
        let mut matches = Matches::default();
        let mut always_breaks = true;
        for (index, trial) in trials.iter().enumerate() {
            let output = self.output(variant, &trial.case, is_patient);
            always_breaks &= output.broke_require;
            agrees(trial, &output).inspect(|&it| matches.count(trial, it));
            // An edit that breaks a `require` on most inputs says nothing.
            if is_hopeless(matches) || index >= SAMPLE / 2 + 4 * matches.tried {
                return None;
            }
        }
        // Were runs left out for an edit that always breaks one, nothing could refute it.
        let least = if always_breaks { trials.len().max(1) } else { 1 };
        (matches.tried >= least).then(|| Fit { variant: Rc::clone(variant), matches })
    }

    fn exact_fit(&self, variant: &Rc<Variant>, trials: &[Rc<Trial>]) -> Option<Fit> {
        self.fit(variant, trials, true, |it| it.matched < it.tried)
    }
}

impl Session<'_> {
    /// Those that do what the program did in every run so far, the likeliest first.
    pub(super) fn matching(
        &self,
        variants: impl IntoIterator<Item = Rc<Variant>>,
    ) -> Vec<Rc<Variant>> {
        let mut fits = self.exact_fits(variants);
        fits.sort_by_key(|Fit { variant: it, matches }| {
            (it.edit_count(), Reverse(matches.tried), it.rank())
        });
        fits.into_iter().map(|fit| fit.variant).collect()
    }

    /// The same in the order given, each with its counts.
    pub(super) fn exact_fits(&self, variants: impl IntoIterator<Item = Rc<Variant>>) -> Vec<Fit> {
        let trials = self.log.evidence();
        let fits = variants.into_iter().filter_map(|it| self.runner.exact_fit(&it, &trials));
        fits.filter(|fit| fit.matches.matched_wrong > 0).collect()
    }

    /// Tests the likeliest candidate until one holds up, and gives it with those that are as good.
    pub(super) fn proven(&mut self, mut candidates: Vec<Rc<Variant>>) -> Vec<Rc<Variant>> {
        let are_pairs = candidates.iter().all(|it| it.edit_count() > 1);
        let runner = self.runner;
        let until = runner.work() + if are_pairs { PAIR_WORK } else { ROUNDS_WORK };
        for _ in (0..ROUNDS).take_while(|_| runner.work() < until) {
            candidates.retain(|candidate| candidate.edit_count() <= MOST_EDITS);
            candidates = self.matching(candidates);
            let Some((leader, rivals)) = candidates.split_first() else { break };
            let (leader, mut rivals) = (Rc::clone(leader), rivals.to_vec());
            let mut holds = self.survives(&leader, |this| this.fresh_inputs(&leader))
                && self.survives(&leader, Self::special_inputs);
            // The program may have this mistake and a rarer one too.
            let mut sample = self.log.evidence();
            sample.retain(|trial| trial.case.work < Some(SAMPLED_WORK));
            sample.truncate(SAMPLE / 2);
            let further = runner.neighbours(&leader, EditRank::Odd);
            let further: Vec<_> =
                further.filter(|it| runner.exact_fit(it, &sample).is_some()).collect();
            rivals.extend(further.iter().cloned());
            let telling = |this: &mut Self| {
                this.corpus.tell_apart(&leader, &mut rivals, RIVAL_WORK, usize::MAX)
            };
            holds = holds && self.survives(&leader, telling);
            if self.log.is_late() || holds && !self.is_well_tested(&leader) {
                break;
            } else if holds {
                return with_equals(leader, rivals);
            }
            candidates.extend(further);
        }
        Vec::new()
    }

    /// Many an edit fails where a program crashes, so it must give wrong answers too. And one that
    /// breaks a `require` wherever it would be found out has met no test.
    fn is_well_tested(&self, variant: &Rc<Variant>) -> bool {
        let trials = self.log.evidence();
        let runs: Vec<_> =
            trials.iter().map(|it| (it.verdict, self.runner.matches(variant, it, true))).collect();
        let same = runs.iter().filter(|it| **it == (Verdict::WrongAnswer, Some(true))).count();
        let least = if runs.iter().any(|it| it.0 == Verdict::Crash) { LEAST_MATCHED } else { 1 };
        same >= least.max(runs.iter().filter(|it| it.1.is_none()).count())
    }

    /// The single edits that could be a part of the truth, the most promising first.
    pub(super) fn promising(&mut self) -> Vec<Fit> {
        let more = self.corpus.search(Draw::Independent, TELLING_WORK, |_| true);
        let more: Vec<_> = more.take(SAMPLE.saturating_sub(self.log.trials.len())).collect();
        self.log.try_until(&more, |_| false);
        let mut sample = self.log.evidence();
        sample.truncate(SAMPLE);
        let (runner, until) = (self.runner, self.runner.work() + PAIR_WORK);
        let singles = runner.singles().iter().take_while(|_| runner.work() < until);
        let spoils = |it: Matches| it.broken() > it.matched_wrong + SAMPLE / 8;
        let matters = |fit: &Fit| sample.iter().any(|it| runner.tells(&it.case, &fit.variant));
        let fits = singles.filter_map(|single| runner.fit(single, &sample, false, spoils));
        let mut fits: Vec<_> = fits.filter(matters).collect();
        fits.sort_by_key(|Fit { matches: it, .. }| {
            (Reverse((2 * it.matched_wrong).saturating_sub(it.broken())), it.broken())
        });
        fits
    }

    /// The pairs of edits that hold up. The first of a pair is one of `promising`.
    pub(super) fn proven_pairs(&mut self, promising: &[Fit]) -> Vec<Rc<Variant>> {
        let until = self.runner.work() + PAIR_WORK;
        for (place, base) in promising.iter().enumerate() {
            if self.runner.work() > until || self.log.is_late() {
                break;
            }
            let last_rank = if place < 3 { EditRank::Odd } else { EditRank::Plain };
            let found = self.proven(self.runner.neighbours(&base.variant, last_rank).collect());
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    /// An edit that would be the whole explanation but for one thing: a second mistake, or a special
    /// case in which the program is right. It meets the same tests, and only their runs are counted.
    pub(super) fn partial(&mut self, promising: &[Fit]) -> Option<Fit> {
        let runner = self.runner;
        let fit = |variant: &Rc<Variant>, trials: &[Rc<Trial>]| {
            runner.fit(variant, trials, false, |it| {
                it.broken() > 0 && it.matched_wrong < it.tried_wrong
            })
        };
        let is_most = |Fit { matches: it, .. }: &Fit| {
            it.matched_wrong >= LEAST_MATCHED_IN_PART.max(2 * (it.tried - it.matched))
        };
        let trials = self.log.evidence();
        let mut likely =
            promising.iter().take(MOST_SHOWN).filter_map(|it| fit(&it.variant, &trials));
        let variant = likely.find(|fit| fit.matches.matched_wrong > 0)?.variant;
        let known = self.log.trials.len();
        let cases = [self.fresh_inputs(&variant), self.special_inputs()].concat();
        self.log.try_until(&cases, |_| false);
        fit(&variant, &self.log.trials)?;
        fit(&variant, &self.log.trials[known..]).filter(is_most)
    }

    /// Inputs on which a variant's edits matter, inputs of every size, and some from the user's generator.
    fn fresh_inputs(&mut self, variant: &Rc<Variant>) -> Vec<Rc<Case>> {
        let runner = self.runner;
        let tells = |case: &Rc<Case>| {
            let output = runner.output(variant, case, false);
            let counts = output.text.is_some() || !output.broke_require;
            counts && !self.log.has_seen(case) && !output.is(Some(&case.answer))
        };
        let telling = self.corpus.search(Draw::Mixed, TELLING_WORK, tells);
        let mut cases: Vec<_> = telling.take(TELLING_RUNS).collect();
        cases.extend(self.corpus.sample(FRESH_SIDES, Budget::Light));
        for _ in 0..TELLING_RUNS {
            let seed = self.job.seed.wrapping_add(self.corpus.dice.below(1 << 20) as u64);
            let input = self.log.subject.generate(seed).and_then(Result::ok);
            cases.extend(input.and_then(|input| runner.cases_in(&input).ok()?.pop()));
        }
        cases.retain(|case| case.work.is_some());
        cases
    }

    /// Inputs that meet what no run has yet, and grids of one value. A program's special cases lie
    /// there, and no edit has them.
    fn special_inputs(&mut self) -> Vec<Rc<Case>> {
        let runner = self.runner;
        let situations = |case: &Case| -> BTreeSet<_> {
            runner.sites_of(case).filter(|site| site.fact.is_situation()).collect()
        };
        self.corpus.explore(5, NOVEL_WORK);
        let mut met: BTreeSet<_> =
            self.log.trials.iter().flat_map(|it| situations(&it.case)).collect();
        let kept: Vec<_> = self.corpus.cases().map(|case| (situations(case), case)).collect();
        let mut cases = Vec::new();
        while cases.len() < NOVEL_RUNS
            && let Some((sites, case)) =
                kept.iter().max_by_key(|(it, _)| it.difference(&met).count())
            && !sites.is_subset(&met)
        {
            met.extend(sites);
            cases.push(Rc::clone(case));
        }
        let Some(failure) = self.log.failures().next() else { return cases };
        let (generator, draft) = (&runner.free, &failure.case.draft);
        let grids =
            draft.blocks().into_iter().enumerate().filter(|it| generator.is_grid(it.1.slot));
        let fills = grids.flat_map(|(block, grid)| {
            let seen = self.log.trials.iter().flat_map(|trial| trial.case.draft.blocks());
            let values: BTreeSet<_> =
                seen.filter(|it| it.slot == grid.slot).flat_map(|it| &it.atoms).collect();
            values.into_iter().map(move |&value| of_block(block, move |it| it.atoms.fill(value)))
        });
        for fill in fills.take(UNIFORM_RUNS) {
            let draft = generator.changed(draft, &fill, &mut self.corpus.dice);
            cases.extend(draft.and_then(|draft| runner.case(draft, Budget::Light)));
        }
        cases
    }

    /// Whether the program does what a variant does, on some further inputs.
    fn survives(&mut self, variant: &Rc<Variant>, inputs: impl FnOnce(&mut Self) -> Batch) -> bool {
        let (runner, cases) = (self.runner, inputs(self));
        self.log.try_until(&cases, |it| runner.matches(variant, it, true) == Some(false)).is_none()
    }
}

/// A variant, and those of its equals that are as plain and say something else.
fn with_equals(leader: Rc<Variant>, equals: Vec<Rc<Variant>>) -> Vec<Rc<Variant>> {
    let mut kept = vec![leader];
    for equal in equals {
        let is_plain = equal.rank() <= kept[0].rank().max(EditRank::Classic as usize);
        let is_news = equal.rank() <= EditRank::Classic as usize
            || kept.iter().all(|it| it.lines() != equal.lines());
        if is_plain && is_news && kept.len() < MOST_SHOWN {
            kept.push(equal);
        }
    }
    kept
}
