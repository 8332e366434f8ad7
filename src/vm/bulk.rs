//! The commonest loops over cells, with no instruction run for each pass.

use super::Machine;
use super::code::KindOperand;
use super::registers::Object;
use crate::engine::Run;
use crate::runtime::meter;
use crate::runtime::value::Cell;

impl Machine<'_> {
    /// As [`Self::count_of_kind`], if one comparison tests the kind.
    #[inline(always)]
    pub(super) fn count_in_interval(&mut self, cells: Object, kind: &KindOperand) -> Option<i64> {
        let (values, shape) = (self.board.fresh_values()?, self.board.shape());
        let interval = self.registers.interval(kind)?;
        let mut found = 0;
        let cells = self.registers[cells].stored_cells().filter(|_| self.fuel >= 0)?;
        for &cell in cells.iter() {
            if let Some(index) = shape.index_of(cell) {
                found += i64::from(interval.covers(*values.get(index)?));
            }
        }
        self.fuel -= cells.len() as i64;
        Some(found)
    }

    pub(super) fn count_of_kind(&mut self, cells: Object, kind: &KindOperand) -> Run<i64> {
        let (cells, kind) = (self.registers[cells].cells(), self.registers.kind(kind));
        meter::spend(cells.len())?;
        let held = cells.iter().filter_map(|&cell| self.board.get(cell));
        Ok(held.filter(|&held| kind.covers(held)).count() as i64)
    }

    /// Says whether the corners are those of a square of the board, and so whether it has turned.
    /// A turn moves the cells of each ring of the square in cycles of four.
    pub(super) fn turn_square(&mut self, turns: i64, mut first: Cell, mut last: Cell) -> Run<bool> {
        let is_square = [first, last].iter().all(|&corner| self.board.shape().holds(corner))
            && first.row <= last.row
            && last.row - first.row == last.col - first.col;
        if !is_square {
            return Ok(false);
        }
        while first.row < last.row {
            meter::spend((last.row - first.row) as usize * 4)?;
            for along in 0..last.row - first.row {
                let clockwise = [
                    Cell::new(first.row, first.col + along),
                    Cell::new(first.row + along, last.col),
                    Cell::new(last.row, last.col - along),
                    Cell::new(last.row - along, first.col),
                ];
                self.board.shift(&clockwise, turns)?;
            }
            first = Cell::new(first.row + 1, first.col + 1);
            last = Cell::new(last.row - 1, last.col - 1);
        }
        Ok(true)
    }
}
