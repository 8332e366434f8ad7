//! Runs a rule file for its output or its replay, and makes inputs.

use std::io::{self, Write};

use serde::Deserialize;
use serde_json::{Value as Data, json};

use super::document::Document;
use super::{game, settings};
use crate::cases::Ran;
use crate::check::{Compiled, compile};
use crate::engine;
use crate::generate::Generator;
use crate::runtime::input::Reader;
use crate::trace::{Page, Recorder, Selection, Subject};

/// What is printed beyond this is dropped: a page that holds more grows slow.
const OUTPUT_BYTES: usize = 256 << 10;
/// A longer replay is held a part at a time, so that an edit shows soon.
const REPLAY_BYTES: usize = 2 << 20;

/// Where a replay starts. The steps before are left out.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ReplayStart {
    Step(u64),
    Case(u64),
    /// So many steps before the end of the run.
    BeforeEnd(u64),
}

fn compile_for(rules: &Document, input: &Document, is_game: bool) -> Compiled {
    let mut compiled = compile(&rules.source);
    if is_game && let Some(program) = &mut compiled.program {
        game::allow_any_count_of_moves(program, input);
    }
    compiled
}

pub fn run(rules: &Document, input: &Document, is_game: bool) -> Data {
    let Compiled { program, mut diagnostics, .. } = compile_for(rules, input, is_game);
    let mut output = Clipped::default();
    if let Some(program) = program {
        let mut reader = Reader::new(&input.source, false);
        let result = engine::run(&program, settings(), &mut reader, &mut output);
        let mut ran = Ran::new(result, reader);
        let is_whole = ran.fault().is_none() && !output.is_clipped;
        diagnostics.append(&mut ran.diagnostics);
        diagnostics
            .extend(ran.expected.filter(|_| is_whole).and_then(|it| it.difference(&output.kept)));
    }
    json!({
        "output": String::from_utf8_lossy(&output.kept),
        "isClipped": output.is_clipped,
        "problems": rules.problems(&diagnostics, Some(input)),
    })
}

/// The data of the replay, as JSON, unless the rule file has errors.
pub fn replay(
    rules: &Document,
    input: &Document,
    is_game: bool,
    start: ReplayStart,
) -> Option<String> {
    let program = compile_for(rules, input, is_game).program?;
    let subject = Subject { source: &rules.source, program: &program };
    let record = |first_step: u64, first_case: u64| {
        let mut selection = Selection::default();
        (selection.steps.first, selection.cases.first) = (first_step.max(1), first_case.max(1));
        let page = Page::part(subject, &selection, REPLAY_BYTES);
        Recorder::new(subject, &selection, None, Some(page)).run(&input.source, false, settings())
    };
    let traced = match start {
        ReplayStart::Step(step) => record(step, 1),
        ReplayStart::Case(case) => record(1, case),
        ReplayStart::BeforeEnd(steps) => record(record(u64::MAX, 1).steps.saturating_sub(steps), 1),
    };
    Some(traced.replay?.data)
}

pub fn generate(rules: &Document, seed: u64) -> Data {
    let Compiled { program, diagnostics, .. } = compile(&rules.source);
    let failed = |faults: &[_]| json!({"input": null, "problems": rules.problems(faults, None)});
    let Some(program) = program else { return failed(&diagnostics) };
    let generator = Generator::new(&program, settings(), false, Vec::new());
    // A function's arguments are written as its judge shows them.
    let written = generator.input(seed).and_then(|(input, _)| {
        let Some(_) = program.call else { return Ok(input.text().to_owned()) };
        let arguments = generator.arguments(&generator.read_case(&input, false)?);
        Ok(Vec::from_iter(arguments.iter().map(ToString::to_string)).join(", ") + "\n")
    });
    written.map_or_else(|fault| failed(&[*fault]), |input| json!({"input": input, "problems": []}))
}

/// Keeps the start of what is written.
#[derive(Default)]
struct Clipped {
    kept: Vec<u8>,
    is_clipped: bool,
}

impl Write for Clipped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = OUTPUT_BYTES - self.kept.len();
        self.kept.extend(bytes.iter().take(room));
        self.is_clipped |= bytes.len() > room;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
