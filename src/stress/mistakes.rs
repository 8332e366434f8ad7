//! Known mistakes: the patches in a file `NAME.mistakes`, beside `NAME.rules`.
//!
//! ```text
//! # A comment.
//! It turns the board the wrong way.
//! - rotate(counterclockwise)
//! + rotate(clockwise)
//! ```
//!
//! A patch names its place by text, not by line, so it outlives most changes to the rule file.

use std::rc::Rc;

use super::edits::{Change, Edit, EditRank, new_line};
use crate::check::compile;
use crate::messages::{Language, message, translated};
use crate::source::{Source, Span};

#[derive(Default)]
pub struct Mistakes {
    pub(super) edits: Vec<Edit>,
    /// Those that were left out, each as its line in the file of mistakes and the reason.
    pub broken: Vec<(usize, String)>,
}

impl Mistakes {
    pub fn read(text: &str, rules: &Source) -> Self {
        let mut lines: Vec<_> = (1..).zip(text.lines().map(str::trim)).collect();
        lines.retain(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let mut mistakes = Self::default();
        for patch in lines.chunk_by(|_, (_, next)| next.starts_with(['-', '+'])) {
            let ((number, sentence), diff) = (patch[0], patch[1..].iter().map(|(_, line)| *line));
            match edit(sentence, &diff.collect::<Vec<_>>(), rules) {
                Ok(edit) => mistakes.edits.push(edit),
                Err(message) => mistakes.broken.push((number, message)),
            }
        }
        mistakes
    }
}

/// The edit of one patch, or why it has none.
fn edit(sentence: &str, diff: &[&str], rules: &Source) -> Result<Edit, String> {
    let deed = sentence.strip_prefix("It ").ok_or_else(|| message!("mistake-no-sentence"))?;
    let hunks = diff.chunk_by(|line, next| line.starts_with('-') || next.starts_with('+'));
    let changes: Vec<_> = hunks.map(|hunk| change(hunk, rules)).collect::<Result<_, _>>()?;
    let place = changes.first().ok_or_else(|| message!("mistake-no-lines"))?.0.start;
    let sentence = match Language::present() {
        Language::English => format!("it {}", deed.trim_end_matches('.')),
        Language::Korean => translated(sentence).trim_end_matches('.').to_owned(),
    };
    let edit = Edit::new(EditRank::Known, place, Rc::new(move |_| sentence.clone()), changes);
    let edit = edit.ok_or_else(|| message!("mistake-overlap"))?;
    let compiled = compile(&Source::new(rules.name(), edit.apply(rules.text())));
    let error = compiled.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    error.map_or(Ok(edit), |error| Err(message!("mistake-fault", fault = error.message)))
}

/// A hunk is some `-` lines, and then some `+` lines.
fn change(hunk: &[&str], rules: &Source) -> Result<Change, String> {
    let side = |sign: char| -> Vec<_> {
        let lines = hunk.iter().filter_map(|line| line.strip_prefix(sign));
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect()
    };
    let old = side('-').join(" ");
    match places(rules.text(), &old)[..] {
        _ if old.trim().is_empty() => Err(message!("mistake-no-old")),
        [span] => Ok((span, side('+').join(&new_line(rules, span.start)))),
        [] => Err(message!("mistake-not-found", old)),
        _ => Err(message!("mistake-repeated", old)),
    }
}

/// Where the words of `wanted` stand in `text`, with any white space between them.
fn places(text: &str, wanted: &str) -> Vec<Span> {
    let Some(first) = wanted.split_whitespace().next() else { return Vec::new() };
    let place = |(start, _)| {
        let mut words = wanted.split_whitespace();
        let rest =
            words.try_fold(&text[start..], |rest: &str, it| rest.trim_start().strip_prefix(it))?;
        Some(Span::new(start, text.len() - rest.len()))
    };
    text.match_indices(first).filter_map(place).collect()
}
