//! Counts for the summary and the exit code.

use std::fmt;

use crate::formats::ReadGame;
use crate::game::GameRun;
use crate::interpret::{AskedClaims, EngineScore};
use crate::language::Status;
use crate::text::{counted, grouped};

/// The counts of a run. It displays as the summary that `plyscript check` prints.
#[derive(Clone, Copy, Debug, Default, derive_more::AddAssign)]
pub struct Tally {
    /// The files that were opened.
    pub files: u64,
    /// The games that were selected, or could not be read.
    pub games: u64,
    /// Those of the games that failed.
    pub failed: u64,
    /// Those that are invalid.
    pub invalid: u64,
    /// Those that are undecided.
    pub undecided: u64,
    /// Those that the implementation under test declined, where they count as skipped.
    pub declined: u64,
    /// Those that stop before their end, and not at an illegal move.
    pub unfinished: u64,
    /// The claims that were judged.
    pub claims: u64,
    /// The claims that were skipped.
    pub skipped: u64,
    /// The failures that `xfail` excuses.
    pub known: u64,
    pub(crate) cases: CaseTally,
    pub(crate) engine: EngineScore,
    pub(crate) asked: AskedClaims,
    pub(crate) turned_runs: u64,
    /// How many stretches of the input have comments between their games.
    pub(crate) comments: u64,
}

#[derive(Clone, Copy, Debug, Default, derive_more::AddAssign)]
pub(crate) struct CaseTally {
    pub all: u64,
    pub failed: u64,
    pub undecided: u64,
    pub skipped: u64,
}

impl Tally {
    /// Counts `run` under `status`, which a command may have made worse than the game's own.
    #[inline]
    pub(crate) fn count(&mut self, run: &GameRun, status: Status) {
        self.count_game(status);
        self.unfinished += u64::from(run.is_valid && run.trace.is_unfinished());
        self.claims += u64::from(run.trace.claims);
        self.skipped += u64::from(run.trace.skipped);
        self.known += run.trace.known.len() as u64;
        if run.trace.engine_score.asked > 0 {
            self.engine += run.trace.engine_score;
        }
        self.turned_runs += u64::from(run.trace.turned_runs);
        if run.trace.asked.runs > 0 {
            self.asked += run.trace.asked;
            self.declined += u64::from(status == Status::Ok && run.outcome().is_none());
        }
        for case in run.cases() {
            self.cases.all += 1;
            self.cases.failed += u64::from(case.status == Status::Failed);
            self.cases.undecided += u64::from(case.status == Status::Undecided);
            self.cases.skipped += u64::from(case.outcome().is_none());
        }
    }

    /// The same, for a game that was only read.
    pub(crate) fn count_read(&mut self, game: &ReadGame, status: Status) {
        self.count_game(if game.program.is_ok() { status } else { Status::Invalid });
        self.cases.all += game.program.map_or(0, |program| program.cases().count() as u64);
    }

    #[inline]
    fn count_game(&mut self, status: Status) {
        self.games += 1;
        self.failed += u64::from(status == Status::Failed);
        self.invalid += u64::from(status == Status::Invalid);
        self.undecided += u64::from(status == Status::Undecided);
    }

    /// Whether the games had any claims, cases or known failures.
    pub fn has_tests(&self) -> bool {
        self.claims + self.skipped + self.cases.all + self.known > 0
    }

    /// How many of the claims that were judged were also put to the implementation under test.
    pub fn claims_asked(&self) -> u64 {
        self.asked.asked
    }

    /// The worst status of any game. If the implementation under test declined them all, nothing is decided.
    pub fn status(&self) -> Status {
        let worst = [
            (self.invalid, Status::Invalid),
            (self.failed, Status::Failed),
            (self.undecided, Status::Undecided),
            (u64::from(self.declined > 0 && self.declined == self.games), Status::Undecided),
        ];
        worst.into_iter().find(|&(count, _)| count > 0).map_or(Status::Ok, |(_, status)| status)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let files =
            if self.files > 1 { format!(" in {}", counted(self.files, "file")) } else { String::new() };
        let games = breakdown(
            self.games,
            self.failed,
            &[(self.invalid, "invalid"), (self.undecided, "undecided"), (self.declined, "skipped")],
        );
        write!(out, "{}{files}: {games}", counted(self.games, "game"))?;
        if let CaseTally { all: all @ 1.., failed, undecided, skipped } = self.cases {
            let cases = breakdown(all, failed, &[(undecided, "undecided"), (skipped, "skipped")]);
            write!(out, "; {}: {cases}", counted(all, "case"))?;
        }
        if self.turned_runs > 0 {
            write!(out, "; {} turned or mirrored", counted(self.turned_runs, "more run"))?;
        }
        if self.known > 0 {
            write!(out, "; {}", counted(self.known, "known failure"))?;
        }
        if self.unfinished > 0 {
            write!(out, "; {} unfinished", grouped(self.unfinished))?;
        }
        if self.claims + self.skipped > 0 {
            write!(out, "; {} judged", counted(self.claims, "claim"))?;
        }
        if self.skipped > 0 {
            write!(out, ", {} skipped", grouped(self.skipped))?;
        }
        if self.asked.runs > 0 && self.claims > 0 {
            let AskedClaims { asked, sampled, .. } = self.asked;
            write!(
                out,
                "\n{} put to your program, {} only to plyscript",
                counted(asked, "claim"),
                grouped(self.claims - asked)
            )?;
            if sampled > 0 {
                write!(out, "; {} compared on a sample of the tree", counted(sampled, "perft claim"))?;
            }
        }
        if self.declined > 0 && self.declined == self.games {
            write!(out, "\nyour program declined every game, so nothing was tested")?;
        }
        if self.engine.asked > 0 { write!(out, "\n{}", self.engine) } else { Ok(()) }
    }
}

/// `3 ok, 0 failed`, and those of the `others` that there are.
fn breakdown(all: u64, failed: u64, others: &[(u64, &str)]) -> String {
    let ok = all - failed - others.iter().map(|&(count, _)| count).sum::<u64>();
    let parts = [(ok, "ok"), (failed, "failed")]
        .into_iter()
        .chain(others.iter().copied().filter(|&(count, _)| count > 0));
    parts.map(|(count, what)| format!("{} {what}", grouped(count))).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for EngineScore {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "engine: {} of {} best", grouped(self.best.into()), grouped(self.asked.into()))?;
        if self.undecided > 0 {
            write!(out, ", {} undecided", grouped(self.undecided.into()))?;
        }
        if self.measured > 0 {
            write!(out, ", {} lost", counted(self.discs_lost.into(), "disc"))?;
        }
        if (1..self.asked).contains(&self.measured) {
            write!(out, " in the {} that could be measured", grouped(self.measured.into()))?;
        }
        if self.by_listed_values > 0 {
            write!(out, ", {} judged by the listed values", grouped(self.by_listed_values.into()))?;
        }
        write!(out, ", {:.2} s", self.time.as_secs_f64())
    }
}
