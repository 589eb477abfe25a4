//! Where converted games go. Nothing reaches it until every game has been read.

mod gate;
mod replace;

use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use tempfile::SpooledTempFile;

use self::replace::commit_all;
use super::collection::{Collection, spool};
use super::wthor::{Database, Solver};
use super::{
    Entry, ExistingArchive, Format, Losses, Writer, extension, has_extension, has_unwritable_packing,
    without_extension,
};
use crate::text::reason;

pub(crate) use gate::{AdmittedFile, Content, Gate, Shortfall, WriteRefusal, is_same_file};
pub(crate) use replace::{Replacement, follow_links, remove_temporary_files};

/// Where [`Interpreter::convert`](crate::Interpreter::convert) writes. It gets all or nothing.
#[derive(derive_more::Debug)]
#[debug("Output({:?})", self.path())]
pub struct Output<'a> {
    pub(crate) place: OutputPlace<'a>,
    pub(crate) is_forced: bool,
}

pub(crate) enum OutputPlace<'a> {
    File(PathBuf),

    Writer(Box<dyn Write + 'a>),
}

/// `file` is `None` for a stream.
#[derive(Debug, derive_more::Display)]
#[display("cannot write {}: {cause}", file.as_deref().unwrap_or(Path::new("the output")).display())]
pub(crate) struct WriteFailure {
    pub file: Option<PathBuf>,
    pub cause: WriteError,
}

#[derive(Debug, derive_more::From, derive_more::Display)]
pub(crate) enum WriteError {
    #[from]
    #[display("{}", reason(_0))]
    System(io::Error),
    /// The gate for writes keeps the file as it is.
    #[from(WriteRefusal)]
    #[display("{_0}, or replace it with --force")]
    Refused(Box<WriteRefusal>),
    #[display("it is a folder")]
    Folder,
    #[display("it is read-only")]
    ReadOnly,
    #[display("a WTHOR name file holds at most 65,535 names")]
    TooManyNames,
    #[display("there is no such folder")]
    NoFolder,
    /// Something else has changed the file since it was read.
    #[display("it has changed since it was read; run the command again")]
    Changed,
    /// A limit stopped the search for the theoretical score of the game with this number, from 1.
    #[display(
        "its game {game} was not solved at {depth} empty squares in time; give it longer with `--time-limit SECONDS`"
    )]
    Unsolved { game: u32, depth: u8 },
    /// The file may be neither old nor new, and all of the new one is in `copy`.
    #[display("{}; its new contents are in {}", reason(error), copy.display())]
    HalfWritten { error: io::Error, copy: PathBuf },
}

impl WriteFailure {
    pub fn of(file: Option<&Path>, error: impl Into<WriteError>) -> WriteFailure {
        WriteFailure { file: file.map(Path::to_owned), cause: error.into() }
    }
}

impl<'a> Output<'a> {
    /// A file, compressed if its name ends in `.gz`. WTHOR's two name files go beside it.
    ///
    /// It may be an input that is named as a file, if the new file keeps all that the old one held: that is
    /// how games are added to an archive. It may not be any other file that the conversion uses.
    pub fn file(path: impl Into<PathBuf>) -> Output<'a> {
        Output { place: OutputPlace::File(path.into()), is_forced: false }
    }

    /// Any stream. It cannot take WTHOR, which is three files.
    pub fn writer(writer: impl Write + 'a) -> Output<'a> {
        Output { place: OutputPlace::Writer(Box::new(writer)), is_forced: false }
    }

    /// Replaces the file even if that loses some of an input, as `--force` does.
    #[must_use]
    pub fn force(self) -> Output<'a> {
        Output { is_forced: true, ..self }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.place {
            OutputPlace::File(path) => Some(path),

            OutputPlace::Writer(_) => None,
        }
    }

    /// The error says how it does not suit what is to be written.
    pub(crate) fn check(&self, writer: Writer) -> Result<(), String> {
        let is_shared = |path: &Path| {
            let stem =
                without_extension(&path.file_name().unwrap_or_default().to_string_lossy()).to_lowercase();
            stem == "wthor" || stem == "wth"
        };
        let misuse = match (writer.format, self.path()) {
            (format, _) if !format.is_writable() => &format!("{format} files can be read but not written"),
            (format, _) if writer.with_claims && format != Format::Script => {
                "--with-claims needs --to script"
            }
            (_, Some(path)) if has_unwritable_packing(path) => {
                "zip, tar and bzip2 files can be read but not written; end the name in .gz to compress"
            }
            (Format::Wthor, None) => "WTHOR is three files, so it needs -o NAME.wtb",
            (Format::Wthor, Some(path)) if is_shared(path) => {
                "that name would replace the name files that other years share; choose another"
            }
            (Format::Wthor, Some(path)) if has_extension(path, "jou") || has_extension(path, "trn") => {
                "that is the extension of a name file; use -o NAME.wtb"
            }
            _ => return Ok(()),
        };
        Err(misuse.to_owned())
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

impl<'a> OpenOutput<'a> {
    pub fn stream(stream: Box<dyn Write + 'a>, writer: Writer) -> OpenOutput<'a> {
        OpenOutput::new(None, Collection::of_text(writer, None), Sink::Writer(spool(), stream))
    }

    /// If games are added to a WTHOR archive, `existing` says what they must fit.
    pub fn file(
        target: &AdmittedFile,
        writer: Writer,
        gate: &Gate,
        existing: Option<ExistingArchive>,
    ) -> Result<OpenOutput<'a>, WriteFailure> {
        let path = target.path();
        let collection = match writer.format {
            Format::Wthor => Collection::Wthor(Box::new(Database::new(path, gate, existing)?)),
            _ => Collection::of_text(writer, extension(&path.to_string_lossy()).as_deref()),
        };
        let sink = if has_extension(path, "gz") {
            Sink::Gzip(Box::new(GzEncoder::new(target.open()?, flate2::Compression::default())))
        } else {
            Sink::File(target.open()?)
        };
        Ok(OpenOutput::new(Some(path.to_owned()), collection, sink))
    }

    fn new(path: Option<PathBuf>, collection: Collection, sink: Sink<'a>) -> OpenOutput<'a> {
        OpenOutput { path, collection, sink: BufWriter::with_capacity(1 << 16, sink) }
    }

    pub fn add(&mut self, entry: Entry) -> Result<(), WriteFailure> {
        self.collection
            .add(entry, &mut self.sink)
            .map_err(|error| WriteFailure::of(self.path.as_deref(), error))
    }

    /// Every file is written in full before the first is renamed. Name files go first: each has its
    /// archive's stamp, so a reader can tell if the archive never followed.
    pub fn commit(mut self, losses: &mut Losses, solver: &mut Solver) -> Result<(), WriteFailure> {
        let failed = |error: io::Error| WriteFailure::of(self.path.as_deref(), error);
        let name_files = self
            .collection
            .finish(&mut self.sink, losses, solver)
            .map_err(|error| WriteFailure::of(self.path.as_deref(), error))?;
        let archive = match self.sink.into_inner().map_err(|error| failed(error.into_error()))? {
            Sink::Writer(mut spooled, mut writer) => {
                let copied = spooled.rewind().and_then(|()| io::copy(&mut spooled, &mut writer));
                return copied.and_then(|_| writer.flush()).map_err(failed);
            }
            Sink::File(file) => file,
            Sink::Gzip(packer) => packer.finish().map_err(failed)?,
        };
        let mut files = Vec::new();
        for (target, bytes) in name_files {
            files.push(target.filled_with(&bytes)?);
        }
        files.push(archive);
        commit_all(files)
    }
}
