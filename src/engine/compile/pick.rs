//! `pick`: the first candidate by its keys, each worked out only while a tie is left.

use std::cell::Cell;

use super::Compiler;
use super::native::Best;
use super::query::{Query, Rank};
use crate::diagnostic::{Diagnostic, codes::run};
use crate::engine::code::{Action, Flow, Run};
use crate::engine::machine::Machine;
use crate::engine::native::Purpose;
use crate::engine::observe::{Candidate, Contest, Event};
use crate::engine::slots::{Names, Rows};
use crate::ir::{self, SlotId, Statement};
use crate::source::Span;
use crate::value::{Buffer, Value};

/// The work that one key may take when it is worked out only to be shown.
const WORK_FOR_SHOW: u64 = 1 << 22;

/// The winning row, and the key that left it alone.
fn decide(query: &Query, m: &mut Machine, rows: &Rows) -> Run<(usize, Option<usize>)> {
    if rows.len() < 2 || query.keys.is_empty() {
        return Ok((0, None));
    }
    let mut tied = Buffer::collect(0..rows.len())?;
    for (number, key) in query.keys.iter().enumerate() {
        let (mut best, mut kept) = (None, 0);
        for position in 0..tied.len() {
            query.names.load(&mut m.slots, rows, tied[position]);
            let rank = key.rank(m)?;
            if best.is_none_or(|best| rank < best) {
                (best, kept) = (Some(rank), 0);
            }
            if best == Some(rank) {
                tied[kept] = tied[position];
                kept += 1;
            }
        }
        tied.truncate(kept);
        if kept == 1 {
            return Ok((tied[0], Some(number)));
        }
    }
    Ok((tied[0], None))
}

/// Sets the names to the winner among `rows`, if there is one.
fn choose_among(query: &Query, m: &mut Machine, rows: Rows) -> Run<bool> {
    let found = rows.len() > 0;
    if found {
        let (winner, _) = decide(query, m, &rows)?;
        query.names.load(&mut m.slots, &rows, winner);
    }
    m.return_rows(rows);
    Ok(found)
}

/// A candidate's ranks so far (with `true` for a key that failed), its row, and its keys' values.
type Standing = (Vec<(bool, Rank)>, usize, Vec<Option<Value>>);

type Chooser = Box<dyn Fn(&mut Machine) -> Run<bool>>;

/// A `pick` that also tells an observer how it went.
struct ShownPick {
    query: Query,
    names: Vec<SlotId>,
    keys: Vec<ir::Key>,
    /// Every slot: a key that fails half-way through a look-ahead may leave any of them changed.
    everything: Names,
    given_up: Vec<Cell<bool>>,
    span: Span,
}

impl ShownPick {
    fn run(&self, m: &mut Machine) -> Run<bool> {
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

impl Compiler<'_> {
    pub(super) fn pick(
        &self,
        span: Span,
        query: &ir::Query,
        otherwise: Option<&[Statement]>,
    ) -> Action {
        let otherwise = otherwise.map(|block| self.block(block));
        let (query_span, choose) = (query.span, self.chooser(span, query));
        Action::new(move |m| match (choose(m)?, &otherwise) {
            (true, _) => Ok(Flow::Next),
            (false, Some(otherwise)) => otherwise.run(m),
            (false, None) => {
                Err(Diagnostic::error(run::NO_CANDIDATE, query_span, "there is nothing to pick")
                    .label("this has no candidate")
                    .help("say what happens then, as in `else break`")
                    .into())
            }
        })
    }

    /// Sets the names of a `pick`, and says whether there was a candidate.
    fn chooser(&self, span: Span, source: &ir::Query) -> Chooser {
        let query = self.narrowed(source, self.narrower(span, "pick", source, Purpose::Pick));
        if self.observed {
            let everything = Names::new(self.program, (0..self.program.slots.len()).map(SlotId));
            let (names, keys) = (source.slots().collect(), source.keys.clone());
            let given_up = vec![Cell::new(false); source.keys.len()];
            let pick = ShownPick { query, names, keys, everything, given_up, span };
            return Box::new(move |m| pick.run(m));
        }
        let first_wins =
            source.keys.is_empty() && source.exprs().skip(1).all(|id| self.program.cannot_fail(id));
        Box::new(move |m| {
            let best = query.narrow(m);
            if first_wins || matches!(best, Some(Best::Cell(_))) {
                let mut found = false;
                query.each(m, best, &mut |_| Ok(std::mem::replace(&mut found, true)))?;
                return Ok(found);
            }
            let rows = query.rows(m, best)?;
            choose_among(&query, m, rows)
        })
    }
}
