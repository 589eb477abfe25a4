//! A diagram as it comes in a mail: quoted with `>`, with a caption above it, or with `0` for `O`.

use std::borrow::Cow;

use super::lines::{column_letters, heading, is_cells, is_mostly_cells, labelled_row, leading_cells};
use crate::language::Cells;
use crate::text::{Span, is_digits};

/// A board may have so many lines of text above it.
pub(super) const MOST_CAPTION_LINES: usize = 4;

/// The text with spaces for its quotation marks, and `O` for each zero that stands for one. Every other character
/// keeps its place, so a fault still points at what was written.
pub(super) fn tidied(text: &str) -> Cow<'_, str> {
    if !text.contains(['>', '0']) {
        return text.into();
    }
    let mut tidy = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        let rest = line.trim_start_matches(['>', ' ', '\t']);
        tidy += &line[..line.len() - rest.len()].replace('>', " ");
        tidy += rest;
    }
    let words: Vec<&str> = words_of_cells(&tidy).collect();
    // Beside an `O`, a zero may be an empty square. The last `O` may be the side to move.
    let board = words.concat();
    let board = board.strip_suffix(['O', 'o']).filter(|board| board.contains(['.', '-'])).unwrap_or(&board);
    if !board.contains(['O', 'o', '○', '⚪']) {
        let spans: Vec<Span> = words.iter().map(|word| Span::of(word, &tidy)).collect();
        for span in spans {
            let mended = tidy[span.range()].replace('0', "O");
            tidy.replace_range(span.range(), &mended);
        }
    }
    tidy.into()
}

/// The words that hold only cells and zeros, in the lines that are rows of a board.
fn words_of_cells(text: &str) -> impl Iterator<Item = &str> {
    let is_of_cells = |word: &&str| !word.is_empty() && is_cells(&word.replace('0', "O"));
    let rows = text.split(['\n', '\r']).map(|line| line.split([';', '%', '#']).next().unwrap_or(line));
    rows.flat_map(move |row| {
        let words = row.split(Cells::is_gap).filter(|word| !word.is_empty());
        // A row may start with its number.
        words.skip_while(|word| is_digits(word) && !word.starts_with('0')).take_while(is_of_cells)
    })
}

/// Whether a line is words about a board, and no part of one.
pub(super) fn is_caption(line: &str) -> bool {
    let before_values = line.split(';').next().unwrap_or(line);
    let is_a_word = |word: &str| {
        word.chars().filter(|letter| letter.is_alphabetic()).count() > 1
            && !is_cells(word)
            && !is_mostly_cells(word)
    };
    before_values.split_whitespace().any(is_a_word)
        && leading_cells(line) < 6
        && heading(line).is_none()
        && column_letters(line).is_none()
        && !labelled_row(line).is_some_and(|(_, cells)| is_cells(cells))
}
