//! Writes moves, boards and strings as a script does. `printer` puts them together into a game.

use crate::language::{Pattern, Target};
use crate::rules::{Move, Rules, Square};

pub(crate) fn string_literal(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', "\\\"").replace("\r\n", "\n");
    format!("\"{}\"", escaped.replace(['\n', '\r'], r"\n"))
}

pub(crate) fn target_text(target: Target, rules: Rules) -> String {
    match target {
        Target::Pass => "pass".to_owned(),
        Target::Column(number) => number.to_string(),
        Target::Pair(square) if target.is_off_board(rules) => {
            let [row, column] = square.signed();
            format!("{row},{column}")
        }
        Target::Square(square) | Target::Pair(square) => rules.name(Move::Place(square)).to_string(),
    }
}

/// The rows of a board from the top, with a space between cells.
pub(super) fn cells_text(pattern: &Pattern, rules: Rules) -> Vec<String> {
    let cell = |square| match pattern.cell(square) {
        Some(owner) => owner.to_string(),
        None => if pattern.unknown.contains(square) { "?" } else { "." }.to_owned(),
    };
    let row =
        |row| (0..rules.columns()).map(|column| cell(Square::new(row, column))).collect::<Vec<_>>().join(" ");
    (0..rules.rows()).map(row).collect()
}
