//! `groups`, `regions`, `reach`, `distances` and `steps` on a padded copy of the board, where a step needs
//! no bounds test and no branch, and reading order comes from one last pass and not from a sort.

use std::ops::Range;

use super::{Attempt, Declined};
use crate::runtime::builtins::{Adjacency, distance_records, faults};
use crate::runtime::value::{Buffer, Cell, Grid, Kind, List, Shape, Value};

/// The widest padding, and so the longest offset.
const FURTHEST: u64 = 4;

/// Marks below this are labels.
const OPEN: u32 = u32::MAX - 1;
const SHUT: u32 = u32::MAX;

pub struct Flood {
    shape: Shape,
    margin: usize,
    width: usize,
    steps: Vec<usize>,
    marks: Buffer<u32>,
    /// The places reached, in order, up to `reached`; one more may be written and not kept.
    queue: Buffer<u32>,
    reached: usize,
    /// How many places had been reached when each label was finished.
    ends: Buffer<usize>,
}

impl Flood {
    pub fn new(grid: &Grid, open: &Kind, adjacency: &Adjacency) -> Attempt<Self> {
        let offsets = adjacency.offsets();
        let spans = offsets.iter().map(|it| it.row.unsigned_abs().max(it.col.unsigned_abs()));
        let margin = spans.max().unwrap_or(0);
        if adjacency.wrapping {
            return Err(Declined("the board is a torus"));
        } else if margin > FURTHEST || offsets.len() > 80 {
            return Err(Declined("an offset is longer than 4 cells"));
        }
        let (shape, margin) = (grid.shape(), margin as usize);
        let width = shape.cols + margin;
        let steps = offsets.iter().map(|it| (it.row * width as i64 + it.col) as usize).collect();
        let marks = Buffer::filled((shape.rows + 2 * margin) * width + 2 * margin, SHUT)?;
        let queue = Buffer::filled(shape.size() + 1, 0)?;
        let mut flood =
            Self { shape, margin, width, steps, marks, queue, reached: 0, ends: Buffer::new() };
        for row in 0..shape.rows {
            let places = flood.places(row);
            open.test_each(grid.row(row), &mut flood.marks[places], |open| SHUT - u32::from(open));
        }
        Ok(flood)
    }

    /// The places of a row, which is counted from 0.
    fn places(&self, row: usize) -> Range<usize> {
        let start = (row + self.margin) * self.width + self.margin;
        start..start + self.shape.cols
    }

    fn take(&mut self, place: usize) {
        if self.marks[place] >= OPEN {
            self.marks[place] = self.ends.len() as u32;
            self.queue[self.reached] = place as u32;
            self.reached += 1;
        }
    }

    /// Steps from the queue's places from `head` on: once, or until nothing is left.
    #[inline(always)]
    fn spread(&mut self, mut head: usize, once: bool, joins: impl Fn(usize) -> bool) {
        let (marks, queue) = (&mut self.marks[..], &mut self.queue[..]);
        let label = self.ends.len() as u32;
        let (mut tail, stop) = (self.reached, if once { self.reached } else { usize::MAX });
        let four = <[usize; 4]>::try_from(&self.steps[..]).ok();
        while head < tail.min(stop) {
            let from = queue[head] as usize;
            let mut take_step = |step: usize| {
                let next = from.wrapping_add(step);
                let enters = (marks[next] == OPEN) & joins(next);
                marks[next] = std::hint::select_unpredictable(enters, label, marks[next]);
                queue[tail] = next as u32;
                tail += usize::from(enters);
            };
            // The usual adjacency has no loop.
            match four {
                Some(steps) => steps.into_iter().for_each(&mut take_step),
                None => self.steps.iter().copied().for_each(&mut take_step),
            }
            head += 1;
        }
        self.reached = tail;
    }

    /// The cells reached, by label and then in reading order.
    fn cells(&self) -> Attempt<Buffer<Cell>> {
        // Cells without a label all go to one spare place at the end.
        let mut cells = Buffer::filled(self.reached + 1, Cell::ZERO)?;
        let mut next = Buffer::collect([0].into_iter().chain(self.ends.iter().copied()))?;
        let unlabelled = self.ends.len();
        for row in 0..self.shape.rows {
            for (col, &mark) in self.marks[self.places(row)].iter().enumerate() {
                let label = (mark as usize).min(unlabelled);
                cells[next[label]] = Cell::new(row as i64 + 1, col as i64 + 1);
                next[label] += usize::from(label < unlabelled);
            }
        }
        cells.truncate(self.reached);
        Ok(cells)
    }

    /// The connected sets of open cells, or with a grid of its equal cells, or else only their number.
    pub fn sets(mut self, equal_in: Option<&Grid>, counted: bool) -> Attempt<Value> {
        let values = equal_in.map(|grid| self.padded(grid)).transpose()?.unwrap_or_default();
        let mut place = 0;
        while let Some(ahead) = self.marks[place..].iter().position(|&mark| mark == OPEN) {
            place += ahead;
            self.take(place);
            match values.get(place) {
                Some(&own) => self.spread(self.reached - 1, false, |next| values[next] == own),
                None => self.spread(self.reached - 1, false, |_| true),
            }
            self.ends.push(self.reached)?;
        }
        if counted { Ok(Value::Word(self.ends.len() as i64)) } else { self.cut(self.cells()?) }
    }

    /// `groups` with wild cells, where the open cells are those of the groups' kind.
    pub fn wild_groups(mut self, grid: &Grid, wild: &Kind, shared: bool) -> Attempt<Value> {
        let values = self.padded(grid)?;
        let mut is_wild = Buffer::filled(self.marks.len(), false)?;
        let mut starts = Buffer::with_capacity(self.shape.size())?;
        for row in 0..self.shape.rows {
            for (place, &held) in self.places(row).zip(grid.row(row)) {
                if wild.covers(held) {
                    is_wild[place] = true;
                    self.marks[place] = OPEN;
                } else if self.marks[place] == OPEN {
                    starts.push(place)?;
                }
            }
        }
        let mut cells = Buffer::with_capacity(self.shape.size())?;
        let (origin, padded) = (self.places(0).start, Shape { cols: self.width, ..self.shape });
        for &start in starts.iter() {
            if self.marks[start] != OPEN {
                continue;
            }
            // A wild cell may be in many groups, so each group has the queue to itself.
            self.reached = 0;
            self.take(start);
            let own = values[start];
            self.spread(0, false, |next| (values[next] == own) | is_wild[next]);
            let members = &mut self.queue[..self.reached];
            members.sort_unstable();
            for &member in members.iter() {
                cells.push(padded.cell_at(member as usize - origin))?;
                if shared && is_wild[member as usize] {
                    self.marks[member as usize] = OPEN;
                }
            }
            self.ends.push(cells.len())?;
        }
        self.cut(cells)
    }

    /// The grid's values, each at its place.
    fn padded(&self, grid: &Grid) -> Attempt<Buffer<i64>> {
        let mut values = Buffer::filled(self.marks.len(), 0)?;
        for row in 0..grid.rows() {
            values[self.places(row)].copy_from_slice(grid.row(row));
        }
        Ok(values)
    }

    /// A list for each label, of cells that lie end to end.
    fn cut(&self, cells: Buffer<Cell>) -> Attempt<Value> {
        let cells = List::from(cells);
        let mut sets = Buffer::with_capacity(self.ends.len())?;
        let mut start = 0;
        for &end in self.ends.iter() {
            sets.push(Value::List(cells.window(start, end - start)?))?;
            start = end;
        }
        Ok(Value::List(List::Values(sets.into())))
    }

    fn start_from(&mut self, cells: &[Cell]) -> Attempt<()> {
        for &cell in cells {
            self.shape.index_of(cell).ok_or_else(|| faults::off_board(cell, self.shape))?;
            self.take(self.places(cell.row as usize - 1).start + cell.col as usize - 1);
        }
        Ok(())
    }

    pub fn reach(mut self, from: &[Cell]) -> Attempt<Value> {
        self.start_from(from)?;
        self.spread(0, false, |_| true);
        self.ends.push(self.reached)?;
        Ok(self.cells()?.into())
    }

    /// Labels each cell that it reaches with its distance.
    fn label_distances(&mut self, from: &[Cell]) -> Attempt<()> {
        self.start_from(from)?;
        let mut start = 0;
        while start < self.reached {
            self.ends.push(self.reached)?;
            self.spread(std::mem::replace(&mut start, self.reached), true, |_| true);
        }
        Ok(())
    }

    pub fn steps(mut self, from: &[Cell]) -> Attempt<Value> {
        self.label_distances(from)?;
        let mut steps = Buffer::with_capacity(self.shape.size())?;
        for row in 0..self.shape.rows {
            let marks = &self.marks[self.places(row)];
            steps.extend(marks.iter().map(|&mark| if mark < OPEN { mark.into() } else { -1 }))?;
        }
        Ok(Grid::new(self.shape.rows, self.shape.cols, steps).into())
    }

    pub fn distances(mut self, from: &[Cell]) -> Attempt<Value> {
        self.label_distances(from)?;
        let mut steps = Buffer::with_capacity(self.reached)?;
        for (&end, distance) in self.ends.iter().zip(0..) {
            steps.extend(std::iter::repeat_n(distance, end - steps.len()))?;
        }
        Ok(distance_records(self.cells()?, steps))
    }
}
