//! Renju games in which Black crowds one part of the board, where fouls and false threes arise.

use std::collections::HashSet;

use super::coverage::{Candidates, foul_feature};
use crate::rules::{Move, Player, Square, State};
use crate::search::SeededRng;

const GAMES: usize = 2500;
const PLIES: usize = 44;
/// The side of the crowded part.
const PATCH: u8 = 7;

pub(super) fn collect(collection: &mut Candidates, rng: &mut SeededRng) {
    // Black's pass, White's, and each ending the game.
    for passes in [[true, true, false], [false, true, true]] {
        let mut passes = passes.into_iter();
        collection.play(|position| {
            if passes.next()? { Some(Move::Pass) } else { position.legal_moves().first().copied() }
        });
    }
    let size = collection.rules.size();
    let mut seen = HashSet::new();
    for _ in 0..GAMES {
        let mut span = |side: u8| {
            let first = rng.below(usize::from(side.saturating_sub(PATCH)) + 1) as u8;
            first..first + PATCH
        };
        let rows = span(size.rows);
        let columns = span(size.columns);
        let mut plies = 0..PLIES;
        collection.play(|position| {
            plies.next()?;
            let is_inside = |square: &Square| rows.contains(&square.row) && columns.contains(&square.column);
            let keeps_inside = position.mover() == Player::X || rng.below(5) == 0;
            let mut squares: Vec<Square> =
                position.placements().filter(|square| !keeps_inside || is_inside(square)).collect();
            let first = rng.below(squares.len().max(1));
            squares.rotate_left(first);
            let is_new =
                |&&square: &&Square| foul_feature(position, square).is_some_and(|it| seen.insert(it));
            let goes_on = |&&square: &&Square| position.placed(square).is_some_and(|after| !after.is_over());
            squares.iter().find(is_new).or_else(|| squares.iter().find(goes_on)).copied().map(Move::Place)
        });
    }
}
