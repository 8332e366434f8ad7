//! Shrinks a failure: by running the program, or by running a variant that stands in for it.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::lab::{Case, Lab, alike};
use super::shrink::{Judge, Shrinker, measure};
use super::subject::{Trial, Verdict, Witness};
use super::variant::Variant;
use crate::tools::generate::Draft;

/// Shrinking takes about this long, but a slow program is given `LEAST_RUNS` within `LONGEST`.
const USUAL: Duration = Duration::from_millis(1500);
const LEAST_RUNS: usize = 80;
const LONGEST: Duration = Duration::from_secs(8);
const MOST_RUNS: usize = 3000;
/// Each run that is late takes the whole time-out.
const MOST_TIMEOUTS: usize = 3;
const STAND_IN_WORK: u64 = 20_000_000;

/// How hard to try.
#[derive(Clone, Copy)]
pub enum Effort {
    /// Only drop rows, columns and records.
    Crop,
    /// Every pass, with this many random tries whenever they are stuck.
    Full { shakes: usize },
}

/// The simplest run that was found to fail as this one does.
pub fn by_program(
    lab: &Lab,
    witness: &mut Witness,
    failure: Rc<Trial>,
    effort: Effort,
) -> Rc<Trial> {
    let start = Rc::clone(&failure.case);
    let mut judge =
        ByProgram { lab, witness, best: failure, started: Instant::now(), runs: 0, timeouts: 0 };
    let mut shrinker = Shrinker::new(&lab.free, &mut judge, &start.draft);
    match effort {
        Effort::Crop => shrinker.crop(),
        Effort::Full { shakes } => shrinker.shrink(shakes),
    };
    judge.best
}

/// The simplest case that was found to tell a variant from the rule file.
pub fn by_stand_in(lab: &Lab, variant: &Rc<Variant>, start: &Rc<Case>) -> Rc<Case> {
    let until = lab.work() + STAND_IN_WORK;
    let mut judge = ByStandIn { lab, variant, best: Rc::clone(start), until };
    Shrinker::new(&lab.free, &mut judge, &start.draft).shrink(2000);
    judge.best
}

struct ByProgram<'a, 'w> {
    lab: &'a Lab<'a>,
    witness: &'a mut Witness<'w>,
    best: Rc<Trial>,
    started: Instant,
    runs: usize,
    timeouts: usize,
}

impl Judge for ByProgram<'_, '_> {
    fn still_fails(&mut self, draft: &Draft) -> bool {
        let case = match self.best.case.work {
            Some(_) => self.lab.light_case(draft.clone()),
            None => self.lab.case(draft.clone()).ok(),
        };
        let Some(trial) = case.and_then(|case| self.witness.recall_or_run(&case).ok()) else {
            return false;
        };
        self.runs += 1;
        self.timeouts += usize::from(trial.verdict == Verdict::Timeout);
        let fails = trial.fails_like(&self.best);
        if fails && measure(draft) < measure(&self.best.case.draft) {
            self.best = trial;
        }
        fails
    }

    fn is_spent(&self) -> bool {
        let elapsed = self.started.elapsed();
        self.runs >= MOST_RUNS
            || self.runs >= LEAST_RUNS && elapsed > USUAL
            || self.timeouts >= MOST_TIMEOUTS && elapsed > USUAL
            || elapsed > LONGEST
    }
}

struct ByStandIn<'a> {
    lab: &'a Lab<'a>,
    variant: &'a Rc<Variant>,
    best: Rc<Case>,
    until: u64,
}

impl Judge for ByStandIn<'_> {
    fn still_fails(&mut self, draft: &Draft) -> bool {
        let Some(case) = self.lab.light_case(draft.clone()) else { return false };
        let output = self.lab.output(self.variant, &case);
        let fails = output.is_some() && !alike(output.as_deref(), Some(&case.answer));
        if fails && measure(draft) < measure(&self.best.draft) {
            self.best = case;
        }
        fails
    }

    fn is_spent(&self) -> bool {
        self.lab.work() > self.until
    }
}
