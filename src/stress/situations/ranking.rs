//! Scores situations by how well they predict a failure.
//!
//! A score is a log-likelihood: how much likelier the runs are if the program fails at one rate
//! where the situation is met and never where it is not, than at one rate everywhere.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;

use crate::stress::coverage::{Condition, Coverage, Site};

/// What is taken off the score of a situation that is told by what never happens.
const NEGATED: f64 = 2.0;
const KEPT: usize = 8;

/// What an input meets, and whether the program fails on it.
pub type Sample = (Rc<Coverage>, bool);

/// The inputs that meet a situation and the others, each with those that the program fails.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Counts {
    pub met: usize,
    pub met_wrong: usize,
    pub others: usize,
    pub others_wrong: usize,
}

/// The best of the situations that `shown` and every other failure meet. Beside an explanation, only
/// a special one adds anything.
pub fn ranked(shown: &Coverage, samples: &[Sample], is_explained: bool) -> Vec<Condition> {
    let seen: BTreeSet<_> = samples.iter().flat_map(|(coverage, _)| coverage.sites()).collect();
    let present = shown.sites().filter(|site| site.fact.is_situation());
    let absent = seen
        .into_iter()
        .filter(|it| it.fact.negated_clause().is_some() && shown.value(it).is_none());
    let guess = |site: Site| {
        let condition = Condition { site, is_negated: shown.value(&site).is_none() };
        let counts = Counts::of(&condition, samples);
        let handicap = site.fact.handicap() + if condition.is_negated { NEGATED } else { 0.0 };
        let is_needed = counts.others > 0 && counts.others_wrong == 0;
        is_needed.then(|| (counts.evidence() - handicap, condition))
    };
    let sites = present.chain(absent).filter(|it| !is_explained || it.fact.is_special());
    let mut guesses: Vec<_> = sites.filter_map(guess).collect();
    guesses.sort_by(|a, b| b.0.total_cmp(&a.0));
    guesses.into_iter().take(KEPT).map(|(_, condition)| condition).collect()
}

impl Counts {
    pub fn of(condition: &Condition, samples: &[Sample]) -> Self {
        let mut table = [[0; 2]; 2];
        for (coverage, fails) in samples {
            table[usize::from(coverage.meets(condition))][usize::from(*fails)] += 1;
        }
        let [(others, others_wrong), (met, met_wrong)] =
            table.map(|[right, wrong]| (right + wrong, wrong));
        Self { met, met_wrong, others, others_wrong }
    }

    /// A situation in which the program is mostly right is only on the way to the cause.
    pub fn is_telling(&self, condition: &Condition) -> bool {
        let least = if condition.site.fact.is_special() { 1.0 / 8.0 } else { 3.0 / 5.0 };
        condition.site.fact.clause().is_some() && self.met_wrong as f64 >= least * self.met as f64
    }

    fn evidence(&self) -> f64 {
        let likelihood = |wrong: usize, all: usize| {
            let term = |part: usize| {
                if part == 0 { 0.0 } else { part as f64 * (part as f64 / all as f64).ln() }
            };
            term(wrong) + term(all - wrong)
        };
        likelihood(self.met_wrong, self.met) + likelihood(self.others_wrong, self.others)
            - likelihood(self.met_wrong + self.others_wrong, self.met + self.others)
    }

    /// The chance that so many of the failures would meet it, if it had nothing to do with them:
    /// Fisher's exact test.
    pub fn luck(&self) -> f64 {
        let log_choose = |all: usize, some: usize| {
            (0..some).map(|taken| ((all - taken) as f64 / (taken + 1) as f64).ln()).sum::<f64>()
        };
        let wrong = self.met_wrong + self.others_wrong;
        let ways = log_choose(self.met + self.others, wrong);
        let chance = |here: usize| {
            (log_choose(self.met, here) + log_choose(self.others, wrong - here) - ways).exp()
        };
        (self.met_wrong..=wrong.min(self.met)).map(chance).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::Counts;

    #[test]
    fn luck_is_fishers_test() {
        // Fisher's lady and her eight cups: all four right in 1 of 70 ways, three or more in 17.
        let luck =
            |right| Counts { met: 4, met_wrong: right, others: 4, others_wrong: 4 - right }.luck();
        assert!((luck(4) - 1.0 / 70.0).abs() < 1e-9);
        assert!((luck(3) - 17.0 / 70.0).abs() < 1e-9);
    }
}
