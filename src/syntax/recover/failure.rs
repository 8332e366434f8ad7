//! A statement that does not parse, and ways to look round the place where it fails.

use std::ops::Range;

use super::piece::{Piece, text_at};
use crate::source::{Source, Span};
use crate::syntax::build::excerpt;

pub struct Failure<'a, 'p> {
    pub source: &'a Source,
    pub pieces: &'p [Piece<'a>],
    /// The first piece that does not fit, or the number of pieces if it is the end that does not.
    pub at: usize,
}

impl<'a> Failure<'a, '_> {
    pub fn found(&self) -> &'a str {
        text_at(self.pieces, self.at)
    }

    /// The text of the piece so many before the one that does not fit.
    pub fn back(&self, distance: usize) -> &'a str {
        self.at.checked_sub(distance).map_or("", |index| text_at(self.pieces, index))
    }

    /// The index of the last piece that fits, line breaks aside.
    pub fn previous_index(&self) -> usize {
        self.pieces[..self.at].iter().rposition(|piece| !piece.is_break()).unwrap_or(0)
    }

    pub fn previous(&self) -> Piece<'a> {
        self.pieces[self.previous_index()]
    }

    pub fn at_line_end(&self) -> bool {
        matches!(self.found(), "" | "\n")
    }

    /// The piece that does not fit, or the place just past the end of its line.
    pub fn span(&self) -> Span {
        if self.at_line_end() { self.previous().end() } else { self.pieces[self.at].span }
    }

    /// The piece that does not fit, in words.
    pub fn described(&self) -> String {
        if self.at_line_end() {
            return "the end of the line".into();
        }
        format!("`{}`", excerpt(self.source.slice(self.span()), "…"))
    }

    /// The user's text for some pieces, if it is short.
    pub fn written(&self, range: Range<usize>, stand_in: &'a str) -> &'a str {
        match self.pieces.get(range) {
            Some(pieces @ [first, ..]) => {
                excerpt(self.source.slice(first.span.to(pieces[pieces.len() - 1].span)), stand_in)
            }
            _ => stand_in,
        }
    }

    /// The pieces before the failure that lie directly in its bracket, nearest first, and then
    /// that bracket.
    pub fn leftwards(&self) -> impl Iterator<Item = usize> {
        let mut depth = 0;
        let depths = (0..self.at).rev().map_while(move |index| {
            let (piece, before) = (self.pieces[index], depth);
            depth += i32::from(piece.closes()) - i32::from(piece.opens());
            (before >= 0).then_some((index, before == 0 && depth <= 0))
        });
        depths.filter_map(|(index, is_direct)| is_direct.then_some(index))
    }

    /// Whether a word stands before the failure, directly in its bracket.
    pub fn follows(&self, word: &str) -> bool {
        self.leftwards().any(|index| self.pieces[index].text == word)
    }

    /// The bracket that the failure is in.
    pub fn opener(&self) -> Option<usize> {
        self.leftwards().last().filter(|&index| self.pieces[index].opens())
    }

    /// The first piece from the failure on that passes a test or closes the failure's bracket.
    pub fn rightwards(&self, test: impl Fn(&Piece) -> bool) -> usize {
        let mut depth = 0;
        let found = self.pieces[self.at..].iter().position(|piece| {
            let is_found = depth == 0 && (piece.closes() || test(piece));
            depth += i32::from(piece.opens()) - i32::from(piece.closes());
            is_found
        });
        found.map_or(self.pieces.len(), |distance| self.at + distance)
    }

    /// Whether the failure comes right after the name of a source, or within the head of a field.
    pub fn wants_in(&self) -> bool {
        let is_in_braces = self.opener().is_none_or(|at| self.pieces[at].text == "{");
        if self.pieces[0].text == "input" {
            let head = self.leftwards().map(|index| self.pieces[index].text);
            return is_in_braces
                && head.take_while(|text| !matches!(*text, "," | "\n")).all(|text| text != "in");
        }
        self.previous().is_name()
            && (matches!(self.back(2), "for" | "pick") || self.back(2) == "," && is_in_braces)
    }

    /// The pieces of the failure's line.
    pub fn line(&self) -> Range<usize> {
        let start = self.pieces[..self.at].iter().rposition(Piece::is_break).map_or(0, |at| at + 1);
        let length = self.pieces[self.at..].iter().position(Piece::is_break);
        start..length.map_or(self.pieces.len(), |length| self.at + length)
    }

    /// Whether a fault that is already reported may be the cause.
    pub fn is_excused(&self) -> bool {
        let line = self.line();
        let start = if line.start == self.at { self.previous_index() } else { line.start };
        self.pieces[start..line.end].iter().any(|piece| piece.doubtful)
    }

    /// The field or kind that the failure is in, with the separator after it.
    pub fn entry(&self) -> Option<Range<usize>> {
        let is_separator = |piece: &Piece| matches!(piece.text, "," | "\n");
        let mut outer = Failure { ..*self };
        while self.pieces[outer.opener()?].text != "{" {
            outer.at = outer.opener()?;
        }
        let before = outer
            .leftwards()
            .find(|&at| is_separator(&self.pieces[at]) || self.pieces[at].text == "{")?;
        let end = outer.rightwards(is_separator);
        let end = end + usize::from(self.pieces.get(end).is_some_and(is_separator));
        Some(before + 1..end).filter(|entry| !entry.is_empty())
    }
}
