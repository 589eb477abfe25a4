//! What a board says beside itself.

use super::Moment;
use crate::report::printable;
use crate::rules::{Move, Outcome, Player, Rules, State, Variant};

/// A side as its pieces look.
pub(crate) fn side_name(rules: Rules, side: Player) -> &'static str {
    let names = match rules.variant() {
        Variant::Reversi | Variant::Gomoku => ["Black", "White"],
        Variant::ConnectFour => ["Red", "Yellow"],
        Variant::TicTacToe => ["X", "O"],
    };
    names[side.index()]
}

/// Whose turn it is, who has passed, or the result.
pub(crate) fn state_of_play(moment: &Moment) -> String {
    let position = &moment.position;
    let name = |side| side_name(position.rules(), side);
    let score = |first: Player| {
        let written =
            |scores: [u32; 2]| format!(" {}–{}", scores[first.index()], scores[first.opponent().index()]);
        position.scores().map_or_else(String::new, written)
    };
    let mover = name(position.mover());
    match (position.resigner(), position.outcome(), moment.ply) {
        (Some(loser), ..) => format!("{} resigns. {} wins.", name(loser), name(loser.opponent())),
        (_, Some(Outcome::Won(winner)), _) => format!("{} wins{}.", name(winner), score(winner)),
        (_, Some(Outcome::Draw), _) => format!("A draw{}.", score(Player::X)),
        _ if !position.can_place() => format!("{mover} has no move and must pass."),
        (.., Some((passer, Move::Pass))) => {
            format!("{} has no move and passes. {mover} to move.", name(passer))
        }
        _ => format!("{mover} to move."),
    }
}

/// A user's text as the content of an SVG or HTML element.
pub(super) fn escaped(text: &str) -> String {
    // XML has no way to write these two.
    html_escape::encode_text(&printable(text)).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
