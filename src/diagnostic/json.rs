//! Diagnostics written for programs.

use serde_json::{Value, json};

use super::Diagnostic;
use crate::source::{Position, Source};

/// Turns offsets into positions without counting a long line again for each.
struct Locator<'a> {
    source: &'a Source,
    offset: usize,
    position: Position,
}

impl Locator<'_> {
    fn locate(&mut self, offset: usize) -> Position {
        if offset >= self.offset && self.source.line_of(offset) == self.position.line {
            self.position.column += self.source.text()[self.offset..offset].chars().count();
        } else if self.source.line_of(offset) == self.position.line {
            self.position.column -= self.source.text()[offset..self.offset].chars().count();
        } else {
            self.position = self.source.position(offset);
        }
        self.offset = offset;
        self.position
    }
}

/// An object for each diagnostic. Their main labels point into `source`.
pub fn objects(diagnostics: &[Diagnostic], source: &Source) -> impl Iterator<Item = Value> {
    let mut locator = Locator { source, offset: 0, position: Position { line: 1, column: 1 } };
    diagnostics.iter().map(move |diagnostic| {
        let span = source.clamp(diagnostic.primary.span);
        let (start, end) = (locator.locate(span.start), locator.locate(span.end));
        json!({
            "severity": diagnostic.severity.name(),
            "code": diagnostic.code.name,
            "message": diagnostic.message,
            "help": diagnostic.help,
            "file": source.name(),
            "line": start.line,
            "column": start.column,
            "end_line": end.line,
            "end_column": end.column,
            "label": diagnostic.primary.text,
            "notes": diagnostic.notes,
        })
    })
}
