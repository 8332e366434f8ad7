//! Standard output and standard error. Styled text loses its styles where colours are off.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};

use super::{Exit, Failure};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::render::{Sources, WARNING, paragraph, render};

/// Writes to standard output, byte for byte.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    write_out(&mut io::stdout().lock(), text.as_ref())
}

/// Writes text that may hold styles to standard output.
pub fn print_styled(text: &str) -> Result<(), Failure> {
    write_out(&mut anstream::stdout().lock(), text.as_bytes())
}

/// A reader that has gone away stops nothing: the command must still reach its verdict.
fn write_out(stream: &mut dyn Write, bytes: &[u8]) -> Result<(), Failure> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::output(error)),
        _ => Ok(()),
    }
}

/// Writes text that may hold styles to standard error.
pub fn tell(text: &str) {
    // If this fails there is nowhere left to say so, and the exit code still tells the story.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn warn(message: &str) {
    tell(&paragraph("warning", WARNING, message));
}

/// Draws diagnostics on standard error, with a blank line between one report and the next, and
/// gives the exit code that they call for.
pub fn report(diagnostics: &[Diagnostic], sources: Sources) -> Exit {
    static HAS_REPORTED: AtomicBool = AtomicBool::new(false);
    if !diagnostics.is_empty() {
        let gap = if HAS_REPORTED.swap(true, Ordering::Relaxed) { "\n" } else { "" };
        let coloured = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        tell(&format!("{gap}{}", render(diagnostics, sources, coloured)));
    }
    Exit::after(diagnostics)
}
