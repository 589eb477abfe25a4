//! The second stage: from a game that has been read to one that has been run.

use std::sync::Arc;

use super::closing::ClosingClaims;
use super::{Ending, Observer, Replay, Tools, replay};
use crate::fault::{Fault, Status};
use crate::formats::{ReadGame, StoredGame};
use crate::program::Program;

/// Runs one game after another in the same buffers.
pub(crate) struct Runner<'a> {
    pub tools: Tools<'a>,
    closing: ClosingClaims<'a>,
    replay: Replay,
}

impl<'a> Runner<'a> {
    pub fn new(tools: Tools<'a>) -> Runner<'a> {
        Runner { tools, closing: ClosingClaims::of(&tools.settings.closing_claims), replay: Replay::new() }
    }

    /// `observer` sees nothing of a game that is invalid.
    #[inline]
    pub fn run<'r>(&'r mut self, game: &ReadGame<'r>, observer: &mut impl Observer) -> GameRun<'r> {
        let valid = game
            .program
            .map_err(Fault::clone)
            .and_then(|program| self.closing.fit_to(program).map(|()| program));
        let program = match valid {
            Ok(program) => {
                replay(program, self.closing.claims(), self.tools, &mut self.replay, observer);
                Some(program)
            }
            Err(fault) => {
                self.replay.clear();
                self.replay.faults.extend_from_slice(fault.parts());
                None
            }
        };
        GameRun { game: *game, replay: &self.replay, is_valid: program.is_some() }
    }
}

/// One game that has been run, or that could not be.
#[derive(Clone, Copy)]
pub(crate) struct GameRun<'a> {
    pub game: ReadGame<'a>,
    /// An invalid game's holds its faults, and nothing else of use.
    pub replay: &'a Replay,
    pub is_valid: bool,
}

impl<'a> GameRun<'a> {
    pub fn status(&self) -> Status {
        self.replay.status()
    }

    pub fn program(&self) -> Option<&'a Program> {
        self.game.program.ok().filter(|_| self.is_valid)
    }

    pub fn played(&self) -> Option<(&'a Program, &'a Replay)> {
        Some((self.program()?, self.replay))
    }

    /// As `played`, unless an illegal move kept the game from the position that was meant.
    pub fn played_legally(&self) -> Option<(&'a Program, &'a Replay)> {
        self.played().filter(|(_, replay)| replay.ending != Ending::Refused)
    }
}

/// A copy of a run that outlives the runner's buffers.
#[derive(Debug)]
pub(crate) struct StoredRun {
    pub game: Arc<StoredGame>,
    pub replay: Replay,
    is_valid: bool,
}

impl StoredRun {
    /// `game` is the one that `run` ran.
    pub fn new(game: Arc<StoredGame>, run: &GameRun) -> StoredRun {
        StoredRun { game, replay: run.replay.clone(), is_valid: run.is_valid }
    }

    pub fn of(run: &GameRun) -> StoredRun {
        StoredRun::new(Arc::new(run.game.stored()), run)
    }

    /// A game that was not run, with the fault that says why.
    pub fn refused(game: &ReadGame, fault: &Fault) -> StoredRun {
        let replay = Replay { faults: fault.parts().to_vec(), ..Replay::new() };
        StoredRun { game: Arc::new(game.stored()), replay, is_valid: game.program.is_ok() }
    }

    pub fn get(&self) -> GameRun<'_> {
        GameRun { game: self.game.get(), replay: &self.replay, is_valid: self.is_valid }
    }
}
