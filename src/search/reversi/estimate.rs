//! A guess at a position's value and best move, which proves nothing.

use super::eval::DISC;
use super::game::{Board, Game, Standard};
use super::midgame::Midgame;
use super::mtdf::Mtdf;
use super::worker::Context;
use crate::rules::kernel::with_fastest_kernel;
use crate::rules::{Bitboard, Move, Position, Rules, Square, State};
use crate::search::budget::SearchBudget;
use crate::search::{Score, Searcher};

/// What an estimate gets where there are many to make. It looks at no clock, so it is the same on every run.
pub(in crate::search) const USUAL_NODES: u64 = 250_000;
/// This much is searched however little of a budget is left.
const LEAST_DEPTH: u32 = 4;
/// Once a search comes within so many plies of the end, a selective one all the way is better, and little dearer.
const GAP_TO_THE_END: u32 = 7;
const MOST_LOOKAHEAD_NODES: u64 = 400_000;
const TABLE_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    /// The final margin for the side to move.
    pub margin: Score,
    pub best: Move,
}

/// For the usual game, while it goes on: the network knows no other. It is the same on every run.
pub(crate) fn estimate(position: &Position) -> Option<Estimate> {
    estimate_within(position, &mut SearchBudget::of_nodes(USUAL_NODES))
}

/// The same, by a search that deepens until the budget is spent or it has looked to the end of the game.
pub(crate) fn estimate_within(position: &Position, budget: &mut SearchBudget) -> Option<Estimate> {
    let bitboard = Bitboard::of(position).filter(|_| has_estimate(position))?;
    if let Some(passed) = position.passed() {
        return estimate_within(&passed, budget)
            .map(|reply| Estimate { margin: -reply.margin, best: Move::Pass });
    }
    let (margin, square) =
        with_fastest_kernel!(|kernel| guess(Standard { kernel }, Board::of(bitboard), budget));
    Some(Estimate {
        margin: margin.clamp(-64, 64) as Score,
        best: Move::Place(Square::from_bit_index(square)),
    })
}

pub(crate) fn has_estimate(position: &Position) -> bool {
    position.rules() == Rules::REVERSI && !position.is_over()
}

/// The move that a lookahead of about so many nodes prefers, on the same terms as [`estimate`].
pub(crate) fn likely_move(position: &Position, nodes: u64) -> Option<Move> {
    let bitboard = Bitboard::of(position).filter(|_| has_estimate(position))?;
    Some(super::best_within(bitboard, nodes.min(MOST_LOOKAHEAD_NODES)))
}

fn guess(game: impl Game, board: Board, budget: &mut SearchBudget) -> (i32, u32) {
    let empties = game.empties(board).count_ones();
    let mut midgame = Midgame::new(game);
    let unlimited = &mut SearchBudget::of_nodes(u64::MAX);
    let (mut score, mut square) = midgame.choose(board, LEAST_DEPTH, unlimited).expect("nothing stops it");
    let mut earlier_score = score;
    for depth in LEAST_DEPTH + 1..=empties.saturating_sub(GAP_TO_THE_END) {
        let Ok(deeper) = midgame.choose(board, depth, budget) else { break };
        earlier_score = score;
        (score, square) = deeper;
    }
    // Odd and even depths err in opposite directions.
    let margin = (score + earlier_score + DISC).div_euclid(2 * DISC);
    to_the_end(game, board, (margin, square), budget).unwrap_or((margin, square))
}

fn to_the_end(
    game: impl Game,
    board: Board,
    so_far: (i32, u32),
    budget: &mut SearchBudget,
) -> Option<(i32, u32)> {
    if budget.is_spent() {
        return None;
    }
    let searcher = &Searcher::with_tables(0, 0, TABLE_BYTES);
    let table = searcher.tables.reversi.table(game, game.empties(board).count_ones());
    let nodes = 0.into();
    let found =
        Mtdf::new(Context { game, table, searcher, budget, nodes: &nodes }, board).guess_selectively(so_far);
    // The search is over, whether or not this spends the budget.
    let _ = budget.count(nodes.into_inner());
    found
}
