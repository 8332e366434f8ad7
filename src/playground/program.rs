//! A Python program, which the page parses and runs.

use std::path::Path;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Data, json};

use super::{Host, repairing, report};
use crate::repair::{Entry, Language, Tree};
use crate::solution::function::{self, Callee};
use crate::stress::{
    Crash, Ending, Evidence, Files, Findings, Obstacle, Phase, Reply, Report, Request, Subject,
    Usage,
};

/// What reports and tracebacks call it.
pub const FILE_NAME: &str = "solution.py";

pub struct Program<'a> {
    host: Host<'a>,
    pub source: &'a str,
    /// The function that is tested, if it is not a whole program.
    pub callee: Option<Callee>,
    pub timeout: Duration,
}

/// One run of a source.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Task<'a> {
    pub source: &'a str,
    pub input: &'a str,
    pub seconds: f64,
    pub most_output: usize,
    pub input_file: Option<&'a str>,
    pub output_file: Option<&'a str>,
    /// What the driver is told of the function to call.
    pub function: Option<[String; 3]>,
}

#[derive(Deserialize)]
struct PageReply {
    ending: PageEnding,
    output: String,
    errors: String,
    seconds: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum PageEnding {
    Normal,
    Exited(i64),
    TimedOut,
    Flooded,
    TooDeep,
}

#[derive(Deserialize)]
struct Parsed {
    errors: bool,
    nodes: Vec<Entry>,
}

impl<'a> Program<'a> {
    /// Fails if it has a function that cannot be called as `call` asks.
    pub fn new(
        host: Host<'a>,
        source: &'a str,
        call: Option<function::Call>,
        timeout: Duration,
    ) -> Result<Self, Obstacle> {
        let mut program = Self { host, source, callee: None, timeout };
        if let Some(call) = call
            && let Some(tree) = program.parse(source)
        {
            program.callee = call.find(Path::new(FILE_NAME), &tree)?;
        }
        Ok(program)
    }

    fn ask<T: DeserializeOwned>(&mut self, call: Data) -> Option<T> {
        serde_json::from_slice(&(self.host)(&call.to_string())).expect("the page replies")
    }

    pub fn parse(&mut self, source: &str) -> Option<Tree> {
        let Parsed { errors, nodes } = self.ask(json!({"call": "parse", "source": source}))?;
        Tree::from_utf16(Language::Python, source, nodes, errors)
    }

    /// There is no reply if the page gives up.
    pub fn reply(&mut self, task: Task) -> Option<Reply> {
        let call = json!({"call": "run", "task": task});
        let PageReply { ending, output, errors, seconds } = self.ask(call)?;
        let ending = match ending {
            PageEnding::Normal => Ending::Normal,
            PageEnding::Exited(code) => Ending::Crashed(Crash::Exited(code)),
            PageEnding::TimedOut => Ending::TimedOut,
            PageEnding::Flooded => Ending::Flooded,
            PageEnding::TooDeep => Ending::BeyondHost,
        };
        let usage = Usage { time: Duration::from_secs_f64(seconds), memory: None };
        Some(Reply { ending, output, errors, usage })
    }

    /// Runs the program's own source, or an edited one, as the judge would.
    pub fn run_source(&mut self, source: &str, files: &Files, request: Request) -> Option<Reply> {
        let files = if self.callee.is_some() { &Callee::files() } else { files };
        self.reply(Task {
            source,
            input: request.input,
            seconds: (self.timeout * request.patience).as_secs_f64(),
            most_output: 2 * request.answer.len() + (1 << 20),
            input_file: files.input.as_deref(),
            output_file: files.output.as_deref(),
            function: self.callee.as_ref().map(Callee::python_arguments),
        })
    }
}

impl Subject for Program<'_> {
    fn run(&mut self, request: Request) -> Result<Reply, Obstacle> {
        // The page knows why it gave up, and says so itself.
        let mut reply = self
            .run_source(self.source, &Files::default(), request)
            .ok_or(Obstacle { message: String::new(), help: None })?;
        self.callee.iter().try_for_each(|callee| callee.check(request, &mut reply))?;
        Ok(reply)
    }

    fn is_function(&self) -> bool {
        self.callee.is_some()
    }

    fn has_flags(&self) -> bool {
        false
    }

    fn run_with_files(&mut self, files: &Files, request: Request) -> Option<Reply> {
        if self.is_function() { None } else { self.run_source(self.source, files, request) }
    }

    fn text(&self) -> Option<String> {
        Some(self.source.to_owned())
    }

    fn enter(&mut self, phase: Phase) {
        let phase = match phase {
            Phase::Searching => "searching",
            Phase::Shrinking => "shrinking",
            Phase::Explaining => "explaining",
            Phase::Repairing => "repairing",
        };
        self.ask::<()>(json!({"call": "enter", "phase": phase}));
    }

    fn show(&mut self, report: &Report) {
        self.ask::<()>(json!({"call": "show", "report": report::opening(report, self.timeout)}));
    }

    fn examine(&mut self, evidence: &mut Evidence) -> Findings {
        repairing::examine(self, evidence)
    }
}
