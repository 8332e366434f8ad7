//! Looks for an input on which the program and the rule file disagree.

use std::rc::Rc;
use std::time::Instant;

use super::lab::{Attempt, Case, Lab};
use super::probe::Prober;
use super::subject::{Trial, Verdict, Witness};
use super::variant::Variant;
use super::{Halt, Plan, Tally};
use crate::tools::generate::Size;

/// The commonest mistakes show within this many runs, before any edit has been worked out.
const PLAIN_RUNS: usize = 8;
/// The work of one hunt for an input that tells the rule file from its edits, and of them all.
const HUNT_WORK: u64 = 1_500_000;
const ALL_HUNTS_WORK: u64 = 80_000_000;
/// Inputs in a row that the rule file fails on, before the search ends.
const FAULTS_IN_A_ROW: usize = 100;

pub struct Search<'a> {
    lab: &'a Lab<'a>,
    plan: &'a Plan,
    prober: Prober<'a>,
    /// The edits that no input has told from the rule file yet.
    untold: Option<Vec<Rc<Variant>>>,
    hunted: u64,
    /// How many inputs have been asked for.
    turn: usize,
    pub tally: Tally,
}

impl<'a> Search<'a> {
    pub fn new(lab: &'a Lab<'a>, plan: &'a Plan) -> Self {
        let prober = Prober::new(lab, lab.generator, plan.seed);
        Self { lab, plan, prober, untold: None, hunted: 0, turn: 0, tally: Tally::default() }
    }

    /// The first run that fails, if one does.
    pub fn run(&mut self, witness: &mut Witness) -> Result<Option<Rc<Trial>>, Halt> {
        let (started, mut faults_in_a_row) = (Instant::now(), 0);
        while self.tally.runs < self.plan.runs
            && faults_in_a_row < FAULTS_IN_A_ROW
            && self.plan.duration.is_none_or(|limit| self.turn == 0 || started.elapsed() < limit)
        {
            let case = match self.next_case(witness)? {
                Ok(case) => case,
                Err(fault) => {
                    self.tally.faults += 1;
                    self.tally.first_fault.get_or_insert(fault);
                    faults_in_a_row += 1;
                    continue;
                }
            };
            faults_in_a_row = 0;
            self.tally.runs += 1;
            self.tally.repeats += usize::from(witness.has_seen(&case));
            self.tally.largest = self.tally.largest.max(case.draft.size());
            let mut trial = witness.run(&case)?;
            // A busy machine can make one run late.
            if trial.verdict == Verdict::Timeout {
                trial = witness.run(&case)?;
            }
            if trial.verdict != Verdict::Agree {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    /// The inner error is an input on which the rule file itself fails.
    fn next_case(&mut self, witness: &mut Witness) -> Result<Attempt, Halt> {
        let seed = self.plan.seed.wrapping_add(self.turn as u64);
        self.turn += 1;
        if let Some(input) = witness.subject.generate(seed).transpose()? {
            return Ok(self.lab.case_of_text(input));
        }
        if let Some(case) = self.hunt() {
            return Ok(Ok(case));
        }
        // A run of the program costs more than many small drafts.
        self.prober.earn(15);
        let mut side = self.side();
        // An input that is long work for the engine could time out a correct program.
        while side > 1 && self.lab.generator.pins().is_empty() {
            let draft = self.prober.draft(Size::About(side)).map_err(Halt::NoInput)?;
            match self.lab.quick_case(draft) {
                Some(Ok(case)) if witness.has_seen(&case) && self.prober.dice.below(8) > 0 => {}
                Some(attempt) => return Ok(attempt),
                None => side = side * 2 / 3,
            }
        }
        let draft = self.prober.draft(Size::About(side)).map_err(Halt::NoInput)?;
        Ok(self.lab.case(draft))
    }

    /// Small at first, and then of every size, though mostly small.
    fn side(&mut self) -> usize {
        let dice = &mut self.prober.dice;
        match self.turn {
            turn @ ..40 => 2 + turn / 5,
            turn if turn % 16 == 9 => dice.pick(&[20, 30, 50, 100]),
            turn if turn % 4 == 1 => dice.between(8, 20),
            _ => dice.between(3, 8),
        }
    }

    fn hunt(&mut self) -> Option<Rc<Case>> {
        if self.turn < PLAIN_RUNS || self.turn % 2 == 1 || self.hunted > ALL_HUNTS_WORK {
            return None;
        }
        let untold = self.untold.get_or_insert_with(|| self.lab.singles().to_vec());
        let started = self.lab.work();
        let case = self.prober.hunt(&self.lab.original, untold, started + HUNT_WORK);
        self.hunted += self.lab.work() - started;
        case
    }
}
