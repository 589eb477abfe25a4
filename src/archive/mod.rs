//! Many games at once: streaming inputs through threads, and selecting, counting and rewriting them.

mod convert;
mod duplicates;
mod feed;
mod input;
mod pipeline;
mod rewrite;
mod selection;
mod tally;
mod worker;

use crate::formats::ReadOptions;

pub(crate) use convert::{ConversionTally, ConvertedGame, Converter};
pub use duplicates::Duplicates;
pub(crate) use duplicates::{Fingerprint, Originals};
pub use input::Input;
pub(crate) use input::Place;
#[cfg(feature = "cli")]
pub(crate) use pipeline::STACK_BYTES;
pub(crate) use pipeline::{Progress, each_game};
pub(crate) use rewrite::{Correction, Corrections, NewText, RewriteError};
pub use selection::Selection;
pub(crate) use tally::{CaseTally, Tally};
pub(crate) use worker::Remarked;

/// How inputs are read.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub reading: ReadOptions,
    pub selection: Selection,
    pub jobs: usize,
}

impl Default for Plan {
    /// Every game, on one thread.
    fn default() -> Plan {
        Plan { reading: ReadOptions::default(), selection: Selection::default(), jobs: 1 }
    }
}
