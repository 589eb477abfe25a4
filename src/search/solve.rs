//! Choosing the solver for a position.

use super::connect_four::ConnectFour;
use super::line::LineGame;
use super::{Answer, Bounds, Score, SearchBudget, Searcher, WIN, Window, big_reversi, deepening, reversi};
use crate::rules::{Bitboard, Family, Line, Outcome, Position, State};

/// Proves a position's score, as far as `window` asks and `budget` allows.
pub(crate) fn solve(
    searcher: &Searcher,
    position: &Position,
    window: Window,
    budget: &mut SearchBudget,
) -> Answer {
    if let Some(score) = final_score(position) {
        return Answer { bounds: Bounds::exactly(score), best: None, nodes: 0 };
    }
    let tables = &searcher.tables;
    match position.rules().family() {
        Family::Reversi(_) => match Bitboard::of(position) {
            Some(bitboard) => reversi::solve(searcher, bitboard, window, budget),
            None => big_reversi::solve(position, window, tables.general(), budget),
        },
        Family::Line(Line { length, exact, .. }) => {
            match ConnectFour::new(position, || tables.connect_four()) {
                Some(prover) => deepening::solve(prover, position, window, budget),
                None => {
                    let prover = LineGame::new(position, length, exact, tables.general());
                    deepening::solve(prover, position, window, budget)
                }
            }
        }
    }
}

/// A finished game's score. Resigning in Reversi gives up the whole board.
fn final_score(position: &Position) -> Option<Score> {
    let Outcome::Won(winner) = position.outcome()? else { return Some(0) };
    let size = match position.scores() {
        None => WIN,
        Some(_) if position.resigner().is_some() => position.rules().size().area() as Score,
        Some([x, o]) => x.abs_diff(o) as Score,
    };
    Some(if winner == position.mover() { size } else { -size })
}
