//! The mistakes that people make, each as a pattern of tokens and what to say of it.
//!
//! A habit with an edit is believed only if the statement parses further for it. One without is
//! believed as soon as it matches, unless an edit above it worked. So the order of the rows counts.
//!
//! A row made with `also` is another shape of the mistake above it, and says the same.
//!
//! In a message, a help or an edit, `$X` is what the element `X` took and `$it` what is marked.
//! In a message or a help, `$found` names the token at the mark.

mod fields;
mod foreign;
mod omissions;
mod queries;
mod values;

use super::failure::{Diagnosis, Failure};
use super::pattern::{self, Match};
use super::token::RepairedToken;
use super::words;
use crate::diagnostic::codes::syntax::{
    BAD_QUERY, FOREIGN_SYNTAX, MISSING_TOKEN, UNEXPECTED_TOKEN,
};
use crate::diagnostic::{Code, Diagnostic, Fix, template, whole_or};
use crate::source::Span;
use crate::syntax::token::tokens;

type Text = &'static str;

#[derive(Clone, Copy)]
struct Habit {
    pattern: Text,
    /// A pattern that rules it out.
    unless: Option<Text>,
    /// The word that its statement has to start with.
    within: Option<Text>,
    /// What stands in place of the marked tokens. If it is empty or starts with white space, a
    /// comma or a colon, it goes right after the token before them.
    edit: Option<Text>,
    /// Whether the edit is surely what was meant, so that it is offered as a fix.
    is_sure: bool,
    says: Wording,
}

/// In a row made with `also`, what is left empty is as in the mistake above.
#[derive(Clone, Copy)]
struct Wording {
    code: Code,
    message: Text,
    label: Text,
    note: Option<Text>,
    help: Text,
}

const fn habit(code: Code, pattern: Text, message: Text, help: Text) -> Habit {
    let says = Wording { code, message, label: "", note: None, help };
    Habit { pattern, unless: None, within: None, edit: None, is_sure: false, says }
}

const fn also(pattern: Text) -> Habit {
    foreign(pattern, "", "")
}

const fn foreign(pattern: Text, message: Text, help: Text) -> Habit {
    habit(FOREIGN_SYNTAX, pattern, message, help)
}

const fn misplaced(pattern: Text, message: Text, help: Text) -> Habit {
    habit(UNEXPECTED_TOKEN, pattern, message, help)
}

const fn missing(pattern: Text, message: Text, help: Text) -> Habit {
    habit(MISSING_TOKEN, pattern, message, help)
}

const fn query(pattern: Text, message: Text, help: Text) -> Habit {
    habit(BAD_QUERY, pattern, message, help)
}

const fn synonym(pattern: Text, help: Text) -> Habit {
    foreign(pattern, "`$it` is not a keyword", help)
}

impl Habit {
    const fn fix(self, edit: Text) -> Self {
        Self { edit: Some(edit), is_sure: true, ..self }
    }

    /// An edit that only serves to test the habit and to read on.
    const fn guess(self, edit: Text) -> Self {
        Self { edit: Some(edit), is_sure: false, ..self }
    }

    const fn unless(self, pattern: Text) -> Self {
        Self { unless: Some(pattern), ..self }
    }

    const fn within(self, keyword: Text) -> Self {
        Self { within: Some(keyword), ..self }
    }

    const fn label(self, label: Text) -> Self {
        Self { says: Wording { label, ..self.says }, ..self }
    }

    const fn note(self, note: Text) -> Self {
        Self { says: Wording { note: Some(note), ..self.says }, ..self }
    }

    const fn help(self, help: Text) -> Self {
        Self { says: Wording { help, ..self.says }, ..self }
    }

    /// `above` is the last row that was written in full, which may be this one.
    fn read<'a>(&self, above: Wording, failure: &Failure<'a, '_>) -> Option<Diagnosis<'a>> {
        if self.within.is_some_and(|keyword| keyword != failure.tokens[0].text) {
            return None;
        }
        let found = pattern::find(self.pattern, failure)?;
        if self.unless.is_some_and(|other| pattern::find(other, failure).is_some()) {
            return None;
        }
        let words = |name: &str| match name {
            "found" => failure.described(found.marked().start),
            _ => whole_or(found.written(name), "…").to_owned(),
        };
        let message = template::fill(above.message, &words);
        let help = if self.says.help.is_empty() { above.help } else { self.says.help };
        let mut fault = Diagnostic::error(above.code, failure.span(found.marked()), message);
        fault = fault.label(above.label).help(template::fill(help, &words));
        fault.notes.extend(self.says.note.or(above.note).map(str::to_owned));
        let edited = self.edit.map(|edit| apply(edit, self.is_sure, &found, &mut fault));
        Some(Diagnosis { fault: Some(fault), edited })
    }
}

/// The rows of a table that match, in order.
fn matching<'a>(table: &[Habit], failure: &Failure<'a, '_>) -> impl Iterator<Item = Diagnosis<'a>> {
    let mistakes = table.chunk_by(|_, next| next.says.message.is_empty());
    mistakes.flat_map(|shapes| shapes.iter().filter_map(|it| it.read(shapes[0].says, failure)))
}

/// Every account of a failure, likeliest first. `renamings` read a reserved word as a name.
pub fn diagnoses<'a>(
    failure: &Failure<'a, '_>,
    renamings: Vec<Diagnosis<'a>>,
) -> impl Iterator<Item = Diagnosis<'a>> {
    let fields = if failure.tokens[0].text == "input" { fields::HABITS } else { &[] };
    let mistakes = [fields, foreign::HABITS, queries::HABITS, values::HABITS];
    matching(foreign::SYNONYMS, failure)
        .chain(words::misspellings(failure))
        .chain(mistakes.into_iter().flat_map(|table| matching(table, failure)))
        .chain(renamings)
        // The last resort: a token is missing, or written twice.
        .chain(matching(omissions::HABITS, failure))
}

/// The fault of a statement that no habit explains. It says what is allowed, and guesses nothing.
pub fn unexplained(failure: &Failure) -> Diagnostic {
    let message = match failure.at {
        0 => format!("a statement cannot start with {}", failure.described(0)),
        at if at == failure.line().end => "this line ends before its statement does".into(),
        at => format!("{} does not belong here", failure.described(at)),
    };
    let help = match failure.tokens[0].text {
        "input" => {
            "a field is written `n in 1..20`, `xs[n] in 0..9` or `board grid(n, n) in \".#\"`"
        }
        "call" => {
            "write `call solution(FIELD, …)`, and then `letters` or `changes FIELD` if needed"
        }
        "cases" => {
            "write `cases 1..50 as \"#{case} \"`, or `cases 10 numbered` where no count is given"
        }
        "generate" => "write `generate { … }`, and assign the input's fields in it",
        "kinds" => "kinds are written `kinds { empty = 0, wall = 1 }`",
        "adjacency" => "write `adjacency OFFSETS`, and then `wrapping` for a torus",
        "gravity" => {
            "write `gravity DIRECTION anchors KIND limit COUNT`; the last two are optional"
        }
        "pieces" => queries::PIECES,
        "search" => queries::SEARCH,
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
    Diagnostic::error(UNEXPECTED_TOKEN, failure.place(failure.at), message).help(help)
}

/// The statement after an edit. One that is sure also becomes the fix of the fault.
fn apply<'a>(
    edit: Text,
    is_sure: bool,
    found: &Match<'a, '_>,
    fault: &mut Diagnostic,
) -> Vec<RepairedToken<'a>> {
    let failure = found.failure;
    let mut range = found.marked();
    let mut span = failure.span(range.clone());
    if range.is_empty() {
        span.end = span.start;
    }
    if (edit.is_empty() || edit.starts_with([' ', '\n', ',', ':']))
        && let Some(before) = failure.previous(range.start)
    {
        let start = failure.tokens[before].span.end;
        span = Span::new(start, if range.is_empty() { start } else { span.end.max(start) });
        range.start = before + 1;
    }
    let replaced = failure.source.slice(span);
    let drops_comment = replaced.contains('\n') && replaced.contains('#');
    if is_sure && !drops_comment {
        let text = template::fill(edit, &|name| found.written(name).to_owned());
        fault.fix = Some(Fix { span, replacement: spaced(failure.source.text(), span, text) });
    }
    // A new block has no body to go with it, so its statement cannot be built.
    let guessed = !is_sure || edit.contains('{');
    let mut edited = Vec::new();
    for (name, plain) in template::parts(edit) {
        if !name.is_empty() {
            edited.extend(&failure.tokens[found.named(name)]);
        }
        let new = tokens(plain).into_iter().map(|token| RepairedToken::new(token.text, span));
        edited.extend(new.map(|token| RepairedToken { guessed, ..token }));
    }
    failure.edited(range, &edited)
}

/// A replacement, with a space wherever a word of it would touch the text round it.
fn spaced(text: &str, span: Span, mut replacement: String) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_gap = |c: char| c.is_whitespace() || ",([".contains(c);
    if replacement.starts_with(is_word) && text[..span.start].ends_with(|c| !is_gap(c)) {
        replacement.insert(0, ' ');
    }
    let needs_gap = replacement.is_empty() || replacement.ends_with(is_word);
    if needs_gap && text[span.end..].starts_with(|c: char| !c.is_whitespace() && !",)]".contains(c))
    {
        replacement.push(' ');
    }
    replacement
}
