//! Mends one statement: tries likely edits where its parse fails, and keeps the one that gets furthest.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::failure::Failure;
use super::piece::{Piece, text_at};
use super::{clauses, habits, missing, shapes, words};
use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};
use crate::syntax::build::{Builder, Origins};
use crate::syntax::grammar;
use crate::syntax::tree::Statement;

/// How many tokens may be parsed over again in one file. Past that, faults get plainer messages.
const RETRY_BUDGET: usize = 200_000;
/// More faults than this are not slips: the text is no rule file at all.
const FLOOD: usize = 10_000;
/// The cost of starting a parse, in tokens.
const RETRY_OVERHEAD: usize = 16;
/// How many more tokens must parse after an edit for it to be believed.
const CONVINCING_RUN: usize = 3;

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
        // In a flood of faults, a statement with one already reported is not searched for more.
        if self.faults.len() > FLOOD && pieces.iter().any(|piece| piece.doubtful) {
            return Err(text_at(pieces, 0));
        }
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
                clauses::repairs(failure),
                shapes::repairs(failure),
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
