//! Many games at once: inputs, the threads that stream them, selection, and the counts of a run.
//!
//! `each_game` reads any input in bounded memory, hands each selected game to a job on some thread, and
//! delivers the results in the order of the input.

mod condition;
mod feed;
mod input;
mod misses;
mod openings;
mod pipeline;
mod selection;
mod selector;
mod tally;
mod through;
mod worker;

use std::sync::Arc;

use crate::formats::ReadOptions;

pub use condition::Comparison;
pub(crate) use condition::{Number, holds_dates};
pub use input::Input;
pub(crate) use input::InputPlace;
pub(crate) use misses::{Closest, Misses, no_such_tag, nothing_selected};
pub use openings::Openings;
pub(crate) use pipeline::{Progress, STACK_BYTES, each_game};
pub use selection::Selection;
pub use tally::Tally;
pub(crate) use through::Through;
pub(crate) use worker::{Remarked, located_remark};

/// How inputs are read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub reading: ReadOptions,
    pub selection: Selection,
    /// Also selects a game that an illegal move stops before it could reach the selection's position.
    pub keeps_doubtful_games: bool,
    /// With no more than one, all is done on the caller's thread.
    pub jobs: usize,
    /// What `run` names each game's opening by.
    pub openings: Option<Arc<Openings>>,
}
