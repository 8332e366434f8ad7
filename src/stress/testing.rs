//! Gives the program inputs until it fails on one, and keeps count of what it has been through.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::{Condition, Feature, Unreached};
use super::leniency::Leniency;
use super::log::{Batch, Trial, Verdict};
use super::report::{Agreement, Report, UnreachedSize};
use super::runner::{Budget, Refusal};
use super::subject::{Ending, Phase, Usage};
use super::{Halt, Session};
use crate::generate::{Dimension, Extents, Fill, Size};

/// A run that is late is made again with this many times as long.
const PATIENCE: u32 = 10;
/// Inputs in a row that cannot be used, before the search ends.
const SKIPS_IN_A_ROW: usize = 100;
/// A slow program gets three times the usual time to reach this many runs.
const LEAST_RUNS: usize = 120;
/// Sizes are tried at their limits after this many runs, or after half of all if that is sooner. A
/// search of a few runs leaves them out.
const RUNS_BEFORE_LIMITS: usize = 100;
const FEW_RUNS: usize = 30;
/// The engine's work on those inputs, and the part of it within which more are made than must be.
const LIMITS_WORK: u64 = 400_000_000;
const SPARE_LIMITS_WORK: u64 = 15_000_000;
const SPARE_LIMITS: usize = 12;
const LIMIT_FILLS: [Option<Fill>; 4] =
    [Some(Fill::Sparse), None, Some(Fill::Highest), Some(Fill::Fullest)];

/// What the search went through.
#[derive(Clone, Default)]
pub struct Tally {
    /// Runs of the program, up to the first failure, and the cases in them.
    pub runs: usize,
    pub cases: usize,
    /// The different cases among those.
    pub different: FxHashSet<u64>,
    /// The most values in one case.
    pub largest: usize,
    extents: Extents,
    /// How many cases had each answer.
    pub answers: FxHashMap<Feature, usize>,
    /// The start of the answer that most had, and how many.
    pub commonest: (String, usize),
    /// The most of each that any run took.
    usage: Usage,
    /// Whether a run was late, and ended when it was given longer.
    pub is_slow: bool,
    /// Inputs on which the rule file itself failed. The program never saw them.
    pub faults: usize,
    pub first_fault: Option<Refusal>,
    /// Inputs that the host could not run the program on.
    pub beyond_host: usize,
    pub ran_out_of_time: bool,
    /// Whether that was by the clock, before it had had its processor time.
    pub was_starved: bool,
    /// Whether a run failed beside others, and passed alone.
    pub failed_in_company: bool,
}

impl Tally {
    fn unless_refused<T>(&mut self, made: Result<T, Refusal>) -> Option<T> {
        self.faults += usize::from(made.is_err());
        made.map_err(|refusal| _ = self.first_fault.get_or_insert(refusal)).ok()
    }
}

#[derive(Default)]
pub struct Progress {
    /// Made, and next in line.
    queue: VecDeque<Batch>,
    /// How many inputs have been asked for.
    made: usize,
    skips_in_a_row: usize,
    uses_generator: bool,
    /// The bounds of the input, once its sizes have been tried at them.
    bounds: Option<Extents>,
}

type Found = Result<Option<Rc<Trial>>, Halt>;

impl Session<'_> {
    /// The next run that fails. It has one case, unless that is right alone.
    pub(super) fn find_failure(&mut self) -> Found {
        self.log.subject.enter(Phase::Searching);
        let (watch, mut apart) = (self.log.subject.stopwatch(), Duration::ZERO);
        while self.tally.runs < self.job.runs && self.progress.skips_in_a_row < SKIPS_IN_A_ROW {
            let Progress { queue, bounds, uses_generator, .. } = &self.progress;
            let (runs, spent) = (self.tally.runs, watch.spent());
            let allowed = self.job.duration.map(|it| if runs < LEAST_RUNS { 3 * it } else { it });
            let is_late = allowed.is_some_and(|allowed| spent >= allowed + apart);
            let owes_limits = bounds.is_none() && !uses_generator && self.job.runs >= FEW_RUNS;
            let until =
                if owes_limits { RUNS_BEFORE_LIMITS.min(self.job.runs / 2) } else { self.job.runs };
            let mut failure = None;
            if owes_limits && (runs >= until || is_late && runs > 0) {
                failure = self.try_limits()?;
                apart += watch.spent() - spent;
            } else if is_late {
                self.tally.ran_out_of_time = true;
                self.tally.was_starved = watch.worked() < spent;
                break;
            } else if queue.is_empty() && runs == 0 && self.runner.has_stalled() {
                break;
            } else if queue.is_empty() {
                self.make_inputs()?;
            } else {
                failure = self.run_next(self.log.jobs.min(until - runs))?;
            }
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// They are made more at a time as the search goes on, so that an early failure waits for few.
    fn make_inputs(&mut self) -> Result<(), Halt> {
        for _ in 0..(self.progress.made / 4).clamp(2, 16).min(self.job.runs - self.tally.runs) {
            let batch = self.next_input()?;
            if batch.is_empty() {
                self.progress.skips_in_a_row += 1;
                break;
            }
            self.progress.queue.push_back(batch);
        }
        Ok(())
    }

    /// It is empty if the rule file fails on it.
    fn next_input(&mut self) -> Result<Batch, Halt> {
        let (number, runner) = (self.progress.made, self.runner);
        self.progress.made += 1;
        let seed = self.job.seed.wrapping_add(number as u64);
        if let Some(input) = self.log.subject.generate(seed).transpose()? {
            self.progress.uses_generator = true;
            return Ok(self.tally.unless_refused(runner.cases_in(&input)).unwrap_or_default());
        }
        let example = self.job.examples.get(number).filter(|_| runner.generator.pins.is_empty());
        if let Some(Ok(batch)) = example.map(|input| runner.cases_in(input)) {
            batch.iter().for_each(|case| self.schedule.note(&mut self.corpus, case));
            return Ok(batch);
        }
        self.batch_of(runner.protocol.usual_batch())
    }

    /// Cases on which the rule file fails are left out.
    fn batch_of(&mut self, count: usize) -> Result<Batch, Halt> {
        let mut batch = Vec::new();
        for _ in 0..count {
            let case = self.schedule.next(&mut self.corpus).map_err(Halt::NoInput)?;
            batch.extend(self.tally.unless_refused(case));
            if batch.is_empty() && self.runner.has_stalled() {
                break;
            }
        }
        Ok(batch)
    }

    /// Each size alone at its limit, the most cases that an input holds, and then all sizes at once
    /// with each fill. The time for this is apart from that of the search.
    fn try_limits(&mut self) -> Found {
        let (runner, bounds) = (self.runner, self.runner.generator.bounds());
        let sizes = bounds.0.keys().filter(|&&it| runner.generator.is_scale(it));
        let alone = sizes.map(|&size| (Size::Longest(size), None));
        let mut plan: Vec<_> = alone.chain(LIMIT_FILLS.map(|fill| (Size::Largest, fill))).collect();
        let needed = plan.len();
        plan.extend([(Size::Largest, None); SPARE_LIMITS]);
        self.progress.bounds = Some(bounds);
        let most_cases = runner.protocol.largest_batch();
        if most_cases > runner.protocol.usual_batch()
            && let batch = self.batch_of(most_cases)?
            && !batch.is_empty()
            && let Some(failure) = self.run_now(batch)?
        {
            return Ok(Some(failure));
        }
        let (work, mut waited) = (runner.work(), Duration::ZERO);
        for (index, (size, fill)) in plan.into_iter().enumerate() {
            let allowed = if index < needed { LIMITS_WORK } else { SPARE_LIMITS_WORK };
            let is_late = self.job.duration.is_some_and(|limit| waited > limit);
            if is_late || runner.work() - work > allowed || self.tally.runs >= self.job.runs {
                break;
            }
            let case = self.corpus.extreme(size, fill, Budget::Large);
            let Some(case) = case.filter(|case| !self.log.has_seen(case)) else { continue };
            let watch = self.log.subject.stopwatch();
            if let Some(failure) = self.run_now(vec![case])? {
                return Ok(Some(failure));
            }
            waited += watch.spent();
        }
        Ok(None)
    }

    fn run_now(&mut self, batch: Batch) -> Found {
        self.progress.queue.push_front(batch);
        self.run_next(1)
    }

    /// Runs the next few inputs at once. Any after a failure stay in line.
    fn run_next(&mut self, count: usize) -> Found {
        let group: Vec<_> = self.progress.queue.iter().take(count).cloned().collect();
        for trial in self.log.run_all(&group)? {
            self.progress.queue.pop_front();
            let trial = self.confirmed(trial, group.len() > 1)?;
            // Debug prints that are being overlooked can make a run on a large input too long.
            let is_swamped = self.log.leniency != Leniency::Exact
                && trial.case.work.is_none()
                && matches!(trial.reply.ending, Ending::TimedOut | Ending::Flooded);
            if is_swamped || trial.reply.ending == Ending::BeyondHost {
                self.tally.beyond_host += usize::from(!is_swamped);
                self.progress.skips_in_a_row += 1;
                continue;
            }
            self.progress.skips_in_a_row = 0;
            self.count(&trial);
            self.log.record(&trial);
            if trial.fails() {
                return Ok(Some(self.isolated(trial)));
            }
        }
        Ok(None)
    }

    /// The run as it counts. One that is late may only be slow, and runs side by side can spoil each
    /// other's files, so such failures must happen again.
    fn confirmed(&mut self, trial: Rc<Trial>, had_company: bool) -> Result<Rc<Trial>, Halt> {
        let is_late = trial.reply.ending == Ending::TimedOut && trial.patience == 1;
        let may_be_spoilt = had_company && trial.fails() && trial.verdict != Verdict::Timeout;
        if !is_late && !may_be_spoilt {
            return Ok(trial);
        }
        self.log.patience = if is_late { PATIENCE } else { self.log.patience };
        let again = self.log.run_all(&[trial.batch()])?.remove(0);
        if is_late {
            // If it is now in time, the machine was busy.
            let has_ended = again.verdict != Verdict::Timeout;
            self.tally.is_slow |= has_ended && again.reply.usage.time >= trial.reply.usage.time;
            self.log.patience = if self.tally.is_slow { PATIENCE } else { 1 };
        } else if !again.fails() {
            self.log.jobs = 1;
            self.tally.failed_in_company = true;
        }
        Ok(again)
    }

    fn count(&mut self, trial: &Trial) {
        let tally = &mut self.tally;
        tally.runs += 1;
        tally.usage.time = tally.usage.time.max(trial.reply.usage.time);
        tally.usage.memory = tally.usage.memory.max(trial.reply.usage.memory);
        for case in trial.batch() {
            tally.cases += 1;
            tally.different.insert(case.fingerprint);
            tally.largest = tally.largest.max(case.draft.size());
            let extents = self.runner.generator.extents(&case.draft).0.into_iter();
            extents.for_each(|(dimension, extent)| tally.extents.widen(dimension, extent));
            let times = tally.answers.entry(case.outcome).or_default();
            *times += 1;
            if *times > tally.commonest.1 {
                tally.commonest = (case.answer.chars().take(40).collect(), *times);
            }
        }
    }

    /// The report on a program that never failed, with what none of its inputs did.
    pub(super) fn agreement(mut self) -> Report {
        let (runner, generator, rules) = (self.runner, self.runner.generator, self.job.rules);
        let mut met = self.log.trials.iter().flat_map(|it| runner.sites_of(&it.case)).peekable();
        let mut unreached = BTreeSet::new();
        // Where no run could be watched, nothing is known of what they reached.
        if met.peek().is_some() {
            for site in runner.sites.unreached(met) {
                let summary = Condition { site, is_negated: false }.describe(rules);
                unreached.insert(Unreached { line: rules.line_of(site.span.start), summary });
            }
            unreached.extend(self.schedule.untested(runner, &self.log.trials));
        }
        let bounds = self.progress.bounds.take().unwrap_or_else(|| generator.bounds());
        let unreached_size = |(size, (_, limit)): (Dimension, (i64, i64))| {
            let ((name, span), (_, reached)) =
                (generator.name_of(size.0), *self.tally.extents.0.get(&size)?);
            let line = rules.line_of(span.start);
            let unreached = UnreachedSize { line, name, axis: size.1, limit, reached };
            (generator.is_scale(size) && reached < limit).then_some(unreached)
        };
        let agreement = Some(Agreement {
            slow: self.tally.is_slow,
            longest_seconds: self.tally.usage.time.as_secs_f64(),
            most_memory_bytes: self.tally.usage.memory,
            unreached_sizes: bounds.0.into_iter().filter_map(unreached_size).collect(),
        });
        Report { agreement, unreached: Vec::from_iter(unreached), ..self.report() }
    }

    /// What every report has.
    pub(super) fn report(&self) -> Report {
        let Tally { runs, faults: skipped, ran_out_of_time, .. } = self.tally;
        let (tally, has_flags) = (self.tally.clone(), self.log.subject.has_flags());
        Report { runs, skipped, complete: !ran_out_of_time, tally, has_flags, ..Report::default() }
    }
}
