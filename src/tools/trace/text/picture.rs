//! A grid in aligned columns, with its rows and columns numbered and some cells marked.
//!
//! Marks and rules are ASCII: terminals disagree on the width of box-drawing characters.

use std::ops::Range;

use anstyle::{Ansi256Color, Style};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::{FAINT, padding};
use crate::tools::trace::legend::{HUES, Legend, Look};
use crate::value::Shape;

/// Of a larger grid, this many rows and columns are drawn, around the first mark.
const LONGEST_SIDE: usize = 50;

/// For each of [`HUES`], a colour that shows on both light and dark ground.
const COLOURS: [u8; HUES.len()] = [33, 208, 34, 135, 178, 196, 37, 205, 130, 106];
const WILD: Style = Ansi256Color(201).on_default().italic();

#[derive(Clone, Copy)]
pub enum Mark {
    /// A changed cell, or one of a pick's winner.
    Main,
    RunnerUp,
}

impl Mark {
    pub const BY_RANK: [Self; 2] = [Self::Main, Self::RunnerUp];

    pub fn brackets(self) -> (char, char) {
        match self {
            Self::Main => ('[', ']'),
            Self::RunnerUp => ('(', ')'),
        }
    }
}

pub struct Picture<'a> {
    shape: Shape,
    values: &'a [i64],
    marks: FxHashMap<usize, Mark>,
    rows: Range<usize>,
    cols: Range<usize>,
}

impl<'a> Picture<'a> {
    /// Of two marks on a cell, the earlier is drawn.
    pub fn new(shape: Shape, values: &'a [i64], marks: Vec<(usize, Mark)>) -> Self {
        let (row, col) = marks.first().map_or((0, 0), |(at, _)| (at / shape.cols, at % shape.cols));
        let around = |at: usize, side: usize| {
            let start = at.saturating_sub(LONGEST_SIDE / 2).min(side.saturating_sub(LONGEST_SIDE));
            start..side.min(start + LONGEST_SIDE)
        };
        let (rows, cols) = (around(row, shape.rows), around(col, shape.cols));
        Self { shape, values, marks: marks.into_iter().rev().collect(), rows, cols }
    }

    pub fn lines(&self, paint: impl Fn(i64) -> (String, Style)) -> Vec<String> {
        if self.values.is_empty() {
            return vec![format!("{FAINT}no cells: it is {}{FAINT:#}", self.shape)];
        }
        let places = |row| self.cols.clone().map(move |col| row * self.shape.cols + col);
        let painted = |row| places(row).map(|at| (at, paint(self.values[at]))).collect();
        let rows: Vec<Vec<_>> = self.rows.clone().map(painted).collect();
        let widest = rows.iter().flatten().map(|(_, (label, _))| label.width()).max();
        let width = widest.unwrap_or(0).max(digits(self.cols.end) - 1).max(1);
        let margin = digits(self.rows.end);

        let numbers = self.cols.clone().map(|col| format!("{:>1$} ", col + 1, width + 1));
        let numbers = numbers.collect::<String>();
        let mut lines = vec![format!("{:margin$}  {FAINT}{}{FAINT:#}", "", numbers.trim_end())];
        for (row, cells) in self.rows.clone().zip(&rows) {
            let cells: String = cells.iter().map(|(at, it)| self.cell(*at, it, width)).collect();
            lines.push(format!("{FAINT}{:>margin$} |{FAINT:#}{}", row + 1, cells.trim_end()));
        }
        if self.rows.len() * self.cols.len() < self.values.len() {
            let whole = "`--format boards` prints it whole";
            lines.push(format!("{FAINT}part of a {} grid; {whole}{FAINT:#}", self.shape));
        }
        lines
    }

    fn cell(&self, place: usize, (label, style): &(String, Style), width: usize) -> String {
        let padding = padding(label, width);
        match self.marks.get(&place) {
            None => format!(" {padding}{style}{label}{style:#} "),
            Some(mark) => {
                let (open, close) = mark.brackets();
                let style = if matches!(mark, Mark::Main) { style.invert() } else { style.bold() };
                format!("{style}{open}{padding}{label}{close}{style:#}")
            }
        }
    }
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}

/// How a value on the board is written.
pub fn paint(legend: &Legend, held: i64) -> (String, Style) {
    let style = match legend.look(held) {
        Look::Blank => FAINT,
        Look::Solid => Style::new().bold(),
        Look::Wild => WILD,
        Look::Hue(hue) => Ansi256Color(COLOURS[hue]).on_default(),
        Look::Amount => Style::new(),
    };
    (legend.label(held), style)
}

/// The legend, on one line.
pub fn key(legend: &Legend) -> String {
    let entries = legend.entries.iter().map(|entry| {
        let samples = entry.few.iter().map(|&held| paint(legend, held));
        let samples: Vec<_> = samples.map(|(it, style)| format!("{style}{it}{style:#}")).collect();
        let shown = if samples.is_empty() { entry.text.clone() } else { samples.join(" ") };
        let is_disguised = entry.name == "empty" && entry.text.parse::<i64>().is_ok();
        let value = if is_disguised { format!(" ({})", entry.text) } else { String::new() };
        format!("{} {shown}{value}", entry.name)
    });
    format!("{FAINT}kinds:{FAINT:#} {}", entries.collect::<Vec<_>>().join(", "))
}
