//! The counts of a run, in one line.

use std::fmt;

use super::{counted, grouped};
use crate::archive::{CaseTally, Tally};
use crate::interpret::EngineScore;

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let files =
            if self.files > 1 { format!(" in {}", counted(self.files, "file")) } else { String::new() };
        let games =
            breakdown(self.games, self.failed, [(self.invalid, "invalid"), (self.undecided, "undecided")]);
        write!(out, "{}{files}: {games}", counted(self.games, "game"))?;
        if let CaseTally { all: all @ 1.., failed, undecided, skipped } = self.cases {
            let cases = breakdown(all, failed, [(undecided, "undecided"), (skipped, "skipped")]);
            write!(out, "; {}: {cases}", counted(all, "case"))?;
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
        if self.engine.asked > 0 { write!(out, "\n{}", self.engine) } else { Ok(()) }
    }
}

/// `3 ok, 0 failed`, and those of the `others` that there are.
fn breakdown(all: u64, failed: u64, others: [(u64, &str); 2]) -> String {
    let ok = all - failed - others[0].0 - others[1].0;
    let parts = [(ok, "ok"), (failed, "failed")]
        .into_iter()
        .chain(others.into_iter().filter(|&(count, _)| count > 0));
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
        write!(out, ", {:.2} s", self.time.as_secs_f64())
    }
}
