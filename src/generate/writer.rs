//! Drafts to text, in the lines that a judge would use.

use std::fmt::Write;

use super::{Atom, Block, Draft, Part, Records};
use crate::ir::{Domain, Ending, Field, FieldKind, TemplatePart};
use crate::runtime::value::Type;

/// With `parts_grids`, a blank line stands between one grid of characters and the next.
pub fn write(fields: &[Field], draft: &Draft, parts_grids: bool) -> String {
    let mut writer = Writer { parts_grids, ..Writer::default() };
    writer.record(fields, draft);
    writer.end_line();
    writer.text
}

/// One record, as its template says.
pub fn fill_template(list: &Field, record: &Draft) -> String {
    let mut writer = Writer { is_inline: true, ..Writer::default() };
    writer.templated(list, record);
    writer.text
}

#[derive(Default)]
struct Writer {
    text: String,
    parts_grids: bool,
    /// Where the last grid of characters ended.
    grid_end: Option<usize>,
    /// A line has begun, though perhaps with an empty list.
    in_line: bool,
    /// Within a template or a list on one line, where the declaration's line breaks do not count.
    is_inline: bool,
    /// Only a blank line tells `grid()` from what follows it.
    is_blank_line_due: bool,
    /// The next value follows a template's text or a separator, with no space of its own.
    is_joined: bool,
    /// The text ends in an integer, which a digit would lengthen.
    ends_in_integer: bool,
}

impl Writer {
    fn record(&mut self, fields: &[Field], draft: &Draft) {
        for (index, (field, part)) in fields.iter().zip(&draft.0).enumerate() {
            if field.starts_line {
                self.break_line();
            }
            let ends_line = fields.get(index + 1).is_none_or(|next| next.starts_line);
            self.field(field, part, field.starts_line && ends_line && !self.is_inline);
        }
    }

    fn field(&mut self, field: &Field, part: &Part, has_own_line: bool) {
        match (part, &field.kind) {
            (Part::Records(records), _) => self.records(field, records),
            (Part::Block(block), FieldKind::Single(domain)) => {
                self.row(block, &block.atoms, domain)
            }
            (Part::Block(block), FieldKind::List(domain)) => {
                self.list(field, domain, block, has_own_line)
            }
            (Part::Block(block), FieldKind::Grid(domain)) => self.grid(field, domain, block),
            _ => unreachable!("a draft has the shape of its declaration"),
        }
        if field.ends_with_line() {
            self.end_line();
        }
        if field.size.ending == Some(Ending::BlankLine) {
            self.end_line();
            self.end_open_grid();
            self.text.push('\n');
        }
    }

    fn list(&mut self, field: &Field, domain: &Domain, block: &Block, has_own_line: bool) {
        if let Some(separator) = &field.separator {
            self.in_line = true;
            for (index, atom) in block.atoms.chunks(1).enumerate() {
                self.separate(index, separator);
                self.row(block, atom, domain);
            }
        } else if field.size.cols.is_some()
            || has_own_line && domain.element == Type::Cell && !field.ends_with_line()
        {
            self.break_line();
            for row in block.rows() {
                self.row(block, row, domain);
                self.break_line();
            }
        } else {
            self.row(block, &block.atoms, domain);
        }
        self.marker(field);
    }

    fn grid(&mut self, field: &Field, domain: &Domain, block: &Block) {
        self.end_line();
        if block.has_spaces && !block.atoms.is_empty() {
            // The blank line of an empty list would be read as a row.
            while self.text.ends_with("\n\n") || self.text == "\n" {
                self.text.pop();
            }
        }
        let is_picture = domain.element == Type::Character && !block.has_spaces;
        self.is_blank_line_due |=
            self.parts_grids && is_picture && self.grid_end == Some(self.text.len());
        for row in block.rows() {
            self.row(block, row, domain);
            self.end_line();
        }
        self.grid_end = is_picture.then_some(self.text.len());
        self.is_blank_line_due |= field.is_open();
    }

    fn records(&mut self, field: &Field, records: &Records) {
        let is_one_line = field.separator.is_some() || field.ends_with_line();
        let shares_lines = is_one_line || field.size.cols.is_some();
        if is_one_line {
            self.in_line = true;
        } else {
            self.break_line();
        }
        for (index, record) in records.items.iter().enumerate() {
            if let Some(separator) = &field.separator {
                self.separate(index, separator);
            }
            let was_inline = self.is_inline;
            self.is_inline |= shares_lines || field.template.is_some();
            match field.template {
                Some(_) => self.templated(field, record),
                None => self.record(field.inner(), record),
            }
            self.is_inline = was_inline;
            if !is_one_line && (index + 1).is_multiple_of(records.per_line) {
                self.break_line();
            }
        }
        self.marker(field);
        if !is_one_line {
            self.break_line();
        }
    }

    fn templated(&mut self, list: &Field, record: &Draft) {
        self.space();
        for part in list.template.iter().flatten() {
            self.is_joined = true;
            match *part {
                TemplatePart::Text(ref text) => self.put(text),
                TemplatePart::Field { index, axis: None } => {
                    self.field(&list.inner()[index], &record.0[index], false);
                }
                TemplatePart::Field { index, axis: Some(axis) } => {
                    let Part::Block(block) = &record.0[index] else { unreachable!("it is a cell") };
                    let cell = block.atoms[0].value().cell();
                    self.put(&[cell.row, cell.col][axis].to_string());
                    self.ends_in_integer = true;
                }
            }
        }
        self.is_joined = false;
    }

    /// Values in a row. Characters and digits stand unspaced.
    fn row(&mut self, block: &Block, atoms: &[Atom], domain: &Domain) {
        let is_spaced = !domain.digits && domain.element != Type::Character;
        let mut word = String::new();
        self.in_line = true;
        for (index, atom) in atoms.iter().enumerate() {
            if is_spaced || index == 0 {
                self.space();
            }
            word.clear();
            match (&block.texts, *atom) {
                (Some(texts), _) => word += &texts[atom.value().word() as usize],
                // Most of a large input is these, and formatting takes several times as long.
                (None, Atom::Integer(digit @ 0..=9)) => word.push(char::from(b'0' + digit as u8)),
                (None, Atom::Character(c)) => word.push(c),
                (None, _) => write!(word, "{atom}").expect("a string takes any text"),
            }
            self.put(&word);
            self.ends_in_integer = is_spaced && block.texts.is_none();
        }
    }

    fn separate(&mut self, index: usize, separator: &str) {
        if index > 0 {
            self.end_open_grid();
            self.put(separator);
            self.is_joined = true;
        }
    }

    fn marker(&mut self, field: &Field) {
        if let Some(marker) = field.marker() {
            self.space();
            self.put(marker);
            self.in_line = true;
        }
    }

    fn put(&mut self, text: &str) {
        let Some(first) = text.chars().next() else { return };
        if std::mem::take(&mut self.ends_in_integer) && first.is_ascii_digit() {
            self.text.push(' ');
        }
        self.text += text;
        self.in_line = !text.ends_with('\n');
    }

    /// What stands before a value.
    fn space(&mut self) {
        self.end_open_grid();
        if !std::mem::take(&mut self.is_joined)
            && !self.text.is_empty()
            && !self.text.ends_with('\n')
        {
            self.put(" ");
        }
    }

    fn end_open_grid(&mut self) {
        if std::mem::take(&mut self.is_blank_line_due) {
            self.text.push('\n');
        }
    }

    /// Ends the line for the sake of the layout alone.
    fn break_line(&mut self) {
        if !self.is_inline {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        if self.in_line {
            self.put("\n");
        }
    }
}
