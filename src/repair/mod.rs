//! Finds the line in the user's own program that is wrong.
//!
//! The table of [`edits`] gives thousands of small changes to the source. A [`schema`] holds many
//! of them in one program, which a harness runs on [`trials`]. In each [`round`], the [`search`] keeps
//! those that mend the failures, and one is shown only after its [`proof`]. Without one, [`places`] may
//! still name a line. A [`Host`] builds and runs programs, so nothing here touches a file or a process.

mod edit;
mod edits;
mod names;
mod places;
mod proof;
mod round;
mod safety;
mod schema;
mod search;
mod syntax;
mod tree;
mod trials;
mod wording;

use std::time::Duration;

use serde_json::json;
use similar::TextDiff;

use crate::messages::message;
use crate::stress::{Evidence, Findings, Repair, Reply, Request};
pub use places::faulty_line;
use proof::Found;
use round::Round;
#[cfg(feature = "playground")]
pub use tree::Entry;
pub use tree::{Language, Node, Tree};

/// The processor time after which no further edits are tried. A proof may take more.
pub const SEARCH_TIME: Duration = Duration::from_secs(16);
/// How many separate mistakes a repair may mend.
const MOST_MISTAKES: usize = 3;
/// A program beyond these has too many edits, or needs too deep a recursion.
const MOST_BYTES: usize = 48 << 10;
const MOST_DEPTH: usize = 200;

/// The program to examine.
pub struct Suspect<'a> {
    pub language: Language,
    /// What the report calls it.
    pub name: &'a str,
    pub text: &'a str,
}

/// What builds and runs programs. Where a method gives none, the user has interrupted it.
pub trait Host {
    fn parse(&mut self, text: &str) -> Option<Tree>;

    /// Builds a schema with its harness, or gives the lines that the compiler refuses.
    fn load(&mut self, schema: &str) -> Result<(), Vec<usize>>;

    /// Runs the harness once on each input, all at once, and gives what each run printed.
    fn run_harness(&mut self, batches: &[String]) -> Option<Vec<String>>;

    /// Builds an edited source just as the user's own was built, and says whether that worked.
    fn build(&mut self, source: &str) -> bool;

    /// Runs what was last built, on all at once.
    fn run(&mut self, requests: &[Request]) -> Option<Vec<Reply>>;

    /// What a memory checker says of the user's own program: `main.cpp:12: heap-buffer-overflow`.
    fn diagnose(&mut self, _request: Request) -> Option<String> {
        None
    }

    fn jobs(&self) -> usize {
        1
    }

    /// The processor time taken since the search began.
    fn spent(&self) -> Duration;
}

/// A Python program that runs batches of trials on a schema. It is told of a function what Python's
/// driver is told.
pub fn python_harness(schema: &str, function: Option<[String; 3]>) -> String {
    // Texts and lists of them in JSON are the same in Python.
    let function = function.map_or("None".to_owned(), |words| json!(words).to_string());
    format!("{}\nserve({}, {function})\n", include_str!("harness.py"), json!(schema))
}

pub fn examine(suspect: &Suspect, host: &mut dyn Host, evidence: &mut Evidence) -> Findings {
    let file = suspect.name;
    let text = suspect.text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut findings = Findings::default();
    findings.places.extend(places::of_crash(&Suspect { text: &text, ..*suspect }, host, evidence));
    let Some(tree) = editable(host, &text) else { return findings };
    if let Some(name) = safety::first_hazard(&tree) {
        findings.not_edited = Some(message!("repair-refused", line = name.line(), file, name));
        return findings;
    }
    let Some(mut round) = Round::new(&tree, host, evidence, &[]) else { return findings };
    match findings.places.first() {
        Some(place) => round.suspect(place.line, 3.0, 3.0),
        None => {
            let hang = places::of_hang(&mut round, file);
            findings.places.extend(hang.or_else(|| places::of_failing_runs(&round, file)));
        }
    }
    let found = round.search().map(|first| go_on(&text, host, evidence, first));
    if let Some(Found { source, is_complete, tally: Some(tally), .. }) = found {
        findings.places.retain(|_| !is_complete);
        findings.repairs.push(Repair::new(file, &text, &source, tally, is_complete));
    }
    findings
}

fn editable(host: &mut dyn Host, text: &str) -> Option<Tree> {
    host.parse(text)
        .filter(|it| !it.has_errors && text.len() <= MOST_BYTES && it.depth() <= MOST_DEPTH)
}

/// Searches on from an edit that mends some of the failures, for the next mistake. It gives the
/// whole repair, or else that first edit.
fn go_on(original: &str, host: &mut dyn Host, evidence: &mut Evidence, first: Found) -> Found {
    let mut steps = vec![first];
    while let Some(Found { source, is_complete: false, .. }) = steps.last()
        && steps.len() < MOST_MISTAKES
        && host.spent() < SEARCH_TIME * 5 / 4
        && let Some(tree) = editable(host, source)
        && let Some(found) = Round::new(&tree, host, evidence, &steps).and_then(Round::search)
    {
        steps.push(found);
    }
    // A later edit may have made the first needless, and then that one is of a line that is right.
    if let [first, .., last @ Found { is_complete: true, .. }] = &steps[..]
        && let Some(tree) = editable(host, &without(original, &first.source, &last.source))
        && let Some(mut round) = Round::new(&tree, host, evidence, &steps)
    {
        steps.extend(round.proved_unedited());
    }
    steps.pop_if(|last| last.is_complete).unwrap_or_else(|| steps.remove(0))
}

/// The last version of a source, without the changes that it took over from the first.
fn without(original: &str, first: &str, last: &str) -> String {
    let [early, all] = [first, last].map(|edited| TextDiff::from_lines(original, edited));
    let is_early = |step: &&similar::DiffOp| {
        let text = &all.new_slices()[step.new_range()];
        early.ops().iter().any(|it| {
            it.old_range() == step.old_range() && early.new_slices()[it.new_range()] == *text
        })
    };
    let lines = all.ops().iter().map(|step| match is_early(&step) {
        true => all.old_slices()[step.old_range()].concat(),
        false => all.new_slices()[step.new_range()].concat(),
    });
    lines.collect()
}
