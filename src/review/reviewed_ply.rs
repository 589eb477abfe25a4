//! What is known of one move of a game, and whether it was a mistake.

use crate::language::Mark;
use crate::rules::{Komi, Move, Player, Position, Rules, State};
use crate::search::{Bounds, Score, Value, exact_value, outcome_value};

/// An estimated loss below this is within the error of the estimates.
const NOTABLE_LOSS: u32 = 6;

/// What is known of a position or a move, for the side to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlyValue {
    pub side: Player,
    pub komi: Komi,
    pub proved: Bounds,
    /// Only where no one score is proved.
    pub estimate: Option<Score>,
}

impl PlyValue {
    /// The proved score, or else the estimate.
    pub fn score(self) -> Option<Score> {
        self.proved.exact().or(self.estimate)
    }

    /// Win, draw or loss, if that is proved.
    pub fn outcome(self) -> Option<Value> {
        outcome_value(self.proved, self.side, self.komi)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ReviewedPly {
    /// Before the move.
    pub position: Position,
    pub played: Move,
    pub value: PlyValue,
    pub worth: PlyValue,
    /// The move played, wherever that is as good.
    pub best: Option<Move>,
    /// The main line of a solution, from a move that is proved better.
    pub better_line: Vec<Move>,
}

/// What may be said against a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Criticism {
    /// It is proved to give away a win or a draw.
    ChangesOutcome,
    /// It is proved to give away so many discs.
    LosesDiscs(u32),
    /// It is proved not to win as soon as another move does, and may not win at all.
    MissesWin,
    /// Another move is proved to win. This one may be as good.
    MayMissWin,
    /// It loses, though it is not proved that any other move would hold.
    AllowsWin,
    /// It is estimated to give away so many discs.
    LooksWorse(u32),
}

impl Criticism {
    /// `?` and `??` are for proved mistakes alone.
    pub fn mark(self) -> Option<Mark> {
        match self {
            Criticism::ChangesOutcome => Some(Mark::Blunder),
            Criticism::LosesDiscs(_) => Some(Mark::Mistake),
            Criticism::MissesWin | Criticism::LooksWorse(_) => Some(Mark::Dubious),
            Criticism::MayMissWin | Criticism::AllowsWin => None,
        }
    }
}

impl ReviewedPly {
    pub fn is_exact(&self) -> bool {
        self.value.proved.exact().is_some() && self.worth.proved.exact().is_some()
    }

    /// Whether the outcome is proved both before the move and after it.
    pub fn has_outcomes(&self) -> bool {
        self.value.outcome().is_some() && self.worth.outcome().is_some()
    }

    /// In discs. It is an estimate unless the ply is exact.
    pub fn loss(&self) -> Option<u32> {
        let loss = self.value.score()?.abs_diff(self.worth.score()?);
        self.position.rules().has_score().then_some(loss.into())
    }

    pub fn changes_outcome(&self) -> bool {
        self.criticism() == Some(Criticism::ChangesOutcome)
    }

    /// Every mark, note and count of mistakes comes from here.
    pub fn criticism(&self) -> Option<Criticism> {
        let value = self.value.proved;
        let worth = self.worth.proved;
        let sign = |score| self.value.komi.sign(self.position.mover(), score);
        match self.loss() {
            _ if sign(value.lower) > sign(worth.upper) => Some(Criticism::ChangesOutcome),
            Some(loss @ 1..) if self.is_exact() => Some(Criticism::LosesDiscs(loss)),
            Some(loss @ NOTABLE_LOSS..) => Some(Criticism::LooksWorse(loss)),
            _ if self.position.rules().has_score() || worth.lower > 0 => None,
            _ if value.lower > 0 && worth.upper < value.lower => Some(Criticism::MissesWin),
            _ if value.lower > 0 => Some(Criticism::MayMissWin),
            _ if worth.upper < 0 && value.upper >= 0 => Some(Criticism::AllowsWin),
            _ => None,
        }
    }
}

/// The value in full if it is proved, or else the outcome if that is, or else the estimate.
pub(crate) fn best_known_value(rules: Rules, worth: PlyValue) -> Option<Value> {
    worth.score().map(|score| exact_value(rules, score)).or(worth.outcome())
}
