//! A text as a row of tokens. Any text has one, so it serves where there is no tree to go by.

use pest::unicode::{XID_CONTINUE, XID_START};

use crate::source::{Span, is_invisible, is_line_separator, is_space};

/// The words that cannot be names.
#[rustfmt::skip]
pub const RESERVED: &[&str] = &[
    "adjacency", "after", "and", "break", "by", "continue", "def", "else", "false", "for",
    "gravity", "highest", "if", "in", "input", "is", "kinds", "let", "lowest", "not",
    "or", "pick", "repeat", "return", "then", "true", "until", "where", "while", "with",
];

/// The words that are special in one place, and names everywhere else.
#[rustfmt::skip]
pub const CONTEXTUAL: &[&str] = &[
    "anchors", "as", "call", "cases", "changes", "digits", "except", "from", "generate", "grid",
    "letters", "limit", "numbered", "pieces", "search", "separated", "stable", "unique", "wrapping",
];

/// Each stands ahead of its own prefixes.
#[rustfmt::skip]
const SYMBOLS: &[&str] = &[
    "(", ")", ",", "{", "}", "[", "]", "..", ".", "==", "=", "!=", "<=", "<", ">=", ">",
    "+=", "+", "-=", "-", "*=", "*", "/=", "/", "%=", "%", "^", ":",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A contextual word is a name.
    Name,
    /// A reserved word.
    Keyword,
    /// Whatever starts with a digit.
    Number,
    /// A character or a text. It ends with its line if it is not closed before.
    Quoted,
    Symbol,
    Comment,
    LineBreak,
    /// A character that is no part of the language.
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// As written, except that the minus sign U+2212 is `-`.
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }

    /// 1 for an opening bracket, and -1 for a closing one.
    pub fn depth_change(&self) -> i32 {
        i32::from(self.opens()) - i32::from(self.closes())
    }

    /// Whether it is neither a comment nor a line break.
    pub fn is_code(&self) -> bool {
        !matches!(self.kind, TokenKind::Comment | TokenKind::LineBreak)
    }

    /// Whether a value can end with this token, so that an operator after it is a binary one.
    pub fn ends_value(&self) -> bool {
        matches!(self.kind, TokenKind::Name | TokenKind::Number | TokenKind::Quoted)
            || matches!(self.text, ")" | "]" | "true" | "false")
    }
}

/// Everything in a text but the white space within lines.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    tokens_from(text, 0).collect()
}

/// The tokens at and after an offset.
pub fn tokens_from(text: &str, offset: usize) -> impl Iterator<Item = Token<'_>> {
    std::iter::successors(token_from(text, offset), |last| token_from(text, last.span.end))
}

/// The first token at or after an offset.
pub fn token_from(text: &str, offset: usize) -> Option<Token<'_>> {
    let rest = text[offset..].trim_start_matches(is_space);
    let start = text.len() - rest.len();
    let (kind, length) = measure(rest, rest.chars().next()?);
    let text = match &rest[..length] {
        "\u{2212}" => "-",
        "\u{2212}=" => "-=",
        written => written,
    };
    Some(Token { kind, text, span: Span::new(start, start + length) })
}

fn measure(rest: &str, first: char) -> (TokenKind, usize) {
    match first {
        '\n' => (TokenKind::LineBreak, 1),
        '#' => (TokenKind::Comment, comment_length(rest)),
        '"' | '\'' => (TokenKind::Quoted, quoted_length(rest).unwrap_or_else(|| line_length(rest))),
        '0'..='9' => (TokenKind::Number, number_length(rest)),
        '\u{2212}' => (TokenKind::Symbol, 3 + usize::from(rest[3..].starts_with('='))),
        _ if starts_word(first) => {
            let word = &rest[..word_length(rest)];
            let kind = if RESERVED.contains(&word) { TokenKind::Keyword } else { TokenKind::Name };
            (kind, word.len())
        }
        _ => match SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol)) {
            Some(symbol) => (TokenKind::Symbol, symbol.len()),
            None => (TokenKind::Stray, first.len_utf8()),
        },
    }
}

pub fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

/// A comment stops short of a line separator that has code after it. That code looks as if it
/// runs, so the separator has to be reported and not passed over.
fn comment_length(rest: &str) -> usize {
    let mut separator = None;
    for (at, c) in rest.char_indices() {
        match (c, separator) {
            ('\n', _) => return at,
            ('#', _) => separator = None,
            (_, None) if is_line_separator(c) => separator = Some(at),
            (_, Some(end)) if !is_blank(c) => return end,
            _ => {}
        }
    }
    rest.len()
}

/// The length of the literal that starts here, if it is closed on its line.
pub fn quoted_length(rest: &str) -> Option<usize> {
    let mut escaped = false;
    for (at, byte) in rest.bytes().enumerate().skip(1).take_while(|&(_, byte)| byte != b'\n') {
        if byte == rest.as_bytes()[0] && !escaped {
            return Some(at + 1);
        }
        escaped = byte == b'\\' && !escaped;
    }
    None
}

/// Takes in a fraction or a suffix, so that `1.5` or `10L` is one fault.
fn number_length(rest: &str) -> usize {
    let whole = word_length(rest);
    match rest.as_bytes()[whole..] {
        [b'.', b'0'..=b'9', ..] => whole + 1 + word_length(&rest[whole + 1..]),
        _ => whole,
    }
}

fn word_length(rest: &str) -> usize {
    rest.find(|c| !continues_word(c)).unwrap_or(rest.len())
}

fn starts_word(c: char) -> bool {
    c.is_ascii_alphabetic() || c == '_' || !c.is_ascii() && XID_START(c) && !is_blank(c)
}

fn continues_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii() && XID_CONTINUE(c) && !is_blank(c)
}

/// Whether a character leaves no mark. Unicode counts some of these as letters.
pub fn is_blank(c: char) -> bool {
    is_invisible(c)
        || c.is_whitespace()
        || pest::unicode::DEFAULT_IGNORABLE_CODE_POINT(c)
        || c == '\u{2800}'
}
