//! How a command ends.

use std::io;
use std::path::Path;

use super::console;
use crate::diagnostic::render::{ADVICE, ERROR, paragraph};
use crate::diagnostic::{Diagnostic, Stage};
use crate::messages::message;
use crate::source::printable;
use crate::stress::Obstacle;

/// How much of what a compiler says is shown.
const COMPILER_LINES: usize = 30;

pub type Outcome = Result<Exit, Failure>;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    Difference = 1,
    /// Wrong usage, or a file that cannot be read or written.
    #[default]
    Usage = 2,
    Rules = 3,
    Input = 4,
    Run = 5,
    /// What Kattis expects of an input validator.
    KattisValid = 42,
    KattisInvalid = 43,
}

impl Exit {
    /// That of the first error, or `Done` if there are only warnings.
    pub fn after(diagnostics: &[Diagnostic]) -> Self {
        match diagnostics.iter().find(|it| it.is_error()).map(|error| error.code.stage) {
            None => Self::Done,
            Some(Stage::Rules) => Self::Rules,
            Some(Stage::Input) => Self::Input,
            Some(Stage::Run) => Self::Run,
        }
    }

    /// Of a command that takes many rule files. One that cannot be read outranks a fault in another.
    pub fn worst(outcomes: impl Iterator<Item = Outcome>) -> Self {
        let exits = outcomes.map(|outcome| outcome.unwrap_or_else(Failure::report));
        exits.max_by_key(|&exit| (exit == Self::Usage, exit)).unwrap_or(Self::Done)
    }
}

/// Why a command stops early.
#[derive(Default)]
pub struct Failure {
    pub exit: Exit,
    /// A problem that has no place in a text. There is none if all has been said.
    pub message: Option<String>,
    pub help: Option<String>,
    /// What a compiler said as it refused the user's program.
    pub refusal: Option<String>,
}

impl Failure {
    pub fn quiet(exit: Exit) -> Self {
        Self { exit, ..Self::default() }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..Self::default() }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// "cannot `verb` `path`", and why.
    pub fn file(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self::usage(message!("file-cannot", verb, path = path.display(), reason = reason(error)))
    }

    /// A failed write to standard output. A reader that has had enough is no fault.
    pub fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::quiet(Exit::Done),
            _ => Self::usage(message!("file-output", reason = reason(&error))),
        }
    }

    /// Says what there is to say, on standard error.
    pub fn report(self) -> Exit {
        let mut text = self.message.map(|it| paragraph("error", ERROR, &it)).unwrap_or_default();
        for line in self.refusal.unwrap_or_default().lines().take(COMPILER_LINES) {
            text += &format!("    {}\n", printable(line));
        }
        text.extend(self.help.map(|help| paragraph("  help", ADVICE, &help)));
        console::tell(&text);
        self.exit
    }
}

impl From<Obstacle> for Failure {
    fn from(Obstacle { message, help }: Obstacle) -> Self {
        Self { help, ..Self::usage(message) }
    }
}

/// The system's words for an error, without its number.
pub fn reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => message!("file-missing"),
        io::ErrorKind::NotADirectory => message!("file-not-folder"),
        io::ErrorKind::IsADirectory => message!("file-is-folder"),
        io::ErrorKind::PermissionDenied => message!("file-denied"),
        // Windows says this of a wildcard that matched nothing.
        io::ErrorKind::InvalidFilename if cfg!(windows) => message!("file-no-match"),
        _ => {
            let text = error.to_string();
            let words = text.split(" (os error").next().unwrap_or_default();
            words.trim_end_matches('.').to_lowercase()
        }
    }
}
