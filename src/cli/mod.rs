//! The `gridrules` command: arguments, files, child processes, colours and exit codes.

mod check;
mod completions;
mod console;
mod exit;
mod files;
mod flags;
mod fmt;
mod generate;
mod list;
mod lsp;
mod man;
mod new;
mod output;
mod plan;
mod problem;
mod program;
mod progress;
mod repair;
mod rules;
mod run;
mod shell;
mod signals;
mod stress;
mod test;
mod trace;
mod validate;
mod write;

use std::process::ExitCode;

use clap::{ColorChoice, Parser, Subcommand};

use crate::messages::Language;
use exit::{Exit, Failure, Outcome};
use rules::Rules;

const EXAMPLES: &str = "\
Examples:
  gridrules list                      name the shipped scenarios
  gridrules run blocks input.txt      run one of them
  gridrules new mine.rules            start a rule file of your own

Exit codes:
  0 done    1 a difference was found    2 wrong usage, or a file cannot be read or written
  3 a fault in the rule file    4 a fault in the input    5 an error or a limit while running";

/// Run, trace and stress-test grid simulations written as rule files
#[derive(Parser)]
#[command(name = "gridrules", bin_name = "gridrules", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to use colours; `auto` honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    color: ColorChoice,

    /// The language of reports and of faults in an input [default: the system's; English for JSON]
    #[arg(long, global = true, display_order = 901)]
    lang: Option<Language>,
}

// Only the chosen command has its arguments described, which a short run notices. So a doc comment
// on a struct of arguments would replace the description here.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Run a rule file on an input
    Run(run::Args),
    /// Report every fault in rule files, without running them
    Check(check::Args),
    /// Run the rule file, or your program, on `NAME.in` files against `NAME.out` or `NAME.ans`
    Test(test::Args),
    /// Show every step of a run, and why each pick won
    Trace(trace::Args),
    /// Make a valid input, a suite of cases, or a problem package
    Gen(generate::Args),
    /// Find, shrink and explain an input on which your program disagrees
    Stress(stress::Args),
    /// Check that inputs keep to the ranges, the `require`s and the exact layout
    Validate(validate::Args),
    /// Show how a rule file was compiled, and which parts run natively or why not
    Plan(plan::Args),
    /// Format rule files in place
    Fmt(fmt::Args),
    /// Name the shipped problems, with their judges, IDs and titles
    List(list::Args),
    /// Start a rule file, from a small example or a shipped scenario
    New(new::Args),
    /// Serve an editor on standard input and output
    Lsp(lsp::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
}

/// Runs the command with this process's arguments.
pub fn main() -> ExitCode {
    crate::runtime::allocator::prepare_heap();
    ExitCode::from(execute().unwrap_or_else(Failure::report) as u8)
}

fn execute() -> Outcome {
    // On Windows the shell leaves `*.rules` to the program.
    let parsed = Cli::try_parse_from(wild::args_os());
    // `--color` must hold for `--help` and for usage errors too, where clap gives no arguments back.
    let unparsed = || value_of_flag("--color")?.parse().ok();
    match parsed.as_ref().ok().map(|cli| cli.color).or_else(unparsed).unwrap_or_default() {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    let Cli { command, lang, .. } = parsed.map_err(explain_usage)?;
    lang.unwrap_or_else(default_language).choose();
    match command {
        Command::Run(args) => run::execute(args),
        Command::Check(args) => check::execute(args),
        Command::Test(args) => test::execute(args),
        Command::Trace(args) => trace::execute(args),
        Command::Gen(args) => generate::execute(args),
        Command::Stress(args) => stress::execute(args),
        Command::Validate(args) => validate::execute(args),
        Command::Plan(args) => plan::execute(args),
        Command::Fmt(args) => fmt::execute(args),
        Command::List(args) => list::execute(args),
        Command::New(args) => new::execute(args),
        Command::Lsp(args) => lsp::execute(args),
        Command::Completions(args) => completions::execute(args),
        Command::Man(args) => man::execute(args),
    }
}

/// Prints help, the version, or what is wrong with the arguments.
fn explain_usage(error: clap::Error) -> Failure {
    let text = error.render().ansi().to_string();
    if error.use_stderr() {
        console::tell(&text);
        return Failure::quiet(Exit::Usage);
    }
    console::print_styled(&text).err().unwrap_or(Failure::quiet(Exit::Done))
}

/// Programs read JSON, so it does not change with the locale.
fn default_language() -> Language {
    let is_json = value_of_flag("--format").as_deref() == Some("json");
    Language::of_locale(&sys_locale::get_locale().filter(|_| !is_json).unwrap_or_default())
}

/// Of a flag that any command may have.
fn value_of_flag(flag: &str) -> Option<String> {
    let arguments: Vec<_> = std::env::args_os().take_while(|argument| argument != "--").collect();
    let words = arguments.iter().filter_map(|argument| argument.to_str());
    let mut words = words.flat_map(|word| word.splitn(2, '=')).skip_while(|&word| word != flag);
    words.nth(1).map(str::to_owned)
}
