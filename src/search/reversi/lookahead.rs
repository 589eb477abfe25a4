//! Alpha-beta to a fixed depth over the evaluation. Its scores are guesses, counted in `DISC`s.

use super::cache::{Cache, CachedBounds, NO_MOVE};
use super::children::{Child, Children, take_cheapest};
use super::eval::DISC;
use super::game::{Board, Game};
use crate::rules::kernel::{Kernel, bit_indexes};

/// Beyond every evaluation.
pub(super) const UNBOUNDED: i32 = 10_000;

pub(super) struct Lookahead<'a, G> {
    game: G,
    cache: &'a mut Cache,
    pub nodes: u64,
}

impl<'a, G: Game> Lookahead<'a, G> {
    pub fn new(game: G, cache: &'a mut Cache) -> Self {
        Lookahead { game, cache, nodes: 0 }
    }

    /// The best of `moves`, which is not empty, and its score.
    pub fn choose(&mut self, board: Board, moves: u64, depth: u32) -> (i32, u32) {
        let (score, square) =
            self.try_moves(board, moves, depth, -UNBOUNDED, UNBOUNDED, self.cache.get(board).best);
        self.cache.put(CachedBounds { best: square, ..CachedBounds::blank(board) });
        (score, square.into())
    }

    /// A score outside `alpha..beta` is only a bound. A pass costs no depth.
    #[inline(always)]
    pub fn search(&mut self, board: Board, moves: u64, depth: u32, alpha: i32, beta: i32) -> i32 {
        if depth == 0 { self.evaluate(board, moves) } else { self.branch(board, moves, depth, alpha, beta) }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, board: Board, moves: u64) -> i32 {
        let game = self.game;
        game.kernel().enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                self.game.guess(board, moves)
            },
        )
    }

    fn branch(&mut self, board: Board, moves: u64, depth: u32, alpha: i32, beta: i32) -> i32 {
        let game = self.game;
        game.kernel().enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match self.game.moves(board.turned()) {
                        0 => DISC * self.game.final_score(board),
                        replies => -self.branch(board.turned(), replies, depth, -beta, -alpha),
                    };
                }
                if depth == 1 {
                    return self.best_leaf(board, moves, beta);
                }
                let mut note = self.cache.get(board);
                let lower = note.lower.into();
                let upper = note.upper.into();
                if u32::from(note.depth) < depth {
                    note = CachedBounds { best: note.best, ..CachedBounds::blank(board) };
                } else if lower >= beta || lower == upper {
                    return lower;
                } else if upper <= alpha {
                    return upper;
                }
                let (score, square) = self.try_moves(board, moves, depth, alpha, beta, note.best);
                note = CachedBounds { depth: depth as u8, best: note.best, ..CachedBounds::blank(board) };
                if score > alpha {
                    note.lower = score as i16;
                    note.best = square;
                }
                if score < beta {
                    note.upper = score as i16;
                }
                self.cache.put(note);
                score
            },
        )
    }

    #[inline(always)]
    fn best_leaf(&mut self, board: Board, moves: u64, beta: i32) -> i32 {
        let mut best = -UNBOUNDED;
        for square in bit_indexes(moves) {
            let child = self.game.play(board, square);
            best = best.max(-self.evaluate(child, self.game.moves(child)));
            if best >= beta {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        board: Board,
        mut moves: u64,
        depth: u32,
        alpha: i32,
        beta: i32,
        hint: u8,
    ) -> (i32, u8) {
        let mut best = (-UNBOUNDED, NO_MOVE);
        if hint != NO_MOVE {
            let child = self.game.play(board, hint.into());
            best = (-self.search(child, self.game.moves(child), depth - 1, -beta, -alpha), hint);
            if best.0 >= beta {
                return best;
            }
            moves ^= 1 << hint;
        }
        let mut children = Children::new();
        for square in bit_indexes(moves) {
            let board = self.game.play(board, square);
            let moves = self.game.moves(board);
            let cost = self.evaluate(board, moves) + 4 * moves.count_ones() as i32;
            children.push(Child { board, moves, square, cost });
        }
        while best.0 < beta
            && let Some(child) = take_cheapest(&mut children)
        {
            let score = -self.search(child.board, child.moves, depth - 1, -beta, -alpha.max(best.0));
            if score > best.0 {
                best = (score, child.square as u8);
            }
        }
        best
    }
}
