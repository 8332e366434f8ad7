//! Diagnostics drawn for people.

use anstyle::{AnsiColor, Style};

use super::excerpt::{Excerpt, Mark};
use super::{Diagnostic, Origin, Severity, counted};
use crate::runtime::limits::DIAGNOSTICS_SHOWN;
use crate::source::{Source, printable};

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const ADVICE: Style = AnsiColor::Cyan.on_default().bold();

/// A message may quote a name, and a name may be as long as its file.
const LINE_CHARACTERS: usize = 500;

/// The texts that diagnostics point into. A label whose text is not here is left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sources<'a> {
    pub rules: Option<&'a Source>,
    pub input: Option<&'a Source>,
}

impl<'a> Sources<'a> {
    pub fn of_rules(rules: &'a Source) -> Self {
        Self { rules: Some(rules), input: None }
    }

    pub fn of_run(rules: &'a Source, input: &'a Source) -> Self {
        Self { rules: Some(rules), input: Some(input) }
    }

    pub fn get(self, origin: Origin) -> Option<&'a Source> {
        match origin {
            Origin::Rules => self.rules,
            Origin::Input => self.input,
        }
    }
}

/// The first [`DIAGNOSTICS_SHOWN`] in the order given, and a count of the rest.
///
/// Warnings give up their places to errors, so that they never hide why a file was refused.
pub fn render(diagnostics: &[Diagnostic], sources: Sources, coloured: bool) -> String {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let mut error_room = errors.min(DIAGNOSTICS_SHOWN);
    let mut warning_room = DIAGNOSTICS_SHOWN - error_room;
    let mut drawn = Vec::new();
    for diagnostic in diagnostics {
        let room = if diagnostic.is_error() { &mut error_room } else { &mut warning_room };
        if *room > 0 {
            *room -= 1;
            drawn.push(draw(diagnostic, sources, coloured));
        }
    }
    let hidden_errors = errors.saturating_sub(DIAGNOSTICS_SHOWN);
    let hidden_warnings = diagnostics.len() - drawn.len() - hidden_errors;
    let hidden: Vec<_> = [(hidden_errors, "more error"), (hidden_warnings, "more warning")]
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect();
    if !hidden.is_empty() {
        drawn.push(format!("… and {}; the limit is {DIAGNOSTICS_SHOWN}\n", hidden.join(" and ")));
    }
    drawn.join("\n")
}

fn draw(diagnostic: &Diagnostic, sources: Sources, coloured: bool) -> String {
    let style = |style| if coloured { style } else { Style::new() };
    let colour = if diagnostic.is_error() { ERROR } else { WARNING };
    let heading = format!("{}[{}]", diagnostic.severity.name(), diagnostic.code.name);
    let mut text = paragraph(&heading, style(colour), &diagnostic.message);
    let origins = match diagnostic.primary.origin {
        Origin::Rules => [Origin::Rules, Origin::Input],
        Origin::Input => [Origin::Input, Origin::Rules],
    };
    for origin in origins {
        if let Some(source) = sources.get(origin) {
            text.extend(excerpts(diagnostic, origin, source).iter().map(|it| it.draw(coloured)));
        }
    }
    text.extend(diagnostic.notes.iter().map(|note| paragraph("  note", style(ADVICE), note)));
    text.extend(diagnostic.help.iter().map(|help| paragraph("  help", style(ADVICE), help)));
    text
}

/// The one with the main label comes first.
fn excerpts(diagnostic: &Diagnostic, origin: Origin, source: &Source) -> Vec<Excerpt> {
    let main = &diagnostic.primary;
    let mut labels: Vec<_> = [main].into_iter().chain(&diagnostic.related).collect();
    // A label at the place of a wordless main label stands in for it.
    let is_at_main =
        |at: &usize| (labels[*at].origin, labels[*at].span) == (main.origin, main.span);
    if let Some(at) = (1..labels.len()).find(is_at_main).filter(|_| main.text.is_empty()) {
        labels[0] = labels.remove(at);
    }
    let shown = labels.iter().enumerate().filter(|(_, label)| label.origin == origin);
    let mut marks: Vec<_> = shown
        .map(|(index, label)| Mark::new(source, label.span, &label.text, index == 0))
        .collect();
    marks.sort_by_key(|mark| mark.span);
    let mut groups: Vec<_> = marks.chunk_by(|a, b| a.is_near(b, source)).collect();
    groups.sort_by_key(|group| !group.iter().any(|mark| mark.primary));
    groups.into_iter().map(|group| Excerpt::new(source, group)).collect()
}

/// `heading: text`, made printable. It is never wrapped, so code in it can be copied whole.
pub fn paragraph(heading: &str, style: Style, text: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| clipped(&printable(line))).collect();
    format!("{style}{heading}{style:#}: {}\n", lines.join("\n        "))
}

fn clipped(line: &str) -> String {
    let half = LINE_CHARACTERS / 2;
    match (line.char_indices().nth(half), line.char_indices().nth_back(half)) {
        (Some((head, _)), Some((tail, _))) if head < tail => {
            format!("{}…{}", &line[..head], &line[tail..])
        }
        _ => line.to_owned(),
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::codes::input::REQUIRE_FAILED;
    use crate::source::Span;

    fn error(start: usize, end: usize) -> Diagnostic {
        Diagnostic::error(REQUIRE_FAILED, Span::new(start, end), "wrong")
    }

    fn drawn(text: &str, diagnostics: &[Diagnostic]) -> String {
        render(diagnostics, Sources::of_rules(&Source::new("a.rules", text)), false)
    }

    #[test]
    fn both_texts_are_drawn_with_columns_in_characters() {
        let (rules, input) =
            (Source::new("a.rules", "가 in 1..2\n"), Source::new("a.in", "1\n7\n"));
        let diagnostic = error(2, 3).in_input().label("here").note("a fact").help("write `1`");
        let diagnostic = diagnostic.related(Span::new(7, 11), "allowed");
        let expected = "\
error[require-failed]: wrong
   ╭─[a.in:2:1]
 1 │ 1
 2 │ 7
   · ┬
   · ╰── here
   ╰────
   ╭─[a.rules:1:6]
 1 │ 가 in 1..2
   ·       ──┬─
   ·         ╰── allowed
   ╰────
  note: a fact
  help: write `1`
";
        assert_eq!(render(&[diagnostic], Sources::of_run(&rules, &input), false), expected);
    }

    #[test]
    fn a_long_line_is_clipped_round_its_label() {
        let text = drawn(&"x".repeat(300_000), &[error(199_999, 250_000)]);
        assert!(text.contains("a.rules:1:200000") && text.len() < 1000, "{text}");
    }

    #[test]
    fn control_characters_are_spelt_out() {
        let text = drawn("a\x1b[2Jb", &[error(1, 2).label("\x07").help("\u{202e}")]);
        assert!(!text.contains(['\x1b', '\x07', '\u{202e}']) && text.contains("a<U+001B>[2Jb"));
    }

    #[test]
    fn a_label_shows_wherever_it_falls() {
        for text in ["", "\n", "가\t\n\nb", "a\nb\n"] {
            for (start, end) in (0..9).flat_map(|start| (start..9).map(move |end| (start, end))) {
                let diagnostic = error(start, end).label("here");
                let diagnostic = diagnostic.related(Span::new(0, 4), "there");
                let text = drawn(text, &[diagnostic]);
                assert_eq!((text.matches(" here").count(), text.matches("there").count()), (1, 1));
            }
        }
    }

    #[test]
    fn warnings_never_crowd_out_an_error() {
        let mut all = vec![Diagnostic::warning(REQUIRE_FAILED, Span::new(0, 1), "odd"); 30];
        all.push(error(0, 1));
        let text = drawn("a", &all);
        assert_eq!((text.matches("warning[").count(), text.matches("error[").count()), (19, 1));
        assert!(text.ends_with("… and 11 more warnings; the limit is 20\n"));
    }
}
