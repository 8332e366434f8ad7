//! The many ways of asking what a cell holds, each of which becomes a test of kind.

use super::Recipe;
use super::analysis::{Analysis, Term};
use crate::ir::{ExprId, ExprKind};
use crate::kernels::{Filter, Formula, Measure, Test};
use crate::runtime::operator::Comparison::{
    self, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual,
};
use crate::runtime::operator::Order;

impl Analysis<'_> {
    fn is_kind(&self, id: ExprId) -> bool {
        self.is_invariant(id) || matches!(self.named(id), Some(Term::OneOf(_)))
    }

    /// `is K`, of a cell on the board.
    pub(super) fn test(&mut self, kind: ExprId) -> Option<Test> {
        let expr = &self.program[kind];
        match (&expr.kind, self.named(kind)) {
            _ if self.program.is_layer(kind) => self.refuse(expr.span, "no kernel knows pieces"),
            (&ExprKind::AllBut(inner), _) => Some(self.test(inner)?.negated_if(true)),
            (_, Some(&Term::OneOf(list))) => Some(Test::is(list)),
            _ => self.invariant(kind).map(Test::is),
        }
    }

    /// Whether it is what one cell holds.
    pub(super) fn is_held(&self, id: ExprId) -> bool {
        let program = self.program;
        match program[id].kind {
            ExprKind::Index(grid, _) => program.is_board(grid) && program[id].ty.is_word(),
            _ => matches!(self.named(id), Some(Term::HeldBy(_))),
        }
    }

    /// That cell.
    pub(super) fn holder(&mut self, id: ExprId) -> Option<Term> {
        match (&self.program[id].kind, self.named(id)) {
            (&ExprKind::Index(_, cell), _) => self.term(cell),
            (_, Some(&Term::HeldBy(cell))) => Some(Term::Member(cell)),
            _ => None,
        }
    }

    /// `cell is K`, or `cell is not K`.
    pub(super) fn is(&mut self, cell: ExprId, kind: ExprId, not: bool) -> Option<Formula> {
        let cell = self.term(cell)?;
        if self.is_kind(kind) {
            let test = self.test(kind)?;
            return self.passes(&cell, test.negated_if(not));
        }
        let held = self.of_cell(&cell, Measure::Held)?;
        Some(held.compare(if not { NotEqual } else { Equal }, self.word(kind)?))
    }

    fn passes(&mut self, cell: &Term, test: Test) -> Option<Formula> {
        let filter = self.filter(vec![test]);
        self.of_cell(cell, Measure::Passes(filter))
    }

    pub(super) fn compare(&mut self, how: Comparison, a: ExprId, b: ExprId) -> Option<Formula> {
        let tests = |held, kind| {
            self.is_held(held) && (self.is_invariant(kind) || how == Equal && self.is_kind(kind))
        };
        let (held, kind, below) = match (tests(a, b), tests(b, a)) {
            (true, _) => (a, b, Order::Lowest),
            (_, true) => (b, a, Order::Highest),
            _ => return Some(self.word(a)?.compare(how, self.word(b)?)),
        };
        let beyond = match how {
            Equal | NotEqual => None,
            Less | GreaterOrEqual => Some(below),
            Greater | LessOrEqual => Some(below.reversed()),
        };
        let (cell, test) = (self.holder(held)?, Test { beyond, ..self.test(kind)? });
        let negated = matches!(how, NotEqual | GreaterOrEqual | LessOrEqual);
        self.passes(&cell, test.negated_if(negated))
    }

    pub(super) fn membership(&mut self, item: ExprId, among: ExprId) -> Option<Formula> {
        if self.is_held(item) && self.is_invariant(among) {
            let (cell, test) = (self.holder(item)?, self.test(among)?);
            return self.passes(&cell, test);
        }
        if let ExprKind::Range(first, last) = self.program[among].kind {
            let (item, first, last) = (self.word(item)?, self.word(first)?, self.word(last)?);
            let from_first = item.clone().compare(GreaterOrEqual, first);
            let to_last = item.compare(LessOrEqual, last.clone());
            return Some(last.succeeds().and(from_first.and(to_last)));
        }
        let values = self.is_kind(item).then(|| self.selection(among))??;
        values.element.as_ref().filter(|it| **it == Formula::Measure(Measure::Held))?;
        let holders = self.of_kind(values, item)?;
        self.is_any(holders)
    }

    /// Two plain tests of the cell in hand make one, of both kinds.
    pub(super) fn or(&mut self, a: Formula, b: Formula) -> Formula {
        let plain = |condition| match self.as_filter(condition)?[..] {
            [test] if test == Test::is(test.kind) => Some(test.kind),
            _ => None,
        };
        let Some((a, b)) = plain(&a).zip(plain(&b)) else {
            return a.choose(Formula::Constant(1), b);
        };
        let both = self.add_invariant(Recipe::Union(a, b), self.varies(a) || self.varies(b));
        Formula::Measure(Measure::Passes(self.filter(vec![Test::is(both)])))
    }

    /// The filter that a condition amounts to, if it only tests kinds.
    pub(super) fn as_filter(&self, condition: &Formula) -> Option<Filter> {
        match condition {
            &Formula::Measure(Measure::Passes(at)) => Some(self.ranking.filters[at].clone()),
            Formula::If(parts) if parts[2] == Formula::Constant(0) => {
                Some([self.as_filter(&parts[0])?, self.as_filter(&parts[1])?].concat())
            }
            _ => match self.as_filter(condition.against_zero(Equal)?)?[..] {
                [test] => Some(vec![test.negated_if(true)]),
                _ => None,
            },
        }
    }
}
