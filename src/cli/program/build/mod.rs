//! Builds a copy of a source in a folder of ours, as its judge would. Nothing beside the user's file
//! can then hide a library, or change how the file is read.

mod cpp;
mod java;
mod scripts;

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use super::SourceFile;
use super::child::{self, Bounds, unstartable};
use crate::cli::Failure;
use crate::messages::message;
use crate::repair::Language;
use crate::stress::Ending;

const BUILD: Bounds = Bounds::new(Duration::from_secs(120), 16 << 20);
/// What the stand-ins of Windows and macOS say, which only tell how to get a tool.
const STAND_INS: [&str; 3] =
    ["Python was not found", "Unable to locate a Java Runtime", "No developer tools were found"];

/// What C and C++ are built for. Other languages have one way.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// To run as at the judge.
    Speed,
    /// To be built soon.
    Trial,
    /// To stop at the first bad access or undefined operation.
    Sanitizers,
}

/// A compiler or interpreter.
struct Tool {
    /// The first that is installed is used.
    names: &'static [&'static str],
    /// Its package for `winget`, the command that gets it on macOS, and its package for `apt`.
    sources: [&'static str; 3],
}

const RUSTC: Tool =
    Tool { names: &["rustc"], sources: ["Rustlang.Rustup", "brew install rust", "rustc"] };

struct Build<'a> {
    source: &'a mut SourceFile,
    folder: &'a Path,
}

type Words = Vec<OsString>;

/// Builds in an empty folder, and gives the words that run the program from anywhere. What it finds
/// out is noted in `source`.
pub fn build(source: &mut SourceFile, folder: &Path, purpose: Purpose) -> Result<Words, Failure> {
    let mut build = Build { source, folder };
    match build.source.language {
        Language::Python => build.python(),
        Language::JavaScript => build.javascript(),
        Language::Cpp => build.cpp(purpose),
        Language::Java => build.java(),
        Language::Rust => {
            let usual = split("-O --edition=2021 --crate-name=main -Awarnings");
            let files = words([&Path::new(".").join(&build.source.path), &"-o", &build.binary()]);
            build.tool(&RUSTC, &[usual, files, build.flags()])?;
            Ok(words([&build.binary()]))
        }
    }
}

fn words<const N: usize>(words: [&dyn AsRef<OsStr>; N]) -> Words {
    words.map(|word| word.as_ref().to_owned()).into()
}

/// Flags of our own, of which none holds a space.
fn split(flags: &str) -> Words {
    flags.split_whitespace().map(OsString::from).collect()
}

impl Build<'_> {
    fn binary(&self) -> PathBuf {
        self.folder.join("main").with_extension(env::consts::EXE_EXTENSION)
    }

    fn flags(&self) -> Words {
        self.source.flags.iter().map(OsString::from).collect()
    }

    fn write(&self, name: &str, text: &str) -> Result<PathBuf, Failure> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))
            .and_then(|()| fs::write(&path, text))
            .map_err(|error| Failure::file("write", &path, &error))?;
        Ok(path)
    }

    /// Runs a tool, or the user's choice in its place, and gives what it prints.
    fn tool(&self, tool: &Tool, arguments: &[Words]) -> Result<String, Failure> {
        let (chosen, path) = (self.source.compiler.as_deref(), self.source.path.display());
        let names = if chosen.is_some() { chosen.as_slice() } else { tool.names };
        for name in names {
            let mut command = Command::new(name);
            command.args(arguments.concat()).envs(self.source.variable());
            let reply = match child::run(command, "", BUILD) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                reply => reply.map_err(|error| unstartable(name.as_ref(), &error))?,
            };
            let (seconds, said) = (BUILD.time.as_secs(), reply.errors + &reply.output);
            return match reply.ending {
                Ending::Normal => Ok(reply.output),
                Ending::Crashed(_) if STAND_INS.iter().any(|it| said.contains(it)) => continue,
                Ending::TimedOut => Err(Failure::usage(message!("build-timed-out", name, seconds))),
                _ => Err(Failure {
                    refusal: Some(self.source.with_own_name(&said)),
                    ..Failure::usage(message!("build-refused", path))
                }),
            };
        }
        let command = match (env::consts::OS, tool.sources) {
            ("windows", [package, ..]) => format!("winget install {package}"),
            ("macos", [_, command, _]) => command.to_owned(),
            (_, [.., package]) => format!("sudo apt install {package}"),
        };
        let help = match chosen {
            Some(_) => message!("build-compiler-help"),
            None => message!("build-no-tool-help", command),
        };
        Err(Failure::usage(message!("build-no-tool", path, tool = names[0])).help(help))
    }
}
