//! `gridrules test`.

mod call;
pub(super) mod folder;

use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};

use super::files::{decoded, name_of};
use super::flags::RunFlags;
use super::program::{Program, ProgramFlags, is_source_file};
use super::{Exit, Failure, Outcome, Rules, console};
use crate::cases::{Difference, output_of};
use crate::diagnostic::render::ERROR;
use crate::diagnostic::{Diagnostic, Origin};
use crate::messages::message;
use crate::scenarios::{self, Scenario};
use crate::source::{Source, padded, printable};
use crate::stress::{Ending, Reply, Request, slip_in};
use folder::Contents;

const PASSED: Style = AnsiColor::Green.on_default().bold();
/// How many of the things that were skipped are named.
const NAMED: usize = 5;
const ERROR_LINES: usize = 4;
/// How much more than its answer a rule file may print before it is stopped as wrong.
const EXCESS_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
Line ends and trailing spaces do not count. When your program is tested, the rule file supplies
any answer that is missing.

Examples:
  gridrules test mine.rules             the cases in mine/ or test/
  gridrules test blocks samples
  gridrules test 16236 main.py          your program, on the scenario's own cases
  gridrules test blocks cases -- ./a.out")]
pub struct Args {
    /// A rule file, or a shipped problem: its name, JUDGE:ID, title or address
    rules: PathBuf,

    /// The cases; by default the folder named as the rule file, or else `test` beside it, or else
    /// those of a shipped scenario
    dir: Option<PathBuf>,

    /// Your program's source, to be built and run: .py, .cpp, .c, .java, .js or .rs
    source: Option<PathBuf>,

    #[command(flatten)]
    program: ProgramFlags,

    #[command(flatten)]
    flags: RunFlags,
}

struct Case {
    input: Source,
    answer: String,
}

/// A case that failed, or that could not be judged.
struct Miss {
    exit: Exit,
    /// What to say after its name.
    details: String,
}

struct Tester<'a> {
    rules: &'a Rules,
    /// Without one, the rule file itself is tested.
    program: Option<Program>,
    exits: Vec<Exit>,
}

pub fn execute(mut args: Args) -> Outcome {
    if args.dir.as_deref().is_some_and(is_source_file) {
        std::mem::swap(&mut args.dir, &mut args.source);
    }
    let rules = Rules::load(&args.rules, &args.flags)?;
    let (contents, shipped) = find_cases(&rules, args.dir)?;
    let program = args.program.program(args.source, &rules)?;
    let jobs = program.as_ref().map_or(1, |program| program.flags.jobs.get());
    let exits = contents.unreadable.into_iter().map(Failure::report).collect();
    let mut tester = Tester { rules: &rules, program, exits };
    for group in contents.inputs.chunks(jobs) {
        tester.run(group.iter().map(|(name, path)| (&**name, tester.read(path))).collect())?;
    }
    for group in shipped.chunks(jobs) {
        let load = |case: &scenarios::Case| {
            let input = Source::new(format!("{}.in", case.name), &case.input);
            tester.case(input, Some(case.answer.clone()))
        };
        tester.run(group.iter().map(|case| (&*case.name, load(case))).collect())?;
    }

    let count = |exit| tester.exits.iter().filter(|&&other| other == exit).count();
    let [passed, failed, unjudged] = [Exit::Done, Exit::Difference, Exit::Usage].map(count);
    let mut total = format!("\n{}\n", message!("test-total", passed, failed, unjudged));
    if let count @ 1.. = contents.skipped.len() {
        let more = if count > NAMED { ", …" } else { "" };
        let names = contents.skipped[..count.min(NAMED)].join(", ");
        total += &(message!("test-skipped", count, names = printable(&names), more) + "\n");
    }
    console::print(total)?;
    Ok(tester.exits.into_iter().max().unwrap_or(Exit::Done))
}

/// What is in the first folder that has any cases, or else a shipped scenario's own.
fn find_cases(
    rules: &Rules,
    dir: Option<PathBuf>,
) -> Result<(Contents, Vec<scenarios::Case>), Failure> {
    let usual = [rules.path.with_extension(""), rules.path.with_file_name("test")];
    for folder in dir.iter().chain(usual.iter().filter(|it| dir.is_none() && it.is_dir())) {
        let contents = Contents::of(folder)?;
        if !contents.is_empty() {
            return Ok((contents, Vec::new()));
        }
    }
    let [first, second] = usual.each_ref().map(|folder| folder.display());
    let message = match (dir, rules.scenario.map(Scenario::cases)) {
        (Some(dir), _) => message!("test-no-cases", folder = dir.display()),
        (None, Some(cases)) if !cases.is_empty() => return Ok((Contents::default(), cases)),
        _ => message!("test-no-cases-in-either", first, second),
    };
    Err(Failure::usage(message).help(message!("test-no-cases-help")))
}

impl Tester<'_> {
    /// Judges these cases, and prints a line for each. The program runs on all of them at once.
    fn run(&mut self, group: Vec<(&str, Result<Case, Miss>)>) -> Result<(), Failure> {
        let requests: Vec<_> = group.iter().flat_map(|(_, case)| case).map(Case::request).collect();
        let replies = self.program.as_ref().map(|program| program.run_all(&requests));
        let had_company = requests.len() > 1;
        let mut replies = replies.transpose()?.into_iter().flatten();
        for (name, case) in group {
            let miss = match (case, &self.program) {
                (Err(miss), _) => Some(miss),
                (Ok(case), None) => self.judge_rules(&case),
                (Ok(case), Some(program)) => {
                    let reply = replies.next().expect("each case has a reply");
                    match judge_program(program, &case, &reply) {
                        // A busy machine can make a run late, and runs side by side can spoil each
                        // other's files.
                        Some(_) if had_company || reply.ending == Ending::TimedOut => {
                            judge_program(program, &case, &program.run(case.request())?)
                        }
                        miss => miss,
                    }
                }
            };
            let exit = miss.as_ref().map_or(Exit::Done, |miss| miss.exit);
            let (word, style) = match exit {
                Exit::Done => (message!("test-word-passed"), PASSED),
                Exit::Difference => (message!("test-word-failed"), ERROR),
                _ => (message!("test-word-unjudged"), ERROR),
            };
            let (word, name) = (padded(&word, 5), printable(name));
            let details = miss.map(|miss| miss.details).unwrap_or_default();
            console::print_styled(&format!("{style}{word}{style:#} {name}{details}\n"))?;
            self.exits.push(exit);
        }
        Ok(())
    }

    fn read(&self, path: &Path) -> Result<Case, Miss> {
        let text = |path: &Path| Ok(Source::decode(&name_of(path), self.rules.data(path)?));
        let stated = folder::answer_of(path).map(|path| match text(&path)? {
            Ok(answer) => Ok(answer.text().to_owned()),
            Err(_) => Err(Failure::usage(message!("test-answer-encoding", path = path.display()))
                .help(message!("input-encoding-help"))),
        });
        let unreadable = |failure: Failure| {
            failure.report();
            Miss::unjudged(message!("test-unreadable"))
        };
        let stated = stated.transpose().map_err(unreadable)?;
        self.case(text(path).and_then(|it| decoded(it, Origin::Input)).map_err(unreadable)?, stated)
    }

    /// For a program, the rule file supplies an answer that is not stated.
    fn case(&self, input: Source, stated: Option<String>) -> Result<Case, Miss> {
        let answer = match stated {
            _ if self.rules.program.call.is_some() => return self.case_of_call(input, stated),
            Some(answer) => answer,
            None if self.program.is_none() => return Err(Miss::unanswered(&input)),
            None => {
                let (answer, ran) = self.rules.answer(self.rules.reader(&input));
                self.rules.report(&ran.diagnostics, &input);
                answer.ok_or_else(|| Miss::unjudged(message!("test-unanswered-and-rules-fail")))?
            }
        };
        Ok(Case { input, answer })
    }

    fn judge_rules(&self, Case { input, answer }: &Case) -> Option<Miss> {
        let Rules { program, settings, .. } = self.rules;
        let limit = answer.len() + EXCESS_BYTES;
        let (output, ran) = output_of(program, *settings, self.rules.reader(input), limit);
        self.rules.report(&ran.diagnostics, input);
        let endless = || ran.written.is_err().then(|| Difference::endless(answer));
        let differs = || Difference::between(answer, &output).or_else(endless).map(Miss::differs);
        ran.fault().map(Miss::stopped).or_else(differs)
    }
}

fn judge_program(program: &Program, case: &Case, reply: &Reply) -> Option<Miss> {
    let seconds = program.flags.timeout.as_secs_f64();
    let mut miss = match &reply.ending {
        Ending::Normal if program.is_function() => {
            let difference = Difference::between(&case.answer, &call::canonical(&reply.output))?;
            let lines = difference.to_string() + &reply.last_words(ERROR_LINES);
            return Some(Miss::failed(message!("test-result-differs"), &lines));
        }
        Ending::Normal => Miss::differs(Difference::between(&case.answer, &reply.output)?),
        Ending::Crashed(how) => {
            let said = program.diagnose(case.request());
            let said = said.unwrap_or_else(|| reply.last_words(ERROR_LINES));
            Miss::failed(message!("test-crashed", how), &said)
        }
        Ending::OutOfMemory => Miss::failed(message!("test-out-of-memory"), ""),
        Ending::Flooded => Miss::failed(message!("test-flooded"), ""),
        _ => Miss::failed(message!("test-timed-out", seconds), ""),
    };
    if let Some(slip) = slip_in(case.request(), reply) {
        miss.details += &indented(&format!("{}\n{}", slip.summary, slip.advice));
    }
    Some(miss)
}

impl Case {
    fn request(&self) -> Request<'_> {
        Request::new(self.input.text(), &self.answer)
    }
}

impl Miss {
    fn failed(how: String, lines: &str) -> Self {
        Self { exit: Exit::Difference, details: format!(": {how}{}", indented(lines)) }
    }

    fn stopped(fault: &Diagnostic) -> Self {
        Self::failed(message!("test-stopped", code = fault.code.name), "")
    }

    fn differs(difference: Difference) -> Self {
        let Difference { line, column, .. } = difference;
        Self::failed(message!("test-differs", line, column), &difference.to_string())
    }

    fn unjudged(why: String) -> Self {
        Self { exit: Exit::Usage, details: format!(": {why}") }
    }

    fn unanswered(input: &Source) -> Self {
        let path = Path::new(input.name());
        let [out, ans] = ["out", "ans"].map(|it| path.with_extension(it).display().to_string());
        let failure = Failure::usage(message!("test-no-answer", path = path.display()));
        failure.help(message!("test-no-answer-help", out, ans)).report();
        Self::unjudged(message!("test-unanswered"))
    }
}

fn indented(lines: &str) -> String {
    let indent = |line: &str| format!("\n      {}", printable(&line.replace('\t', "    ")));
    lines.lines().map(indent).collect()
}
