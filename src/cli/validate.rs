//! `gridrules validate`.

use std::path::{Path, PathBuf};

use super::files::{decoded, is_standard_input, name_of};
use super::flags::RunFlags;
use super::test::folder::Contents;
use super::{Exit, Failure, Outcome, Rules, console};
use crate::diagnostic::{Origin, listed};
use crate::generate::Generator;
use crate::messages::message;
use crate::source::{Source, printable};

#[derive(clap::Args)]
#[command(after_help = "\
The layout is the one that `gen` writes. The judge's limits always hold, as with --strict.

Examples:
  gridrules validate mine.rules data/
  gridrules validate blocks --kattis < 01.in")]
pub struct Args {
    /// A rule file, or the name of a shipped scenario
    rules: PathBuf,

    /// Inputs, and folders to search for `.in` files; standard input if left out
    #[arg(value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,

    /// Read standard input, and exit with 42 if it is valid and 43 if not
    #[arg(long, conflicts_with = "paths")]
    kattis: bool,

    #[command(flatten)]
    flags: RunFlags,
}

pub fn execute(mut args: Args) -> Outcome {
    if args.paths.is_empty() {
        args.paths.push("-".into());
    }
    if args.paths.iter().chain([&args.rules]).filter(|path| is_standard_input(path)).count() > 1 {
        let help = message!("validate-twice-help");
        return Err(Failure::usage(message!("validate-twice")).help(help));
    }
    let rules = Rules { strict: true, ..Rules::load(&args.rules, &args.flags)? };
    let generator = rules.generator(Vec::new());
    let check = |path: &Path| validate(&rules, &generator, path).unwrap_or_else(Failure::report);
    if args.kattis {
        return Ok(match check(&args.paths[0]) {
            Exit::Done => Exit::KattisValid,
            Exit::Input => Exit::KattisInvalid,
            other => other,
        });
    }

    let (mut exits, mut skipped) = (Vec::new(), Vec::new());
    for path in &args.paths {
        if !path.is_dir() {
            exits.push(check(path));
            continue;
        }
        let unreadable = |failure| Contents { unreadable: vec![failure], ..Contents::default() };
        let contents = Contents::of(path).unwrap_or_else(unreadable);
        if contents.is_empty() {
            let message = message!("validate-no-inputs", folder = path.display());
            exits.push(Failure::usage(message).help(message!("validate-no-inputs-help")).report());
            continue;
        }
        exits.extend(contents.inputs.iter().map(|(_, input)| check(input)));
        exits.extend(contents.unreadable.into_iter().map(Failure::report));
        skipped.extend(contents.skipped.iter().map(|name| path.join(name).display().to_string()));
    }
    let count = |exit| exits.iter().filter(|&&other| other == exit).count();
    let (valid, invalid) = (count(Exit::Done), count(Exit::Input));
    let unchecked = exits.len() - valid - invalid;
    let total = message!("validate-total", valid, invalid, unchecked);
    let (count, names) = (skipped.len(), listed(&skipped));
    console::print(message!("validate-skipped", total, count, names = printable(&names)) + "\n")?;
    Ok(exits.into_iter().max().unwrap_or(Exit::Done))
}

fn validate(rules: &Rules, generator: &Generator, path: &Path) -> Outcome {
    let bytes = rules.data(path)?;
    let input = decoded(Source::decode(&name_of(path), bytes.clone()), Origin::Input)?;
    let Err(mut fault) = generator.validate(&bytes, &input) else { return Ok(Exit::Done) };
    if fault.primary.origin == Origin::Rules {
        fault.notes.push(message!("validate-which", path = input.name()));
    }
    // What `run` would let pass with a warning is no choice here.
    fault.help.take_if(|help| help.contains("--strict"));
    Ok(rules.report(&[*fault], &input))
}
