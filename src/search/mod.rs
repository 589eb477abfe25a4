//! The exact solvers, perft, reachability and the built-in players.
//!
//! Each family of games has its solver in a folder of its own. Other modules ask through a `SearchSession`,
//! which spends one budget and returns bounds, so a search that is cut off never gives a wrong answer.
//! `Valuation` and `Study` put those answers together for a position and for a puzzle.

mod big_reversi;
mod budget;
mod cancel;
mod connect_four;
mod deepening;
mod five;
mod goal;
mod guess;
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
mod solution;
mod solve;
mod strategy;
mod study;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod valuation;
mod value;
mod watch;
mod words;

pub(crate) use budget::{Limits, SearchBudget};
pub use cancel::Cancel;
pub(crate) use five::fours_and_fives;
pub use goal::Goal;
pub(crate) use goal::{after_forced_pass, counted_down, least_score};
pub(crate) use line::ranked_moves;
pub(crate) use perft::{divided_perft, perft};
pub(crate) use reach::{Obstacle, Reach, history};
pub(crate) use reversi::{Estimate, estimate, guess as guess_margin};
pub(crate) use rng::SeededRng;
pub(crate) use score::{Answer, Bounds, Score, WIN, Window, loss_in, moves_to_win, win_in};
pub(crate) use searcher::Searcher;
pub(crate) use session::{SearchSession, Sorted, value_after_move, worth_of_move};
pub(crate) use solution::{Proved, foul_that_blocks};
pub use solution::{SolutionTree, TreeMove};
pub use strategy::Strategy;
pub use study::Verdict;
pub(crate) use study::{Study, Terms, Try, sole_solution};
pub(crate) use valuation::Valuation;
pub use value::Value;
pub(crate) use value::{BEYOND_ANY_GAME, exact_value, outcome_value, scores_of, value_within};
pub(crate) use watch::{LiveSearch, Watch};
pub(crate) use words::{
    bounds_clause, foul_clause, goal_clause, goal_words, goal_words_given, line_text, main_line_text,
    move_list, obstacle_clause,
};
