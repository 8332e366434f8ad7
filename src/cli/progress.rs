//! The line that shows how far a long run has come.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::{Hooks, Progress};
use crate::messages::message;
use crate::source::Source;

/// A command has one run to watch, and so one line.
static LINE: OnceLock<ProgressBar> = OnceLock::new();

/// Calls `run` with hooks that show its progress, if standard error is a terminal.
pub fn watched<T>(rules: &Source, run: impl FnOnce(Hooks) -> T) -> T {
    let show = &mut |progress: Progress| {
        let line = LINE.get_or_init(|| {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}");
            ProgressBar::new_spinner().with_style(style.expect("the template is well formed"))
        });
        line.set_message(describe(progress, rules));
    };
    let progress = io::stderr().is_terminal().then_some(show as _);
    let result = run(Hooks { progress, ..Hooks::default() });
    if let Some(line) = LINE.get() {
        line.finish_and_clear();
    }
    result
}

/// Takes the line off the terminal while `print` writes to standard output.
pub fn hidden<T>(print: impl FnOnce() -> T) -> T {
    match LINE.get() {
        Some(line) if !line.is_finished() && io::stdout().is_terminal() => line.suspend(print),
        _ => print(),
    }
}

fn describe(Progress { span, pass, passes, elapsed }: Progress, rules: &Source) -> String {
    let (seconds, line) = (elapsed.as_secs(), rules.line_of(span.start));
    match (pass, passes) {
        (0, _) => message!("progress-running", seconds),
        (_, None) => message!("progress-pass", seconds, pass, line),
        (_, Some(passes)) => message!("progress-pass-of", seconds, pass, passes, line),
    }
}
