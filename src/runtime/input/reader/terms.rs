//! The sizes and ranges of fields, each worked out no more often than it can change.
//!
//! In `rs[n] { k in 1..n, xs[k + 1] in 0..9 }`, `1..n` is the same for all records and `k + 1` is new
//! for each. So an expression's value is kept until a field that it names is set again.

use super::Read;
use crate::ir::{BOARD, ExprId, ExprKind, Field, Program, SlotId};
use crate::runtime::input::Scope;
use crate::runtime::value::Value;
use crate::source::Span;

pub struct Terms<'a> {
    program: &'a Program,
    pub scope: &'a mut dyn Scope,
    /// By expression.
    terms: Vec<Term>,
    /// By slot.
    pub fields: Vec<Known>,
}

#[derive(Clone, Default)]
struct Term {
    value: Option<Value>,
    /// Whether it names an earlier field of its own record.
    varies: bool,
}

#[derive(Clone, Default)]
pub struct Known {
    pub value: Option<Value>,
    /// Where a single field was last read.
    pub span: Option<Span>,
    /// The expressions that name it.
    users: Vec<ExprId>,
}

impl<'a> Terms<'a> {
    pub fn new(program: &'a Program, scope: &'a mut dyn Scope) -> Self {
        let terms = vec![Term::default(); program.exprs.len()];
        let fields = vec![Known::default(); program.slots.len()];
        let mut terms = Self { program, scope, terms, fields };
        terms.find_users(program.fields());
        terms
    }

    fn find_users(&mut self, fields: &[Field]) {
        for (at, field) in fields.iter().enumerate() {
            for expr in field.exprs() {
                // `cells(0)` reads the board without naming it.
                for slot in mentioned(self.program, expr).chain([BOARD]) {
                    self.fields[slot.0].users.push(expr);
                    self.terms[expr.0].varies |= fields[..at].iter().any(|it| it.slot == slot);
                }
            }
            self.find_users(field.inner());
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, expr: ExprId) -> Read<&Value> {
        match &mut self.terms[expr.0].value {
            Some(value) => Ok(value),
            _ if let ExprKind::Slot(slot) = self.program[expr].kind
                && let Some(value) = &self.fields[slot.0].value =>
            {
                Ok(value)
            }
            none => Ok(none.insert(self.scope.evaluate(expr)?)),
        }
    }

    /// Whether it may differ from one record of its list to the next.
    pub fn varies(&self, expr: ExprId) -> bool {
        self.terms[expr.0].varies
    }

    #[inline(always)]
    pub fn set(&mut self, slot: SlotId, value: Value) {
        let known = &mut self.fields[slot.0];
        known.users.iter().for_each(|user| self.terms[user.0].value = None);
        overwrite(&mut known.value, &value);
        self.scope.set(slot, value);
    }
}

/// A word over a word, which happens for every record, needs no clone and no drop.
#[inline(always)]
pub fn overwrite(place: &mut Option<Value>, value: &Value) {
    match (place, value) {
        (Some(Value::Word(old)), Value::Word(new)) => *old = *new,
        (place, _) => *place = Some(value.clone()),
    }
}

/// The names in an expression, in reading order.
pub fn mentioned(program: &Program, expr: ExprId) -> impl Iterator<Item = SlotId> {
    program.walk(expr).filter_map(|id| program.slot_of(id))
}
