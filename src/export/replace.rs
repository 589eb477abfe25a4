//! Writes a file whole or not at all: through a temporary file beside it, and a rename.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::WriteFailure;
use crate::fault::WriteError;

/// Dropping it leaves the target as it was.
pub(super) struct Replacement {
    target: PathBuf,
    file: NamedTempFile,
    /// A device or a pipe, which a rename would destroy.
    is_special: bool,
    _temporary: Temporary,
}

impl Replacement {
    pub fn new(target: &Path) -> Result<Replacement, WriteError> {
        let existing = fs::metadata(target).ok();
        match &existing {
            Some(folder) if folder.is_dir() => return Err(WriteError::Folder),
            Some(file) if file.permissions().readonly() => return Err(WriteError::ReadOnly),
            _ => {}
        }
        let is_special = existing.as_ref().is_some_and(|existing| !existing.is_file());
        // A link is followed, so that it stays a link.
        let target =
            fs::canonicalize(target).ok().filter(|_| !is_special).unwrap_or_else(|| target.to_owned());
        let folder = if is_special { std::env::temp_dir() } else { target.with_file_name(".") };
        // Unlike the library's own, a file made in this way has the user's usual permissions.
        let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().prefix(".plyscript-").make_in(folder, create)?;
        if let Some(existing) = existing.filter(|_| !is_special) {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Replacement { target, is_special, _temporary: Temporary::new(file.path()), file })
    }

    pub fn commit(mut self) -> io::Result<()> {
        if self.is_special {
            self.file.rewind()?;
            return io::copy(&mut self.file, &mut File::create(&self.target)?).map(drop);
        }
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target).map(drop).map_err(|failed| failed.error)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file().flush()
    }
}

pub(crate) fn replace(target: &Path, bytes: &[u8]) -> Result<(), WriteFailure> {
    let write = |mut file: Replacement| Ok(file.write_all(bytes).and_then(|()| file.commit())?);
    Replacement::new(target).and_then(write).map_err(|error| WriteFailure::of(Some(target), error))
}

fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a program that is about to exit without dropping them. While the result lives, no more are made.
#[cfg(feature = "cli")]
pub(crate) fn remove_temporary_files() -> impl Sized {
    let files = temporary_files();
    files.iter().for_each(|path| drop(fs::remove_file(path)));
    files
}

/// While this lives, the file is among the temporary ones.
struct Temporary(PathBuf);

impl Temporary {
    fn new(path: &Path) -> Temporary {
        temporary_files().push(path.to_owned());
        Temporary(path.to_owned())
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        temporary_files().retain(|path| *path != self.0);
    }
}
