//! Fills the fields of `input` from the JSON arguments of a `call`.

use super::column::Column;
use super::faults::input_error;
use super::form::{list_noun, misshapen, value_noun};
use super::json::{Kind, Node};
use super::lists::noun_of;
use super::scanner::{Code, Scanner, Token};
use super::{Place, Read, Reading};
use crate::diagnostic::codes::input::BAD_ARGUMENTS;
use crate::ir::{Field, FieldKind, Measure, Size};
use crate::messages::message;
use crate::runtime::meter;
use crate::runtime::value::{Shape, Value, character};
use crate::source::Span;

/// The most values of a size's range that are tried, where a length is a formula such as `2 ^ n`.
const SIZES_TRIED: u64 = 1 << 16;

impl<'a> Reading<'a> {
    pub(super) fn arguments(&mut self, columns: &mut [Column<'a>], arguments: &[Node]) -> Read {
        let call = self.program.call.as_ref().expect("only a call has arguments");
        for (at, column) in columns.iter_mut().enumerate() {
            let read = if let Some(position) = call.arguments.iter().position(|&it| it == at) {
                self.json_field(column, &arguments[position])
            } else {
                let measure = call.measures.iter().find(|it| it.field == at).expect("it is a size");
                self.measure(column, measure, &arguments[measure.argument])
            };
            read.map_err(|fault| fault.or_at(column.field.span))?;
        }
        Ok(())
    }

    /// Reads a size that is no argument, as if it stood where its list does.
    fn measure(&mut self, column: &mut Column, measure: &Measure, argument: &Node) -> Read {
        column.refresh(&mut self.terms)?;
        let list = measure.path.iter().try_fold(argument, |node, &at| node.items()?.get(at));
        let length = list.and_then(|list| match list.kind {
            Kind::Text => Some(list.characters(self.source).count()),
            _ => list.items().map(<[_]>::len),
        });
        let span = list.unwrap_or(argument).span;
        if let (Some(length), Some(_)) = (length, self.program.slot_of(measure.length)) {
            return self.keep_single(column, [length as i64, 0], span);
        }
        // If no size fits, the nearest below does: reading the list then says what is wrong with it.
        let (range, mut best) = (&column.allowed.range, None);
        for size in (0..range.len().min(SIZES_TRIED)).map(|at| range.at(at)) {
            self.terms.scope.set(column.field.slot, size.clone());
            let Ok(declared) = self.terms.scope.evaluate(measure.length) else { continue };
            let miss = length.map_or(0, |length| declared.word().abs_diff(length as i64));
            best = best.filter(|&(least, _)| least <= miss).or(Some((miss, size.word())));
        }
        self.keep_single(column, [best.map_or(0, |(_, size)| size), 0], span)
    }

    fn json_field(&mut self, column: &mut Column<'a>, node: &Node) -> Read {
        let (field, size) = (column.field, &column.field.size);
        column.refresh(&mut self.terms)?;
        match &field.kind {
            FieldKind::Single(_) => {
                self.keep_single(column, self.json_code(column, node)?, node.span)
            }
            FieldKind::List(_) => {
                column.begin_list(node.items().map_or(0, <[_]>::len))?;
                let len = self.json_values(column, node, &|index| Place::new(field, index, 0))?;
                self.check_length(field, len, node.span)?;
                meter::spend(len)?;
                self.keep_list(column)
            }
            FieldKind::Grid(_) => {
                let (rows, mut shape) = (self.items(field, node, "noun-rows")?, Shape::default());
                self.check_count(field, size.rows, rows.len(), "count-row", node.span)?;
                for (row, item) in rows.iter().enumerate() {
                    let len = self.json_values(column, item, &|col| Place::new(field, row, col))?;
                    let bounds = size.cols.filter(|_| row == 0);
                    self.check_count(field, bounds, len, "count-column", item.span)?;
                    self.end_row(field, &mut shape, len, item.span)?;
                }
                self.keep_grid(column, shape)
            }
            FieldKind::Records(fields) => {
                let items = self.items(field, node, "noun-list")?;
                self.check_length(field, items.len(), node.span)?;
                let mut columns = self.columns(fields, Some(items.len()));
                for (index, item) in items.iter().enumerate() {
                    meter::spend(1 + fields.len())?;
                    let place = Place::new(field, index, 0);
                    self.at(place, |this| this.json_record(field, &mut columns, item))?;
                }
                self.keep_records(column, columns, items.len())
            }
        }
    }

    fn items<'n>(&self, field: &Field, node: &'n Node, wanted: &str) -> Read<&'n [Node]> {
        node.items().ok_or_else(|| misshapen(self.program, field, node, wanted))
    }

    /// One value as the plain text would give it, whether or not it is in its range.
    fn json_code(&self, column: &Column, node: &Node) -> Read<Code> {
        let code = match (column.token, &node.kind, &column.allowed.texts) {
            (Token::Integer | Token::Digit, &Kind::Integer(number), _) => Some([number, 0]),
            (Token::Cell, Kind::List(parts), _) => match parts[..] {
                [Node { kind: Kind::Integer(row), .. }, Node { kind: Kind::Integer(col), .. }] => {
                    Some([row, col])
                }
                _ => None,
            },
            (Token::Character, Kind::Text, _) => {
                node.text(self.source).parse().ok().map(|c: char| [c as i64, 0])
            }
            (_, Kind::Text | Kind::Truth(_), Some(texts)) => {
                let text = node.text(self.source);
                let is_it = |it: Value| it.list().words().map(character).eq(text.chars());
                let unknown = || self.no_such_text(column.field, node.span, texts);
                Some([texts.iter().position(is_it).ok_or_else(unknown)? as i64, 0])
            }
            _ => None,
        };
        code.ok_or_else(|| misshapen(self.program, column.field, node, value_noun(column.token)))
    }

    /// Reads a list or a row, and gives its length. Characters and digits may stand in one string.
    fn json_values(
        &mut self,
        column: &mut Column<'a>,
        node: &Node,
        place: &dyn Fn(usize) -> Place<'a>,
    ) -> Read<usize> {
        let before = column.words.len();
        if let (Kind::Text, Token::Character | Token::Digit) = (&node.kind, column.token) {
            for (index, (c, span)) in node.characters(self.source).enumerate() {
                if column.token == Token::Digit && !c.is_ascii_digit() {
                    let error = self.at(place(index), |this| this.not_a_number(column.field, span));
                    return Err(error.into());
                }
                let code = [c as i64 - column.token.zero(), 0];
                self.at(place(index), |this| this.push(column, code, span))?;
            }
            return Ok(column.words.len() - before);
        }
        let items = self.items(column.field, node, list_noun(column.token))?;
        for (index, item) in items.iter().enumerate() {
            self.at(place(index), |it| it.push(column, it.json_code(column, item)?, item.span))?;
        }
        Ok(items.len())
    }

    fn check_length(&mut self, list: &Field, count: usize, span: Span) -> Read {
        let Size { rows: Some(lines), cols: Some(_), .. } = list.size else {
            return self.check_count(list, list.size.rows, count, noun_of(list), span);
        };
        let Some(wanted) = self.count(list)?.filter(|&it| it != count) else { return Ok(()) };
        let count = message!(noun_of(list), count);
        Err(self.wrong_count(list, count, span, lines, &Value::Word(wanted as i64)))
    }

    fn json_record(&mut self, list: &'a Field, columns: &mut [Column<'a>], item: &Node) -> Read {
        let name = self.name(list);
        if list.template.is_some() {
            let Kind::Text = item.kind else {
                return Err(misshapen(self.program, list, item, "noun-string"));
            };
            let inside = item.inside(self.source);
            self.scanner = Scanner::new(&self.source.text()[..inside.end], inside.start);
            self.templated_record(list, columns)?;
            if self.scanner.at_end() {
                return Ok(());
            }
            let place = message!("place-in", place = format!("`{name}`"));
            return Err(self.unexpected(list, &message!("noun-string-end"), &place).into());
        }
        let parts = match columns {
            [_] => std::slice::from_ref(item),
            _ => self.items(list, item, "noun-list")?,
        };
        if parts.len() != columns.len() {
            let wanted = message!("count-part", count = columns.len());
            let message = message!("json-record-parts", name, parts = wanted, count = parts.len());
            return Err(input_error(BAD_ARGUMENTS, item.span, message, list.span).into());
        }
        columns.iter_mut().zip(parts).try_for_each(|(column, part)| self.json_field(column, part))
    }
}
