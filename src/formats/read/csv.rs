//! Tables: a header row, a column of transcripts, and tags in the other columns.
//!
//! Cells are scanned here and not by the `csv` crate, which gives no place in the file for a cell.

use std::borrow::Cow;

use super::moves::{filler_length, leading_move};
use super::{Opened, Reader, transcript};
use crate::fault::Fault;
use crate::rules::Rules;
use crate::source::{Source, Span, Splitter, Step, decode, line_length};
use crate::syntax::{Program, Tags};

const ROWS_SAMPLED: usize = 50;

/// The length of the cell that `bytes` begin with, quotes included.
///
/// A quote that is never closed, or closed in the middle of a later cell, is taken as plain text,
/// so that it cannot swallow the rows after it.
fn cell_length(bytes: &[u8], separator: u8) -> usize {
    let plain = |from: usize| {
        from + memchr::memchr3(separator, b'\n', b'\r', &bytes[from..]).unwrap_or(bytes.len() - from)
    };
    let mut at = bytes.iter().take_while(|&&byte| byte == b' ').count();
    if bytes.get(at) != Some(&b'"') {
        return plain(0);
    }
    while let Some(quote) = memchr::memchr(b'"', &bytes[at + 1..]) {
        at += quote + 2;
        if bytes.get(at) != Some(&b'"') {
            let end = plain(at);
            return if bytes[at..end].trim_ascii().is_empty() { end } else { plain(0) };
        }
    }
    plain(0)
}

/// The cells of the row that `bytes` begin with, as ranges.
fn cells(bytes: &[u8], separator: u8) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = start + cell_length(&bytes[start..], separator);
        next = (bytes.get(end) == Some(&separator)).then_some(end + 1);
        Some(start..end)
    })
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell)
}

/// Undoes the quoting, and the `'` that keeps a spreadsheet from running a cell.
fn value(cell: &str) -> Cow<'_, str> {
    let inner = unquoted(cell);
    let inner = inner.strip_prefix('\'').filter(|rest| crate::formats::needs_guard(rest)).unwrap_or(inner);
    if cell.trim_start().starts_with('"') && inner.contains('"') {
        inner.replace("\"\"", "\"").into()
    } else {
        inner.into()
    }
}

/// How many moves `cell` holds, if it holds nothing else.
fn moves_in(cell: &[u8], rules: Rules) -> usize {
    let (mut rest, mut moves) = (cell, 0);
    while let Some(&first) = rest.first() {
        let column = (rules.discs_fall() && first.is_ascii_digit()).then_some(1);
        let length = leading_move(rest, rules)
            .filter(|(target, _)| !target.is_off_board(rules))
            .map(|(_, length)| length)
            .or(column);
        moves += usize::from(length.is_some());
        match length.unwrap_or_else(|| filler_length(rest).max(usize::from(b" \",".contains(&first)))) {
            0 => return 0,
            length => rest = &rest[length..],
        }
    }
    moves
}

/// What the start of a file says about its table.
pub(crate) struct Layout {
    rules: Rules,
    separator: u8,
    names: Vec<String>,
    moves_column: usize,
    /// The header, and any title above it.
    preamble_bytes: usize,
    has_header: bool,
    weight: usize,
}

impl Layout {
    pub fn find(head: &[u8], rules: Rules) -> Option<Layout> {
        let layouts =
            [b'\t', b';', b','].into_iter().filter_map(|separator| Layout::with(head, separator, rules));
        layouts.max_by_key(|layout| (layout.weight, layout.has_header, layout.names.len()))
    }

    /// Whether a file with no extension to say so is a table, and not transcripts with titles.
    pub fn is_plainly_a_table(&self) -> bool {
        self.has_header && self.names.len() > 1 && !self.rules.discs_fall()
    }

    fn with(head: &[u8], separator: u8, rules: Rules) -> Option<Layout> {
        let (mut rows, mut at) = (Vec::new(), 0);
        while at < head.len() && rows.len() < ROWS_SAMPLED {
            let row: Vec<_> =
                cells(&head[at..], separator).map(|cell| &head[at + cell.start..at + cell.end]).collect();
            let length = row.iter().map(|cell| cell.len() + 1).sum::<usize>() - 1;
            if !is_empty_row(&head[at..at + length], separator)
                && !matches!(head[at..], [b'#' | b'%', b' ', ..] | [b'/', b'/', ..])
            {
                rows.push((row, at + length));
            }
            at += length + 1;
        }
        let moves = |row: &[&[u8]], column: usize| row.get(column).map_or(0, |cell| moves_in(cell, rules));
        let is_named = |row: &[&[u8]], column: usize| {
            let name = Tags::name_for(&value(&decode(row.get(column).copied().unwrap_or_default())));
            matches!(name.as_str(), "moves" | "game_moves" | "transcript")
        };
        let weight = |column| {
            let named = rows.iter().take(3).any(|(row, _)| is_named(row, column));
            let total: usize = rows.iter().map(|(row, _)| moves(row, column)).sum();
            total + usize::from(named) * if total > 0 { head.len() } else { 1 }
        };
        let columns = rows.iter().map(|(row, _)| row.len()).max()?;
        let moves_column =
            (0..columns).max_by_key(|&column| weight(column)).filter(|&column| weight(column) > 0)?;
        let first_game = rows.iter().position(|(row, _)| moves(row, moves_column) > 0).unwrap_or(rows.len());
        // A game with a slip in it is not a header: that has a name over the moves, and no square.
        let is_header = |(row, _): &&(Vec<&[u8]>, usize)| {
            let has_square = |cell: &[u8]| {
                cell.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
            };
            row.get(moves_column)
                .is_some_and(|cell| cell.iter().any(u8::is_ascii_alphabetic) && !has_square(cell))
        };
        let above = &rows[..first_game];
        let width = rows.get(first_game).map_or(columns, |(row, _)| row.len());
        let header = (above.iter().find(|(row, _)| is_named(row, moves_column)))
            .or_else(|| {
                above
                    .iter()
                    .filter(is_header)
                    .min_by_key(|(row, _)| row.len().abs_diff(width))
                    .filter(|_| width > 1)
            })
            .or_else(|| above.iter().rfind(is_header));
        let names = header.map_or_else(Vec::new, |(row, _)| {
            told_apart(row.iter().map(|cell| tag_name(&value(&decode(cell)))))
        });
        let preamble_bytes = header.map_or(0, |&(_, end)| end);
        Some(Layout {
            rules,
            separator,
            names,
            moves_column,
            preamble_bytes,
            has_header: header.is_some(),
            weight: weight(moves_column),
        })
    }
}

fn tag_name(heading: &str) -> String {
    let name = if heading.is_empty() { String::new() } else { Tags::name_for(heading) };
    match name.as_str() {
        "black_player" | "black_name" | "player_black" => "black".to_owned(),
        "white_player" | "white_name" | "player_white" => "white".to_owned(),
        "tournament" => "event".to_owned(),
        _ => name,
    }
}

fn is_empty_row(row: &[u8], separator: u8) -> bool {
    row.iter().all(|&byte| byte == separator || matches!(byte, b' ' | b'\t' | b'"' | 0x1a))
}

pub(super) fn open(head: &[u8], rules: Rules) -> Result<Opened, Fault> {
    let layout = Layout::find(head, rules).ok_or_else(|| {
        Fault::syntax(Span::default(), "no column of this table holds moves")
            .help("one column must hold transcripts such as `f5d6c3`; cells are split by commas, semicolons or tabs")
    })?;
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

/// Numbers a name that is repeated, so that one column does not hide another.
fn told_apart(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut counts = std::collections::HashMap::new();
    let numbered =
        |name: String| match counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            count if *count == 1 || name.is_empty() => name,
            count => format!("{name}_{count}"),
        };
    names.map(numbered).collect()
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
        let moves = moves.ok_or_else(|| {
            let message =
                format!("this row ends before column {}, which holds the moves", self.moves_column + 1);
            Fault::syntax(Span::of(text, text), message)
        })?;
        transcript::read(moves, text, program)
    }
}
