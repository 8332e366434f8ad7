//! `gridrules new`.

use std::path::PathBuf;

use super::files::is_standard_input;
use super::{Exit, Failure, Outcome, console, problem, shell, write};
use crate::scenarios;
use crate::source::printable;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridrules new mine.rules
  gridrules new mine.rules --from blocks
  gridrules new - --from seats          only show it")]
pub struct Args {
    /// The file to make, which must not exist; `-` is standard output
    file: PathBuf,

    /// The shipped scenario to copy, by its name, JUDGE:ID or title
    #[arg(long, value_name = "SCENARIO")]
    from: Option<String>,
}

pub fn execute(args: Args) -> Outcome {
    let text = match &args.from {
        None => scenarios::STARTER,
        Some(name) => problem::named(name)?.text,
    };
    if is_standard_input(&args.file) {
        return console::print(text).map(|()| Exit::Done);
    }
    let (name, word) = (args.file.display().to_string(), shell::quoted_path(&args.file));
    if args.file.symlink_metadata().is_ok() {
        let help = "`new` never overwrites; choose another name";
        return Err(Failure::usage(format!("`{name}` already exists")).help(help));
    }
    write::new_files(&[(args.file, text)])?;
    let name = printable(&name);
    console::tell(&format!("Wrote `{name}`. Run it with `gridrules run {word} input.txt`.\n"));
    Ok(Exit::Done)
}
