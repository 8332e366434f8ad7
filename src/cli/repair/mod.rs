//! Builds and runs the edited programs that the search for a repair asks for.

use std::ffi::OsString;
use std::time::Duration;
use std::{fs, io};

use serde_json::json;

use super::Failure;
use super::program::child::{self, Bounds};
use super::program::{Program, Purpose, SourceFile, at_once, processor_time};
use crate::repair::{self, Host, Language, Suspect, Tree};
use crate::runtime::clock::Stopwatch;
use crate::stress::{Evidence, Findings, Reply, Request};

/// A harness stops each trial itself. These are for one that it cannot stop.
const BATCH: Bounds = Bounds::new(Duration::from_secs(20), 64 << 20);
/// What a C or C++ schema needs of `harness.c`. The constructor runs before any global is set.
const C_PRELUDE: &str = "extern int _gr_a[], *_gr_c; void _gr_t(void), _gr_serve(void);
__attribute__((constructor)) static void _gr_start(void) { _gr_serve(); }
#line 1
";
/// Each trial loads the classes again, and `javac` has just checked them.
const JAVA_FLAGS: [&str; 3] =
    ["-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote", "-Xmx512m"];

struct Builder<'a> {
    program: &'a Program,
    source: &'a SourceFile,
    /// The schema in its harness, and the edited source.
    harness: Option<Program>,
    edited: Option<Program>,
    stopwatch: Stopwatch,
}

pub fn examine(program: &Program, source: &SourceFile, evidence: &mut Evidence) -> Findings {
    if source.language == Language::Rust {
        return Findings::default();
    }
    let name = source.path.file_name().unwrap_or_default().to_string_lossy();
    let suspect = Suspect { language: source.language, name: &name, text: &source.text };
    let stopwatch = Stopwatch::start(processor_time, 1);
    let mut builder = Builder { program, source, harness: None, edited: None, stopwatch };
    repair::examine(&suspect, &mut builder, evidence)
}

impl Builder<'_> {
    /// A script's harness holds the schema as a text. A compiled one is a further file of the build.
    fn harnessed(&self, schema: &str) -> Option<SourceFile> {
        let mut source = self.source.clone();
        let mut add_file = |name: &str, text: &str| {
            let path = self.program.scratch.path().join(name);
            source.flags.push(path.to_string_lossy().into_owned());
            fs::write(path, text).ok()
        };
        source.text = match source.language {
            Language::Rust => return None,
            Language::Cpp => {
                add_file("harness.c", include_str!("harness.c"))?;
                // The code that would tidy up after an exception is slow to build.
                let mut words = schema.split(|c: char| !c.is_alphanumeric() && c != '_');
                let has_exceptions = words.any(|word| ["try", "throw"].contains(&word));
                source.flags.extend((!has_exceptions).then(|| "-fno-exceptions".to_owned()));
                format!("{C_PRELUDE}{schema}")
            }
            Language::Java => {
                add_file("Harness.java", include_str!("Harness.java"))?;
                source.flags.extend(["-Xmaxerrs", "100000", "-g:none"].map(str::to_owned));
                schema.replace("System.exit(", "gridrules.Harness.exit(")
            }
            Language::Python => {
                let function = source.callee.take().map(|callee| callee.python_arguments());
                repair::python_harness(schema, function)
            }
            Language::JavaScript => {
                let callee = source.callee.take();
                let ending = callee.as_ref().map(|it| format!(";return {};", it.in_javascript()));
                let schema = json!(schema.to_owned() + &ending.unwrap_or_default());
                let changes = json!(callee.map(|it| it.changes()));
                source.path.set_extension("cjs");
                // An endless recursion would take long to fill the judge's stack.
                source.flags.push("--stack-size=7000".to_owned());
                format!("{}serve({schema}, {changes});\n", include_str!("harness.cjs"))
            }
        };
        Some(source)
    }

    /// The lines of the schema that a compiler's errors are about.
    fn refused_lines(&self, failure: Failure) -> Vec<usize> {
        let name = format!("{}:", self.source.path.display());
        let said = failure.refusal.unwrap_or_default();
        // An error in a template or a macro is the fault of the line that uses it.
        let signs = ["error", "required from here", "in expansion of macro", "requested here"];
        let errors = said.lines().filter(|line| signs.iter().any(|sign| line.contains(sign)));
        errors.filter_map(|it| it.split_once(&name)?.1.split(':').next()?.parse().ok()).collect()
    }

    fn run_batch(&self, harness: &Program, batch: &str) -> io::Result<Reply> {
        let (folder, files) = (tempfile::tempdir_in(&harness.scratch)?, self.program.files());
        let mut command = harness.command_in(folder.path(), &files);
        // Otherwise each trial of a C++ schema would look up the library's functions anew.
        command.envs((self.source.language == Language::Cpp).then_some(("LD_BIND_NOW", "1")));
        command.envs(files.input.map(|name| ("GRIDRULES_INPUT", name)));
        command.envs(files.output.map(|name| ("GRIDRULES_OUTPUT", name)));
        let memory_mib = harness.flags.memory_mib.max(1024);
        child::run(command, batch, Bounds { memory_mib, ..BATCH })
    }
}

impl Host for Builder<'_> {
    fn parse(&mut self, text: &str) -> Option<Tree> {
        Some(Tree::parse(self.source.language, text))
    }

    fn load(&mut self, schema: &str) -> Result<(), Vec<usize>> {
        self.harness = None;
        let source = self.harnessed(schema).ok_or(Vec::new())?;
        let built = self.program.rebuilt(source, Purpose::Trial);
        let mut harness = built.map_err(|failure| self.refused_lines(failure))?;
        // Java's harness takes the program's own class, which follows the class path, as an argument.
        if self.source.language == Language::Java
            && let Some(at) = harness.words.iter().position(|word| word == "-cp")
        {
            harness.words.insert(at + 2, "gridrules.Harness".into());
            harness.words.splice(at..at, JAVA_FLAGS.map(OsString::from));
        }
        self.harness = Some(harness);
        Ok(())
    }

    fn run_harness(&mut self, batches: &[String]) -> Option<Vec<String>> {
        let harness = self.harness.as_ref()?;
        let replies = at_once(batches, |batch| self.run_batch(harness, batch));
        replies.into_iter().map(|reply| Some(reply.ok()?.output)).collect()
    }

    fn build(&mut self, text: &str) -> bool {
        let source = SourceFile { text: text.to_owned(), ..self.source.clone() };
        self.edited = self.program.rebuilt(source, Purpose::Speed).ok();
        self.edited.is_some()
    }

    fn run(&mut self, requests: &[Request]) -> Option<Vec<Reply>> {
        self.edited.as_ref()?.run_all(requests).ok()
    }

    fn diagnose(&mut self, request: Request) -> Option<String> {
        self.program.diagnose(request)
    }

    fn jobs(&self) -> usize {
        self.program.flags.jobs.get()
    }

    fn spent(&self) -> Duration {
        self.stopwatch.spent()
    }
}
