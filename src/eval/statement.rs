//! Blocks, declarations and the simple statements.

use super::{Evaluator, Flow};
use crate::engine::Run;
use crate::ir::{Statement, StatementKind};
use crate::runtime::assign::Change;
use crate::runtime::builtins::Adjacency;
use crate::runtime::explain;
use crate::runtime::limits::with_stack;
use crate::runtime::observe::{Event, Fact};
use crate::runtime::value::Value;

impl<'a> Evaluator<'a> {
    pub(super) fn block(&mut self, block: &'a [Statement]) -> Run<Flow> {
        for statement in block {
            self.note(Fact::Statement(statement));
            match with_stack(|| self.statement(statement)) {
                Ok(Flow::Next) => {}
                Ok(flow) => return Ok(flow),
                Err(fault) => {
                    self.emit_fault(statement.span);
                    return Err(fault.or_at(statement.span));
                }
            }
        }
        Ok(Flow::Next)
    }

    fn statement(&mut self, statement: &'a Statement) -> Run<Flow> {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Input(_) => {
                let input =
                    self.host.input.take().expect("`input` is declared once, outside loops");
                self.unobserved(|this| input.fill(this.program, this))?;
                self.watchers.written = None;
                self.emit(span, Event::Input)?;
            }
            StatementKind::Kinds(kinds) => {
                for &(slot, value) in kinds {
                    self.names[slot.0] = self.value(value)?;
                    if self.program[slot].name == "empty" {
                        self.laws.empty = self.names[slot.0].word();
                    }
                }
                self.emit(span, Event::Kinds)?;
            }
            &StatementKind::Adjacency { offsets, wrapping } => {
                let adjacency = Adjacency::symmetric(self.value(offsets)?.into_list(), wrapping);
                self.laws.adjacency = adjacency.map_err(|fault| self.raised_by(offsets, fault))?;
            }
            &StatementKind::Gravity { direction, anchors, limit } => {
                let given = [Some(direction), anchors, limit].into_iter();
                let given = given.map(|id| id.map(|id| self.value(id)).transpose());
                let given = given.collect::<Run<Vec<_>>>()?;
                self.laws.gravity = self.laws.gravity.overridden(&given)?;
            }
            &StatementKind::Pieces(layer, records) => {
                let records = self.value(records)?;
                self.pieces.add_records(layer, &records)?;
                self.emit(span, Event::Pieces)?;
            }
            &StatementKind::Let(slot, value) => {
                self.names[slot.0] = self.value(value)?;
                self.emit(span, Event::Assign(slot, None))?;
            }
            &StatementKind::Assign { ref place, operator, value } => {
                let change = Change { operator, value: &self.value(value)? };
                self.assign(statement, place, &change)?;
            }
            &StatementKind::AssignPieces { owner, ref path, each, operator, value } => {
                let change = Change { operator, value: &self.value(value)? };
                self.assign_pieces(statement, owner, path, each, &change)?;
            }
            StatementKind::If { arms, otherwise } => {
                for (condition, body) in arms {
                    if self.holds(*condition)? {
                        return self.block(body);
                    }
                }
                return self.block(otherwise);
            }
            StatementKind::IfPick { query, head, then, otherwise } => {
                let found = self.pick(*head, query)?;
                return self.block(if found { then } else { otherwise });
            }
            StatementKind::Pick { query, otherwise } => {
                if !self.pick(span, query)? {
                    let error = || explain::no_candidate(query.span, self.loop_depth > 0);
                    return self.block(otherwise.as_deref().ok_or_else(error)?);
                }
            }
            StatementKind::For { query, body } => {
                return self.looping(statement, body, |this, run| this.for_loop(run, query));
            }
            StatementKind::Loop { kind, body } => {
                return self.looping(statement, body, |this, run| this.repeat(run, *kind));
            }
            StatementKind::Search { head, body, .. } => {
                return self.looping(statement, body, |this, run| this.search(run, head));
            }
            StatementKind::Go(arguments) => self.go(statement, arguments)?,
            StatementKind::Break => return Ok(Flow::Break),
            StatementKind::Continue => return Ok(Flow::Continue),
            StatementKind::Return(None) => return Ok(Flow::Return(Value::default())),
            StatementKind::Return(Some(value)) => return self.value(*value).map(Flow::Return),
            StatementKind::Do(call) => drop(self.value(*call)?),
        }
        Ok(Flow::Next)
    }
}
