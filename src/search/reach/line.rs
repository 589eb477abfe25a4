//! Reaching a line game's position, by taking pieces off in turn so that nobody has won too soon.

use std::collections::HashSet;

use super::{Failure, Obstacle};
use crate::rules::{Grid, Player, Position, Square, State};
use crate::search::budget::SearchBudget;

/// About 60 MiB of them.
const MOST_DEAD_ENDS: usize = 400_000;

/// The squares in an order that they could have been played in.
pub(super) fn placements(target: &Position, budget: &mut SearchBudget) -> Result<Vec<Square>, Failure> {
    let ([x, o], mover) = (target.counts(), target.mover());
    let due = match x.checked_sub(o) {
        Some(0) => Player::X,
        Some(1) => Player::O,
        _ => return Err(Obstacle::Counts.into()),
    };
    if target.line_of(due).is_some() {
        return Err(Obstacle::PlayAfterWin(due).into());
    }
    if mover != due {
        return Err(Obstacle::Turn.into());
    }
    let mut search = Unwinding { dead_ends: HashSet::new(), played: Vec::new(), budget };
    if search.unwinds(target)? {
        return Ok(search.played);
    }
    let last = mover.opponent();
    let undoes_win = |square| without(target, square).line_of(last).is_none();
    Err(Failure::Impossible(if !target.pieces(last).squares().any(undoes_win) {
        Obstacle::SeparateLines(last)
    } else if search.dead_ends.len() > 1 {
        Obstacle::Exhausted
    } else if target.line_of(last).is_some() {
        Obstacle::PlayAfterWin(last)
    } else {
        Obstacle::NoLastMove
    }))
}

struct Unwinding<'a> {
    /// By their empty squares.
    dead_ends: HashSet<Grid>,
    played: Vec<Square>,
    budget: &'a mut SearchBudget,
}

impl Unwinding<'_> {
    fn unwinds(&mut self, position: &Position) -> Result<bool, Failure> {
        let (last, empty) = (position.mover().opponent(), position.empty_squares());
        if position.counts() == [0, 0] {
            return Ok(true);
        }
        if self.dead_ends.contains(&empty) {
            return Ok(false);
        }
        let filled = Grid::full(position.rules().size()) - empty;
        let covered = if position.rules().discs_fall() { filled.shifted((1, 0)) } else { Grid::EMPTY };
        // Reading order takes the tallest column first, which keeps the most columns in play.
        for square in (*position.pieces(last) - covered).squares() {
            self.budget.count(filled.len().into())?;
            let earlier = without(position, square);
            if earlier.line_of(last).is_none() && self.unwinds(&earlier)? {
                self.played.push(square);
                return Ok(true);
            }
        }
        if self.dead_ends.len() == MOST_DEAD_ENDS {
            return Err(Failure::GaveUp);
        }
        self.dead_ends.insert(empty);
        Ok(false)
    }
}

fn without(position: &Position, square: Square) -> Position {
    let pieces = Player::BOTH.map(|side| *position.pieces(side) - Grid::from_iter([square]));
    Position::arranged(position.rules(), pieces, position.mover().opponent())
}
