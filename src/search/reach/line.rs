//! Reaching a line game's position, by taking pieces off in turn so that nobody has won too soon.

use std::collections::HashSet;

use super::{Failure, Obstacle};
use crate::rules::{Grid, Passing, Player, Position, Rules, Square, State, Variant};
use crate::search::budget::SearchBudget;

/// About 60 MiB of them.
const MOST_DEAD_ENDS: usize = 400_000;

/// The squares in an order that they could have been played in.
pub(super) fn placements(target: &Position, budget: &mut SearchBudget) -> Result<Vec<Square>, Failure> {
    let mover = target.mover();
    let due = match target.rules().passing() {
        Passing::Allowed => mover,
        Passing::Never | Passing::WhenStuck => due_by_counts(target)?,
    };
    if target.line_of(due).is_some() {
        return Err(Obstacle::PlayAfterWin(due).into());
    } else if mover != due {
        return Err(Obstacle::Turn.into());
    } else if target.rules().has_fouls()
        && target.line_of(Player::X).is_none()
        && has_ended_by(target, Player::X)
    {
        return Err(Obstacle::Overline.into());
    }
    let mut search = Unwinding { dead_ends: HashSet::new(), played: Vec::new(), budget };
    if search.unwinds(target)? {
        return Ok(search.played);
    }
    let last = mover.opponent();
    let undoes_win = |square| !has_ended_by(&without(target, square), last);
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

fn due_by_counts(target: &Position) -> Result<Player, Obstacle> {
    let [x, o] = target.counts();
    match x.checked_sub(o) {
        Some(0) => Ok(Player::X),
        Some(1) => Ok(Player::O),
        _ => Err(Obstacle::Counts),
    }
}

/// Whether a side has a row that wins or, in renju, loses.
fn has_ended_by(position: &Position, side: Player) -> bool {
    let rules = position.rules();
    let pieces = Player::BOTH.map(|side| *position.pieces(side));
    match Rules::sized(Variant::Gomoku, rules.size()).filter(|_| rules.has_fouls()) {
        Some(free_style) => Position::arranged(free_style, pieces, side).line_of(side).is_some(),
        None => position.line_of(side).is_some(),
    }
}

struct Unwinding<'a> {
    /// By their empty squares.
    dead_ends: HashSet<Grid>,
    played: Vec<Square>,
    budget: &'a mut SearchBudget,
}

impl Unwinding<'_> {
    fn unwinds(&mut self, position: &Position) -> Result<bool, Failure> {
        let last = position.mover().opponent();
        let empty = position.empty_squares();
        if position.counts() == [0, 0] {
            return Ok(true);
        }
        if self.dead_ends.contains(&empty) {
            return Ok(false);
        }
        let filled = Grid::full(position.rules().size()) - empty;
        let covered = if position.rules().discs_fall() { filled.shifted((1, 0)) } else { Grid::EMPTY };
        // Reading order takes the tallest column first, which keeps the most columns in play.
        let after_a_pass = position.after_pass().map_or(Grid::EMPTY, |_| *position.pieces(position.mover()));
        for square in (*position.pieces(last) - covered).squares().chain((after_a_pass - covered).squares()) {
            self.budget.count(filled.len().into())?;
            let earlier = without(position, square);
            let is_foul = earlier.mover() == Player::X && earlier.foul_at(square).is_some();
            if !is_foul && !has_ended_by(&earlier, earlier.mover()) && self.unwinds(&earlier)? {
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

/// The position before a piece was played.
pub(super) fn without(position: &Position, square: Square) -> Position {
    let pieces = Player::BOTH.map(|side| *position.pieces(side) - Grid::from_iter([square]));
    Position::arranged(position.rules(), pieces, position.cell(square).expect("only pieces are taken off"))
}
