//! A grid in aligned columns, with its rows and columns numbered and some cells marked.
//!
//! Marks and rules are ASCII: terminals disagree on the width of box-drawing characters.

use anstyle::{Ansi256Color, Style};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::{FAINT, Painted, padding};
use crate::runtime::value::Cell;
use crate::trace::board::Area;
use crate::trace::legend::{HUES, Legend, Look};

/// Of a larger grid, this many rows and columns are drawn, around the first mark.
const LONGEST_SIDE: i64 = 50;

/// For each of [`HUES`], a colour that shows on both light and dark ground.
pub const COLOURS: [u8; HUES.len()] = [33, 208, 34, 135, 178, 196, 37, 205, 130, 106];
const WILD: Style = Ansi256Color(201).on_default().italic();

/// The brackets round a cell.
pub type Mark = (char, char);
/// A changed cell, or one of a pick's winner or a search's path.
pub const MAIN: Mark = ('[', ']');
/// Also a cell that a piece left, or that a search visited.
pub const RUNNER_UP: Mark = ('(', ')');
pub const MARKS_BY_RANK: [Mark; 2] = [MAIN, RUNNER_UP];

pub struct Picture {
    whole: Area,
    /// The part of it that is drawn.
    pub window: Area,
    marks: FxHashMap<Cell, Mark>,
}

impl Picture {
    /// Of two marks on a cell, the earlier is drawn.
    pub fn new(whole: Area, marks: &[(Cell, Mark)]) -> Self {
        let centre = marks.first().map_or(whole.first, |&(cell, _)| cell);
        let window = whole.around(centre, LONGEST_SIDE);
        let marks = marks.iter().rev().filter(|(cell, _)| window.holds(*cell));
        Self { whole, window, marks: marks.copied().collect() }
    }

    pub fn lines(&self, paint: &dyn Fn(Cell) -> Painted) -> Vec<String> {
        let Self { whole, window, .. } = *self;
        let size = format!("{} by {}", whole.height(), whole.width());
        if window.rows().is_empty() || window.cols().is_empty() {
            return vec![format!("{FAINT}no cells: it is {size}{FAINT:#}")];
        }
        let cells = |row| window.cols().map(move |col| Cell::new(row, col));
        let painted = |row| cells(row).map(|cell| (cell, paint(cell))).collect();
        let rows: Vec<Vec<_>> = window.rows().map(painted).collect();
        let widest = rows.iter().flatten().map(|(_, (label, _))| label.width()).max();
        let digits = |a: i64, b: i64| a.to_string().len().max(b.to_string().len());
        let width = widest.unwrap_or(0).max(digits(window.first.col, window.last.col) - 1).max(1);
        let margin = digits(window.first.row, window.last.row);

        let numbers: String = window.cols().map(|col| format!("{col:>0$} ", width + 1)).collect();
        let mut lines = vec![format!("{:margin$}  {FAINT}{}{FAINT:#}", "", numbers.trim_end())];
        for (row, cells) in window.rows().zip(&rows) {
            let cells: String = cells.iter().map(|(at, it)| self.cell(*at, it, width)).collect();
            lines.push(format!("{FAINT}{row:>margin$} |{FAINT:#}{}", cells.trim_end()));
        }
        if window != whole {
            let whole = "`--format boards` prints it whole";
            lines.push(format!("{FAINT}part of a {size} grid; {whole}{FAINT:#}"));
        }
        lines
    }

    fn cell(&self, cell: Cell, (label, style): &Painted, width: usize) -> String {
        let padding = padding(label, width);
        match self.marks.get(&cell) {
            None => format!(" {padding}{style}{label}{style:#} "),
            Some(&mark @ (open, close)) => {
                let style = if mark == MAIN { style.invert() } else { style.bold() };
                format!("{style}{open}{padding}{label}{close}{style:#}")
            }
        }
    }
}

/// How a value on the board is written.
pub fn paint(legend: &Legend, held: i64) -> Painted {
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
        let is_drawn_as_dot = entry.name == "empty" && entry.text.parse::<i64>().is_ok();
        let value = if is_drawn_as_dot { format!(" ({})", entry.text) } else { String::new() };
        format!("{} {shown}{value}", entry.name)
    });
    format!("{FAINT}kinds:{FAINT:#} {}", entries.collect::<Vec<_>>().join(", "))
}
