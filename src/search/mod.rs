//! Perft, exact solvers, reachability and the built-in players.

mod big_reversi;
mod budget;
mod cancel;
mod connect_four;
mod deepening;
mod five;
mod line;
mod pages;
mod perft;
mod players;
mod reach;
mod reversi;
mod rng;
mod score;
mod searcher;
mod session;
mod solve;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod watch;

pub(crate) use budget::{Limits, SearchBudget};
pub use cancel::Cancel;
pub(crate) use line::ranked_moves;
pub(crate) use perft::{divided_perft, perft};
pub(crate) use reach::{Obstacle, Reach, reach};
pub(crate) use reversi::{Estimate, estimate, guess as guess_margin};
pub(crate) use rng::SeededRng;
pub(crate) use score::{Answer, Bounds, Score, WIN, Window, loss_in, moves_to_win, win_in};
pub(crate) use searcher::Searcher;
pub(crate) use session::{SearchSession, Sorted, value_after_move, worth_of_move};
pub(crate) use solve::solve;
pub(crate) use watch::{LiveSearch, Watch};

#[cfg(feature = "train")]
pub use connect_four::book::make as make_connect_four_book;
#[cfg(feature = "train")]
pub use reversi::train::train as train_reversi;
