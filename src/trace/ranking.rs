//! How a `pick` went, in terms that a reader can follow. The page is sent it as it is.

use serde::Serialize;

use super::step::{Scene, Subject};
use crate::engine::{self, PickReport};
use crate::ir::Key;
use crate::runtime::value::{Cell, Value};
use crate::source::printable;
use crate::syntax::{TokenKind, tokens};

/// The rows of a pick's table.
pub const CANDIDATES_SHOWN: usize = 5;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Ranking<'a> {
    pub candidates: usize,
    /// The position, from 0, of the key that left one candidate.
    pub decided_by: Option<usize>,
    pub names: Vec<&'a str>,
    /// The source of each, and what became of it.
    pub keys: Vec<(String, &'static str)>,
    /// The winner, then its nearest rivals.
    pub best: Vec<Candidate>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Candidate {
    pub names: Vec<String>,
    /// `?` for a key that the run did not need, and that has no value.
    pub keys: Vec<String>,
    /// The first key on which it differs from the winner.
    pub lost_on: Option<usize>,
    /// Where it is on the board, if it is a cell or cells.
    pub cells: Vec<Cell>,
}

impl<'a> Ranking<'a> {
    pub fn of(report: &PickReport, scene @ &Scene { subject, roster, .. }: &Scene<'a>) -> Self {
        let &PickReport { names, keys, candidates, decided_by, ref best } = report;
        let program = subject.program;
        let type_of = |name: usize| &program[names[name]].ty;
        // The cells are those of the first name that puts all the best on the board. A name that
        // holds offsets seldom does.
        let cells_of =
            |it: &engine::Candidate, name: usize| scene.cells_in(&it.names[name], type_of(name));
        let place = (0..names.len()).find(|&at| best.iter().all(|it| cells_of(it, at).is_some()));
        let key_text = |(key, value): (&Key, &Option<Value>)| match value {
            Some(value) => roster.brief(value, &program[key.value].ty),
            None => "?".to_owned(),
        };
        let row = |it: &engine::Candidate| Candidate {
            names: (0..names.len()).map(|at| roster.brief(&it.names[at], type_of(at))).collect(),
            keys: keys.iter().zip(&it.keys).map(key_text).collect(),
            lost_on: it.keys.iter().zip(&best[0].keys).position(|(own, winner)| own != winner),
            cells: place.and_then(|name| cells_of(it, name)).unwrap_or_default(),
        };
        let role = |key: usize| match decided_by {
            Some(decider) if key == decider => "decided",
            Some(decider) if key > decider => "not needed",
            None if candidates < 2 => "not needed",
            _ => "tied",
        };
        let source = |key: usize| printable(&key_source(subject, &keys[key])).into_owned();
        let keys = (0..keys.len()).map(|key| (source(key), role(key))).collect();
        let names = names.iter().map(|&slot| program[slot].name.as_str()).collect();
        Self { candidates, decided_by, names, keys, best: best.iter().map(row).collect() }
    }
}

/// A key as it is written, without its comments and line breaks.
pub fn key_source(subject: Subject, key: &Key) -> String {
    let (mut line, mut end) = (String::new(), 0);
    for token in tokens(subject.source.slice(key.span)) {
        if !matches!(token.kind, TokenKind::Comment | TokenKind::LineBreak) {
            line += if token.span.start > end { " " } else { "" };
            line += token.text;
            end = token.span.end;
        }
    }
    line
}
