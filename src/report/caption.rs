//! What a board says beside itself.

use std::borrow::Cow;

use super::board::foul_words;
use super::shortened;
use crate::interpret::Moment;
use crate::program::Program;
use crate::rules::{Move, Outcome, Player, Position, Rules, State, Variant};

/// A side as its pieces look.
pub(crate) fn side_name(rules: Rules, side: Player) -> &'static str {
    let names = match rules.variant() {
        Variant::Reversi | Variant::Gomoku | Variant::Renju => ["Black", "White"],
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
    if let Some(foul) = foul_words(position) {
        return format!("{} fouls with {foul}. {} wins.", name(Player::X), name(Player::O));
    }
    match (position.resigner(), position.outcome(), moment.ply) {
        (.., Some((passer, Move::Pass))) if position.passes() == 1 && !position.is_over() => {
            format!("{} passes. {mover} to move.", name(passer))
        }
        _ if position.passes() > 1 => "Both sides pass. A draw.".to_owned(),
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

/// Each side's discs, while a game with a score goes on.
pub(crate) fn disc_counts(position: &Position, name: impl Fn(Player) -> String) -> Option<String> {
    let [x, o] = Player::BOTH.map(|side| format!("{} {}", name(side), position.count(side)));
    (position.rules().has_score() && !position.is_over()).then(|| format!("{x}, {o}"))
}

/// The title, the players and the occasion, as far as they are known.
pub(crate) fn headings(program: &Program) -> Vec<String> {
    let occasion: Vec<_> = occasion(program).collect();
    let headings = program
        .title
        .as_deref()
        .map(|title| shortened(title).into_owned())
        .into_iter()
        .chain(players(program))
        .chain([occasion.join(", ")]);
    headings.filter(|heading| !heading.trim().is_empty()).collect()
}

pub(super) fn players(program: &Program) -> Option<String> {
    let [black, white] = ["black", "white"].map(|side| program.tags.get(side));
    black
        .or(white)
        .map(|_| format!("{} v {}", shortened(black.unwrap_or("?")), shortened(white.unwrap_or("?"))))
}

pub(super) fn occasion(program: &Program) -> impl Iterator<Item = Cow<'_, str>> {
    ["event", "date"].into_iter().filter_map(|tag| program.tags.get(tag)).map(shortened)
}
