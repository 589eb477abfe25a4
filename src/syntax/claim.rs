//! What a script can expect of a position.

use super::Target;
use crate::rules::{Grid, Illegal, Outcome, Player, Position, Square};
use crate::source::Span;

/// An `expect` statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Expectation {
    pub negated: bool,
    pub claim: Claim,
    /// The part that `--update` may replace, in a claim that a script wrote.
    pub value_span: Option<Span>,
}

impl Expectation {
    /// A claim that was not read from a script.
    pub fn that(claim: Claim) -> Expectation {
        Expectation { negated: false, claim, value_span: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Winner(Outcome),
    Over,
    Turn(Player),
    /// X's number, then O's.
    Count([u64; 2]),
    Score([u64; 2]),
    Cell(Square, Option<Player>),
    Board(Box<Pattern>),
    Legal {
        by: Option<Player>,
        targets: Vec<Target>,
    },
    Illegal {
        by: Option<Player>,
        targets: Vec<Target>,
        reason: Option<Illegal>,
    },
    Moves(Vec<Target>),
    Perft {
        depth: u32,
        count: u64,
    },
    Value {
        side: Option<Player>,
        after: Option<Target>,
        worth: Worth,
    },
    Best(Vec<Target>),
    Winning(Vec<Target>),
    Sound(Option<Goal>),
    Solution {
        goal: Option<Goal>,
        line: Vec<Target>,
    },
    Reachable,
    Engine(EngineClaim),
}

impl Claim {
    /// Whether `--skip search` skips it.
    pub fn needs_search(&self) -> bool {
        matches!(
            self,
            Claim::Perft { .. }
                | Claim::Value { .. }
                | Claim::Best(_)
                | Claim::Winning(_)
                | Claim::Sound(_)
                | Claim::Solution { .. }
                | Claim::Reachable
                | Claim::Engine(EngineClaim::Best)
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EngineClaim {
    Plays(Vec<Target>),
    Best,
    Rejects(Target),
}

/// A value as a script writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Worth {
    Win,
    Draw,
    Loss,
    /// Reversi only.
    Margin(i32),
    /// Line games only: the winner's own moves.
    WinIn(u32),
    LossIn(u32),
}

/// What a puzzle's solver must achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Win,
    /// Line games only: within so many of the solver's moves, from 1.
    WinIn(u32),
    /// At least a draw.
    Draw,
    Best,
}

/// Typed-in cells that fill a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pattern {
    /// X's, then O's.
    pub pieces: [Grid; 2],
    /// The cells written `?`.
    pub unknown: Grid,
}

impl Pattern {
    pub fn of(position: &Position) -> Pattern {
        Pattern { pieces: Player::BOTH.map(|side| *position.pieces(side)), unknown: Grid::EMPTY }
    }

    pub fn cell(&self, square: Square) -> Option<Player> {
        Player::BOTH.into_iter().find(|side| self.pieces[side.index()].contains(square))
    }

    /// The squares where a position is not as this says.
    pub fn differences(&self, position: &Position) -> Grid {
        let [x, o] = Player::BOTH.map(|side| self.pieces[side.index()] ^ *position.pieces(side));
        (x | o) - self.unknown
    }
}
