//! Follows a call into its `def`, and reads its statements as one term.

use super::analysis::{Analysis, Term};
use crate::ir::{Clause, ClauseKind, ExprId, ExprKind, Function, SlotId, Statement, StatementKind};
use crate::kernels::{Fold, Formula, Measure};
use crate::runtime::limits::with_stack;
use crate::runtime::operator::Arithmetic;

const TOO_INVOLVED: &str = "a kernel follows a `def` only through `let`, `if`, `return`, and a \
                            `for` that adds up or finds something";
const LIST_TOO_INVOLVED: &str =
    "a kernel follows a `def` of a list only through `let` and `return`";

/// A nest of `for`s and `if`s as the clauses of one query, and the statement in the middle. Anything
/// but a loop is its own middle.
fn flattened(mut statement: &Statement) -> Option<(Vec<Clause>, &Statement)> {
    let mut clauses = Vec::new();
    loop {
        let body = match &statement.kind {
            StatementKind::For { query, body } if query.keys.is_empty() => {
                clauses.extend(&query.clauses);
                body
            }
            StatementKind::If { arms, otherwise }
                if !clauses.is_empty() && otherwise.is_empty() =>
            {
                let &[(value, ref body)] = &arms[..] else { return None };
                clauses.push(Clause { kind: ClauseKind::Where, value, span: statement.span });
                body
            }
            _ => return Some((clauses, statement)),
        };
        statement = body.first().filter(|_| body.len() == 1)?;
    }
}

impl<'p> Analysis<'p> {
    /// Gives what `then` makes of the list that an expression is, or that its `def` ends with.
    pub(super) fn inside(
        &mut self,
        list: ExprId,
        then: &dyn Fn(&mut Self, ExprId) -> Option<()>,
    ) -> Option<()> {
        if !matches!(self.program[list].kind, ExprKind::Call(..)) {
            return then(self, list);
        }
        for statement in &self.enter(list)?.body {
            match statement.kind {
                StatementKind::Let(slot, value) => self.declare(slot, value)?,
                StatementKind::Return(Some(value)) => {
                    self.inside(value, then)?;
                    return self.open_functions.pop().map(drop);
                }
                _ => return self.refuse(statement.span, LIST_TOO_INVOLVED),
            }
        }
        None
    }

    pub(super) fn result_of(&mut self, call: ExprId) -> Option<Term> {
        let function = self.enter(call)?;
        let result = self.returned(function, &Vec::from_iter(&function.body));
        self.open_functions.pop();
        result
    }

    /// Binds the parameters of a call. The caller takes the `def` off the open ones.
    fn enter(&mut self, call: ExprId) -> Option<&'p Function> {
        let program = self.program;
        let ExprKind::Call(callee, arguments) = &program[call].kind else { return None };
        if self.open_functions.contains(callee) {
            return self.refuse(program[call].span, "this `def` calls itself");
        }
        let terms: Option<Vec<_>> = arguments.iter().map(|&it| self.unless_invariant(it)).collect();
        let given = program[*callee].parameters.iter().zip(arguments);
        given.zip(terms?).for_each(|((&slot, &value), term)| self.bind(slot, value, term));
        self.open_functions.push(*callee);
        Some(&program[*callee])
    }

    fn unless_invariant(&mut self, value: ExprId) -> Option<Option<Term>> {
        if self.is_invariant(value) { Some(None) } else { self.settled(value).map(Some) }
    }

    pub(super) fn declare(&mut self, slot: SlotId, value: ExprId) -> Option<()> {
        self.unless_invariant(value).map(|term| self.bind(slot, value, term))
    }

    fn bind(&mut self, slot: SlotId, value: ExprId, term: Option<Term>) {
        self.varying.remove(&slot);
        self.names.remove(&slot);
        if term.is_none() {
            self.invariants.bind(self.program, slot, value);
            self.varying.extend(self.expr_varies(value).then_some(slot));
        }
        self.names.extend(term.map(|term| (slot, term)));
    }

    /// What a `def` returns when it has these statements left to run.
    fn returned(&mut self, def: &Function, left: &[&'p Statement]) -> Option<Term> {
        let (&statement, rest) = left.split_first()?;
        self.step(statement.span)?;
        let run = |this: &mut Self, block: &'p [Statement]| {
            let (names, path) = (this.names.clone(), block.iter().chain(rest.to_vec()));
            let term = with_stack(|| this.returned(def, &Vec::from_iter(path)));
            this.names = names;
            term
        };
        let Some((clauses, middle)) = flattened(statement) else {
            return self.refuse(statement.span, TOO_INVOLVED);
        };
        match middle.kind {
            StatementKind::Return(Some(value)) if clauses.is_empty() => return self.term(value),
            StatementKind::Return(Some(found)) => {
                return self.search(&clauses, found, &|this| run(this, &[]));
            }
            StatementKind::Let(slot, value) if clauses.is_empty() => {
                let term = match self.optimised.assigned[slot.0] {
                    true => Some(self.settled(value)?),
                    false => self.unless_invariant(value)?,
                };
                self.bind(slot, value, term);
            }
            StatementKind::Assign { ref place, operator, value }
                if place.path.is_empty()
                    && def.locals.contains(&place.slot)
                    && let Some(Term::Word(old)) = self.names.get(&place.slot).cloned() =>
            {
                let mut read = clauses.iter().map(|clause| clause.value).chain([value]);
                let only_adds = operator == Some(Arithmetic::Add)
                    && read.all(|id| self.program.mentions(id, place.slot) == 0);
                let amount = match clauses[..] {
                    [] => self.word(value)?,
                    _ if only_adds => {
                        self.add_up(&old, &clauses, value).or_else(|| self.blame(value))?
                    }
                    _ => return self.refuse(middle.span, TOO_INVOLVED),
                };
                let new = match (operator, old) {
                    (None, _) | (Some(Arithmetic::Add), Formula::Constant(0)) => amount,
                    (Some(operator), old) => old.arithmetic(operator, amount),
                };
                self.settle(&new)?;
                self.names.insert(place.slot, Term::Word(new));
            }
            StatementKind::If { ref arms, ref otherwise } if clauses.is_empty() => {
                let mut term = run(self, otherwise)?;
                for (condition, body) in arms.iter().rev() {
                    let (condition, then) = (self.word(*condition)?, run(self, body)?);
                    term = self.either(condition, then, term)?;
                }
                return Some(term);
            }
            _ => return self.refuse(middle.span, TOO_INVOLVED),
        }
        run(self, &[])
    }

    /// What a loop round `total += amount` adds to a total that was `old`.
    fn add_up(&mut self, old: &Formula, clauses: &[Clause], amount: ExprId) -> Option<Formula> {
        let sum = self.total(clauses, Some(amount))?;
        // A running total may overflow on the way to a sum that fits, unless the sizes add up too.
        let of_sizes = |fold: Fold| Fold { value: Formula::Abs(fold.value.into()), ..fold };
        let moved = match sum.clone() {
            Formula::Measure(Measure::Fold(it)) => {
                Formula::Measure(Measure::Fold(of_sizes(*it).into()))
            }
            Formula::Measure(Measure::NeighbourFold(at)) => {
                let (offsets, fold) = self.ranking.neighbour_folds[at].clone();
                self.neighbour_fold(offsets, of_sizes(fold))?
            }
            _ => return Some(sum),
        };
        self.settle(&Formula::Abs(old.clone().into()).arithmetic(Arithmetic::Add, moved))?;
        Some(sum)
    }

    /// A loop round `return found`, with `otherwise` for what follows it.
    fn search(
        &mut self,
        clauses: &[Clause],
        found: ExprId,
        otherwise: &dyn Fn(&mut Self) -> Option<Term>,
    ) -> Option<Term> {
        let mut names = clauses.iter().filter_map(|clause| clause.kind.slot());
        if names.any(|name| self.program.mentions(found, name) > 0) {
            let members = self.queried(clauses, &[], Some(found))?;
            let leader = self.leader(members).or_else(|| self.blame(found))?;
            return Some(Term::Leader(leader, Some(otherwise(self)?.into())));
        }
        let is_found = self.exists(clauses)?;
        let (then, otherwise) = (self.term(found)?, otherwise(self)?);
        self.either(is_found, then, otherwise)
    }
}
