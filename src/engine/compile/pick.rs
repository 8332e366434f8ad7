//! `pick`: the first candidate by its keys, each worked out only while a tie is left.

use super::Compiler;
use super::narrow::Best;
use super::query::Query;
use super::shown_pick::ShownPick;
use crate::diagnostic::{Diagnostic, codes::run};
use crate::engine::code::{Action, Flow, Run};
use crate::engine::machine::Machine;
use crate::engine::native::Purpose;
use crate::engine::slots::Rows;
use crate::ir::{self, Statement};
use crate::source::Span;
use crate::value::Buffer;

/// The winning row, and the key that left it alone.
pub fn decide(query: &Query, m: &mut Machine, rows: &Rows) -> Run<(usize, Option<usize>)> {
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
pub fn choose_among(query: &Query, m: &mut Machine, rows: Rows) -> Run<bool> {
    let found = rows.len() > 0;
    if found {
        let (winner, _) = decide(query, m, &rows)?;
        query.names.load(&mut m.slots, &rows, winner);
    }
    m.return_rows(rows);
    Ok(found)
}

type Chooser = Box<dyn Fn(&mut Machine) -> Run<bool>>;

impl Compiler<'_> {
    pub(super) fn pick(
        &self,
        span: Span,
        query: &ir::Query,
        otherwise: Option<&[Statement]>,
    ) -> Action {
        let otherwise = otherwise.map(|block| self.block(block));
        let help = match self.loops.borrow().is_empty() {
            true => "say what happens then, as in `else return`",
            false => "say what happens then, as in `else break`",
        };
        let (query_span, choose) = (query.span, self.chooser(span, query));
        Action::new(move |m| match (choose(m)?, &otherwise) {
            (true, _) => Ok(Flow::Next),
            (false, Some(otherwise)) => otherwise.run(m),
            (false, None) => {
                Err(Diagnostic::error(run::NO_CANDIDATE, query_span, "there is nothing to pick")
                    .label("this has no candidate")
                    .help(help)
                    .into())
            }
        })
    }

    /// Sets the names of a `pick`, and says whether there was a candidate.
    fn chooser(&self, span: Span, source: &ir::Query) -> Chooser {
        let query = self.narrowed(source, self.narrower(span, "pick", source, Purpose::Pick));
        if self.observed {
            let pick = ShownPick::new(self.program, span, source, query);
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
