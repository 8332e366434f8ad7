//! Turns an expression about one candidate into a formula over its measures.

use rustc_hash::FxHashMap;

use super::Obstacle;
use crate::builtins::Builtin;
use crate::engine::native::{Around, Filter, Formula, Measure, Offsets, Ranking, Scan, Test};
use crate::ir::{BOARD, ExprId, ExprKind, FunctionId, Program, SlotId, SlotSet, StatementKind};
use crate::limits::with_stack;
use crate::operator::{Arithmetic, Comparison};
use crate::value::Type;

/// Names and `def`s are expanded where they are used, which could double the work at every level.
const MOST_STEPS: usize = 1000;
const LARGEST_FORMULA: usize = 200;

pub type Analysed<T> = Result<T, Obstacle>;

/// What an expression is, in terms of the candidate.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Word(Formula),
    /// The cell that this name of a query runs over.
    Member(SlotId),
    /// The first of a group's members that pass a filter.
    Leader {
        among: usize,
        scan: Scan,
    },
    /// Any other cell: its row and column.
    Pair(Formula, Formula),
    Members(Filter),
    Neighbours(Offsets, Filter),
    /// A given that is neither a word nor a cell.
    Given(usize),
}

/// An expression that the interpreter works out once a pick, in order.
#[derive(Clone, Copy, Debug)]
pub struct Given {
    pub expr: ExprId,
    /// The parameter that it is the argument for; later givens may read it.
    pub parameter: Option<SlotId>,
    /// Whether it is expected to differ from one pick to the next.
    pub varies: bool,
}

pub struct Analysis<'p> {
    pub program: &'p Program,
    pub ranking: Ranking,
    pub givens: Vec<Given>,
    pub names: FxHashMap<SlotId, Term>,
    /// The name of the cell that `Measure::Row` and its like are about.
    pub in_hand: Option<SlotId>,
    /// The candidate, where that is a cell.
    pub candidate_cell: Option<SlotId>,
    pub varying: SlotSet,
    /// The `def`s being followed, and that which the query is in.
    pub open_functions: Vec<FunctionId>,
    steps: usize,
}

impl<'p> Analysis<'p> {
    pub fn new(program: &'p Program, varying: SlotSet, within: Option<FunctionId>) -> Self {
        Self {
            program,
            ranking: Ranking::default(),
            givens: Vec::new(),
            names: FxHashMap::default(),
            in_hand: None,
            candidate_cell: None,
            varying,
            open_functions: within.into_iter().collect(),
            steps: 0,
        }
    }

    pub fn refuse<T>(&self, id: ExprId, reason: &str) -> Analysed<T> {
        Err(Obstacle::new(self.program[id].span, reason))
    }

    pub fn unknown<T>(&self, id: ExprId) -> Analysed<T> {
        match self.candidate_cell {
            Some(_) => self.refuse(
                id,
                "this is not made of the cell's position and counts of its neighbours by kind",
            ),
            None => {
                self.refuse(id, "this is not made of counts, sums and extreme cells of the group")
            }
        }
    }

    /// Whether it is the same for every candidate, and can be tried without leaving a trace.
    fn is_given(&self, id: ExprId) -> bool {
        self.program.walk(id).all(|part| match self.program[part].kind {
            ExprKind::Slot(slot) => !self.names.contains_key(&slot),
            ExprKind::After { .. }
            | ExprKind::Call(..)
            | ExprKind::Builtin { via: Some(_), .. } => false,
            _ => true,
        })
    }

    fn add_given(&mut self, expr: ExprId, parameter: Option<SlotId>) -> usize {
        let varies = self.program.walk(expr).any(|part| match &self.program[part].kind {
            ExprKind::Slot(slot) => *slot != BOARD && self.varying.contains(slot),
            ExprKind::Is(..) => true,
            ExprKind::Index(of, _) => matches!(self.program[*of].kind, ExprKind::Slot(BOARD)),
            ExprKind::Builtin { builtin, arguments, .. } => {
                *builtin == Builtin::Cells && arguments[0].is_some()
            }
            _ => false,
        });
        let same_slot =
            |given: &Given| match (&self.program[given.expr].kind, &self.program[expr].kind) {
                (ExprKind::Slot(a), ExprKind::Slot(b)) => a == b && given.parameter.is_none(),
                _ => false,
            };
        // A parameter may have been given another value since.
        let since =
            self.givens.iter().rposition(|given| given.parameter.is_some()).map_or(0, |at| at + 1);
        if let Some(known) =
            self.givens[since..].iter().position(same_slot).filter(|_| parameter.is_none())
        {
            return since + known;
        }
        self.givens.push(Given { expr, parameter, varies });
        self.givens.len() - 1
    }

    /// An expression that must not depend on the candidate.
    pub fn given(&mut self, id: ExprId) -> Analysed<usize> {
        if self.is_given(id) { Ok(self.add_given(id, None)) } else { self.unknown(id) }
    }

    /// A given that the keys kept for every cell would depend on.
    pub fn steady_given(&mut self, id: ExprId) -> Analysed<usize> {
        let given = self.given(id)?;
        if self.candidate_cell.is_some() && self.givens[given].varies {
            return self.refuse(id, "this changes from pick to pick, and every cell's key with it");
        }
        Ok(given)
    }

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

    fn of_cell(&mut self, id: ExprId, cell: &Term, what: Measure) -> Analysed<Formula> {
        let is_candidate = self.in_hand == self.candidate_cell;
        match (cell, what) {
            (&Term::Leader { among, scan }, what) => {
                Ok(Formula::Measure(Measure::First { among, scan, what: what.into() }))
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

    pub fn filter(&mut self, filter: Filter) -> usize {
        position_or_push(&mut self.ranking.filters, filter)
    }

    /// The count of the cells at some offsets from the candidate that pass a filter.
    pub fn around(&mut self, offsets: Offsets, mut filter: Filter) -> Formula {
        let varies = |test: &Test| self.givens[test.kind].varies;
        let sparse = filter.iter().copied().find(|test| varies(test) && !test.negated);
        if let Some(at) = filter.iter().position(varies).filter(|_| sparse.is_none()) {
            let test = Test { negated: false, ..filter.remove(at) };
            let with_it = self.around(offsets, [&filter[..], &[test]].concat());
            return Formula::arithmetic(
                Arithmetic::Subtract,
                self.around(offsets, filter),
                with_it,
            );
        }
        let at = position_or_push(&mut self.ranking.arounds, Around { offsets, filter, sparse });
        Formula::Measure(Measure::Around(at))
    }

    /// Follows a call into its `def`, and gives what `then` makes of the value that it returns.
    pub fn inside<T>(
        &mut self,
        call: ExprId,
        then: impl FnOnce(&mut Self, ExprId) -> Analysed<T>,
    ) -> Analysed<T> {
        let ExprKind::Call(callee, arguments) = &self.program[call].kind else {
            return then(self, call);
        };
        let function = &self.program[*callee];
        let (Some((last, lets)), false) =
            (function.body.split_last(), self.open_functions.contains(callee))
        else {
            return self.refuse(call, "this `def` calls itself");
        };
        let mut terms = Vec::new();
        for &argument in arguments {
            terms.push(if self.is_given(argument) { None } else { Some(self.settled(argument)?) });
        }
        for ((&parameter, &argument), term) in function.parameters.iter().zip(arguments).zip(terms)
        {
            self.bind(parameter, argument, term);
        }
        self.open_functions.push(*callee);
        for statement in lets {
            let StatementKind::Let(slot, value) = statement.kind else {
                return Err(Obstacle::new(
                    statement.span,
                    "a kernel follows a `def` only through `let` and `return`",
                ));
            };
            let term = if self.is_given(value) { None } else { Some(self.settled(value)?) };
            self.bind(slot, value, term);
        }
        let StatementKind::Return(Some(value)) = last.kind else { return self.unknown(call) };
        let result = self.inside(value, then);
        self.open_functions.pop();
        result
    }

    fn bind(&mut self, slot: SlotId, value: ExprId, term: Option<Term>) {
        self.varying.remove(&slot);
        self.names.remove(&slot);
        match term {
            Some(term) => drop(self.names.insert(slot, term)),
            None => {
                let given = self.add_given(value, Some(slot));
                self.varying.extend(self.givens[given].varies.then_some(slot));
            }
        }
    }

    /// A term that is worked out whether or not it is used, so that no candidate may fail at it.
    pub fn settled(&mut self, id: ExprId) -> Analysed<Term> {
        let term = self.term(id)?;
        let formulas = match &term {
            Term::Word(formula) => vec![formula.clone()],
            Term::Pair(row, col) => vec![row.clone(), col.clone()],
            Term::Leader { .. } => vec![self.of_cell(id, &term, Measure::Row)?],
            _ => Vec::new(),
        };
        if !formulas.is_empty() && self.in_hand != self.candidate_cell {
            return self.unknown(id);
        }
        self.ranking.conditions.extend(formulas.into_iter().map(Formula::succeeds));
        Ok(term)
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
            ExprKind::Cell(row, col) => Ok(Term::Pair(self.word(row)?, self.word(col)?)),
            ExprKind::Arithmetic(operator @ (Arithmetic::Add | Arithmetic::Subtract), a, b)
                if program[id].ty == Type::Cell =>
            {
                let (a, b) = (self.coordinates(a)?, self.coordinates(b)?);
                let pair = Term::Pair(
                    Formula::arithmetic(operator, a.0, b.0),
                    Formula::arithmetic(operator, a.1, b.1),
                );
                self.both_parts_settled(id, pair)
            }
            ExprKind::Arithmetic(Arithmetic::Subtract, a, b) if !program[id].ty.is_word() => {
                self.without(id, a, b)
            }
            ExprKind::Index(list, index)
                if program[id].ty == Type::Cell
                    && matches!(program[index].kind, ExprKind::Word(1)) =>
            {
                self.leader(id, list, Builtin::First)
            }
            _ if program[id].ty.is_word() => self.dependent_word(id).map(Term::Word),
            _ => self.unknown(id),
        }
        .and_then(|term| {
            if matches!(program[id].kind, ExprKind::Cell(..)) {
                self.both_parts_settled(id, term)
            } else {
                Ok(term)
            }
        })
    }

    /// The interpreter works out both parts of a cell even where only one is used.
    fn both_parts_settled(&mut self, id: ExprId, pair: Term) -> Analysed<Term> {
        let Term::Pair(row, col) = pair else { return self.unknown(id) };
        let after = |other: &Formula, part: &Formula| other.clone().succeeds().and(part.clone());
        Ok(Term::Pair(after(&col, &row), after(&row, &col)))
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
            ExprKind::In(value, kind) => match held(value) {
                Some(cell) => self.is(id, cell, kind, false),
                None => self.unknown(id),
            },
            ExprKind::Compare(comparison, a, b) => match (comparison, held(a)) {
                (Comparison::Equal | Comparison::NotEqual, Some(cell)) => {
                    self.is(id, cell, b, comparison == Comparison::NotEqual)
                }
                _ => Ok(Formula::compare(comparison, self.word(a)?, self.word(b)?)),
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
        let test = Test { kind: self.given(kind)?, negated };
        let filter = self.filter(vec![test]);
        self.of_cell(id, &cell, Measure::Passes(filter))
    }
}

fn position_or_push<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}
