//! What a long job tells its caller while it runs.

use std::time::Duration;

use crate::archive::{Remarked, located_remark};
use crate::game::Fault;
use crate::rules::Rules;

/// What a long task has to tell while it runs, in input order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// A game or a file has a fault.
    Fault(Fault),
    /// Something was understood, but dropped or guessed.
    #[non_exhaustive]
    Remark {
        /// Which file or game, and what.
        text: String,
        /// The same for remarks that are alike, of which a reader needs only the first.
        kind: &'static str,
        /// How many of that kind this stands for.
        count: u64,
    },
    /// A game was repaired or dropped as a repeat, or the output went to another file.
    Change(String),
    /// So much more of the input has been dealt with.
    #[non_exhaustive]
    Progress {
        /// Of text, after any decompression.
        bytes: u64,
        /// Of those that were selected.
        games: u64,
    },
    /// All the input has been read.
    EndOfInput,
    /// A hunt has sent one more game or illegal move.
    #[non_exhaustive]
    Hunting {
        /// The game that it is trying now.
        rules: Rules,
        /// How many of this round it has sent.
        sent: u64,
        /// How many the round has. The legal games are one round, and the illegal moves the next.
        trials: u64,
    },
    /// Games that are added to a WTHOR archive are being solved for their theoretical scores.
    #[non_exhaustive]
    Solving {
        /// How many are done.
        solved: u64,
        /// How many there are.
        games: u64,
        /// The archive's depth: each is solved with so many squares empty.
        empties: u32,
        /// A guess from those that are done.
        time_left: Option<Duration>,
    },
}

impl From<&Remarked> for Notice {
    fn from(remarked: &Remarked) -> Notice {
        let count = if remarked.remark.is_counted() { 1 } else { remarked.count };
        Notice::Remark { text: located_remark(remarked), kind: remarked.remark.kind(), count }
    }
}
