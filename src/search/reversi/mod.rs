//! The exact solver for Reversi up to 8x8. `docs/solver.md` describes how its parts fit.

mod abdada;
mod bound;
mod cache;
mod children;
mod deep;
mod estimate;
mod eval;
mod game;
mod last_squares;
mod lookahead;
mod memory;
mod midgame;
mod mtdf;
mod network;
mod ordering;
mod probcut;
mod shallow;
mod stability;
mod table;
#[cfg(test)]
mod tests;

mod worker;

use cache::Cache;
use game::{Board, Game, Standard, Variant};
use lookahead::Lookahead;
use mtdf::{Mtdf, Range};
use worker::Context;

use super::{Answer, Bounds, Score, SearchBudget, Searcher, Window};
use crate::rules::kernel::{Kernel, Portable, with_fastest_kernel};
use crate::rules::{Bitboard, Move, Rules, Square, State};

pub(crate) use estimate::{Estimate, estimate, likely_move};
pub(super) use estimate::{USUAL_NODES, estimate_within, has_estimate};
pub(super) use memory::Memory;

/// Proves the final margin of a game that is not over, as far as `window` asks and `budget` allows.
pub(super) fn solve(
    searcher: &Searcher,
    position: Bitboard,
    window: Window,
    budget: &mut SearchBudget,
) -> Answer {
    with_fastest_kernel!(or_pext, |kernel| solve_with(kernel, searcher, position, window, budget))
}

fn solve_with(
    kernel: impl Kernel,
    searcher: &Searcher,
    position: Bitboard,
    window: Window,
    budget: &mut SearchBudget,
) -> Answer {
    let board = Board::of(position);
    if let Some(passed) = position.passed() {
        let window = Window { alpha: -window.beta, beta: -window.alpha };
        let Answer { bounds, nodes, .. } =
            budget.turned(|budget| solve_with(kernel, searcher, passed, window, budget));
        Answer { bounds: bounds.negated(), best: Some(Move::Pass), nodes }
    } else if position.rules() == Rules::REVERSI {
        solve_game(Standard { kernel }, searcher, board, window, budget)
    } else {
        solve_game(Variant::of(position, kernel), searcher, board, window, budget)
    }
}

fn solve_game(
    game: impl Game,
    searcher: &Searcher,
    board: Board,
    window: Window,
    budget: &mut SearchBudget,
) -> Answer {
    let table = searcher.tables.reversi.table(game, game.empties(board).count_ones());
    let nodes = 0.into();
    let mut mtdf = Mtdf::new(Context { game, table, searcher, budget, nodes: &nodes }, board);
    mtdf.settle(window.alpha.into(), window.beta.into());
    let Range { lower, upper, best } = mtdf.proved;
    let nodes = nodes.into_inner();
    // The search is over, whether or not this spends the budget.
    let _ = budget.count(nodes);
    Answer {
        bounds: Bounds { lower: lower as Score, upper: upper as Score },
        best: Some(Move::Place(Square::from_bit_index(best.into()))),
        nodes,
    }
}

/// A node that asks the network takes about as long as so many that use the rule of thumb.
const COST_OF_THE_NETWORK: u64 = 5;

/// A good move, found in about `node_budget` nodes. The same on every machine.
pub(super) fn best_within(position: Bitboard, node_budget: u64) -> Move {
    if !position.can_place() {
        return Move::Pass;
    }
    let board = Board::of(position);
    let square = with_fastest_kernel!(|kernel| match position.rules() {
        Rules::REVERSI => deepen(Standard { kernel }, board, node_budget / COST_OF_THE_NETWORK),
        _ => deepen(Variant::of(position, kernel), board, node_budget),
    });
    Move::Place(Square::from_bit_index(square))
}

/// The best square at the last depth that fits the budget.
fn deepen(game: impl Game, board: Board, node_budget: u64) -> u32 {
    /// About how many times as many nodes one more ply takes.
    const GROWTH: u64 = 3;

    let mut cache = Cache::new();
    let mut lookahead = Lookahead::new(game, &mut cache);
    let mut depth = 1;
    loop {
        let (_, square) = lookahead.choose(board, game.moves(board), depth);
        if depth >= game.empties(board).count_ones() || lookahead.nodes * GROWTH > node_budget {
            return square;
        }
        depth += 1;
    }
}

/// A guess at the final margin for the side to move on an 8x8 board, in discs.
pub(crate) fn guess(position: Bitboard) -> f32 {
    let game = Standard { kernel: Portable };
    let board = Board::of(position);
    game.guess(board, game.moves(board)) as f32 / eval::DISC as f32
}
