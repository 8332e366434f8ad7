//! The text of `gridrules plan`: the IR, and then how each piece of it runs.

mod listing;

use anstyle::{AnsiColor, Style};

use crate::diagnostic::counted;
use crate::engine::{Decision, Note, Prepared};
use crate::source::{Source, Span, printable};

const HEADING: Style = Style::new().bold();
const NATIVE: Style = AnsiColor::Green.on_default();
const INTERPRETED: Style = AnsiColor::Yellow.on_default();
const LONGEST_QUOTE: usize = 70;

/// With `ran`, the decisions' tallies are those of a run.
pub fn describe(source: &Source, prepared: &Prepared, passes: bool, ran: bool) -> String {
    let Prepared { checked, optimised, decisions, .. } = prepared;
    let mut text = format!("{HEADING}IR{HEADING:#}\n{}", listing::list(source, checked));
    if passes {
        text += &format!("\n{HEADING}Passes{HEADING:#}\n");
        for Note { pass, span, text: effect } in &optimised.notes {
            let (line, quoted) = (source.line_of(span.start), quote(source, *span));
            text += &format!("{line:>4}  {pass:<11}`{quoted}` {effect}\n");
        }
        text += &format!("\n{HEADING}IR after the passes{HEADING:#}\n");
        text += &listing::list(source, &optimised.program);
    }
    text += &format!("\n{HEADING}Plan{HEADING:#}\n");
    for decision in decisions {
        let (line, subject) = (source.line_of(decision.span.start), decision.subject);
        // What follows the first line stands under the end of its subject.
        let lines = lines_on(decision, source, ran).join(&format!("\n{:17}", ""));
        text += &format!("{line:>4}  {subject:<11}{lines}\n");
    }
    if prepared.is_plain() {
        text += "  everything is interpreted, by the plain evaluator\n";
    } else if decisions.is_empty() {
        text += "  no loop, no pick and no call that has a kernel\n";
    }
    text
}

/// How one piece of the IR runs, and why.
fn lines_on(decision: &Decision, source: &Source, ran: bool) -> Vec<String> {
    let Decision { kernel, details, obstacle, tally, .. } = decision;
    let mut lines = vec![match kernel {
        Some(kernel) => format!("{NATIVE}native{NATIVE:#}: {kernel}"),
        None => format!("{INTERPRETED}interpreted{INTERPRETED:#}"),
    }];
    lines.extend(details.iter().cloned());
    if let Some(obstacle) = obstacle {
        let start = source.position(obstacle.span.start);
        let place = format!("{}:{}:{}", printable(source.name()), start.line, start.column);
        lines.extend(kernel.map(|_| "the interpreter breaks the ties that are left".to_owned()));
        lines.push(format!("because of `{}` at {place}", quote(source, obstacle.span)));
        lines.push(obstacle.reason.to_string());
    }
    if ran && kernel.is_some() {
        lines.push(format!("ran natively {}", counted(tally.accepted.get(), "time")));
    }
    if tally.flooded.get() > 0 {
        let each_time = tally.flooded.get().div_ceil(tally.accepted.get().max(1));
        lines.push(format!("flooded {} a time", counted(each_time, "group")));
    }
    if let Some(declined) = tally.reason.get() {
        lines.push(format!("declined {}: {}", counted(tally.declined.get(), "time"), declined.0));
    }
    lines
}

/// A piece of the rule file on one short line.
fn quote(source: &Source, span: Span) -> String {
    let words: Vec<_> = source.slice(span).split_whitespace().take(LONGEST_QUOTE).collect();
    crate::diagnostic::clip(&printable(&words.join(" ")), LONGEST_QUOTE).to_string()
}
