//! A step as the page's script reads it.

use serde_json::{Value as Data, json};

use super::tables::Tables;
use crate::diagnostic::counted;
use crate::ir::{Program, SlotSet, Statement, StatementKind, each_statement};
use crate::source::printable;
use crate::tools::trace::board::Board;
use crate::tools::trace::contest::{Entrant, Ranking};
use crate::tools::trace::motion::Motion;
use crate::tools::trace::step::{Named, Pass, Printed, Scene, Step, StepKind, Subject, skipped};
use crate::tools::trace::values;
use crate::value::{Cell, Grid, Type, Value};

/// A browser cannot draw a larger board quickly, nor a reader make it out.
const MOST_CELLS: usize = 40_000;
/// A grid other than the board is written out up to this size.
const MOST_CELLS_OF_A_VARIABLE: usize = 256;
/// What is shown of one `print`.
const MOST_PRINTED_BYTES: usize = 64 << 10;
/// Of nested loops, the innermost few are named.
const LOOPS_NAMED: usize = 4;

pub struct Framer<'a> {
    subject: Subject<'a>,
    pub tables: Tables,
    roaming: SlotSet,
}

impl<'a> Framer<'a> {
    pub fn new(subject: Subject<'a>) -> Self {
        Self { subject, tables: Tables::default(), roaming: roaming_names(subject.program) }
    }

    pub fn frame(&mut self, step: &Step, Scene { board, loops, .. }: Scene) -> Data {
        let line = self.subject.line_of(step.span);
        let variables: Data = step.variables.iter().map(|it| self.variable(it, board)).collect();
        let mut frame = json!({"step": step.number, "kind": step.kind.name(), "line": line, "names": variables});
        let mut add = |field: &str, value: Option<Data>| {
            if let Some(value) = value {
                frame[field] = value;
            }
        };
        let is_set = |named: &Named| step.names.iter().any(|set| set.slot == named.slot);
        let set = step.variables.iter().enumerate().filter(|(_, named)| is_set(named));
        let passes = loops[loops.len().saturating_sub(LOOPS_NAMED)..].iter();
        let last_line = self.subject.source.line_of(step.span.end.saturating_sub(1));
        add("lastLine", (last_line > line).then(|| last_line.into()));
        add("set", list(set.map(|(position, _)| position.into())));
        add("loops", list(passes.map(|pass| self.pass(pass))));
        add("pick", step.ranking.as_ref().map(|ranking| self.pick(ranking)));
        add("printed", step.printed.as_ref().map(printed));
        add("note", note(step, board).map(Data::from));
        add("board", step.board.needs_whole_board().then(|| self.whole(board)));
        if board.values.len() <= MOST_CELLS {
            let changes = step.board.cells.iter().map(|&at| (at, board.values[at]));
            add("changes", pairs(changes.map(|(at, held)| (at, self.tables.value(held) as i64))));
            add("cells", named_cells(step, board));
            add("moves", moves(step));
            add("turn", turn(step, board));
        }
        frame
    }

    fn whole(&mut self, board: &Board) -> Data {
        let values = (board.values.len() <= MOST_CELLS)
            .then(|| board.values.iter().map(|&held| self.tables.value(held)).collect::<Data>());
        json!({"rows": board.shape.rows, "cols": board.shape.cols, "values": values})
    }

    fn variable(&mut self, Named { slot, value, .. }: &Named, board: &Board) -> usize {
        let program = self.subject.program;
        let text = match (value, &program[*slot].ty) {
            (Value::Grid(grid), Type::Grid(element))
                if (1..=MOST_CELLS_OF_A_VARIABLE).contains(&grid.values().len()) =>
            {
                written_out(grid, element)
            }
            (Value::List(list), ty) if list.len() > 4 && ty.element() == Some(&Type::Cell) => {
                values::brief(value, ty)
            }
            (_, ty) => values::full(value, ty),
        };
        let place = match value {
            Value::Cell(cell) if self.roaming.contains(slot) => board.shape.index_of(*cell),
            _ => None,
        };
        self.tables.variable((program[*slot].name.clone(), text, place))
    }

    fn pass(&self, pass: &Pass) -> Data {
        json!([
            pass.keyword(self.subject),
            self.subject.line_of(pass.span),
            pass.number.to_string()
        ])
    }

    fn pick(&self, ranking: &Ranking) -> Data {
        let program = self.subject.program;
        let entrant = |entrant: &Entrant| {
            let names =
                entrant.names.iter().map(|it| values::brief(&it.value, &program[it.slot].ty));
            let keys = (0..ranking.keys.len()).map(|key| ranking.key_text(entrant, key));
            json!({
                "names": names.collect::<Data>(),
                "keys": keys.collect::<Data>(),
                "lostOn": entrant.lost_on,
                "cells": entrant.cells[..entrant.cells.len().min(MOST_CELLS)],
            })
        };
        let keys = ranking.keys.iter().enumerate();
        let keys = keys.map(|(key, it)| json!([printable(&it.text), ranking.role_of(key)]));
        json!({
            "verdict": ranking.verdict(),
            "names": ranking.names.iter().map(|&slot| &*program[slot].name).collect::<Data>(),
            "keys": keys.collect::<Data>(),
            "best": ranking.best.iter().map(entrant).collect::<Data>(),
        })
    }
}

/// The names that are assigned again, or that a `for` sets. Any other that holds a cell would go on
/// pointing at a place that its piece has long left.
fn roaming_names(program: &Program) -> SlotSet {
    let mut names = SlotSet::new();
    let mut add = |statement: &Statement| match &statement.kind {
        StatementKind::Assign { place, .. } => names.extend([place.slot]),
        StatementKind::For { query, .. } => names.extend(query.slots()),
        _ => {}
    };
    each_statement(&program.body, &mut add);
    program.functions.iter().for_each(|function| each_statement(&function.body, &mut add));
    names
}

/// A list, unless it would be empty.
fn list(items: impl Iterator<Item = Data>) -> Option<Data> {
    Some(items.collect::<Vec<_>>()).filter(|items| !items.is_empty()).map(Data::Array)
}

/// Rising places with a number each, in one flat list. A place is its distance from the one before.
fn pairs(items: impl Iterator<Item = (usize, i64)>) -> Option<Data> {
    let mut last = 0;
    list(
        items.flat_map(|(at, number)| {
            [(at - std::mem::replace(&mut last, at)).into(), number.into()]
        }),
    )
}

/// The cells of a list that the step gave a name to.
fn named_cells(step: &Step, board: &Board) -> Option<Data> {
    let [Named { value: list @ Value::List(_), .. }] = &step.names[..] else { return None };
    let mut cells = values::place(list, board.shape).filter(|_| step.ranking.is_none())?;
    cells.sort_unstable();
    cells.dedup();
    Some(cells.into())
}

fn moves(step: &Step) -> Option<Data> {
    let Some(Motion::Moves(moves)) = &step.motion else { return None };
    pairs(moves.iter().map(|&(from, to)| (to, from as i64 - to as i64)))
}

fn turn(step: &Step, board: &Board) -> Option<Data> {
    let Some(Motion::Turn { quarter_turns, corners }) = step.motion else { return None };
    let whole = (Cell::new(1, 1), Cell::new(board.shape.rows as i64, board.shape.cols as i64));
    let (first, last) = corners.unwrap_or(whole);
    Some(json!({
        "quarters": quarter_turns,
        "top": first.row - 1,
        "left": first.col - 1,
        "bottom": last.row,
        "right": last.col,
    }))
}

/// What the step did, where the page could not tell from the rest.
fn note(step: &Step, board: &Board) -> Option<String> {
    Some(match (step.kind, &step.motion, step.board.cells.len()) {
        (StepKind::Skip { period, passes }, ..) => skipped(period, passes),
        (_, Some(Motion::Moves(moves)), _) => format!("{} moved", counted(moves.len(), "piece")),
        (_, &Some(Motion::Turn { quarter_turns, .. }), _) => {
            let way = if quarter_turns > 0 { "clockwise" } else { "counterclockwise" };
            format!("{} {way}", counted(quarter_turns.abs(), "quarter turn"))
        }
        _ if !step.writes_board => return None,
        (.., 0) if step.board.reshaped => format!("the board is {}", board.shape),
        (.., 0) => "the board is unchanged".to_owned(),
        (.., changed) => format!("{} changed", counted(changed, "cell")),
    })
}

fn printed(printed: &Printed) -> Data {
    let (kept, rest) = printed.text.split_at(printed.text.floor_char_boundary(MOST_PRINTED_BYTES));
    let more = Some(rest.len() + printed.left_out).filter(|&bytes| bytes > 0);
    let more = more.map(|bytes| format!("… and {} more", counted(bytes, "byte")).into());
    kept.split_terminator('\n').map(printable).chain(more).collect::<Vec<_>>().join("\n").into()
}

fn written_out(grid: &Grid, element: &Type) -> String {
    let labels: Vec<_> = grid.values().iter().map(|&held| values::label(held, element)).collect();
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let line = |row: &[String]| row.iter().map(|it| format!("{it:>width$}")).collect::<Vec<_>>();
    labels.chunks(grid.cols()).map(|row| line(row).join(" ")).collect::<Vec<_>>().join("\n")
}
