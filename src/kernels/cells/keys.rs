//! The conditions and keys of a cell, packed into one number of which the least is best.
//!
//! All of a cell's counts make one small number, its state. What depends on the counts alone is
//! looked up by state, what does not depend on them by cell, and only the rest is worked out.

use super::folds::KeptFold;
use super::stencil::Stencil;
use super::tournament::{ABSENT, BLOCK, Entry, NO_ENTRY, entry, lesser};
use crate::kernels::{Attempt, Bounds, Declined, Filter, Formula, Given, Measure, Ranking, hull};
use crate::runtime::operator::Order;
use crate::runtime::value::{Buffer, Cell, Grid, Interval, Kind, Shape, Value};

/// Each count times its weight, added up.
pub type State = u16;

pub const TWICE: Declined = Declined("a value or a neighbour occurs twice");
const MAY_FAIL: Declined = Declined("a clause or a key might fail for some cell");
const MANY_STATES: Declined = Declined("the counts round a cell have too many combinations");

/// A tie goes to the first cell, so as the last keys these change nothing.
const READING_ORDER: &[(Order, Formula)] = &[
    (Order::Lowest, Formula::Measure(Measure::Row)),
    (Order::Lowest, Formula::Measure(Measure::Col)),
];

/// One of a ranking's counts, with its invariants filled in.
pub struct Count {
    pub stencil: Stencil,
    kinds: Vec<Kind>,
    /// The same as one test, where it can be.
    interval: Option<Interval>,
    pub is_sparse: bool,
    pub weight: State,
}

impl Count {
    /// Whether a value counts. Not for a sparse count, whose kinds change.
    #[inline(always)]
    pub fn passes(&self, held: i64) -> bool {
        match self.interval {
            Some(interval) => interval.covers(held),
            None => self.kinds.iter().all(|kind| kind.covers(held)),
        }
    }

    fn value_in(&self, state: State) -> State {
        state / self.weight % (self.stencil.offsets.len() as State + 1)
    }
}

/// A key or a condition.
struct Field {
    formula: Formula,
    /// For a key, the value that packs to 0, and its lowest bit in the packed number.
    place: Option<(i64, u32)>,
}

#[derive(Default)]
pub struct Keys {
    pub invariants: Vec<Value>,
    pub counts: Vec<Count>,
    pub folds: Vec<KeptFold>,
    shape: Shape,
    by_state: Vec<u64>,
    /// By state without the sparse counts: whether any such counts would make the cell a candidate.
    pub may_stand: Vec<bool>,
    /// It is empty if `placed` is.
    by_cell: Buffer<u64>,
    /// What `by_cell` is made of.
    placed: Vec<Field>,
    /// What depends on both the cell and its counts.
    mixed: Vec<Field>,
}

impl Keys {
    pub fn new(ranking: &Ranking, grid: &Grid, given: Given) -> Attempt<Self> {
        let Given { invariants, shape, .. } = given;
        let mut keys = Self { invariants: invariants.to_vec(), shape, ..Self::default() };
        let kinds = |filter: &Filter| Vec::from_iter(filter.iter().map(|it| it.kind(invariants)));
        for (offsets, fold) in &ranking.neighbour_folds {
            let filters = ranking.filters.iter().map(kinds).collect();
            let mut fold = KeptFold::new(fold.clone(), Stencil::new(*offsets, given)?, filters);
            fold.fill(invariants, grid)?;
            keys.folds.push(fold);
        }
        let mut states: State = 1;
        for count in &ranking.neighbour_counts {
            let (stencil, weight) = (Stencil::new(count.offsets, given)?, states);
            let values = State::try_from(stencil.offsets.len() + 1).ok();
            states = values.and_then(|values| states.checked_mul(values)).ok_or(MANY_STATES)?;
            if ranking.counts_singly && stencil.may_meet_a_cell_twice() {
                return Err(TWICE);
            }
            let (kinds, is_sparse) = (kinds(&count.filter), count.sparse.is_some());
            let interval = if let [kind] = &kinds[..] { kind.interval() } else { None };
            keys.counts.push(Count { stencil, kinds, interval, is_sparse, weight });
        }
        let mut counted = Vec::new();
        for field in keys.fields(ranking)? {
            let measures = field.formula.measures();
            match measures.iter().filter(|it| matches!(it, Measure::NeighbourCount(_))).count() {
                counts if counts == measures.len() => counted.push(field),
                0 => keys.placed.push(field),
                _ => keys.mixed.push(field),
            }
        }
        keys.by_state = (0..states).map(|state| keys.pack(&counted, Cell::ZERO, state)).collect();
        keys.may_stand = vec![false; states.into()];
        for state in (0..states).filter(|&state| keys.by_state[usize::from(state)] != ABSENT) {
            let kept = keys.counts.iter().filter(|count| !count.is_sparse);
            let base: State = kept.map(|count| count.value_in(state) * count.weight).sum();
            keys.may_stand[usize::from(base)] = true;
        }
        if !keys.placed.is_empty() {
            let pack = |index| keys.pack(&keys.placed, shape.cell_at(index), 0);
            keys.by_cell = Buffer::collect((0..shape.size()).map(pack))?;
        }
        Ok(keys)
    }

    /// The conditions, and then the keys, each in as many bits as its bounds need.
    fn fields(&self, ranking: &Ranking) -> Attempt<Vec<Field>> {
        let (mut fields, mut shift) = (Vec::new(), 0);
        for condition in &ranking.conditions {
            self.bounds(condition).ok_or(MAY_FAIL)?;
            fields.push(Field { formula: condition.clone(), place: None });
        }
        let needed = ranking.keys.strip_suffix(READING_ORDER).filter(|_| !ranking.has_last_keys);
        for (order, key) in needed.unwrap_or(&ranking.keys).iter().rev() {
            let (least, most) = self.bounds(key).ok_or(MAY_FAIL)?;
            let best = if *order == Order::Lowest { least } else { most };
            fields.push(Field { formula: key.clone(), place: Some((best, shift)) });
            shift += u64::BITS - most.abs_diff(least).leading_zeros();
            if shift >= u64::BITS {
                return Err(Declined("the keys do not fit in 63 bits together"));
            }
        }
        Ok(fields)
    }

    fn bounds(&self, formula: &Formula) -> Option<Bounds> {
        formula.bounds(&self.invariants, &|measure| match *measure {
            Measure::Row => Some((1, self.shape.rows.max(1) as i64)),
            Measure::Col => Some((1, self.shape.cols.max(1) as i64)),
            Measure::NeighbourCount(at) => Some((0, self.counts[at].stencil.offsets.len() as i64)),
            Measure::NeighbourFold(at) => Some(self.folds[at].bounds),
            Measure::Table(at) => {
                let entry = |index| self.invariants[at].list().word_at(index);
                (0..self.shape.size()).map(entry).map(|it| (it, it)).reduce(hull)
            }
            _ => None,
        })
    }

    /// `ABSENT` where a condition fails.
    #[inline(never)]
    fn pack(&self, fields: &[Field], cell: Cell, state: State) -> u64 {
        let index = || self.shape.index_of(cell);
        let measure = |measure: &Measure| match *measure {
            Measure::NeighbourCount(at) => Some(self.counts[at].value_in(state).into()),
            Measure::NeighbourFold(at) => Some(self.folds[at].values[index()?]),
            Measure::Table(at) => Some(self.invariants[at].list().word_at(index()?)),
            Measure::Row => Some(cell.row),
            _ => Some(cell.col),
        };
        let mut packed = 0;
        for field in fields {
            let value = field.formula.value(&self.invariants, &measure).expect("it has bounds");
            match field.place {
                Some((best, shift)) => packed |= value.abs_diff(best) << shift,
                None if value == 0 => return ABSENT,
                None => {}
            }
        }
        packed
    }

    /// Brings the folds round a written cell up to date, and lists in `changed` the cells that may
    /// now pack differently. `None` if the keys must be made anew.
    pub fn refold(&mut self, grid: &Grid, written: usize, changed: &mut Vec<usize>) -> Option<()> {
        changed.clear();
        for fold in &mut self.folds {
            let start = changed.len();
            changed.push(written);
            fold.stencil.each_reader(written, |index| changed.push(index));
            changed[start..].iter().try_for_each(|&it| fold.renew(&self.invariants, grid, it))?;
        }
        for &index in changed.iter().filter(|_| !self.placed.is_empty()) {
            self.by_cell[index] = self.pack(&self.placed, self.shape.cell_at(index), 0);
        }
        Some(())
    }

    #[inline(always)]
    fn looked_up(&self, index: usize, state: State) -> u64 {
        self.by_state[usize::from(state)] | self.by_cell.get(index).unwrap_or(&0)
    }

    /// `ABSENT` for a cell that is no candidate.
    #[inline(always)]
    pub fn packed(&self, index: usize, state: State) -> u64 {
        match self.looked_up(index, state) {
            packed if self.mixed.is_empty() || packed == ABSENT => packed,
            packed => packed | self.pack(&self.mixed, self.shape.cell_at(index), state),
        }
    }

    /// The best candidate among some cells.
    #[inline(always)]
    pub fn best_of(&self, indices: impl Iterator<Item = usize>, states: &[State]) -> Entry {
        // A loop with no call in it keeps everything in registers.
        if self.mixed.is_empty() {
            indices.map(|at| entry(self.looked_up(at, states[at]), at)).fold(NO_ENTRY, lesser)
        } else {
            indices.map(|at| entry(self.packed(at, states[at]), at)).fold(NO_ENTRY, lesser)
        }
    }

    /// The best candidate in the block that starts at a cell.
    #[inline(always)]
    pub fn best_in(&self, start: usize, states: &[State]) -> Entry {
        match states[start..].first_chunk::<BLOCK>() {
            Some(block) if self.placed.is_empty() && self.mixed.is_empty() => {
                let each = |at: usize| entry(self.by_state[usize::from(block[at])], at);
                (0..BLOCK).map(each).fold(NO_ENTRY, lesser) + start as Entry
            }
            _ => self.best_of(start..states.len().min(start + BLOCK), states),
        }
    }

    #[inline(always)]
    pub fn may_improve(&self, old: State, new: State) -> bool {
        !self.mixed.is_empty() || self.by_state[usize::from(new)] < self.by_state[usize::from(old)]
    }
}
