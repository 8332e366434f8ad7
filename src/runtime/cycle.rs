//! Notices when a loop's state comes round again, by Brent's method.
//!
//! The state is saved at passes 4, 8, 16 and so on, the *checkpoints*, and later passes are compared
//! with that. Words, cells and the counts of pieces are compared first, as they cost nothing. The
//! rest is compared only when those agree, and the meter says what that has cost. If it is more than
//! a small share of the loop's own work, the rest is from then on compared only at every second,
//! fourth, eighth… pass, the *stride*. A cycle is still found, as a multiple of its period, and
//! `repeat n { g[c] += 1 }` stays linear however large `g` is.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::diagnostic::Fault;
use crate::ir::{BOARD, Effects, LayerId, Program, SlotId};
use crate::runtime::builtins::World;
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Cell, Grid, Piece, PieceRows, Type, Value};

pub const FIRST_CHECKPOINT: u64 = 4;
/// The loop's own work for each unit that goes on watching it.
const WORK_A_UNIT_WATCHED: u64 = 8;
/// A comparison that costs no more is always made, so a small state gives its exact period.
const FREE_WORK: u64 = 64;
/// As are the first few after each checkpoint, so a short period is exact for a state of any size.
const FREE_COMPARISONS: u64 = 2;

/// A run, as far as a watch needs it.
pub trait Watched {
    fn value(&self, slot: SlotId) -> Value;
    fn world(&mut self) -> &mut impl World;
    fn board_equals(&mut self, grid: &Rc<Grid>) -> bool;
    /// See [`crate::runtime::host::Host::emitted`].
    fn emitted(&self) -> u64;
}

/// All that can differ from one pass of a loop to the next.
#[derive(Debug, Default)]
pub struct LoopState {
    scalars: Vec<SlotId>,
    objects: Vec<SlotId>,
    /// The names that hold pieces, or lists, records or maps of them.
    holders: Vec<(SlotId, Type)>,
    board: bool,
    layers: Vec<LayerId>,
}

impl LoopState {
    pub fn new(program: &Program, body: &Effects) -> Self {
        let mut state = Self { layers: body.changed_layers(), ..Self::default() };
        for slot in body.assigned() {
            match &program[slot].ty {
                _ if slot == BOARD => state.board = true,
                ty if ty.is_scalar() => state.scalars.push(slot),
                ty if ty.holds_pieces() => state.holders.push((slot, ty.clone())),
                _ => state.objects.push(slot),
            }
        }
        state
    }

    /// About what it costs to save the names and the board, and to describe the pieces.
    fn sizes(&self, run: &mut impl Watched) -> (u64, u64) {
        let size = |&slot: &SlotId| run.value(slot).size() as u64;
        let objects: u64 = self.objects.iter().map(size).sum();
        let held: u64 = self.holders.iter().map(|(slot, _)| size(slot)).sum();
        let world = run.world();
        let cells = if self.board { world.shape().size() } else { 0 };
        let pieces = self
            .layers
            .iter()
            .map(|&layer| world.pieces().count(layer) + world.pieces().removed().len());
        (objects + cells as u64, held + pieces.sum::<usize>() as u64)
    }
}

struct Saved {
    pass: u64,
    /// The smallest first, as a difference there costs least to find.
    objects: Vec<(SlotId, Value)>,
    board: Option<Rc<Grid>>,
    pieces: Value,
    stride: u64,
    /// The work of the run when it was saved, and how much has gone on comparisons since.
    work: u64,
    spent: u64,
}

/// Watches one run of a loop.
pub struct CycleWatch {
    /// How many pieces had been made when it began.
    began: i64,
    work_at_start: u64,
    /// The words and cells at the last checkpoint, and how much was emitted by then.
    checkpoint: Option<(Vec<Value>, u64)>,
    saved: Option<Saved>,
}

impl CycleWatch {
    pub fn new(run: &mut impl Watched) -> Self {
        let began = run.world().pieces().rows.made();
        Self { began, work_at_start: meter::work(), checkpoint: None, saved: None }
    }

    /// After `pass` passes, how many passes ago the state was as it is now, if it was. Passes may
    /// be left out, but not the checkpoints.
    pub fn period(
        &mut self,
        state: &LoopState,
        run: &mut impl Watched,
        pass: u64,
    ) -> Result<Option<u64>, Fault> {
        let counts = state.layers.iter().map(|&layer| run.world().pieces().count(layer));
        let count = Value::Word(counts.sum::<usize>() as i64);
        let scalars = state.scalars.iter().map(|&slot| run.value(slot)).chain([count]);
        if pass >= FIRST_CHECKPOINT && pass.is_power_of_two() {
            self.checkpoint = Some((scalars.collect(), run.emitted()));
            self.saved = None;
        } else if !self.checkpoint.as_ref().is_some_and(|(saved, emitted)| {
            *emitted == run.emitted() && scalars.zip(saved).all(|(now, then)| now == *then)
        }) {
            return Ok(None);
        }
        let Some(saved) = &self.saved else { return self.save(state, run, pass).map(|()| None) };
        let period = pass - saved.pass;
        if !period.is_multiple_of(saved.stride) {
            return Ok(None);
        }
        let before = meter::work();
        if self.is_as_saved(saved, state, run)? {
            return Ok(Some(period));
        }
        let saved = self.saved.as_mut().expect("it was just compared with");
        let (cost, own_work) = (meter::work() - before, before - saved.work - saved.spent);
        saved.spent += cost;
        if cost > FREE_WORK
            && period >= FREE_COMPARISONS
            && saved.spent * WORK_A_UNIT_WATCHED > own_work
        {
            let work_a_pass = (own_work / period).max(1);
            saved.stride = (cost * WORK_A_UNIT_WATCHED / work_a_pass).next_power_of_two();
        }
        Ok(None)
    }

    fn is_as_saved(
        &self,
        saved: &Saved,
        state: &LoopState,
        run: &mut impl Watched,
    ) -> Result<bool, Fault> {
        let mut same = saved.board.as_ref().is_none_or(|board| run.board_equals(board));
        for (slot, then) in &saved.objects {
            same = same && run.value(*slot).equals(then)?;
        }
        Ok(same && self.describe_pieces(state, run)?.equals(&saved.pieces)?)
    }

    fn save(&mut self, state: &LoopState, run: &mut impl Watched, pass: u64) -> Result<(), Fault> {
        let (values, pieces) = state.sizes(run);
        let work = meter::work() - self.work_at_start;
        // A short loop over a large board must not pay for a copy of it.
        if work >= values / 4 + pieces.saturating_sub(16) * 8 * WORK_A_UNIT_WATCHED {
            let mut objects: Vec<_> =
                state.objects.iter().map(|&slot| (slot, run.value(slot))).collect();
            objects.sort_by_key(|(_, value)| value.size());
            self.saved = Some(Saved {
                pass,
                objects,
                board: if state.board { Some(run.world().board()?) } else { None },
                pieces: self.describe_pieces(state, run)?,
                stride: 1,
                work: meter::work(),
                spent: 0,
            });
        }
        Ok(())
    }

    /// The pieces, and the names that hold them, as values that are equal for two states if no rule
    /// could tell those apart.
    fn describe_pieces(&self, state: &LoopState, run: &mut impl Watched) -> Result<Value, Fault> {
        let held: Vec<_> = state.holders.iter().map(|(slot, ty)| (run.value(*slot), ty)).collect();
        let pieces = &*run.world().pieces();
        let (rows, young) = (&pieces.rows, FxHashMap::default());
        let mut description = Description {
            rows,
            began: self.began,
            young,
            words: Buffer::new(),
            objects: Buffer::new(),
        };
        for &layer in &state.layers {
            let present = Buffer::collect(pieces.iter(layer))?;
            description.number(present.len() as i64)?;
            for &piece in present.iter() {
                // Only a name can lead to it again, and without one it needs no number.
                if held.is_empty() && piece.serial() > self.began {
                    description.number(0)?;
                    description.fields(piece)?;
                } else {
                    description.piece_and_fields(piece)?;
                }
            }
            description.arrivals(&present)?;
            meter::spend(pieces.removed().len())?;
            // One from before the loop can be written to after its removal, through any name.
            let is_old = |it: &&Piece| it.serial() <= self.began && rows.layer(**it) == layer;
            pieces
                .removed()
                .iter()
                .filter(is_old)
                .try_for_each(|&it| description.piece_and_fields(it))?;
        }
        held.iter().try_for_each(|(value, ty)| description.value(value, ty))?;
        description.objects.push(description.words.into())?;
        Ok(description.objects.into())
    }
}

/// A piece from before the loop may be held by any name, so it is known by its identity. One that the
/// loop made can be held only by what the loop assigns, so it is known by where it is first met.
struct Description<'a> {
    rows: &'a PieceRows,
    began: i64,
    young: FxHashMap<Piece, i64>,
    words: Buffer<i64>,
    objects: Buffer<Value>,
}

impl Description<'_> {
    fn number(&mut self, number: i64) -> Result<(), Fault> {
        meter::spend(1)?;
        self.words.push(number)
    }

    fn fields(&mut self, piece: Piece) -> Result<(), Fault> {
        self.rows.fields(piece).try_for_each(|field| match field {
            Value::Word(word) => self.words.push(word),
            Value::Cell(Cell { row, col }) => self.words.extend([row, col]),
            object => self.objects.push(object),
        })
    }

    /// The order in which pieces came to each cell, where that is not their order of age.
    fn arrivals(&mut self, by_age: &[Piece]) -> Result<(), Fault> {
        let rows = self.rows;
        meter::spend(by_age.len() * 4)?;
        if !by_age.is_sorted_by_key(|&piece| rows.since(piece)) {
            let places =
                by_age.iter().zip(0..).map(|(&it, age)| (rows.at(it), rows.since(it), age));
            let mut places = Buffer::collect(places)?;
            places.sort_unstable();
            for pile in
                places.chunk_by(|a, b| a.0 == b.0).filter(|it| !it.is_sorted_by_key(|it| it.2))
            {
                self.words.extend(pile.iter().map(|&(.., age)| age))?;
            }
        }
        self.number(-1)
    }

    /// Says which piece it is, and gives its fields too if it is a young one that is new here.
    fn piece(&mut self, piece: Piece) -> Result<(), Fault> {
        if piece.serial() <= self.began {
            return self.number(piece.serial());
        }
        let next = -1 - self.young.len() as i64;
        let number = *self.young.entry(piece).or_insert(next);
        self.number(number)?;
        if number == next { self.fields(piece) } else { Ok(()) }
    }

    fn piece_and_fields(&mut self, piece: Piece) -> Result<(), Fault> {
        self.piece(piece)?;
        if piece.serial() <= self.began { self.fields(piece) } else { Ok(()) }
    }

    fn value(&mut self, value: &Value, ty: &Type) -> Result<(), Fault> {
        match (value, ty) {
            (&Value::Word(word), Type::Piece(_)) => self.piece(Piece(word)),
            (Value::Record(record), Type::Record(declared)) => record
                .fields()
                .zip(&declared.fields)
                .try_for_each(|(it, (_, ty))| self.value(&it, ty)),
            (Value::List(list), Type::List(element)) if element.holds_pieces() => {
                self.number(list.len() as i64)?;
                list.iter().try_for_each(|item| self.value(&item, element))
            }
            (Value::Map(map), Type::Map(keys, held)) => {
                let entries = map.sorted()?;
                self.number(entries.len() as i64)?;
                self.value(map.default_value(), held)?;
                entries.iter().try_for_each(|(key, value)| {
                    self.value(key, keys).and_then(|()| self.value(value, held))
                })
            }
            (plain, _) => self.objects.push(plain.clone()),
        }
    }
}
