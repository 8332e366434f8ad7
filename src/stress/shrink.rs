//! Makes a failing input smaller and plainer: by running the program, or something that stands in
//! for it.

use std::hash::BuildHasher;
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Session;
use super::log::{Trial, Verdict};
use super::runner::{Budget, Case, Runner};
use crate::generate::{Dice, Pass};

/// A slow program's input is left as it is after this long.
const LONGEST: Duration = Duration::from_secs(20);
/// Each run that is late takes the whole time-out.
const MOST_TIMEOUTS: usize = 3;
/// The engine's work in one shrinking of a light case, and of any other.
const WORK: u64 = 15_000_000;
const LARGE_WORK: u64 = 300_000_000;
/// A larger input has more to gain, so it gets one more run in vain for so many values.
const VALUES_PER_RUN: usize = 4;
/// How many light cases are offered together, so that they can be run at once.
const AT_ONCE: usize = 4;

/// How many runs of the program shrinking may take. Being counts, they end it at the same input on
/// every machine.
#[derive(Clone, Copy)]
pub struct Effort {
    pub runs: usize,
    /// Runs in a row that get nowhere.
    pub patience: usize,
}

/// The simplest case that was found to pass a test. When the passes are stuck, it makes up to `shakes`
/// random tries. `first_that_passes` is offered simpler cases, and may look at several at once.
pub fn shrink(
    runner: &Runner,
    mut best: Rc<Case>,
    shakes: usize,
    mut first_that_passes: impl FnMut(&mut dyn Iterator<Item = Rc<Case>>) -> Option<Rc<Case>>,
) -> Rc<Case> {
    let passes = [Pass::Crop, Pass::Thin, Pass::Lighten, Pass::Pair, Pass::Shake(shakes)];
    let until = runner.work() + if best.work.is_some() { WORK } else { LARGE_WORK };
    let (generator, dice, mut tried) = (&runner.free, &mut Dice::new(0), FxHashSet::default());
    // Where the list of changes is taken up again, and whether this pass has got anywhere.
    let (mut pass, mut resume, mut has_gained) = (0, 0, false);
    while pass < passes.len() && runner.work() < until {
        let budget = if best.work.is_some() { Budget::Light } else { Budget::Large };
        let (changes, complexity) =
            (generator.simplifications(&best.draft, passes[pass]), best.draft.complexity());
        let changes = changes.iter().enumerate().skip(resume).take_while(|_| runner.work() < until);
        let mut offered = Vec::new();
        let found = first_that_passes(&mut changes.filter_map(|(index, change)| {
            let draft = generator.changed(&best.draft, change, dice)?;
            let is_smaller = draft.size() < complexity.0 || !matches!(passes[pass], Pass::Shake(_));
            let is_simpler = is_smaller && draft.complexity() < complexity;
            let draft =
                Some(draft).filter(|it| is_simpler && tried.insert(FxBuildHasher.hash_one(it)))?;
            runner.case(draft, budget).inspect(|it| offered.push((index, Rc::clone(it))))
        }));
        let is_found = |case| found.as_ref().is_some_and(|it| Rc::ptr_eq(it, case));
        let mut rest = offered.iter().skip_while(|(_, case)| !is_found(case));
        match rest.next() {
            Some((index, case)) => {
                // Those after the one that was found were not really tried.
                rest.for_each(|(_, it)| _ = tried.remove(&FxBuildHasher.hash_one(&it.draft)));
                (best, has_gained) = (Rc::clone(case), passes[pass] == Pass::Lighten);
                (pass, resume) = if has_gained { (pass, *index) } else { (0, 0) };
            }
            None if std::mem::take(&mut has_gained) => (pass, resume) = (0, 0),
            None => (pass, resume) = (pass + 1, 0),
        }
    }
    best
}

impl Session<'_> {
    /// The simplest run that was found to fail as this one does.
    pub(super) fn shrunk(&mut self, failure: Rc<Trial>, effort: Effort) -> Rc<Trial> {
        // An earlier run may already be a simpler failure.
        let alike = self.log.trials.iter().filter(|trial| trial.fails_like(&failure));
        let simplest = alike.chain([&failure]).min_by_key(|it| it.case.draft.complexity());
        let mut best = Rc::clone(simplest.unwrap_or(&failure));
        let (watch, log) = (self.log.subject.stopwatch(), &mut self.log);
        let (mut runs, mut in_vain, mut timeouts) = (0, 0, 0);
        shrink(self.runner, Rc::clone(&best.case), 200, |cases| {
            loop {
                let patience = effort.patience + best.size() / VALUES_PER_RUN;
                let is_spent =
                    runs >= effort.runs || in_vain >= patience || timeouts >= MOST_TIMEOUTS;
                if is_spent || log.is_late() || watch.spent() > LONGEST {
                    log.was_cut_short |= !is_spent;
                    return None;
                }
                let some: Vec<_> =
                    cases.take(if best.case.work.is_some() { AT_ONCE } else { 1 }).collect();
                some.first()?;
                let found = log.try_until(&some, |trial| {
                    (runs, in_vain) = (runs + 1, in_vain + 1);
                    timeouts += usize::from(trial.verdict == Verdict::Timeout);
                    trial.fails_like(&failure)
                });
                if let Some(trial) = found {
                    (best, in_vain) = (trial, 0);
                    return Some(Rc::clone(&best.case));
                }
            }
        });
        best
    }
}
