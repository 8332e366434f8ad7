//! Runs edits on inputs, in batches that a harness takes.
//!
//! A batch is words between white space: the counts of probes, sites, inputs and trials; for each
//! input, its text and how many bytes of output matter; and for each trial, its input, its limit of
//! steps, and the count and pairs of its switches. A text is `x` and then its bytes in hexadecimal.
//! The harness answers each trial with a line: `ok`, `crashed` or `stopped`, the steps taken, the
//! output, and the count of each probe. If it cannot compile the schema it says `refused` and a line.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::round::Round;
use super::schema::Schema;
use super::tree::Language;
use crate::stress::Example;

/// The position of the edit that changes nothing.
pub const UNEDITED: usize = 0;
/// How often a schema is built again without the edits that the compiler refuses.
const MOST_BUILDS: usize = 5;
const BATCH_TRIALS: u64 = 1500;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Trial {
    pub edit: usize,
    pub input: usize,
    pub limit: u64,
}

#[derive(Default)]
pub struct Outcome {
    pub is_right: bool,
    /// It had too many steps.
    pub is_stopped: bool,
    pub steps: u64,
    /// Equal for runs that end alike and print the same.
    pub digest: u64,
    /// How often each statement with a probe ran.
    pub counts: Vec<u64>,
}

/// What the host has built.
#[derive(Default)]
pub struct Harness {
    pub schema: Schema,
    pub refused: FxHashSet<usize>,
    /// For each input, the steps of its last run.
    pub steps: FxHashMap<usize, u64>,
}

impl Language {
    /// About how many steps a schema takes in a millisecond.
    pub fn pace(self) -> u64 {
        match self {
            Self::Python => 2000,
            Self::JavaScript => 5000,
            Self::Java => 10_000,
            Self::Cpp | Self::Rust => 20_000,
        }
    }
}

impl Harness {
    /// Leaves out the edits that these lines hold. None if that is no help.
    fn refuse(&mut self, lines: &[usize]) -> Option<()> {
        let count = self.refused.len();
        let schema = std::mem::take(&mut self.schema);
        self.refused.extend(lines.iter().flat_map(|&line| schema.edits_at(line)));
        (self.refused.len() > count).then_some(())
    }
}

impl Round<'_, '_> {
    /// Has the host hold these edits, or those of them that compile.
    fn load(&mut self, mut edits: BTreeSet<usize>) -> Option<()> {
        for _ in 0..MOST_BUILDS {
            edits.retain(|edit| !self.harness.refused.contains(edit));
            self.harness.schema = Schema::new(self.tree, &self.edits, &edits, false);
            let Err(lines) = self.host.load(&self.harness.schema.text) else { return Some(()) };
            self.harness.refuse(&lines)?;
        }
        None
    }

    /// An edit that does not compile is wrong. None if nothing can be run.
    pub fn run(&mut self, trials: &[Trial]) -> Option<FxHashMap<Trial, Outcome>> {
        let mut outcomes: FxHashMap<_, _> =
            trials.iter().map(|&it| (it, Outcome::default())).collect();
        let mut waiting = trials.to_vec();
        loop {
            let (loaded, refused) = (&self.harness.schema.switches, &self.harness.refused);
            waiting.retain(|it| !refused.contains(&it.edit));
            let wanted: BTreeSet<_> = waiting.iter().map(|it| it.edit).chain([UNEDITED]).collect();
            // A script is compiled at each start, so a small schema is worth making.
            let is_wasteful =
                !self.tree.language.is_compiled() && loaded.len() > 20 + 4 * wanted.len();
            if waiting.is_empty() {
                return Some(outcomes);
            } else if is_wasteful || wanted.iter().any(|edit| !loaded.contains_key(edit)) {
                self.load(wanted)?;
                continue;
            }
            let batches = self.batches(&mut waiting);
            let texts: Vec<_> = batches.iter().map(|batch| self.write(batch)).collect();
            let replies = self.host.run_harness(&texts)?;
            if let Some(line) = replies.iter().find_map(|it| it.strip_prefix("refused ")) {
                self.harness.refuse(&[line.trim().parse().ok()?])?;
                waiting.extend(batches.concat());
                continue;
            }
            for (batch, printed) in batches.iter().zip(replies) {
                let lines = batch.iter().zip(printed.split_inclusive('\n'));
                let done: Vec<_> =
                    lines.map_while(|(&it, line)| Some((it, self.read(it, line)?))).collect();
                // If the harness was ended, the trial that it was at is to blame.
                if done.is_empty() && batch.len() > 1 && batch[0].edit == UNEDITED {
                    return None;
                }
                waiting.extend(batch.iter().skip(done.len() + 1));
                self.harness.steps.extend(done.iter().map(|(trial, it)| (trial.input, it.steps)));
                outcomes.extend(done);
            }
        }
    }

    /// Takes about a second's trials for each job off the list, or shares out what is left.
    fn batches(&self, waiting: &mut Vec<Trial>) -> Vec<Vec<Trial>> {
        let pace = self.tree.language.pace();
        let jobs = self.host.jobs() as u64;
        let (mut count, mut total) = (0, 0);
        while let Some(trial) = waiting.get(count).filter(|_| total < jobs * 1000 * pace) {
            total +=
                self.harness.steps.get(&trial.input).unwrap_or(&pace) + 1000 * pace / BATCH_TRIALS;
            count += 1;
        }
        // A share is worth a process of its own if it takes longer than that does to start.
        let start = match self.tree.language {
            Language::Cpp => 10,
            Language::Java => 250,
            _ => 60,
        };
        let shares = count.min((total / (start * pace)).clamp(1, jobs) as usize);
        let mut batches = vec![Vec::new(); shares];
        waiting.drain(..count).enumerate().for_each(|(at, trial)| batches[at % shares].push(trial));
        batches
    }

    fn write(&self, batch: &[Trial]) -> String {
        let inputs = Vec::from_iter(batch.iter().map(|it| it.input).collect::<BTreeSet<_>>());
        let Schema { probes, sites, switches, .. } = &self.harness.schema;
        let mut text = format!("{} {sites} {} {}\n", probes.len(), inputs.len(), batch.len());
        for Example { input, answer } in inputs.iter().map(|&it| &self.evidence.examples[it]) {
            text.push('x');
            let ending = (!input.ends_with('\n')).then_some(b'\n');
            input.bytes().chain(ending).for_each(|byte| _ = write!(text, "{byte:02x}"));
            _ = writeln!(text, " {}", 2 * answer.len() + 200);
        }
        for &Trial { edit, input, limit } in batch {
            let (input, switches) = (inputs.partition_point(|&it| it < input), &switches[&edit]);
            _ = write!(text, "{input} {limit} {}", switches.len());
            switches.iter().for_each(|(site, number)| _ = write!(text, " {site} {number}"));
            text.push('\n');
        }
        text
    }

    fn read(&self, trial: Trial, line: &str) -> Option<Outcome> {
        let mut words = line.strip_suffix('\n')?.split_ascii_whitespace();
        let (ending, steps) = (words.next()?, words.next()?.parse().ok()?);
        let digits = words.next()?.strip_prefix('x')?;
        let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
        let bytes: Vec<_> = (0..digits.len()).step_by(2).map(byte).collect::<Option<_>>()?;
        let example = &self.evidence.examples[trial.input];
        let output = String::from_utf8_lossy(&bytes);
        Some(Outcome {
            is_right: ending == "ok" && self.evidence.accepts(example, &output),
            is_stopped: ending == "stopped",
            steps,
            digest: FxBuildHasher.hash_one((ending, digits)),
            counts: words.map(|count| count.parse().ok()).collect::<Option<_>>()?,
        })
    }
}
