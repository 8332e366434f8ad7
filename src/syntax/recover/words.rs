//! Keywords that are misspelt, or used as names.

use rustc_hash::FxHashSet;

use super::failure::{Diagnosis, Failure};
use super::token::{RepairedToken, text_at};
use crate::diagnostic::codes::syntax::{MISSPELT_KEYWORD, RESERVED_WORD};
use crate::diagnostic::{Diagnostic, nearest};
use crate::syntax::token::{CONTEXTUAL, RESERVED};

/// The tokens that may be the wrong word: a name passes for a while before the parse fails.
fn suspects(failure: &Failure) -> impl Iterator<Item = usize> {
    let mut suspects = vec![0, failure.line().start, failure.at.saturating_sub(1), failure.at];
    suspects.retain(|&index| index < failure.tokens.len());
    suspects.sort_unstable();
    suspects.dedup();
    suspects.into_iter()
}

pub fn misspellings<'a>(failure: &Failure<'a, '_>) -> Vec<Diagnosis<'a>> {
    let mut repairs = Vec::new();
    for index in suspects(failure).filter(|&index| failure.tokens[index].is_name()) {
        let word = failure.tokens[index];
        let bracket = failure.tokens.get(index + 1).filter(|next| next.text == "(");
        // Within a statement, a word that touches a bracket is a call: `any(` is no misspelt `and`.
        if index > 0 && bracket.is_some_and(|bracket| bracket.span.start == word.span.end) {
            continue;
        }
        // Any one or two letters are near some keyword, so they must be that keyword's own.
        let is_likely = |keyword: &&str| match word.text.len() {
            1 => false,
            2 => word.text.to_lowercase().chars().all(|letter| keyword.contains(letter)),
            _ => true,
        };
        let mut keywords: Vec<_> =
            RESERVED.iter().chain(CONTEXTUAL).copied().filter(is_likely).collect();
        while let Some(keyword) = nearest(word.text, keywords.iter().copied()) {
            keywords.retain(|&other| other != keyword);
            let message = format!("`{}` is not a keyword", word.text);
            let fault = Diagnostic::error(MISSPELT_KEYWORD, word.span, message)
                .help(format!("did you mean `{keyword}`?"))
                .fix(word.span, keyword);
            // Before a bracket it may well have been meant as a call.
            let guessed = bracket.is_some();
            let meant = RepairedToken { guessed, ..word.replaced_by(keyword) };
            let edited = Some(failure.edited(index..index + 1, &[meant]));
            repairs.push(Diagnosis { fault: Some(fault), edited });
        }
    }
    repairs
}

/// Reads a reserved word as a name. Only its first such use is a fault.
pub fn reserved<'a>(failure: &Failure<'a, '_>, renamed: &FxHashSet<&str>) -> Vec<Diagnosis<'a>> {
    let tokens = failure.tokens;
    let repair = |index: usize| {
        let word = tokens[index];
        let before = index.checked_sub(1).map_or("", |before| tokens[before].text);
        let is_known = renamed.contains(word.text);
        let is_bound =
            matches!(text_at(tokens, index + 1), "=" | ":" | "in" | "," | ")" | "[" | "grid");
        let is_declared = match before {
            "let" | "def" | "with" | "for" | "pick" | "search" | "pieces" => true,
            _ => is_bound && matches!(before, "(" | "," | "{" | "\n"),
        };
        let is_noun = index > 0
            && matches!(word.text, "input" | "kinds" | "highest" | "lowest" | "pick" | "repeat");
        let message = format!("`{}` is a reserved word, so it cannot be a name", word.text);
        let fault = Diagnostic::error(RESERVED_WORD, word.span, message)
            .help(format!("choose another name, such as `{}_`", word.text));
        // The tree takes a name from the file, so any name will do for the parser.
        let name = RepairedToken { guessed: !is_known && !is_declared, ..word.replaced_by("_") };
        (is_known || is_declared || is_noun).then(|| Diagnosis {
            edited: Some(failure.edited(index..index + 1, &[name])),
            fault: (!is_known).then_some(fault),
        })
    };
    suspects(failure).filter(|&at| RESERVED.contains(&tokens[at].text)).filter_map(repair).collect()
}
