//! A sum, least or greatest of something about the cells round each cell, kept for every cell.

use super::stencil::Stencil;
use crate::kernels::{Attempt, Bounds, Declined, Fold, Measure, hull};
use crate::runtime::value::{Buffer, Cell, Grid, Kind, Value};

const MAY_FAIL: Declined = Declined("a clause or a key fails for some cell");

pub struct KeptFold {
    fold: Fold,
    pub stencil: Stencil,
    /// The kinds of each of the ranking's filters.
    filters: Vec<Vec<Kind>>,
    pub values: Buffer<i64>,
    /// They hold every value, with room for them to grow.
    pub bounds: Bounds,
}

impl KeptFold {
    pub fn new(fold: Fold, stencil: Stencil, filters: Vec<Vec<Kind>>) -> Self {
        Self { fold, stencil, filters, values: Buffer::new(), bounds: (0, 0) }
    }

    pub fn fill(&mut self, invariants: &[Value], grid: &Grid) -> Attempt<()> {
        self.values = Buffer::filled(grid.values().len(), 0)?;
        for index in 0..grid.values().len() {
            self.values[index] = self.work_out(invariants, grid, index).ok_or(MAY_FAIL)?;
        }
        let (least, most) = self.values.iter().map(|&it| (it, it)).reduce(hull).unwrap_or_default();
        // The room grows with the values, so they outgrow it only a few times in a run.
        let room = most.saturating_sub(least).saturating_add(2).saturating_mul(4);
        self.bounds = (least.saturating_sub(room), most.saturating_add(room));
        Ok(())
    }

    fn work_out(&self, invariants: &[Value], grid: &Grid, index: usize) -> Option<i64> {
        let (shape, centre) = (grid.shape(), (grid.shape().cell_at(index), index));
        let next = |&offset| Some((shape.neighbour(centre.0, offset, self.stencil.wrapping)?, 1));
        self.fold.over(self.stencil.offsets.iter().filter_map(next), |formula, next| {
            formula.value(invariants, &|measure| match measure {
                Measure::Centre(measure) => self.measure(measure, grid, centre),
                _ => self.measure(measure, grid, next),
            })
        })
    }

    /// The planner lets no other measures into a fold.
    fn measure(&self, measure: &Measure, grid: &Grid, (cell, index): (Cell, usize)) -> Option<i64> {
        let held = grid.values()[index];
        match *measure {
            Measure::Row => Some(cell.row),
            Measure::Col => Some(cell.col),
            Measure::Held => Some(held),
            Measure::Passes(at) => Some(self.filters[at].iter().all(|it| it.covers(held)).into()),
            _ => None,
        }
    }

    /// Works a cell's value out again. `None` if that fails, or leaves the bounds.
    pub fn renew(&mut self, invariants: &[Value], grid: &Grid, index: usize) -> Option<()> {
        let value = self.work_out(invariants, grid, index)?;
        (self.bounds.0..=self.bounds.1).contains(&value).then(|| self.values[index] = value)
    }
}
