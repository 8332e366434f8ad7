//! Looks for one edit that mends the failures, the likeliest edits first.
//!
//! Edits are tried in waves, on one small failing input. Dozens may mend that, so the survivors meet
//! ever more of the other inputs. What a wave shows of each line orders the next.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::SEARCH_TIME;
use super::edit::{Edit, Side};
use super::edits::edits_of;
use super::proof::Found;
use super::round::{Round, Score};
use super::schema::sites_of;
use super::tree::{Language, Node};

/// At each stage: the failing and the passing inputs met so far, and the edits that may enter it.
/// Last come the milliseconds that a run may take beyond the usual.
const STAGES: [(usize, usize, usize, u64); 4] =
    [(1, 0, 800, 3), (2, 2, 100, 6), (10, 15, 20, 25), (usize::MAX, usize::MAX, 5, 100)];
/// How many edits that need a build of their own are tried.
const MOST_BUILT: usize = 4;

impl<'a> Round<'a, '_> {
    pub fn search(mut self) -> Option<Found> {
        if !self.earlier.is_empty()
            && let Some(found) = self.proved_unedited()
        {
            return Some(found);
        }
        let (built, held): (Vec<_>, Vec<_>) =
            edits_of(self.tree).into_iter().partition(|it| it.needs_build);
        // These come first, as a program that reads stray memory may fail only outside the schema.
        self.try_built(built).or_else(|| self.try_held(held))
    }

    fn try_held(&mut self, edits: Vec<Edit<'a>>) -> Option<Found> {
        let preferred =
            self.evidence.slipped.into_iter().chain([0]).find(|it| self.failing.contains(it));
        let target = preferred.or(self.failing.first().copied())?;
        // Shrinking may have led to a rare second mistake, so an ordinary failure is tried too.
        let fresh = self.failing.iter().copied().filter(|&it| it >= self.evidence.known.len());
        let ordinary = fresh.filter(|_| !self.evidence.hangs()).find(|&it| it != target);
        let by_coverage = self.suspicion_by_coverage([target, ordinary.unwrap_or(target)]);
        let edits = edits.into_iter().filter(|edit| sites_of(edit).is_some());
        let mut waiting = edits
            .filter_map(|it| Some(Edit { weight: self.prior(&it, &by_coverage)?, ..it }))
            .collect();
        let mut best: Option<usize> = None;
        // Time is kept for the next mistake, once an edit mends a good part of the failures.
        let is_good = |round: &Self, edit: usize| round.total(edit).share() > 0.5;
        for wave in 0.. {
            // A build costs a second however few edits it holds.
            let usual =
                if self.tree.language.is_compiled() { 1500 } else { 1000 } + 500 * wave.min(2);
            let most = if best.is_some_and(|it| is_good(self, it)) { 600 } else { usual };
            let mut edits = self.next_wave(&mut waiting, most, target);
            let time = if wave == 0 { SEARCH_TIME * 5 / 4 } else { SEARCH_TIME };
            if edits.is_empty() || best.is_some() && wave > 2 || self.host.spent() > time {
                break;
            }
            let Some(mut survivors) = self.sift(&edits, target) else { break };
            let has_good = survivors.iter().chain(&best).any(|&it| is_good(self, it));
            if let Some(other) = ordinary.filter(|_| wave < 2 && !has_good) {
                edits.retain(|&edit| !self.is_right(edit, target));
                edits.truncate(self.affordable(other, 1200));
                survivors.extend(self.sift(&edits, other).unwrap_or_default());
            }
            for &edit in &survivors {
                // An input that refutes one edit often refutes the next.
                self.try_all(&[edit], &[&self.failing[..], &self.passing].concat(), 100)?;
                if let Score { unmended: 0, broken: 0, .. } = self.total(edit)
                    && self.host.spent() < 2 * SEARCH_TIME
                    && let Some(found) = self.prove(edit)
                {
                    return Some(found);
                }
            }
            let promising =
                best.into_iter().chain(survivors).filter(|&it| self.total(it).is_promising());
            best =
                promising.min_by(|&a, &b| self.total(b).share().total_cmp(&self.total(a).share()));
        }
        Some(self.partial(best?))
    }

    /// For each statement that runs on a target, how much more it goes with failures than one that
    /// always runs (Ochiai's measure).
    fn suspicion_by_coverage(&self, targets: [usize; 2]) -> FxHashMap<usize, f32> {
        let ochiai =
            |[failed, passed]: [usize; 2]| failed as f32 / ((failed + passed).max(1) as f32).sqrt();
        let is_measured = |&&input: &&usize| !self.unedited(input).counts.is_empty();
        let all = [&self.failing, &self.passing].map(|it| it.iter().filter(is_measured).count());
        let usual = ochiai(all).max(0.1);
        let measure = |probe| (ochiai(self.reaching(probe)) / usual).powi(2).clamp(0.2, 5.0);
        let is_run =
            |probe| targets.iter().any(|&it| self.unedited(it).counts.get(probe) != Some(&0));
        let reached = (0..self.probes.len()).filter(|&probe| is_run(probe));
        reached.map(|probe| (self.probes[probe], measure(probe))).collect()
    }

    /// None if the edit is in code that no target runs.
    fn prior(&self, edit: &Edit, by_coverage: &FxHashMap<usize, f32>) -> Option<f32> {
        let statements = edit.changes.iter().map(|change| change.node.statement());
        let factors =
            statements.filter_map(|it| it.map_or(Some(&1.0), |it| by_coverage.get(&it.id)));
        // A change in several places comes after that in each alone, which may be enough.
        let is_copied = edit.changes.iter().all(|it| it.text == edit.changes[0].text);
        let factor = factors.copied().reduce(if is_copied { f32::min } else { f32::max })?;
        let is_repeated = self.earlier.iter().any(|it| it.likeness == edit.likeness);
        Some(edit.weight * factor * if is_repeated { 10.0 } else { 1.0 })
    }

    /// How many edits can be tried on an input in about so many milliseconds.
    fn affordable(&self, input: usize, milliseconds: u64) -> usize {
        let run = self.unedited(input);
        let pace = self.tree.language.pace();
        (milliseconds * pace / if run.is_stopped { 3 * pace } else { run.steps.max(1) }) as usize
    }

    /// Takes the likeliest of the waiting edits into the round, and gives their positions.
    fn next_wave(&mut self, waiting: &mut Vec<Edit<'a>>, most: usize, target: usize) -> Vec<usize> {
        waiting.sort_by_cached_key(|edit| {
            let suspicion = self.suspicion.get(&edit.place().line()).unwrap_or(&1.0);
            // What is put in beside a statement may matter though the statement does not.
            let least = if edit.changes[0].side == Side::Instead { 0.0 } else { 0.7 };
            Reverse((edit.weight * suspicion.max(least)).to_bits())
        });
        // On a long input a wave is smaller, so that the clock is looked at in time.
        let first = self.edits.len();
        let count = most.min(self.affordable(target, 3000)).max(50);
        // A method of Java's holds 64 KiB of code.
        let room = if self.tree.language == Language::Java { 80_000 } else { usize::MAX };
        let mut bytes: FxHashMap<usize, usize> = FxHashMap::default();
        let taken = waiting.extract_if(.., |edit| {
            let held = bytes.entry(edit.place().function().id).or_default();
            *held += edit.changes[0].text.len().max(60) + 40;
            *held < room
        });
        self.edits.extend(taken.take(count));
        (first..self.edits.len()).collect()
    }

    /// The edits that mend the target and do well on the other inputs, the best first.
    fn sift(&mut self, edits: &[usize], target: usize) -> Option<Vec<usize>> {
        self.try_all(edits, &[target], 3)?;
        let mut survivors = edits.to_vec();
        survivors.retain(|&edit| self.is_right(edit, target));
        for (stage, (failing, passing, most, milliseconds)) in (1..).zip(STAGES) {
            survivors.truncate(most);
            // The quicker inputs, but not only the quickest, which are much alike.
            let some = [(&self.failing, failing), (&self.passing, passing)].map(|(all, count)| {
                let stride = (all.len() * stage / STAGES.len() / count.max(1)).max(1);
                all.iter().copied().skip(stride - 1).step_by(stride).take(count)
            });
            self.try_all(&survivors, &Vec::from_iter(some.into_iter().flatten()), milliseconds)?;
            survivors.retain(|&edit| self.total(edit).is_promising());
            survivors.sort_by_cached_key(|&edit| (-1000.0 * self.total(edit).share()) as i32);
        }
        self.learn(edits, target);
        Some(survivors)
    }

    /// A line is suspect if edits of it mend something, and not if they change nothing at all.
    fn learn(&mut self, edits: &[usize], target: usize) {
        let mut digests: FxHashMap<usize, Vec<u64>> = FxHashMap::default();
        for &edit in edits {
            let digest = self.outcomes[&(edit, target)].digest;
            digests.entry(self.edits[edit].place().line()).or_default().push(digest);
        }
        let usual = self.unedited(target).digest;
        digests.retain(|_, all| all.len() >= 4 && all.iter().all(|&it| it == usual));
        digests.keys().for_each(|&line| _ = self.suspicion.entry(line).or_insert(0.15));
        for &edit in edits {
            if self.is_right(edit, target) {
                let Score { mended, unmended, broken } = self.total(edit);
                let share = (mended - 1) as f32 / (mended + unmended + broken) as f32;
                let factor = 2.5 + 12.0 * share * share;
                self.suspect(self.edits[edit].place().line(), factor, factor * 0.6);
            }
        }
    }

    /// Tries edits that no schema can hold: a `global`, or a larger array where one has overflowed.
    fn try_built(&mut self, mut edits: Vec<Edit<'a>>) -> Option<Found> {
        let lines = (1..).zip(self.tree.text.lines());
        let faulty: String =
            lines.filter(|it| self.suspicion.contains_key(&it.0)).map(|it| it.1).collect();
        let is_faulty =
            |array: Node| array.names().take(1).any(|name| faulty.contains(&format!("{name}[")));
        edits.retain(|it| it.place().is_statement() || it.place().parent().is_some_and(is_faulty));
        edits.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let known = self.evidence.examples.iter().zip(&self.evidence.known);
        let failures: Vec<_> = known.filter(|it| *it.1).take(12).map(|it| it.0.clone()).collect();
        edits.into_iter().take(MOST_BUILT).find_map(|edit| {
            let source = edit.apply(self.tree);
            let mends = self.host.build(&source) && self.passes(&failures, false).is_some();
            mends.then_some(Found { source, ..Found::default() })
        })
    }
}
