//! Finds out whether a program solves another judge's retelling of the problem.

use super::corpus::{Corpus, Draw};
use super::explain::Matches;
use super::log::Log;
use super::mistakes::Mistakes;
use super::report::{Explanation, Twin};
use super::runner::Runner;
use super::{Job, Session};
use crate::check::compile;
use crate::generate::Generator;
use crate::messages::message;
use crate::scenarios::{self, Header};
use crate::source::Source;

/// The twin's own inputs that the program must get right, and the work of making them.
const RUNS: usize = 30;
const WORK: u64 = 10_000_000;

impl Session<'_> {
    pub(super) fn solved_twin(&mut self) -> Option<Explanation> {
        let header = Header::of(self.job.rules.text());
        header.twins.iter().find_map(|twin| {
            let source = scenarios::find(&twin.to_string()).first()?.source();
            let (matches, solved) = (self.matches_of(&source)?, twin.label());
            let heading = match header.problems.first() {
                Some(asked) => message!("twin", solved, asked = asked.label()),
                None => message!("twin-unnamed", solved),
            };
            let (summary, rules) = (message!("edit-twin", solved), source.text().to_owned());
            let twin = Some(Twin { problem: twin.to_string(), heading });
            Some(Explanation { line: 1, summary, rules, matches, twin, ..Explanation::default() })
        })
    }

    /// The twin must give the program's output on every input that it accepts. Some of those must be
    /// failures, unless its format is another and it accepts hardly any.
    fn matches_of(&mut self, source: &Source) -> Option<Matches> {
        let is_function = self.log.protocol.is_function;
        let program = compile(source).program.filter(|it| it.call.is_some() || !is_function)?;
        let generator = Generator::new(&program, self.runner.generator.settings, false, Vec::new());
        let mistakes = Mistakes::default();
        let job = Job { seed: self.job.seed, ..Job::new(source, &generator, &mistakes) };
        let twin = Runner::new(&job, is_function);
        let trials = self.log.evidence();
        let mut matches = Matches::default();
        for trial in &trials {
            let input = Source::new("", self.log.protocol.shown(&trial.example.input));
            let Ok(cases) = twin.cases_in(&input) else { continue };
            let answer = twin.protocol.example(&cases).answer;
            if !self.log.leniency.accepts(&answer, &trial.reply.output) {
                return None;
            }
            matches.count(trial, true);
        }
        if matches.tried_wrong == 0 && 2 * matches.tried > trials.len() {
            return None;
        }
        let mut corpus = Corpus::new(&twin);
        let cases: Vec<_> = corpus.search(Draw::Independent, WORK, |_| true).take(RUNS).collect();
        let mut log = Log::new(self.log.subject, twin.protocol);
        log.leniency = self.log.leniency;
        let is_right = log.try_until(&cases, |trial| trial.fails()).is_none() && !log.was_cut_short;
        let is_varied = cases.iter().any(|case| case.answer != cases[0].answer);
        log.trials.iter().for_each(|trial| matches.count(trial, true));
        (is_right && is_varied).then_some(matches)
    }
}
