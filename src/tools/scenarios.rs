//! The rule files that ship inside the binary.

use crate::source::Source;

pub struct Scenario {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! scenario {
    ($name:literal) => {
        Scenario {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/", $name, ".rules")),
        }
    };
}

/// In order of name.
pub const ALL: &[Scenario] = &include!(concat!(env!("OUT_DIR"), "/scenarios.rs"));

/// What `new` writes when it is given no scenario.
pub const STARTER: &str = include_str!("starter.rules");

pub fn find(name: &str) -> Option<&'static Scenario> {
    ALL.iter().find(|scenario| scenario.name == name)
}

impl Scenario {
    pub fn source(&self) -> Source {
        Source::new(format!("{}.rules", self.name), self.text)
    }

    /// The comment on its first line.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }
}
