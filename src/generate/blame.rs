//! Finds the parts of an input that make a requirement fail, and what would mend them.
//!
//! It goes down the failed condition while the run's names still have their values. For
//! `all(cell is wall for cell in border())` it goes through the query, and each cell that is no wall
//! gives the fix "make this a wall". So a search meets most requirements in one step, and leaves the
//! rest of a random input as it was. A fix is only a guess: the next run says whether it helped.
//!
//! The same walk says how far the condition is from holding, which tells a search whether it is
//! getting nearer.

use super::fixes::{Fix, Fixer, Leads};
use super::requirements::Requirement;
use super::survey::Survey;
use super::{Dice, Generator};
use crate::ir::{Clause, ClauseKind, Comprehension, ExprId, ExprKind, Program, StatementKind};
use crate::runtime::builtins::Builtin;
use crate::runtime::input::Scope;
use crate::runtime::input::allowed::steps;
use crate::runtime::limits::with_stack;
use crate::runtime::operator::Comparison;
use crate::runtime::value::{Cell, Kind, List, Type, Value};

/// The conditions, names and elements that one failure is followed through.
const STEPS: usize = 200_000;
/// A range may be far too long to compare.
const COMPARED: usize = 1 << 16;
/// The distance of a part that cannot be worked out. It is large, since an earlier part must be guarding it.
const UNKNOWN: u64 = 1 << 20;

pub struct Blame<'a> {
    program: &'a Program,
    survey: &'a Survey,
    scope: &'a mut dyn Scope,
    dice: &'a mut Dice,
    leads: Leads,
    steps_left: usize,
}

/// The methods give `None` where there is nothing to learn, which is no fault.
impl<'a> Blame<'a> {
    /// With the distance, which is less for a run that came nearer.
    pub fn leads(
        Generator { program, survey, .. }: &'a Generator,
        requirement: &Requirement,
        scope: &'a mut dyn Scope,
        dice: &'a mut Dice,
    ) -> (Leads, Option<u64>) {
        let mentions = requirement.names.iter().filter_map(|&it| program.slot_of(it)).collect();
        let leads = Leads { mentions, ..Leads::default() };
        let mut blame = Self { program, survey, scope, dice, leads, steps_left: STEPS };
        let distance = requirement.demand.map(|demand| {
            requirement.names.iter().for_each(|&name| _ = blame.suspect(name));
            if program[demand].ty == Type::Truth {
                return blame.condition(demand, true);
            }
            blame.length(demand, 1);
            blame.value(demand).map_or(UNKNOWN, |it| it.list().len().abs_diff(1) as u64)
        });
        (blame.leads, distance)
    }

    fn value(&mut self, expr: ExprId) -> Option<Value> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        self.scope.evaluate(expr).ok()
    }

    fn fix(&mut self, fix: impl Fn(&mut Fixer) -> Option<()> + 'static) -> Option<()> {
        self.leads.fixes.push(Box::new(fix));
        Some(())
    }

    /// Where there is no fix, a random change is best made at what a name holds.
    fn suspect(&mut self, name: ExprId) -> Option<()> {
        let guess: Fix = match self.value(name)? {
            Value::Cell(cell) => Box::new(move |it| it.disturb(cell)),
            record @ Value::Record(_) => Box::new(move |it| it.redraw(&record)),
            line if is_cells(&self.program[name].ty) => {
                Box::new(move |it| it.reorder(line.cells()))
            }
            _ => return None,
        };
        self.leads.guesses.push(guess);
        Some(())
    }

    /// What a name or a call of a one-line `def` stands for. It sets that `def`'s parameters.
    fn definition(&mut self, mut id: ExprId) -> Option<ExprId> {
        let program = self.program;
        loop {
            id = match &program[id].kind {
                ExprKind::Slot(slot) if let Some(&value) = self.survey.definitions.get(slot) => {
                    value
                }
                ExprKind::Call(callee, arguments)
                    if let [statement] = &program[*callee].body[..]
                        && let StatementKind::Return(Some(result)) = statement.kind
                        && !self.survey.effects.is_recursive(*callee) =>
                {
                    let values: Option<Vec<_>> =
                        arguments.iter().map(|&it| self.value(it)).collect();
                    for (&parameter, value) in program[*callee].parameters.iter().zip(values?) {
                        self.scope.set(parameter, value);
                    }
                    result
                }
                _ => return Some(id),
            };
        }
    }

    /// Looks for fixes that would give a condition the `wanted` value, and says how far it is from that.
    fn condition(&mut self, id: ExprId, wanted: bool) -> u64 {
        match self.value(id) {
            Some(value) if value == wanted.into() => 0,
            Some(_) => with_stack(|| self.failed(id, wanted)).unwrap_or(1).max(1),
            None => UNKNOWN,
        }
    }

    /// The same for one that has the other value. Where only fixes are found, it is one step away.
    fn failed(&mut self, id: ExprId, wanted: bool) -> Option<u64> {
        let program = self.program;
        match (&program[self.definition(id)?].kind, wanted) {
            (&ExprKind::Not(inner), _) => Some(self.condition(inner, !wanted)),
            (&ExprKind::And(a, b), true) | (&ExprKind::Or(a, b), false) => {
                Some(self.condition(a, wanted).saturating_add(self.condition(b, wanted)))
            }
            // One side is enough, so the fixes of the other are dropped.
            (&ExprKind::And(a, b) | &ExprKind::Or(a, b), _) => {
                let [fixed, other] = self.dice.pick(&[[a, b], [b, a]]);
                let (first, kept) = (self.condition(fixed, wanted), self.leads.fixes.len());
                let second = self.condition(other, wanted);
                self.leads.fixes.truncate(kept);
                Some(first.min(second))
            }
            (&ExprKind::Is(cell, kind), _) => self.set(cell, kind, wanted).and(None),
            (&ExprKind::Compare(comparison, a, b), _) => {
                let (left, right) = (self.value(a)?, self.value(b)?);
                self.comparison(comparison, (a, &left), (b, &right), wanted);
                let is_strict = matches!(comparison, Comparison::Less | Comparison::Greater);
                Some(gap(&left, &right).saturating_add(is_strict.into()))
            }
            (&ExprKind::In(item, list), _) => {
                let (value, Value::List(items)) = (self.value(item)?, self.value(list)?) else {
                    return None;
                };
                self.membership(item, (list, &items), wanted);
                let mut all = items.iter().take(COMPARED);
                match items {
                    _ if !wanted => Some(all.filter(|other| *other == value).count() as u64),
                    List::Range { len: len @ 1.., .. } => {
                        Some(gap(&value, &all.next()?).min(gap(&value, &items.nth(len - 1))))
                    }
                    _ => all.map(|other| gap(&value, &other)).min(),
                }
            }
            (ExprKind::Builtin { builtin: Builtin::All, arguments, .. }, _) => {
                self.quantified(arguments[0]?, wanted, wanted)
            }
            (ExprKind::Builtin { builtin: Builtin::Any, arguments, .. }, _) => {
                self.quantified(arguments[0]?, !wanted, wanted)
            }
            _ => None,
        }
    }

    /// For an `all` or an `any`. Either every element of its list must have the `wanted` value, and
    /// the distance is the count of those that have not; or one must.
    fn quantified(&mut self, list: ExprId, is_of_all: bool, wanted: bool) -> Option<u64> {
        let (items, element) = (self.value(list)?.into_list(), self.program[list].ty.element()?);
        match self.query(list) {
            _ if *element != Type::Truth => self.length(list, wanted.into()),
            Some(list) if is_of_all => {
                self.each(&list.query.clauses, &mut |it| it.offender(list, list.element, wanted))
            }
            Some(list) => self.admit_one(list).map(|()| _ = self.condition(list.element, wanted)),
            None => None,
        };
        is_of_all.then(|| match element {
            Type::Truth => items.iter().filter(|item| *item != wanted.into()).count() as u64,
            Type::List(_) => items.iter().map(|item| item.list().len() as u64).sum(),
            _ => items.len() as u64,
        })
    }

    /// The query that a list is.
    fn query(&mut self, list: ExprId) -> Option<&'a Comprehension> {
        let program = self.program;
        let ExprKind::Comprehension(list) = &program[self.definition(list)?].kind else {
            return None;
        };
        Some(list)
    }

    fn set(&mut self, cell: ExprId, kind: ExprId, is_inside: bool) -> Option<()> {
        let Value::Cell(cell) = self.value(cell)? else { return None };
        let kind = self.kind(kind)?;
        self.set_all(vec![cell], kind, is_inside)
    }

    fn set_all(&mut self, cells: Vec<Cell>, kind: Value, is_inside: bool) -> Option<()> {
        self.fix(move |it| it.set(&cells, &kind, is_inside))
    }

    /// A kind that speaks of what cells hold, and not of pieces.
    fn kind(&mut self, kind: ExprId) -> Option<Value> {
        self.value(kind).filter(|kind| Kind::of_values(kind).is_some())
    }

    /// The `K` of a list that is `cells(K)`.
    fn kind_of_cells(&mut self, list: ExprId) -> Option<Value> {
        let list = self.definition(list)?;
        self.kind(self.program.kind_of_cells(list)?)
    }

    /// An argument of an expression that is a call of this built-in.
    fn argument(&mut self, call: ExprId, wanted: Builtin, position: usize) -> Option<ExprId> {
        let program = self.program;
        match &program[self.definition(call)?].kind {
            ExprKind::Builtin { builtin, arguments, .. } if *builtin == wanted => {
                arguments[position]
            }
            _ => None,
        }
    }

    /// The `cell` of `board[cell]`.
    fn board_index(&self, id: ExprId) -> Option<ExprId> {
        let ExprKind::Index(grid, cell) = self.program[id].kind else { return None };
        self.program.is_board(grid).then_some(cell)
    }

    fn comparison(
        &mut self,
        comparison: Comparison,
        (a, left): (ExprId, &Value),
        (b, right): (ExprId, &Value),
        wanted: bool,
    ) -> Option<()> {
        let fits = |left, right| comparison.holds(left, right) == wanted;
        let wants_equal = fits(0, 0) && !fits(0, 1) && !fits(1, 0);
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        match (left, right) {
            _ if is_equality && let Some(cell) = self.board_index(a) => {
                self.set(cell, b, wants_equal)
            }
            (_, &Value::Word(bound)) if let Some(list) = self.argument(a, Builtin::Count, 0) => {
                self.length_near(list, bound, |count| fits(count, bound))
            }
            (&Value::Word(bound), _) if let Some(list) = self.argument(b, Builtin::Count, 0) => {
                self.length_near(list, bound, |count| fits(bound, count))
            }
            (&Value::Cell(from), &Value::Cell(to)) if wants_equal => {
                self.fix(move |it| it.shift(from, to))
            }
            (Value::List(left), Value::List(right)) if wants_equal => {
                self.same_cells(a, left, right).or_else(|| self.same_cells(b, right, left))
            }
            _ => None,
        }
    }

    /// For `cells(K) == wanted`.
    fn same_cells(&mut self, list: ExprId, found: &List, wanted: &List) -> Option<()> {
        let kind = self.kind_of_cells(list)?;
        let extra = found.cells().iter().filter(|&&it| !wanted.covers(&Value::Cell(it)));
        self.set_all(extra.copied().collect(), kind.clone(), false);
        self.set_all(wanted.cells().into(), kind, true)
    }

    fn membership(
        &mut self,
        item: ExprId,
        (list, items): (ExprId, &List),
        wanted: bool,
    ) -> Option<()> {
        match self.value(item)? {
            _ if let Some(cell) = self.board_index(item) => self.set(cell, list, wanted),
            _ if !wanted || items.is_empty() => None,
            // Moving the cell into what can be reached would do too, but gives the dullest of inputs.
            Value::Cell(from) if let Some(through) = self.argument(list, Builtin::Reach, 1) => {
                let (kind, way) = (self.kind(through)?, self.way_to(from, items.cells()));
                self.set_all(way, kind, true)
            }
            Value::Cell(from) => {
                let to = self.dice.pick(items.cells());
                self.fix(move |it| it.shift(from, to))
            }
            _ => {
                let counted = self.argument(item, Builtin::Count, 0)?;
                let count = items.word_at(self.dice.below(items.len().min(20)));
                self.length(counted, count)
            }
        }
    }

    /// The cells strictly between one and the nearest of some others, along a random shortest way.
    fn way_to(&mut self, mut at: Cell, targets: &[Cell]) -> Vec<Cell> {
        const LONGEST: u64 = 1 << 12;
        let nearest = targets.iter().copied().min_by_key(|&to| steps(at, to));
        let Some(to) = nearest.filter(|&to| steps(at, to) < LONGEST) else { return Vec::new() };
        let mut way = Vec::new();
        while steps(at, to) > 1 {
            if self.dice.position(0, steps(at, to) - 1) < at.row.abs_diff(to.row) {
                at.row += (to.row - at.row).signum();
            } else {
                at.col += (to.col - at.col).signum();
            }
            way.push(at);
        }
        way
    }

    /// For a length that is compared with a bound: not always the bound itself, where others fit.
    fn length_near(&mut self, list: ExprId, bound: i64, fits: impl Fn(i64) -> bool) -> Option<()> {
        let spread = self.dice.magnitude(bound.clamp(1, 1 << 20) as u64) as i64;
        let offsets = [spread - 1, 1 - spread, 0, 1, -1].into_iter();
        let count = offsets.map(|by| bound.saturating_add(by)).find(|&it| it >= 0 && fits(it))?;
        self.length(list, count)
    }

    /// Looks for fixes that would give a list `count` elements.
    fn length(&mut self, list: ExprId, count: i64) -> Option<()> {
        let count = usize::try_from(count).ok()?;
        if let Some(kind) = self.kind_of_cells(list) {
            return self.fix(move |it| it.count(&kind, count));
        }
        let Value::List(items) = self.value(list)? else { return None };
        let (query, excess) = (self.query(list), items.len().saturating_sub(count));
        let element = self.program[list].ty.element()?;
        if excess == 0 {
            return self.admit_one(query?);
        } else if !is_cells(element)
            && (*element != Type::Cell || query.is_some() && self.dice.one_in(2))
        {
            return self.turn_away(query?, excess, items.len());
        }
        // The largest groups stay. The others go, or are joined on to the largest of all.
        let mut groups: Vec<_> = items.iter().map(|item| item.cells().to_vec()).collect();
        self.dice.shuffle(&mut groups);
        groups.sort_by_key(Vec::len);
        let largest = groups.last()?.clone();
        let joins = count > 0 && is_cells(element) && groups.len() <= 500 && self.dice.one_in(2);
        for group in groups.into_iter().take(excess).filter(|group| !group.is_empty()) {
            let way = joins.then(|| self.way_to(group[0], &largest));
            self.fix(move |it| match &way {
                Some(way) => it.copy(group[0], way),
                None => it.clear(&group),
            });
        }
        Some(())
    }

    /// Looks for fixes that would have a query's `where` turn away `excess` of its `all` candidates.
    fn turn_away(&mut self, list: &Comprehension, mut excess: usize, mut all: usize) -> Option<()> {
        let test =
            list.query.clauses.iter().rfind(|clause| clause.kind == ClauseKind::Where)?.value;
        self.each(&list.query.clauses, &mut |this| {
            if this.dice.below(all) < excess {
                excess -= 1;
                this.offender(list, test, false);
            }
            all = all.saturating_sub(1);
            Some(())
        })
    }

    /// For a query's present candidate, which is to give `test` the `wanted` value. If the test does
    /// not say how, the candidate itself is to blame.
    fn offender(&mut self, list: &Comprehension, test: ExprId, wanted: bool) -> Option<()> {
        if self.value(test)? == wanted.into() {
            return None;
        }
        let before = self.leads.fixes.len();
        self.condition(test, wanted);
        if self.leads.fixes.len() > before {
            return Some(());
        }
        let source = list.query.clauses[0];
        let name =
            self.program.walk(test).find(|&it| self.program.slot_of(it) == source.kind.slot())?;
        match self.value(name)? {
            record @ Value::Record(_) => self.fix(move |it| it.redraw(&record)),
            Value::Word(word) if let Some(list) = self.program.slot_of(source.value) => {
                self.fix(move |it| it.replace(list, word))
            }
            _ => self.suspect(name),
        }
    }

    /// Calls `visit` with a query's names set to each of its candidates.
    fn each(
        &mut self,
        clauses: &[Clause],
        visit: &mut dyn FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let Some((clause, rest)) = clauses.split_first() else { return visit(self) };
        let value = self.value(clause.value)?;
        with_stack(|| match clause.kind {
            ClauseKind::Where => (value == true.into()).then(|| self.each(rest, visit))?,
            ClauseKind::With(slot) => {
                self.scope.set(slot, value);
                self.each(rest, visit)
            }
            ClauseKind::Source(slot) => {
                for item in value.list().iter() {
                    self.steps_left = self.steps_left.checked_sub(1)?;
                    self.scope.set(slot, item);
                    self.each(rest, visit);
                }
                Some(())
            }
        })
    }

    /// Sets a query's names at random, and looks for fixes that would get them past its `where`s.
    fn admit_one(&mut self, list: &Comprehension) -> Option<()> {
        for clause in &list.query.clauses {
            match clause.kind {
                ClauseKind::Where => _ = self.condition(clause.value, true),
                ClauseKind::With(slot) => {
                    let value = self.value(clause.value)?;
                    self.scope.set(slot, value);
                }
                ClauseKind::Source(slot) => {
                    let items = self.value(clause.value)?.into_list();
                    if items.is_empty() {
                        self.length(clause.value, 1);
                        return None;
                    }
                    self.scope.set(slot, items.at(self.dice.below(items.len())));
                }
            }
        }
        Some(())
    }
}

fn is_cells(ty: &Type) -> bool {
    matches!(ty, Type::List(element) if **element == Type::Cell)
}

/// How far two values are from being equal.
fn gap(a: &Value, b: &Value) -> u64 {
    match (a, b) {
        (Value::Word(a), Value::Word(b)) => a.abs_diff(*b),
        (&Value::Cell(a), &Value::Cell(b)) => steps(a, b),
        (Value::List(a), Value::List(b)) => {
            let unlike = a.iter().zip(b.iter()).take(COMPARED).filter(|(a, b)| a != b).count();
            unlike.saturating_add(a.len().abs_diff(b.len())) as u64
        }
        (Value::Grid(a), Value::Grid(b)) => {
            a.values().iter().zip(b.values()).filter(|(a, b)| a != b).count() as u64
        }
        _ => 1,
    }
}
