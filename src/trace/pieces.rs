//! What the trace knows of the pieces, from which it learns what each step did to them.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::values::single;
use crate::engine::State;
use crate::ir::{Layer, LayerId};
use crate::runtime::value::{Cell, Piece, PieceRows, Pieces, RecordType, Type, Value};

/// Follows the pieces from step to step.
#[derive(Default)]
pub struct Tracker {
    pub present: Snapshot,
    /// What steps that were not shown have done, as one change a piece.
    unseen: FxHashMap<(LayerId, u64), PieceChange>,
}

/// Every piece that is in a layer. A piece is known by its number, from 1 in each layer.
#[derive(Clone, Default)]
pub struct Snapshot {
    entries: FxHashMap<Piece, Entry>,
    /// How many pieces each layer has ever had.
    ever_added: FxHashMap<LayerId, u64>,
}

/// How a piece was when last seen.
#[derive(Clone)]
struct Entry {
    number: u64,
    at: Cell,
    since: i64,
    /// Only words and cells.
    fields: Vec<Option<Value>>,
    /// How often it has been moved or set.
    changes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Add,
    Move,
    Set,
    Remove,
}

/// It has a copy of a removed piece, whose row may go to another before it is shown. Other pieces are
/// read only then, by [`shown`].
pub struct PieceChange {
    pub change: Change,
    piece: Piece,
    pub layer: LayerId,
    pub number: u64,
    pub at: Cell,
    arrived: u64,
    pub fields: Vec<Value>,
    /// Where a piece that moved came from.
    pub from: Option<Cell>,
    /// The field other than `at` that was set, and what it held if that is known.
    pub was: Option<(usize, Option<Value>)>,
}

impl PieceChange {
    fn new(change: Change, piece: Piece, number: u64, rows: &PieceRows) -> Self {
        let (layer, at, arrived) =
            (rows.layer(piece), rows.at(piece), rows.since(piece).unsigned_abs());
        // To hold on to a list would make the run copy it at the next write.
        let fields =
            if change == Change::Remove { rows.fields(piece).collect() } else { Vec::new() };
        Self { change, piece, layer, number, at, arrived, fields, from: None, was: None }
    }
}

impl Snapshot {
    /// This change for each piece that the other does not have, or has in another state.
    fn unlike(&self, other: &Self, change: Change, rows: &PieceRows) -> Vec<PieceChange> {
        let differs = |(piece, entry): &(&Piece, &Entry)| {
            other.entries.get(piece).is_none_or(|other| other.changes != entry.changes)
        };
        let unlike = self.entries.iter().filter(differs);
        unlike.map(|(&piece, entry)| PieceChange::new(change, piece, entry.number, rows)).collect()
    }
}

impl Tracker {
    /// Takes in the pieces that one statement touched. `assigned` is the field that it set, if any.
    pub fn catch_up(&mut self, state: &mut State, assigned: Option<usize>) -> Vec<PieceChange> {
        let touched = state.take_touched_pieces();
        let mut changes: Vec<_> =
            touched.iter().filter_map(|&it| self.note(it, assigned, &state.pieces.rows)).collect();
        // A list may hold a piece twice.
        changes.dedup_by_key(|change| change.piece);
        changes
    }

    fn note(
        &mut self,
        piece: Piece,
        field: Option<usize>,
        rows: &PieceRows,
    ) -> Option<PieceChange> {
        let Snapshot { entries, ever_added } = &mut self.present;
        let change = |change, number| PieceChange::new(change, piece, number, rows);
        if rows.is_removed(piece) {
            return Some(change(Change::Remove, entries.remove(&piece)?.number));
        }
        let (at, since) = (rows.at(piece), rows.since(piece));
        let Some(entry) = entries.get_mut(&piece) else {
            let number =
                *ever_added.entry(rows.layer(piece)).and_modify(|it| *it += 1).or_insert(1);
            let fields = rows.fields(piece).map(|field| single(&field)).collect();
            entries.insert(piece, Entry { number, at, since, fields, changes: 0 });
            return Some(change(Change::Add, number));
        };
        if std::mem::replace(&mut entry.since, since) != since {
            entry.changes += 1;
            let from = Some(std::mem::replace(&mut entry.at, at));
            return Some(PieceChange { from, ..change(Change::Move, entry.number) });
        }
        let field = field?;
        let was = std::mem::replace(&mut entry.fields[field], single(&rows.field(piece, field)));
        let differs = was.is_none() || was != entry.fields[field];
        entry.changes += u64::from(differs);
        differs
            .then(|| PieceChange { was: Some((field, was)), ..change(Change::Set, entry.number) })
    }

    /// Goes back to an earlier state, as if by steps that are not shown.
    pub fn restore(&mut self, earlier: Snapshot, rows: &PieceRows) {
        let later = std::mem::replace(&mut self.present, earlier);
        self.add_unseen(later.unlike(&self.present, Change::Remove, rows));
        self.add_unseen(self.present.unlike(&later, Change::Add, rows));
    }

    pub fn add_unseen(&mut self, changes: Vec<PieceChange>) {
        for mut change in changes {
            let key = (change.layer, change.number);
            change.change = match (self.unseen.remove(&key).map(|it| it.change), change.change) {
                (Some(Change::Add), Change::Remove) => continue,
                (Some(Change::Add), _) => Change::Add,
                // It takes the place of one with its number that has been shown.
                (Some(Change::Remove), Change::Add) => Change::Move,
                (Some(Change::Move), Change::Set) => Change::Move,
                (_, later) => later,
            };
            self.unseen.insert(key, PieceChange { from: None, was: None, ..change });
        }
    }

    pub fn take_unseen(&mut self, rows: &PieceRows) -> Vec<PieceChange> {
        by_arrival(shown(std::mem::take(&mut self.unseen).into_values().collect(), rows))
    }
}

/// Fills in the fields of changes that are to be shown.
pub fn shown(mut changes: Vec<PieceChange>, rows: &PieceRows) -> Vec<PieceChange> {
    for it in changes.iter_mut().filter(|it| it.change != Change::Remove) {
        (it.at, it.arrived) = (rows.at(it.piece), rows.since(it.piece).unsigned_abs());
        it.fields = rows.fields(it.piece).collect();
    }
    changes
}

/// The pieces just after a step.
pub struct Roster<'a> {
    pub layers: &'a [Layer],
    pub present: &'a Snapshot,
    pub pieces: &'a Pieces,
}

impl Roster<'_> {
    /// Every piece as if it had just been added.
    pub fn all_added(&self) -> Vec<PieceChange> {
        let rows = &self.pieces.rows;
        by_arrival(shown(self.present.unlike(&Snapshot::default(), Change::Add, rows), rows))
    }

    /// Each piece with its layer and its cell, in no particular order.
    pub fn places(&self) -> impl Iterator<Item = (Piece, LayerId, Cell)> {
        self.present.entries.iter().map(|(&it, entry)| (it, self.pieces.rows.layer(it), entry.at))
    }

    /// `None` once it is removed.
    pub fn number_of(&self, piece: Piece) -> Option<u64> {
        Some(self.present.entries.get(&piece)?.number)
    }
}

/// The position, name and type of each field but `at`, in the order written.
pub fn own_fields(record: &RecordType) -> impl Iterator<Item = (usize, &str, &Type)> {
    record.as_written().filter(|&(_, name, _)| name != "at")
}

/// The way that a piece or a record faces: its first field that is one step in some direction, or an arrow.
pub fn facing(record: &RecordType, field: impl Fn(usize) -> Value) -> Option<Cell> {
    own_fields(record).find_map(|(at, _, ty)| match (field(at), ty) {
        (Value::Cell(way), _) => Cell::SURROUNDING.contains(&way).then_some(way),
        (Value::Word(sign), Type::Character) => {
            let arrow = "^<>v".chars().position(|arrow| arrow as i64 == sign)?;
            Some(Cell::ORTHOGONAL[arrow])
        }
        _ => None,
    })
}

/// In the order in which they came to their cells.
fn by_arrival(mut changes: Vec<PieceChange>) -> Vec<PieceChange> {
    changes.sort_unstable_by_key(|change| (change.arrived, change.layer, change.number));
    changes
}
