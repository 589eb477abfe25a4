//! The one fold that runs a game's statements over immutable states.
//!
//! It takes a `Program` and leaves a `Trace`: the moves that were played, and the faults that were found.
//! Whoever needs the positions on the way passes an `Observer`. Claims are judged here, and repairs are sought.

mod against;
mod attempt;
mod auto;
mod cases;
mod claims;
mod closing;
mod engine;
mod fold;
mod lines;
mod observer;
mod placements;
mod repair;
mod searched;
mod symmetries;
mod timeline;
mod trace;

use std::sync::Arc;

use crate::engine::{Effort, Engine, Protocol, Subject};
use crate::search::{Limits, SearchSession, Searcher};

pub(crate) use against::{AskedClaims, disagreement_fault};
pub(crate) use attempt::{attempt, play_line};
pub(crate) use closing::ClosingClaims;
pub(crate) use engine::EngineScore;
pub(crate) use fold::run_program;
pub(crate) use lines::Line;
pub(crate) use observer::{Event, MainLine, Observer, SetUpCases};
pub(crate) use repair::{
    Repair, Slip, record_to_repair, repair_advice, repair_label, repair_summary, repairs, unwritten_ending,
};
pub(crate) use timeline::{Moment, Timeline};
pub(crate) use trace::{Ending, Ply, Trace};

/// How games are run. The default judges every move and claim, with no limits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub stop_at_ply: Option<usize>,
    pub stop_at_empties: Option<u32>,
    /// Passes over the game's own claims, for commands that only judge moves.
    pub ignore_claims: bool,
    /// Before this offset only the main line's written moves are run. A game in progress has judged the
    /// rest already, and must not search again after every move.
    pub judge_from: u32,
    /// Claims for the end of every game, as they were typed.
    pub closing_claims: Vec<String>,
    /// The time limit applies to claims only, so an `auto` statement always plays to its end.
    pub lets_autos_finish: bool,
    pub skip_search: bool,
    pub skip_engine: bool,
    /// No illegal move is sent to the implementation under test.
    pub skip_illegal: bool,
    /// What that implementation declines is skipped, and not undecided.
    pub skip_unsupported: bool,
    /// Each game is also run turned and mirrored.
    pub symmetries: bool,
    pub engine: Option<(Arc<Engine>, Protocol)>,
    pub engine_effort: Effort,
    /// The implementation that every line of play is put to.
    pub subject: Option<Arc<Subject>>,
    pub limits: Limits,
}

/// The settings and the search tables that a game is run with.
#[derive(Clone, Copy)]
pub(crate) struct RunContext<'a> {
    pub settings: &'a Settings,
    pub searcher: &'a Searcher,
}

impl<'a> RunContext<'a> {
    /// For a question that is put now.
    pub fn search_session(&self) -> SearchSession<'a> {
        SearchSession::new(self.searcher, self.settings.limits.budget())
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.settings.limits.cancel.is_cancelled()
    }
}
