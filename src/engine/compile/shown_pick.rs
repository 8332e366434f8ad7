//! A `pick` for a trace, which works out more keys than the run needs and must not suffer for it.

use super::pick::{choose_among, decide};
use super::query::{Query, Rank};
use crate::diagnostic::codes::run;
use crate::engine::code::Run;
use crate::engine::machine::Machine;
use crate::engine::observe::{Candidate, Contest, Event};
use crate::engine::slots::{Names, Rows};
use crate::ir::{self, SlotId};
use crate::source::Span;
use crate::value::Value;
use std::cell::Cell;

/// The work that one key may take when it is worked out only to be shown.
const WORK_FOR_SHOW: u64 = 1 << 22;

/// A candidate's ranks so far (with `true` for a key that failed), its row, and its keys' values.
type Standing = (Vec<(bool, Rank)>, usize, Vec<Option<Value>>);

/// A `pick` that also tells an observer how it went.
pub struct ShownPick {
    query: Query,
    names: Vec<SlotId>,
    keys: Vec<ir::Key>,
    /// Every slot: a key that fails half-way through a look-ahead may leave any of them changed.
    everything: Names,
    given_up: Vec<Cell<bool>>,
    span: Span,
}

impl ShownPick {
    pub fn new(program: &ir::Program, span: Span, source: &ir::Query, query: Query) -> Self {
        let everything = Names::new(program, (0..program.slots.len()).map(SlotId));
        let (names, keys) = (source.slots().collect(), source.keys.clone());
        Self {
            query,
            names,
            keys,
            everything,
            given_up: vec![Cell::new(false); source.keys.len()],
            span,
        }
    }

    pub fn run(&self, m: &mut Machine) -> Run<bool> {
        let rows = self.query.rows(m, None)?;
        let wanted = m
            .observer
            .as_ref()
            .filter(|_| m.muted == 0)
            .map(|observer| observer.candidates_wanted());
        let Some(wanted) = wanted else { return choose_among(&self.query, m, rows) };
        let (winner, decided_by) = decide(&self.query, m, &rows)?;
        let best = self.best(m, &rows, wanted)?;
        if rows.len() > 0 {
            self.query.names.load(&mut m.slots, &rows, winner);
        }
        let (names, keys) = (self.names.clone(), self.keys.clone());
        m.emit(
            self.span,
            Event::Pick(&Contest { names, keys, candidates: rows.len(), best, decided_by }),
        )?;
        Ok(rows.len() > 0)
    }

    /// The best few in order. A key that fails ranks last, which cannot unseat the winner: the
    /// run has worked out every key that mattered to it.
    fn best(&self, m: &mut Machine, rows: &Rows, wanted: usize) -> Run<Vec<Candidate>> {
        if wanted == 0 {
            return Ok(Vec::new());
        }
        let mut before = Rows::default();
        self.everything.save(&m.slots, &mut before)?;
        let mut standing: Vec<Standing> =
            (0..rows.len()).map(|row| (Vec::new(), row, Vec::new())).collect();
        for (number, key) in self.query.keys.iter().enumerate() {
            for (ranks, row, values) in &mut standing {
                self.query.names.load(&mut m.slots, rows, *row);
                let value = self.for_show(m, number, &before)?;
                ranks.push(
                    value.as_ref().map_or((true, (0, 0)), |value| (false, key.rank_of(value))),
                );
                values.push(value);
            }
            standing.sort_unstable_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
            if let Some((last_wanted, ..)) = standing.get(wanted - 1) {
                standing.truncate(standing.partition_point(|(ranks, ..)| ranks <= last_wanted));
            }
        }
        let candidates = standing.into_iter().take(wanted).map(|(_, row, keys)| {
            self.query.names.load(&mut m.slots, rows, row);
            let names = self.names.iter().map(|&slot| m.value_of(slot)).collect::<Run<_>>()?;
            Ok(Candidate { names, keys })
        });
        candidates.collect()
    }

    /// Works a key out such that no fault in it touches the run. One that meets a limit is not
    /// tried again, and the time that it took is not the run's.
    fn for_show(&self, m: &mut Machine, number: usize, before: &Rows) -> Run<Option<Value>> {
        if self.given_up[number].get() {
            return Ok(None);
        }
        let (board, muted, pending) = (m.board.grid()?.clone(), m.muted, m.pending_cells.len());
        let result = m.off_the_clock(WORK_FOR_SHOW, |m| self.query.keys[number].value.get(m));
        if let Err(fault) = &result {
            self.given_up[number].set([run::TIME_LIMIT, run::MEMORY_LIMIT].contains(&fault.code));
            self.everything.load(&mut m.slots, before, 0);
            m.board.replace(board);
            m.pending_cells.truncate(pending);
            m.muted = muted;
        }
        Ok(result.ok())
    }
}
