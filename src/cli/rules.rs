//! The rule file that a command is given, with the flags that say how to run it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::files::{self, RuleFile, decoded, is_standard_input, name_of};
use super::flags::RunFlags;
use super::{Exit, Failure, console};
use crate::cases::{Ran, output_of};
use crate::check::compile;
use crate::diagnostic::render::Sources;
use crate::diagnostic::{Diagnostic, Origin};
use crate::engine::Settings;
use crate::generate::{Generator, Pin};
use crate::ir::Program;
use crate::messages::message;
use crate::runtime::input::Reader;
use crate::scenarios::Scenario;
use crate::source::Source;
use crate::stress::Mistakes;

/// A rule file that has passed its checks.
pub struct Rules {
    /// `RULES` as it was given, and the shipped scenario that it stands for, if any.
    pub path: PathBuf,
    pub scenario: Option<&'static Scenario>,
    pub source: Source,
    pub program: Program,
    pub settings: Settings,
    pub strict: bool,
}

impl Rules {
    /// Reads and checks `RULES`, and reports its diagnostics.
    pub fn load(path: &Path, flags: &RunFlags) -> Result<Self, Failure> {
        let (path, settings, strict) = (path.to_owned(), flags.settings(), flags.strict);
        let RuleFile { text, scenario, .. } = files::read_rules(&path)?;
        let source = decoded(text, Origin::Rules)?;
        let compiled = compile(&source);
        if compiled.program.is_none() {
            files::refuse_input(&path, &source, "run")?;
        }
        console::report(&compiled.diagnostics, Sources::of_rules(&source));
        let program = compiled.program.ok_or(Failure::quiet(Exit::Rules))?;
        Ok(Self { path, scenario, source, program, settings, strict })
    }

    /// Reads `INPUT`. Rules that declare no input do not wait for standard input.
    pub fn input(&self, path: Option<&Path>) -> Result<Source, Failure> {
        let path = path.unwrap_or(Path::new("-"));
        if is_standard_input(path) && self.program.input().is_none() {
            return Ok(Source::new(name_of(path), ""));
        }
        let input = decoded(Source::decode(&name_of(path), self.data(path)?), Origin::Input)?;
        if self.program.input().is_none() && !input.text().trim().is_empty() {
            let (input, rules) = (input.name(), self.source.name());
            console::warn(&message!("file-not-read", input, rules));
        }
        Ok(input)
    }

    /// Reads an input or an answer, which may be as large as the memory limit.
    pub fn data(&self, path: &Path) -> Result<Vec<u8>, Failure> {
        let bytes = files::read_up_to(path, self.most_bytes().saturating_add(1));
        let bytes = bytes.map_err(|error| files::unreadable(path, &error))?;
        if bytes.len() <= self.most_bytes() {
            return Ok(bytes);
        }
        let (path, mib) = (name_of(path), self.settings.memory_limit_mib);
        let failure = Failure::usage(message!("file-too-large", path, mib));
        Err(Failure { exit: Exit::Run, ..failure.help(message!("file-too-large-help")) })
    }

    fn most_bytes(&self) -> usize {
        self.settings.memory_limit_mib.saturating_mul(1 << 20)
    }

    pub fn reader<'a>(&self, input: &'a Source) -> Reader<'a> {
        Reader::new(input, self.strict)
    }

    pub fn generator(&self, pins: Vec<Pin>) -> Generator<'_> {
        Generator::new(&self.program, self.settings, self.strict, pins)
    }

    /// What it prints, unless it fails.
    pub fn answer(&self, reader: Reader) -> (Option<String>, Ran) {
        let (output, ran) = output_of(&self.program, self.settings, reader, self.most_bytes());
        ((ran.fault().is_none() && ran.written.is_ok()).then_some(output), ran)
    }

    /// Reports the diagnostics of a run, and gives the exit code that they call for.
    pub fn report(&self, diagnostics: &[Diagnostic], input: &Source) -> Exit {
        console::report(diagnostics, Sources::of_run(&self.source, input))
    }

    /// The mistakes that ship with a scenario, or that lie beside a rule file. It warns of each that
    /// no longer fits.
    pub fn mistakes(&self) -> Result<Mistakes, Failure> {
        let path = self.path.with_extension("mistakes");
        let bytes = match (self.scenario, std::fs::read(&path)) {
            (Some(scenario), _) => scenario.mistakes.into(),
            _ if is_standard_input(&self.path) => Vec::new(),
            (None, Ok(bytes)) => bytes,
            (None, Err(error)) if error.kind() == ErrorKind::NotFound => Vec::new(),
            (None, Err(error)) => return Err(Failure::file("read", &path, &error)),
        };
        let text = decoded(Source::decode(&name_of(&path), bytes), Origin::Rules)?;
        let mistakes = Mistakes::read(text.text(), &self.source);
        for (line, reason) in &mistakes.broken {
            console::warn(&message!("stress-broken-mistake", path = text.name(), line, reason));
        }
        Ok(mistakes)
    }
}
