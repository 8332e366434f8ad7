//! Writes the tokens out, with the white space that the layout and their neighbours call for.

use super::layout::{Break, INDENT, Layout, Place};
use crate::source::is_space;
use crate::syntax::{Token, TokenKind};

/// What stands between one token of code and the next.
#[derive(Default)]
struct Gap<'a> {
    /// The comment on the line of the token before.
    trailing: Option<&'a str>,
    /// Comments on lines of their own, each with whether a blank line is above it.
    comments: Vec<(&'a str, bool)>,
    /// Since the last token or comment.
    line_breaks: usize,
}

#[derive(Default)]
struct Printer<'a> {
    text: String,
    previous: Option<Token<'a>>,
    /// Whether the previous token takes no space after it.
    takes_no_space: bool,
    /// The indentation of the line under way.
    indent: usize,
    /// The indentation of the statement or clause under way.
    base: usize,
    /// For each open `(` or `[`, the indentation of its line.
    brackets: Vec<usize>,
    /// Whether the line under way starts with `by`, or with a key below one.
    is_in_keys: bool,
}

pub fn print(tokens: &[Token], layout: &Layout) -> String {
    let mut printer = Printer::default();
    let mut gap = Gap::default();
    for token in tokens {
        match token.kind {
            TokenKind::LineBreak => gap.line_breaks += 1,
            TokenKind::Comment => {
                let comment = token.text.trim_end_matches(is_space);
                match std::mem::take(&mut gap.line_breaks) {
                    0 if printer.previous.is_some() => gap.trailing = Some(comment),
                    line_breaks => gap.comments.push((comment, line_breaks > 1)),
                }
            }
            _ => printer.token(*token, &std::mem::take(&mut gap), layout),
        }
    }
    printer.comments(&gap, 0, true);
    if !printer.text.is_empty() {
        printer.text.push('\n');
    }
    printer.text
}

impl<'a> Printer<'a> {
    fn token(&mut self, token: Token<'a>, gap: &Gap, layout: &Layout) {
        let place = layout.places.get(&token.span.start).copied();
        let follows_value = self.previous.is_some_and(|previous| previous.ends_value())
            && !layout.values.contains(&token.span.start)
            && place.is_none();
        let starts_line = match place.map_or(Break::AsWritten, |place| place.line_break) {
            _ if gap.trailing.is_some() || !gap.comments.is_empty() => true,
            Break::AsWritten => gap.line_breaks > 0,
            line_break => line_break == Break::Always,
        };
        if starts_line {
            self.start_line(token, gap, place);
        } else if self.is_spaced(token, follows_value) {
            self.text.push(' ');
        }
        match token.text {
            "(" | "[" => self.brackets.push(self.indent),
            ")" | "]" => drop(self.brackets.pop()),
            _ => {}
        }
        self.text.push_str(token.text);
        self.takes_no_space =
            matches!(token.text, "(" | "[" | "." | "..") || token.text == "-" && !follows_value;
        self.previous = Some(token);
    }

    fn is_spaced(&self, token: Token, follows_value: bool) -> bool {
        match token.text {
            _ if self.takes_no_space => false,
            ")" | "]" | "," | ":" | "." | ".." => false,
            "(" | "[" => !follows_value,
            "}" => self.previous.is_some_and(|previous| previous.text != "{"),
            _ => true,
        }
    }

    fn start_line(&mut self, token: Token, gap: &Gap, place: Option<Place>) {
        let is_key = self.is_in_keys && matches!(token.text, "highest" | "lowest");
        let indent = match (place, self.brackets.last()) {
            (Some(place), _) => place.indent,
            (None, Some(&opener)) if token.closes() => opener,
            (None, Some(&opener)) if is_key => opener + INDENT + "by ".len(),
            (None, Some(&opener)) => opener + INDENT,
            (None, None) => self.base + INDENT,
        };
        let starts_item = place.is_some_and(|place| place.starts_item);
        let comment_indent = if token.closes() { indent + INDENT } else { indent };
        self.comments(gap, comment_indent, starts_item || token.text == "}");
        let is_apart = gap.line_breaks > 1 && self.has_line_above(gap.comments.len());
        self.new_line(indent, starts_item && is_apart);
        self.base = place.map_or(self.base, |place| place.indent);
        self.is_in_keys = is_key || token.text == "by";
    }

    fn comments(&mut self, gap: &Gap, indent: usize, keeps_blank_lines: bool) {
        if let Some(comment) = gap.trailing {
            self.text.push_str("  ");
            self.text.push_str(comment);
        }
        for (index, &(comment, is_apart)) in gap.comments.iter().enumerate() {
            self.new_line(indent, keeps_blank_lines && is_apart && self.has_line_above(index));
            self.text.push_str(comment);
        }
    }

    /// Whether anything stands above in the same block, once so many comments are written.
    fn has_line_above(&self, comments: usize) -> bool {
        comments > 0 || self.previous.is_some_and(|previous| previous.text != "{")
    }

    fn new_line(&mut self, indent: usize, is_apart: bool) {
        if !self.text.is_empty() {
            self.text.push_str(if is_apart { "\n\n" } else { "\n" });
        }
        self.text.extend(std::iter::repeat_n(' ', indent));
        self.indent = indent;
    }
}
