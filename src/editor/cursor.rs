//! What stands round an offset, going by tokens alone, so that it holds in a half-typed file.

use crate::source::{Source, Span};
use crate::syntax::{Token, TokenKind, tokens};

pub struct Cursor<'a> {
    /// The name or keyword that the offset is in or touches.
    pub word: Option<Token<'a>>,
    /// That word's span, or an empty one at the offset.
    pub span: Span,
    /// Whether the offset is in a comment or a literal.
    pub in_prose: bool,
    /// The tokens before the word, without comments and line breaks.
    before: Vec<Token<'a>>,
    next: Option<Token<'a>>,
}

impl<'a> Cursor<'a> {
    pub fn at(source: &'a Source, offset: usize) -> Self {
        let mut tokens = tokens(source.text());
        let word = tokens.iter().copied().find(|token| {
            matches!(token.kind, TokenKind::Name | TokenKind::Keyword)
                && (token.span.start..=token.span.end).contains(&offset)
        });
        let span = word.map_or(Span::new(offset, offset), |word| word.span);
        let in_prose = tokens.iter().any(|token| {
            matches!(token.kind, TokenKind::Comment | TokenKind::Quoted | TokenKind::Number)
                && (token.span.start + 1..=token.span.end).contains(&offset)
        });
        let next = tokens.iter().copied().find(|token| token.span.start >= span.end);
        tokens.retain(|token| token.span.end <= span.start && token.is_code());
        Self { word, span, in_prose, before: tokens, next }
    }

    pub fn follows(&self, texts: &[&str]) -> bool {
        self.before.last().is_some_and(|token| texts.contains(&token.text))
    }

    pub fn precedes(&self, text: &str) -> bool {
        self.next.is_some_and(|token| token.text == text)
    }

    /// What would close the round and square brackets that this statement has left open.
    pub fn closers(&self) -> String {
        let mut open = Vec::new();
        for token in &self.before {
            match token.text {
                "(" => open.push(')'),
                "[" => open.push(']'),
                ")" | "]" => drop(open.pop()),
                "{" | "}" | "let" | "pick" | "def" => open.clear(),
                _ => {}
            }
        }
        open.iter().rev().collect()
    }

    /// The call that an argument begins in here.
    pub fn call(&self) -> Option<Call<'a>> {
        if !self.follows(&["(", ","]) {
            return None;
        }
        let mut depth = 0;
        let mut labels = Vec::new();
        for pair in self.before.windows(2).rev() {
            let (previous, token) = (pair[0], pair[1]);
            match token.text {
                "(" if depth == 0 => return Some(Call { function: previous.text, labels }),
                ":" if depth == 0 => labels.push(previous.text),
                _ if token.opens() && depth == 0 => return None,
                _ => depth -= token.depth_change(),
            }
        }
        None
    }
}

/// A call, up to the cursor.
pub struct Call<'a> {
    pub function: &'a str,
    /// Those given so far.
    pub labels: Vec<&'a str>,
}
