//! Repairs of a query's clauses.

use super::failure::Failure;
use super::piece::{Piece, text_at};
use super::repair::Repair;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::{BAD_QUERY, KEY_DIRECTION, MISSING_TOKEN};
use crate::source::Span;

/// The direction that a word is meant to give.
fn direction(word: &str) -> Option<&'static str> {
    match word.to_lowercase().as_str() {
        "highest" | "desc" | "descending" | "max" | "maximum" | "largest" | "biggest"
        | "greatest" | "most" | "high" => Some("highest"),
        "lowest" | "asc" | "ascending" | "min" | "minimum" | "smallest" | "least" | "fewest"
        | "low" => Some("lowest"),
        _ => None,
    }
}

pub fn repairs<'a>(failure: &Failure<'a, '_>) -> Vec<Repair<'a>> {
    let has_by = failure.follows("by");
    let previous = failure.previous().text;
    let is_key = |index| matches!(text_at(failure.pieces, index), "highest" | "lowest");
    let repairs = match failure.found() {
        "" => vec![],
        "highest" | "lowest" => vec![Some(missing_joint(failure, has_by))],
        "by" | "then" | "and" if has_by && is_key(failure.at + 1) => {
            vec![Some(wrong_joint(failure, failure.at))]
        }
        "order" | "sort" | "sorted" | "ordered" => vec![Some(order_by(failure))],
        _ if has_by && matches!(previous, "by" | ",") => {
            vec![direction_after(failure), direction_before(failure), no_direction(failure)]
        }
        _ => vec![joined_conditions(failure)],
    };
    repairs.into_iter().flatten().collect()
}

/// `where a, b`.
fn joined_conditions<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let index = failure.leftwards().take(2).find(|&index| failure.pieces[index].text == ",")?;
    let comma = failure.pieces[index];
    let fault = Diagnostic::error(BAD_QUERY, comma.span, "a comma does not join conditions")
        .help("write `and` in place of `,`")
        .fix(comma.span, " and");
    failure
        .follows("where")
        .then(|| Repair::new(index..index + 1, [comma.replaced_by("and")], fault))
}

/// A key that follows neither `by` nor a comma.
fn missing_joint<'a>(failure: &Failure<'a, '_>, has_by: bool) -> Repair<'a> {
    let (index, previous) = (failure.previous_index(), failure.previous());
    let key = failure.pieces[failure.at];
    if has_by && previous.text == "and" {
        return wrong_joint(failure, index);
    }
    if has_by {
        let fault = Diagnostic::error(
            MISSING_TOKEN,
            previous.end(),
            "there is no comma between these keys",
        )
        .label("expected `,` here")
        .help("end each key but the last with `,`")
        .fix(previous.end(), ",");
        return Repair::new(index + 1..index + 1, [previous.followed_by(",")], fault);
    }
    let has_comma = previous.text == ",";
    let span = if has_comma { previous.span.to(key.start()) } else { key.start() };
    let fault = Diagnostic::error(MISSING_TOKEN, key.span, "the keys of a query start with `by`")
        .help(format!("write `by {}`", key.text))
        .fix(span, if has_comma { " by " } else { "by " });
    let start = if has_comma { index } else { failure.at };
    Repair::new(start..failure.at, [Piece::new("by", key.start())], fault)
}

fn wrong_joint<'a>(failure: &Failure<'a, '_>, index: usize) -> Repair<'a> {
    let word = failure.pieces[index];
    let before = failure.pieces[..index].iter().rposition(|piece| !piece.is_break()).unwrap_or(0);
    let fault = Diagnostic::error(
        BAD_QUERY,
        word.span,
        format!("keys are joined by commas, not by `{}`", word.text),
    )
    .help("write `by highest a, lowest b`: the first key decides, and the next breaks ties")
    .fix(failure.pieces[before].end().to(word.span), ",");
    Repair::new(before + 1..index + 1, [word.replaced_by(",")], fault)
}

fn order_by<'a>(failure: &Failure<'a, '_>) -> Repair<'a> {
    let word = failure.pieces[failure.at];
    let fault = Diagnostic::error(BAD_QUERY, word.span, "a query is ordered with `by` alone")
        .help(format!("remove `{}`", word.text))
        .fix(word.span, "");
    Repair::new(failure.at..failure.at + 1, [], fault)
}

/// The index just past the key that starts at the failure.
fn key_end(failure: &Failure) -> usize {
    failure.rightwards(|piece| matches!(piece.text, "," | "\n" | "else" | "{"))
}

fn wrong_direction(span: Span, message: String, own: &str, key: &str) -> Diagnostic {
    Diagnostic::error(KEY_DIRECTION, span, message).help(format!("write `{own} {key}`"))
}

/// `count(group) desc`.
fn direction_after<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let last = key_end(failure).checked_sub(1).filter(|&last| last > failure.at)?;
    let (key, word) = (&failure.pieces[failure.at..last], failure.pieces[last]);
    let own = direction(word.text)?;
    let span = key[0].span.to(key[key.len() - 1].span);
    let message = "a key starts with its direction, `highest` or `lowest`".into();
    let fault = wrong_direction(word.span, message, own, failure.written(failure.at..last, "…"))
        .fix(span.to(word.span), format!("{own} {}", failure.source.slice(span)));
    let pieces = std::iter::once(Piece::new(own, key[0].start())).chain(key.iter().copied());
    Some(Repair::new(failure.at..last + 1, pieces, fault))
}

/// `max count(group)`, `max(count(group))`.
fn direction_before<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let word = failure.pieces[failure.at];
    let own = direction(word.text)?;
    let mut key = failure.at + 1..key_end(failure);
    let is_call = text_at(failure.pieces, key.start) == "(";
    if is_call && (Failure { at: key.start + 1, ..*failure }).rightwards(|_| false) + 1 == key.end {
        key = key.start + 1..key.end - 1;
    }
    let message = format!("a key's direction is `highest` or `lowest`, not `{}`", word.text);
    let fault =
        wrong_direction(word.span, message, own, failure.written(key, "…")).fix(word.span, own);
    // `max(xs)` may be the key itself.
    let piece = Piece { doubtful: is_call, ..word.replaced_by(own) };
    Some(Repair::new(failure.at..failure.at + 1, [piece], fault))
}

fn no_direction<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let range = failure.at..key_end(failure);
    let key = &failure.pieces[range.clone()];
    let span = key.first()?.span.to(key.last()?.span);
    let written = failure.written(range, "…");
    let fault = Diagnostic::error(KEY_DIRECTION, span, "this key has no direction")
        .label("does the highest win, or the lowest?")
        .help(format!("write `highest {written}` or `lowest {written}`"));
    Some(Repair::new(failure.at..failure.at, [Piece::new("highest", key[0].start())], fault))
}
