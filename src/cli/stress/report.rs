//! What `stress` found, for a person or for a script.

use std::fmt::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use serde_json::json;
use similar::{ChangeTag, TextDiff};

use crate::diagnostic::counted;
use crate::diagnostic::render::ERROR;
use crate::source::printable;
use crate::tools::cases::Difference;
use crate::tools::stress::{Ending, Explanation, Finding, Reply, Tally, Verdict};

const AGREED: Style = AnsiColor::Green.on_default().bold();
const HEADING: Style = Style::new().bold();
const REMOVED: Style = AnsiColor::Red.on_default();
const ADDED: Style = AnsiColor::Green.on_default();
/// How much of a text is shown.
const LINES: usize = 30;
const ERROR_LINES: usize = 8;
const COLUMNS: usize = 160;
/// How much of a flood goes into JSON.
const FLOOD_CHARACTERS: usize = 4096;

pub fn json(tally: &Tally, finding: Option<&Finding>) -> String {
    let verdict = match finding.map_or(Verdict::Agree, |finding| finding.trial.verdict) {
        Verdict::Agree => "agree",
        Verdict::WrongAnswer => "wrong-answer",
        Verdict::Crash => "crash",
        Verdict::Timeout => "timeout",
    };
    let mut object = json!({ "verdict": verdict, "runs": tally.runs, "skipped": tally.faults });
    if let Some(Finding { trial, other_reply, explanations, .. }) = finding {
        let shown =
            if trial.reply.ending == Ending::Normal { usize::MAX } else { FLOOD_CHARACTERS };
        object["input"] = trial.case.input.text().into();
        object["expected"] = trial.case.answer.as_str().into();
        object["actual"] = trial.reply.output.chars().take(shown).collect::<String>().into();
        object["stderr"] = trial.reply.errors.as_str().into();
        object["repeatable"] = other_reply.is_none().into();
        let explanations = explanations.iter().map(|it| {
            json!({ "line": it.line, "summary": it.summary, "rules": it.rules, "matched": it.matched })
        });
        object["explanations"] = explanations.collect();
    }
    format!("{object}\n")
}

pub fn agreement(tally: &Tally) -> String {
    let repeats = match tally.repeats {
        0 => String::new(),
        repeats => format!(" ({} different)", tally.runs - repeats),
    };
    format!(
        "{AGREED}Agree{AGREED:#}: your program matched the rule file on {}{repeats}, of up to {}.\n{}",
        counted(tally.runs, "input"),
        counted(tally.largest, "value"),
        skipped(tally),
    )
}

fn skipped(tally: &Tally) -> String {
    match tally.faults {
        0 => String::new(),
        faults => format!(
            "The rule file itself failed on {}, which your program was not given.\n",
            counted(faults, "other input")
        ),
    }
}

/// `rules` is the text that the explanations are edits of.
pub fn failure(tally: &Tally, finding: &Finding, rules: &str, timeout: Duration) -> String {
    let (case, reply) = (&finding.trial.case, &finding.trial.reply);
    let title = match finding.trial.verdict {
        Verdict::Crash => "Crash",
        Verdict::Timeout => "Time-out",
        _ => "Wrong answer",
    };
    let mut text = format!("{ERROR}{title}{ERROR:#} on input {}", tally.runs);
    if case.draft.size() < finding.first_size {
        text += &format!(", shrunk from {} values to {}", finding.first_size, case.draft.size());
    }
    text += &format!(".\n{}\n", skipped(tally));
    section(&mut text, "Input:", case.input.text());
    section(&mut text, "The rule file prints:", &case.answer);
    describe(&mut text, "Your program", reply, timeout);
    if let Some(other) = &finding.other_reply {
        describe(&mut text, "Run again on the same input, it", other, timeout);
        text += "\nYour program answers differently from one run to the next, so no misread rule \
                 explains it.\nLook for a variable that is never set, an index out of range, or \
                 the use of chance or time.\n";
    } else if reply.ending == Ending::Normal {
        first_difference(&mut text, &case.answer, &reply.output);
        if finding.explanations.is_empty() {
            text += match case.work {
                Some(_) => {
                    "\nNo small edit of the rule file behaves as your program does, so there is no explanation.\n"
                }
                None => {
                    "\nThis input takes too long to try edits of the rule file on, so there is no explanation.\n"
                }
            };
        }
    }
    explain(&mut text, &finding.explanations, rules);
    text
}

fn describe(text: &mut String, who: &str, reply: &Reply, timeout: Duration) {
    let did = match &reply.ending {
        Ending::Normal => return section(text, &format!("{who} prints:"), &reply.output),
        Ending::Crashed(how) => how.clone(),
        Ending::TimedOut => format!("was stopped after {} s (`--timeout`)", timeout.as_secs_f64()),
        Ending::Flooded => "was stopped for printing far too much".to_owned(),
    };
    match reply.output.is_empty() {
        true => *text += &format!("{HEADING}{who} {did}.{HEADING:#}\n"),
        false => section(text, &format!("{who} {did}. It had printed:"), &reply.output),
    }
    let errors: Vec<_> = reply.errors.trim_end().lines().collect();
    if !errors.is_empty() {
        let last = &errors[errors.len().saturating_sub(ERROR_LINES)..];
        section(text, "Its standard error ends:", &last.join("\n"));
    }
}

fn section(text: &mut String, heading: &str, body: &str) {
    let _ = writeln!(text, "{HEADING}{heading}{HEADING:#}");
    let body = body.trim_end();
    for line in body.lines().take(LINES) {
        let start: String = line.chars().take(COLUMNS).collect();
        let more = if start.len() < line.len() { "…" } else { "" };
        *text += format!("    {}{more}", printable(&start)).trim_end();
        text.push('\n');
    }
    match body.lines().count() {
        0 => *text += "    (nothing)\n",
        1..=LINES => {}
        lines => *text += &format!("    … and {}\n", counted(lines - LINES, "more line")),
    }
}

/// Only where the eye would have to search for it.
fn first_difference(text: &mut String, expected: &str, actual: &str) {
    let is_long = |output: &str| output.trim_end().lines().count() > 1 || output.len() > 40;
    let looks_alike = expected.split_whitespace().eq(actual.split_whitespace());
    if (looks_alike || is_long(expected) && is_long(actual))
        && let Some(difference) = Difference::between(expected, actual)
    {
        let heading =
            format!("They first differ at line {}, column {}:", difference.line, difference.column);
        section(text, &heading, &difference.to_string());
    }
}

fn explain(text: &mut String, explanations: &[Explanation], rules: &str) {
    let Some((best, others)) = explanations.split_first() else { return };
    let summary = printable(&best.summary);
    let _ = writeln!(text, "\n{HEADING}Your program behaves as if {summary}:{HEADING:#}");
    diff(text, rules, &best.rules);
    let _ = writeln!(
        text,
        "So edited, the rule file matched your program on all {} tried, including the {} that it fails.",
        counted(best.matched, "input"),
        best.matched_wrong,
    );
    if best.drops_require {
        *text += "(The `require` is gone only because the edit would break it, and a program has no such check.)\n";
    }
    for other in others {
        let _ = writeln!(text, "\nIt is the same as if {}:", printable(&other.summary));
        diff(text, rules, &other.rules);
    }
}

fn diff(text: &mut String, old: &str, new: &str) {
    for change in TextDiff::from_lines(old, new).iter_all_changes() {
        let (sign, style, number) = match (change.tag(), change.old_index()) {
            (ChangeTag::Delete, Some(index)) => ('-', REMOVED, (index + 1).to_string()),
            (ChangeTag::Insert, _) => ('+', ADDED, String::new()),
            _ => continue,
        };
        let line = printable(change.value().trim_end());
        let _ = writeln!(text, "{number:>6} {style}{sign} {line}{style:#}");
    }
}
