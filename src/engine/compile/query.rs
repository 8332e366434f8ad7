//! Queries: nested loops that set their names and call whoever wants each combination.

use super::narrow::{Best, Narrower};
use super::source::CellSource;
use super::{Compiler, Context};
use crate::engine::code::{AnyCode, Code, Run};
use crate::engine::machine::Machine;
use crate::engine::slots::{Names, Rows};
use crate::ir::{self, ClauseKind};
use crate::limits::with_stack;
use crate::operator::Order;
use crate::value::{Buffer, ListBuilder, Value};

/// Says whether to go on.
type Visit<'v> = &'v mut dyn FnMut(&mut Machine) -> Run<bool>;

pub struct Query {
    /// A kernel that leaves out candidates that are of no interest to this query's user.
    narrower: Option<Narrower>,
    stages: Vec<Stage>,
    pub names: Names,
    pub keys: Vec<Key>,
}

/// A source, and the clauses up to the next one.
struct Stage {
    slot: usize,
    source: Source,
    steps: Vec<Step>,
}

enum Source {
    Cells(CellSource),
    List(Code<Value>),
}

enum Step {
    Where(Code<i64>),
    With(usize, AnyCode),
}

pub struct Key {
    pub order: Order,
    pub value: AnyCode,
}

/// A key's value, turned so that the least is the best.
pub type Rank = (i64, i64);

impl Key {
    #[inline]
    pub fn rank_of(&self, value: &Value) -> Rank {
        let (major, minor) = value.rank();
        (self.order.best_first(major), self.order.best_first(minor))
    }

    #[inline]
    pub fn rank(&self, m: &mut Machine) -> Run<Rank> {
        m.clock.spend(1)?;
        Ok(self.rank_of(&std::mem::ManuallyDrop::new(self.value.get(m)?)))
    }
}

fn run_stages(stages: &[Stage], m: &mut Machine, visit: Visit) -> Run<bool> {
    let (stage, inner) = stages.split_first().expect("a query has a source");
    match &stage.source {
        Source::Cells(cells) => cells.each(m, |m, cell| {
            m.slots.cells[stage.slot] = cell;
            run_steps(stage, inner, m, visit)
        }),
        Source::List(list) => {
            let list = list.get(m)?.into_list();
            for position in 0..list.len() {
                m.clock.spend(1)?;
                m.slots.set(stage.slot, list.at(position));
                if !run_steps(stage, inner, m, visit)? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
    }
}

#[inline(always)]
fn run_steps(stage: &Stage, inner: &[Stage], m: &mut Machine, visit: Visit) -> Run<bool> {
    for step in &stage.steps {
        match step {
            Step::Where(condition) if condition.get(m)? == 0 => return Ok(true),
            Step::Where(_) => {}
            Step::With(slot, value) => value.store(m, *slot)?,
        }
    }
    match inner.len() {
        0 => visit(m),
        1..4 => run_stages(inner, m, visit),
        _ => with_stack(|| run_stages(inner, m, visit)),
    }
}

impl Query {
    /// What its kernel leaves of the first source, if it has one that takes the work.
    #[inline]
    pub fn narrow(&self, m: &mut Machine) -> Option<Best> {
        self.narrower.as_ref()?.best(m)
    }

    /// Visits the combinations as they come, whatever the keys say.
    #[inline]
    pub fn each(&self, m: &mut Machine, best: Option<Best>, visit: Visit) -> Run<()> {
        match best {
            Some(Best::Groups(groups)) => self.each_of(m, groups, visit),
            Some(Best::Cell(cell)) => self.each_of(m, cell.map(Value::Cell), visit),
            None => run_stages(&self.stages, m, visit).map(drop),
        }
    }

    fn each_of(
        &self,
        m: &mut Machine,
        elements: impl IntoIterator<Item = Value>,
        visit: Visit,
    ) -> Run<()> {
        for element in elements {
            m.slots.set(self.stages[0].slot, element);
            if !run_steps(&self.stages[0], &[], m, visit)? {
                break;
            }
        }
        Ok(())
    }

    /// Its source, if that alone decides how many combinations there are.
    pub fn bare_cells(&self) -> Option<&CellSource> {
        match &self.stages[..] {
            [Stage { source: Source::Cells(cells), steps, .. }] if steps.is_empty() => Some(cells),
            _ => None,
        }
    }

    /// Its one name and its source, if that is all there is to it.
    pub fn into_bare_cells(mut self) -> Result<(usize, CellSource), Box<Self>> {
        let is_bare = self.keys.is_empty() && self.bare_cells().is_some();
        match self.stages.pop_if(|_| is_bare) {
            Some(Stage { slot, source: Source::Cells(cells), .. }) => Ok((slot, cells)),
            _ => Err(Box::new(self)),
        }
    }

    /// Every combination, as they come. Give the rows back to the machine after use.
    #[inline]
    pub fn rows(&self, m: &mut Machine, best: Option<Best>) -> Run<Rows> {
        let mut rows = m.borrow_rows();
        self.each(m, best, &mut |m| self.names.save(&m.slots, &mut rows).map(|()| true))?;
        Ok(rows)
    }

    /// The numbers of the rows, in the order of the keys; none if there are no keys.
    pub fn order(&self, m: &mut Machine, rows: &Rows) -> Run<Option<Buffer<usize>>> {
        let width = self.keys.len();
        if width == 0 {
            return Ok(None);
        }
        let mut ranks = Buffer::with_capacity(rows.len().saturating_mul(width))?;
        for row in 0..rows.len() {
            self.names.load(&mut m.slots, rows, row);
            self.keys.iter().try_for_each(|key| ranks.push(key.rank(m)?))?;
        }
        let mut order = Buffer::collect(0..rows.len())?;
        order.sort_unstable_by_key(|&row| (&ranks[row * width..][..width], row));
        Ok(Some(order))
    }

    /// Visits the combinations in the order of the keys.
    pub fn each_in_order(&self, m: &mut Machine, visit: Visit) -> Run<()> {
        let best = self.narrow(m);
        if self.keys.is_empty() {
            return self.each(m, best, visit);
        }
        let rows = self.rows(m, best)?;
        for &row in self.order(m, &rows)?.unwrap_or_default().iter() {
            self.names.load(&mut m.slots, &rows, row);
            if !visit(m)? {
                break;
            }
        }
        m.return_rows(rows);
        Ok(())
    }
}

impl Compiler<'_> {
    pub(super) fn query(&self, query: &ir::Query) -> Query {
        self.in_query(|| Query {
            narrower: None,
            stages: self.stages(&query.clauses),
            names: Names::new(self.program, query.slots()),
            keys: query
                .keys
                .iter()
                .map(|key| Key { order: key.order, value: self.any(key.value) })
                .collect(),
        })
    }

    /// A query that may yield only its best candidates.
    pub(super) fn narrowed(&self, query: &ir::Query, narrower: Option<Narrower>) -> Query {
        let context = self.context.get();
        let standing_by = context.standing_by || narrower.is_some();
        Query { narrower, ..self.within(Context { standing_by, ..context }, || self.query(query)) }
    }

    fn stages(&self, clauses: &[ir::Clause]) -> Vec<Stage> {
        let mut stages: Vec<Stage> = Vec::new();
        let mut clauses = clauses.iter().peekable();
        while let Some(clause) = clauses.next() {
            let step = match clause.kind {
                ClauseKind::Where => Step::Where(self.word(clause.value)),
                ClauseKind::With(slot) => Step::With(slot.0, self.any(clause.value)),
                ClauseKind::Source(slot) => {
                    let source = match self
                        .cell_source(clause.value, clauses.peek().map(|&next| (slot, next)))
                    {
                        Some((cells, took_next)) => {
                            clauses.next_if(|_| took_next);
                            Source::Cells(cells)
                        }
                        None => Source::List(self.object(clause.value)),
                    };
                    stages.push(Stage { slot: slot.0, source, steps: Vec::new() });
                    continue;
                }
            };
            stages.last_mut().expect("a query starts with a source").steps.push(step);
        }
        stages
    }

    pub(super) fn comprehension(&self, list: &ir::Comprehension) -> Code<Value> {
        let (query, element) = (self.query(&list.query), self.in_query(|| self.any(list.element)));
        Code::new(move |m| {
            let mut list = ListBuilder::default();
            query.each_in_order(m, &mut |m| list.push(element.get(m)?).map(|()| true))?;
            Ok(Value::List(list.finish()))
        })
    }
}
