//! What a table's column holds, by its heading and by its cells.

use std::collections::HashMap;

use super::cells::value;
use crate::formats::moves::{leading_move, number_length, sign_length};
use crate::formats::obf::starts_with_a_board;
use crate::language::Tags;
use crate::rules::Rules;

/// In the order in which they are preferred.
pub(super) const MOVES_NAMES: [&str; 4] = ["moves", "game_moves", "transcript", "game"];
/// A column of boards is the start if it comes before the moves, or has one of these names.
pub(super) const START_NAMES: [&str; 3] = ["start", "start_position", "setup"];
pub(super) const SIDE_NAMES: [&str; 4] = ["turn", "side", "to_move", "side_to_move"];

const ALIASES: [(&str, &str); 7] = [
    ("black_player", "black"),
    ("black_name", "black"),
    ("player_black", "black"),
    ("white_player", "white"),
    ("white_name", "white"),
    ("player_white", "white"),
    ("tournament", "event"),
];

/// A heading that starts with this is a tag of just that name, whatever else the name could mean.
pub(crate) const LITERAL: char = '\'';

/// Whether a tag needs [`LITERAL`] to be read back as itself, in a table that starts with `moves`.
pub(crate) fn is_misread(name: &str, value: &str, rules: Rules) -> bool {
    let is_special = name == MOVES_NAMES[0] || ALIASES.iter().any(|&(alias, _)| alias == name);
    is_special || moves_in(name.as_bytes(), rules) > 0 || is_board(value.as_bytes(), Some(rules))
}

/// The name of a heading that may have a meaning.
pub(super) fn meaning_of(heading: &[u8]) -> Option<String> {
    let heading = String::from_utf8_lossy(heading);
    Some(value(&heading)).filter(|name| !name.starts_with(LITERAL)).map(|name| Tags::name_for(name.trim()))
}

/// The tag that each heading stands for. The column of moves has none.
pub(super) fn tag_names(headings: &[&[u8]], moves_column: Option<usize>) -> Vec<String> {
    let meanings: Vec<Option<String>> = headings.iter().map(|heading| meaning_of(heading)).collect();
    let name = |(column, meaning): (usize, &Option<String>)| match meaning {
        _ if Some(column) == moves_column => String::new(),
        None => Tags::name_for(&value(&String::from_utf8_lossy(headings[column]))[LITERAL.len_utf8()..]),
        Some(name) => {
            let is_free = |tag: &&str| !meanings.iter().flatten().any(|other| other == tag);
            ALIASES
                .iter()
                .find(|(alias, _)| alias == name)
                .map(|&(_, tag)| tag)
                .filter(is_free)
                .unwrap_or(name)
                .to_owned()
        }
    };
    told_apart(meanings.iter().enumerate().map(name))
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

/// How many moves `cell` holds, if it holds nothing else.
pub(super) fn moves_in(cell: &[u8], rules: Rules) -> usize {
    let mut rest = cell;
    let mut moves = 0;
    while let Some(&first) = rest.first() {
        let column = (rules.discs_fall()
            && (1..=rules.columns()).contains(&first.wrapping_sub(b'0'))
            && first.is_ascii_digit())
        .then_some(1);
        let length = leading_move(rest, rules)
            .filter(|(target, _)| !target.is_off_board(rules))
            .map(|(_, length)| length)
            .or(column);
        moves += usize::from(length.is_some());
        match length.unwrap_or_else(|| {
            number_length(rest).max(sign_length(rest)).max(usize::from(b" \",".contains(&first)))
        }) {
            0 => return 0,
            length => rest = &rest[length..],
        }
    }
    moves
}

pub(super) fn is_board(cell: &[u8], given: Option<Rules>) -> bool {
    cell.len() >= given.map_or(64, |rules| rules.size().area() as usize) * 3 / 4
        && starts_with_a_board(&value(&String::from_utf8_lossy(cell)), given)
}
