//! The one fold that runs a game's statements over immutable states.

mod attempt;
mod auto;
mod claims;
mod engine;
mod fold;
mod placements;
mod replay;
mod searched;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use attempt::attempt;
pub(crate) use fold::replay;
pub(crate) use replay::{Ending, Event, Ply, Replay};

use crate::engine::Engine;
use crate::search::{Deadline, Searcher};

/// How games are run. The default judges every move and claim, with no limits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub stop_at_ply: Option<usize>,
    pub stop_at_empties: Option<u32>,
    /// Passes over the game's own claims, for commands that only judge moves.
    pub ignore_claims: bool,
    pub skip_search: bool,
    pub skip_engine: bool,
    pub engine: Option<Arc<Engine>>,
    pub time_limit: Option<Duration>,
    /// Whether to fill in [`Replay::events`].
    pub journal: bool,
}

/// What a fold works with.
#[derive(Clone, Copy)]
pub(crate) struct Tools<'a> {
    pub settings: &'a Settings,
    pub searcher: &'a Searcher,
}

impl Tools<'_> {
    /// The deadline for a question that is put now.
    pub fn deadline(&self) -> Deadline {
        Deadline::after(self.settings.time_limit)
    }
}
