//! A claim that did not pass.

use super::{Dialogue, EngineEvidence, Refusal};
use crate::program::{Claim, Expectation, Goal, Target, Value};
use crate::rules::{Move, Player, Position};
use crate::search::{Bounds, Reach, Sorted};

#[derive(Clone, Debug)]
pub(crate) struct UnmetClaim {
    pub expectation: Expectation,
    pub position: Position,
    /// It was left open rather than refuted.
    pub undecided: bool,
    pub evidence: Evidence,
    /// The same claim with the right value, where `--update` may write that.
    pub correction: Option<Claim>,
}

/// What was found instead.
#[derive(Clone, Debug)]
pub(crate) enum Evidence {
    /// The position itself shows it.
    Position,
    Accepted(Target),
    Refused(Box<Refusal>),
    Search(Box<SearchEvidence>),
    /// With what was said, if the engine was asked.
    Engine(EngineEvidence, Option<Dialogue>),
}

impl From<SearchEvidence> for Evidence {
    fn from(found: SearchEvidence) -> Evidence {
        Evidence::Search(Box::new(found))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum SearchEvidence {
    /// The budget ran out, in nodes or else in time, with so much proved.
    CutOff {
        by_nodes: bool,
        known: Option<Known>,
    },
    /// The count, and its share after each first move.
    Perft(u64, Vec<(Move, u64)>),
    Reach(Reach),
    /// `bounds` are for the side to move in `position`, and `exact` for `whose`.
    Value {
        position: Position,
        bounds: Bounds,
        whose: Player,
        exact: Option<Value>,
        proof: Option<ValueProof>,
    },
    /// What is known of the mover's win by fours, and the shortest if it has one.
    Fours(PlayedLine),
    Moves(SortedMoves, Option<Support>),
    /// A solution's line has no move by the solver.
    NoMoveBy(Player),
    /// A solution holds.
    OnlyMoves {
        solver: Player,
        goal: Option<Goal>,
    },
    /// After `earlier`, a solution's move misses the goal or is not the only one to meet it.
    Flaw {
        earlier: Vec<Move>,
        played: Move,
        moves: SortedMoves,
        support: Option<Support>,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Known {
    Bounds(Position, Bounds),
    /// The same, where only the mover's wins by fours count.
    Fours(Position, Bounds),
    Moves(SortedMoves),
}

/// A position's moves, by whether they meet a goal.
#[derive(Clone, Debug)]
pub(crate) struct SortedMoves {
    pub position: Position,
    pub sorted: Sorted,
    pub goal: Option<Goal>,
}

#[derive(Clone, Debug)]
pub(crate) enum ValueProof {
    PerfectPlay(Vec<Move>),
    /// A move that is good enough.
    Move(Move),
}

/// What bears out a sorting of moves.
#[derive(Clone, Debug)]
pub(crate) enum Support {
    GoodLine(PlayedLine),
    Refutation(PlayedLine),
    NotLegal(Target),
}

/// Moves, and what the first is worth to its player.
#[derive(Clone, Debug)]
pub(crate) struct PlayedLine {
    pub moves: Vec<Move>,
    pub bounds: Bounds,
}
