//! Inner steps: how a value came about, for an observer that asks. None of this is part of what a
//! rule file means.
//!
//! `max(safe() after build(w) for w in walls)` is first worked out unobserved, noting which `w` gave
//! the greatest. The element is then worked out once more for that `w`, with the observer watching.
//! A `max` met on the way does the same, so a recursion shows one line of play.

use rustc_hash::FxHashSet;

use super::Evaluator;
use crate::engine::Run;
use crate::ir::{Comprehension, Expr, ExprId, ExprKind, Query};
use crate::runtime::builtins::Builtin;
use crate::runtime::meter;
use crate::runtime::observe::{Event, Interest};
use crate::runtime::value::{Cell, List, Type, Value};
use crate::source::Span;

/// An element of a query, and the values of the query's names for it.
type Winner = (Value, Vec<Value>);

impl Evaluator<'_> {
    fn interest(&self) -> Interest {
        let interest = self.watchers.observer.as_ref().map_or(Interest::None, |it| it.interest());
        if self.watchers.is_muted { interest.min(Interest::Plays) } else { interest }
    }

    /// Does the work of a query, whose steps are not the run's own.
    #[inline]
    pub(super) fn muted<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.interest() == Interest::None {
            return self.unobserved(work);
        }
        let was_muted = std::mem::replace(&mut self.watchers.is_muted, true);
        let result = work(self);
        self.watchers.is_muted = was_muted;
        result
    }

    /// Has the observer take what happens as inner steps. `work` must leave the run as it found it.
    fn inside<T>(
        &mut self,
        span: Span,
        is_look_ahead: bool,
        work: impl FnOnce(&mut Self) -> Run<T>,
    ) -> Run<T> {
        let was_muted = std::mem::take(&mut self.watchers.is_muted);
        self.emit(span, Event::Enter { is_look_ahead })?;
        self.watchers.depth += 1;
        let result = work(self)?;
        self.watchers.depth -= 1;
        if is_look_ahead {
            self.watchers.written = None;
        }
        self.emit(span, Event::Back)?;
        self.watchers.is_muted = was_muted;
        Ok(result)
    }

    /// An event that is an inner step by itself.
    fn show(&mut self, span: Span, event: Event) -> Run<()> {
        self.inside(span, false, |this| this.emit(span, event))
    }

    pub(super) fn show_look_ahead(
        &mut self,
        span: Span,
        play: impl FnOnce(&mut Self) -> Run<Value>,
    ) -> Run<Value> {
        match self.interest() {
            Interest::None => self.unobserved(play),
            _ => self.inside(span, true, play),
        }
    }

    pub(super) fn show_answer<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_answering = std::mem::replace(&mut self.watchers.is_answering, true);
        let result = work(self);
        self.watchers.is_answering = was_answering;
        result
    }

    pub(super) fn shows_winner(&mut self, builtin: Builtin, list: &Comprehension) -> bool {
        matches!(builtin, Builtin::Max | Builtin::Min | Builtin::First | Builtin::Any)
            && match self.interest() {
                Interest::None => false,
                Interest::Plays => self.plays(&list.query, Some(list.element)),
                Interest::Details => true,
            }
    }

    /// Whether a query, its element or a `def` that they call looks ahead or floods.
    fn plays(&mut self, query: &Query, element: Option<ExprId>) -> bool {
        let program = self.program;
        *self.watchers.plays.entry(query.span).or_insert_with(|| {
            let roots = query.exprs().chain(element).collect();
            let reached = program.reach(&[], roots, &mut FxHashSet::default());
            reached.into_iter().any(|(id, _)| match program[id].kind {
                ExprKind::Builtin { builtin, .. } => is_flood(builtin),
                ref kind => matches!(kind, ExprKind::After { .. }),
            })
        })
    }

    /// The list that the built-in is given. The candidate that it will settle on is shown.
    pub(super) fn show_winner(
        &mut self,
        call: ExprId,
        builtin: Builtin,
        list: &Comprehension,
    ) -> Run<List> {
        let (elements, winner) = self.unobserved(|this| this.contest(builtin, list))?;
        if let Some((element, values)) = winner {
            let names: Vec<_> = list.query.slots().collect();
            self.set_all(&names, &values);
            let (span, ty) = (self.program[call].span, &self.program[list.element].ty);
            self.inside(span, false, |this| {
                this.emit(span, Event::Winner(builtin, &names, &element, ty))?;
                this.again(list.query.exprs().chain([list.element]))
            })?;
        }
        Ok(elements)
    }

    /// The elements, and the one that wins.
    fn contest(&mut self, builtin: Builtin, list: &Comprehension) -> Run<(List, Option<Winner>)> {
        let names: Vec<_> = list.query.slots().collect();
        if list.may_stop_for(builtin) {
            let settling = self.until_settled(builtin, list)?;
            let winner = settling.iter().next().map(|element| (element, self.values_of(&names)));
            return Ok((settling, winner));
        }
        let needs_truth = builtin == Builtin::Any && self.program[list.element].ty == Type::Truth;
        let mut winner: Option<Winner> = None;
        let look = &mut |this: &Self, element: &Value| {
            let wins = match (&winner, builtin) {
                (None, _) => !needs_truth || element.word() != 0,
                (Some((best, _)), Builtin::Max) => element.compare(best)?.is_gt(),
                (Some((best, _)), Builtin::Min) => element.compare(best)?.is_lt(),
                (Some(_), _) => false,
            };
            if wins {
                winner = Some((element.clone(), this.values_of(&names)));
            }
            Ok(())
        };
        let elements = self.elements(list, Some(look))?;
        Ok((elements, winner))
    }

    /// The names hold the winner of a `pick`, which needed so many keys.
    pub(super) fn show_picked(&mut self, query: &Query, keys: usize) -> Run<()> {
        if self.interest() == Interest::None || !self.plays(query, None) {
            return Ok(());
        }
        let worked_out = query.exprs().take(query.clauses.len() + keys);
        self.inside(query.span, false, |this| this.again(worked_out))
    }

    /// Works out again what has been worked out for these names, so none of it can fail.
    fn again(&mut self, exprs: impl Iterator<Item = ExprId>) -> Run<()> {
        let probe = self.watchers.probe.take();
        for id in exprs {
            self.value(id)?;
        }
        self.watchers.probe = probe;
        Ok(())
    }

    /// Cells are shown where they make the answer, or the value of a winner.
    pub(super) fn shows_cells(&self) -> bool {
        (self.watchers.depth > 0 || self.watchers.is_answering)
            && self.interest() == Interest::Details
    }

    fn show_cells(&mut self, span: Span, cells: &[Cell]) -> Run<()> {
        if cells.is_empty() { Ok(()) } else { self.show(span, Event::Cells(cells)) }
    }

    /// Gives back the result of a call, having shown it if it is cells.
    pub(super) fn show_result(&mut self, call: ExprId, result: Value) -> Run<Value> {
        let Expr { ref kind, ref ty, span, .. } = self.program[call];
        match *kind {
            _ if !self.shows_cells() => {}
            ExprKind::Builtin { builtin, ref arguments, .. } => match builtin {
                Builtin::Regions | Builtin::Groups => {
                    let sets = result.list().iter().map(|set| set.cells().to_vec());
                    self.show(span, Event::Flood(builtin, &sets.collect::<Vec<_>>()))?;
                }
                Builtin::Cells if arguments[0].is_some() && self.watchers.depth == 0 => {
                    self.show_cells(span, result.cells())?;
                }
                _ => {}
            },
            _ if *ty == Type::list_of(Type::Cell) => self.show_cells(span, result.cells())?,
            _ => {}
        }
        Ok(result)
    }

    /// Works out a list, and shows the cells that its first name of a cell held.
    pub(super) fn show_kept(&mut self, id: ExprId, list: &Comprehension) -> Run<Value> {
        let name = list.query.slots().find(|&slot| self.program[slot].ty == Type::Cell);
        let mut kept = Vec::new();
        let look = &mut |this: &Self, _: &Value| {
            kept.extend(name.map(|name| this.names[name.0].cell()));
            Ok(())
        };
        let elements = self.elements(list, Some(look))?;
        // A list of cells is shown where it is named or returned.
        if self.program[list.element].ty != Type::Cell || self.call_depth == 0 {
            self.show_cells(self.program[id].span, &kept)?;
        }
        Ok(Value::List(elements))
    }

    /// Every flood is shown as `distances` would have it, given the same arguments.
    pub(super) fn show_flood(
        &mut self,
        call: ExprId,
        builtin: Builtin,
        distances: impl FnOnce(&mut Self) -> Run<Value>,
    ) -> Run<()> {
        if !is_flood(builtin) || self.interest() == Interest::None {
            return Ok(());
        }
        let distances = self.unobserved(|this| meter::aside(None, || distances(this)))?;
        self.show(self.program[call].span, Event::Flood(builtin, &rings(distances.list())))
    }
}

fn is_flood(builtin: Builtin) -> bool {
    matches!(builtin, Builtin::Reach | Builtin::Distances | Builtin::Steps)
}

/// The records of `distances` as a list of cells for each count of steps.
fn rings(distances: &List) -> Vec<Vec<Cell>> {
    let mut rings: Vec<Vec<Cell>> = Vec::new();
    for record in distances.iter() {
        let steps = record.record().field(1).word() as usize;
        rings.resize_with(steps + 1, Vec::new);
        rings[steps].push(record.record().field(0).cell());
    }
    rings
}
