//! The `cases` declaration.

use super::checker::Checker;
use super::constant::Known;
use super::template::{Written, split};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check::INVALID_CASES;
use crate::ir::Cases;
use crate::source::Span;
use crate::syntax::tree::{self, Text};

fn invalid(span: Span, message: &str, help: &str) -> Diagnostic {
    Diagnostic::error(INVALID_CASES, span, message).help(help)
}

impl Checker<'_> {
    pub fn declare_cases(&mut self, cases: &tree::Cases, span: Span) {
        let (message, help) = match (&cases.count, self.function.is_declared) {
            _ if self.declared.contains_key("input") => {
                ("`cases` must stand before `input`", "move it up; `input` describes one case")
            }
            (None, true) => return,
            (None, false) => (
                "`cases` needs to say how many there are",
                "write `cases 1..50` if the input starts with their count, or `cases 10` if there are always ten",
            ),
            (Some(_), true) => (
                "a function is given one case at a time",
                "if the judge calls it many times in one process, write a bare `cases`",
            ),
            (Some(count), false) => {
                let Some((first, last, has_count)) = self.count_of_cases(count) else { return };
                let label = cases.label.as_ref().map_or_else(Vec::new, |text| self.label(text));
                let is_numbered = cases.is_numbered;
                self.cases =
                    Some(Cases { count: first..=last, has_count, is_numbered, label, span });
                return;
            }
        };
        self.report(invalid(span, message, help));
    }

    /// The fewest and the most, and whether the input says how many.
    fn count_of_cases(&mut self, count: &tree::Expr) -> Option<(usize, usize, bool)> {
        let id = self.expr(count);
        match self.known(id) {
            Some(Known::Word(only @ 1..)) => return Some((only as usize, only as usize, false)),
            Some(Known::Range(first @ 1.., last)) if first <= last => {
                return Some((first as usize, last as usize, true));
            }
            _ if self.ty(id).is_error() => {}
            _ => {
                let message = "the count of `cases` must be a number or a range, from 1 up";
                self.report(invalid(count.span, message, "write `cases 1..50`, or `cases 10`"));
            }
        }
        None
    }

    fn label(&mut self, text: &Text) -> Vec<String> {
        let written = split(self.source, &text.value, text.span).unwrap_or_else(|fault| {
            self.report(*fault);
            Vec::new()
        });
        let mut parts = vec![String::new()];
        for part in written {
            match part {
                Written::Text(text) => parts.last_mut().expect("there is one").push_str(&text),
                Written::Name(name, _) if name.trim() == "case" => parts.push(String::new()),
                Written::Name(_, span) => {
                    let help = "`{case}` is the case's number, from 1";
                    self.report(invalid(span, "a label can name only `{case}`", help));
                }
            }
        }
        parts
    }

    /// At the end of the file.
    pub fn check_cases(&mut self) {
        if let Some(cases) = self.cases.as_ref().filter(|_| !self.declared.contains_key("input"))
            && !self.frame.has_invalid
        {
            let help = "describe one case below it: `input { … }`";
            self.report(invalid(cases.span, "`cases` needs an `input`", help));
        }
    }
}
