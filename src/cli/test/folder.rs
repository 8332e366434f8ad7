//! Finds the cases in a folder and in those below it, and keeps count of all else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::cases::natural_key;
use crate::cli::Failure;

#[derive(Default)]
pub struct Contents {
    /// Each `.in` file, with its name: its path from the top folder, without the extension.
    pub inputs: Vec<(String, PathBuf)>,
    /// Files that are no part of a case, hidden folders, and folders that a link leads to again.
    pub skipped: Vec<String>,
    /// Folders that cannot be read, which may hold cases.
    pub unreadable: Vec<Failure>,
    /// The real path of each folder that was read.
    pub visited: BTreeSet<PathBuf>,
}

impl Contents {
    pub fn of(folder: &Path) -> Result<Self, Failure> {
        let mut contents = Self::default();
        contents.add(folder, "").map_err(|error| Failure::file("read", folder, &error))?;
        Ok(contents)
    }

    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty() && self.unreadable.is_empty()
    }

    fn add(&mut self, folder: &Path, prefix: &str) -> io::Result<()> {
        let entries = fs::read_dir(folder)?;
        if !self.visited.insert(fs::canonicalize(folder)?) {
            self.skipped.push(prefix.to_owned());
            return Ok(());
        }
        let stem = |it: &Path| it.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        // Files come before folders.
        let mut paths = Vec::new();
        for entry in entries {
            let path = entry?.path();
            paths.push((path.is_dir(), natural_key(&stem(&path)), path));
        }
        paths.sort_unstable();
        for (is_folder, _, path) in paths {
            let name = prefix.to_owned() + &path.file_name().unwrap_or_default().to_string_lossy();
            let input = path.with_extension("in");
            if is_folder && stem(&path).starts_with('.') {
                self.skipped.push(name + "/");
            } else if is_folder {
                let error = self.add(&path, &(name + "/")).err();
                self.unreadable.extend(error.map(|error| Failure::file("read", &path, &error)));
            } else if path == input {
                self.inputs.push((prefix.to_owned() + &stem(&path), path));
            } else if !input.is_file() || answer_of(&input) != Some(path) {
                self.skipped.push(name);
            }
        }
        Ok(())
    }
}

pub fn answer_of(input: &Path) -> Option<PathBuf> {
    ["out", "ans"].map(|it| input.with_extension(it)).into_iter().find(|path| path.exists())
}
