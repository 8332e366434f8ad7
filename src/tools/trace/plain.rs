//! Boards alone, written as the input writes them, to compare with a program's own debug prints.

use std::io::{self, Write};

use super::selection::Selection;
use super::step::{Scene, Step, Subject, View};
use super::values::label;
use crate::ir::{BOARD, FieldKind, Program};
use crate::value::Type;

pub struct PlainBoards<'a, W> {
    element: &'a Type,
    digits: bool,
    /// Whether a step that does not write to the board shows it too, having been asked for.
    every_step: bool,
    output: W,
}

impl<'a, W: Write> PlainBoards<'a, W> {
    pub fn new(subject: Subject<'a>, selection: &Selection, output: W) -> Self {
        let (element, digits) = (subject.element(), reads_digits(subject.program));
        Self { element, digits, every_step: selection.is_specific(), output }
    }
}

/// Whether the input's board is declared with `digits`.
fn reads_digits(program: &Program) -> bool {
    let mut fields = program.input().into_iter().flat_map(|input| &input.fields);
    fields.any(|field| {
        field.slot == BOARD && matches!(&field.kind, FieldKind::Grid(_, domain) if domain.digits)
    })
}

impl<W: Write> View for PlainBoards<'_, W> {
    fn show(&mut self, step: &Step, Scene { board, .. }: Scene) -> io::Result<()> {
        if !step.writes_board && !self.every_step {
            return Ok(());
        }
        let digits = self.digits && board.values.iter().all(|held| (0..=9).contains(held));
        let gap = if digits || *self.element == Type::Character { "" } else { " " };
        for row in board.rows() {
            let labels: Vec<_> = row.iter().map(|&held| label(held, self.element)).collect();
            writeln!(self.output, "{}", labels.join(gap))?;
        }
        writeln!(self.output)
    }
}
