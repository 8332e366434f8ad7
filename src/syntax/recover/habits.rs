//! Shapes of statement and expression that other languages have and this one does not.

use super::piece::{Piece, text_at};
use super::repair::{Failure, Repair};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::{
    BAD_QUERY, FOREIGN_SYNTAX, MISSING_TOKEN, UNEXPECTED_TOKEN,
};

/// A fault that its shape gives away, and that no small edit mends.
pub fn explain(failure: &Failure) -> Option<Diagnostic> {
    let misplaced = |(message, help)| (UNEXPECTED_TOKEN, message, help);
    let foreign = |(message, help)| (FOREIGN_SYNTAX, message, help);
    let (code, message, help) = foreign_value(failure)
        .or_else(|| foreign_statement(failure))
        .map(foreign)
        .or_else(|| misplaced_word(failure).map(misplaced))
        .or_else(|| misplaced_clause(failure).map(|(message, help)| (BAD_QUERY, message, help)))?;
    Some(Diagnostic::error(code, failure.span(), message).help(help))
}

/// A message and its help.
type Advice = (&'static str, &'static str);

fn foreign_value(failure: &Failure) -> Option<Advice> {
    let opener = failure.opener();
    let bracket = opener.map_or("", |at| failure.pieces[at].text);
    let is_applied = opener.is_some_and(|at| at > 0 && failure.pieces[at - 1].ends_value());
    let has_else = || {
        text_at(failure.pieces, failure.rightwards(|piece| matches!(piece.text, "else" | "{")))
            == "else"
    };
    let is_header = matches!(failure.pieces[0].text, "def" | "for" | "pick" | "let");
    Some(match failure.found() {
        "?" => ("there is no `? :` operator", "write `if CONDITION then A else B`"),
        "if" if failure.at > 0 && failure.pieces[failure.at - 1].ends_value() && has_else() => {
            ("a choice of values starts with its condition", "write `if CONDITION then A else B`")
        }
        "(" if failure.back(2) == "." => (
            "values have no methods",
            "call a function on the value, as in `count(xs)`; add to a list with `xs += [x]`",
        ),
        "(" | ")" if failure.back(1) == "input" => INPUT_CALL,
        "input" if text_at(failure.pieces, failure.at + 1) == "(" => INPUT_CALL,
        ":" if bracket == "[" && is_applied => (
            "a part of a list is taken with a range, not with `:`",
            "write `xs[2..4]`; indices start at 1, and both ends are included",
        ),
        "," if bracket == "[" && is_applied && failure.pieces[0].text == "input" => GRID_FIELD,
        "[" if failure.back(1) == "]" && failure.pieces[0].text == "input" => GRID_FIELD,
        "," if bracket == "[" && is_applied => {
            ("an index is one value", "a cell has brackets of its own, as in `board[(r, c)]`")
        }
        "," if bracket == "(" && !is_applied && failure.follows(",") && failure.back(1) != "," => (
            "a cell has two parts, a row and a column",
            "for more values write a list, as in `[a, b, c]`",
        ),
        "," if is_header && matches!(failure.back(2), "let" | "for" | "pick") => SEVERAL_NAMES,
        "(" if matches!(failure.back(1), "let" | "for" | "pick")
            && text_at(failure.pieces, failure.at + 2) == "," =>
        {
            SEVERAL_NAMES
        }
        _ => return None,
    })
}

const INPUT_CALL: Advice = (
    "the input is declared, and not read by a call",
    "say what to read at the top, as in `input { n in 1..100 }`",
);
const GRID_FIELD: Advice = (
    "a list field has one length",
    "a field with rows and columns is written `board grid(h, w) in 0..9`",
);
const SEVERAL_NAMES: Advice = (
    "only one name is declared at a time",
    "give each name its own `let`; for a cell, use one name and its `.row` and `.col`",
);

fn foreign_statement(failure: &Failure) -> Option<Advice> {
    let first = failure.pieces[0].text;
    let is_outermost = failure.opener().is_none();
    let is_parameter = first == "def" && failure.opener() == Some(2);
    Some(match (first, failure.found()) {
        ("import" | "using" | "from" | "package", _) if failure.at == 1 => {
            ("there is nothing to import", "remove this line; every built-in is always there")
        }
        ("switch" | "match", _) if is_outermost => {
            ("there is no `switch` or `match`", "write `if … { … } else if … { … }`")
        }
        ("class" | "struct", _) if failure.at == 1 => {
            ("there are no classes", "keep the state in `let` names; records come from `input`")
        }
        ("def", ":" | "-") if is_parameter || failure.back(1) == ")" => TYPE_WRITTEN,
        ("def", _)
            if is_parameter && matches!(failure.back(1), "int" | "long" | "char" | "bool") =>
        {
            TYPE_WRITTEN
        }
        ("def", "=") if is_parameter => {
            ("a parameter has no default value", "pass the value in each call")
        }
        ("let", ":") if failure.at == 2 && failure.pieces.iter().any(|piece| piece.text == "=") => {
            TYPE_WRITTEN
        }
        ("for" | "pick", "(") if failure.at == 1 => {
            ("a query stands in no brackets", "write it bare, as in `for x in xs { … }`")
        }
        ("repeat" | "do", "until" | "while") if failure.back(1) == "}" => REPEAT_UNTIL,
        (_, "=")
            if is_outermost
                && failure.follows("=")
                && failure.back(2) == "="
                && !failure.follows("where") =>
        {
            (
                "a statement assigns only once",
                "give each assignment its own line; to compare, write `==`",
            )
        }
        (_, ",")
            if is_outermost
                && failure.pieces[0].is_name()
                && !failure.follows("=")
                && failure.pieces.iter().any(Piece::assigns) =>
        {
            (
                "only one place is assigned at a time",
                "give each assignment its own line; to swap, keep one value in a `let`",
            )
        }
        _ => return None,
    })
}

const TYPE_WRITTEN: Advice =
    ("types are never written", "remove the type; it is worked out from the values");
const REPEAT_UNTIL: Advice = (
    "the only `until` of a loop is `repeat until stable { … }`",
    "write `while CONDITION { … }`, or leave a `repeat` with `if CONDITION { break }`",
);

fn misplaced_word(failure: &Failure) -> Option<Advice> {
    let first = failure.pieces[0].text;
    let is_near_stable = crate::diagnostic::nearest(failure.found(), ["stable"]).is_some();
    Some(match failure.found() {
        "else"
            if !["if", "pick"].iter().any(|word| failure.follows(word))
                && failure.opener().is_none() =>
        {
            (
                "this `else` belongs to no `if` or `pick`",
                "put it right after the `}` of an `if`, or after the query of a `pick`",
            )
        }
        "then"
            if first == "if"
                && failure.opener().is_none()
                && !failure.pieces[1..failure.at].iter().any(|piece| piece.text == "if") =>
        {
            (
                "an `if` statement takes a block, not `then`",
                "write `if CONDITION { … }`; `if … then … else …` only chooses between two values",
            )
        }
        _ if first == "repeat"
            && failure.back(1) == "until"
            && !is_near_stable
            && failure.found() != "{" =>
        {
            REPEAT_UNTIL
        }
        _ => return None,
    })
}

fn misplaced_clause(failure: &Failure) -> Option<Advice> {
    let is_in_query = ["for", "pick", "in"].iter().any(|word| failure.follows(word));
    let is_loop = matches!(failure.pieces[0].text, "for" | "pick");
    let is_bare = failure.opener().is_none_or(|at| {
        failure.pieces[at].text == "(" && (at == 0 || !failure.pieces[at - 1].is_name())
    });
    let follows_value = failure.at > 0 && failure.previous().ends_value();
    Some(match failure.found() {
        "(" if is_loop && failure.at == 2 => (
            "a query starts with a name for each element",
            "put a name and `in` before the list, as in `cell in cells()`",
        ),
        "where" | "with" if failure.follows("by") => {
            ("`by` is the last clause of a query", "move this clause above the `by`")
        }
        "where" | "with" | "by" | "for"
            if follows_value
                && is_bare
                && !is_loop
                && (is_in_query || failure.found() == "for") =>
        {
            (
                "a query makes a list only inside `[ ]` or as an argument",
                "put it in square brackets, as in `[x in xs where x > 0]` or `[x * 2 for x in xs]`",
            )
        }
        _ => return None,
    })
}

pub fn repairs<'a>(failure: &Failure<'a, '_>) -> Vec<Repair<'a>> {
    [bare_body(failure), bare_arguments(failure), broken_line(failure)]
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
    let found = failure.pieces.get(failure.at).filter(|_| failure.back(1) == "\n")?;
    let word = failure.written(failure.at..failure.at + 1, "this");
    let fault = Diagnostic::error(
        UNEXPECTED_TOKEN,
        found.span,
        format!("a line cannot start with `{word}`"),
    )
    .note("the line before is complete, so its statement has ended");
    let gap = failure.previous().end().to(found.start());
    let fault = match found.is_name() {
        true => fault.help("join this line to the one before"),
        false => fault.help(format!("move `{word}` to the end of the line before")),
    };
    let fault = if failure.source.slice(gap).contains('#') { fault } else { fault.fix(gap, " ") };
    let can_join =
        found.is_operator() || matches!(word, "," | "anchors" | "limit" | "except" | "unique");
    can_join.then(|| Repair::new(failure.at - 1..failure.at, [], fault))
}
