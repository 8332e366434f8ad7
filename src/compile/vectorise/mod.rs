//! Turns a query over `cells(…)`, and the loop or the total that consumes it, into an array program.
//!
//! The code is followed once, for all cells together. A word becomes a node of the graph. A short list,
//! such as a cell's neighbours, is unrolled. A branch takes both ways, each under a *mask* of the cells
//! that go that way. Whatever cannot be followed gives `None`, and is left to the bytecode.

mod expressions;
mod grids;
mod lists;
mod statements;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::passes::Optimised;
use super::planner::{Invariants, Plan, Recipe};
use crate::diagnostic::counted;
use crate::ir::{
    Clause, ClauseKind, Comprehension, Effects, ExprId, ExprKind, Program, Query, SlotId, Statement,
};
use crate::kernels::Kernel;
use crate::kernels::arrays::{ArrayProgram, Graph, Node, NodeId, ONE, Offset, Wanted, ZERO};
use crate::runtime::builtins::Builtin;
use crate::runtime::operator::{Arithmetic, Order};
use grids::WrittenGrid;

/// Lists and `def`s are expanded where they are used, which could multiply the work at every level.
const MOST_STEPS: usize = 2000;

/// What a loop does to a name that is declared outside it, given the kernel's result for that name.
#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    /// It is the new grid.
    Replace,
    /// The total is added.
    Add,
    /// It is set to a constant, unless the total is 0.
    Set(i64),
}

/// What an expression is, for every cell.
#[derive(Clone)]
enum Term {
    Word(NodeId),
    Cell(CellTerm),
    /// Each element comes with the mask of the cells whose list has it.
    List(Vec<(NodeId, Term)>),
}

#[derive(Clone, Copy)]
struct CellTerm {
    coordinates: [NodeId; 2],
    /// Where it lies from the query's own cell, if that is the same for all. Only then can a grid be
    /// read or written there.
    offset: Option<Offset>,
    is_on_board: bool,
}

/// One combination of a query: the cells that have it, and what its names stand for.
type Combination = (NodeId, Vec<(SlotId, Term)>);

struct Vectoriser<'p> {
    optimised: &'p Optimised,
    program: &'p Program,
    graph: &'p Graph,
    wanted: Wanted,
    invariants: Invariants,
    names: FxHashMap<SlotId, Term>,
    /// The cells for which the code that is being followed runs.
    mask: NodeId,
    /// Inside a `def`: the cells that have returned from it, and with what.
    returned: Option<(NodeId, Option<Term>)>,
    /// What the loop's body does. While the query is followed, nothing has been written yet.
    body: Effects,
    grids: IndexMap<SlotId, WrittenGrid>,
    /// For each word that the loop assigns, what each cell adds to the kernel's total.
    updates: IndexMap<SlotId, (Update, NodeId)>,
    steps: usize,
}

/// Follows the first clause of a query, if its source is `cells(…)` of the board, and then whatever
/// `follow` does. `takes` says what that is.
fn plan(
    optimised: &Optimised,
    query: &Query,
    takes: &str,
    follow: &mut dyn FnMut(&mut Vectoriser) -> Option<()>,
) -> Option<Plan> {
    let (program, source, graph) = (&optimised.program, query.clauses[0], &Graph::new());
    let ExprKind::Builtin { builtin: Builtin::Cells, arguments, .. } = &program[source.value].kind
    else {
        return None;
    };
    let mut this = Vectoriser {
        optimised,
        program,
        graph,
        wanted: Wanted::default(),
        invariants: Invariants::default(),
        names: FxHashMap::default(),
        mask: ONE,
        returned: None,
        body: Effects::default(),
        grids: IndexMap::new(),
        updates: IndexMap::new(),
        steps: 0,
    };
    let coordinates = [0, 1].map(|axis| graph.add(Node::Position(axis)));
    let cell = CellTerm { coordinates, offset: Some(Offset::default()), is_on_board: true };
    if arguments[0].is_some() {
        this.mask = this.is(cell, program.kind_of_cells(source.value)?)?;
    }
    this.wanted.source = this.mask;
    let ClauseKind::Source(slot) = source.kind else { return None };
    this.names.insert(slot, Term::Cell(cell));
    follow(&mut this)?;
    let arrays = ArrayProgram::new(graph, this.wanted);
    let details = vec![format!("it takes {takes}, in {} vector loops", arrays.passes())];
    let (span, recipes) = (program[source.value].span, this.invariants.recipes);
    let kernel = Kernel::Arrays(arrays);
    Some(Plan { span, subject: "cells", kernel, recipes, details, leftover: None })
}

/// A whole `for`, and what each of the kernel's results means.
pub fn for_loop(
    optimised: &Optimised,
    query: &Query,
    body: &[Statement],
) -> Option<(Plan, Vec<(SlotId, Update)>)> {
    let mut updates = Vec::new();
    let plan = plan(optimised, query, "the whole loop", &mut |this| {
        let combinations =
            this.combinations(query.keys.is_empty().then(|| &query.clauses[1..])?)?;
        this.body = optimised.effects.of_block(this.program, body);
        this.passes(combinations, body)?;
        this.finish_grids();
        updates.extend(this.grids.keys().map(|&name| (name, Update::Replace)));
        updates.extend(this.updates.iter().map(|(&name, &(update, _))| (name, update)));
        this.wanted.totals = this.updates.values().map(|&(_, total)| total).collect();
        Some(())
    });
    plan.zip(Some(updates))
}

/// The `count` or the `sum` of a query, as the one result.
pub fn total(optimised: &Optimised, list: &Comprehension, of: Builtin) -> Option<Plan> {
    let clauses = list.query.keys.is_empty().then(|| &list.query.clauses[1..])?;
    plan(optimised, &list.query, "the whole total", &mut |this| {
        let each = this.elements(clauses, list.element).and_then(|it| this.reduce(of, it, None))?;
        let total = this.graph.arithmetic(Arithmetic::Multiply, this.wanted.source, each);
        this.wanted.totals.push(total);
        Some(())
    })
}

/// As many of a query's first clauses as can be followed, if they are more than its source. The rows
/// are the names that they declare.
pub fn first_clauses<'q>(optimised: &Optimised, query: &'q Query) -> Option<(Plan, &'q [Clause])> {
    let is_plain = |clause: &&Clause| {
        !matches!(clause.kind, ClauseKind::Source(_))
            && optimised.program[clause.value].ty.is_scalar()
    };
    let most = query.clauses[1..].iter().take(8).take_while(is_plain).count();
    (1..=most).rev().find_map(|taken| {
        let clauses = &query.clauses[..=taken];
        let plan = plan(optimised, query, &counted(taken, "clause"), &mut |this| {
            this.filter(&clauses[1..])?;
            this.list_names(clauses)
        });
        plan.zip(Some(clauses))
    })
}

/// The cells of a pick that are best by as many of its first keys as can be followed.
pub fn best_cells(optimised: &Optimised, query: &Query) -> Option<Plan> {
    (1..=query.keys.len().min(8)).rev().find_map(|taken| {
        plan(optimised, query, &counted(taken, "key"), &mut |this| {
            this.filter(&query.clauses[1..])?;
            for key in &query.keys[..taken] {
                for part in this.term(key.value)?.words()? {
                    let key =
                        if key.order == Order::Lowest { part } else { this.graph.negated(part) };
                    this.mask = this.graph.add(Node::Least(this.mask, key));
                }
            }
            // A tie on all the keys goes to the first.
            this.wanted.is_one_row_enough = taken == query.keys.len();
            this.list_names(&query.clauses[..1])
        })
    })
}

impl Term {
    fn word(&self) -> Option<NodeId> {
        if let Self::Word(word) = *self { Some(word) } else { None }
    }

    /// Anything but a list makes a list of one.
    fn into_list(self) -> Vec<(NodeId, Self)> {
        if let Self::List(elements) = self { elements } else { vec![(ONE, self)] }
    }

    /// A word, or the row and column of a cell.
    fn words(&self) -> Option<Vec<NodeId>> {
        match *self {
            Self::Word(word) => Some(vec![word]),
            Self::Cell(cell) => Some(cell.coordinates.to_vec()),
            Self::List(_) => None,
        }
    }
}

impl Vectoriser<'_> {
    /// Asks for a row for each cell of the mask, of the names that some clauses declare.
    fn list_names(&mut self, clauses: &[Clause]) -> Option<()> {
        let mut columns = Vec::new();
        for name in clauses.iter().filter_map(|clause| clause.kind.slot()) {
            columns.extend(self.name(name)?.words()?);
        }
        self.wanted.rows = Some((self.mask, columns));
        Some(())
    }

    /// Narrows the mask by clauses that have no source.
    fn filter(&mut self, clauses: &[Clause]) -> Option<()> {
        if clauses.iter().any(|clause| matches!(clause.kind, ClauseKind::Source(_))) {
            return None;
        }
        let (guard, names) = self.combinations(clauses)?.pop()?;
        self.names.extend(names);
        self.mask = self.graph.and(self.mask, guard);
        Some(())
    }

    /// Follows some code for those cells of the mask that are in `guard` too.
    fn under<T>(
        &mut self,
        guard: NodeId,
        follow: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let (outer, entered) = (self.mask, self.graph.and(self.mask, guard));
        self.mask = entered;
        let result = follow(self)?;
        // The cells that have met a `continue` or a `return` there stay out.
        let left = if self.mask == entered { ZERO } else { self.graph.without(entered, self.mask) };
        self.mask = self.graph.without(outer, left);
        Some(result)
    }

    /// Makes the kernel decline if a mask has any cell.
    fn forbid(&mut self, cells: NodeId) {
        self.wanted.unsafe_cells = self.graph.or(self.wanted.unsafe_cells, cells);
    }

    /// Makes the kernel decline unless a condition holds for every cell of the mask.
    fn require(&mut self, condition: NodeId) {
        self.forbid(self.graph.without(self.mask, condition));
    }

    /// Whether it is the same for every cell and all through the loop, and can be tried ahead of it.
    fn is_invariant(&self, id: ExprId) -> bool {
        let program = self.program;
        let mut names = program.walk(id).filter_map(|part| program.slot_of(part));
        self.optimised.is_plain(id)
            && !names.any(|slot| self.names.contains_key(&slot))
            && !self.optimised.effects.of_expr(program, id).depends_on(&self.body)
    }

    fn invariant(&mut self, recipe: Recipe) -> usize {
        self.invariants.share(self.program, recipe)
    }

    /// The term of a value that a name is about to be given, or none if the bytecode can hold it.
    fn value_for(&mut self, slot: SlotId, value: ExprId) -> Option<Option<Term>> {
        let is_held = self.is_invariant(value) && !self.optimised.assigned[slot.0];
        if is_held { Some(None) } else { self.term(value).map(Some) }
    }

    fn bind(&mut self, slot: SlotId, value: ExprId, term: Option<Term>) {
        self.names.remove(&slot);
        match term {
            Some(term) => drop(self.names.insert(slot, term)),
            None => self.invariants.bind(self.program, slot, value),
        }
    }

    fn declare(&mut self, slot: SlotId, value: ExprId) -> Option<()> {
        self.value_for(slot, value).map(|term| self.bind(slot, value, term))
    }
}
