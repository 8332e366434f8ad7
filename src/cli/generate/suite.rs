//! `gridrules gen --suite`.

use std::path::Path;
use std::time::Duration;

use indicatif::ProgressBar;

use super::no_input;
use crate::cli::stress::save;
use crate::cli::{Exit, Failure, Outcome, Rules, console};
use crate::generate::Generator;
use crate::messages::message;
use crate::source::printable;
use crate::stress::{Job, Suite, Unreached, suite};

/// How many of a case's edits are named.
const NAMED: usize = 3;

pub fn find(rules: &Rules, generator: &Generator, seed: u64) -> Result<Suite, Failure> {
    let mistakes = rules.mistakes()?;
    let spinner = ProgressBar::new_spinner().with_message(message!("suite-looking"));
    spinner.enable_steady_tick(Duration::from_millis(100));
    let made = suite(&Job { seed, ..Job::new(&rules.source, generator, &mistakes) });
    spinner.finish_and_clear();
    made.map_err(|fault| no_input(rules, generator, fault))
}

pub fn write(suite: &Suite, folder: &Path) -> Outcome {
    let as_if = |edit| format!("    {}", message!("suite-edit", edit));
    let mut lines = Vec::new();
    for entry in &suite.entries {
        let path = save::save(folder, &|number| format!("{number:02}"), &entry.example)?;
        let new = entry.first_to_catch.len();
        let mut facts = vec![message!("count-value", count = entry.size)];
        facts.extend(entry.purpose.clone());
        facts.extend(entry.catches.map(|count| message!("suite-catches", count, new)));
        lines.push(format!("{}: {}", path.display(), facts.join("; ")));
        lines.extend(entry.first_to_catch.iter().take(NAMED).map(as_if));
    }
    let cases = message!("count-case", count = suite.entries.len());
    let (told, edits) = (suite.edits - suite.untold.len(), suite.edits);
    lines.extend([String::new(), message!("suite-wrote", cases, told, edits)]);
    if suite.idle > 0 {
        lines.push(message!("suite-idle", count = suite.idle));
    }
    let coverage = if suite.unreached.is_empty() { "suite-all-reached" } else { "suite-unreached" };
    lines.push(message!(coverage));
    for Unreached { line, summary: situation } in &suite.unreached {
        lines.push(format!("    {}", message!("untested-situation", line, situation)));
    }
    if !suite.untold.is_empty() {
        lines.push(message!("suite-untold"));
        lines.extend(suite.untold.iter().map(as_if));
    }
    console::print(lines.iter().map(|line| format!("{}\n", printable(line))).collect::<String>())?;
    Ok(Exit::Done)
}
