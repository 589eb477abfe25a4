//! A selective search of positions that are too far from the end to solve. Its scores are guesses, in `DISC`s.
//!
//! It is a principal variation search. Off the main line, a position is dropped as soon as the evaluation or a
//! much shallower search puts it far enough from the window (ProbCut). A node is a [`Child`] whose cost is its
//! evaluation, so that nothing is evaluated twice.

use super::cache::{Cache, CachedBounds, NO_MOVE};
use super::children::{Child, Children, take_cheapest};
use super::eval::DISC;
use super::game::{Board, Game};
use super::lookahead::UNBOUNDED;
use crate::rules::kernel::{Kernel, bit_indexes};
use crate::search::budget::{SearchBudget, Stopped};

const CACHE_SLOTS: usize = 1 << 17;

pub(super) struct Midgame<G> {
    game: G,
    cache: Cache<CACHE_SLOTS>,
}

impl<G: Game> Midgame<G> {
    pub fn new(game: G) -> Self {
        Midgame { game, cache: Cache::new() }
    }

    /// The score of a position that has a move, and its best square.
    pub fn choose(
        &mut self,
        board: Board,
        depth: u32,
        budget: &mut SearchBudget,
    ) -> Result<(i32, u32), Stopped> {
        let root = Child { board, moves: self.game.moves(board), square: 0, cost: 0 };
        let (score, square) =
            self.try_moves(root, depth, -UNBOUNDED, UNBOUNDED, self.cache.get(board).best, budget)?;
        self.cache.put(CachedBounds { best: square, ..CachedBounds::blank(board) });
        Ok((score, square.into()))
    }

    /// The position after a move, with its evaluation as its cost.
    #[inline(always)]
    fn child(&self, board: Board, square: u32) -> Child {
        let board = self.game.play(board, square);
        let moves = self.game.moves(board);
        Child { board, moves, square, cost: self.game.guess(board, moves) }
    }

    /// A score outside `alpha..beta` is only a bound. A pass costs no depth.
    fn search(
        &mut self,
        node: Child,
        depth: u32,
        alpha: i32,
        beta: i32,
        budget: &mut SearchBudget,
    ) -> Result<i32, Stopped> {
        let Child { board, moves, cost: glance, .. } = node;
        let is_main_line = beta - alpha > 1;
        if depth == 0
            || !is_main_line
                && (glance - beta >= glance_margin(depth) || alpha - glance >= glance_margin(depth))
        {
            return Ok(glance);
        }
        if moves == 0 {
            let passed = Child {
                board: board.turned(),
                moves: self.game.moves(board.turned()),
                cost: -glance,
                ..node
            };
            return Ok(if passed.moves == 0 {
                glance
            } else {
                -self.search(passed, depth, -beta, -alpha, budget)?
            });
        }
        let note = self.cache.get(board);
        if !is_main_line && u32::from(note.depth) >= depth {
            if i32::from(note.lower) >= beta {
                return Ok(note.lower.into());
            } else if i32::from(note.upper) <= alpha {
                return Ok(note.upper.into());
            }
        }
        if !is_main_line && let Some(score) = self.predict(node, depth, alpha, budget)? {
            return Ok(score);
        }
        let hint = self.cache.get(board).best;
        let (score, square) = self.try_moves(node, depth, alpha, beta, hint, budget)?;
        if depth > 1 {
            self.cache.put(CachedBounds {
                board,
                lower: if score > alpha { score as i16 } else { -i16::MAX },
                upper: if score < beta { score as i16 } else { i16::MAX },
                depth: depth as u8,
                best: if score > alpha { square } else { hint },
            });
        }
        Ok(score)
    }

    /// Which side of `alpha` the score is likely to lie on, if a much shallower search is far from it.
    fn predict(
        &mut self,
        node: Child,
        depth: u32,
        alpha: i32,
        budget: &mut SearchBudget,
    ) -> Result<Option<i32>, Stopped> {
        if depth < 3 {
            return Ok(None);
        }
        let shallow = depth / 4 * 2 + depth % 2;
        let margin = search_margin(depth);
        let high = alpha + margin;
        let low = alpha - margin;
        Ok(if node.cost > alpha && self.search(node, shallow, high, high + 1, budget)? > high {
            Some(alpha + 1)
        } else if node.cost <= alpha && self.search(node, shallow, low, low + 1, budget)? <= low {
            Some(alpha)
        } else {
            None
        })
    }

    fn try_moves(
        &mut self,
        node: Child,
        depth: u32,
        mut alpha: i32,
        beta: i32,
        hint: u8,
        budget: &mut SearchBudget,
    ) -> Result<(i32, u8), Stopped> {
        let game = self.game;
        game.kernel().enter(
            #[inline(always)]
            move || {
                let mut moves = node.moves;
                let mut best = (-UNBOUNDED, NO_MOVE);
                if hint != NO_MOVE {
                    budget.count(1)?;
                    best = (
                        -self.search(
                            self.child(node.board, hint.into()),
                            depth - 1,
                            -beta,
                            -alpha,
                            budget,
                        )?,
                        hint,
                    );
                    moves ^= 1 << hint;
                }
                let mut children = Children::new();
                for square in bit_indexes(moves) {
                    if best.0 >= beta {
                        return Ok(best);
                    }
                    budget.count(1)?;
                    let child = self.child(node.board, square);
                    if depth == 1 {
                        best = best.max((-child.cost, square as u8));
                    } else {
                        children.push(Child { cost: child.cost + reply_cost(&child), ..child });
                    }
                }
                while best.0 < beta
                    && let Some(child) = take_cheapest(&mut children)
                {
                    let child = Child { cost: child.cost - reply_cost(&child), ..child };
                    alpha = alpha.max(best.0);
                    // A later move is first only asked whether it is better at all.
                    let mut score = alpha + 1;
                    if best.1 != NO_MOVE && beta - alpha > 1 {
                        score = -self.search(child, depth - 1, -alpha - 1, -alpha, budget)?;
                    }
                    if score > alpha {
                        score = -self.search(child, depth - 1, -beta, -alpha, budget)?;
                    }
                    if score > best.0 {
                        best = (score, child.square as u8);
                    }
                }
                Ok(best)
            },
        )
    }
}

/// A move that leaves few replies is cheap to search, so it is tried a little sooner.
#[inline(always)]
fn reply_cost(child: &Child) -> i32 {
    6 * child.moves.count_ones() as i32
}

/// How far from the window an evaluation must lie to stand for a search of this depth.
#[inline(always)]
fn glance_margin(depth: u32) -> i32 {
    DISC * (4 + depth as i32)
}

/// The same for a search of about half the depth.
#[inline(always)]
fn search_margin(depth: u32) -> i32 {
    DISC * (28 + depth as i32) / 8
}
