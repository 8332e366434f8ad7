//! The replay page: one file that holds the steps, and the script that plays them.
//!
//! The data's form is described in `web/types.d.ts`. All of the user's text is in that data, and the
//! script puts it on the page as text alone.

mod frames;
mod listing;
mod tables;

use std::io;
use std::path::Path;

use serde_json::{Value as Data, json};

use super::json::escaped;
use super::legend::Legend;
use super::selection::{Selection, Steps};
use super::step::{Scene, Step, Subject, View};
use crate::diagnostic::render::{Sources, render};
use crate::diagnostic::{Diagnostic, Origin};
use crate::source::{Source, printable};
use frames::Framer;

/// The steps that would take a page beyond this size are left out.
const MOST_MIB: usize = 4;

const TEMPLATE: &str = include_str!("web/page.html");
const STYLES: [&str; 2] = [include_str!("web/page.css"), include_str!("web/board.css")];
/// Each stands after those that it imports.
const SCRIPTS: [&str; 7] = [
    include_str!("web/dom.js"),
    include_str!("web/timeline.js"),
    include_str!("web/tiles.js"),
    include_str!("web/motion.js"),
    include_str!("web/board.js"),
    include_str!("web/panels.js"),
    include_str!("web/main.js"),
];

/// Whether a file that starts with these bytes is a replay page.
pub fn is_page(start: &[u8]) -> bool {
    start.starts_with(b"<!doctype html>\n<!-- A gridrules replay. -->\n")
}

pub struct Page<'a> {
    subject: Subject<'a>,
    selection: &'a Selection,
    framer: Framer<'a>,
    listing: Data,
    /// The text of each step, with commas between.
    frames: String,
    /// The bytes that steps may still take.
    room: usize,
    first_left_out: Option<u64>,
    steps_taken: u64,
    /// What depends on the legend, which is sure only at the end.
    looks: Data,
}

impl<'a> Page<'a> {
    pub fn new(subject: Subject<'a>, selection: &'a Selection) -> Self {
        /// For the page's own code, the legend and a diagnostic.
        const RESERVE: usize = 128 << 10;
        let listing = listing::lines(subject.source.text());
        Self {
            subject,
            selection,
            framer: Framer::new(subject),
            room: (MOST_MIB << 20).saturating_sub(RESERVE + embeddable(&listing).len()),
            listing,
            frames: String::new(),
            first_left_out: None,
            steps_taken: 0,
            looks: Data::Null,
        }
    }

    /// What did not fit and how to see it, if anything.
    pub fn left_out(&self) -> Option<String> {
        let (first, last) = (self.first_left_out?, self.steps_taken);
        let rest =
            Selection { steps: Steps { first, ..self.selection.steps }, ..self.selection.clone() };
        Some(format!(
            "A page holds at most {MOST_MIB} MiB, so steps {first} to {last} are left out. \
             To see them, trace again with `{rest}`, or keep fewer with `--only` or `--lines`."
        ))
    }

    pub fn html(&self, error: Option<&Diagnostic>, input: &Source) -> String {
        let name = Path::new(self.subject.source.name()).file_name().unwrap_or_default();
        let about = json!({
            "name": printable(&name.to_string_lossy()),
            "listing": self.listing,
            "looks": self.looks,
            "variables": self.framer.tables.variables(),
            "narrowed": self.selection.to_string(),
            "leftOut": self.left_out(),
            "failure": error.map(|error| self.failure(error, input)),
        });
        let data = format!("{{\"about\":{},\n\"frames\":[\n{}]}}", embeddable(&about), self.frames);
        // The scripts are modules for the checkers' sake, and here become one.
        let script = SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n'));
        let script: String = script.filter(|line| !line.starts_with("import ")).collect();
        // The data goes in last, so that nothing in it is taken for a place to fill.
        TEMPLATE
            .replace("\r\n", "\n")
            .replacen("/* styles */", &STYLES.concat(), 1)
            .replacen("/* script */", &script, 1)
            .replacen("\"data goes here\"", &data, 1)
    }

    fn failure(&self, error: &Diagnostic, input: &Source) -> Data {
        let sources = Sources::of_run(self.subject.source, input);
        let report = render(std::slice::from_ref(error), sources, false);
        let in_rules = error.primary.origin == Origin::Rules;
        json!({
            "message": printable(&error.message),
            "report": anstream::adapter::strip_str(&report).to_string(),
            "line": in_rules.then(|| self.subject.line_of(error.primary.span)),
        })
    }
}

impl View for Page<'_> {
    fn show(&mut self, step: &Step, scene: Scene) -> io::Result<()> {
        let before = self.framer.tables.extent();
        let frame = embeddable(&self.framer.frame(step, scene));
        let size = frame.len() + 2 + self.framer.tables.extent().bytes - before.bytes;
        match self.room.checked_sub(size) {
            Some(room) => {
                self.frames += if self.frames.is_empty() { "" } else { ",\n" };
                self.frames += &frame;
                self.room = room;
            }
            None => {
                self.framer.tables.shrink_to(before);
                self.first_left_out = Some(step.number);
            }
        }
        Ok(())
    }

    fn finish(&mut self, steps: u64, legend: &Legend) {
        self.steps_taken = steps;
        self.looks = self.framer.tables.looks(legend);
    }

    fn is_a_replay(&self) -> bool {
        true
    }

    fn is_full(&self) -> bool {
        self.first_left_out.is_some()
    }
}

/// JSON that cannot end the element that holds it.
fn embeddable(data: &Data) -> String {
    escaped(data.to_string(), |c| c == '<')
}
