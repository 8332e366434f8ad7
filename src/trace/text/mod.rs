//! A trace for people. It says as much without its colours as with them.

mod picture;
mod pieces;
mod table;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::board::Area;
use super::pieces::Roster;
use super::ranking::Ranking;
use super::search::SearchReport;
use super::step::{Named, Pass, Printed, Scene, StepNumber};
use super::values;
use crate::diagnostic::counted;
use crate::engine::Event;
use crate::runtime::builtins::Builtin;
use crate::runtime::value::{Cell, Type, Value};
use crate::source::printable;
use picture::{MAIN, MARKS_BY_RANK, Mark, Picture, RUNNER_UP};

const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const HEADING: Style = AnsiColor::Cyan.on_default().bold();
const DECISIVE: Style = AnsiColor::Green.on_default().bold();

/// Of nested loops, the innermost few are named.
const LOOPS_NAMED: usize = 3;
/// The characters of a source line that are shown.
const SOURCE_WIDTH: usize = 120;

/// A text whose width matters, and so which is kept apart from its style.
type Painted = (String, Style);

/// The lines of a step, with their colours. The legend stands under the first board that is drawn.
pub fn lines(scene: &Scene, legend_shown: &mut bool) -> impl Iterator<Item = String> {
    let Scene { step, roster, loops, .. } = *scene;
    let (outer_loops, loops) = loops.split_at(loops.len().saturating_sub(LOOPS_NAMED));
    let mut lines = vec![heading(scene, outer_loops.len(), loops), source_line(scene)];
    let counters = bindings(loops.iter().flat_map(|pass| &pass.names), roster);
    lines.extend((!counters.is_empty()).then(|| format!("{FAINT}for{FAINT:#} {counters}")));
    let mut marks = Vec::new();
    describe(scene, &mut lines, &mut marks);
    lines.extend(pieces::changes(&step.pieces, roster));
    let changed = step.board.cells.iter().map(|&place| scene.board.shape.cell_at(place));
    let arrived = step.pieces.iter().map(|change| change.at);
    marks.extend(scene.cells().into_iter().chain(changed).chain(arrived).map(|at| (at, MAIN)));
    marks.extend(step.pieces.iter().filter_map(|change| Some((change.from?, RUNNER_UP))));
    if !marks.is_empty() || step.writes_board && step.board.needs_whole_board() {
        lines.extend(board(scene, &marks, legend_shown));
    } else if step.writes_board {
        lines.push(format!("{FAINT}the board is unchanged{FAINT:#}"));
    }
    lines.into_iter().chain(quoted(&step.printed))
}

fn board(scene: &Scene, marks: &[(Cell, Mark)], legend_shown: &mut bool) -> Vec<String> {
    let Scene { board, legend, roster, .. } = *scene;
    let marked = marks.iter().map(|&(cell, _)| cell);
    let whole = board.area_or_around(marked.chain(roster.places().map(|(.., at)| at)));
    let picture = Picture::new(whole, marks);
    let mut signs = pieces::signs(roster, picture.window);
    // A flood's cells show their ring, from 0, or their set, from 1.
    if let Event::Flood(builtin, sets) = scene.event {
        for (set, number) in sets.iter().zip(usize::from(gives_sets(builtin))..) {
            signs.extend(set.iter().map(|&cell| (cell, (number.to_string(), STRONG))));
        }
    }
    let mut lines = picture.lines(&|cell| match (signs.get(&cell), board.get(cell)) {
        (Some(sign), _) => sign.clone(),
        (None, Some(held)) => picture::paint(legend, held),
        (None, None) => (".".to_owned(), FAINT),
    });
    if !legend.entries.is_empty() && !std::mem::replace(legend_shown, true) {
        lines.push(picture::key(legend));
    }
    if roster.places().next().is_some() {
        lines.push(pieces::layer_counts(roster, board.shape));
    }
    lines
}

fn heading(&Scene { step, .. }: &Scene, outer_loops: usize, loops: &[Pass]) -> String {
    let case = step.case.map(|(number, _)| format!("case {number}"));
    let ahead = (step.ahead > 0).then(|| "looking ahead".to_owned());
    let outer = (outer_loops > 0).then(|| counted(outer_loops, "outer loop"));
    let passes = loops.iter().map(|&Pass { keyword, line, number, .. }| {
        let noun = if keyword == "search" { "state" } else { "pass" };
        format!("{noun} {number} of `{keyword}` on line {line}")
    });
    let places: Vec<_> = [case, ahead, outer].into_iter().flatten().chain(passes).collect();
    let place = places.join(" > ");
    let StepNumber { step: number, inner } = step.number;
    let inner = inner.map(|inner| format!(".{inner}")).unwrap_or_default();
    let title = format!("{HEADING}step {number}{inner}: {}{HEADING:#}", step.kind);
    if place.is_empty() { title } else { format!("{title}  {FAINT}({place}){FAINT:#}") }
}

/// The line that the step starts on. Of a very long one, the step's own part.
fn source_line(&Scene { subject, step, .. }: &Scene) -> String {
    let line = subject.line_of(step.span);
    let whole = subject.source.line_span(line);
    let mut text = subject.source.slice(whole).trim().to_owned();
    if text.chars().nth(SOURCE_WIDTH).is_some() {
        let own = &subject.source.text()[step.span.start..whole.end];
        text = own.chars().take(SOURCE_WIDTH).chain(" ...".chars()).collect();
    }
    format!("{FAINT}line {line}:{FAINT:#} {}", printable(&text))
}

/// Adds what is particular to the step's kind. The most telling of the marks come first.
fn describe(scene: &Scene, lines: &mut Vec<String>, marks: &mut Vec<(Cell, Mark)>) {
    let Scene { step, roster, .. } = *scene;
    let mut mark = |cells: &[Cell], mark| marks.extend(cells.iter().map(|&cell| (cell, mark)));
    if let Event::Pick(report) = scene.event {
        let ranking = Ranking::of(report, scene);
        ranking.best.iter().zip(MARKS_BY_RANK).for_each(|(it, sign)| mark(&it.cells, sign));
        return lines.extend(table::lines(&ranking));
    }
    if let Some(entry) = scene.entry_text() {
        return lines.push(entry);
    }
    for named in &step.names {
        lines.push(bindings([named], roster));
        // Its name and size alone would say nothing of a grid.
        if let (Value::Grid(grid), Type::Grid(element)) = (&named.value, named.ty) {
            let paint = |cell| (values::label(grid.get(cell).unwrap_or(0), element), Style::new());
            lines.extend(Picture::new(Area::of(grid.shape()), &[]).lines(&paint));
        }
    }
    match scene.event {
        Event::Skip { period, passes } => {
            let (passes, period) = (counted(passes, "pass"), counted(period, "pass"));
            lines.push(format!("skipped {passes}: everything repeats every {period}"));
        }
        Event::Winner(.., value, ty) => {
            lines.push(format!("gives {STRONG}{}{STRONG:#}", roster.full(value, ty)));
        }
        Event::Flood(builtin, sets) => {
            let cells = counted(sets.iter().map(Vec::len).sum::<usize>(), "cell");
            let noun = if gives_sets(builtin) { "set" } else { "ring" };
            lines.push(format!("{STRONG}{cells} in {}{STRONG:#}", counted(sets.len(), noun)));
            sets.iter().for_each(|set| mark(set, RUNNER_UP));
        }
        Event::Cells(all) => {
            lines.push(format!("{STRONG}{}{STRONG:#}", counted(all.len(), "cell")))
        }
        _ if let Some(search) = &step.search => {
            lines.extend(search_lines(search, roster));
            let routes = search.routes.iter().flat_map(|route| route.iter().rev());
            routes.for_each(|&cell| mark(&[cell], MAIN));
            mark(&search.visited, RUNNER_UP);
        }
        _ => {}
    }
}

fn gives_sets(flood: Builtin) -> bool {
    matches!(flood, Builtin::Regions | Builtin::Groups)
}

fn bindings<'a>(names: impl IntoIterator<Item = &'a Named<'a>>, roster: &Roster) -> String {
    let binding = |Named { name, ty, value, was, .. }: &Named| {
        let was =
            was.as_ref().map(|was| format!("  {FAINT}(was {}){FAINT:#}", roster.full(was, ty)));
        format!("{name} = {STRONG}{}{STRONG:#}{}", roster.full(value, ty), was.unwrap_or_default())
    };
    names.into_iter().map(binding).collect::<Vec<_>>().join(", ")
}

fn search_lines(search: &SearchReport, roster: &Roster) -> Vec<String> {
    let states = counted(search.states, "state");
    let (Some(cost), Some(last)) = (search.cost, search.path.last()) else {
        return vec![format!("{STRONG}{states} visited{STRONG:#}")];
    };
    let end = if search.exhausted { "none left after" } else { "stopped at" };
    let path = counted(search.path.len(), "state");
    vec![
        format!("{STRONG}{states} visited; {end} cost {cost}{STRONG:#}"),
        format!("{FAINT}a path of {path} ends in{FAINT:#} {}", bindings(last, roster)),
    ]
}

fn quoted(printed: &Printed) -> impl Iterator<Item = String> {
    let lines = printed.text.split_terminator('\n').map(|line| {
        let gap = if line.is_empty() { "" } else { " " };
        format!("{DECISIVE}>{DECISIVE:#}{gap}{}", printable(line))
    });
    let more = Some(printed.left_out).filter(|&bytes| bytes > 0);
    lines.chain(more.map(|bytes| format!("and {} more", counted(bytes, "byte"))))
}

/// The spaces that bring a text to a width on the screen.
fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}
