//! The file of `--html`. It appears whole or not at all, and replaces nothing but an earlier page.

use std::path::Path;

use crate::cli::files::{is_standard_input, read_up_to};
use crate::cli::{Failure, write};
use crate::source::Source;
use crate::trace::is_page;

const ANOTHER_NAME: &str = "give the page a name of its own, as in `--html replay.html`";

/// Finds out before the run, which may be long, whether the page can go there.
pub fn check(path: &Path, input: &Source) -> Result<(), Failure> {
    if is_standard_input(path) {
        return Err(Failure::usage("`--html` needs the name of a file").help(ANOTHER_NAME));
    }
    if !holds_earlier_page(path)? {
        let trial = tempfile::tempfile_in(Path::new(".").join(path.parent().unwrap_or(path)));
        return trial.map(drop).map_err(|error| Failure::file("write", path, &error));
    }
    // The input may have come through a pipe, so its path would not tell.
    if is_page(input.text().as_bytes()) { Err(refusal(path, "may be the input")) } else { Ok(()) }
}

pub fn write(path: &Path, html: &str) -> Result<(), Failure> {
    match holds_earlier_page(path)? {
        true => write::replace(path, html.as_bytes()),
        false => write::new_files(&[(path.to_owned(), html)]),
    }
}

/// Anything else that is there is an error.
fn holds_earlier_page(path: &Path) -> Result<bool, Failure> {
    // To open a pipe or a device could wait for ever.
    let is_replay = path.is_file() && read_up_to(path, 256).is_ok_and(|start| is_page(&start));
    if path.symlink_metadata().is_err() {
        Ok(false)
    } else if !is_replay {
        Err(refusal(path, "is there already, and is not a replay page"))
    } else if path.metadata().is_ok_and(|it| it.permissions().readonly()) {
        Err(refusal(path, "is read-only"))
    } else {
        Ok(true)
    }
}

fn refusal(path: &Path, reason: &str) -> Failure {
    let message = format!("`{}` {reason}, so it is left as it is", path.display());
    Failure::usage(message).help(ANOTHER_NAME)
}
