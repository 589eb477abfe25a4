//! Streams the games of any inputs through the fold, on several threads, with results in order.

mod closing;
mod feed;
mod pipeline;
mod selection;
mod tally;
mod worker;

pub(crate) use closing::ClosingClaims;
pub(crate) use pipeline::{STACK_BYTES, run};
pub(crate) use selection::{GameNumbers, Selection};
pub(crate) use tally::Tally;

use crate::fault::Status;
use crate::formats::Format;
use crate::interpret::{Ending, Replay, Settings, Tools};
use crate::rules::Rules;
use crate::search::Searcher;
use crate::source::{Input, Source};
use crate::syntax::Program;

/// What to read, and how to run it.
pub(crate) struct Plan {
    pub inputs: Vec<Input>,
    /// Overrides detection.
    pub format: Option<Format>,
    /// For input that does not name its game.
    pub rules: Option<Rules>,
    pub selection: Selection,
    /// Claims for the end of every game, as they were typed.
    pub closing_claims: Vec<String>,
    pub jobs: usize,
    pub settings: Settings,
    pub searcher: Searcher,
}

impl Plan {
    /// Everything in one input, on one thread.
    pub fn of(input: Input) -> Plan {
        Plan {
            inputs: vec![input],
            format: None,
            rules: None,
            selection: Selection::default(),
            closing_claims: Vec::new(),
            jobs: 1,
            settings: Settings::default(),
            searcher: Searcher::new(Searcher::DEFAULT_MEMORY),
        }
    }

    /// Reads the games and plays no move.
    pub fn only_read(&mut self) {
        self.settings.stop_at_ply = Some(0);
        self.settings.ignore_claims = true;
        self.closing_claims.clear();
    }

    pub fn tools(&self) -> Tools<'_> {
        Tools { settings: &self.settings, searcher: &self.searcher }
    }
}

/// One game that has been run, or that could not be.
pub(crate) struct Game<'a> {
    pub source: Source<'a>,
    pub format: Option<Format>,
    /// None if the game is invalid. Then `replay` holds its one fault, and nothing else of use.
    pub program: Option<&'a Program>,
    pub replay: &'a Replay,
}

impl<'a> Game<'a> {
    pub fn status(&self) -> Status {
        self.replay.status()
    }

    /// Whether this stands for a file that gave no game at all.
    pub fn is_whole_file(&self) -> bool {
        self.source.bytes.is_empty() && self.source.number == 1
    }

    /// The line of the file on which the game starts, past any comments.
    pub fn line(&self) -> u64 {
        self.source.locator().locate(self.program.map(|program| program.header).unwrap_or_default()).line
    }

    pub fn played(&self) -> Option<(&'a Program, &'a Replay)> {
        Some((self.program?, self.replay))
    }

    /// As `played`, unless an illegal move kept the game from the position that was meant.
    pub fn played_legally(&self) -> Option<(&'a Program, &'a Replay)> {
        self.played().filter(|(_, replay)| replay.ending != Ending::Refused)
    }
}
