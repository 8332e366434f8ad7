//! Reads the fields of `input` from a text.
//!
//! Reading allocates nothing for a value or a record and builds no message. A value that cannot be
//! taken is a [`Trouble`], which `explain` turns into a diagnostic once reading has stopped.

mod advice;
mod columns;
mod explain;
mod faults;
mod fields;
mod grids;
mod layout;
mod records;
mod scanner;
mod seen;
mod terms;
mod trouble;

use super::{Scope, Supply};
use crate::diagnostic::{Diagnostic, Fault};
use crate::ir::{Field, Program, SlotId};
use crate::source::Source;
use layout::Rows;
use scanner::Scanner;
use terms::Terms;
use trouble::Trouble;

pub struct Reader<'a> {
    source: &'a Source,
    strict: bool,
    warnings: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    /// With `strict`, a value beyond the judge's limit is an error.
    pub fn new(source: &'a Source, strict: bool) -> Self {
        Self { source, strict, warnings: Vec::new() }
    }

    pub fn into_warnings(self) -> Vec<Diagnostic> {
        self.warnings
    }
}

impl Supply for Reader<'_> {
    fn fill(&mut self, program: &Program, scope: &mut dyn Scope) -> Result<(), Fault> {
        let Some(input) = program.input() else { return Ok(()) };
        let mut reading = Reading {
            program,
            source: self.source,
            strict: self.strict,
            scanner: Scanner::new(self.source.text(), 0),
            terms: Terms::new(program, &input.fields, scope),
            beyond: None,
            ragged: None,
            suspect: None,
        };
        let result = match reading.all(&input.fields) {
            Ok(()) if reading.scanner.at_end() => Ok(()),
            Ok(()) => Err(reading.left_over(input).into()),
            Err(trouble) => Err(reading.explain(*trouble)),
        };
        self.warnings.extend(reading.beyond.map(|(warning, _)| warning));
        self.warnings.extend(reading.ragged.filter(|_| result.is_ok()));
        result.map_err(|fault| fault.or_at(input.span))
    }
}

/// One pass over the text.
struct Reading<'a> {
    program: &'a Program,
    source: &'a Source,
    strict: bool,
    scanner: Scanner<'a>,
    terms: Terms<'a>,
    /// The one warning about the judge's limits, and the fields that it points at.
    beyond: Option<(Diagnostic, Vec<SlotId>)>,
    /// The one warning about ragged rows.
    ragged: Option<Diagnostic>,
    /// The first rows that did not line up with the lines of the text.
    suspect: Option<Rows<'a>>,
}

type Read<'a, T> = Result<T, Box<Trouble<'a>>>;

impl<'a> Reading<'a> {
    fn all(&mut self, fields: &'a [Field]) -> Read<'a, ()> {
        for field in fields {
            let value = self.field(field)?;
            self.terms.set(field.slot, value);
        }
        Ok(())
    }

    fn name(&self, field: &Field) -> &'a str {
        &self.program[field.slot].name
    }
}
