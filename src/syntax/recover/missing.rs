//! The last resort: one token is missing, or one is too many.

use super::failure::Failure;
use super::piece::{Piece, text_at};
use super::repair::Repair;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::{MISSING_TOKEN, UNEXPECTED_TOKEN};

/// Something that may be missing.
struct Gap {
    /// What parses in its place.
    tokens: &'static [&'static str],
    expected: &'static str,
    help: &'static str,
    /// What a fix puts after the piece before, if there is only one thing to put.
    fix: Option<&'static str>,
}

const fn gap(tokens: &'static [&'static str], expected: &'static str, help: &'static str) -> Gap {
    Gap { tokens, expected, help, fix: None }
}

impl Gap {
    const fn fixed(self, fix: &'static str) -> Self {
        Self { fix: Some(fix), ..self }
    }
}

/// Likeliest first.
const GAPS: &[Gap] = &[
    gap(&["in"], "`in`", "put `in` between the name and its values").fixed(" in"),
    gap(&["\n"], "the end of the line", "give each statement a line of its own").fixed("\n"),
    gap(&["stable"], "`stable`", "write `repeat until stable { … }`").fixed(" stable"),
    gap(&["if"], "`if` or `{`", "a further condition follows `else if`").fixed(" if"),
    VALUE,
    gap(&["_"], "a name", ""),
    gap(&["="], "`=`", "put `=` between the name and its value").fixed(" ="),
    gap(&["then"], "`then`", "a choice of values is written `if CONDITION then A else B`")
        .fixed(" then"),
    gap(&["else"], "`else`", "a choice of values is written `if CONDITION then A else B`")
        .fixed(" else"),
    gap(&[","], "`,`", "separate the two with a comma, or join them with an operator").fixed(","),
    gap(&["(", ")"], "`(`", "a `def` has brackets even with no parameters, as in `def f() = 1`")
        .fixed("()"),
    gap(&["{", "}"], "a block", "put the statements between `{` and `}`"),
    gap(&["=", "0"], "`=` and a value", "a name has a value from the start, as in `x = 0`"),
    gap(&["in", "0"], "`in` and the values to take", "give a range or a list, as in `n in 1..100`"),
    gap(&["else", "0"], "`else`", "a choice needs both values: `if CONDITION then A else B`"),
    gap(&["_", "in", "0"], "a query", "name each element of a list, as in `x in xs`"),
    gap(&["highest", "0"], "a key", "a key is `highest` or `lowest` and a value"),
    gap(
        &[",", "0"],
        "`,` and the number of columns",
        "write `grid(rows, columns)`, or `grid()` to go by the lines",
    ),
    gap(&["\"\""], "a text", "the end marker stands in double quotes, as in `until \"0 0\"`"),
    gap(&["where"], "`where`", "a query's condition follows `where`").fixed(" where"),
    gap(&["+"], "an operator", "join the two values with an operator, or remove one"),
];

const VALUE: Gap = gap(&["0"], "a value", "");

pub fn repairs<'a>(failure: &Failure<'a, '_>) -> Vec<Repair<'a>> {
    let is_surplus = failure.found() == failure.back(1)
        || matches!(failure.found(), "+" | "times")
        || failure.pieces[0].starts_declaration() && failure.at == 1;
    let first = [dangling(failure), last_comma(failure), removal(failure).filter(|_| is_surplus)];
    let gaps = GAPS.iter().filter(|gap| fits(gap, failure)).map(|gap| insertion(failure, gap));
    first
        .into_iter()
        .flatten()
        .chain(gaps)
        .chain(not_a_name(failure))
        .chain(removal(failure))
        .collect()
}

/// Rules out what would parse only by chance.
fn fits(gap: &Gap, failure: &Failure) -> bool {
    match gap.tokens {
        _ if failure.at == 0 => false,
        ["in"] => failure.wants_in(),
        ["in", "0"] => failure.previous().is_name() || failure.wants_in(),
        ["\n"] => starts_second_statement(failure),
        ["stable"] => failure.back(1) == "until",
        ["if"] => failure.back(1) == "else",
        ["(", ")"] => failure.back(2) == "def",
        ["where"] => {
            (failure.follows("for") || failure.follows("pick")) && !failure.follows("where")
        }
        _ => true,
    }
}

fn starts_second_statement(failure: &Failure) -> bool {
    let (before, [found, rest @ ..]) = failure.pieces.split_at(failure.at) else { return false };
    // A place with no `=` after it is no statement yet.
    let is_complete =
        !before[0].is_name() || failure.back(1) == ")" || before.iter().any(Piece::assigns);
    let starts = failure.back(1) == "}"
        || found.starts_statement()
        || found.heads_block()
        || found.is_name() && rest.first().is_some_and(|next| next.assigns() || next.text == "(");
    is_complete && starts && failure.opener().is_none()
}

fn insertion<'a>(failure: &Failure<'a, '_>, gap: &Gap) -> Repair<'a> {
    let (previous, at) = (failure.previous(), failure.previous_index() + 1);
    let expected = gap.expected;
    let mut fault = if gap.help.is_empty() {
        let word = failure.written(at - 1..at, "this");
        let span = if at < failure.at { previous.end() } else { failure.span() };
        let message =
            format!("expected {expected} after `{word}`, but found {}", failure.described());
        let fault = Diagnostic::error(MISSING_TOKEN, span, message)
            .label(format!("{expected} is missing here"));
        if previous.assigns() || !previous.is_operator() || previous.text == "in" {
            fault
        } else {
            fault.help(format!("write one, or remove the `{word}`"))
        }
    } else {
        let message = format!("expected {expected}, but found {}", failure.described());
        Diagnostic::error(MISSING_TOKEN, failure.span(), message).help(gap.help)
    };
    if let Some(text) = gap.fix {
        fault = fault.fix(previous.end(), text);
    }

    let pieces = gap.tokens.iter().map(|text| previous.followed_by(text).doubted());
    Repair::new(at..at, pieces, fault)
}

/// A line that ends in an operator, and so has taken in the statement or field below it.
fn dangling<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let start = failure.line().start;
    let above = Failure { at: start.checked_sub(1)?, ..*failure };
    let is_indented = failure.pieces.get(start)?.indent > failure.pieces[above.line().start].indent;
    (above.previous().is_operator() && !is_indented).then(|| insertion(&above, &VALUE))
}

/// A comma that no source or key follows.
fn last_comma<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let (comma, at) = (failure.previous(), failure.previous_index());
    let fault =
        Diagnostic::error(UNEXPECTED_TOKEN, comma.span, "no key or source follows this comma")
            .help("remove the `,`")
            .fix(comma.span, "");
    let is_last = matches!(failure.found(), "" | "{" | "else" | "where" | "with" | "by");
    (comma.text == "," && is_last).then(|| Repair::new(at..at + 1, [], fault))
}

fn not_a_name<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let found = failure.pieces.get(failure.at).filter(|found| found.starts_value())?;
    let fault = Diagnostic::error(
        UNEXPECTED_TOKEN,
        found.span,
        format!("expected a name, but found {}", failure.described()),
    )
    .help("a name starts with a letter, and stands in no quotes");
    Some(Repair::new(failure.at..failure.at + 1, [found.replaced_by("_").doubted()], fault))
}

fn removal<'a>(failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
    let found = failure.pieces.get(failure.at).filter(|found| !found.is_break())?;
    let fault = Diagnostic::error(
        UNEXPECTED_TOKEN,
        found.span,
        format!("{} does not belong here", failure.described()),
    )
    .help("remove it")
    .fix(found.span, "");
    // The doubt has to rest on some piece, so the one before goes out and comes back with it.
    let start = failure.at.checked_sub(1).filter(|_| text_at(failure.pieces, failure.at) != "{")?;
    let doubtful = !failure.pieces[0].starts_declaration() || failure.at != 1;
    Some(Repair::new(start..failure.at + 1, [Piece { doubtful, ..failure.pieces[start] }], fault))
}

/// The fault of a statement that no repair mends.
pub fn unexpected(failure: &Failure) -> Diagnostic {
    let message = match failure.at {
        0 => format!("a statement cannot start with {}", failure.described()),
        _ if failure.at_line_end() => "this line ends before its statement does".into(),
        _ => format!("{} does not belong here", failure.described()),
    };
    let help = match failure.pieces[0].text {
        "input" => {
            "a field is written `n in 1..20`, `xs[n] in 0..9` or `board grid(n, n) in \".#\"`"
        }
        "kinds" => "kinds are written `kinds { empty = 0, wall = 1 }`",
        "adjacency" => "write `adjacency OFFSETS`, and then `wrapping` for a torus",
        "gravity" => {
            "write `gravity DIRECTION anchors KIND limit COUNT`; the last two are optional"
        }
        "def" => "write `def name(a, b) = VALUE` or `def name(a, b) { … }`",
        "let" => "write `let name = VALUE`",
        "if" => "write `if CONDITION { … } else { … }`",
        "for" => "write `for x in LIST { … }`",
        "pick" => "write `pick x in LIST where CONDITION by highest KEY`",
        "repeat" => "write `repeat { … }`, `repeat COUNT { … }` or `repeat until stable { … }`",
        "while" => "write `while CONDITION { … }`",
        "where" | "with" | "by" | "highest" | "lowest" => {
            "a clause follows the query of a `pick` or a `for`"
        }
        _ => {
            "a statement is a call, an assignment, or starts with a word such as `let`, `if` or `for`"
        }
    };
    Diagnostic::error(UNEXPECTED_TOKEN, failure.span(), message).help(help)
}
