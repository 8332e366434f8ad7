//! Short lists and the queries over them, unrolled.

use super::{CellTerm, Combination, Term, Vectoriser};
use crate::ir::{Clause, ClauseKind, ExprId, ExprKind, StatementKind};
use crate::kernels::Operator;
use crate::kernels::arrays::{Node, NodeId, ONE, Offset, ZERO};
use crate::runtime::builtins::Builtin;
use crate::runtime::limits::with_stack;
use crate::runtime::operator::Arithmetic;
use crate::runtime::value::{Cell, Value};

/// Enough for a square of 5 by 5.
const LONGEST_UNROLLED: u64 = 25;

type Elements = Vec<(NodeId, Term)>;

impl Vectoriser<'_> {
    pub(super) fn list(&mut self, id: ExprId) -> Option<Elements> {
        let program = self.program;
        self.step()?;
        if let Some(Value::List(list)) = self.optimised.constant(id) {
            let items = (list.length() <= LONGEST_UNROLLED).then(|| list.iter())?;
            return items.map(|item| Some((ONE, self.constant(&item)?))).collect();
        }
        match program[id].kind {
            ExprKind::Slot(_) | ExprKind::Call(..) => Some(self.dependent(id)?.into_list()),
            ExprKind::List(ref items) => {
                items.iter().map(|&it| Some((ONE, self.term(it)?))).collect()
            }
            ExprKind::Comprehension(ref list) if list.query.keys.is_empty() => {
                self.elements(&list.query.clauses, list.element)
            }
            ExprKind::Builtin { builtin: Builtin::Neighbours, ref arguments, .. } => {
                self.neighbours(arguments)
            }
            ExprKind::Arithmetic(Arithmetic::Add, a, b) if program[a].ty == program[b].ty => {
                with_stack(|| Some([self.list(a)?, self.list(b)?].concat()))
            }
            _ => None,
        }
    }

    fn constant_offsets(&self, id: ExprId) -> Option<Vec<Cell>> {
        let offsets = self.optimised.constant(id)?.cells().to_vec();
        (offsets.len() as u64 <= LONGEST_UNROLLED && !offsets.contains(&Cell::ZERO))
            .then_some(offsets)
    }

    /// The file's adjacency. The kernel checks that it is in force, since it may be declared later.
    fn declared_adjacency(&mut self) -> Option<(Vec<Cell>, bool)> {
        let mut adjacency = (Cell::ORTHOGONAL.to_vec(), false);
        for statement in &self.program.body {
            if let StatementKind::Adjacency { offsets, wrapping } = statement.kind {
                adjacency = (self.constant_offsets(offsets)?, wrapping);
            }
        }
        Some(self.wanted.adjacency.insert(adjacency).clone())
    }

    fn neighbours(&mut self, arguments: &[Option<ExprId>]) -> Option<Elements> {
        let &[Some(cell), kind, offsets] = arguments else { return None };
        let (mut cell, (declared, wraps)) = (self.cell(cell)?, self.declared_adjacency()?);
        if wraps {
            // Wrapping once, after the step, comes to the same.
            cell.offset = Some(Offset { wraps: false, ..cell.offset? });
        }
        let offsets = offsets.map_or(Some(declared), |offsets| self.constant_offsets(offsets))?;
        let neighbour = |offset| {
            let Term::Cell(offset) = self.constant(&Value::Cell(offset))? else { return None };
            let next = self.moved(Arithmetic::Add, cell, offset);
            let next = if wraps { self.wrapped(next) } else { next };
            let guard = match kind {
                Some(kind) => self.is(next, kind)?,
                None => self.on_board(next)?,
            };
            Some((guard, Term::Cell(CellTerm { is_on_board: true, ..next })))
        };
        offsets.into_iter().map(neighbour).collect()
    }

    pub(super) fn combinations(&mut self, clauses: &[Clause]) -> Option<Vec<Combination>> {
        let mut combinations = vec![(ONE, Vec::new())];
        for clause in clauses {
            for (guard, names) in std::mem::take(&mut combinations) {
                self.names.extend(names.iter().cloned());
                // Each way to go on has a guard of its own, and may give the clause's name a term.
                let ways = self.under(guard, |this| match clause.kind {
                    ClauseKind::Where => Some(vec![(this.word(clause.value)?, None)]),
                    ClauseKind::With(slot) => {
                        this.declare(slot, clause.value)?;
                        Some(vec![(ONE, this.names.get(&slot).cloned())])
                    }
                    ClauseKind::Source(_) => {
                        let elements = with_stack(|| this.list(clause.value))?.into_iter();
                        Some(elements.map(|(guard, element)| (guard, Some(element))).collect())
                    }
                })?;
                for (further, term) in ways {
                    self.step()?;
                    let names = names.iter().cloned().chain(clause.kind.slot().zip(term));
                    combinations.push((self.graph.and(guard, further), names.collect()));
                }
            }
        }
        Some(combinations)
    }

    pub(super) fn elements(&mut self, clauses: &[Clause], element: ExprId) -> Option<Elements> {
        let each = |this: &mut Self, (guard, names): Combination| {
            this.names.extend(names);
            Some((guard, this.under(guard, |this| this.term(element))?))
        };
        self.combinations(clauses)?.into_iter().map(|it| each(self, it)).collect()
    }

    /// `count`, `sum`, `any`, `all`, `min` or `max`.
    pub(super) fn reduce(
        &mut self,
        builtin: Builtin,
        elements: Elements,
        default: Option<NodeId>,
    ) -> Option<NodeId> {
        let mut result = default.unwrap_or(if builtin == Builtin::All { ONE } else { ZERO });
        let (graph, mut seen) = (self.graph, ZERO);
        let extreme = if builtin == Builtin::Min { Operator::Min } else { Operator::Max };
        for (guard, element) in elements {
            let word = if builtin == Builtin::Count { ONE } else { element.word()? };
            result = match builtin {
                Builtin::Count | Builtin::Sum => graph.binary(
                    Operator::ADD,
                    result,
                    graph.binary(Operator::MULTIPLY, guard, word),
                ),
                Builtin::Any => graph.or(result, graph.and(guard, word)),
                Builtin::All => graph.without(result, graph.without(guard, word)),
                _ => {
                    let with_it = Node::Select(seen, graph.binary(extreme, result, word), word);
                    seen = graph.or(seen, guard);
                    graph.add(Node::Select(guard, graph.add(with_it), result))
                }
            };
        }
        if matches!(builtin, Builtin::Min | Builtin::Max) && default.is_none() {
            self.require(seen);
        }
        Some(result)
    }
}
