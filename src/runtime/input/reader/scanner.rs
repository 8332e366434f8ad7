//! Takes integers, digits, characters and markers off the text.

use crate::diagnostic::Fault;
use crate::ir::Field;
use crate::runtime::value::{Buffer, List, Type, character};
use crate::source::{Span, is_space};

/// The minus sign of typeset pages.
pub const MINUS: char = '\u{2212}';

/// A value as it is written: a word and 0, or a row and a column. A text is its position in its range.
pub type Code = [i64; 2];

/// How a value of a field is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Integer,
    Cell,
    Digit,
    Character,
    Text,
}

impl Token {
    /// A list of records counts as integers.
    pub fn of(field: &Field) -> Self {
        match field.domain().map(|domain| (&domain.element, domain.digits)) {
            Some((Type::Cell, _)) => Self::Cell,
            Some((Type::Character, _)) => Self::Character,
            Some((Type::List(_), _)) => Self::Text,
            Some((_, true)) => Self::Digit,
            _ => Self::Integer,
        }
    }

    /// Whether it is made of integers, which need white space between them.
    pub fn is_spaced(self) -> bool {
        matches!(self, Self::Integer | Self::Cell)
    }

    /// How many words its code has.
    pub fn width(self) -> usize {
        if self == Self::Cell { 2 } else { 1 }
    }

    /// What the character of a digit or a character is more than its code.
    pub fn zero(self) -> i64 {
        if self == Self::Digit { '0' as i64 } else { 0 }
    }

    /// How many of these a line holds.
    pub fn count_in(self, line: &str) -> usize {
        match self {
            Self::Digit | Self::Character => line.chars().filter(|&c| !is_blank(c)).count(),
            _ => words(line).count(),
        }
    }
}

pub fn is_blank(c: char) -> bool {
    c == '\n' || is_space(c)
}

#[inline(never)]
fn leading_blanks(text: &str) -> usize {
    text.len() - text.trim_start_matches(is_blank).len()
}

fn starts_with_blank_line(text: &str) -> bool {
    text.chars().find(|&c| !is_space(c)).is_none_or(|c| c == '\n')
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// A method that finds nothing to take leaves the scanner at the text that it refused.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// Where the last value began.
    start: usize,
    /// Whether an integer ends at any character that is no digit, and not only at white space.
    pub is_tight: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at, start: at, is_tight: false }
    }

    pub fn go_to(&mut self, offset: usize) {
        self.at = offset;
    }

    fn take_span(&mut self, span: Span) {
        (self.start, self.at) = (span.start, span.end);
    }

    /// Hides what follows this line, until [`Self::take_modes_of`] brings it back.
    pub fn confine_to_line(&mut self) {
        self.text = &self.text[..self.at + self.rest().find('\n').unwrap_or(self.bytes_left())];
    }

    /// Stays where it is, but sees as much text, and is as tight, as an earlier copy.
    pub fn take_modes_of(&mut self, earlier: Self) {
        self.text = earlier.text;
        self.is_tight = earlier.is_tight;
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    pub fn bytes_left(&self) -> usize {
        self.text.len() - self.at
    }

    #[inline]
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The last value taken.
    #[inline]
    pub fn taken(&self) -> Span {
        Span::new(self.start, self.at)
    }

    /// From here to the next white space.
    pub fn next_word(&self) -> Span {
        Span::new(self.at, self.at + self.rest().find(is_blank).unwrap_or(self.bytes_left()))
    }

    /// The integer that starts here, whatever its size, or else the next word.
    pub fn next_tight_word(&self) -> Span {
        self.end_of_integer().map_or_else(|| self.next_word(), |end| Span::new(self.at, end))
    }

    #[inline]
    fn end_of_integer(&self) -> Option<usize> {
        let unsigned = self.rest().strip_prefix(['-', MINUS]).unwrap_or(self.rest());
        let digits = unsigned.bytes().take_while(u8::is_ascii_digit).count();
        (digits > 0).then(|| self.text.len() - unsigned.len() + digits)
    }

    #[inline]
    fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline]
    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Skips white space, and gives the offset of what follows.
    #[inline(always)]
    pub fn skip_blanks(&mut self) -> usize {
        while matches!(self.byte(), Some(b' ' | b'\n')) {
            self.at += 1;
        }
        if !self.byte().is_some_and(|byte| byte.is_ascii_graphic()) {
            self.at += leading_blanks(self.rest());
        }
        self.at
    }

    #[inline]
    pub fn at_end(&mut self) -> bool {
        self.skip_blanks() == self.text.len()
    }

    /// Whether only white space is left of this line.
    #[inline(always)]
    pub fn at_line_end(&self) -> bool {
        self.byte() == Some(b'\n') || starts_with_blank_line(self.rest())
    }

    /// At the end of a line, whether the next one is blank or missing.
    pub fn before_blank_line(&self) -> bool {
        Self::new(self.text, self.after_lines(1)).at_line_end()
    }

    /// The offset after so many more line breaks.
    pub fn after_lines(&self, count: usize) -> usize {
        self.at + self.rest().split_inclusive('\n').take(count).map(str::len).sum::<usize>()
    }

    /// Takes a value. `texts` is the range of a field of texts.
    #[inline(always)]
    pub fn code(&mut self, token: Token, texts: Option<&List>) -> Option<Code> {
        match token {
            Token::Integer => Some([self.integer()?, 0]),
            Token::Cell => {
                let (row, start) = (self.integer()?, self.start);
                let col = self.integer()?;
                self.start = start;
                Some([row, col])
            }
            Token::Digit | Token::Character => {
                self.start = self.skip_blanks();
                let c = self.peek().filter(|c| token != Token::Digit || c.is_ascii_digit())?;
                self.at += c.len_utf8();
                Some([c as i64 - token.zero(), 0])
            }
            Token::Text => Some([self.longest_of(texts?)?, 0]),
        }
    }

    /// Takes up to `most` integers, and says how many.
    #[inline(never)]
    pub fn integers(&mut self, most: usize, words: &mut Buffer<i64>) -> Result<usize, Fault> {
        let mut ahead = *self;
        for taken in 0..most {
            let Some(word) = ahead.integer() else { return Ok(taken) };
            words.push(word)?;
            self.take_span(ahead.taken());
        }
        Ok(most)
    }

    /// The usual integer is a few digits after one space or line break. It needs no call, and with
    /// bytes to spare no test for the end of the text.
    #[inline(always)]
    pub fn integer(&mut self) -> Option<i64> {
        if let Some(bytes) = self.text.as_bytes()[self.at..].first_chunk::<14>() {
            let gap = usize::from(matches!(bytes[0], b' ' | b'\n'));
            let (sign, mut size) = (usize::from(bytes[gap] == b'-'), 0);
            for (len, &byte) in bytes[gap + sign..][..12].iter().enumerate() {
                match u64::from(byte).wrapping_sub(b'0'.into()) {
                    digit @ 0..=9 => size = size * 10 + digit as i64,
                    _ if len > 0 && (matches!(byte, b' ' | b'\n') || self.is_tight) => {
                        self.take_span(Span::new(self.at + gap, self.at + gap + sign + len));
                        return Some(if sign == 1 { -size } else { size });
                    }
                    _ => break,
                }
            }
        }
        // With a copy for the call, a loop can keep its own scanner in registers.
        let mut ahead = *self;
        let value = ahead.any_integer();
        self.take_span(ahead.taken());
        value
    }

    #[inline(never)]
    fn any_integer(&mut self) -> Option<i64> {
        self.start = self.skip_blanks();
        let end = self.end_of_integer()?;
        if !self.is_tight && !self.text[end..].chars().next().is_none_or(is_blank) {
            return None;
        }
        let value = match self.text[self.at..end].strip_prefix(MINUS) {
            Some(digits) => 0_i64.checked_sub_unsigned(digits.parse().ok()?)?,
            None => self.text[self.at..end].parse().ok()?,
        };
        self.at = end;
        Some(value)
    }

    /// Takes the longest of the texts that stand next, and gives its position among them.
    #[inline(never)]
    pub fn longest_of(&mut self, texts: &List) -> Option<i64> {
        self.start = self.skip_blanks();
        let ends = texts.iter().enumerate().filter_map(|(position, text)| {
            let mut ahead = *self;
            ahead.take_text(text.list()).then_some((ahead.at, std::cmp::Reverse(position)))
        });
        let (end, std::cmp::Reverse(position)) = ends.max()?;
        self.at = end;
        Some(position as i64)
    }

    /// White space within the text stands for any amount but none. At its ends it does not count.
    fn take_text(&mut self, text: &List) -> bool {
        let mut is_gap_due = false;
        for c in text.words().map(character) {
            if is_blank(c) {
                is_gap_due = self.at > self.start;
                continue;
            }
            let before = self.at;
            if std::mem::take(&mut is_gap_due) && self.skip_blanks() == before || !self.take_char(c)
            {
                return false;
            }
        }
        true
    }

    /// Takes the rest of the line and its line break, unless the text has ended.
    pub fn take_line(&mut self) -> Option<Span> {
        let line = self.rest().split_inclusive('\n').next()?;
        let span = Span::new(self.at, self.at + line.trim_end_matches('\n').len());
        self.at += line.len();
        Some(span)
    }

    /// Goes to where a grid starts whose spaces are cells, and so may have been skipped: the line
    /// after the last value, but not before `earliest`.
    pub fn go_to_first_row(&mut self, earliest: usize) {
        let after_value = self.text[..self.at].trim_end_matches(is_blank).len();
        self.at = after_value.max(earliest).min(self.text.len());
        if after_value > earliest {
            match self.at_line_end() {
                true => drop(self.take_line()),
                false => drop(self.take_char(' ')),
            }
        }
    }

    /// Takes the words of a marker, as far as they come next, and says whether all do. Among values
    /// that need no spaces between them, a marker needs none after it.
    pub fn marker(&mut self, marker: &str, token: Token) -> bool {
        let is_tight = self.is_tight;
        let ends_word = |c: char| is_blank(c) || is_tight && !c.is_ascii_digit();
        words(marker).all(|word| {
            self.take_word(word) && (!token.is_spaced() || self.peek().is_none_or(ends_word))
        })
    }

    /// Takes the words of a text, each after any white space, if they all come next.
    pub fn literal(&mut self, text: &str) -> bool {
        let mut ahead = *self;
        let is_there = match *text.as_bytes() {
            // Most separators are one mark, which needs no cutting into words.
            [mark] if mark.is_ascii_graphic() => ahead.take_mark(mark.into()),
            _ => words(text).all(|word| ahead.take_word(word)),
        };
        is_there.then(|| *self = ahead).is_some()
    }

    fn take_word(&mut self, word: &str) -> bool {
        self.skip_blanks();
        word.chars().all(|c| self.take_char(c))
    }

    /// Takes white space, and then the mark if it stands there.
    #[inline]
    pub fn take_mark(&mut self, mark: char) -> bool {
        self.skip_blanks();
        self.take_char(mark)
    }

    #[inline]
    pub fn take_char(&mut self, wanted: char) -> bool {
        let found = self.peek().filter(|&c| c == wanted || (c, wanted) == (MINUS, '-'));
        found.map(|c| self.at += c.len_utf8()).is_some()
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn integers_are_read_as_the_standard_library_reads_them() {
        let alphabet: Vec<char> = "00112345678999-/:.é\u{7f}\0".chars().collect();
        let mut random = rand_pcg::Pcg32::seed_from_u64(1);
        let edges = [i128::from(i64::MIN), i128::from(i64::MAX), i128::from(u64::MAX)];
        let edges = edges.into_iter().flat_map(|edge| (edge - 1..=edge + 1).map(|n| n.to_string()));
        let random_words = (0..50_000).map(|case| {
            (0..=case % 11).map(|_| alphabet[random.random_range(0..alphabet.len())]).collect()
        });
        for word in edges.chain(random_words) {
            for after in ["", " 12345678", "\n1", "\t12345678", " 12345678 12345678"] {
                let text = format!(" {word}{after}");
                let mut scanner = Scanner::new(&text, 0);
                let value = scanner.integer();
                assert_eq!(value, word.parse().ok(), "{text:?}");
                assert_eq!(scanner.offset(), 1 + value.map_or(0, |_| word.len()), "{text:?}");
            }
        }
    }
}
