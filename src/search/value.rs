//! Values as a script writes them, and the scores of the search that they stand for.

use super::{Bounds, Score, WIN, moves_to_win};
use crate::rules::{Komi, Player, Rules};

/// More than any board's squares, and small enough to keep a score's sign.
pub(crate) const BEYOND_ANY_GAME: u16 = 900;

/// The scores of a side that make a value true of it. There may be none, as for a draw under a komi of 0.5.
pub(crate) fn scores_of(value: Value, side: Player, komi: Komi) -> Bounds {
    let limit = i32::from(BEYOND_ANY_GAME);
    // Either side may be the next to move, so a win in n is 2n - 1 or 2n plies away.
    let win_in = |moves: u32| {
        let lower = WIN - 2 * moves.min(limit as u32) as Score;
        Bounds { lower, upper: WIN.min(lower + 1) }
    };
    match value {
        Value::Win => Bounds { lower: komi.least_win(side), upper: WIN },
        Value::Draw => Bounds { lower: komi.least_draw(side), upper: komi.least_win(side) - 1 },
        Value::Loss => Bounds { lower: -WIN, upper: komi.least_draw(side) - 1 },
        Value::Margin(margin) => Bounds::exactly(margin.clamp(-limit, limit) as Score),
        Value::WinIn(moves) => win_in(moves),
        Value::LossIn(moves) => win_in(moves).negated(),
    }
}

/// A score in full: the margin, or the distance.
pub(crate) fn exact_value(rules: Rules, score: Score) -> Value {
    match score {
        _ if rules.has_score() => Value::Margin(score.into()),
        0 => Value::Draw,
        1.. => Value::WinIn(moves_to_win(score).into()),
        _ => Value::LossIn(moves_to_win(score).into()),
    }
}

/// The same, if the bounds leave only one score.
pub(crate) fn value_within(rules: Rules, bounds: Bounds) -> Option<Value> {
    bounds.exact().map(|score| exact_value(rules, score))
}

/// `win`, `draw` or `loss` for the side whose bounds these are, if they say which.
pub(crate) fn outcome_value(bounds: Bounds, side: Player, komi: Komi) -> Option<Value> {
    match [bounds.lower, bounds.upper].map(|score| komi.sign(side, score)) {
        [1, _] => Some(Value::Win),
        [_, -1] => Some(Value::Loss),
        [0, 0] => Some(Value::Draw),
        _ => None,
    }
}

/// What perfect play gives the side to move. It prints as a script writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
pub enum Value {
    /// A win, by any margin or at any length.
    #[display("win")]
    Win,
    /// A draw.
    #[display("draw")]
    Draw,
    /// A loss, by any margin or at any length.
    #[display("loss")]
    Loss,
    /// The final margin, in a game with a score.
    #[display("{}{_0}", if *_0 > 0 { "+" } else { "" })]
    Margin(i32),
    /// A win with the last of so many of its own moves, in a game with no score.
    #[display("win in {_0}")]
    WinIn(u32),
    /// A loss to the last of so many of the opponent's moves.
    #[display("loss in {_0}")]
    LossIn(u32),
}
