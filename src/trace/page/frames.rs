//! A step as the page's script reads it. A page holds many thousands, so a field that says nothing
//! is left out.

use super::grids::Grids;
use super::tables::Tables;
use crate::engine::Event;
use crate::ir::{Field, Program, SlotSet, StatementKind};
use crate::runtime::value::{Cell, List, Type, Value};
use crate::source::printable;
use crate::trace::board::{Area, MOST_CELLS_DRAWN};
use crate::trace::motion::Motion;
use crate::trace::object::Object;
use crate::trace::pieces::{PieceChange, Roster, facing, own_fields};
use crate::trace::ranking::Ranking;
use crate::trace::search::SearchReport;
use crate::trace::step::{Named, Printed, Scene};
use crate::trace::values;

/// What is shown of one `print`.
const MOST_PRINTED_BYTES: usize = 64 << 10;
/// Of nested loops, the outermost and this many of the innermost are named.
const INNER_LOOPS_NAMED: usize = 3;
/// A step that changes at most this many cells says what each held before.
const CHANGES_NAMED: usize = 4;

#[derive(Default)]
pub struct FrameWriter {
    pub tables: Tables,
    /// The names that are assigned again, or that a loop sets. Any other that holds a cell would go
    /// on pointing at a place that nothing is at any more.
    reassigned: SlotSet,
    grids: Grids,
}

impl FrameWriter {
    pub fn new(program: &Program) -> Self {
        let mut writer = Self::default();
        for statement in program.statements() {
            match &statement.kind {
                StatementKind::Assign { place, .. } => writer.reassigned.extend([place.slot]),
                StatementKind::For { query, .. } | StatementKind::Search { head: query, .. } => {
                    writer.reassigned.extend(query.slots());
                }
                _ => {}
            }
        }
        writer
    }

    /// If the page `has_missed_steps`, no list of changes would lead to this one.
    pub fn write(&mut self, frame: &mut Object, scene: &Scene, has_missed_steps: bool) {
        let Scene { subject, step, roster, .. } = *scene;
        scene.identify(frame);
        // The span of these may be a whole loop, of which only the head is lit.
        let last_line = subject.source.line_of(step.span.end.saturating_sub(1));
        let is_lit = !matches!(step.kind, "skip" | "search" | "error");
        if is_lit && last_line > subject.line_of(step.span) {
            frame.field("lastLine", last_line);
        }
        self.add_names(frame, scene);
        match scene.event {
            Event::Assign(..) => frame.optional("entry", scene.entry_text()),
            Event::Pick(report) => {
                let mut ranking = Ranking::of(report, scene);
                ranking.best.iter_mut().for_each(|it| it.cells.truncate(MOST_CELLS_DRAWN));
                frame.field("pick", ranking);
            }
            Event::Skip { period, passes } => {
                frame.field("skip", [period, passes].map(|it| it.to_string()))
            }
            Event::Winner(.., value, ty) => frame.field("gives", roster.brief(value, ty)),
            Event::Flood(_, sets @ [_, ..]) => frame.list("sets", sets.iter().map(|it| drawn(it))),
            _ if let Some(search) = &step.search => {
                frame.object("search", |object| self.add_search(object, search, roster));
            }
            _ => {}
        }
        if subject.program.input().is_some_and(|input| input.span == step.span) {
            frame.list("places", step.names.iter().filter_map(|named| self.place(named, scene)));
        }
        add_printed(frame, &step.printed);
        self.add_board(frame, scene, has_missed_steps);
        let add_piece = |object: &mut Object, change: &_| add_piece(object, change, roster);
        frame.objects("pieces", &step.pieces, add_piece);
        let all = has_missed_steps.then(|| roster.all_added());
        frame.objects("earlierPieces", all.as_ref().unwrap_or(&step.earlier_pieces), add_piece);
        frame.optional("allPieces", has_missed_steps.then_some(true));
    }

    /// The variables, the names of the loops, and what has become of the grids among them.
    fn add_names(&mut self, frame: &mut Object, scene: &Scene) {
        let Scene { step, loops, .. } = *scene;
        let failed = |named| step.kind == "error" && step.sets(named);
        frame.list("names", step.variables.iter().map(|it| self.variable(it, failed(it), scene)));
        let set = (0..step.variables.len()).filter(|&at| step.sets(&step.variables[at]));
        frame.unless_empty("set", &set.collect::<Vec<_>>());

        let inner = loops.iter().skip(loops.len().saturating_sub(INNER_LOOPS_NAMED).max(1));
        let passes = loops.first().into_iter().chain(inner).map(|pass| {
            let names = pass.names.iter().map(|named| self.variable(named, false, scene));
            (pass.keyword, pass.line, pass.number.to_string(), names.collect::<Vec<_>>())
        });
        frame.unless_empty("loops", &passes.collect::<Vec<_>>());

        let grids =
            step.variables.iter().filter_map(|it| Some((it, self.grids.change(it, scene)?)));
        frame.objects("grids", &grids.collect::<Vec<_>>(), |grid, (named, (is_whole, parts))| {
            grid.field("name", named.name);
            grid.optional("isWhole", is_whole.then_some(true));
            grid.field("parts", parts);
        });
    }

    /// A name that `failed` is of the query that the run failed in.
    fn variable(&mut self, named: &Named, failed: bool, scene: &Scene) -> usize {
        let Named { slot, name, ty, ref value, .. } = *named;
        let text = match value {
            Value::List(List::Cells(cells)) if cells.len() > 4 => scene.roster.brief(value, ty),
            _ => scene.roster.full(value, ty),
        };
        let is_ringed = |&cell: &Cell| match ty {
            Type::Piece(_) => !scene.roster.pieces.rows.is_removed(value.piece()),
            _ => (failed || self.reassigned.contains(&slot)) && scene.board.shape.holds(cell),
        };
        let cell = values::location(value, ty, scene.roster.pieces).filter(is_ringed);
        let way = match (cell, value, ty) {
            (Some(_), Value::Record(record), Type::Record(ty)) => facing(ty, |at| record.field(at)),
            _ => None,
        };
        self.tables.variable((name.to_owned(), text, cell, way))
    }

    fn add_board(&mut self, frame: &mut Object, scene: &Scene, has_missed_steps: bool) {
        let Scene { step, board, .. } = *scene;
        let (change, is_drawn) = (&step.board, board.values.len() <= MOST_CELLS_DRAWN);
        let mut tile = |&held: &i64| self.tables.value(held);
        let keeps_shape = step.writes_board && !change.reshaped;
        frame.optional("changed", keeps_shape.then_some(change.cells.len()));
        frame.optional("reshaped", change.reshaped.then_some(true));
        if change.needs_whole_board() || has_missed_steps {
            frame.object("board", |whole| {
                whole.field("rows", board.shape.rows);
                whole.field("cols", board.shape.cols);
                let values = board.values.iter().map(&mut tile);
                whole.field("values", is_drawn.then(|| values.collect::<Vec<_>>()));
            });
        }
        if !is_drawn {
            return;
        }
        let changes = change.cells.iter().map(|&at| (at, tile(&board.values[at]) as i64));
        frame.unless_empty("changes", &pairs(changes));
        if change.cells.len() <= CHANGES_NAMED {
            frame.unless_empty("was", &Vec::from_iter(change.was.iter().map(tile)));
        }
        frame.unless_empty("cells", drawn(&outlined_cells(scene)));
        match &step.motion {
            Some(Motion::Moves(moves)) => {
                let moves = moves.iter().map(|&(from, to)| (to, from as i64 - to as i64));
                frame.field("moves", pairs(moves));
            }
            Some(Motion::Turn { quarter_turns, square }) => frame.object("turn", |turn| {
                let Area { first, last } = square.unwrap_or(Area::of(board.shape));
                turn.field("quarters", quarter_turns);
                turn.field("top", first.row - 1);
                turn.field("left", first.col - 1);
                turn.field("bottom", last.row);
                turn.field("right", last.col);
            }),
            None => {}
        }
    }

    /// The name and the cells of a list of the input that stays as it is, such as goals.
    fn place<'a>(&self, named: &Named<'a>, scene: &Scene) -> Option<(&'a str, Vec<Cell>)> {
        let holds_codes = |field: &Field| {
            field.slot == named.slot && field.domain().is_some_and(|it| it.meanings.is_some())
        };
        if named.ty.element() != Some(&Type::Cell)
            || self.reassigned.contains(&named.slot)
            || scene.subject.program.fields().iter().any(holds_codes)
        {
            return None;
        }
        let cells = scene.cells_in(&named.value, named.ty)?;
        Some((named.name, drawn(&cells).to_vec()))
    }

    fn add_search(&self, object: &mut Object, search: &SearchReport, roster: &Roster) {
        let end = search.path.last().into_iter().flatten();
        object.field("states", search.states);
        object.field("exhausted", search.exhausted);
        object.field("cost", search.cost.map(|cost| cost.to_string()));
        object.list("end", end.map(|it| (it.name, roster.brief(&it.value, it.ty))));
        object.field("visited", drawn(&search.visited));
        object.list("paths", search.routes.iter().map(|route| drawn(route)));
        object.unless_empty("levels", if self.grids.has_a_list() { &search.levels } else { &[] });
    }
}

fn add_piece(object: &mut Object, change: &PieceChange, roster: &Roster) {
    let record = roster.layers[change.layer.0].record();
    let fields = || own_fields(record);
    let was = change.was.as_ref().and_then(|(field, was)| {
        let (position, (.., ty)) = fields().enumerate().find(|(_, (at, ..))| at == field)?;
        Some((position, was.as_ref().map(|was| roster.brief(was, ty))))
    });
    object.field("change", change.change);
    object.field("layer", change.layer.0);
    object.field("number", change.number);
    object.field("at", change.at);
    object.optional("from", change.from);
    object.list("fields", fields().map(|(at, _, ty)| roster.brief(&change.fields[at], ty)));
    object.optional("was", was);
    object.optional("facing", facing(record, |at| change.fields[at].clone()));
}

fn add_printed(frame: &mut Object, Printed { text, left_out }: &Printed) {
    let (kept, rest) = text.split_at(text.floor_char_boundary(MOST_PRINTED_BYTES));
    let lines: Vec<_> = kept.split_terminator('\n').map(printable).collect();
    frame.optional("printed", (!lines.is_empty()).then(|| lines.join("\n")));
    frame.optional("unshown", Some(rest.len() + left_out).filter(|&bytes| bytes > 0));
}

fn drawn(cells: &[Cell]) -> &[Cell] {
    &cells[..cells.len().min(MOST_CELLS_DRAWN)]
}

/// Rising places with a number each, in one flat list. A place is its distance from the one before.
fn pairs(items: impl Iterator<Item = (usize, i64)>) -> Vec<i64> {
    let mut last = 0;
    let pair = |(at, number)| [(at - std::mem::replace(&mut last, at)) as i64, number];
    items.flat_map(pair).collect()
}

/// The cells of a list that the step gave a name to, or else those that an inner step is about.
fn outlined_cells(scene: &Scene) -> Vec<Cell> {
    let is_choice = matches!(scene.event, Event::Pick(_) | Event::Winner(..));
    if !is_choice && let [Named { value: list @ Value::List(_), ty, .. }] = &scene.step.names[..] {
        let mut cells = scene.cells_in(list, ty).unwrap_or_default();
        cells.sort_unstable();
        cells.dedup();
        return cells;
    }
    scene.cells()
}
