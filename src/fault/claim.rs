//! A claim that did not pass.

use super::Refusal;
use crate::rules::Position;
use crate::syntax::{Claim, Expectation, Target};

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
}
