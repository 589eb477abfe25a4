//! File names, and the files that a folder stands for.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Format;
use crate::language::ReadError;

/// The extensions of a single compressed file.
const COMPRESSIONS: [&str; 2] = ["gz", "bz2"];

/// The extensions of a file that holds other files.
const BUNDLES: [&str; 5] = ["zip", "tar", "tgz", "tbz", "tbz2"];

/// A file name's extension in lower case, looking through a final `.gz` or `.bz2`.
pub(crate) fn extension(name: &str) -> Option<String> {
    let path = Path::new(name);
    let plain = if is_compressed(path) { Path::new(path.file_stem()?) } else { path };
    Some(plain.extension()?.to_string_lossy().to_ascii_lowercase())
}

fn is_compressed(path: &Path) -> bool {
    COMPRESSIONS.iter().any(|compression| has_extension(path, compression))
}

fn is_bundle(name: &str) -> bool {
    extension(name).is_some_and(|extension| BUNDLES.contains(&extension.as_str()))
}

/// Whether the name is that of a file which must be unpacked to be read.
pub(crate) fn is_packed(path: &Path) -> bool {
    is_compressed(path) || is_bundle(&path.to_string_lossy())
}

/// Whether the name asks for a packing that is read, but never written. Only gzip is written.
pub(crate) fn has_unwritable_packing(path: &Path) -> bool {
    has_extension(path, "bz2") || is_bundle(&path.to_string_lossy())
}

/// A file's name without its extension, and without any `.gz` or `.bz2` after that.
pub(crate) fn without_extension(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((plain, _)) if is_compressed(Path::new(name)) => without_extension(plain),
        Some((stem, _)) => stem,
        None => name,
    }
}

/// Whether the name ends so, in any letter case.
pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether a folder or a zip file stands for its file of this name.
pub(crate) fn is_game_file(name: &str) -> bool {
    Format::of_file(name).is_some() || is_bundle(name)
}

/// The files under a folder whose paths are wanted, in name order. Hidden ones are passed over.
pub(crate) fn files_in(
    folder: &Path,
    wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Result<PathBuf, (PathBuf, ReadError)>> {
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_wanted = move |path: &Path| wanted(&path.to_string_lossy());
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(move |entry| entry.depth() == 0 || !is_hidden(entry.path())).filter_map(move |entry| {
        match entry {
            Ok(entry) => {
                (entry.file_type().is_file() && is_wanted(entry.path())).then(|| Ok(entry.into_path()))
            }
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // A dangling link matters only if it stands for a game file.
                let dangling = error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::NotFound);
                let error = error.into_io_error().map_or(ReadError::LinkLoop, ReadError::from);
                (!is_hidden(&path) && (!dangling || is_wanted(&path))).then_some(Err((path, error)))
            }
        }
    })
}

/// Whether it is one of the files of names that lie beside a WTHOR archive.
pub(crate) fn is_name_file(name: &str) -> bool {
    matches!(extension(name).as_deref(), Some("jou" | "trn"))
}
