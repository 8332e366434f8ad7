//! The pieces of a layer by cell: a linked list of rows for each, so that any piece can leave at once.

use super::Piece;
use crate::engine::Run;
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Cell, Set, Shape, number_in};

const NONE: u32 = u32::MAX;
/// Room round the pieces, for those that spread.
const MARGIN: i64 = 4;

/// The pieces on one cell, in the order in which they came.
#[derive(Clone, Copy)]
pub struct Pile {
    pub first: u32,
    pub last: u32,
    pub count: u32,
}

const NO_PILE: Pile = Pile { first: NONE, last: NONE, count: 0 };

#[derive(Clone, Copy, Default)]
struct Link {
    previous: u32,
    next: u32,
    pile: u32,
}

pub struct CellIndex {
    /// The rectangle where the pieces stood at first. `corner` is just outside its top left.
    corner: Cell,
    shape: Shape,
    /// The other cells that have had a piece.
    outside: Set<Cell>,
    /// A pile for each cell of the rectangle, and then for each of `outside`.
    piles: Buffer<Pile>,
    /// For each row of the layer's table.
    links: Vec<Link>,
}

impl CellIndex {
    pub fn new<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Run<Self> {
        let mut pieces = Buffer::collect(pieces.map(|piece| (piece.since(), piece)))?;
        // Pieces that are too far apart for an array are all outside.
        let cells = pieces.iter().map(|(_, piece)| piece.at());
        let (corner, shape) =
            Shape::round(cells, MARGIN, (pieces.len() * 32 + 256).min(1 << 30)).unwrap_or_default();
        let piles = Buffer::filled(shape.size(), NO_PILE)?;
        let mut index = Self { corner, shape, outside: Set::default(), piles, links: Vec::new() };
        meter::spend(pieces.len())?;
        pieces.sort_unstable_by_key(|&(arrived, _)| arrived);
        pieces.iter().try_for_each(|(_, piece)| index.insert(piece))?;
        Ok(index)
    }

    /// Whether the pieces have wandered so far that a new index would be smaller and quicker.
    pub fn is_outgrown(&self, pieces: usize) -> bool {
        self.outside.len() > pieces * 2 + 64
    }

    /// The pile on a cell, if that is in the rectangle.
    pub fn pile_inside(&self, cell: Cell) -> Option<Pile> {
        self.piles.get(self.shape.index_from(self.corner, cell)?).copied()
    }

    #[inline(always)]
    pub fn pile(&self, cell: Cell) -> Pile {
        self.pile_inside(cell).unwrap_or_else(|| {
            let number = self.outside.get_index_of(&cell);
            number.map_or(NO_PILE, |number| self.piles[self.shape.size() + number])
        })
    }

    pub fn rows(&self, pile: Pile) -> impl ExactSizeIterator<Item = u32> {
        let mut row = pile.first;
        (0..pile.count).map(move |_| {
            let next = self.links[row as usize].next;
            std::mem::replace(&mut row, next)
        })
    }

    /// The cells that have pieces, in reading order.
    pub fn cells(&self) -> Run<Buffer<Cell>> {
        meter::spend(self.piles.len() / 4)?;
        let (inside, outside) = self.piles.split_at(self.shape.size());
        let mut cells = Buffer::new();
        for (row, piles) in (self.corner.row + 1..).zip(inside.chunks(self.shape.cols.max(1))) {
            for (col, pile) in (self.corner.col + 1..).zip(piles) {
                if pile.count > 0 {
                    cells.push(Cell::new(row, col))?;
                }
            }
        }
        let sorted = cells.len();
        let others = self.outside.iter().zip(outside);
        cells.extend(others.filter(|(_, pile)| pile.count > 0).map(|(&cell, _)| cell))?;
        if cells.len() > sorted {
            cells.sort();
        }
        Ok(cells)
    }

    /// Puts a piece last on its cell.
    #[inline]
    pub fn insert(&mut self, piece: &Piece) -> Run<()> {
        let pile = self.number_of_pile(piece.at())?;
        self.insert_between(pile, self.piles[pile].last, piece.row, NONE);
        Ok(())
    }

    /// Puts a piece back where it was on its cell, before those that came later.
    pub fn reinsert(&mut self, piece: &Piece) -> Run<()> {
        let pile = self.number_of_pile(piece.at())?;
        let since = &piece.table.columns.borrow().since;
        let came_later = |row: u32| since.get(row as usize) > Some(&since[piece.row as usize]);
        let Pile { first, last, .. } = self.piles[pile];
        let (mut previous, mut next) = if came_later(first) { (NONE, first) } else { (last, NONE) };
        while came_later(previous) {
            meter::spend(1)?;
            (previous, next) = (self.links[previous as usize].previous, previous);
        }
        self.insert_between(pile, previous, piece.row, next);
        Ok(())
    }

    #[inline(always)]
    fn number_of_pile(&mut self, cell: Cell) -> Run<usize> {
        if let Some(pile) = self.shape.index_from(self.corner, cell) {
            return Ok(pile);
        }
        self.piles.reserve(1)?;
        let pile = self.shape.size() + number_in(&mut self.outside, cell)?;
        if pile == self.piles.len() {
            self.piles.push(NO_PILE)?;
        }
        Ok(pile)
    }

    #[inline(always)]
    fn insert_between(&mut self, pile: usize, previous: u32, row: u32, next: u32) {
        if self.links.len() <= row as usize {
            self.links.resize(row as usize + 1, Link::default());
        }
        self.links[row as usize].pile = pile as u32;
        self.link(pile, previous, row);
        self.link(pile, row, next);
        self.piles[pile].count += 1;
    }

    /// Takes a piece off its cell.
    #[inline]
    pub fn remove(&mut self, piece: &Piece) {
        let Link { previous, next, pile } = self.links[piece.row as usize];
        self.link(pile as usize, previous, next);
        self.piles[pile as usize].count -= 1;
    }

    #[inline(always)]
    fn link(&mut self, pile: usize, previous: u32, next: u32) {
        match self.links.get_mut(previous as usize) {
            Some(link) => link.next = next,
            None => self.piles[pile].first = next,
        }
        match self.links.get_mut(next as usize) {
            Some(link) => link.previous = previous,
            None => self.piles[pile].last = previous,
        }
    }
}
