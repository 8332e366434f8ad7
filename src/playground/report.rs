//! A report of `stress` as the page draws it. Its words are those of the command line.

use std::time::Duration;

use serde_json::{Value as Data, json};

use super::steps::steps;
use crate::check::compile;
use crate::source::Source;
use crate::stress::{Block, Report};

/// The verdict and the input alone, while the cause is still being looked for.
pub fn opening(report: &Report, timeout: Duration) -> Data {
    shown(report, &report.opening(timeout), None)
}

pub fn whole(report: &Report, timeout: Duration, rules: &Source) -> Data {
    shown(report, &report.blocks(timeout), telling_step(rules, report))
}

fn shown(report: &Report, blocks: &[Block], step: Option<String>) -> Data {
    let repair = report.findings.repairs.first();
    let changed = repair.iter().flat_map(|it| &it.changes).filter_map(|change| change.line);
    let places = report.findings.places.iter().map(|place| place.line);
    json!({
        "verdict": report.verdict,
        "runs": report.runs,
        "blocks": blocks,
        "input": report.failure.as_ref().map(|failure| &failure.details.last_case.input),
        "step": step,
        "lines": Data::from_iter(repair.map(|it| it.line).into_iter().chain(changed).chain(places)),
        "repaired": repair.map(|repair| &repair.source),
    })
}

/// Where the rules first part from the edit that explains the program, or else the step that the
/// report names.
fn telling_step(rules: &Source, report: &Report) -> Option<String> {
    let failure = report.failure.as_ref()?;
    let input = Source::new("input", failure.details.last_case.input.as_str());
    let run = |source: &Source| Some(steps(source, &compile(source).program?, &input, true));
    let explanation = failure.explanations.first().or(failure.partial_explanation.as_ref());
    let parting = explanation.and_then(|explanation| {
        run(rules)?.first_unlike(&run(&Source::new("edited", explanation.rules.as_str()))?)
    });
    let named = || {
        failure.divergence.as_ref().map(|it| it.step).or_else(|| report.situations.first()?.step)
    };
    parting.or_else(|| Some(named()?.to_string()))
}
