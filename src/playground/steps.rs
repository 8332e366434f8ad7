//! What the steps of a run do, so that two runs can be compared.

use serde_json::Value as Data;

use super::settings;
use crate::ir::Program;
use crate::source::Source;
use crate::trace::{Format, Printer, Recorder, Selection, Subject};

/// A longer run is cut short.
const TRACED_WORK: u64 = 400_000;

pub struct Steps {
    /// What each step does, without how it is written or what it weighed.
    pub effects: Vec<Vec<Data>>,
    /// The same for the inner steps, each with the number of its step.
    pub inner: Vec<(Data, Vec<Data>)>,
    /// False if the run failed, or was cut short.
    pub is_whole: bool,
}

pub fn steps(source: &Source, program: &Program, input: &Source, inner: bool) -> Steps {
    const FIELDS: [&str; 7] = ["kind", "names", "board", "changes", "pieces", "output", "sets"];
    let subject = Subject { source, program };
    let selection = Selection { inner, ..Selection::default() };
    let mut lines = Vec::new();
    let printer = Printer::new(Format::Json, false, &mut lines);
    let mut recorder = Recorder::new(subject, &selection, Some(printer), None);
    recorder.work_limit = Some(TRACED_WORK);
    let is_whole = recorder.run(input, false, settings()).ran.fault().is_none();
    let steps = serde_json::Deserializer::from_slice(&lines).into_iter::<Data>();
    let mut run = Steps { effects: Vec::new(), inner: Vec::new(), is_whole };
    for step in steps.map_while(Result::ok) {
        let effect = FIELDS.map(|field| step[field].clone()).into();
        if step["inner"].is_null() {
            run.effects.push(effect);
        } else {
            run.inner.push((step["step"].clone(), effect));
        }
    }
    run
}

impl Steps {
    /// The first step that is not as in the other run, or the first such of its inner steps: `3.2`.
    pub fn first_unlike(&self, other: &Self) -> Option<String> {
        fn position<T: PartialEq>(own: &[T], other: &[T]) -> Option<usize> {
            (0..own.len()).find(|&at| other.get(at) != Some(&own[at])).map(|at| at + 1)
        }
        let step = position(&self.effects, &other.effects)?;
        let [own, other] = [self, other]
            .map(|run| Vec::from_iter(run.inner.iter().filter(|(number, _)| *number == step)));
        Some(position(&own, &other).map_or(step.to_string(), |inner| format!("{step}.{inner}")))
    }
}
