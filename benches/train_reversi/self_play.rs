//! Games that the network plays against itself, and the scores that they give to their positions.

use arrayvec::ArrayVec;
use plyscript::{Interpreter, Value};

use crate::Random;
use crate::board::{Board, squares};
use crate::layers::Network;

/// A search solves a fuller board than this, and never evaluates it.
const FEWEST_EMPTIES: u32 = 6;
/// One move in so many is random, as a search meets mostly positions that follow a bad move.
const MOVES_PER_BLUNDER: u32 = 14;
/// How much of a position's score comes from the rest of the game, rather than from its own search.
const TRUST_IN_SEQUEL: f32 = 0.7;
const BEYOND_ANY_SCORE: f32 = 1000.0;

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) board: Board,
    pub(crate) score: f32,
}

pub(crate) struct SelfPlay<'a> {
    pub(crate) network: &'a Network<'a>,
    pub(crate) solver: &'a Interpreter,
    pub(crate) random: &'a mut Random,
    /// Of the search for each move.
    pub(crate) depth: u32,
    /// From here on a game's positions are solved.
    pub(crate) solved_empties: u32,
    pub(crate) samples: Vec<Sample>,
}

impl SelfPlay<'_> {
    /// It opens at random, for a few moves more often than for many.
    pub(crate) fn play_game(&mut self) {
        let random_moves = 1 + self.random.below(14).max(self.random.below(2) * self.random.below(24));
        self.finish(Board::START, 60 - random_moves);
    }

    /// Plays on from `board`, noting each position's score, and gives the first.
    fn finish(&mut self, board: Board, random_until: u32) -> f32 {
        let moves = board.moves();
        let score = if moves == 0 && board.passed().moves() == 0 {
            return board.final_score();
        } else if moves == 0 {
            -self.finish(board.passed(), random_until)
        } else if board.empties() > random_until {
            let square = self.any_of(moves);
            return -self.finish(board.play(square), random_until);
        } else {
            let is_solved = board.empties() <= self.solved_empties;
            let depth = if is_solved { 1 } else { self.depth };
            let (guess, best) = self.best_move(board, moves, depth, -BEYOND_ANY_SCORE, BEYOND_ANY_SCORE);
            let square = if self.random.below(MOVES_PER_BLUNDER) == 0 { self.any_of(moves) } else { best };
            let sequel =
                (board.empties() > FEWEST_EMPTIES).then(|| -self.finish(board.play(square), random_until));
            match sequel {
                _ if is_solved => self.solve(board),
                Some(sequel) if square == best => guess + TRUST_IN_SEQUEL * (sequel - guess),
                _ => guess,
            }
        };
        self.samples.push(Sample { board, score });
        score
    }

    fn solve(&self, board: Board) -> f32 {
        match self.solver.solve_value(&board.position()).value() {
            Some(Value::Margin(margin)) => margin as f32,
            other => panic!("a small ending has a margin, and not {other:?}"),
        }
    }

    fn any_of(&mut self, moves: u64) -> u64 {
        squares(moves)
            .nth(self.random.below(moves.count_ones()) as usize)
            .expect("the choice is below the count")
    }

    fn evaluate(&self, board: Board) -> f32 {
        let inputs = board.inputs();
        if inputs.moves == [0, 0] {
            board.final_score()
        } else {
            self.network.evaluate(&inputs).clamp(-64.0, 64.0)
        }
    }

    fn search(&self, board: Board, depth: u32, alpha: f32, beta: f32) -> f32 {
        match board.moves() {
            0 if board.passed().moves() == 0 => board.final_score(),
            0 => -self.search(board.passed(), depth, -beta, -alpha),
            moves => self.best_move(board, moves, depth, alpha, beta).0,
        }
    }

    /// Alpha-beta over `moves`, which is not empty. The depth is at least 1.
    fn best_move(&self, board: Board, moves: u64, depth: u32, alpha: f32, beta: f32) -> (f32, u64) {
        let mut children = ArrayVec::<(f32, u64, Board), 64>::new();
        for square in squares(moves) {
            let child = board.play(square);
            let glance = -self.evaluate(child);
            if depth == 1 && glance >= beta {
                return (glance, square);
            }
            children.push((glance, square, child));
        }
        children.sort_unstable_by(|one, other| other.0.total_cmp(&one.0));
        if depth == 1 {
            return (children[0].0, children[0].1);
        }
        let mut best = (-BEYOND_ANY_SCORE, 0);
        for (glance, square, child) in children {
            // A move that looks far worse than one in hand is not worth its search.
            if best.1 != 0 && glance + 6.0 + 1.5 * depth as f32 <= best.0.max(alpha) {
                break;
            }
            let score = -self.search(child, depth - 1, -beta, -alpha.max(best.0));
            if score > best.0 {
                best = (score, square);
            }
            if score >= beta {
                break;
            }
        }
        best
    }
}
