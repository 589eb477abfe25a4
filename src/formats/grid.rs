//! The paper score sheet: a board with each move's number on its square. Passes take no number.

use super::Opened;
use super::obf::column_letters;
use super::typed::{Body, open_typed};
use crate::language::{Attempt, BoardFlaw, Mistyped, Problem, Program, RawFault, RecordFlaw, Target};
use crate::rules::{Rules, Square};
use crate::text::{Span, is_digits, line_length};

/// A comment, a border, or the letters of the columns.
fn is_no_row(line: &str) -> bool {
    let is_border =
        line.contains("---") && !line.contains(|mark: char| mark.is_alphanumeric() || mark == '.');
    line.starts_with(['#', '%']) && !line.starts_with("# #") || is_border || column_letters(line).is_some()
}

pub(super) fn open(rules: Rules) -> Opened {
    open_typed(Rows { rules, so_far: 0 }, rules, read)
}

/// Counts the rows of the sheet that is open.
struct Rows {
    rules: Rules,
    so_far: u8,
}

impl Body for Rows {
    fn starts_game(&mut self, _: &[u8], _: bool) -> bool {
        self.so_far = self.so_far % self.rules.rows() + 1;
        self.so_far == 1
    }

    fn end_game(&mut self, _: bool) {
        self.so_far = 0;
    }

    fn is_comment(bytes: &[u8]) -> bool {
        is_no_row(&String::from_utf8_lossy(&bytes[..line_length(bytes)]))
    }
}

/// Whether a text starts with a sheet: rows of the board's width, with numbers that run from 1 and hardly repeat.
pub(super) fn starts_like_grid(text: &str, rules: Rules) -> bool {
    let lines = (0..rules.rows()).zip(rows_in(text));
    let rows: Vec<_> = lines.filter_map(|(row, line)| cells_of(line, row, rules).ok()).collect();
    let mut numbers: Vec<usize> = rows
        .iter()
        .flat_map(|(_, cells)| cells)
        .filter_map(|cell| number_in(cell))
        .filter(|&number| number > 0)
        .collect();
    let written = numbers.len();
    numbers.retain(|&number| number <= written + usize::from(rules.columns()) * 2);
    numbers.sort_unstable();
    numbers.dedup();
    4 * rows.len() >= 3 * usize::from(rules.rows())
        && rules.rows() > 2
        && written > 1
        && 4 * numbers.len() > 3 * written
}

fn rows_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty() && !is_no_row(line.trim()))
}

/// `sheet` is the game's `text` without its headings.
fn read(sheet: &str, text: &str, program: &mut Program) -> Result<(), RawFault> {
    let rules = program.rules;
    let rows: Vec<&str> = rows_in(sheet).collect();
    // The first number that has a letter for 1, and what was meant by it.
    let mut slip = None;
    let mut moves = Vec::new();
    for (row, line) in (0..).zip(&rows) {
        let (row, cells) = cells_of(line, row, rules)
            .map_err(|found| BoardFlaw::RowLength { found, size: rules.size() }.at(Span::of(line, text)))?;
        for (column, cell) in (0..).zip(cells) {
            let span = Span::of(cell, text);
            let mended =
                Some(cell.replace(['l', 'I'], "1")).filter(|mended| mended != cell && is_digits(mended));
            let number = number_in(mended.as_deref().unwrap_or(cell))
                .ok_or_else(|| RecordFlaw::NotAMoveNumber(cell.to_owned()).at(span))?;
            slip = slip.or(mended.map(|meant| (cell, meant)));
            moves.extend((number > 0).then_some((number, Square::new(row, column), span)));
        }
    }
    if rows.len() != usize::from(rules.rows()) {
        return Err(BoardFlaw::RowCount { found: rows.len() as u64, size: rules.size() }
            .at(Span::of(sheet, text))
            .into());
    }
    moves.sort_by_key(|&(number, ..)| number);
    if let Some(pair) = moves.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        let missing = (1..)
            .find(|&wanted| moves.iter().all(|&(number, ..)| number != wanted))
            .filter(|&first| first <= moves.len());
        return Err(RecordFlaw::DoubledNumber {
            number: pair[0].0,
            squares: [pair[0].1, pair[1].1],
            rules,
            missing,
        }
        .at(pair[1].2));
    }
    for (wanted, (number, square, span)) in (1..).zip(moves) {
        if number != wanted {
            return Err(RecordFlaw::MissingNumber(wanted).at(span));
        }
        program.push_move(Attempt::bare(Target::Square(square)), span);
    }
    let Some((cell, meant)) = slip else { return Ok(()) };
    let slip = Mistyped { written: cell.to_owned(), meant, mended: program.clone() };
    Err(RawFault::new(Span::of(cell, text), Problem::Mistyped(Box::new(slip))))
}

/// The row that a line is, which its label may say, and its cells. The error is how many it has.
fn cells_of(line: &str, row: u8, rules: Rules) -> Result<(u8, Vec<&str>), u64> {
    let columns = usize::from(rules.columns());
    let mut cells: Vec<&str> = match ['|', ',', ';', '\t']
        .into_iter()
        .find(|&separator| line.matches(separator).count() + 1 >= columns)
    {
        Some('|') => line
            .trim()
            .trim_start_matches('|')
            .strip_suffix('|')
            .unwrap_or(line)
            .split('|')
            .map(str::trim)
            .collect(),
        Some(separator) => line.split(separator).map(str::trim).collect(),
        None => line
            .split(|mark: char| mark.is_whitespace() || mark == '|')
            .filter(|cell| !cell.is_empty())
            .collect(),
    };
    let found = cells.len() as u64;
    let label = cells.first().and_then(|label| label.parse::<u8>().ok());
    if cells.len() == columns + 2 && cells.first() == cells.last() {
        cells.pop();
    }
    // A sheet may number its rows either way, and the numbers say which is which.
    let is_in_order = |label: &u8| *label == row + 1 || *label == rules.rows().wrapping_sub(row);
    match label.filter(is_in_order) {
        _ if cells.len() == columns => Ok((row, cells)),
        Some(label) if cells.len() == columns + 1 => {
            Ok((rules.numbered_square(0, label).row, cells.split_off(1)))
        }
        _ => Err(found),
    }
}

/// 0 for a cell with no move, and `None` for one such as `1O` that may be a mistyped number.
fn number_in(cell: &str) -> Option<usize> {
    if !cell.contains(|mark: char| mark.is_ascii_digit()) {
        return Some(0);
    }
    cell.trim_matches(|mark: char| !mark.is_alphanumeric()).trim_start_matches(['X', 'B', 'W']).parse().ok()
}
