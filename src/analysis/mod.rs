//! What the search's numbers mean to a player or a puzzle's author: values, goals and verdicts.

mod answers;
mod goal;
mod grade;
mod history;
mod losses;
mod mine;
mod puzzle;
mod review;
mod reviewed_ply;
mod shortlist;
mod study;
#[cfg(test)]
mod tests;
mod valuation;
mod value;

pub(crate) use answers::{Answers, Stage};
pub(crate) use goal::{after_forced_pass, counted_down, least_score};
pub(crate) use grade::MOST_GRADE;
pub(crate) use history::history;
pub(crate) use losses::PlayerLosses;
pub use mine::MineOptions;
pub(crate) use mine::{Find, mine_game};
pub use puzzle::PuzzleOptions;
pub(crate) use puzzle::{JudgedPuzzle, claims_a_puzzle, stated_solution};
pub(crate) use review::GameReview;
pub use review::ReviewOptions;
pub(crate) use reviewed_ply::{Criticism, PlyValue, ReviewedPly};
pub(crate) use shortlist::Shortlist;
pub use study::Verdict;
pub(crate) use study::{Study, Terms, Try};
pub(crate) use valuation::Valuation;
pub(crate) use value::{best_known_value, exact_value, outcome_value, scores_of, value_within};
