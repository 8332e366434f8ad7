//! A pick among cells that is made again and again, in time that does not grow with the board.
//!
//! Every cell's keys are packed into one number, as if each sparse count were 0, and kept in a
//! tournament that follows the writes to the board. That number is right for all but the few cells
//! beside a sparse kind. So the winner is one of those, or the best of the rest.

use super::formula::Bounds;
use super::tournament::{ABSENT, Tournament};
use super::{
    Attempt, Declined, Formula, Journal, Measure, Offsets, Ranking, Test, ValueIndex, Write,
};
use crate::builtins::Adjacency;
use crate::operator::Order;
use crate::value::{Buffer, Cell, Grid, Kind, Shape, Value};

/// The most counts round a cell that one pick may use.
pub const MOST_AROUNDS: usize = 8;
const MOST_SPARSE_VALUES: usize = 64;

type Counts = [u8; MOST_AROUNDS];

pub struct CellPick {
    ranking: Ranking,
    /// The givens that the packed keys depend on.
    steady: Vec<usize>,
    standing: Option<Standing>,
    touched: Vec<Touched>,
    set_aside: Vec<(usize, u64)>,
}

/// A cell with a sparse count above 0.
struct Touched {
    cell: Cell,
    index: usize,
    counts: Counts,
}

/// One of the ranking's counts, with its givens filled in.
struct Stencil {
    offsets: Vec<Cell>,
    wrapping: bool,
    /// The tests that stay the same from pick to pick.
    kinds: Vec<Kind>,
    /// Its place among the counts that are kept for each cell, unless it is sparse.
    column: Option<usize>,
}

struct Standing {
    shape: Shape,
    givens: Vec<Value>,
    adjacency: Adjacency,
    caught_up_to: u64,
    stencils: Vec<Stencil>,
    /// For each key, the value that packs to 0, and its width in bits.
    fields: Vec<(i64, u32)>,
    columns: usize,
    counts: Buffer<u8>,
    tournament: Tournament,
}

/// The board, and what is known of how it got there.
pub struct Watched<'a> {
    pub grid: &'a Grid,
    pub journal: &'a Journal,
    pub index: Option<&'a ValueIndex>,
}

impl Stencil {
    #[inline]
    fn passes(&self, held: i64) -> bool {
        self.kinds.iter().all(|kind| kind.covers(held))
    }

    /// The cells whose count takes in `cell`.
    #[inline]
    fn beside(&self, shape: Shape, cell: Cell) -> impl Iterator<Item = (Cell, usize)> {
        self.offsets.iter().filter_map(move |&back| shape.neighbour(cell, back, self.wrapping))
    }
}

impl CellPick {
    pub fn new(ranking: Ranking, steady: Vec<usize>) -> Self {
        Self { ranking, steady, standing: None, touched: Vec::new(), set_aside: Vec::new() }
    }

    pub fn needs_index(&self) -> bool {
        self.ranking.arounds.iter().any(|around| around.sparse.is_some())
    }

    /// The winner, and whether it took a pass over the whole board.
    pub fn winner(
        &mut self,
        board: &Watched,
        givens: &[Value],
        adjacency: &Adjacency,
    ) -> Attempt<(Option<Cell>, bool)> {
        let writes = self.standing.as_ref().and_then(|standing| {
            let same = standing.adjacency.is_same(adjacency)
                && self.steady.iter().all(|&given| standing.givens[given] == givens[given]);
            board.journal.since(standing.caught_up_to).filter(|_| same)
        });
        let standing = match (writes, &mut self.standing) {
            (Some(writes), Some(standing)) => {
                writes.iter().for_each(|write| standing.follow(&self.ranking, write));
                standing
            }
            (_, standing) => {
                *standing = None;
                standing.insert(Standing::new(&self.ranking, board.grid, givens, adjacency)?)
            }
        };
        standing.caught_up_to = board.journal.now();
        standing.find_touched(&self.ranking, board.index, givens, &mut self.touched)?;

        let mut best = loop {
            match standing.tournament.winner() {
                Some((_, index)) if self.touched.iter().any(|touched| touched.index == index) => {
                    self.set_aside.push((index, standing.tournament.set(index, ABSENT)));
                }
                untouched => break untouched.unwrap_or((ABSENT, 0)),
            }
        };
        for (index, packed) in self.set_aside.drain(..) {
            standing.tournament.set(index, packed);
        }
        for touched in &self.touched {
            best = best.min((
                standing.packed(&self.ranking, touched.cell, touched.index, touched.counts),
                touched.index,
            ));
        }
        Ok(((best.0 != ABSENT).then(|| standing.shape.cell_at(best.1)), writes.is_none()))
    }
}

fn stencils(ranking: &Ranking, givens: &[Value], declared: &Adjacency) -> Attempt<Vec<Stencil>> {
    let mut columns = 0..;
    let stencils = ranking.arounds.iter().map(|around| {
        let adjacency = match around.offsets {
            Offsets::Own => None,
            Offsets::Declared => Some(declared.clone()),
            Offsets::Given(given) => {
                Some(Adjacency::new(givens[given].list().clone(), declared.wrapping)?)
            }
        };
        let forward = adjacency.as_ref().map_or(&[Cell::ZERO][..], Adjacency::offsets);
        if forward.len() > usize::from(u8::MAX) {
            return Err(Declined("a cell has more than 255 neighbours"));
        }
        let steady = around.filter.iter().filter(|_| around.sparse.is_none());
        Ok(Stencil {
            offsets: forward.iter().map(|offset| Cell::new(-offset.row, -offset.col)).collect(),
            wrapping: declared.wrapping,
            kinds: steady.map(|test| test.kind(givens)).collect(),
            column: around.sparse.is_none().then(|| columns.next()).flatten(),
        })
    });
    stencils.collect()
}

fn fields(
    ranking: &Ranking,
    givens: &[Value],
    shape: Shape,
    stencils: &[Stencil],
) -> Attempt<Vec<(i64, u32)>> {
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
    let fields = ranking.keys.iter().map(|(order, key)| {
        let (least, most) = bounds(key)?;
        let best = if *order == Order::Lowest { least } else { most };
        Ok((best, u64::BITS - most.abs_diff(least).leading_zeros()))
    });
    let fields = fields.collect::<Attempt<Vec<_>>>()?;
    let fits = fields.iter().map(|&(_, width)| width).sum::<u32>() < u64::BITS;
    fits.then_some(fields).ok_or(Declined("the keys do not fit in 63 bits together"))
}

impl Standing {
    fn new(
        ranking: &Ranking,
        grid: &Grid,
        givens: &[Value],
        adjacency: &Adjacency,
    ) -> Attempt<Self> {
        let (shape, stencils) = (grid.shape(), stencils(ranking, givens, adjacency)?);
        let fields = fields(ranking, givens, shape, &stencils)?;
        let columns = stencils.iter().filter(|stencil| stencil.column.is_some()).count();
        let mut counts = Buffer::filled(shape.size() * columns, 0)?;
        for (stencil, column) in
            stencils.iter().filter_map(|stencil| Some((stencil, stencil.column?)))
        {
            for (cell, _) in
                shape.cells().zip(grid.values()).filter(|&(_, &held)| stencil.passes(held))
            {
                stencil
                    .beside(shape, cell)
                    .for_each(|(_, index)| counts[index * columns + column] += 1);
            }
        }
        let (givens, adjacency, tournament) =
            (givens.to_vec(), adjacency.clone(), Tournament::default());
        let mut standing = Self {
            shape,
            givens,
            adjacency,
            caught_up_to: 0,
            stencils,
            fields,
            columns,
            counts,
            tournament,
        };
        let leaves = shape
            .cells()
            .zip(0..)
            .map(|(cell, index)| standing.packed(ranking, cell, index, Counts::default()));
        standing.tournament = Tournament::new(shape.size(), leaves)?;
        Ok(standing)
    }

    /// The keys of a cell as one number, given its sparse counts; `ABSENT` if it is no candidate.
    #[inline(always)]
    fn packed(&self, ranking: &Ranking, cell: Cell, index: usize, sparse: Counts) -> u64 {
        let measure = |measure: &Measure| match *measure {
            Measure::Around(around) => Some(i64::from(match self.stencils[around].column {
                Some(column) => self.counts[index * self.columns + column],
                None => sparse[around],
            })),
            Measure::Row => Some(cell.row),
            _ => Some(cell.col),
        };
        let value =
            |formula: &Formula| formula.value(&self.givens, &measure).expect("it has bounds");
        if ranking.conditions.iter().any(|condition| value(condition) == 0) {
            return ABSENT;
        }
        let keys = ranking.keys.iter().zip(&self.fields);
        keys.fold(0, |packed, ((_, key), &(best, width))| {
            packed << width | value(key).abs_diff(best)
        })
    }

    fn follow(&mut self, ranking: &Ranking, write: &Write) {
        let written = self.shape.cell_at(write.index);
        for at in 0..self.stencils.len() {
            let stencil = &self.stencils[at];
            let change = i8::from(stencil.passes(write.new)) - i8::from(stencil.passes(write.old));
            let Some(column) = stencil.column.filter(|_| change != 0) else { continue };
            for (cell, index) in stencil.beside(self.shape, written) {
                let count = &mut self.counts[index * self.columns + column];
                *count = count.wrapping_add_signed(change);
                self.tournament.set(index, self.packed(ranking, cell, index, Counts::default()));
            }
        }
    }

    fn find_touched(
        &self,
        ranking: &Ranking,
        index: Option<&ValueIndex>,
        givens: &[Value],
        touched: &mut Vec<Touched>,
    ) -> Attempt<()> {
        const MANY: Declined = Declined("a kind that changes from pick to pick is in many cells");
        touched.clear();
        for (at, (around, stencil)) in ranking.arounds.iter().zip(&self.stencils).enumerate() {
            let Some(sparse) = around.sparse else { continue };
            let kind = sparse.kind(givens);
            let values = kind.few_values(MOST_SPARSE_VALUES).ok_or(MANY)?;
            let passes = |value, test: &Test| *test == sparse || test.kind(givens).covers(value);
            for (position, value) in values.clone().enumerate() {
                if values.clone().take(position).any(|earlier| earlier == value)
                    || !around.filter.iter().all(|test| passes(value, test))
                {
                    continue;
                }
                for &holder in index.and_then(|index| index.cells(value)).ok_or(MANY)? {
                    for (cell, index) in
                        stencil.beside(self.shape, self.shape.cell_at(holder as usize))
                    {
                        let known = touched.iter().position(|touched| touched.index == index);
                        let known = known.unwrap_or_else(|| {
                            touched.push(Touched { cell, index, counts: Counts::default() });
                            touched.len() - 1
                        });
                        touched[known].counts[at] += 1;
                    }
                }
                if touched.len() > 2048 {
                    return Err(MANY);
                }
            }
        }
        Ok(())
    }
}
