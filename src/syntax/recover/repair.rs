//! Mends one statement: tries likely edits where its parse fails, and keeps the one that gets furthest.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::piece::{Piece, text_at};
use super::{habits, keys, missing, words};
use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};
use crate::syntax::build::{Builder, Origins, excerpt};
use crate::syntax::grammar;
use crate::syntax::tree::Statement;

/// How many tokens may be parsed over again in one file. Past that, faults get plainer messages.
const RETRY_BUDGET: usize = 200_000;
/// The cost of starting a parse, in tokens.
const RETRY_OVERHEAD: usize = 16;
/// How many more tokens must parse after an edit for it to be believed.
const CONVINCING_RUN: usize = 3;

/// A statement that does not parse.
pub struct Failure<'a, 'p> {
    pub source: &'a Source,
    pub pieces: &'p [Piece<'a>],
    /// The first piece that does not fit, or the number of pieces if it is the end that does not.
    pub at: usize,
}

/// An edit that may mend a statement, and the fault that it shows if it does.
pub struct Repair<'a> {
    pub range: Range<usize>,
    pub pieces: Vec<Piece<'a>>,
    pub fault: Option<Diagnostic>,
}

impl<'a> Repair<'a> {
    pub fn new(
        range: Range<usize>,
        pieces: impl IntoIterator<Item = Piece<'a>>,
        fault: Diagnostic,
    ) -> Self {
        Self { range, pieces: pieces.into_iter().collect(), fault: Some(fault) }
    }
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

    /// The pieces of the failure's line.
    pub fn line(&self) -> Range<usize> {
        let start = self.pieces[..self.at].iter().rposition(Piece::is_break).map_or(0, |at| at + 1);
        let length = self.pieces[self.at..].iter().position(Piece::is_break);
        start..length.map_or(self.pieces.len(), |length| self.at + length)
    }

    /// Whether a fault that is already reported may be the cause.
    fn is_excused(&self) -> bool {
        let line = self.line();
        let start = if line.start == self.at { self.previous_index() } else { line.start };
        self.pieces[start..line.end].iter().any(|piece| piece.doubtful)
    }

    /// The field or kind that the failure is in, with the separator after it.
    fn entry(&self) -> Option<Range<usize>> {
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

pub struct Mender<'a, 'f> {
    source: &'a Source,
    faults: &'f mut Vec<Diagnostic>,
    budget: usize,
    /// The reserved words that the file uses as names.
    renamed: FxHashSet<&'a str>,
}

impl<'a, 'f> Mender<'a, 'f> {
    pub fn new(source: &'a Source, faults: &'f mut Vec<Diagnostic>) -> Self {
        Self { source, faults, budget: RETRY_BUDGET, renamed: FxHashSet::default() }
    }

    pub fn is_renamed(&self, word: &str) -> bool {
        self.renamed.contains(word)
    }

    /// Reads a statement whose blocks are empty, and fills them from `bodies`. Where the mended
    /// statement is not surely the one that was meant, gives only its first word.
    pub fn read(
        &mut self,
        pieces: &mut Vec<Piece<'a>>,
        has_entries: bool,
        bodies: &mut Vec<Vec<Statement>>,
    ) -> Result<Vec<Statement>, &'a str> {
        let mut is_whole = true;
        loop {
            let (text, origins) = render(pieces);
            let at = match grammar::parse(&text) {
                Ok(file) if is_whole && pieces.iter().all(|piece| !piece.doubtful) => {
                    let builder = Builder::new(self.source, self.faults);
                    return Ok(builder.mended(origins, std::mem::take(bodies)).statements(file));
                }
                Ok(_) => break,
                Err(offset) => origins.index_at(offset),
            };
            let failure = Failure { source: self.source, pieces, at };
            if let Some(repair) = self.diagnose(&failure) {
                pieces.splice(repair.range, repair.pieces);
            } else if let Some(entry) =
                failure.entry().filter(|_| has_entries && self.afford(pieces))
            {
                pieces.drain(entry);
                is_whole = false;
            } else {
                break;
            }
        }
        Err(text_at(pieces, 0))
    }

    /// Reports a failure, and gives the edit that gets past it, if there is one.
    fn diagnose(&mut self, failure: &Failure<'a, '_>) -> Option<Repair<'a>> {
        let is_excused = failure.is_excused();
        if self.afford(failure.pieces) {
            let renamings = words::reserved(failure, &self.renamed);
            let (known, new): (Vec<_>, Vec<_>) =
                renamings.into_iter().partition(|repair| repair.fault.is_none());
            if let Some(repair) = self.best(failure, known) {
                return Some(repair);
            }
            if is_excused {
                return None;
            }
            if let Some(fault) = habits::explain(failure) {
                self.faults.push(fault);
                return None;
            }
            let words = words::repairs(failure);
            let repairs = [
                words,
                new,
                keys::repairs(failure),
                habits::repairs(failure),
                missing::repairs(failure),
            ];
            if let Some(mut repair) = self.best(failure, repairs.into_iter().flatten()) {
                self.renamed.extend(words::renamed_by(&repair, failure));
                self.faults.extend(repair.fault.take());
                return Some(repair);
            }
        }
        self.faults.extend((!is_excused).then(|| missing::unexpected(failure)));
        None
    }

    /// The first of the repairs that leave the fewest pieces unread.
    fn best(
        &mut self,
        failure: &Failure<'a, '_>,
        repairs: impl IntoIterator<Item = Repair<'a>>,
    ) -> Option<Repair<'a>> {
        let run = CONVINCING_RUN.min(failure.line().end - failure.at + 1);
        let mut to_beat = (failure.pieces.len() - failure.at + 1).saturating_sub(run);
        let mut best = None;
        for repair in repairs {
            let mut edited = failure.pieces.to_vec();
            edited.splice(repair.range.clone(), repair.pieces.iter().copied());
            if !self.afford(&edited) {
                break;
            }
            let (text, origins) = render(&edited);
            let Err(offset) = grammar::parse(&text) else { return Some(repair) };
            let unread = edited.len() - origins.index_at(offset);
            if unread < to_beat {
                (to_beat, best) = (unread, Some(repair));
            }
        }
        best
    }

    fn afford(&mut self, pieces: &[Piece]) -> bool {
        self.budget = self.budget.saturating_sub(pieces.len() + RETRY_OVERHEAD);
        self.budget > 0
    }
}

/// The text that the pieces spell, and the way back from it to the file.
fn render(pieces: &[Piece]) -> (String, Origins) {
    let (mut text, mut origins) = (String::new(), Origins::default());
    for piece in pieces {
        origins.push(Span::new(text.len(), text.len() + piece.text.len()), piece.span);
        text.push_str(piece.text);
        text.push(' ');
    }
    (text, origins)
}
