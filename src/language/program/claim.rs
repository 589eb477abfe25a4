//! What a script can expect of a position.

use super::turned::Turn;
use super::{Pattern, Target};
use crate::rules::{Foul, Illegal, Outcome, Player, Square};
use crate::search::{Goal, Value};
use crate::text::Span;

/// An `expect` statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Expectation {
    pub negated: bool,
    pub claim: Claim,
    /// The part that `--update` may replace, in a claim that a script wrote.
    pub value_span: Option<ValueSpan>,
    /// The `note` just before it, which is shown if it fails.
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueSpan {
    AfterKeyword(Span),
    /// A bare `draw` is both the claim and its value.
    WholeClaim(Span),
}

impl Expectation {
    pub fn is_solution(&self) -> bool {
        matches!(self.claim, Claim::Solution { .. })
    }

    /// A claim that was not read from a script.
    pub fn that(claim: Claim) -> Expectation {
        Expectation { negated: false, claim, value_span: None, note: None }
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
    Fouls(Vec<Square>),
    Foul(Square, Option<Foul>),
    Perft {
        depth: u32,
        count: u64,
    },
    Value {
        side: Option<Player>,
        after: Option<Target>,
        value: Value,
    },
    /// With the length of the shortest.
    Vcf(Option<u32>),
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
    /// Whether it says how the game goes with perfect play, so that it has a solution to show.
    pub fn is_about_play(&self) -> bool {
        use Claim::{Best, Solution, Sound, Value, Vcf, Winning};
        matches!(self, Value { .. } | Vcf(_) | Best(_) | Winning(_) | Sound(_) | Solution { .. })
    }

    /// Whether a search decides it, with no engine to ask.
    pub fn needs_only_search(&self) -> bool {
        self.is_about_play() || matches!(self, Claim::Perft { .. } | Claim::Reachable)
    }

    /// Whether `--skip search` skips it.
    pub fn needs_search(&self) -> bool {
        self.needs_only_search() || matches!(self, Claim::Engine(EngineClaim::Best))
    }

    /// Moves the squares that it names, for a game that is turned or mirrored.
    pub(super) fn turn(&mut self, turn: Turn) {
        match self {
            Claim::Cell(square, _) | Claim::Foul(square, _) => *square = turn.square(*square),
            Claim::Fouls(squares) => {
                for square in squares {
                    *square = turn.square(*square);
                }
            }
            Claim::Board(pattern) => {
                **pattern = Pattern {
                    pieces: pattern.pieces.map(|grid| turn.grid(grid)),
                    unknown: turn.grid(pattern.unknown),
                }
            }
            Claim::Legal { targets, .. }
            | Claim::Illegal { targets, .. }
            | Claim::Moves(targets)
            | Claim::Best(targets)
            | Claim::Winning(targets)
            | Claim::Solution { line: targets, .. }
            | Claim::Engine(EngineClaim::Plays(targets)) => {
                for target in targets {
                    *target = turn.target(*target);
                }
            }
            Claim::Value { after: Some(target), .. } | Claim::Engine(EngineClaim::Rejects(target)) => {
                *target = turn.target(*target)
            }
            Claim::Winner(_)
            | Claim::Over
            | Claim::Turn(_)
            | Claim::Count(_)
            | Claim::Score(_)
            | Claim::Perft { .. }
            | Claim::Value { after: None, .. }
            | Claim::Vcf(_)
            | Claim::Sound(_)
            | Claim::Reachable
            | Claim::Engine(EngineClaim::Best) => {}
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EngineClaim {
    Plays(Vec<Target>),
    Best,
    Rejects(Target),
}
