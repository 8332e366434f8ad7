//! A text of the page, and places in it as JavaScript counts them: in UTF-16 units.

use std::cell::OnceCell;

use serde::Deserialize;
use serde_json::{Value as Data, json};

use crate::diagnostic::{Diagnostic, Origin};
use crate::source::{Source, Span, printable};

/// More than anyone reads; a pasted data file can have a fault in every word.
const MOST_PROBLEMS: usize = 50;

#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Document {
    pub source: Source,
    /// The units that the page has before the source's text: 1 for a byte-order mark.
    skipped: usize,
    /// For each unit, the offset of its character.
    unit_offsets: OnceCell<Vec<usize>>,
}

impl From<String> for Document {
    fn from(text: String) -> Self {
        let skipped = usize::from(text.starts_with('\u{feff}'));
        Self { source: Source::new("playground", text), skipped, unit_offsets: OnceCell::new() }
    }
}

impl Document {
    fn unit_offsets(&self) -> &[usize] {
        self.unit_offsets.get_or_init(|| {
            let characters = self.source.text().char_indices();
            characters.flat_map(|(offset, c)| std::iter::repeat_n(offset, c.len_utf16())).collect()
        })
    }

    pub fn offset(&self, unit: usize) -> usize {
        let found = self.unit_offsets().get(unit.saturating_sub(self.skipped));
        found.copied().unwrap_or(self.source.text().len())
    }

    pub fn range(&self, span: Span) -> [usize; 2] {
        let unit = |offset| self.skipped + self.unit_offsets().partition_point(|&at| at < offset);
        [span.start, span.end].map(unit)
    }

    /// The errors and then the warnings of these rules. One that points into an input that is not
    /// given is put on their line 1.
    pub fn problems(&self, all: &[Diagnostic], input: Option<&Self>) -> Data {
        let (errors, warnings): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.is_error());
        let shown = errors.into_iter().chain(warnings).take(MOST_PROBLEMS);
        shown.map(|diagnostic| self.problem(diagnostic, input)).collect()
    }

    fn problem(&self, diagnostic: &Diagnostic, input: Option<&Self>) -> Data {
        let Diagnostic { primary, severity, code, message, notes, help, fix, .. } = diagnostic;
        let (origin, document, span) = match (primary.origin, input) {
            (Origin::Input, Some(input)) => ("input", input, primary.span),
            (Origin::Input, None) => ("rules", self, Span::default()),
            (Origin::Rules, _) => ("rules", self, primary.span),
        };
        let span = document.source.clamp(span);
        let [from, to] = document.range(span);
        let label = Some(&primary.text).filter(|label| !label.is_empty());
        let fix = fix.as_ref().map(|fix| {
            let [from, to] = self.range(fix.span);
            json!({"from": from, "to": to, "insert": fix.replacement})
        });
        json!({
            "from": from,
            "to": to,
            "origin": origin,
            "line": document.source.line_of(span.start),
            "severity": severity.name(),
            "code": code.name,
            "message": visible(message),
            "notes": Data::from_iter(label.into_iter().chain(notes).map(|note| visible(note))),
            "help": help.as_deref().and_then(without_flags).map(|help| visible(&help)),
            "fix": fix,
        })
    }
}

/// Advice without its clauses that name a flag of the command line, which the page lacks.
fn without_flags(advice: &str) -> Option<String> {
    let names_flag = |clause: &str| {
        clause.split("`--").skip(1).any(|rest| rest.starts_with(char::is_alphabetic))
    };
    let clauses: Vec<_> = advice.split("; ").filter(|clause| !names_flag(clause)).collect();
    (!clauses.is_empty()).then(|| clauses.join("; "))
}

fn visible(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}
