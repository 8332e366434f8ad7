//! Grids: of a given size, as large as their lines, or with spaces as cells.

use super::column::Column;
use super::faults::input_error;
use super::layout::Rows;
use super::scanner::{Token, is_blank};
use super::{Place, Read, Reading};
use crate::diagnostic::codes::input::ROW_LENGTH;
use crate::ir::Field;
use crate::messages::message;
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Grid, Shape, Value};
use crate::source::Span;

const ZERO_WIDTH_SPACE: char = '\u{200b}';

impl<'a> Reading<'a> {
    #[inline(never)]
    pub(super) fn grid(&mut self, column: &mut Column<'a>) -> Read {
        let (field, size) = (column.field, &column.field.size);
        let given = self.given_size(field)?;
        if let Some((rows, cols)) = given
            && let Err(fault) = Grid::checked_size(rows, cols)
        {
            let is_in_text = rows.saturating_mul(cols) <= self.scanner.bytes_left();
            return Err(if is_in_text { fault } else { self.oversized(field, rows, cols) });
        }
        column.refresh(&mut self.terms)?;
        let is_empty = given.is_some_and(|(rows, cols)| rows * cols == 0);
        let holds = |c| column.token == Token::Character && column.allows([c as i64, 0]);
        let start = self.scanner.skip_blanks();
        let shape = match given {
            _ if !is_empty && !holds('[') && self.scanner.rest().starts_with('[') => {
                self.bracketed_grid(column)?
            }
            _ if !is_empty && holds(' ') => self.grid_with_spaces(column, given)?,
            Some(given) => self.grid_of_size(column, given)?,
            None => self.grid_of_lines(column)?,
        };
        if given != Some((shape.rows, shape.cols)) {
            let first_line = Span::new(start, start);
            self.check_count(field, size.rows, shape.rows, "count-row", first_line)?;
            self.check_count(field, size.cols, shape.cols, "count-column", first_line)?;
        }
        self.keep_grid(column, shape)
    }

    fn grid_of_size(
        &mut self,
        column: &mut Column<'a>,
        (rows, cols): (usize, usize),
    ) -> Read<Shape> {
        column.words.reserve(self.capacity_hint(Some(rows * cols)))?;
        let (field, start, mut lined_up) = (column.field, self.scanner.offset(), true);
        let read = (0..rows).take_while(|_| cols > 0).try_for_each(|row| {
            let row_start = self.scanner.skip_blanks();
            self.row(column, Place { field, row, col: 0, size: Some((rows, cols)) })?;
            let text = self.source.slice(Span::new(row_start, self.scanner.offset()));
            lined_up &= self.scanner.at_line_end() && !text.contains('\n');
            meter::spend(cols)
        });
        if !lined_up || read.is_err() {
            let rows = Rows { height: Some(rows), ..self.rows_of(column, start, cols) };
            self.note_misaligned(rows, read.is_ok());
        }
        read.map(|()| Shape { rows, cols })
    }

    /// A row a line, up to a blank line or the end.
    fn grid_of_lines(&mut self, column: &mut Column<'a>) -> Read<Shape> {
        let (field, outer, mut shape) = (column.field, self.scanner, Shape::default());
        while shape.rows == 0 || !self.scanner.before_blank_line() {
            self.scanner.skip_blanks();
            self.scanner.confine_to_line();
            let len = self.row(column, Place::new(field, shape.rows, 0))?;
            self.scanner.take_modes_of(outer);
            if shape.rows > 0 && len != shape.cols {
                let rows = self.rows_of(column, outer.offset(), shape.cols);
                return Err(self.uneven(&rows).into());
            }
            self.end_row(field, &mut shape, len, Span::default())?;
        }
        // The blank line belongs to this grid, and is no row of the next.
        self.grid_end = self.scanner.after_lines(2);
        Ok(shape)
    }

    /// The rows of a grid whose height is up to the input.
    fn rows_of(&self, grid: &Column<'a>, start: usize, width: usize) -> Rows<'a> {
        let (texts, is_tight) = (grid.allowed.texts.clone(), self.scanner.is_tight);
        Rows { field: grid.field, start, width, height: None, texts, is_tight }
    }

    /// Reads a row to the width of its place or, if that has none, to the end of the line.
    #[inline(always)]
    fn row(&mut self, column: &mut Column<'a>, mut place: Place<'a>) -> Read<usize> {
        let width = place.size.map_or(usize::MAX, |(_, cols)| cols);
        while place.col < width {
            place.col += self.at(place, |this| this.some_values(column, width - place.col))?;
            if place.size.is_none() && self.scanner.at_line_end() {
                break;
            }
        }
        Ok(place.col)
    }

    /// Adds a row of `len` values, which stands at `span`, to a grid that is as wide as its first.
    pub(super) fn end_row(&self, field: &Field, shape: &mut Shape, len: usize, span: Span) -> Read {
        if shape.rows > 0 && len != shape.cols {
            let (name, values) = (self.name(field), message!("count-value", count = len));
            let (index, width) = (shape.rows + 1, shape.cols);
            let message = message!("input-row-length", index, name, values, width);
            let error = input_error(ROW_LENGTH, span, message, field.span);
            return Err(error.help(message!("input-uneven-help")).into());
        }
        *shape = Shape { rows: shape.rows + 1, cols: len };
        Grid::checked_size(shape.rows, shape.cols)?;
        meter::spend(len)
    }

    /// Each line is a row, and short ones are filled up with spaces.
    fn grid_with_spaces(
        &mut self,
        column: &mut Column<'a>,
        given: Option<(usize, usize)>,
    ) -> Read<Shape> {
        let field = column.field;
        // An exact width holds though no row reaches it.
        let width = match field.size.cols.map(|cols| self.terms.evaluate(cols)).transpose()? {
            Some(&Value::Word(width)) => usize::try_from(width).ok(),
            _ => None,
        };
        let lines = self.lines_of_grid(field, given)?;
        let longest = || lines.iter().map(|&line| self.cells_in(line).count()).max().unwrap_or(0);
        let cols = width.unwrap_or_else(longest);
        column.words.reserve(Grid::checked_size(lines.len(), cols)?)?;
        for (row, &line) in lines.iter().enumerate() {
            let mut cells = self.cells_in(line);
            for col in 0..cols {
                let (c, span) = cells.next().unwrap_or((' ', line));
                let code = column.character(c);
                if !column.allows(code) {
                    let place = Place::new(field, row, col);
                    self.at(place, |this| this.outside_range(column, code, span))?;
                }
                column.words.push(code[0])?;
            }
            if let Some((_, extra)) = cells.find(|&(c, _)| !is_blank(c)) {
                let (name, columns) = (self.name(field), message!("count-column", count = cols));
                let message = message!("input-row-goes-on", index = row + 1, name, columns);
                let rest = Span::new(extra.start, line.end);
                let error = input_error(ROW_LENGTH, rest, message, field.span);
                let error = error.label(message!("label-too-long"));
                return Err(error.note(message!("input-spaces-note")).into());
            }
            meter::spend(cols)?;
        }
        Ok(Shape { rows: lines.len(), cols })
    }

    /// With no size, they end at an empty line.
    fn lines_of_grid(
        &mut self,
        field: &'a Field,
        size: Option<(usize, usize)>,
    ) -> Read<Buffer<Span>> {
        self.scanner.go_to_first_row(self.grid_end);
        let mut lines = Buffer::new();
        while size.is_none_or(|(rows, _)| lines.len() < rows) {
            match self.scanner.take_line() {
                Some(line) if size.is_some() || line.start < line.end => lines.push(line)?,
                Some(_) if lines.is_empty() => {}
                None if lines.is_empty() || size.is_some() => {
                    self.path.push(Place { field, row: lines.len(), col: 0, size });
                    return Err(self.missing(field));
                }
                _ => break,
            }
        }
        self.grid_end = self.scanner.offset();
        Ok(lines)
    }

    fn cells_in(&self, line: Span) -> impl Iterator<Item = (char, Span)> + use<'a> {
        let characters = self.source.slice(line).char_indices();
        let shown = characters.filter(|&(_, c)| c != ZERO_WIDTH_SPACE);
        shown.map(move |(at, c)| (c, Span::new(line.start + at, line.start + at + c.len_utf8())))
    }
}
