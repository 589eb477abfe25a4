//! Where converted games go. Nothing reaches it until every game has been read.

use std::fmt;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use tempfile::SpooledTempFile;

use super::collection::spool;
use super::replace::Replacement;
use super::{Collection, Companion, Entry, Losses, Writer};
use crate::fault::WriteError;
use crate::formats::{Format, extension, has_extension};

/// Where [`Interpreter::convert`](crate::Interpreter::convert) writes. It gets all or nothing.
pub struct Output<'a>(Place<'a>);

enum Place<'a> {
    File(PathBuf),
    Writer(Box<dyn Write + 'a>),
}

/// An output that does not suit what is to be written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Misuse {
    ReadOnlyFormat(Format),
    ClaimsOutsideScript,
    Zip,
    WthorWithoutFile,
    SharedNames,
    NameFileExtension,
}

/// `file` is `None` for a stream.
#[derive(Debug)]
pub(crate) struct WriteFailure {
    pub file: Option<PathBuf>,
    pub error: WriteError,
}

impl WriteFailure {
    pub fn of(file: Option<&Path>, error: impl Into<WriteError>) -> WriteFailure {
        WriteFailure { file: file.map(Path::to_owned), error: error.into() }
    }
}

impl<'a> Output<'a> {
    /// A file, compressed if its name ends in `.gz`. WTHOR's two name files go beside it.
    pub fn file(path: impl Into<PathBuf>) -> Output<'a> {
        Output(Place::File(path.into()))
    }

    /// Any stream. It cannot take WTHOR, which is three files.
    pub fn writer(writer: impl Write + 'a) -> Output<'a> {
        Output(Place::Writer(Box::new(writer)))
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Place::File(path) = &self.0 { Some(path) } else { None }
    }

    pub(crate) fn check(&self, writer: Writer) -> Result<(), Misuse> {
        let is_shared = |path| {
            let names = companion_path(path, "jou");
            names
                .file_stem()
                .is_some_and(|stem| stem.eq_ignore_ascii_case("wthor") || stem.eq_ignore_ascii_case("wth"))
        };
        Err(match (writer.format, self.path()) {
            (format, _) if !format.is_writable() => Misuse::ReadOnlyFormat(format),
            (format, _) if writer.with_claims && format != Format::Script => Misuse::ClaimsOutsideScript,
            (_, Some(path)) if has_extension(path, "zip") => Misuse::Zip,
            (Format::Wthor, None) => Misuse::WthorWithoutFile,
            (Format::Wthor, Some(path)) if is_shared(path) => Misuse::SharedNames,
            (Format::Wthor, Some(path)) if has_extension(path, "jou") || has_extension(path, "trn") => {
                Misuse::NameFileExtension
            }
            _ => return Ok(()),
        })
    }

    pub(crate) fn open(self, writer: Writer) -> Result<OpenOutput<'a>, WriteFailure> {
        let path = self.path().map(Path::to_owned);
        let collection = Collection::new(
            writer,
            path.as_ref().and_then(|path| extension(&path.to_string_lossy())).as_deref(),
        );
        let sink = match self.0 {
            Place::Writer(writer) => Sink::Writer(spool(), writer),
            Place::File(path) => {
                match Replacement::new(&path).map_err(|error| WriteFailure::of(Some(&path), error))? {
                    file if has_extension(&path, "gz") => {
                        Sink::Gzip(Box::new(GzEncoder::new(file, flate2::Compression::default())))
                    }
                    file => Sink::File(file),
                }
            }
        };
        Ok(OpenOutput { path, collection, sink: BufWriter::with_capacity(1 << 16, sink) })
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Output").field(&self.path()).finish()
    }
}

pub(crate) struct OpenOutput<'a> {
    path: Option<PathBuf>,
    collection: Collection,
    sink: BufWriter<Sink<'a>>,
}

enum Sink<'a> {
    Writer(SpooledTempFile, Box<dyn Write + 'a>),
    File(Replacement),
    Gzip(Box<GzEncoder<Replacement>>),
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Sink::Writer(spooled, _) => spooled.write(bytes),
            Sink::File(file) => file.write(bytes),
            Sink::Gzip(packer) => packer.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl OpenOutput<'_> {
    pub fn add(&mut self, entry: Entry) -> Result<(), WriteFailure> {
        self.collection
            .add(entry, &mut self.sink)
            .map_err(|error| WriteFailure::of(self.path.as_deref(), error))
    }

    /// Every file is written in full before the first is renamed. Name files go first: each has its
    /// archive's stamp, so a reader can tell if the archive never followed.
    pub fn commit(mut self, losses: &mut Losses) -> Result<(), WriteFailure> {
        let failed = |error: io::Error| WriteFailure::of(self.path.as_deref(), error);
        let companions = self
            .collection
            .finish(&mut self.sink, losses)
            .map_err(|error| WriteFailure::of(self.path.as_deref(), error))?;
        let mut files = vec![match self.sink.into_inner().map_err(|error| failed(error.into_error()))? {
            Sink::Writer(mut spooled, mut writer) => {
                let copied = spooled.rewind().and_then(|()| io::copy(&mut spooled, &mut writer));
                return copied.and_then(|_| writer.flush()).map_err(failed);
            }
            Sink::File(file) => file,
            Sink::Gzip(packer) => packer.finish().map_err(failed)?,
        }];
        for (Companion { extension, bytes }, archive) in companions.into_iter().zip(self.path.iter().cycle())
        {
            let path = companion_path(archive, extension);
            let write = |mut file: Replacement| Ok(file.write_all(&bytes).map(|()| file)?);
            files.push(
                Replacement::new(&path)
                    .and_then(write)
                    .map_err(|error| WriteFailure::of(Some(&path), error))?,
            );
        }
        files
            .into_iter()
            .rev()
            .try_for_each(Replacement::commit)
            .map_err(|error| WriteFailure::of(self.path.as_deref(), error))
    }
}

fn companion_path(archive: &Path, extension: &str) -> PathBuf {
    let plain = if has_extension(archive, "gz") { archive.with_extension("") } else { archive.to_owned() };
    plain.with_extension(extension)
}
