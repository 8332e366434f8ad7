//! Writes files whole or not at all, whether the disk fills or a signal comes.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Failure, signals};

/// Makes all of these files or none, in folders that exist. It replaces nothing.
pub fn new_files(files: &[(PathBuf, &str)]) -> Result<(), Failure> {
    let _hold = signals::hold();
    for (made, (path, text)) in files.iter().enumerate() {
        let draft = draft_beside(path, text.as_bytes());
        if let Err(error) = draft.and_then(|draft| Ok(draft.persist_noclobber(path)?)) {
            for (path, _) in &files[..made] {
                let _ = fs::remove_file(path);
            }
            return Err(Failure::file("write", path, &error));
        }
    }
    Ok(())
}

/// Changes what a file holds. Its links, owner and permissions stay as they are.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    try_replace(path, bytes).map_err(|error| Failure::file("write", path, &error))
}

fn try_replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path)?;
    let metadata = fs::metadata(&target)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    // Opened first, since the right to rename a file is not the right to change it.
    let file = File::options().read(true).write(true).open(&target)?;
    let _hold = signals::hold();
    // Renaming a draft over the file is safe even from a power cut, so it is done where it can be.
    match draft_beside(&target, bytes) {
        Ok(draft) if takes_identity(draft.as_file(), &metadata) => {
            drop(file);
            draft.persist(&target)?;
            Ok(())
        }
        Err(error) if error.kind() != io::ErrorKind::PermissionDenied => Err(error),
        _ => overwrite(file, bytes),
    }
}

/// A file in the same folder, as readable as any that the user makes. It is removed when dropped.
fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Gives a draft the owner and permissions of a file, and says whether it can now stand for it.
#[cfg(unix)]
fn takes_identity(draft: &File, file: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    file.nlink() == 1
        && fchown(draft, Some(file.uid()), Some(file.gid())).is_ok()
        && draft.set_permissions(file.permissions()).is_ok()
}

/// The standard library can neither count a file's links nor copy its access list here.
#[cfg(not(unix))]
fn takes_identity(_: &File, _: &Metadata) -> bool {
    false
}

/// Writes into the file itself, and puts the old bytes back if that fails.
fn overwrite(mut file: File, bytes: &[u8]) -> io::Result<()> {
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    let mut fill = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    fill(bytes).inspect_err(|_| drop(fill(&old)))
}
