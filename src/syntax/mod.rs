//! Text to tree. The only place that knows pest.

mod build;
mod direction;
mod grammar;
mod nesting;
mod recover;
#[cfg(test)]
mod tests;
mod token;
pub mod tree;

pub use token::{CONTEXTUAL, RESERVED, Token, TokenKind, tokens};

use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::FILE_TOO_LARGE;
use crate::runtime::limits::{self, RULE_FILE_BYTES};
use crate::source::{Source, Span};

/// The tree, as much of it as could be read, and the faults in the text, in order.
pub fn parse(source: &Source) -> (tree::File, Vec<Diagnostic>) {
    let text = source.text();
    if text.len() > RULE_FILE_BYTES {
        return (tree::File::default(), vec![too_large(text.len())]);
    }
    let tokens = tokens(text);
    let is_clean = tokens.iter().all(|token| token.kind != TokenKind::Stray)
        && nesting::fault(tokens.iter().copied()).is_none();
    let mut faults = Vec::from_iter(direction::warning(&tokens));
    let parts = parts(&tokens, text.len());
    drop(tokens);
    let statements = limits::with_stack(|| {
        let parsed = is_clean.then(|| parse_parts(source, &parts, &mut faults));
        parsed.flatten().unwrap_or_else(|| recover::statements(source, &mut faults))
    });
    faults.sort_by_key(|fault| fault.primary.span.start);
    (tree::File { statements }, faults)
}

/// pest keeps over a hundred bytes for each byte that it parses. So a long file is cut into parts,
/// before lines that can only start a top-level statement.
fn parts(tokens: &[Token], len: usize) -> Vec<Span> {
    const PART_BYTES: usize = 32 << 10;
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for three in tokens.windows(3) {
        let [last, line_break, first] = three else { continue };
        depth += last.depth_change();
        if first.span.start - start >= PART_BYTES
            && depth == 0
            && line_break.kind == TokenKind::LineBreak
            && (last.ends_value() || last.closes())
            && matches!(first.text, "let" | "if" | "for" | "def" | "while" | "repeat" | "print")
        {
            parts.push(Span::new(std::mem::replace(&mut start, first.span.start), start));
        }
    }
    parts.push(Span::new(start, len));
    parts
}

/// Adds to `faults` only if every part parses.
fn parse_parts(
    source: &Source,
    parts: &[Span],
    faults: &mut Vec<Diagnostic>,
) -> Option<Vec<tree::Statement>> {
    let (mut statements, mut found) = (Vec::new(), Vec::new());
    for &part in parts {
        let file = grammar::parse(source.slice(part)).ok()?;
        let locate = |span: Span| Span::new(part.start + span.start, part.start + span.end);
        statements.extend(build::statements(source, file, &locate, Vec::new(), &mut found));
    }
    faults.append(&mut found);
    Some(statements)
}

fn too_large(bytes: usize) -> Diagnostic {
    let message =
        format!("this rule file is larger than the limit of {} MiB", RULE_FILE_BYTES >> 20);
    Diagnostic::error(FILE_TOO_LARGE, Span::default(), message)
        .note(format!("it has {bytes} bytes"))
        .help("keep data in the input, and read it with `input { … }`")
}
