//! One layer: its pieces by age, and by cell.

use std::ops::Range;

use super::cell_index::{CellIndex, Links, Pile};
use super::{Piece, Pieces, Rows};
use crate::engine::Run;
use crate::runtime::value::{Buffer, Cell, LayerId, List, Shared};

pub struct Layer {
    /// Oldest first. Removed pieces stay until they are three quarters of it, or are in the way of the list.
    by_age: Shared<i64>,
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
    before_compacting: Option<Shared<i64>>,
}

impl Pieces {
    pub fn count(&self, layer: LayerId) -> usize {
        self.layers[layer.0].count
    }

    /// Oldest first.
    pub fn iter(&self, layer: LayerId) -> impl DoubleEndedIterator<Item = Piece> {
        let Layer { by_age, span, .. } = &self.layers[layer.0];
        by_age[span.clone()].iter().map(|&word| Piece(word)).filter(|&it| !self.rows.is_removed(it))
    }

    /// A layer's pieces as a value, which later changes leave alone.
    pub fn list(&mut self, layer: LayerId) -> Run<List> {
        let layer = &mut self.layers[layer.0];
        if layer.span.len() > layer.count {
            layer.compact(&self.rows)?;
        }
        Ok(List::Words(layer.by_age.window(layer.span.start, layer.count)))
    }

    #[inline(always)]
    fn index(&mut self, layer: LayerId) -> Run<&CellIndex> {
        if self.layers[layer.0].index.is_none() {
            self.build_index(layer)?;
        }
        let layer = &mut self.layers[layer.0];
        layer.changes_unasked = 0;
        Ok(layer.index.as_ref().expect("it was just built"))
    }

    #[cold]
    fn build_index(&mut self, layer: LayerId) -> Run<()> {
        let pieces = Buffer::collect(self.iter(layer))?;
        self.layers[layer.0].index = Some(CellIndex::new(&self.rows, &mut self.links, pieces)?);
        Ok(())
    }

    #[inline]
    pub fn count_at(&mut self, layer: LayerId, cell: Cell) -> Run<usize> {
        Ok(self.index(layer)?.pile(cell).count as usize)
    }

    /// As [`Self::count_at`], if the index has the answer in its array.
    #[inline(always)]
    pub fn indexed_count_at(&mut self, layer: LayerId, cell: Cell) -> Option<usize> {
        let layer = self.layers.get_mut(layer.0)?;
        layer.changes_unasked = 0;
        Some(layer.index.as_ref()?.pile_inside(cell)?.count as usize)
    }

    /// The pieces on a cell, in the order in which they came.
    #[inline]
    pub fn on(&mut self, layer: LayerId, cell: Cell) -> Run<impl ExactSizeIterator<Item = Piece>> {
        let pile = self.index(layer)?.pile(cell);
        Ok(self.links.pieces(pile, &self.rows))
    }

    /// The first or the last piece of a layer, or of those on a cell. There is one.
    pub fn end(&mut self, layer: LayerId, cell: Option<Cell>, last: bool) -> Run<Piece> {
        let Some(cell) = cell else {
            let Layer { by_age, span, .. } = &self.layers[layer.0];
            return Ok(Piece(by_age[if last { span.end - 1 } else { span.start }]));
        };
        let pile = self.index(layer)?.pile(cell);
        Ok(self.rows.piece_in(if last { pile.last } else { pile.first }))
    }

    /// The cells that have pieces, in reading order.
    pub fn cells(&mut self, layer: LayerId) -> Run<Buffer<Cell>> {
        let most = self.count(layer);
        self.index(layer)?.cells(most)
    }
}

impl Layer {
    pub fn new() -> Self {
        let (by_age, marks) = (Buffer::new().into(), Vec::new());
        Self { by_age, span: 0..0, count: 0, marks, index: None, changes_unasked: 0 }
    }

    #[inline(never)]
    fn compact(&mut self, rows: &Rows) -> Run<()> {
        if let Some(mark) = self.marks.last_mut() {
            mark.before_compacting.get_or_insert_with(|| self.by_age.clone());
        }
        self.by_age.retain(|&it| Ok(!rows.is_removed(Piece(it))))?;
        self.span = 0..self.count;
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, rows: &Rows, links: &mut Links, piece: Piece) -> Run<()> {
        // Removed pieces at the end make way, unless a look-ahead may bring them back.
        let marked = self.marks.last().filter(|mark| mark.before_compacting.is_none());
        self.by_age.truncate(self.span.end.max(marked.map_or(0, |mark| mark.len)));
        self.put_down(rows, links, piece, Links::push)?;
        self.by_age.push(piece.0)?;
        self.span.end = self.by_age.len();
        if self.count == 0 {
            self.span.start = self.span.end - 1;
        }
        self.count += 1;
        Ok(())
    }

    /// Takes note that a piece has been removed.
    #[inline(always)]
    pub fn forget(&mut self, rows: &Rows, links: &mut Links, piece: Piece) -> Run<()> {
        self.lift(rows, links, piece)?;
        self.count -= 1;
        // With no removed piece at either end, a layer that is used as a queue is never compacted.
        let present = &self.by_age[self.span.clone()];
        let is_removed = |word: &&i64| rows.is_removed(Piece(**word));
        if present[0] == piece.0 {
            self.span.start += present.iter().take_while(is_removed).count();
        } else if present.last() == Some(&piece.0) {
            self.span.end -= present.iter().rev().take_while(is_removed).count();
        }
        self.compact_if_sparse(rows)
    }

    #[inline(always)]
    fn compact_if_sparse(&mut self, rows: &Rows) -> Run<()> {
        // A look-ahead that compacts would only have that undone, again and again.
        let marked = self.marks.first().map_or(0, |mark| mark.len);
        if self.by_age.len() > self.count * 4 + 16 + marked { self.compact(rows) } else { Ok(()) }
    }

    /// Takes a piece out of the index, before it moves or is removed.
    #[inline(always)]
    pub fn lift(&mut self, rows: &Rows, links: &mut Links, piece: Piece) -> Run<()> {
        let Some(index) = &mut self.index else { return Ok(()) };
        index.pile_mut(rows.at(piece)).map(|pile| links.remove(pile, piece))
    }

    #[inline(always)]
    pub fn put_down(
        &mut self,
        rows: &Rows,
        links: &mut Links,
        piece: Piece,
        insert: impl FnOnce(&mut Links, &mut Pile, Piece, &Rows),
    ) -> Run<()> {
        let Some(index) = &mut self.index else { return Ok(()) };
        self.changes_unasked += 1;
        if self.changes_unasked > self.count * 4 + 64 || index.is_outgrown(self.count) {
            self.drop_index();
            return Ok(());
        }
        let inserted = index.pile_mut(rows.at(piece)).map(|pile| insert(links, pile, piece, rows));
        inserted.inspect_err(|_| self.drop_index())
    }

    #[cold]
    fn drop_index(&mut self) {
        self.index = None;
    }

    pub fn mark(&mut self) {
        let (len, span) = (self.by_age.len(), self.span.clone());
        self.marks.push(Mark { len, span, count: self.count, before_compacting: None });
    }

    /// Drops the last mark. If the list has been compacted since, the mark before needs the old one.
    pub fn unmark(&mut self, rows: &Rows) -> Run<()> {
        let mark = self.marks.pop().expect("it was set");
        if let Some(outer) = self.marks.last_mut().filter(|it| it.before_compacting.is_none()) {
            outer.before_compacting = mark.before_compacting;
        }
        self.compact_if_sparse(rows)
    }

    /// Goes back to how it was when it had so many marks.
    pub fn go_back(&mut self, marks: usize) {
        for mark in self.marks.drain(marks..).rev() {
            if let Some(by_age) = mark.before_compacting {
                self.by_age = by_age;
            }
            self.by_age.truncate(mark.len);
            (self.span, self.count) = (mark.span, mark.count);
        }
    }

    pub fn marks(&self) -> usize {
        self.marks.len()
    }
}
