//! A table with a column for each tag. Rows wait in a temporary file until the columns are known.

use std::collections::{HashMap, HashSet};
use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use super::columns::{LITERAL, is_misread};
use crate::formats::collection::spool;
use crate::formats::{Entry, Losses, Record, needs_guard, transcript};
use crate::language::{RecordedResult, Unfit};
use crate::rules::Rules;

pub(crate) fn write(record: &Record, losses: &mut Losses) -> Result<Entry, Unfit> {
    losses.all_but_main_line(record);
    let mut tags: Vec<_> =
        record.tags(losses).iter().map(|tag| (tag.name.to_owned(), tag.value.to_owned())).collect();
    tags.extend(record.recorded_result().map(|result| ("result".to_owned(), result)));
    Ok(Entry { bytes: transcript::moves(record)?.into_bytes(), tags, names: None })
}

pub(crate) struct Table {
    separator: u8,
    rules: Rules,
    /// The columns that would be read back as something other than their tag.
    literal: HashSet<usize>,
    /// Each tag's column. The moves are in column 0.
    columns: HashMap<String, usize>,
    rows: csv::Writer<SpooledTempFile>,
}

impl Table {
    pub fn new(separator: u8, rules: Rules) -> Table {
        let rows = csv::WriterBuilder::new().flexible(true).from_writer(spool());
        Table { separator, rules, literal: HashSet::new(), columns: HashMap::new(), rows }
    }

    pub fn add(&mut self, entry: Entry) -> io::Result<()> {
        let mut cells = vec![entry.bytes];
        for (name, value) in entry.tags {
            let next = self.columns.len() + 1;
            let is_misread = is_misread(&name, &value, self.rules);
            let column = *self.columns.entry(name).or_insert(next);
            self.literal.extend(is_misread.then_some(column));
            cells.resize(cells.len().max(column + 1), Vec::new());
            cells[column] = quoted(as_text(value), self.separator).into_bytes();
        }
        Ok(self.rows.write_record(cells)?)
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        let mut header = vec!["moves".to_owned(); self.columns.len() + 1];
        for (name, column) in self.columns {
            header[column] = if self.literal.contains(&column) { format!("{LITERAL}{name}") } else { name };
        }
        let mut table = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .quote_style(csv::QuoteStyle::Never)
            .from_writer(out);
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

/// The `csv` crate would leave spaces around a cell bare, and a reader drops those.
fn quoted(cell: String, separator: u8) -> String {
    let needs_quotes = cell.contains(['"', '\n', '\r', separator.into()]) || cell.trim() != cell;
    if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}
