//! Runs `stress` on a program that the page runs.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value as Data, json};

use super::document::Document;
use super::program::Program;
use super::{Host, report, settings};
use crate::check::compile;
use crate::generate::Generator;
use crate::solution::function::Call;
use crate::stress::{self, Halt, Job, Mistakes, Obstacle};

#[derive(Deserialize)]
pub struct Test {
    rules: Document,
    /// The program's source.
    program: String,
    examples: Vec<Document>,
    /// The text of a `.mistakes` file; it may be empty.
    mistakes: String,
    seed: u64,
    /// The program's time for one input.
    seconds: f64,
}

pub fn stress(test: &Test, host: Host) -> Data {
    let rules = &test.rules;
    let answer = |report: Option<Data>, obstacle: &[String], faults: &[_], refused: &[usize]| {
        let problems = rules.problems(faults, None);
        json!({"report": report, "obstacle": obstacle, "problems": problems, "refused": refused})
    };
    let faulty = |faults: &[_]| answer(None, &[], faults, &[]);
    let compiled = compile(&rules.source);
    let Some(program) = compiled.program else { return faulty(&compiled.diagnostics) };
    let generator = Generator::new(&program, settings(), false, Vec::new());
    let (mut examples, mut refused) = (Vec::new(), Vec::new());
    for (position, Document { source, .. }) in test.examples.iter().enumerate() {
        match generator.read(source, true) {
            Ok(_) => examples.push(source.clone()),
            Err(_) => refused.push(position),
        }
    }
    let mistakes = Mistakes::read(&test.mistakes, &rules.source);
    let job = Job {
        examples: &examples,
        seed: test.seed,
        ..Job::new(&rules.source, &generator, &mistakes)
    };
    let timeout = Duration::from_secs_f64(test.seconds);
    let subject = Program::new(host, &test.program, Call::of(&program), timeout);
    match subject.map_err(Halt::from).and_then(|mut subject| stress::stress(&job, &mut subject)) {
        Err(Halt::NoInput(fault)) => faulty(&[*fault]),
        Err(Halt::Obstacle(Obstacle { message, help })) => {
            let obstacle = [message].into_iter().chain(help).filter(|it| !it.is_empty());
            answer(None, &Vec::from_iter(obstacle), &[], &[])
        }
        Ok(mut report) => {
            let faults = Vec::from_iter(report.tally.first_fault.take().map(|(_, fault)| *fault));
            let shown = (report.runs > 0).then(|| report::whole(&report, timeout, &rules.source));
            answer(shown, &[], &faults, &refused)
        }
    }
}
