//! Counts for the summary and the exit code.

use crate::fault::Status;
use crate::interpret::{EngineScore, GameRun};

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
    pub cases: CaseTally,
    /// Failures that `xfail` excuses.
    pub known: u64,
    pub engine: EngineScore,
    /// A file has comments between its games.
    pub has_comments: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CaseTally {
    pub all: u64,
    pub failed: u64,
    pub undecided: u64,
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
        self.unfinished += u64::from(run.is_valid && run.trace.is_unfinished());
        self.claims += u64::from(run.trace.claims);
        self.skipped += u64::from(run.trace.skipped);
        self.known += run.trace.known.len() as u64;
        if run.trace.engine_score.asked > 0 {
            self.engine.add(&run.trace.engine_score);
        }
        for case in run.cases() {
            self.cases.all += 1;
            self.cases.failed += u64::from(case.status == Status::Failed);
            self.cases.undecided += u64::from(case.status == Status::Undecided);
            self.cases.skipped += u64::from(!case.was_reached);
        }
    }

    /// Counts a game that was only read.
    pub fn count_read(&mut self, game: &crate::formats::ReadGame) {
        self.games += 1;
        self.invalid += u64::from(game.program.is_err());
        self.cases.all += game.program.map_or(0, |program| program.cases().count() as u64);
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
        self.cases.all += other.cases.all;
        self.cases.failed += other.cases.failed;
        self.cases.undecided += other.cases.undecided;
        self.cases.skipped += other.cases.skipped;
        self.known += other.known;
        self.has_comments |= other.has_comments;
        self.engine.add(&other.engine);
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
