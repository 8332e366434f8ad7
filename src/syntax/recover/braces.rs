//! The third pass: pairs `{ }`, going by the indentation where one is missing.

use super::brackets::{surplus, unclosed, unmatched};
use super::piece::{Piece, continues, push, text_at};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::{FOREIGN_SYNTAX, MISSING_TOKEN, UNCLOSED_BRACKET};

struct Open<'a> {
    piece: Piece<'a>,
    /// The statement that it belongs to.
    owner: Heading<'a>,
    /// Whether the file lacks it, so that only the indentation ends its block.
    supplied: bool,
    /// Whether its block has a line of its own yet.
    has_lines: bool,
    /// Whether what it holds is indented or shares its line, so that the layout shows its end.
    laid_out: bool,
}

/// What is known of the statement under way.
#[derive(Clone, Copy, Default)]
struct Heading<'a> {
    indent: usize,
    /// The word whose block has yet to open.
    awaiting: Option<&'a str>,
}

struct Pairing<'a, 'f> {
    pieces: Vec<Piece<'a>>,
    open: Vec<Open<'a>>,
    heading: Heading<'a>,
    /// How many more `{` there are than `}`, among those not yet accounted for.
    surplus: isize,
    faults: &'f mut Vec<Diagnostic>,
}

pub fn pair<'a>(pieces: &[Piece<'a>], faults: &mut Vec<Diagnostic>) -> Vec<Piece<'a>> {
    let (heading, surplus) = (Heading::default(), surplus(pieces, "{"));
    let mut pairing = Pairing { pieces: Vec::new(), open: Vec::new(), heading, surplus, faults };
    let mut brackets = 0;
    for (index, &piece) in pieces.iter().enumerate() {
        if let Some(indent) = piece.indent {
            pairing.start_line(indent, &pieces[index..]);
        }
        match piece.text {
            "(" | "[" => brackets += 1,
            ")" | "]" => brackets -= 1,
            _ => {}
        }
        match piece.text {
            "{" if pairing.surplus > 0 && index > 0 && pieces[index - 1].text == "{" => {
                pairing.drop_opener(piece);
            }
            "{" => pairing.open_block(piece, false, text_at(pieces, index + 1) != "\n"),
            "}" => pairing.close_block(piece),
            ":" if brackets == 0 && pairing.is_block_colon(&pieces[index + 1..]) => {
                pairing.colon(piece)
            }
            _ if brackets > 0 => pairing.pieces.push(piece),
            _ => pairing.push(piece),
        }
    }
    while !pairing.open.is_empty() {
        pairing.supply_closer();
    }
    pairing.pieces
}

impl<'a> Pairing<'a, '_> {
    fn last_index(&self) -> Option<usize> {
        self.pieces.iter().rposition(|piece| !piece.is_break())
    }

    fn push(&mut self, piece: Piece<'a>) {
        let starts = self.pieces.last().is_none_or(|last| matches!(last.text, "\n" | "{" | "}"));
        match (self.heading.awaiting, piece.text) {
            (_, "then" | "?") | (Some("def" | "input" | "kinds"), "=") => {
                self.heading.awaiting = None
            }
            (Some("else"), "if") => self.heading.awaiting = Some("if"),
            _ if starts && piece.heads_block() => self.heading.awaiting = Some(piece.text),
            _ => {}
        }
        push(&mut self.pieces, piece);
    }

    fn start_line(&mut self, indent: usize, rest: &[Piece<'a>]) {
        let first = rest[0];
        let last = self.last_index().map(|index| self.pieces[index]);
        let goes_on = last.is_some_and(|last| continues(&last, rest));
        let after_bare_else =
            last.is_some_and(|last| last.text == "else") && !matches!(first.text, "{" | "if");
        let lacks_opener = match self.heading.awaiting {
            // The `else` of a `pick` or of a value needs no block; that of an `if` follows a `}`.
            Some("else") => {
                after_bare_else
                    && self
                        .pieces
                        .iter()
                        .rev()
                        .filter(|piece| !piece.is_break())
                        .nth(1)
                        .is_some_and(|piece| piece.text == "}")
            }
            awaiting => awaiting.is_some() && !goes_on,
        };
        if let Some(last) = last.filter(|_| lacks_opener && indent > self.heading.indent) {
            self.supply_opener(last);
        } else if goes_on && first.text != "else" {
            return;
        }
        if let Some(open) = self.open.last_mut().filter(|open| !open.has_lines) {
            open.has_lines = true;
            open.laid_out |= indent > open.owner.indent;
        }
        while self.open.last().is_some_and(|open| self.has_ended(open, indent, &first)) {
            self.supply_closer();
        }
        self.heading = Heading { indent, awaiting: None };
    }

    fn has_ended(&self, open: &Open, indent: usize, first: &Piece) -> bool {
        let is_outside =
            indent < open.owner.indent || indent == open.owner.indent && first.text != "}";
        is_outside && (open.supplied || open.laid_out && self.surplus > 0)
    }

    fn open_block(&mut self, piece: Piece<'a>, supplied: bool, laid_out: bool) {
        self.open.push(Open { piece, owner: self.heading, supplied, has_lines: false, laid_out });
        self.heading.awaiting = None;
        self.pieces.push(piece);
    }

    fn drop_opener(&mut self, opener: Piece) {
        self.surplus -= 1;
        let fault =
            Diagnostic::error(UNCLOSED_BRACKET, opener.span, "this second `{` is never closed");
        self.faults.push(fault.help("remove it").fix(opener.span, ""));
    }

    fn close_block(&mut self, closer: Piece<'a>) {
        while closer.indent.is_none()
            && self.surplus >= 0
            && self.open.last().is_some_and(|open| open.supplied)
        {
            self.supply_closer();
        }
        let is_extra = self.open.last().is_none_or(|open| {
            let is_misplaced =
                closer.indent.map_or(open.has_lines, |indent| indent > open.owner.indent);
            self.surplus < 0 && !open.supplied && is_misplaced
        });
        if is_extra {
            self.surplus += 1;
            // On a line with other text, it is likely the `{` there that is missing.
            let last = self.pieces.last_mut().filter(|last| !last.is_break() && last.text != "}");
            if !last.is_some_and(|last| std::mem::replace(&mut last.doubtful, true)) {
                self.faults.push(unmatched(&closer));
            }
        } else if let Some(open) = self.open.pop() {
            self.surplus += isize::from(open.supplied);
            self.heading = Heading { awaiting: None, ..open.owner };
            self.pieces.push(closer);
        }
    }

    /// Whether a `:` before these pieces opens a block, as in Python.
    fn is_block_colon(&self, rest: &[Piece]) -> bool {
        let follows_name = matches!(self.pieces[..], [.., before, last] if last.is_name() && (before.text == "for" || before.is_name()));
        self.heading.awaiting.is_some() && !follows_name && text_at(rest, 0) != "{"
    }

    fn colon(&mut self, colon: Piece<'a>) {
        self.faults.push(
            Diagnostic::error(
                FOREIGN_SYNTAX,
                colon.span,
                "a block stands in braces, not after `:`",
            )
            .help("write `{` here, and `}` where the block ends"),
        );
        self.open_block(colon.replaced_by("{"), true, true);
    }

    fn supply_opener(&mut self, last: Piece<'a>) {
        if !last.doubtful {
            let word = self.heading.awaiting.unwrap_or_default();
            let fault =
                Diagnostic::error(MISSING_TOKEN, last.end(), format!("this `{word}` has no `{{`"));
            let fault = fault.label("expected `{` here");
            self.faults.push(match self.surplus {
                ..0 => fault.help("add `{` at the end of this line").fix(last.end(), " {"),
                _ => fault.help("put the indented lines between `{` and `}`"),
            });
        }
        self.pieces.pop_if(|last| last.is_break());
        self.open_block(last.followed_by("{"), true, true);
    }

    fn supply_closer(&mut self) {
        let (Some(open), Some(last)) = (self.open.pop(), self.last_index()) else { return };
        let piece = self.pieces[last];
        if !open.supplied {
            self.surplus -= 1;
            if !piece.doubtful {
                self.faults.push(unclosed(&open.piece, &piece));
            }
        }
        self.pieces.insert(last + 1, piece.followed_by("}"));
    }
}
