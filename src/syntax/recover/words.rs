//! Repairs that change one word or symbol into another.

use rustc_hash::FxHashSet;

use super::failure::Failure;
use super::piece::{Piece, text_at};
use super::repair::Repair;
use crate::diagnostic::codes::syntax::{
    FOREIGN_SYNTAX, MISSPELT_KEYWORD, RESERVED_WORD, UNEXPECTED_TOKEN,
};
use crate::diagnostic::{Diagnostic, nearest};
use crate::syntax::token::{CONTEXTUAL, RESERVED, TokenKind};

/// What a reserved word is parsed as, where it is used as a name.
const ANY_NAME: &str = "_";

pub const TYPES: &[&str] = &[
    "int", "long", "bool", "boolean", "char", "string", "String", "auto", "var", "val", "const",
    "final", "mut", "void",
];

/// Words of other languages, the one to write, and what that is for.
const SYNONYMS: &[(&[&str], &str, &str)] = &[
    (&["fn", "fun", "func", "function"], "def", "to declare a function"),
    (&["loop", "do", "forever"], "repeat", "to loop until `break`"),
    (&["foreach", "each"], "for", "to go through a list"),
    (&["select", "choose", "find"], "pick", "to take the best of a list"),
    (&["when", "having", "filter"], "where", "to keep some of the elements"),
    (&["of", "from", "on"], "in", "before a list"),
    (&["wrap", "wraps", "torus"], "wrapping", "to make the board a torus"),
    (&["to"], "..", "for a range"),
    (&["mod"], "%", "for a remainder"),
    (&["div"], "/", "to divide; it rounds down"),
    (&["xor"], "!=", "to ask for exactly one of two conditions"),
];

/// A token that is out of place, the one to write, and why.
const MIX_UPS: &[(&str, &str, &str)] = &[
    ("=", ":", "a labelled argument is written with `:`"),
    ("=", "==", "`=` assigns, and does not compare"),
    ("=", "in", "a name takes its values with `in`"),
    ("==", "=", "`==` compares, and does not give a name its value"),
    (":", "=", "a name is given its value with `=`"),
    (":", "in", "a name takes its values with `in`"),
    ("if", "where", "a query is filtered with `where`"),
    ("let", "with", "a query names a value with `with`"),
    ("for", ",", "a further source follows a comma"),
    ("in", "=", "a name is given its value with `=`"),
];

pub fn repairs<'a>(failure: &Failure<'a, '_>) -> Vec<Repair<'a>> {
    let mut repairs = Vec::from_iter(typed_declaration(failure));
    for index in suspects(failure).filter(|&index| failure.pieces[index].is_name()) {
        repairs.extend(synonym(failure, index));
        repairs.extend(misspellings(failure, index));
    }
    repairs.extend(mix_ups(failure));
    repairs
}

/// The pieces that may be the wrong word: a name passes for a while before the parse fails.
fn suspects(failure: &Failure) -> impl Iterator<Item = usize> {
    let mut suspects = vec![0, failure.line().start, failure.at.saturating_sub(1), failure.at];
    suspects.retain(|&index| index < failure.pieces.len());
    suspects.sort_unstable();
    suspects.dedup();
    suspects.into_iter()
}

fn replace<'a>(
    failure: &Failure<'a, '_>,
    index: usize,
    word: &'static str,
    fault: Diagnostic,
) -> Repair<'a> {
    let piece = failure.pieces[index];
    // Before a bracket it may well have been meant as a call.
    let doubtful = piece.is_name() && text_at(failure.pieces, index + 1) == "(";
    Repair::new(
        index..index + 1,
        [Piece { doubtful, ..piece.replaced_by(word) }],
        fault.fix(piece.span, word),
    )
}

fn misspellings<'a>(failure: &Failure<'a, '_>, index: usize) -> Vec<Repair<'a>> {
    let piece = failure.pieces[index];
    // Any two letters are near some keyword, so they must be that keyword's own.
    let is_likely = |keyword: &&str| {
        piece.text.len() > 2
            || piece.text.to_lowercase().chars().all(|letter| keyword.contains(letter))
    };
    let mut keywords: Vec<_> =
        RESERVED.iter().chain(CONTEXTUAL).copied().filter(is_likely).collect();
    let mut repairs = Vec::new();
    while let Some(keyword) = nearest(piece.text, keywords.iter().copied()) {
        keywords.retain(|&other| other != keyword);
        let fault = Diagnostic::error(
            MISSPELT_KEYWORD,
            piece.span,
            format!("`{}` is not a keyword", piece.text),
        );
        repairs.push(replace(
            failure,
            index,
            keyword,
            fault.help(format!("did you mean `{keyword}`?")),
        ));
    }
    repairs
}

fn synonym<'a>(failure: &Failure<'a, '_>, index: usize) -> Option<Repair<'a>> {
    let piece = failure.pieces[index];
    let &(_, own, purpose) = SYNONYMS.iter().find(|(words, ..)| words.contains(&piece.text))?;
    let fault =
        Diagnostic::error(FOREIGN_SYNTAX, piece.span, format!("`{}` is not a keyword", piece.text));
    Some(replace(failure, index, own, fault.help(format!("write `{own}` {purpose}"))))
}

fn mix_ups<'a>(failure: &Failure<'a, '_>) -> Vec<Repair<'a>> {
    let is_in_call = failure.opener().is_some_and(|at| at > 0 && failure.pieces[at - 1].is_name());
    let takes_condition = matches!(failure.back(3), "require" | "print" | "any" | "all");
    let is_label =
        is_in_call && (failure.back(2) == "," || failure.back(2) == "(" && !takes_condition);
    let fits = |&&(found, own, _): &&(&str, &str, &str)| match (found, own) {
        _ if found != failure.found() => false,
        ("=", ":") => is_label,
        (_, "in") => failure.wants_in(),
        _ => true,
    };
    let repair = |&(_, own, reason): &(&str, &'static str, &str)| {
        let fault = Diagnostic::error(UNEXPECTED_TOKEN, failure.span(), reason);
        replace(
            failure,
            failure.at,
            own,
            fault.help(format!("write `{own}` in place of `{}`", failure.found())),
        )
    };
    MIX_UPS.iter().filter(fits).map(repair).collect()
}

/// `int x = 0`, `const auto x = 0`, `let mut x = 0`, `void f() {`.
fn typed_declaration<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let pieces = failure.pieces;
    let is_prefix =
        |at: &usize| TYPES.contains(&pieces[*at].text) || *at == 0 && pieces[0].text == "let";
    let name = (0..pieces.len() - 1).take_while(is_prefix).count();
    let span = pieces[0].span.to(pieces[name.checked_sub(1)?].span);
    let word = pieces[..name].iter().find(|piece| piece.text != "let")?.text;
    let own = if text_at(pieces, name + 1) == "(" { "def" } else { "let" };
    let note = match word {
        "var" | "val" | "const" | "final" | "mut" => "any name from `let` can be assigned again",
        _ => "types are worked out from the values, and never written",
    };
    let written = failure.written(name..name + 1, "x");
    let shape = if own == "def" { "(…)" } else { " = …" };
    let fault =
        Diagnostic::error(FOREIGN_SYNTAX, span, format!("a name is not declared with `{word}`"))
            .note(note)
            .help(format!("write `{own} {written}{shape}`"))
            .fix(span, own);
    Some(Repair::new(0..name, [pieces[0].replaced_by(own)], fault))
}

/// Reads a reserved word as a name. Only its first such use is a fault.
pub fn reserved<'a>(failure: &Failure<'a, '_>, renamed: &FxHashSet<&str>) -> Vec<Repair<'a>> {
    let pieces = failure.pieces;
    let keywords = suspects(failure).filter(|&index| pieces[index].kind == TokenKind::Keyword);
    let repair = |index: usize| {
        let (piece, next) = (pieces[index], text_at(pieces, index + 1));
        let before = index.checked_sub(1).map_or("", |before| pieces[before].text);
        let is_known = renamed.contains(piece.text);
        let is_declared = matches!(before, "let" | "def" | "with" | "for" | "pick")
            || matches!(before, "(" | "," | "{" | "\n")
                && matches!(next, "=" | "in" | "," | ")" | "[" | "grid");
        let is_noun =
            matches!(piece.text, "input" | "kinds" | "highest" | "lowest" | "pick" | "repeat");
        let message = format!("`{}` is a reserved word, so it cannot be a name", piece.text);
        let fault = Diagnostic::error(RESERVED_WORD, piece.span, message)
            .help(format!("choose another name, such as `{}_`", piece.text));
        (is_known || is_declared || is_noun && index > 0).then(|| Repair {
            range: index..index + 1,
            pieces: vec![Piece {
                doubtful: !is_known && !is_declared,
                ..piece.replaced_by(ANY_NAME)
            }],
            fault: (!is_known).then_some(fault),
        })
    };
    keywords.filter_map(repair).collect()
}

/// The reserved word that a repair reads as a name.
pub fn renamed_by<'a>(repair: &Repair, failure: &Failure<'a, '_>) -> Option<&'a str> {
    let is_renaming = repair.fault.as_ref().is_some_and(|fault| fault.code == RESERVED_WORD);
    is_renaming.then(|| failure.pieces[repair.range.start].text)
}
