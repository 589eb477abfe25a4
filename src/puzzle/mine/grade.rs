//! How hard a puzzle's move is to find. docs/publishing.md states the measure, and how well it holds.

use crate::rules::{Move, Position, Square, State};
use crate::search::{Score, moves_to_win, ranked_moves};

pub(crate) const MOST_GRADE: u8 = 5;

/// The fewest points of each grade from 2.
const FIRST_POINTS: [u32; MOST_GRADE as usize - 1] = [3, 4, 6, 8];
const NARROW_WIN: Score = 8;

/// What a corner is worth at a glance, in replies.
const CORNER: i32 = 2;

/// `score` is what the one right move is worth.
pub(super) fn grade(position: &Position, solution: Move, score: Score) -> u8 {
    let depth = match score {
        _ if position.rules().has_score() => position.empties() / 5 + u32::from(score <= NARROW_WIN),
        1.. => u32::from(moves_to_win(score)) - 1,
        _ => position.empties().min(20) / 5,
    };
    let points = depth + decoys(position, solution);
    1 + FIRST_POINTS.iter().filter(|&&first| points >= first).count() as u8
}

/// The wrong moves that look at least as good as the right one.
fn decoys(position: &Position, solution: Move) -> u32 {
    if !position.rules().has_score() {
        return ranked_moves(position)
            .into_iter()
            .take_while(|&square| Move::Place(square) != solution)
            .count() as u32;
    }
    let wrong = position.legal_moves().into_iter().filter(|&played| played != solution);
    wrong.filter(|&played| appeal(position, played) >= appeal(position, solution)).count() as u32
}

/// A Reversi move looks good if it leaves few replies, takes a corner and gives none.
fn appeal(position: &Position, played: Move) -> i32 {
    let rules = position.rules();
    let is_corner = |square: Square| {
        [0, rules.rows() - 1].contains(&square.row) && [0, rules.columns() - 1].contains(&square.column)
    };
    let corner = |square| {
        if !is_corner(square) {
            0
        } else if rules.is_anti() {
            -CORNER
        } else {
            CORNER
        }
    };
    let replies = position.play(played).into_iter().flat_map(|after| after.placements());
    played.square().map_or(0, corner) - replies.map(|reply| 1 + corner(reply)).sum::<i32>()
}
