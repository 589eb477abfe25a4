//! The built-in players. None looks at a clock or a shared table, so a game can be played again.

use std::cmp::Reverse;

use super::budget::SearchBudget;
use super::line::ranked_moves;
use super::solve::{Method, solve_by};
use super::{Searcher, SeededRng, Strategy, Window, big_reversi, reversi};
use crate::rules::{Bitboard, DIRECTIONS, Family, Move, Outcome, Player, Position, Size, Square, State};

// What `strong` may spend on a move, in each solver's own nodes.
const REVERSI_NODES: u64 = 400_000;
const BIG_REVERSI_WORK: u64 = 400_000;
const LINE_NODES: u64 = 20_000;
const FALLING_NODES: u64 = 200_000;

const TABLE_BYTES: usize = 1 << 20;

impl Strategy {
    /// This player's move, or `None` once the game is over.
    pub(crate) fn choose(self, position: &Position, rng: &mut SeededRng) -> Option<Move> {
        let moves = position.legal_moves();
        if moves.len() < 2 && (self == Strategy::Random || !position.rules().has_fouls()) || moves.is_empty()
        {
            return moves.first().copied();
        }
        match self {
            Strategy::Random => Some(moves[rng.below(moves.len())]),
            Strategy::Greedy => match position.rules().family() {
                Family::Reversi(_) => most_flips(position).map(Move::Place),
                Family::Line(_) | Family::Renju(_) => {
                    Some(greedy_in_line_game(position).map_or(Move::Pass, Move::Place))
                }
            },
            Strategy::Strong => match (position.rules().family(), Bitboard::of(position)) {
                (Family::Reversi(_), Some(bitboard)) => Some(reversi::best_within(bitboard, REVERSI_NODES)),
                (Family::Reversi(_), None) => Some(big_reversi::best_within(position, BIG_REVERSI_WORK)),
                // Scripts pin its gomoku games, so there it does not follow threats.
                (Family::Line(_), _) => strong_in_line_game(position, Method::ByDepth),
                (Family::Renju(_), _) => strong_in_line_game(position, Method::Any),
            },
        }
    }
}

fn most_flips(position: &Position) -> Option<Square> {
    let mover = position.mover();
    position.placements().min_by_key(|&square| Reverse(position.placed(square).map(|next| next.count(mover))))
}

/// A win, else a block, else the longest row of its own, nearest the centre. Never a foul.
fn greedy_in_line_game(position: &Position) -> Option<Square> {
    let wins = |side: &Position, square| {
        side.placed(square).is_some_and(|next| next.outcome() == Some(Outcome::Won(side.mover())))
    };
    let turned = position.turned();
    position.placements().filter(|&square| !is_foul(position, square)).min_by_key(|&square| {
        let merit = (wins(position, square), wins(&turned, square), longest_run(position, square));
        (Reverse(merit), distance_from_centre(position.rules().size(), square))
    })
}

fn is_foul(position: &Position, square: Square) -> bool {
    position.mover() == Player::X && position.foul_at(square).is_some()
}

/// Squared, and in half squares.
fn distance_from_centre(size: Size, square: Square) -> u32 {
    let offset = |at: u8, side: u8| u32::from((2 * at + 1).abs_diff(side));
    offset(square.row, size.rows).pow(2) + offset(square.column, size.columns).pow(2)
}

fn longest_run(position: &Position, square: Square) -> usize {
    let own = position.pieces(position.mover());
    let run = |direction| square.ray(direction).take_while(|&at| own.contains(at)).count();
    (0..4).map(|axis| run(DIRECTIONS[axis]) + run(DIRECTIONS[axis + 4])).max().unwrap_or(0)
}

/// A proved win or the longest defence, else the most promising move that is not seen to lose.
fn strong_in_line_game(position: &Position, method: Method) -> Option<Move> {
    let searcher = Searcher::with_tables(TABLE_BYTES, TABLE_BYTES, 0);
    let nodes = if position.rules().discs_fall() { FALLING_NODES } else { LINE_NODES };
    let answer = solve_by(method, &searcher, position, Window::EXACT, &mut SearchBudget::of_nodes(nodes));
    if answer.bounds.lower > 0 || answer.bounds.upper < 0 {
        return answer.best;
    }
    let mut budget = SearchBudget::of_nodes(4 * nodes);
    for square in ranked_moves(position).into_iter().filter(|&square| !is_foul(position, square)) {
        let next = position.placed(square)?;
        let reply =
            budget.allowing(nodes, |budget| solve_by(method, &searcher, &next, Window::at_least(1), budget));
        if budget.nodes() > 3 * nodes {
            break;
        }
        // A draw in hand is not given up for a move that is merely not yet refuted.
        let is_safe =
            if answer.bounds.lower == 0 { reply.bounds.upper <= 0 } else { reply.bounds.lower <= 0 };
        if is_safe {
            return Some(Move::Place(square));
        }
    }
    answer.best
}
