//! `search`: Dijkstra's algorithm, where the body says what can be reached from each state.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Evaluator;
use super::loops::{Exit, Loop};
use crate::engine::Run;
use crate::ir::{ExprId, Query, SlotId, Statement};
use crate::runtime::explain::{loop_head, offered_cost};
use crate::runtime::observe::{Event, Fact, Offer};
use crate::runtime::value::{Buffer, List, Marker, Record, Set, Type, Value, number_in};

#[derive(Default)]
pub struct Search {
    /// The state names, and then `cost`.
    names: Vec<SlotId>,
    /// Each state that has been offered, as a record of its names' values.
    states: Set<Value>,
    /// For each, its cheapest offer so far.
    offers: Buffer<Cheapest>,
    /// By cost, and then by the order of the offers.
    waiting: BinaryHeap<Reverse<(i64, u64, usize)>>,
    offers_made: u64,
    /// The state being visited, or the last one that was.
    present: Option<usize>,
}

#[derive(Clone, Copy)]
struct Cheapest {
    cost: i64,
    from: Option<usize>,
}

impl Search {
    fn offer(&mut self, state: Vec<Value>, cost: i64) -> Run<Offer> {
        let offer = Cheapest { cost, from: self.present };
        let number = number_in(&mut self.states, Value::Record(Record::of(state)))?;
        let outcome = match self.offers.get_mut(number) {
            Some(known) if known.cost <= cost => return Ok(Offer::Known),
            Some(known) => {
                *known = offer;
                Offer::Cheaper
            }
            None => self.offers.push(offer).map(|()| Offer::New)?,
        };
        self.offers_made += 1;
        self.waiting.push(Reverse((cost, self.offers_made, number)));
        Ok(outcome)
    }

    /// Moves on to the cheapest state that has not been visited, and gives its values and then its cost.
    fn next(&mut self) -> Option<Vec<Value>> {
        while let Some(Reverse((cost, _, number))) = self.waiting.pop() {
            // An offer that a cheaper one has replaced is still in the heap.
            if cost == self.offers[number].cost {
                self.present = Some(number);
                return Some(self.values(number, cost));
            }
        }
        None
    }

    /// A value for each of the names.
    fn values(&self, state: usize, cost: i64) -> Vec<Value> {
        self.states[state].record().fields().chain([Value::Word(cost)]).collect()
    }

    /// The states from a start to the present one.
    fn path(&self) -> Run<Buffer<&Record>> {
        let backwards = std::iter::successors(self.present, |&number| self.offers[number].from);
        let mut path = Buffer::collect(backwards.map(|number| self.states[number].record()))?;
        path.reverse();
        Ok(path)
    }

    /// Shows a sweep the pieces that a name holds in its states, if that is one of its names.
    pub fn mark(&self, name: SlotId, ty: &Type, marker: &mut Marker) -> Option<()> {
        let Some(position) = self.names.iter().position(|&it| it == name) else { return Some(()) };
        self.states.iter().try_for_each(|state| marker.mark(&state.record().field(position), ty))
    }

    fn position(&self, name: SlotId) -> usize {
        self.names.iter().position(|&slot| slot == name).expect("it is a name of the search")
    }
}

impl<'a> Evaluator<'a> {
    fn innermost_search(&mut self) -> &mut Search {
        self.searches.last_mut().expect("the checker has seen a search round this")
    }

    pub(super) fn search(&mut self, run: &mut Loop<'a>, head: &Query) -> Run<Exit> {
        let starts = self.rows(head)?;
        let mut search = Search { names: run.names.clone(), ..Search::default() };
        for start in 0..starts.len() {
            search.offer(starts.row(start).to_vec(), 0)?;
        }
        self.searches.push(search);
        let exit = self.visit_states(run);
        let search = self.searches.pop().expect("it was just pushed");
        let exit = exit.map_err(|fault| {
            let (head, states) = (loop_head(run.statement).1, search.offers.len());
            self.explain(|explainer| explainer.in_search(head, states, &run.names, fault))
        })?;
        if self.watchers.listener().is_some() {
            let (path, exhausted) = (&search.path()?, exit.is_none());
            self.emit(run.statement.span, Event::Search { path, exhausted })?;
        }
        Ok(exit)
    }

    fn visit_states(&mut self, run: &mut Loop<'a>) -> Run<Exit> {
        while let Some(values) = self.innermost_search().next() {
            self.set_all(&run.names, &values);
            if let Some(flow) = self.run_body(run)? {
                return Ok(Some(flow));
            }
        }
        Ok(None)
    }

    pub(super) fn go(&mut self, statement: &Statement, arguments: &[(SlotId, ExprId)]) -> Run<()> {
        let values = self.values(arguments.iter().map(|&(_, value)| value))?;
        let search = self.innermost_search();
        let present = search.present.expect("`go` is in the body");
        // What is not given stays as it is, and a step costs 1.
        let mut state = search.values(present, 1);
        for (&(name, _), value) in arguments.iter().zip(values) {
            state[search.position(name)] = value;
        }
        let step = state.pop().expect("the cost is last").word();
        let outcome = offered_cost(search.offers[present].cost, step)
            .and_then(|cost| search.offer(state, cost))
            .map_err(|fault| self.raised_in(statement, fault))?;
        self.host.emitted += 1;
        self.note(Fact::Offered(statement.span, outcome));
        Ok(())
    }

    pub(super) fn path(&mut self, name: SlotId) -> Run<List> {
        let search = self.innermost_search();
        let position = search.position(name);
        List::collect(search.path()?.iter().map(|state| state.field(position)))
    }
}
