//! What the search's numbers mean to a player or a puzzle's author: values, goals and verdicts.

mod goal;
mod history;
mod losses;
mod puzzle;
mod review;
mod study;
#[cfg(test)]
mod tests;
mod valuation;
mod value;

pub(crate) use goal::{after_forced_pass, counted_down, least_score};
pub(crate) use history::history;
pub(crate) use losses::PlayerLosses;
pub(crate) use puzzle::JudgedPuzzle;
pub use puzzle::PuzzleOptions;
pub use review::ReviewOptions;
pub(crate) use review::{GameReview, ReviewedPly, Worth};
pub use study::Verdict;
pub(crate) use study::{Study, Terms, Try};
pub(crate) use valuation::Valuation;
pub(crate) use value::{best_known_value, exact_value, outcome_value, scores_of, value_within};
