//! Blocks, declarations and the simple statements.

use std::rc::Rc;

use super::Lowering;

use super::query::Visit;
use super::source::Consumer;
use crate::ir::{BOARD, ExprId, ExprKind, LayerId, Statement, StatementKind};
use crate::runtime::limits::with_stack;
use crate::vm::code::{Failure, General, Op};

impl<'p> Lowering<'p> {
    pub(super) fn block(&mut self, block: &'p [Statement]) {
        self.scoped(|this| block.iter().for_each(|statement| this.statement(statement)));
    }

    pub(super) fn statement(&mut self, statement: &'p Statement) {
        let shows_names = matches!(
            statement.kind,
            StatementKind::Assign { .. }
                | StatementKind::AssignPieces { .. }
                | StatementKind::Go(_)
        );
        let involved = statement
            .exprs()
            .into_iter()
            .filter(|_| shows_names)
            .map(|id| self.optimised.origin(id));
        let outer = std::mem::replace(
            &mut self.position.statement,
            Rc::new((statement.span, involved.collect())),
        );
        match statement.kind {
            // Their names last to the end of the block.
            StatementKind::Let(..)
            | StatementKind::Kinds(_)
            | StatementKind::Input(_)
            | StatementKind::Pick { .. } => {
                with_stack(|| self.statement_form(statement));
            }
            _ => self.with_own_registers(|this| this.scoped(|this| this.statement_form(statement))),
        }
        self.position.statement = outer;
    }

    fn statement_form(&mut self, statement: &'p Statement) {
        match &statement.kind {
            StatementKind::Input(input) => {
                for field in input.fields.iter().filter(|field| field.slot != BOARD) {
                    self.bind_new(field.slot);
                }
                self.emit(General::Input);
            }
            StatementKind::Kinds(kinds) => {
                for &(slot, value) in kinds {
                    self.declare(slot, value);
                    if self.program[slot].name == "empty" {
                        let empty = self.home(slot).word();
                        self.declared.empty = Some(empty);
                        self.emit(General::SetEmpty(empty));
                    }
                }
            }
            &StatementKind::Adjacency { offsets: id, wrapping } => {
                let offsets = self.object(id);
                self.emit_for(id, General::SetAdjacency { offsets, wrapping });
            }
            &StatementKind::Gravity { direction, anchors, limit } => {
                let given = self.arguments(&[Some(direction), anchors, limit]);
                self.emit(General::SetGravity(given));
            }
            &StatementKind::Pieces(layer, records) => self.first_pieces(layer, records),
            &StatementKind::Let(slot, value) => self.declare(slot, value),
            StatementKind::Assign { place, operator, value } => {
                self.assign(place, *operator, *value)
            }
            StatementKind::AssignPieces { owner, path, each, operator, value } => {
                self.assign_pieces(*owner, path, *each, *operator, *value)
            }
            StatementKind::If { arms, otherwise } => {
                let end = self.label();
                for (at, (condition, body)) in arms.iter().enumerate() {
                    let not_so = self.label();
                    self.branch(*condition, false, not_so);
                    self.block(body);
                    if at + 1 < arms.len() || !otherwise.is_empty() {
                        self.jump(Op::Jump, end);
                    }
                    self.place(not_so);
                }
                self.block(otherwise);
                self.place(end);
            }
            StatementKind::IfPick { query, head, then, otherwise } => {
                let [found, end] = [self.label(), self.label()];
                self.pick(*head, query, found);
                self.block(otherwise);
                self.jump(Op::Jump, end);
                self.place(found);
                self.block(then);
                self.place(end);
            }
            StatementKind::Pick { query, otherwise } => {
                let found = self.label();
                self.pick(statement.span, query, found);
                match otherwise {
                    Some(otherwise) => self.block(otherwise),
                    None => self.emit(General::Fail(Failure::NoCandidate {
                        query: query.span,
                        in_loop: self.position.varying.is_some(),
                    })),
                }
                self.place(found);
            }
            StatementKind::For { query, body } => {
                self.loop_by_arrays(query, body, |this| this.for_loop(statement, query, body));
            }
            StatementKind::Loop { kind, body } => self.repeat(statement, *kind, body),
            StatementKind::Search { head, cost, body } => self.search(statement, head, *cost, body),
            StatementKind::Go(arguments) => self.go(arguments),
            StatementKind::Continue | StatementKind::Break => {
                let exits = self.open.loops.last().expect("the checker has seen a loop round this");
                self.leave(exits[usize::from(matches!(statement.kind, StatementKind::Break))]);
            }
            StatementKind::Return(value) => {
                let (exit, to) =
                    self.open.returning.expect("there is always somewhere to return to");
                value.iter().for_each(|&value| self.value_into(value, to));
                self.leave(exit);
            }
            StatementKind::Do(call) => drop(self.value(*call)),
        }
    }

    fn first_pieces(&mut self, layer: LayerId, records: ExprId) {
        // The records of a query are never made: their fields go straight into the layer's table.
        if let ExprKind::Comprehension(list) = &self.program[records].kind {
            let add: Visit = &mut |this, _| {
                let add = this.add_piece(layer, list.element);
                this.emit(add);
            };
            return self.each_in_order(&list.query, None, None, &Consumer::default(), add);
        }
        let records = self.object(records);
        self.emit(General::AddPieces { layer, records });
    }
}
