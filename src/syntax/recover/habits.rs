//! Shapes of statement and expression that other languages have and this one does not.

use super::failure::Failure;
use super::piece::{Piece, text_at};
use super::words::TYPES;
use crate::diagnostic::codes::syntax::{BAD_QUERY, FOREIGN_SYNTAX, UNEXPECTED_TOKEN};
use crate::diagnostic::{Diagnostic, nearest};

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
        _ if failure.back(1) == "lambda" => (
            "there are no functions without a name",
            "declare a `def` and pass its name, or write a query, as in `x in xs where x > 0`",
        ),
        text if failure.back(1) == "f" && text.starts_with('"') => (
            "a text has no places to fill in",
            "give `print` the parts one by one, as in `print(\"score\", score)`",
        ),
        "[" if failure.back(1) == "grid" && failure.pieces[0].text == "input" => GRID_FIELD,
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
const GRID_FIELD: Advice =
    ("a grid field has its size in round brackets", "write it as in `board grid(h, w) in 0..9`");
const SEVERAL_NAMES: Advice = (
    "only one name is declared at a time",
    "give each name its own `let`; for a cell, use one name and its `.row` and `.col`",
);

fn foreign_statement(failure: &Failure) -> Option<Advice> {
    let first = failure.pieces[0].text;
    let is_outermost = failure.opener().is_none();
    let is_type = |word| TYPES.contains(&word);
    let is_parameter = first == "def" && failure.opener() == Some(2);
    Some(match (first, failure.found()) {
        ("import" | "using" | "from" | "package", _) if failure.at == 1 => {
            ("there is nothing to import", "remove this line; every built-in is always there")
        }
        ("input", _)
            if is_type(failure.back(1))
                || failure.found() == ":" && is_type(text_at(failure.pieces, failure.at + 1)) =>
        {
            ("a field has a range of values, not a type", "write it as in `n in 1..100`")
        }
        _ if is_type(first)
            && failure.at == 1
            && !failure.pieces.iter().any(|piece| matches!(piece.text, "=" | "(")) =>
        {
            (
                "a name is declared with `let` and a value, not with a type",
                "write it as in `let n = 0` or `let xs = [0 for i in 1..10]`",
            )
        }
        ("do", _) if failure.pieces.iter().any(|piece| piece.text == "while") => (
            "there is no `do … while`",
            "write `repeat { … }`, and leave it with `if CONDITION { break }`",
        ),
        ("until", _) if failure.at == 0 && text_at(failure.pieces, 1) != "=" => REPEAT_UNTIL,
        ("switch" | "match", _) if is_outermost => {
            ("there is no `switch` or `match`", "write `if … { … } else if … { … }`")
        }
        ("class" | "struct", _) if failure.at == 1 => {
            ("there are no classes", "keep the state in `let` names; records come from `input`")
        }
        ("def", ":" | "-") if is_parameter || failure.back(1) == ")" => TYPE_WRITTEN,
        ("def", _) if is_parameter && is_type(failure.back(1)) => TYPE_WRITTEN,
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
    let is_near_stable = nearest(failure.found(), ["stable"]).is_some();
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
        "is" if failure.back(1) == "not" => ("`not` goes after `is`", "write `is not`"),
        "anchors" if first == "gravity" && failure.follows("limit") => {
            ("`anchors` goes before `limit`", "write `gravity DIRECTION anchors KIND limit COUNT`")
        }
        "pick" if failure.back(1) == "=" && text_at(failure.pieces, failure.at + 2) == "in" => (
            "`pick` is a statement, and declares its own name",
            "start the line with `pick`; as a value, write `first(x in xs by highest x)`",
        ),
        "," | "}" | "\n"
            if first == "kinds"
                && failure.previous().is_name()
                && matches!(failure.back(2), "{" | "," | "\n") =>
        {
            (
                "this kind has no value",
                "say what its cells hold, as in `kinds { empty = 0, wall = 1 }`",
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
    let is_below = failure.back(1) == "\n"
        && failure
            .pieces
            .get(failure.at)
            .is_some_and(|found| found.indent <= failure.pieces[0].indent);
    let follows_value = failure.at > 0 && failure.previous().ends_value();
    Some(match failure.found() {
        "(" if is_loop && failure.at == 2 => (
            "a query starts with a name for each element",
            "put a name and `in` before the list, as in `cell in cells()`",
        ),
        "where" | "with" | "by" if is_below && !is_loop => (
            "the line above this clause is no part of a query",
            "between `pick` and its last key, start each line with `where`, `with` or `by`",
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
