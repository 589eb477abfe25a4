//! A guess at a position's value and best move, which proves nothing.

use super::eval::{DISC, Weights};
use super::game::{Board, Game, Standard};
use super::mtdf::Mtdf;
use super::worker::Context;
use crate::rules::kernel::with_fastest_kernel;
use crate::rules::{Bitboard, Move, Position, Rules, Square, State};
use crate::search::{Score, SearchBudget, Searcher};

const LOOKAHEAD_NODES: u64 = 400_000;
/// From here a selective search to the end is often within reach, and far better than a lookahead.
const MOST_EMPTIES_TO_THE_END: u32 = 25;
const SELECTIVE_NODES: u64 = 4_000_000;
const TABLE_BYTES: usize = 2 << 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    /// The final margin for the side to move.
    pub margin: Score,
    pub best: Move,
}

/// For the usual game, while it goes on: the weights know no other. It shares no table and looks at
/// no clock, so it is the same on every run.
pub(crate) fn estimate(position: &Position) -> Option<Estimate> {
    let bitboard =
        Bitboard::of(position).filter(|_| position.rules() == Rules::REVERSI && !position.is_over())?;
    if let Some(passed) = position.passed() {
        return estimate(&passed).map(|reply| Estimate { margin: -reply.margin, best: Move::Pass });
    }
    let (margin, square) = with_fastest_kernel!(|kernel| guess(
        Standard { kernel, weights: Weights::trained() },
        Board::of(bitboard)
    ));
    Some(Estimate {
        margin: margin.clamp(-64, 64) as Score,
        best: Move::Place(Square::from_bit_index(square)),
    })
}

/// The move that a lookahead of about so many nodes prefers, on the same terms as [`estimate`].
pub(crate) fn likely_move(position: &Position, nodes: u64) -> Option<Move> {
    let bitboard =
        Bitboard::of(position).filter(|_| position.rules() == Rules::REVERSI && position.can_place())?;
    let (_, square) = with_fastest_kernel!(|kernel| super::deepen(
        Standard { kernel, weights: Weights::trained() },
        Board::of(bitboard),
        nodes.min(LOOKAHEAD_NODES)
    ));
    Some(Move::Place(Square::from_bit_index(square)))
}

fn guess(game: impl Game, board: Board) -> (i32, u32) {
    to_the_end(game, board).unwrap_or_else(|| {
        let (scores, square) = super::deepen(game, board, LOOKAHEAD_NODES);
        // Odd and even depths err in opposite directions.
        ((scores[0] + scores[1] + DISC).div_euclid(2 * DISC), square)
    })
}

fn to_the_end(game: impl Game, board: Board) -> Option<(i32, u32)> {
    let empties =
        Some(game.empties(board).count_ones()).filter(|&empties| empties <= MOST_EMPTIES_TO_THE_END)?;
    let searcher = &Searcher::with_tables(0, 0, TABLE_BYTES);
    let budget = &SearchBudget::of_nodes(SELECTIVE_NODES);
    let table = searcher.tables.reversi.table(game, empties);
    Mtdf::new(Context { game, table, searcher, budget, nodes: &0.into() }, board).guess_selectively()
}
