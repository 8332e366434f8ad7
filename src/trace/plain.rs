//! Boards alone, written as the input writes them, to compare with a program's own debug prints.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::step::Scene;
use super::values::label;
use crate::ir::{BOARD, Field, FieldKind, LayerId};
use crate::runtime::value::{Cell, Type};

/// Without a board, pieces that are spread over more rows or columns than this are listed.
const LONGEST_PLANE: i128 = 200;

/// A step that changes neither the board nor the pieces is left out, unless it `is_asked_for`.
pub fn write_boards(scene: &Scene, is_asked_for: bool, output: &mut dyn Write) -> io::Result<()> {
    let Scene { subject, step, board, .. } = scene;
    if !step.writes_board && step.pieces.is_empty() && !is_asked_for {
        return Ok(());
    }
    let reads_digits = |field: &Field| {
        field.slot == BOARD && matches!(&field.kind, FieldKind::Grid(domain) if domain.digits)
    };
    let digits = subject.program.fields().iter().any(reads_digits)
        && board.values.iter().all(|held| (0..=9).contains(held));
    let element = subject.element();
    let gap = if digits || *element == Type::Character { "" } else { " " };
    for row in board.rows() {
        let labels: Vec<_> = row.iter().map(|&held| label(held, element)).collect();
        writeln!(output, "{}", labels.join(gap))?;
    }
    for layer in 0..subject.program.layers.len() {
        write_layer(scene, LayerId(layer), output)?;
    }
    writeln!(output)
}

/// A line with the layer's name, then how many of its pieces each cell has.
fn write_layer(scene: &Scene, layer: LayerId, output: &mut dyn Write) -> io::Result<()> {
    let mut counts = BTreeMap::<Cell, usize>::new();
    for (.., at) in scene.roster.places().filter(|it| it.1 == layer) {
        *counts.entry(at).or_default() += 1;
    }
    let name = &scene.subject.program[layer].name;
    let area = scene.board.area_or_around(counts.keys().copied());
    let has_board = !scene.board.values.is_empty();
    if !has_board && area.height().max(area.width()) > LONGEST_PLANE {
        writeln!(output, "{name}, as row, column and count:")?;
        let mut cells = counts.iter();
        return cells.try_for_each(|(at, count)| writeln!(output, "{} {} {count}", at.row, at.col));
    }
    let off: usize = counts.iter().filter(|(at, _)| !area.holds(**at)).map(|it| it.1).sum();
    match off {
        1.. => writeln!(output, "{name}, with {off} more off the board:")?,
        0 if has_board || counts.is_empty() => writeln!(output, "{name}:")?,
        0 => writeln!(output, "{name}, from {}:", area.first)?,
    }
    for row in area.rows() {
        let count = |col| counts.get(&Cell::new(row, col)).unwrap_or(&0).to_string();
        writeln!(output, "{}", area.cols().map(count).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}
