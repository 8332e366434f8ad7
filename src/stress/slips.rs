//! Faults that have nothing to do with the rules: of input and output, and of the stack.

mod files;
mod format;

use std::rc::Rc;

use serde::Serialize;

use super::Session;
use super::leniency::Leniency;
use super::log::{Trial, Verdict};
use super::subject::{Crash, Ending, Reply, Request};
use crate::messages::message;

/// What Python, Java, Node, Rust, the sanitizers and Windows say when the stack is used up, and the
/// message of the advice.
const STACK_OVERFLOWS: [(&str, &str); 6] = [
    ("RecursionError", "slip-recursion-python"),
    ("StackOverflowError", "slip-recursion-java"),
    ("Maximum call stack size exceeded", "slip-recursion-node"),
    ("has overflowed its stack", "slip-recursion-rust"),
    ("stack-overflow", "slip-recursion-native"),
    ("stack overflow", "slip-recursion-native"),
];
/// An input of fewer bytes can hardly need a deep recursion, so there it is one without end.
const SMALL_INPUT: usize = 400;

#[derive(Clone, Debug, Serialize)]
pub struct Slip {
    pub code: &'static str,
    pub summary: String,
    pub advice: String,
}

impl Slip {
    /// From the names of its two messages.
    fn new(code: &'static str, summary: &str, advice: &str) -> Self {
        Self { code, summary: message!(summary), advice: message!(advice) }
    }
}

impl Session<'_> {
    /// The slips of a program that fails on many inputs, since it does not read them as they are given.
    pub(super) fn misreadings(&mut self, failure: &Rc<Trial>) -> Vec<Slip> {
        if self.log.protocol.is_function || failure.verdict == Verdict::Timeout {
            return Vec::new();
        }
        let trials = &self.log.trials;
        let (wrong, tried) = (self.log.failures().count(), trials.len());
        let ignores_its_input =
            wrong == tried || trials.iter().all(|it| it.reply.output == failure.reply.output);
        let mut slips =
            if ignores_its_input { files::uses_files(&mut self.log, failure) } else { Vec::new() };
        if slips.is_empty() && 6 * wrong >= tried {
            slips.extend(self.another_format(&failure.case));
        }
        slips
    }
}

/// The slip of a program that is right on each of these cases alone.
pub fn in_sequence(failure: &Trial) -> Slip {
    let (output, answer) = (failure.reply.output.trim_end(), failure.case.answer.trim());
    let is_normal = failure.reply.ending == Ending::Normal;
    let before = output.strip_suffix(answer).filter(|_| is_normal && !answer.is_empty());
    let has_all_values = output.split_whitespace().count() + failure.earlier.len()
        >= failure.example.answer.split_whitespace().count();
    let is_cut_short =
        failure.example.answer.strip_prefix(output).is_some_and(|rest| rest.starts_with('\n'));
    let earlier_lines = failure.earlier.iter().map(|it| it.answer.lines().count() + 1).sum();
    let ends_rightly = before.is_some_and(|it| it.ends_with(char::is_whitespace));
    if is_normal && is_cut_short && output.lines().count() <= earlier_lines {
        Slip::new("no-output", "slip-stops-early", "slip-stops-early-advice")
    } else if has_all_values && ends_rightly && !answer.contains('\n') {
        Slip::new("layout", "slip-case-layout", "slip-case-layout-advice")
    } else {
        Slip::new("not-reset", "slip-not-reset", "slip-not-reset-advice")
    }
}

/// The leniency that the program's outputs call for: one that mends the failure or, since a wrong
/// answer can stand among extra lines too, most of the other runs.
pub fn leniency_for(failure: &Trial, trials: &[Rc<Trial>]) -> Option<Leniency> {
    let mends = |leniency: Leniency, trial: &Trial| {
        trial.fails() && trial.reply.gives(&trial.case.answer, leniency)
    };
    let mended = |leniency| trials.iter().filter(|trial| mends(leniency, trial)).count();
    let is_called_for = |&leniency: &Leniency| {
        mends(leniency, failure) || mended(leniency) >= 2 && 2 * mended(leniency) >= trials.len()
    };
    // Among many lines an answer may turn up by chance, so `Scattered` is the last resort.
    let usual = Leniency::FORGIVING.into_iter().filter(|&it| it != Leniency::Scattered);
    let best = usual.filter(is_called_for).rev().max_by_key(|&leniency| mended(leniency));
    let best = best.or(Some(Leniency::Scattered).filter(is_called_for));
    best.or(has_surplus_lines(trials).then_some(Leniency::AtEnd))
}

/// Whether every answer has the same count of lines, and the program mostly prints more.
pub fn has_surplus_lines(trials: &[Rc<Trial>]) -> bool {
    let lines = |text: &str| text.trim_end().lines().count();
    let Some(wanted) = trials.first().map(|trial| lines(&trial.case.answer)) else { return false };
    let is_longer =
        |it: &&Rc<Trial>| it.reply.ending == Ending::Normal && lines(&it.reply.output) > wanted;
    let longer = trials.iter().filter(is_longer).count();
    longer >= 3
        && 2 * longer > trials.len()
        && wanted > 0
        && trials.iter().all(|it| lines(&it.case.answer) == wanted)
}

/// The slip that a leniency forgives. `is_all` says that the program has no other fault.
pub fn forgiven_by(leniency: Leniency, is_all: bool) -> Slip {
    let (summary, advice) = match leniency {
        Leniency::Layout => {
            let summary = if is_all { "slip-layout" } else { "slip-layout-overlooked" };
            return Slip::new("layout", summary, "slip-layout-advice");
        }
        Leniency::AtEnd => ("slip-extra-before", "slip-extra-advice"),
        Leniency::AtStart => ("slip-extra-after", "slip-extra-after-advice"),
        _ => ("slip-extra-among", "slip-extra-after-advice"),
    };
    Slip::new("extra-output", if is_all { summary } else { "slip-extra-overlooked" }, advice)
}

/// The slip that a failed run shows when it is looked at alone.
pub fn slip_in(request: Request, reply: &Reply) -> Option<Slip> {
    let forgives = |&leniency: &Leniency| reply.gives(request.answer, leniency);
    let forgiven = Leniency::FORGIVING.into_iter().find(forgives).map(|it| forgiven_by(it, true));
    forgiven.or_else(|| shown_by(request, reply, None, None))
}

/// The slip that a failed run shows, layout and extra lines aside. `is_constant` says whether the
/// program failed so on every input, where that is known.
pub fn shown_by(
    request: Request,
    reply: &Reply,
    is_constant: Option<bool>,
    diagnosis: Option<&str>,
) -> Option<Slip> {
    let Reply { ending, output, errors, .. } = reply;
    if reply.is_silent() {
        let (summary, advice) = match is_constant {
            _ if Leniency::AtEnd.accepts(request.answer, errors) => {
                ("slip-on-errors", "slip-on-errors-advice")
            }
            None => ("slip-silent", "slip-silent-advice"),
            Some(true) => ("slip-always-silent", "slip-always-silent-advice"),
            Some(false) => ("slip-silent-here", "slip-silent-here-advice"),
        };
        return Some(Slip::new("no-output", summary, advice));
    }
    let Ending::Crashed(how) = ending else { return None };
    let by_system = if *how == Crash::StackOverflow { "stack overflow" } else { "" };
    let said = [errors, by_system, diagnosis.unwrap_or_default()].concat();
    if let Some((_, remedy)) = STACK_OVERFLOWS.iter().find(|(sign, _)| said.contains(sign)) {
        let advice =
            if request.input.len() < SMALL_INPUT { "slip-recursion-endless" } else { remedy };
        return Some(Slip::new("deep-recursion", "slip-recursion", advice));
    }
    let is_only_code = matches!(how, Crash::Exited(_)) && errors.trim().is_empty();
    let (summary, advice) = (message!("slip-exit-code", how), message!("slip-exit-code-advice"));
    let is_right = is_only_code && Leniency::Exact.accepts(request.answer, output);
    is_right.then_some(Slip { code: "exit-code", summary, advice })
}

pub fn is_stack_overflow(said: &str) -> bool {
    STACK_OVERFLOWS.iter().any(|(sign, _)| said.contains(sign))
}
