//! `gridrules gen --package`: a problem package in Kattis's legacy format, which DOMjudge reads too.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::statement;
use crate::cli::{Exit, Failure, Outcome, Rules, console, signals, write};
use crate::diagnostic::counted;
use crate::source::printable;
use crate::stress::{Entry, Suite};

const SCRIPT: &str = include_str!("call_gridrules.py");
/// A sample is printed in the statement, so it has at most this many bytes if any case has.
const SAMPLE_BYTES: usize = 400;
const SAMPLES: usize = 2;

/// Fails unless the folder is new or empty, so that nothing is replaced or mixed in.
pub fn check_folder(folder: &Path) -> Result<(), Failure> {
    match fs::read_dir(folder).map(|mut entries| entries.next()) {
        Ok(None) => Ok(()),
        Ok(Some(_)) => Err(Failure::usage(format!("`{}` is not empty", folder.display()))
            .help("a package overwrites nothing: name a new folder")),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(Failure::file("write to", folder, &error)),
    }
}

pub fn write(rules: &Rules, suite: &Suite, folder: &Path) -> Outcome {
    let (samples, secret) = split(&suite.entries);
    let title = quoted(&statement::title(&rules.source));
    let uuid = Uuid::new_v5(&Uuid::NAMESPACE_OID, rules.source.text().as_bytes());
    let settings = format!("name: {title}\nuuid: {uuid}\nvalidator_flags: case_sensitive\n");
    let texts = [
        ("problem.yaml", settings),
        // DOMjudge reads no TeX, and works out no time limit from the solutions.
        ("problem.txt", statement::text(rules)),
        ("domjudge-problem.ini", "timelimit = 2\n".to_owned()),
        ("problem.rules", rules.source.text().to_owned()),
        ("problem_statement/problem.en.tex", statement::tex(rules)),
        ("input_validators/validate.py", script(rules, r#"["validate", "--kattis"]"#)),
        ("submissions/accepted/reference.py", script(rules, r#"["run", "--plain"]"#)),
        ("NOTES.txt", notes(suite)),
    ];
    let mut files: Vec<_> = texts.iter().map(|(name, text)| (folder.join(name), &**text)).collect();
    for (group, entries) in [("sample", &samples), ("secret", &secret)] {
        for (Entry { example, .. }, number) in entries.iter().zip(1..) {
            files.push((folder.join(format!("data/{group}/{number:02}.in")), &example.input));
            files.push((folder.join(format!("data/{group}/{number:02}.ans")), &example.answer));
        }
    }
    write_all(&files)?;

    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    if !name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()) {
        let rule = "Kattis wants only `a` to `z` and digits in a folder's name";
        console::warn(&format!("{rule}, unlike `{name}`"));
    }
    console::print(format!(
        "Wrote `{}`, with {} and {}. `NOTES.txt` there says what is left to do.\n",
        printable(&folder.display().to_string()),
        counted(samples.len(), "sample"),
        counted(secret.len(), "secret case"),
    ))?;
    Ok(Exit::Done)
}

/// The samples are the short cases that catch most. At least one case stays secret.
fn split(entries: &[Entry]) -> (Vec<&Entry>, Vec<&Entry>) {
    let bytes = |entry: &Entry| entry.example.input.len() + entry.example.answer.len();
    let rank = |entry: &Entry| (bytes(entry).max(SAMPLE_BYTES), std::cmp::Reverse(entry.catches));
    let (mut samples, mut secret) = (Vec::new(), Vec::from_iter(entries));
    while samples.len() < SAMPLES && secret.len() > 1 {
        let best = (0..secret.len()).min_by_key(|&at| rank(secret[at]));
        samples.extend(best.map(|at| secret.remove(at)));
    }
    (samples, secret)
}

/// A JSON string is one in YAML and in Python too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn script(rules: &Rules, command: &str) -> String {
    let lines = rules.source.text().split_inclusive('\n');
    let lines: String = lines.map(|line| format!("    {}\n", quoted(line))).collect();
    let script = SCRIPT.replace("\r\n", "\n").replacen(r#"["run"]"#, command, 1);
    script.replacen(r#"RULES = """#, &format!("RULES = (\n    \"\"\n{lines})"), 1)
}

fn notes(suite: &Suite) -> String {
    let mut text = "\
Left to do:
- Finish problem_statement/problem.en.tex. For DOMjudge, finish problem.txt or put a problem.pdf in its place.
- Add the author and the license to problem.yaml.
- Add a solution that does not call gridrules to submissions/accepted. Kattis sets the time limit from these.
- For DOMjudge, set the time limit in domjudge-problem.ini: it is 2 seconds. Then zip what is in this folder.

The validator and the reference solution each hold a copy of problem.rules, and need gridrules on the PATH.

"
    .to_owned();
    let (caught, edits) = (suite.edits - suite.untold.len(), counted(suite.edits, "small edit"));
    text += &format!("The cases catch {caught} of {edits} of the rule file.\n");
    if !suite.untold.is_empty() {
        text += "These are uncaught. One that does not mean the same as the rule file needs a case from you:\n";
        text.extend(suite.untold.iter().map(|summary| format!("- as if {}\n", printable(summary))));
    }
    if !suite.unreached.is_empty() {
        text += "\nNo case runs the statements on these lines:\n";
        text.extend(suite.unreached.iter().map(|it| format!("- line {}\n", it.line)));
    }
    text
}

/// Makes all the files and their folders, or leaves none of them.
fn write_all(files: &[(PathBuf, &str)]) -> Result<(), Failure> {
    let _hold = signals::hold();
    let above = files.iter().flat_map(|(path, _)| path.ancestors().skip(1));
    let mut folders = BTreeSet::new();
    folders.extend(above.filter(|it| !it.as_os_str().is_empty() && !it.exists()));
    let make = |it: &&Path| fs::create_dir_all(it).map_err(|why| Failure::file("make", it, &why));
    let written = folders.iter().try_for_each(make).and_then(|()| write::new_files(files));
    if written.is_err() {
        folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    written
}
