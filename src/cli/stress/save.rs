//! Writes cases as `NAME.in` and `NAME.out`, and never over a file that is there.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::{Failure, write};
use crate::messages::message;
use crate::stress::Example;

/// Fails now if the cases could not go there later.
pub fn check_folder(folder: &Path) -> Result<(), Failure> {
    let existing = folder.ancestors().find(|path| path.exists());
    let Some(file) = existing.filter(|path| !path.is_dir()) else { return Ok(()) };
    let (folder, path) = (folder.display(), file.display());
    Err(Failure::usage(message!("stress-save-not-folder", folder, path)))
}

/// Saves a case under the first of `name(1)`, `name(2)` and so on that is free, and gives the path
/// of its input.
pub fn save(
    folder: &Path,
    name: &dyn Fn(usize) -> String,
    case: &Example,
) -> Result<PathBuf, Failure> {
    fs::create_dir_all(folder).map_err(|error| Failure::file("create", folder, &error))?;
    let path = |number, extension: &str| folder.join(format!("{}.{extension}", name(number)));
    let is_free = |&number: &usize| {
        ["in", "out", "ans"].iter().all(|it| path(number, it).symlink_metadata().is_err())
    };
    let number = (1..).find(is_free).expect("a folder holds only so many files");
    write::new_files(&[(path(number, "in"), &*case.input), (path(number, "out"), &case.answer)])?;
    Ok(path(number, "in"))
}
