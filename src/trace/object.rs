//! Writes JSON objects a field at a time. A step has many fields, most of which say nothing and are
//! left out, and a board may have millions of cells.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::runtime::value::Cell;

/// Which characters of strings are escaped, besides those that JSON itself asks for.
#[derive(Clone, Copy)]
pub struct Escaping(pub fn(char) -> bool);

/// An object that is being written. As with `fmt::DebugStruct`, the first error is given at the end.
pub struct Object<'a> {
    output: &'a mut dyn Write,
    escaping: Escaping,
    /// What goes before the next field.
    comma: &'static str,
    result: io::Result<()>,
}

impl Escaping {
    pub fn object(self, output: &mut dyn Write, fill: impl FnOnce(&mut Object)) -> io::Result<()> {
        let mut object = Object { output, escaping: self, comma: "", result: Ok(()) };
        object.braces(fill);
        object.result
    }
}

impl Object<'_> {
    pub fn field(&mut self, name: &str, value: impl Serialize) {
        self.name(name);
        self.value(value);
    }

    pub fn optional(&mut self, name: &str, value: Option<impl Serialize>) {
        value.into_iter().for_each(|value| self.field(name, value));
    }

    pub fn unless_empty(&mut self, name: &str, items: &[impl Serialize]) {
        self.optional(name, Some(items).filter(|items| !items.is_empty()));
    }

    pub fn list(&mut self, name: &str, items: impl Iterator<Item: Serialize>) {
        self.brackets(name, items, Self::value);
    }

    pub fn object(&mut self, name: &str, fill: impl FnOnce(&mut Self)) {
        self.name(name);
        self.braces(fill);
    }

    /// A list of objects, unless it would be empty.
    pub fn objects<T>(&mut self, name: &str, items: &[T], fill: impl Fn(&mut Object, &T)) {
        if !items.is_empty() {
            self.brackets(name, items.iter(), |this, item| this.braces(|this| fill(this, item)));
        }
    }

    fn braces(&mut self, fill: impl FnOnce(&mut Self)) {
        self.put("{");
        self.comma = "";
        fill(self);
        self.put("}");
        self.comma = ",";
    }

    fn brackets<I: Iterator>(&mut self, name: &str, items: I, write: impl Fn(&mut Self, I::Item)) {
        self.name(name);
        self.put("[");
        for (position, item) in items.enumerate() {
            self.put(if position == 0 { "" } else { "," });
            write(self, item);
        }
        self.put("]");
    }

    fn name(&mut self, name: &str) {
        let comma = std::mem::replace(&mut self.comma, ",");
        [comma, "\"", name, "\":"].into_iter().for_each(|part| self.put(part));
    }

    fn value(&mut self, value: impl Serialize) {
        if self.result.is_ok() {
            let mut serializer = Serializer::with_formatter(&mut *self.output, self.escaping);
            self.result = value.serialize(&mut serializer).map_err(io::Error::from);
        }
    }

    fn put(&mut self, text: &str) {
        if self.result.is_ok() {
            self.result = self.output.write_all(text.as_bytes());
        }
    }
}

impl Formatter for Escaping {
    fn write_string_fragment<W>(&mut self, output: &mut W, text: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        let mut written = 0;
        for (start, found) in text.match_indices(self.0) {
            output.write_all(&text.as_bytes()[written..start])?;
            found.encode_utf16().try_for_each(|unit| write!(output, "\\u{unit:04x}"))?;
            written = start + found.len();
        }
        output.write_all(&text.as_bytes()[written..])
    }
}

impl Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.col].serialize(serializer)
    }
}
