//! The library's public face. Everything that it wraps stays free to change.

use std::fmt;
use std::time::Duration;

use crate::cases::output_of;
use crate::diagnostic::render::{Sources, render};
use crate::diagnostic::{self, Stage};
use crate::engine::{Engine, Settings};
use crate::ir::Program;
use crate::runtime::input::Reader;
use crate::runtime::value::out_of_memory_at;
use crate::source::Source;

/// A rule file that has passed its checks, ready to run on any number of inputs.
#[derive(Clone, Debug)]
pub struct Rules {
    source: Source,
    program: Program,
    warnings: Report,
}

/// How to run. The default is that of the `gridrules` command.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Which engine runs the rules.
    pub engine: Engine,
    /// Whether an input beyond the judge's limits is an error, and not just a warning.
    pub strict: bool,
    /// How long a run may take; `None` for no limit.
    pub time_limit: Option<Duration>,
    /// How much memory the run's values may take, and how much its output.
    pub memory_limit_mib: usize,
}

/// The result of a run that reached its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// What the rule file printed.
    pub text: String,
    /// Warnings about the input.
    pub warnings: Report,
}

/// Errors and warnings. It displays as the command would draw them, without colours.
#[derive(Clone, Debug)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    drawn: String,
    printed: String,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// False for a warning.
    pub is_error: bool,
    /// Whether the rule file, the input or the run is at fault.
    pub stage: Stage,
    /// A stable name, such as `unknown-name`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// What to do about it, where there is a likely fix.
    pub help: Option<String>,
    /// The name of the rule file, or `input`.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl Rules {
    /// Checks the text of a rule file. `name` stands for it in diagnostics.
    ///
    /// # Errors
    ///
    /// Every fault in the file, in source order.
    pub fn compile(name: &str, text: &str) -> Result<Self, Report> {
        let source = Source::new(name, text);
        let compiled = crate::check::compile(&source);
        let report = Report::new(&compiled.diagnostics, Sources::of_rules(&source));
        match compiled.program {
            Some(program) => Ok(Self { source, program, warnings: report }),
            None => Err(report),
        }
    }

    /// The edits of the file that `stress` tries, for the tests of the engines.
    #[doc(hidden)]
    pub fn edited_texts(&self) -> Vec<String> {
        crate::stress::edited_texts(&self.source, &self.program)
    }

    /// The checker's warnings.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// Runs the rules on an input, with the default [`Options`].
    ///
    /// # Errors
    ///
    /// A fault in the input, or an error or a limit while running. [`Report::printed`] has the
    /// output up to there.
    pub fn run(&self, input: &str) -> Result<Output, Report> {
        self.run_with(input, &Options::default())
    }

    /// Runs the rules on an input.
    ///
    /// # Errors
    ///
    /// A fault in the input, or an error or a limit while running. [`Report::printed`] has the
    /// output up to there.
    pub fn run_with(&self, input: &str, options: &Options) -> Result<Output, Report> {
        let Options { engine, strict, time_limit, memory_limit_mib } = *options;
        let input = Source::new("input", input);
        let settings = Settings { engine, time_limit, memory_limit_mib };
        let reader = Reader::new(&input, strict);
        let limit = memory_limit_mib.saturating_mul(1 << 20);
        let (text, mut ran) = output_of(&self.program, settings, reader, limit);
        let too_long = |_| out_of_memory_at(memory_limit_mib).note("the output is that long");
        ran.diagnostics.extend(ran.written.as_ref().err().map(too_long));
        let report = Report::new(&ran.diagnostics, Sources::of_run(&self.source, &input));
        match ran.fault() {
            None => Ok(Output { text, warnings: report }),
            Some(_) => Err(Report { printed: text, ..report }),
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        let Settings { engine, time_limit, memory_limit_mib } = Settings::default();
        Self { engine, strict: false, time_limit, memory_limit_mib }
    }
}

impl Report {
    fn new(diagnostics: &[diagnostic::Diagnostic], sources: Sources) -> Self {
        let public = |inner: &diagnostic::Diagnostic| {
            let source =
                sources.get(inner.primary.origin).expect("a diagnostic points into a text at hand");
            let start = source.position(source.clamp(inner.primary.span).start);
            Diagnostic {
                is_error: inner.is_error(),
                stage: inner.code.stage,
                code: inner.code.name,
                message: inner.message.clone(),
                help: inner.help.clone(),
                file: source.name().to_owned(),
                line: start.line,
                column: start.column,
            }
        };
        let drawn = render(diagnostics, sources, false);
        Self {
            diagnostics: diagnostics.iter().map(public).collect(),
            drawn,
            printed: String::new(),
        }
    }

    /// Each error and warning, in the order in which they are drawn.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// What a run had printed when it failed. It is empty in any other report.
    pub fn printed(&self) -> &str {
        &self.printed
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.drawn)
    }
}

impl std::error::Error for Report {}
