//! The rule files that ship inside the binary, and the judges' problems that they stand for.

mod header;
mod lookup;

pub use header::{Header, Judge, Problem};
pub use lookup::{find, is_problem_name, key, nearest};

use crate::source::Source;

pub struct Scenario {
    pub name: &'static str,
    /// Within `scenarios/`, as `swea/snail.rules`.
    pub path: &'static str,
    pub text: &'static str,
    /// The text of its `.mistakes` file, if it has one.
    pub mistakes: &'static str,
    /// The text of its `.ko.json` file, if it has one.
    pub korean: &'static str,
    /// The name, input and answer of each case, each ended by a NUL. They are deflated, since a
    /// judge's format can make a case of 200 KB.
    #[cfg(feature = "cli")]
    packed_cases: &'static [u8],
}

#[cfg(feature = "cli")]
pub struct Case {
    pub name: String,
    pub input: String,
    pub answer: String,
}

/// In order of name.
pub static ALL: &[Scenario] = &include!(concat!(env!("OUT_DIR"), "/scenarios.rs"));

/// What `new` writes when it is given no scenario.
pub const STARTER: &str = include_str!("../starter.rules");

impl Scenario {
    pub fn source(&self) -> Source {
        Source::new(format!("{}.rules", self.name), self.text)
    }

    pub fn header(&self) -> Header<'static> {
        Header::of(self.text)
    }
}

#[cfg(feature = "cli")]
impl Scenario {
    pub fn cases(&self) -> Vec<Case> {
        let bytes = miniz_oxide::inflate::decompress_to_vec(self.packed_cases);
        let text = String::from_utf8(bytes.expect("the build packed it")).expect("it packed text");
        let mut parts = text.split_terminator('\0').map(str::to_owned);
        let next =
            || Some(Case { name: parts.next()?, input: parts.next()?, answer: parts.next()? });
        std::iter::from_fn(next).collect()
    }

    /// The inputs of its cases.
    pub fn inputs(&self) -> Vec<Source> {
        let source = |it: Case| Source::new(format!("{}/{}.in", self.name, it.name), it.input);
        self.cases().into_iter().map(source).collect()
    }
}
