//! Takes moves out of a line of play for as long as the implementation still goes wrong in it.

use crate::language::Disagreement;
use crate::rules::{Move, Passing, Rules, State};

const MOST_QUESTIONS: usize = 300;

pub(super) fn shortened(
    rules: Rules,
    mut moves: Vec<Move>,
    mut found: Disagreement,
    compare: impl Fn(&[Move]) -> Option<Disagreement>,
) -> (Vec<Move>, Disagreement) {
    let mut questions = 0..MOST_QUESTIONS;
    // A program that crashes or hangs is not tried again and again.
    while let Some(plies) = found.plies() {
        moves.truncate(plies);
        // One move of each side goes, so that the others keep their colours.
        let pairs =
            (1..plies).step_by(2).flat_map(|gap| (gap..plies).map(move |second| [second - gap, second]));
        let without =
            |pair: [usize; 2]| legal(rules, (0..plies).filter(|at| !pair.contains(at)).map(|at| moves[at]));
        let mut shorter = pairs.filter_map(without).filter(|line| line.len() < plies).zip(&mut questions);
        let still_wrong = |(line, _): (Vec<Move>, _)| {
            compare(&line).filter(|found| found.plies().is_some()).map(|found| (line, found))
        };
        let Some(better) = shorter.find_map(still_wrong) else { break };
        (moves, found) = better;
    }
    (moves, found)
}

/// The choices among `moves`, with the passes that they now need. Discs fall to their new places.
fn legal(rules: Rules, moves: impl Iterator<Item = Move>) -> Option<Vec<Move>> {
    let mut position = rules.start();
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
