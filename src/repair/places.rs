//! Names a line where there is no repair, and only on firm evidence.

use std::ops::RangeInclusive;

use super::round::Round;
use super::tree::{Language, Node};
use super::trials::{Trial, UNEDITED};
use super::{Host, Suspect};
use crate::messages::message;
use crate::stress::{Ending, Evidence, Place, is_stack_overflow};

/// Lines that only failing inputs run are named if they are this few, on this many inputs.
const MOST_LINES: usize = 8;
const LEAST_FAILING: usize = 5;
const LEAST_PASSING: usize = 30;
const MOST_FRAMES: usize = 100;

/// None if the source has no such lines.
fn place(source: &str, lines: RangeInclusive<usize>, summary: String) -> Option<Place> {
    let numbered = (1..).zip(source.lines()).filter(|(number, _)| lines.contains(number));
    let listing: String =
        numbered.map(|(number, text)| format!("{number:>2}   {text}\n")).collect();
    (!listing.is_empty()).then_some(Place { line: *lines.start(), summary, listing })
}

/// The line of the user's at which the program crashed, or did what a memory checker objects to.
pub fn of_crash(suspect: &Suspect, host: &mut dyn Host, evidence: &Evidence) -> Option<Place> {
    let has_crashed = matches!(evidence.reply.ending, Ending::Crashed(_));
    let file = suspect.name;
    let errors = if has_crashed { &*evidence.reply.errors } else { "" };
    let line = match suspect.language {
        Language::Python => faulty_line(errors, errors.lines().rev(), &format!("{file}\", line ")),
        Language::Java => faulty_line(errors, errors.lines().filter(is_users_frame), ".java:"),
        Language::Cpp if evidence.hangs() => None,
        Language::Cpp => {
            number_after(&host.diagnose(evidence.examples[0].request())?, &format!("{file}:"))
        }
        _ => faulty_line(errors, errors.lines(), &format!("{file}:")),
    }?;
    let summary = if has_crashed { "place-crash" } else { "place-undefined" };
    place(suspect.text, line..=line, message!(summary, line, file))
}

/// In Java the library's frames name their module: `at java.base/java.util.ArrayList.get(…)`.
fn is_users_frame(frame: &&str) -> bool {
    frame.starts_with("\tat ") && !frame.starts_with("\tat java.") && !frame.contains("gridrules.")
}

fn number_after(text: &str, sign: &str) -> Option<usize> {
    text.split_once(sign)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The line to blame, of those that follow `sign` in a report's frames, the innermost first. The
/// stack may run out anywhere, so then it is the call that recurs.
pub fn faulty_line<'a>(
    report: &str,
    frames: impl Iterator<Item = &'a str>,
    sign: &str,
) -> Option<usize> {
    let most = if is_stack_overflow(report) { MOST_FRAMES } else { 1 };
    let lines: Vec<_> = frames.filter_map(|frame| number_after(frame, sign)).take(most).collect();
    let times = |line: &usize| lines.iter().filter(|&other| other == line).count();
    lines.iter().copied().rev().max_by_key(times)
}

/// The loop that goes on and on. Given twice the steps, its body runs more often but it starts no
/// more often.
pub fn of_hang(round: &mut Round, file: &str) -> Option<Place> {
    let (tree, steps) = (round.tree, 100 * round.tree.language.pace());
    let endless = [Ending::TimedOut, Ending::OutOfMemory, Ending::Flooded];
    endless.contains(&round.evidence.reply.ending).then_some(())?;
    let trials = [steps, 2 * steps].map(|limit| Trial { edit: UNEDITED, input: 0, limit });
    let runs = round.run(&trials).filter(|runs| runs[&trials[1]].is_stopped)?;
    let grows = |statement: Node| {
        let probe = round.probes.binary_search(&statement.id).ok()?;
        Some(runs[&trials[1]].counts.get(probe)? > runs[&trials[0]].counts.get(probe)?)
    };
    let loops = tree.root().descendants().filter(|&it| it.is_loop() && grows(it) == Some(false));
    let mut endless = loops.filter(|it| it.first_inside().and_then(grows) == Some(true));
    let line = endless.next().filter(|_| endless.next().is_none())?.line();
    place(&tree.text, line..=line, message!("place-hang", line, file))
}

/// A few lines that run on every failing input and on no other.
pub fn of_failing_runs(round: &Round, file: &str) -> Option<Place> {
    let (failing, passing) = (round.failing.len(), round.passing.len());
    // Many of the known failures are one input in several forms, so they are not counted.
    let fresh = round.failing.iter().filter(|&&input| input >= round.evidence.known.len()).count();
    if fresh < LEAST_FAILING || passing < LEAST_PASSING || !round.failing.contains(&0) {
        return None;
    }
    let telling = (0..round.probes.len()).filter(|&probe| round.reaching(probe) == [failing, 0]);
    let lines: Vec<_> = telling.map(|probe| round.tree.node(round.probes[probe]).line()).collect();
    let (&line, &last) = (lines.first()?, lines.last()?);
    let summary = match last - line {
        0 => message!("place-failing-line", line, file, failing, passing),
        1..MOST_LINES => message!("place-failing-lines", line, last, file, failing, passing),
        _ => return None,
    };
    place(&round.tree.text, line..=last, summary)
}
