//! Writes a file whole or not at all: through a temporary file beside it, and a rename.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::{AdmittedFile, WriteError, WriteFailure};

/// Dropping it leaves the target as it was.
pub(crate) struct Replacement {
    admitted: AdmittedFile,
    /// Where that target's links end.
    target: PathBuf,
    file: NamedTempFile,
    way: Way,
    temporary: Temporary,
}

/// How the finished bytes reach the target.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Rename,
    /// For a file whose other links or owner a rename would lose.
    Overwrite,
    /// For a device, a pipe or an open descriptor, which a rename would destroy.
    Append,
    Stdout,
    Stderr,
}

impl Replacement {
    pub(super) fn new(admitted: &AdmittedFile) -> Result<Replacement, WriteError> {
        let existing = fs::metadata(admitted.path()).ok();
        let (target, descriptor) = follow_links(admitted.path());
        let mut way = match (&existing, descriptor) {
            (_, Some(1)) => Way::Stdout,
            (_, Some(2)) => Way::Stderr,
            (Some(folder), _) if folder.is_dir() => return Err(WriteError::Folder),
            (Some(file), None) if file.permissions().readonly() => return Err(WriteError::ReadOnly),
            (Some(file), _) if !file.is_file() || descriptor.is_some() => Way::Append,
            _ => Way::Rename,
        };
        let folder = if way == Way::Rename { target.with_file_name(".") } else { std::env::temp_dir() };
        if !folder.is_dir() {
            return Err(WriteError::NoFolder);
        }
        // Unlike the library's own, a file made in this way has the user's usual permissions.
        let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().prefix(".plyscript-").make_in(folder, create)?;
        if let Some(existing) = existing.filter(|_| way == Way::Rename) {
            if !can_stand_in(file.as_file(), &existing) {
                way = Way::Overwrite;
            }
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Replacement {
            admitted: admitted.clone(),
            target,
            way,
            temporary: Temporary::new(file.path()),
            file,
        })
    }

    pub fn commit(self) -> Result<(), WriteFailure> {
        commit_all(vec![self])
    }

    fn take_the_place(mut self) -> Result<(), WriteError> {
        self.file.rewind()?;
        let mut copy_to = |out: &mut dyn Write| io::copy(&mut self.file, out).and_then(|_| out.flush());
        match self.way {
            Way::Stdout => copy_to(&mut io::stdout())?,
            Way::Stderr => copy_to(&mut io::stderr())?,
            Way::Append => copy_to(&mut File::options().append(true).open(&self.target)?)?,
            Way::Overwrite => self.overwrite()?,
            Way::Rename => {
                self.file.as_file().sync_all()?;
                self.file.persist(&self.target).map_err(|failed| failed.error)?;
            }
        }
        Ok(())
    }

    /// This is not one step, so the finished copy stays beside the target until it has worked.
    fn overwrite(mut self) -> Result<(), WriteError> {
        let mut target = File::options().write(true).open(&self.target)?;
        self.file.as_file().sync_all()?;
        drop(self.temporary);
        let copied = io::copy(&mut self.file, &mut target)
            .and_then(|length| target.set_len(length))
            .and_then(|()| target.sync_all());
        copied.map_err(|error| match self.file.keep() {
            Ok((_, copy)) => WriteError::HalfWritten { error, copy },
            Err(_) => error.into(),
        })
    }
}

/// Where a path's links end, so that a link stays one. If they lead through one of this process's
/// descriptors, as `/dev/stdout` does, also its number.
pub(crate) fn follow_links(path: &Path) -> (PathBuf, Option<u32>) {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = fs::canonicalize(path.with_file_name(".")).unwrap_or_default();
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            let number = path.file_name().and_then(|name| name.to_str()?.parse().ok());
            return (path, number);
        }
        let Ok(next) = fs::read_link(&path) else { break };
        path = folder.join(next);
    }
    (path, None)
}

/// Gives `new` the owner of the `old` file, and tells whether renaming it then loses nothing.
#[cfg(unix)]
fn can_stand_in(new: &File, old: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    let has_owner = new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
    old.nlink() == 1
        && (has_owner || std::os::unix::fs::fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

#[cfg(not(unix))]
fn can_stand_in(_: &File, _: &fs::Metadata) -> bool {
    true
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file().flush()
    }
}

/// Puts finished files in their places, in order. An interrupt waits until all of them are there.
pub(super) fn commit_all(files: Vec<Replacement>) -> Result<(), WriteFailure> {
    // A pipe may never be read, so nothing waits for one.
    let are_all_plain = files.iter().all(|file| matches!(file.way, Way::Rename | Way::Overwrite));
    let _no_interrupt = are_all_plain.then(committing);
    for file in &files {
        file.admitted
            .check_unchanged()
            .map_err(|error| WriteFailure::of(Some(file.admitted.path()), error))?;
    }
    for file in files {
        let path = file.admitted.path().to_owned();
        file.take_the_place().map_err(|error| WriteFailure::of(Some(&path), error))?;
    }
    Ok(())
}

fn committing() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a program that is about to exit without dropping them. While the result lives, no more are made.
pub(crate) fn remove_temporary_files() -> impl Sized {
    let no_commit = committing();
    let files = temporary_files();
    files.iter().for_each(|path| drop(fs::remove_file(path)));
    (no_commit, files)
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
