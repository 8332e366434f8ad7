//! Chooses the cases that a program is given.
//!
//! They never depend on what the program does, or on the time. So a seed gives the same ones however
//! busy the machine is, and however many runs are made at once.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::corpus::{Corpus, Draw};
use super::coverage::{Feature, Limit, Unreached};
use super::edits::EditRank;
use super::log::Trial;
use super::runner::{Budget, Case, Refusal, Runner, is_limit};
use super::variant::Variant;
use crate::diagnostic::Fault;
use crate::generate::{Fill, Size};
use crate::messages::message;

/// The commonest mistakes show within this many turns, before any edit has been worked out.
const PLAIN_TURNS: usize = 12;
/// The work of one search for a case that tells the rule file from its edits, and of them all.
const EDIT_WORK: u64 = 1_200_000;
const ALL_EDITS_WORK: u64 = 40_000_000;
/// The most work of a novel case that every edit is run on.
const SIFTED_WORK: u64 = 30_000;
/// The work of exploring for one case, up to each turn.
const EXPLORING_WORK: [(usize, u64); 3] =
    [(PLAIN_TURNS, 100_000), (400, 800_000), (usize::MAX, 20_000)];
/// From this turn on, cases climb towards the limits of the rule file, with this much work in all.
const CLIMBING_TURN: usize = 64;
const CLIMBING_WORK: u64 = 40_000_000;

/// One in four turns has one of these, while they last.
pub const EDGES: [(Size, Option<Fill>); 9] = [
    (Size::Smallest, None),
    (Size::About(4), Some(Fill::Emptiest)),
    (Size::About(4), Some(Fill::Fullest)),
    (Size::Smallest, Some(Fill::Emptiest)),
    (Size::Smallest, Some(Fill::Fullest)),
    (Size::About(20), None),
    (Size::About(6), Some(Fill::Highest)),
    (Size::About(60), Some(Fill::Fullest)),
    (Size::About(60), Some(Fill::Emptiest)),
];

#[derive(Default)]
pub struct Schedule {
    turn: usize,
    /// Cases that did something new, and that have not been chosen.
    novel: Vec<Rc<Case>>,
    /// Cases whose answers depend on a limit.
    at_limits: Vec<Rc<Case>>,
    /// How many of the chosen cases have each feature.
    features: FxHashMap<Feature, u64>,
    chosen: FxHashSet<u64>,
    /// The edits that no case has told from the rule file yet, and the work of looking for one.
    untold: Option<Vec<Rc<Variant>>>,
    edits_work: u64,
}

impl Schedule {
    /// It fails if no input can be made. The inner error is one on which the rule file fails.
    pub fn next(&mut self, corpus: &mut Corpus) -> Result<Result<Rc<Case>, Refusal>, Fault> {
        self.turn += 1;
        if self.turn == CLIMBING_TURN {
            let limits = &corpus.runner.sites.limits;
            limits.iter().for_each(|it| self.climb(corpus, it, limits.len() as u64));
        }
        let steered =
            self.at_limits.pop().or_else(|| match (self.turn % 4, EDGES.get(self.turn / 4)) {
                (1, _) => None,
                (2, _) => self.telling(corpus).or_else(|| self.most_novel(corpus)),
                (3, Some(&(size, fill))) => corpus.extreme(size, fill, Budget::Light),
                (3, None) => None,
                _ => self.most_novel(corpus),
            });
        let case = match steered.filter(|case| !self.chosen.contains(&case.fingerprint)) {
            Some(case) => Ok(case),
            None => self.random(corpus)?,
        };
        Ok(case.inspect(|case| self.note(corpus, case)))
    }

    /// Counts a case as chosen.
    pub fn note(&mut self, corpus: &mut Corpus, case: &Rc<Case>) {
        corpus.offer(case);
        self.chosen.insert(case.fingerprint);
        let features = corpus.runner.coverage(case).into_iter().flat_map(|it| &it.features);
        for &feature in features.chain([&case.outcome]) {
            *self.features.entry(feature).or_default() += 1;
        }
    }

    /// Of the cases that did something new, the one that has most that the program has not met.
    fn most_novel(&mut self, corpus: &mut Corpus) -> Option<Rc<Case>> {
        let &(_, work) = EXPLORING_WORK.iter().find(|(until, _)| self.turn < *until)?;
        self.novel.extend(corpus.explore((3 + self.turn / 5).min(10), work));
        let times = |feature| self.features.get(&feature).copied().unwrap_or(0);
        let novelty = |case: &Case| {
            let features = corpus.runner.coverage(case).into_iter().flat_map(|it| &it.features);
            let rarity: u64 = features.map(|&it| 4096 >> (2 * times(it)).min(13)).sum();
            // A mistake seldom shows in an answer that most inputs have, such as -1.
            rarity / (1 + times(case.outcome))
        };
        let best = (0..self.novel.len()).max_by_key(|&at| novelty(&self.novel[at]))?;
        Some(self.novel.remove(best))
    }

    /// A case that nothing steered, since coverage sees only what the rule file does.
    fn random(&mut self, corpus: &mut Corpus) -> Result<Result<Rc<Case>, Refusal>, Fault> {
        // A run of the program costs more than many small drafts.
        corpus.earn(15);
        // Small at first, and then of every size, though mostly small.
        let mut side = match self.turn {
            turn @ ..40 => 3 + turn / 5,
            turn if turn % 32 == 9 => corpus.dice.pick(&[20, 30, 50, 100]),
            turn if turn % 8 == 5 => corpus.dice.between(8, 20),
            _ => corpus.dice.between(3, 8),
        };
        loop {
            let is_final = side <= 1 || !corpus.runner.generator.pins.is_empty();
            let budget = if is_final { Budget::Full } else { Budget::Light };
            match corpus.runner.attempt(corpus.draft(Size::About(side))?, budget) {
                Ok(case) if !is_final && self.is_stale(&case) && !corpus.dice.one_in(6) => {}
                Err((_, fault)) if !is_final && is_limit(&fault) => side = side * 2 / 3,
                attempt => return Ok(attempt),
            }
        }
    }

    /// Whether it was chosen before, or has an answer that a third of the cases had.
    fn is_stale(&self, case: &Case) -> bool {
        let with_its_answer = self.features.get(&case.outcome).copied().unwrap_or(0);
        self.chosen.contains(&case.fingerprint) || 3 * with_its_answer > self.turn as u64
    }

    /// A case that tells the rule file from an edit that no case has yet.
    fn telling(&mut self, corpus: &mut Corpus) -> Option<Rc<Case>> {
        if self.turn < PLAIN_TURNS || self.edits_work > ALL_EDITS_WORK {
            return None;
        }
        let runner = corpus.runner;
        let untold = self.untold.get_or_insert_with(|| runner.singles().to_vec());
        let started = runner.work();
        let until = started + EDIT_WORK;
        // Cases that did something new are the likeliest to tell, so the newest few go first.
        let cheap = self.novel.iter().rev().filter(|it| it.work < Some(SIFTED_WORK)).take(4);
        let mut novel = cheap.take_while(|_| runner.work() < until);
        let case = novel.find(|case| runner.sift(case, &runner.original, untold)).cloned();
        // Many edits mean the same as the rule file, so the likelier mistakes get turns to themselves.
        let last_rank = [EditRank::Known, EditRank::Classic, EditRank::Odd][self.turn / 4 % 3];
        let case = case.or_else(|| {
            let (mut sought, work) = (untold.clone(), until.saturating_sub(runner.work()));
            sought.retain(|it| it.rank() <= last_rank as usize);
            let case = corpus.tell_apart(&runner.original, &mut sought, work, 1).pop();
            case.filter(|case| runner.sift(case, &runner.original, untold))
        });
        self.edits_work += runner.work() - started;
        case
    }

    /// Mutates the case that comes nearest to a limit, until some just reach it and just pass it.
    fn climb(&mut self, corpus: &mut Corpus, limit: &Limit, shares: u64) {
        let runner = corpus.runner;
        let mut edits = self.untold.clone().unwrap_or_default();
        edits.retain(|edit| edit.moves(limit));
        let reached = |case: &Case| runner.coverage(case)?.value(&limit.site);
        // A run that the limit cuts off says nothing of how far it would have gone.
        let height = |case: &Case| reached(case).filter(|&value| value < limit.value);
        let Some(mut best) = corpus.cases().max_by_key(|case| height(case)).cloned() else {
            return;
        };
        let mut level = height(&best);
        let until = runner.work() + CLIMBING_WORK / shares;
        while !edits.is_empty() {
            let goal = |case: &Rc<Case>| {
                let is_near = reached(case).is_none_or(|value| value >= limit.value - 1);
                let tells = is_near && runner.sift(case, &runner.original, &mut edits);
                self.at_limits.extend(tells.then(|| Rc::clone(case)));
                let height = if tells { Some(limit.value) } else { height(case) };
                let is_higher = height >= level;
                level = level.max(height);
                is_higher
            };
            let work = until.saturating_sub(runner.work());
            let Some(case) = corpus.search(Draw::Near(&best), work, goal).next() else { return };
            best = case;
        }
    }

    /// The limits that no answer depended on, and the known mistakes that no case would have shown.
    pub fn untested(&mut self, runner: &Runner, trials: &[Rc<Trial>]) -> Vec<Unreached> {
        let mut edits = self.untold.take().unwrap_or_default();
        edits.retain(|it| runner.may_matter(it));
        let until = runner.work() + ALL_EDITS_WORK;
        for trial in trials.iter().take_while(|_| runner.work() < until) {
            runner.sift(&trial.case, &runner.original, &mut edits);
        }
        let untested = |edit: &Rc<Variant>| {
            let (line, clause) = edit.wordings().remove(0);
            let summary = match runner.sites.limits.iter().find(|it| edit.moves(it)) {
                Some(limit) => message!("untested-limit", limit = limit.value),
                None => message!("untested-mistake", edit = clause),
            };
            Unreached { line, summary }
        };
        edits.iter().map(untested).collect()
    }
}
