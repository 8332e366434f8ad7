//! `print`, `join` and `require`.

use super::Call;
use crate::diagnostic::codes::input;
use crate::diagnostic::{Diagnostic, Fault};
use crate::messages::{message, translated_with_values};
use crate::runtime::meter;
use crate::runtime::value::{List, Type, Value, character};

/// Text is handed on in pieces of about this size, since a range may print without end.
const PIECE_BYTES: usize = 1 << 14;
const MESSAGE_CHARACTERS: usize = 300;

/// Builds lines of separated values.
pub struct Printer<'a> {
    text: String,
    separator: Option<String>,
    line_is_empty: bool,
    hand_on: &'a mut dyn FnMut(&str) -> Result<(), Fault>,
}

impl<'a> Printer<'a> {
    pub fn new(hand_on: &'a mut dyn FnMut(&str) -> Result<(), Fault>) -> Self {
        Self { text: String::new(), separator: None, line_is_empty: true, hand_on }
    }

    /// Adds text with no separator.
    #[inline]
    pub fn put(&mut self, text: &str) -> Result<(), Fault> {
        self.text += text;
        if self.text.len() > PIECE_BYTES { self.flush() } else { Ok(()) }
    }

    fn end_line(&mut self) -> Result<(), Fault> {
        self.line_is_empty = true;
        self.put("\n")
    }

    pub fn flush(&mut self) -> Result<(), Fault> {
        (self.hand_on)(&self.text)?;
        self.text.clear();
        Ok(())
    }

    fn words(
        &mut self,
        words: impl Iterator<Item = i64>,
        ty: &Type,
        joined: bool,
    ) -> Result<(), Fault> {
        for (position, word) in words.enumerate() {
            if (position == 0 || !joined) && !std::mem::take(&mut self.line_is_empty) {
                self.text += self.separator.as_deref().unwrap_or(" ");
            }
            self.word(word, ty)?;
        }
        Ok(())
    }

    /// Adds a word with no separator.
    pub fn word(&mut self, word: i64, ty: &Type) -> Result<(), Fault> {
        match ty {
            Type::Character => self.put(character(word).encode_utf8(&mut [0; 4])),
            Type::Truth => self.put(if word != 0 { "true" } else { "false" }),
            _ => self.put(itoa::Buffer::new().format(word)),
        }
    }

    /// A grid or a list of lists as a line a row, and anything else as one line.
    pub fn lines(&mut self, value: &Value, ty: &Type) -> Result<(), Fault> {
        match (value, ty.element()) {
            (Value::Grid(grid), Some(element)) => (0..grid.rows()).try_for_each(|row| {
                let joined = *element == Type::Character && self.separator.is_none();
                self.words(grid.row(row).iter().copied(), element, joined)?;
                self.end_line()
            }),
            (Value::List(list), Some(element)) if !element.is_scalar() => {
                list.iter().try_for_each(|item| self.lines(&item, element))
            }
            _ => {
                self.value(value, ty)?;
                self.end_line()
            }
        }
    }

    /// Adds a value to the line.
    pub fn value(&mut self, value: &Value, ty: &Type) -> Result<(), Fault> {
        match ty {
            Type::Cell => self.words([value.cell().row, value.cell().col].into_iter(), ty, false),
            Type::Grid(element) => {
                self.words(value.grid().values().iter().copied(), element, false)
            }
            Type::List(element) if element.is_word() => {
                self.words(value.list().words(), element, ty.is_text())
            }
            Type::List(element) => {
                value.list().iter().try_for_each(|item| self.value(&item, element))
            }
            Type::Record(record) => record
                .as_written()
                .try_for_each(|(at, _, ty)| self.value(&value.record().field(at), ty)),
            _ => self.words([value.word()].into_iter(), ty, false),
        }
    }

    fn values(&mut self, values: &[Option<Value>], types: &[Type]) -> Result<(), Fault> {
        let mut given =
            values.iter().zip(types).filter_map(|(value, ty)| Some((value.as_ref()?, ty)));
        given.try_for_each(|(value, ty)| self.value(value, ty))
    }
}

pub fn print(call: &mut Call) -> Result<Value, Fault> {
    let answering = call.world.answering();
    let separator = call.optional(0).map(|text| text.list().words().map(character).collect());
    let hand_on = &mut |text: &str| call.world.write(text);
    let mut printer = Printer { separator, ..Printer::new(hand_on) };
    match (&call.arguments[1..], answering) {
        ([Some(result)], Some(answering)) => {
            answering.write(&mut printer, result, &call.types[1])?
        }
        ([Some(alone)], None) => printer.lines(alone, &call.types[1])?,
        (values, _) => {
            printer.values(values, &call.types[1..])?;
            printer.end_line()?;
        }
    }
    printer.flush().map(|()| Value::default())
}

pub fn join(call: &mut Call) -> Result<Value, Fault> {
    let separator: String = call.list(1).words().map(character).collect();
    let element = call.types[0].element().expect("it is a list");
    let mut joined = List::EMPTY;
    let hand_on = &mut |text: &str| joined.append(&List::of_text(text)?);
    let mut printer = Printer::new(hand_on);
    for (position, item) in call.list(0).iter().enumerate() {
        meter::spend(1)?;
        printer.put(if position == 0 { "" } else { &separator })?;
        printer.line_is_empty = true;
        printer.value(&item, element)?;
    }
    printer.flush()?;
    Ok(Value::List(joined))
}

pub fn require(call: &mut Call) -> Result<Value, Fault> {
    if call.word(0) != 0 {
        return Ok(Value::default());
    }
    // The first piece is more than a message shows, so handing it on ends the printing.
    let hand_on = &mut |text: &str| {
        let mut message: String = text.trim_end().chars().take(MESSAGE_CHARACTERS).collect();
        if message.len() < text.trim_end().len() {
            message.push('…');
        } else if message.is_empty() {
            message = message!("input-unmet");
        }
        Err(Diagnostic::unplaced(input::REQUIRE_FAILED, translated_with_values(&message))
            .label(message!("label-broken-rule"))
            .into())
    };
    let mut printer = Printer::new(hand_on);
    printer.values(&call.arguments[1..], &call.types[1..])?;
    printer.flush().map(|()| Value::default())
}
