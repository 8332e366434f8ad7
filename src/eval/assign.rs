//! Assignments. The right side is read first, then the indices, then the old values.

use super::Evaluator;
use crate::engine::Run;
use crate::ir::{Access, BOARD, ExprId, Place, Statement};
use crate::runtime::assign::Change;
use crate::runtime::observe::Event;

impl Evaluator<'_> {
    pub(super) fn assign(&mut self, statement: &Statement, to: &Place, change: &Change) -> Run<()> {
        let Place { slot, ref path } = *to;
        let indices = self.values(path.iter().filter_map(Access::index))?;
        let assigned = match (slot, indices.first()) {
            (BOARD, Some(cells)) => {
                let each = matches!(path[..], [Access::Indices { each: true, .. }]);
                change.assign_board(self, cells.cells(), each)
            }
            _ => change.assign(&mut self.names[slot.0], path, &indices),
        };
        if slot == BOARD && indices.is_empty() {
            self.watchers.written = None;
        }
        assigned.map_err(|fault| self.raised_in(statement, fault))?;
        self.emit(statement.span, Event::Assign(slot, indices.first()))
    }

    pub(super) fn assign_pieces(
        &mut self,
        statement: &Statement,
        owner: ExprId,
        path: &[Access],
        each: bool,
        change: &Change,
    ) -> Run<()> {
        let pieces = self.value(owner)?;
        let indices = self.values(path.iter().filter_map(Access::index))?;
        let assigned = change.assign_pieces(&mut self.pieces, &pieces, path, &indices, each);
        assigned.map_err(|fault| self.raised_in(statement, fault))?;
        let (Some(layer), Access::Field(field)) = (self.program[owner].ty.layer(), path[0]) else {
            unreachable!("the place starts with a field of a piece")
        };
        self.emit(statement.span, Event::AssignPieces(layer, field))
    }
}
