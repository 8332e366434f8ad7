//! Turns an expression about one candidate into a formula over its measures.

use super::analysis::{Analysis, Term};
use super::lists::Selection;
use crate::ir::{ExprId, ExprKind, Key};
use crate::kernels::{Fold, Formula, Invariant, Measure, Offsets, Operator};
use crate::runtime::limits::with_stack;
use crate::runtime::operator::{Arithmetic, Order};
use crate::runtime::value::Type;

const LARGEST_FORMULA: usize = 200;

/// The bytecode works out both parts of a cell even where only one is used.
fn pair(row: Formula, col: Formula) -> Term {
    Term::Pair([col.clone().succeeds().and(row.clone()), row.succeeds().and(col)])
}

fn if_small(formula: Formula) -> Option<Formula> {
    (formula.size() <= LARGEST_FORMULA).then_some(formula)
}

impl Analysis<'_> {
    pub fn word(&mut self, id: ExprId) -> Option<Formula> {
        let formula = if let Term::Word(formula) = self.term(id)? { Some(formula) } else { None };
        formula.and_then(if_small).or_else(|| self.blame(id))
    }

    pub fn coordinates(&mut self, id: ExprId) -> Option<[Formula; 2]> {
        let cell = self.term(id)?;
        self.coordinates_of(&cell).or_else(|| self.blame(id))
    }

    fn coordinates_of(&mut self, cell: &Term) -> Option<[Formula; 2]> {
        Some([self.of_cell(cell, Measure::Row)?, self.of_cell(cell, Measure::Col)?])
    }

    /// One word or cell, or another.
    pub fn either(&mut self, condition: Formula, a: Term, b: Term) -> Option<Term> {
        use Formula::Constant;
        Some(match (a, b) {
            (Term::Word(Constant(1)), Term::Word(Constant(0))) => Term::Word(condition),
            (Term::Word(Constant(0)), Term::Word(Constant(1))) => Term::Word(condition.not()),
            (Term::Word(a), Term::Word(b)) => Term::Word(condition.choose(a, b)),
            (a, b) => {
                let [a_row, a_col] = self.coordinates_of(&a)?;
                let [b_row, b_col] = self.coordinates_of(&b)?;
                pair(condition.clone().choose(a_row, b_row), condition.choose(a_col, b_col))
            }
        })
    }

    /// A key that is a cell counts as two.
    pub fn key_formulas(&mut self, key: &Key) -> Option<Vec<(Order, Formula)>> {
        Some(match self.program[key.value].ty {
            Type::Cell => self.coordinates(key.value)?.map(|part| (key.order, part)).to_vec(),
            _ => vec![(key.order, self.word(key.value)?)],
        })
    }

    pub fn of_cell(&mut self, cell: &Term, what: Measure) -> Option<Formula> {
        let is_candidate = self.current_cell == self.candidate_cell;
        match (cell, what) {
            (Term::Leader(leader, stand_in), what) => {
                // Without it the kernel declines where the group has no leader, which is safe.
                let otherwise = stand_in.as_ref().and_then(|it| self.of_cell(it, what.clone()));
                let (leader, otherwise) = (leader.clone().into(), otherwise.map(Box::new));
                Some(Formula::Measure(Measure::First { leader, what: what.into(), otherwise }))
            }
            (Term::Pair([row, _]), Measure::Row) => if_small(row.clone()),
            (Term::Pair([_, col]), Measure::Col) => if_small(col.clone()),
            (&Term::Member(slot), what) if Some(slot) == self.candidate_cell && !is_candidate => {
                Some(Formula::Measure(Measure::Centre(what.into())))
            }
            (&Term::Member(slot), _) if Some(slot) != self.current_cell => None,
            (Term::Member(_), held @ Measure::Held) if is_candidate => {
                let own = Fold::new(Operator::ADD, Formula::Constant(1), Formula::Measure(held));
                self.neighbour_fold(Offsets::Own, own)
            }
            (Term::Member(_), Measure::Passes(filter)) if is_candidate => {
                Some(self.neighbour_count(Offsets::Own, self.ranking.filters[filter].clone()))
            }
            (Term::Member(_), what) => Some(Formula::Measure(what)),
            _ => None,
        }
    }

    pub fn term(&mut self, id: ExprId) -> Option<Term> {
        let expr = &self.program[id];
        self.step(expr.span)?;
        let term = if let Some(table) = self.table(id) {
            Some(Term::Word(Formula::Measure(Measure::Table(table))))
        } else if !self.is_invariant(id) {
            with_stack(|| self.dependent(id))
        } else if let ExprKind::Word(word) = expr.kind {
            Some(Term::Word(Formula::Constant(word)))
        } else {
            let at = self.loop_invariant(id)?;
            let cell = Term::Pair([Invariant::Row(at), Invariant::Col(at)].map(Formula::Invariant));
            let word = Term::Word(Formula::Invariant(Invariant::Word(at)));
            expr.ty.is_scalar().then_some(if expr.ty == Type::Cell { cell } else { word })
        };
        term.or_else(|| self.blame(id))
    }

    fn dependent(&mut self, id: ExprId) -> Option<Term> {
        let (program, ty) = (self.program, &self.program[id].ty);
        let is_at_neighbour = self.candidate_cell.is_some_and(|it| self.current_cell != Some(it));
        match program[id].kind {
            _ if self.is_held(id) => {
                let cell = self.holder(id)?;
                self.of_cell(&cell, Measure::Held).map(Term::Word)
            }
            ExprKind::Slot(slot) => match &self.names[&slot] {
                Term::OneOf(_) | Term::Unread => None,
                // Its measures are of the candidate, and would be read as a neighbour's.
                Term::Word(_) | Term::Pair(_) if is_at_neighbour => None,
                term => Some(term.clone()),
            },
            ExprKind::Call(..) => self.result_of(id),
            ExprKind::If(condition, a, b) => {
                let (condition, a, b) = (self.word(condition)?, self.term(a)?, self.term(b)?);
                self.either(condition, a, b)
            }
            ExprKind::Builtin { .. } => self.builtin(id),
            ExprKind::Comprehension(ref list) => self
                .queried(&list.query.clauses, &list.query.keys, Some(list.element))
                .map(Term::List),
            ExprKind::Cell(row, col) => Some(pair(self.word(row)?, self.word(col)?)),
            ExprKind::Arithmetic(how @ (Arithmetic::Add | Arithmetic::Subtract), a, b)
                if *ty == Type::Cell =>
            {
                let ([row, col], [down, across]) = (self.coordinates(a)?, self.coordinates(b)?);
                Some(pair(row.arithmetic(how, down), col.arithmetic(how, across)))
            }
            ExprKind::Index(grid, cells) if program.is_board(grid) => {
                let element = Some(Formula::Measure(Measure::Held));
                Some(Term::List(Selection { element, ..self.cells(cells)? }))
            }
            ExprKind::Index(list, index) if *ty == Type::Cell => {
                Some(Term::Leader(self.member_at(list, index)?, None))
            }
            _ => ty.is_word().then(|| self.dependent_word(id))?.map(Term::Word),
        }
    }

    fn dependent_word(&mut self, id: ExprId) -> Option<Formula> {
        let program = self.program;
        Some(match program[id].kind {
            ExprKind::Negate(a) => {
                Formula::Constant(0).arithmetic(Arithmetic::Subtract, self.word(a)?)
            }
            ExprKind::Arithmetic(how, a, b) => self.word(a)?.arithmetic(how, self.word(b)?),
            ExprKind::Is(cell, kind) => self.is(cell, kind, false)?,
            ExprKind::In(value, among) => self.membership(value, among)?,
            ExprKind::Compare(how, a, b) => self.compare(how, a, b)?,
            ExprKind::Not(a) => match program[a].kind {
                ExprKind::Is(cell, kind) => self.is(cell, kind, true)?,
                _ => self.word(a)?.not(),
            },
            ExprKind::And(a, b) => self.word(a)?.and(self.word(b)?),
            ExprKind::Or(a, b) => {
                let (a, b) = (self.word(a)?, self.word(b)?);
                self.or(a, b)
            }
            ExprKind::Field(cell, axis) if program[cell].ty == Type::Cell => {
                self.coordinates(cell)?[axis].clone()
            }
            ExprKind::Index(list, index) if matches!(program[list].ty, Type::List(_)) => {
                Formula::Element(self.loop_invariant(list)?, self.word(index)?.into())
            }
            _ => return None,
        })
    }
}
