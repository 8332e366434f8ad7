//! The one type for every error and warning.

pub mod codes;
mod encoding;
mod excerpt;
pub mod json;
mod quote;
pub mod render;
pub mod template;

pub use quote::{clip, listed, quote, whole_or};

use crate::source::Span;

/// The part of the work that found a fault. It decides the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// A fault in the rule file.
    Rules,
    /// A fault in the input, a failed `require` included.
    Input,
    /// An error or a limit while running.
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// The stable name of a sort of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    pub name: &'static str,
    pub stage: Stage,
}

/// The text that a span points into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Rules,
    Input,
}

/// A place, and a few words to stand under it (which may be none).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub origin: Origin,
    pub span: Span,
    pub text: String,
}

/// An edit of the rule file that an editor can offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub primary: Label,
    pub related: Vec<Label>,
    /// Facts, such as the values involved. What to do about them is `help`.
    pub notes: Vec<String>,
    pub help: Option<String>,
    pub fix: Option<Fix>,
}

/// A diagnostic that ends the work, boxed so that results stay small.
pub type Fault = Box<Diagnostic>;

impl Diagnostic {
    /// An error at a place in the rule file.
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            primary: Label { origin: Origin::Rules, span, text: String::new() },
            related: Vec::new(),
            notes: Vec::new(),
            help: None,
            fix: None,
        }
    }

    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    /// An error from code that knows no places. Its caller gives it one with [`Self::or_at`].
    pub fn unplaced(code: Code, message: impl Into<String>) -> Self {
        Self::error(code, Span::default(), message)
    }

    pub fn is_unplaced(&self) -> bool {
        self.primary.origin == Origin::Rules && self.primary.span == Span::default()
    }

    /// Gives a place to a diagnostic that has none yet.
    pub fn or_at(mut self: Box<Self>, span: Span) -> Box<Self> {
        if self.is_unplaced() {
            self.primary.span = span;
        }
        self
    }

    /// Says that the main span points into the input.
    pub fn in_input(mut self) -> Self {
        self.primary.origin = Origin::Input;
        self
    }

    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.primary.text = text.into();
        self
    }

    /// Adds a second place, in the rule file.
    pub fn related(mut self, span: Span, text: impl Into<String>) -> Self {
        self.related.push(Label { origin: Origin::Rules, span, text: text.into() });
        self
    }

    pub fn related_in_input(mut self, span: Span, text: impl Into<String>) -> Self {
        self.related.push(Label { origin: Origin::Input, span, text: text.into() });
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fix = Some(Fix { span, replacement: replacement.into() });
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// `1 row`, `2 rows`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    let plural = match noun {
        _ if count == "1" => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{plural}")
}

/// The candidate that `word` most likely misspells, if one is near enough.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = word.to_lowercase();
    let allowed = (word.chars().count() + 1) / 3;
    candidates
        .into_iter()
        .filter(|&candidate| candidate != word && candidate.len().abs_diff(word.len()) <= 8)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}
