//! Shrinks a failure, and looks for something true to say of it, from the plainest cause on.

use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::corpus::Draw;
use super::leniency::Leniency;
use super::log::{Trial, Verdict};
use super::report::{Excerpt, Explanation, Failure, Report};
use super::runner::{Budget, Case};
use super::shrink::{Effort, shrink};
use super::slips::{self, Slip};
use super::subject::{Ending, Phase, Reply};
use super::variant::Variant;
use super::{Session, boards};
use crate::diagnostic::codes::input::BEYOND_LIMIT;
use crate::generate::{Fill, Size};

/// A slow program is left with what has been found after this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Shrinking by the program: where any input fails, of a large input, after an edit has stood in for
/// it, and otherwise.
const NONE: Effort = Effort { runs: 0, patience: 0 };
const ROUGH: Effort = Effort { runs: 40, patience: 16 };
const BRIEF: Effort = Effort { runs: 40, patience: 8 };
const THOROUGH: Effort = Effort { runs: 100, patience: 24 };
/// Edits are tried on an input of up to this many values and this much work without shrinking it first.
const SMALL: usize = 150;
const SMALL_WORK: u64 = 40_000;
/// The work of looking for a smaller input to shrink, once an edit stands in for the program.
const RESTART_WORK: u64 = 3_000_000;

/// What sort of failure it is, which says what is worth looking for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// It does not read the input as it is given.
    Misreading,
    /// It is right, but for extra lines or its layout.
    Extras,
    /// It is right on each case alone.
    Sequence,
    /// Its cases together take too long.
    Slow,
    /// It answers differently each time, so nothing can be learnt by comparing runs.
    Unrepeatable,
    /// It crashes, hangs or prints nothing on every input.
    Constant,
    /// It hangs, or shows a slip, on some inputs.
    Slip,
    /// It may follow another rule.
    Rule,
}

impl Session<'_> {
    pub(super) fn diagnose(mut self, first: Rc<Trial>) -> Report {
        let first_runs = self.tally.runs;
        let mut slips = Vec::new();
        self.start_shrinking(&first);
        let (first, right_but_for_slip) = self.look_past_extra_output(first, &mut slips);
        self.start_shrinking(&first);
        self.corpus.generator = &self.runner.free;
        self.log.allow(PATIENCE);

        let has_extras = !slips.is_empty();
        let is_constant = self.log.trials.iter().all(|trial| trial.fails_like(&first));
        let mut kind = match right_but_for_slip {
            Some(_) => Kind::Extras,
            None => self.kind_of(&first, is_constant, &mut slips),
        };
        let (mut failure, mut candidates, mut other_reply) = (Rc::clone(&first), Vec::new(), None);
        if matches!(kind, Kind::Misreading | Kind::Constant) {
            failure = self.shrunk(failure, NONE);
        } else if kind != Kind::Slow {
            other_reply = self.other_reply(&first, has_extras).or_else(|| {
                (failure, candidates) = match kind {
                    Kind::Sequence => (self.shrunk_sequence(Rc::clone(&first)), Vec::new()),
                    _ => self.shrunk_with_edits(Rc::clone(&first), kind == Kind::Rule),
                };
                self.other_reply(&failure, has_extras)
            });
            kind = if other_reply.is_some() { Kind::Unrepeatable } else { kind };
        }

        let mut shown = Failure::of(&failure, &first, self.log.protocol);
        // Only `--set` can take an input beyond its limits.
        let generator = self.runner.generator;
        let fault = generator
            .pins
            .first()
            .and_then(|_| generator.read_case(&failure.case.input, true).err());
        shown.beyond_limit = fault.filter(|it| it.code == BEYOND_LIMIT).map(|it| it.message);
        (shown.repeatable, shown.details.other_reply) = (other_reply.is_none(), other_reply);
        shown.details.right_but_for_slip = right_but_for_slip;
        shown.details.silence = failure.case.work.is_none().then_some("cause-too-slow");
        shown.details.format =
            generator.program.input().map(|it| Excerpt::of(self.job.rules, it.span));
        // A right program may do anything on an input that its judge would not give.
        let is_to_blame = shown.beyond_limit.is_none();
        let mut report =
            Report { verdict: failure.verdict, slips, failure: Some(shown), ..self.report() };
        report.runs = if kind == Kind::Extras { first_runs } else { report.runs };
        self.log.subject.show(&report);
        if is_to_blame {
            self.find_causes(&mut report, &failure, (kind, is_constant), candidates);
        }
        report.complete &= !self.log.was_cut_short;
        report
    }

    fn kind_of(&mut self, failure: &Rc<Trial>, is_constant: bool, slips: &mut Vec<Slip>) -> Kind {
        if !failure.earlier.is_empty() {
            let is_slow = failure.verdict == Verdict::Timeout && self.tally.is_slow;
            return if is_slow { Kind::Slow } else { Kind::Sequence };
        }
        let misreadings = self.misreadings(failure);
        if !misreadings.is_empty() {
            slips.extend(misreadings);
            return Kind::Misreading;
        }
        let is_slip =
            slips::shown_by(failure.example.request(), &failure.reply, None, None).is_some();
        match failure.reply.ending {
            _ if is_constant && (is_slip || failure.verdict != Verdict::WrongAnswer) => {
                Kind::Constant
            }
            Ending::Normal | Ending::Crashed(_) if !is_slip => Kind::Rule,
            _ => Kind::Slip,
        }
    }

    /// The quickest searches come first, and the search for two edits only if nothing else has served.
    fn find_causes(
        &mut self,
        report: &mut Report,
        failure: &Trial,
        (kind, is_constant): (Kind, bool),
        candidates: Vec<Rc<Variant>>,
    ) {
        let Report { failure: Some(shown), slips, findings, situations, .. } = report else {
            return;
        };
        self.log.subject.enter(Phase::Explaining);
        self.corpus.remember(&failure.case);
        let may_be_misread = matches!(kind, Kind::Constant | Kind::Slip | Kind::Rule);
        if may_be_misread || kind == Kind::Misreading {
            shown.explanations.extend(self.solved_twin());
        }
        let mut variants = self.proven(candidates);
        if may_be_misread && variants.is_empty() {
            shown.details.hardly_right = self.hardly_right();
        }
        let mut situation = None;
        if matches!(kind, Kind::Slip | Kind::Rule) && shown.details.hardly_right.is_none() {
            situation = self.situation(failure, variants.first());
            variants = self.exact_fits(variants).into_iter().map(|fit| fit.variant).collect();
        }
        let request = failure.example.request();
        if variants.is_empty() && kind != Kind::Misreading && failure.verdict != Verdict::Timeout {
            shown.sanitizer = self.log.subject.diagnose(request);
        }
        // A program that crashes on the other inputs has not been seen to print either.
        let has_printed = self.log.trials.iter().any(|it| !it.reply.output.trim().is_empty());
        let is_constant = (is_constant || has_printed).then_some(is_constant);
        slips.extend(match kind {
            Kind::Misreading => None,
            Kind::Sequence => Some(slips::in_sequence(failure)),
            _ => slips::shown_by(request, &failure.reply, is_constant, shown.sanitizer.as_deref()),
        });
        *findings = self.examine(failure);

        let is_mended = findings.repairs.iter().any(|repair| repair.complete);
        let may_be_edits = kind == Kind::Rule
            && failure.verdict == Verdict::WrongAnswer
            && failure.case.work.is_some();
        shown.details.silence = shown.details.silence.or(may_be_edits.then_some("cause-none"));
        if may_be_edits && variants.is_empty() && shown.explanations.is_empty() && !is_mended {
            self.log.allow(PATIENCE);
            self.log.subject.enter(Phase::Explaining);
            let promising = self.promising();
            variants = self.proven_pairs(&promising);
            let partial = variants.is_empty().then(|| self.partial(&promising)).flatten();
            // One that has met those tests without a miss is the whole explanation.
            variants.extend(self.matching(partial.iter().map(|fit| Rc::clone(&fit.variant))));
            if let Some(fit) = partial.filter(|_| variants.is_empty()) {
                shown.details.shows_another_mistake =
                    self.runner.matches(&fit.variant, failure, true) == Some(false);
                shown.partial_explanation = Some(Explanation::of(&fit, self.job.rules));
            }
            situation = situation
                .filter(|it| variants.is_empty() && self.is_met_by_all_failures(&it.meeting));
        }
        if self.hardly_varies() && (!variants.is_empty() || shown.partial_explanation.is_some()) {
            (variants, shown.partial_explanation, shown.details.silence) = (Vec::new(), None, None);
        }
        let fits = self.exact_fits(variants).into_iter();
        shown.explanations.extend(fits.map(|fit| Explanation::of(&fit, self.job.rules)));
        situations.extend(situation);
        if kind == Kind::Rule {
            shown.divergence = boards::divergence(self.runner, &self.log, failure);
        }
        shown.guessed_bounds = self.guessed_bounds(failure);
    }

    /// Whether the program has only an output or two for many answers. Breaking almost any rule does
    /// that, so an edit that matches it says nothing of which.
    fn hardly_varies(&self) -> bool {
        let trials = || self.log.trials.iter();
        let outputs: FxHashSet<_> = trials().map(|it| &it.reply.output).collect();
        let answers: FxHashSet<_> = trials().map(|it| &it.case.answer).collect();
        outputs.len() <= 2 && answers.len() >= 2 * outputs.len()
    }

    /// If the program is right only by chance: on how many inputs it is wrong, of how many.
    fn hardly_right(&mut self) -> Option<(usize, usize)> {
        if !self.is_right_on_several_answers() && self.log.passes().next().is_some() {
            let cases = self.corpus.sample(&[3, 4, 5, 6, 7, 8].repeat(2), Budget::Light);
            self.log.try_until(&cases, |trial| trial.verdict == Verdict::Timeout);
        }
        let (wrong, tried) = (self.log.failures().count(), self.log.trials.len());
        (!self.is_right_on_several_answers() && 2 * wrong > tried).then_some((wrong, tried))
    }

    /// A program that fails at once may fail on everything, which a few small inputs will show.
    fn start_shrinking(&mut self, failure: &Trial) {
        self.log.subject.enter(Phase::Shrinking);
        if failure.verdict == Verdict::Timeout {
            self.log.patience = 1;
        }
        let is_known = self.log.trials.len() > 4 || self.is_right_on_several_answers();
        if is_known || !failure.earlier.is_empty() {
            return;
        }
        let generator = std::mem::replace(&mut self.corpus.generator, &self.runner.free);
        let smallest = self.corpus.extreme(Size::Smallest, Some(Fill::Emptiest), Budget::Cheap);
        let mut cases =
            Vec::from_iter(smallest.map(|case| shrink(self.runner, case, 0, |it| it.next())));
        if failure.verdict != Verdict::Timeout {
            let mut others = self.corpus.sample(&[2, 3, 3, 4, 4, 5, 5, 6, 7], Budget::Cheap);
            // Those with answers of their own come first.
            let mut seen: FxHashSet<_> =
                cases.iter().chain([&failure.case]).map(|it| it.outcome).collect();
            others.sort_by_cached_key(|case| !seen.insert(case.outcome));
            cases.extend(others.into_iter().take(3));
        }
        self.corpus.generator = generator;
        self.log.try_until(&cases, |_| false);
    }

    /// A program that reads another format may still be right where the answer is the usual one. But
    /// where the answer is yes or no, any program's mistakes may all lie on one side.
    fn is_right_on_several_answers(&self) -> bool {
        let wrong: FxHashSet<_> = self.log.failures().map(|it| it.case.outcome).collect();
        let right: FxHashSet<_> = self.log.passes().map(|it| it.case.outcome).collect();
        right.len() >= if wrong.len() == 1 && self.log.trials.len() > 8 { 1 } else { 2 }
    }

    /// Forgives extra lines or another layout, if they are the trouble, and goes on testing. It gives
    /// the failure to report and, if there is no other, how many inputs were right but for that.
    fn look_past_extra_output(
        &mut self,
        first: Rc<Trial>,
        slips: &mut Vec<Slip>,
    ) -> (Rc<Trial>, Option<usize>) {
        let may_have_extras = first.earlier.is_empty() && !self.log.protocol.is_function;
        let leniency = may_have_extras.then(|| slips::leniency_for(&first, &self.log.trials));
        let Some(leniency) = leniency.flatten() else { return (first, None) };
        self.log.set_leniency(leniency);
        let mut earlier = [first.judged(leniency)].into_iter().chain(self.log.trials.clone());
        let other = earlier.find(|trial| trial.fails()).or_else(|| {
            let found = self.find_failure();
            self.log.was_cut_short |= found.is_err();
            found.ok().flatten()
        });
        let forgiven = self.log.passes().count();
        let exact = self.log.trials.iter().filter(|it| !it.judged(Leniency::Exact).fails()).count();
        let Some(other) = other else {
            slips.push(slips::forgiven_by(leniency, true));
            self.log.set_leniency(Leniency::Exact);
            return (first, Some(self.tally.runs.max(forgiven)));
        };
        let is_usual = forgiven >= 2 && 2 * exact < forgiven;
        if is_usual || !other.earlier.is_empty() || slips::has_surplus_lines(&self.log.trials) {
            slips.push(slips::forgiven_by(leniency, false));
            return (other, None);
        }
        // Outputs are mostly exact, so what looked like extra lines was just one wrong answer.
        self.log.set_leniency(Leniency::Exact);
        (other.judged(Leniency::Exact), None)
    }

    /// Runs the program on the same input again, and gives its reply if that is another.
    fn other_reply(&mut self, trial: &Trial, has_extras: bool) -> Option<Reply> {
        if matches!(trial.reply.ending, Ending::TimedOut | Ending::Flooded) {
            return None;
        }
        let again = self.log.try_run(trial.batch())?;
        // A late run only says that the machine is busy, and extra lines may well hold a time.
        let may_vary = has_extras || trial.reply.ending != Ending::Normal;
        let is_same = again.verdict == Verdict::Timeout
            || again.fails_like(trial)
                && (may_vary || Leniency::Exact.accepts(&again.reply.output, &trial.reply.output));
        (!is_same).then(|| again.reply.clone())
    }

    /// An edit that matches the runs so far stands in for the program, at a fraction of the cost. The
    /// edits that matched are given too.
    fn shrunk_with_edits(
        &mut self,
        mut failure: Rc<Trial>,
        may_be_edit: bool,
    ) -> (Rc<Trial>, Vec<Rc<Variant>>) {
        if failure.case.work.is_none_or(|work| work > SMALL_WORK) || failure.size() > SMALL {
            failure = self.shrunk(failure, ROUGH);
            if failure.case.work.is_none() || failure.verdict == Verdict::Timeout {
                return (failure, Vec::new());
            }
        }
        let runner = self.runner;
        let singles = if may_be_edit { runner.singles() } else { &[] };
        let fits = self.matching(singles.iter().cloned());
        let confirmed = fits.first().and_then(|variant| {
            let fails = |case: &Rc<Case>| {
                let output = runner.output(variant, case, false);
                output.text.is_none() == (failure.verdict == Verdict::Crash)
                    && !output.is(Some(&case.answer))
            };
            let shrunk = |case| shrink(runner, case, 1000, |mut it| Iterator::find(&mut it, fails));
            let simplest = shrunk(Rc::clone(&failure.case));
            // No one change may lead on from there, though a smaller input fails too.
            let is_smaller =
                |case: &Rc<Case>| case.draft.size() < simplest.draft.size() && fails(case);
            let smaller = self.corpus.search(Draw::Independent, RESTART_WORK, is_smaller).next();
            let simplest = smaller.map_or(simplest, shrunk);
            self.log.try_until(&[simplest], |trial| trial.fails_like(&failure))
        });
        let effort = if confirmed.is_some() { BRIEF } else { THOROUGH };
        (self.shrunk(failure, effort), fits)
    }
}
