//! `gridrules man`.

use clap::CommandFactory;
use clap_mangen::Man;

use super::{Cli, Exit, Failure, Outcome, console};

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridrules man | man -l -
  gridrules man stress > gridrules-stress.1")]
pub struct Args {
    /// The command whose page to print, instead of the main page
    command: Option<String>,
}

pub fn execute(args: Args) -> Outcome {
    let mut main = Cli::command().disable_help_subcommand(true);
    main.build();
    let command = match &args.command {
        None => &main,
        Some(name) => main.find_subcommand(name).ok_or_else(|| {
            Failure::usage(format!("there is no command `{name}`"))
                .help("`gridrules --help` names the commands")
        })?,
    };
    let mut page = Vec::new();
    Man::new(command.clone()).render(&mut page).map_err(Failure::output)?;
    console::print(page)?;
    Ok(Exit::Done)
}
