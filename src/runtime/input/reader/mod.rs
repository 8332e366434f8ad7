//! Reads the fields of `input` from a text.
//!
//! Each field has a [`column`]. Plain text, a template, a grid in brackets and the JSON arguments of a
//! `call` differ only in how they find the codes that go into it. Reading allocates nothing for a value
//! or a record, and [`bulk`] takes the usual runs of them at one go.

mod advice;
mod arguments;
mod brackets;
mod bulk;
mod cases;
mod column;
mod explain;
mod faults;
mod fields;
mod form;
mod grids;
mod json;
mod layout;
mod lists;
mod records;
mod scanner;
mod terms;

pub use form::Expected;

use super::draft::{Draft, Part};
use super::{Scope, Start, Supply};
use crate::diagnostic::codes::input::REPEATED_VALUE;
use crate::diagnostic::codes::run::OVERFLOW;
use crate::diagnostic::{Diagnostic, Fault, Severity, Stage};
use crate::ir::{Field, Program, SlotId};
use crate::messages::message;
use crate::source::{Source, Span};
use form::Form;
use layout::Rows;
use scanner::{Code, Scanner};
use terms::Terms;

pub struct Reader<'a> {
    source: &'a Source,
    strict: bool,
    warnings: Vec<Diagnostic>,
    /// Unless this is `None`, a draft of each case that is read goes onto it.
    pub drafts: Option<Vec<Draft>>,
    /// Under `call`, how the input is written, once that is known.
    form: Option<Form>,
    answers_in_json: bool,
    /// Where the next case starts.
    offset: usize,
    /// The case being read, from 1, and how many there are.
    case: usize,
    cases: usize,
}

impl<'a> Reader<'a> {
    /// With `strict`, a value beyond the judge's limit is an error.
    pub fn new(source: &'a Source, strict: bool) -> Self {
        Self {
            source,
            strict,
            warnings: Vec::new(),
            drafts: None,
            form: None,
            answers_in_json: false,
            offset: 0,
            case: 1,
            cases: 1,
        }
    }

    /// Under `call`, has it take the text as plain, even where that is JSON too, as `4` is.
    pub fn plain(self) -> Self {
        Self { form: Some(Form::Plain(None)), ..self }
    }

    /// Under `call`, has the result written as JSON, whichever form the input has.
    pub fn answering_in_json(self) -> Self {
        Self { answers_in_json: true, ..self }
    }

    /// The result that a pasted example gives after the arguments. It is known once the run has begun.
    pub fn expected(&self) -> Option<Expected> {
        let Some(Form::Json { expected: Some(node), .. }) = &self.form else { return None };
        Some(Expected { value: node.to_value(self.source), span: node.span })
    }

    pub fn into_warnings(self) -> Vec<Diagnostic> {
        self.warnings
    }
}

impl Supply for Reader<'_> {
    fn fill(&mut self, program: &Program, scope: &mut dyn Scope) -> Read {
        let Some(input) = program.input() else { return Ok(()) };
        let form = &*self.form.get_or_insert_with(|| Form::of(program, self.source));
        let mut reading = Reading {
            program,
            source: self.source,
            strict: self.strict,
            scanner: Scanner::new(self.source.text(), self.offset),
            terms: Terms::new(program, scope),
            path: Vec::new(),
            beyond: None,
            ragged: None,
            misaligned: None,
            grid_end: self.offset,
            is_careful: false,
            refused: None,
            first_occurrence: Span::default(),
            parts: self.drafts.as_ref().map(|_| Vec::new()),
        };
        let result = reading.case(form, self.case == self.cases);
        self.offset = reading.scanner.offset();
        if let (Some(drafts), Some(parts)) = (&mut self.drafts, reading.parts) {
            drafts.push(Draft(parts));
        }
        // The cases of one input go beyond the same limits, so each warning is given once.
        let beyond = reading.beyond.map(|(warning, _)| warning);
        for warning in beyond.into_iter().chain(reading.ragged.filter(|_| result.is_ok())) {
            if self.warnings.iter().all(|given| given.code != warning.code) {
                self.warnings.push(warning);
            }
        }
        result.map_err(|fault| match &self.form {
            Some(Form::Plain(Some(as_json))) if fault.code.stage == Stage::Input => as_json.clone(),
            _ => self.in_case(program, fault.or_at(input.span)),
        })
    }

    fn start_case(&mut self, program: &Program, case: usize) -> Read<Start> {
        let Some(cases) = &program.cases else {
            return Ok(Start { label: String::new(), cases: 1 });
        };
        self.read_case_heading(cases, case)?;
        Ok(Start { label: cases.label(case), cases: self.cases })
    }

    fn wants_json(&mut self, program: &Program) -> bool {
        let form = || Form::of(program, self.source);
        self.answers_in_json || matches!(self.form.get_or_insert_with(form), Form::Json { .. })
    }
}

/// The reading of one case.
struct Reading<'a> {
    program: &'a Program,
    source: &'a Source,
    strict: bool,
    scanner: Scanner<'a>,
    terms: Terms<'a>,
    /// Where the value being read belongs, outermost first.
    path: Vec<Place<'a>>,
    /// The one warning about the judge's limits, and the fields that it points at.
    beyond: Option<(Diagnostic, Vec<SlotId>)>,
    /// The one warning about ragged rows.
    ragged: Option<Diagnostic>,
    /// The first rows that did not line up with the lines of the text.
    misaligned: Option<Rows<'a>>,
    /// Where the last field ended whose blank lines count, those included.
    grid_end: usize,
    /// Whether it reads one value at a time, and none in bulk.
    is_careful: bool,
    /// The code that was out of its field's range, or a repeat, and where such a repeat stood before.
    refused: Option<(SlotId, Code)>,
    first_occurrence: Span,
    /// If a draft is being made, the parts that belong to no finished list of records.
    parts: Option<Vec<Part>>,
}

/// A place in a list or a grid, from 0. A list is one column.
#[derive(Clone, Copy)]
struct Place<'a> {
    field: &'a Field,
    row: usize,
    col: usize,
    /// Its rows and columns, where the text must have so many.
    size: Option<(usize, usize)>,
}

impl<'a> Place<'a> {
    fn new(field: &'a Field, row: usize, col: usize) -> Self {
        Self { field, row, col, size: None }
    }
}

type Read<T = ()> = Result<T, Fault>;

impl<'a> Reading<'a> {
    fn case(&mut self, form: &Form, is_last: bool) -> Read {
        let start = self.scanner;
        let read = |this: &mut Self| {
            (this.scanner, this.grid_end, this.path) = (start, start.offset(), Vec::new());
            let mut columns = this.columns(this.program.fields(), None);
            match form {
                Form::Json { arguments, .. } => this.arguments(&mut columns, arguments),
                Form::Plain(_) => this.fields(&mut columns),
            }
        };
        let mut result = read(self);
        if result.as_ref().is_err_and(|fault| fault.code.stage == Stage::Input) {
            (self.is_careful, self.misaligned) = (true, None);
            self.parts.iter_mut().for_each(Vec::clear);
            result = read(self);
        }
        // Where each value stood is not worth keeping, so a repeat's first place takes one more pass.
        if result.as_ref().is_err_and(|fault| fault.code == REPEATED_VALUE) {
            result = read(self);
        }
        match result {
            Ok(()) if is_last && matches!(form, Form::Plain(_)) && !self.scanner.at_end() => {
                Err(self.shifted_by().map_or_else(|| self.left_over(), |(.., it)| it).into())
            }
            // A value may be so far beyond its limit that the size or range of a later field overflows.
            Err(fault)
                if let Some((warning, _)) = self.beyond.take_if(|_| fault.code == OVERFLOW) =>
            {
                let error = Diagnostic { severity: Severity::Error, help: None, ..warning };
                let error = error.related(fault.primary.span, message!("label-overflow"));
                Err(error.note(fault.message).into())
            }
            result => {
                result.map_err(|fault| self.blame_earlier_row(&fault).map_or(fault, Box::new))
            }
        }
    }

    #[inline(always)]
    fn at<T>(&mut self, place: Place<'a>, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(place);
        let result = read(self);
        self.path.pop();
        result
    }

    fn name(&self, field: &Field) -> &'a str {
        &self.program[field.slot].name
    }
}
