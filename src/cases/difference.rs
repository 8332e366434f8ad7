//! The first place where an output differs from an answer.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::messages::message;
use crate::source::{is_space, padded, printable};

/// The characters of a line that are shown on each side of the difference.
const CONTEXT: usize = 40;

pub struct Difference {
    pub line: usize,
    pub column: usize,
    /// The line of each, shown with its white space; `None` where the text has ended.
    expected: Option<String>,
    actual: Option<String>,
    /// The width of what they show in common.
    indent: usize,
}

impl Difference {
    /// Line ends, spaces that end a line and blank lines that end a text do not count.
    pub fn between(expected: &str, actual: &str) -> Option<Self> {
        let pairs = lines(expected).zip(lines(actual)).take_while(|pair| *pair != (None, None));
        let (index, (expected, actual)) = pairs.enumerate().find(|(_, (a, b))| a != b)?;
        let (a, b) = (expected.unwrap_or_default(), actual.unwrap_or_default());
        let common = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
        let show = |line| shown(line, common.saturating_sub(CONTEXT), common + CONTEXT);
        let prefix: String = a.chars().take(common).collect();
        Some(Self {
            line: index + 1,
            column: common + 1,
            expected: expected.map(show),
            actual: actual.map(show),
            indent: show(&prefix).width(),
        })
    }

    /// For a run that printed the answer, and then blank space until it was stopped.
    pub fn endless(expected: &str) -> Self {
        let line = lines(expected).map_while(|line| line).count() + 1;
        let actual = Some(message!("difference-endless"));
        Self { line, column: 1, expected: None, actual, indent: 0 }
    }
}

/// The lines that count, and then `None` for ever.
fn lines(text: &str) -> impl Iterator<Item = Option<&str>> {
    let is_blank = |c| is_space(c) || matches!(c, '\r' | '\n');
    let lines = text.trim_end_matches(is_blank).lines();
    lines.map(move |line| Some(line.trim_end_matches(is_blank))).chain(std::iter::repeat(None))
}

fn shown(line: &str, from: usize, to: usize) -> String {
    let mut text = String::from(if from > 0 { "…" } else { "" });
    for c in line.chars().take(to).skip(from) {
        match c {
            ' ' => text.push('·'),
            '\t' => text.push('→'),
            _ if c.is_whitespace() => text += &format!("<U+{:04X}>", u32::from(c)),
            _ => text.push(c),
        }
    }
    text.extend(line.chars().nth(to).map(|_| '…'));
    printable(&text).into_owned()
}

/// Three lines: what was expected, what came, and a mark under the difference.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { expected, actual, .. } = self;
        for (heading, line) in [("difference-expected", expected), ("difference-actual", actual)] {
            let line = match line.as_deref() {
                None => message!("difference-ended"),
                Some("") => message!("difference-empty"),
                Some(line) => line.to_owned(),
            };
            writeln!(f, "{} {line}", padded(&message!(heading), 9))?;
        }
        writeln!(f, "{:1$}^", "", 10 + self.indent)
    }
}
