//! Perft, exact solvers, reachability and the built-in players. Knows the rules only.

mod big_reversi;
mod connect_four;
mod deepening;
mod dice;
mod inquiry;
mod line;
mod meter;
mod pages;
mod perft;
mod players;
mod probe;
mod reach;
mod reversi;
mod score;
mod searcher;
mod solve;
mod strategy;
mod table;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use dice::Dice;
pub(crate) use inquiry::{Inquiry, Sorted};
pub(crate) use perft::perft;
pub use probe::{Finding, Probe};
pub(crate) use reach::{Obstacle, Reach, reach};
pub(crate) use score::{Answer, Bounds, Score, WIN, Window, loss_in, moves_to_win, win_in};
pub(crate) use searcher::{Deadline, Searcher};
pub(crate) use strategy::Strategy;

#[cfg(feature = "train")]
pub use reversi::train::train as train_reversi;
