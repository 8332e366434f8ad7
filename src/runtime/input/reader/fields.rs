//! Reads a field into its column, and what every form of input does with the codes that it finds.

use std::rc::Rc;

use super::column::Column;
use super::scanner::{Code, MINUS, Token};
use super::{Read, Reading};
use crate::ir::{ExprId, Field, FieldKind, Size};
use crate::runtime::input::draft::{Atom, Block, Draft, Part, Records};
use crate::runtime::value::{Buffer, Grid, List, Shape, Table, Value};
use crate::source::Span;

impl<'a> Reading<'a> {
    /// `records` is about how many there are, for the fields of a list of them.
    pub(super) fn columns(&self, fields: &'a [Field], records: Option<usize>) -> Vec<Column<'a>> {
        fields.iter().map(|field| Column::new(field, records, &self.terms)).collect()
    }

    /// Reads each of these fields once.
    pub(super) fn fields(&mut self, columns: &mut [Column<'a>]) -> Read {
        for column in columns {
            let read = match column.field.kind {
                FieldKind::Single(_) => self.single(column),
                FieldKind::List(..) => self.values(column),
                FieldKind::Grid(..) => self.grid(column),
                FieldKind::Records(..) => self.records(column),
            };
            // The limits on memory and time know no places.
            read.map_err(|fault| fault.or_at(column.field.span))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn single(&mut self, column: &mut Column) -> Read {
        column.refresh(&mut self.terms)?;
        let code = self.code(column)?;
        self.keep_single(column, code, self.scanner.taken())
    }

    #[inline(never)]
    fn values(&mut self, column: &mut Column<'a>) -> Read {
        column.refresh(&mut self.terms)?;
        let count = self.count(column.field)?;
        column.begin_list(self.capacity_hint(count))?;
        if column.token == Token::Character
            && column.field.separator.is_none()
            && column.allows([' ' as i64, 0])
        {
            return self.values_with_spaces(column, count);
        }
        // Most lists need no more than this, which is worth much where each record has a short one.
        let most = count.filter(|_| column.field.separator.is_none()).unwrap_or(0);
        let done = self.bulk_values(column, most)?;
        if done == 0 || done < most {
            self.list(column.field, count, done, |this, most| this.some_values(column, most))?;
        }
        self.keep_list(column)
    }

    /// The spaces between two characters of one line are elements too. Those at its ends are not, as
    /// editors add and drop them.
    fn values_with_spaces(&mut self, column: &mut Column<'a>, count: Option<usize>) -> Read {
        let mut end = None;
        self.list(column.field, count, 0, |this, most| {
            let start = end.unwrap_or(this.scanner.offset());
            let gap = this.source.slice(Span::new(start, this.scanner.offset()));
            let (most, mut taken) = (count.map_or(usize::MAX, |_| most), 0);
            for (at, c) in gap.char_indices().take(if gap.contains('\n') { 0 } else { most }) {
                this.push(
                    column,
                    column.character(c),
                    Span::new(start + at, start + at + c.len_utf8()),
                )?;
                taken += 1;
            }
            taken += if taken < most { this.some_values(column, 1)? } else { 0 };
            end = Some(this.scanner.offset());
            Ok(taken)
        })?;
        self.keep_list(column)
    }

    /// Adds from one to `most` values to a list or a grid, and says how many.
    #[inline(always)]
    pub(super) fn some_values(&mut self, column: &mut Column, most: usize) -> Read<usize> {
        let taken = if most > 1 { self.bulk_values(column, most)? } else { 0 };
        if taken == 0 {
            let code = self.code(column)?;
            self.push(column, code, self.scanner.taken())?;
        }
        Ok(taken.max(1))
    }

    /// Takes what stands next, whether or not the field allows it.
    #[inline(always)]
    fn code(&mut self, column: &Column) -> Read<Code> {
        let texts = column.allowed.texts.as_ref();
        match self.scanner.code(column.token, texts) {
            Some([word, _]) if column.token == Token::Character && word == MINUS as i64 => {
                Ok(column.character(MINUS))
            }
            Some(code) => Ok(code),
            None => Err(self.unreadable(column.field, texts)),
        }
    }

    /// Holds a code to the field's range, and to `unique`.
    #[inline(always)]
    fn admit(&mut self, column: &mut Column, code: Code, span: Span) -> Read {
        if !column.allows(code) {
            self.outside_range(column, code, span)?;
        }
        if column.is_unique {
            if !column.is_new(code) {
                return Err(self.repeated(column, code, span));
            }
            if self.refused == Some((column.field.slot, code)) {
                self.first_occurrence = span;
            }
        }
        Ok(())
    }

    /// Adds a code to a list or a grid.
    #[inline(always)]
    pub(super) fn push(&mut self, column: &mut Column, code: Code, span: Span) -> Read {
        self.admit(column, code, span)?;
        column.push(code)
    }

    #[inline(always)]
    pub(super) fn keep_single(&mut self, column: &mut Column, code: Code, span: Span) -> Read {
        self.admit(column, code, span)?;
        self.terms.fields[column.field.slot.0].span = Some(span);
        if self.parts.is_some() {
            self.draft_block(column, &{ code }[..column.token.width()], None);
        }
        if !column.is_flat {
            return self.keep(column, column.allowed.decode(column.value_of(code)));
        }
        if column.is_needed {
            self.terms.set(column.field.slot, column.value_of(code));
        }
        column.push(code)
    }

    #[inline(always)]
    pub(super) fn keep_list(&mut self, column: &mut Column) -> Read {
        if self.parts.is_some() {
            self.draft_block(column, column.list(), None);
        }
        if !column.is_flat {
            return column.take_list().and_then(|list| self.keep(column, Value::List(list)));
        }
        column.bounds.push(column.words.len() as u32)?;
        if column.is_needed {
            self.terms.set(column.field.slot, Buffer::copy_of(column.list())?.into());
        }
        column.start = column.words.len();
        Ok(())
    }

    pub(super) fn keep_grid(&mut self, column: &mut Column, shape: Shape) -> Read {
        if self.parts.is_some() {
            self.draft_block(column, column.list(), Some(shape));
        }
        let mut words = std::mem::take(&mut column.words);
        if column.field.is_coded() {
            let held = column.codes(&words).map(|code| column.allowed.decode(code).into_word());
            words = Buffer::collect(held)?;
        }
        self.keep(column, Grid::new(shape.rows, shape.cols, words).into())
    }

    /// `columns` are those of the fields of `len` records.
    pub(super) fn keep_records(
        &mut self,
        list: &mut Column,
        columns: Vec<Column>,
        len: usize,
    ) -> Read {
        let (slot, per_line) = (list.field.slot, self.per_line(list.field));
        if let Some(parts) = &mut self.parts {
            let mut own = parts.split_off(parts.len() - len * columns.len()).into_iter();
            let items = (0..len).map(|_| Draft(own.by_ref().take(columns.len()).collect()));
            parts.push(Part::Records(Records { slot, items: items.collect(), per_line }));
        }
        let positions = self.program.positions_of(list.field.inner()).into_iter();
        let columns: Vec<_> = columns.into_iter().map(Column::finish).collect::<Read<_>>()?;
        let table = Table::placed(len, positions.zip(columns));
        self.keep(list, Value::List(List::Records(Rc::new(table))))
    }

    #[inline(always)]
    fn keep(&mut self, column: &mut Column, value: Value) -> Read {
        if column.is_needed {
            self.terms.set(column.field.slot, value.clone());
        }
        column.values.push(value)
    }

    /// Adds a field's codes to the draft, if one is being made.
    #[inline(never)]
    fn draft_block(&mut self, column: &Column, words: &[i64], grid: Option<Shape>) {
        let cols = self.per_line(column.field);
        if let (Some(parts), Some(domain)) = (&mut self.parts, column.field.domain()) {
            let shape = grid.unwrap_or(Shape { rows: column.codes(words).len() / cols, cols });
            let mut block = Block::new(column.field, &column.allowed, shape);
            block.atoms.extend(column.codes(words).map(|it| Atom::of(&it, &domain.element)));
            parts.push(Part::Block(block));
        }
    }

    /// Of a list: 1, unless it is declared as in `[4, 4]`.
    fn per_line(&mut self, field: &Field) -> usize {
        self.given_size(field).ok().flatten().map_or(1, |(_, cols)| cols.max(1))
    }

    /// The length of a list, if its declaration gives that.
    #[inline(always)]
    pub(super) fn count(&mut self, field: &Field) -> Read<Option<usize>> {
        Ok(self.given_size(field)?.map(|(rows, cols)| rows.saturating_mul(cols)))
    }

    /// The rows and columns of a grid or a list, if its declaration gives them.
    #[inline(always)]
    pub(super) fn given_size(&mut self, field: &Field) -> Read<Option<(usize, usize)>> {
        let Size { rows: Some(rows), cols, ending: None } = field.size else { return Ok(None) };
        Ok(Some((self.size(field, rows)?, cols.map_or(Ok(1), |cols| self.size(field, cols))?)))
    }

    #[inline(always)]
    fn size(&mut self, field: &Field, expr: ExprId) -> Read<usize> {
        let size = self.terms.evaluate(expr)?.word();
        usize::try_from(size).map_err(|_| self.negative_size(field, expr, size))
    }

    /// How many values to make room for: none, if the text is too short for the claim.
    #[inline(always)]
    pub(super) fn capacity_hint(&self, count: Option<usize>) -> usize {
        count.filter(|&count| count <= self.scanner.bytes_left()).unwrap_or(0)
    }
}
