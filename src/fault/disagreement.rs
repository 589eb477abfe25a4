//! Where the user's own implementation of the rules departs from plyscript's.

use super::{Breakdown, Dialogue};
use crate::rules::{Move, Outcome, Player, Position};

/// One position as an [`Implementation`](crate::Implementation) sees it. What is left `None` is not compared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seen {
    /// The rows from the top, in `X`, `O` and `.`.
    pub board: Option<Vec<String>>,
    /// The side to move, which is `Some(None)` at the end.
    pub turn: Option<Option<Player>>,
    /// The legal moves in any order: only a pass when that is forced, and none at the end.
    pub moves: Option<Vec<Move>>,
    /// How the game ended, which is `Some(None)` while it goes on.
    pub outcome: Option<Option<Outcome>>,
}

impl Seen {
    /// Only the parts that are not true of `position`, with the moves in order.
    pub(crate) fn departures_from(self, position: &Position) -> Seen {
        let sorted = |mut moves: Vec<Move>| {
            moves.sort_unstable();
            moves
        };
        Seen {
            board: self.board.filter(|rows| !position.rows().eq(rows.iter().map(String::as_str))),
            turn: self.turn.filter(|&turn| turn != position.turn()),
            moves: self.moves.map(sorted).filter(|moves| *moves != sorted(position.legal_moves())),
            outcome: self.outcome.filter(|&outcome| outcome != position.outcome()),
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        *self == Seen::default()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Disagreement {
    /// After so many plies. `seen` has only what differs.
    Differs {
        plies: usize,
        position: Position,
        seen: Seen,
    },
    /// The last of so many plies was refused in `position`. With none, it was the start.
    Refused {
        plies: usize,
        played: Option<Move>,
        position: Position,
        reason: String,
    },
    Unsupported(String),
    BadAnswer(BadAnswer, Option<Dialogue>),
}

#[derive(Clone, Debug)]
pub(crate) enum BadAnswer {
    BrokeDown(Breakdown),
    Panicked(String),
    /// With the JSON library's account.
    Malformed(String),
    StateCount {
        found: usize,
        wanted: usize,
    },
    NothingToCompare,
}

impl Disagreement {
    /// How many plies lead to it, unless it is about the whole line.
    pub fn plies(&self) -> Option<usize> {
        match *self {
            Disagreement::Differs { plies, .. } | Disagreement::Refused { plies, .. } => Some(plies),
            Disagreement::Unsupported(_) | Disagreement::BadAnswer(..) => None,
        }
    }
}

impl From<Breakdown> for BadAnswer {
    fn from(breakdown: Breakdown) -> BadAnswer {
        BadAnswer::BrokeDown(breakdown)
    }
}
