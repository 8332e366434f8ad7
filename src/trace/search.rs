//! Where a search went: the cells that it visited, and the path that it ended on.

use rustc_hash::FxHashSet;

use super::board::MOST_CELLS_DRAWN;
use super::step::{Named, Pass};
use super::values::location;
use crate::runtime::value::{Cell, Pieces, Record, Shape, Type};

/// So that the memory of a trace does not grow with an endless search.
const MOST_VISITED: usize = 1 << 20;

pub struct SearchReport<'a> {
    pub states: u64,
    /// Whether it ran out of states, and was not left early.
    pub exhausted: bool,
    /// That of the last state.
    pub cost: Option<i64>,
    /// The states from the start to the last one.
    pub path: Vec<Vec<Named<'a>>>,
    /// In the order in which they were first reached.
    pub visited: Vec<Cell>,
    /// Each state's first integer, and the row and column of its first cell, for a search through a list of grids.
    pub levels: Vec<[i64; 3]>,
    /// For each state name that is a place, its cells along the path.
    pub routes: Vec<Vec<Cell>>,
}

/// Each cell that a state name has held, with the position of that name.
#[derive(Default)]
pub struct Visits {
    in_order: Vec<(usize, Cell)>,
    seen: FxHashSet<(usize, Cell)>,
    levels: Vec<[i64; 3]>,
}

/// A body of several cells stands on its first.
fn place_of(Named { value, ty, .. }: &Named, pieces: &Pieces) -> Option<Cell> {
    match ty {
        Type::List(element) if **element == Type::Cell => value.cells().first().copied(),
        _ => location(value, ty, pieces),
    }
}

impl Visits {
    pub fn add(&mut self, state: &[Named], pieces: &Pieces) {
        // The last name is the cost.
        let first_of = |ty| state[..state.len() - 1].iter().find(|named| *named.ty == ty);
        if let (Some(level), Some(at)) = (first_of(Type::Integer), first_of(Type::Cell))
            && self.levels.len() < MOST_CELLS_DRAWN
        {
            self.levels.push([level.value.word(), at.value.cell().row, at.value.cell().col]);
        }
        for (name, named) in state.iter().enumerate() {
            if let Some(cell) = place_of(named, pieces)
                && self.in_order.len() < MOST_VISITED
                && self.seen.insert((name, cell))
            {
                self.in_order.push((name, cell));
            }
        }
    }

    /// A cell is also an offset, so only its values tell `at` from `facing`.
    fn is_place(&self, name: usize, board: Shape) -> bool {
        let cells = || self.in_order.iter().filter(|it| it.0 == name).map(|&(_, cell)| cell);
        let is_direction = cells()
            .all(|cell| cell == Cell::ZERO || Cell::SURROUNDING.contains(&cell))
            && cells().any(|cell| cell != Cell::new(1, 1));
        let on_board = cells().filter(|&cell| board.holds(cell)).count();
        cells().next().is_some()
            && !is_direction
            && (board.size() == 0 || 3 * on_board >= cells().count())
    }
}

impl<'a> SearchReport<'a> {
    /// `last` is the search's last pass, whose names are the state and then the cost.
    pub fn of(
        last: Pass<'a>,
        path: &[&Record],
        exhausted: bool,
        board: Shape,
        pieces: &Pieces,
    ) -> Self {
        let Pass { number: states, names, visits, .. } = last;
        let named = |(name, value): (&Named<'a>, _)| Named { value, was: None, ..*name };
        let path: Vec<Vec<_>> = path
            .iter()
            .map(|state| names.iter().zip(state.fields()).map(named).collect())
            .collect();
        let places: Vec<_> = (0..names.len()).filter(|&it| visits.is_place(it, board)).collect();
        let route = |&name: &usize| {
            let mut cells: Vec<_> =
                path.iter().filter_map(|it| place_of(&it[name], pieces)).collect();
            cells.dedup();
            cells
        };
        let routes = places.iter().map(route).collect();
        let mut seen = FxHashSet::default();
        let is_new = |(name, cell): &&(usize, Cell)| places.contains(name) && seen.insert(*cell);
        let visited = visits.in_order.iter().filter(is_new).map(|&(_, cell)| cell).collect();
        let cost = names.last().map(|cost| cost.value.word());
        Self { states, exhausted, cost, path, visited, levels: visits.levels, routes }
    }
}
