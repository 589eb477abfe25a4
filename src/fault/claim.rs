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
    /// What a search or an engine found, as a clause that can follow "expected CLAIM, but".
    Stated {
        found: String,
        help: Option<String>,
    },
}

impl Evidence {
    pub fn stated(found: impl Into<String>) -> Evidence {
        Evidence::Stated { found: found.into(), help: None }
    }

    pub fn out_of_time() -> Evidence {
        Evidence::Stated {
            found: "the time limit cut the search off".to_owned(),
            help: Some("give it longer with `--time-limit SECONDS`; 0 is no limit".to_owned()),
        }
    }
}
