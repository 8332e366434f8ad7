//! `gridrules gen`.

mod package;
mod statement;
mod suite;

use std::path::PathBuf;

use super::flags::{Format, RunFlags};
use super::stress::save;
use super::{Exit, Failure, Outcome, Rules, console};
use crate::diagnostic::codes::input;
use crate::diagnostic::render::Sources;
use crate::diagnostic::{Diagnostic, Fault, Severity};
use crate::generate::{BadPin, Generator, Pin};
use crate::messages::{Language, message};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridrules gen blocks --seed 7
  gridrules gen blocks --set n=200 --set colours=2 > large.in
  gridrules gen blocks --suite cases/
  gridrules gen blocks --package blocks")]
pub struct Args {
    /// A rule file, or the name of a shipped scenario
    rules: PathBuf,

    #[command(flatten)]
    inputs: InputFlags,

    /// Write a few cases that catch small edits of the rules into this folder, with their answers
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,

    /// Write a Kattis problem package, with the suite as its data, into this new folder
    #[arg(long, value_name = "DIR", conflicts_with = "suite")]
    package: Option<PathBuf>,

    /// With `json`, print the arguments of the rule file's `call`
    #[arg(long, value_enum, default_value_t = Format::Human, conflicts_with_all = ["suite", "package"])]
    format: Format,

    #[command(flatten)]
    flags: RunFlags,
}

// Which inputs are made.
#[derive(clap::Args)]
pub struct InputFlags {
    /// The same seed makes the same inputs, on every platform
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,

    /// Give a field of `input` this value; a size may go beyond the judge's limit
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
}

impl InputFlags {
    pub fn generator<'a>(&self, rules: &'a Rules) -> Result<Generator<'a>, Failure> {
        let mut pins: Vec<Pin> = Vec::new();
        for text in &self.set {
            let pin = Pin::parse(&rules.program, text)
                .map_err(|BadPin { message, help }| Failure::usage(message).help(help))?;
            if let Some(other) = pins.iter().find(|other| other.slot == pin.slot) {
                return Err(Failure::usage(message!("set-twice", text, other = other.text)));
            }
            pins.push(pin);
        }
        Ok(rules.generator(pins))
    }
}

pub fn execute(args: Args) -> Outcome {
    let rules = Rules::load(&args.rules, &args.flags)?;
    let (mut generator, seed) = (args.inputs.generator(&rules)?, args.inputs.seed);
    if let Some(folder) = &args.package {
        // A package is the same wherever it is made.
        Language::English.choose();
        // The package's own validator would refuse a case beyond the judge's limits.
        generator.strict = true;
        package::check_folder(folder)?;
        return package::write(&rules, &suite::find(&rules, &generator, seed)?, folder);
    }
    if let Some(folder) = &args.suite {
        save::check_folder(folder)?;
        return suite::write(&suite::find(&rules, &generator, seed)?, folder);
    }
    if args.format == Format::Json && rules.program.call.is_none() {
        let message = message!("gen-no-call", path = rules.source.name());
        return Err(Failure::usage(message).help(message!("gen-no-call-help")));
    }
    let no_input = |fault| no_input(&rules, &generator, fault);
    let (input, fault) = generator.input(seed).map_err(no_input)?;
    if let Some(mut fault) = fault {
        fault.severity = Severity::Warning;
        rules.report(&[fault.note(message!("gen-rules-fail"))], &input);
    }
    if args.format == Format::Json {
        let arguments = generator.arguments(&generator.read_case(&input, false).map_err(no_input)?);
        let arguments: Vec<_> = arguments.iter().map(ToString::to_string).collect();
        console::print(arguments.join(", ") + "\n")?;
    } else {
        console::print(input.text())?;
    }
    Ok(Exit::Done)
}

/// Reports the fault that the generator could not get past.
pub fn no_input(rules: &Rules, generator: &Generator, fault: Fault) -> Failure {
    let (pins, place) = (&generator.pins[..], fault.primary.span);
    let is_require = fault.code == input::REQUIRE_FAILED;
    if !is_require && !pins.is_empty() {
        let culprit = pins.iter().find(|pin| pin.span.to(place) == pin.span);
        let blamed = culprit.map_or(pins, std::slice::from_ref).iter();
        let flags: Vec<_> = blamed.map(|pin| format!("--set {}", pin.text)).collect();
        let message = message!("set-impossible", flags = flags.join(" "), reason = fault.message);
        let (path, line) = (rules.source.name(), rules.source.line_of(place.start));
        return Failure::usage(message).help(message!("set-impossible-help", path, line));
    }
    let diagnostic = if is_require {
        let advice = if pins.is_empty() { "gen-unmet-help" } else { "gen-unmet-set-help" };
        let name = if rules.source.slice(place).starts_with("only") { "only" } else { "require" };
        Diagnostic::error(fault.code, place, message!("gen-unmet", name))
            .note(message!("gen-nearest", reason = fault.message))
            .help(message!(advice))
    } else {
        fault.note(message!("gen-stopped"))
    };
    let exit = console::report(&[diagnostic], Sources::of_rules(&rules.source));
    Failure::quiet(if pins.is_empty() { exit } else { Exit::Usage })
}
