//! What a user can name as input, and the files that a folder stands for.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// A file or a folder.
    Path(PathBuf),
    Stdin,
    /// Text that is already in memory, such as the script of `-e`. With no format it is detected.
    Bytes {
        name: String,
        bytes: Vec<u8>,
        format: Option<crate::formats::Format>,
    },
    /// Cells and the side to move.
    Position(String),
}

/// A file name's extension in lower case, looking through a final `.gz`.
pub(crate) fn extension(name: &str) -> Option<String> {
    let name = name.to_ascii_lowercase();
    let extension = Path::new(name.strip_suffix(".gz").unwrap_or(&name)).extension()?;
    Some(extension.to_string_lossy().into_owned())
}

/// The files under a folder whose names are wanted, in name order. Hidden ones are passed over.
pub(crate) fn files_in(
    folder: &Path,
    wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Result<PathBuf, (PathBuf, io::Error)>> {
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_wanted = move |path: &Path| path.file_name().is_some_and(|name| wanted(&name.to_string_lossy()));
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(move |entry| entry.depth() == 0 || !is_hidden(entry.path())).filter_map(move |entry| {
        match entry {
            Ok(entry) => {
                (entry.file_type().is_file() && is_wanted(entry.path())).then(|| Ok(entry.into_path()))
            }
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let error = error
                    .into_io_error()
                    .unwrap_or_else(|| io::Error::other("the link leads back to a folder above it"));
                // A dangling link matters only if it stands for a game file.
                let dangling = error.kind() == io::ErrorKind::NotFound;
                (!is_hidden(&path) && (!dangling || is_wanted(&path))).then_some(Err((path, error)))
            }
        }
    })
}
