//! What stands round the cases of an input: their count, and each one's number.

use super::Reader;
use super::faults::input_error;
use super::scanner::Scanner;
use crate::diagnostic::codes::input::{BAD_CASES, BEYOND_LIMIT, EMPTY_INPUT, LEFT_OVER};
use crate::diagnostic::{Diagnostic, Fault, Severity, quote};
use crate::ir::{Cases, Program};
use crate::messages::message;
use crate::source::Span;

impl Reader<'_> {
    pub(super) fn read_case_heading(&mut self, cases: &Cases, case: usize) -> Result<(), Fault> {
        let mut scanner = Scanner::new(self.source.text(), self.offset);
        if case == 1 {
            if scanner.at_end() {
                let help = message!("input-empty-help");
                let error =
                    Diagnostic::error(EMPTY_INPUT, Span::default(), message!("input-empty"));
                return Err(error.in_input().help(help).into());
            }
            self.cases = match cases.has_count {
                true => self.read_count(cases, &mut scanner)?,
                false => *cases.count.start(),
            };
        }
        self.case = case;
        let mut ahead = scanner;
        if ahead.at_end() {
            let end = self.source.text().trim_end().len();
            let count = message!("count-case", count = self.cases);
            let message = message!("cases-too-few", cases = count, done = case - 1);
            let error = input_error(BAD_CASES, Span::new(end, end), message, cases.span);
            return Err(error.label(message!("label-expected-case", case)).into());
        }
        if cases.is_numbered && scanner.integer() != Some(case as i64) {
            let found = quote(self.source.slice(ahead.next_word()));
            let message = message!("cases-unnumbered", case, found);
            let error = input_error(BAD_CASES, ahead.next_word(), message, cases.span);
            return Err(error.label(message!("label-expected", wanted = case)).into());
        }
        self.offset = scanner.offset();
        Ok(())
    }

    fn read_count(&mut self, cases: &Cases, scanner: &mut Scanner) -> Result<usize, Fault> {
        let span = scanner.next_word();
        let count = scanner.integer().and_then(|count| usize::try_from(count).ok());
        let Some(count) = count.filter(|count| count >= cases.count.start()) else {
            let found = quote(self.source.slice(span));
            let range = format!("{}..{}", cases.count.start(), cases.count.end());
            let message = message!("cases-no-count", range, found);
            return Err(input_error(BAD_CASES, span, message, cases.span)
                .help(message!("cases-no-count-help"))
                .into());
        };
        if count > *cases.count.end() {
            let message = message!("cases-beyond", count, limit = cases.count.end());
            let error = input_error(BEYOND_LIMIT, span, message, cases.span);
            if self.strict {
                return Err(error.help(message!("input-strict-help")).into());
            }
            self.warnings.push(Diagnostic { severity: Severity::Warning, ..error });
        }
        Ok(count)
    }

    /// Says which case a fault is in.
    pub(super) fn in_case(&self, program: &Program, fault: Fault) -> Fault {
        let Some(cases) = &program.cases else { return fault };
        let mut first_line = Scanner::new(self.source.text(), 0);
        first_line.integer();
        let fault = fault.note(message!("cases-which", case = self.case, count = self.cases));
        if cases.has_count && !first_line.at_line_end() {
            return fault.help(message!("cases-first-line-help")).into();
        }
        if fault.code == LEFT_OVER && cases.has_count {
            return fault.help(message!("cases-more-help")).into();
        }
        fault.into()
    }
}
