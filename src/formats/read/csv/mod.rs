//! Tables: a header row, a column of transcripts, and tags in the other columns.

mod cells;
mod layout;

pub(crate) use layout::Layout;

use self::cells::{cells, is_empty_row, unquoted, value};
use super::{Opened, Reader, transcript};
use crate::fault::{Fault, RecordFlaw};
use crate::formats::{Splitter, Step};
use crate::program::Program;
use crate::rules::Rules;
use crate::text::{Source, Span, line_length};

pub(super) fn open(head: &[u8], rules: Rules) -> Result<Opened, Fault> {
    let layout = Layout::find(head, rules).ok_or_else(|| RecordFlaw::NoMovesColumn.at(Span::default()))?;
    let splitter =
        RowSplitter { separator: layout.separator, preamble_bytes: layout.preamble_bytes, in_row: false };
    Ok(Opened::new(splitter, layout))
}

struct RowSplitter {
    separator: u8,
    preamble_bytes: usize,
    in_row: bool,
}

impl Splitter for RowSplitter {
    fn step(&mut self, bytes: &[u8], _: usize) -> Step {
        if self.preamble_bytes > 0 {
            let length = self.preamble_bytes.min(bytes.len());
            self.preamble_bytes -= length;
            return Step::Gap(length);
        }
        if self.in_row {
            let length = cells(bytes, self.separator).last().map_or(0, |cell| cell.end);
            self.in_row = length == bytes.len();
            return Step::Content(length);
        }
        let line = line_length(bytes);
        if is_empty_row(&bytes[..line], self.separator) {
            return Step::Gap((line + 1).min(bytes.len()));
        }
        self.in_row = true;
        Step::Boundary
    }
}

impl Reader for Layout {
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), Fault> {
        let text = source.text.unwrap_or_default();
        program.reset(self.rules);
        let mut moves = None;
        for (column, cell) in cells(text.as_bytes(), self.separator).map(|range| &text[range]).enumerate() {
            let (value, span) = (value(cell), Span::of(unquoted(cell), text));
            match self.names.get(column).map_or("", String::as_str) {
                _ if column == self.moves_column => moves = Some(unquoted(cell).trim()),
                _ if value.is_empty() => {}
                "" => program.tags.add(&format!("column_{}", column + 1), &value, span),
                name => program.add_tag(name, &value, span),
            }
        }
        let moves = moves.ok_or_else(|| RecordFlaw::ShortRow(self.moves_column).at(Span::of(text, text)))?;
        transcript::read(moves, text, program)
    }
}
