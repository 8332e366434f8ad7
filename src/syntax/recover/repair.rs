//! Repairs one statement: tries likely edits where its parse fails, and keeps the one that gets furthest.

use super::failure::{Diagnosis, Failure};
use super::token::{Kind, RepairedToken};
use super::{Reader, habits, words};
use crate::diagnostic::codes::syntax::RESERVED_WORD;
use crate::source::Span;
use crate::syntax::tree::Statement;
use crate::syntax::{build, grammar};

/// How many tokens may be parsed over again in one file. Past that, faults get plainer messages.
const RETRY_BUDGET: usize = 200_000;
/// The cost of starting a parse, in tokens.
const RETRY_OVERHEAD: usize = 32;
/// How many more tokens must parse after an edit for it to be believed.
const CONVINCING_RUN: usize = 3;

/// The text that some tokens spell, and the span of each in it.
#[derive(Default)]
struct Spelling {
    text: String,
    spans: Vec<Span>,
}

impl Spelling {
    fn of(tokens: &[RepairedToken]) -> Self {
        let Self { mut text, mut spans } = Self::default();
        for token in tokens {
            // The start of a foreign symbol might parse, and move the failure off it.
            let spelt = if token.kind == Kind::Foreign { "?" } else { token.text };
            spans.push(Span::new(text.len(), text.len() + spelt.len()));
            text.extend([spelt, " "]);
        }
        Self { text, spans }
    }

    /// The index of the token at or after an offset.
    fn index_at(&self, offset: usize) -> usize {
        self.spans.partition_point(|span| span.end <= offset)
    }

    /// Where a span of this text stands in the file.
    fn locate(&self, span: Span, tokens: &[RepairedToken]) -> Span {
        let last = self.spans.partition_point(|token| token.start < span.end) - 1;
        tokens[self.index_at(span.start)].span.to(tokens[last].span)
    }
}

impl<'a> Reader<'a, '_> {
    /// Repairs a statement whose blocks are empty, and fills them from `bodies`. It gives nothing
    /// where the repaired statement is not surely the one that was meant.
    pub(super) fn repair(
        &mut self,
        tokens: &mut Vec<RepairedToken<'a>>,
        has_entries: bool,
        bodies: &mut Vec<Vec<Statement>>,
    ) -> Option<Vec<Statement>> {
        let mut is_whole = true;
        loop {
            let spelling = Spelling::of(tokens);
            let at = match grammar::parse(&spelling.text) {
                Ok(file) if is_whole && tokens.iter().all(|token| !token.guessed) => {
                    let locate = |span| spelling.locate(span, tokens);
                    let bodies = std::mem::take(bodies);
                    let built = build::statements(self.source, file, &locate, bodies, self.faults);
                    return Some(built);
                }
                Ok(_) => return None,
                Err(offset) => spelling.index_at(offset),
            };
            let failure = Failure { source: self.source, tokens, at };
            if let Some(edited) = self.diagnose(&failure) {
                *tokens = edited;
            } else if has_entries && self.spend_on(tokens) {
                // The other fields may have faults of their own.
                *tokens = failure.edited(failure.entry()?, &[]);
                is_whole = false;
            } else {
                return None;
            }
        }
    }

    /// Reports a failure, and gives the statement that gets past it, if there is one.
    fn diagnose(&mut self, failure: &Failure<'a, '_>) -> Option<Vec<RepairedToken<'a>>> {
        let is_excused = failure.is_excused();
        let mut best = None;
        if self.spend_on(failure.tokens) {
            let renamings = words::reserved(failure, &self.renamed).into_iter();
            let (known, new): (Vec<_>, Vec<_>) = renamings.partition(|it| it.fault.is_none());
            best = self.best(failure, &mut known.into_iter());
            if best.is_none() && !is_excused {
                best = self.best(failure, &mut habits::diagnoses(failure, new));
            }
        }
        let Some(Diagnosis { fault, edited }) = best else {
            self.faults.extend((!is_excused).then(|| habits::unexplained(failure)));
            return None;
        };
        let reserved = fault.as_ref().filter(|fault| fault.code == RESERVED_WORD);
        self.renamed.extend(reserved.map(|fault| self.source.slice(fault.primary.span)));
        self.faults.extend(fault);
        edited
    }

    /// Of the repairs before the first advice, the first that leaves the fewest tokens unread.
    /// If none of them is convincing, that advice.
    fn best(
        &mut self,
        failure: &Failure,
        diagnoses: &mut dyn Iterator<Item = Diagnosis<'a>>,
    ) -> Option<Diagnosis<'a>> {
        // No repair here can get past the end of the line or another fault, so it need not.
        let line = &failure.tokens[failure.at..failure.line().end];
        let foreign = line.iter().position(|token| token.kind == Kind::Foreign);
        let run = foreign.map_or(line.len() + 1, |distance| distance.max(1));
        let unread = failure.tokens.len() - failure.at;
        // An edit is believed if the parse gets `CONVINCING_RUN` tokens further, or to that limit.
        let mut to_beat = (unread + 1).saturating_sub(run.min(CONVINCING_RUN));
        let mut best = None;
        for diagnosis in diagnoses {
            let Some(edited) = &diagnosis.edited else { return best.or(Some(diagnosis)) };
            if !self.spend_on(failure.tokens) {
                break;
            }
            let spelling = Spelling::of(edited);
            let Err(offset) = grammar::parse(&spelling.text) else { return Some(diagnosis) };
            let unread = edited.len() - spelling.index_at(offset);
            if unread < to_beat {
                to_beat = unread;
                best = Some(diagnosis);
            }
        }
        best
    }

    /// Charges for parsing these tokens once more, and says whether the budget allows it.
    fn spend_on(&mut self, tokens: &[RepairedToken]) -> bool {
        self.retried += tokens.len() + RETRY_OVERHEAD;
        self.retried < RETRY_BUDGET
    }
}
