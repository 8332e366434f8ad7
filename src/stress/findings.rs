//! What a host finds in the program's own source.

use serde::Serialize;

use super::report::ChangedLine;
use super::subject::Request;

/// An input and its answer, in the form that the subject takes.
#[derive(Clone, Debug, Default)]
pub struct Example {
    pub input: String,
    pub answer: String,
}

impl Example {
    pub fn request(&self) -> Request<'_> {
        Request::new(&self.input, &self.answer)
    }
}

#[derive(Default, Serialize)]
pub struct Findings {
    /// The likeliest first.
    pub repairs: Vec<Repair>,
    pub places: Vec<Place>,
    /// Why no repair was looked for, if the source is unsafe to edit.
    pub not_edited: Option<String>,
}

/// An edit of the program's source that mends it.
#[derive(Serialize)]
pub struct Repair {
    /// The first that is changed or, where lines are only added, the one that they follow.
    pub line: usize,
    pub summary: String,
    /// The whole edited program.
    pub source: String,
    /// False if it mends only one of several mistakes.
    pub complete: bool,
    pub changes: Vec<ChangedLine>,
    #[serde(flatten)]
    pub tally: Mended,
}

/// The inputs that a repair was tested on.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Mended {
    pub tried: usize,
    /// Those that the user's own program is known to fail.
    pub failed: usize,
    /// Those of them on which the edited program is right.
    pub mended: usize,
    /// Whether it is right on the input that the report shows.
    pub mends_shown: bool,
}

/// A line of the program's source that firm evidence points to.
#[derive(Serialize)]
pub struct Place {
    pub line: usize,
    pub summary: String,
    /// The lines themselves, with their numbers.
    #[serde(skip)]
    pub listing: String,
}
