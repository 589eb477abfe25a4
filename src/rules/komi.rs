//! Komi: the discs by which X must lead before it has won. Whatever names a winner asks here.
//!
//! A count, a score and a margin are always the board's own. Only win, draw and loss depend on komi.

use super::{Outcome, Player, Position, State};

/// No margin comes near this, and it fits the search's scores.
const BEYOND_ANY_MARGIN: f64 = 900.0;

/// The default is none, which is all that a line game can have.
#[derive(Clone, Copy, Debug, Default, PartialEq, derive_more::Display)]
pub(crate) struct Komi(pub f64);

impl Komi {
    pub fn is_none(self) -> bool {
        self.0 == 0.0
    }

    /// How the game has ended, if it has.
    pub fn outcome(self, position: &Position) -> Option<Outcome> {
        match position.scores() {
            Some([x, o]) if position.is_over() && position.resigner().is_none() => {
                let margin = f64::from(x) - f64::from(o);
                Some(self.outcome_of_lead(if position.rules().is_anti() { -margin } else { margin }))
            }
            _ => position.outcome(),
        }
    }

    /// Who wins if X ends so many discs ahead.
    pub fn outcome_of_lead(self, lead: f64) -> Outcome {
        Outcome::of_margin(i64::from(lead > self.0) - i64::from(lead < self.0))
    }

    /// The least score with which a side wins.
    pub fn least_win(self, side: Player) -> i16 {
        self.owed_by(side).floor() as i16 + 1
    }

    /// The least score with which a side does not lose.
    pub fn least_draw(self, side: Player) -> i16 {
        self.owed_by(side).ceil() as i16
    }

    /// 1 if a side wins with this score of its own, 0 if it draws, and -1 if it loses.
    pub fn sign(self, side: Player, score: i16) -> i16 {
        i16::from(score >= self.least_win(side)) - i16::from(score < self.least_draw(side))
    }

    fn owed_by(self, side: Player) -> f64 {
        let discs = self.0.clamp(-BEYOND_ANY_MARGIN, BEYOND_ANY_MARGIN);
        if side == Player::X { discs } else { -discs }
    }
}
