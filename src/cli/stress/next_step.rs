//! The end of a report: a `trace` command that can be pasted into the user's shell.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::cli::shell::{quoted, quoted_path};
use crate::cli::{Failure, Rules};
use crate::messages::message;
use crate::source::is_invisible;

/// A longer input is not written out in the command.
pub const INLINE_BYTES: usize = 400;

/// `saved` is where `--save` put the input.
pub fn next_step(rules: &Rules, input: &str, saved: Option<&Path>) -> Result<String, Failure> {
    // Standard input and pipes cannot be read a second time.
    let lasts = rules.path.is_file() && !rules.path.starts_with("/dev") || rules.scenario.is_some();
    let path = if lasts { rules.path.clone() } else { kept(rules.source.text(), ".rules")? };
    let trace = format!("gridrules trace {}", quoted_path(&path));
    // cmd and PowerShell have no way in common to feed lines to a command.
    let fits = !cfg!(windows)
        && input.len() <= INLINE_BYTES
        && !input.contains(|c| c != '\n' && is_invisible(c));
    let command = match saved {
        Some(saved) => format!("{trace} {}", quoted_path(saved)),
        None if rules.program.input().is_none() => trace,
        None if fits => {
            let lines: Vec<_> = input.lines().map(quoted).collect();
            format!("printf '%s\\n' {} | {trace}", lines.join(" "))
        }
        None => format!("{trace} {}", quoted_path(&kept(input, ".in")?)),
    };
    let saved = saved.map(|path| message!("stress-saved", path = quoted_path(path)) + "\n");
    Ok(format!("\n{}{}\n    {command}\n", saved.unwrap_or_default(), message!("stress-trace")))
}

/// A temporary file that outlives this command.
fn kept(text: &str, suffix: &str) -> Result<PathBuf, Failure> {
    let keep = || -> std::io::Result<PathBuf> {
        let mut file = tempfile::Builder::new().prefix("gridrules-").suffix(suffix).tempfile()?;
        file.write_all(text.as_bytes())?;
        Ok(file.keep()?.1)
    };
    keep().map_err(|error| Failure::file("write into", &std::env::temp_dir(), &error))
}
