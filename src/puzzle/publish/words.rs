//! What a printed puzzle says to its reader, and what its editor is told.

use crate::puzzle::judge::JudgedPuzzle;
use crate::puzzle::words::{reason, shortfall};
use crate::rules::{Komi, Position, SideNames, State, Wording, foul_words};
use crate::search::{Goal, Try, goal_clause, goal_words, moves_to_win};

/// `Black to play and win in 4.`
pub(crate) fn puzzle_task(judged: &JudgedPuzzle, names: SideNames) -> String {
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
pub(crate) fn puzzle_outcome(JudgedPuzzle { study, goal, .. }: &JudgedPuzzle, names: SideNames) -> String {
    let clause = study.bounds.and_then(|bounds| {
        goal_clause(&study.position, bounds, *goal, Wording { komi: study.komi, sides: names })
    });
    clause.map_or_else(String::new, |clause| sentence(&clause))
}

pub(crate) fn wrong_try(
    position: &Position,
    tried: &Try,
    goal: Option<Goal>,
    komi: Komi,
    names: SideNames,
) -> String {
    let wording = Wording { komi, sides: names };
    let foul = position.play(tried.played).ok().as_ref().and_then(foul_words);
    let clause = match foul {
        Some(foul) => format!("that is a foul: {foul}"),
        None if goal.is_some_and(Goal::is_by_fours)
            && tried.refutation.is_empty()
            && tried.bounds.upper == 0 =>
        {
            format!("that makes no four, so {} is free to defend", names.name(position.mover().opponent()))
        }
        None if tried.bounds.lower > 0 && !position.rules().has_score() => {
            format!("that is too slow: {}", shortfall(position, tried, goal, wording))
        }
        None => format!("then {}", shortfall(position, tried, goal, wording)),
    };
    sentence(&clause)
}

fn sentence(clause: &str) -> String {
    format!("{}{}.", clause[..1].to_ascii_uppercase(), &clause[1..])
}

/// Why a game is not published as a puzzle.
pub(crate) fn unfit_puzzle(judged: &JudgedPuzzle) -> String {
    format!("{}: {}", judged.study.verdict.as_str(), reason(&judged.study, judged.goal))
}
