//! The first pass: repairs the faults that show in one token, and drops the comments.

use rustc_hash::FxHashSet;

use super::token::{Kind, RepairedToken, is_between_statements};
use super::{LOOKAHEAD, MOST_FAULTS};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::{FOREIGN_SYNTAX, INVISIBLE_CHARACTER, STRAY_CHARACTER};
use crate::source::{Span, is_line_separator, is_space};
use crate::syntax::token::{Token, TokenKind, is_blank, line_length, token_from, tokens_from};

/// Symbols of other languages, which the habits explain. Each stands ahead of its own prefixes.
#[rustfmt::skip]
const FOREIGN_SYMBOLS: &[&str] = &[
    "&&", "&", "||", "|", "===", "!==", "<>", "=<", "=>", "=+", "->", "!", "**=", "**", "..=", "...",
    "//=", ":=", "::", "++", "--", "^=", "<<", ">>", "?",
];

/// What a word processor or a wide keyboard layout puts for a symbol.
#[rustfmt::skip]
const LOOK_ALIKES: &[(&str, &str)] = &[
    ("–", "-"), ("—", "-"), ("‐", "-"), ("－", "-"), ("×", "*"), ("÷", "/"), ("≤", "<="), ("≥", ">="),
    ("≠", "!="), ("…", ".."), ("（", "("), ("）", ")"), ("［", "["), ("］", "]"), ("｛", "{"), ("｝", "}"),
    ("，", ","), ("：", ":"), ("＝", "="), ("＋", "+"), ("＊", "*"), ("＜", "<"), ("＞", ">"), ("．", "."),
];

#[derive(Default)]
pub struct Scanner<'a> {
    pub text: &'a str,
    pub offset: usize,
    pub tokens: Vec<RepairedToken<'a>>,
    /// Every name so far.
    names: FxHashSet<&'a str>,
    /// Where the line starts, until it has a token.
    line_start: Option<usize>,
    /// Whether this is between a statement's `for` and its block, where C has two `;`.
    is_in_for: bool,
}

pub fn scan<'a>(text: &'a str, faults: &mut Vec<Diagnostic>) -> Vec<RepairedToken<'a>> {
    let mut scanner = Scanner { text, line_start: Some(0), ..Scanner::default() };
    while let Some(token) = token_from(text, scanner.offset)
        && faults.len() <= MOST_FAULTS
    {
        scanner.offset = token.span.end;
        faults.extend(scanner.take(token));
    }
    scanner.tokens
}

fn foreign(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(FOREIGN_SYNTAX, span, message)
}

impl<'a> Scanner<'a> {
    fn take(&mut self, token: Token<'a>) -> Option<Diagnostic> {
        let rest = self.rest(token);
        match rest.as_bytes() {
            [b';', ..] if !self.is_in_for => return Some(self.semicolon(token)),
            [b'/', b'/', b'=', b' ', ..] if !is_between_statements(&self.tokens) => {}
            [b'/', b'/', ..] => return Some(self.slashes(token)),
            [b'/', b'*', ..] => return Some(self.block_comment(token, "*/")),
            [b'"', b'"', b'"', ..] => return Some(self.block_comment(token, "\"\"\"")),
            _ => {}
        }
        if let Some(fault) = self.literal(token).or_else(|| self.elif(token)) {
            return Some(fault);
        }
        if let Some(symbol) = self.foreign_symbol(token) {
            let span = self.consume(token, symbol.len());
            self.push(RepairedToken { kind: Kind::Foreign, ..RepairedToken::new(symbol, span) });
            return None;
        }
        match token.kind {
            TokenKind::Comment => {}
            TokenKind::LineBreak => self.end_line(token.span),
            TokenKind::Stray if rest.starts_with(is_blank) => return Some(self.invisible(token)),
            TokenKind::Stray if token.text != ";" => return Some(self.stray(token)),
            _ => self.push(RepairedToken::new(token.text, token.span)),
        }
        None
    }

    pub fn push(&mut self, token: RepairedToken<'a>) {
        if token.is_name() {
            self.names.insert(token.text);
            if let Some(word) = self.tokens.last_mut()
                && matches!(word.text, "search" | "pieces" | "call")
            {
                word.kind = Kind::Command;
            }
        }
        self.is_in_for |= token.text == "for" && is_between_statements(&self.tokens);
        self.is_in_for &= !token.opens_block();
        let indent = self.line_start.take().map(|start| (token.span.start - start) as u32);
        self.tokens.push(RepairedToken { indent, ..token });
    }

    fn end_statement(&mut self, span: Span) {
        self.is_in_for = false;
        if self.tokens.last().is_some_and(|last| !last.is_break()) {
            self.tokens.push(RepairedToken::new("\n", span));
        }
    }

    fn end_line(&mut self, span: Span) {
        self.end_statement(span);
        self.line_start = Some(span.end);
    }

    /// Moves past `length` bytes from the start of a token, and gives their span.
    fn consume(&mut self, token: Token, length: usize) -> Span {
        self.offset = token.span.start + length;
        Span::new(token.span.start, self.offset)
    }

    pub fn rest(&self, token: Token) -> &'a str {
        &self.text[token.span.start..]
    }

    /// The next few tokens of the line.
    pub fn ahead(&self, offset: usize) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let text = &self.text[..self.text.floor_char_boundary(offset + LOOKAHEAD)];
        tokens_from(text, offset).take_while(Token::is_code)
    }

    fn foreign_symbol(&self, token: Token) -> Option<&'static str> {
        let fits = |symbol: &&str| {
            symbol.len() >= token.text.len() && self.rest(token).starts_with(symbol)
        };
        let symbol = FOREIGN_SYMBOLS.iter().copied().find(fits)?;
        // Two minus signs before a value are a double negation.
        let ends = |next: Token| next.closes() || next.text == ";";
        (symbol != "--" || self.ahead(token.span.start + 2).next().is_none_or(ends))
            .then_some(symbol)
    }

    fn semicolon(&mut self, token: Token) -> Diagnostic {
        let rest = self.rest(token);
        let span = self.consume(token, rest.len() - rest.trim_start_matches(';').len());
        self.end_statement(span);
        let fault = foreign(span, "a statement ends with its line, not with `;`");
        match self.ahead(span.end).next() {
            Some(next) if !matches!(next.text, "}" | "/") => fault
                .help("start a new line in place of the `;`")
                .fix(Span::new(span.start, next.span.start), "\n"),
            _ => fault.help("remove the `;`").fix(span, ""),
        }
    }

    /// A comment, or Python's division.
    fn slashes(&mut self, token: Token) -> Diagnostic {
        let span = self.consume(token, 2);
        let mut ahead = self.ahead(span.end);
        let is_operand = ahead.next().is_some_and(|next| {
            next.kind == TokenKind::Number || next.text == "(" || self.names.contains(next.text)
        });
        let is_prose = ahead.next().is_some_and(|next| next.kind == TokenKind::Name);
        let follows_value = self.tokens.last().is_some_and(|last| last.plain().ends_value());
        if follows_value && is_operand && !is_prose {
            self.push(RepairedToken::new("/", span).as_guess());
            // `n // 2` may be either, so no fix is offered.
            return foreign(span, "there is no `//` operator")
                .help("write `/`, which already rounds down; a comment starts with `#`");
        }
        self.consume(token, line_length(self.rest(token)));
        let fault = foreign(span, "`//` does not start a comment");
        match follows_value && !is_prose {
            true => fault.help("write `#` for a comment, or `/` to divide"),
            false => fault.help("write `#`").fix(span, "#"),
        }
    }

    fn block_comment(&mut self, token: Token, closer: &str) -> Diagnostic {
        let (opener, inside) = self.rest(token).split_at(closer.len());
        let (inside, closer) =
            inside.split_once(closer).map_or((inside, ""), |(text, _)| (text, closer));
        let is_code_before = !is_between_statements(&self.tokens);
        let whole = self.consume(token, opener.len() + inside.len() + closer.len());
        let span = Span::new(whole.start, whole.start + opener.len());
        let fault = foreign(span, format!("`{opener}` does not start a comment"))
            .help("start each line of a comment with `#`");
        // After code, three quotes are more likely a text.
        let is_unsure = closer.is_empty() || is_code_before && opener != "/*";
        if is_unsure || self.ahead(whole.end).next().is_some() {
            return fault;
        }
        fault.fix(whole, format!("# {}", inside.trim().replace('\n', "\n# ")))
    }

    fn elif(&mut self, token: Token) -> Option<Diagnostic> {
        if !matches!(token.text, "elif" | "elsif" | "elseif")
            || !is_between_statements(&self.tokens)
        {
            return None;
        }
        let next = self.ahead(token.span.end).next()?;
        if next.kind == TokenKind::Symbol && !matches!(next.text, "(" | "-") {
            return None;
        }
        self.push(RepairedToken::new("else", token.span));
        self.push(RepairedToken::new("if", token.span));
        let fault = foreign(token.span, format!("there is no `{}`", token.text));
        Some(fault.help("write `else if`").fix(token.span, "else if"))
    }

    fn invisible(&mut self, token: Token<'a>) -> Diagnostic {
        let rest = self.rest(token);
        let run = rest.find(|c| c == '\n' || is_space(c) || !is_blank(c)).unwrap_or(rest.len());
        let span = self.consume(token, run);
        let (help, plain) = if rest[..run].contains(is_line_separator) {
            self.end_line(span);
            let help = "it may show as a line break, but it ends no line or comment; put a line break in its place";
            (help, "\n")
        } else if rest.starts_with(|c: char| c.is_whitespace() || c == '\u{3164}') {
            ("put a plain space in its place", " ")
        } else {
            self.rejoin_name(span);
            ("delete it", "")
        };
        let message = format!("there is an invisible character here, {}", code_point(token.text));
        Diagnostic::error(INVISIBLE_CHARACTER, span, message)
            .note("such characters come along with text that is copied from a page")
            .help(help)
            .fix(span, plain)
    }

    /// Makes one name of the parts on either side of a gap.
    fn rejoin_name(&mut self, gap: Span) {
        if let Some(head) = self.tokens.last_mut().filter(|head| head.span.end == gap.start)
            && let Some(tail) = token_from(self.text, gap.end).filter(|it| it.span.start == gap.end)
            && head.is_name()
            && matches!(tail.kind, TokenKind::Name | TokenKind::Number)
        {
            head.span.end = tail.span.end;
            self.offset = tail.span.end;
        }
    }

    fn stray(&mut self, token: Token<'a>) -> Diagnostic {
        let message = format!("`{}` has no meaning here", token.text);
        if let Some(&(_, plain)) = LOOK_ALIKES.iter().find(|(fancy, _)| *fancy == token.text) {
            self.push(RepairedToken::new(plain, token.span));
            let label =
                format!("this is {}, which only looks like `{plain}`", code_point(token.text));
            let fault = Diagnostic::error(STRAY_CHARACTER, token.span, message).label(label);
            return fault.help(format!("write `{plain}`")).fix(token.span, plain);
        }
        let run =
            tokens_from(self.text, token.span.end).take_while(|it| it.kind == TokenKind::Stray);
        let span = run.fold(token.span, |span, next| span.to(next.span));
        self.offset = span.end;
        match token_from(self.text, span.end) {
            Some(next) if token.text == "\\" && next.kind == TokenKind::LineBreak => {
                self.offset = next.span.end
            }
            _ => self.push(RepairedToken::new("0", span).as_guess()),
        }
        Diagnostic::error(STRAY_CHARACTER, span, message).help(match token.text {
            "\\" => "to go on to the next line, end this one with an operator or a comma, or use brackets",
            "~" => "a range is written with two dots, as in `1..n`",
            _ => "remove it; a character stands in quotes, as in `'x'`, and a comment after `#`",
        })
    }
}

fn code_point(character: &str) -> String {
    format!("U+{:04X}", character.chars().next().map_or(0, u32::from))
}
