//! Works out a table's separator, header and column of moves from its first rows.

use std::collections::HashMap;

use super::cells::{cells, is_empty_row, value};
use crate::formats::read::moves::{filler_length, leading_move};
use crate::program::Tags;
use crate::rules::Rules;
use crate::text::decode;

const ROWS_SAMPLED: usize = 50;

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
    pub(super) rules: Rules,
    pub(super) separator: u8,
    pub(super) names: Vec<String>,
    pub(super) moves_column: usize,
    /// The header, and any title above it.
    pub(super) preamble_bytes: usize,
    has_header: bool,
    /// How strongly the rows bear this layout out, to choose between separators.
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
    let name = Tags::name_for(heading);
    match name.as_str() {
        "black_player" | "black_name" | "player_black" => "black".to_owned(),
        "white_player" | "white_name" | "player_white" => "white".to_owned(),
        "tournament" => "event".to_owned(),
        _ => name,
    }
}

/// Numbers a name that is repeated, so that one column does not hide another.
fn told_apart(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut counts = HashMap::new();
    let numbered =
        |name: String| match counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            count if *count == 1 || name.is_empty() => name,
            count => format!("{name}_{count}"),
        };
    names.map(numbered).collect()
}
