//! Guessing a position's score. Guesses order moves and choose windows; they never decide a value.

use super::game::{Board, Game};
use super::network::{Inputs, TRAINED};

/// An evaluation counts in eighths of a disc.
pub(super) const DISC: i32 = 8;

/// For the usual game. `moves` are the squares where each side can play, the mover's first.
#[inline(always)]
pub(super) fn by_network(board: Board, moves: [u64; 2]) -> i32 {
    let discs = TRAINED.evaluate(&Inputs { discs: [board.own, board.other], moves });
    // The cast rounds towards zero, which favours neither side.
    ((DISC as f32 * discs) as i32).clamp(-64 * DISC, 64 * DISC)
}

/// For the games that have no network: moves are good, and corners keep discs.
#[inline(always)]
pub(super) fn by_rule_of_thumb(game: impl Game, board: Board, moves: [u64; 2]) -> i32 {
    let lead = |squares: u64| {
        (board.own & squares).count_ones() as i32 - (board.other & squares).count_ones() as i32
    };
    let gateways = game.gateways(board);
    let holdings =
        if game.is_anti() { -4 * lead(game.corners()) } else { 4 * lead(game.corners()) - lead(gateways) };
    DISC * (moves[0].count_ones() as i32 - moves[1].count_ones() as i32 + holdings)
}
