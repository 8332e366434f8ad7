//! The tokens that recovery works on, sorted by the part that they play.

use super::LOOKAHEAD;
use crate::diagnostic::nearest;
use crate::source::Span;
use crate::syntax::token::{Token, TokenKind, token_from};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    #[default]
    Block,
    /// Braces round a value, as other languages write a set or a map.
    Braces,
}

impl Bracket {
    /// The opener and the closer.
    pub fn signs(self) -> (&'static str, &'static str) {
        match self {
            Self::Round => ("(", ")"),
            Self::Square => ("[", "]"),
            Self::Block | Self::Braces => ("{", "}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Literal,
    Open(Bracket),
    Close(Bracket),
    Comma,
    Colon,
    LineBreak,
    Assign,
    Operator,
    /// A word that carries a statement on, such as `where`.
    Clause,
    /// A word that only a statement starts with.
    Command,
    /// `if` or `for`, which may start a statement or stand within a value.
    Control,
    /// A symbol of another language, such as `&&`.
    Foreign,
}

const CLAUSES: &[&str] = &["where", "with", "by", "then", "else", "highest", "lowest", "until"];

impl Kind {
    fn of(text: &str) -> Self {
        match text {
            "(" => Self::Open(Bracket::Round),
            ")" => Self::Close(Bracket::Round),
            "[" => Self::Open(Bracket::Square),
            "]" => Self::Close(Bracket::Square),
            "{" => Self::Open(Bracket::Block),
            "}" => Self::Close(Bracket::Block),
            "," => Self::Comma,
            ":" => Self::Colon,
            "=" | "+=" | "-=" | "*=" | "/=" | "%=" => Self::Assign,
            "in" | "is" | "not" | "and" | "or" | "after" => Self::Operator,
            "true" | "false" => Self::Literal,
            "if" | "for" => Self::Control,
            _ => match token_from(text, 0).map(|token| token.kind) {
                Some(TokenKind::Name) => Self::Name,
                Some(TokenKind::Keyword) if CLAUSES.contains(&text) => Self::Clause,
                Some(TokenKind::Keyword) => Self::Command,
                Some(TokenKind::Number | TokenKind::Quoted) => Self::Literal,
                Some(TokenKind::Symbol) => Self::Operator,
                Some(TokenKind::LineBreak) => Self::LineBreak,
                Some(TokenKind::Comment | TokenKind::Stray) | None => Self::Foreign,
            },
        }
    }
}

/// A token as it should have been written. Its span is what stands in the file in its place.
#[derive(Clone, Copy, Debug)]
pub struct RepairedToken<'a> {
    pub text: &'a str,
    pub span: Span,
    pub kind: Kind,
    /// Whether it rests on a guess. Its statement is not checked, and its line has no more faults.
    pub guessed: bool,
    /// How far it is indented, if it is the first on its line.
    pub indent: Option<u32>,
}

impl<'a> RepairedToken<'a> {
    pub fn new(text: &'a str, span: Span) -> Self {
        Self { text, span, kind: Kind::of(text), guessed: false, indent: None }
    }

    pub fn replaced_by(&self, text: &'a str) -> Self {
        Self { text, kind: Kind::of(text), ..*self }
    }

    pub fn as_guess(self) -> Self {
        Self { guessed: true, ..self }
    }

    pub fn plain(&self) -> Token<'a> {
        let kind = token_from(self.text, 0).map_or(TokenKind::Stray, |token| token.kind);
        Token { kind, text: self.text, span: self.span }
    }

    /// The place just after it.
    pub fn end(&self) -> Span {
        self.span.after()
    }

    pub fn is_name(&self) -> bool {
        self.kind == Kind::Name
    }

    pub fn is_break(&self) -> bool {
        self.kind == Kind::LineBreak
    }

    pub fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Literal)
    }

    pub fn opens_block(&self) -> bool {
        self.kind == Kind::Open(Bracket::Block)
    }

    pub fn depth_change(&self) -> i32 {
        match self.kind {
            Kind::Open(_) => 1,
            Kind::Close(_) => -1,
            _ => 0,
        }
    }

    /// Whether it starts a statement whose blocks run where they stand.
    pub fn has_body(&self) -> bool {
        self.kind == Kind::Control
            || !self.is_name()
                && matches!(self.text, "else" | "while" | "repeat" | "pick" | "search")
    }

    /// Whether a value has to follow it.
    fn needs_operand(&self) -> bool {
        matches!(self.kind, Kind::Operator | Kind::Assign | Kind::Colon | Kind::Foreign)
            && !matches!(self.text, "++" | "--")
    }
}

/// The text of a token, or nothing past the end.
pub fn text_at<'a>(tokens: &[RepairedToken<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}

/// Whether a statement may start after these tokens.
pub fn is_between_statements(before: &[RepairedToken]) -> bool {
    before.last().is_none_or(|last| matches!(last.text, "\n" | "{" | "}"))
}

/// The tokens up to the end of the line, or as many of them as a guess looks at.
pub fn line<'a, 't>(rest: &'t [RepairedToken<'a>]) -> &'t [RepairedToken<'a>] {
    &rest[..rest.iter().take(LOOKAHEAD).take_while(|token| !token.is_break()).count()]
}

/// Whether the line that `rest` starts was meant to go on with a statement, which began with the
/// word `keyword` and has reached `last`. This is wider than the grammar's rule, so that a mistake
/// at the line break is met within its statement.
pub fn continues(keyword: &str, last: &RepairedToken, rest: &[RepairedToken]) -> bool {
    let [first, others @ ..] = rest else { return false };
    let second = others.first();
    let is_assigned = second.is_some_and(|second| second.kind == Kind::Assign);
    if matches!(last.text, "else" | "with") || last.kind == Kind::Comma && first.is_name() {
        return true;
    }
    if keyword == "search" && last.text != "}" && (is_assigned || text_at(others, 0) == "in") {
        // A state whose comma is missing shows by how its own line ends.
        return line(rest).last().is_some_and(|end| end.opens_block() || end.kind == Kind::Comma);
    }
    if first.kind == Kind::Command || first.text == "for" || is_assigned {
        return false;
    }
    let is_misspelt_clause = first.is_name()
        && second.is_some_and(|it| it.is_value() || it.kind == Kind::Command || it.opens_block())
        && (matches!(first.text, "anchors" | "limit" | "wrapping")
            || nearest(first.text, CLAUSES.iter().copied().chain(["and", "or"])).is_some());
    last.needs_operand()
        || matches!(last.kind, Kind::Comma | Kind::Clause)
        || matches!(first.kind, Kind::Comma | Kind::Clause)
        || first.opens_block()
        || first.needs_operand() && !matches!(first.text, "-" | "not" | "!")
        || is_misspelt_clause
}
