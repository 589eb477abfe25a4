//! Reversi games: random ones for flips, passes and draws, and lopsided ones for wipe-outs.

use super::coverage::Candidates;
use crate::rules::{Move, Player};
use crate::search::{SeededRng, Strategy};

const RANDOM_PLIES: usize = 400_000;
const LOPSIDED_GAMES: usize = 400;
/// A wipe-out that has not come by now is unlikely to.
const LOPSIDED_PLIES: usize = 30;

pub(super) fn collect(collection: &mut Candidates, rng: &mut SeededRng) {
    for &loser in Player::BOTH.iter().cycle().take(LOPSIDED_GAMES) {
        let mut plies = 0..LOPSIDED_PLIES;
        collection.play(|position| {
            plies.next()?;
            let mut cost = |&played: &Move| {
                position.play(played).map_or(0, |after| 2 * after.count(loser) as usize + rng.below(3))
            };
            position.legal_moves().into_iter().min_by_key(|played| cost(played))
        });
    }
    // A ply costs more on a larger board.
    let mut plies_left = RANDOM_PLIES * 8 / usize::from(collection.rules.rows().max(8));
    while plies_left > 0 {
        plies_left = plies_left
            .saturating_sub(1 + collection.play(|position| Strategy::Random.choose(position, rng)).1);
    }
}
