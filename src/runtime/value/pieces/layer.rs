//! One layer: its pieces by age, and by cell.

use std::ops::Range;
use std::rc::Rc;

use super::cell_index::CellIndex;
use super::piece::{Piece, Table};
use crate::engine::Run;
use crate::runtime::value::{Buffer, Cell, LayerId, List, Shared, Value};

pub struct Layer {
    pub(super) table: Rc<Table>,
    /// Oldest first. Removed pieces stay until they are most of it, or are in the way of the list.
    by_age: Shared<Value>,
    /// From the oldest that has not been removed to the youngest.
    span: Range<usize>,
    count: usize,
    /// One for each open checkpoint.
    marks: Vec<Mark>,
    /// Built when a piece is first looked for by cell, and dropped when many changes pass with no
    /// such question.
    index: Option<CellIndex>,
    changes_unasked: usize,
}

/// How to get `by_age` back. It is only added to meanwhile, unless it is compacted.
struct Mark {
    len: usize,
    span: Range<usize>,
    count: usize,
    before_compacting: Option<Shared<Value>>,
}

impl Layer {
    pub(super) fn new(layer: LayerId, at: usize) -> Self {
        Self {
            table: Rc::new(Table { layer, at, columns: Default::default() }),
            by_age: Buffer::new().into(),
            span: 0..0,
            count: 0,
            marks: Vec::new(),
            index: None,
            changes_unasked: 0,
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The most pieces that it has had at once, with the removed ones that some value still held.
    pub fn rows(&self) -> usize {
        self.table.rows()
    }

    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Piece> {
        self.by_age[self.span.clone()].iter().map(Value::piece).filter(|piece| !piece.is_removed())
    }

    /// The removed pieces that some value may still hold.
    pub fn removed(&self) -> impl Iterator<Item = Piece> {
        self.table.pieces().filter(Piece::is_removed)
    }

    /// Its pieces as a value, which later changes leave alone.
    #[inline]
    pub fn list(&mut self) -> Run<List> {
        if self.span.len() > self.count {
            self.compact()?;
        }
        Ok(List::Values(self.by_age.window(self.span.start, self.count)))
    }

    fn compact(&mut self) -> Run<()> {
        if let Some(mark) = self.marks.last_mut() {
            mark.before_compacting.get_or_insert_with(|| self.by_age.clone());
        }
        self.by_age.retain(|piece| !piece.piece().is_removed())?;
        self.span = 0..self.count;
        Ok(())
    }

    #[inline(always)]
    fn index(&mut self) -> Run<(&CellIndex, &Rc<Table>)> {
        self.changes_unasked = 0;
        if self.index.is_none() {
            self.build_index()?;
        }
        Ok((self.index.as_ref().expect("it was just built"), &self.table))
    }

    #[cold]
    fn build_index(&mut self) -> Run<()> {
        self.index = Some(CellIndex::new(self.iter())?);
        Ok(())
    }

    #[inline]
    pub fn count_at(&mut self, cell: Cell) -> Run<usize> {
        Ok(self.index()?.0.pile(cell).count as usize)
    }

    /// As [`Self::count_at`], if the index has the answer in its array.
    pub fn indexed_count_at(&mut self, cell: Cell) -> Option<usize> {
        self.changes_unasked = 0;
        Some(self.index.as_ref()?.pile_inside(cell)?.count as usize)
    }

    /// The pieces on a cell, in the order in which they came.
    #[inline]
    pub fn pieces_at(&mut self, cell: Cell) -> Run<impl ExactSizeIterator<Item = Piece>> {
        let (index, table) = self.index()?;
        Ok(index.rows(index.pile(cell)).map(|row| table.piece(row)))
    }

    pub fn list_at(&mut self, cell: Cell) -> Run<List> {
        List::collect(self.pieces_at(cell)?.map(Value::Piece))
    }

    /// The first or the last piece of the layer, or of those on a cell.
    pub fn end(&mut self, cell: Option<Cell>, last: bool) -> Run<Option<Piece>> {
        let Some(cell) = cell else {
            return Ok(if last { self.iter().next_back() } else { self.iter().next() }.cloned());
        };
        let (index, table) = self.index()?;
        let pile = index.pile(cell);
        Ok((pile.count > 0).then(|| table.piece(if last { pile.last } else { pile.first })))
    }

    /// The cells that have pieces, in reading order.
    pub fn cells(&mut self) -> Run<Buffer<Cell>> {
        self.index()?.0.cells()
    }

    #[inline]
    pub(super) fn push(&mut self, piece: Piece) -> Run<()> {
        // Removed pieces at the end make way, unless a look-ahead may bring them back.
        let marked = self.marks.last().filter(|mark| mark.before_compacting.is_none());
        self.by_age.truncate(self.span.end.max(marked.map_or(0, |mark| mark.len)));
        self.put_down(&piece, CellIndex::insert)?;
        self.by_age.push(Value::Piece(piece))?;
        self.span.end = self.by_age.len();
        if self.count == 0 {
            self.span.start = self.span.end - 1;
        }
        self.count += 1;
        Ok(())
    }

    /// Takes note that a piece has been removed.
    #[inline]
    pub(super) fn forget(&mut self, piece: &Piece) -> Run<()> {
        self.lift(piece);
        self.count -= 1;
        // With no removed piece at either end, a layer that is used as a queue is never compacted.
        let is_removed = |at: usize| self.by_age[at].piece().is_removed();
        while !self.span.is_empty() && is_removed(self.span.start) {
            self.span.start += 1;
        }
        while !self.span.is_empty() && is_removed(self.span.end - 1) {
            self.span.end -= 1;
        }
        self.compact_if_sparse()
    }

    fn compact_if_sparse(&mut self) -> Run<()> {
        // A look-ahead that compacts would only have that undone, again and again.
        let marked = self.marks.first().map_or(0, |mark| mark.len);
        if self.by_age.len() > self.count * 2 + 16 + marked { self.compact() } else { Ok(()) }
    }

    /// Takes a piece out of the index, before it moves or is removed.
    #[inline(always)]
    pub(super) fn lift(&mut self, piece: &Piece) {
        if let Some(index) = &mut self.index {
            index.remove(piece);
        }
    }

    #[inline(always)]
    pub(super) fn put_down(
        &mut self,
        piece: &Piece,
        insert: impl FnOnce(&mut CellIndex, &Piece) -> Run<()>,
    ) -> Run<()> {
        let Some(index) = &mut self.index else { return Ok(()) };
        self.changes_unasked += 1;
        if self.changes_unasked > self.count * 4 + 64 || index.is_outgrown(self.count) {
            self.index = None;
            return Ok(());
        }
        insert(index, piece).inspect_err(|_| self.index = None)
    }

    pub(super) fn mark(&mut self) {
        let (len, span) = (self.by_age.len(), self.span.clone());
        self.marks.push(Mark { len, span, count: self.count, before_compacting: None });
    }

    /// Drops the last mark. If the list has been compacted since, the mark before needs the old one.
    pub(super) fn unmark(&mut self) -> Run<()> {
        let mark = self.marks.pop().expect("it was set");
        if let Some(outer) = self.marks.last_mut().filter(|it| it.before_compacting.is_none()) {
            outer.before_compacting = mark.before_compacting;
        }
        self.compact_if_sparse()
    }

    /// Goes back to how it was when it had so many marks.
    pub(super) fn go_back(&mut self, marks: usize) {
        for mark in self.marks.drain(marks..).rev() {
            if let Some(by_age) = mark.before_compacting {
                self.by_age = by_age;
            }
            self.by_age.truncate(mark.len);
            (self.span, self.count) = (mark.span, mark.count);
        }
    }

    pub(super) fn marks(&self) -> usize {
        self.marks.len()
    }
}
