//! What every solver is asked, and what it answers.

use crate::rules::{Komi, Move, Player, Rules};

/// A position's worth to the side to move; 0 is a draw. In Reversi it is the final margin, negated
/// under `anti`. In a line game it is `WIN` less the plies to the win, or the negative of that.
pub(crate) type Score = i16;

/// A line game that is already won. No margin or number of plies comes near it.
pub(crate) const WIN: Score = 2000;

/// The mover wins a line game with the last of so many more moves of its own.
pub(crate) const fn win_in(moves: u16) -> Score {
    WIN + 1 - 2 * moves as Score
}

/// The opponent wins a line game with the last of so many more moves of its own.
pub(crate) const fn loss_in(moves: u16) -> Score {
    2 * moves as Score - WIN
}

/// How many more moves the winner of a line game needs. The score must not be a draw.
pub(crate) const fn moves_to_win(score: Score) -> u16 {
    (WIN + 1 - score.abs()) as u16 / 2
}

/// The scores that a question needs told apart: those strictly between `alpha` and `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const EXACT: Window = Window { alpha: -WIN - 1, beta: WIN + 1 };

    /// Asks only whether the score is `least` or more.
    pub const fn at_least(least: Score) -> Window {
        Window { alpha: least - 1, beta: least }
    }

    /// Asks only whether the score is below, at or above this one.
    pub const fn around(score: Score) -> Window {
        Window { alpha: score - 1, beta: score + 1 }
    }
}

/// What has been proved: the true score is in `lower..=upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lower: Score,
    pub upper: Score,
}

impl Bounds {
    /// Whether they prove a win for `side`, whose bounds they are.
    pub fn prove_a_win(self, side: Player, komi: Komi) -> bool {
        self.lower >= komi.least_win(side)
    }
    pub const fn exactly(score: Score) -> Bounds {
        Bounds { lower: score, upper: score }
    }

    /// All that holds of any position.
    pub fn unknown(rules: Rules) -> Bounds {
        let most = if rules.has_score() { rules.size().area() as Score } else { WIN };
        Bounds { lower: -most, upper: most }
    }

    /// What two proofs show together.
    pub fn and(self, other: Bounds) -> Bounds {
        Bounds { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The same bounds, as the other side sees them.
    pub fn negated(self) -> Bounds {
        Bounds { lower: -self.upper, upper: -self.lower }
    }

    /// Whether the score is surely one of `wanted`, or surely not.
    pub fn are_within(self, wanted: Bounds) -> Option<bool> {
        let shared = self.and(wanted);
        (shared == self || shared.lower > shared.upper).then_some(shared == self)
    }

    pub fn exact(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Whether the score is `least` or more, if that is known.
    pub fn reach(self, least: Score) -> Option<bool> {
        self.settle(Window::at_least(least)).then_some(self.lower >= least)
    }

    /// Whether the score is known exactly, or known to be outside the window.
    pub fn settle(self, window: Window) -> bool {
        self.lower == self.upper || self.lower >= window.beta || self.upper <= window.alpha
    }
}

/// A search's result. Unless the deadline cut it off, the bounds settle the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    pub bounds: Bounds,
    /// A move worth at least `bounds.lower`. There is one whenever the game goes on and
    /// `bounds.lower` is above the window's `alpha`, unless the search was cut off.
    pub best: Option<Move>,
    pub nodes: u64,
}
