//! Repairs of a statement's brackets and lines.

use super::failure::Failure;
use super::piece::Piece;
use super::repair::Repair;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::{MISSING_TOKEN, UNEXPECTED_TOKEN};

pub fn repairs<'a>(failure: &Failure<'a, '_>) -> Vec<Repair<'a>> {
    [bare_body(failure), bare_arguments(failure), broken_line(failure), assigned_block(failure)]
        .into_iter()
        .flatten()
        .collect()
}

/// Puts the pieces from the failure to the end of its line between two brackets.
fn enclose<'a>(
    failure: &Failure<'a, '_>,
    [open, close]: [&'static str; 2],
    fault: Diagnostic,
) -> Option<Repair<'a>> {
    let range = failure.at..failure.rightwards(|piece| matches!(piece.text, "\n" | "else"));
    let inside = &failure.pieces[range.clone()];
    let (first, last) = (inside.first()?, inside.last()?);
    let span = first.span.to(last.span);
    let (before, pad) = if open == "{" { (" ", " ") } else { ("", "") };
    let enclosed = |text| format!("{open}{pad}{text}{pad}{close}");
    let head = if open == "{" { "" } else { failure.written(0..1, "f") };
    let fault =
        fault.help(format!("write `{head}{}`", enclosed(failure.written(range.clone(), "…")))).fix(
            failure.previous().end().to(span),
            format!("{before}{}", enclosed(failure.source.slice(span))),
        );
    let mut pieces = vec![Piece::new(open, first.start()).doubted()];
    pieces.extend(inside);
    pieces.push(last.followed_by(close));
    Some(Repair::new(range, pieces, fault))
}

/// `if done break`.
fn bare_body<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let found = failure.pieces.get(failure.at).filter(|_| failure.pieces[0].heads_block())?;
    let is_statement = found.starts_statement()
        || found.is_name() && failure.rightwards(|piece| piece.text == "{") == failure.pieces.len();
    let fault = Diagnostic::error(
        MISSING_TOKEN,
        found.span,
        "a block needs braces, even round one statement",
    );
    enclose(failure, ["{", "}"], fault).filter(|_| is_statement && failure.opener().is_none())
}

/// `print score`.
fn bare_arguments<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let is_call =
        failure.at == 1 && failure.pieces[0].is_name() && failure.pieces.get(1)?.starts_value();
    let fault = Diagnostic::error(
        MISSING_TOKEN,
        failure.span(),
        "the arguments of a call stand in brackets",
    );
    enclose(failure, ["(", ")"], fault).filter(|_| is_call)
}

/// A line that starts with what cannot carry a statement on.
fn broken_line<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    // A contextual word passes for a name, so the parse fails only after it.
    let at = Some(failure.line().start).filter(|&start| start > 1 && failure.at - start <= 1)?;
    let found = failure.pieces.get(at)?;
    let word = failure.written(at..at + 1, "this");
    let fault = Diagnostic::error(
        UNEXPECTED_TOKEN,
        found.span,
        format!("a line cannot start with `{word}`"),
    )
    .note("the line before is complete, so its statement has ended");
    let gap = failure.pieces[at - 2].end().to(found.start());
    let fault = match found.is_name() {
        true => fault.help("join this line to the one before"),
        false => fault.help(format!("move `{word}` to the end of the line before")),
    };
    let fault = if failure.source.slice(gap).contains('#') { fault } else { fault.fix(gap, " ") };
    let can_join =
        found.is_operator() || matches!(word, "," | "anchors" | "limit" | "except" | "unique");
    can_join.then(|| Repair::new(at - 1..at, [], fault))
}

/// `def f() = {`.
fn assigned_block<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let sign = failure.previous();
    let opener =
        failure.pieces.get(failure.at).filter(|found| found.text == "{" && sign.text == "=")?;
    let fault = Diagnostic::error(
        UNEXPECTED_TOKEN,
        sign.span,
        "a `def` has either `=` and a value, or a block",
    )
    .help("remove the `=`")
    .fix(sign.span.to(opener.start()), "");
    let index = failure.previous_index();
    (failure.pieces[0].text == "def").then(|| Repair::new(index..index + 1, [], fault))
}
