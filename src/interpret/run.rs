//! The second stage: from a game that has been read to one that has been run.

use std::sync::Arc;

use super::closing::ClosingClaims;
use super::{Ending, Observer, RunContext, Trace, run_program};
use crate::fault::{RawFault, Status};
use crate::formats::{ReadGame, StoredGame};
use crate::program::Program;

/// Runs one game after another in the same buffers.
pub(crate) struct Runner<'a> {
    pub context: RunContext<'a>,
    closing: ClosingClaims<'a>,
    trace: Trace,
}

impl<'a> Runner<'a> {
    pub fn new(context: RunContext<'a>) -> Runner<'a> {
        Runner { context, closing: ClosingClaims::of(&context.settings.closing_claims), trace: Trace::new() }
    }

    /// `observer` sees nothing of a game that is invalid.
    #[inline]
    pub fn run<'r>(&'r mut self, game: &ReadGame<'r>, observer: &mut impl Observer) -> GameRun<'r> {
        let valid = game
            .program
            .map_err(RawFault::clone)
            .and_then(|program| self.closing.fit_to(program).map(|()| program));
        let program = match valid {
            Ok(program) => {
                run_program(program, self.closing.claims(), self.context, &mut self.trace, observer);
                Some(program)
            }
            Err(fault) => {
                self.trace.clear();
                self.trace.faults.extend_from_slice(fault.parts());
                None
            }
        };
        GameRun { game: *game, trace: &self.trace, is_valid: program.is_some() }
    }
}

/// One game that has been run, or that could not be.
#[derive(Clone, Copy)]
pub(crate) struct GameRun<'a> {
    pub game: ReadGame<'a>,
    /// An invalid game's holds its faults, and nothing else of use.
    pub trace: &'a Trace,
    pub is_valid: bool,
}

impl<'a> GameRun<'a> {
    pub fn status(&self) -> Status {
        self.trace.status()
    }

    pub fn program(&self) -> Option<&'a Program> {
        self.game.program.ok().filter(|_| self.is_valid)
    }

    pub fn played(&self) -> Option<(&'a Program, &'a Trace)> {
        Some((self.program()?, self.trace))
    }

    /// As `played`, unless an illegal move kept the game from the position that was meant.
    pub fn played_legally(&self) -> Option<(&'a Program, &'a Trace)> {
        self.played().filter(|(_, trace)| trace.ending != Ending::Refused)
    }
}

/// A copy of a run that outlives the runner's buffers.
#[derive(Debug)]
pub(crate) struct StoredRun {
    pub game: Arc<StoredGame>,
    pub trace: Trace,
    is_valid: bool,
}

impl StoredRun {
    /// `game` is the one that `run` ran.
    pub fn new(game: Arc<StoredGame>, run: &GameRun) -> StoredRun {
        StoredRun { game, trace: run.trace.clone(), is_valid: run.is_valid }
    }

    pub fn of(run: &GameRun) -> StoredRun {
        StoredRun::new(Arc::new(run.game.stored()), run)
    }

    /// A game that was not run, with the fault that says why.
    pub fn refused(game: &ReadGame, fault: &RawFault) -> StoredRun {
        let trace = Trace { faults: fault.parts().to_vec(), ..Trace::new() };
        StoredRun { game: Arc::new(game.stored()), trace, is_valid: game.program.is_ok() }
    }

    pub fn get(&self) -> GameRun<'_> {
        GameRun { game: self.game.get(), trace: &self.trace, is_valid: self.is_valid }
    }
}
