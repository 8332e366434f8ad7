//! The replay: the data of a run, for the script in `replay/` that plays it. `replay/types.d.ts` says
//! what each field means.
//!
//! All of the user's text is in that data, and the script puts it on the page as text alone.

mod frames;
mod grids;
mod html;
mod listing;
mod tables;

use std::path::Path;

use serde::Serialize;
use serde_json::{Map, Value as Data, json};

use super::legend::{HUES, Legend, hue_of_layer};
use super::object::{Escaping, Object};
use super::pieces::own_fields;
use super::selection::{Selection, StepRange};
use super::step::{Scene, Subject};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::render::{Sources, render};
use crate::ir::{Layer, LayerId};
use crate::messages::message;
use crate::runtime::value::Type;
use crate::source::{Source, printable};
use frames::FrameWriter;
pub use html::is_page;

/// The steps that would take a page beyond this size are left out.
const MOST_MIB: usize = 4;
/// What is kept back for an error, with its board and its pieces.
const ERROR_BYTES: usize = 256 << 10;

pub struct Page<'a> {
    subject: Subject<'a>,
    selection: &'a Selection,
    writer: FrameWriter,
    listing: Data,
    /// The text of each step. They are written as they come, since their size decides how many there are.
    frames: Vec<String>,
    /// The bytes that steps may still take.
    room: usize,
    /// The bytes of those that inner steps may take, so that they leave room for the run's own.
    inner_room: Option<usize>,
    first_left_out: Option<u64>,
    /// Whether the run goes on when the page is full, so that it can say how the run ends.
    needs_the_end: bool,
    cases: usize,
    /// The fields of the frame in which the run failed, if it did.
    error: Map<String, Data>,
}

pub struct Replay {
    /// The JSON that `load` in `replay/replay.js` takes.
    pub data: String,
    /// What did not fit and how to see it, if anything.
    pub left_out: Option<String>,
}

impl<'a> Page<'a> {
    /// One that is a file of its own.
    pub fn new(subject: Subject<'a>, selection: &'a Selection) -> Self {
        /// For the page's own code and messages, the legend and a diagnostic.
        const RESERVE: usize = 192 << 10;
        let bytes = (MOST_MIB << 20) - RESERVE - ERROR_BYTES;
        Self { needs_the_end: true, ..Self::part(subject, selection, bytes) }
    }

    /// One for a site that mounts the replay itself. The run stops when it has about so many bytes.
    pub fn part(subject: Subject<'a>, selection: &'a Selection, bytes: usize) -> Self {
        let listing = listing::lines(subject.source.text());
        Self {
            subject,
            selection,
            writer: FrameWriter::new(subject.program),
            room: bytes.saturating_sub(embeddable(&listing).len()),
            listing,
            frames: Vec::new(),
            inner_room: Some(bytes / 4 * 3),
            first_left_out: None,
            needs_the_end: false,
            cases: 0,
            error: Map::new(),
        }
    }

    /// Whether it has room for another step, or another inner step.
    pub(super) fn takes(&self, is_inner: bool) -> bool {
        self.first_left_out.is_none() && (!is_inner || self.inner_room.is_some())
    }

    pub(super) fn follows_the_run(&self) -> bool {
        self.needs_the_end || self.takes(false)
    }

    pub(super) fn add(&mut self, scene: &Scene) {
        let (step, is_full) = (scene.step, !self.takes(false));
        let (is_error, is_inner) = (step.kind == "error", step.number.inner.is_some());
        if !is_error && !self.takes(is_inner) {
            return;
        }
        let frame = object_text(|frame| self.writer.write(frame, scene, is_full));
        let size = frame.len() + ",\n".len() + self.writer.tables.new_bytes;
        let fits = size <= self.room + if is_error { ERROR_BYTES } else { 0 };
        self.writer.tables.end_step(fits);
        if is_error {
            // Without room, it has the board and the pieces of the last step.
            let stale = json!({"line": self.subject.line_of(step.span), "stale": true}).to_string();
            self.error =
                serde_json::from_str(if fits { &frame } else { &stale }).expect("it is JSON");
            return;
        }
        self.cases = step.case.map_or(0, |(_, count)| count);
        if is_inner {
            self.inner_room = self.inner_room.and_then(|room| room.checked_sub(size));
        }
        if fits {
            self.frames.push(frame);
            self.room -= size;
        } else {
            self.first_left_out = Some(step.number.step);
        }
    }

    /// The run took so many steps. Only now is the legend sure.
    pub(super) fn finish(
        self,
        steps: u64,
        legend: &Legend,
        error: Option<&Diagnostic>,
        input: &Source,
    ) -> Replay {
        let Subject { source, program } = self.subject;
        let failure = error.map(|error| {
            let report = render(std::slice::from_ref(error), Sources::of_run(source, input), false);
            let mut failure = json!({
                "message": printable(&error.message),
                "report": anstream::adapter::strip_str(&report).to_string(),
                "stale": false,
                "step": steps + 1,
                "kind": "error",
                "line": null,
                "names": [],
            });
            self.error.into_iter().for_each(|(name, value)| failure[name] = value);
            failure
        });
        let left_out = self.first_left_out.map(|first| {
            let (rest, last, mib) = (StepRange { first, ..self.selection.steps }, steps, MOST_MIB);
            let flags = Selection { steps: rest, ..self.selection.clone() }.to_string();
            let data = json!({"first": first, "last": last, "mib": mib, "flags": flags});
            (data, message!("replay-page-full", mib, first, last, flags))
        });
        let (left_out, advice) = left_out.unzip();
        let name = Path::new(source.name()).file_name().unwrap_or_default().to_string_lossy();
        let about = object_text(|about| {
            about.field("name", printable(&name));
            about.field("listing", &self.listing);
            about.field("looks", self.writer.tables.looks(legend));
            about.list("layers", program.layers.iter().enumerate().map(layer));
            about.list("variables", self.writer.tables.variables.iter());
            about.field("narrowed", self.selection.to_string());
            about.field("leftOut", left_out);
            about.field("hasAllInnerSteps", self.inner_room.is_some());
            about.field("cases", self.cases);
            about.field("failure", failure);
        });
        let data = format!("{{\"about\":{about},\n\"frames\":[\n{}]}}", self.frames.join(",\n"));
        Replay { data, left_out: advice }
    }
}

fn layer((position, layer): (usize, &Layer)) -> Data {
    let fields = || own_fields(layer.piece.record().expect("a piece has fields"));
    json!({
        "name": layer.name,
        "hue": HUES[hue_of_layer(LayerId(position))],
        "fields": Data::from_iter(fields().map(|(_, name, _)| name)),
        "label": fields().position(|(.., ty)| *ty == Type::Integer),
    })
}

/// JSON that cannot end the element that holds it.
fn embeddable(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("it is plain data").replace('<', "\\u003c")
}

/// The same for an object that is written a field at a time.
fn object_text(fill: impl FnOnce(&mut Object)) -> String {
    let mut bytes = Vec::new();
    Escaping(|c| c == '<').object(&mut bytes, fill).expect("memory takes any JSON");
    String::from_utf8(bytes).expect("JSON is text")
}
