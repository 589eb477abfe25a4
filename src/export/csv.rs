//! A table with a column for each tag. Rows wait in a temporary file until the columns are known.

use std::collections::HashMap;
use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use super::collection::spool;
use super::{Entry, Losses, Record, transcript};
use crate::fault::Unfit;
use crate::formats::needs_guard;
use crate::program::RecordedResult;

pub(super) fn write(record: &Record, losses: &mut Losses) -> Result<Entry, Unfit> {
    losses.all_but_main_line(record);
    let mut tags: Vec<_> = record.tags().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    tags.extend(record.recorded_result().map(|result| ("result".to_owned(), result)));
    Ok(Entry { bytes: transcript::moves(record)?.into_bytes(), tags })
}

pub(super) struct Table {
    separator: u8,
    /// Each tag's column. The moves are in column 0.
    columns: HashMap<String, usize>,
    rows: csv::Writer<SpooledTempFile>,
}

impl Table {
    pub fn new(separator: u8) -> Table {
        let rows = csv::WriterBuilder::new().flexible(true).from_writer(spool());
        Table { separator, columns: HashMap::new(), rows }
    }

    pub fn add(&mut self, entry: Entry) -> io::Result<()> {
        let mut cells = vec![entry.bytes];
        for (name, value) in entry.tags {
            let next = self.columns.len() + 1;
            let column = *self.columns.entry(name).or_insert(next);
            cells.resize(cells.len().max(column + 1), Vec::new());
            cells[column] = as_text(value).into_bytes();
        }
        Ok(self.rows.write_record(cells)?)
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        let mut header = vec!["moves".to_owned(); self.columns.len() + 1];
        self.columns.into_iter().for_each(|(name, column)| header[column] = name);
        let mut table = csv::WriterBuilder::new().delimiter(self.separator).from_writer(out);
        table.write_record(&header)?;
        let mut spooled = self.rows.into_inner().map_err(csv::IntoInnerError::into_error)?;
        spooled.rewind()?;
        let mut rows = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(spooled);
        let mut row = csv::ByteRecord::new();
        while rows.read_byte_record(&mut row)? {
            table.write_record(row.iter().chain(std::iter::repeat(&[][..])).take(header.len()))?;
        }
        table.flush()
    }
}

/// A leading apostrophe stops a spreadsheet from running the cell as a formula.
fn as_text(value: String) -> String {
    let is_number = RecordedResult::komi(&value).is_some();
    if needs_guard(&value) && !is_number { format!("'{value}") } else { value }
}
