//! The pieces of a layer by cell: a linked list of rows for each, so that any piece can leave at once.

use super::rows::{Piece, Rows};
use crate::engine::Run;
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Cell, Set, Shape, number_in};

/// The row that is no piece's.
const NONE: u32 = 0;

/// Room round the pieces, for those that spread.
const MARGIN: i64 = 4;

/// The rows of the pieces on one cell, in the order in which they came.
#[derive(Clone, Copy, Default)]
pub struct Pile {
    pub first: u32,
    pub last: u32,
    pub count: u32,
}

/// The rows before and after each piece on its cell, by [`Piece::number`]. All layers share it.
#[derive(Default)]
pub struct Links(Vec<[u32; 2]>);

impl Links {
    fn of(&mut self, row: u32) -> &mut [u32; 2] {
        &mut self.0[Piece(row.into()).number()]
    }

    pub fn pieces(&self, pile: Pile, rows: &Rows) -> impl ExactSizeIterator<Item = Piece> {
        let mut row = pile.first;
        (0..pile.count).map(move |_| {
            let piece = rows.piece_in(row);
            row = self.0[piece.number()][1];
            piece
        })
    }

    /// Whether a pile is empty cannot be predicted, so this has no branch, and [`NONE`] has links too.
    #[inline(always)]
    fn link(&mut self, pile: &mut Pile, previous: u32, next: u32) {
        self.of(previous)[1] = next;
        self.of(next)[0] = previous;
        pile.first = std::hint::select_unpredictable(previous == NONE, next, pile.first);
        pile.last = std::hint::select_unpredictable(next == NONE, previous, pile.last);
    }

    #[inline(always)]
    fn insert(&mut self, pile: &mut Pile, [previous, next]: [u32; 2], piece: Piece) {
        self.link(pile, previous, piece.row() as u32);
        self.link(pile, piece.row() as u32, next);
        pile.count += 1;
    }

    /// Puts a piece last.
    #[inline(always)]
    pub fn push(&mut self, pile: &mut Pile, piece: Piece, rows: &Rows) {
        if self.0.len() <= piece.number() {
            self.0.resize(rows.len(), [NONE; 2]);
        }
        self.insert(pile, [pile.last, NONE], piece);
    }

    /// Puts a piece back where it was, before those that came later.
    pub fn reinsert(&mut self, pile: &mut Pile, piece: Piece, rows: &Rows) {
        self.0.resize(rows.len(), [NONE; 2]);
        let came_later = |row| rows.since(rows.piece_in(row)) > rows.since(piece);
        let mut between =
            if came_later(pile.first) { [NONE, pile.first] } else { [pile.last, NONE] };
        while came_later(between[0]) {
            meter::record(1);
            between = [self.of(between[0])[0], between[0]];
        }
        self.insert(pile, between, piece);
    }

    #[inline(always)]
    pub fn remove(&mut self, pile: &mut Pile, piece: Piece) {
        let [previous, next] = self.0[piece.number()];
        self.link(pile, previous, next);
        pile.count -= 1;
    }
}

pub struct CellIndex {
    /// The rectangle where the pieces stood at first. `corner` is just outside its top left.
    corner: Cell,
    shape: Shape,
    /// The other cells that have had a piece.
    outside: Set<Cell>,
    /// A pile for each cell of the rectangle, and then for each of `outside`.
    piles: Buffer<Pile>,
    /// How often a piece has come to a cell of `outside`, or left one.
    misses: usize,
}

impl CellIndex {
    pub fn new(rows: &Rows, links: &mut Links, mut pieces: Buffer<Piece>) -> Run<Self> {
        // Pieces that are too far apart for an array are all outside.
        let cells = pieces.iter().map(|&piece| rows.at(piece));
        let (corner, shape) =
            Shape::round(cells, MARGIN, (pieces.len() * 32 + 256).min(1 << 30)).unwrap_or_default();
        let piles = Buffer::filled(shape.size(), Pile::default())?;
        let mut index = Self { corner, shape, outside: Set::default(), piles, misses: 0 };
        meter::spend(pieces.len())?;
        pieces.sort_unstable_by_key(|&piece| rows.since(piece));
        for &piece in pieces.iter() {
            links.push(index.pile_mut(rows.at(piece))?, piece, rows);
        }
        Ok(index)
    }

    /// Whether the pieces have wandered so far that a new index would be smaller or quicker.
    pub fn is_outgrown(&self, pieces: usize) -> bool {
        self.outside.len() > pieces * 2 + 64 || self.misses > pieces * 32 + self.piles.len() + 256
    }

    /// The pile on a cell, if that is in the rectangle.
    pub fn pile_inside(&self, cell: Cell) -> Option<Pile> {
        self.piles.get(self.shape.index_from(self.corner, cell)?).copied()
    }

    #[inline(always)]
    pub fn pile(&self, cell: Cell) -> Pile {
        self.pile_inside(cell).unwrap_or_else(|| {
            let number = self.outside.get_index_of(&cell);
            number.map_or(Pile::default(), |number| self.piles[self.shape.size() + number])
        })
    }

    #[inline(always)]
    pub fn pile_mut(&mut self, cell: Cell) -> Run<&mut Pile> {
        match self.shape.index_from(self.corner, cell) {
            Some(pile) => Ok(&mut self.piles[pile]),
            None => self.pile_outside(cell.row, cell.col),
        }
    }

    #[inline(never)]
    fn pile_outside(&mut self, row: i64, col: i64) -> Run<&mut Pile> {
        self.misses += 1;
        self.piles.reserve(1)?;
        let pile = self.shape.size() + number_in(&mut self.outside, Cell::new(row, col))?;
        if pile == self.piles.len() {
            self.piles.push(Pile::default())?;
        }
        Ok(&mut self.piles[pile])
    }

    /// The cells that have pieces, in reading order. There are at most `most`.
    pub fn cells(&self, most: usize) -> Run<Buffer<Cell>> {
        meter::spend(self.piles.len() / 4)?;
        let (inside, outside) = self.piles.split_at(self.shape.size());
        // Writing every cell and keeping some has no branch to mispredict; it needs one spare place.
        let (mut cells, mut sorted) = (Buffer::filled(most.min(inside.len()) + 1, Cell::ZERO)?, 0);
        for (row, piles) in (self.corner.row + 1..).zip(inside.chunks(self.shape.cols.max(1))) {
            for (col, pile) in (self.corner.col + 1..).zip(piles) {
                cells[sorted] = Cell::new(row, col);
                sorted += usize::from(pile.count > 0);
            }
        }
        cells.truncate(sorted);
        let others = self.outside.iter().zip(outside);
        cells.extend(others.filter(|(_, pile)| pile.count > 0).map(|(&cell, _)| cell))?;
        if cells.len() > sorted {
            cells.sort();
        }
        Ok(cells)
    }
}
