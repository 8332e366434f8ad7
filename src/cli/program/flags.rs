//! The arguments that name the user's program and set its limits.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{self, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use super::{Program, Purpose, SourceFile, is_inside_its_folder};
use crate::cli::flags::{mebibytes, seconds};
use crate::cli::{Failure, Rules, shell, signals};
use crate::messages::message;
use crate::stress::Files;

/// More runs at once than this gain little, and each may need a judge's memory.
const MOST_JOBS: NonZero<usize> = NonZero::new(8).unwrap();

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Your program")]
pub struct ProgramFlags {
    /// Your program and its arguments; no shell reads them
    #[arg(last = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,

    /// Give your program this long for an input; 0 for no limit
    #[arg(long, value_name = "SECONDS", value_parser = timeout, default_value = "2")]
    #[arg(allow_negative_numbers = true)]
    pub timeout: Duration,

    /// Stop your program if it takes more memory than this
    #[arg(long = "program-memory", value_name = "MIB", value_parser = mebibytes)]
    #[arg(default_value_t = 1024)]
    pub memory_mib: usize,

    /// Build or run your source with this program, such as `clang++` or `pypy3`
    #[arg(long, value_name = "PROGRAM", conflicts_with = "command")]
    compiler: Option<String>,

    /// Give the compiler or interpreter these flags too, as in `--flags "-std=c++23 -DLOCAL"`
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, conflicts_with = "command")]
    flags: Option<String>,

    /// Make this many runs at once [default: one for each processor, up to 8]
    #[arg(long, short, value_name = "N", default_value_t = processors(), hide_default_value = true)]
    pub jobs: NonZero<usize>,

    /// Your program reads its input from a file of this name
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    input_file: Option<String>,

    /// Your program writes its answer to a file of this name
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    output_file: Option<String>,
}

impl ProgramFlags {
    /// The program that was given as a source file or as a command, if one was.
    pub fn program(
        &self,
        path: Option<PathBuf>,
        rules: &Rules,
    ) -> Result<Option<Program>, Failure> {
        let source = match (path, &self.command[..]) {
            (None, []) => return Ok(None),
            (None, _) => None,
            (Some(path), []) => Some(self.source(path, rules)?),
            _ => return Err(Failure::usage(message!("program-given-twice"))),
        };
        let hold = signals::hold();
        let mut program = Program::new(source, self.clone(), Purpose::Speed, &env::temp_dir())?;
        // A signal is noticed at the next run, but none may come for long.
        let scratch = program.scratch.path().to_owned();
        let _ = signals::limit_waiting(|| drop(fs::remove_dir_all(scratch)));
        program.hold = Some(hold);
        Ok(Some(program))
    }

    fn source(&self, path: PathBuf, rules: &Rules) -> Result<SourceFile, Failure> {
        let source = SourceFile::read(path, rules)?;
        // Programs run in folders of their own, so a path must hold from anywhere.
        let compiler = self.compiler.as_ref().map(|name| match path::absolute(name) {
            Ok(path) if name.contains(['/', '\\']) => path.to_string_lossy().into_owned(),
            _ => name.clone(),
        });
        let flags = shell::split(self.flags.as_deref().unwrap_or_default())
            .ok_or_else(|| Failure::usage(message!("flag-open-quote", flag = "--flags")))?;
        Ok(SourceFile { compiler, flags, ..source })
    }

    pub fn files(&self) -> Files {
        Files { input: self.input_file.clone(), output: self.output_file.clone() }
    }
}

fn timeout(text: &str) -> Result<Duration, &'static str> {
    seconds(text).map(|limit| if limit.is_zero() { Duration::MAX } else { limit })
}

fn processors() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN).min(MOST_JOBS)
}

fn file_name(name: &str) -> Result<String, &'static str> {
    let advice = "write a name such as `input.txt`; the file is made in a temporary folder";
    if is_inside_its_folder(name) { Ok(name.to_owned()) } else { Err(advice) }
}
