//! Counts for the summary and the exit code.

use crate::fault::Status;
use crate::interpret::GameRun;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub files: u64,
    pub games: u64,
    pub failed: u64,
    pub invalid: u64,
    pub undecided: u64,
    pub unfinished: u64,
    pub claims: u64,
    pub skipped: u64,
}

impl Tally {
    /// Counts `run` under `status`, which a command may have made worse than the game's own.
    #[inline]
    pub fn count(&mut self, run: &GameRun, status: Status) {
        self.games += 1;
        self.failed += u64::from(status == Status::Failed);
        self.invalid += u64::from(status == Status::Invalid);
        self.undecided += u64::from(status == Status::Undecided);
        self.unfinished += u64::from(run.is_valid && run.replay.is_unfinished());
        self.claims += u64::from(run.replay.claims);
        self.skipped += u64::from(run.replay.skipped);
    }

    /// Counts a game that was only read.
    #[cfg(feature = "cli")]
    pub fn count_read(&mut self, game: &crate::formats::ReadGame) {
        self.games += 1;
        self.invalid += u64::from(game.program.is_err());
    }

    pub fn add(&mut self, other: &Tally) {
        self.files += other.files;
        self.games += other.games;
        self.failed += other.failed;
        self.invalid += other.invalid;
        self.undecided += other.undecided;
        self.unfinished += other.unfinished;
        self.claims += other.claims;
        self.skipped += other.skipped;
    }

    pub fn status(&self) -> Status {
        let worst = [
            (self.invalid, Status::Invalid),
            (self.failed, Status::Failed),
            (self.undecided, Status::Undecided),
        ];
        worst.into_iter().find(|&(count, _)| count > 0).map_or(Status::Ok, |(_, status)| status)
    }
}
