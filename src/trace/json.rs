//! A trace for programs: one object a line. Its fields are promised to users, in `docs/trace.md`.

use std::io::{self, Write};

use serde_json::{Map, Value as Data, json};

use super::object::{Escaping, Object};
use super::pieces::{PieceChange, Roster};
use super::ranking::key_source;
use super::step::{Named, Scene};
use crate::engine::{Candidate, Event, PickReport};
use crate::runtime::value::{RecordType, Type, Value, character};
use crate::source::is_invisible;

/// The single values that a name's value may hold, to be written out.
const MOST_ELEMENTS: usize = 10_000;

type Fields = Map<String, Data>;

pub fn write_step(scene: &Scene, output: &mut dyn Write) -> io::Result<()> {
    // No character is left that a terminal acts on, or that a reader might take for a line end.
    Escaping(is_invisible).object(output, |object| add_step(object, scene))?;
    output.write_all(b"\n")
}

fn add_step(object: &mut Object, scene: &Scene) {
    let Scene { step, board, roster, .. } = *scene;
    let add_names = |object: &mut Object, names: &[Named]| {
        object.optional("names", (!names.is_empty()).then(|| by_name(names, roster)));
    };
    scene.identify(object);
    object.objects("loops", scene.loops, |object, pass| {
        object.field("line", pass.line);
        object.field("pass", pass.number);
        add_names(object, &pass.names);
    });
    // To write a whole map for each of its keys would take quadratic time.
    if let Some(entry) = step.entry() {
        let [key, value] = entry.map(|(value, ty)| data(&value, ty, roster));
        object.field("entry", json!({"name": step.names[0].name, "key": key, "value": value}));
    } else {
        add_names(object, &step.names);
    }
    match scene.event {
        Event::Winner(.., value, ty) => object.field("gives", data(value, ty, roster)),
        Event::Flood(_, sets) => object.unless_empty("sets", sets),
        Event::Pick(report) => add_pick(object, report, scene),
        Event::Skip { period, passes } => {
            object.field("period", period);
            object.field("passes", passes);
        }
        _ => {}
    }
    object.unless_empty("cells", &scene.cells());
    if let Some(search) = &step.search {
        object.field("states", search.states);
        object.field("exhausted", search.exhausted);
        object.field("cost", search.cost);
        object.field("visited", &search.visited);
        object.list("path", search.path.iter().map(|state| by_name(state, roster)));
    }
    object.optional("output", Some(&step.printed.text).filter(|text| !text.is_empty()));
    object.optional("output_left_out", Some(step.printed.left_out).filter(|&bytes| bytes > 0));
    let element = scene.subject.element();
    if step.board.needs_whole_board() {
        object.list("board", board.rows().map(|row| words(row, element)));
    }
    if step.writes_board && !step.board.reshaped {
        let cells = step.board.cells.iter().map(|&at| (board.shape.cell_at(at), board.values[at]));
        object.list("changes", cells.map(|(at, held)| (at.row, at.col, word(held, element))));
    }
    object
        .objects("earlier_pieces", &step.earlier_pieces, |it, piece| add_piece(it, piece, roster));
    object.objects("pieces", &step.pieces, |object, piece| add_piece(object, piece, roster));
}

fn add_pick(object: &mut Object, report: &PickReport, scene: &Scene) {
    let Scene { subject, roster, .. } = *scene;
    let value_of = |candidate: &Candidate, key: usize| {
        let ty = &subject.program[report.keys[key].value].ty;
        Some(data(candidate.keys[key].as_ref()?, ty, roster))
    };
    let key = |key: usize| {
        let [winner, runner_up] = [0, 1].map(|rank| value_of(report.best.get(rank)?, key));
        let text = key_source(subject, &report.keys[key]);
        json!({"text": text, "winner": winner, "runner_up": runner_up})
    };
    let candidate = |candidate: &Candidate| {
        let named = |(&slot, value)| Named::new(subject.program, slot, value);
        let names: Vec<_> = report.names.iter().zip(&candidate.names).map(named).collect();
        let keys: Data = (0..report.keys.len()).map(|key| value_of(candidate, key)).collect();
        json!({"names": by_name(&names, roster), "keys": keys})
    };
    object.field("candidates", report.candidates);
    object.list("keys", (0..report.keys.len()).map(key));
    object.field("decided_by", report.decided_by.map(|key| key + 1));
    object.list("best", report.best.iter().map(candidate));
}

fn add_piece(object: &mut Object, change: &PieceChange, roster: &Roster) {
    let layer = &roster.layers[change.layer.0];
    let field =
        |(at, name, ty): (usize, &str, _)| (name.into(), data(&change.fields[at], ty, roster));
    object.field("change", change.change);
    object.field("layer", &layer.name);
    object.field("number", change.number);
    object.optional("from", change.from);
    object.field("fields", Fields::from_iter(layer.record().as_written().map(field)));
}

fn by_name(names: &[Named], roster: &Roster) -> Fields {
    names.iter().map(|it| (it.name.to_owned(), data(&it.value, it.ty, roster))).collect()
}

/// A value in full or, if it is too large or has no form in JSON, as a summary.
fn data(value: &Value, ty: &Type, roster: &Roster) -> Data {
    let whole = Encoder { roster, room: MOST_ELEMENTS }.value(value, ty);
    whole.unwrap_or_else(|| json!({"$summary": roster.full(value, ty)}))
}

/// Encodes one value, as long as it has room for the elements.
struct Encoder<'a> {
    roster: &'a Roster<'a>,
    room: usize,
}

impl Encoder<'_> {
    fn value(&mut self, value: &Value, ty: &Type) -> Option<Data> {
        Some(match (value, ty) {
            (_, Type::Piece(declared)) => {
                let (roster, piece) = (self.roster, value.piece());
                let mut object =
                    self.fields(&|at| roster.pieces.rows.field(piece, at), &declared.record)?;
                object.insert("$layer".into(), roster.layers[declared.layer.0].name.clone().into());
                object.insert("$number".into(), roster.number_of(piece).into());
                object.into()
            }
            (Value::Word(held), _) => word(*held, ty),
            (Value::Cell(cell), _) => json!(cell),
            (Value::List(list), Type::List(element)) => {
                self.room = self.room.checked_sub(list.len())?;
                if **element == Type::Character {
                    return Some(list.words().map(character).collect::<String>().into());
                }
                list.iter().map(|it| self.value(&it, element)).collect::<Option<_>>()?
            }
            (Value::Grid(grid), Type::Grid(element)) => {
                self.room = self.room.checked_sub(grid.values().len().max(grid.rows()))?;
                (0..grid.rows()).map(|row| words(grid.row(row), element)).collect()
            }
            (Value::Record(record), Type::Record(declared)) => {
                self.fields(&|at| record.field(at), declared)?.into()
            }
            (Value::Map(map), Type::Map(keys, held)) => {
                let entries = (!map.has_over(self.room)).then(|| map.sorted())?.ok()?;
                self.room -= entries.len();
                let default = self.value(map.default_value(), held)?;
                let entry = |(key, value): &(Value, Value)| {
                    Some(json!([self.value(key, keys)?, self.value(value, held)?]))
                };
                let entries: Data = entries.iter().map(entry).collect::<Option<_>>()?;
                json!({"$default": default, "$entries": entries})
            }
            _ => return None,
        })
    }

    fn fields(&mut self, field: &dyn Fn(usize) -> Value, ty: &RecordType) -> Option<Fields> {
        // Records in records could double the size at each level.
        let nested = ty.fields.iter().filter(|(_, ty)| ty.record().is_some()).count();
        self.room = self.room.checked_sub(nested)?;
        let entry = |(at, name, ty): (_, &str, _)| Some((name.into(), self.value(&field(at), ty)?));
        ty.as_written().map(entry).collect()
    }
}

fn word(word: i64, ty: &Type) -> Data {
    match ty {
        Type::Truth => (word != 0).into(),
        Type::Character => character(word).to_string().into(),
        _ => word.into(),
    }
}

fn words(row: &[i64], element: &Type) -> Data {
    row.iter().map(|&held| word(held, element)).collect()
}
