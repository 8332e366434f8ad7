//! Runs the edited programs that the search for a repair asks for.

use std::time::Duration;

use super::program::{FILE_NAME, Program, Task};
use crate::repair::{self, Host, Language, Suspect, Tree};
use crate::runtime::clock;
use crate::stress::{Evidence, Files, Findings, Reply, Request};

/// The harness stops each trial itself. One that it cannot stop gets this many times the time limit.
const BATCH_PATIENCE: u32 = 5;
const BATCH_OUTPUT: usize = 16 << 20;
/// The search has its usual time at this time limit, and more in proportion to a longer one.
const USUAL_TIMEOUT: Duration = Duration::from_secs(2);

struct Builder<'a, 'p> {
    program: &'a mut Program<'p>,
    /// The schema in its harness, and the edited source.
    harness: String,
    edited: String,
    started: Duration,
}

pub fn examine(program: &mut Program, evidence: &mut Evidence) -> Findings {
    let suspect = Suspect { language: Language::Python, name: FILE_NAME, text: program.source };
    let mut builder =
        Builder { program, harness: String::new(), edited: String::new(), started: clock::now() };
    repair::examine(&suspect, &mut builder, evidence)
}

impl Host for Builder<'_, '_> {
    fn parse(&mut self, text: &str) -> Option<Tree> {
        self.program.parse(text)
    }

    fn load(&mut self, schema: &str) -> Result<(), Vec<usize>> {
        let function = self.program.callee.as_ref().map(|callee| callee.python_arguments());
        self.harness = repair::python_harness(schema, function);
        Ok(())
    }

    fn run_harness(&mut self, batches: &[String]) -> Option<Vec<String>> {
        let seconds = (self.program.timeout * BATCH_PATIENCE).as_secs_f64();
        let run = |input: &String| {
            let source = &self.harness;
            let task =
                Task { source, input, seconds, most_output: BATCH_OUTPUT, ..Task::default() };
            Some(self.program.reply(task)?.output)
        };
        batches.iter().map(run).collect()
    }

    fn build(&mut self, source: &str) -> bool {
        source.clone_into(&mut self.edited);
        true
    }

    fn run(&mut self, requests: &[Request]) -> Option<Vec<Reply>> {
        let run = |&request| self.program.run_source(&self.edited, &Files::default(), request);
        requests.iter().map(run).collect()
    }

    fn spent(&self) -> Duration {
        let share = USUAL_TIMEOUT.div_duration_f64(self.program.timeout);
        (clock::now() - self.started).mul_f64(share)
    }
}
