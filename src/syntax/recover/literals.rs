//! Numbers and quotes that the first pass repairs.

use super::LOOKAHEAD;
use super::scan::Scanner;
use super::token::RepairedToken;
use crate::diagnostic::codes::syntax::{BAD_LITERAL, BAD_NUMBER};
use crate::diagnostic::{Diagnostic, whole_or};
use crate::source::Span;
use crate::syntax::token::{Token, TokenKind, quoted_length};

const SINGLE_QUOTES: &[&str] = &["‘", "’", "`", "´", "'"];
const DOUBLE_QUOTES: &[&str] = &["“", "”", "„", "＂", "\""];

impl<'a> Scanner<'a> {
    /// Takes a token if it starts a faulty literal.
    pub(super) fn literal(&mut self, token: Token<'a>) -> Option<Diagnostic> {
        let fault = match token.kind {
            TokenKind::Number => bad_number(token),
            TokenKind::Quoted => self.unclosed(token),
            TokenKind::Stray => self.curly(token).or_else(|| self.unquoted(token)),
            TokenKind::Comment | TokenKind::Symbol => self.unquoted(token),
            _ => None,
        }?;
        self.offset = fault.primary.span.end;
        let stand_in = if token.kind == TokenKind::Number { "0" } else { "\"\"" };
        self.push(RepairedToken::new(stand_in, fault.primary.span).as_guess());
        Some(fault)
    }

    fn unclosed(&self, token: Token) -> Option<Diagnostic> {
        let quote = &token.text[..1];
        let length = match self.lone_character(token) {
            Some(length) => length,
            None if quoted_length(token.text).is_some() => return None,
            // The brackets at the end of the line most likely close the code round it.
            None => token.text.trim_end_matches([')', ']', '}', '{', ',', ' ']).len(),
        };
        let span = Span::new(token.span.start, token.span.start + length);
        let fault = Diagnostic::error(BAD_LITERAL, span, "this quote is never closed");
        let written = &token.text[..length];
        if written.ends_with(&format!("\\{quote}")) {
            return Some(fault.help(
                "a backslash takes the quote after it as a character; a backslash itself is `\\\\`",
            ));
        }
        let fault = fault.help(format!("close it with `{quote}` on the same line"));
        // With one of these in it, the text may have been meant to end sooner.
        let is_unsure = written.chars().skip(2).any(|c| ",#)]}".contains(c));
        Some(if is_unsure { fault } else { fault.fix(span.after(), quote) })
    }

    /// The length of `'x` or `'\'` where the closing quote is missing, and a later one stands in.
    fn lone_character(&self, token: Token) -> Option<usize> {
        let line = || self.rest(token).chars().take_while(|&c| c != '\n').take(LOOKAHEAD);
        let mut characters = line();
        let (quote, character, next) = (characters.next()?, characters.next()?, characters.next()?);
        let ends = |c| matches!(c, ',' | ')' | ']' | '}' | ' ');
        if (quote, character, next) == ('\'', '\\', '\'') {
            return characters.next().is_none_or(ends).then_some(3);
        }
        let is_lone = quote == '\'' && character != '\'' && ends(next);
        (is_lone && line().filter(|&c| c == '\'').count() % 2 == 1)
            .then(|| 1 + character.len_utf8())
    }

    /// `wall = #`, `cell is .`: a sign that stands alone where a value should.
    fn unquoted(&self, token: Token) -> Option<Diagnostic> {
        let sign = self.rest(token).chars().next().filter(|sign| "#.*@$+^<>~".contains(*sign))?;
        let span = Span::new(token.span.start, token.span.start + 1);
        let wants_value = matches!(self.tokens.last()?.text, "=" | "==" | "!=" | "is");
        let is_alone = || {
            self.ahead(span.end)
                .next()
                .is_none_or(|next| next.closes() || matches!(next.text, "," | "{"))
        };
        (wants_value && token.text.len() < LOOKAHEAD && is_alone()).then(|| {
            Diagnostic::error(BAD_LITERAL, span, "a character stands in single quotes")
                .label(if sign == '#' { "without them, this starts a comment" } else { "" })
                .help(format!("write `'{sign}'`"))
                .fix(span, format!("'{sign}'"))
        })
    }

    fn curly(&self, token: Token) -> Option<Diagnostic> {
        let family =
            [SINGLE_QUOTES, DOUBLE_QUOTES].into_iter().find(|set| set.contains(&token.text))?;
        let rest = &self.text[token.span.end..];
        let line = rest.char_indices().take_while(|&(_, c)| c != '\n').take(LOOKAHEAD);
        let mut characters = line.map(|(at, c)| (at, &rest[at..at + c.len_utf8()]));
        let (length, closer) = characters.find(|(_, c)| family.contains(c)).unwrap_or((0, ""));
        let span = Span::new(token.span.start, token.span.end + length + closer.len());
        let content = &rest[..length];
        let quote =
            if family == SINGLE_QUOTES && content.chars().count() <= 1 { '\'' } else { '"' };
        let straight = format!("{quote}{content}{quote}");
        let fault =
            Diagnostic::error(BAD_LITERAL, span, "only straight quotes make a character or a text");
        if closer.is_empty() {
            return Some(fault.help(format!("write `{}`", family[family.len() - 1])));
        }
        Some(fault.help(format!("write `{}`", whole_or(&straight, "\"…\""))).fix(span, straight))
    }
}

fn bad_number(token: Token) -> Option<Diagnostic> {
    let suffix = token.text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
    let digits = &token.text[..token.text.len() - suffix.len()];
    if suffix.is_empty() {
        return None;
    }
    let message = format!("`{}` is not an integer", whole_or(token.text, "this"));
    let fault = Diagnostic::error(BAD_NUMBER, token.span, message);
    let product = format!("{digits} * {suffix}");
    Some(match plain_integer(digits, &suffix.to_ascii_lowercase()) {
        Some(value) => fault.help(format!("write `{value}`")).fix(token.span, value.to_string()),
        None if suffix.starts_with('.') => fault
            .label("there are no fractions")
            .help("scale the values up to whole numbers; a range has two dots, as in `1..5`"),
        None => fault.help(format!(
            "a product is written `{}`, and a name cannot start with a digit",
            whole_or(&product, "2 * n")
        )),
    })
}

/// The value of an integer as C or Python may write it.
fn plain_integer(digits: &str, suffix: &str) -> Option<i64> {
    let value: i64 = digits.replace('_', "").parse().ok()?;
    match suffix.split_at_checked(1)? {
        ("x", hex) if value == 0 => i64::from_str_radix(hex, 16).ok(),
        ("b", bits) if value == 0 => i64::from_str_radix(bits, 2).ok(),
        ("e", power) => value.checked_mul(10i64.checked_pow(power.parse().ok()?)?),
        _ => matches!(suffix, "l" | "ll" | "u" | "ull" | ".0").then_some(value),
    }
}
