//! The job of `solve`: the exact value of a position, a line of perfect play, and perft.

mod json;
mod solution;
mod solved_game;
mod words;

pub(crate) use solution::TIME_FOR_A_LINE;
pub use solution::{Solution, SolveOptions};
pub(crate) use solved_game::solved_game;
pub(crate) use words::solution_text;
