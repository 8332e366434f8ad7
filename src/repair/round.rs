//! What is known of one version of the program: which inputs it fails, and what its edits do to them.

use rustc_hash::FxHashMap;

use super::Host;
use super::edit::Edit;
use super::proof::Found;
use super::schema::Schema;
use super::tree::Tree;
use super::trials::{Harness, Outcome, Trial, UNEDITED};
use crate::stress::Evidence;

/// The fresh inputs that a search starts with.
const FIRST_FRESH: usize = 100;

/// Edits and inputs go by their positions, here and in the evidence.
pub struct Round<'a, 'e> {
    pub tree: &'a Tree,
    pub host: &'a mut dyn Host,
    pub evidence: &'a mut Evidence<'e>,
    /// What led to this version. A mistake is often made twice.
    pub earlier: &'a [Found],
    pub edits: Vec<Edit<'a>>,
    pub harness: Harness,
    /// By edit and input.
    pub outcomes: FxHashMap<(usize, usize), Outcome>,
    /// The inputs that this version fails and passes, the quickest first.
    pub failing: Vec<usize>,
    pub passing: Vec<usize>,
    /// The id of the statement that each probe counts, in order.
    pub probes: Vec<usize>,
    /// What is known of each line: how many times as likely it is to hold the mistake.
    pub suspicion: FxHashMap<usize, f32>,
}

/// What an edit does to the inputs that it has met.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub mended: usize,
    pub unmended: usize,
    pub broken: usize,
}

impl Score {
    /// A wrong program is sometimes right by luck, so mending one of its mistakes may break a few.
    pub fn is_promising(self) -> bool {
        4 * self.broken <= self.mended && self.unmended < 3 * self.mended
    }

    pub fn share(self) -> f32 {
        let failed = (self.mended + self.unmended).max(1);
        (self.mended as f32 - 3.0 * self.broken as f32) / failed as f32
    }
}

impl<'a, 'e> Round<'a, 'e> {
    /// Runs this version on the inputs, with probes. None if it cannot be made into a schema.
    pub fn new(
        tree: &'a Tree,
        host: &'a mut dyn Host,
        evidence: &'a mut Evidence<'e>,
        earlier: &'a [Found],
    ) -> Option<Self> {
        let edits = vec![Edit::default()];
        let schema = Schema::new(tree, &edits, &[UNEDITED].into(), true);
        host.load(&schema.text).ok()?;
        let inputs: Vec<_> =
            (0..evidence.fresh(FIRST_FRESH).end).chain(evidence.refuting.clone()).collect();
        let (hangs, probes) = (evidence.hangs(), schema.probes.clone());
        let harness = Harness { schema, ..Harness::default() };
        let (outcomes, failing, passing, suspicion) = Default::default();
        let mut round = Self {
            tree,
            host,
            evidence,
            earlier,
            edits,
            harness,
            outcomes,
            failing,
            passing,
            probes,
            suspicion,
        };
        round.classify(&inputs, if hangs { 8 } else { 40 })?;
        if round.unedited(0).is_stopped && !hangs {
            round.classify(&[0], 500)?;
        }
        Some(round)
    }

    pub fn unedited(&self, input: usize) -> &Outcome {
        &self.outcomes[&(UNEDITED, input)]
    }

    /// Whether an edit has been seen to be right on an input.
    pub fn is_right(&self, edit: usize, input: usize) -> bool {
        self.outcomes.get(&(edit, input)).is_some_and(|it| it.is_right)
    }

    /// How many of the failing inputs, and of the passing ones, run the statement of a probe.
    pub fn reaching(&self, probe: usize) -> [usize; 2] {
        let reaches = |&&input: &&usize| self.unedited(input).counts.get(probe) > Some(&0);
        [&self.failing, &self.passing].map(|inputs| inputs.iter().filter(reaches).count())
    }

    /// Makes a line so many times as likely to hold the mistake, and those `beside` it.
    pub fn suspect(&mut self, line: usize, factor: f32, beside: f32) {
        for near in line.saturating_sub(2)..=line + 1 {
            let known = self.suspicion.entry(near).or_insert(1.0);
            *known = known.max(if near == line { factor } else { beside });
        }
    }

    /// Runs each of the edits on each input that it has not met. A run may take so many
    /// milliseconds' steps, or several times as many as the unedited program took.
    pub fn try_all(&mut self, edits: &[usize], inputs: &[usize], milliseconds: u64) -> Option<()> {
        let mut trials = Vec::new();
        for &edit in edits {
            // Wider bounds of a loop may rightly take many times as long.
            let mut places = self.edits[edit].changes.iter().map(|it| it.node);
            let times =
                if places.any(|it| !it.is_statement() && it.is_in_for_head()) { 20 } else { 5 };
            for &input in inputs {
                let usual = self.outcomes.get(&(UNEDITED, input)).filter(|it| !it.is_stopped);
                let limit = milliseconds * self.tree.language.pace()
                    + usual.map_or(0, |it| it.steps * times);
                let known = self.outcomes.get(&(edit, input));
                let is_open = known.is_none_or(|it| it.is_stopped && it.steps < limit);
                trials.extend(is_open.then_some(Trial { edit, input, limit }));
            }
        }
        let outcomes = self.run(&trials)?.into_iter();
        self.outcomes.extend(outcomes.map(|(trial, outcome)| ((trial.edit, trial.input), outcome)));
        Some(())
    }

    /// Adds inputs to the failing or the passing ones. One that is only slow is neither.
    pub fn classify(&mut self, inputs: &[usize], milliseconds: u64) -> Option<()> {
        self.try_all(&[UNEDITED], inputs, milliseconds)?;
        let mut all = [&self.failing, &self.passing, inputs].concat();
        all.retain(|&input| !self.is_only_slow(input));
        all.sort_by_key(|&input| (self.unedited(input).steps, input));
        all.dedup();
        (self.passing, self.failing) = all.iter().partition(|&&it| self.unedited(it).is_right);
        Some(())
    }

    pub fn is_only_slow(&self, input: usize) -> bool {
        let is_stopped = self.outcomes.get(&(UNEDITED, input)).is_some_and(|it| it.is_stopped);
        is_stopped && !self.evidence.known.get(input).copied().unwrap_or(self.evidence.hangs())
    }

    pub fn score(&self, edit: usize, inputs: impl IntoIterator<Item = usize>) -> Score {
        let mut score = Score::default();
        for input in inputs.into_iter().filter(|&it| !self.is_only_slow(it)) {
            let is_right = |edit| self.outcomes.get(&(edit, input)).map(|it| it.is_right);
            match (is_right(UNEDITED), is_right(edit)) {
                (Some(false), Some(true)) => score.mended += 1,
                (Some(false), Some(false)) => score.unmended += 1,
                (Some(true), Some(false)) => score.broken += 1,
                _ => {}
            }
        }
        score
    }

    pub fn total(&self, edit: usize) -> Score {
        self.score(edit, self.failing.iter().chain(&self.passing).copied())
    }
}
