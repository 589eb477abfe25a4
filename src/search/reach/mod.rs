//! Whether some legal game leads from the normal start to a position.

mod discs;
mod history;
mod line;
mod oddness;
mod reversi;
mod squares;
#[cfg(test)]
mod tests;

use super::budget::SearchBudget;
use crate::rules::{Bitboard, Family, Grid, Move, Passing, Player, Position, Square, State};

pub(crate) use history::history;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// A game that gets there, with its passes.
    Proved(Vec<Move>),
    Disproved(Obstacle),
    Unknown,
}

impl Reach {
    pub fn is_reachable(&self) -> Option<bool> {
        (*self != Reach::Unknown).then_some(matches!(self, Reach::Proved(_)))
    }
}

/// Why no game reaches a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// Taking turns never gives these counts.
    Counts,
    /// The counts give the move to the other side.
    Turn,
    /// This side has a line, yet the other has moved since.
    PlayAfterWin(Player),
    /// No single last move completes all of this side's lines.
    SeparateLines(Player),
    /// Black has six in a row, so play went on after a foul.
    Overline,
    EmptyCentre(Square),
    /// A disc with nothing to flip, in whatever order the discs are played.
    Unplaceable(Square),
    /// No legal move could have been the last.
    NoLastMove,
    /// Every way of taking moves back is a dead end.
    Exhausted,
}

/// Only the board and the side to move count: a resignation is ignored.
pub(crate) fn reach(position: &Position, budget: &mut SearchBudget) -> Reach {
    let rules = position.rules();
    if let Some(foul) = position.fouled_on() {
        return match reach(&line::without(position, foul), budget) {
            Reach::Proved(game) => Reach::Proved([game, vec![Move::Place(foul)]].concat()),
            // The same stones may have been played in another order.
            _ => Reach::Unknown,
        };
    }
    let target = Position::arranged(rules, Player::BOTH.map(|side| *position.pieces(side)), position.mover());
    let found = match rules.family() {
        Family::Reversi(_) if Bitboard::holds(rules) => reversi::placements::<u64>(&target, budget),
        Family::Reversi(_) => reversi::placements::<Grid>(&target, budget),
        Family::Line(_) | Family::Renju(_) => line::placements(&target, budget),
    };
    match found {
        Ok(squares) => trace(&target, &squares).map_or(Reach::Unknown, Reach::Proved),
        Err(Failure::Impossible(obstacle)) => Reach::Disproved(obstacle),
        Err(Failure::GaveUp) => Reach::Unknown,
    }
}

#[derive(derive_more::From)]
enum Failure {
    #[from]
    Impossible(Obstacle),
    GaveUp,
}

impl From<super::budget::Stopped> for Failure {
    fn from(_: super::budget::Stopped) -> Failure {
        Failure::GaveUp
    }
}

/// A proof counts only once the rules themselves have played it through to the target.
fn trace(target: &Position, squares: &[Square]) -> Option<Vec<Move>> {
    let mut position = target.rules().start();
    let mut moves = Vec::new();
    for &square in squares {
        let is_others =
            target.rules().passing() == Passing::Allowed && target.cell(square) != Some(position.mover());
        if let Some(passed) = if is_others { position.after_pass() } else { position.passed() } {
            position = passed;
            moves.push(Move::Pass);
        }
        position = position.placed(square)?;
        moves.push(Move::Place(square));
    }
    if position.mover() != target.mover() && target.rules().passing() != Passing::Never {
        if !position.is_over() {
            position.after_pass()?;
            moves.push(Move::Pass);
        }
        position = position.turned();
    }
    (position == *target).then_some(moves)
}
