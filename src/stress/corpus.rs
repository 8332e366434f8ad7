//! The inputs that are worth making others from, and the one search among such inputs.
//!
//! The engine is far cheaper than a process, so it sifts many inputs for each that is worth a run.
//! As in a coverage-guided fuzzer, an input is kept if it meets a new situation, meets one a new
//! number of times, or has a new answer. Those with the rarest features are mutated most often.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::coverage::Feature;
use super::runner::{Budget, Case, Runner};
use super::variant::Variant;
use crate::diagnostic::Fault;
use crate::generate::{Dice, Draft, Fill, Generator, Size};

/// How much work, on average, one input may take to generate.
const CREDIT: i64 = 40_000;
/// How many fresh drafts are remembered, and how many cases that met a goal.
const REMEMBERED: usize = 16;
/// Where nearly every input has an answer of its own, a new one soon stops being news.
const ANSWERS_THAT_COUNT: usize = 24;
/// No mutant keeps more of what its parent was the first to do than this.
const FEW_FIRSTS: usize = 16;
/// How many kept inputs compete to be mutated.
const TOURNAMENT: usize = 6;
const SMALL_SIDES: &[usize] = &[2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 7, 8, 10];

/// Where a search gets its inputs.
#[derive(Clone, Copy)]
pub enum Draw<'a> {
    /// Small ones that owe nothing to any other.
    Independent,
    /// Those, and mutants of the cases that met earlier goals.
    Mixed,
    /// Only those that do something new, which are kept. Fresh ones have sides of up to this.
    Novel(usize),
    Near(&'a Case),
}

#[derive(Clone)]
pub struct Corpus<'a> {
    pub runner: &'a Runner<'a>,
    pub generator: &'a Generator<'a>,
    pub dice: Dice,
    kept: Vec<Kept>,
    /// How many inputs have had each feature.
    hits: FxHashMap<Feature, u64>,
    answers: usize,
    /// Below zero when `require`s have made fresh drafts dear.
    credit: i64,
    recent: VecDeque<Draft>,
    found: VecDeque<Rc<Case>>,
}

#[derive(Clone)]
struct Kept {
    case: Rc<Case>,
    /// The features that it was the first to have.
    firsts: Vec<Feature>,
    /// The work that has gone into its mutants.
    spent: u64,
}

impl<'a> Corpus<'a> {
    pub fn new(runner: &'a Runner<'a>) -> Self {
        Self {
            runner,
            generator: runner.generator,
            dice: Dice::new(runner.job.seed),
            kept: Vec::new(),
            hits: FxHashMap::default(),
            answers: 0,
            credit: 20 * CREDIT,
            recent: VecDeque::new(),
            found: VecDeque::new(),
        }
    }

    /// The cases that meet a goal, for as long as this much work lasts.
    pub fn search(
        &mut self,
        draw: Draw,
        work: u64,
        mut goal: impl FnMut(&Rc<Case>) -> bool,
    ) -> impl Iterator<Item = Rc<Case>> {
        let (runner, until) = (self.runner, self.runner.work() + work);
        std::iter::repeat(()).take_while(move |()| runner.work() < until).filter_map(move |()| {
            self.draw(draw).filter(&mut goal).inspect(|case| self.remember(case))
        })
    }

    /// Every case that does something new, and is found with this much work.
    pub fn explore(&mut self, side: usize, work: u64) -> Vec<Rc<Case>> {
        self.search(Draw::Novel(side), work, |_| true).collect()
    }

    /// Up to `most` cases on which some rivals differ from `base`. Those are then no longer rivals.
    pub fn tell_apart(
        &mut self,
        base: &Rc<Variant>,
        rivals: &mut Vec<Rc<Variant>>,
        work: u64,
        most: usize,
    ) -> Vec<Rc<Case>> {
        let (runner, until, mut cases) = (self.runner, self.runner.work() + work, Vec::new());
        while !rivals.is_empty() && cases.len() < most && runner.work() < until {
            let tells = |case: &Rc<Case>| runner.sift(case, base, rivals);
            cases.extend(self.search(Draw::Mixed, until - runner.work(), tells).next());
        }
        cases
    }

    pub fn cases(&self) -> impl DoubleEndedIterator<Item = &Rc<Case>> {
        self.kept.iter().map(|kept| &kept.case)
    }

    /// Has later searches start from this case too.
    pub fn remember(&mut self, case: &Rc<Case>) {
        push_recent(&mut self.found, Rc::clone(case));
    }

    /// Keeps a case if it does something new, and says whether it does.
    pub fn offer(&mut self, case: &Rc<Case>) -> bool {
        let Some(coverage) = self.runner.coverage(case) else { return false };
        let is_new_answer = !self.hits.contains_key(&case.outcome);
        self.answers += usize::from(is_new_answer);
        let answer = (!is_new_answer || self.answers <= ANSWERS_THAT_COUNT).then_some(case.outcome);
        let mut firsts: Vec<_> = coverage.features.iter().copied().chain(answer).collect();
        firsts.retain(|&it| *self.hits.entry(it).and_modify(|hits| *hits += 1).or_insert(1) == 1);
        let is_new = !firsts.is_empty();
        if is_new {
            self.kept.push(Kept { case: Rc::clone(case), firsts, spent: 0 });
        }
        is_new
    }

    /// Allows the work of generating this many inputs.
    pub fn earn(&mut self, inputs: i64) {
        self.credit = (self.credit + inputs * CREDIT).min(100 * CREDIT);
    }

    /// A fresh draft or, while those are too dear, one made from an earlier draft.
    pub fn draft(&mut self, size: Size) -> Result<Draft, Fault> {
        self.earn(1);
        let draft = if self.credit < 0 && !self.recent.is_empty() {
            let earlier = &self.recent[self.dice.below(self.recent.len())];
            let varied = (0..8).find_map(|_| {
                self.generator.changed(earlier, &self.generator.variation(), &mut self.dice)
            });
            varied.unwrap_or_else(|| earlier.clone())
        } else {
            let started = self.generator.work();
            let fresh = self.generator.generate(size, None, &mut self.dice);
            let inevitable = fresh.as_ref().map_or(0, |draft| 8 * draft.size() as i64);
            // What a `generate` block makes is worth more work, as few of its mutants are valid.
            self.earn(if self.generator.program.generator.is_some() { 4 } else { 0 });
            self.credit -= (self.generator.work() - started) as i64 - inevitable;
            let draft = fresh.or_else(|fault| self.recent.back().cloned().ok_or(fault))?;
            self.generator.crowded(&draft, &mut self.dice).unwrap_or(draft)
        };
        push_recent(&mut self.recent, draft.clone());
        Ok(draft)
    }

    pub fn fresh(&mut self, side: usize, budget: Budget) -> Option<Rc<Case>> {
        self.runner.case(self.draft(Size::About(side)).ok()?, budget)
    }

    pub fn sample(&mut self, sides: &[usize], budget: Budget) -> Vec<Rc<Case>> {
        sides.iter().filter_map(|&side| self.fresh(side, budget)).collect()
    }

    /// A case of just this size and fill, if one is soon found.
    pub fn extreme(&mut self, size: Size, fill: Option<Fill>, budget: Budget) -> Option<Rc<Case>> {
        self.runner.case(self.generator.exactly(size, fill, &mut self.dice)?, budget)
    }

    fn draw(&mut self, draw: Draw) -> Option<Rc<Case>> {
        let is_rare = self.dice.one_in(4);
        match draw {
            Draw::Near(case) => self.mutant(case, Budget::Light),
            Draw::Mixed if is_rare && !self.found.is_empty() => {
                let parent = Rc::clone(&self.found[self.dice.below(self.found.len())]);
                self.mutant(&parent, Budget::Cheap)
            }
            Draw::Independent | Draw::Mixed => {
                let side = self.dice.pick(SMALL_SIDES);
                self.fresh(side, Budget::Cheap)
            }
            Draw::Novel(side) if is_rare || self.kept.is_empty() => {
                let side = self.dice.between(side / 2 + 1, side);
                self.fresh(side, Budget::Cheap).filter(|case| self.offer(case))
            }
            Draw::Novel(_) => self.novel_mutant(),
        }
    }

    fn mutant(&mut self, parent: &Case, budget: Budget) -> Option<Rc<Case>> {
        self.runner.case(self.generator.mutant(&parent.draft, &mut self.dice)?, budget)
    }

    fn novel_mutant(&mut self) -> Option<Rc<Case>> {
        let entrants = [(); TOURNAMENT].map(|()| self.dice.below(self.kept.len()));
        let parent = entrants.into_iter().min_by_key(|&at| self.staleness(&self.kept[at]))?;
        let started = self.runner.work();
        let case = self.mutant(&Rc::clone(&self.kept[parent].case), Budget::Cheap);
        let is_new = case.as_ref().is_some_and(|case| self.offer(case));
        let parent = &mut self.kept[parent];
        parent.spent += self.runner.work() - started;
        let case = case?;
        // A mutant that keeps what made its parent special takes its place. So a search can cross a
        // plateau, where no one change gets further.
        let features = &self.runner.coverage(&case)?.features;
        let keeps = |first: &Feature| features.contains(first) || *first == case.outcome;
        if !is_new && parent.firsts.len() <= FEW_FIRSTS && parent.firsts.iter().all(keeps) {
            parent.case = Rc::clone(&case);
        }
        is_new.then_some(case)
    }

    /// Less for an input that has a rare feature, and that little work has gone into.
    fn staleness(&self, kept: &Kept) -> u64 {
        let rarest = kept.firsts.iter().map(|feature| self.hits[feature]).min().unwrap_or(1);
        rarest.saturating_mul(kept.spent + kept.case.work.unwrap_or_default() + 20_000)
    }
}

fn push_recent<T>(recent: &mut VecDeque<T>, item: T) {
    if recent.len() == REMEMBERED {
        recent.pop_front();
    }
    recent.push_back(item);
}
