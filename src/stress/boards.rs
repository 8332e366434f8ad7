//! Lines up the boards that a program prints for debugging with the steps of the rule file.

mod printed;
mod timeline;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::log::{Log, Trial};
use super::runner::Runner;
use crate::engine::Hooks;
use crate::ir::BOARD;
use crate::messages::message;
use crate::runtime::value::{Cell, Shape, Type, character};
use printed::Printed;
use timeline::Moment;
pub use timeline::Timeline;

/// Right runs whose boards must line up, for the program's boards to be taken for the rule file's.
const CONTROLS: usize = 4;

/// The first board that the program printed and the rule file never had.
#[derive(Clone, Debug, Serialize)]
pub struct Divergence {
    pub summary: String,
    /// The step of `trace` after which the board is most like it, and that step's line.
    pub step: u64,
    pub line: usize,
    /// The first cell that differs, from 1.
    pub row: i64,
    pub col: i64,
    pub expected: String,
    pub actual: String,
}

/// What a run printed besides its answer, on one stream.
type Stream<'a> = &'a dyn Fn(&Trial) -> Option<&str>;
/// A failure has no divergence if the boards are unlike any of the rule file's, and so show something else.
type Alignment = Result<(), Option<Divergence>>;

pub fn divergence(runner: &Runner, log: &Log, failure: &Trial) -> Option<Divergence> {
    let is_longer =
        |it: &Trial| it.reply.output.lines().count() > it.example.answer.lines().count();
    let streams: [Stream; 2] = [&|it| is_longer(it).then_some(&it.reply.output), &|it| {
        (!it.reply.errors.is_empty()).then_some(&it.reply.errors)
    }];
    streams.into_iter().find_map(|stream| {
        let found = align(runner, failure, stream)?.err()??;
        // A program may rightly pass through boards that the rule file does not.
        let right = log.passes().rev().take(4 * CONTROLS);
        let mut controls = right.filter_map(|trial| align(runner, trial, stream)).take(CONTROLS);
        controls.all(|it| it.is_ok()).then_some(found)
    })
}

/// There is none if the program printed no boards.
fn align(runner: &Runner, trial: &Trial, stream: Stream) -> Option<Alignment> {
    let (text, program, steps) = (stream(trial)?, &runner.original.program, Default::default());
    let mut timeline = Timeline::new(program, &steps);
    let hooks = Hooks { observer: Some(&mut timeline), ..Hooks::default() };
    let moments =
        runner.watch(&runner.original, &trial.case, hooks).then(|| timeline.into_moments())??;
    let is_text = program[BOARD].ty.element() == Some(&Type::Character);
    let mut shapes: Vec<Shape> = Vec::new();
    for moment in &moments {
        shapes.extend(Some(moment.board.shape()).filter(|shape| !shapes.contains(shape)));
    }
    let boards = printed::boards(text, &shapes, is_text);
    let mut aligner =
        Aligner { moments: &moments, is_text, symbols: FxHashMap::default(), position: 0 };
    match boards.iter().position(|board| !aligner.advance_to(board)) {
        Some(matched) => Some(Err(aligner.nearest(runner, &boards[matched], matched))),
        None => boards.first().map(|_| Ok(())),
    }
}

/// What the program writes for the values that no input holds, such as its own mark for `empty`.
type Symbols = FxHashMap<i64, String>;

struct Aligner<'a> {
    moments: &'a [Moment],
    is_text: bool,
    symbols: Symbols,
    /// The moment that the last board matched.
    position: usize,
}

impl Aligner<'_> {
    fn show(&self, value: i64) -> String {
        if self.is_text { character(value).to_string() } else { value.to_string() }
    }

    /// Moves on to the next moment that has this board, if one does.
    fn advance_to(&mut self, board: &Printed) -> bool {
        for (position, moment) in self.moments.iter().enumerate().skip(self.position) {
            if let Some((_, symbols)) = self.differences(moment, board).filter(|it| it.0.is_empty())
            {
                (self.position, self.symbols) = (position, symbols);
                return true;
            }
        }
        false
    }

    /// If the shapes are the same: the indices of the cells that differ, and the symbols with any new ones.
    fn differences(&self, moment: &Moment, board: &Printed) -> Option<(Vec<usize>, Symbols)> {
        let mut symbols = self.symbols.clone();
        let first = self.moments[0].board.values();
        let is_in_input = |word: &str| first.iter().any(|&value| self.show(value) == word);
        let mut is_same = |value: i64, word: &String| {
            if let Some(symbol) = symbols.get(&value) {
                return symbol == word;
            }
            // A mark of its own is no number that the rules could have worked out instead.
            let is_mark = (self.is_text || value < 0) && !first.contains(&value);
            let fits = self.show(value) == *word
                || is_mark && !is_in_input(word) && !symbols.values().any(|it| it == word);
            if fits {
                symbols.insert(value, word.clone());
            }
            fits
        };
        let pairs = moment.board.values().iter().zip(&board.cells).enumerate();
        let differing = pairs.filter(|(_, (value, word))| !is_same(**value, word));
        let differing = differing.map(|(index, _)| index).collect();
        (moment.board.shape() == board.shape).then_some((differing, symbols))
    }

    /// `matched` boards have lined up before this one.
    fn nearest(&self, runner: &Runner, board: &Printed, matched: usize) -> Option<Divergence> {
        // The program has moved on from the last board that lined up, if the rule file has.
        let from = (self.position + usize::from(matched > 0)).min(self.moments.len() - 1);
        let settled = self.moments[from..].iter().filter(|moment| moment.is_settled);
        let compared = settled.filter_map(|it| Some((it, self.differences(it, board)?.0)));
        // Of two that are about as near, the earlier is likelier to be where things went wrong.
        let (_, (moment, cells)) =
            compared.enumerate().min_by_key(|(later, (_, cells))| 2 * cells.len() + later)?;
        let &index =
            cells.first().filter(|_| matched > 0 || 2 * cells.len() <= board.cells.len())?;
        let line = runner.original.source.line_of(moment.span.start);
        let ours = self.show(moment.board.values()[index]);
        let (step, theirs, Cell { row, col }) =
            (moment.step, &board.cells[index], board.shape.cell_at(index));
        let summary = match self.moments[self.position].step {
            _ if matched == 0 => message!("boards-first", step, line, theirs, row, col, ours),
            last => message!("boards-later", last, step, line, theirs, row, col, ours),
        };
        let picture = |cells: &[String]| {
            let rows = cells.chunks(board.shape.cols.max(1));
            rows.map(|row| row.join(if self.is_text { "" } else { " " }) + "\n").collect()
        };
        let expected: Vec<_> = moment.board.values().iter().map(|&it| self.show(it)).collect();
        let (expected, actual) = (picture(&expected), picture(&board.cells));
        Some(Divergence { summary, step, line, row, col, expected, actual })
    }
}
