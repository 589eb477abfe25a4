//! The counts of a run, in one line.

use std::fmt;

use super::{counted, grouped};
use crate::archive::Tally;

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
