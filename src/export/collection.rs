//! Gathers written games into one file.

use std::io::Write;

use tempfile::SpooledTempFile;

use super::{Entry, Losses, Writer, csv, wthor};
use crate::fault::WriteError;
use crate::formats::Format;

/// A file that goes beside the archive, under the same name.
pub(crate) struct Companion {
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

pub(crate) struct Collection(Layout);

enum Layout {
    /// Games one after another, with `gap` before the next if it `is_due`.
    Sequence {
        gap: &'static [u8],
        is_due: bool,
    },
    Table(Box<csv::Table>),
    Wthor(Box<wthor::Database>),
}

/// Small outputs never touch the disk.
pub(super) fn spool() -> SpooledTempFile {
    SpooledTempFile::new(1 << 20)
}

impl Collection {
    /// `extension` is the target's, which may ask for tabs.
    pub fn new(Writer { format, rules, .. }: Writer, extension: Option<&str>) -> Collection {
        Collection(match format {
            Format::Csv => Layout::Table(Box::new(csv::Table::new(
                if extension == Some("tsv") { b'\t' } else { b',' },
                rules,
            ))),
            Format::Wthor => Layout::Wthor(Box::new(wthor::Database::new())),
            Format::Script | Format::Pgn => Layout::Sequence { gap: b"\n", is_due: false },
            _ => Layout::Sequence { gap: b"", is_due: false },
        })
    }

    pub fn add(&mut self, entry: Entry, out: &mut dyn Write) -> Result<(), WriteError> {
        match &mut self.0 {
            Layout::Sequence { gap, is_due } => {
                // A comment at the end of one script stays against the game below it.
                let last_line = entry.bytes.rsplit(|&byte| byte == b'\n').nth(1).unwrap_or_default();
                if std::mem::replace(is_due, !last_line.starts_with(b"#")) {
                    out.write_all(gap)?;
                }
                Ok(out.write_all(&entry.bytes)?)
            }
            Layout::Table(table) => Ok(table.add(entry)?),
            Layout::Wthor(database) => Ok(database.add(entry)?),
        }
    }

    pub fn finish(self, out: &mut dyn Write, losses: &mut Losses) -> Result<Vec<Companion>, WriteError> {
        match self.0 {
            Layout::Sequence { .. } => Ok(Vec::new()),
            Layout::Table(table) => Ok(table.finish(out).map(|()| Vec::new())?),
            Layout::Wthor(database) => database.finish(out, losses),
        }
    }
}
