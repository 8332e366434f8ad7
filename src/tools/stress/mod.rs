//! Finds, shrinks and explains an input on which a program disagrees with a rule file, and makes
//! suites of cases that would catch such programs.

mod edits;
mod explain;
mod lab;
mod probe;
mod reduce;
mod search;
mod shrink;
mod subject;
mod suite;
mod variant;

use std::rc::Rc;
use std::time::Duration;

pub use lab::Case;
pub use subject::{Ending, Obstacle, Phase, Reply, Subject, Trial, Verdict};
pub use suite::{Entry, suite};

use crate::diagnostic::Fault;
use crate::source::Source;
use crate::tools::generate::Generator;
use explain::{Explainer, evidence};
use lab::{Lab, alike};
use reduce::Effort;
use search::Search;
use subject::Witness;
use variant::Variant;

/// When a search that finds nothing ends.
pub struct Plan {
    pub seed: u64,
    pub runs: usize,
    pub duration: Option<Duration>,
}

/// What the search went through.
#[derive(Default)]
pub struct Tally {
    /// Runs of the program, up to the first failure.
    pub runs: usize,
    /// Those of them that were on an input that it had had before.
    pub repeats: usize,
    /// The most values in one input.
    pub largest: usize,
    /// Inputs on which the rule file itself failed. The program never saw them.
    pub faults: usize,
    pub first_fault: Option<(Source, Fault)>,
}

pub struct Finding {
    /// The shrunk input, and what the program made of it.
    pub trial: Rc<Trial>,
    /// How many values the input had before it was shrunk.
    pub first_size: usize,
    /// A different reply to the same input.
    pub other_reply: Option<Reply>,
    /// The likeliest first.
    pub explanations: Vec<Explanation>,
}

/// An edited rule file that behaves as the program does.
pub struct Explanation {
    pub line: usize,
    /// It follows "as if".
    pub summary: String,
    pub rules: String,
    /// Whether `rules` also lacks a `require` that the edit would break.
    pub drops_require: bool,
    /// On how many different inputs it printed what the program did, and how many of those
    /// it failed.
    pub matched: usize,
    pub matched_wrong: usize,
}

/// Why there is no verdict.
pub enum Halt {
    /// The generator could not get past this.
    NoInput(Fault),
    Obstacle(Obstacle),
}

impl From<Obstacle> for Halt {
    fn from(obstacle: Obstacle) -> Self {
        Self::Obstacle(obstacle)
    }
}

pub fn stress(
    rules: &Source,
    generator: &Generator,
    plan: &Plan,
    subject: &mut dyn Subject,
) -> Result<(Tally, Option<Finding>), Halt> {
    let (lab, mut witness) = (Lab::new(rules, generator), Witness::new(subject));
    let mut search = Search::new(&lab, plan);
    witness.subject.enter(Phase::Searching);
    let Some(failure) = search.run(&mut witness)? else { return Ok((search.tally, None)) };
    let first_size = failure.case.draft.size();
    let (mut trial, mut variants) = (failure, Vec::new());
    let mut other_reply = different_reply(&mut witness, &trial)?;
    if other_reply.is_none() {
        let seed = plan.seed.wrapping_add((search.tally.runs + search.tally.faults) as u64);
        (trial, variants) = investigate(&lab, &mut witness, trial, seed);
        other_reply = different_reply(&mut witness, &trial)?;
    }
    let variants = variants.iter().filter(|_| other_reply.is_none());
    let explanations = variants.map(|variant| Explanation::of(variant, &witness)).collect();
    Ok((search.tally, Some(Finding { trial, first_size, other_reply, explanations })))
}

/// Runs the program on the same input again, to see whether it says the same.
fn different_reply(witness: &mut Witness, trial: &Trial) -> Result<Option<Reply>, Obstacle> {
    const REPEATS: usize = 2;
    let is_costly = matches!(trial.reply.ending, Ending::TimedOut | Ending::Flooded);
    for _ in 0..if is_costly { 0 } else { REPEATS } {
        let again = witness.run(&trial.case)?;
        if !again.fails_like(trial) || !alike(again.output().as_deref(), trial.output().as_deref())
        {
            return Ok(Some(again.reply.clone()));
        }
    }
    Ok(None)
}

/// Shrinks and explains. Each helps the other: an explanation stands in for the program at a
/// fraction of the cost, and every run made in shrinking is a test of the explanation.
fn investigate(
    lab: &Lab,
    witness: &mut Witness,
    failure: Rc<Trial>,
    seed: u64,
) -> (Rc<Trial>, Vec<Rc<Variant>>) {
    const THOROUGH: Effort = Effort::Full { shakes: 400 };
    witness.subject.enter(Phase::Shrinking);
    if failure.reply.ending != Ending::Normal {
        let failure = reduce::by_program(lab, witness, failure, THOROUGH);
        return (Rc::clone(&failure), explain_crash(lab, witness, &failure, seed));
    }
    let mut failure = reduce::by_program(lab, witness, failure, Effort::Crop);
    let mut explainer = Explainer::new(lab, seed, &failure);
    let mut variants = Vec::new();
    if failure.case.work.is_some() {
        witness.subject.enter(Phase::Explaining);
        variants = explainer.singles(witness);
    }
    witness.subject.enter(Phase::Shrinking);
    if let Some(variant) = variants.first() {
        let case = reduce::by_stand_in(lab, variant, &failure.case);
        let confirmed = witness.recall_or_run(&case).ok().filter(|it| it.fails_like(&failure));
        failure = confirmed.unwrap_or(failure);
        variants = explainer.matching(variants.into_iter(), &evidence(witness));
    }
    if variants.is_empty() {
        failure = reduce::by_program(lab, witness, failure, THOROUGH);
        witness.subject.enter(Phase::Explaining);
    }
    if variants.is_empty() && failure.case.work.is_some() {
        variants = explainer.singles(witness);
        if variants.is_empty() {
            variants = explainer.pairs(witness);
        }
    }
    (failure, variants)
}

/// Many an edit fails where a program crashes, so one counts only if it gives wrong answers too.
fn explain_crash(lab: &Lab, witness: &mut Witness, failure: &Trial, seed: u64) -> Vec<Rc<Variant>> {
    const WRONG_ANSWERS: usize = 3;
    if failure.verdict != Verdict::Crash || failure.case.work.is_none() {
        return Vec::new();
    }
    witness.subject.enter(Phase::Explaining);
    let variants = Explainer::new(lab, seed, failure).singles(witness);
    let wrong = witness.trials.iter().filter(|trial| trial.verdict == Verdict::WrongAnswer);
    if wrong.count() >= WRONG_ANSWERS { variants } else { Vec::new() }
}

impl Explanation {
    fn of(variant: &Rc<Variant>, witness: &Witness) -> Self {
        let lenient = variant.latest();
        Self {
            line: variant.steps().first().map_or(1, |step| step.line),
            summary: variant.summary(),
            rules: lenient.source.text().to_owned(),
            drops_require: !Rc::ptr_eq(variant, &lenient),
            matched: witness.trials.len(),
            matched_wrong: witness.trials.iter().filter(|it| it.verdict != Verdict::Agree).count(),
        }
    }
}
