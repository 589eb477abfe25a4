//! The kinds of line that a typed board is made of.

use crate::language::{Cells, parse_rules};
use crate::rules::{MAX_SIDE, Player, Rules};
use crate::text::is_space;

/// The lines that hold more than comments and a diagram's borders.
pub(super) fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
        .map(|line| line.split(['%', '#']).next().unwrap_or(line).trim_matches(is_space))
        .filter(|line| !is_filler(line))
}

pub(super) fn is_filler(line: &str) -> bool {
    line.is_empty()
        || line.starts_with("+-") && line.ends_with("-+") && line.bytes().all(|byte| b"+-".contains(&byte))
}

pub(super) fn cell_count(text: &str) -> usize {
    text.chars().filter(|&cell| !Cells::is_gap(cell)).count()
}

pub(super) fn is_cells(text: &str) -> bool {
    text.chars().all(|cell| Cells::meaning(cell).is_some() || Cells::is_gap(cell))
}

pub(super) fn is_mostly_cells(text: &str) -> bool {
    cell_count(text) >= 4 && 4 * text.chars().filter_map(Cells::meaning).count() >= 3 * cell_count(text)
}

/// The length of the words that `line` begins with and that hold only cells, up to any `;`.
pub(super) fn cells_length(line: &str) -> usize {
    let before = line.split(';').next().unwrap_or(line);
    before.split_inclusive(char::is_whitespace).take_while(|word| is_cells(word)).map(str::len).sum()
}

/// How many cells `line` begins with, where one that is mistyped counts too.
pub(super) fn leading_cells(line: &str) -> usize {
    let before = without_ggs_size(line).1.split([';', ',', '\t']).next().unwrap_or(line);
    before.split(' ').take_while(|word| is_cells(word) || is_mostly_cells(word)).map(cell_count).sum()
}

/// GGS writes a board as `[8 ... *]`.
pub(super) fn without_ggs_size(line: &str) -> (Option<u8>, &str) {
    let sized = line.trim_start_matches("BO").trim_start_matches('[').split_once(' ');
    sized
        .and_then(|(side, cells)| Some((Some(side.parse().ok()?), cells)))
        .filter(|(_, cells)| cell_count(cells) >= 16)
        .unwrap_or((None, line))
}

/// How many columns a diagram has, if `line` is their letters.
pub(crate) fn column_letters(line: &str) -> Option<u8> {
    let letters = || line.chars().filter(|&letter| !Cells::is_gap(letter) && !",;".contains(letter));
    let is_alphabet = letters().zip('a'..).all(|(letter, wanted)| letter.to_ascii_lowercase() == wanted);
    Some(letters().count())
        .filter(|&count| is_alphabet && (3..=MAX_SIDE.into()).contains(&count))
        .map(|count| count as u8)
}

/// A diagram's row: its number, and its cells without the same number on their right.
pub(super) fn labelled_row(line: &str) -> Option<(u8, &str)> {
    let (number, cells) = line.split_at(line.find(|mark: char| !mark.is_ascii_digit())?);
    let cells = cells.split(number).next().filter(|cells| cells.starts_with(Cells::is_gap))?;
    Some((number.parse().ok()?, cells))
}

/// The game that plyscript's own line above a diagram names, as in `a.game, game 1 (reversi 8)`.
pub(super) fn heading(line: &str) -> Option<Rules> {
    let (name, rules) = line.strip_suffix(')')?.rsplit_once(" (")?;
    parse_rules(rules).ok().filter(|_| name.contains(", game "))
}

/// The side that `line` says is to move, and what follows. A line that says how the game ended has none.
pub(super) fn side_in(line: &str) -> Option<(Option<Player>, &str)> {
    let line = line.trim_start_matches([';', ' ', '\t']);
    let end = &line[line.len()..];
    let lower = line.to_ascii_lowercase();
    if let Some(side) = side_in_caption(line) {
        return Some((Some(side), line.split_once(';').map_or(end, |(_, rest)| rest)));
    }
    if lower.starts_with("after ") && lower.contains(" pl") {
        return Some((None, end));
    }
    let (word, rest) = line.split_at(line.find([' ', ';', ']']).unwrap_or(line.len()));
    Some((Some(side_named(word)?), rest))
}

/// A side by its letter, its piece or its colour.
pub(crate) fn side_named(word: &str) -> Option<Player> {
    match word.to_ascii_lowercase().as_str() {
        "black" => Some(Player::X),
        "white" => Some(Player::O),
        _ => word.parse().ok().and_then(Cells::meaning).flatten(),
    }
}

/// The side that a sentence gives the move to, as in `Problem 3: White to play and win`.
pub(super) fn side_in_caption(line: &str) -> Option<Player> {
    let sentence = line.replace(is_space, " ").replace('’', "'").to_ascii_lowercase();
    let at =
        [" to move", " to play", "'s turn", "'s move"].iter().find_map(|phrase| sentence.find(phrase))?;
    side_named(sentence[..at].rsplit([' ', '(']).next()?)
}
