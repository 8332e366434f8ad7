//! Finds, reads and decodes the files that commands are given.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::{Exit, Failure, console, problem};
use crate::diagnostic::render::Sources;
use crate::diagnostic::{Diagnostic, Origin, nearest};
use crate::messages::message;
use crate::runtime::limits::RULE_FILE_BYTES;
use crate::scenarios::{self, Scenario};
use crate::source::{Source, Undecodable};

/// Decoding shrinks a text at most fourfold: a CRLF in UTF-16.
const TOO_MANY_RULE_BYTES: usize = 4 * RULE_FILE_BYTES + 16;

/// For a text with faults: fails if it is likelier an input, whose faults would only mislead.
pub fn refuse_input(path: &Path, source: &Source, command: &str) -> Result<(), Failure> {
    let text = source.text();
    // Letters alone prove nothing, as many boards are made of them.
    let has_code = text.contains(['(', '{', '=']) || text.contains("print");
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("in" | "out" | "ans") => {}
        Some("rules") => return Ok(()),
        _ if has_code && text.contains(char::is_alphabetic) => return Ok(()),
        _ => {}
    }
    let failure = Failure::usage(message!("file-is-input", path = source.name()));
    Err(Failure { exit: Exit::Rules, ..failure.help(message!("file-is-input-help", command)) })
}

/// The bytes of a file, as text if they are text.
pub type Decoded = Result<Source, Undecodable>;

/// The text, or else a report of its encoding.
pub fn decoded(text: Decoded, origin: Origin) -> Result<Source, Failure> {
    text.map_err(|bad| {
        let sources = Sources::of_run(&bad.source, &bad.source);
        Failure::quiet(console::report(&[Diagnostic::undecodable(&bad, origin)], sources))
    })
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What `RULES` holds.
pub struct RuleFile {
    pub text: Decoded,
    /// As they are stored. A shipped scenario has none.
    pub bytes: Vec<u8>,
    pub scenario: Option<&'static Scenario>,
}

/// Reads `RULES`: a file, `-`, or a shipped scenario.
pub fn read_rules(path: &Path) -> Result<RuleFile, Failure> {
    let read = || read_up_to(path, TOO_MANY_RULE_BYTES).map_err(|it| missing_rules(path, &it));
    // A plain file comes before a scenario of its name. A pipe or a device comes after.
    let plain = if path.is_file() { Some(read()?) } else { None };
    if plain.as_deref().is_none_or(problem::is_program)
        && let Some(name) = path.to_str()
        && let [only] = scenarios::find(name)[..]
    {
        return Ok(RuleFile { text: Ok(only.source()), bytes: Vec::new(), scenario: Some(only) });
    }
    let bytes = plain.map_or_else(read, Ok)?;
    let text = match bytes.len() {
        // The parser refuses it for its size. It may end in half a character, which is no fault.
        TOO_MANY_RULE_BYTES => Ok(Source::new(name_of(path), String::from_utf8_lossy(&bytes))),
        _ => Source::decode(&name_of(path), bytes.clone()),
    };
    Ok(RuleFile { text, bytes, scenario: None })
}

pub fn name_of(path: &Path) -> String {
    if is_standard_input(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// The first `limit` bytes of a file or, for `-`, of standard input.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if is_standard_input(path) {
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            console::tell(&format!("{}\n", message!("file-waiting", keys)));
        }
        io::stdin().lock().take(limit as u64).read_to_end(&mut bytes)?;
    } else if path.is_dir() {
        // Windows would say that access is denied.
        return Err(io::ErrorKind::IsADirectory.into());
    } else {
        let file = File::open(path)?;
        bytes.try_reserve_exact(file.metadata()?.len().min(limit as u64) as usize)?;
        file.take(limit as u64).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// A file that cannot be read, with the likely slip in its name.
pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let help = similar_path(path).map(|similar| message!("file-similar", similar));
    Failure { help, ..Failure::file("read", path, error) }
}

fn missing_rules(path: &Path, error: &io::Error) -> Failure {
    let (failure, name) = (unreadable(path, error), path.to_string_lossy());
    if path.is_file() || similar_path(path).is_some_and(|similar| similar.ends_with(".rules")) {
        return failure;
    }
    if path.is_dir() && scenarios::find(&name).len() < 2 {
        let example = path.join("mine.rules");
        return failure.help(message!("file-is-folder-help", example = example.display()));
    }
    if scenarios::is_problem_name(&name)
        && let Err(unknown) = problem::named(&name)
    {
        return unknown;
    }
    match scenarios::find(&path.file_stem().unwrap_or_default().to_string_lossy())[..] {
        [scenario] => failure.help(message!("file-similar-scenario", name = scenario.name)),
        _ => failure,
    }
}

/// A file in the same folder with nearly this name, or with this name and an extension.
fn similar_path(path: &Path) -> Option<String> {
    let wanted = path.file_name().filter(|_| !path.is_file())?.to_str()?;
    let files = fs::read_dir(path.with_file_name(".")).ok()?.flatten();
    let files = files.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_dir()));
    let names: Vec<_> = files.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    let names = || names.iter().map(String::as_str);
    let extended = names().filter(|name| name.rsplit_once('.').is_some_and(|it| it.0 == wanted));
    let name = extended.min_by_key(|name| (!name.ends_with(".rules"), *name));
    // A long extension in common must not make two short names look alike.
    let is_slip = |it: &&str| strsim::osa_distance(&wanted.to_lowercase(), &it.to_lowercase()) <= 2;
    let name = name.or_else(|| nearest(wanted, names()).filter(is_slip))?;
    Some(path.with_file_name(name).display().to_string())
}
