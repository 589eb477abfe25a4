//! The job of `solve`: the exact value of a position, a line of perfect play, and perft.

mod json;
mod solution;
mod words;

pub use solution::Solution;
pub(crate) use words::{progress_text, solution_text};
