//! Reads a file that has faults, so as to report each once and keep the rest for the checker.
//!
//! `scan` repairs single tokens, and `brackets` pairs the brackets. Then each statement is parsed
//! alone, with its blocks emptied. Where that fails, `repair` looks the mistake up in `habits`.

mod brackets;
mod failure;
mod habits;
mod literals;
mod pattern;
mod repair;
mod scan;
mod token;
mod words;

use rustc_hash::FxHashSet;

use self::token::{Bracket, Kind, RepairedToken, continues, text_at};
use super::tree::{Block, Expr, ExprKind, LoopKind, Name, Statement, StatementKind};
use super::{build, nesting};
use crate::diagnostic::codes::syntax::TOO_MANY_FAULTS;
use crate::diagnostic::{Diagnostic, nearest};
use crate::source::{Source, Span};

/// How far a guess looks, in characters or tokens, so that a long line takes only linear time.
const LOOKAHEAD: usize = 200;
/// Diagnosis stops past this many faults, since each takes far more memory than its text.
const MOST_FAULTS: usize = 50_000;

pub fn statements(source: &Source, faults: &mut Vec<Diagnostic>) -> Vec<Statement> {
    let tokens = brackets::pair(&scan::scan(source.text(), faults), faults);
    if let Some(fault) = nesting::fault(tokens.iter().map(RepairedToken::plain)) {
        *faults = vec![fault];
        return Vec::new();
    }
    let (foreign, renamed) = Default::default();
    let mut reader = Reader { source, rest: &tokens, faults, foreign, renamed, retried: 0 };
    let statements = reader.statements();
    let foreign = reader.foreign;
    if faults.len() > MOST_FAULTS {
        faults.truncate(1);
        faults.push(too_many_faults());
        return Vec::new();
    }
    faults.retain(|fault| {
        let start = fault.primary.span.start;
        let next = foreign.partition_point(|span| span.end <= start);
        foreign.get(next).is_none_or(|span| start < span.start)
    });
    statements
}

fn too_many_faults() -> Diagnostic {
    let message = format!("this file has more than the limit of {MOST_FAULTS} faults");
    Diagnostic::error(TOO_MANY_FAULTS, Span::default(), message)
        .help("see that it is a rule file, and not an input or a program in another language")
}

struct Reader<'a, 't> {
    source: &'a Source,
    rest: &'t [RepairedToken<'a>],
    faults: &'t mut Vec<Diagnostic>,
    /// The blocks of what is no statement here, such as a `class`, in order. Faults in them are
    /// beside the point.
    foreign: Vec<Span>,
    /// The reserved words that the file uses as names.
    renamed: FxHashSet<&'a str>,
    /// How many tokens have been parsed over again.
    retried: usize,
}

impl<'a> Reader<'a, '_> {
    /// Up to the end of the block or the file.
    fn statements(&mut self) -> Vec<Statement> {
        let mut statements = Vec::new();
        while let [next, rest @ ..] = self.rest {
            match next.kind {
                _ if self.faults.len() > MOST_FAULTS => self.rest = &[],
                Kind::Close(Bracket::Block) => break,
                Kind::LineBreak => self.rest = rest,
                _ => statements.extend(self.statement()),
            }
        }
        statements
    }

    fn statement(&mut self) -> Vec<Statement> {
        let has_entries = has_entries(self.rest);
        let (outline, mut bodies) = self.outline(has_entries);
        let faults_before = self.faults.len();
        let mut repaired = outline.clone();
        if let Some(statements) = self.repair(&mut repaired, has_entries, &mut bodies) {
            return statements;
        }
        let first = repaired[0];
        if first.has_body() {
            return self.unreadable(&outline, bodies);
        }
        if !has_entries && first.text != "def" && self.faults.len() > faults_before {
            self.skip_foreign_blocks(&outline);
        }
        self.unreadable(&outline, Vec::new())
    }

    /// The tokens of the next statement without what its blocks hold, and what they do hold.
    fn outline(&mut self, has_entries: bool) -> (Vec<RepairedToken<'a>>, Vec<Vec<Statement>>) {
        let mut outline: Vec<RepairedToken> = Vec::new();
        let (mut bodies, mut depth) = (Vec::new(), 0);
        while let [token, rest @ ..] = self.rest {
            let has_ended = match (token.kind, &outline[..]) {
                (Kind::LineBreak, [.., last]) => !continues(outline[0].text, last, rest),
                (kind, _) => kind == Kind::Close(Bracket::Block),
            };
            if has_ended && depth == 0 {
                break;
            }
            depth += token.depth_change();
            outline.push(*token);
            self.rest = rest;
            if token.opens_block() && !has_entries {
                bodies.push(self.statements());
            }
        }
        (outline, bodies)
    }

    fn skip_foreign_blocks(&mut self, outline: &[RepairedToken]) {
        let Some(opener) = outline.iter().find(|token| token.opens_block()) else { return };
        if self.faults.last().is_some_and(|it| it.primary.span.start > opener.span.start) {
            return;
        }
        // A `{` that is written may be the place of the statement's own fault, which has to stay.
        let is_written = self.source.slice(opener.span) == "{";
        let start = if is_written { opener.span.end } else { opener.span.start };
        // The token that ends the statement may be the `;` of `};`.
        let last = self.rest.first().unwrap_or(&outline[outline.len() - 1]);
        self.foreign.truncate(self.foreign.partition_point(|inner| inner.start < start));
        self.foreign.push(Span::new(start, last.span.end));
    }

    /// Stands for a statement that could not be repaired. Its blocks are still checked, as bodies
    /// of loops so that `break` is in place.
    fn unreadable(&self, outline: &[RepairedToken], bodies: Vec<Vec<Statement>>) -> Vec<Statement> {
        let span = outline[0].span.to(outline[outline.len() - 1].span);
        let mut names: Vec<_> = (outline.iter())
            .filter(|token| token.is_name() || self.renamed.contains(token.text))
            .map(|name| build::name(self.source, name.span))
            .collect();
        if outline[0].text == "search" {
            names.extend(["go", "cost", "path"].map(|text| Name { text: text.to_owned(), span }));
        }
        let loops = bodies.into_iter().map(|statements| StatementKind::Loop {
            kind: LoopKind::While(Expr { kind: ExprKind::Invalid, span }),
            body: Block { statements, span },
        });
        let kinds = std::iter::once(StatementKind::Invalid { names }).chain(loops);
        kinds.map(|kind| Statement { kind, span }).collect()
    }
}

/// Whether the braces of the statement that starts here may hold fields or kinds, and no statements.
fn has_entries(rest: &[RepairedToken]) -> bool {
    let opens = matches!(text_at(rest, 1), "{" | "\n") || text_at(rest, 2) == "{";
    let word = rest[0].text;
    let is_declaration = matches!(word, "input" | "kinds")
        || rest[0].is_name() && nearest(word, ["input", "kinds"]).is_some();
    rest[0].opens_block() || opens && is_declaration
}
