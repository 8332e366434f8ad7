//! Reads a file that has faults, so as to report each once and keep the rest for the checker.
//!
//! Three passes mend the tokens: `characters`, `brackets` and `braces`. Then each statement is
//! parsed alone, with its blocks emptied. Where that fails, `repair` names the slip and mends it.

mod braces;
mod brackets;
mod characters;
mod clauses;
mod failure;
mod foreign;
mod habits;
mod literals;
mod missing;
mod piece;
mod repair;
mod shapes;
mod words;

use self::piece::{Piece, continues, text_at};
use self::repair::Mender;
use super::tree::{Block, Expr, ExprKind, LoopKind, Statement, StatementKind};
use super::{build, nesting};
use crate::diagnostic::{Diagnostic, nearest};
use crate::source::Source;

/// How far a guess looks, in characters or pieces, so that a long line takes only linear time.
const LOOKAHEAD: usize = 200;

pub fn statements(source: &Source, faults: &mut Vec<Diagnostic>) -> Vec<Statement> {
    let pieces = characters::scan(source.text(), faults);
    let pieces = brackets::pair(&pieces, faults);
    let pieces = braces::pair(&pieces, faults);
    if let Err(fault) = nesting::check(pieces.iter().map(|piece| piece.token)) {
        *faults = vec![*fault];
        return Vec::new();
    }
    Reader { source, rest: &pieces, mender: Mender::new(source, faults) }.statements()
}

struct Reader<'a, 'p> {
    source: &'a Source,
    rest: &'p [Piece<'a>],
    mender: Mender<'a, 'p>,
}

impl<'a> Reader<'a, '_> {
    /// Up to the end of the block or the file.
    fn statements(&mut self) -> Vec<Statement> {
        let mut statements = Vec::new();
        while let Some(next) = self.rest.first().filter(|next| next.text != "}") {
            if next.is_break() {
                self.rest = &self.rest[1..];
            } else {
                statements.extend(self.statement());
            }
        }
        statements
    }

    fn statement(&mut self) -> Vec<Statement> {
        let has_entries = has_entries(self.rest);
        let (mut outline, mut bodies) = (Vec::<Piece>::new(), Vec::new());
        let mut depth = 0;
        while let [piece, rest @ ..] = self.rest {
            let has_ended = match piece.text {
                "\n" => !outline.last().is_some_and(|last| continues(last, rest)),
                text => text == "}",
            };
            if has_ended && depth == 0 {
                break;
            }
            depth += i32::from(piece.text == "{") - i32::from(piece.text == "}");
            outline.push(*piece);
            self.rest = rest;
            if piece.text == "{" && !has_entries {
                bodies.push(self.statements());
            }
        }
        match self.mender.read(&mut outline.clone(), has_entries, &mut bodies) {
            Ok(statements) => statements,
            Err(first_word) => self.unreadable(&outline, first_word, bodies),
        }
    }

    /// Stands for a statement that could not be mended. Its blocks are still checked, as bodies of
    /// loops so that `break` is in place, unless they may be those of a `def`.
    fn unreadable(
        &self,
        outline: &[Piece],
        first_word: &str,
        bodies: Vec<Vec<Statement>>,
    ) -> Vec<Statement> {
        let span = outline[0].span.to(outline[outline.len() - 1].span);
        let names =
            outline.iter().filter(|piece| piece.is_name() || self.mender.is_renamed(piece.text));
        let names = names.map(|name| build::name(self.source, name.span)).collect();
        let is_control = matches!(first_word, "if" | "else" | "for" | "while" | "repeat" | "pick");
        let loops =
            bodies.into_iter().filter(|_| is_control).map(|statements| StatementKind::Loop {
                kind: LoopKind::While(Expr { kind: ExprKind::Invalid, span }),
                body: Block { statements, span },
            });
        let kinds = std::iter::once(StatementKind::Invalid { names }).chain(loops);
        kinds.map(|kind| Statement { kind, span }).collect()
    }
}

/// Whether the braces of the statement that starts here may hold fields or kinds, and no statements.
fn has_entries(rest: &[Piece]) -> bool {
    let opens = matches!(text_at(rest, 1), "{" | "\n") || text_at(rest, 2) == "{";
    let word = rest[0].text;
    word == "{"
        || opens
            && (matches!(word, "input" | "kinds")
                || rest[0].is_name() && nearest(word, ["input", "kinds"]).is_some())
}
