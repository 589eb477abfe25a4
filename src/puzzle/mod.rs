//! The jobs of a puzzle setter: judge a puzzle, find puzzles in played games, and publish a set.
//!
//! `judge` and `verdict` decide whether a position is sound. `mine` and `publish` both build on that.

mod json;
mod judge;
mod mend;
mod mine;
mod publish;
mod verdict;
mod words;

pub use judge::{Puzzle, PuzzleOptions};
pub use mend::Mend;
pub use mine::{MineOptions, Mined};
pub use publish::{Exhibit, PuzzleSet, SetEntry, SetOptions};
pub use verdict::Reachability;
pub use words::PuzzleSummary;
