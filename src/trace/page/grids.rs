//! State that is not the board but can be drawn like it: named grids, lists of them, and maps of cells.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::runtime::value::{Cell, Shape, Type, Value, literal};
use crate::source::printable;
use crate::trace::step::{Named, Scene, StepNumber};
use crate::trace::values::label;

/// A name that holds more cells than this is not drawn.
const MOST_CELLS: usize = 20_000;
/// The characters of a map's value that are shown in its cell.
const LABEL_WIDTH: usize = 6;

/// A part's title, its size if it has one, and cells with their labels.
type Part = (String, Option<[usize; 2]>, Vec<(i64, i64, String)>);
/// Whether the parts are all that a name has and not only what changed, and the parts.
type Change = (bool, Vec<Part>);

/// What the page has been told of each name.
#[derive(Default)]
pub struct Grids {
    shown: FxHashMap<String, Shown>,
}

enum Shown {
    Grids(Vec<GridCopy>),
    /// The last step at which the map was in scope.
    Map(StepNumber),
}

/// Holding on to the grid itself would make the run copy it at every write.
struct GridCopy {
    /// The way to it from its name, as a rule file would write it.
    path: String,
    shape: Shape,
    values: Vec<i64>,
    element: Type,
}

impl Grids {
    pub fn has_a_list(&self) -> bool {
        self.shown.values().any(|shown| matches!(shown, Shown::Grids(grids) if grids.len() > 1))
    }

    /// What has become of a name since the page was last told of it, if anything.
    pub fn change(&mut self, named: &Named, scene: &Scene) -> Option<Change> {
        if !holds_grids(named.ty) {
            return self.map_change(named, scene);
        }
        let mut copies = Copies { grids: Vec::new(), room: MOST_CELLS };
        let fits = copies.add(&named.value, named.ty, String::new()).is_some();
        let now = if fits { copies.grids } else { Vec::new() };
        let shape = |grid: &GridCopy| grid.shape;
        let (is_whole, parts) = match self.shown.get(named.name) {
            Some(Shown::Grids(before)) if before.iter().map(shape).eq(now.iter().map(shape)) => {
                let parts = now.iter().zip(before).map(|(now, before)| now.part(&before.values));
                (false, parts.filter(|(.., cells)| !cells.is_empty()).collect::<Vec<_>>())
            }
            _ => (true, now.iter().map(|grid| grid.part(&[])).collect()),
        };
        self.shown.insert(named.name.to_owned(), Shown::Grids(now));
        (is_whole || !parts.is_empty()).then_some((is_whole, parts))
    }

    /// One key is sent for an assignment to it. The whole map is sent where steps may have been missed.
    fn map_change(&mut self, named: &Named, scene: &Scene) -> Option<Change> {
        let (Value::Map(map), Type::Map(keys, held)) = (&named.value, named.ty) else {
            return None;
        };
        if **keys != Type::Cell && keys.element() != Some(&Type::Integer) {
            return None;
        }
        let step = scene.step;
        let follows = match self.shown.insert(named.name.to_owned(), Shown::Map(step.number)) {
            Some(Shown::Map(last)) => step.number.follows(last) && !step.follows_undoing,
            _ => false,
        };
        let text = |value: &Value| match value {
            _ if value == map.default_value() => String::new(),
            Value::Word(word) if held.is_word() => label(*word, held),
            Value::List(list) if !held.is_text() => format!("×{}", list.len()),
            _ => printable(&literal(value, held, LABEL_WIDTH, scene.roster.pieces)).into_owned(),
        };
        let mut parts = BTreeMap::<Vec<i64>, Vec<_>>::new();
        let mut add = |key: &Value, value: &Value| {
            if let Some((slice, cell)) = place_of(key) {
                parts.entry(slice).or_default().push((cell.row, cell.col, text(value)));
            }
        };
        let is_whole = !follows || step.sets(named) && step.key.is_none();
        match &step.key {
            _ if is_whole && map.has_over(MOST_CELLS) => {}
            _ if is_whole => map.sorted().ok()?.iter().for_each(|(key, value)| add(key, value)),
            Some(key) if step.sets(named) => add(key, &map.look_up(key)),
            _ => return None,
        }
        let part = |(slice, mut cells): (Vec<i64>, Vec<_>)| {
            cells.sort();
            let axes: String = slice.iter().map(|axis| format!(", {axis}")).collect();
            let title = if slice.is_empty() { String::new() } else { format!("[row, col{axes}]") };
            (title, None, cells)
        };
        Some((is_whole, parts.into_iter().map(part).collect()))
    }
}

impl GridCopy {
    /// The cells that differ from what it held `before`.
    fn part(&self, before: &[i64]) -> Part {
        let cells = self.shape.cells().zip(&self.values).enumerate();
        let changed = cells.filter(|&(at, (_, held))| before.get(at) != Some(held));
        let labelled = changed.map(|(_, (at, &held))| (at.row, at.col, label(held, &self.element)));
        (self.path.clone(), Some([self.shape.rows, self.shape.cols]), labelled.collect())
    }
}

/// Of a key that is a list of integers, the first two are a cell, and the rest say in which slice.
fn place_of(key: &Value) -> Option<(Vec<i64>, Cell)> {
    let Value::List(axes) = key else { return Some((Vec::new(), key.cell())) };
    let axes: Vec<_> = axes.words().take(5).collect();
    (2..=4).contains(&axes.len()).then(|| (axes[2..].to_vec(), Cell::new(axes[0], axes[1])))
}

fn holds_grids(ty: &Type) -> bool {
    match ty {
        Type::Grid(_) => true,
        Type::List(element) => holds_grids(element),
        Type::Record(record) => record.fields.iter().any(|(_, ty)| holds_grids(ty)),
        _ => false,
    }
}

struct Copies {
    grids: Vec<GridCopy>,
    /// The cells that they may still take.
    room: usize,
}

impl Copies {
    /// Copies each grid in a value; `None` if there is no room for them.
    fn add(&mut self, value: &Value, ty: &Type, path: String) -> Option<()> {
        match ty {
            Type::Grid(element) => {
                let (shape, values) = (value.grid().shape(), value.grid().values());
                self.room = self.room.checked_sub(values.len().max(1))?;
                let element = Type::clone(element);
                self.grids.push(GridCopy { path, shape, values: values.into(), element });
            }
            Type::List(element) => {
                for (item, index) in value.list().iter().zip(1..) {
                    self.add(&item, element, format!("{path}[{index}]"))?;
                }
            }
            Type::Record(record) => {
                for (at, name, ty) in record.as_written().filter(|(.., ty)| holds_grids(ty)) {
                    self.add(&value.record().field(at), ty, format!("{path}.{name}"))?;
                }
            }
            _ => {}
        }
        Some(())
    }
}
