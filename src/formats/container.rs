//! Opens plain, gzip and zip files alike, and finds the files that lie beside one.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::Stream;
use crate::fault::ReadError;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const ZIP_MAGICS: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];

/// A file on disk, or a stream that can be read only once.
pub(crate) enum Unopened<'a> {
    File(&'a Path),
    Stream(Box<dyn Read + 'a>),
}

/// The other files in the same folder, on disk or within a zip file.
pub(crate) enum Siblings<'a> {
    None,
    Folder(&'a Path),
    Archive { archive: &'a mut ZipArchive<SharedFile<'a>>, folder: &'a str },
}

impl Siblings<'_> {
    /// Their names, in order.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = match self {
            Siblings::None => Vec::new(),
            Siblings::Folder(folder) => {
                let entries = fs::read_dir(folder).into_iter().flatten().flatten();
                entries
                    .filter(|entry| entry.path().is_file())
                    .filter_map(|entry| entry.file_name().into_string().ok())
                    .collect()
            }
            Siblings::Archive { archive, folder } => member_names(archive)
                .iter()
                .filter_map(|(name, _)| name.strip_prefix(folder).filter(|rest| !rest.contains('/')))
                .map(str::to_owned)
                .collect(),
        };
        names.sort();
        names
    }

    /// Up to `limit` bytes of one of them, decompressed.
    pub fn read(&mut self, name: &str, limit: u64) -> io::Result<Vec<u8>> {
        let stream = match self {
            Siblings::None => return Err(io::ErrorKind::NotFound.into()),
            Siblings::Folder(folder) => Stream::new(File::open(folder.join(name))?),
            Siblings::Archive { archive, folder } => {
                Stream::new(archive.by_name(&format!("{folder}{name}"))?)
            }
        };
        let mut bytes = Vec::new();
        gunzipped(stream).into_reader().take(limit).read_to_end(&mut bytes)?;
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

/// Calls `visit` with the name and contents of the file, or of each wanted member of a zip file.
pub(crate) fn open_each(
    name: &str,
    unopened: Unopened,
    wanted: impl Fn(&str) -> bool,
    mut visit: impl FnMut(&str, Result<(Stream, Siblings), ReadError>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (mut stream, path) = match unopened {
        Unopened::Stream(reader) => (Stream::new(reader), None),
        Unopened::File(path) => match File::open(path) {
            Ok(file) => (Stream::new(file), Some(path)),
            Err(error) => return visit(name, Err(error.into())),
        },
    };
    if !ZIP_MAGICS.iter().any(|magic| stream.peek(4).starts_with(magic)) {
        let folder =
            path.and_then(Path::parent).map(|folder| if folder == "" { Path::new(".") } else { folder });
        return visit(name, Ok((gunzipped(stream), folder.map_or(Siblings::None, Siblings::Folder))));
    }
    let visited = seekable(stream, path)
        .map_err(ReadError::from)
        .and_then(|file| open_members(name, &file, wanted, &mut visit));
    visited.unwrap_or_else(|error| visit(name, Err(error)))
}

fn gunzipped(mut stream: Stream) -> Stream {
    if stream.peek(2).starts_with(GZIP_MAGIC) {
        Stream::new(MultiGzDecoder::new(stream.into_reader()))
    } else {
        stream
    }
}

/// A zip file is read from its end, so one that comes through a pipe is first put on disk.
fn seekable(stream: Stream, path: Option<&Path>) -> io::Result<File> {
    if let Some(path) = path.filter(|path| path.is_file()) {
        return File::open(path);
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut stream.into_reader(), &mut copy)?;
    Ok(copy)
}

fn member_names(archive: &ZipArchive<SharedFile>) -> Vec<(String, usize)> {
    (0..archive.len())
        .filter_map(|index| Some((archive.name_for_index(index)?.ok()?.into_owned(), index)))
        .collect()
}

fn open_members(
    name: &str,
    file: &File,
    wanted: impl Fn(&str) -> bool,
    visit: &mut impl FnMut(&str, Result<(Stream, Siblings), ReadError>) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, ReadError> {
    let mut archive = ZipArchive::new(SharedFile { file, position: 0 }).map_err(io::Error::from)?;
    let mut members = member_names(&archive);
    members.retain(|(member, _)| {
        !member.ends_with('/') && !member.split('/').any(|part| part.starts_with('.') && part.len() > 2)
    });
    // A lone file is read whatever its name, as it would be if it were not zipped.
    if members.len() > 1 {
        members.retain(|(member, _)| wanted(member));
    }
    if members.is_empty() {
        return Err(ReadError::NothingKnownInZip);
    }
    members.sort();
    Ok(members.iter().try_for_each(|(member, index)| {
        let folder = &member[..member.rfind('/').map_or(0, |slash| slash + 1)];
        let mut beside = archive.clone();
        let siblings = Siblings::Archive { archive: &mut beside, folder };
        let opened = archive.by_index(*index).map(|contents| (gunzipped(Stream::new(contents)), siblings));
        visit(&format!("{name}/{member}"), opened.map_err(|error| io::Error::from(error).into()))
    }))
}
