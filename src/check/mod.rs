//! The job of `check`, `test` and `run`: run every game, and say how it went.
//!
//! The fold does the judging. This module has the ways to report it: a summary, a line for each game and
//! case, JUnit XML, and the boards of a game as it is played.

mod json;
mod junit;
mod listing;
mod narration;
mod report;

pub use junit::{JunitCase, JunitReport};
pub use report::Report;
