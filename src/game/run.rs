//! The second stage: from a game that has been read to one that has been run.

use std::sync::Arc;

use crate::formats::{ReadGame, StoredGame};
use crate::interpret::{ClosingClaims, Ending, Observer, RunContext, Trace, run_program};
use crate::language::{Program, RawFault, Status};
use crate::text::{Origin, Span};

/// Runs one game after another in the same buffers.
pub(crate) struct Runner<'a> {
    pub context: RunContext<'a>,
    closing: ClosingClaims<'a>,
    trace: Trace,
    /// Whether the game that `trace` is of was valid. `None` until one has been run.
    was_valid: Option<bool>,
}

impl<'a> Runner<'a> {
    pub fn new(context: RunContext<'a>) -> Runner<'a> {
        Runner {
            context,
            closing: ClosingClaims::of(&context.settings.closing_claims),
            trace: Trace::new(),
            was_valid: None,
        }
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
        self.was_valid = Some(program.is_some());
        GameRun { game: *game, trace: &self.trace, is_valid: program.is_some() }
    }

    /// What the last call of `run` gave, which was for this `game`.
    #[inline]
    pub fn last_run<'r>(&'r self, game: &ReadGame<'r>) -> Option<GameRun<'r>> {
        Some(GameRun { game: *game, trace: &self.trace, is_valid: self.was_valid? })
    }

    #[inline]
    pub fn forget_last_run(&mut self) {
        self.was_valid = None;
    }

    /// Takes the last run to have gone like this.
    pub fn amend(&mut self, trace: Trace) {
        self.trace = trace;
    }
}

/// One game that has just been run, or that could not be. It serializes as `--json` prints it.
#[derive(Clone, Copy)]
pub struct GameRun<'a> {
    pub(crate) game: ReadGame<'a>,
    /// An invalid game's holds its faults, and nothing else of use.
    pub(crate) trace: &'a Trace,
    pub(crate) is_valid: bool,
}

impl<'a> GameRun<'a> {
    /// The worst of its faults, or [`Status::Ok`].
    pub fn status(&self) -> Status {
        self.trace.status()
    }

    pub(crate) fn program(&self) -> Option<&'a Program> {
        self.game.program.ok().filter(|_| self.is_valid)
    }

    pub(crate) fn played(&self) -> Option<(&'a Program, &'a Trace)> {
        Some((self.program()?, self.trace))
    }

    /// As `played`, unless an illegal move kept the game from the position that was meant.
    pub(crate) fn played_legally(&self) -> Option<(&'a Program, &'a Trace)> {
        self.played().filter(|(_, trace)| trace.ending != Ending::Refused)
    }

    /// Where a span of the game starts in its file.
    pub(crate) fn locate(&self, span: Span) -> Origin {
        self.trace.places.locate(&self.game.source, span)
    }

    /// The line on which the game starts, or one of its cases. A binary file has none.
    pub(crate) fn line_of(&self, case: Option<u32>) -> Option<u64> {
        self.game.line_of(case, &self.trace.places)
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
