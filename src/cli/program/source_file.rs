//! The user's source: its text, its language, and how it is to be built.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::files::unreadable;
use crate::cli::{Failure, Rules, console};
use crate::messages::message;
use crate::repair::{Language, Tree};
use crate::solution::function::{Call, Callee};
use crate::source::Source;

#[derive(Clone)]
pub struct SourceFile {
    pub path: PathBuf,
    pub language: Language,
    pub text: String,
    /// The function that is tested, if it is not a whole program.
    pub callee: Option<Callee>,
    /// The compiler or interpreter: the user's choice, or the one that the first build found.
    pub compiler: Option<String>,
    /// The user's own flags for it.
    pub flags: Vec<String>,
    /// The flags that the first build found to suit it. An edited copy is built with the same.
    pub dialect: Option<&'static str>,
    /// The path of the copy that was built.
    pub copy: Option<String>,
}

pub fn is_source_file(path: &Path) -> bool {
    Language::of(path).is_some() && !path.is_dir()
}

impl SourceFile {
    pub fn read(path: PathBuf, rules: &Rules) -> Result<Self, Failure> {
        let Some(language) = Language::of(&path) else {
            let message = message!("source-unknown", path = path.display());
            return Err(Failure::usage(message).help(message!("source-unknown-help")));
        };
        let bytes = fs::read(&path).map_err(|error| unreadable(&path, &error))?;
        // It is nearly always a comment, and a judge, which gets the text pasted, never sees the bytes.
        let source = Source::decode("", bytes).unwrap_or_else(|bad| {
            let line = bad.source.line_of(bad.span.start);
            console::warn(&message!("source-encoding", path = path.display(), line));
            bad.source
        });
        let text = source.text().to_owned();
        let callee = match Call::of(&rules.program) {
            Some(call) if !is_c(&path) && language != Language::Rust => {
                call.find(&path, &Tree::parse(language, &text))?
            }
            _ => None,
        };
        let (compiler, flags) = (None, Vec::new());
        Ok(Self { path, language, text, callee, compiler, flags, dialect: None, copy: None })
    }

    /// What its tools and programs need in their environment to take any text as UTF-8.
    pub fn variable(&self) -> Option<(&str, &str)> {
        match self.language {
            Language::Python => Some(("PYTHONUTF8", "1")),
            // A class with a Korean name is a file with that name.
            Language::Java if cfg!(target_os = "linux") => Some(("LC_ALL", "C.UTF-8")),
            _ => None,
        }
    }

    /// Has what a compiler or a program said name the user's file, and not our copy.
    pub fn with_own_name(&self, said: &str) -> String {
        let renamed = |copy| said.replace(copy, &self.path.to_string_lossy());
        self.copy.as_ref().map_or_else(|| said.to_owned(), renamed)
    }
}

pub fn is_c(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("c"))
}
