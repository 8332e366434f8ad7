//! Tells an observer and a probe of the run. None of this is part of what a rule file means.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Evaluator;
use super::query::Rows;
use crate::diagnostic::codes::run;
use crate::engine::Run;
use crate::ir::{ExprId, Key, SlotId};
use crate::runtime::observe::{Candidate, Event, Fact, Observer, Probe, State};
use crate::runtime::value::{Buffer, Value, first_difference, sort_by};
use crate::runtime::{clock, meter};
use crate::source::Span;

/// The work that one key may take when it is worked out only to be shown.
const WORK_FOR_SHOW: u64 = 1 << 22;
/// A step of a trace that takes less is work, not waiting for a pager.
const SHORTEST_WAIT: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Watchers<'a> {
    /// Is taken away inside queries and look-aheads, whose steps are not the run's own.
    pub observer: Option<&'a mut dyn Observer>,
    pub probe: Option<&'a mut dyn Probe>,
    /// See [`State::written`].
    pub written: Option<Vec<usize>>,
    /// The names of the queries that a fault has come out of.
    pub failed_names: Vec<SlotId>,
    /// Keys that met a limit when they were worked out for show, and are not tried again.
    pub given_up: Vec<ExprId>,
    /// Set in a query, of which the observer hears only the look-aheads and floods.
    pub is_muted: bool,
    /// How many times the observer has been told `Enter` and not `Back`.
    pub depth: usize,
    /// Set while the arguments of `print` are worked out.
    pub is_answering: bool,
    /// Whether each query that has been asked about may look ahead or flood.
    pub plays: FxHashMap<Span, bool>,
}

impl Watchers<'_> {
    /// The observer, if it is to hear what happens now.
    pub fn listener(&self) -> Option<&dyn Observer> {
        self.observer.as_deref().filter(|_| !self.is_muted)
    }
}

impl Evaluator<'_> {
    #[inline]
    pub(super) fn note(&mut self, fact: Fact) {
        let Self { names, laws, pieces, watchers: Watchers { probe, written, .. }, .. } = self;
        if let Some(probe) = probe {
            probe.note(fact, &mut State { names, laws, pieces, written });
        }
    }

    pub(super) fn emit(&mut self, span: Span, event: Event) -> Run<()> {
        let Self { names, laws, pieces, watchers, .. } = self;
        let Watchers { observer: Some(observer), is_muted: false, written, .. } = watchers else {
            return Ok(());
        };
        let began = clock::now();
        let result = observer.observe(span, event, &mut State { names, laws, pieces, written });
        let waited = clock::now().saturating_sub(began);
        if waited > SHORTEST_WAIT {
            meter::leave_out(waited);
        }
        result.map_err(|error| self.host.abandon(error))
    }

    pub(super) fn emit_case(&mut self) -> Run<()> {
        let Some((number, count)) = self.host.case else { return Ok(()) };
        self.emit(Span::default(), Event::Case(number, count))
    }

    /// Only the innermost statement that an observer can see is told, as its last event.
    #[cold]
    pub(super) fn emit_fault(&mut self, span: Span) {
        if self.watchers.listener().is_some() && self.host.write_error.is_none() {
            let names = std::mem::take(&mut self.watchers.failed_names);
            // The run's own fault comes first, and `abandon` has kept this one.
            meter::aside(None, || self.emit(span, Event::Fault(&names))).ok();
            self.watchers.observer = None;
        }
    }

    /// Does work that leaves the run as it found it.
    #[inline]
    pub(super) fn unobserved<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let Some(observer) = self.watchers.observer.take() else { return work(self) };
        let written = self.watchers.written.take();
        let touched = self.pieces.touched.take();
        let result = work(self);
        self.pieces.touched = touched;
        self.watchers.written = written;
        self.watchers.observer = Some(observer);
        result
    }

    /// For an observer, the best few candidates of a pick in order, with all their keys.
    pub(super) fn best_for_show(&mut self, rows: &Rows, by: &[Key]) -> Run<Vec<Candidate>> {
        let wanted = self.watchers.listener().map_or(0, Observer::candidates_wanted);
        if wanted == 0 {
            return Ok(Vec::new());
        }
        let mut leading = Buffer::collect(0..rows.len())?;
        let mut keys = vec![Vec::new(); rows.len()];
        for key in by {
            let names = self.names.clone();
            for &row in leading.iter() {
                self.load(rows, row);
                keys[row].push(self.for_show(key.value, &names)?);
            }
            // A key that failed ranks last. That cannot unseat the winner, as the run has worked
            // out every key that mattered to it.
            let compare = |a: &usize, b: &usize| {
                let pairs = by.iter().zip(keys[*a].iter().zip(&keys[*b]));
                first_difference(pairs.map(|(key, pair)| match pair {
                    (Some(a), Some(b)) => key.order.compare(a, b),
                    (a, b) => Ok(a.is_none().cmp(&b.is_none())),
                }))
            };
            sort_by(&mut leading, compare)?;
            // Those that tie with the last one wanted may still pass it.
            let mut kept = wanted;
            while kept < leading.len() && compare(&leading[kept], &leading[wanted - 1])?.is_eq() {
                kept += 1;
            }
            leading.truncate(kept);
        }
        let candidate =
            |&row: &usize| Candidate { names: rows.row(row).to_vec(), keys: keys[row].clone() };
        Ok(leading.iter().take(wanted).map(candidate).collect())
    }

    /// Works a key out such that no fault in it touches the run, nor its time the run's.
    fn for_show(&mut self, key: ExprId, names: &[Value]) -> Run<Option<Value>> {
        if self.watchers.given_up.contains(&key) {
            return Ok(None);
        }
        let probe = self.watchers.probe.take();
        let result = self.unobserved(|this| {
            let checkpoint = this.pieces.checkpoint();
            let result = meter::aside(Some(WORK_FOR_SHOW), || this.value(key));
            let value = result.as_ref().ok().map(|it| (it.clone(), &this.program[key].ty));
            this.pieces.undo(checkpoint, value).map(|()| result)
        })?;
        self.watchers.probe = probe;
        if let Err(fault) = &result {
            // It may have failed half-way through a look-ahead.
            self.names.clone_from_slice(names);
            self.watchers.failed_names.clear();
            if [run::TIME_LIMIT, run::MEMORY_LIMIT].contains(&fault.code) {
                self.watchers.given_up.push(key);
            }
        }
        Ok(result.ok())
    }
}
