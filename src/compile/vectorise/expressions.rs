//! Words and cells.

use super::{CellTerm, MOST_STEPS, Term, Vectoriser};
use crate::compile::planner::Recipe;
use crate::ir::{ExprId, ExprKind, SlotId};
use crate::kernels::arrays::{Graph, Node, NodeId, ONE, Offset, ZERO};
use crate::kernels::{Invariant, Operator};
use crate::runtime::builtins::Builtin;
use crate::runtime::limits::with_stack;
use crate::runtime::operator::{Arithmetic, Comparison};
use crate::runtime::value::{Type, Value};

impl Vectoriser<'_> {
    pub(super) fn step(&mut self) -> Option<()> {
        self.steps += 1;
        (self.steps.max(self.graph.len()) <= MOST_STEPS).then_some(())
    }

    pub(super) fn word(&mut self, id: ExprId) -> Option<NodeId> {
        self.term(id)?.word()
    }

    pub(super) fn cell(&mut self, id: ExprId) -> Option<CellTerm> {
        if let Term::Cell(cell) = self.term(id)? { Some(cell) } else { None }
    }

    pub(super) fn term(&mut self, id: ExprId) -> Option<Term> {
        self.step()?;
        let ty = &self.program[id].ty;
        match self.program[id].kind {
            ExprKind::Word(_) | ExprKind::Offset(_) => self.constant(&self.optimised.constant(id)?),
            _ if matches!(ty, Type::List(_)) => with_stack(|| self.list(id)).map(Term::List),
            _ if self.is_invariant(id) => self.handed_in(Recipe::Expr(id), ty),
            _ => with_stack(|| self.dependent(id)),
        }
    }

    pub(super) fn name(&mut self, slot: SlotId) -> Option<Term> {
        let term = self.names.get(&slot).cloned();
        term.or_else(|| self.handed_in(Recipe::Name(slot), &self.program[slot].ty))
    }

    pub(super) fn handed_in(&mut self, recipe: Recipe, ty: &Type) -> Option<Term> {
        let at = ty.is_scalar().then(|| self.invariant(recipe))?;
        let node = |invariant| self.graph.add(Node::Invariant(invariant));
        Some(match ty {
            Type::Cell => anywhere([Invariant::Row(at), Invariant::Col(at)].map(node)),
            _ => Term::Word(node(Invariant::Word(at))),
        })
    }

    pub(super) fn constant(&self, value: &Value) -> Option<Term> {
        let node = |word| self.graph.add(Node::Constant(word));
        match *value {
            Value::Word(word) => Some(Term::Word(node(word))),
            Value::Cell(cell) => Some(anywhere([cell.row, cell.col].map(node))),
            _ => None,
        }
    }

    pub(super) fn dependent(&mut self, id: ExprId) -> Option<Term> {
        let graph = self.graph;
        let word = match self.program[id].kind {
            ExprKind::Slot(slot) => return self.names.get(&slot).cloned(),
            ExprKind::Call(function, ref arguments) => return self.call(function, arguments)?,
            ExprKind::Builtin { builtin, ref arguments, .. } => {
                return self.builtin(id, builtin, arguments);
            }
            ExprKind::Cell(row, col) => return Some(anywhere([self.word(row)?, self.word(col)?])),
            ExprKind::Arithmetic(operator, a, b) => {
                let (a, b) = (self.term(a)?, self.term(b)?);
                return self.arithmetic(operator, &a, &b);
            }
            ExprKind::Negate(a) => {
                let a = self.term(a)?;
                return self.arithmetic(Arithmetic::Multiply, &a, &Term::Word(graph.negated(ONE)));
            }
            ExprKind::If(condition, a, b) => {
                let condition = self.word(condition)?;
                let a = self.under(condition, |this| this.term(a))?;
                let b = self.under(graph.not(condition), |this| this.term(b))?;
                return self.either(condition, &a, &b);
            }
            ExprKind::Field(cell, axis) => self.cell(cell)?.coordinates[axis],
            ExprKind::Index(grid, cell) if matches!(self.program[grid].ty, Type::Grid(_)) => {
                self.cell(cell).and_then(|cell| self.read(self.program.slot_of(grid)?, cell))?
            }
            ExprKind::Is(cell, kind) => self.cell(cell).and_then(|cell| self.is(cell, kind))?,
            ExprKind::In(item, among) => self.term(item).and_then(|it| self.is_in(&it, among))?,
            ExprKind::Compare(how, a, b) => compare(graph, how, &self.term(a)?, &self.term(b)?)?,
            ExprKind::Not(a) => graph.not(self.word(a)?),
            ExprKind::And(a, b) => {
                let a = self.word(a)?;
                graph.and(a, self.under(a, |this| this.word(b))?)
            }
            ExprKind::Or(a, b) => {
                let a = self.word(a)?;
                graph.or(a, self.under(graph.not(a), |this| this.word(b))?)
            }
            _ => return None,
        };
        Some(Term::Word(word))
    }

    pub(super) fn either(&self, mask: NodeId, a: &Term, b: &Term) -> Option<Term> {
        let select = |a, b| self.graph.add(Node::Select(mask, a, b));
        let (Term::Cell(a), Term::Cell(b)) = (a, b) else {
            return Some(Term::Word(select(a.word()?, b.word()?)));
        };
        Some(anywhere([0, 1].map(|axis| select(a.coordinates[axis], b.coordinates[axis]))))
    }

    pub(super) fn arithmetic(&mut self, operator: Arithmetic, a: &Term, b: &Term) -> Option<Term> {
        match (a, b) {
            (&Term::Word(a), &Term::Word(b)) => self.on_words(operator, a, b).map(Term::Word),
            (&Term::Cell(a), &Term::Cell(b)) => Some(Term::Cell(self.moved(operator, a, b))),
            (&Term::Cell(cell), &Term::Word(by)) | (&Term::Word(by), &Term::Cell(cell)) => {
                Some(anywhere(cell.coordinates.map(|it| self.graph.arithmetic(operator, it, by))))
            }
            _ => None,
        }
    }

    pub(super) fn on_words(&mut self, how: Arithmetic, a: NodeId, b: NodeId) -> Option<NodeId> {
        let graph = self.graph;
        if how == Arithmetic::Power {
            return (graph.constant(b)? == 2).then(|| graph.binary(Operator::MULTIPLY, a, a));
        } else if matches!(how, Arithmetic::Divide | Arithmetic::Remainder) {
            self.require(graph.compare(Comparison::Less, ZERO, b));
        }
        Some(graph.arithmetic(how, a, b))
    }

    /// The sum or the difference of two cells.
    pub(super) fn moved(&self, operator: Arithmetic, cell: CellTerm, by: CellTerm) -> CellTerm {
        if operator == Arithmetic::Add && cell.offset.is_none() && by.offset.is_some() {
            return self.moved(operator, by, cell);
        }
        let is_uniform = by.coordinates.iter().all(|&part| self.graph.is_uniform(part));
        let apply = |to: [NodeId; 2]| {
            [0, 1].map(|axis| self.graph.arithmetic(operator, to[axis], by.coordinates[axis]))
        };
        let offset = cell.offset.filter(|offset| is_uniform && !offset.wraps);
        let offset = offset.map(|offset| Offset { by: apply(offset.by), wraps: false });
        CellTerm { coordinates: apply(cell.coordinates), offset, is_on_board: false }
    }

    pub(super) fn wrapped(&self, cell: CellTerm) -> CellTerm {
        let graph = self.graph;
        let coordinates = [0, 1].map(|axis| {
            let from_zero = graph.binary(Operator::SUBTRACT, cell.coordinates[axis], ONE);
            let within =
                graph.arithmetic(Arithmetic::Remainder, from_zero, graph.add(Node::Side(axis)));
            graph.binary(Operator::ADD, within, ONE)
        });
        let offset = cell.offset.map(|offset| Offset { wraps: true, ..offset });
        CellTerm { coordinates, offset, is_on_board: true }
    }

    fn is_in(&mut self, item: &Term, among: ExprId) -> Option<NodeId> {
        let graph = self.graph;
        match (item, &self.program[among].kind) {
            (&Term::Cell(cell), _) if self.program.is_board(among) => self.on_board(cell),
            (&Term::Word(values), _) if self.is_invariant(among) => {
                Some(graph.add(Node::IsOf(values, self.invariant(Recipe::Expr(among)))))
            }
            (&Term::Word(item), &ExprKind::Range(first, last)) => {
                let from_first = graph.compare(Comparison::GreaterOrEqual, item, self.word(first)?);
                let beyond = graph.compare(Comparison::Greater, item, self.word(last)?);
                Some(graph.without(from_first, beyond))
            }
            _ => self.list(among)?.into_iter().try_fold(ZERO, |so_far, (guard, element)| {
                let same = compare(graph, Comparison::Equal, item, &element)?;
                Some(graph.or(so_far, graph.and(guard, same)))
            }),
        }
    }

    fn builtin(&mut self, id: ExprId, builtin: Builtin, given: &[Option<ExprId>]) -> Option<Term> {
        use Builtin::{Abs, All, Any, Count, Manhattan, Max, Min, Sum, Wrap};
        let (graph, first) = (self.graph, (*given.first()?)?);
        let abs = |word| graph.binary(Operator::Max, word, graph.negated(word));
        let word = match builtin {
            Wrap => return self.cell(first).map(|cell| Term::Cell(self.wrapped(cell))),
            Abs => abs(self.word(first)?),
            Manhattan => {
                let (a, b) = (self.cell(first)?, self.cell(given[1]?)?);
                let [down, across] = self.moved(Arithmetic::Subtract, a, b).coordinates.map(abs);
                graph.binary(Operator::ADD, down, across)
            }
            Any if self.program[first].ty.element() != Some(&Type::Truth) => {
                self.list(first)?.iter().fold(ZERO, |so_far, &(guard, _)| graph.or(so_far, guard))
            }
            Count | Sum | Any | All | Min | Max => {
                let (elements, default) = (self.list(first)?, self.program.argument(id, "default"));
                let default = default.map_or(Some(None), |it| self.word(it).map(Some))?;
                self.reduce(builtin, elements, default)?
            }
            _ => return None,
        };
        self.program[id].ty.is_word().then_some(Term::Word(word))
    }
}

fn compare(graph: &Graph, how: Comparison, a: &Term, b: &Term) -> Option<NodeId> {
    let pairs = a.words()?.into_iter().zip(b.words()?);
    let both = |so_far, (a, b)| graph.and(so_far, graph.compare(how, a, b));
    match how {
        Comparison::Equal => Some(pairs.fold(ONE, both)),
        Comparison::NotEqual => Some(graph.not(compare(graph, Comparison::Equal, a, b)?)),
        _ => Some(graph.compare(how, a.word()?, b.word()?)),
    }
}

/// A cell of which nothing more is known.
fn anywhere(coordinates: [NodeId; 2]) -> Term {
    Term::Cell(CellTerm { coordinates, offset: None, is_on_board: false })
}
