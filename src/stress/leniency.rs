//! Ways to find the answer in an output that has more in it, or is laid out in another way.

use crate::cases::Difference;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leniency {
    /// As a judge compares.
    Exact,
    /// The same values, with other spaces, line breaks, brackets or commas between them.
    Layout,
    /// The answer's lines end the output. The first of them may follow a prompt or a label.
    AtEnd,
    AtStart,
    /// The answer's lines are among those of the output, in order.
    Scattered,
}

impl Leniency {
    /// Those that forgive something, the strictest first.
    pub const FORGIVING: [Self; 4] = [Self::Layout, Self::AtEnd, Self::AtStart, Self::Scattered];

    /// The same for an input of this many cases, each of which may have its extra lines.
    pub fn for_cases(self, count: usize) -> Self {
        let is_at_an_end = matches!(self, Self::AtEnd | Self::AtStart);
        if count > 1 && is_at_an_end { Self::Scattered } else { self }
    }

    pub fn accepts(self, answer: &str, output: &str) -> bool {
        if answer == output || Difference::between(answer, output).is_none() {
            return true;
        }
        let (wanted, printed) = (|| lines(answer), || lines(output));
        match self {
            _ if answer.trim().is_empty() => false,
            Self::Exact => false,
            Self::Layout => has_same_values(answer, output),
            Self::AtEnd => {
                let (wanted, printed) = (wanted(), printed());
                let first = printed.strip_suffix(&wanted[1..]).and_then(<[_]>::last);
                first.is_some_and(|first| follows_label(wanted[0], first))
            }
            Self::AtStart => printed().starts_with(&wanted()),
            Self::Scattered => {
                let mut rest = printed().into_iter();
                wanted().into_iter().all(|line| rest.any(|other| other == line))
            }
        }
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Whether `line` is `wanted`, perhaps after something like `Answer: ` or `#1 `.
fn follows_label(wanted: &str, line: &str) -> bool {
    let Some(label) = line.strip_suffix(wanted) else { return false };
    let is_case_number = |label: &str| label.starts_with('#') && label.contains(char::is_numeric);
    let is_label = label.contains(char::is_alphabetic) || is_case_number(label);
    label.is_empty() || is_label && label.ends_with([' ', ':', '='])
}

fn has_same_values(answer: &str, output: &str) -> bool {
    // Punctuation is layout only where the answer has none of it.
    let is_gap = |c: char| c.is_whitespace() || "[](),'\"".contains(c) && !answer.contains(c);
    let values = [answer, output].map(|text| text.split(is_gap).filter(|it| !it.is_empty()));
    let [wanted, printed] = values.map(Vec::from_iter);
    // `1 23` is not `12 3`, but a row of single characters may have spaces or none.
    let are_single = |values: &[&str]| values.iter().all(|value| value.chars().count() == 1);
    wanted == printed
        || (are_single(&wanted) || are_single(&printed)) && wanted.concat() == printed.concat()
}

#[cfg(test)]
mod tests {
    use super::Leniency::{self, AtEnd, AtStart, Layout, Scattered};

    #[test]
    fn the_strictest_leniency_that_finds_the_answer() {
        for (answer, output, expected) in [
            ("1 2\n", "1\n2\n", Some(Layout)),
            ("1 2\n", "[1, 2]\n", Some(Layout)),
            (".#\n#.\n", ". #\n# .\n", Some(Layout)),
            ("1 23\n", "12 3\n", None),
            ("5\n", "0 1\n5\n", Some(AtEnd)),
            ("5\n", "Answer: 5\n", Some(AtEnd)),
            ("5\n", "#1 5\n", Some(AtEnd)),
            ("5\n", "15\n", None),
            ("5\n", "-5\n", None),
            ("5\n", "4 5\n", None),
            ("5\n", "5\n0.01 s\n", Some(AtStart)),
            ("5\n6\n", "a\n5\nb\n6\nc\n", Some(Scattered)),
            ("", "5\n", None),
        ] {
            let found = Leniency::FORGIVING.into_iter().find(|it| it.accepts(answer, output));
            assert_eq!(found, expected, "{output:?}");
        }
    }
}
