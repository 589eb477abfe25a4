use std::fmt;
use std::ops::ControlFlow;

use super::{Fault, Interpreter, Notice, Visit};
use crate::archive::{Input, Progress, Tally};
use crate::fault::Status;
use crate::interpret::GameRun;

impl Interpreter {
    /// Runs a file, every game file under a folder, or any other [`Input`], as `plyscript test` does.
    ///
    /// ```
    /// let report = plyscript::Interpreter::new().check("games/examples");
    /// assert!(report.passed(), "{report}");
    /// ```
    pub fn check<'a>(&self, input: impl Into<Input<'a>>) -> Report {
        let mut report = Report::default();
        let work = |mut visit: Visit, part: &mut Report| part.count(&visit.run(&mut ()));
        self.scan(input.into(), work, |part, progress| report.add(part, progress));
        report.close(self)
    }
}

/// What [`Interpreter::check`] found. It displays as every diagnostic, then the summary.
#[derive(Clone, Debug, Default)]
#[must_use = "a report fails no test until it is looked at"]
pub struct Report {
    tally: Tally,
    faults: Vec<Fault>,
    remarks: Vec<(&'static str, String)>,
    is_cut_short: bool,
}

impl Report {
    pub(super) fn count(&mut self, run: &GameRun) {
        self.tally.count(run, run.status());
        self.faults.extend(Fault::copies(run, usize::MAX));
    }

    pub(super) fn add(&mut self, part: Report, progress: Progress) -> ControlFlow<()> {
        self.tally.add(&Tally { files: progress.opens_file.into(), ..part.tally });
        self.faults.extend(part.faults);
        for notice in Notice::of_batch(progress, part.tally.games) {
            if let Notice::Remark { text, kind, .. } = notice
                && self.remarks.iter().all(|(known, _)| *known != kind)
            {
                self.remarks.push((kind, text));
            }
        }
        ControlFlow::Continue(())
    }

    pub(super) fn close(self, interpreter: &Interpreter) -> Report {
        Report { is_cut_short: interpreter.context().is_cancelled(), ..self }
    }

    /// Whether there were games, and everything in them held.
    pub fn passed(&self) -> bool {
        self.status() == Status::Ok
    }

    /// The worst status of any game. With no games it is [`Status::Invalid`], and a run that was
    /// cancelled is at best [`Status::Undecided`].
    pub fn status(&self) -> Status {
        match self.tally.games {
            _ if self.is_cut_short => self.tally.status().max(Status::Undecided),
            0 => Status::Invalid,
            _ => self.tally.status(),
        }
    }

    /// How many games were met.
    pub fn games(&self) -> u64 {
        self.tally.games
    }

    /// Every fault, in input order.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// What was understood, but dropped or guessed: the first remark of each kind.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        self.remarks.iter().map(|(_, text)| text.as_str())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.faults.iter().try_for_each(|fault| writeln!(out, "{}", fault.diagnostic()))?;
        self.tally.fmt(out)
    }
}
