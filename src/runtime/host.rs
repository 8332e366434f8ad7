//! What a run has of the world outside it, whichever engine it is on.

use std::io::{self, Write};
use std::time::Duration;

use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault};
use crate::runtime::builtins::Answering;
use crate::runtime::input::Supply;
use crate::runtime::meter;
use crate::runtime::value::Value;
use crate::source::Span;

const FIRST_REPORT: Duration = Duration::from_secs(1);
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// How far the outermost running loop has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The loop; empty before the first one.
    pub span: Span,
    pub pass: u64,
    pub passes: Option<u64>,
    pub elapsed: Duration,
}

/// Whoever runs a `generate` block.
pub trait Chance {
    /// A number below `count`.
    fn draw(&mut self, count: usize) -> usize;

    /// Is given what each name holds at the end, by slot.
    fn finish(&mut self, names: &[Value]);
}

#[derive(Default)]
pub struct Host<'a> {
    /// Is taken by `input`, which is declared once.
    pub input: Option<&'a mut dyn Supply>,
    output: Option<&'a mut dyn Write>,
    /// What goes before the first output of this case.
    pub label: String,
    /// With `cases`, the number of this one and how many there are.
    pub case: Option<(usize, usize)>,
    pub answering: Option<Answering>,
    pub chance: Option<&'a mut dyn Chance>,
    /// How often anything was printed, drawn or offered to a search. A loop that does so is no cycle.
    pub emitted: u64,
    pub write_error: Option<io::Error>,
    report: Option<&'a mut dyn FnMut(Progress)>,
    next_report: Duration,
}

impl<'a> Host<'a> {
    pub fn new(
        input: &'a mut dyn Supply,
        output: &'a mut dyn Write,
        report: Option<&'a mut dyn FnMut(Progress)>,
    ) -> Self {
        Self {
            input: Some(input),
            output: Some(output),
            report,
            next_report: FIRST_REPORT,
            ..Self::default()
        }
    }

    pub fn write(&mut self, text: &str) -> Result<(), Fault> {
        self.emitted += 1;
        meter::spend(1 + text.len())?;
        let output = self.output.as_mut().expect("an expression alone prints nothing");
        let label = std::mem::take(&mut self.label);
        let write = || [&label, text].iter().try_for_each(|part| output.write_all(part.as_bytes()));
        meter::without_counting_memory(write).map_err(|error| self.abandon(error))
    }

    pub fn draw(&mut self, count: usize) -> usize {
        self.emitted += 1;
        self.chance.as_mut().expect("only `generate` draws").draw(count)
    }

    /// Keeps the real cause, and gives a fault that only unwinds the run.
    pub fn abandon(&mut self, error: io::Error) -> Fault {
        self.write_error = Some(error);
        Diagnostic::unplaced(run::TIME_LIMIT, "the run was abandoned").into()
    }

    pub fn wants_progress(&self) -> bool {
        self.report.is_some() && meter::elapsed() >= self.next_report
    }

    pub fn report(&mut self, progress: Progress) {
        let elapsed = meter::elapsed();
        self.report.iter_mut().for_each(|report| report(Progress { elapsed, ..progress }));
        self.next_report = elapsed + BETWEEN_REPORTS;
    }
}
