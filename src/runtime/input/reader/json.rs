//! JSON values as a judge's page shows them, each with its place.
//!
//! This is no general JSON: it has no fractions or objects, and takes the spaces, quotes, names and
//! headings that come with an example when it is copied.

use super::scanner::{Scanner, is_blank};
use crate::diagnostic::codes::input::{BAD_JSON, NUMBER_TOO_LARGE};
use crate::diagnostic::{Diagnostic, Fault, quote};
use crate::messages::message;
use crate::runtime::limits::LIST_DEPTH;
use crate::source::{Source, Span};

pub struct Node {
    pub kind: Kind,
    pub span: Span,
}

pub enum Kind {
    Integer(i64),
    Truth(bool),
    /// Its span takes in the quotes.
    Text,
    List(Vec<Node>),
}

/// Each opening quote with its closing one.
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

impl Node {
    /// Of a text: what stands between its quotes.
    pub fn inside(&self, source: &Source) -> Span {
        let quote = source.slice(self.span).chars().next().map_or(0, char::len_utf8);
        Span::new(self.span.start + quote, self.span.end - quote)
    }

    /// Of a text: each character, with its escape worked out, and its place.
    pub fn characters<'a>(
        &self,
        source: &'a Source,
    ) -> impl Iterator<Item = (char, Span)> + use<'a> {
        let Span { start: mut at, end } = self.inside(source);
        std::iter::from_fn(move || {
            let (c, len) = first_character(&source.text()[at..end])?;
            at += len;
            Some((c, Span::new(at - len, at)))
        })
    }

    /// Of a text, or of a truth value.
    pub fn text(&self, source: &Source) -> String {
        match self.kind {
            Kind::Truth(truth) => truth.to_string(),
            _ => self.characters(source).map(|(c, _)| c).collect(),
        }
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Kind::List(items) = &self.kind { Some(items) } else { None }
    }

    pub fn to_value(&self, source: &Source) -> serde_json::Value {
        match &self.kind {
            Kind::Integer(number) => (*number).into(),
            Kind::Truth(truth) => (*truth).into(),
            Kind::Text => self.text(source).into(),
            Kind::List(items) => items.iter().map(|item| item.to_value(source)).collect(),
        }
    }

    /// The message that names its sort.
    pub fn noun(&self) -> &'static str {
        match self.kind {
            Kind::Integer(_) => "noun-integer",
            Kind::Truth(_) => "noun-truth",
            Kind::Text => "noun-string",
            Kind::List(_) => "noun-list",
        }
    }
}

/// The first character of a string's inside, and the bytes that it takes.
fn first_character(text: &str) -> Option<(char, usize)> {
    let mut characters = text.chars();
    let first = characters.next()?;
    let Some(escaped) = characters.next().filter(|_| first == '\\') else {
        return Some((if first == '\u{a0}' { ' ' } else { first }, first.len_utf8()));
    };
    let unit = |at| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    // A character beyond U+FFFF is two escapes.
    let coded = char::decode_utf16([0, 6].into_iter().map_while(unit)).next();
    Some(match (escaped, coded) {
        (_, Some(Ok(c))) => (c, 6 * c.len_utf16()),
        ('n', _) => ('\n', 2),
        ('t', _) => ('\t', 2),
        ('r', _) => ('\r', 2),
        ('b', _) => ('\u{8}', 2),
        ('f', _) => ('\u{c}', 2),
        _ => (escaped, 1 + escaped.len_utf8()),
    })
}

/// The values of an example, in order.
pub fn values(source: &Source) -> Result<Vec<Node>, Fault> {
    let mut parser = Parser { source, scanner: Scanner::new(source.text(), 0) };
    parser.scanner.is_tight = true;
    parser.skip_heading();
    let mut values = Vec::new();
    while parser.skip_to_value() {
        values.push(parser.value(0)?);
    }
    Ok(values)
}

struct Parser<'a> {
    source: &'a Source,
    scanner: Scanner<'a>,
}

/// The name that a text starts with; it may be empty.
fn leading_name(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let is_name = !text.starts_with(|c: char| c.is_ascii_digit());
    &text[..if is_name { text.len() - rest.len() } else { 0 }]
}

fn bad_json(span: Span, message: String) -> Diagnostic {
    Diagnostic::error(BAD_JSON, span, message).in_input()
}

fn truth(word: &str) -> Option<bool> {
    word.to_ascii_lowercase().parse().ok()
}

impl Parser<'_> {
    /// Skips `Example 1:`, or the names at the head of a table of examples.
    fn skip_heading(&mut self) {
        let mut ahead = self.scanner;
        ahead.skip_blanks();
        let line = ahead.take_line().map_or("", |line| self.source.slice(line));
        let mut words = line.split(|c| is_blank(c) || c == '|').filter(|word| !word.is_empty());
        let is_name = |word| leading_name(word) == word && truth(word).is_none();
        let is_table_head =
            words.clone().count() > 1 && words.all(is_name) && line.contains(['\t', '|']);
        if is_table_head || line.starts_with("Example") && line.trim_end().ends_with(':') {
            self.scanner = ahead;
        }
    }

    /// Skips commas, `name =` and `Input:`, and says whether a value follows.
    fn skip_to_value(&mut self) -> bool {
        while !self.scanner.at_end() {
            let name = leading_name(self.scanner.rest());
            if name == "Explanation" {
                return false;
            }
            let marks: &[&str] = if name.is_empty() { &[",", "|"] } else { &["=", ":"] };
            let mut ahead = self.scanner;
            ahead.go_to(ahead.offset() + name.len());
            if !marks.iter().any(|mark| ahead.literal(mark)) && !matches!(name, "Input" | "Output")
            {
                return true;
            }
            self.scanner = ahead;
        }
        false
    }

    fn value(&mut self, depth: usize) -> Result<Node, Fault> {
        let start = self.scanner.skip_blanks();
        let kind = if self.scanner.rest().starts_with(|c: char| c.is_ascii_digit()) {
            Kind::Integer(self.integer()?)
        } else if self.scanner.take_char('[') {
            Kind::List(self.items(start, depth)?)
        } else if let Some((_, close)) = QUOTES.into_iter().find(|it| self.scanner.take_char(it.0))
        {
            self.skip_string(start, close)?;
            Kind::Text
        } else if let name = leading_name(self.scanner.rest())
            && let Some(truth) = truth(name)
        {
            self.scanner.go_to(start + name.len());
            Kind::Truth(truth)
        } else {
            Kind::Integer(self.integer()?)
        };
        Ok(Node { kind, span: Span::new(start, self.scanner.offset()) })
    }

    fn integer(&mut self) -> Result<i64, Fault> {
        let mut ahead = self.scanner;
        let number = ahead.integer();
        let goes_on = ahead.rest().starts_with(|c: char| c == '.' || c.is_alphabetic());
        if let (Some(number), false) = (number, goes_on) {
            self.scanner = ahead;
            return Ok(number);
        }
        let word = self.scanner.next_tight_word();
        let written = self.source.slice(word);
        if number.is_some() || !super::advice::is_integer(written) {
            return Err(self.expected("noun-json").into());
        }
        let message = message!("input-too-large", number = quote(written));
        Err(Diagnostic::error(NUMBER_TOO_LARGE, word, message).in_input().into())
    }

    /// The scanner stands after the `[` at `start`.
    fn items(&mut self, start: usize, depth: usize) -> Result<Vec<Node>, Fault> {
        let bracket = Span::new(start, start + 1);
        if depth == LIST_DEPTH {
            let message = message!("json-too-deep", depth = LIST_DEPTH);
            return Err(bad_json(bracket, message).into());
        }
        let mut items = Vec::new();
        let mut may_go_on = true;
        while !self.scanner.take_mark(']') {
            if self.scanner.at_end() {
                let error = bad_json(bracket, message!("json-open-list"));
                return Err(error.help(message!("json-open-list-help")).into());
            }
            if !may_go_on {
                return Err(self.expected("noun-next").into());
            }
            items.push(self.value(depth + 1)?);
            may_go_on = self.scanner.take_mark(',');
        }
        Ok(items)
    }

    fn skip_string(&mut self, start: usize, close: char) -> Result<(), Fault> {
        while !self.scanner.take_char(close) {
            let next = first_character(self.scanner.rest())
                .filter(|_| !self.scanner.rest().starts_with('\n'));
            let Some((_, len)) = next else {
                let span = Span::new(start, self.scanner.offset());
                return Err(bad_json(span, message!("json-open-string")).into());
            };
            self.scanner.go_to(self.scanner.offset() + len);
        }
        Ok(())
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let word = self.scanner.next_word();
        let end = self.source.slice(word).find([',', ']']).filter(|&at| at > 0);
        let span = end.map_or(word, |at| Span::new(word.start, word.start + at));
        let wanted = message!(wanted);
        let message = message!("json-unexpected", wanted, found = quote(self.source.slice(span)));
        bad_json(span, message).label(message!("label-expected", wanted))
    }
}
