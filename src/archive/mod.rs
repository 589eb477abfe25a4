//! Many games at once: streaming inputs through threads, and selecting, counting and rewriting them.

mod condition;
mod convert;
mod duplicates;
mod feed;
mod input;
mod misses;
mod openings;
mod pipeline;
mod rewrite;
mod selection;
mod selector;
mod stats;
mod tally;
mod through;
mod worker;

use crate::formats::ReadOptions;

pub use condition::Comparison;
pub(crate) use condition::holds_dates;
pub(crate) use convert::{ConversionTally, ConvertedGame, Converter};
pub use duplicates::Duplicates;
pub(crate) use duplicates::{Fingerprint, Originals};
pub use input::Input;
pub(crate) use input::InputPlace;
pub(crate) use misses::{Closest, Miss, Misses};
pub use openings::Openings;
pub(crate) use pipeline::STACK_BYTES;
pub(crate) use pipeline::{Progress, each_game};
pub(crate) use rewrite::{Correction, Corrections, NewText, RewriteError};
pub(crate) use selection::Condition;
pub use selection::Selection;
pub(crate) use stats::{Counter, Counts};
pub use stats::{Grouping, StatsRow};
pub(crate) use tally::{CaseTally, Tally};
pub(crate) use worker::Remarked;

/// How inputs are read.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub reading: ReadOptions,
    pub selection: Selection,
    /// Also selects a game that an illegal move stops before it could reach the selection's position.
    pub keeps_doubtful_games: bool,
    pub jobs: usize,
}

impl Default for Plan {
    /// Every game, on one thread.
    fn default() -> Plan {
        Plan {
            reading: ReadOptions::default(),
            selection: Selection::default(),
            keeps_doubtful_games: false,
            jobs: 1,
        }
    }
}
