//! Turns an expression about one candidate into a formula over its measures.

use super::analysis::{Analysed, Analysis, Term};
use crate::engine::native::{Formula, Measure, Offsets, Test};
use crate::ir::{BOARD, ExprId, ExprKind, Key};
use crate::limits::with_stack;
use crate::operator::{Arithmetic, Comparison, Order};
use crate::value::Type;

/// Names and `def`s are expanded where they are used, which could double the work at every level.
const MOST_STEPS: usize = 1000;
const LARGEST_FORMULA: usize = 200;

/// The interpreter works out both parts of a cell even where only one is used.
fn pair(row: Formula, col: Formula) -> Term {
    let after = |other: &Formula, part: &Formula| other.clone().succeeds().and(part.clone());
    Term::Pair(after(&col, &row), after(&row, &col))
}

impl Analysis<'_> {
    pub fn word(&mut self, id: ExprId) -> Analysed<Formula> {
        match self.term(id)? {
            Term::Word(formula) if formula.size() <= LARGEST_FORMULA => Ok(formula),
            _ => self.unknown(id),
        }
    }

    pub fn coordinates(&mut self, id: ExprId) -> Analysed<(Formula, Formula)> {
        match self.term(id)? {
            Term::Pair(row, col) if row.size() + col.size() <= LARGEST_FORMULA => Ok((row, col)),
            cell => {
                Ok((self.of_cell(id, &cell, Measure::Row)?, self.of_cell(id, &cell, Measure::Col)?))
            }
        }
    }

    /// A key that is a cell counts as two.
    pub fn key_formulas(&mut self, key: &Key) -> Analysed<Vec<(Order, Formula)>> {
        let formulas = match self.program[key.value].ty {
            Type::Cell => <[Formula; 2]>::from(self.coordinates(key.value)?).to_vec(),
            _ => vec![self.word(key.value)?],
        };
        Ok(formulas.into_iter().map(|formula| (key.order, formula)).collect())
    }

    pub fn of_cell(&mut self, id: ExprId, cell: &Term, what: Measure) -> Analysed<Formula> {
        let is_candidate = self.in_hand == self.candidate_cell;
        match (cell, what) {
            (Term::Leader(leader), what) => {
                Ok(Formula::Measure(Measure::First { leader: leader.clone(), what: what.into() }))
            }
            (Term::Member(slot), _) if Some(*slot) != self.in_hand => self.unknown(id),
            (Term::Member(_), Measure::Held) if is_candidate => self.unknown(id),
            (Term::Member(_), Measure::Passes(filter)) if is_candidate => {
                Ok(self.around(Offsets::Own, self.ranking.filters[filter].clone()))
            }
            (Term::Member(_), what) => Ok(Formula::Measure(what)),
            _ => self.unknown(id),
        }
    }

    pub fn term(&mut self, id: ExprId) -> Analysed<Term> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return self.refuse(id, "this is too long for a kernel");
        }
        if !self.is_given(id) {
            return with_stack(|| self.dependent(id));
        }
        if let ExprKind::Word(word) = self.program[id].kind {
            return Ok(Term::Word(Formula::Constant(word)));
        }
        let given = self.steady_given(id)?;
        Ok(match &self.program[id].ty {
            ty if ty.is_word() => Term::Word(Formula::Given(given)),
            Type::Cell => {
                Term::Pair(Formula::GivenPart(given, true), Formula::GivenPart(given, false))
            }
            _ => Term::Given(given),
        })
    }

    fn dependent(&mut self, id: ExprId) -> Analysed<Term> {
        let program = self.program;
        match program[id].kind {
            ExprKind::Slot(slot) => Ok(self.names[&slot].clone()),
            ExprKind::Call(..) => self.inside(id, Self::term),
            ExprKind::Builtin { .. } => self.builtin(id),
            ExprKind::Comprehension(_) => self.filtered(id),
            ExprKind::Cell(row, col) => Ok(pair(self.word(row)?, self.word(col)?)),
            ExprKind::Arithmetic(operator @ (Arithmetic::Add | Arithmetic::Subtract), a, b)
                if program[id].ty == Type::Cell =>
            {
                let (a, b) = (self.coordinates(a)?, self.coordinates(b)?);
                Ok(pair(
                    Formula::arithmetic(operator, a.0, b.0),
                    Formula::arithmetic(operator, a.1, b.1),
                ))
            }
            ExprKind::Arithmetic(Arithmetic::Subtract, a, b) if !program[id].ty.is_word() => {
                self.without(id, a, b)
            }
            ExprKind::Index(list, index) if program[id].ty == Type::Cell => {
                self.end_of(id, list, index)
            }
            _ if program[id].ty.is_word() => self.dependent_word(id).map(Term::Word),
            _ => self.unknown(id),
        }
    }

    fn dependent_word(&mut self, id: ExprId) -> Analysed<Formula> {
        let program = self.program;
        let held = |id: ExprId| match program[id].kind {
            ExprKind::Index(grid, cell) if matches!(program[grid].kind, ExprKind::Slot(BOARD)) => {
                Some(cell)
            }
            _ => None,
        };
        match program[id].kind {
            ExprKind::Negate(a) => {
                Ok(Formula::arithmetic(Arithmetic::Subtract, Formula::Constant(0), self.word(a)?))
            }
            ExprKind::Arithmetic(operator, a, b) => {
                Ok(Formula::arithmetic(operator, self.word(a)?, self.word(b)?))
            }
            ExprKind::Is(cell, kind) => self.is(id, cell, kind, false),
            ExprKind::In(value, among) => match (held(value), &program[among].kind) {
                (Some(cell), _) => self.is(id, cell, among, false),
                (None, &ExprKind::Range(first, last)) => {
                    let (value, first, last) =
                        (self.word(value)?, self.word(first)?, self.word(last)?);
                    let from_first =
                        Formula::compare(Comparison::GreaterOrEqual, value.clone(), first);
                    let within = from_first.and(Formula::compare(
                        Comparison::LessOrEqual,
                        value,
                        last.clone(),
                    ));
                    Ok(last.succeeds().and(within))
                }
                _ => self.unknown(id),
            },
            ExprKind::Compare(comparison, a, b) => match held(a).filter(|_| self.is_given(b)) {
                Some(cell) => {
                    let (beyond, negated) = match comparison {
                        Comparison::Equal => (None, false),
                        Comparison::NotEqual => (None, true),
                        Comparison::Less => (Some(Order::Lowest), false),
                        Comparison::GreaterOrEqual => (Some(Order::Lowest), true),
                        Comparison::Greater => (Some(Order::Highest), false),
                        Comparison::LessOrEqual => (Some(Order::Highest), true),
                    };
                    let (cell, kind) = (self.term(cell)?, self.given(b)?);
                    self.passes(id, &cell, Test { kind, negated, beyond })
                }
                None => Ok(Formula::compare(comparison, self.word(a)?, self.word(b)?)),
            },
            ExprKind::Not(a) => match program[a].kind {
                ExprKind::Is(cell, kind) => self.is(id, cell, kind, true),
                _ => Ok(self.word(a)?.not()),
            },
            ExprKind::And(a, b) => Ok(self.word(a)?.and(self.word(b)?)),
            ExprKind::Or(a, b) => {
                Ok(Formula::choice(self.word(a)?, Formula::Constant(1), self.word(b)?))
            }
            ExprKind::If(a, b, c) => {
                Ok(Formula::choice(self.word(a)?, self.word(b)?, self.word(c)?))
            }
            ExprKind::Field(cell, field) if program[cell].ty == Type::Cell => {
                self.coordinates(cell).map(|(row, col)| if field == 0 { row } else { col })
            }
            ExprKind::Index(list, index) => match held(id) {
                Some(cell) => {
                    self.term(cell).and_then(|cell| self.of_cell(id, &cell, Measure::Held))
                }
                None if program[index].ty == Type::Integer => {
                    Ok(Formula::Element(self.steady_given(list)?, self.word(index)?.into()))
                }
                None => self.unknown(id),
            },
            _ => self.unknown(id),
        }
    }

    fn is(&mut self, id: ExprId, cell: ExprId, kind: ExprId, negated: bool) -> Analysed<Formula> {
        let cell = self.term(cell)?;
        if !self.is_given(kind) {
            let comparison = if negated { Comparison::NotEqual } else { Comparison::Equal };
            return Ok(Formula::compare(
                comparison,
                self.of_cell(id, &cell, Measure::Held)?,
                self.word(kind)?,
            ));
        }
        let test = Test::is(self.given(kind)?, negated);
        self.passes(id, &cell, test)
    }

    fn passes(&mut self, id: ExprId, cell: &Term, test: Test) -> Analysed<Formula> {
        let filter = self.filter(vec![test]);
        self.of_cell(id, cell, Measure::Passes(filter))
    }
}
