//! The search of small endings, which one thread does alone and without looking at the clock.

use super::cache::{Cache, NO_MOVE};
use super::children::{Child, Children, take_cheapest};
use super::game::{Board, Game};
use super::last_squares::{WORST, exhaust, last_five, odd_quadrants, quadrant_of};
use super::stability;
use crate::rules::kernel::{Kernel, bit_indexes};

pub(super) struct Shallow<'a, G> {
    game: G,
    cache: &'a mut Cache,
    pub nodes: u64,
}

impl<'a, G: Game> Shallow<'a, G> {
    pub fn new(game: G, cache: &'a mut Cache) -> Self {
        Shallow { game, cache, nodes: 0 }
    }

    /// A lower bound above `alpha`, or an upper bound that is not.
    #[inline(always)]
    pub fn test(&mut self, board: Board, moves: u64, alpha: i32) -> i32 {
        let empties = self.game.empties(board);
        match empties.count_ones() {
            0..5 => exhaust(self.game, board, &mut self.nodes),
            _ => self.descend(board, moves, alpha, odd_quadrants(empties)),
        }
    }

    #[inline(always)]
    fn descend(&mut self, board: Board, moves: u64, alpha: i32, odd: u64) -> i32 {
        let kernel = self.game.kernel();
        match self.game.empties(board).count_ones() {
            5 => kernel.enter(
                #[inline(always)]
                move || last_five(self.game, board, moves, alpha, odd, &mut self.nodes),
            ),
            _ => self.ordered(board, moves, alpha, odd),
        }
    }

    fn ordered(&mut self, board: Board, moves: u64, alpha: i32, odd: u64) -> i32 {
        let game = self.game;
        game.kernel().enter(
            #[inline(always)]
            move || {
                let game = self.game;
                self.nodes += 1;
                if let Some(ceiling) = stability::ceiling(game, board, alpha) {
                    return ceiling;
                }
                if moves == 0 {
                    return match game.moves(board.turned()) {
                        0 => game.final_score(board),
                        replies => -self.ordered(board.turned(), replies, -alpha - 1, odd),
                    };
                }
                if (game.empties(board).count_ones() as i32) < 7 {
                    return self.try_moves(board, moves, alpha, odd, NO_MOVE).0;
                }
                let mut note = self.cache.get(board);
                if i32::from(note.lower) > alpha {
                    return note.lower.into();
                }
                if i32::from(note.upper) <= alpha {
                    return note.upper.into();
                }
                let (score, square) = self.try_moves(board, moves, alpha, odd, note.best);
                if score > alpha {
                    (note.lower, note.best) = (score as i16, square);
                } else {
                    note.upper = score as i16;
                }
                self.cache.put(note);
                score
            },
        )
    }

    #[inline(always)]
    fn try_moves(&mut self, board: Board, moves: u64, alpha: i32, odd: u64, hint: u8) -> (i32, u8) {
        let game = self.game;
        let evaluates =
            G::STANDARD && game.empties(board).count_ones() as i32 >= 10 && moves & (moves - 1) != 0;
        let mut children = Children::new();
        for square in bit_indexes(moves) {
            let board = game.play(board, square);
            let moves = game.moves(board);
            let replies = (moves.count_ones() + (moves & game.corners()).count_ones()) as i32;
            let mut cost = if evaluates {
                16 * replies
                    + game.evaluate(board, [moves.count_ones(), game.moves(board.turned()).count_ones()])
            } else {
                16 * replies
                    - 8 * (odd >> square & 1) as i32
                    - 12 * game.score_of_lead((game.corners() >> square & 1) as i32)
            };
            cost -= i32::from(square == u32::from(hint)) << 12;
            children.push(Child { board, moves, square, cost });
        }
        let mut best = WORST;
        while let Some(Child { board, moves, square, .. }) = take_cheapest(&mut children) {
            best = best.max(-self.descend(board, moves, -alpha - 1, odd ^ quadrant_of(square)));
            if best > alpha {
                return (best, square as u8);
            }
        }
        (best, NO_MOVE)
    }
}
