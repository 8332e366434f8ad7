//! The conditions and keys of a cell, packed into one number of which the least is best.
//!
//! All of a cell's counts make one small number, its state. What depends on the counts alone is
//! looked up by state, and only the rest is worked out.

use super::formula::Bounds;
use super::tournament::ABSENT;
use super::{Attempt, Declined, Formula, Measure, Offsets, Ranking};
use crate::builtins::Adjacency;
use crate::operator::Order;
use crate::value::{Cell, Kind, Shape, Value};

/// Each count times its stencil's weight, added up.
pub type State = u16;

/// One of a ranking's counts, with its givens filled in.
pub struct Stencil {
    /// From a cell back to each cell whose count takes it in: the offset, and the change of index.
    offsets: Vec<(Cell, usize)>,
    /// The longest of them, along either axis.
    reach: u64,
    wrapping: bool,
    kinds: Vec<Kind>,
    pub sparse: bool,
    pub weight: State,
}

impl Stencil {
    /// Whether a value counts. Not for a sparse stencil, whose kinds change.
    #[inline]
    pub fn passes(&self, held: i64) -> bool {
        self.kinds.iter().all(|kind| kind.covers(held))
    }

    /// Visits the cells whose count takes in the cell at `index`.
    #[inline(always)]
    pub fn each_beside(
        &self,
        shape: Shape,
        cell: Cell,
        index: usize,
        mut visit: impl FnMut(Cell, usize),
    ) {
        let inland = |at: i64, side: usize| {
            at as u64 > self.reach && (side as i64 - at) as u64 >= self.reach
        };
        if inland(cell.row, shape.rows) && inland(cell.col, shape.cols) {
            for &(offset, step) in &self.offsets {
                visit(
                    Cell::new(cell.row + offset.row, cell.col + offset.col),
                    index.wrapping_add(step),
                );
            }
        } else {
            let beside = self
                .offsets
                .iter()
                .filter_map(|&(offset, _)| shape.neighbour(cell, offset, self.wrapping));
            beside.for_each(|(cell, index)| visit(cell, index));
        }
    }
}

/// A key, and where it lies in the packed number.
struct Field {
    key: Formula,
    /// The value that packs to 0.
    best: i64,
    shift: u32,
}

pub struct Keys {
    pub givens: Vec<Value>,
    pub stencils: Vec<Stencil>,
    /// The packed keys that depend on no position, or `ABSENT` where such a condition fails.
    by_state: Vec<u64>,
    placed_conditions: Vec<Formula>,
    placed_fields: Vec<Field>,
    /// Whether something depends on both position and counts.
    mixed: bool,
}

/// The stencils, and the number of states.
fn stencils(
    ranking: &Ranking,
    givens: &[Value],
    shape: Shape,
    declared: &Adjacency,
) -> Attempt<(Vec<Stencil>, State)> {
    let (mut stencils, mut states): (_, State) = (Vec::new(), 1);
    for around in &ranking.arounds {
        let adjacency = match around.offsets {
            Offsets::Own => None,
            Offsets::Declared => Some(declared.clone()),
            Offsets::Given(given) => {
                Some(Adjacency::new(givens[given].list().clone(), declared.wrapping)?)
            }
        };
        let forward = adjacency.as_ref().map_or(&[Cell::ZERO][..], Adjacency::offsets);
        let back = |offset: &Cell| {
            let step = offset.row.wrapping_mul(shape.cols as i64).wrapping_add(offset.col);
            (Cell::new(-offset.row, -offset.col), step.wrapping_neg() as usize)
        };
        stencils.push(Stencil {
            offsets: forward.iter().map(back).collect(),
            reach: forward
                .iter()
                .map(|it| it.row.unsigned_abs().max(it.col.unsigned_abs()))
                .max()
                .unwrap_or(0),
            wrapping: declared.wrapping,
            kinds: around.filter.iter().map(|test| test.kind(givens)).collect(),
            sparse: around.sparse.is_some(),
            weight: states,
        });
        let more =
            State::try_from(forward.len() + 1).ok().and_then(|values| states.checked_mul(values));
        states = more.ok_or(Declined("the counts round a cell have too many combinations"))?;
    }
    Ok((stencils, states))
}

fn fields(
    ranking: &Ranking,
    givens: &[Value],
    shape: Shape,
    stencils: &[Stencil],
) -> Attempt<Vec<Field>> {
    let measure = |measure: &Measure| match measure {
        Measure::Row => Some((1, shape.rows.max(1) as i64)),
        Measure::Col => Some((1, shape.cols.max(1) as i64)),
        Measure::Around(around) => Some((0, stencils[*around].offsets.len() as i64)),
        _ => None,
    };
    let bounds = |formula: &Formula| -> Attempt<Bounds> {
        formula
            .bounds(givens, &measure)
            .ok_or(Declined("a clause or a key might fail for some cell"))
    };
    ranking.conditions.iter().try_for_each(|condition| bounds(condition).map(drop))?;
    let (mut fields, mut shift) = (Vec::new(), 0);
    for (order, key) in ranking.keys.iter().rev() {
        let (least, most) = bounds(key)?;
        fields.push(Field {
            key: key.clone(),
            best: if *order == Order::Lowest { least } else { most },
            shift,
        });
        shift += u64::BITS - most.abs_diff(least).leading_zeros();
        if shift >= u64::BITS {
            return Err(Declined("the keys do not fit in 63 bits together"));
        }
    }
    Ok(fields)
}

fn uses_counts(formula: &Formula) -> bool {
    formula.measures().iter().any(|measure| matches!(measure, Measure::Around(_)))
}

fn uses_position(formula: &Formula) -> bool {
    formula.measures().iter().any(|measure| matches!(measure, Measure::Row | Measure::Col))
}

impl Keys {
    pub fn new(
        ranking: &Ranking,
        givens: &[Value],
        shape: Shape,
        adjacency: &Adjacency,
    ) -> Attempt<Self> {
        let (stencils, states) = stencils(ranking, givens, shape, adjacency)?;
        let fields = fields(ranking, givens, shape, &stencils)?;
        let (placed_fields, fields): (Vec<_>, Vec<_>) =
            fields.into_iter().partition(|field| uses_position(&field.key));
        let (placed_conditions, conditions): (Vec<_>, Vec<_>) =
            ranking.conditions.iter().cloned().partition(uses_position);
        let mixed =
            placed_fields.iter().map(|field| &field.key).chain(&placed_conditions).any(uses_counts);
        let mut keys = Self {
            givens: givens.to_vec(),
            stencils,
            by_state: Vec::new(),
            placed_conditions,
            placed_fields,
            mixed,
        };
        keys.by_state =
            (0..states).map(|state| keys.pack(&conditions, &fields, Cell::ZERO, state)).collect();
        Ok(keys)
    }

    #[inline(always)]
    fn pack(&self, conditions: &[Formula], fields: &[Field], cell: Cell, state: State) -> u64 {
        let value = |formula: &Formula| match formula {
            Formula::Measure(Measure::Row) => cell.row,
            Formula::Measure(Measure::Col) => cell.col,
            _ => self.value(formula, cell, state),
        };
        if conditions.iter().any(|condition| value(condition) == 0) {
            return ABSENT;
        }
        fields
            .iter()
            .fold(0, |packed, field| packed | value(&field.key).abs_diff(field.best) << field.shift)
    }

    #[inline(never)]
    fn value(&self, formula: &Formula, cell: Cell, state: State) -> i64 {
        let measure = |measure: &Measure| match *measure {
            Measure::Around(around) => {
                let stencil = &self.stencils[around];
                Some(i64::from(state / stencil.weight) % (stencil.offsets.len() as i64 + 1))
            }
            Measure::Row => Some(cell.row),
            _ => Some(cell.col),
        };
        formula.value(&self.givens, &measure).expect("it has bounds")
    }

    /// No cell in this state packs to less.
    #[inline(always)]
    pub fn at_best(&self, state: State) -> u64 {
        self.by_state[usize::from(state)]
    }

    /// `ABSENT` for a cell that is no candidate.
    #[inline(always)]
    pub fn packed(&self, cell: Cell, state: State) -> u64 {
        self.at_best(state) | self.pack(&self.placed_conditions, &self.placed_fields, cell, state)
    }

    #[inline(always)]
    pub fn may_improve(&self, old: State, new: State) -> bool {
        self.mixed || self.at_best(new) < self.at_best(old)
    }
}
