//! Games that are recorded in the same formats as ours, but are won in another way.

use crate::language::{RawFault, RecordFlaw};
use crate::rules::{Rules, Variant};
use crate::text::Span;

/// Judged as gomoku or as Reversi, a legal game of one of these could be called illegal or get the wrong winner.
const OTHER_GAMES: [&str; 7] = ["Caro", "Pente", "Keryo", "Ninuki", "Omok", "Connect6", "Rolit"];

/// Refuses a record whose name for its rules shows that it is not a game of `rules`.
pub(super) fn refuse_other_game(written: &str, span: Span, rules: Rules) -> Result<(), RawFault> {
    let lower_case = written.to_lowercase();
    let words = || lower_case.split(|mark: char| !mark.is_alphanumeric());
    // Gomocup numbers the leagues of a game, as in `Caro2`.
    let is_named = |game: &&str| {
        let game = game.to_lowercase();
        words()
            .any(|word| word.strip_prefix(&game).is_some_and(|rest| rest.bytes().all(|b| b.is_ascii_digit())))
    };
    if let Some(game) = OTHER_GAMES.into_iter().find(is_named) {
        return Err(RecordFlaw::OtherGame(game).at(span));
    }
    let is_anti = words().any(|word| matches!(word, "anti" | "antireversi" | "antiothello"));
    if is_anti && rules.variant() == Variant::Reversi && !rules.is_anti() {
        return Err(RecordFlaw::AntiWithoutRules.at(span));
    }
    Ok(())
}
