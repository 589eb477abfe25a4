//! Reversi on boards with a side longer than 8.

mod board;
mod lookahead;
mod solver;

pub(super) use lookahead::best_within;
pub(super) use solver::solve;
