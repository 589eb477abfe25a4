//! Guesses at which moves are good. They order the search, and prove nothing.

use std::cmp::Reverse;

use super::board::{Board, Makes, cell_of};
use super::proof_numbers::Numbers;
use crate::rules::{Grid, MAX_SIDE, Move, Player, Square};

/// How many new fours a stone here would make possible, roughly.
#[inline]
pub(super) fn follow_ups(board: &Board, square: Square, side: Player) -> u32 {
    board.windows_over(square, side, Makes::Three).iter().map(|&windows| breadth(windows)).sum()
}

/// What a stone here builds for its side.
fn merit(board: &Board, square: Square, side: Player) -> u32 {
    let fours: u32 =
        board.windows_over(square, side, Makes::Four).iter().map(|&windows| breadth(windows)).sum();
    follow_ups(board, square, side) + 2 * fours
}

/// The squares that are no foul for the mover, by what they build and block.
pub(super) fn ranked(board: &Board, squares: Grid, mover: Player) -> Vec<Square> {
    let allowed = |squares: Grid| squares.squares().filter(|&square| !board.is_foul(square, mover));
    // Most squares have no merit, and need no sorting.
    let builds = |side| board.points(side, Makes::Three) | board.points(side, Makes::Four);
    let idle = squares - builds(mover) - builds(mover.opponent());
    let mut ranked: Vec<Square> = allowed(squares - idle).collect();
    ranked.sort_by_cached_key(|&square| {
        Reverse(merit(board, square, mover) + merit(board, square, mover.opponent()))
    });
    ranked.extend(allowed(idle));
    ranked
}

/// The move nearest to `square` that is no foul.
pub(super) fn nearest_allowed(board: &Board, square: Square, mover: Player) -> Move {
    let allowed = board.empty_squares().squares().filter(|&at| !board.is_foul(at, mover));
    let distance = |at: &Square| at.row.abs_diff(square.row) + at.column.abs_diff(square.column);
    allowed.min_by_key(distance).map_or(Move::Pass, Move::Place)
}

/// 1 for a line with one window, and 3 for one that is open at both ends.
#[inline]
fn breadth(windows: u32) -> u32 {
    u32::from(windows != 0) + 2 * u32::from(windows & windows >> 1 != 0)
}

// These two are in the units of an attack's prospect, which are sixteenths of a doubling.
const COST_AT_EVEN_ODDS: i32 = 64;
const HAS_WON_BEFORE: i32 = 48;

/// The highest first guess. It is well below infinity, so that a proof number still has room to grow.
const DEAREST_GUESS: u32 = 30_000;

/// Roughly two to the power of so many sixteenths. It uses no floats, so every machine searches alike.
fn power_of_two(sixteenths: i32) -> u32 {
    let sixteenths = sixteenths.clamp(0, 16 * 15) as u32;
    (16 + sixteenths % 16) << (sixteenths / 16) >> 4
}

/// The numbers that the threat search gives a move before it has looked at it.
pub(super) struct Guesses {
    first_empties: u16,
    /// For each last move, the defence and the attack that last answered it.
    answers: Vec<[Option<Square>; 2]>,
    /// The attack that last won, for each number of empty squares.
    killers: Vec<Option<Square>>,
}

impl Guesses {
    pub fn new(board: &Board) -> Guesses {
        let answers = vec![[None; 2]; usize::from(MAX_SIDE).pow(2)];
        let killers = vec![None; usize::from(board.empties) + 1];
        Guesses { first_empties: board.empties, answers, killers }
    }

    /// Remembers a move that settled a node in its player's favour.
    pub fn learn(&mut self, board: &Board, played: Move, attacking: bool) {
        if let Some(last) = board.last_placed() {
            self.answers[cell_of(last)][usize::from(attacking)] = played.square();
        }
        if attacking {
            self.killers[usize::from(board.empties)] = played.square();
        }
    }

    /// How many stones have been played since the search began.
    pub fn depth(&self, board: &Board) -> u32 {
        (self.first_empties - board.empties).into()
    }

    fn is_answer(&self, board: &Board, square: Square, attacking: bool) -> bool {
        board
            .last_placed()
            .is_some_and(|last| self.answers[cell_of(last)][usize::from(attacking)] == Some(square))
    }

    /// An attack is reckoned to cost as much as the odds against it. `prospect` is the logarithm of the odds
    /// in its favour.
    pub fn attack(&self, board: &Board, square: Square, prospect: i32, price_of_depth: u32) -> Numbers {
        let has_won =
            self.is_answer(board, square, true) || self.killers[usize::from(board.empties)] == Some(square);
        // Trusting the estimate more than its odds warrant keeps the search to its best few moves.
        let prospect = prospect * 11 / 8 + if has_won { HAS_WON_BEFORE } else { 0 };
        let cost = 1 + power_of_two(COST_AT_EVEN_ODDS - prospect);
        // Without a price on depth, the search wanders after endless threes.
        Numbers::guess((cost * (4 + price_of_depth * self.depth(board)) / 4).min(DEAREST_GUESS), 1)
    }

    pub fn defence(&self, board: &Board, square: Square, attacker: Player) -> Numbers {
        let worth = merit(board, square, attacker) + merit(board, square, attacker.opponent());
        let doubt = 5_u32.saturating_sub(worth).max(1) + u32::from(!self.is_answer(board, square, false));
        Numbers::guess(2 + follow_ups(board, square, attacker.opponent()) / 2, doubt)
    }

    /// No stone is worth a look until a pass is known to lose.
    pub fn reply_to_quiet_move(board: &Board, square: Square, attacker: Player, is_threat: bool) -> Numbers {
        let worth = || 3 * merit(board, square, attacker) + merit(board, square, attacker.opponent());
        Numbers::guess(1, if is_threat { 40_u32.saturating_sub(worth()) } else { 1000 })
    }
}
