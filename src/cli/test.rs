//! `gridrules test`.

use std::fs;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};

use super::files::{Rules, decoded, read_data};
use super::flags::RunFlags;
use super::{Exit, Failure, Outcome, console};
use crate::diagnostic::Origin;
use crate::diagnostic::render::ERROR;
use crate::source::printable;
use crate::tools::cases::{Verdict, judge, natural_order};

const PASSED: Style = AnsiColor::Green.on_default().bold();

/// Run `NAME.in` files against `NAME.out` or `NAME.ans`
#[derive(clap::Args)]
#[command(after_help = "\
Line ends and trailing spaces do not count.

Examples:
  gridrules test mine.rules             the cases in mine/ or test/
  gridrules test blocks samples/")]
pub struct Args {
    /// A rule file, or the name of a shipped scenario
    rules: PathBuf,

    /// The cases; by default the folder named as the rule file, or else `test` beside it
    dir: Option<PathBuf>,

    #[command(flatten)]
    flags: RunFlags,
}

/// How a case went, and what to say after its name.
struct Report {
    exit: Exit,
    details: String,
}

pub fn execute(args: Args) -> Outcome {
    let rules = Rules::load(&args.rules)?;
    let mut exits = Vec::new();
    for input in find_cases(&args)? {
        let Report { exit, details } = run_case(&rules, &input, &args.flags);
        let (word, style) = match exit {
            Exit::Done => ("ok", PASSED),
            Exit::Difference => ("FAIL", ERROR),
            _ => ("ERROR", ERROR),
        };
        let name = printable(&name_of(&input)).into_owned();
        console::print_styled(&format!("{style}{word:5}{style:#} {name}{details}\n"))?;
        exits.push(exit);
    }
    let count = |exit| exits.iter().filter(|&&other| other == exit).count();
    let mut total = format!("{} passed, {} failed", count(Exit::Done), count(Exit::Difference));
    if count(Exit::Usage) > 0 {
        total += &format!(", {} could not be judged", count(Exit::Usage));
    }
    console::print(format!("\n{total}\n"))?;
    Ok(exits.into_iter().max().unwrap_or(Exit::Done))
}

fn name_of(input: &Path) -> String {
    input.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The inputs of the first folder that has any.
fn find_cases(args: &Args) -> Result<Vec<PathBuf>, Failure> {
    let folders = match &args.dir {
        Some(dir) => vec![dir.clone()],
        None => [args.rules.with_extension(""), args.rules.with_file_name("test")].into(),
    };
    for folder in folders.iter().filter(|folder| args.dir.is_some() || folder.is_dir()) {
        let inputs = inputs_in(folder).map_err(|error| Failure::file("read", folder, &error))?;
        if !inputs.is_empty() {
            return Ok(inputs);
        }
    }
    let names: Vec<_> = folders.iter().map(|folder| format!("`{}`", folder.display())).collect();
    let help = "a case is a file `NAME.in`, with its answer in `NAME.out` or `NAME.ans`";
    Err(Failure::usage(format!("there are no cases in {}", names.join(" or "))).help(help))
}

fn inputs_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut inputs = paths.collect::<std::io::Result<Vec<_>>>()?;
    inputs.retain(|path| path.extension() == Some("in".as_ref()) && !path.is_dir());
    inputs.sort_by(|a, b| natural_order(&name_of(a), &name_of(b)));
    Ok(inputs)
}

fn run_case(rules: &Rules, input: &Path, flags: &RunFlags) -> Report {
    let answers = ["out", "ans"].map(|extension| input.with_extension(extension));
    let Some(answer) = answers.iter().find(|path| path.exists()) else {
        let [out, ans] = answers.map(|path| path.display().to_string());
        Failure::usage(format!("`{}` has no answer", input.display()))
            .help(format!("put it in `{out}` or `{ans}`"))
            .report();
        return Report { exit: Exit::Usage, details: ": no answer".to_owned() };
    };
    compare(rules, input, answer, flags).unwrap_or_else(|failure| {
        failure.report();
        Report { exit: Exit::Usage, details: ": cannot be read".to_owned() }
    })
}

fn compare(
    rules: &Rules,
    input: &Path,
    answer: &Path,
    flags: &RunFlags,
) -> Result<Report, Failure> {
    let answer = read_data(answer, flags)?.map_err(|_| {
        Failure::usage(format!("`{}` is not in UTF-8", answer.display()))
            .help("save it again with the encoding set to UTF-8")
    })?;
    let input = decoded(read_data(input, flags)?, Origin::Input)?;
    let judged = judge(&rules.program, flags.settings(), flags.strict, &input, answer.text());
    rules.report(&judged.diagnostics, &input);
    let details = match (judged.verdict, judged.diagnostics.last()) {
        (Verdict::Passed, _) => return Ok(Report { exit: Exit::Done, details: String::new() }),
        (Verdict::Differs(difference), _) => {
            let lines: String =
                difference.to_string().lines().flat_map(|it| ["\n      ", it]).collect();
            format!(": line {}, column {} differs{lines}", difference.line, difference.column)
        }
        (Verdict::Faulted, fault) => {
            format!(": stopped by {}", fault.map_or("an error", |fault| fault.code.name))
        }
    };
    Ok(Report { exit: Exit::Difference, details })
}
