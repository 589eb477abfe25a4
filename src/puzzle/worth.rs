//! Between the search's scores and the values that a script writes.

use crate::rules::Rules;
use crate::search::{Bounds, Score, WIN, moves_to_win};
use crate::syntax::Worth;

/// More than any board's squares, and small enough to keep a score's sign.
pub(super) const BEYOND_ANY_GAME: u16 = 900;

/// The scores that make a value true.
pub(crate) fn scores_of(worth: Worth) -> Bounds {
    let limit = i32::from(BEYOND_ANY_GAME);
    // Either side may be the next to move, so a win in n is 2n - 1 or 2n plies away.
    let win_in = |moves: u32| {
        let lower = WIN - 2 * moves.min(limit as u32) as Score;
        Bounds { lower, upper: WIN.min(lower + 1) }
    };
    match worth {
        Worth::Win => Bounds { lower: 1, upper: WIN },
        Worth::Draw => Bounds::exactly(0),
        Worth::Loss => Bounds { lower: -WIN, upper: -1 },
        Worth::Margin(margin) => Bounds::exactly(margin.clamp(-limit, limit) as Score),
        Worth::WinIn(moves) => win_in(moves),
        Worth::LossIn(moves) => win_in(moves).negated(),
    }
}

/// A score in full: the margin, or the distance.
pub(crate) fn exact_worth(rules: Rules, score: Score) -> Worth {
    match score {
        _ if rules.is_reversi() => Worth::Margin(score.into()),
        0 => Worth::Draw,
        1.. => Worth::WinIn(moves_to_win(score).into()),
        _ => Worth::LossIn(moves_to_win(score).into()),
    }
}

/// `win`, `draw` or `loss`, if the bounds say which.
pub(crate) fn outcome_worth(bounds: Bounds) -> Option<Worth> {
    match (bounds.lower, bounds.upper) {
        (1.., _) => Some(Worth::Win),
        (_, ..0) => Some(Worth::Loss),
        (0, 0) => Some(Worth::Draw),
        _ => None,
    }
}
