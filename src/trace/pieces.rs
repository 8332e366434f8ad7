//! What the trace knows of the pieces, from which it learns what each step did to them.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::values::single;
use crate::ir::{Layer, LayerId, Program};
use crate::runtime::value::{Cell, Piece, RecordType, Type, Value};

/// Every piece that is in a layer. A piece is known by its number, from 1 in each layer.
pub struct Roster<'a> {
    pub layers: &'a [Layer],
    pub present: Snapshot,
    /// What steps that were not shown have done, as one change a piece.
    unseen: FxHashMap<(LayerId, u64), PieceChange>,
}

#[derive(Clone, Default)]
pub struct Snapshot {
    /// By [`Piece::id`].
    entries: FxHashMap<u64, Entry>,
    /// How many pieces each layer has ever had.
    ever_added: FxHashMap<LayerId, u64>,
}

/// A piece, and how it was when last seen.
#[derive(Clone)]
struct Entry {
    piece: Piece,
    number: u64,
    at: Cell,
    arrived: u64,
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

pub struct PieceChange {
    pub change: Change,
    pub piece: Piece,
    pub number: u64,
    /// Where a piece that moved came from.
    pub from: Option<Cell>,
    /// The field other than `at` that was set, and what it held if that is known.
    pub was: Option<(usize, Option<Value>)>,
}

impl Entry {
    fn change(&self, change: Change) -> PieceChange {
        let Self { ref piece, number, .. } = *self;
        PieceChange { change, piece: piece.clone(), number, from: None, was: None }
    }
}

impl Snapshot {
    /// This change for each piece that the other does not have, or has in another state.
    fn unlike(&self, other: &Self, change: Change) -> Vec<PieceChange> {
        let differs = |(id, entry): &(&u64, &Entry)| {
            other.entries.get(id).is_none_or(|other| other.changes != entry.changes)
        };
        self.entries.iter().filter(differs).map(|(_, entry)| entry.change(change)).collect()
    }
}

impl<'a> Roster<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { layers: &program.layers, present: Snapshot::default(), unseen: FxHashMap::default() }
    }

    /// Takes in the pieces that one statement touched. `assigned` is the field that it set, if any.
    pub fn catch_up(&mut self, touched: &[Piece], assigned: Option<usize>) -> Vec<PieceChange> {
        let mut changes: Vec<_> = touched.iter().filter_map(|it| self.note(it, assigned)).collect();
        // A list may hold a piece twice.
        changes.dedup_by_key(|change| change.piece.id());
        changes
    }

    fn note(&mut self, piece: &Piece, assigned: Option<usize>) -> Option<PieceChange> {
        let Snapshot { entries, ever_added } = &mut self.present;
        if piece.is_removed() {
            return Some(entries.remove(&piece.id())?.change(Change::Remove));
        }
        let (at, arrived) = (piece.at(), piece.arrived());
        let Some(entry) = entries.get_mut(&piece.id()) else {
            let number = *ever_added.entry(piece.layer()).and_modify(|it| *it += 1).or_insert(1);
            let fields = piece.fields().map(|field| single(&field)).collect();
            let entry = Entry { piece: piece.clone(), number, at, arrived, fields, changes: 0 };
            return Some(entries.entry(piece.id()).or_insert(entry).change(Change::Add));
        };
        if std::mem::replace(&mut entry.arrived, arrived) != arrived {
            entry.changes += 1;
            let from = Some(std::mem::replace(&mut entry.at, at));
            return Some(PieceChange { from, ..entry.change(Change::Move) });
        }
        let field = assigned.filter(|&field| field != self.layers[piece.layer().0].at())?;
        let was = std::mem::replace(&mut entry.fields[field], single(&piece.field(field)));
        let differs = was.is_none() || was != entry.fields[field];
        entry.changes += u64::from(differs);
        differs.then(|| PieceChange { was: Some((field, was)), ..entry.change(Change::Set) })
    }

    /// Goes back to an earlier state, as if by steps that are not shown.
    pub fn restore(&mut self, earlier: Snapshot) {
        let later = std::mem::replace(&mut self.present, earlier);
        self.add_unseen(later.unlike(&self.present, Change::Remove));
        self.add_unseen(self.present.unlike(&later, Change::Add));
    }

    pub fn add_unseen(&mut self, changes: Vec<PieceChange>) {
        for change in changes {
            let key = (change.piece.layer(), change.number);
            let both = match (self.unseen.remove(&key).map(|it| it.change), change.change) {
                (Some(Change::Add), Change::Remove) => continue,
                (Some(Change::Add), _) => Change::Add,
                // It takes the place of one with its number that has been shown.
                (Some(Change::Remove), Change::Add) => Change::Move,
                (Some(Change::Move), Change::Set) => Change::Move,
                (_, later) => later,
            };
            self.unseen.insert(key, PieceChange { change: both, from: None, was: None, ..change });
        }
    }

    pub fn take_unseen(&mut self) -> Vec<PieceChange> {
        by_arrival(std::mem::take(&mut self.unseen).into_values().collect())
    }

    /// Every piece as if it had just been added.
    pub fn all_added(&self) -> Vec<PieceChange> {
        by_arrival(self.present.unlike(&Snapshot::default(), Change::Add))
    }

    /// In no particular order.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.present.entries.values().map(|entry| &entry.piece)
    }

    pub fn record(&self, layer: LayerId) -> &'a RecordType {
        self.layers[layer.0].piece.record().expect("a piece has fields")
    }

    /// The name of its layer.
    pub fn layer_of(&self, piece: &Piece) -> &'a str {
        &self.layers[piece.layer().0].name
    }

    /// `None` once it is removed.
    pub fn number_of(&self, piece: &Piece) -> Option<u64> {
        Some(self.present.entries.get(&piece.id())?.number)
    }

    pub fn facing(&self, piece: &Piece) -> Option<Cell> {
        facing(self.record(piece.layer()), |field| piece.field(field))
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
    changes.sort_unstable_by_key(|change| change.piece.arrived());
    changes
}
