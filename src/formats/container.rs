//! Opens plain, compressed, zip and tar files alike, and finds the files that lie beside one.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;

use bzip2::read::MultiBzDecoder;
use zip::ZipArchive;

use super::foreign::office_file;
use super::gzip::Gunzip;
use super::{Stream, is_name_file, tar};
use crate::language::ReadError;

const BZIP2_MAGIC_BYTES: usize = 4;
const ZIP_MAGICS: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];

/// How many zip and tar files may lie one inside another.
const BUNDLE_DEPTH_LIMIT: usize = 3;
/// The most that is put on disk of a zip file that is itself compressed.
const INNER_ZIP_BYTES_LIMIT: u64 = 1 << 30;

/// A file on disk, or a stream that can be read only once.
pub(crate) enum Unopened<'a> {
    File(&'a Path),
    Stream(Box<dyn Read + 'a>),
}

/// The other files in the same folder, on disk or within a zip file.
pub(crate) enum Siblings<'a> {
    None,
    Folder(&'a Path),
    /// Files in memory, each under its whole name. `folder` is what those beside this one start with.
    Held {
        files: &'a [(&'a str, &'a [u8])],
        bundle: &'a str,
        folder: &'a str,
    },
    Archive {
        archive: &'a mut ZipArchive<SharedFile<'a>>,
        zip: &'a str,
        folder: &'a str,
    },
}

impl Siblings<'_> {
    /// What tells this folder or zip file from others, and what the names in this folder of it start with.
    pub fn place(&self) -> (Cow<'_, str>, &str) {
        match self {
            Siblings::None => ("".into(), ""),
            Siblings::Folder(folder) => (folder.to_string_lossy(), ""),
            Siblings::Archive { zip: bundle, folder, .. } | Siblings::Held { bundle, folder, .. } => {
                ((*bundle).into(), folder)
            }
        }
    }

    /// The wanted names in the folder, or in the whole zip file.
    pub fn names(&self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        match self {
            Siblings::None => Vec::new(),
            Siblings::Held { files, .. } => {
                files.iter().map(|&(name, _)| name.to_owned()).filter(|name| wanted(name)).collect()
            }
            Siblings::Folder(folder) => {
                let entries = fs::read_dir(folder).into_iter().flatten().flatten();
                let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
                names.filter(|name| wanted(name) && folder.join(name).is_file()).collect()
            }
            Siblings::Archive { archive, .. } => {
                member_names(archive).into_iter().map(|(name, _)| name).filter(|name| wanted(name)).collect()
            }
        }
    }

    /// Up to `limit` bytes of one of them, decompressed.
    pub fn read(&mut self, name: &str, limit: u64) -> io::Result<Vec<u8>> {
        let stream = match self {
            Siblings::None => return Err(io::ErrorKind::NotFound.into()),
            Siblings::Folder(folder) => Stream::new(File::open(folder.join(name))?),
            Siblings::Held { files, .. } => {
                Stream::new(files.iter().find(|(own, _)| *own == name).ok_or(io::ErrorKind::NotFound)?.1)
            }
            Siblings::Archive { archive, .. } => Stream::new(archive.by_name(name)?),
        };
        let mut bytes = Vec::new();
        decompressed(stream).into_reader().take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// A handle with a position of its own, so that a zip file's members can be read side by side.
#[derive(Clone)]
pub(crate) struct SharedFile<'a> {
    file: &'a File,
    position: u64,
}

impl Read for SharedFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.seek(io::SeekFrom::Start(self.position))?;
        let count = self.file.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for SharedFile<'_> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(io::SeekFrom::Start(self.position))?;
        self.position = self.file.seek(to)?;
        Ok(self.position)
    }
}

pub(crate) type VisitFile<'a> =
    dyn FnMut(&str, Result<(Stream, Siblings), ReadError>) -> ControlFlow<()> + 'a;

/// Takes files apart, however they are packed.
pub(crate) struct Unpacker<'a, 'v> {
    /// Whether the member of a zip or a tar file that has this name is read.
    pub wanted: &'a dyn Fn(&str) -> bool,
    /// Gets the name and the contents of each plain file.
    pub visit: &'a mut VisitFile<'v>,
}

impl Unpacker<'_, '_> {
    /// Visits the file, or each wanted member of it.
    pub fn open_each(&mut self, name: &str, unopened: Unopened) -> ControlFlow<()> {
        let (mut stream, path) = match unopened {
            Unopened::Stream(reader) => (Stream::new(reader), None),
            Unopened::File(path) => match File::open(path) {
                Ok(file) => (Stream::new(file), Some(path)),
                Err(error) => return (self.visit)(name, Err(error.into())),
            },
        };
        if !is_zip(&mut stream) {
            let folder =
                path.and_then(Path::parent).map(|folder| if folder == "" { Path::new(".") } else { folder });
            return self.open_packed(name, stream, folder.map_or(Siblings::None, Siblings::Folder), 0);
        }
        let file = path
            .filter(|path| path.is_file())
            .map_or_else(|| on_disk(stream, u64::MAX), |path| Ok(File::open(path)?));
        file.and_then(|file| self.open_zip(name, &file, 1))
            .unwrap_or_else(|error| (self.visit)(name, Err(error)))
    }

    /// For what may be compressed, and then a zip or a tar file, within so many of those.
    pub(super) fn open_packed(
        &mut self,
        name: &str,
        stream: Stream,
        siblings: Siblings,
        depth: usize,
    ) -> ControlFlow<()> {
        let mut stream = decompressed(stream);
        let is_tar = tar::is_tar(&mut stream, name);
        let visited = if !is_tar && !is_zip(&mut stream) {
            return (self.visit)(name, Ok((stream, siblings)));
        } else if depth == BUNDLE_DEPTH_LIMIT {
            Err(ReadError::BundlesTooDeep { limit: BUNDLE_DEPTH_LIMIT })
        } else if is_tar {
            self.open_tar(name, stream, depth + 1)
        } else {
            on_disk(stream, INNER_ZIP_BYTES_LIMIT).and_then(|file| self.open_zip(name, &file, depth + 1))
        };
        visited.unwrap_or_else(|error| (self.visit)(name, Err(error)))
    }

    /// Visits each of some files in memory, but for WTHOR's name files, which the others find beside them.
    /// They lie in `bundle`, if that is not empty.
    pub fn open_held(&mut self, bundle: &str, files: &[(&str, &[u8])], depth: usize) -> ControlFlow<()> {
        let has_archive = files.iter().any(|(name, _)| !is_name_file(name));
        files.iter().filter(|(name, _)| !has_archive || !is_name_file(name)).try_for_each(|&(name, bytes)| {
            let path = if bundle.is_empty() { name.to_owned() } else { format!("{bundle}/{name}") };
            let siblings = Siblings::Held { files, bundle, folder: folder_of(name) };
            self.open_packed(&path, Stream::new(bytes), siblings, depth)
        })
    }

    fn open_zip(&mut self, name: &str, file: &File, depth: usize) -> Result<ControlFlow<()>, ReadError> {
        let mut archive = ZipArchive::new(SharedFile { file, position: 0 }).map_err(io::Error::from)?;
        // The library shows only the last member of each name.
        if archive.has_duplicate_names() {
            return Err(ReadError::RepeatedZipMember);
        }
        let mut members = member_names(&archive);
        members.retain(|(member, _)| !member.ends_with('/') && !is_hidden(member));
        members.sort();
        if let Some(kind) = members.iter().find_map(|(member, _)| office_file(member)) {
            return Err(ReadError::Foreign(kind));
        }
        // A lone file is read whatever its name, as it would be if it were not zipped.
        if members.len() > 1 {
            members.retain(|(member, _)| (self.wanted)(&format!("{name}/{member}")));
        }
        if members.is_empty() {
            return Err(ReadError::NothingKnownInZip);
        }
        Ok(members.iter().try_for_each(|(member, index)| {
            let folder = folder_of(member);
            let mut beside = archive.clone();
            let siblings = Siblings::Archive { archive: &mut beside, zip: name, folder };
            let path = format!("{name}/{member}");
            match archive.by_index(*index) {
                Ok(contents) => self.open_packed(&path, Stream::new(contents), siblings, depth),
                Err(error) => (self.visit)(&path, Err(io::Error::from(error).into())),
            }
        }))
    }
}

/// What the names of the members beside this one start with.
fn folder_of(member: &str) -> &str {
    &member[..member.rfind('/').map_or(0, |slash| slash + 1)]
}

/// Whether a member is hidden, or lies in a hidden folder.
pub(super) fn is_hidden(member: &str) -> bool {
    member.split('/').any(|part| part.starts_with('.') && part.len() > 2)
}

fn is_zip(stream: &mut Stream) -> bool {
    ZIP_MAGICS.iter().any(|magic| stream.peek_lines(magic.len()).starts_with(magic))
}

fn decompressed(mut stream: Stream) -> Stream {
    match stream.peek_lines(BZIP2_MAGIC_BYTES) {
        [0x1f, 0x8b, ..] => Stream::new(Gunzip::new(stream.into_reader())),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Stream::new(MultiBzDecoder::new(stream.into_reader())),
        _ => stream,
    }
}

/// A zip file is read from its end, so one that comes as a stream is first put on disk.
fn on_disk(stream: Stream, limit: u64) -> Result<File, ReadError> {
    let mut copy = tempfile::tempfile()?;
    let length = io::copy(&mut stream.into_reader().take(limit), &mut copy)?;
    if length < limit { Ok(copy) } else { Err(ReadError::InnerZipTooLarge { limit }) }
}

fn member_names(archive: &ZipArchive<SharedFile>) -> Vec<(String, usize)> {
    (0..archive.len())
        .filter_map(|index| Some((archive.name_for_index(index)?.ok()?.into_owned(), index)))
        .collect()
}
