//! Counts for the summary and the exit code.

use std::fmt;

use crate::fault::{Status, counted, grouped};
use crate::runner::Game;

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
    pub faults: u64,
}

impl Tally {
    /// Counts `game` under `status`, which a command may have made worse than the game's own.
    #[inline]
    pub fn count(&mut self, game: &Game, status: Status) {
        self.games += 1;
        self.failed += u64::from(status == Status::Failed);
        self.invalid += u64::from(status == Status::Invalid);
        self.undecided += u64::from(status == Status::Undecided);
        self.unfinished += u64::from(game.program.is_some() && game.replay.is_unfinished());
        self.claims += u64::from(game.replay.claims);
        self.skipped += u64::from(game.replay.skipped);
    }

    pub fn add(&mut self, other: &Tally) {
        self.games += other.games;
        self.failed += other.failed;
        self.invalid += other.invalid;
        self.undecided += other.undecided;
        self.unfinished += other.unfinished;
        self.claims += other.claims;
        self.skipped += other.skipped;
        self.faults += other.faults;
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

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ok = self.games - self.failed - self.invalid - self.undecided;
        let files =
            if self.files > 1 { format!(" in {}", counted(self.files, "file")) } else { String::new() };
        write!(
            out,
            "{}{files}: {} ok, {} failed",
            counted(self.games, "game"),
            grouped(ok),
            grouped(self.failed)
        )?;
        for (count, what) in [(self.invalid, "invalid"), (self.undecided, "undecided")] {
            if count > 0 {
                write!(out, ", {} {what}", grouped(count))?;
            }
        }
        if self.unfinished > 0 {
            write!(out, "; {} unfinished", grouped(self.unfinished))?;
        }
        if self.claims + self.skipped > 0 {
            write!(out, "; {} judged", counted(self.claims, "claim"))?;
        }
        if self.skipped > 0 { write!(out, ", {} skipped", grouped(self.skipped)) } else { Ok(()) }
    }
}
