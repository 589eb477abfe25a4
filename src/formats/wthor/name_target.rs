//! Where a WTHOR archive's names go, and which names that file must go on holding.
//!
//! An archive's names always go into the file that has its own name. That file is started afresh only if
//! plyscript wrote it for the archive that is now replaced, and no other archive reads it. Any other is
//! appended to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::NameCache;
use super::name_file::NameFile;
use super::reader::{OWN_STAMP_END, SET_STAMP};
use crate::formats::output::{follow_links, is_same_file};
use crate::formats::{
    AdmittedFile, Content, Gate, Siblings, WriteFailure, WriteRefusal, extension, has_extension,
    without_extension,
};

pub(super) struct NameTarget {
    pub extension: &'static str,
    /// The most that a name may have. Its entry has one byte more, for a closing NUL.
    pub letters: usize,
    /// Games are added to an archive, whose numbers may stand for names in a file that is not at hand.
    pub is_added_to: bool,
    pub target: AdmittedFile,
    pub base: Base,
    /// What the file has in place of the archive's own stamp, if it is not that archive's alone.
    pub other_stamp: Option<[u8; 4]>,
}

/// The names that must keep their numbers.
pub(super) enum Base {
    /// None need to, so the first game that comes from WTHOR may bring its own file.
    Open,
    /// The games have numbers, but there is no file that says what they stand for.
    Missing,
    File(Arc<NameFile>),
}

impl Base {
    pub fn file(&self) -> Option<&NameFile> {
        if let Base::File(file) = self { Some(file) } else { None }
    }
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
        let mut path = own_name_file(archive, kind);
        let linked = follow_links(archive).0;
        let is_of_two_names = archive.is_symlink() && has_extension(&linked, "wtb");
        if is_of_two_names && !is_same_file(&path, &own_name_file(&linked, kind)) && !gate.is_forced {
            return Err(WriteFailure::of(Some(archive), WriteRefusal::LinkToArchive(linked)));
        }
        let mut base = if is_added_to { Base::Missing } else { Base::Open };
        let mut other_stamp = None;
        let mut folder = Folder::of(archive, kind);
        if let Some((file, is_own)) = folder.name_file_of(&folder.archive.clone())
            && (is_own || is_added_to)
        {
            let old_path = archive.with_file_name(&file);
            let old =
                folder.read(&file, letters).map_err(|error| WriteFailure::of(Some(&old_path), error))?;
            if is_own {
                other_stamp = folder.stamp_to_keep(&old, &old_path);
                if !has_extension(&old_path, "gz") {
                    path = old_path;
                }
            }
            // A name file whose archive has gone may belong to one that has only been moved.
            if is_added_to || other_stamp.is_some() || !archive.exists() {
                base = Base::File(Arc::new(old));
            }
        }
        let target = gate.admit(&path, Content::Names)?;
        Ok(NameTarget { extension: kind, letters, is_added_to, target, base, other_stamp })
    }
}

fn own_name_file(archive: &Path, kind: &str) -> PathBuf {
    let plain = if has_extension(archive, "gz") { archive.with_extension("") } else { archive.to_owned() };
    plain.with_extension(kind)
}

/// The folder of the archive that is written, and its name files of one kind.
struct Folder<'a> {
    path: &'a Path,
    archive: String,
    kind: &'static str,
    cache: NameCache,
}

impl Folder<'_> {
    fn of<'a>(archive: &'a Path, kind: &'static str) -> Folder<'a> {
        Folder {
            path: archive.parent().filter(|folder| *folder != "").unwrap_or(Path::new(".")),
            archive: archive.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            kind,
            cache: NameCache::default(),
        }
    }

    /// The file that an archive is read with, and whether it has that archive's own name.
    fn name_file_of(&mut self, archive: &str) -> Option<(String, bool)> {
        self.cache.choose(archive, self.kind, &mut Siblings::Folder(self.path))
    }

    fn read(&mut self, file: &str, letters: usize) -> std::io::Result<NameFile> {
        self.cache.read(file, self.kind, letters + 1, &mut Siblings::Folder(self.path))
    }

    /// `None` if the name file `old` is the archive's alone, and so takes the new archive's stamp.
    fn stamp_to_keep(&mut self, old: &NameFile, old_path: &Path) -> Option<[u8; 4]> {
        let mut readers = Siblings::Folder(self.path)
            .names(|other| other != self.archive && extension(other).as_deref() == Some("wtb"));
        readers.retain(|other| {
            self.name_file_of(other).is_some_and(|(file, _)| is_same_file(&self.path.join(file), old_path))
        });
        let own_stem = without_extension(&self.archive).to_lowercase();
        let is_of_the_set = |other: &String| {
            without_extension(other)
                .to_lowercase()
                .strip_prefix(&own_stem)
                .is_some_and(|rest| !rest.is_empty())
        };
        match old.stamp() {
            _ if readers.iter().any(is_of_the_set) => Some(SET_STAMP),
            [.., OWN_STAMP_END] if readers.is_empty() && !old_path.is_symlink() => None,
            // It was this archive's, but is shared now. A stamp of zeros is nobody's.
            [.., OWN_STAMP_END] => Some([0; 4]),
            of_another_program => Some(of_another_program),
        }
    }
}
