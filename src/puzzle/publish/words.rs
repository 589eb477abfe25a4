//! What a printed puzzle says to its reader, and what its editor is told.

use super::answers::Stage;
use crate::puzzle::judge::Puzzle;
use crate::puzzle::words::shortfall;
use crate::rules::{Komi, Position, SideNames, State, Wording, foul_words};
use crate::search::{Bounds, Goal, Score, Try, foul_clause, goal_clause, goal_words, moves_to_win};

/// `Black to play and win in 4.`
pub(crate) fn puzzle_task(judged: &Puzzle, names: SideNames) -> String {
    let rules = judged.study.position.rules();
    let solver = judged.study.position.mover();
    let score = judged.study.bounds.and_then(|bounds| bounds.exact()).filter(|_| !rules.has_score());
    let goal = match (judged.goal, score.map(|score| moves_to_win(score).into())) {
        (None, Some(moves)) => Some(Goal::WinIn(moves)),
        (Some(Goal::Vcf), Some(moves)) => Some(Goal::VcfIn(moves)),
        (goal, _) => goal,
    };
    let pass = if judged.opens_with_pass {
        format!("{} passes. ", names.name(solver.opponent()))
    } else {
        String::new()
    };
    let komi = judged.study.komi;
    let komi = if komi.is_none() { String::new() } else { format!(", with a komi of {komi}") };
    format!("{pass}{} to play and {}{komi}.", names.name(solver), goal_words(rules, goal))
}

/// `Black wins by 4.`
pub(crate) fn puzzle_outcome(Puzzle { study, goal, .. }: &Puzzle, names: SideNames) -> String {
    let clause = study.bounds.and_then(|bounds| {
        goal_clause(&study.position, bounds, *goal, Wording { komi: study.komi, sides: names })
    });
    clause.map_or_else(String::new, |clause| sentence(&clause))
}

/// Why the last move of a solution loses, if it is a foul.
pub(super) fn foul_sentence(end: &Position, names: SideNames) -> Option<String> {
    foul_clause(end, names).map(|clause| sentence(&clause))
}

pub(super) fn no_four(position: &Position, names: SideNames) -> String {
    format!("That makes no four, so {} is free to defend.", names.name(position.mover().opponent()))
}

pub(super) fn wrong_try(stage: &Stage, tried: &Try, komi: Komi, names: SideNames) -> String {
    let Stage { position, goal, plies, .. } = stage;
    let is_by_distance = !position.rules().has_score();
    // The heading counts the solver's moves from the start of the puzzle, and so must this.
    let from_the_start =
        |score: Score| if score > 0 && is_by_distance { score - *plies as Score } else { score };
    let bounds =
        Bounds { lower: from_the_start(tried.bounds.lower), upper: from_the_start(tried.bounds.upper) };
    let shortfall =
        shortfall(position, &Try { bounds, ..tried.clone() }, *goal, Wording { komi, sides: names });
    let in_all =
        if *plies > 0 && is_by_distance && bounds.upper > 0 { ", counting from the start" } else { "" };
    sentence(&match position.play(tried.played).ok().as_ref().and_then(foul_words) {
        Some(foul) => format!("that is a foul: {foul}"),
        None if goal.is_some_and(Goal::is_by_fours) && tried.refutation.is_empty() && bounds.upper == 0 => {
            return no_four(position, names);
        }
        None if bounds.lower > 0 && is_by_distance => format!("that is too slow: {shortfall}{in_all}"),
        None => format!("then {shortfall}{in_all}"),
    })
}

fn sentence(clause: &str) -> String {
    format!("{}{}.", clause[..1].to_ascii_uppercase(), &clause[1..])
}
