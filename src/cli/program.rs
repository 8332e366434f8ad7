//! The user's program, for `stress` and `test`: a command, or a source file that is built first.

mod build;
pub mod child;
mod flags;
mod sanitizer;
mod source_file;
mod system;

use std::ffi::OsString;
use std::path::{self, Component, Path};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs, io, thread};

use tempfile::TempDir;

use super::exit::reason;
use super::{Failure, signals};
use crate::messages::message;
use crate::repair::Language;
use crate::solution::function::Callee;
use crate::stress::{Files, Obstacle, Reply, Request};
pub use build::Purpose;
use child::{Bounds, unstartable};
pub use flags::ProgramFlags;
pub use source_file::{SourceFile, is_source_file};
pub use system::processor_time;

/// How much more than twice the answer a program may print.
const EXCESS_BYTES: usize = 1 << 20;
/// The sanitizers make a program so many times as slow and as large.
const SANITIZED: u32 = 5;
/// A larger file in a command is a tool, not the user's program.
const PROGRAM_BYTES: u64 = 4 << 20;
/// Judges define these, and programs read a file of their own where they are not defined.
const JUDGE_SIGNS: [&str; 2] = ["ONLINE_JUDGE", "BOJ"];

pub struct Program {
    /// What runs it.
    pub words: Vec<OsString>,
    pub source: Option<SourceFile>,
    pub flags: ProgramFlags,
    /// A copy with the sanitizers, built when it is first wanted.
    sanitized: OnceLock<Option<Box<Program>>>,
    /// Holds what was built, and a folder for each run that needs one.
    pub scratch: TempDir,
    /// A signal waits until the children are killed and `scratch` is gone, so it is dropped last.
    /// An edited copy needs none, as the original outlives it.
    hold: Option<signals::Hold>,
}

impl Program {
    /// Builds its source, if it has one, in a new folder inside `within`.
    fn new(
        mut source: Option<SourceFile>,
        flags: ProgramFlags,
        purpose: Purpose,
        within: &Path,
    ) -> Result<Self, Failure> {
        let scratch = tempfile::Builder::new().prefix("gridrules-").tempdir_in(within);
        let scratch = scratch.map_err(|error| Failure::file("write into", within, &error))?;
        let words = match &mut source {
            Some(source) => build::build(source, scratch.path(), purpose)?,
            None => flags.command.clone(),
        };
        Ok(Self { words, source, flags, sanitized: OnceLock::new(), scratch, hold: None })
    }

    /// An edited copy of its source, built as that was.
    pub fn rebuilt(&self, source: SourceFile, purpose: Purpose) -> Result<Self, Failure> {
        Self::new(Some(source), self.flags.clone(), purpose, self.scratch.path())
    }

    pub fn sanitized(&self) -> Option<&Self> {
        let source = self.source.as_ref().filter(|source| source.language == Language::Cpp)?;
        let build = || {
            let mut copy = self.rebuilt(source.clone(), Purpose::Sanitizers).ok()?;
            copy.flags.timeout = self.flags.timeout.saturating_mul(SANITIZED);
            copy.flags.memory_mib = self.flags.memory_mib.saturating_mul(SANITIZED as usize);
            Some(Box::new(copy))
        };
        self.sanitized.get_or_init(build).as_deref()
    }

    /// What the sanitizers say of a run, if the program is C or C++ and they find a fault.
    pub fn diagnose(&self, request: Request) -> Option<String> {
        let reply = self.sanitized()?.run(request).ok()?;
        sanitizer::summary(&reply.errors, self.source.as_ref()?)
    }

    /// Whether it is called. An input is then a line of JSON for each call, and so is an output.
    pub fn is_function(&self) -> bool {
        self.callee().is_some()
    }

    fn callee(&self) -> Option<&Callee> {
        self.source.as_ref()?.callee.as_ref()
    }

    /// The files that stand for its standard streams.
    pub fn files(&self) -> Files {
        if self.is_function() { Callee::files() } else { self.flags.files() }
    }

    /// Its source or, for a command, what can be read in the files that it names. The names of the
    /// files that it is already given are left out.
    pub fn text(&self) -> String {
        let named = |word| [Path::new(word).to_owned(), Path::new(word).with_extension("class")];
        let paths = self.flags.command.iter().flat_map(named);
        let mut text = String::new();
        for path in paths.chain(self.source.iter().map(|source| source.path.clone())) {
            if path.metadata().is_ok_and(|it| it.is_file() && it.len() <= PROGRAM_BYTES) {
                text += &String::from_utf8_lossy(&fs::read(path).unwrap_or_default());
            }
        }
        // In a compiled program, each text then has a line to itself.
        let text = text.replace(|c: char| c.is_ascii_control() && c != '\t', "\n");
        names(&self.flags.files()).fold(text, |text, name| text.replace(name, ""))
    }

    pub fn run(&self, request: Request) -> Result<Reply, Obstacle> {
        let Some(callee) = self.callee() else {
            return self.run_as(&self.files(), request, request.input);
        };
        let input = format!("{}\n", request.input.trim_end());
        let mut reply = self.run_as(&self.files(), Request { input: &input, ..request }, "")?;
        callee.check(request, &mut reply)?;
        Ok(reply)
    }

    /// All at once; the replies are in the order of the requests.
    pub fn run_all(&self, requests: &[Request]) -> Result<Vec<Reply>, Obstacle> {
        at_once(requests, |&request| self.run(request)).into_iter().collect()
    }

    /// A run with other files than the user named, and no standard input if one is the input.
    pub fn run_with_files(&self, files: &Files, request: Request) -> Option<Reply> {
        let stdin = if files.input.is_some() { "" } else { request.input };
        let (Files { input, output }, own) = (files.clone(), self.files());
        let files = Files { input: input.or(own.input), output: output.or(own.output) };
        let can_run = names(&files).all(is_inside_its_folder) && !self.is_function();
        can_run.then(|| self.run_as(&files, request, stdin).ok())?
    }

    fn run_as(&self, files: &Files, request: Request, stdin: &str) -> Result<Reply, Obstacle> {
        let bounds = Bounds {
            time: self.flags.timeout.saturating_mul(request.patience),
            output_bytes: 2 * request.answer.len() + EXCESS_BYTES,
            memory_mib: self.flags.memory_mib,
            may_print: self.is_function(),
        };
        let unstartable = |error| unstartable(&self.words[0], &error);
        if self.source.is_none() && names(files).next().is_none() {
            return child::run(child::command(&self.words), stdin, bounds).map_err(unstartable);
        }
        let folder = self.folder_with(files, request.input).map_err(|error| {
            let (path, reason) = (self.scratch.path().display(), reason(&error));
            Obstacle { message: message!("program-no-scratch", path, reason), help: None }
        })?;
        let command = self.command_in(folder.path(), files);
        let mut reply = child::run(command, stdin, bounds).map_err(unstartable)?;
        if let Some(name) = &files.output {
            child::take_output_from(&folder.path().join(name), &mut reply, bounds);
        }
        if let Some(source) = &self.source {
            reply.errors = source.with_own_name(&reply.errors);
        }
        Ok(reply)
    }

    /// An empty folder for one run, but for the input. So no file of the user's is overwritten.
    fn folder_with(&self, files: &Files, input: &str) -> io::Result<TempDir> {
        let folder = tempfile::tempdir_in(&self.scratch)?;
        for name in names(files) {
            fs::create_dir_all(folder.path().join(name).parent().unwrap_or(folder.path()))?;
        }
        files.input.iter().try_for_each(|name| fs::write(folder.path().join(name), input))?;
        Ok(folder)
    }

    /// What starts it in a folder of ours, which holds these files.
    pub fn command_in(&self, folder: &Path, files: &Files) -> Command {
        // The user's own command must still find the other files that it names.
        let from_anywhere = |(position, word): (usize, &OsString)| {
            let path = Path::new(word);
            // The program itself, without a folder, is looked for on the path.
            let is_file = if position == 0 { path.components().count() > 1 } else { path.exists() };
            let is_left = is_file && self.source.is_none() && names(files).all(|name| word != name);
            path::absolute(path).ok().filter(|_| is_left).map_or(word.clone(), OsString::from)
        };
        let words: Vec<_> = self.words.iter().enumerate().map(from_anywhere).collect();
        let mut command = child::command(&words);
        command.current_dir(folder).envs(sanitizer::OPTIONS);
        if let Some(source) = &self.source {
            command.envs(JUDGE_SIGNS.map(|sign| (sign, "true"))).envs(source.variable());
        } else if let (None, Ok(here)) = (env::var_os("CLASSPATH"), env::current_dir()) {
            command.env("CLASSPATH", here);
        }
        command
    }
}

/// Makes a run for each job, side by side, and gives the results in order.
pub fn at_once<J: Sync, R: Send>(jobs: &[J], run: impl Fn(&J) -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        let others: Vec<_> = jobs.iter().skip(1).map(|job| scope.spawn(|| run(job))).collect();
        let others = others.into_iter().map(|other| other.join().expect("a run does not panic"));
        jobs.first().map(&run).into_iter().chain(others).collect()
    })
}

fn names(files: &Files) -> impl Iterator<Item = &str> {
    files.input.iter().chain(&files.output).map(String::as_str)
}

fn is_inside_its_folder(name: &str) -> bool {
    let mut parts = Path::new(name).components();
    parts.clone().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        && matches!(parts.next_back(), Some(Component::Normal(_)))
}
