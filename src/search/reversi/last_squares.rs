//! The last few empty squares, where a node must cost less than any cleverness would save.
//!
//! Like every search here, these ask whether the score is above `alpha`. A result above it is a
//! lower bound, and any other result an upper bound.

use super::game::{Board, Game};
use crate::rules::kernel::{Kernel, bit_indexes};

/// Below every score.
pub(super) const WORST: i32 = -100;

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

/// The quadrants with an odd number of empty squares. Playing in one tends to get its last move.
#[inline(always)]
pub(super) fn odd_quadrants(empties: u64) -> u64 {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant * u64::from((empties & quadrant).count_ones() % 2);
    }
    odd
}

#[inline(always)]
pub(super) fn quadrant_of(square: u32) -> u64 {
    QUADRANTS[0] << (square & 0b100_100)
}

/// The exact score with one square left.
#[inline(always)]
pub(super) fn last_one(game: impl Game, board: Board, square: u32) -> i32 {
    let lead = 2 * board.own.count_ones() as i32 - (game.area() - 1);
    let flipped = game.kernel().last_flip_count(board.own, square) as i32;
    if flipped != 0 {
        return game.score_of_lead(lead + 2 * flipped + 1);
    }
    let flipped = game.kernel().last_flip_count(board.other, square) as i32;
    game.score_of_lead(if flipped != 0 { lead - 2 * flipped - 1 } else { lead + lead.signum() })
}

#[inline(always)]
fn last_two(game: impl Game, board: Board, alpha: i32, squares: [u32; 2], nodes: &mut u64) -> i32 {
    *nodes += 1;
    let best = play_one_of_two(game, board, alpha, squares, nodes);
    if best != WORST {
        return best;
    }
    match play_one_of_two(game, board.turned(), -alpha - 1, squares, nodes) {
        WORST => game.final_score(board),
        best => -best,
    }
}

#[inline(always)]
fn play_one_of_two(game: impl Game, board: Board, alpha: i32, [a, b]: [u32; 2], nodes: &mut u64) -> i32 {
    let mut best = WORST;
    let flipped = game.next_flips(board, a);
    if flipped != 0 {
        *nodes += 1;
        best = -last_one(game, board.after(a, flipped), b);
        if best > alpha {
            return best;
        }
    }
    let flipped = game.next_flips(board, b);
    if flipped != 0 {
        *nodes += 1;
        best = best.max(-last_one(game, board.after(b, flipped), a));
    }
    best
}

#[inline(always)]
fn last_three(game: impl Game, mut board: Board, mut alpha: i32, odd: u64, nodes: &mut u64) -> i32 {
    *nodes += 1;
    let empties = game.empties(board);
    let a = (empties & odd).trailing_zeros();
    let rest = empties ^ 1 << a;
    let b = rest.trailing_zeros();
    let c = (rest & (rest - 1)).trailing_zeros();
    for sign in [1, -1] {
        let mut best = WORST;
        for (square, rest) in [(a, [b, c]), (b, [a, c]), (c, [a, b])] {
            let flipped = game.next_flips(board, square);
            if flipped != 0 {
                best = best.max(-last_two(game, board.after(square, flipped), -alpha - 1, rest, nodes));
                if best > alpha {
                    break;
                }
            }
        }
        if best != WORST {
            return sign * best;
        }
        board = board.turned();
        alpha = -alpha - 1;
    }
    game.final_score(board)
}

/// Tries the moves in odd quadrants first, and searches each with `reply`.
#[inline(always)]
fn by_parity<G: Game>(
    game: G,
    (mut board, mut moves): (Board, u64),
    mut alpha: i32,
    odd: u64,
    mut reply: impl FnMut(Board, i32, u64) -> i32,
) -> i32 {
    let mut sign = 1;
    if moves == 0 {
        moves = game.moves(board.turned());
        if moves == 0 {
            return game.final_score(board);
        }
        board = board.turned();
        alpha = -alpha - 1;
        sign = -1;
    }
    let mut best = WORST;
    while moves != 0 && best <= alpha {
        let preferred = std::hint::select_unpredictable(moves & odd != 0, moves & odd, moves);
        let corners = preferred & game.corners();
        let square = std::hint::select_unpredictable(corners != 0, corners, preferred).trailing_zeros();
        moves ^= 1 << square;
        best = best.max(-reply(
            board.after(square, game.next_flips(board, square)),
            -alpha - 1,
            odd ^ quadrant_of(square),
        ));
    }
    sign * best
}

#[inline(always)]
fn last_four(game: impl Game, board: Board, alpha: i32, odd: u64, nodes: &mut u64) -> i32 {
    *nodes += 1;
    by_parity(
        game,
        (board, game.moves(board)),
        alpha,
        odd,
        #[inline(always)]
        |board, alpha, odd| last_three(game, board, alpha, odd, nodes),
    )
}

#[inline(always)]
pub(super) fn last_five(
    game: impl Game,
    board: Board,
    moves: u64,
    alpha: i32,
    odd: u64,
    nodes: &mut u64,
) -> i32 {
    let mut visited = 1;
    let score = by_parity(
        game,
        (board, moves),
        alpha,
        odd,
        #[inline(always)]
        |board, alpha, odd| last_four(game, board, alpha, odd, &mut visited),
    );
    *nodes += visited;
    score
}

/// The exact score by plain minimax, for a question that starts below the routines above.
pub(super) fn exhaust(game: impl Game, board: Board, nodes: &mut u64) -> i32 {
    *nodes += 1;
    match game.moves(board) {
        0 if game.moves(board.turned()) == 0 => game.final_score(board),
        0 => -exhaust(game, board.turned(), nodes),
        moves => bit_indexes(moves)
            .map(|square| -exhaust(game, game.play(board, square), nodes))
            .fold(WORST, i32::max),
    }
}
