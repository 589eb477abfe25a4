//! Where a WTHOR archive's names go, and which names that file must go on holding.
//!
//! An archive's names always go into the file that has its own name. That file is started afresh only if
//! plyscript wrote it for the archive that is now replaced, and no other archive reads it. Any other is
//! appended to.

use std::path::Path;
use std::sync::Arc;

use crate::export::gate::is_same_file;
use crate::export::{Content, Gate, Target, WriteFailure};
use crate::formats::wthor::{OWN_STAMP_END, SET_STAMP};
use crate::formats::{NameCache, NameFile, Siblings, extension, has_extension, without_extension};

pub(super) struct NameTarget {
    pub extension: &'static str,
    pub target: Target,
    /// The names that must keep their numbers. It is `Some(None)` if an archive with no names is added to.
    pub base: Option<Option<Arc<NameFile>>>,
    /// What the file has in place of the archive's own stamp, if it is not that archive's alone.
    pub other_stamp: Option<[u8; 4]>,
}

impl NameTarget {
    /// For the names of so many letters that go beside `archive`, which `is_added_to` or else made anew.
    pub fn of(
        archive: &Path,
        kind: &'static str,
        letters: usize,
        is_added_to: bool,
        gate: &Gate,
    ) -> Result<NameTarget, WriteFailure> {
        let folder = archive.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let name = archive.file_name().unwrap_or_default().to_string_lossy();
        let mut siblings = Siblings::Folder(folder);
        let mut cache = NameCache::default();
        let plain =
            if has_extension(archive, "gz") { archive.with_extension("") } else { archive.to_owned() };
        let mut path = plain.with_extension(kind);
        let mut base = is_added_to.then_some(None);
        let mut other_stamp = None;
        if let Some((file, is_own)) =
            cache.choose(&name, kind, &mut siblings).filter(|&(_, is_own)| is_own || is_added_to)
        {
            let old_path = archive.with_file_name(&file);
            let old = NameFile::read(&mut siblings, &file, letters + 1)
                .map_err(|error| WriteFailure::of(Some(&old_path), error))?;
            if is_own {
                let mut readers =
                    siblings.names(|other| other != name && extension(other).as_deref() == Some("wtb"));
                readers.retain(|other| {
                    cache
                        .choose(other, kind, &mut siblings)
                        .is_some_and(|(read, _)| is_same_file(&folder.join(read), &old_path))
                });
                let is_of_the_set = |other: &String| {
                    let stem = without_extension(other).to_lowercase();
                    stem.strip_prefix(&without_extension(&name).to_lowercase())
                        .is_some_and(|rest| !rest.is_empty())
                };
                other_stamp = match old.stamp() {
                    _ if readers.iter().any(is_of_the_set) => Some(SET_STAMP),
                    [.., OWN_STAMP_END] if readers.is_empty() && !old_path.is_symlink() => None,
                    [.., OWN_STAMP_END] => Some([0; 4]),
                    foreign => Some(foreign),
                };
                if !has_extension(&old_path, "gz") {
                    path = old_path;
                }
            }
            if is_added_to || other_stamp.is_some() || !archive.exists() {
                base = Some(Some(Arc::new(old)));
            }
        }
        Ok(NameTarget { extension: kind, target: gate.admit(&path, Content::Names)?, base, other_stamp })
    }
}
