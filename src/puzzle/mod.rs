//! What the search's numbers mean to a puzzle's author: values, goals, verdicts and their reasons.

mod goal;
mod history;
mod study;
#[cfg(test)]
mod tests;
mod valuation;
mod wording;
mod worth;

pub(crate) use goal::{after_forced_pass, counted_down, least_score};
pub(crate) use history::history;
pub(crate) use study::{Study, Terms, Try, Verdict};
pub(crate) use valuation::Valuation;
pub(crate) use wording::{bounds_clause, goal_words, goal_words_given, move_list, obstacle_clause};
pub(crate) use worth::{exact_worth, outcome_worth, scores_of};
