//! What a script can expect of a position.

use std::fmt;

use super::{Pattern, Target};
use crate::rules::{Foul, Illegal, Outcome, Player, Rules, Square};
use crate::text::Span;

/// An `expect` statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Expectation {
    pub negated: bool,
    pub claim: Claim,
    /// The part that `--update` may replace, in a claim that a script wrote.
    pub value_span: Option<ValueSpan>,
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
    pub fn needs_engine(&self) -> bool {
        matches!(self, Claim::Engine(_))
    }

    /// Whether `--skip search` skips it.
    pub fn needs_search(&self) -> bool {
        matches!(
            self,
            Claim::Perft { .. }
                | Claim::Value { .. }
                | Claim::Vcf(_)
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

/// What perfect play gives the side to move. It prints as a script writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// A win, by any margin or at any length.
    Win,
    /// A draw.
    Draw,
    /// A loss, by any margin or at any length.
    Loss,
    /// The final margin, in a game with a score.
    Margin(i32),
    /// A win with the last of so many of its own moves, in a game with no score.
    WinIn(u32),
    /// A loss to the last of so many of the opponent's moves.
    LossIn(u32),
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Win => out.write_str("win"),
            Value::Draw => out.write_str("draw"),
            Value::Loss => out.write_str("loss"),
            Value::Margin(0) => out.write_str("0"),
            Value::Margin(margin) => write!(out, "{margin:+}"),
            Value::WinIn(moves) => write!(out, "win in {moves}"),
            Value::LossIn(moves) => write!(out, "loss in {moves}"),
        }
    }
}

/// What a puzzle's solver must achieve. It parses from, and prints as, a script's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Any win.
    Win,
    /// A win within so many of the solver's moves, from 1, in a game with no score.
    WinIn(u32),
    /// At least a draw.
    Draw,
    /// The best value that the position has.
    Best,
    /// A shortest win by continuous fours, in gomoku or renju.
    Vcf,
    /// A win by continuous fours within so many of the solver's moves, from 1.
    VcfIn(u32),
}

impl Goal {
    pub(crate) fn is_by_fours(self) -> bool {
        matches!(self, Goal::Vcf | Goal::VcfIn(_))
    }

    pub(crate) fn suits(self, rules: Rules) -> bool {
        match self {
            Goal::Win | Goal::Draw | Goal::Best => true,
            Goal::WinIn(_) => !rules.has_score(),
            Goal::Vcf | Goal::VcfIn(_) => rules.is_five_in_a_row(),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Goal::Win => Value::Win.fmt(out),
            Goal::WinIn(moves) => Value::WinIn(moves).fmt(out),
            Goal::Draw => Value::Draw.fmt(out),
            Goal::Best => out.write_str("best"),
            Goal::Vcf => out.write_str("vcf"),
            Goal::VcfIn(moves) => write!(out, "vcf in {moves}"),
        }
    }
}
