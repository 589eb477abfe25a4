//! Where `convert` writes. Nothing reaches it until every game has been read.

use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use tempfile::SpooledTempFile;

use crate::cli::replace::{Replacement, cannot_write};
use crate::cli::{Failure, console};
use crate::fault::Status;
use crate::formats::Companion;

pub(super) struct Target {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Stdout(BufWriter<SpooledTempFile>),
    File(BufWriter<Replacement>),
    Gzip(BufWriter<Box<GzEncoder<Replacement>>>),
}

impl Target {
    pub fn new(path: Option<&Path>) -> Result<Target, Failure> {
        let Some(path) = path else {
            let sink = Sink::Stdout(BufWriter::new(SpooledTempFile::new(1 << 20)));
            return Ok(Target { path: "the output".into(), sink });
        };
        let file = Replacement::new(path).map_err(|error| cannot_write(path, &error))?;
        let sink = if has_extension(path, "gz") {
            Sink::Gzip(BufWriter::new(Box::new(GzEncoder::new(file, flate2::Compression::default()))))
        } else {
            Sink::File(BufWriter::with_capacity(1 << 16, file))
        };
        Ok(Target { path: path.to_owned(), sink })
    }

    pub fn write<T>(&mut self, with: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T, Failure> {
        let written = match &mut self.sink {
            Sink::Stdout(out) => with(out),
            Sink::File(out) => with(out),
            Sink::Gzip(out) => with(out),
        };
        written.map_err(|error| cannot_write(&self.path, &error))
    }

    /// Every file is written in full before the first is renamed.
    pub fn commit(self, companions: Vec<Companion>) -> Result<(), Failure> {
        let failed = |error| cannot_write(&self.path, &error);
        let main = match self.sink {
            Sink::Stdout(out) => return print(out).map_err(failed),
            Sink::File(out) => out.into_inner().map_err(io::Error::from),
            Sink::Gzip(out) => out.into_inner().map_err(io::Error::from).and_then(|packer| packer.finish()),
        };
        let mut files = vec![main.map_err(failed)?];
        for Companion { extension, bytes } in companions {
            let path = companion_path(&self.path, extension);
            let write = |mut file: Replacement| file.write_all(&bytes).map(|()| file);
            files.push(Replacement::new(&path).and_then(write).map_err(|error| cannot_write(&path, &error))?);
        }
        files.into_iter().try_for_each(Replacement::commit).map_err(failed)
    }
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) fn companion_path(archive: &Path, extension: &str) -> PathBuf {
    let plain = if has_extension(archive, "gz") { archive.with_extension("") } else { archive.to_owned() };
    plain.with_extension(extension)
}

fn print(out: BufWriter<SpooledTempFile>) -> io::Result<()> {
    let mut spooled = out.into_inner()?;
    spooled.rewind()?;
    let mut text = BufReader::with_capacity(1 << 16, spooled);
    if io::stdout().is_terminal() {
        return text
            .split(b'\n')
            .try_for_each(|line| line.map(|line| console::print_text(&[&line[..], b"\n"].concat())));
    }
    while let chunk @ [_, ..] = text.fill_buf()? {
        console::print(chunk, Status::Ok);
        let length = chunk.len();
        text.consume(length);
    }
    Ok(())
}
