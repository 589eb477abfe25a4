//! Perft, exact solvers, reachability and the built-in players. Knows the rules only.

mod perft;
mod reversi;
mod score;
mod searcher;
mod strategy;

pub(crate) use perft::perft;
pub(crate) use score::{Answer, Bounds, Score, Window};
pub(crate) use searcher::{Deadline, Searcher};
pub(crate) use strategy::Strategy;
