//! Diagnostics written for programs.

use serde::Serialize;

use super::Diagnostic;
use crate::source::{Position, Source};

/// The fields that are promised to programs, in the order in which they are written.
#[derive(Serialize)]
struct Object<'a> {
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    help: Option<&'a str>,
    file: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    label: &'a str,
    notes: &'a [String],
}

/// A line of JSON for each diagnostic. Their main labels point into `source`.
pub fn lines(diagnostics: &[Diagnostic], source: &Source) -> String {
    // A column is counted from the last one, or a long line would be counted again for each fault.
    let (mut last, mut position) = (0, Position { line: 1, column: 1 });
    let mut locate = |offset: usize| {
        let count = |from, to| source.text()[from..to].chars().count();
        match source.line_of(offset) == position.line {
            true if offset >= last => position.column += count(last, offset),
            true => position.column -= count(offset, last),
            false => position = source.position(offset),
        }
        last = offset;
        position
    };
    let line = |diagnostic: &Diagnostic| {
        let span = source.clamp(diagnostic.primary.span);
        let (start, end) = (locate(span.start), locate(span.end));
        let object = Object {
            severity: diagnostic.severity.name(),
            code: diagnostic.code.name,
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
            file: source.name(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            label: &diagnostic.primary.text,
            notes: &diagnostic.notes,
        };
        serde_json::to_string(&object).expect("it is plain data") + "\n"
    };
    diagnostics.iter().map(line).collect()
}
