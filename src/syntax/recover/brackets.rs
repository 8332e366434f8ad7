//! The second pass: pairs `( )` and `[ ]`, and drops the line breaks inside them.

use super::LOOKAHEAD;
use super::piece::{Piece, push, text_at};
use crate::diagnostic::codes::syntax::{FOREIGN_SYNTAX, UNCLOSED_BRACKET, UNMATCHED_BRACKET};
use crate::diagnostic::{Diagnostic, Origin};

struct Open<'a> {
    piece: Piece<'a>,
    /// The indentation of its line.
    indent: usize,
    /// The last piece of the first line that looks like the end of what it holds.
    likely_end: Option<usize>,
}

struct Pairing<'a, 'f> {
    pieces: Vec<Piece<'a>>,
    /// Closers to put in, each after the piece of that index.
    missing: Vec<(usize, Piece<'a>)>,
    open: Vec<Open<'a>>,
    faults: &'f mut Vec<Diagnostic>,
}

pub fn pair<'a>(pieces: &[Piece<'a>], faults: &mut Vec<Diagnostic>) -> Vec<Piece<'a>> {
    let mut pairing = Pairing { pieces: Vec::new(), missing: Vec::new(), open: Vec::new(), faults };
    let mut lacks_brace = surplus(pieces, "{") > 0;
    let mut indent = 0;
    for (index, &piece) in pieces.iter().enumerate() {
        if let Some(next) = piece.indent {
            indent = next;
            pairing.start_line(next);
        }
        let mut piece = piece;
        let is_list =
            piece.text == "{" && expects_value(&pieces[..index], text_at(pieces, index + 1));
        if ends_brackets(&pieces[..index], &pieces[index..])
            && !is_list
            && !pairing.closes_list(&piece)
        {
            pairing.close_all();
        } else if piece.closes() && pairing.open.is_empty() && piece.indent.is_some() && lacks_brace
        {
            pairing.faults.push(wrong_closer(&piece, None, "}"));
            (piece, lacks_brace) = (piece.replaced_by("}"), false);
        } else if piece.closes() {
            pairing.close(piece, &pieces[index + 1..]);
            continue;
        } else if is_list {
            pairing.faults.push(list_in_braces(&piece));
            pairing.open.push(Open { piece, indent, likely_end: None });
            piece = piece.replaced_by("[").doubted();
        } else if piece.opens() {
            pairing.open.push(Open { piece, indent, likely_end: None });
        }
        push(&mut pairing.pieces, piece);
    }
    pairing.close_all();
    pairing.finish()
}

/// How many more of an opener there are than of its closer.
pub fn surplus(pieces: &[Piece], opener: &str) -> isize {
    let closer = closer_of(opener);
    pieces
        .iter()
        .map(|piece| isize::from(piece.text == opener) - isize::from(piece.text == closer))
        .sum()
}

fn closer_of(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// The closers on the rest of a line that close what is already open.
fn unpaired_closers<'a>(rest: &[Piece<'a>]) -> Vec<&'a str> {
    let mut depth = 0;
    let line =
        rest.iter().take(LOOKAHEAD).take_while(|piece| !matches!(piece.text, "\n" | "{" | "}"));
    let unpaired = line.filter(|piece| {
        let is_unpaired = piece.closes() && depth == 0;
        depth += i32::from(piece.opens()) - i32::from(piece.closes() && depth > 0);
        is_unpaired
    });
    unpaired.map(|piece| piece.text).collect()
}

/// Whether a `{` between these stands where a value should.
fn expects_value(before: &[Piece], next: &str) -> bool {
    match before {
        [.., owner, last] if last.text == "=" => owner.text != ")" && !owner.starts_declaration(),
        [.., name, last] if last.text == "in" => {
            name.is_name() && before.len() > 2 && before[before.len() - 3].text != "for"
        }
        [.., word, _, _] if word.text == "def" => false,
        [.., last] => matches!(last.text, "(" | "[") && next != "\n" || last.text == ",",
        [] => false,
    }
}

/// Whether what comes next cannot stand inside `( )` or `[ ]`.
fn ends_brackets(before: &[Piece], rest: &[Piece]) -> bool {
    let follows_end = before.last().is_some_and(|last| last.is_break() || last.text == "else");
    let is_statement = follows_end && rest[0].starts_statement() && text_at(rest, 1) != ":";
    is_statement || matches!(rest[0].text, "{" | "}")
}

impl<'a> Pairing<'a, '_> {
    fn last_index(&self) -> usize {
        self.pieces.iter().rposition(|piece| !piece.is_break()).unwrap_or(0)
    }

    fn start_line(&mut self, indent: usize) {
        let last = self.last_index();
        let waiting = self.open.iter_mut().rev();
        for open in waiting
            .take_while(|open| open.likely_end.is_none() && indent <= open.indent)
            .take(LOOKAHEAD)
        {
            open.likely_end = (!matches!(self.pieces[last].text, "(" | "[" | ",")).then_some(last);
        }
    }

    fn closes_list(&self, piece: &Piece) -> bool {
        piece.text == "}" && self.open.last().is_some_and(|open| open.piece.text == "{")
    }

    /// How well the closers further on would pair up, if so many of the open brackets were closed.
    fn fit(&self, closed: usize, closers: &[&str]) -> (usize, bool) {
        let wanted = self.open.iter().rev().skip(closed).map(|open| closer_of(open.piece.text));
        let is_as_many = wanted.len() == closers.len();
        (wanted.zip(closers).take_while(|(wanted, closer)| wanted == *closer).count(), is_as_many)
    }

    fn close(&mut self, closer: Piece<'a>, rest: &[Piece]) {
        let closes = |depth| {
            let open = self.open.iter().rev().nth(depth);
            open.is_some_and(|open: &Open| closer_of(open.piece.text) == closer.text)
        };
        if !closes(0) {
            // It is one too many, or of the wrong sort, or the one before it is missing.
            let closers = unpaired_closers(rest);
            let choices = 0..=self.open.len().min(1 + usize::from(closes(1)));
            match choices.max_by_key(|&closed| self.fit(closed, &closers)) {
                Some(1) => {}
                Some(2) => self.close_innermost(true),
                _ => return self.drop_closer(closer),
            }
        }
        let Some(open) = self.open.pop() else { return };
        let wanted = closer_of(open.piece.text);
        let mended = closer.replaced_by(if wanted == ")" { ")" } else { "]" });
        if wanted == closer.text {
            return self.pieces.push(mended);
        }
        self.faults.push(wrong_closer(&closer, Some(&open.piece), wanted));
        self.pieces.push(mended.doubted());
    }

    fn drop_closer(&mut self, closer: Piece) {
        let last = self.last_index();
        if !self
            .pieces
            .get_mut(last)
            .is_some_and(|last| std::mem::replace(&mut last.doubtful, true))
        {
            self.faults.push(unmatched(&closer));
        }
    }

    /// Several that are left open together are one slip.
    fn close_all(&mut self) {
        let mut reported_at = None;
        while let Some(open) = self.open.last() {
            let end = open.likely_end.unwrap_or_else(|| self.last_index());
            self.close_innermost(reported_at.replace(end) != Some(end));
        }
    }

    fn close_innermost(&mut self, report: bool) {
        let Some(open) = self.open.pop() else { return };
        let end = open.likely_end.unwrap_or_else(|| self.last_index());
        let last = self.pieces[end];
        if report && !last.doubtful {
            self.faults.push(unclosed(&open.piece, &last));
        }
        let closer = if open.piece.text == "(" { ")" } else { "]" };
        self.missing.push((end, last.followed_by(closer).doubted()));
    }

    fn finish(mut self) -> Vec<Piece<'a>> {
        self.missing.sort_by_key(|&(after, _)| after);
        let mut missing = self.missing.into_iter().peekable();
        let mut paired = Vec::with_capacity(self.pieces.len());
        for (index, piece) in self.pieces.into_iter().enumerate() {
            paired.push(piece);
            paired.extend(
                std::iter::from_fn(|| missing.next_if(|next| next.0 == index)).map(|next| next.1),
            );
        }
        let mut depth = 0;
        paired.retain_mut(|piece| {
            piece.indent = piece.indent.filter(|_| depth == 0);
            depth += i32::from(matches!(piece.text, "(" | "["))
                - i32::from(matches!(piece.text, ")" | "]"));
            depth == 0 || !piece.is_break()
        });
        paired
    }
}

pub fn unclosed(opener: &Piece, last: &Piece) -> Diagnostic {
    let closer = closer_of(opener.text);
    Diagnostic::error(
        UNCLOSED_BRACKET,
        opener.span,
        format!("this `{}` is never closed", opener.text),
    )
    .label("opened here")
    .related(Origin::Rules, last.end(), format!("expected `{closer}` by here"))
    .help(format!("add the missing `{closer}`"))
}

pub fn unmatched(closer: &Piece) -> Diagnostic {
    let opener = ["(", "[", "{"].into_iter().find(|opener| closer_of(opener) == closer.text);
    Diagnostic::error(
        UNMATCHED_BRACKET,
        closer.span,
        format!("this `{}` closes nothing", closer.text),
    )
    .help(format!("remove it, or add the `{}` that it belongs to", opener.unwrap_or_default()))
    .fix(closer.span, "")
}

fn wrong_closer(closer: &Piece, opener: Option<&Piece>, wanted: &'static str) -> Diagnostic {
    let message = format!(
        "`{}` does not close a `{}`",
        closer.text,
        opener.map_or("{", |opener| opener.text)
    );
    let fault = Diagnostic::error(UNMATCHED_BRACKET, closer.span, message)
        .help(format!("write `{wanted}`"))
        .fix(closer.span, wanted);
    match opener {
        Some(opener) => {
            fault.label("closed here").related(Origin::Rules, opener.span, "opened here")
        }
        None => fault,
    }
}

fn list_in_braces(opener: &Piece) -> Diagnostic {
    Diagnostic::error(FOREIGN_SYNTAX, opener.span, "braces make a block, not a value")
        .help("a list is written `[1, 2, 3]`, and a cell `(row, col)`")
}
