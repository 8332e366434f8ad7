//! Values written as a rule file would write them, for messages and traces.

use super::{List, Pieces, RecordType, Type, Value};

/// The character that a word stands for.
pub fn character(word: i64) -> char {
    u32::try_from(word).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The room for a value in a line of a message.
pub const LINE: usize = 60;

/// A value that holds no piece, in about one line of a message.
pub fn short_literal(value: &Value, ty: &Type) -> String {
    literal(value, ty, LINE, &Pieces::default())
}

/// A value; lists are cut short once the text passes `width` bytes.
pub fn literal(value: &Value, ty: &Type, width: usize, pieces: &Pieces) -> String {
    let mut writer = Writer { text: String::new(), width, pieces };
    writer.value(value, ty);
    writer.text
}

struct Writer<'a> {
    text: String,
    width: usize,
    pieces: &'a Pieces,
}

fn escaped(word: i64, quote: char) -> String {
    match character(word) {
        '\n' => "\\n".to_owned(),
        c if c == quote || c == '\\' => format!("\\{c}"),
        c if c.is_control() => c.escape_unicode().to_string(),
        c => c.to_string(),
    }
}

impl Writer<'_> {
    fn value(&mut self, value: &Value, ty: &Type) {
        match (value, ty) {
            (Value::Word(word), Type::Truth) => {
                self.text += if *word != 0 { "true" } else { "false" }
            }
            (Value::Word(word), Type::Character) => {
                self.text += &format!("'{}'", escaped(*word, '\''))
            }
            (_, Type::Piece(declared)) => {
                let (rows, piece) = (&self.pieces.rows, value.piece());
                self.text += if rows.is_removed(piece) { "a removed piece " } else { "" };
                self.fields(|at| rows.field(piece, at), &declared.record);
            }
            (Value::Word(word), _) => self.text += &word.to_string(),
            (Value::Cell(cell), _) => self.text += &cell.to_string(),
            (Value::Grid(grid), _) => {
                self.text += &format!("a {} by {} grid", grid.rows(), grid.cols())
            }
            (Value::List(list), Type::List(element)) => self.list(list, element),
            (Value::Record(record), Type::Record(declared)) => {
                self.fields(|at| record.field(at), declared);
            }
            (Value::Map(map), Type::Map(key_type, value_type)) => {
                self.text += "map(";
                self.value(map.default_value(), value_type);
                self.text.push(')');
                let entries = map.sorted().unwrap_or_default();
                for (position, (key, value)) in entries.iter().enumerate() {
                    self.text += if position == 0 { " with " } else { ", " };
                    if self.text.len() > self.width {
                        self.text += &format!("… {} more", entries.len() - position);
                        break;
                    }
                    self.text.push('[');
                    self.value(key, key_type);
                    self.text += "] = ";
                    self.value(value, value_type);
                }
            }
            (Value::Layer(_), _) => self.text += "a layer",
            (Value::AllBut(kind), Type::AllBut(element)) => {
                self.text += "not ";
                match &**kind {
                    Value::List(list) => self.list(list, element),
                    Value::AllBut(_) => self.value(kind, ty),
                    word => self.value(word, element),
                }
            }
            _ => super::mistyped("a value of its own type"),
        }
    }

    fn fields(&mut self, field: impl Fn(usize) -> Value, ty: &RecordType) {
        for (index, (at, name, ty)) in ty.as_written().enumerate() {
            self.text += if index == 0 { "(" } else { ", " };
            // Records in records could double the text at each level.
            if self.text.len() > self.width.saturating_mul(4) {
                self.text.push('…');
                break;
            }
            self.text += &format!("{name}: ");
            self.value(&field(at), ty);
        }
        self.text.push(')');
    }

    fn list(&mut self, list: &List, element: &Type) {
        if let List::Range { len: len @ 2.., .. } = list {
            self.value(&list.at(0), element);
            self.text += "..";
            return self.value(&list.nth(len - 1), element);
        }
        if *element == Type::Character {
            let shown: String =
                list.words().take(self.width).map(|word| escaped(word, '"')).collect();
            self.text += &format!("\"{shown}{}\"", if list.len() > self.width { "…" } else { "" });
            return;
        }
        self.text.push('[');
        for (position, item) in list.iter().enumerate() {
            if position > 0 {
                self.text += ", ";
            }
            if self.text.len() > self.width {
                self.text += &format!("… {} more", list.len() - position);
                break;
            }
            self.value(&item, element);
        }
        self.text.push(']');
    }
}
