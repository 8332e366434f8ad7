//! Which steps the user wants to see.

use std::fmt;
use std::str::FromStr;

use crate::runtime::builtins::{Builtin, Effect};

/// A range of step numbers, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepRange {
    pub first: u64,
    pub last: u64,
}

impl StepRange {
    pub fn holds(self, number: u64) -> bool {
        (self.first..=self.last).contains(&number)
    }
}

impl Default for StepRange {
    fn default() -> Self {
        Self { first: 1, last: u64::MAX }
    }
}

impl FromStr for StepRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORMS: &str = "write a step or a range, such as `7`, `10..20`, `10..` or `..20`";
        let end = |text: &str, open: u64| match text.trim() {
            "" => Ok(open),
            number => number.parse().map_err(|_| FORMS),
        };
        let (first, last) = match text.split_once("..") {
            Some((first, last)) => (end(first, 1)?, end(last, u64::MAX)?),
            None => text.parse().map(|only| (only, only)).map_err(|_| FORMS)?,
        };
        match first {
            0 => Err("steps are counted from 1"),
            _ if last < first => Err("the range ends before it starts"),
            _ => Ok(Self { first, last }),
        }
    }
}

impl fmt::Display for StepRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.last {
            u64::MAX => write!(f, "{}..", self.first),
            last if last == self.first => write!(f, "{last}"),
            last => write!(f, "{}..{last}", self.first),
        }
    }
}

/// An empty list of kinds or of lines selects them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub steps: StepRange,
    pub kinds: Vec<String>,
    pub lines: Vec<usize>,
    /// With `cases`, those whose steps are wanted.
    pub cases: StepRange,
    /// Whether inner steps are printed. A replay always has them.
    pub inner: bool,
}

impl Selection {
    /// Whether such a step is selected, if its line is.
    pub fn may_include(&self, number: u64, kind: &str) -> bool {
        self.steps.holds(number) && self.has_kind(kind)
    }

    /// Whether a step could be selected, if it turned out to write to the board.
    pub fn may_include_a_write(&self, number: u64) -> bool {
        let never_writes = |kind: &String| {
            matches!(&**kind, "pick" | "print" | "skip" | "search" | "add" | "remove")
        };
        self.steps.holds(number) && (self.kinds.is_empty() || !self.kinds.iter().all(never_writes))
    }

    pub fn has_kind(&self, kind: &str) -> bool {
        self.kinds.is_empty() || self.kinds.iter().any(|name| name == kind)
    }
}

/// The flags that ask for it.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.lines.iter().map(usize::to_string).collect();
        let flags = [
            (self.steps != StepRange::default()).then(|| format!("--steps {}", self.steps)),
            (self.cases != StepRange::default()).then(|| format!("--case {}", self.cases)),
            (!self.kinds.is_empty()).then(|| format!("--only {}", self.kinds.join(","))),
            (!lines.is_empty()).then(|| format!("--lines {}", lines.join(","))),
        ];
        f.write_str(&flags.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// The name of every kind of step.
pub fn step_kinds() -> impl Iterator<Item = &'static str> {
    let is_step = |effect: Effect| effect.is_action() && effect != Effect::Requires;
    let builtins = Builtin::ALL.iter().map(|builtin| builtin.signature());
    let verbs = builtins.filter(move |it| is_step(it.effect)).map(|verb| verb.name);
    let winners = ["max", "min", "first", "any"];
    let floods = ["reach", "distances", "steps", "regions", "groups"];
    let others = ["cells", "search", "skip"];
    ["pick", "assign"].into_iter().chain(verbs).chain(winners).chain(floods).chain(others)
}
