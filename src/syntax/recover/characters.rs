//! The first pass: mends the faults that show in one token, and drops the comments.

use rustc_hash::FxHashSet;

use super::LOOKAHEAD;
use super::piece::{Piece, push};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::{INVISIBLE_CHARACTER, STRAY_CHARACTER};
use crate::source::{Span, is_space};
use crate::syntax::token::{Token, TokenKind, is_blank, token_from};

pub struct Scanner<'a, 'f> {
    pub text: &'a str,
    pub offset: usize,
    pub pieces: Vec<Piece<'a>>,
    pub faults: &'f mut Vec<Diagnostic>,
    /// Every name so far.
    pub names: FxHashSet<&'a str>,
    /// Where the line starts, until it has a piece.
    line_start: Option<usize>,
}

pub fn scan<'a>(text: &'a str, faults: &mut Vec<Diagnostic>) -> Vec<Piece<'a>> {
    let (pieces, names) = Default::default();
    let mut scanner = Scanner { text, offset: 0, pieces, faults, names, line_start: Some(0) };
    while let Some(token) = token_from(text, scanner.offset) {
        scanner.offset = token.span.end;
        scanner.take(token);
    }
    scanner.pieces
}

/// What a word processor or a wide keyboard layout puts for a symbol.
#[rustfmt::skip]
const LOOK_ALIKES: &[(&str, &str)] = &[
    ("–", "-"), ("—", "-"), ("‐", "-"), ("－", "-"), ("×", "*"), ("÷", "/"), ("≤", "<="), ("≥", ">="),
    ("≠", "!="), ("…", ".."), ("（", "("), ("）", ")"), ("［", "["), ("］", "]"), ("｛", "{"), ("｝", "}"),
    ("，", ","), ("：", ":"), ("＝", "="), ("＋", "+"), ("＊", "*"), ("＜", "<"), ("＞", ">"), ("．", "."),
];

impl<'a> Scanner<'a, '_> {
    fn take(&mut self, token: Token<'a>) {
        if self.foreign(token) || self.literal(token) {
            return;
        }
        match token.kind {
            TokenKind::Comment => {}
            TokenKind::LineBreak => {
                self.end_line(token.span);
                self.line_start = Some(token.span.end);
            }
            TokenKind::Stray if token.text.starts_with(is_blank) => self.invisible(token),
            // A `?` is explained with the `:` that follows it.
            TokenKind::Stray if token.text != "?" => self.stray(token),
            _ => {
                self.names.extend((token.kind == TokenKind::Name).then_some(token.text));
                self.push(Piece::new(token.text, token.span));
            }
        }
    }

    pub fn push(&mut self, piece: Piece<'a>) {
        let indent = self.line_start.take().map(|start| piece.span.start - start);
        self.pieces.push(Piece { indent, ..piece });
    }

    pub fn end_line(&mut self, span: Span) {
        push(&mut self.pieces, Piece::new("\n", span));
    }

    /// Moves past `length` bytes from the start of a token, and gives their span.
    pub fn consume(&mut self, token: Token, length: usize) -> Span {
        self.offset = token.span.start + length;
        Span::new(token.span.start, self.offset)
    }

    pub fn rest(&self, token: Token) -> &'a str {
        &self.text[token.span.start..]
    }

    /// The next few tokens of the line.
    pub fn ahead(&self, offset: usize) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let text = &self.text[..self.text.floor_char_boundary(offset + LOOKAHEAD)];
        std::iter::successors(token_from(text, offset), move |last| token_from(text, last.span.end))
            .take_while(|token| !matches!(token.kind, TokenKind::LineBreak | TokenKind::Comment))
    }

    pub fn follows_value(&self) -> bool {
        self.pieces.last().is_some_and(|last| last.ends_value())
    }

    fn invisible(&mut self, token: Token<'a>) {
        let rest = self.rest(token);
        let run = rest.find(|c| c == '\n' || is_space(c) || !is_blank(c)).unwrap_or(rest.len());
        let span = self.consume(token, run);
        let is_wide = token.text.starts_with(char::is_whitespace) || token.text == "\u{3164}";
        let message = format!("there is an invisible character here, {}", code_point(token.text));
        self.faults.push(
            Diagnostic::error(INVISIBLE_CHARACTER, span, message)
                .help(if is_wide { "put a plain space in its place" } else { "delete it" })
                .note("such characters come along with text that is copied from a page")
                .fix(span, if is_wide { " " } else { "" }),
        );
        // Within a name, it leaves the name whole.
        let tail = token_from(self.text, span.end).filter(|tail| tail.span.start == span.end);
        if let (Some(head), Some(tail)) = (self.pieces.last_mut(), tail)
            && head.is_name()
            && head.span.end == span.start
            && !is_wide
            && matches!(tail.kind, TokenKind::Name | TokenKind::Number)
        {
            head.token.span.end = tail.span.end;
            self.offset = tail.span.end;
        }
    }

    fn stray(&mut self, token: Token<'a>) {
        let shown = format!("`{}`", token.text);
        let fault =
            |span| Diagnostic::error(STRAY_CHARACTER, span, format!("{shown} has no meaning here"));
        if let Some(&(_, plain)) = LOOK_ALIKES.iter().find(|(fancy, _)| *fancy == token.text) {
            let label =
                format!("this is {}, which only looks like `{plain}`", code_point(token.text));
            let fault = fault(token.span).label(label).help(format!("write `{plain}`"));
            self.faults.push(fault.fix(token.span, plain));
            return self.push(Piece::new(plain, token.span));
        }
        let mut span = token.span;
        while let Some(next) = token_from(self.text, span.end)
            && next.kind == TokenKind::Stray
        {
            span.end = next.span.end;
        }
        self.offset = span.end;
        self.faults.push(fault(span).help(match token.text {
            "\\" => "to go on to the next line, end this one with an operator or a comma, or use brackets",
            "~" => "a range is written with two dots, as in `1..n`",
            _ => "remove it; a character stands in quotes, as in `'x'`, and a comment after `#`",
        }));
        match token_from(self.text, span.end) {
            Some(next) if token.text == "\\" && next.kind == TokenKind::LineBreak => {
                self.offset = next.span.end
            }
            _ => self.push(Piece::new("0", span).doubted()),
        }
    }
}

fn code_point(character: &str) -> String {
    format!("U+{:04X}", character.chars().next().map_or(0, u32::from))
}
