//! Checks a whole input in one call, as a test in Rust wants it.

use std::fmt;
use std::ops::ControlFlow;

use crate::archive::{Input, Tally};
use crate::game::Fault;
use crate::interpreter::{Interpreter, Notice, Visit};
use crate::language::Status;

impl Interpreter {
    /// Runs a file, every game file under a folder, or any other [`Input`], as `plyscript test` does.
    ///
    /// ```
    /// let report = plyscript::Interpreter::new().check("games/examples");
    /// assert!(report.passed(), "{report}");
    /// ```
    pub fn check<'a>(&self, input: impl Into<Input<'a>>) -> Report {
        self.check_with(input.into(), |visit, _: &mut ()| visit.run().faults(usize::MAX), drop)
    }

    /// `run` runs one game and gives its faults. Whatever else it makes goes to `take`, in order.
    pub(crate) fn check_with<T: Default + Send>(
        &self,
        input: Input,
        run: impl Fn(&mut Visit, &mut T) -> Vec<Fault> + Sync,
        mut take: impl FnMut(T),
    ) -> Report {
        let work = |visit: &mut Visit, (output, faults): &mut (T, Vec<Fault>)| {
            faults.extend(run(visit, output));
            Some(Status::Ok)
        };
        let mut remarks: Vec<(&'static str, String)> = Vec::new();
        let keep_remark = |notice| {
            if let Notice::Remark { text, kind, .. } = notice
                && remarks.iter().all(|(known, _)| *known != kind)
            {
                remarks.push((kind, text));
            }
        };
        let mut faults = Vec::new();
        let tally = self.scan(input, work, keep_remark, |(output, more_faults)| {
            take(output);
            faults.extend(more_faults);
            ControlFlow::Continue(())
        });
        Report {
            tally: tally.unwrap_or_default(),
            faults,
            remarks,
            is_cut_short: self.context().is_cancelled(),
        }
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

    /// The counts of its games, cases and claims.
    pub fn tally(&self) -> &Tally {
        &self.tally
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
