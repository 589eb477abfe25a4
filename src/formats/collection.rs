//! Gathers written games into one file.

use std::io::Write;

use tempfile::SpooledTempFile;

use super::{AdmittedFile, Entry, Format, Losses, WriteError, Writer, csv, wthor};

pub(super) enum Collection {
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
    /// For any format but WTHOR. `extension` is the target's, which may ask for tabs.
    pub fn of_text(Writer { format, rules, .. }: Writer, extension: Option<&str>) -> Collection {
        let separator = if extension == Some("tsv") { b'\t' } else { b',' };
        match format {
            Format::Csv => Collection::Table(Box::new(csv::Table::new(separator, rules))),
            Format::Script | Format::Pgn => Collection::Sequence { gap: b"\n", is_due: false },
            _ => Collection::Sequence { gap: b"", is_due: false },
        }
    }

    pub fn add(&mut self, entry: Entry, out: &mut dyn Write) -> Result<(), WriteError> {
        match self {
            Collection::Sequence { gap, is_due } => {
                // A comment at the end of one script stays against the game below it.
                let last_line = entry.bytes.rsplit(|&byte| byte == b'\n').nth(1).unwrap_or_default();
                if std::mem::replace(is_due, !last_line.starts_with(b"#")) {
                    out.write_all(gap)?;
                }
                Ok(out.write_all(&entry.bytes)?)
            }
            Collection::Table(table) => Ok(table.add(entry)?),
            Collection::Wthor(database) => Ok(database.add(entry)?),
        }
    }

    /// Gives the files that go beside the archive, with their bytes.
    pub fn finish(
        self,
        out: &mut dyn Write,
        losses: &mut Losses,
        solver: &mut wthor::Solver,
    ) -> Result<Vec<(AdmittedFile, Vec<u8>)>, WriteError> {
        match self {
            Collection::Sequence { .. } => Ok(Vec::new()),
            Collection::Table(table) => Ok(table.finish(out).map(|()| Vec::new())?),
            Collection::Wthor(database) => database.finish(out, losses, solver),
        }
    }
}
