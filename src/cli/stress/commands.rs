//! The user's program and generator, and the progress bar that follows their runs.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::child::{self, Bounds};
use super::signals::Signals;
use crate::cli::exit::reason;
use crate::source::Source;
use crate::tools::stress::{Ending, Obstacle, Phase, Reply, Subject};

/// How much more than twice the answer a program may print.
const EXCESS_BYTES: usize = 1 << 20;
const GENERATOR: Bounds = Bounds { time: Duration::from_secs(10), output_bytes: 256 << 20 };

pub struct Commands {
    pub program: Vec<OsString>,
    pub generator: Option<Vec<OsString>>,
    pub timeout: Duration,
    pub signals: Signals,
    /// It draws only on a terminal.
    pub bar: ProgressBar,
}

impl Commands {
    fn start(&self, words: &[OsString], input: &str, bounds: Bounds) -> Result<Reply, Obstacle> {
        child::run(words, input, bounds, &self.signals).map_err(|error| unstartable(words, &error))
    }

    fn generated(&self, words: &[OsString], seed: u64) -> Result<Source, Obstacle> {
        let words = [words, &[seed.to_string().into()]].concat();
        let bounds = Bounds { time: GENERATOR.time.max(self.timeout), ..GENERATOR };
        let reply = self.start(&words, "", bounds)?;
        let how = match reply.ending {
            Ending::Normal => {
                return Ok(Source::new(format!("<--gen, seed {seed}>"), reply.output));
            }
            Ending::Crashed(how) => how,
            Ending::TimedOut => format!("took more than {} s", bounds.time.as_secs_f64()),
            Ending::Flooded => format!("printed more than {} MiB", bounds.output_bytes >> 20),
        };
        let shown: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        let last_words = reply.errors.trim_end().lines().last();
        let help = last_words.map_or_else(
            || "it gets the seed as its last argument, and must print one input".to_owned(),
            |line| format!("its last words were: {line}"),
        );
        Err(Obstacle {
            message: format!("the generator `{}` {how}", shown.join(" ")),
            help: Some(help),
        })
    }
}

impl Subject for Commands {
    fn run(&mut self, input: &str, answer: &str) -> Result<Reply, Obstacle> {
        self.bar.inc(1);
        let bounds = Bounds { time: self.timeout, output_bytes: 2 * answer.len() + EXCESS_BYTES };
        self.start(&self.program, input, bounds)
    }

    fn generate(&mut self, seed: u64) -> Option<Result<Source, Obstacle>> {
        self.generator.as_ref().map(|words| self.generated(words, seed))
    }

    fn enter(&mut self, phase: Phase) {
        let template = match phase {
            Phase::Searching => "{spinner} Searching  {bar:30} {pos}/{len} inputs, {elapsed}",
            Phase::Shrinking => {
                "{spinner} Found a difference; shrinking it ({pos} runs, {elapsed})"
            }
            Phase::Explaining => {
                "{spinner} Found a difference; explaining it ({pos} runs, {elapsed})"
            }
        };
        self.bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(100));
        }
    }
}

fn unstartable(words: &[OsString], error: &io::Error) -> Obstacle {
    let (path, name) = (Path::new(&words[0]), words[0].to_string_lossy());
    let extension = path.extension().and_then(|extension| extension.to_str());
    let help = match (extension, error.kind()) {
        (Some("py"), _) if path.is_file() => Some(format!("run it as `python3 {name}`")),
        (Some("java"), _) if path.is_file() => Some(format!("run it as `java {name}`")),
        (Some("c" | "cc" | "cpp" | "rs"), _) if path.is_file() => {
            Some("compile it first, and give the program that comes out".to_owned())
        }
        (_, ErrorKind::NotFound) if path.is_file() && path.components().count() == 1 => {
            Some(format!("a program in this folder is written `./{name}`"))
        }
        (_, ErrorKind::NotFound) if name.contains(' ') => Some(
            "no shell reads the command, so write it without quotes round the whole".to_owned(),
        ),
        (_, ErrorKind::PermissionDenied) if path.is_file() => {
            Some(format!("make it executable with `chmod +x {name}`"))
        }
        _ => None,
    };
    Obstacle { message: format!("cannot start `{name}`: {}", reason(error)), help }
}
