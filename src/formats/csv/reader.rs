//! Tables: a header row, a column of transcripts or of boards, and tags in the other columns.

use super::cells::{cells, says_nothing, unquoted, value};
use super::layout::Layout;
use crate::formats::obf::{Board, side_named};
use crate::formats::{Opened, ReadOptions, Reader, Splitter, Step, transcript};
use crate::language::{Program, RawFault, RecordFlaw, Remark};
use crate::rules::Rules;
use crate::text::{Source, Span, line_length};

/// Whether a file with no extension to say so is a table, and not transcripts with titles.
pub(crate) fn is_plainly_a_table(head: &[u8], options: &ReadOptions) -> bool {
    match Layout::find(head, options) {
        _ if options.column.is_some() => true,
        Ok(layout) => layout.names.len() > 1 && (layout.is_named || !options.rules_or_usual().discs_fall()),
        Err(_) => false,
    }
}

pub(crate) fn open(head: &[u8], options: &ReadOptions) -> Result<Opened, RawFault> {
    let layout = Layout::find(head, options).map_err(|flaw| flaw.at(Span::default()))?;
    if layout.has_undecodable_header {
        return Err(RecordFlaw::UndecodableHeader.at(Span::default()));
    }
    let splitter = RowSplitter {
        separator: layout.separator,
        preamble_bytes: layout.preamble_bytes,
        in_row: false,
        has_passed_comments: layout.has_title,
    };
    Ok(Opened::new(splitter, layout))
}

struct RowSplitter {
    separator: u8,
    preamble_bytes: usize,
    in_row: bool,
    has_passed_comments: bool,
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
        // A lone quote opens a cell that starts with a line end.
        let is_open = || bytes[..line].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        if says_nothing(&bytes[..line], self.separator) && !is_open() {
            return Step::Gap((line + 1).min(bytes.len()));
        }
        self.in_row = true;
        Step::Boundary
    }

    fn has_passed_comments(&self) -> bool {
        self.has_passed_comments
    }
}

impl Reader for Layout {
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), RawFault> {
        let text = source.text.unwrap_or_default();
        program.reset(self.given.unwrap_or(Rules::REVERSI));
        let mut moves = None;
        let mut board = None;
        let mut side = None;
        for (column, cell) in cells(text.as_bytes(), self.separator).map(|range| &text[range]).enumerate() {
            let value = value(cell);
            let span = Span::of(unquoted(cell), text);
            match self.names.get(column).map_or("", String::as_str) {
                _ if Some(column) == self.moves_column => moves = Some(unquoted(cell).trim()),
                _ if value.is_empty() => {}
                _ if Some(column) == self.board_column => {
                    board = Some(Board::find(unquoted(cell), text, self.given)?)
                }
                _ if Some(column) == self.side_column => {
                    side = Some(
                        side_named(value.trim())
                            .ok_or_else(|| RecordFlaw::NotASide(value.to_string()).at(span))?,
                    );
                }
                "" => program.tags.add(&format!("column_{}", column + 1), &value, span),
                name => program.add_tag(name, &value, span),
            }
        }
        if let Some(name) = &self.board_as_tag {
            program.remark(Remark::BoardAsTag(name.clone()));
        }
        let short = |column| {
            RecordFlaw::ShortRow { column, of_boards: self.moves_column.is_none() }.at(Span::of(text, text))
        };
        match (board, self.board_column.filter(|_| self.moves_column.is_none())) {
            (Some(board), _) => {
                program.rules = board.rules;
                board.add_to(program, side, text)?;
            }
            (None, Some(column)) => return Err(short(column)),
            (None, None) => {}
        }
        self.moves_column.map_or(Ok(()), |column| {
            transcript::read_transcript(moves.ok_or_else(|| short(column))?, text, program)
        })
    }
}
