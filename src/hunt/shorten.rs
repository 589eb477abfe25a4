//! Takes moves out of a line of play for as long as the implementation still goes wrong in it.

use crate::engine::Trial;
use crate::interpret::attempt;
use crate::language::{Attempt, BadAnswer, Breakdown, Disagreement};
use crate::rules::{Move, Passing, Position, State};

const MOST_QUESTIONS: usize = 300;

/// `ask` gives what is wrong with the answer to a trial.
pub(super) fn shortened(
    mut trial: Trial,
    mut found: Disagreement,
    mut ask: impl FnMut(&Trial) -> Option<Disagreement>,
) -> Trial {
    // A program that hangs is not tried again and again, and one that crashes only a few times.
    match found.bad_answer() {
        Some(BadAnswer::BrokeDown(Breakdown::Silent(_))) => return trial,
        Some(_) if trial.illegal.is_some() => return trial,
        Some(_) => {
            let lengths: Vec<usize> = (0..trial.moves.len()).collect();
            let plies = lengths.partition_point(|&plies| ask(&cut_after(&trial, plies)).is_none());
            return cut_after(&trial, plies);
        }
        None => {}
    }
    let mut questions = 0..MOST_QUESTIONS;
    while let Some(plies) = found.plies() {
        trial = cut_after(&trial, plies);
        let plies = trial.moves.len();
        // One move of each side goes, so that the others keep their colours.
        let pairs =
            (1..plies).step_by(2).flat_map(|gap| (gap..plies).map(move |second| [second - gap, second]));
        let shorter = pairs.filter_map(|pair| without(&trial, pair)).filter(|line| line.moves.len() < plies);
        let mut still_wrong = shorter.zip(&mut questions).filter_map(|(line, _)| {
            ask(&line).filter(|found| found.plies().is_some()).map(|found| (line, found))
        });
        let Some(better) = still_wrong.next() else { break };
        (trial, found) = better;
    }
    trial
}

/// An illegal move counts as a ply.
pub(super) fn cut_after(trial: &Trial, plies: usize) -> Trial {
    trial.moves.get(..plies).map_or_else(|| trial.clone(), |moves| Trial::legal(trial.start, moves.to_vec()))
}

/// The trial without two of its moves, if the rest are still legal and an illegal move is illegal in the same way.
fn without(trial: &Trial, dropped: [usize; 2]) -> Option<Trial> {
    let kept = trial.moves.iter().enumerate().filter(|(index, _)| !dropped.contains(index));
    let shorter = Trial { moves: legal(trial.start, kept.map(|(_, &played)| played))?, ..*trial };
    let is_as_illegal = |(target, reason)| {
        let end = shorter.end();
        end.passed().is_none()
            && attempt(&end, Attempt::bare(target)).is_err_and(|refusal| refusal.reason == reason)
    };
    trial.illegal.is_none_or(is_as_illegal).then_some(shorter)
}

/// The choices among `moves`, with the passes that they now need. Discs fall to their new places.
fn legal(mut position: Position, moves: impl Iterator<Item = Move>) -> Option<Vec<Move>> {
    let rules = position.rules();
    let mut line = Vec::new();
    for played in moves {
        let Some(square) = played.square() else {
            if rules.passing() == Passing::Allowed {
                position = position.after_pass()?;
                line.push(played);
            }
            continue;
        };
        if let Some(passed) = position.passed() {
            position = passed;
            line.push(Move::Pass);
        }
        let square = if rules.discs_fall() { position.landing(square.column())? } else { square };
        position = position.placed(square)?;
        line.push(Move::Place(square));
    }
    Some(line)
}
