//! Finds out whether a program reads or writes a file in place of its standard streams.
//!
//! A name in its text proves nothing, since the line may be a comment or under an `#ifdef`. So the
//! program is run again with that file in place, and judged by what it then does.

use std::rc::Rc;

use indexmap::IndexSet;

use super::Slip;
use crate::messages::message;
use crate::stress::log::{Log, Trial};
use crate::stress::subject::{Ending, Files};

const EXTENSIONS: [&str; 6] = [".txt", ".in", ".inp", ".dat", ".out", ".ans"];
/// Words on a line that opens a file, and quoted words on such a line that name none.
const OPENERS: [&str; 3] = ["open", "fstream", "File"];
const NOT_NAMES: [&str; 5] = ["/dev/stdin", "utf8", "utf-8", "ascii", "linux"];
const NOT_FOUND: [&str; 4] = ["FileNotFound", "NoSuchFile", "ENOENT", "No such file"];
const MOST_TRIED: usize = 3;

/// The slips of a program that takes no notice of its input, or prints nothing.
pub fn uses_files(log: &mut Log, failure: &Rc<Trial>) -> Vec<Slip> {
    let errors = &failure.reply.errors;
    let text = log.subject.text().unwrap_or_default();
    let mut names = names_in(&format!("{errors}\n{text}"));
    names.sort_by_key(|name| !has_extension(name));
    let (outputs, inputs): (Vec<_>, Vec<_>) = names.into_iter().partition(|it| is_for_output(it));
    let other = log.trials.iter().find(|trial| trial.case.answer != failure.case.answer);
    let trials: Vec<_> = [Some(failure), other].into_iter().flatten().cloned().collect();
    let output = outputs.first().filter(|_| failure.reply.is_silent());

    let (mut slips, has_flags) = (Vec::new(), log.subject.has_flags());
    let mut tell = |code, summary: &str, advice: &str, name: &str| {
        let advice = if has_flags { advice } else { "slip-file-advice" };
        slips.push(Slip { code, summary: message!(summary, name), advice: message!(advice, name) });
    };
    let mut files = Files { input: None, output: output.cloned() };
    for name in inputs.iter().take(MOST_TRIED) {
        let with_input = Files { input: Some(name.clone()), ..files.clone() };
        let is_missed = NOT_FOUND.iter().any(|sign| errors.contains(sign)) && errors.contains(name);
        let outcome = if is_missed { Some(true) } else { is_served(log, &with_input, &trials) };
        // Where the file cannot be put in place, as with an absolute path, the text must do.
        if outcome.unwrap_or_else(|| failure.reply.is_silent() && redirects_input(&text, name)) {
            tell("reads-file", "slip-reads-file", "slip-reads-file-advice", name);
            files = with_input;
            break;
        }
    }
    if let Some(name) = output
        && is_served(log, &files, &trials) == Some(true)
        && is_served(log, &Files { output: None, ..files }, &trials) == Some(false)
    {
        tell("writes-file", "slip-writes-file", "slip-writes-file-advice", name);
    }
    slips
}

/// Whether, given these files, the program starts to answer the input.
fn is_served(log: &mut Log, files: &Files, trials: &[Rc<Trial>]) -> Option<bool> {
    let (mut replies, mut right) = (Vec::new(), 0);
    for trial in trials {
        let reply = log.subject.run_with_files(files, trial.example.request())?;
        if reply.ending != Ending::Normal || reply.is_silent() {
            return Some(false);
        }
        right += usize::from(log.leniency.accepts(&trial.example.answer, &reply.output));
        replies.push(reply);
    }
    // It may have other faults too. Then it is enough that its output now follows the input.
    let was_constant = trials.iter().all(|it| it.reply.output == trials[0].reply.output);
    let follows = replies.iter().any(|reply| reply.output != replies[0].output);
    Some(right == trials.len() || follows && (was_constant || right > 0))
}

fn has_extension(word: &str) -> bool {
    EXTENSIONS.iter().any(|it| word.len() > it.len() && word.ends_with(it))
}

/// Words that may be the names of files.
fn names_in(text: &str) -> IndexSet<String> {
    let mut names = IndexSet::new();
    for line in text.lines() {
        let opens = OPENERS.iter().any(|word| line.contains(word)) && !line.contains("\", line ");
        let quoted = line.split(['"', '\'']).skip(1).step_by(2);
        let quoted = quoted.filter(|word| has_extension(word) || opens && word.len() > 2);
        // In a compiled program a name has no quotes, and stands alone.
        let alone = Some(line).filter(|line| has_extension(line) && !line.contains([' ', '"']));
        names.extend(quoted.chain(alone).filter(|it| !NOT_NAMES.contains(it)).map(str::to_owned));
    }
    names
}

fn is_for_output(name: &str) -> bool {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name).to_lowercase();
    ["output", ".out", "out.", "answer", ".ans", "result"].iter().any(|word| file.contains(word))
        || file == "out"
}

/// Whether a line that is no comment makes the file its standard input.
fn redirects_input(text: &str, name: &str) -> bool {
    let code = text.lines().filter(|line| !line.trim_start().starts_with(['/', '#', '*']));
    code.filter(|line| line.contains(name)).any(|line| line.contains("stdin"))
}
